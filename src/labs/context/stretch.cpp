#include "labs/context/stretch.h"

#include <algorithm>
#include <utility>

#include "analysis/context_reach.h"
#include "base/error.h"
#include "base/numbers.h"
#include "encoding/rope_options.h"

namespace poslab {

Stretch::Stretch(Text title, Spec rope, int head_dim, int64_t trained_length, int64_t target)
    : name(std::move(title)), spec(std::move(rope)), dim(head_dim), trained(trained_length), length(target) {
  if (!is_scalable(spec))
    fail(spec.name() == "rope" ? "context.own_frequencies" : "error.needs_rope", spec.name());
  before = unstretched(spec).rotation()->pairs({trained, dim});
  after = spec.rotation()->pairs({length, dim});
  unseen = unseen_at(length);
}

Spec Stretch::scaled_to_target(const std::string& scaling) const {
  const double factor = std::max(1.0, static_cast<double>(length) / static_cast<double>(trained));
  return unstretched(spec).with(
      {{"scaling", scaling}, {"factor", exact_number(factor)}, {"original", std::to_string(trained)}});
}

std::vector<int> Stretch::unseen_at(int64_t position) const {
  return unseen_pairs(before, trained, after, position);
}

double Stretch::overshoot_at(int64_t position) const {
  double worst = 1;
  for (const int i : unseen_at(position))
    worst = std::max(worst, rotations_over(after[i], position) / rotations_over(before[i], trained));
  return round_to_digits(worst, 3);
}

}  // namespace poslab
