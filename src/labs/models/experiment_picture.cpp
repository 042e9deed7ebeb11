#include "base/limits.h"
#include "base/strings.h"
#include "formats/files.h"
#include "labs/models/decoder_views.h"
#include "labs/models/picture.h"
#include "labs/models/view_settings.h"
#include "labs/shared/pictures.h"

namespace poslab {
namespace {

using namespace marks;

Mark open_question(const std::string& id) { return token("?").id(id).large().bold().role(Role::accent); }

constexpr int most_planned_words = 8;

// As the reader typed them: how the model splits them is not known until its tokenizer is here.
std::vector<Words> typed_sentences(const Scene& scene) {
  std::vector<Words> all;
  for (const char* key : {"text", "second"}) {
    if (trim(scene.text(key)).empty()) continue;
    Words& words = all.emplace_back(tokenize(scene.text(key), limits::screen_tokens));
    if (std::ssize(words) <= most_planned_words) continue;
    words.resize(most_planned_words);
    words.back() = "…";
  }
  return all;
}

Mark planned_positions(const Scene& scene, int stage) {
  const Text change = msg(stage == 0 ? "models.plan.keep" : "models.plan." + scene.text("positions"));
  return label(change).bold().role(stage == 0 ? Role::position : Role::bad);
}

// What a question mark stands for. Before a download, that is known only of the models that the lab suggests.
Mark planned_answer(const Scene& scene) {
  struct Known {
    std::string_view model, answer;
  };
  constexpr Known known[] = {{usual_classifier, ".sentiment"},
                             {small_gpt2, ".next"},
                             {gpt2, ".next"},
                             {usual_decoder, ".next"},
                             {usual_embedder, ".embedding"}};
  std::string message = "models.plan.ask";
  for (const Known& one : known) {
    if (scene.text("folder").empty() && one.model == scene.text("model")) message += one.answer;
  }
  return label(msg(message)).small().role(Role::muted);
}

// What word `t` is told of its place.
Mark planned_code(const Scene& scene, int stage, int t) {
  const std::string& operation = scene.text("positions");
  if (stage == 0 || operation == "keep") return subscript(variable("p"), label(t)).role(Role::position);
  if (operation == "none") return label("×").role(Role::bad);
  return (operation == "shuffle" ? subscript(variable("p"), label("?")) : subscript(variable("p′"), label(t)))
      .role(Role::bad);
}

// The picture of a run, with a question mark wherever that has a result.
Mark planned_stage(const Scene& scene, const std::vector<Words>& typed, int stage) {
  const auto id = [stage](const char* name, int index) { return mark_id(mark_id(name, stage), index); };
  Marks lines = {planned_positions(scene, stage), gap(0, 54)};
  Marks links;
  for (int s = 0; s < std::ssize(typed); ++s) {
    const auto count = static_cast<int>(typed[s].size());
    const int query = count / 2;
    Marks words;
    Marks codes;
    for (int t = 0; t < count; ++t) {
      words.push_back(token(typed[s][t]));
      codes.push_back(typed[s][t] == "…" ? Mark() : planned_code(scene, stage, t));
      if (s > 0) continue;
      words.back().id(id("word", t)).role(t == query ? Role::query : Role::plain);
      if (t != query)
        links.push_back(arc(id("word", query), id("word", t)).role(Role::weight).dashed().sized(0, 44));
    }
    words.insert(words.end(),
                 {gap(1, 1).id(id("end", s)), gap(16, 0).at_least(16), open_question(id("answer", s))});
    links.push_back(arrow(id("end", s), id("answer", s), Route::across));
    lines.push_back(grid({words, codes}).spaced(6, 2));
  }
  lines.push_back(stage == 0 ? planned_answer(scene)
                             : label(msg("models.plan.ask_again")).small().role(Role::muted));
  return panel(column(lines).spaced(0, 6).links(links)).grows();
}

// Short, so that on a phone the button that starts it is still in sight.
Mark planned_in_brief(const Scene& scene, const std::vector<Words>& typed) {
  Marks lines;
  for (const Words& words : typed) lines.push_back(label(untokenize(words)));
  std::vector<Marks> runs;
  Marks links = {arrow("words", "runs", Route::down)};
  for (const int stage : {0, 1}) {
    const Mark positions = planned_positions(scene, stage);
    runs.push_back(
        {block(positions).id("positions", stage).role(stage == 0 ? Role::position : Role::bad).sized(190),
         open_question(mark_id("answer", stage))});
    links.push_back(arrow(mark_id("positions", stage), mark_id("answer", stage), Route::across));
  }
  return panel(column({column(lines).id("words").spaced(0, 2),
                       column({grid(runs).id("runs").spaced(40, 8), planned_answer(scene)}).spaced(0, 4)})
                   .spaced(0, 24))
      .links(links)
      .grows();
}

Mark planned_run(const Scene& scene) {
  const std::vector<Words> typed = typed_sentences(scene);
  return either({row({planned_stage(scene, typed, 0), planned_stage(scene, typed, 1)}),
                 planned_in_brief(scene, typed)});
}

// The text that a decoder will read, and each treatment with a question mark for its result.
Mark planned_decoding(const Scene& scene) {
  const std::string& view = scene.text("view");
  constexpr size_t most_bytes = 200;
  const std::string typed = texts_of(scene)[0];
  Text text = msg("quoted", typed.size() > most_bytes ? excerpt(typed) : typed);
  if (view == "long") text = msg("models.plan.no_file");
  if ((view == "long" || view == "loss") && !scene.text("file").empty()) text = file_name(scene.text("file"));
  std::vector<Marks> runs;
  Marks links = {arrow("words", "runs", Route::down)};
  for (const Treatment& treatment : treatments_of(scene)) {
    const auto index = static_cast<int>(runs.size());
    const Role role = treatment.scaling != "none" ? Role::accent
                      : treatment.has_fault       ? Role::bad
                                                  : Role::position;
    runs.push_back({block(label(treatment_name(scene, treatment)).bold().role(role))
                        .id("treatment", index)
                        .role(role)
                        .sized(300),
                    open_question(mark_id("answer", index))});
    links.push_back(arrow(mark_id("treatment", index), mark_id("answer", index), Route::across));
  }
  const Mark asked = label(msg("models.plan.ask." + view)).small().role(Role::muted);
  return panel(column({label(text).id("words"), column({grid(runs).id("runs").spaced(60, 8), asked})})
                   .spaced(0, 28))
      .links(links)
      .grows();
}

// Rows of empty cells, and three empty axes.
Mark planned_table() {
  std::vector<Marks> rows;
  for (int p = 0; p < 4; ++p)
    rows.push_back({subscript(variable("p"), label(p)), block(gap(0, 6)).role(Role::position).sized(220)});
  rows.push_back({{}, label("…")});
  const Mark table =
      column({heading(msg("models.plan.table")), grid(rows).spaced(8, 4).role(Role::position)}).id("table");
  Marks axes = {place({0.5, 0.5}, open_question("shape"))};
  for (const Coord tip : {Coord{1, -0.3}, Coord{-0.3, 1}, Coord{-0.95, -0.95}})
    axes.push_back(curve({{-0.3, -0.3}, tip}).headed().role(Role::muted).sized(1.4F));
  const Mark view = column({heading(msg("models.plan.view")), square(1, axes).sized(160)}).id("view");
  return panel(row({table, view}).spaced(110, 0)).links({arrow("table", "view", Route::across)}).grows();
}

}  // namespace

Figure experiment_picture(const Scene& scene, const Text& model, Wanted wanted) {
  const bool runs = wanted == Wanted::run;
  const bool decodes = decoder_view_of(scene).has_value();
  const Text caption = decodes ? msg("models.asks." + scene.text("view"))
                               : msg(runs ? "models.plan.caption" : "models.plan.caption.table");
  const Mark root = decodes ? planned_decoding(scene) : runs ? planned_run(scene) : planned_table();
  return {.id = "picture",
          .title = msg("join.label", msg("models.plan"), model),
          .caption = caption,
          .body = Diagram{.root = root, .about = caption}};
}

}  // namespace poslab
