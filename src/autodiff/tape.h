// Reverse-mode differentiation. The tape records operations as they run, so that gradients can flow back
// through them. Every model is written in these operations, and each has its gradient beside it.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <vector>

#include "numeric/kernels.h"

namespace poslab {

struct Node {
  Matrix value;
  Matrix grad;    // of the same shape, or empty until something flows back
  int depth = 0;  // the operations that had to run one after another to get here

  // In place of `value`, for a checkpoint's weight, which only ever runs forwards: inputs x outputs for a
  // layer, and dim x vocabulary for a table of tokens.
  Panels panels;

  Matrix& gradient() {
    if (grad.empty()) grad = Matrix(value.rows(), value.cols());
    return grad;
  }
};

/// Owned by a Tape or by Weights.
using Tensor = Node*;

enum class Activation : uint8_t { relu, gelu, gelu_tanh, silu };

class Tape {
 public:
  /// Adds what flows back from `result.grad` to the gradients of an operation's inputs.
  using Backward = std::function<void(const Node& result)>;

  /// Without gradients, operations keep nothing for them.
  explicit Tape(bool gradients = true) : gradients_(gradients) {}
  bool keeps_gradients() const { return gradients_; }

  Tensor constant(Matrix value);
  /// How an operation is made, here or in a layer above.
  Tensor record(Matrix value, const std::vector<Tensor>& inputs, Backward backward);
  /// Adds, to the gradient of everything that `result` came from, that of the sum of its entries.
  void backward(Tensor result);
  /// Without gradients, frees every tensor but `x`, and returns that anew.
  Tensor keep_only(Tensor x);

  // Sums and products (arithmetic.cpp).
  Tensor linear(Tensor x, Tensor weight, Tensor bias);  // x W + b; there may be no bias
  Tensor linear_transposed(Tensor x, Tensor weight);    // x W^T
  Tensor add(Tensor a, Tensor b, float b_factor = 1);
  Tensor scale(Tensor x, float factor);
  Tensor mean_pool(Tensor x, int length);  // the mean of each run of `length` rows
  /// `memory` is (steps * batch) x dim, step by step. `query` is batch x dim, and `weights` batch x steps.
  Tensor dot_scores(Tensor memory, Tensor query);      // batch x steps
  Tensor weighted_sum(Tensor memory, Tensor weights);  // batch x dim

  // Entry by entry (elementwise.cpp).
  Tensor times(Tensor a, Tensor b);
  Tensor activate(Tensor x, Activation kind);
  Tensor tanh(Tensor x);
  Tensor sigmoid(Tensor x);

  // Row by row (rowwise.cpp).
  Tensor softmax(Tensor x);
  /// Layer norm. Without `shift` it is RMS norm, which does not centre the rows.
  Tensor normalize(Tensor x, Tensor gain, Tensor shift, float epsilon = 1e-5F);
  /// 1 x 1: the mean over the rows whose target is not negative.
  Tensor cross_entropy(Tensor logits, std::vector<int> targets);

  // Moving numbers without changing them (indexing.cpp).
  Tensor gather(Tensor table, std::vector<int> rows);
  Tensor rows(Tensor x, int first, int count) { return slice(x, first, count, 0, x->value.cols()); }
  Tensor columns(Tensor x, int first, int count) { return slice(x, 0, x->value.rows(), first, count); }
  Tensor concat(const std::vector<Tensor>& parts);  // side by side
  Tensor stack(const std::vector<Tensor>& parts);   // one below another

 private:
  Tensor slice(Tensor x, int top, int height, int left, int width);

  std::deque<std::pair<Node, Backward>> steps_;  // a deque never moves its nodes
  bool gradients_;
};

}  // namespace poslab
