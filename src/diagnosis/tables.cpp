#include <algorithm>
#include <array>
#include <cmath>

#include "base/numbers.h"
#include "diagnosis/diagnosis.h"
#include "diagnosis/wave_fit.h"

namespace poslab {
namespace {

Matrix table_like(ConstView table, const std::string& spec) {
  return Spec::parse(spec).as<TableEncoding>()->table({table.rows, table.cols});
}

void describe(const WaveTable& waves, const Noise& noise, Diagnosis& found) {
  const WaveTable meant = waves.mended();
  found.mistake = waves.mistake();
  found.spec = meant.spec();
  found.reference = meant.table(found.given.rows(), found.given.cols());
  found.fitted = {{"base", format_number(waves.base, 9)},
                  {"layout", msg(waves.split ? "choice.layout.split" : "choice.layout.interleaved")},
                  {"spacing", msg(meant.ladder == WaveTable::Ladder::paper ? "choice.spacing.paper"
                                                                           : "choice.spacing.endpoint")},
                  {"offset", waves.offset},
                  {"amplitude", waves.scale},
                  {"stored", noise.description()}};
  if (const Precision* type = waves.positions ? waves.positions : waves.frequencies)
    found.remarks.push_back(msg("remark.narrow", type->name));
  if (waves.exchanged) found.remarks.push_back(msg("remark.rope_cache"));
  if (waves.padding >= 0) found.remarks.push_back(msg("remark.padding", waves.padding));
  if (waves.base == 1) found.remarks.push_back(msg("remark.base_one"));
  // The exponents j/d and 2j/d differ only by squaring the base.
  if (found.mistake == "column_exponent")
    found.remarks.push_back(msg("remark.twin", msg("mistake.double_exponent"), std::sqrt(waves.base)));
  if (found.mistake == "double_exponent")
    found.remarks.push_back(msg("remark.twin", msg("mistake.column_exponent"), waves.base * waves.base));
  if (waves.base == 1e8) found.remarks.push_back(msg("remark.base_squared"));
}

void add_doubts(const WaveFitter& fitter, const std::vector<WaveFit>& fits, Diagnosis& found) {
  const WaveFit& best = fits[0];
  if (best.waves.base == 1 || found.mistake == "collapsing") return;
  for (const WaveFit& rival : std::span(fits).subspan(1)) {
    if (rival.cost > best.cost + (best.cost < 3 ? 0.9 : 2)) break;
    const std::string mistake = rival.waves.mistake();
    if (mistake == found.mistake && !mistake.empty()) continue;
    if (mistake.ends_with("exponent") && found.mistake.ends_with("exponent")) continue;
    found.remarks.push_back(
        msg("remark.rival", mistake.empty() ? rival.waves.spec() : msg("mistake." + mistake)));
    break;
  }
  WaveTable nudged = best.waves;
  nudged.base *= 1.1;
  if (nudged.measured.empty() && fitter.fits(nudged)) found.remarks.push_back(msg("remark.loose_base"));
}

// The signs of a formula that has lost a bracket or a sign, where no single base explains them.
std::string broken_ladder(const std::vector<double>& frequencies) {
  const size_t middle = frequencies.size() / 2;
  const auto [low, high] = std::ranges::minmax(frequencies);
  if (middle == 0) return {};
  if (high - low <= 1e-3 * std::abs(high)) return "alike";
  if (std::abs(frequencies[middle]) < 1e-6) return "collapsing";
  return std::ranges::is_sorted(frequencies) ? "growing" : "";
}

// Past pi only a frequency's alias can be measured. exp(2i), with the rest left outside its bracket, grows by
// e^2.
bool starts_growing(const std::vector<double>& frequencies) {
  if (frequencies.size() < 3 || std::abs(frequencies[0]) < 1e-3) return false;
  return std::ranges::any_of(std::array{frequencies[1] / frequencies[0], std::exp(2.0)}, [&](double ratio) {
    for (size_t i = 1; i < std::min<size_t>(frequencies.size(), ratio < 2 ? 5 : 3); ++i) {
      const double predicted = frequencies[0] * std::pow(ratio, i);
      if (std::abs(std::remainder(frequencies[i] - predicted, full_turn)) > 0.01 * std::abs(predicted))
        return false;
    }
    return ratio > 1.01;
  });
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
    found.mistake = "growing";
  } else if (std::ssize(waves->measured) == table.cols / 2) {
    found.mistake = broken_ladder(waves->measured);
    found.remarks.push_back(msg("remark.free_waves", waves->measured.front(), waves->measured.back()));
  }
  if (found.mistake.empty()) return false;
  found.spec = waves->mended().spec();
  found.reference = table_like(table, found.spec);
  return true;
}

// How many rows at a time are equal, if that is the same throughout.
int run_length(ConstView table) {
  const auto same = [&](int a, int b) { return std::ranges::equal(table.row(a), table.row(b)); };
  int run = 1;
  while (run < table.rows && same(0, run)) ++run;
  for (int r = 0; r < table.rows; ++r) {
    if (table.rows % run != 0 || !same(r, r / run * run)) return 1;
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
  found.mistake = run < table.rows ? "batch_slice" : "repeated";
  found.spec = run < table.rows ? inner.spec : "sinusoidal";
  if (run == table.rows) found.remarks.push_back(msg("remark.repeated"));
  const Matrix sample = table_like(table.row_block(0, run), found.spec);
  found.reference = Matrix(table);
  for (int top = 0; top < table.rows; top += run) copy(sample, found.reference.view().row_block(top, run));
  return true;
}

bool fit_simple(ConstView table, Diagnosis& found) {
  const Noise noise = noises_of(table).back();
  for (const std::string spec : {"integer", "normalized", "binary"}) {
    const auto encoding = Spec::parse(spec).as<TableEncoding>();
    const auto is_near = [&](float given, float made) { return std::abs(given - made) <= noise.at(given); };
    if (!is_near(table(table.rows - 1, 0),
                 static_cast<float>(encoding->code(table.rows - 1, 0, {table.rows, table.cols}))))
      continue;
    Matrix reference = table_like(table, spec);
    if (!std::ranges::equal(found.given.values(), reference.values(), is_near)) continue;
    found.spec = spec;
    found.reference = std::move(reference);
    return true;
  }
  return false;
}

// fairseq pads an odd width with a column of zeros.
bool fit_padded(ConstView table, Diagnosis& found) {
  const ConstView rest = table.col_block(0, table.cols - 1);
  Diagnosis inner{.subject = "table", .given = Matrix(rest)};
  if (table.cols % 2 == 0 || largest(table.col_block(rest.cols, 1)) != 0 || !fit_waves(rest, inner))
    return false;
  found = std::move(inner);
  found.remarks.push_back(msg("remark.zero_column", rest.cols));
  return true;
}

bool fit_transposed(ConstView table, Diagnosis& found) {
  Diagnosis inner{.given = transposed(table)};
  if (table.rows < 2 || table.rows > 1 << 14 || !fit_waves(inner.given, inner) || inner.spec.empty())
    return false;
  found.mistake = "transposed";
  found.spec = inner.spec;
  found.fitted = inner.fitted;
  found.remarks = {inner.mistake.empty() ? Text() : msg("remark.also", msg("mistake." + inner.mistake))};
  found.reference = table_like(table, found.spec);
  return true;
}

}  // namespace

Diagnosis diagnose_table(ConstView table) {
  Diagnosis found{.subject = "table", .given = Matrix(table)};
  const bool has_waves = table.cols > 1 && table.cols <= 1 << 14;
  if (fit_repeats(table, found) || (table.rows > 1 && fit_simple(table, found))) return found;
  if (has_waves && (fit_waves(table, found) || fit_padded(table, found))) return found;
  if (!fit_transposed(table, found)) found.reference = table_like(table, "sinusoidal");
  return found;
}

}  // namespace poslab
