#include "diagnosis/diagnosis.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace poslab {
namespace {

constexpr int widest = 1 << 14;

// With three axes, the first sample, or the first item of each.
ConstView slice(const Array& array, bool across) {
  const ConstView all = array.view();
  if (array.shape.size() < 3) return all;
  const auto inner = static_cast<int>(array.shape[array.shape.size() - 2]);
  return across ? ConstView{all.data, all.rows / inner, all.cols, ptrdiff_t{inner} * all.cols}
                : all.row_block(0, inner);
}

Diagnosis of_pair(const Evidence& evidence) {
  const Array& before = evidence.arrays[0];
  const Array& after = evidence.arrays[1];
  if (before.shape != after.shape) fail("error.pair_shapes", before.shape_text(), after.shape_text());
  if (auto cache = diagnose_cache({slice(before, false), slice(after, false)}, evidence))
    return std::move(*cache);
  // Heads may come before positions or after them.
  Diagnosis found = diagnose_rotation(slice(before, false), slice(after, false), evidence);
  if (found.spec.empty() && before.shape.size() > 2) {
    if (Diagnosis other = diagnose_rotation(slice(before, true), slice(after, true), evidence);
        !other.spec.empty())
      return other;
  }
  return found;
}

Diagnosis of_list(const Array& array, const std::optional<Spec>& expected) {
  Diagnosis found = diagnose_vector(array.values, expected);
  if (found.verdict() != "unknown" || array.values.size() < 4) return found;
  Diagnosis as_row = diagnose_table(array.view());
  return as_row.verdict() == "unknown" ? found : as_row;
}

// Positions x pairs x 2, as complex numbers are held.
std::optional<Diagnosis> of_complex(const Array& array, const Evidence& evidence) {
  if (array.shape.size() != 3 || array.shape[2] != 2 || array.shape[1] > widest) return {};
  const auto cols = static_cast<int>(2 * array.shape[1]);
  return diagnose_cache({{array.values.data(), static_cast<int>(array.shape[0]), cols, cols}}, evidence);
}

Diagnosis of_table(const Array& array, const Evidence& evidence) {
  if (auto cache = of_complex(array, evidence)) return std::move(*cache);
  const ConstView first = slice(array, false);
  const auto as_cache = [&] {
    return first.cols > widest ? std::nullopt : diagnose_cache({first}, evidence);
  };
  if (evidence.expected) {
    if (auto cache = as_cache()) return std::move(*cache);
    fail(looks_like_cosines(first) ? "remark.cosines" : "error.expected_table");
  }
  const size_t cells = static_cast<size_t>(first.rows) * first.cols;
  const bool copies = std::equal(array.values.begin() + static_cast<ptrdiff_t>(cells), array.values.end(),
                                 array.values.begin());
  Diagnosis found = diagnose_table(copies ? first : array.view());
  if (found.verdict() != "unknown") return found;
  if (auto cache = as_cache(); cache && cache->verdict() != "unknown") return std::move(*cache);
  if (looks_like_cosines(first)) found.remarks.push_back(msg("remark.cosines"));
  return found;
}

std::optional<Diagnosis> of_overflow(const Array& array) {
  const auto bad = std::ranges::find_if_not(array.values, [](float value) { return std::isfinite(value); });
  if (bad == array.values.end()) return {};
  const ConstView table = array.view();
  const auto at = bad - array.values.begin();
  Diagnosis found{.subject = "table",
                  .mistake = "not_finite",
                  .remarks = {msg("remark.first_bad", at / table.cols, at % table.cols)},
                  .given = Matrix(table)};
  std::ranges::replace_if(found.given.values(), [](float value) { return !std::isfinite(value); }, 0.0F);
  found.reference = Spec::parse("sinusoidal").as<TableEncoding>()->table({table.rows, table.cols});
  return found;
}

Diagnosis of_any(const Evidence& evidence) {
  if (evidence.arrays.size() > 2) fail("error.array_count", evidence.arrays.size());
  if (evidence.expected && !evidence.expected->as<RotaryEncoding>())
    fail("error.needs_rope", evidence.expected->scheme().name);
  for (const Array& array : evidence.arrays) {
    if (array.shape.back() > widest && (array.shape.size() != 2 || evidence.arrays.size() == 2))
      fail("error.too_wide", array.shape.back(), widest);
    if (auto found = of_overflow(array)) return std::move(*found);
  }
  if (evidence.arrays.size() == 2) return of_pair(evidence);
  const Array& array = evidence.arrays.at(0);
  return array.shape.size() == 1 ? of_list(array, evidence.expected) : of_table(array, evidence);
}

}  // namespace

double Diagnosis::max_error() const { return largest(difference(given, reference)); }

Text Diagnosis::headline() const {
  if (!mistake.empty()) return msg("verdict.mistake", msg("mistake." + mistake));
  return spec.empty() ? msg("verdict.unknown")
                      : msg("verdict.convention", msg("subject." + subject), spec, max_error());
}

Text Diagnosis::explanation() const {
  std::vector<Text> parts = {headline(), mistake.empty() ? Text() : msg("mistake." + mistake + ".sign")};
  parts.insert(parts.end(), remarks.begin(), remarks.end());
  if (!mistake.empty()) parts.push_back(msg("verdict.fix", msg("mistake." + mistake + ".fix")));
  return sentences(parts);
}

Diagnosis diagnose(const Evidence& evidence) {
  Diagnosis found = of_any(evidence);
  if (evidence.expected && found.verdict() == "unknown")
    found.remarks.push_back(msg("remark.not_expected", evidence.expected->text()));
  for (const Array& array : evidence.arrays)
    found.remarks.insert(found.remarks.end(), array.notes.begin(), array.notes.end());
  return found;
}

}  // namespace poslab
