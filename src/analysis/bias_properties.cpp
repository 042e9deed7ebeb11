// The properties of a bias, measured on what eight heads add to the score of two positions.
#include <algorithm>
#include <cmath>

#include "analysis/nearest.h"
#include "analysis/permutation.h"
#include "analysis/properties.h"

namespace poslab {
namespace {

constexpr int heads = bias_heads;

// A row for each offset that attention can see, and a column for each head.
struct Offsets {
  int first;
  Matrix biases;

  Offsets(const BiasHook& encoding, int length, bool causal)
      : first(1 - length), biases(causal ? length : 2 * length - 1, heads) {
    for (int h = 0; h < heads; ++h) {
      const std::vector<float> by_offset = encoding.by_offset({h, heads, causal}, length);
      for (int r = 0; r < biases.rows(); ++r) biases(r, h) = by_offset[r];
    }
  }

  Curve first_head(int length) const {
    Curve curve{msg("name.length", length)};
    for (int r = 0; r < biases.rows(); ++r) {
      curve.x.push_back(first + r);
      curve.y.push_back(biases(r, 0));
    }
    return curve;
  }
};

// The two offsets that are most alike. Of several such pairs, the one that the shortest input meets.
RowPair closest_offsets(const Offsets& offsets, bool only_if_same = false) {
  Order outwards = identity_order(offsets.biases.rows());
  std::ranges::stable_sort(outwards, {}, [&](int row) { return std::abs(offsets.first + row); });
  const Matrix rows = reordered_rows(offsets.biases, outwards);
  const auto collision = first_collision(rows, same_code);
  if (!collision && only_if_same) return {};
  const RowPair pair = collision ? *collision : closest_rows(rows);
  return {offsets.first + outwards[pair.first], offsets.first + outwards[pair.second], pair.distance};
}

Verdict distinct(const RowPair& closest) {
  const auto [a, b, apart] = closest;
  const bool holds = apart > same_code;
  return {.holds = holds,
          .value = apart,
          .witness = {{"first_offset", a}, {"second_offset", b}},
          .story = holds ? msg("story.offsets", a, b, apart)
                         : msg(a == -b ? "story.no_direction" : "story.shared_bias", a, b)};
}

// A bias never runs out as a table does, so the story says what a failure here does not mean.
Verdict reaches(const RowPair& closest, int long_length) {
  Verdict verdict = distinct(closest);
  if (verdict.holds == true) {
    verdict.value = long_length;
    verdict.story = msg("story.biases_differ", long_length);
  } else {
    verdict.value = static_cast<double>(std::abs(closest.second));
    verdict.story = sentences({verdict.story, msg("story.bias_goes_on")});
  }
  return verdict;
}

// How far the bias of two positions strays from that of the first two at their offset. Each is asked of the
// scheme itself, since attention takes its word that only the offset matters.
double drift_along_diagonals(const BiasHook& encoding, int length, bool causal) {
  constexpr int longest = 512;
  constexpr int queries_tried = 32;
  length = std::min(length, longest);
  float drift = 0;
  for (int h = 0; h < heads; ++h) {
    const Head head{h, heads, causal};
    const std::vector<float> first = encoding.by_offset(head, length);
    for (int query = 1; query < length; query += odd_stride(length, queries_tried)) {
      for (int key = 0; key < (causal ? query + 1 : length); ++key) {
        const auto bias = static_cast<float>(encoding.bias(query, key, head));
        drift = std::max(drift, std::abs(bias - first[length - 1 + key - query]));
      }
    }
  }
  return drift;
}

Verdict examine(const BiasHook& encoding, int length, bool causal, bool names_closest, Property property) {
  const bool is_by_offset = property == Property::unique || property == Property::extends ||
                            property == Property::stable || property == Property::bounded ||
                            property == Property::decays;
  if (is_by_offset && !encoding.is_relative() && drift_along_diagonals(encoding, length, causal) > same_code)
    return {.story = msg("story.not_by_offset")};
  const int long_length = longer_by * length;
  const Offsets near(encoding, length, causal);
  const Offsets far(encoding, long_length, causal);
  if (property == Property::decays) {
    return rises_by_band(length, msg("axis.penalty"), [&](int offset) {
      return -mean_row(transposed(near.biases.view().row_block(length - 1 - offset, 1)))(0, 0);
    });
  }
  Verdict verdict;
  if (property == Property::unique) {
    verdict = distinct(closest_offsets(near));
  } else if (property == Property::extends) {
    verdict = reaches(closest_offsets(far, !names_closest), long_length);
    if (!names_closest && verdict.holds == true) verdict.witness.clear();
  } else if (property == Property::stable) {
    const double change = largest(
        difference(near.biases, far.biases.view().row_block(near.first - far.first, near.biases.rows())));
    verdict = {.holds = change <= same_code,
               .value = change,
               .story = msg("story.same_codes", length, long_length, change)};
  } else if (property == Property::bounded) {
    const double small = largest(near.biases);
    const double large = largest(far.biases);
    verdict = {.holds = large < unbounded_growth * small || large == 0,
               .value = small > 0 ? large / small : large,
               .witness = {{"largest", small}, {"largest_when_longer", large}},
               .story = msg("story.largest", small, length, large, long_length)};
    constexpr double clear_growth = 1.1;
    if (verdict.holds == true && large > clear_growth * small)
      verdict.story = sentences({verdict.story, msg("story.still_growing")});
  } else if (property == Property::relative) {
    const double drift = drift_along_diagonals(encoding, length, causal);
    verdict = {.holds = drift <= same_code, .value = drift, .story = msg("story.diagonals", drift)};
  } else {
    return not_applicable();
  }
  verdict.x_axis = msg("axis.offset");
  verdict.y_axis = msg("encodings.biases", 0);
  if (property != Property::unique && property != Property::relative)
    verdict.curves.push_back(far.first_head(long_length));
  verdict.curves.push_back(near.first_head(length));
  return verdict;
}

}  // namespace

Examiner bias_examiner(std::shared_ptr<const BiasHook> encoding, int length, bool causal,
                       bool names_closest) {
  return [=, encoding = std::move(encoding)](Property property) {
    return examine(*encoding, length, causal, names_closest, property);
  };
}

}  // namespace poslab
