// The figures of the context lab.
#pragma once

#include <vector>

#include "figure/figure.h"
#include "labs/context/stretch.h"

namespace poslab {

Figure wavelength_figure(const std::vector<Stretch>& all);
Figure reach_figure(const std::vector<Stretch>& all);
Figure score_figure(const std::vector<Stretch>& all);
Figure precision_table(const Stretch& stretch);
Figure drift_figure(const Stretch& stretch);

}  // namespace poslab
