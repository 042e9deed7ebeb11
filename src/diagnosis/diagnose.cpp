// Decides what kind of numbers were given.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "diagnosis/axis_lists.h"
#include "diagnosis/expectations.h"
#include "diagnosis/subjects.h"
#include "diagnosis/tables.h"
#include "encoding/rope_options.h"

namespace poslab {
namespace {

// As in "[0, 1, 20, 5]".
std::string index_text(int64_t at, const std::vector<int64_t>& shape) {
  std::vector<std::string> indices(shape.size());
  for (size_t axis = shape.size(); axis-- > 0; at /= shape[axis])
    indices[axis] = std::to_string(at % shape[axis]);
  return "[" + join(indices, ", ") + "]";
}

std::optional<Diagnosis> of_overflow(const Array& array) {
  const auto bad = std::ranges::find_if_not(array.values, [](float value) { return std::isfinite(value); });
  if (bad == array.values.end()) return {};
  const ConstView table = array.view();
  const auto at = bad - array.values.begin();
  Diagnosis found{
      .subject = Subject::table,
      .mistake = Mistake::not_finite,
      .remarks = {array.shape.size() > 2 ? msg("remark.first_bad_index", index_text(at, full_shape(array)))
                                         : msg("remark.first_bad", at / table.cols, at % table.cols)},
      .given = Matrix(table)};
  std::ranges::replace_if(found.given.values(), [](float value) { return !std::isfinite(value); }, 0.0F);
  found.reference = Spec::parse("sinusoidal").table()->codes({table.rows, table.cols});
  return found;
}

Diagnosis of_list(std::span<const float> values, const Specimen& specimen, const Expectation* expected) {
  if (expected && expected->spec.scheme().name == "alibi") return diagnose_slopes(values, expected);
  if (expected && expected->spec.bias()) fail("error.needs_matrix", excerpt(expected->spec.text()));
  if (!expected) {
    if (Diagnosis found = diagnose_slopes(values, nullptr); found.verdict() != Conclusion::unknown)
      return found;
  }
  return diagnose_frequencies(values, specimen.meant, expected);
}

Diagnosis of_one_axis(const Specimen& specimen, const Expectation* expected) {
  const Array& array = *specimen.arrays[0];
  if (expected && expected->spec.table()) return diagnose_tables(specimen, expected);
  Diagnosis found = of_list(array.values, specimen, expected);
  if (expected || found.verdict() != Conclusion::unknown || array.values.size() < 4) return found;
  Diagnosis as_row = diagnose_table(array.view());
  as_row.describe_only();
  return as_row.verdict() == Conclusion::unknown ? found : as_row;
}

// No table falls from its first number to its last, as a list does that was printed in several lines.
std::optional<Diagnosis> of_wrapped_list(const Specimen& specimen, const Expectation* expected) {
  const std::vector<float>& values = specimen.arrays[0]->values;
  const bool falls =
      values[0] > values[1] && values.back() >= 0 && std::ranges::is_sorted(values, std::greater{});
  if (!falls || values.size() > widest_waves ||
      (expected && (expected->spec.table() || has_axes(expected->spec))))
    return {};
  Diagnosis found = of_list(values, specimen, expected);
  if (!expected && found.verdict() != Conclusion::convention) return {};
  found.notes.push_back(msg("note.wrapped"));
  return found;
}

Diagnosis of_matrix(const Specimen& specimen, const Expectation* expected) {
  const Array& array = *specimen.arrays[0];
  if (auto list = of_wrapped_list(specimen, expected)) return std::move(*list);
  if (expected && expected->spec.table()) return diagnose_tables(specimen, expected);
  if (expected || is_complex(array)) {
    if (auto cache = diagnose_cache(specimen, expected)) return std::move(*cache);
  }
  if (expected) fail(looks_like_cosines(array.view()) ? "remark.cosines" : "error.expected_table");
  Diagnosis found = diagnose_tables(specimen, nullptr);
  if (found.verdict() != Conclusion::unknown) return found;
  if (auto cache = diagnose_cache(specimen, nullptr); cache && cache->verdict() != Conclusion::unknown)
    return std::move(*cache);
  if (looks_like_cosines(array.view())) found.remarks.push_back(msg("remark.cosines"));
  return found;
}

Diagnosis of_finite(const Specimen& specimen, const Expectation* expected) {
  if (!specimen.arrays[0]->cuts.empty()) return diagnose_shortened(specimen, expected);
  if (specimen.arrays.size() == 1)
    return specimen.arrays[0]->shape.size() == 1 ? of_one_axis(specimen, expected)
                                                 : of_matrix(specimen, expected);
  if (expected && (expected->spec.table() || expected->spec.bias()))
    fail("error.needs_rope", expected->spec.scheme().name);
  std::optional<Diagnosis> cache;
  if (!expected || expected->spec.rotation()) cache = diagnose_cache(specimen, expected);
  if (cache && (cache->is_explained() || specimen.arrays[0]->role == "cos")) return std::move(*cache);
  // A probe of ones looks much like a table of cosines.
  Diagnosis vectors = diagnose_rotation(specimen, expected);
  return cache && !vectors.is_explained() ? std::move(*cache) : std::move(vectors);
}

// A learned encoding has no right values, and `none` has no numbers but vectors that stay as they are.
Text why_unchecked(const Specimen& specimen, const Spec& spec) {
  const bool learns =
      (spec.table() && spec.table()->trainable()) || (spec.bias() && spec.bias()->trainable());
  if ((learns && specimen.arrays.size() == 1) || spec.encoding().offsets)
    return msg("verdict.learned", spec.text());
  if (spec.encoding().window > 0) return msg("verdict.needs_mask");
  if (spec.encoding().hooks() > 0) return {};
  return specimen.arrays.size() == 1 || diagnose_cache(specimen, nullptr) ? msg("verdict.no_encoding")
                                                                          : Text();
}

// The reciprocal of a still pair's frequency is infinite, and no overflow.
Array with_still_divisors(Array list, const Spec& proportional) {
  const double turning = proportional.options().real("fraction") * static_cast<double>(list.values.size());
  std::replace(list.values.begin() + static_cast<ptrdiff_t>(turning), list.values.end(), HUGE_VALF,
               still_divisor);
  return list;
}

Diagnosis of_any(Specimen specimen, const Expectation* expected) {
  const Array& first = *specimen.arrays[0];
  const bool is_list = specimen.arrays.size() == 1 && first.shape.size() == 1;
  std::optional<Expectation> ladder;
  if (expected && has_axes(expected->spec)) {
    specimen.meant.take_as_coordinates(expected->spec.encoding().axes());
    if (!first.cuts.empty()) fail("error.too_short");
    if (expected->spec.rotation() && is_list) {
      if (auto lists =
              all_finite(first.values) ? diagnose_joined_lists(first.values, *expected) : std::nullopt)
        return std::move(*lists);
      expected = &ladder.emplace(ladder_of(*expected, static_cast<int>(first.values.size())));
    }
  }
  Array finite;
  if (expected && is_list && is_proportional(expected->spec) && !all_finite(first.values))
    specimen.arrays[0] = &(finite = with_still_divisors(first, expected->spec));
  if (specimen.arrays.size() == 1 && specimen.arrays[0]->cuts.empty()) {
    if (auto other = diagnose_other(*specimen.arrays[0], expected)) return std::move(*other);
    if (auto bias = diagnose_bias(specimen, expected)) return std::move(*bias);
  }
  for (const Array* array : specimen.arrays) {
    if (auto found = of_overflow(*array)) return std::move(*found);
  }
  const Text reason = expected ? why_unchecked(specimen, expected->spec) : Text();
  if (reason.empty()) return of_finite(specimen, expected);
  Diagnosis found = of_finite(specimen, nullptr);
  found.withhold_comparison(reason, found.has_mistake() ? "" : found.spec);
  return found;
}

}  // namespace

Diagnosis diagnose(const Evidence& evidence) {
  std::vector<Array> storage;
  const Specimen specimen = specimen_of(evidence, storage);
  const Array& first = *specimen.arrays[0];
  if (first.shape.back() > widest_waves && (first.shape.size() != 2 || specimen.arrays.size() == 2))
    fail("error.too_wide", first.shape.back(), widest_waves);
  Diagnosis found =
      with_expectations(evidence, [&](const Expectation* expected) { return of_any(specimen, expected); });
  for (const Array& array : evidence.arrays) {
    found.remarks.insert(found.remarks.end(), array.notes.begin(), array.notes.end());
    if (array.has_more && found.is_cleared) found.assume(msg("assumed.passed_over"));
  }
  return found;
}

}  // namespace poslab
