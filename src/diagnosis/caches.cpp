// A RoPE cache: the cosine and the sine of each pair's angle, at each position.
#include <algorithm>
#include <cmath>

#include "diagnosis/differences.h"
#include "diagnosis/examination.h"
#include "diagnosis/phasors.h"
#include "diagnosis/subjects.h"
#include "diagnosis/widths.h"

namespace poslab {
namespace {

// Every `step`th column of `source`.
struct Columns {
  ConstView source;
  int first = 0;
  int step = 1;
  float sign = 1;

  float operator()(int row, int pair) const { return sign * source(row, first + pair * step); }
};

// One way to find the cosines and the sines in what was given.
struct CacheLayout {
  std::string id;  // its message is cache.ID
  Columns cosines, sines;
  int pairs = 0;
  std::vector<Columns> copies;  // of the cosines and of the sines, where each is held twice

  Matrix side_by_side() const {
    Matrix out(cosines.source.rows, 2 * pairs);
    for (int r = 0; r < out.rows(); ++r) {
      for (int i = 0; i < pairs; ++i) {
        out(r, i) = cosines(r, i);
        out(r, pairs + i) = sines(r, i);
      }
    }
    return out;
  }

  /// The share of a sample of its pairs for which `holds(row, pair)`.
  double share(const auto& holds) const {
    const std::vector<int> rows = sampled_rows(cosines.source.rows);
    double count = 0;
    for (const int r : rows) {
      for (int i = 0; i < pairs; ++i) count += holds(r, i) ? 1 : 0;
    }
    return count / static_cast<double>(rows.size()) / pairs;
  }
};

// Code that multiplies whole vectors holds each pair's value twice, and may give the first sine its minus.
CacheLayout of_two(ConstView cosines, ConstView sines) {
  const int half = cosines.cols / 2;
  CacheLayout best{.id = "apart", .cosines = {cosines}, .sines = {sines}, .pairs = cosines.cols};
  double best_share = 0.5;
  if (cosines.cols % 2 == 1 || half < 2) return best;
  for (const float sign : {1.0F, -1.0F}) {
    for (const int step : {1, 2}) {
      const int second = step == 1 ? half : 1;
      const CacheLayout twice{.id = step == 1 ? "twice_in_halves" : "twice_adjacent",
                              .cosines = {cosines, 0, step},
                              .sines = {sines, 0, step, sign},
                              .pairs = half,
                              .copies = {{cosines, second, step}, {sines, second, step}}};
      // Sines of 0 are alike in any layout.
      const double moving = twice.share([&](int r, int i) { return twice.sines(r, i) != 0; });
      const double share = twice.share(
          [&](int r, int i) { return twice.sines(r, i) != 0 && twice.sines(r, i) == twice.copies[1](r, i); });
      if (share <= best_share * moving) continue;
      best = twice;
      best_share = share / moving;
    }
  }
  return best;
}

std::vector<CacheLayout> layouts_of(const Specimen& specimen, ConstView table, bool sines_may_lead) {
  if (specimen.arrays.size() == 2) {
    const ConstView second = rows_of(*specimen.arrays[1], full_shape(*specimen.arrays[0]));
    if (specimen.arrays[0]->role == "cos") return {of_two(table, second)};
    return {of_two(table, second), of_two(second, table)};
  }
  if (table.cols % 2 == 1) return {};
  const int half = table.cols / 2;
  const Columns left{.source = table};
  const Columns right{.source = table, .first = half};
  const Columns even{.source = table, .step = 2};
  const Columns odd{.source = table, .first = 1, .step = 2};
  std::vector<CacheLayout> all = {{.id = "cos_sin", .cosines = left, .sines = right, .pairs = half},
                                  {.id = "interleaved", .cosines = even, .sines = odd, .pairs = half}};
  if (sines_may_lead) {
    all.push_back({.id = "sin_cos", .cosines = right, .sines = left, .pairs = half});
    all.push_back({.id = "interleaved_sin", .cosines = odd, .sines = even, .pairs = half});
  }
  return all;
}

// How surely these are the cosines and sines of some angles: most of them lie on one circle. Broken ones may
// not, but still have slow pairs that stay at its right end.
double cache_likeness(const CacheLayout& layout) {
  constexpr double near = 0.03;  // of the radius
  const int last = layout.pairs - 1;
  std::vector<double> radii;
  (void)layout.share([&](int r, int i) {
    radii.push_back(std::hypot(layout.cosines(r, i), layout.sines(r, i)));
    return true;
  });
  std::ranges::nth_element(radii, radii.begin() + std::ssize(radii) / 2);
  const double radius = radii[radii.size() / 2];
  if (radius == 0) return 0;
  const double on_circle = layout.share([&](int r, int i) {
    return layout.cosines(r, i) != layout.sines(r, i) &&
           std::abs(std::hypot(layout.cosines(r, i), layout.sines(r, i)) - radius) < near * radius;
  });
  const double slow = layout.share([&](int r, int /*pair*/) {
    return layout.cosines(r, last) > 2 * std::abs(layout.sines(r, last)) &&
           std::abs(layout.cosines(r, last) - layout.cosines(0, last)) < near * radius;
  });
  constexpr int rows_to_tell = 4;
  const bool is_slow = slow == 1 && layout.cosines.source.rows >= rows_to_tell;
  return on_circle + (is_slow ? 0.5 : slow / 10);
}

std::optional<Difference> copy_difference(const CacheLayout& layout, const Noise& noise) {
  for (int r = 0; r < layout.cosines.source.rows; ++r) {
    for (size_t k = 0; k < layout.copies.size(); ++k) {
      const Columns& copy = layout.copies[k];
      for (int i = 0; i < layout.pairs; ++i) {
        const float first = (k == 0 ? layout.cosines : layout.sines)(r, i);
        if (copy(r, i) != first && std::abs(copy(r, i) - first) > 2 * noise.at(first) + float32_error)
          return number_difference(k == 0 ? "cosine_copy" : "sine_copy", copy(r, i), first,
                                   msg("place.cell", r, copy.first + i * copy.step));
      }
    }
  }
  return {};
}

// A cache says nothing of the pairing or the direction, which are in how it is used.
Diagnosis held_to_rope(const std::vector<Dump>& orders, const MeantPositions& meant,
                       const Expectation& expected) {
  if (has_axes(expected.spec)) {
    const bool is_partial = expected.spec.options().find("fraction") != nullptr;
    return examine(orders, meant,
                   {is_partial ? expected.spec.with({{"fraction", "1"}}) : expected.spec, expected.layers});
  }
  return with_pair_count(orders[0].cols() / 2, expected, [&](const Expectation& whole) {
    Diagnosis found = examine(orders, meant, {whole.spec.with({{"direction", "forward"}}), whole.layers});
    const bool may_run_back = found.mistake == Mistake::backwards && found.follows == whole.spec.text();
    return may_run_back ? examine(orders, meant, whole) : found;
  });
}

void add_layout(const CacheLayout& layout, const Noise& noise, const Expectation* expected,
                Diagnosis& found) {
  const auto amplitude =
      std::ranges::find(found.fitted, "amplitude", [](const auto& one) { return one.first; });
  found.fitted.insert(amplitude, {"layout", msg("cache." + layout.id)});
  if (found.verdict() == Conclusion::unknown) return;
  if (const auto copy = copy_difference(layout, noise)) {
    found.differences.push_back(*copy);
    if (!found.has_mistake()) found.blame(Mistake::differs);
  }
  // The reverse is sound: Transformers holds every cache in halves, and reorders it where pairs are adjacent.
  if (layout.id == "twice_adjacent" && expected && expected->spec.rotation() &&
      expected->spec.options().text("pairs") == "halves") {
    found.differences.push_back(
        {"layout", msg("param.layout"), msg("cache.twice_adjacent"), msg("cache.twice_in_halves")});
    if (!found.has_mistake()) found.blame(Mistake::mixed_layout, msg("unless.reordered"));
  }
  if (!found.has_mistake()) found.remarks.push_back(msg("remark.cache_pairing"));
}

Diagnosis diagnose_layout(const CacheLayout& layout, std::vector<int64_t> shape, const Specimen& specimen,
                          const Expectation* expected) {
  const Matrix cache = layout.side_by_side();
  const ConstView cosines = cache.view().col_block(0, layout.pairs);
  Noise noise = noise_of_pair(cosines, cache.view().col_block(layout.pairs, layout.pairs));
  // Both were stored in one type.
  if (const Precision* own = noises_of(cosines).back().stored; own->digits > noise.stored->digits)
    noise.stored = own;
  shape.back() = cache.cols();
  const std::vector<Dump> orders = axis_orders(Subject::cache, {{}, cache, noise}, shape, specimen);
  Diagnosis found = expected ? held_to_rope(orders, specimen.meant, *expected)
                             : diagnose_rope_unaided(orders, specimen.meant);
  add_layout(layout, noise, expected, found);
  return found;
}

}  // namespace

std::optional<Diagnosis> diagnose_cache(const Specimen& specimen, const Expectation* expected) {
  const Array& array = *specimen.arrays[0];
  if (array.role == "before") return {};
  const std::vector<int64_t> shape = specimen.arrays.size() == 1 ? real_shape(specimen) : full_shape(array);
  const ConstView table = rows_of(array, shape);
  if (table.cols > widest_waves) return {};

  // With sines first and no word of RoPE, it is more likely a position table.
  std::vector<std::pair<double, CacheLayout>> layouts;
  for (CacheLayout& layout : layouts_of(specimen, table, expected != nullptr)) {
    const double likeness = layout.pairs > 1 ? cache_likeness(layout) : 0;
    if (likeness > 0.6 || array.role == "cos") layouts.emplace_back(likeness, std::move(layout));
  }
  std::ranges::stable_sort(layouts, std::greater{}, [](const auto& one) { return one.first; });
  std::optional<Diagnosis> likeliest;
  for (const auto& [likeness, layout] : layouts) {
    Diagnosis found = diagnose_layout(layout, shape, specimen, expected);
    const bool sines_lead =
        layout.cosines.source.data != table.data || layout.cosines.first > layout.sines.first;
    if (sines_lead && found.verdict() != Conclusion::unknown) {
      found.remarks.push_back(msg("remark.sines_first"));
      found.assume(msg("assumed.sines_first"));
    }
    if (found.verdict() == Conclusion::convention) return found;
    if (!likeliest) likeliest = std::move(found);
  }
  return likeliest;
}

bool looks_like_cosines(ConstView table) {
  const float top = table(0, 0);
  return table.rows > 2 && table(1, 0) < top && largest(table) == top &&
         std::ranges::count(table.row(0), top) == table.cols;
}

}  // namespace poslab
