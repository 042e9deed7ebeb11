#include "diagnosis/widths.h"

#include "diagnosis/differences.h"
#include "diagnosis/rope_settings.h"
#include "encoding/rope_options.h"

namespace poslab {
namespace {

bool is_vague(Mistake mistake) {
  return mistake == Mistake::none || mistake == Mistake::differs || mistake == Mistake::other_settings;
}

}  // namespace

int pair_count(const Expectation& expected) {
  const int dim = expected.layers.dim;
  return dim == 0 ? 0 : static_cast<int>(inverse_frequencies(expected.spec, {0, dim}).size());
}

Expectation at_width(const Expectation& expected, const Spec& spec, int dim) {
  Expectation other{.spec = spec, .layers = expected.layers};
  other.layers.dim = dim;
  // LongRoPE's lists fit one width alone.
  const bool keeps_lists = expected.layers.dim == 0 || dim == 2 * pair_count(expected);
  if (spec.options().text("scaling") == "longrope" && !keeps_lists) other.spec = unstretched(spec);
  return other;
}

void blame_width(int found, int meant, const Expectation& expected, Diagnosis& diagnosis) {
  const bool counts_pairs = diagnosis.subject == Subject::frequencies || diagnosis.subject == Subject::cache;
  diagnosis.differences.insert(diagnosis.differences.begin(),
                               number_difference(counts_pairs ? "pair_count" : "width", found, meant, {}));
  if (is_vague(diagnosis.mistake)) diagnosis.blame(Mistake::other_width);
  if (is_scalable(expected.spec) && expected.spec.options().text("scaling") == "longrope") {
    // Its lists fit no other width, so nothing was expected of these.
    if (diagnosis.mistake == Mistake::extra_scaling) diagnosis.blame(Mistake::other_width);
    std::erase_if(diagnosis.differences, [](const Difference& one) {
      return one.key == "scaling" || one.key == "factor" || one.key == "scale" || one.key == "frequency" ||
             one.key == "cell";
    });
  } else if (diagnosis.first_off) {
    diagnosis.remarks.push_back(msg("remark.at_found_width"));
  }
  diagnosis.spec = expected.spec.text();
  if (!expected.spec.rotation()) return;
  const LayerPositions& layers = expected.layers;
  if (layers.order == AxisOrder::axial)
    return diagnosis.remarks.push_back(msg("remark.axis_width", layers.dim));
  if (layers.settings.empty()) return;  // the width is from a spec
  diagnosis.remarks.push_back(msg("remark.config_width", with_source(layers.dim, "head_dim", layers),
                                  with_source(expected.spec.options().real("fraction"), "fraction", layers)));
}

Diagnosis with_pair_count(int pairs, const Expectation& expected,
                          const std::function<Diagnosis(const Expectation&)>& check) {
  const auto check_at = [&](int count) {
    return check(at_width(expected, rotated_part(expected.spec), 2 * count));
  };
  const int meant = pair_count(expected);
  if (meant == 0 || meant == pairs) {
    Diagnosis found = check_at(pairs);
    if (meant == 0 && found.verdict() == Conclusion::convention)
      found.remarks.push_back(msg("checked.no_width"));
    return found;
  }
  Diagnosis own = check_at(pairs);
  if (pairs < meant) {
    Diagnosis first = check_at(meant);
    const bool is_named = !is_vague(first.mistake) && is_vague(own.mistake) && own.has_mistake();
    if (first.verdict() == Conclusion::convention || is_named) {
      first.assume(msg("assumed.first_pairs", pairs, meant));
      first.remarks.push_back(msg("checked.first_pairs", pairs, meant));
      return first;
    }
  }
  blame_width(pairs, meant, expected, own);
  return own;
}

}  // namespace poslab
