#include "figure/report_forms.h"

#include <algorithm>

#include "formats/json_writer.h"

namespace poslab {

std::string report_text(const Scene& scene, const Report& report, const Fields& slide) {
  const Lang lang = scene.lang();
  std::string out;
  for (const auto& [key, words] : slide)
    out += msg("join.label", msg("tour.word." + key), words).in(lang) + "\n";
  out += (slide.empty() ? "" : "\n") + msg("lab." + scene.lab() + ".question").in(lang) + "\n\n" +
         report.finding.in(lang) + "\n";
  for (const Figure& figure : report.figures) {
    out += "\n[" + figure.id + "] " + figure.title.in(lang) + "\n";
    for (const Text& line : {figure.body->in_words(), figure.player ? figure.player->label : Text(),
                             figure.body->readout_at(report.pins), figure.caption}) {
      if (!line.empty()) out += "  " + line.in(lang) + "\n";
    }
  }
  return out;
}

std::string report_json(const Scene& scene, const Report& report, const Fields& slide) {
  const Lang lang = scene.lang();
  JsonWriter json;
  json.begin_object().member("lab", scene.lab()).member("link", scene.link());
  json.member("question", msg("lab." + scene.lab() + ".question").in(lang))
      .member("finding", report.finding.in(lang));
  if (!slide.empty()) {
    json.key("slide").begin_object();
    for (const auto& [key, words] : slide) json.member(key, words);
    json.end_object();
  }
  json.key("measures").begin_object();
  for (const auto& [name, value] : report.measures) json.member(name, value);
  json.end_object().key("figures").begin_array();
  for (const Figure& figure : report.figures) {
    json.begin_object().member("id", figure.id).member("title", figure.title.in(lang));
    json.member("caption", figure.caption.in(lang)).member("summary", figure.body->in_words().in(lang));
    json.member("readout", figure.body->readout_at(report.pins).in(lang));
    figure.body->add_json(json, {lang, report.pins});
    const auto button =
        std::ranges::find_if(figure.actions, [](const Action& one) { return !one.copy.empty(); });
    if (button != figure.actions.end()) json.member("copy", button->copy);
    json.end_object();
  }
  return json.end_array().end_object().finish();
}

std::string figure_csv(const Figure& figure, const Focus& pins, Lang lang) {
  const std::string csv = figure.body->csv({lang, pins});
  // Without a byte-order mark, spreadsheets misread Chinese.
  const bool ascii = std::ranges::all_of(csv, [](char c) { return (c & 0x80) == 0; });
  return ascii ? csv : "\xEF\xBB\xBF" + csv;
}

}  // namespace poslab
