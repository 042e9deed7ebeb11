#include "scene/scene.h"

#include <algorithm>

#include "base/strings.h"
#include "scene/common.h"
#include "scene/link.h"

namespace poslab {
namespace {

Fields tidied(const std::vector<Parameter>& parameters, const Fields& fields) {
  Fields kept;
  for (const auto& [key, value] : fields) {
    const auto declared = std::ranges::find(parameters, key, &Parameter::key);
    if (declared == parameters.end()) {
      if (!common::is_key(key)) kept.emplace_back(key, value);
    } else if (declared->kind == Kind::encoding && !(value.empty() && declared->initial.empty())) {
      kept.emplace_back(key, Spec::parse(value).text());
    } else if (declared->kind == Kind::encodings) {
      kept.emplace_back(key, list_text(Spec::parse_list(value)));
    } else {
      kept.emplace_back(key, value);
    }
  }
  return kept;
}

}  // namespace

Scene::Scene(std::string lab, const std::vector<Parameter>& parameters, const Fields& fields)
    : Values(parameters, tidied(parameters, fields), common::lang_of(fields)), lab_(std::move(lab)) {}

std::vector<Spec> Scene::specs(std::string_view key) const {
  std::vector<Spec> all = Spec::parse_list(text(key));
  for (Spec& spec : all) spec = resolve(spec);
  return all;
}

Scene Scene::with_tables(const TableStore& tables) const {
  Scene scene = *this;
  scene.tables_ = &tables;
  return scene;
}

bool Scene::gives(std::string_view key) const {
  return std::ranges::count(changed(), key, &Fields::value_type::first) > 0;
}

Scene Scene::with_defaults(Fields defaults) const {
  defaults.insert(defaults.end(), changed().begin(), changed().end());
  Scene scene = *this;
  static_cast<Values&>(scene) = Values(parameters(), defaults, lang());
  return scene;
}

Scene Scene::without_figures(std::vector<std::string> names) const {
  Scene scene = *this;
  scene.unwanted_ = std::move(names);
  return scene;
}

bool Scene::wants(std::string_view figure) const { return std::ranges::count(unwanted_, figure) == 0; }

Fields Scene::fields() const {
  Fields all = {{"lab", lab_}};
  for (const auto& item : changed()) {
    if (item.first != "lang") all.push_back(item);
  }
  all.emplace_back("lang", text("lang"));
  return all;
}

std::string Scene::link() const { return write_link(fields()); }

std::vector<std::string> Scene::chosen(std::string_view key) const {
  std::string list = lowercase(text(key));
  std::ranges::replace_if(list, [](char c) { return c == ' ' || c == ';'; }, ',');
  std::vector<std::string> names;
  for (const std::string_view name : split(list, ',')) {
    if (!name.empty()) names.emplace_back(name);
  }
  return names;
}

bool Scene::shows(std::string_view key, std::string_view name) const {
  const std::vector<std::string> names = chosen(key);
  return names.empty() || std::ranges::count(names, name) > 0;
}

}  // namespace poslab
