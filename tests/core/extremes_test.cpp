#include "extremes.h"

#include "figure/figure_layout.h"
#include "figure/report_forms.h"
#include "numeric/random.h"
#include "pictures.h"
#include "short_jobs.h"

namespace poslab {
namespace {

// A scene is shown, or refused with a message. Anything else fails here, or under the sanitizers.
void show_or_refuse(const Fields& fields, ShortJobs& jobs) {
  std::string scene_in_short;
  for (const auto& [key, value] : fields) scene_in_short += key + "=" + excerpt(value) + " ";
  INFO(scene_in_short);
  std::string told;
  const auto show = [&] {
    const Scene scene = catalog().scene(fields);
    const Report report = jobs.report(scene);
    Proofreader painter;
    const Canvas canvas{painter, theme(false), scene.lang(), report.pins};
    for (const Figure& shown : report.figures) {
      float readout_height = 0;
      draw_figure(canvas, shown, {0, 0, picture_widths[1], 0}, readout_height);
    }
    told = report_text(scene, report);
  };
  CHECK_NOTHROW(told += refusal(show).c_str());
  // A job tells of any exception in these words.
  CHECK_FALSE(has(told, "a bug of its own"));
}

}  // namespace

// make test-extremes
TEST_CASE("extremes: all of them" * doctest::skip()) {
  const std::vector<std::string> specs = extremes::specs();
  for (const Lab& lab : catalog().labs()) {
    SUBCASE(lab.id.c_str()) {
      ShortJobs jobs;
      for (const Fields& fields : extremes::scenes(lab, specs)) show_or_refuse(fields, jobs);
    }
  }
}

TEST_CASE("sweep: each lab's pins past every end") {
  ShortJobs jobs;
  for (const Lab& lab : catalog().labs()) {
    Fields pointed = extremes::corners(lab).at(1);
    pointed.insert(pointed.end(), {{"lab", lab.id}, {"compare", ""}});
    show_or_refuse(pointed, jobs);
  }
}

TEST_CASE("sweep: a sample of the extremes") {
  const std::vector<std::string> specs = extremes::specs();
  Random random(0);
  ShortJobs jobs;
  for (const Lab& lab : catalog().labs()) {
    const std::vector<Fields> scenes = extremes::scenes(lab, specs);
    for (int i = 0; i < 4; ++i) show_or_refuse(scenes[random.below(static_cast<int>(scenes.size()))], jobs);
  }
}

}  // namespace poslab
