#include "model/tape.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "numeric/kernels.h"

namespace poslab {
namespace {

float inner(std::span<const float> a, std::span<const float> b) {
#pragma clang fp reassociate(on)
  float sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

float mean(std::span<const float> row) {
#pragma clang fp reassociate(on)
  float sum = 0;
  for (const float value : row) sum += value;
  return sum / static_cast<float>(row.size());
}

// One row, seen as `count` equal rows.
template <class Rows>
auto repeated(Rows& row, int count) {
  auto view = row.view();
  return decltype(view){view.data, count, view.cols, 0};
}

// For an operation on each entry alone: `slope` takes the entry of `from` to the derivative there.
template <class Slope>
void chain(const Node& result, const Matrix& from, Tensor x, Slope slope) {
  const std::span<float> out = x->gradient().values();
  const std::span<const float> flow = result.grad.values();
  const std::span<const float> values = from.values();
  for (size_t i = 0; i < out.size(); ++i) out[i] += flow[i] * slope(values[i]);
}

// The smooth activations are x times a gate. That of GELU's tanh form is the sigmoid of this.
float gelu_logit(float x) { return 1.5957691216F * (x + 0.044715F * x * x * x); }

float gate_slope(Activation kind, float x, float gate) {
  if (kind == Activation::gelu) return 0.3989422804F * std::exp(-x * x / 2);
  return gate * (1 - gate) * (kind == Activation::silu ? 1 : 1.5957691216F * (1 + 3 * 0.044715F * x * x));
}

Matrix gates(Matrix x, Activation kind) {
  if (kind == Activation::gelu_tanh) std::ranges::transform(x.values(), x.values().begin(), gelu_logit);
  for (int r = 0; r < x.rows(); ++r) (kind == Activation::gelu ? normal_cdf : sigmoid)(x.row(r));
  return x;
}

class GivenBiases final : public Encoding {
 public:
  explicit GivenBiases(const Matrix& by_offset) : by_head_(transposed(by_offset)) {}
  std::vector<float> biases(Head head, int /*length*/) const override {
    return {by_head_.row(head.index).begin(), by_head_.row(head.index).end()};
  }

 private:
  Matrix by_head_;
};

}  // namespace

Tensor Tape::record(Matrix value, const std::vector<Tensor>& inputs, Backward backward) {
  int depth = 0;
  for (const Tensor input : inputs) depth = std::max(depth, input->depth + 1);
  return &steps_.emplace_back(Node{std::move(value), {}, depth}, std::move(backward)).first;
}

Tensor Tape::keep_only(Tensor x) {
  if (gradients_) return x;
  Matrix value = std::move(x->value);
  steps_.clear();
  return constant(std::move(value));
}

Tensor Tape::constant(Matrix value) { return record(std::move(value), {}, {}); }

void Tape::backward(Tensor result) {
  std::ranges::fill(result->gradient().values(), 1);
  for (size_t i = steps_.size(); i-- > 0;) {
    const auto& [node, flow_back] = steps_[i];
    if (flow_back && !node.grad.empty()) flow_back(node);
  }
}

Tensor Tape::linear(Tensor x, Tensor weight, Tensor bias) {
  const bool packed = !weight->panels.empty();
  Matrix y = bias ? Matrix(ConstView(repeated(bias->value, x->value.rows())))
                  : Matrix(x->value.rows(), packed ? weight->panels.cols() : weight->value.cols());
  packed ? multiply(x->value, weight->panels, y, true)
         : multiply(x->value, weight->value, y, {.accumulate = true});
  return record(std::move(y), {x}, [=](const Node& result) {
    multiply(result.grad, weight->value, x->gradient(), {.transpose_b = true, .accumulate = true});
    multiply(x->value, result.grad, weight->gradient(), {.transpose_a = true, .accumulate = true});
    if (bias) poslab::add(result.grad, repeated(bias->gradient(), result.grad.rows()));
  });
}

Tensor Tape::against(Tensor x, Tensor table) {
  return record(product(x->value, table->value, {.transpose_b = true}), {x}, [=](const Node& result) {
    multiply(result.grad, table->value, x->gradient(), {.accumulate = true});
    multiply(result.grad, x->value, table->gradient(), {.transpose_a = true, .accumulate = true});
  });
}

Tensor Tape::add(Tensor a, Tensor b, float b_times) {
  Matrix y = a->value;
  poslab::add(b->value, y, b_times);
  return record(std::move(y), {a, b}, [=](const Node& result) {
    poslab::add(result.grad, a->gradient());
    poslab::add(result.grad, b->gradient(), b_times);
  });
}

Tensor Tape::times(Tensor a, Tensor b) {
  Matrix y = a->value;
  std::ranges::transform(y.values(), b->value.values(), y.values().begin(), std::multiplies{});
  return record(std::move(y), {a, b}, [=](const Node& result) {
    chain(result, b->value, a, std::identity{});
    chain(result, a->value, b, std::identity{});
  });
}

Tensor Tape::scale(Tensor x, float factor) {
  Matrix y = x->value;
  for (float& value : y.values()) value *= factor;
  return record(std::move(y), {x},
                [=](const Node& result) { poslab::add(result.grad, x->gradient(), factor); });
}

Tensor Tape::activate(Tensor x, Activation kind) {
  if (kind != Activation::relu) {
    Matrix y = gates(x->value, kind);
    std::ranges::transform(y.values(), x->value.values(), y.values().begin(), std::multiplies{});
    return record(std::move(y), {x}, [=](const Node& result) {
      Matrix slopes = gates(x->value, kind);
      std::ranges::transform(x->value.values(), slopes.values(), slopes.values().begin(),
                             [=](float in, float gate) { return gate + in * gate_slope(kind, in, gate); });
      chain(result, slopes, x, std::identity{});
    });
  }
  Matrix y = x->value;
  for (float& value : y.values()) value = value < 0 ? 0 : value;
  return record(std::move(y), {x}, [=](const Node& result) {
    chain(result, result.value, x, [](float out) { return out > 0 ? 1.0F : 0.0F; });
  });
}

Tensor Tape::tanh(Tensor x) {
  Matrix y = x->value;
  for (float& value : y.values()) value *= 2;
  poslab::sigmoid(y.values());
  for (float& value : y.values()) value = 2 * value - 1;
  return record(std::move(y), {x}, [=](const Node& result) {
    chain(result, result.value, x, [](float out) { return 1 - out * out; });
  });
}

Tensor Tape::sigmoid(Tensor x) {
  Matrix y = x->value;
  poslab::sigmoid(y.values());
  return record(std::move(y), {x}, [=](const Node& result) {
    chain(result, result.value, x, [](float out) { return out * (1 - out); });
  });
}

Tensor Tape::softmax(Tensor x) {
  Matrix y = x->value;
  poslab::softmax(y.view());
  return record(std::move(y), {x}, [=](const Node& result) {
    Matrix flow = result.grad;
    softmax_backward(result.value, flow);
    poslab::add(flow, x->gradient());
  });
}

Tensor Tape::normalize(Tensor x, Tensor gain, Tensor shift, float epsilon) {
  const int width = x->value.cols();
  const std::span<const float> gains = gain->value.values();
  Matrix unit = x->value;  // each row with mean 0 and variance 1
  Matrix y = shift ? Matrix(ConstView(repeated(shift->value, unit.rows()))) : Matrix(unit.rows(), width);
  std::vector<float> scales(unit.rows());
  for (int r = 0; r < unit.rows(); ++r) {
    const std::span<float> row = unit.row(r);
    const std::span<float> out = y.row(r);
    const float centre = shift ? mean(row) : 0;
    for (float& value : row) value -= centre;
    const float scale = scales[r] = 1 / std::sqrt(inner(row, row) / static_cast<float>(width) + epsilon);
    for (float& value : row) value *= scale;
    for (int c = 0; c < width; ++c) out[c] += row[c] * gains[c];
  }
  return record(std::move(y), {x},
                [=, unit = std::move(unit), scales = std::move(scales)](const Node& result) {
                  if (shift) poslab::add(result.grad, repeated(shift->gradient(), unit.rows()));
                  const std::span<float> to_gains = gain->gradient().values();
                  std::vector<float> flow(width);
                  for (int r = 0; r < unit.rows(); ++r) {
                    const std::span<const float> row = unit.row(r);
                    const std::span<const float> from = result.grad.row(r);
                    for (int c = 0; c < width; ++c) to_gains[c] += from[c] * row[c];
                    for (int c = 0; c < width; ++c) flow[c] = from[c] * gains[c];
                    const float centre = shift ? mean(flow) : 0;
                    const float along = inner(flow, row) / static_cast<float>(width);
                    const float scale = scales[r];
                    const std::span<float> out = x->gradient().row(r);
                    for (int c = 0; c < width; ++c) out[c] += scale * (flow[c] - centre - row[c] * along);
                  }
                });
}

Tensor Tape::pick(Tensor table, std::vector<int> rows) {
  Matrix y(static_cast<int>(rows.size()), table->value.cols());
  for (int r = 0; r < y.rows(); ++r) std::ranges::copy(table->value.row(rows[r]), y.row(r).begin());
  return record(std::move(y), {table}, [table, rows = std::move(rows)](const Node& result) {
    for (int r = 0; r < std::ssize(rows); ++r)
      poslab::add(result.grad.view().row_block(r, 1), table->gradient().view().row_block(rows[r], 1));
  });
}

Tensor Tape::block(Tensor x, int top, int height, int left, int width) {
  const auto part = [=](Matrix& whole) { return whole.view().row_block(top, height).col_block(left, width); };
  return record(Matrix(part(x->value)), {x},
                [=](const Node& result) { poslab::add(result.grad, part(x->gradient())); });
}

Tensor Tape::join(const std::vector<Tensor>& parts, bool sideways) {
  const auto size = [sideways](Tensor part) { return sideways ? part->value.cols() : part->value.rows(); };
  const auto each = [=](auto whole, const auto& visit) {
    for (int at = 0; const Tensor part : parts) {
      visit(part, sideways ? whole.col_block(at, size(part)) : whole.row_block(at, size(part)));
      at += size(part);
    }
  };
  int total = 0;
  for (const Tensor part : parts) total += size(part);
  Matrix y = sideways ? Matrix(parts[0]->value.rows(), total) : Matrix(total, parts[0]->value.cols());
  each(y.view(), [](Tensor part, View place) { copy(part->value, place); });
  return record(std::move(y), parts, [=](const Node& result) {
    each(result.grad.view(), [](Tensor part, ConstView place) { poslab::add(place, part->gradient()); });
  });
}

Tensor Tape::pool(Tensor x, int length) {
  const float share = 1 / static_cast<float>(length);
  const auto run = [length](auto rows, int r) { return decltype(rows){&rows(r, 0), length, rows.cols, 0}; };
  Matrix y(x->value.rows() / length, x->value.cols());
  for (int r = 0; r < y.rows(); ++r)
    poslab::add(x->value.view().row_block(r * length, length), run(y.view(), r), share);
  return record(std::move(y), {x}, [=](const Node& result) {
    for (int r = 0; r < result.grad.rows(); ++r)
      poslab::add(run(result.grad.view(), r), x->gradient().view().row_block(r * length, length), share);
  });
}

Tensor Tape::match(Tensor memory, Tensor query) {
  const int batch = query->value.rows();
  Matrix y(batch, memory->value.rows() / batch);
  for (int r = 0; r < memory->value.rows(); ++r)
    y(r % batch, r / batch) = inner(memory->value.row(r), query->value.row(r % batch));
  return record(std::move(y), {memory, query}, [=](const Node& result) {
    for (int r = 0; r < memory->value.rows(); ++r) {
      const float flow = result.grad(r % batch, r / batch);
      poslab::add(query->value.view().row_block(r % batch, 1), memory->gradient().view().row_block(r, 1),
                  flow);
      poslab::add(memory->value.view().row_block(r, 1), query->gradient().view().row_block(r % batch, 1),
                  flow);
    }
  });
}

Tensor Tape::blend(Tensor memory, Tensor weights) {
  const int batch = weights->value.rows();
  Matrix y(batch, memory->value.cols());
  for (int r = 0; r < memory->value.rows(); ++r) {
    poslab::add(memory->value.view().row_block(r, 1), y.view().row_block(r % batch, 1),
                weights->value(r % batch, r / batch));
  }
  return record(std::move(y), {memory, weights}, [=](const Node& result) {
    for (int r = 0; r < memory->value.rows(); ++r) {
      poslab::add(result.grad.view().row_block(r % batch, 1), memory->gradient().view().row_block(r, 1),
                  weights->value(r % batch, r / batch));
      weights->gradient()(r % batch, r / batch) += inner(result.grad.row(r % batch), memory->value.row(r));
    }
  });
}

Tensor Tape::attend(Tensor q, Tensor k, Tensor v, Tensor biases, const Encoding& encoding,
                    const AttentionOptions& options, std::vector<HeadTrace>* shown) {
  const auto trace = gradients_ || shown ? std::make_shared<std::vector<HeadTrace>>() : nullptr;
  Matrix y = biases
                 ? attention(q->value, k->value, v->value, GivenBiases(biases->value), options, trace.get())
                 : attention(q->value, k->value, v->value, encoding, options, trace.get());
  if (shown) shown->insert(shown->end(), trace->begin(), trace->end());
  return record(std::move(y), {q, k, v}, [=, &encoding](const Node& result) {
    attention_backward(
        *trace, encoding, result.grad,
        {q->gradient(), k->gradient(), v->gradient(), biases ? biases->gradient().view() : View()});
  });
}

Tensor Tape::cross_entropy(Tensor logits, std::vector<int> targets) {
  const auto counted = static_cast<float>(
      std::max<ptrdiff_t>(1, std::ranges::count_if(targets, [](int target) { return target >= 0; })));
  Matrix slopes = logits->value;
  double sum = 0;
  for (int r = 0; r < slopes.rows(); ++r) {
    const std::span<float> row = slopes.row(r);
    if (targets[r] < 0) {
      std::ranges::fill(row, 0);
      continue;
    }
    poslab::softmax(row);
    sum -= std::log(std::max(row[targets[r]], 1e-37F));
    row[targets[r]] -= 1;
  }
  return record(Matrix(1, 1, static_cast<float>(sum) / counted), {logits},
                [=, slopes = std::move(slopes)](const Node& result) {
                  poslab::add(slopes, logits->gradient(), result.grad(0, 0) / counted);
                });
}

std::vector<int> best_columns(const Matrix& m) {
  std::vector<int> best(m.rows());
  for (int r = 0; r < m.rows(); ++r)
    best[r] = static_cast<int>(std::ranges::max_element(m.row(r)) - m.row(r).begin());
  return best;
}

}  // namespace poslab
