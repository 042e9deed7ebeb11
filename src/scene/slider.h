// The values that a parameter's slider can take.
#pragma once

#include <vector>

#include "base/parameter.h"

namespace poslab {

class Slider {
 public:
  Slider(const Parameter& parameter, std::vector<double> stops);

  /// Where `value` lies along the track, from 0 to 1.
  double share(double value) const;

  /// The round value nearest to that place.
  double value_at(double share) const;

  /// The first value other than `present` at `target` or beyond it.
  double step_towards(double present, double target) const;

  /// For an arrow key, with `way` 1 or -1: the next stop or whole number, or where those are too many to step
  /// through, the next round value.
  double next(double present, int way) const;

 private:
  Range range_;
  bool logarithmic_;
  bool whole_;
  std::vector<double> stops_;
};

}  // namespace poslab
