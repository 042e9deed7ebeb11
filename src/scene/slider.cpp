#include "scene/slider.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"

namespace poslab {

Slider::Slider(const Parameter& parameter, std::vector<double> stops)
    : range_(parameter.slider.high > parameter.slider.low ? parameter.slider : parameter.range),
      logarithmic_(parameter.logarithmic),
      whole_(parameter.kind == Kind::integer),
      stops_(std::move(stops)) {
  if (!stops_.empty()) range_ = {stops_.front(), stops_.back()};
}

double Slider::share(double value) const {
  if (value <= range_.low) return 0;
  if (value >= range_.high) return 1;
  if (logarithmic_) return std::log(value / range_.low) / std::log(range_.high / range_.low);
  return (value - range_.low) / (range_.high - range_.low);
}

double Slider::value_at(double share) const {
  if (share <= 0) return range_.low;
  if (share >= 1) return range_.high;
  const double exact = logarithmic_ ? range_.low * std::pow(range_.high / range_.low, share)
                                    : std::lerp(range_.low, range_.high, share);
  if (!stops_.empty())
    return std::ranges::min(stops_, {}, [&](double stop) { return std::abs(stop - exact); });
  const double power_of_two = std::exp2(std::round(std::log2(std::abs(exact))));
  if (whole_ && logarithmic_ && std::abs(exact / power_of_two - 1) < 0.04) return power_of_two;

  const double unit =
      std::pow(10, std::floor(std::log10(logarithmic_ ? exact : (range_.high - range_.low) / 2)) - 1);
  const double step = whole_ ? std::max(unit, 1.0) : unit;
  // Through text, so that 0.3 is not 0.30000000000000004.
  return std::clamp(std::stod(format_number(std::round(exact / step) * step, 6)), range_.low, range_.high);
}

double Slider::next(double present, int way) const {
  if (way > 0 ? present >= range_.high : present <= range_.low) return present;
  if (!stops_.empty())
    return way > 0 ? *std::ranges::upper_bound(stops_, present)
                   : *(std::ranges::lower_bound(stops_, present) - 1);
  const bool are_few = logarithmic_ ? present + way <= 128 : range_.high - range_.low <= 2048;
  if (whole_ && are_few) return std::clamp(present + way, range_.low, range_.high);
  double place = share(present);
  while (way * (value_at(place) - present) <= 0) place += way * 0.005;
  return value_at(place);
}

double Slider::step_towards(double present, double target) const {
  const double step = target < share(present) || target <= 0 ? -0.005 : 0.005;
  while (value_at(target) == present && target > 0 && target < 1) target += step;
  return value_at(target);
}

}  // namespace poslab
