#include "diagnosis/wave_fit.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "diagnosis/turning.h"

namespace poslab {
namespace {

using Ladder = WaveTable::Ladder;
constexpr double largest_scale = 1e9;  // that a spec can hold

std::vector<WaveTable> forms() {
  std::vector<WaveTable> all;
  for (const bool split : {false, true}) {
    for (const Ladder ladder : {Ladder::paper, Ladder::endpoint}) {
      all.insert(all.end(), {{ladder, split}, {ladder, split, true}, {ladder, split, false, true}});
    }
  }
  all.insert(all.end(), {{Ladder::column}, {Ladder::double_column}});
  return all;
}

// How the exponent rises from one pair to the next.
double step_of(const WaveTable& waves, int dim) {
  return waves.ladder == Ladder::endpoint ? 1.0 / std::max(1, dim / 2 - 1) : 2.0 / dim;
}

double cost_of(const WaveTable& waves) {
  const int unusual = (waves.ladder != Ladder::paper) + waves.split + waves.sine_only + (waves.offset != 0);
  const double exchange = !waves.exchanged                 ? 0
                          : waves.mistake() == "exchanged" ? 0.5
                                                           : 1.5;         // a second mistake
  const double remoteness = std::abs(std::log(waves.base / 1e4)) / 1000;  // only settles ties
  return 0.25 * unusual + (waves.mistake().empty() ? 0 : 1.5) + exchange + remoteness;
}

// What every measurement allows. Rounding errors are bounded, so its middle is a better estimate than a mean.
struct Overlap {
  double low = -HUGE_VAL;
  double high = HUGE_VAL;

  void narrow(double value, double error) {
    low = std::max(low, value - error);
    high = std::min(high, value + error);
  }
  bool holds(double value) const { return low <= value && value <= high; }
  double middle() const { return (low + high) / 2; }
};

double scale_within(const Overlap& scales) {
  return scales.holds(1) ? 1 : round_to_digits(scales.middle(), 8);
}

// How a cell changes with ln(base).
double base_slope(const WaveTable& waves, double angle, const WaveTable::Column& column) {
  return column.exponent * angle * waves.scale * (column.cosine ? std::sin(angle) : -std::cos(angle));
}

}  // namespace

WaveFitter::WaveFitter(ConstView table, const Noise& noise) : table_(table), noise_(noise) {
  for (int r = 0; r < table.rows && padding_ < 0 && table.rows > 2; ++r) {
    if (largest(table.row_block(r, 1)) == 0) padding_ = r;
  }
}

double WaveFitter::tolerance(const WaveTable& waves, double angle, const WaveTable::Column& column,
                             double given) const {
  return noise_.at(given) + std::abs(waves.scale) * (angle_slack(angle, column.frequency) + 3e-7);
}

bool WaveFitter::column_fits(const WaveTable& waves, const WaveTable::Column& column, int c) const {
  for (int r = table_.rows - 1; r >= 0; --r) {
    if (r != waves.padding && !cell_fits(waves, column, r, c)) return false;
  }
  return true;
}

bool WaveFitter::cell_fits(const WaveTable& waves, const WaveTable::Column& column, int r, int c) const {
  const double angle = waves.angle(r, column);
  return std::abs(table_(r, c) - waves.value(angle, column)) <= tolerance(waves, angle, column, table_(r, c));
}

bool WaveFitter::fits(const WaveTable& waves) const {
  if (waves.scale > largest_scale) return false;
  if (noise_.at(waves.scale) > 0.05 * std::abs(waves.scale)) return false;  // anything would
  const std::vector<WaveTable::Column> columns = waves.columns(table_.cols);
  for (int r = table_.rows - 1; r >= 0; --r) {
    for (int c = 0; c < table_.cols && r != waves.padding; ++c) {
      if (!cell_fits(waves, columns[c], r, c)) return false;
    }
  }
  return true;
}

WaveTable WaveFitter::measured(WaveTable form, int rows, std::vector<double>* phases) const {
  const int pairs = table_.cols / 2;
  const auto point = [&](int r, int i) {
    const double first = table_(r, form.split ? i : 2 * i);
    const double second = table_(r, form.split ? table_.cols - pairs + i : 2 * i + 1);
    return form.exchanged ? std::complex(first, second) : std::complex(second, first);
  };
  const Turning turning = measure_turning(std::min(rows, table_.rows), pairs, point);
  Overlap scales;
  for (int r = 0; r < std::min(table_.rows, 64); ++r) {
    for (int i = 0; i < pairs && r != padding_; ++i) {
      const std::complex<double> at = point(r, i);
      scales.narrow(std::abs(at),
                    std::hypot(noise_.at(at.real()), noise_.at(at.imag())) + 2e-7 * std::abs(at));
    }
  }
  form.scale = scale_within(scales);
  form.measured = turning.frequencies;
  form.padding = padding_;
  if (phases) *phases = turning.phases;
  return form;
}

// On the first rows alone, the error is smooth enough in the base for a coarse scan to find its valley.
double WaveFitter::scanned_base(WaveTable waves) const {
  std::pair best(HUGE_VAL, 1.0);
  for (int step = 0; step < 60; ++step) {
    waves.base = std::exp(step / 2.0);
    const std::vector<WaveTable::Column> columns = waves.columns(std::min(table_.cols, 4096));
    double error = 0;
    for (int r = 0; r < std::min(table_.rows, 3); ++r) {
      for (int c = 0; c < std::ssize(columns) && r != waves.padding; c += table_.cols / 32 * 2 + 1)
        error += std::pow(table_(r, c) - waves.value(waves.angle(r, columns[c]), columns[c]), 2);
    }
    best = std::min(best, {error, waves.base});
  }
  return best.second;
}

// Gauss-Newton on ln(base), over ever more rows.
double WaveFitter::refined_base(WaveTable waves) const {
  for (int round = 0, rows = 3; rows < 16 * table_.rows; rows *= ++round < 4 ? 1 : 4) {
    const int used = std::min(rows, table_.rows);
    const std::vector<WaveTable::Column> columns = waves.columns(table_.cols);
    double along = 0;
    double weight = 0;
    for (int r = used - 1; r >= 0; r -= used / 24 + 1) {
      for (int c = 0; c < table_.cols && r != waves.padding; c += table_.cols / 64 * 2 + 1) {
        const WaveTable::Column& column = columns[c];
        const double angle = waves.angle(r, column);
        if (column.frequency > 10) continue;
        const double slope = base_slope(waves, angle, column);
        along += slope * (table_(r, c) - waves.value(angle, column));
        weight += slope * slope;
      }
    }
    if (weight > 0 && std::isfinite(along)) waves.base *= std::exp(std::clamp(along / weight, -1.0, 1.0));
  }
  return centred_base(waves);
}

// Least squares may leave a few cells outside their tolerance, as 16 bits are far finer near zero.
double WaveFitter::centred_base(const WaveTable& waves) const {
  const std::vector<WaveTable::Column> columns = waves.columns(table_.cols);
  Overlap steps{-0.5, 0.5};
  for (int r = table_.rows - 1; r >= 0; --r) {
    for (int c = 0; c < table_.cols && r != waves.padding; ++c) {
      const double angle = waves.angle(r, columns[c]);
      const double slope = base_slope(waves, angle, columns[c]);
      if (slope == 0) continue;
      steps.narrow((table_(r, c) - waves.value(angle, columns[c])) / slope,
                   tolerance(waves, angle, columns[c], table_(r, c)) / std::abs(slope));
      if (steps.low > steps.high) return waves.base;
    }
  }
  return waves.base * std::exp(steps.middle());
}

// The first column has frequency 1 in every form.
std::optional<double> WaveFitter::first_wave_scale(const WaveTable& waves) const {
  Overlap scales{0, table_.rows == 1 ? 1 : 1e9};
  for (int r = 0; r < std::min(table_.rows, 64); ++r) {
    const double wave = waves.exchanged ? std::cos(r + waves.offset) : std::sin(r + waves.offset);
    const double given = table_(r, 0);
    if (r == waves.padding || (wave == 0 && given == 0)) continue;
    if (wave == 0) return {};
    scales.narrow(given / wave, (noise_.at(given) + 3e-7 * std::abs(given)) / std::abs(wave));
  }
  // One row cannot show a scale.
  if (scales.low > scales.high || (table_.rows == 1 && !scales.holds(1))) return {};
  return scale_within(scales);
}

// Rough settings for a form. None, if its first rows already rule it out.
std::vector<WaveTable> WaveFitter::starts(const WaveTable& form) const {
  std::vector<WaveTable> all;
  if (!form.is_paired() || table_.rows < 2) {
    for (const int offset : {0, 1, 2}) {
      WaveTable waves = form;
      waves.offset = offset;
      waves.padding = form.sine_only ? -1 : padding_;
      const auto scale = first_wave_scale(waves);
      if (!scale || (form.sine_only && table_.rows == 1)) continue;
      waves.scale = *scale;
      waves.base = scanned_base(waves);
      all.push_back(waves);
    }
    return all;
  }
  std::vector<double> phases;
  WaveTable waves = measured(form, exact_in_16_bits, &phases);
  if (std::abs(waves.measured[0] - 1) > 0.02) return {};
  const double step = step_of(form, table_.cols);
  waves.base = std::exp(std::clamp(fit_log_base(waves.measured, step), -40.0, 40.0));
  std::vector<double> ladder;
  for (size_t i = 0; i < phases.size(); ++i)
    ladder.push_back(std::pow(waves.base, -step * static_cast<double>(i)));
  // The first pair alone shows a small offset. A large one needs the others, and the base may be a little
  // off.
  const double near = std::round(100 * phases[0]) / 100;
  const double drift = noise_.at(waves.scale) / waves.scale / std::min(table_.rows, exact_in_16_bits);
  waves.offset = std::abs(near - std::round(near)) < 0.015 ? std::round(near) : near;
  all.push_back(waves);
  if (const auto start = fit_start(ladder, phases, 4 * drift);
      start && static_cast<double>(*start) != waves.offset) {
    waves.offset = static_cast<double>(*start);
    sharpen(ladder, phases, *start);
    waves.base = std::exp(std::clamp(fit_log_base(ladder, step), -40.0, 40.0));
    all.push_back(waves);
  }
  return all;
}

// A rounded frequency may lie a few steps of its type from the measured one, or from an odd column's guess.
std::vector<double> WaveFitter::settled_frequencies(const WaveTable& waves) const {
  const std::vector<WaveTable::Column> columns = waves.columns(table_.cols);
  std::vector<double> settled((table_.cols + 1) / 2);
  for (int c = 0; c < table_.cols; ++c) {
    WaveTable::Column tried = columns[c];
    if (tried.cosine) continue;  // a slow wave hardly moves its cosine
    const double step = waves.frequencies->spacing(tried.frequency);
    for (const int steps : {0, 1, -1, 2, -2, 3, -3}) {
      tried.frequency = waves.frequencies->round(columns[c].frequency + steps * step);
      if (column_fits(waves, tried, c)) break;
    }
    settled[tried.pair] = tried.frequency;
  }
  return settled;
}

std::optional<WaveFit> WaveFitter::roundest(WaveTable waves) const {
  const std::vector<double> frequencies = std::exchange(waves.measured, {});
  const double estimate = waves.frequencies ? waves.base : refined_base(waves);
  std::vector<Guess> bases = {{10000, 0}};
  // Frequencies cannot be measured once they pass pi or fall below the last digit. Float32 blurs large angles
  // so much that anything would fit.
  for (const double usual : {1e2, 1e3, 1e4, 1e5, 5e5, 1e6}) {
    if (estimate > 1e4) bases.push_back({usual, 1});
    if (std::pow(usual, step_of(waves, table_.cols)) * (1 + std::abs(waves.offset)) < 150)
      bases.push_back({1 / usual, 1});
  }
  for (const Guess& guess : roundings(estimate < 1 ? 1 / estimate : estimate))
    bases.push_back({estimate < 1 ? 1 / guess.value : guess.value, guess.cost});
  std::ranges::stable_sort(bases, {}, &Guess::cost);
  const double measured_scale = waves.scale;
  std::vector<Guess> scales = roundings(measured_scale, 8);
  if (scales.size() > 2)
    scales.insert(scales.begin() + 2, {{std::sqrt(table_.cols), 2}, {1 / std::sqrt(table_.cols), 2}});
  for (const Guess& base : bases) {
    waves.base = base.value;
    for (const Guess& scale : scales) {
      waves.scale = scale.value;
      if (std::abs(scale.value - measured_scale) <= noise_.at(scale.value) && fits(waves))
        return WaveFit{waves, base.cost + cost_of(waves)};
    }
  }
  if (!waves.frequencies || frequencies.empty()) return {};
  waves.scale = measured_scale;
  // A base that is not round cannot be told exactly from rounded frequencies.
  waves.base = round_to_digits(estimate, 3);
  for (const WaveTable::Column& column : waves.columns(table_.cols)) {
    if (column.pair < std::ssize(frequencies) &&
        std::abs(frequencies[column.pair] - column.frequency) > column.frequency / 40 + noise_.at(1) / 8)
      return {};
  }
  waves.measured = measured(waves, waves.positions ? exact_in_16_bits : table_.rows).measured;
  waves.measured = settled_frequencies(waves);
  return fits(waves) ? std::optional(WaveFit{waves, 9 + cost_of(waves)}) : std::nullopt;
}

std::vector<WaveFit> WaveFitter::search() const {
  std::vector<WaveFit> found;
  std::vector<WaveTable> promising;
  for (const WaveTable& form : forms()) {
    for (const WaveTable& start : starts(form)) {
      if (const auto fit = roundest(start)) found.push_back(*fit);
      if (form.is_paired() && !form.exchanged) promising.push_back(start);
    }
  }
  // Rounding is blamed only where nothing plain and round will do.
  const bool settled = std::ranges::any_of(found, [](const WaveFit& fit) { return fit.cost < 3; });
  for (size_t i = 0; i < promising.size() && !settled; ++i) {
    for (const WaveTable& start : promising[i].narrowed(table_.rows)) {
      auto fit = roundest(start);
      if (!fit) continue;
      WaveTable exact = fit->waves;
      exact.positions = exact.frequencies = exact.angles = nullptr;
      if (!found.empty() && (fit->cost > 3 || fits(exact))) continue;
      found.push_back(std::move(*fit));
      break;
    }
  }
  std::ranges::stable_sort(found, {}, &WaveFit::cost);
  return found;
}

std::optional<WaveTable> WaveFitter::free_waves() const {
  const int pairs = table_.cols / 2;
  std::optional<WaveTable> best;
  for (int form = 0; form < 6 && table_.rows >= 3; ++form) {
    WaveTable waves = measured({.split = form % 2 == 1}, table_.rows);
    waves.offset = std::floor(form / 2.0);
    if (!(noise_.at(waves.scale) < 0.05 * waves.scale) || waves.scale > largest_scale) continue;
    // The frequencies were measured through the same noise.
    const double allowed = 4 * noise_.at(waves.scale) + 1e-6 * waves.scale;
    const std::vector<WaveTable::Column> columns = waves.columns(table_.cols);
    int steady = pairs;
    for (int r = 0; r < table_.rows && steady > 0; ++r) {
      for (int c = 0; c < table_.cols && r != padding_; ++c) {
        if (columns[c].pair >= steady) continue;
        const double angle = waves.angle(r, columns[c]);
        const double slack = waves.scale * angle_slack(100.0 * r, 1);  // it may be an alias of a faster wave
        if (std::abs(table_(r, c) - waves.value(angle, columns[c])) > allowed + slack)
          steady = columns[c].pair;
      }
    }
    waves.measured.resize(steady);
    if (steady > (best ? std::ssize(best->measured) : 0)) best = std::move(waves);
  }
  return best;
}

}  // namespace poslab
