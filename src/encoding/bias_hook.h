// Hook 3: a number is added to each scaled score, by the positions of its query and its key.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "autodiff/weights.h"
#include "base/text.h"

namespace poslab {

/// One head of an attention layer, as a bias needs to know it.
struct Head {
  int index = 0;
  int count = 1;
  bool causal = false;
};

/// A scheme defines `bias` and `formula`. `query` and `key` are positions, on the first axis.
class BiasHook {
 public:
  virtual ~BiasHook() = default;

  virtual double bias(int64_t query, int64_t key, Head head) const = 0;
  /// That definition with the numbers filled in.
  virtual Text formula(int64_t query, int64_t key, Head head) const = 0;

  /// Whether only the offset, key - query, matters. Attention then asks once for each offset, not each score.
  virtual bool is_relative() const { return false; }
  /// The work for one bias, in steps of a formula.
  virtual int cost() const { return 1; }
  /// How many groups of offsets share one number each, if the scheme groups them.
  virtual int buckets() const { return 0; }
  /// The group of one offset.
  virtual std::optional<int> bucket(int64_t /*offset*/, bool /*causal*/) const { return {}; }

  /// Whether training changes the biases.
  virtual bool trainable() const { return false; }
  /// If so: a copy that declares its numbers in `weights`, with names after `prefix`, and reads them there.
  virtual std::shared_ptr<const BiasHook> with_weights(Weights& /*weights*/, const std::string& /*prefix*/,
                                                       int /*heads*/) const {
    return nullptr;
  }
  /// Whether this is such a copy.
  virtual bool has_weights() const { return false; }
  /// The numbers that a formula names and training changes, as they now stand in one head.
  virtual std::vector<std::pair<std::string, double>> named_numbers(int /*head*/) const { return {}; }
  /// In such a copy: adds to the gradient of its weights what flows back from that of one bias.
  virtual void backward(int64_t /*query*/, int64_t /*key*/, Head /*head*/, float /*gradient*/) const {}

  /// The biases of the offsets from 1 - length to length - 1, each with its query or its key at position 0.
  std::vector<float> by_offset(Head head, int length) const;
};

}  // namespace poslab
