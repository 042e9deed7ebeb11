// Recurrent cells, with PyTorch's order of gates.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "model/weights.h"

namespace poslab {

inline constexpr std::array<std::string_view, 3> cell_names = {"rnn", "gru", "lstm"};

/// Both are batch x hidden. Only an LSTM has a `memory`.
struct CellState {
  Tensor hidden = nullptr;
  Tensor memory = nullptr;
};

class RecurrentCell {
 public:
  /// `kind` is one of `cell_names`.
  RecurrentCell(Weights& weights, const std::string& name, std::string_view kind, int inputs, int hidden);

  CellState start(Tape& tape, Tensor hidden) const;
  CellState step(Tape& tape, Tensor input, CellState state) const;

  /// The state after each of `inputs`, from zeros.
  std::vector<CellState> unroll(Tape& tape, const std::vector<Tensor>& inputs) const;

 private:
  int gates_;
  int hidden_;
  Linear from_input_;
  Linear from_hidden_;
};

}  // namespace poslab
