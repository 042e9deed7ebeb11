#include "numeric/kernels.h"
#include "numeric/random.h"
#include "oracles.h"
#include "support.h"

namespace poslab {

TEST_CASE("the product kernel agrees with its oracle in every shape and direction") {
  Random random(2);
  for (int trial = 0; trial < 80; ++trial) {
    const int depth = trial % 10 == 0 ? 300 : 1 + random.below(20);
    const Matrix a = random.normal(1 + random.below(14), depth);
    const Matrix b = random.normal(depth, 1 + random.below(70));
    const Product how{trial % 2 == 1, trial / 2 % 2 == 1, trial / 4 % 2 == 1};
    // The output is a block of a wider matrix, whose other columns must not change.
    Matrix out = random.normal(a.rows(), b.cols() + 3);
    Matrix expected = out;
    const View block = expected.view().col_block(1, b.cols());
    if (!how.accumulate) copy(Matrix(block.rows, block.cols), block);
    add(plain::product(a, b), block);
    multiply(how.transpose_a ? transposed(a) : a, how.transpose_b ? transposed(b) : b,
             out.view().col_block(1, b.cols()), how);
    CHECK(gap(out, expected) < 1e-4);
  }
}

TEST_CASE("the packed product agrees with its oracle, on as much of the panels as it needs") {
  Random random(5);
  for (int cols = 1; cols < 70; ++cols) {
    const int depth = cols % 20 == 0 ? 600 : 1 + random.below(20);
    const Matrix a = random.normal(cols == 9 ? 131 : 1 + random.below(14), depth);
    const Matrix b = random.normal(depth + 2, cols + 5);
    const bool transpose = cols % 2 == 1;
    const bool accumulate = cols % 3 == 1;
    Matrix out = random.normal(a.rows(), cols + 3);
    Matrix expected = out;
    const View block = expected.view().col_block(1, cols);
    if (!accumulate) copy(Matrix(block.rows, cols), block);
    add(plain::product(a, Matrix(b.view().row_block(0, depth).col_block(0, cols))), block);
    multiply(a, Panels(transpose ? transposed(b) : b, transpose), out.view().col_block(1, cols), accumulate);
    CHECK(gap(out, expected) < 2e-4);
  }
}

TEST_CASE("one value that is not finite is found wherever it stands") {
  using Limits = std::numeric_limits<float>;
  std::vector<float> values(37, Limits::lowest());
  CHECK(all_finite(values));
  for (float& value : values) {
    for (const float bad : {Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()}) {
      value = bad;
      CHECK_FALSE(all_finite(values));
    }
    value = Limits::max();
  }
}

TEST_CASE("the softmax kernel agrees with its oracle") {
  constexpr float masked = -std::numeric_limits<float>::infinity();
  Random random(3);
  for (int count = 1; count < 70; ++count) {
    Matrix row = random.normal(1, count, 1 + count % 20);
    row(0, random.below(count)) = masked;
    Matrix expected = row;
    softmax(row.row(0));
    plain::softmax(expected.row(0));
    CHECK(gap(row, expected) < 1e-6);
  }
  Matrix huge = row_of({1e30F, -1e30F, masked, 1e30F});
  softmax(huge.row(0));
  CHECK(huge == row_of({0.5, 0, 0, 0.5}));
}

TEST_CASE("the generator is SplitMix64, and its normals are standard") {
  CHECK(Random(0).next() == 0xE220A8397B1DCDAF);
  const Matrix draws = Random(4).normal(20000, 1);
  CHECK(std::abs(mean_row(draws)(0, 0)) < 0.03);
  CHECK(dot(draws.values(), draws.values()) / 20000 == Approx(1).epsilon(0.02));
}

}  // namespace poslab
