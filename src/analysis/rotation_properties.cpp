// The properties of a rotation, measured as those of a table.
#include <algorithm>
#include <cmath>

#include "analysis/properties.h"

namespace poslab {
namespace {

// A vector of ones, rotated to each position. The RoPE score of two positions is the dot product of two of
// these, so whatever is said of their distance is said of the score.
class RotatedOnes final : public TableHook {
 public:
  explicit RotatedOnes(std::shared_ptr<const RotationHook> rotation) : rotation_(std::move(rotation)) {}

  double code(double position, int column, Shape shape) const override {
    if (length_ != shape.length) {
      length_ = shape.length;
      pairs_ = rotation_->pairs(shape);
    }
    const Pair& pair = pairs_[pair_holding(pairs_, column)];
    const double angle = position * pair.frequency;
    if (column == pair.first) return rotation_->gain() * (std::cos(angle) - std::sin(angle));
    return column == pair.second ? rotation_->gain() * (std::sin(angle) + std::cos(angle)) : 1;
  }
  Text formula(int64_t /*position*/, int /*column*/, Shape /*shape*/) const override { return {}; }

 private:
  void fill(View out, int64_t start, Shape shape) const override {
    for (int r = 0; r < out.rows; ++r) std::ranges::fill(out.row(r), 1);
    rotation_->rotate(out, Positions::consecutive(out.rows, start), {.length = shape.length});
  }

  std::shared_ptr<const RotationHook> rotation_;
  mutable std::vector<Pair> pairs_;  // at the length that was last asked for
  mutable int64_t length_ = -1;
};

}  // namespace

Examiner rotation_examiner(const std::shared_ptr<const RotationHook>& rotation, Shape shape) {
  const Examiner examine =
      with_remark(table_examiner(std::make_shared<RotatedOnes>(rotation), shape), msg("story.of_rope"));
  return [examine](Property property) {
    return property == Property::varied || property == Property::keeps_meaning ? not_applicable()
                                                                               : examine(property);
  };
}

}  // namespace poslab
