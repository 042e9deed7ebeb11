// Can a token's position be read from a model's hidden states? A linear probe is fitted to some sequences,
// and judged on others. Haviv et al. 2022 (arXiv 2203.16634) asked this of models with no encoding.
#pragma once

#include <array>
#include <vector>

#include "encoding/positions.h"
#include "numeric/matrix.h"

namespace poslab {

class Transformer;

/// How a probe does on the sequences that it was not fitted to.
struct ProbeScore {
  double r2 = 0;                  // the share of the variance of the position that it explains
  std::vector<double> mean;       // of its predictions, for each true position
  std::vector<double> deviation;  // their standard deviation
};

/// Each has a score for the input, and then one for each block.
struct PositionProbe {
  std::vector<ProbeScore> trained;
  std::vector<ProbeScore> untrained;  // the weights that training began with
  std::vector<ProbeScore> unmasked;   // the trained weights, with no causal mask
};

struct ProbedModel {
  const char* name;  // in JSON, in measures, and of the message train.position.NAME
  std::vector<ProbeScore> PositionProbe::* scores;
};
inline constexpr std::array<ProbedModel, 3> probed_models = {{{"trained", &PositionProbe::trained},
                                                              {"untrained", &PositionProbe::untrained},
                                                              {"unmasked", &PositionProbe::unmasked}}};

/// Ridge regression from a state to its position. `states` is (sequences * length) x dim. The first half of
/// the sequences is fitted, and the second is judged.
ProbeScore probe_states(const Matrix& states, int length);

/// One score for the residual stream at the input, and one for that after each block.
std::vector<ProbeScore> probe_positions(const Transformer& model, const Positions& positions);

}  // namespace poslab
