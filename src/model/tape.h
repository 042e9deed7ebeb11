// Records operations as they run, so that gradients can flow back through them. Every model is written in
// these operations, and the gradient of each is written once, beside it in tape.cpp.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "model/attention.h"
#include "numeric/kernels.h"

namespace poslab {

struct Node {
  Matrix value;
  Matrix grad;    // empty until something flows back
  int depth = 0;  // the operations that had to run one after another to get here

  Panels panels;  // in place of `value`, for a pretrained layer's weight, which only ever runs forwards

  Matrix& gradient() { return grad.empty() ? grad = Matrix(value.rows(), value.cols()) : grad; }
};

using Tensor = Node*;

enum class Activation : uint8_t { relu, gelu, gelu_tanh, silu };

class Tape {
 public:
  /// Without gradients, operations keep nothing for them.
  explicit Tape(bool gradients = true) : gradients_(gradients) {}
  /// Without gradients, frees every tensor but `x`, and returns that anew.
  Tensor keep_only(Tensor x);
  Tensor constant(Matrix value);

  /// Adds, to the gradient of everything that `result` came from, that of the sum of its entries.
  void backward(Tensor result);

  Tensor linear(Tensor x, Tensor weight, Tensor bias);  // x W + b; there may be no bias
  Tensor against(Tensor x, Tensor table);               // x T^T
  Tensor add(Tensor a, Tensor b, float b_times = 1);
  Tensor times(Tensor a, Tensor b);  // entry by entry
  Tensor scale(Tensor x, float factor);
  Tensor activate(Tensor x, Activation kind);
  Tensor tanh(Tensor x);
  Tensor sigmoid(Tensor x);
  Tensor softmax(Tensor x);  // of each row
  /// Layer norm. Without `shift` it is RMS norm, which does not centre the rows.
  Tensor normalize(Tensor x, Tensor gain, Tensor shift, float epsilon = 1e-5F);

  Tensor pick(Tensor table, std::vector<int> rows);
  Tensor rows(Tensor x, int first, int count) { return block(x, first, count, 0, x->value.cols()); }
  Tensor columns(Tensor x, int first, int count) { return block(x, 0, x->value.rows(), first, count); }
  Tensor beside(const std::vector<Tensor>& parts) { return join(parts, true); }
  Tensor stack(const std::vector<Tensor>& parts) { return join(parts, false); }
  Tensor pool(Tensor x, int length);  // the mean of each run of `length` rows

  /// `memory` is (steps * batch) x dim, step by step. `query` is batch x dim, and `weights` batch x steps.
  Tensor match(Tensor memory, Tensor query);    // batch x steps dot products
  Tensor blend(Tensor memory, Tensor weights);  // batch x dim weighted sums

  /// Multi-head attention. `biases`, if given, is offsets x heads, and stands in for the encoding's own.
  Tensor attend(Tensor q, Tensor k, Tensor v, Tensor biases, const Encoding& encoding,
                const AttentionOptions& options, std::vector<HeadTrace>* shown = nullptr);

  /// 1 x 1: the mean over the rows whose target is not negative.
  Tensor cross_entropy(Tensor logits, std::vector<int> targets);

 private:
  using Backward = std::function<void(const Node& result)>;

  Tensor record(Matrix value, const std::vector<Tensor>& inputs, Backward backward);
  Tensor block(Tensor x, int top, int height, int left, int width);
  Tensor join(const std::vector<Tensor>& parts, bool sideways);

  std::deque<std::pair<Node, Backward>> steps_;  // a deque never moves its nodes
  bool gradients_;
};

/// The column of the largest entry in each row.
std::vector<int> best_columns(const Matrix& m);

}  // namespace poslab
