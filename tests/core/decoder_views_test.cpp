// The jobs' results are made here. tests/cli/model-views.test.ts ties them to a checkpoint.
#include "labs/models/decoder_jobs.h"
#include "pictures.h"
#include "runtime/control_list.h"

namespace decoder_views {

using namespace poslab;

Scene scene_with(const std::string& link) {
  return catalog().scene(read_link("lab=models&folder=model&" + link));
}

// As if each treatment had this loss on every token.
Report report_with(const std::string& link, const std::vector<float>& losses, bool done = true) {
  constexpr int tokens = 12;
  DecoderResults results{.has_begun = true,
                         .spec = "rope(base=100000, pairs=halves)",
                         .head_dim = 64,
                         .trained = 8,
                         .tokens = tokens,
                         .pieces = Words(tokens, " word"),
                         .gap_at = 4,
                         .no_recall = 5};
  for (int g = 0; g < tokens - 1 && link.starts_with("view=distance"); ++g) results.gaps.push_back(4 * g);
  for (const float loss : losses)
    results.treated.push_back({.written = "and so\non", .losses = std::vector(tokens - 1, loss)});
  Context context;
  Assets assets(context.tables);
  (void)catalog().run(scene_with(link), assets);
  assets.deliver(assets.pending().at(0).id,
                 pack(JobUpdate{.status = {.done = done}, .result = pack(results)}));
  return catalog().run(scene_with(link), assets);
}

TEST_CASE("decoder views: the verdict follows the loss, and says when a scaling fails to mend") {
  const auto says = [](const std::vector<float>& losses, const char* words) {
    return has(report_with("generate=5&gap=9000", losses).finding.in(Lang::en), words);
  };
  CHECK(says({1, 5, 1.1F}, "is broken"));
  CHECK(says({1, 5, 1.1F}, "mends it, to"));
  CHECK(says({1, 5, 1.8F}, "mends it in part"));
  CHECK(says({1, 5, 4}, "does not mend it"));
  CHECK(says({1, 1.8F, 1.9F}, "does not mend it"));
  CHECK(says({1, 1.1F, 4}, "nothing to mend"));
  CHECK_FALSE(says({1, 5, 4}, "cannot mend a cache"));
  CHECK(has(report_with("generate=5&gap=9000&cache=zero", {1, 5, 4}).finding.in(Lang::en),
            "cannot mend a cache"));
  CHECK(report_with("generate=5", {1, 5}, false).measures.empty());
}

TEST_CASE("sweep: each decoder view fits, with at most three controls upfront") {
  for (const auto& [link, losses] : std::vector<std::pair<std::string, std::vector<float>>>{
           {"view=generate&gap=16000&cache=sinks", {1, 9, 2}},
           {"view=loss&gap=16000", {1, 9, 2}},
           {"view=distance&scaling=llama3", {1, 2, 3, 4, 5}},
           {"view=long&file=book.txt&scaling=yarn", {3, 3}}}) {
    INFO(link);
    for (const bool done : {false, true}) {
      const Report report = report_with(link, losses, done);
      CHECK(layout_faults(report, Lang::en) + layout_faults(report, Lang::zh) == "");
      CHECK(report.upfront.size() == 3);
    }
  }
}

TEST_CASE("decoder views: a control shows its view's default, and a given value stays") {
  const auto positions = [](const std::string& link) {
    const std::vector<Control> controls = controls_of(scene_with(link), report_with(link, {1, 2}));
    return std::ranges::find(controls, "positions", &Control::id)->value;
  };
  CHECK(positions("generate=5") == "none");
  CHECK(positions("generate=5&cache=zero") == "keep");
  CHECK(positions("generate=5&cache=zero&positions=none") == "none");
}

TEST_CASE("decoder views: context and models lead to each other, with the scaling") {
  const auto onward = [](const Scene& scene, const Report& report) {
    return catalog().scene(changed(scene, figure(report, "picture").actions.back().change));
  };
  const std::string link = "view=distance&scaling=ntk&factor=2";
  const Scene geometry = onward(scene_with(link), report_with(link, {1, 2, 3, 4}));
  CHECK(geometry.text("remedy") == "ntk");
  CHECK(geometry.whole("length") == 2 * geometry.whole("trained"));
  const Scene effect = onward(geometry, report_of(geometry.link()));
  CHECK(effect.link() == catalog().scene(read_link("lab=models&" + link)).link());
}

}  // namespace decoder_views
