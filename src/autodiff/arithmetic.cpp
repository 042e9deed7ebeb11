// The tape's sums and products.
#include "autodiff/rows.h"
#include "autodiff/tape.h"
#include "base/assert.h"

namespace poslab {
namespace {

// Row `to` of `target` += `factor` * row `from` of `source`.
void add_row(const Matrix& source, int from, Matrix& target, int to, float factor) {
  add(source.view().row_block(from, 1), target.view().row_block(to, 1), factor);
}

}  // namespace

Tensor Tape::linear(Tensor x, Tensor weight, Tensor bias) {
  const bool packed = !weight->panels.empty();
  assert_that(packed || x->value.cols() == weight->value.rows(),
              "Tape::linear: the weight must be inputs x outputs, and a checkpoint's must be loaded");
  const int rows = x->value.rows();
  const int outputs = packed ? weight->panels.cols() : weight->value.cols();
  Matrix y = bias ? Matrix(ConstView(broadcast(bias->value.row(0), rows))) : Matrix(rows, outputs);
  if (packed) {
    add_weights_product(x->value, weight->panels, y);
  } else {
    multiply(x->value, weight->value, y, {.accumulate = true});
  }
  return record(std::move(y), {x}, [=](const Node& result) {
    multiply(result.grad, weight->value, x->gradient(), {.transpose_b = true, .accumulate = true});
    multiply(x->value, result.grad, weight->gradient(), {.transpose_a = true, .accumulate = true});
    if (bias) poslab::add(result.grad, broadcast(bias->gradient().row(0), result.grad.rows()));
  });
}

Tensor Tape::linear_transposed(Tensor x, Tensor weight) {
  if (!weight->panels.empty()) return linear(x, weight, nullptr);  // they hold W^T
  assert_that(x->value.cols() == weight->value.cols(),
              "Tape::linear_transposed: the weight must be outputs x inputs");
  return record(product(x->value, weight->value, {.transpose_b = true}), {x}, [=](const Node& result) {
    multiply(result.grad, weight->value, x->gradient(), {.accumulate = true});
    multiply(result.grad, x->value, weight->gradient(), {.transpose_a = true, .accumulate = true});
  });
}

Tensor Tape::add(Tensor a, Tensor b, float b_factor) {
  assert_that(same_shape(a->value, b->value), "Tape::add: the shapes differ; repeat rows with gather");
  Matrix y = a->value;
  poslab::add(b->value, y, b_factor);
  return record(std::move(y), {a, b}, [=](const Node& result) {
    poslab::add(result.grad, a->gradient());
    poslab::add(result.grad, b->gradient(), b_factor);
  });
}

Tensor Tape::scale(Tensor x, float factor) {
  Matrix y = x->value;
  for (float& value : y.values()) value *= factor;
  return record(std::move(y), {x},
                [=](const Node& result) { poslab::add(result.grad, x->gradient(), factor); });
}

Tensor Tape::mean_pool(Tensor x, int length) {
  assert_that(x->value.rows() % length == 0, "Tape::mean_pool: the rows must be whole sequences");
  const float share = 1 / static_cast<float>(length);
  Matrix y(x->value.rows() / length, x->value.cols());
  for (int r = 0; r < y.rows(); ++r)
    poslab::add(x->value.view().row_block(r * length, length), broadcast(y.row(r), length), share);
  return record(std::move(y), {x}, [=](const Node& result) {
    const View to_x = x->gradient();
    for (int r = 0; r < result.grad.rows(); ++r)
      poslab::add(broadcast(result.grad.row(r), length), to_x.row_block(r * length, length), share);
  });
}

// In these two, row r of `memory` is step r / batch of sequence r % batch.
Tensor Tape::dot_scores(Tensor memory, Tensor query) {
  const int batch = query->value.rows();
  Matrix y(batch, memory->value.rows() / batch);
  for (int r = 0; r < memory->value.rows(); ++r)
    y(r % batch, r / batch) = fast_dot(memory->value.row(r), query->value.row(r % batch));
  return record(std::move(y), {memory, query}, [=](const Node& result) {
    for (int r = 0; r < memory->value.rows(); ++r) {
      const float flow = result.grad(r % batch, r / batch);
      add_row(query->value, r % batch, memory->gradient(), r, flow);
      add_row(memory->value, r, query->gradient(), r % batch, flow);
    }
  });
}

Tensor Tape::weighted_sum(Tensor memory, Tensor weights) {
  const int batch = weights->value.rows();
  Matrix y(batch, memory->value.cols());
  for (int r = 0; r < memory->value.rows(); ++r)
    add_row(memory->value, r, y, r % batch, weights->value(r % batch, r / batch));
  return record(std::move(y), {memory, weights}, [=](const Node& result) {
    for (int r = 0; r < memory->value.rows(); ++r) {
      add_row(result.grad, r % batch, memory->gradient(), r, weights->value(r % batch, r / batch));
      weights->gradient()(r % batch, r / batch) += fast_dot(result.grad.row(r % batch), memory->value.row(r));
    }
  });
}

}  // namespace poslab
