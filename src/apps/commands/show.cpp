#include "api/show.h"

#include "apps/commands/command.h"
#include "base/error.h"
#include "base/limits.h"
#include "figure/report_forms.h"
#include "figure/svg.h"
#include "formats/npy.h"
#include "labs/catalog.h"
#include "runtime/touring.h"
#include "scene/link.h"

namespace poslab {
namespace {

// Of the first figure that has any.
std::string numbers(const Scene& scene, const Report& report, Format format) {
  for (const Figure& figure : report.figures) {
    if (format == Format::csv && figure.body->has_csv()) return figure_csv(figure, report.pins, scene.lang());
    if (format == Format::npy && figure.body->has_matrix())
      return write_npy(figure.body->matrix(report.pins));
  }
  fail("error.no_numbers");
}

// A tour's name is one word, and its text has several lines.
bool is_file_name(const std::string& tour) {
  return tour.find('\n') == std::string::npos && tour.find_first_of("./") != std::string::npos;
}

Fields words_of(const Scene& scene) {
  if (scene.text("tour").empty()) return {};
  const Tour tour = catalog().tour(scene.text("tour"));
  check_slides(catalog(), tour, scene.lang());
  return tour.words_on(scene.count("slide"), scene.lang());
}

std::string run_show(const Fields& given, Format format, Context& context, const Listener& listener) {
  return std::move(shown_as({format}, given, context, listener.progress).front());
}

}  // namespace

std::vector<std::string> shown_as(const std::vector<Format>& formats, const Fields& given, Context& context,
                                  const Progress& progress) {
  // A link is the starting point, and the flags that are not the command's own change it.
  Fields own;
  api::ShowRequest request{.settings = read_link(field(given, "link"))};
  for (const auto& item : given) {
    if (item.first == "link" || item.first == "preset" || item.first == "width") {
      own.push_back(item);
    } else if (item.first == "tour" && is_file_name(item.second)) {
      request.settings.emplace_back("tour",
                                    tour_in_file(read_file(context.files, item.second, limits::tour_bytes)));
    } else {
      request.settings.push_back(item);
    }
  }
  const Values options(find_command("show").parameters, own);
  request.preset = options.text("preset");

  const auto [scene, report] = api::show(request, context, progress);
  const Fields words = words_of(scene);
  const auto written = [&](Format format) {
    if (format == Format::svg) return scene_svg(scene, report, static_cast<float>(options.real("width")));
    if (format == Format::csv || format == Format::npy) return numbers(scene, report, format);
    return format == Format::json ? report_json(scene, report, words) : report_text(scene, report, words);
  };
  std::vector<std::string> forms;
  for (const Format format : formats) forms.push_back(written(format));
  return forms;
}

Command show_command() {
  return {.name = "show",
          .operands = {"lab"},
          .parameters = {{.key = "link"},
                         {.key = "preset"},
                         {.key = "width", .kind = Kind::integer, .initial = 1040, .range = {280, 4000}}},
          .formats = {Format::txt, Format::json, Format::svg, Format::csv, Format::npy},
          .run = run_show};
}

}  // namespace poslab
