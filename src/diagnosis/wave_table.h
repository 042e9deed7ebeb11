// A table of sines and cosines as code may build it, mistakes included.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "diagnosis/arithmetic.h"
#include "diagnosis/frequency_fit.h"
#include "diagnosis/mistakes.h"
#include "encoding/spec.h"
#include "numeric/matrix.h"

namespace poslab {

struct WaveTable {
  /// The exponent of the base, for column j of pair i: 2i/d, i/(d/2 - 1), j/d or 2j/d.
  enum class Exponent : uint8_t { paper, endpoint, column, double_column };
  struct Column {
    double exponent;
    double frequency;
    int pair;
    bool cosine;
  };

  Exponent exponent = Exponent::paper;
  bool split = false;
  bool exchanged = false;  // cosines first
  bool sine_only = false;
  double base = usual_base;
  double offset = 0;
  double scale = 1;
  int padding = -1;  // a row of zeros
  Arithmetic held;
  std::vector<double> measured;  // frequencies by pair, in place of the base's

  static WaveTable of(const Spec& sinusoidal);

  bool is_paired() const { return exponent <= Exponent::endpoint && !sine_only; }
  std::vector<Column> columns(int dim) const;
  double angle(int row, const Column& column) const;
  double value(double angle, const Column& column) const;
  Matrix table(int rows, int dim) const;

  /// `none` for a convention.
  Mistake mistake() const;
  /// The same without its mistake.
  WaveTable corrected() const;
  std::string spec() const;
};

}  // namespace poslab
