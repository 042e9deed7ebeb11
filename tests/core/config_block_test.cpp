// The context lab's config block, applied as its caption says, gives the curve that it names.
#include "base/numbers.h"
#include "encoding/rope_scaling.h"
#include "figure/kinds/lines.h"
#include "formats/json.h"
#include "formats/json_writer.h"
#include "pretrained/positions.h"
#include "support.h"

namespace poslab {
namespace {

void write_tree(JsonWriter& out, const Json& tree) {
  if (tree.is(Json::Type::object)) {
    out.begin_object();
    for (const Json& member : tree.items) write_tree(out.key(member.key), member);
    out.end_object();
  } else if (tree.is(Json::Type::array)) {
    out.begin_array();
    for (const Json& item : tree.items) write_tree(out, item);
    out.end_array();
  } else if (tree.is(Json::Type::text)) {
    out.value(tree.text);
  } else {
    out.value(tree.number);
  }
}

ModelPositions model_in(const Json& tree) {
  Config config(tree);
  return read_positions(config);
}

Json with_block(Json config, const Figure& block) {
  const auto nested = std::ranges::find(config.items, "text_config", &Json::key);
  std::vector<Json>& members = nested == config.items.end() ? config.items : nested->items;
  const Json added = parse_json("{" + block.actions.at(0).copy + "}", "block");
  const std::string caption = block.caption.in(Lang::en);
  const std::string removal =
      caption.substr(0, caption.find(", then set")).substr(caption.find("remove any"));
  std::erase_if(members, [&](const Json& member) {
    return has(removal, " " + member.key) || std::ranges::count(added.items, member.key, &Json::key) > 0;
  });
  members.insert(members.end(), added.items.begin(), added.items.end());
  return config;
}

// Whether there is a block for the last curve of the scene.
bool check_block(const Json& config, size_t layers, const Fields& settings) {
  const ModelPositions before = model_in(config);
  const int64_t length = 4 * before.layers[0].trained + 100;
  Context context;
  JsonWriter file;
  write_tree(file, config);
  context.files.hold("config.json", file.finish());
  Fields scene = {{"lab", "context"},
                  {"config", "config.json"},
                  {"figures", "wavelengths,block"},
                  {"scalings", ""},
                  {"curve", "1"},
                  {"layers", std::to_string(layers)},
                  {"length", std::to_string(length)}};
  scene.insert(scene.end(), settings.begin(), settings.end());
  const Report report = finished_report(catalog(), catalog().scene(scene), context);
  const Figure& block = figure(report, "block");
  if (block.actions.empty() || block.actions[0].copy.empty()) {
    CHECK(has(block.body->in_words().in(Lang::en), "No block is offered. "));
    return false;
  }

  const ModelPositions after = model_in(with_block(config, block));
  REQUIRE(after.layers.size() == before.layers.size());
  for (size_t i = 0; i < after.layers.size(); ++i)
    CHECK((i == layers || after.layers[i].spec == before.layers[i].spec));
  const LayerPositions& read = after.layers[layers];
  const std::vector<Pair> pairs = Spec::parse(read.spec).rotation()->pairs({length, read.dim});
  const auto& curve = figure(report, "wavelengths").body.as<Lines>()->series.back().y;
  REQUIRE(pairs.size() == curve.size());
  double worst = 0;
  for (size_t i = 0; i < pairs.size(); ++i)
    worst = std::max(worst, std::abs(pairs[i].frequency * curve[i] / full_turn - 1));
  CHECK(worst < 1e-6);
  if (settings.empty()) {
    CHECK(read.spec == before.layers[layers].spec);
    if (!has(read.spec, "dynamic")) CHECK(read.longest == before.layers[layers].longest);
  }
  return true;
}

Figure preset_block(const std::string& scene) {
  return figure(report_of("lab=context&figures=block&" + scene), "block");
}

doctest::String copied_block(const std::string& scene) {
  return preset_block(scene).actions.at(0).copy.c_str();
}

}  // namespace

TEST_CASE("sweep: a config block gives its curve, for each kind of config and every scaling") {
  const Json kinds = read_json(*disk_files(), "tests/fixtures/config-kinds.json", 1 << 20);
  for (const Json& kind : kinds.items) {
    const ModelPositions model = model_in(kind["config"]);
    for (size_t layers = 0; layers < model.layers.size(); ++layers) {
      const auto is_offered = [&](std::string_view scaling) {
        const Json& refused = kind[layers == 0 ? "refused" : "refused when sliding"];
        return std::ranges::count(refused.items, scaling, &Json::text) == 0;
      };
      INFO(kind.key, ", layers ", layers);
      CHECK(check_block(kind["config"], layers, {}) == is_offered("own"));
      const Spec plain = Spec::parse(model.layers[layers].spec).with({{"scaling", "none"}});
      for (const std::string_view name : scaling_names) {
        const std::string scaling(name);
        INFO(scaling);
        const Spec edited = plain.with({{"scaling", scaling}, {"factor", "3"}});
        CHECK(check_block(kind["config"], layers, {{"encoding", edited.text()}}) == is_offered(scaling));
        if (scaling != "longrope" && scaling != "proportional" &&
            !has(model.layers[layers].spec, "proportional"))
          CHECK(check_block(kind["config"], layers, {{"scalings", scaling}}) == is_offered(scaling));
      }
    }
  }
}

TEST_CASE("a config block declares the length that its scaling was set for") {
  CHECK(copied_block("model=phi-2") == Contains(R"("max_position_embeddings": 2048)"));
  const std::string million = "model=llama-3.1&length=1048576&scalings=yarn";
  CHECK(copied_block(million) == Contains(R"("max_position_embeddings": 131072)"));
  CHECK(has(preset_block(million).caption.in(Lang::en), "short of the target"));
  CHECK(copied_block(million + "&curve=1") == Contains(R"("max_position_embeddings": 1048576)"));
  CHECK(copied_block(million + "&curve=1") == Contains(R"("factor": 128.0)"));
}

TEST_CASE("a config block keeps the details of a scaling, or is not offered") {
  const std::string yarn = "model=llama-2&encoding=rope(scaling=yarn,factor=4,";
  CHECK(copied_block(yarn + "truncate=false)") == Contains(R"("truncate": false)"));
  CHECK(copied_block(yarn + "attention_factor=1.5)") == Contains(R"("attention_factor": 1.5)"));
  CHECK(copied_block(yarn + "mscale=0.7,mscale_all_dim=1)") == Contains(R"("mscale": 0.7)"));
  for (const char* scene :
       {"dim=64", "encoding=rope(fraction=0.5)", "model=gemma-3&encoding=rope(scaling=yarn,truncate=false)",
        "model=gemma-3&layers=1&encoding=rope(scaling=dynamic,original=512)"}) {
    INFO(scene);
    CHECK(has(preset_block(scene).body->in_words().in(Lang::en), "No block is offered"));
  }
}

TEST_CASE("a scaling that names no original length has the model's, and 4096 can be named") {
  const std::string yarn = "model=llama-3&encoding=rope(base=500000,scaling=yarn,factor=4";
  CHECK(copied_block(yarn + ")") == Contains(R"("original_max_position_embeddings": 8192)"));
  const Report report = report_of("lab=context&figures=finding&" + yarn + ")");
  CHECK(has(report.finding.in(Lang::en), "Over the 8,192 positions"));
  CHECK(report.hints.at("encoding.original").placeholder == "8192");
  CHECK(copied_block(yarn + ",original=4096)") == Contains(R"("original_max_position_embeddings": 4096)"));
  CHECK(Spec::parse("rope(original=4096)").text() == "rope");
}

}  // namespace poslab
