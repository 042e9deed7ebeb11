#include "analysis/properties.h"

#include <algorithm>
#include <cmath>

#include "encoding/rope_options.h"
#include "encoding/rope_scaling.h"

namespace poslab {
namespace {

// These scalings wait for an input that is longer than the original length.
Text idle_scaling_remark(const Spec& mix, int64_t longest) {
  const std::vector<Spec> terms = mix.terms();
  const Spec& spec =
      *std::ranges::find_if(terms, [](const Spec& term) { return term.rotation() != nullptr; });
  if (!is_scalable(spec)) return {};
  const ScalingType type = scaling_type(spec.options());
  const int64_t original = spec.options().whole("original");
  const bool waits = type == ScalingType::dynamic || type == ScalingType::longrope;
  return waits && longest <= original ? msg("story.idle_scaling", original) : Text();
}

Examiner first_hook_examiner(const Spec& spec, Shape shape, bool causal) {
  if (spec.table()) return table_examiner(spec.table(), shape);
  if (spec.rotation())
    return with_remark(rotation_examiner(spec.rotation(), shape),
                       idle_scaling_remark(spec, longer_by * shape.length));
  if (spec.bias()) return bias_examiner(spec.bias(), static_cast<int>(shape.length), causal);
  if (const auto& offsets = spec.encoding().offsets)
    return offset_examiner(offsets, static_cast<int>(shape.length), causal);
  return table_examiner(Spec::parse("formula(0)").table(), shape);
}

}  // namespace

Examiner examiner(const Spec& spec, Shape shape, bool causal) {
  Examiner examine = first_hook_examiner(spec, shape, causal);
  if (spec.encoding().axes() > 1) examine = with_remark(std::move(examine), msg("story.no_grid"));
  if (const int64_t window = spec.encoding().window; window > 0)
    examine = with_remark(std::move(examine), msg("story.window_apart", window));
  if (spec.encoding().hooks() <= 1) return examine;
  if (spec.encoding().offsets && !spec.table()) {
    examine = with_remark(std::move(examine), msg("story.offsets_left_out"));
    if (spec.encoding().hooks() == 2) return examine;
  }
  return with_remark(std::move(examine), msg(spec.table() ? "story.table_alone" : "story.rotation_alone"));
}

Examiner with_remark(Examiner examine, const Text& remark) {
  return [examine = std::move(examine), remark](Property property) {
    Verdict verdict = examine(property);
    verdict.story = sentences({verdict.story, remark});
    return verdict;
  };
}

Verdict not_applicable() { return {.story = msg("story.not_applicable")}; }

Verdict rises_by_band(int length, const Text& what, const std::function<double(int offset)>& at) {
  constexpr int samples_in_band = 64;
  Curve means{msg("name.band_mean")};
  Curve each{what};
  // Only whole bands: a part of one is not a fair sample of it.
  for (int first = 1; 2 * first <= length; first *= 2) {
    const int end = 2 * first;
    const size_t before = each.y.size();
    for (int offset = first; offset < end; offset += odd_stride(end - first, samples_in_band)) {
      each.x.push_back(offset);
      each.y.push_back(at(offset));
    }
    double sum = 0;
    for (size_t i = before; i < each.y.size(); ++i) sum += each.y[i];
    means.x.push_back((first + end - 1) / 2.0);
    means.y.push_back(sum / static_cast<double>(each.y.size() - before));
  }

  const std::vector<double>& y = means.y;
  size_t weakest = 1;
  for (size_t band = 2; band < y.size(); ++band) {
    if (y[band] - y[band - 1] < y[weakest] - y[weakest - 1]) weakest = band;
  }
  const double rise = y[weakest] - y[weakest - 1];
  const bool holds = rise > same_code * std::abs(y[weakest]);
  const auto slope = [&](size_t band) {
    return (y[band] - y[band - 1]) / (means.x[band] - means.x[band - 1]);
  };
  const int offset = 1 << weakest;
  return {.holds = holds,
          .value = rise,
          .witness = {{"band", offset}, {"mean", y[weakest]}, {"mean_before", y[weakest - 1]}},
          .story = holds ? msg("story.rises", y.front(), y.back(), slope(1), slope(y.size() - 1))
                         : msg("story.falls", y[weakest - 1], y[weakest], offset),
          .x_axis = msg("axis.apart"),
          .y_axis = what,
          .curves = {each, means}};
}

}  // namespace poslab
