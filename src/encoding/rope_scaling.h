// The ways to stretch RoPE past its trained length, as Transformers defines them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "encoding/spec.h"

namespace poslab {

class RopeScaling {
 public:
  /// From the options of `rope`.
  explicit RopeScaling(const Values& options);
  static std::vector<Parameter> options();
  static bool applies(const Values& options, std::string_view key);

  bool is(std::string_view type) const { return type_ == type; }
  /// One for each pair of `width` columns, in an input of `length` tokens.
  std::vector<double> frequencies(int width, int64_t length) const;
  double attention_factor() const;
  /// The base that `ntk` amounts to.
  double ntk_base(int width) const;
  /// What `longrope` divides each frequency by.
  std::vector<double> divisors(int width, bool is_long) const;

 private:
  double slowdown(int pair, double frequency, int width, int64_t length) const;
  double yarn_ramp(int pair, int width) const;

  std::string type_;
  double base_, factor_, original_, beta_fast_, beta_slow_, low_turns_, high_turns_, given_factor_, mscale_,
      mscale_all_;
  bool truncate_;
  std::vector<double> short_, long_;
};

/// RoPE as it was before it was stretched. Any other encoding as it is.
Spec unstretched(const Spec& spec);
/// As Transformers holds them: with proportional rotation, the pairs that stand still are there as zeros.
std::vector<double> inverse_frequencies(const Spec& rope, Shape head);
/// YaRN's g(m) = 1 + 0.1 m ln s.
double yarn_magnitude(double factor, double mscale);
/// "[1,1.5,2]"
std::string list_option(const std::vector<double>& numbers);

}  // namespace poslab
