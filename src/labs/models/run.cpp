#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "figure/kinds/heatmap.h"
#include "figure/kinds/table.h"
#include "figure/kinds/token_row.h"
#include "labs/models/picture.h"
#include "labs/models/stages.h"
#include "labs/models/views.h"
#include "labs/shared/arithmetic_text.h"
#include "labs/shared/axes.h"
#include "labs/shared/encoding_figures.h"
#include "labs/shared/runs.h"
#include "pretrained/prediction.h"

namespace poslab {
namespace {

Text name_of(const ModelRun& run, int index) {
  const auto found = std::ranges::find(run.names, index, &OutputName::index);
  return found == run.names.end() ? Text() : found->name;
}

double cosine(std::span<const float> a, std::span<const float> b) {
  return dot(a, b) / std::max(std::sqrt(dot(a, a) * dot(b, b)), 1e-30);
}

float widest_gap(const std::vector<float>& a, const std::vector<float>& b) {
  return largest(
      difference({a.data(), 1, static_cast<int>(a.size())}, {b.data(), 1, static_cast<int>(b.size())}));
}

Text gap_between(const std::vector<float>& a, const std::vector<float>& b) {
  // Rounding adds up over many layers.
  return gap_text(widest_gap(a, b), 10 * largest({a.data(), 1, static_cast<int>(a.size())}));
}

// The likeliest output for each sentence, or for embeddings how alike they are.
std::vector<ModelAnswer> answers_at(const Scene& scene, const ModelRun& run, int stage) {
  const std::vector<Outcome>& all = run.sentences;
  if (run.kind == OutputKind::embedding) {
    const bool has_two = all.size() == 2;
    const double alike = cosine(all[0].outputs[stage], has_two ? all[1].outputs[stage] : all[0].outputs[0]);
    return {{.question = msg(has_two ? "models.picture.both" : "models.picture.against"),
             .answer = msg("models.picture.cosine", significant(alike, 5))}};
  }
  std::vector<ModelAnswer> answers;
  for (const Outcome& outcome : all) {
    // In one pass: a player asks at each step, and there may be a logit for each of 50,000 tokens.
    const std::vector<float>& logits = outcome.outputs[stage];
    const auto best = static_cast<int>(std::ranges::max_element(logits) - logits.begin());
    const float probability = probabilities(logits, run.multi_label)[best];
    answers.push_back({.question = excerpt(scene.text(answers.empty() ? "text" : "second")),
                       .answer = msg("models.best", name_of(run, best), percent(probability)),
                       .probability = probability});
  }
  return answers;
}

Figure prediction_table(const Scene& scene, const ModelRun& run, const Outcome& outcome,
                        const std::string& key) {
  std::vector<int> shown = top_indices(outcome.outputs[0], 4);
  for (const int index : top_indices(outcome.outputs[1], 3)) {
    if (std::ranges::count(shown, index) == 0) shown.push_back(index);
  }
  const bool is_next = run.kind == OutputKind::next_token;
  if (!is_next) std::ranges::sort(shown);
  Table table{
      .header = {msg(is_next ? "models.next" : "models.class"), stage_name(scene, 0), stage_name(scene, 1)}};
  for (const int index : shown) table.rows.push_back({{name_of(run, index)}});
  for (const std::vector<float>& logits : outcome.outputs) {
    const std::vector<float> shares = probabilities(logits, run.multi_label);
    for (size_t i = 0; i < shown.size(); ++i)
      table.rows[i].push_back({percent(shares[shown[i]]),
                               {},
                               shares[shown[i]] == std::ranges::max(shares) ? Tone::good : Tone::muted});
  }
  return {.id = "prediction." + key,
          .title = msg("quoted", excerpt(scene.text(key))),
          .span = 6,
          .body = std::move(table)};
}

void add_predictions(const Scene& scene, const ModelRun& run,
                     const ByStage<std::vector<ModelAnswer>>& answers, Report& report) {
  const std::vector<Outcome>& all = run.sentences;
  for (size_t s = 0; s < all.size() && scene.wants("prediction"); ++s)
    report.add(prediction_table(scene, run, all[s], s == 0 ? "text" : "second"));
  const auto said_at = [&](int stage) {
    const Text& first = answers[stage][0].answer;
    return all.size() == 1
               ? msg("models.finding.one", stage_name(scene, stage), first)
               : msg("models.finding.two", stage_name(scene, stage), first, answers[stage][1].answer);
  };
  const Text change = all.size() == 1
                          ? msg("models.finding.moved", gap_between(all[0].outputs[0], all[0].outputs[1]))
                          : msg("models.finding.apart", gap_between(all[0].outputs[0], all[1].outputs[0]),
                                gap_between(all[0].outputs[1], all[1].outputs[1]));
  report.finding = fault_name(scene).empty() ? sentences({said_at(0), msg("models.no_fault")})
                                             : sentences({said_at(0), said_at(1), change});
}

void add_embeddings(const Scene& scene, const std::vector<Outcome>& all, Report& report) {
  Table table{.header = {msg("models.compared"), msg("models.cosine")}};
  const auto row = [&](const Text& what, const std::vector<float>& a, const std::vector<float>& b) {
    table.rows.push_back({{what}, {significant(cosine(a, b), 5)}});
    return msg("models.finding.cosine", what, table.rows.back()[1].text);
  };
  std::vector<Text> parts;
  const int stages = fault_name(scene).empty() ? 1 : 2;
  for (int stage = 0; stage < stages && all.size() == 2; ++stage)
    parts.push_back(
        row(msg("models.both", stage_name(scene, stage)), all[0].outputs[stage], all[1].outputs[stage]));
  const Text itself = row(msg("models.itself"), all[0].outputs[0], all[0].outputs[1]);
  parts.push_back(stages == 2 ? itself : msg("models.no_fault"));
  report.finding = sentences(parts);
  report.add({.id = "prediction", .title = msg("models.embeddings"), .body = std::move(table)});
}

Text offset_text(int index) {
  return (head_offsets.at(index) > 0 ? "+" : "−") + std::to_string(std::abs(head_offsets.at(index)));
}

// Returns the head on show, counted through all layers.
int add_heads(const Scene& scene, const ModelRun& run, Report& report) {
  const int layers = run.layers;
  const int heads = run.heads;
  const std::vector<HeadScore> ranked = ranked_heads(run.offset_weights[0]);
  const Matrix& after = run.offset_weights[1];
  Matrix scores(layers, heads);
  Table table{
      .header = {msg("models.head"), msg("models.looks_at"), stage_name(scene, 0), stage_name(scene, 1)}};
  for (const auto& [head, column, weight] : ranked) {
    scores.values()[head] = weight;
    if (table.rows.size() < 6)
      table.rows.push_back({{msg("models.head_name", head / heads, head % heads)},
                            {offset_text(column)},
                            {percent(weight)},
                            {percent(after(head, column))}});
  }
  const auto chosen = [&](const char* key, int own, int count) {
    return static_cast<int>(report.pins[key] =
                                scene.text(key).empty() ? own : std::min(scene.count(key), count - 1));
  };
  const int shown =
      chosen("layer", ranked[0].head / heads, layers) * heads + chosen("head", ranked[0].head % heads, heads);
  Heatmap map{.values = share(std::move(scores)),
              .meaning = Meaning::probability,
              .limit = 1,
              .rows = {.title = msg("param.layer"), .link = "layer"},
              .cols = {.title = msg("param.head"), .link = "head"},
              .explain = [=](int layer, int head) {
                const HeadScore& score = *std::ranges::find(ranked, layer * heads + head, &HeadScore::head);
                return msg("models.heads.readout", layer, head, percent(score.weight),
                           offset_text(score.column));
              }};
  report.add({.id = "heads",
              .title = msg("models.heads"),
              .caption = msg("models.heads.caption"),
              .hint = msg("models.heads.hint"),
              .span = 6,
              .body = std::move(map)});
  report.add({.id = "heads.ranking",
              .title = msg("models.ranking"),
              .caption = msg("models.ranking.caption"),
              .span = 6,
              .body = std::move(table)});
  return shown;
}

void add_attention(const Scene& scene, const ModelRun& run, const Words& tokens, Report& report) {
  for (const int stage : {0, 1}) {
    Heatmap map{share(run.attention[stage]), Meaning::probability, 1,
                token_axis(msg("axis.query"), "query", tokens), token_axis(msg("axis.key"), "key", tokens)};
    map.zoomable = tokens.size() > 24;
    if (run.kind == OutputKind::next_token) map.masked = hides_future;
    const Text head = msg("models.head_name", report.pins.at("layer"), report.pins.at("head"));
    report.add({.id = "attention." + std::to_string(stage),
                .title = msg("join.label", head, stage_name(scene, stage)),
                .span = 6,
                .body = std::move(map)});
  }
}

}  // namespace

ModelRunRequest run_request(const Scene& scene, const AgreedCheckpoint& checkpoint, const Assets& assets) {
  ModelRunRequest request{
      .checkpoint = checkpoint, .files_revision = assets.files_revision(), .sentences = {scene.text("text")}};
  if (!trim(scene.text("second")).empty()) request.sentences.push_back(scene.text("second"));
  for (const Parameter& parameter : operation_parameters()) {
    if (!parameter.key.starts_with("gap"))
      request.operation.emplace_back(parameter.key, scene.text(parameter.key));
  }
  return request;
}

Report run_view(const Scene& scene, ModelRunRequest request, const ModelRun& run, Assets& assets) {
  Report report;
  const std::vector<Outcome>& all = run.sentences;
  const ByStage<std::vector<ModelAnswer>> answers = {answers_at(scene, run, 0), answers_at(scene, run, 1)};
  if (run.kind == OutputKind::embedding) {
    add_embeddings(scene, all, report);
  } else {
    add_predictions(scene, run, answers, report);
  }
  report.measures = {{"change", widest_gap(all[0].outputs[0], all[0].outputs[1])}};
  for (int stage = 0; stage < 2 && all.size() == 2; ++stage)
    report.measures.emplace_back(stage == 0 ? "apart_before" : "apart_after",
                                 widest_gap(all[0].outputs[stage], all[1].outputs[stage]));

  hint_operation(run.spec, report);
  if (run.spec == "learned")
    report.hints["by"].stops = counting(
        run.most_positions - static_cast<int>(std::max(all[0].tokens.size(), all.back().tokens.size())) + 1);
  if (run.kind == OutputKind::next_token && scene.text("positions") == "none")
    report.finding = sentences({report.finding, msg("models.finding.mask")});
  if (run.kind == OutputKind::next_token)
    report.finding = sentences({report.finding, msg("models.finding.one_token")});

  Words placed = all[0].tokens;
  const std::vector<double>& positions = run.positions;
  for (size_t i = 0; i < positions.size(); ++i) placed[i] += " @" + exact_number(positions[i]);
  report.add({.id = "tokens",
              .title = msg(positions.empty() ? "models.tokens" : "models.tokens.placed"),
              .body = TokenRow{.tokens = placed, .axis = token_axis({}, "query", placed)}});

  const int head = add_heads(scene, run, report);
  if (!scene.wants("attention") && !scene.wants(picture_id)) return report;
  request.sentences.resize(1);
  request.head = head;
  const JobState<ModelRun>& watched = assets.file_job(request);
  if (!watched.done) return waiting_report();
  if (scene.wants("attention")) add_attention(scene, watched.result, all[0].tokens, report);
  if (!scene.wants(picture_id)) return report;
  Figure picture = arcs_picture(
      scene,
      {.run = watched.result, .layer = head / run.heads, .head = head % run.heads, .answers = answers});
  if (run.kind == OutputKind::next_token && scene.chosen("figures").empty())
    picture.actions = {
        {msg("models.to_loss"), {{"view", "loss"}, {"text", msg("example.passage").plain(scene.lang())}}}};
  report.add(std::move(picture));
  return report;
}

}  // namespace poslab
