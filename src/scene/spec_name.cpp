#include "scene/spec_name.h"

#include <algorithm>

#include "base/error.h"

namespace poslab {

Text short_name(const Spec& spec) {
  if (spec.is_mix()) {
    Text all;
    for (const Spec& part : spec.is_stack() ? spec.blocks() : spec.terms())
      all = all.empty() ? short_name(part)
                        : msg(spec.is_stack() ? "name.stack" : "name.sum", all, short_name(part));
    return all;
  }
  if (spec.scheme().has_operand) return spec.text();
  const Fields& options = spec.options().changed();
  if (options.empty() || !spec.scheme().in_menus) return msg("scheme." + spec.scheme().name);
  if (const std::string scaling = field(options, "scaling"); !scaling.empty())
    return msg("name.scaled", msg("choice.scaling." + scaling), spec.options().real("factor"));
  return spec.scheme().quoted ? excerpt(options[0].second) : spec.text();
}

Text scheme_title(const Spec& spec) {
  return spec.is_mix() ? short_name(spec) : msg("scheme." + spec.scheme().name);
}

Text inside_attention(const Spec& spec) {
  Text all;
  for (const Spec& term : spec.terms()) {
    if (!term.encoding().acts_in_attention()) continue;
    const Text title = term.scheme().has_operand ? short_name(term) : scheme_title(term);
    all = all.empty() ? title : msg("name.sum", all, title);
  }
  return all;
}

Text about_schemes(const Spec& spec) {
  std::vector<std::string> told;
  std::vector<Text> all;
  for (const Spec& term : spec.terms()) {
    if (std::ranges::count(told, term.name()) > 0 || (spec.is_mix() && term.name() == "none")) continue;
    told.push_back(term.name());
    all.push_back(msg("scheme." + term.name() + ".about"));
  }
  return sentences(all);
}

}  // namespace poslab
