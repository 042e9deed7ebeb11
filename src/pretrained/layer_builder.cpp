#include "pretrained/layer_builder.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "encoding/rope_options.h"
#include "pretrained/rope_families.h"

namespace poslab {

void LayerBuilder::show(const std::string& name, const Sourced& found) {
  show({msg("param." + name), exact_number(found.value), found.source});
}

void LayerBuilder::set(const std::string& option, const Sourced& found) {
  put(option, exact_number(found.value));
  show(option, found);
}

void LayerBuilder::choose(const std::string& option, const std::string& value, const Text& source) {
  put(option, value);
  show({msg("param." + option), msg("choice." + option + "." + value), source});
}

Sourced LayerBuilder::assume(const std::string& option, double value, const std::string& key) {
  const Text remedy = key.empty() ? msg("config.settle_option", option) : msg("config.settle_key", key);
  doubt(option, sentences({msg("config.assumed", msg("param." + option), exact_number(value)), remedy}));
  return {value, msg("source.assumed")};
}

void LayerBuilder::assume_choice(const std::string& option, const std::string& value) {
  doubt(option,
        sentences({msg("config.assumed", msg("param." + option), msg("choice." + option + "." + value)),
                   msg("config.settle_option", option)}));
  choose(option, value, msg("source.assumed"));
}

void LayerBuilder::set_width(const Sourced& width, int heads) {
  if (width.value < 2 || width.value > widest_head)
    fail("error.not_whole", width.source, 2, widest_head, width.value);
  layers_.dim = static_cast<int>(width.value);
  layers_.heads = heads;
  show("head_dim", width);
}

void LayerBuilder::set_trailing(const Sourced& fraction) {
  const double turned = std::floor(fraction.value * layers_.dim + 1e-9);
  if (turned < 2 || turned > layers_.dim) fail("error.not_whole", fraction.source, 2, layers_.dim, turned);
  layers_.plain_columns = layers_.dim - static_cast<int>(turned);
  layers_.dim = static_cast<int>(turned);
  show({msg("setting.plain"), layers_.plain_columns, fraction.source});
}

Sourced LayerBuilder::set_longest(Config& config, const Keys& keys, int usual, int guess) {
  Sourced longest{static_cast<double>(guess), msg("source.assumed")};
  if (usual > 0 || config.count(keys)) {
    longest = config.count_or(keys, usual);
  } else {
    config.note(sentences({msg("config.assumed", msg("param.longest"), longest.value),
                           msg("config.settle_key", keys.front())}));
  }
  show("longest", longest);
  layers_.trained = layers_.longest = static_cast<int64_t>(longest.value);
  return longest;
}

void LayerBuilder::set_original(const Sourced& original) {
  const bool is_assumed = original.source.id() == "source.assumed";
  set("original", is_assumed ? assume("original", original.value, "") : original);
  layers_.trained = static_cast<int64_t>(original.value);
}

void LayerBuilder::set_linear_length(Config& config, double factor) {
  const auto longest = static_cast<double>(layers_.longest);
  layers_.trained = static_cast<int64_t>(std::clamp(longest / factor, 2.0, longest + 1));
  config.note(msg("config.linear_length", layers_.trained));
}

void LayerBuilder::show_gain(const std::optional<Sourced>& given) {
  if (given) put("attention_factor", exact_number(given->value));
  const double gain = Spec::parse("rope").with(options_).rotation()->gain();
  show({msg("setting.gain"), format_number(gain, 7), given ? given->source : msg("source.from_factor")});
}

void LayerBuilder::set_axes(std::vector<int> sections, AxisOrder order, const Text& source, Config& config) {
  if (!sections.empty()) {
    std::vector<std::string> counts;
    counts.reserve(sections.size());
    for (const int count : sections) counts.push_back(std::to_string(count));
    layers_.axes = static_cast<int>(sections.size());
    show({msg(order == AxisOrder::axial ? "setting.widths" : "setting.sections"), join(counts, "/"), source});
  }
  show({msg("setting.axes"), layers_.axes, source});
  const bool is_by_code = config.rope_family().is_known() || config.format() == ConfigFormat::gguf;
  if (order != AxisOrder::axial)
    show({msg("setting.order"), msg("axis_order." + id_of(order)),
          is_by_code ? config.assumed(0).source : Text("mrope_interleaved")});
  config.note(msg(order == AxisOrder::axial ? "config.axial" : "config.mrope", layers_.axes));
  layers_.sections = std::move(sections);
  layers_.order = order;
}

LayerPositions LayerBuilder::finish() {
  if (layers_.order != AxisOrder::axial) layers_.spec = shortest_text(Spec::parse("rope").with(options_));
  return layers_;
}

std::vector<int> read_sections(Config& config, const Keys& keys, Text& source) {
  const Json& list = config.take(keys, &source);
  if (list && !list.is(Json::Type::array)) fail("error.config_type", source, msg("type.list"), list.shown());
  if (list.items.size() > most_axes) fail("error.too_many_items", source, most_axes);
  std::vector<int> sections;
  for (const Json& item : list.items) {
    if (!item.is(Json::Type::number)) fail("error.config_type", source, msg("type.list"), item.shown());
    if (item.number < 0 || item.number > widest_head || item.number != std::floor(item.number))
      fail("error.not_whole", source, 0, widest_head, item.shown());
    sections.push_back(static_cast<int>(item.number));
  }
  return sections;
}

}  // namespace poslab
