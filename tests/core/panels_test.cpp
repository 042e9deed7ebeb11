#include "numeric/panels.h"

#include "autodiff/tape.h"
#include "numeric/random.h"
#include "oracles.h"
#include "support.h"

namespace poslab {
namespace {

struct PanelType {
  FloatType type;
  const Precision& precision;
};
constexpr std::array<PanelType, 3> panel_types = {
    {{FloatType::bfloat16, bf16}, {FloatType::float16, fp16}, {FloatType::float32, fp32}}};

Matrix rounded_to(const Precision& precision, Matrix m) {
  for (float& value : m.values()) value = static_cast<float>(precision.round(value));
  return m;
}

}  // namespace

TEST_CASE("panels of each type give the oracle's product, with the same bits for a row alone") {
  Random random(7);
  for (const auto& [type, precision] : panel_types) {
    for (const int cols : {1, 7, 16, 19, 32, 45, 70}) {
      const int depth = cols == 19 ? 300 : 1 + random.below(20);
      const Matrix a = random.normal(cols == 7 ? 129 : 2 + random.below(6), depth);
      const Matrix b = rounded_to(precision, random.normal(depth + 2, cols + 5));
      Panels panels(b.rows(), b.cols(), type);
      panels.set(0, 0, b.view().row_block(0, 1), /*transpose=*/false);
      panels.set(1, 0, transposed(b.view().row_block(1, depth + 1).col_block(0, 3)), /*transpose=*/true);
      panels.set(1, 3, b.view().row_block(1, depth + 1).col_block(3, cols + 2), /*transpose=*/false);

      // The output is a block of a wider matrix, whose other columns must not change.
      const bool accumulate = cols % 2 == 0;
      Matrix together = random.normal(a.rows(), cols + 3);
      Matrix alone = together;
      Matrix expected = together;
      const View block = expected.view().col_block(1, cols);
      if (!accumulate) copy(Matrix(block.rows, cols), block);
      add(plain::product(a, Matrix(b.view().row_block(0, depth).col_block(0, cols))), block);
      multiply(a, panels, together.view().col_block(1, cols), accumulate);
      for (int r = 0; r < a.rows(); ++r)
        multiply(a.view().row_block(r, 1), panels, alone.view().row_block(r, 1).col_block(1, cols),
                 accumulate);
      CHECK(gap(together, expected) < 1e-4);
      CHECK(alone == together);
    }
  }
}

TEST_CASE("16-bit panels keep every finite number exactly, the subnormal ones too") {
  for (const auto& [type, precision] : std::span(panel_types).first(2)) {
    // By the definition: whole multiples of the spacing, from 0 to the largest.
    std::vector<float> numbers;
    double value = 0;
    while (value <= precision.largest) {
      numbers.insert(numbers.end(), {static_cast<float>(value), static_cast<float>(-value)});
      value += precision.spacing(value);
    }
    CHECK(numbers.size() == (type == FloatType::float16 ? 2 * 0x7C00 : 2 * 0x7F80));
    const Matrix all = row_of(numbers);
    Panels panels(1, all.cols(), type);
    panels.set(0, 0, all, /*transpose=*/false);
    for (const int rows : {1, 2}) {
      Matrix out(rows, all.cols());
      multiply(Matrix(rows, 1, 1), panels, out);
      CHECK(std::ranges::equal(out.row(rows - 1), numbers));
    }
  }
}

TEST_CASE("a table of tokens gives the same rows and logits from panels") {
  Random random(8);
  for (const auto& [type, precision] : panel_types) {
    Node whole{.value = rounded_to(precision, random.normal(45, 6))};
    Node packed{.panels = Panels(6, 45, type)};
    packed.panels.set(0, 0, whole.value, /*transpose=*/true);
    Tape tape(false);
    const std::vector<int> ids = {44, 0, 8, 15, 16, 31, 32};
    const Tensor x = tape.gather(&packed, ids);
    CHECK(x->value == tape.gather(&whole, ids)->value);
    CHECK(gap(tape.linear_transposed(x, &packed)->value, plain::product(x->value, transposed(whole.value))) <
          1e-5);
    CHECK(Panels::bytes(6, 64, type) == 6 * 64 * size_of(type));
  }
}

}  // namespace poslab
