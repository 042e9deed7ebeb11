// Finds the wave tables that reproduce a table in every cell.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "diagnosis/noise.h"
#include "diagnosis/wave_table.h"

namespace poslab {

inline constexpr int exact_in_16_bits = 256;  // positions

/// Where code starts to count: at 0, at 1, or after fairseq's padding index.
inline constexpr std::array usual_offsets = {0, 1, 2};
/// A fit that costs less needs no excuse: its base has a digit or two, and little else is unusual.
inline constexpr double plain_cost = 3;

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
  /// Pairs that each rotate steadily, at frequencies that need follow no formula. `measured` ends before the
  /// first pair that does not.
  std::optional<WaveTable> free_waves() const;

 private:
  double tolerance(const WaveTable& waves, double angle, const WaveTable::Column& column, double given) const;
  bool column_fits(const WaveTable& waves, const WaveTable::Column& column, int c) const;
  bool cell_fits(const WaveTable& waves, const WaveTable::Column& column, int r, int c) const;
  /// `form` with the scale and the frequencies that the first `rows` rows show.
  WaveTable measured(WaveTable form, int rows, std::vector<double>* phases = nullptr) const;
  std::optional<double> first_wave_scale(const WaveTable& waves) const;
  int steady_pairs(const WaveTable& waves) const;

  // In wave_base.cpp.
  double scanned_base(WaveTable waves) const;
  double improved_base(const WaveTable& waves, int rows) const;
  /// The base that suits every cell best, from one that is near it.
  double refined_base(WaveTable waves) const;
  double centred_base(const WaveTable& waves) const;

  // In wave_search.cpp.
  std::vector<WaveTable> starts(const WaveTable& form) const;
  std::vector<WaveTable> scanned_starts(const WaveTable& form) const;
  std::vector<double> settled_frequencies(const WaveTable& waves) const;
  std::optional<WaveFit> fit_each_frequency(WaveTable waves, const std::vector<double>& frequencies) const;
  std::optional<WaveFit> roundest(WaveTable estimate) const;
  std::optional<WaveFit> narrowed_fit(const WaveTable& start, bool has_rivals) const;

  ConstView table_;
  Noise noise_;
  int padding_ = -1;
};

}  // namespace poslab
