// How is attention computed, and what do masks do?
#include <algorithm>

#include "analysis/permutation.h"
#include "base/error.h"
#include "base/limits.h"
#include "figure/kinds/heatmap.h"
#include "figure/kinds/token_row.h"
#include "labs/attention/picture.h"
#include "labs/attention/stack_pass.h"
#include "labs/attention/steps.h"
#include "labs/shared/arithmetic_text.h"
#include "labs/shared/axes.h"
#include "labs/shared/costly_layers.h"
#include "labs/shared/pictures.h"
#include "labs/shared/settings.h"
#include "runtime/lab.h"
#include "scene/common.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

// A sentence as a row of a batch that is `length` tokens long.
TracedPtr in_batch(const Scene& scene, const Spec& spec, const Words& words, int length, int head,
                   Assets& assets) {
  const auto count = static_cast<int>(words.size());
  LayerSetup setup = LayerSetup::of(scene, words, length);
  setup.padding = length - count;
  setup.masks_padding = scene.flag("padding");
  setup.traced_head = head;
  Words tokens = words;
  tokens.resize(length, "[pad]");
  return std::make_shared<const TracedSentence>(TracedSentence{tokens, count, spec, setup.options().attention,
                                                               head, layer_pass(setup, spec, assets), setup});
}

Matrix output_alone(const Scene& scene, const Spec& spec, const Words& words, Assets& assets) {
  if (spec.table()) check_steps(*spec.table(), {std::ssize(words), scene.count("dim")});
  return layer_pass(LayerSetup::of(scene, words, 1), spec, assets).output;
}

TokenRow token_row(const TracedSentence& sentence, const std::string& link) {
  std::vector<Tone> tones(sentence.words, Tone::plain);
  tones.resize(sentence.tokens.size(), Tone::muted);
  return {.tokens = sentence.tokens, .tones = tones, .axis = token_axis({}, link, sentence.tokens)};
}

Text strongest_finding(const Scene& scene, const TracedSentence& sentence) {
  const int query = sentence.followed_in(scene);
  const std::span<const float> weights = sentence.trace().weights.row(query);
  const auto key = std::ranges::max_element(weights) - weights.begin();
  return msg("attention.finding.strongest", sentence.head, sentence.tokens[query], sentence.tokens[key],
             weights[key]);
}

Text padding_finding(const Scene& scene, const Matrix& alone, const TracedSentence& padded, Report& report) {
  const float gap = largest(difference(padded.pass.output.view().row_block(0, padded.words), alone));
  const auto pads = std::ssize(padded.tokens) - padded.words;
  report.measures.emplace_back("padding_error", gap);
  if (pads == 0) return {};
  const char* masked = is_rounding(gap, largest(alone)) ? "attention.finding.padding_masked"
                                                        : "attention.finding.padding_length";
  return msg(scene.flag("padding") ? masked : "attention.finding.padding_unmasked", pads,
             gap_text(gap, largest(alone)));
}

Text edit_finding(const Scene& scene, const Spec& spec, const Words& words, const Matrix& before,
                  Assets& assets, Report& report) {
  Words edited = words;
  if (scene.text("edited").empty()) {
    const std::string word = msg("example.edit").in(scene.lang());
    edited.back() = same_word(word, words.back()) ? "?" : word;
    report.hints["edited"].placeholder = untokenize(edited);
  } else {
    edited = common::tokens(scene, scene.text("edited"), limits::screen_tokens);
  }
  const Matrix after = output_alone(scene, spec, edited, assets);
  const int shared = std::min(before.rows(), after.rows());
  const auto kept = static_cast<int>(std::ranges::mismatch(words, edited, same_word).in1 - words.begin());
  const Matrix change = difference(after.view().row_block(0, shared), before.view().row_block(0, shared));
  const float earlier = largest(change.view().row_block(0, kept));
  report.measures.emplace_back("earlier_rows_change", earlier);

  TokenRow row{.tokens = edited,
               .tones = std::vector(edited.size(), Tone::plain),
               .axis = token_axis({}, "query", edited)};
  for (int i = kept; i < std::ssize(edited); ++i) {
    if (i >= shared || !same_word(words[i], edited[i])) row.tones[i] = Tone::bad;
  }
  edited.resize(shared);
  report.add({.id = "edit.tokens",
              .title = msg("attention.edit"),
              .caption = msg("attention.edit.caption"),
              .span = 6,
              .body = row,
              .controls = {"edited", "causal"}});
  report.add({.id = "edit.change",
              .title = msg("attention.change"),
              .span = 6,
              .body = Heatmap{.values = share(change),
                              .rows = token_axis(msg("axis.token"), "query", edited),
                              .cols = column_axis()}});
  if (kept == 0 || (kept == before.rows() && kept == after.rows())) return {};
  const char* seen = scene.flag("causal") ? "attention.finding.edit_length" : "attention.finding.edit_seen";
  return msg(is_rounding(earlier, largest(before)) ? "attention.finding.edit_hidden" : seen, kept,
             gap_text(earlier, largest(before)));
}

Figure chosen_part(const Scene& scene, const TracedSentence& sentence, Assets& assets) {
  const std::string& part = scene.text("part");
  Figure figure = part == "whole_model"      ? stack_picture(scene, sentence, assets)
                  : part == "token_by_token" ? writing_picture(scene, sentence, assets)
                                             : word_picture(scene, sentence);
  figure.views = choice_actions(scene, "part");
  return figure;
}

Report trace_attention(const Scene& scene, const Spec& whole, Assets& assets) {
  // Only the picture of the whole model has several blocks. The other figures then trace its first.
  const std::vector<Spec> blocks = scene.text("part") == "whole_model" ? whole.blocks() : std::vector{whole};
  if (blocks.size() > StackPass::most_blocks)
    fail("error.too_many_blocks", blocks.size(), StackPass::most_blocks);
  const Spec& spec = blocks[0];
  Report report;
  const int head = chosen_head(scene, scene.count("heads"), report);
  keep_heads_dividing(scene, scene.count("dim"), scene.count("heads"), report);
  const std::array words = {common::tokens(scene, scene.text("text"), limits::screen_tokens),
                            common::tokens(scene, scene.text("second"), limits::screen_tokens)};
  const auto length = static_cast<int>(std::max(words[0].size(), words[1].size()));
  const std::array batch = {in_batch(scene, spec, words[0], length, head, assets),
                            in_batch(scene, spec, words[1], length, head, assets)};
  const size_t shown = scene.text("sentence") == "first" ? 0 : 1;
  const size_t shorter = words[0].size() < words[1].size() ? 0 : 1;

  for (size_t i = 0; i < batch.size(); ++i) {
    const std::string which = i == 0 ? "first" : "second";
    report.add({.id = "batch." + which,
                .title = msg("attention.batch." + which),
                .span = 6,
                .body = token_row(*batch[i], i == shown ? "query" : "partner"),
                .actions = {{msg("attention.follow"), {{"sentence", which}}, i == shown}}});
  }
  add_steps(scene, batch[shown], report);
  Heatmap partner = weights_heatmap(batch[1 - shown]);
  partner.rows.link = "partner";
  partner.cols.link = "partner_key";
  report.add({.id = "partner",
              .title = msg("attention.partner"),
              .caption = msg("attention.partner.caption"),
              .span = 4,
              .body = partner});

  // A sentence without padding has been through the layer alone already.
  const auto alone = [&](size_t i) {
    return batch[i]->words == length ? batch[i]->pass.output : output_alone(scene, spec, words[i], assets);
  };
  const Text padding = padding_finding(scene, alone(shorter), *batch[shorter], report);
  const Text edit = edit_finding(scene, spec, words[shown], alone(shown), assets, report);
  report.finding =
      sentences({blocks.size() > 1 ? msg("attention.finding.first_block", short_name(spec)) : Text(),
                 strongest_finding(scene, *batch[shown]), padding, edit});
  if (scene.wants(picture_id)) report.add(chosen_part(scene, *batch[shown], assets));
  report.finding = sentences({report.finding, no_grid_remark(scene)});
  return report;
}

Report run_attention(const Scene& scene, Assets& assets) {
  if (scene.text("part") != "token_by_token") return with_costly_layers(scene, assets, trace_attention);
  // A model that writes has the mask, and the other figures are of the same model.
  Report report = with_costly_layers(scene.with_defaults({{"causal", "true"}}), assets, trace_attention);
  report.unused({"causal"});
  return report;
}

}  // namespace

Lab attention_lab() {
  Parameter text = common::text("example.attention");
  text.resets = {"edited", "moment"};
  constexpr Placement more = Placement::more;
  return {.id = "attention",
          .group = "learn",
          .parameters = {text,
                         {.key = "second", .initial = msg("example.short")},
                         {.key = "edited", .placement = Placement::figure},
                         common::encoding("sinusoidal"),
                         common::head(),
                         common::causal(),
                         {.key = "padding", .kind = Kind::flag, .initial = "true", .placement = more},
                         common::placed(more, common::dim(8, 256)),
                         common::heads(2),
                         seed_parameter(),
                         common::split(),
                         {.key = "sentence",
                          .kind = Kind::choice,
                          .initial = "first",
                          .choices = {"first", "second"},
                          .placement = Placement::hidden,
                          .resets = {"edited"}},
                         common::pin("query", 1),
                         common::pin("key", 0),
                         common::pin("column", 0),
                         common::pin("feature", 0),
                         part_parameter({"one_word", "whole_model", "token_by_token"}),
                         moment_parameter()},
          .presets = {{"causal", {{"causal", "true"}}},
                      {"padded", {{"sentence", "second"}}},
                      {"unmasked", {{"sentence", "second"}, {"padding", "false"}}},
                      {"rope", {{"encoding", "rope"}}},
                      {"alibi", {{"encoding", "alibi"}}},
                      {"writing",
                       {{"part", "token_by_token"}, {"causal", "true"}, {"text", msg("example.writing")}}},
                      {"window", {{"encoding", "rope + window(2)"}}},
                      {"blocks", {{"part", "whole_model"}, {"encoding", "rope + window(2) | none"}}}},
          .figures = {"batch", "input", "qkv", "scores", "scaled", "masked", "weights", "output", "partner",
                      "edit", "picture"},
          .sections = {{"input", {"input"}},
                       {"projections", {"qkv"}},
                       {"weights", {"scores", "scaled", "masked", "weights", "output"}},
                       {"masks", {"batch", "partner", "edit"}}},
          .upfront = {"text", "encoding", "head"},
          .run = run_attention};
}

}  // namespace poslab
