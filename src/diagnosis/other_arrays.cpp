// Arrays that stand beside an encoding in a model, and are given by mistake or to ask what they are.
#include <algorithm>
#include <cmath>

#include "diagnosis/differences.h"
#include "diagnosis/subjects.h"
#include "diagnosis/tables.h"

namespace poslab {
namespace {

Diagnosis no_encoding(Subject subject, Matrix shown, const Text& what) {
  return {.subject = subject, .given = shown, .reference = std::move(shown), .lead = what};
}

// 1 where a key is seen: as ones among zeros, or as zeros among numbers that softmax turns into nothing.
std::optional<Matrix> as_mask(ConstView table) {
  constexpr float weakest_mask = -1e4F;  // as the first BERT had it
  Matrix seen(table);
  const std::span<float> values = seen.values();
  const auto zeros = std::ranges::count(values, 0.0F);
  const auto ones = std::ranges::count(values, 1.0F);
  const auto hidden = std::ranges::count_if(values, [](float value) { return value <= weakest_mask; });
  if (zeros == 0 || zeros == std::ssize(values) || zeros + std::max(ones, hidden) != std::ssize(values))
    return {};
  if (hidden > 0) {
    for (float& value : values) value = value == 0 ? 1 : 0;
    return seen;
  }
  // A table's first row, once or repeated, is as much zeros as ones. A collapsed list has one 1.
  const bool repeats_row =
      std::ranges::equal(values.subspan(table.cols), values.first(values.size() - table.cols));
  if (repeats_row && (std::abs(ones - zeros) <= table.rows || ones == table.rows)) return {};
  return seen;
}

Text mask_text(ConstView seen) {
  if (seen.rows != seen.cols) return {};
  int window = 0;
  for (const float key : seen.row(seen.rows - 1)) window += key == 1 ? 1 : 0;
  for (int q = 0; q < seen.rows; ++q) {
    for (int k = 0; k < seen.cols; ++k) {
      if ((seen(q, k) == 1) != (k <= q && q - k < window)) return {};
    }
  }
  return window == seen.cols ? msg("remark.causal_mask") : msg("remark.window_mask", window);
}

// The queries are the last tokens. The mask is taken to be causal if no query sees a later key.
void hold_to_window(const Spec& spec, int queries, Diagnosis& found) {
  const Matrix& seen = found.given;
  const auto behind = [&](int r, int k) { return r % queries + seen.cols() - queries - k; };
  bool is_causal = true;
  for (int r = 0; r < seen.rows(); ++r) {
    for (int k = 0; k < seen.cols(); ++k) is_causal = is_causal && (behind(r, k) >= 0 || seen(r, k) == 0);
  }
  for (int r = seen.rows() - 1; r >= 0; --r) {
    for (int k = seen.cols() - 1; k >= 0; --k) {
      const bool sees = std::abs(behind(r, k)) < spec.encoding().window && (!is_causal || behind(r, k) >= 0);
      found.reference(r, k) = sees ? 1 : 0;
      if (found.reference(r, k) != seen(r, k)) found.first_off = {r, k};
    }
  }
  found.subject = Subject::window;
  found.spec = spec.text();
  found.lead = {};
  if (!found.first_off) return found.clear();
  found.blame(Mistake::differs, msg("unless.padded"));
  add_first_off("seen", found);
}

// Whole numbers, of which most are one more than the one before.
bool are_position_ids(ConstView table) {
  int64_t rises = 0;
  for (int r = 0; r < table.rows; ++r) {
    for (int c = 1; c < table.cols; ++c) rises += table(r, c) == table(r, c - 1) + 1 ? 1 : 0;
  }
  return table.cols > 2 && largest(table) > 1 && 2 * rises > int64_t{table.rows} * (table.cols - 1);
}

Diagnosis of_position_ids(ConstView table) {
  constexpr int most_rows = 4;
  Diagnosis found = no_encoding(Subject::positions, Matrix(table), msg("verdict.position_ids"));
  for (int r = 0; r < std::min(table.rows, most_rows); ++r) {
    FoundPositions ids;
    for (const float id : table.row(r)) ids.emplace_back(static_cast<int64_t>(id));
    found.remarks.push_back(msg("remark.ids_row", r, runs_text(ids)));
  }
  found.remarks.push_back(msg("remark.position_ids"));
  return found;
}

}  // namespace

bool are_whole(std::span<const float> values) {
  return std::ranges::all_of(
      values, [](float value) { return value == std::floor(value) && std::abs(value) < 1e15F; });
}

std::optional<Diagnosis> diagnose_other(const Array& array, const Expectation* expected) {
  const ConstView table = array.view();
  const auto is_plain = [](float value) { return value == std::floor(value) || value < 0; };
  if (!std::ranges::all_of(array.values, is_plain)) return {};
  // These may well be whole numbers.
  const Spec* spec = expected ? &expected->spec : nullptr;
  if (spec && spec->table() && spec->scheme().name != "sinusoidal" && !spec->table()->trainable()) return {};
  if (spec && spec->bias() && spec->scheme().name != "alibi" && spec->bias()->buckets() == 0) return {};
  if (std::ranges::count(array.values, 0.0F) == std::ssize(array.values)) {
    if (array.shape.size() == 1) return {};
    return no_encoding(Subject::zeros, Matrix(table), msg("verdict.zeros"));
  }
  if (const auto seen = as_mask(table); seen && !simple_table(table)) {
    Diagnosis found = no_encoding(Subject::mask, *seen, msg("verdict.mask"));
    const int queries =
        array.shape.size() > 2 ? static_cast<int>(array.shape[array.shape.size() - 2]) : table.rows;
    found.remarks.push_back(mask_text(seen->view().row_block(0, queries)));
    if (spec && spec->encoding().window > 0) hold_to_window(*spec, queries, found);
    return found;
  }
  const bool may_be_buckets = spec && spec->bias() && spec->bias()->buckets() > 0;
  if (!may_be_buckets && are_whole(array.values) && are_position_ids(table)) return of_position_ids(table);
  return {};
}

}  // namespace poslab
