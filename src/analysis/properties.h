// The ten properties of an encoding. Each is measured from the values, never looked up by name.
#pragma once

#include <array>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "encoding/spec.h"

namespace poslab {

inline constexpr std::array<std::string_view, 10> property_names = {
    "unique",    "stable", "bounded", "extends", "relative",
    "shiftable", "decays", "smooth",  "varied",  "keeps_meaning"};

struct Curve {
  Text name;
  std::vector<double> x;
  std::vector<double> y;
};

struct Verdict {
  std::optional<bool> holds;  // empty where the property does not apply
  double value = 0;
  std::vector<std::pair<std::string, double>> witness;
  Text story;  // the witness in words
  Text x_axis;
  Text y_axis;
  std::vector<Curve> curves;

  std::string mark() const { return !holds ? "–" : *holds ? "✓" : "×"; }
};

/// Measures the property of that name. Making it computes the tables, so a bad size fails then.
using Examiner = std::function<Verdict(std::string_view property)>;

/// `causal` matters only to a bias.
Examiner examiner(const Spec& spec, Shape shape, bool causal);

// What the examiners of tables and of biases share.
Examiner table_examiner(std::shared_ptr<const TableEncoding> encoding, Shape shape);
Examiner bias_examiner(std::shared_ptr<const BiasEncoding> encoding, int length, bool causal);
inline constexpr double same_code = 1e-6;
inline constexpr int longer_by = 10;
Verdict not_applicable();

/// Whether the mean of `at(offset)` rises over the bands of offsets 1, 2-3, 4-7, ... below `length`.
Verdict rises_by_band(int length, const Text& what, const std::function<double(int offset)>& at);

}  // namespace poslab
