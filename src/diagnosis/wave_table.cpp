#include "diagnosis/wave_table.h"

#include <algorithm>
#include <cmath>

#include "base/numbers.h"
#include "encoding/spec.h"

namespace poslab {
namespace {

constexpr double collapsed_from = 1e9;  // a base that nobody chooses: it comes of a lost bracket

double exponent_of(WaveTable::Exponent form, int column, int pair, int dim) {
  switch (form) {
    case WaveTable::Exponent::paper: break;
    case WaveTable::Exponent::endpoint: return static_cast<double>(pair) / std::max(1, dim / 2 - 1);
    case WaveTable::Exponent::column: return static_cast<double>(column) / dim;
    case WaveTable::Exponent::double_column: return 2.0 * column / dim;
  }
  return 2.0 * pair / dim;
}

}  // namespace

WaveTable WaveTable::of(const Spec& sinusoidal) {
  const Values& options = sinusoidal.options();
  return {.exponent = options.text("spacing") == "endpoint" ? Exponent::endpoint : Exponent::paper,
          .split = options.text("layout") == "split",
          .exchanged = options.text("first") == "cosine",
          .sine_only = options.text("waves") == "sine",
          .base = options.real("base"),
          .offset = options.real("offset"),
          .scale = options.real("scale"),
          .padding = options.count("padding")};
}

std::vector<WaveTable::Column> WaveTable::columns(int dim) const {
  const int sines = (dim + 1) / 2;
  std::vector<Column> all;
  for (int j = 0; j < dim; ++j) {
    const int pair = split ? j % sines : j / 2;
    const bool is_second = split ? j >= sines : j % 2 == 1;
    const double power = exponent_of(exponent, j, pair, dim);
    const double frequency = pair < std::ssize(measured) ? measured[pair] : std::pow(base, -power);
    all.push_back({.exponent = power,
                   .frequency = held.frequency(frequency),
                   .pair = pair,
                   .cosine = !sine_only && is_second != exchanged});
  }
  return all;
}

double WaveTable::angle(int row, const Column& column) const {
  return held.angle(row + offset, column.frequency);
}
double WaveTable::value(double angle, const Column& column) const {
  return scale * (column.cosine ? std::cos(angle) : std::sin(angle));
}

Matrix WaveTable::table(int rows, int dim) const {
  const std::vector<Column> waves = columns(dim);
  Matrix out(rows, dim);
  for (int r = 0; r < rows; ++r) {
    if (r == padding) continue;
    for (int c = 0; c < dim; ++c) out(r, c) = static_cast<float>(value(angle(r, waves[c]), waves[c]));
  }
  return out;
}

Mistake WaveTable::mistake() const {
  if (base == 1) return Mistake::integer_division;
  if (base < 1) return Mistake::growing;
  if (exponent == Exponent::column) return Mistake::column_exponent;
  if (exponent == Exponent::double_column) return Mistake::double_exponent;
  if (base > collapsed_from) return Mistake::collapsing;
  return exchanged ? Mistake::exchanged : held.mistake();
}

WaveTable WaveTable::corrected() const {
  const double meant = base < 1 ? round_to_digits(1 / base, base_digits) : base;
  return {.exponent = exponent == Exponent::endpoint ? exponent : Exponent::paper,
          .split = split,
          .sine_only = sine_only,
          .base = meant == 1 || meant > collapsed_from ? usual_base : meant,
          .offset = offset,
          .scale = scale,
          .padding = padding};
}

std::string WaveTable::spec() const {
  return Spec::parse("sinusoidal")
      .with({{"base", exact_number(base)},
             {"layout", split ? "split" : "interleaved"},
             {"spacing", exponent == Exponent::endpoint ? "endpoint" : "paper"},
             {"waves", sine_only ? "sine" : "both"},
             {"offset", exact_number(offset)},
             {"scale", exact_number(scale)},
             {"padding", std::to_string(padding)}})
      .text();
}

}  // namespace poslab
