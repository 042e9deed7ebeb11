// Position tables, in any number of samples, at any positions, and against any spec.
#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "diagnosis/differences.h"
#include "diagnosis/examination.h"
#include "diagnosis/several_axes.h"
#include "diagnosis/slips.h"
#include "diagnosis/subjects.h"
#include "diagnosis/tables.h"
#include "diagnosis/widths.h"

namespace poslab {
namespace {

// For a spec that is not made of waves, all that can be done is to compare each cell.
Diagnosis compare_codes(const Dump& dump, const MeantPositions& meant, const Spec& spec) {
  const Shape shape{.length = meant.extent(dump.rows()), .dim = dump.cols()};
  Diagnosis found{.subject = Subject::table, .spec = spec.text()};
  for (int index = 0; index < dump.batches() * dump.heads() && !found.first_off; ++index) {
    const int batch = index / dump.heads();
    found.given = Matrix(dump.slice(batch, index % dump.heads()).after);
    found.reference = Matrix(dump.rows(), dump.cols());
    for (int r = 0; r < dump.rows(); ++r) {
      const int64_t position = meant.at(batch, r, dump.rows());
      if (position < 0) fail("error.negative_position", spec.scheme().name);
      copy(spec.table()->codes(shape, position, 1), found.reference.view().row_block(r, 1));
    }
    // A formula may take the sine of a float32 as large as the position.
    const double growth =
        spec.scheme().quoted || spec.terms().size() > 1 ? float32_error * largest(found.reference) : 0;
    for (int r = 0; r < dump.rows() && !found.first_off; ++r) {
      const double slack = growth * static_cast<double>(meant.at(batch, r, dump.rows()) + 1);
      for (int c = 0; c < dump.cols() && !found.first_off; ++c) {
        const float given = found.given(r, c);
        const double allowed = dump.first.noise.at(given) + arithmetic_error * std::abs(given) + slack;
        if (std::abs(given - found.reference(r, c)) > allowed) found.first_off = {r, c};
      }
    }
    found.other_error = found.max_error();
  }
  if (!found.first_off) {
    found.clear();
    return found;
  }
  blame_unless_sound(Mistake::differs, found);
  add_first_off("cell", found);
  return found;
}

Diagnosis held_to_table(const std::vector<Dump>& orders, const MeantPositions& meant,
                        const Expectation& expected) {
  Diagnosis found;
  if ((expected.spec.scheme().name == "sinusoidal" || has_axes(expected.spec)) &&
      orders[0].cols() <= widest_waves) {
    found = examine(orders, meant, expected);
  } else {
    for (const Dump& dump : orders) {
      Diagnosis own = compare_codes(dump, meant, expected.spec);
      if (orders.size() > 1) own.assume(dump.axes_note());
      if (&dump == orders.data() || !own.has_mistake()) found = std::move(own);
      if (!found.has_mistake()) break;
    }
  }
  const int dim = expected.layers.dim;
  if (dim > 0 && dim != orders[0].cols() && found.mistake != Mistake::transposed)
    blame_width(orders[0].cols(), dim, expected, found);
  return found;
}

// The forms that the first rows follow, forwards or backwards, and then the textbook ones.
std::vector<Spec> likely_waves(ConstView table) {
  const int rows = std::min(table.rows, 3);
  const ConstView backwards{table.row(rows - 1).data(), rows, table.cols, -table.stride};
  std::vector<Spec> all;
  for (const ConstView some : {table.row_block(0, rows), backwards}) {
    const Diagnosis found = diagnose_table(some);
    if (found.verdict() == Conclusion::convention && found.spec.starts_with("sinusoidal"))
      all.push_back(Spec::parse(found.spec).with({{"offset", "0"}}));
  }
  for (const char* layout : {"interleaved", "split"}) {
    for (const char* spacing : {"paper", "endpoint"})
      all.push_back(Spec::parse("sinusoidal").with({{"layout", layout}, {"spacing", spacing}}));
  }
  return all;
}

bool counts_down(const FoundPositions& positions) {
  return std::ranges::adjacent_find(positions, [](auto a, auto b) { return !a || b != *a - 1; }) ==
         positions.end();
}

// Sound waves, at positions of their own or after dropout.
std::optional<Diagnosis> as_moved_waves(const std::vector<Dump>& orders, const MeantPositions& meant,
                                        bool has_positions) {
  if (orders[0].cols() < 4 || orders[0].cols() > widest_waves) return {};
  for (const Spec& spec : likely_waves(orders[0].first.after)) {
    Diagnosis found = examine(orders, meant, {.spec = spec});
    // Transformer-XL and Conformer hold a table of offsets, from the largest down.
    if (found.mistake == Mistake::wrong_positions && !has_positions && counts_down(found.positions)) {
      MeantPositions offsets;
      for (const std::optional<int64_t>& position : found.positions)
        offsets.listed.push_back(position.value_or(0));
      found = examine(orders, offsets, {.spec = spec});
      found.remarks.push_back(msg("remark.offsets", runs_text(found.positions)));
    }
    if (found.verdict() != Conclusion::convention && found.mistake != Mistake::wrong_positions) continue;
    found.describe_only();
    return found;
  }
  return {};
}

// All samples as one table, unless they are copies of the first.
ConstView distinct_rows(const Array& array) {
  if (array.shape.size() < 3) return array.view();
  const ConstView first = array.view().row_block(0, static_cast<int>(array.shape[array.shape.size() - 2]));
  const auto second = array.values.begin() + ptrdiff_t{first.rows} * first.cols;
  return std::equal(second, array.values.end(), array.values.begin()) ? first : array.view();
}

}  // namespace

Diagnosis diagnose_tables(const Specimen& specimen, const Expectation* expected) {
  const Array& array = *specimen.arrays[0];
  const std::vector<int64_t>& shape = full_shape(array);
  const ConstView table = rows_of(array, shape);
  const std::vector<Dump> orders =
      axis_orders(Subject::table, {{}, table, noises_of(table).back()}, shape, specimen);
  MeantPositions meant = specimen.meant;
  if (!meant.is_given()) meant.start = 0;  // as a table is defined
  if (expected) return held_to_table(orders, meant, *expected);

  const bool is_placed = !specimen.meant.listed.empty() || !specimen.axes.empty();
  if (is_placed) {
    if (auto found = as_moved_waves(orders, meant, specimen.meant.is_given())) return std::move(*found);
  }
  const bool has_samples = orders[0].batches() * orders[0].heads() > 1;
  Diagnosis found =
      diagnose_table(specimen.axes.empty() || has_samples ? distinct_rows(array) : orders[0].first.after);
  if (found.verdict() == Conclusion::unknown && !is_placed) {
    if (auto moved = as_moved_waves(orders, meant, specimen.meant.is_given())) return std::move(*moved);
  }
  if (found.verdict() == Conclusion::unknown) {
    if (auto grid = describe_axes(orders, meant)) return std::move(*grid);
  }
  found.describe_only();
  return found;
}

}  // namespace poslab
