// How well an untrained sequence model carries its early inputs to its last output.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace poslab {

/// Index k is about the input k steps before the last. Each is a mean over random sequences.
struct Memory {
  std::vector<double> influence;  // how far the last output moves when that input is replaced
  std::vector<double> gradient;   // the size of the gradient that reaches it from the last output
  std::vector<double> depth;      // the operations that must run one after another, for k + 1 inputs
};

/// `model` is one of `cell_names`, or "attention" for a layer of self-attention.
Memory measure_memory(std::string_view model, int length, uint64_t seed);

}  // namespace poslab
