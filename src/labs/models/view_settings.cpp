#include "labs/models/view_settings.h"

#include "base/limits.h"
#include "labs/models/decoder_views.h"

namespace poslab {

Scene in_its_view(const Scene& given) {
  constexpr int usual_tokens = 40;
  Scene scene = given.gives("generate") ? given.with_defaults({{"view", "generate"}}) : given;
  const std::optional<DecoderView> view = decoder_view_of(scene);
  if (!view) return scene;
  const bool generates = view == DecoderView::generate;
  const bool has_gap = scene.whole("gap") != 0;
  // SmolLM2 writes hardly any Chinese. A page holds only its own language, so English is a message too.
  const bool in_english = scene.text("model") != chinese_decoder;
  const char* story = in_english ? "example.story.english" : "example.story";
  const char* recall = in_english ? "example.recall.english" : "example.recall";
  const std::string prompt = msg(has_gap ? recall : story).plain(scene.lang());
  Fields defaults = {{"model", usual_decoder},
                     {"text", generates ? prompt : msg("example.passage").plain(scene.lang())},
                     {"generate", std::to_string(usual_tokens)}};
  // One fault at a time, unless the reader asks for more.
  if (has_gap || (generates && scene.text("cache") != "keep")) defaults.emplace_back("positions", "keep");
  if (view == DecoderView::long_text)
    defaults.insert(defaults.end(), {{"scaling", "none"}, {"length", std::to_string(limits::text_tokens)}});
  return scene.with_defaults(defaults);
}

void fit_controls(const Scene& scene, Report& report) {
  const std::string& view = scene.text("view");
  const bool generates = view == "generate";
  const bool judges = generates || view == "loss";
  const bool is_far = view == "distance" || view == "long";
  const bool reads_file = view == "loss" || view == "long";
  const std::string operation = judges || view == "run" ? scene.text("positions") : "";
  const bool has_gap = judges && scene.whole("gap") != 0;
  const bool scales = is_far || (has_gap && operation == "keep");
  const std::string cache = generates ? scene.text("cache") : "";
  const auto only_if = [&](bool is_used, const std::vector<std::string>& keys) {
    if (!is_used) report.unused(keys);
  };
  only_if(!operation.empty(), {"text", "positions"});
  only_if(!reads_file || scene.text("file").empty(), {"text"});
  only_if(view == "run", {"second"});
  only_if(operation == "shift" || operation == "precision", {"by"});
  only_if(operation == "rope", {"encoding"});
  only_if(operation == "precision", {"precision"});
  only_if(operation == "shuffle" || (generates && scene.real("temperature") > 0), {"seed"});
  only_if(judges, {"gap"});
  only_if(has_gap, {"gap_at"});
  only_if(generates, {"generate", "temperature", "ignore_eos", "cache"});
  only_if(cache == "window" || cache == "sinks", {"window"});
  only_if(scales, {"scaling"});
  only_if(view == "distance" || (scales && scene.text("scaling") != "none"), {"factor"});
  only_if(reads_file, {"file", "length"});
  only_if(view == "distance", {"sentence"});
  only_if(scene.text("folder").empty(), {"model", "hub"});

  if (generates) report.upfront = {"view", "positions", "cache"};
  if (view == "loss") report.upfront = {"view", "positions", "file"};
  if (is_far) report.upfront = {"view", "scaling", reads_file ? "file" : "factor"};
  if (!judges && !is_far) return;
  for (const std::string_view key : keys_by_view)
    report.hints[std::string(key)].placeholder = scene.text(key);
}

}  // namespace poslab
