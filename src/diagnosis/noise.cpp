#include "diagnosis/noise.h"

#include <algorithm>
#include <cmath>

namespace poslab {
namespace {

bool all_cells(ConstView values, const auto& holds) {
  // Some thousands are evidence enough.
  const int stride = static_cast<int>(int64_t{values.rows} * values.cols / 20000) + 1;
  for (int r = values.rows - 1; r >= 0; r -= stride) {
    if (!std::ranges::all_of(values.row(r), holds)) return false;
  }
  return true;
}

double decade(double value) {
  return value == 0 ? 1 : std::pow(10, std::floor(std::log10(std::abs(value) * (1 + 1e-7))));
}
bool is_multiple(double value, double unit) {
  return std::abs(std::remainder(value, unit)) <= 1e-7 * std::abs(value);
}

double printing(const Noise& noise, double value) {
  return std::max(noise.decimals > 0 ? std::pow(10, -noise.decimals) : 0,
                  noise.digits > 0 && value != 0 ? decade(value) * std::pow(10, 1 - noise.digits) : 0) /
         2;
}

}  // namespace

double Noise::at(double value) const { return 1.3 * (printing(*this, value) + stored->spacing(value) / 2); }

Text Noise::description() const {
  const Text printed = decimals > 0 ? msg("noise.decimals", decimals)
                       : digits > 0 ? msg("noise.digits", digits)
                                    : Text();
  return stored == &fp32 && !printed.empty() ? printed : clauses({stored->name, printed});
}

std::vector<Noise> noises_of(ConstView values) {
  Noise printed;
  for (int count = 8; count >= 2; --count) {
    if (all_cells(values, [&](double value) { return is_multiple(value, std::pow(10, -count)); }))
      printed.decimals = count;
    if (count < 7 && count > 2 && all_cells(values, [&](double value) {
          return is_multiple(value, decade(value) * std::pow(10, 1 - count));
        }))
      printed.digits = count;
  }
  std::vector<Noise> all = {printed};
  for (const Precision* type : {&bf16, &fp16}) {
    const auto is_held = [&](double value) {
      return std::abs(value - type->round(value)) <= printed.at(value);
    };
    if (all.size() == 1 && all_cells(values, is_held))
      all.push_back({type, printed.decimals, printed.digits});
  }
  return all;
}

Noise noise_of_pair(ConstView first, ConstView second) {
  Noise noise = noises_of(second).back();
  const int decimals = noises_of(first)[0].decimals;
  if (decimals > 3 && (noise.decimals == 0 || decimals < noise.decimals)) noise.decimals = decimals;
  return noise;
}

double angle_slack(double angle, double frequency) {
  return frequency == 0 ? 0 : 3e-7 * (1 + std::abs(std::log(std::abs(frequency)))) * std::abs(angle);
}

}  // namespace poslab
