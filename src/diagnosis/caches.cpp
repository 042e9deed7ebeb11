// A RoPE cache: the cosine and the sine of each pair's angle, at each position in turn.
#include <algorithm>
#include <cmath>
#include <utility>

#include "base/numbers.h"
#include "diagnosis/rope_fit.h"
#include "diagnosis/turning.h"
#include "diagnosis/wave_fit.h"
#include "encoding/rope_scaling.h"

namespace poslab {
namespace {

// Every `step`th column of `source`.
struct Columns {
  ConstView source;
  int first = 0;
  int step = 1;

  float operator()(int row, int pair) const { return source(row, first + pair * step); }
};

// One way to find the cosines and the sines in what was given.
struct Reading {
  std::string layout;  // its message is cache.LAYOUT
  Columns cosines, sines;
  int pairs = 0;

  Matrix side_by_side(int rows) const {
    Matrix out(rows, 2 * pairs);
    for (int r = 0; r < rows; ++r) {
      for (int i = 0; i < pairs; ++i) {
        out(r, i) = cosines(r, i);
        out(r, pairs + i) = sines(r, i);
      }
    }
    return out;
  }
};

bool are_equal(const Columns& a, const Columns& b, int pairs) {
  for (int r = 0; r < a.source.rows; ++r) {
    for (int i = 0; i < pairs; ++i) {
      if (a(r, i) != b(r, i)) return false;
    }
  }
  return true;
}

// Code that multiplies whole vectors holds each pair's value twice.
Reading of_two(ConstView cosines, ConstView sines) {
  const int half = cosines.cols / 2;
  const auto repeats = [&](int second, int step) {
    return cosines.cols % 2 == 0 && are_equal({cosines, 0, step}, {cosines, second, step}, half) &&
           are_equal({sines, 0, step}, {sines, second, step}, half);
  };
  if (repeats(half, 1)) return {"twice_in_halves", {cosines}, {sines}, half};
  if (repeats(1, 2)) return {"twice_adjacent", {cosines, 0, 2}, {sines, 0, 2}, half};
  return {"apart", {cosines}, {sines}, cosines.cols};
}

std::vector<Reading> readings_of(const std::vector<ConstView>& tables, bool sines_may_lead) {
  const ConstView table = tables[0];
  if (tables.size() == 2) return {of_two(table, tables[1]), of_two(tables[1], table)};
  if (table.cols % 2 == 1) return {};
  const int half = table.cols / 2;
  std::vector<Reading> all = {{"cos_sin", {table}, {table, half}, half},
                              {"interleaved", {table, 0, 2}, {table, 1, 2}, half}};
  if (sines_may_lead)
    all.insert(all.end(), {{"sin_cos", {table, half}, {table}, half},
                           {"interleaved_sin", {table, 1, 2}, {table, 0, 2}, half}});
  return all;
}

Noise noise_of_cache(ConstView cache) {
  return noise_of_pair(cache.col_block(0, cache.cols / 2), cache.col_block(cache.cols / 2, cache.cols / 2));
}

// Whether each cosine and its sine lie on one circle, and the first pair runs forwards on it.
bool turns_forwards(const Reading& reading) {
  const Matrix sample = reading.side_by_side(std::min(reading.cosines.source.rows, 64));
  const auto point = [&](int r, int i) {
    return std::complex<double>(sample(r, i), sample(r, reading.pairs + i));
  };
  const double radius = std::abs(point(0, 0));
  const double slack = 3 * noise_of_cache(sample).at(radius) + 1e-6 * radius;
  for (int r = 0; r < sample.rows(); ++r) {
    for (int i = 0; i < reading.pairs; ++i) {
      if (std::abs(std::abs(point(r, i)) - radius) > slack) return false;
    }
  }
  return slack < 0.1 * radius && measure_turning(sample.rows(), 1, point).frequencies[0] > 0;
}

class CacheFitter {
 public:
  CacheFitter(ConstView cache, std::optional<int64_t> start)
      : cache_(cache), noise_(noise_of_cache(cache)), fitter_(cache, noise_) {
    std::vector<double> phases;
    form_ = fitter_.measured({.split = true, .exchanged = true}, cache.rows, &phases);
    const double drift = 4 * noise_.at(gain()) / gain() / cache.rows;
    form_.offset = static_cast<double>(start ? *start : settle_start(form_.measured, phases, drift));
    if (form_.offset >= cache.rows) sharpen(form_.measured, phases, this->start());
  }

  double gain() const { return form_.scale; }
  int64_t start() const { return static_cast<int64_t>(form_.offset); }
  const Noise& noise() const { return noise_; }

  WaveTable waves(const Spec& spec, double gain) const {
    WaveTable made = form_;
    made.scale = gain;
    made.measured = inverse_frequencies(spec, {start() + cache_.rows, cache_.cols});
    return made;
  }

  /// How `spec` must have been computed, in float32 or with some part in 16 bits, to give the cache.
  std::optional<WaveTable> arithmetic(const Spec& spec, double gain) const {
    WaveTable exact = waves(spec, gain);
    if (fitter_.fits(exact)) return exact;
    for (const WaveTable& narrow : exact.narrowed(cache_.rows)) {
      if (fitter_.fits(narrow)) return narrow;
    }
    return {};
  }

  std::vector<RopeFit> search() const {
    const Spec layout = Spec::parse("rope");
    const SpecTest exactly = [&](const Spec& spec) { return fitter_.fits(waves(spec, gain())); };
    std::vector<RopeFit> found = search_rope(form_.measured, layout, exactly);
    if (found.empty()) found = search_rope(refined_ladder(), layout, exactly);
    if (!found.empty()) return found;
    // Rounded positions spoil the measurement only in later rows.
    return search_rope(fitter_.measured(form_, exact_in_16_bits).measured, layout,
                       [&](const Spec& spec) { return arithmetic(spec, gain()).has_value(); });
  }

 private:
  // In 16 bits, only all cells together give a base that is not round closely enough.
  std::vector<double> refined_ladder() const {
    WaveTable waves = form_;
    std::vector<double> ladder = std::exchange(waves.measured, {});
    if (ladder[0] <= 0) return {};
    waves.slowdown = round_to_digits(1 / ladder[0], 2);
    for (double& frequency : ladder) frequency *= waves.slowdown;
    waves.base = std::exp(std::clamp(fit_log_base(ladder, 2.0 / cache_.cols), -40.0, 40.0));
    waves.base = fitter_.refined_base(waves);
    for (const WaveTable::Column& column : waves.columns(cache_.cols)) ladder[column.pair] = column.frequency;
    return ladder;
  }

  ConstView cache_;
  Noise noise_;
  WaveFitter fitter_;
  WaveTable form_;  // as measured
};

void add_narrowing(const WaveTable& waves, Diagnosis& found) {
  if (waves.narrowing().empty()) return;
  add_mistake(waves.narrowing(), found);
  found.remarks.push_back(
      msg("remark.narrow", (waves.positions ? waves.positions : waves.frequencies)->name));
}

Diagnosis diagnose_reading(const Reading& reading, const Evidence& evidence) {
  Diagnosis found{.subject = "cache", .given = reading.side_by_side(reading.cosines.source.rows)};
  const CacheFitter fitter(found.given, evidence.start);
  const auto own_gain = [](const Spec& spec) { return spec.as<RotaryEncoding>()->gain(); };
  const SpecTest fits = [&](const Spec& spec) { return fitter.arithmetic(spec, own_gain(spec)).has_value(); };
  const std::optional<Spec> expected = turning_part(evidence.expected);

  std::vector<RopeFit> candidates = fitter.search();
  adopt_gain(candidates, fitter.gain(), fits);
  judge_rope(candidates, expected, fits, found.given.cols(), found);
  const Spec spec = Spec::parse(found.spec.empty() ? "rope" : found.spec);
  found.reference = fitter.waves(spec, own_gain(spec)).table(found.given.rows(), found.given.cols());
  if (found.spec.empty()) return found;

  const bool explains = fits(spec);
  if (found.mistake.empty() && !explains) found.remarks.push_back(msg("remark.gain", fitter.gain()));
  auto arithmetic = fitter.arithmetic(spec, explains ? own_gain(spec) : fitter.gain());
  if (!arithmetic && !candidates.empty()) arithmetic = fitter.arithmetic(candidates[0].spec, fitter.gain());
  if (arithmetic) add_narrowing(*arithmetic, found);
  if (found.mistake.empty()) found.remarks.push_back(msg("remark.cache_pairing"));
  found.fitted.insert(found.fitted.end(), {{"layout", msg("cache." + reading.layout)},
                                           {"amplitude", fitter.gain()},
                                           {"start", fitter.start()},
                                           {"stored", fitter.noise().description()}});
  return found;
}

}  // namespace

std::optional<Diagnosis> diagnose_cache(const std::vector<ConstView>& tables, const Evidence& evidence) {
  if (tables[0].rows < 2) return {};
  // With sines first and no word of RoPE, it is more likely a position table.
  for (const Reading& reading : readings_of(tables, evidence.expected.has_value())) {
    if (reading.pairs > 1 && turns_forwards(reading)) return diagnose_reading(reading, evidence);
  }
  return {};
}

bool looks_like_cosines(ConstView table) {
  const float top = table(0, 0);
  return table.rows > 2 && table(1, 0) < top && largest(table) == top &&
         std::ranges::count(table.row(0), top) == table.cols;
}

}  // namespace poslab
