#include "diagnosis/tables.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "diagnosis/slips.h"
#include "diagnosis/wave_fit.h"

namespace poslab {
namespace {

Matrix table_like(ConstView table, const std::string& spec) {
  return Spec::parse(spec).table()->codes({table.rows, table.cols});
}

void describe(const WaveTable& waves, const Noise& noise, Diagnosis& found) {
  const WaveTable meant = waves.corrected();
  found.mistake = waves.mistake();
  found.spec = meant.spec();
  found.reference = meant.table(found.given.rows(), found.given.cols());
  found.unless = found.mistake == Mistake::exchanged ? msg("unless.cosine_first") : Text();
  found.fitted = wave_settings(waves, noise);
  found.positions.clear();
  for (int r = 0; r < found.given.rows() && waves.offset == std::floor(waves.offset); ++r)
    found.positions.emplace_back(r + static_cast<int64_t>(waves.offset));
  if (const Precision* type = waves.held.type()) found.remarks.push_back(msg("remark.narrow", type->name));
  if (found.mistake == Mistake::exchanged)
    found.remarks.push_back(
        msg("remark.follows", Spec::parse(found.spec).with({{"first", "cosine"}}).text()));
  if (waves.exchanged) found.remarks.push_back(msg("remark.rope_cache"));
  if (waves.padding >= 0) found.remarks.push_back(msg("remark.padding", waves.padding));
  if (waves.base == 1) found.remarks.push_back(msg("remark.base_one"));
  // The exponents j/d and 2j/d differ only by squaring the base.
  if (found.mistake == Mistake::column_exponent)
    found.remarks.push_back(msg("remark.twin", title_of(Mistake::double_exponent), std::sqrt(waves.base)));
  if (found.mistake == Mistake::double_exponent)
    found.remarks.push_back(msg("remark.twin", title_of(Mistake::column_exponent), waves.base * waves.base));
  if (waves.base == squared_base) found.remarks.push_back(msg("remark.base_squared"));
}

bool is_in_exponent(Mistake mistake) {
  return mistake == Mistake::column_exponent || mistake == Mistake::double_exponent;
}

void add_doubts(const WaveFitter& fitter, const std::vector<WaveFit>& fits, Diagnosis& found) {
  constexpr double loose_base = 1.1;  // if a base this much larger fits too, the table does not pin it down
  const WaveFit& best = fits[0];
  if (best.waves.base == 1 || found.mistake == Mistake::collapsing) return;
  // A plain fit has rivals only within a digit of its cost.
  const double margin = best.cost < plain_cost ? 0.9 : 2;
  for (const WaveFit& rival : std::span(fits).subspan(1)) {
    if (rival.cost > best.cost + margin) break;
    const Mistake mistake = rival.waves.mistake();
    if (mistake == found.mistake && mistake != Mistake::none) continue;
    if (is_in_exponent(mistake) && is_in_exponent(found.mistake)) continue;
    found.remarks.push_back(
        msg("remark.rival", mistake == Mistake::none ? rival.waves.spec() : title_of(mistake)));
    break;
  }
  WaveTable nudged = best.waves;
  nudged.base *= loose_base;
  if (nudged.measured.empty() && fitter.fits(nudged)) found.remarks.push_back(msg("remark.loose_base"));
}

// The signs of a formula that has lost a bracket or a sign, where no single base explains them.
Mistake broken_series(const std::vector<double>& frequencies) {
  constexpr double same_frequency = 1e-3;  // relative
  constexpr double motionless = 1e-6;      // radians a position; the usual base gives the middle pair 0.01
  const size_t middle = frequencies.size() / 2;
  const auto [low, high] = std::ranges::minmax(frequencies);
  if (middle == 0) return Mistake::none;
  if (high - low <= same_frequency * std::abs(high)) return Mistake::alike;
  if (std::abs(frequencies[middle]) < motionless) return Mistake::collapsing;
  return std::ranges::is_sorted(frequencies) ? Mistake::growing : Mistake::none;
}

// Whether the first frequencies each grow by `ratio`. Past pi only a frequency's alias can be measured.
bool grows_by(const std::vector<double>& frequencies, double ratio) {
  constexpr double precision = 0.01;          // relative
  const size_t compared = ratio < 2 ? 5 : 3;  // later ones are so fast that any alias would pass
  for (size_t i = 1; i < std::min(frequencies.size(), compared); ++i) {
    const double predicted = frequencies[0] * std::pow(ratio, i);
    if (std::abs(std::remainder(frequencies[i] - predicted, full_turn)) > precision * std::abs(predicted))
      return false;
  }
  return ratio > 1 + precision;
}

bool starts_growing(const std::vector<double>& frequencies) {
  constexpr double slowest = 1e-3;  // that gives a usable ratio
  if (frequencies.size() < 3 || std::abs(frequencies[0]) < slowest) return false;
  // exp(2i), with the rest left outside its bracket, grows by e^2.
  return grows_by(frequencies, frequencies[1] / frequencies[0]) || grows_by(frequencies, std::exp(2.0));
}

bool fit_waves(ConstView table, Diagnosis& found) {
  const std::vector<Noise> noises = noises_of(table);
  for (const Noise& noise : noises) {
    const WaveFitter fitter(table, noise);
    const std::vector<WaveFit> fits = fitter.search();
    if (fits.empty()) continue;
    describe(fits[0].waves, noise, found);
    add_doubts(fitter, fits, found);
    return true;
  }
  const auto waves = WaveFitter(table, noises.back()).free_waves();
  if (!waves) return false;
  if (starts_growing(waves->measured)) {
    found.mistake = Mistake::growing;
  } else if (std::ssize(waves->measured) == table.cols / 2) {
    found.mistake = broken_series(waves->measured);
    found.remarks.push_back(msg("remark.free_waves", waves->measured.front(), waves->measured.back()));
  }
  if (!found.has_mistake()) return false;
  found.spec = waves->corrected().spec();
  found.reference = table_like(table, found.spec);
  return true;
}

// How many rows at a time are equal, if that is the same throughout.
int run_length(ConstView table) {
  const auto same = [&](int a, int b) { return std::ranges::equal(table.row(a), table.row(b)); };
  int run = 1;
  while (run < table.rows && same(0, run)) ++run;
  if (table.rows % run != 0) return 1;
  for (int r = 0; r < table.rows; ++r) {
    if (!same(r, r / run * run)) return 1;
  }
  return run;
}

bool fit_repeats(ConstView table, Diagnosis& found) {
  const int run = run_length(table);
  if (run == 1) return false;
  const ConstView firsts{table.data, table.rows / run, table.cols, table.stride * run};
  Diagnosis inner{.given = Matrix(firsts)};
  const bool is_waves = table.cols > 1 && fit_waves(firsts, inner);
  if (run < table.rows && !is_waves) return false;
  const Mistake mistake = run < table.rows ? Mistake::batch_slice : Mistake::repeated;
  blame_unless_sound(mistake, found);
  found.spec = run < table.rows ? inner.spec : "sinusoidal";
  if (run == table.rows) found.remarks.push_back(msg("remark.repeated"));
  const Matrix sample = table_like(table.row_block(0, run), found.spec);
  found.reference = Matrix(table);
  for (int top = 0; top < table.rows; top += run) copy(sample, found.reference.view().row_block(top, run));
  return true;
}

// fairseq pads an odd width with a column of zeros.
bool fit_padded(ConstView table, Diagnosis& found) {
  const ConstView rest = table.col_block(0, table.cols - 1);
  Diagnosis inner{.subject = Subject::table, .given = Matrix(rest)};
  if (table.cols % 2 == 0 || largest(table.col_block(rest.cols, 1)) != 0 || !fit_waves(rest, inner))
    return false;
  found = std::move(inner);
  found.remarks.push_back(msg("remark.zero_column", rest.cols));
  return true;
}

bool fit_transposed(ConstView table, Diagnosis& found) {
  Diagnosis inner{.given = transposed(table)};
  if (table.rows < 2 || table.rows > widest_waves || !fit_waves(inner.given, inner) || inner.spec.empty())
    return false;
  found.mistake = Mistake::transposed;
  found.spec = inner.spec;
  found.fitted = inner.fitted;
  found.remarks = {};
  if (inner.has_mistake()) found.remarks.push_back(msg("remark.also", title_of(inner.mistake)));
  found.reference = table_like(table, found.spec);
  return true;
}

}  // namespace

std::vector<std::pair<std::string, Text>> wave_settings(const WaveTable& waves, const Noise& noise) {
  const bool is_endpoint = waves.exponent == WaveTable::Exponent::endpoint;
  return {{"base", format_number(waves.base, base_digits)},
          {"layout", msg(waves.split ? "choice.layout.split" : "choice.layout.interleaved")},
          {"spacing", msg(is_endpoint ? "choice.spacing.endpoint" : "choice.spacing.paper")},
          {"offset", waves.offset},
          {"amplitude", waves.scale},
          {"stored", noise.description()}};
}

std::optional<Diagnosis> simple_table(ConstView table) {
  if (table.rows < 2) return {};
  const Noise noise = noises_of(table).back();
  for (const std::string spec : {"integer", "normalized", "binary"}) {
    const auto encoding = Spec::parse(spec).table();
    const auto is_near = [&](float given, float made) { return std::abs(given - made) <= noise.at(given); };
    if (!is_near(table(table.rows - 1, 0),
                 static_cast<float>(encoding->code(table.rows - 1, 0, {table.rows, table.cols}))))
      continue;
    Diagnosis found{.spec = spec, .given = Matrix(table), .reference = table_like(table, spec)};
    if (std::ranges::equal(found.given.values(), found.reference.values(), is_near)) return found;
  }
  return {};
}

Diagnosis diagnose_table(ConstView table) {
  Diagnosis found{.subject = Subject::table, .given = Matrix(table)};
  const bool has_waves = table.cols > 1 && table.cols <= widest_waves;
  if (fit_repeats(table, found)) return found;
  if (auto simple = simple_table(table)) return std::move(*simple);
  if (has_waves && (fit_waves(table, found) || fit_padded(table, found))) return found;
  if (!fit_transposed(table, found)) found.reference = table_like(table, "sinusoidal");
  return found;
}

}  // namespace poslab
