// A table of sines and cosines as code may build it, mistakes included.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "numeric/matrix.h"
#include "numeric/precision.h"

namespace poslab {

struct WaveTable {
  /// The exponent of the base, for column j of pair i: 2i/d, i/(d/2 - 1), j/d or 2j/d.
  enum class Ladder : uint8_t { paper, endpoint, column, double_column };
  struct Column {
    double exponent;
    double frequency;
    int pair;
    bool cosine;
  };

  Ladder ladder = Ladder::paper;
  bool split = false;
  bool exchanged = false;  // cosines first
  bool sine_only = false;
  double base = 10000;
  double slowdown = 1;  // of every pair, as in linear RoPE scaling
  double offset = 0;
  double scale = 1;
  int padding = -1;  // a row of zeros
  // What these were held in, where that was not precise enough.
  const Precision* positions = nullptr;
  const Precision* frequencies = nullptr;
  const Precision* angles = nullptr;
  std::vector<double> measured;  // frequencies by pair, in place of the ladder's

  bool is_paired() const { return ladder <= Ladder::endpoint && !sine_only; }
  std::vector<Column> columns(int dim) const;
  double angle(int row, const Column& column) const;
  double value(double angle, const Column& column) const;
  Matrix table(int rows, int dim) const;

  /// Each way to hold some of its arithmetic in 16 bits that could show in `rows` rows.
  std::vector<WaveTable> narrowed(int rows) const;
  /// The mistake that such a way is, or empty.
  std::string narrowing() const;
  /// Empty for a convention.
  std::string mistake() const;
  /// The same without its mistake.
  WaveTable mended() const;
  std::string spec() const;
};

}  // namespace poslab
