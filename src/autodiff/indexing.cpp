// The tape's operations that move numbers without changing them.
#include <algorithm>

#include "autodiff/tape.h"
#include "base/assert.h"

namespace poslab {

Tensor Tape::gather(Tensor table, std::vector<int> rows) {
  const Panels& packed = table->panels;  // with a column for each row of the table
  const int count = packed.empty() ? table->value.rows() : packed.cols();
  assert_that(std::ranges::all_of(rows, [&](int row) { return row >= 0 && row < count; }),
              "Tape::gather: no such row; check token ids against the vocabulary first");
  Matrix y(static_cast<int>(rows.size()), packed.empty() ? table->value.cols() : packed.rows());
  for (int r = 0; r < y.rows(); ++r) {
    if (packed.empty()) {
      std::ranges::copy(table->value.row(rows[r]), y.row(r).begin());
    } else {
      packed.get(rows[r], y.row(r));
    }
  }
  return record(std::move(y), {table}, [table, rows = std::move(rows)](const Node& result) {
    const View to_table = table->gradient();
    for (int r = 0; r < std::ssize(rows); ++r)
      poslab::add(result.grad.view().row_block(r, 1), to_table.row_block(rows[r], 1));
  });
}

Tensor Tape::slice(Tensor x, int top, int height, int left, int width) {
  const auto part = [=](Matrix& whole) { return whole.view().row_block(top, height).col_block(left, width); };
  return record(Matrix(part(x->value)), {x},
                [=](const Node& result) { poslab::add(result.grad, part(x->gradient())); });
}

Tensor Tape::concat(const std::vector<Tensor>& parts) {
  int width = 0;
  for (const Tensor part : parts) width += part->value.cols();
  Matrix y(parts[0]->value.rows(), width);
  for (int left = 0; const Tensor part : parts) {
    assert_that(part->value.rows() == y.rows(), "Tape::concat: the heights differ; did you mean stack?");
    copy(part->value, y.view().col_block(left, part->value.cols()));
    left += part->value.cols();
  }
  return record(std::move(y), parts, [parts](const Node& result) {
    for (int left = 0; const Tensor part : parts) {
      poslab::add(result.grad.view().col_block(left, part->value.cols()), part->gradient());
      left += part->value.cols();
    }
  });
}

Tensor Tape::stack(const std::vector<Tensor>& parts) {
  int height = 0;
  for (const Tensor part : parts) height += part->value.rows();
  Matrix y(height, parts[0]->value.cols());
  for (int top = 0; const Tensor part : parts) {
    assert_that(part->value.cols() == y.cols(), "Tape::stack: the widths differ; did you mean concat?");
    copy(part->value, y.view().row_block(top, part->value.rows()));
    top += part->value.rows();
  }
  return record(std::move(y), parts, [parts](const Node& result) {
    for (int top = 0; const Tensor part : parts) {
      poslab::add(result.grad.view().row_block(top, part->value.rows()), part->gradient());
      top += part->value.rows();
    }
  });
}

}  // namespace poslab
