// The plain twins of the fast kernels, in double.
#pragma once

#include <cmath>
#include <limits>
#include <vector>

#include "model/attention.h"

namespace poslab::plain {

inline Matrix product(const Matrix& a, const Matrix& b) {
  Matrix out(a.rows(), b.cols());
  for (int r = 0; r < a.rows(); ++r) {
    for (int c = 0; c < b.cols(); ++c) {
      double sum = 0;
      for (int k = 0; k < a.cols(); ++k) sum += static_cast<double>(a(r, k)) * b(k, c);
      out(r, c) = static_cast<float>(sum);
    }
  }
  return out;
}

inline void softmax(std::span<float> row) {
  double sum = 0;
  for (const double value : row) sum += std::exp(value);
  for (float& value : row)
    value = sum == 0 ? 0 : static_cast<float>(std::exp(static_cast<double>(value)) / sum);
}

inline void turn(Matrix& x, const RotaryEncoding& encoding) {
  for (int p = 0; p < x.rows(); ++p) {
    for (const auto& [first, second, frequency] : encoding.pairs({x.rows(), x.cols()})) {
      const double a = x(p, first);
      const double b = x(p, second);
      x(p, first) = static_cast<float>(a * std::cos(p * frequency) - b * std::sin(p * frequency));
      x(p, second) = static_cast<float>(a * std::sin(p * frequency) + b * std::cos(p * frequency));
    }
  }
}

inline Matrix attention(ConstView q, ConstView k, ConstView v, const Encoding& encoding,
                        const AttentionOptions& options) {
  const int width = q.cols / options.heads;
  const auto* biases = dynamic_cast<const BiasEncoding*>(&encoding);
  Matrix out(q.rows, q.cols);
  for (int h = 0; h < options.heads; ++h) {
    Matrix queries(q.col_block(h * width, width));
    Matrix keys(k.col_block(h * width, width));
    if (const auto* rotary = dynamic_cast<const RotaryEncoding*>(&encoding)) {
      turn(queries, *rotary);
      turn(keys, *rotary);
    }
    Matrix scores = product(queries, transposed(keys));
    for (int i = 0; i < q.rows; ++i) {
      for (int j = 0; j < q.rows; ++j) {
        const double bias = biases ? biases->bias(j - i, {h, options.heads, options.causal}) : 0;
        const bool padded = !options.padding.empty() && (options.padding[i] || options.padding[j]);
        scores(i, j) = padded || (options.causal && j > i)
                           ? -std::numeric_limits<float>::infinity()
                           : static_cast<float>(scores(i, j) / std::sqrt(width) + bias);
      }
      softmax(scores.row(i));
    }
    copy(product(scores, Matrix(v.col_block(h * width, width))), out.view().col_block(h * width, width));
  }
  return out;
}

}  // namespace poslab::plain
