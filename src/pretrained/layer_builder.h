// Gathers the RoPE of one type of layers: its options, where each came from, and which were assumed.
#pragma once

#include <string>

#include "encoding/spec.h"
#include "pretrained/positions.h"

namespace poslab {

inline constexpr int length_if_unstated = 2048;  // as in Meta's code

class LayerBuilder {
 public:
  explicit LayerBuilder(LayerType type) : layers_{.type = type} {}

  /// A setting that is no option of the spec.
  void show(const std::string& name, const Sourced& found);
  void show(const Setting& setting) { layers_.settings.push_back(setting); }
  void set(const std::string& option, const Sourced& found);
  void choose(const std::string& option, const std::string& value, const Text& source);
  /// An option that is not shown.
  void put(const std::string& option, const std::string& value) { options_.emplace_back(option, value); }

  void doubt(const std::string& option, const Text& note) { layers_.doubt(option, note); }
  /// Takes `value`, which the config's `key` would settle.
  Sourced assume(const std::string& option, double value, const std::string& key);
  void assume_choice(const std::string& option, const std::string& value);

  void set_width(const Sourced& width, int heads);
  /// `fraction` of the head turns, at its end.
  void set_trailing(const Sourced& fraction);
  /// Where the config is silent and there is no `usual` length, `guess` is assumed.
  Sourced set_longest(Config& config, const Keys& keys, int usual, int guess = length_if_unstated);
  void set_original(const Sourced& original);
  /// The config does not record the length before a linear scaling.
  void set_linear_length(Config& config, double factor);
  void show_gain(const std::optional<Sourced>& given);
  void set_axes(std::vector<int> sections, AxisOrder order, const Text& source, Config& config);

  LayerPositions& layers() { return layers_; }
  LayerPositions finish();

 private:
  Fields options_;
  LayerPositions layers_;
};

/// The whole numbers of a list, such as mrope_section. Empty if the config has none.
std::vector<int> read_sections(Config& config, const Keys& keys, Text& source);

}  // namespace poslab
