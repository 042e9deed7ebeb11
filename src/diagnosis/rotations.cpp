// Vectors before and after RoPE.
#include <algorithm>
#include <bit>

#include "diagnosis/differences.h"
#include "diagnosis/examination.h"
#include "diagnosis/rope_settings.h"
#include "diagnosis/slips.h"
#include "diagnosis/subjects.h"
#include "diagnosis/widths.h"

namespace poslab {
namespace {

std::vector<Dump> orders_of_vectors(const Specimen& specimen) {
  const std::vector<int64_t> shape = real_shape(specimen);
  const ConstView before = rows_of(*specimen.arrays[0], shape);
  const ConstView after = rows_of(*specimen.arrays[1], shape);
  return axis_orders(Subject::rotation, {before, after, noise_of_pair(before, after)}, shape, specimen);
}

std::vector<Dump> with_columns(std::vector<Dump> orders, int first, int count) {
  for (Dump& dump : orders) dump.first = dump.first.col_block(first, count);
  return orders;
}

std::vector<Dump> with_heads_apart(std::vector<Dump> orders, int dim) {
  const int heads = orders[0].cols() / dim;
  for (Dump& dump : orders) dump.head_axes.push_back({.size = heads, .stride = dim});
  return with_columns(std::move(orders), 0, dim);
}

bool are_unchanged(const std::vector<Dump>& orders, int first, int count) {
  return with_columns(orders, first, count)[0].is_unchanged();
}

// For latent attention whose last columns, which should turn, are not among those that did.
Diagnosis turned_at_front(const Slice& given, const MeantPositions& meant, const Expectation& expected) {
  const LayerPositions& layers = expected.layers;
  const int lead = given.cols() - layers.dim;
  Diagnosis found{.subject = Subject::rotation,
                  .spec = expected.spec.text(),
                  .given = Matrix(given.after),
                  .reference = Matrix(given.before)};
  std::vector<int64_t> positions(given.rows());
  for (int r = 0; r < given.rows(); ++r) positions[r] = meant.at(0, r, given.rows());
  expected.spec.encoding().rotate(found.reference.view().col_block(lead, layers.dim), Positions(positions));
  found.differences = {{.key = "columns",
                        .title = msg("differs.columns"),
                        .found = msg("differs.columns.lead", lead),
                        .expected = msg("differs.columns.last", layers.dim)}};
  blame_unless_sound(Mistake::differs, found);
  return found;
}

// In latent attention the columns that turn come last: after the latent, in a query, or in several side by
// side.
std::optional<Diagnosis> as_latent(const std::vector<Dump>& orders, const MeantPositions& meant,
                                   const Expectation& expected) {
  const LayerPositions& layers = expected.layers;
  const int cols = orders[0].cols();
  const int lead = cols - layers.dim;
  const bool may_be_latent = lead > layers.plain_columns && std::has_single_bit(static_cast<unsigned>(lead));
  if (may_be_latent && are_unchanged(orders, 0, lead)) {
    Diagnosis found = examine(with_columns(orders, lead, layers.dim), meant, expected);
    found.assume(msg("assumed.latent", lead));
    return found;
  }
  const int query = layers.plain_columns + layers.dim;
  if (cols % query != 0) return {};
  const std::vector<Dump> heads = cols == query ? orders : with_heads_apart(orders, query);
  if (!are_unchanged(heads, 0, layers.plain_columns)) {
    if (!are_unchanged(orders, lead, layers.dim) || !are_unchanged(heads, layers.plain_columns, layers.dim))
      return {};
    return turned_at_front(orders[0].first, meant, expected);
  }
  Diagnosis found = examine(with_columns(heads, layers.plain_columns, layers.dim), meant, expected);
  if (cols > query) found.notes.push_back(msg("note.heads_apart", cols / query, query));
  found.notes.push_back(msg("note.plain_columns", layers.plain_columns));
  return found;
}

// Vectors that are not as wide as the config's heads may be a part of one, or several side by side.
Diagnosis with_other_width(const std::vector<Dump>& orders, const MeantPositions& meant,
                           const Expectation& expected) {
  const int cols = orders[0].cols();
  const LayerPositions& layers = expected.layers;
  const auto noted = [](Diagnosis found, const Text& note) {
    found.notes.push_back(note);
    return found;
  };
  if (layers.plain_columns > 0 && cols > layers.dim) {
    if (auto latent = as_latent(orders, meant, expected)) return std::move(*latent);
  }
  if (cols == 2 * pair_count(expected))
    return noted(examine(orders, meant, {.spec = rotated_part(expected.spec), .layers = layers}),
                 msg("note.rotated_part", cols, layers.dim));
  Diagnosis whole = examine(orders, meant, at_width(expected, expected.spec, cols));
  if (cols % layers.dim == 0 && whole.verdict() != Conclusion::convention)
    return noted(examine(with_heads_apart(orders, layers.dim), meant, expected),
                 msg("note.heads_apart", cols / layers.dim, layers.dim));
  blame_width(cols, layers.dim, expected, whole);
  return whole;
}

Diagnosis as_they_stand(const Specimen& specimen, const Expectation* expected) {
  const std::vector<Dump> orders = orders_of_vectors(specimen);
  if (!expected) return diagnose_rope_unaided(orders, specimen.meant);
  const int dim = expected->spec.scheme().name == "rope" ? expected->layers.dim : 0;
  if (dim == 0 || dim == orders[0].cols()) return examine(orders, specimen.meant, *expected);
  return with_other_width(orders, specimen.meant, *expected);
}

// The first column of each block that turns, and their width.
std::pair<std::vector<int>, int> turned_blocks(ConstView before, ConstView after,
                                               const Expectation* expected) {
  const int cols = after.cols;
  if (!expected) return {{0}, cols};
  const LayerPositions& layers = expected->layers;
  if (layers.plain_columns == 0 || layers.dim == 0 || cols <= layers.dim)
    return {{0}, static_cast<int>(expected->spec.options().real("fraction") * cols)};
  const int lead = cols - layers.dim;
  const int query = layers.plain_columns + layers.dim;
  if (cols % query != 0 || largest(difference(before.col_block(0, lead), after.col_block(0, lead))) == 0)
    return {{lead}, layers.dim};
  std::vector<int> firsts;
  for (int first = layers.plain_columns; first < cols; first += query) firsts.push_back(first);
  return {firsts, layers.dim};
}

// DeepSeek's code returns the first column of every adjacent pair, and then the second. This undoes that.
Array ungrouped(const Array& before, const Array& after, const Expectation* expected) {
  const ConstView all = after.view();
  const auto [firsts, width] = turned_blocks(before.view(), all, expected);
  const int pairs = width / 2;
  Array moved = after;
  for (int r = 0; r < all.rows; ++r) {
    for (const int first : firsts) {
      for (int c = 0; c < 2 * pairs; ++c)
        moved.values[static_cast<size_t>(r) * all.cols + first + c] = all(r, first + c / 2 + c % 2 * pairs);
    }
  }
  return moved;
}

}  // namespace

Diagnosis diagnose_rotation(const Specimen& specimen, const Expectation* expected) {
  Diagnosis found = as_they_stand(specimen, expected);
  const bool may_regroup = !expected || (expected->spec.scheme().name == "rope" &&
                                         expected->spec.options().text("pairs") == "adjacent");
  if (found.is_explained() || has_difference(found.differences, "columns") || !may_regroup) return found;
  const Array after = ungrouped(*specimen.arrays[0], *specimen.arrays[1], expected);
  Specimen other = specimen;
  other.arrays[1] = &after;
  Diagnosis regrouped = as_they_stand(other, expected);
  if (!regrouped.is_explained()) return found;
  regrouped.remarks.push_back(msg("remark.regrouped"));
  regrouped.assume(msg("assumed.regrouped"));
  return regrouped;
}

}  // namespace poslab
