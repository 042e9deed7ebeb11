// Something done to a pretrained model's positions.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/transformer.h"

namespace poslab {

/// `positions` (which operation), `by`, `encoding`, `precision` and `seed`.
std::vector<Parameter> operation_parameters();
/// `by`, where it is left open.
int usual_shift(bool is_rope);

class Operation {
 public:
  /// For an input of `length` tokens. Fails if the operation does not suit the model.
  Operation(const Values& settings, const Transformer& model, int length);

  /// Where the model is told that each token stands. Empty if it is told nothing.
  const std::vector<double>& positions() const { return positions_; }
  /// A pass that points into this object.
  Pass pass() const {
    return {.length = length_, .encoding = encoding_.get(), .codes = codes_.empty() ? nullptr : &codes_};
  }

 private:
  void on_table(const std::string& kind, const Matrix& table);
  void on_rope(const std::string& kind, const Values& settings, const Transformer& model);

  int length_;
  std::vector<double> positions_;
  Matrix codes_;
  std::unique_ptr<Encoding> encoding_;
};

}  // namespace poslab
