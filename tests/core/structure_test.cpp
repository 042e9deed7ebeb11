#include <numbers>

#include "analysis/table_structure.h"
#include "numeric/kernels.h"
#include "numeric/random.h"
#include "oracles.h"
#include "support.h"

namespace poslab {

TEST_CASE("a table of two known waves has that spectrum and those components") {
  constexpr int rows = 32;
  Matrix waves(rows, 3, 5);  // the constant is taken away
  for (int r = 0; r < rows; ++r) {
    waves(r, 0) += static_cast<float>(3 * std::sin(2 * std::numbers::pi * 2 * r / rows));
    waves(r, 2) += static_cast<float>(std::cos(2 * std::numbers::pi * 7 * r / rows));
  }
  const std::vector<double> spectrum = power_spectrum(waves);
  CHECK(spectrum[1] == Approx(0.9));
  CHECK(spectrum[6] == Approx(0.1));
  const Components found = principal_components(waves, 3);
  CHECK(found.shares[0] == Approx(0.9));
  CHECK(found.shares[1] == Approx(0.1));
  CHECK(found.shares[2] < 1e-6);
  CHECK(std::abs(found.scores(0, 4)) == Approx(3));
  CHECK(cosine_similarities(waves)(0, 16) == Approx(-1));
}

TEST_CASE("a product with panels, or with a corner of them, is the plain product") {
  Random random(5);
  for (int round = 0; round < 12; ++round) {
    const Matrix a =
        random.normal(1 + random.below(round == 0 ? 200 : 20), round == 1 ? 600 : 1 + random.below(30));
    const Matrix b = random.normal(a.cols() + round % 2, 2 + random.below(50));
    Panels panels(b.rows(), b.cols());
    if (round % 3 == 0) panels.assign(b);
    if (round % 3 != 0) panels.set(0, 0, round % 3 == 1 ? transposed(b) : b, round % 3 == 1);
    Matrix out(a.rows(), b.cols() - round % 2);
    multiply(a, panels, out);
    CHECK(gap(out, plain::product(a, Matrix(b.view().row_block(0, a.cols()).col_block(0, out.cols())))) <
          1e-4);
  }
}

TEST_CASE("the normal distribution function is erfc's") {
  Matrix values = Random(6).normal(1, 203, 3);
  const Matrix given = values;
  normal_cdf(values.values());
  for (int i = 0; i < values.cols(); ++i)
    CHECK(std::abs(values(0, i) - std::erfc(-given(0, i) / std::numbers::sqrt2) / 2) < 1e-6);
}

}  // namespace poslab
