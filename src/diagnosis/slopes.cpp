// ALiBi's slopes: of all heads, or of those that one rank of a parallel model holds.
#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "diagnosis/differences.h"
#include "diagnosis/frequency_fit.h"
#include "diagnosis/slips.h"
#include "diagnosis/subjects.h"

namespace poslab {
namespace {

std::vector<double> some_slopes(const std::vector<double>& all, int first, int count) {
  return {all.begin() + first, all.begin() + first + count};
}

class SlopeJudge {
 public:
  SlopeJudge(const std::vector<double>& slopes, const SlopeTest& agrees, const Expectation* expected)
      : slopes_(slopes),
        agrees_(agrees),
        expected_(expected),
        count_(static_cast<int>(slopes.size())),
        spec_(expected ? expected->spec : Spec::parse("alibi")),
        heads_(expected && expected->layers.heads > 0 ? expected->layers.heads : count_),
        right_(slopes_of(spec_, count_ > heads_ ? count_ : heads_)) {}

  Diagnosis verdict() && {
    found_.spec = spec_.text();
    if (const auto first = share_of(heads_)) {
      accept(heads_, *first);
    } else if (!name_slip() && !name_other_scale() && !name_other_heads()) {
      blame_unless_sound(Mistake::differs, found_);
      if (!expected_) found_.withhold({});
    }
    right_.resize(count_);
    found_.given = Matrix(1, count_, {slopes_.begin(), slopes_.end()});
    found_.reference = Matrix(1, count_, {right_.begin(), right_.end()});
    if (found_.has_mistake()) add_differences();
    if (!expected_) found_.describe_only();
    return std::move(found_);
  }

 private:
  // The first of the heads whose slopes these are, in a model of `heads`.
  std::optional<int> share_of(int heads) const {
    const std::vector<double> all = slopes_of(spec_, heads);
    for (int first = 0; first + count_ <= heads; first += count_) {
      if (agrees_(some_slopes(all, first, count_))) return first;
    }
    return {};
  }

  void accept(int heads, int first) {
    right_ = some_slopes(slopes_of(spec_, heads), first, count_);
    found_.clear();
    if (heads == count_) return;
    found_.remarks.push_back(msg("remark.share_of_heads", first, first + count_ - 1, heads));
    found_.assume(msg("assumed.rank", first, first + count_ - 1));
  }

  bool fits(const auto& slope) const {
    std::vector<double> made;
    for (int head = 0; head < count_; ++head) made.push_back(slope(head));
    return agrees_(made);
  }

  bool name_slip() {
    const double scale = spec_.options().real("scale");
    const std::vector<double> own = slopes_of(spec_, count_);
    const double step = own[0] / scale;
    const auto series = [&](int from) {
      return [=, this](int h) { return scale * std::exp2(-8.0 * (h + from) / count_); };
    };
    // Three ways to start at 1: in one series, in the first of two, or in both.
    const auto shifted = [&](int h) { return own[h] / step; };
    const auto both_from_one = [&](int h) {
      return own[h] / (std::cmp_less(h, std::bit_floor(own.size())) ? step : std::sqrt(step));
    };
    if (agrees_(own)) {
      found_.blame(count_ < heads_ ? Mistake::local_slopes : Mistake::other_width);
    } else if (fits(series(1))) {
      found_.blame(Mistake::one_series);
    } else if (fits(series(0)) || fits(shifted) || fits(both_from_one)) {
      found_.blame(Mistake::from_one);
      if (!expected_) found_.remarks.push_back(msg("remark.from_one", 1 / step));
    }
    return found_.has_mistake();
  }

  bool name_other_scale() {
    constexpr double largest_alibi_scale = 1e6;  // that a spec can hold
    const std::vector<double> plain = slopes_of(Spec::parse("alibi"), std::max(count_, heads_));
    if (count_ <= 2) return false;
    for (const Guess& scale : roundings(slopes_[0] / plain[0], float32_digits - 1)) {
      if (scale.value < 0 || scale.value > largest_alibi_scale) continue;
      if (!fits([&](int h) { return scale.value * plain[h]; })) continue;
      const Spec scaled = spec_.with({{"scale", exact_number(scale.value)}});
      if (expected_) {
        blame_unless_sound(Mistake::other_scale, found_);
        found_.follows = scaled.text();
        found_.differences = option_differences(scaled, *expected_, Subject::slopes);
      } else {
        found_.spec = scaled.text();
        right_ = slopes_of(scaled, count_);
      }
      return true;
    }
    return false;
  }

  // Where no config says how many heads there are.
  bool name_other_heads() {
    if (count_ <= 2 || (expected_ && expected_->layers.heads > 0)) return false;
    constexpr int most_ranks = 8;
    for (int ranks = 2; ranks <= most_ranks; ranks *= 2) {
      const auto first = share_of(ranks * count_);
      if (!first) continue;
      accept(ranks * count_, *first);
      if (expected_) found_.withhold(msg("verdict.unknown_heads"));
      return true;
    }
    return false;
  }

  void add_differences() {
    if (count_ != heads_) found_.differences.push_back(number_difference("heads", count_, heads_, {}));
    // One at a time, among slopes that agree with themselves.
    for (int head = 0; head < count_; ++head) {
      std::vector<double> tried = slopes_;
      tried[head] = right_[head];
      if (agrees_(tried)) continue;
      found_.first_off = {.row = head};
      found_.differences.push_back(
          number_difference("slope", slopes_[head], right_[head], msg("place.head", head)));
      return;
    }
  }

  const std::vector<double>& slopes_;
  const SlopeTest& agrees_;
  const Expectation* expected_;
  int count_;
  Spec spec_;
  int heads_;  // of the whole model
  std::vector<double> right_;
  Diagnosis found_{.subject = Subject::slopes};
};

}  // namespace

std::vector<double> slopes_of(const Spec& alibi, int heads) {
  std::vector<double> slopes;
  for (int head = 0; head < heads; ++head) slopes.push_back(-alibi.bias()->bias(0, 1, {head, heads}));
  return slopes;
}

Diagnosis judge_slopes(const std::vector<double>& slopes, const SlopeTest& agrees,
                       const Expectation* expected) {
  Diagnosis found = SlopeJudge(slopes, agrees, expected).verdict();
  const bool scales_later =
      expected && expected->layers.heads > 0 && expected->spec.options().real("scale") != 1;
  if (!scales_later || !found.has_mistake()) return found;
  // Falcon holds the plain slopes, and divides the scores together with their bias.
  const Expectation plain{.spec = Spec::parse("alibi"), .layers = expected->layers};
  Diagnosis held = SlopeJudge(slopes, agrees, &plain).verdict();
  if (held.is_unnamed() || held.mistake == Mistake::other_scale) return found;
  held.assume(msg("assumed.later_scale", expected->spec.options().real("scale")));
  return held;
}

Diagnosis diagnose_slopes(std::span<const float> values, const Expectation* expected) {
  const Matrix given(1, static_cast<int>(values.size()), {values.begin(), values.end()});
  const float sign = values[0] < 0 ? -1 : 1;
  std::vector<double> slopes;
  for (const float value : values) slopes.push_back(sign * value);
  Noise noise = noises_of(given).back();
  const SlopeTest agrees = [&](const std::vector<double>& made) {
    return std::ranges::equal(slopes, made, [&](double a, double b) {
      return std::abs(a - b) <= noise.at(a) + slope_slack(b, slopes.size());
    });
  };
  Diagnosis found = judge_slopes(slopes, agrees, expected);
  found.fitted = {{"heads", values.size()}, {"stored", noise.description()}};
  if (expected && found.verdict() == Conclusion::convention) {
    noise = beyond_doubt(noise, given);
    if (judge_slopes(slopes, agrees, expected).has_mistake()) found.withhold(msg("verdict.too_coarse"));
  }
  if (noise.at(values[0]) > meaningless_noise * std::abs(values[0]) && (!expected || !found.has_mistake()))
    found.withhold({});
  found.given = given;
  for (float& value : found.reference.values()) value *= sign;
  return found;
}

}  // namespace poslab
