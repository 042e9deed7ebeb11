// RoPE: pair i of a head rotates by position / base^(2i / d). Su et al. 2021 (arXiv 2104.09864).
#include <cmath>
#include <optional>

#include "base/error.h"
#include "base/numbers.h"
#include "encoding/expression.h"
#include "encoding/rope_options.h"
#include "encoding/rope_scaling.h"
#include "encoding/scheme.h"

namespace poslab {
namespace {

class Rope final : public RotationHook {
 public:
  explicit Rope(const Values& options)
      : scaling_(options),
        base_(options.real("base")),
        fraction_(options.real("fraction")),
        halves_(options.text("pairs") == "halves"),
        backward_(options.text("direction") == "backward") {
    if (!options.text("freq").empty()) own_.emplace(options.text("freq"), frequency_variables);
  }

  std::vector<Pair> pairs(Shape head) const override {
    const int rotated = rotated_width(head.dim);
    // Proportional rotation keeps the ladder of the whole head, and stops its slow pairs.
    const int width = scaling_.type() == ScalingType::proportional ? head.dim / 2 * 2 : rotated;
    const std::vector<double> frequencies =
        own_ ? own_frequencies(width) : scaling_.frequencies(width, head.length);
    std::vector<Pair> all;
    for (int i = 0; i < rotated / 2; ++i) {
      if (halves_) {
        all.push_back({.first = i, .second = i + width / 2, .frequency = frequencies[i]});
      } else {
        all.push_back({.first = 2 * i, .second = 2 * i + 1, .frequency = frequencies[i]});
      }
      // From its second column to its first, a pair rotates the other way.
      if (backward_) std::swap(all.back().first, all.back().second);
    }
    return all;
  }

  Text formula(int64_t position, int pair, Shape head) const override {
    if (own_ || scaling_.type() != ScalingType::none)
      return msg("formula.scaled", position, pairs(head)[pair].frequency);
    return msg("formula.rope", position, exact_number(base_), 2 * pair, rotated_width(head.dim));
  }

  double gain() const override { return scaling_.attention_factor(); }

 private:
  std::vector<double> own_frequencies(int width) const {
    constexpr double fastest = 1e6;
    std::vector<double> all(width / 2);
    own_->evaluate_run({0, 1.0 * width}, all);
    for (int pair = 0; pair < width / 2; ++pair) {
      if (!(std::abs(all[pair]) <= fastest))
        fail("error.frequency_value", pair, all[pair], own_->filled({1.0 * pair, 1.0 * width}), fastest);
    }
    return all;
  }

  // Rounded down to whole pairs. The nudge keeps 0.29 * 100 from falling to 28.
  int rotated_width(int head_dim) const {
    const int width = static_cast<int>(fraction_ * head_dim + 1e-9) / 2 * 2;
    if (width == 0) fail("error.nothing_to_turn", fraction_, head_dim);
    return width;
  }

  RopeScaling scaling_;
  double base_;
  double fraction_;
  bool halves_;
  bool backward_;
  std::optional<Expression> own_;  // the user's frequencies
};

}  // namespace

Scheme rope_scheme() {
  std::vector<Parameter> options = {base_option(),
                                    {.key = "pairs",
                                     .kind = Kind::choice,
                                     .initial = "adjacent",
                                     .choices = {"adjacent", "halves"},
                                     .placement = Placement::more},
                                    fraction_option()};
  for (const Parameter& option : scaling_options()) options.push_back(option);
  options.push_back({.key = "direction",
                     .kind = Kind::choice,
                     .initial = "forward",
                     .choices = {"forward", "backward"},
                     .placement = Placement::hidden});
  options.push_back({.key = "freq", .placement = Placement::more});
  return {.name = "rope", .options = options, .make = construct<Rope>, .applies = scaling_uses};
}

}  // namespace poslab
