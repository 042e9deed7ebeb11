#include "labs/models/decoder_views.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/enum_names.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "encoding/rope_options.h"
#include "figure/kinds/diagram.h"
#include "figure/kinds/lines.h"
#include "figure/kinds/table.h"
#include "labs/models/picture.h"
#include "labs/models/stages.h"
#include "pretrained/evaluation.h"
#include "pretrained/generation.h"
#include "pretrained/known_models.h"

namespace poslab {
namespace {

constexpr std::array<std::string_view, 4> decoder_view_names = {"generate", "loss", "distance", "long"};

Fields values_for(const Scene& scene, const std::vector<Parameter>& parameters) {
  Fields fields;
  for (const Parameter& parameter : parameters) fields.emplace_back(parameter.key, scene.text(parameter.key));
  return fields;
}

// Whether the reader's RoPE differs from the model's in its pairing alone.
bool is_mispaired(const Scene& scene, const Spec& own) {
  if (scene.text("encoding").empty() || scene.spec().is_mix() || !is_scalable(scene.spec())) return false;
  const Spec given = scene.spec();
  return given.text() != own.text() &&
         given.with({{"pairs", own.options().text("pairs")}}).text() == own.text();
}

// The numbers behind the picture: a row for each treatment.
Figure losses_table(const DecoderScene& shown) {
  const DecoderResults& results = shown.results;
  Table table{.header = {Text()}};
  for (const double gap : results.gaps) table.header.emplace_back(gap);
  if (results.gaps.empty()) table.header = {Text(), msg("models.mean_loss"), msg("models.perplexity")};
  for (size_t i = 0; i < results.treated.size(); ++i) {
    const std::vector<float>& losses = results.treated[i].losses;
    std::vector<Cell>& row = table.rows.emplace_back(std::vector<Cell>{{shown.name(i)}});
    for (size_t g = 0; g < results.gaps.size(); ++g)
      row.push_back({std::isnan(losses[g]) ? "…" : format_fixed(losses[g], 2)});
    if (results.gaps.empty() && !losses.empty())
      row.insert(row.end(), {{format_fixed(shown.loss(i), 3)}, {shown.perplexity(i)}});
    row.resize(table.header.size(), {"…"});
  }
  return {.id = "losses",
          .title = msg(results.gaps.empty() ? "models.losses" : "models.losses.by_gap"),
          .caption = msg("term.loss"),
          .body = std::move(table)};
}

Figure loss_curves(const DecoderScene& shown) {
  const DecoderResults& results = shown.results;
  const bool by_gap = !results.gaps.empty();
  const int first = decoder_view_of(shown.scene) == DecoderView::generate ? results.tokens : 1;
  Lines lines{.x = {.title = msg(by_gap ? "models.axis.gap" : "models.axis.token")},
              .y = {.title = msg("models.axis.loss")}};
  for (int i = 0; i < std::ssize(results.treated); ++i) {
    Series series{.name = shown.name(i), .colour = i};
    const std::vector<float>& losses = results.treated[i].losses;
    for (int at = 0; at < std::ssize(losses); ++at) {
      if (std::isnan(losses[at])) continue;
      series.x.push_back(by_gap ? results.gaps[at] : first + at);
      series.y.push_back(losses[at]);
    }
    if (!series.x.empty()) lines.series.push_back(std::move(series));
  }
  return {.id = "curves",
          .title = msg(by_gap ? "models.losses.by_gap" : "models.curves"),
          .body = std::move(lines)};
}

// The same RoPE under the same scaling, as geometry.
Action to_context_lab(const Scene& scene, const DecoderResults& results) {
  const double target =
      std::min<double>(static_cast<double>(results.trained) * scene.real("factor"), limits::context);
  Fields fields = {{"lab", "context"}, {"model", "smollm2"}, {"length", format_number(std::round(target))}};
  const LayerPositions& known = std::ranges::find(known_models(), "smollm2", &KnownModel::id)->layers[0];
  if (known.spec != results.spec || known.dim != results.head_dim || known.trained != results.trained) {
    fields.insert(fields.end(), {{"encoding", results.spec},
                                 {"dim", std::to_string(results.head_dim)},
                                 {"trained", std::to_string(results.trained)}});
  }
  if (scene.text("scaling") != "none") fields.emplace_back("remedy", scene.text("scaling"));
  return {msg("models.to_context"), fields};
}

}  // namespace

std::optional<DecoderView> decoder_view_of(const Scene& scene) {
  if (std::ranges::count(decoder_view_names, scene.text("view")) == 0) return {};
  return enum_named<DecoderView>(decoder_view_names, scene.text("view"));
}

std::vector<Treatment> treatments_of(const Scene& scene) {
  const std::optional<DecoderView> view = decoder_view_of(scene);
  const std::string& scaling = scene.text("scaling");
  std::vector<Treatment> all(1);
  if (view == DecoderView::distance) {
    for (const char* usual : {"linear", "ntk", "yarn"}) all.push_back({.scaling = usual});
  }
  if (view == DecoderView::distance || view == DecoderView::long_text) {
    if (std::ranges::count(all, scaling, &Treatment::scaling) == 0) all.push_back({.scaling = scaling});
    return all;
  }
  if (!fault_name(scene).empty()) all.push_back({.has_fault = true});
  // A scaling takes the place of the operation, so it mends only a gap.
  if (scene.whole("gap") != 0 && scene.text("positions") == "keep" && scaling != "none")
    all.push_back({.has_fault = true, .scaling = scaling});
  return all;
}

Text treatment_name(const Scene& scene, const Treatment& treatment) {
  if (treatment.scaling == "none") return stage_name(scene, treatment.has_fault ? 1 : 0);
  const Text scaled = msg("models.scaled", msg("choice.remedy." + treatment.scaling), scene.real("factor"));
  return treatment.has_fault ? msg("models.scaled.gap", scaled) : scaled;
}

std::vector<std::string> texts_of(const Scene& scene) {
  if (decoder_view_of(scene) != DecoderView::distance) return {scene.text("text")};
  if (!trim(scene.text("sentence")).empty()) return {std::string(trim(scene.text("sentence")))};
  std::vector<std::string> all;
  for (const char* name : {"keeper", "baker", "train"})
    all.push_back(msg(std::string("example.repeated.") + name).plain(scene.lang()));
  return all;
}

DecoderRequest decoder_request(const Scene& scene, const AgreedCheckpoint& checkpoint, const Assets& assets) {
  const DecoderView view = decoder_view_of(scene).value_or(DecoderView::generate);
  const bool reads_file = view == DecoderView::loss || view == DecoderView::long_text;
  return {.checkpoint = checkpoint,
          .files_revision = assets.files_revision(),
          .view = view,
          .texts = texts_of(scene),
          .file = reads_file ? scene.text("file") : "",
          .most_tokens = scene.count("length"),
          .operation = values_for(scene, operation_parameters()),
          .generation = values_for(scene, generation_parameters()),
          .treatments = treatments_of(scene),
          .factor = scene.real("factor")};
}

Text DecoderScene::name(size_t index) const {
  const bool is_beside_gap = index == 0 && treatments.back().has_fault && scene.whole("gap") != 0;
  if (is_beside_gap) return msg("stage.no_gap");
  const Text usual = treatment_name(scene, treatments[index]);
  return usual.id() == "stage.rope" && is_mispaired(scene, Spec::parse(results.spec)) ? msg("stage.mispaired")
                                                                                      : usual;
}

double DecoderScene::loss(size_t index, size_t first, size_t end) const {
  const std::span<const float> losses = results.treated[index].losses;
  return mean_loss(losses.first(std::min(end, losses.size())).subspan(first));
}

Text DecoderScene::perplexity(size_t index, size_t first, size_t end) const {
  return significant(std::exp(loss(index, first, end)), 3);
}

Report decoder_report(const Scene& scene, const JobState<DecoderResults>& job) {
  const DecoderResults& results = job.result;
  DecoderScene shown{
      .scene = scene, .results = results, .done = job.done, .treatments = treatments_of(scene)};
  shown.treatments.resize(results.treated.size());
  const DecoderView view = decoder_view_of(scene).value_or(DecoderView::generate);
  const DecoderPicture picture = view == DecoderView::generate   ? continuations_picture(shown)
                                 : view == DecoderView::loss     ? passage_picture(shown)
                                 : view == DecoderView::distance ? recall_picture(shown)
                                                                 : long_text_picture(shown);
  const std::string& name = scene.text("view");
  const Text method =
      sentences({msg("models.method." + name), results.is_cut ? msg("models.cut", results.tokens) : Text()});
  Report report{.finding = sentences({job.done ? picture.verdict : msg("finding.working"), method}),
                .measures = picture.measures};
  if (scene.wants("losses")) report.add(losses_table(shown));
  if (scene.wants("curves")) report.add(loss_curves(shown));

  const Text caption = job.done ? picture.verdict : msg("models.asks." + name);
  Figure figure{.id = "picture",
                .title = msg("models.title." + name),
                .caption = caption,
                .body = Diagram{.root = picture.root, .about = sentences({picture.about, method, caption})}};
  const bool is_rope = results.spec != "learned";
  const bool is_far =
      view == DecoderView::distance || view == DecoderView::long_text || scene.whole("gap") != 0;
  if (is_rope && is_far && scene.chosen("figures").empty()) figure.actions = {to_context_lab(scene, results)};
  report.add(std::move(figure));

  hint_operation(results.spec, report);
  report.hints["gap_at"] = {.placeholder = std::to_string(results.gap_at), .stops = counting(results.tokens)};
  if (!is_rope && view != DecoderView::long_text) report.unused({"scaling", "factor"});
  return report;
}

}  // namespace poslab
