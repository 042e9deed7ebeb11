// Finds the wave tables that reproduce a table in every cell.
#pragma once

#include <optional>
#include <vector>

#include "diagnosis/noise.h"
#include "diagnosis/wave_table.h"

namespace poslab {

inline constexpr int exact_in_16_bits = 256;  // positions

struct WaveFit {
  WaveTable waves;
  double cost = 0;  // how unlikely it is that somebody chose these settings
};

class WaveFitter {
 public:
  WaveFitter(ConstView table, const Noise& noise);

  bool fits(const WaveTable& waves) const;
  /// The likeliest first, with at most one of each form.
  std::vector<WaveFit> search() const;
  /// Pairs that each turn steadily, at frequencies that need follow no ladder. `measured` ends before the
  /// first pair that does not.
  std::optional<WaveTable> free_waves() const;
  /// `form` with the scale and the frequencies that the first `rows` rows show.
  WaveTable measured(WaveTable form, int rows, std::vector<double>* phases = nullptr) const;
  /// The base that suits every cell best, from one that is near it.
  double refined_base(WaveTable waves) const;

 private:
  double tolerance(const WaveTable& waves, double angle, const WaveTable::Column& column, double given) const;
  bool column_fits(const WaveTable& waves, const WaveTable::Column& column, int c) const;
  bool cell_fits(const WaveTable& waves, const WaveTable::Column& column, int r, int c) const;
  std::vector<double> settled_frequencies(const WaveTable& waves) const;
  std::vector<WaveTable> starts(const WaveTable& form) const;
  double scanned_base(WaveTable waves) const;
  double centred_base(const WaveTable& waves) const;
  std::optional<double> first_wave_scale(const WaveTable& waves) const;
  std::optional<WaveFit> roundest(WaveTable waves) const;

  ConstView table_;
  Noise noise_;
  int padding_ = -1;
};

}  // namespace poslab
