#include "diagnosis/wave_table.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/numbers.h"
#include "encoding/spec.h"

namespace poslab {
namespace {

constexpr double collapsed_from = 1e9;
double held(const Precision* type, double value) { return type ? type->round(value) : value; }

}  // namespace

std::vector<WaveTable::Column> WaveTable::columns(int dim) const {
  const int sines = (dim + 1) / 2;
  std::vector<Column> all;
  for (int j = 0; j < dim; ++j) {
    const int pair = split ? j % sines : j / 2;
    const std::array exponents = {2.0 * pair / dim, static_cast<double>(pair) / std::max(1, dim / 2 - 1),
                                  static_cast<double>(j) / dim, 2.0 * j / dim};
    const double exponent = exponents.at(static_cast<size_t>(ladder));
    const double frequency =
        pair < std::ssize(measured) ? measured[pair] : std::pow(base, -exponent) / slowdown;
    all.push_back({exponent, held(frequencies, frequency), pair,
                   !sine_only && (split ? j >= sines : j % 2 == 1) != exchanged});
  }
  return all;
}

double WaveTable::angle(int row, const Column& column) const {
  return held(angles, held(positions, row + offset) * column.frequency);
}
double WaveTable::value(double angle, const Column& column) const {
  return scale * (column.cosine ? std::cos(angle) : std::sin(angle));
}

Matrix WaveTable::table(int rows, int dim) const {
  const std::vector<Column> waves = columns(dim);
  Matrix out(rows, dim);
  for (int r = 0; r < rows; ++r) {
    for (int c = 0; c < dim && r != padding; ++c)
      out(r, c) = static_cast<float>(value(angle(r, waves[c]), waves[c]));
  }
  return out;
}

std::vector<WaveTable> WaveTable::narrowed(int rows) const {
  std::vector<WaveTable> all;
  for (const Precision* type : {&bf16, &fp16}) {
    for (const int parts : {1, 2, 3, 7}) {
      if ((parts == 1 || parts == 3) && rows + offset <= std::exp2(type->digits) + 1) continue;
      WaveTable& one = all.emplace_back(*this);
      one.positions = (parts & 1) != 0 ? type : nullptr;
      one.frequencies = (parts & 2) != 0 ? type : nullptr;
      one.angles = (parts & 4) != 0 ? type : nullptr;
    }
  }
  return all;
}

std::string WaveTable::narrowing() const {
  if (angles) return "narrow_angles";
  return positions ? "narrow_positions" : frequencies ? "narrow_frequencies" : "";
}

std::string WaveTable::mistake() const {
  if (base == 1) return "integer_division";
  if (base < 1) return "growing";
  if (ladder == Ladder::column) return "column_exponent";
  if (ladder == Ladder::double_column) return "double_exponent";
  if (base > collapsed_from) return "collapsing";
  return exchanged ? "exchanged" : narrowing();
}

WaveTable WaveTable::mended() const {
  const double meant = base < 1 ? round_to_digits(1 / base, 9) : base;
  return {.ladder = ladder == Ladder::endpoint ? ladder : Ladder::paper,
          .split = split,
          .sine_only = sine_only,
          .base = meant == 1 || meant > collapsed_from ? 10000 : meant,
          .offset = offset,
          .scale = scale,
          .padding = padding};
}

std::string WaveTable::spec() const {
  return Spec::parse("sinusoidal")
      .with({{"base", exact_number(base)},
             {"layout", split ? "split" : "interleaved"},
             {"spacing", ladder == Ladder::endpoint ? "endpoint" : "paper"},
             {"waves", sine_only ? "sine" : "both"},
             {"offset", exact_number(offset)},
             {"scale", exact_number(scale)},
             {"padding", std::to_string(padding)}})
      .text();
}

}  // namespace poslab
