#include <algorithm>

#include "labs/attention/picture.h"
#include "labs/attention/residual.h"
#include "labs/attention/stack_pass.h"
#include "labs/shared/pictures.h"
#include "labs/shared/vivid_limit.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

using namespace marks;

std::string stage_name(StackStage kind) {
  constexpr std::array names = {"embedding", "positions", "attention", "add_and_norm", "feed_forward"};
  return names.at(static_cast<size_t>(kind));
}

// Counted from 1, for a stage that is in a block.
int block_of(int stage) { return (stage - StackPass::stages_before_blocks) / StackPass::stages_in_block + 1; }

// Each stage is a moment of the player, and the output is the last.
class StackPicture {
 public:
  StackPicture(const TracedSentence& sentence, std::vector<Spec> blocks, const StackPass& pass, int followed,
               int moment)
      : sentence_(sentence),
        blocks_(std::move(blocks)),
        pass_(pass),
        followed_(followed),
        moment_(moment),
        output_(static_cast<int>(pass.stages.size())),
        limit_(vivid_limit(sentence.pass.embeddings)) {}

  Mark whole() const {
    const auto tokens = static_cast<int>(sentence_.tokens.size());
    return either({tower(Window::around(followed_, tokens, 6), /*annotated=*/true).at_least(760),
                   tower(Window::around(followed_, tokens, 3), /*annotated=*/false)});
  }

 private:
  static constexpr float box_width = 164;
  static constexpr float row_height = 25;
  static constexpr float lane_gap = 10;

  float shown(int stage) const { return from_step(moment_, stage); }

  const Spec& block_at(int stage) const { return blocks_[(block_of(stage) - 1) % blocks_.size()]; }
  bool is_mixed() const { return blocks_.size() > 1 || blocks_[0].is_mix(); }

  // Whether the scene's encoding acts in this stage.
  bool is_entry(int stage) const {
    const StackStage kind = pass_.stages[stage].kind;
    const Encoding& encoding = block_at(stage).encoding();
    if (kind == StackStage::positions) return encoding.table != nullptr;
    return kind == StackStage::attention && encoding.acts_in_attention();
  }

  Mark box(int stage, Mark name, Role role) const {
    Mark frame = block(name.small().bold().role(role))
                     .id("stage", stage)
                     .spaced(6, 4)
                     .sized(box_width, row_height)
                     .at_least(128);
    if (stage == moment_) role = Role::accent;
    return role == Role::plain ? frame : frame.role(role);
  }

  Mark stage_box(int stage, bool annotated) const {
    const StackStage kind = pass_.stages[stage].kind;
    Text name = msg("attention.stack." + stage_name(kind));
    Role role = kind == StackStage::attention ? Role::weight : Role::plain;
    if (kind == StackStage::positions) role = is_entry(stage) ? Role::position : Role::muted;
    if (kind == StackStage::positions && !is_entry(stage)) name = msg("attention.stack.no_positions");
    Mark words = label(name).note(msg("attention.stack.step." + stage_name(kind)));
    if (kind == StackStage::attention && is_entry(stage) && !annotated) {
      const Text scheme = inside_attention(block_at(stage));
      words = is_mixed() ? column({words, label(scheme).small().role(Role::position)}).spaced(0, 0)
                         : row({words, label("+"), label(scheme).role(Role::position)}).spaced(4, 0);
    }
    Mark mark = box(stage, words, role);
    if (stage == StackPass::stages_before_blocks) mark.on_press({{"part", "one_word"}});
    return mark;
  }

  // Where each kind of scheme enters. The scene's own are in the colour of positions.
  Mark annotation(int stage) const {
    const StackStage kind = pass_.stages[stage].kind;
    if (kind != StackStage::positions && kind != StackStage::attention) return {};
    Text what = msg("attention.stack.enters." + stage_name(kind));
    if (kind == StackStage::attention && blocks_.size() > 1) {
      what = short_name(block_at(stage));
    } else if (kind == StackStage::attention && blocks_[0].encoding().window > 0) {
      what = inside_attention(blocks_[0]);
    } else if (kind == StackStage::attention && blocks_[0].encoding().offsets) {
      what = msg("attention.stack.enters.offsets");
    }
    return label(what)
        .id("enters", stage)
        .small()
        .role(is_entry(stage) ? Role::position : Role::muted)
        .aligned(Align::right);
  }

  static float lane_width(Window lanes) { return lanes.count <= 3 ? 124 : 88; }
  static Mark lane_sized(Mark mark, Window lanes, float height) {
    return mark.sized(lane_width(lanes), height).at_least(42);
  }

  Mark words(Window lanes) const {
    Marks all;
    for (int t = lanes.first; t < lanes.end(); ++t) {
      Mark word = lane_sized(token(sentence_.tokens[t]), lanes, 30).id("word", t);
      if (t < sentence_.words) word.focus("query", t);
      all.push_back(word.role(t == followed_ ? Role::accent : Role::plain));
    }
    return row(all).spaced(lane_gap, 0);
  }

  Mark vectors(int stage, Window lanes, int cells) const {
    Marks all;
    for (int t = lanes.first; t < lanes.end(); ++t) {
      all.push_back(lane_sized(strip(pass_.stages[stage].vectors.row(t), limit_, cells), lanes, row_height)
                        .id(mark_id("after", stage), t)
                        .role(t == followed_ ? Role::accent : Role::plain)
                        .opacity(t == followed_ ? 1 : 0.4F));
    }
    return row(all).spaced(lane_gap, 0).opacity(shown(stage));
  }

  Mark likeliest_words(Window lanes) const {
    const int most = std::max(1, lanes.count / 2);
    const float width = static_cast<float>(lanes.count) * (lane_width(lanes) + lane_gap) - lane_gap;
    const std::span<const float> all = pass_.probabilities.row(followed_);
    std::vector<float> left(all.begin(), all.end());
    Marks found;
    for (int rank = 0; rank < most && rank < std::ssize(all); ++rank) {
      const auto best = std::ranges::max_element(left) - left.begin();
      left[best] = -1;
      found.push_back(
          row({token(sentence_.tokens[pass_.vocabulary[best]]).small().sized(52, 22),
               lanes.count > 1 ? bar(all[best]).sized(56).role(Role::accent) : Mark(),
               label(whole_percent(all[best])).id("probability", rank).value(all[best]).small().bold()})
              .spaced(5, 0));
    }
    return block(row(found).spaced(28, 0))
        .id("likeliest")
        .spaced(4, 3)
        .sized(width)
        .role(Role::accent)
        .note(msg("attention.stack.step.output"))
        .opacity(shown(output_));
  }

  // The only lines that cross from one word's lane to another's.
  Marks attention_flows(int stage, Window lanes) const {
    Marks flows;
    for (int t = lanes.first; t < lanes.end(); ++t) {
      if (sentence_.attention.mask.hides(followed_, t) || block_at(stage).encoding().is_too_far(followed_, t))
        continue;
      flows.push_back(flow(mark_id(mark_id("after", stage - 1), t),
                           mark_id(mark_id("after", stage), followed_),
                           pass_.stages[stage].weights(followed_, t), Route::down)
                          .id(mark_id("weight", stage), t)
                          .opacity(shown(stage)));
    }
    return flows;
  }

  Marks links_into(int stage, Window lanes) const {
    const std::string here = mark_id("stage", stage);
    const std::string above = mark_id("stage", stage - 1);
    const std::string vector_above = stage == 0 ? "word" : mark_id("after", stage - 1);
    const Mark down =
        arrow(mark_id(vector_above, followed_), mark_id(mark_id("after", stage), followed_), Route::down)
            .role(Role::accent)
            .opacity(shown(stage));
    const StackStage kind = pass_.stages[stage].kind;
    const bool mixes = kind == StackStage::attention && lanes.count > 1;
    Marks links = mixes ? attention_flows(stage, lanes) : Marks{down};
    links.push_back(arrow(above, here, Route::down));
    links.push_back(arrow(mark_id("enters", stage), here, Route::across)
                        .role(is_entry(stage) ? Role::position : Role::muted));
    if (kind == StackStage::add_and_norm)
      links.push_back(residual_link(above, here).note(msg("term.residual")));
    if (kind == StackStage::attention) {
      links.push_back(backdrop(here, mark_id("corner", stage + StackPass::stages_in_block - 1))
                          .role(Role::muted)
                          .opacity(0.7F));
    }
    return links;
  }

  Mark tower(Window lanes, bool annotated) const {
    const Mark side = annotated ? gap(8, 0) : Mark();
    Mark untrained = label(msg("attention.stack.untrained")).small().role(Role::muted);
    std::vector<Marks> rows = {{{},
                                side,
                                heading(msg("attention.picture.words")).id("stage", -1).explains("token"),
                                gap(12, 0).at_least(12),
                                words(lanes)}};
    Marks links;
    for (int stage = 0; stage < output_; ++stage) {
      const StackStage kind = pass_.stages[stage].kind;
      if (kind == StackStage::attention) rows.push_back({gap(0, 6)});
      const bool is_named = annotated && kind == StackStage::feed_forward;
      const Mark name = is_named ? heading(msg("attention.stack.block", block_of(stage))) : Mark();
      rows.push_back(
          {annotated ? annotation(stage) : Mark(),
           {},
           stage_box(stage, annotated),
           {},
           vectors(stage, lanes, annotated ? 8 : 4),
           row({name, gap(1, row_height).id("corner", stage)}).spaced(4, 0).aligned(Align::right)});
      for (const Mark& link : links_into(stage, lanes)) links.push_back(link);
    }
    const Mark last = box(
        output_, label(msg("attention.stack.output")).note(msg("attention.stack.step.output")), Role::plain);
    rows.push_back(
        {annotated ? untrained.aligned(Align::right) : Mark(), {}, last, {}, likeliest_words(lanes)});
    links.push_back(arrow(mark_id("stage", output_ - 1), mark_id("stage", output_), Route::down));
    links.push_back(arrow(mark_id(mark_id("after", output_ - 1), followed_), "likeliest", Route::down)
                        .role(Role::accent)
                        .opacity(shown(output_)));
    return column({grid(rows).spaced(12, annotated && !lanes.is_whole() ? 13 : 15).links(links),
                   annotated ? Mark() : untrained, lanes.remark()})
        .spaced(0, 3);
  }

  const TracedSentence& sentence_;
  std::vector<Spec> blocks_;
  const StackPass& pass_;
  int followed_;
  int moment_;
  int output_;  // the number of the stage after the last block
  float limit_;
};

}  // namespace

Figure stack_picture(const Scene& scene, const TracedSentence& sentence, Assets& assets) {
  LayerSetup block = sentence.setup;
  block.whole_block = true;
  const int followed = sentence.followed_in(scene);
  const std::string& word = sentence.tokens[followed];
  const Spec spec = scene.spec();
  const StackPass pass = block.is_quick() ? run_stack(sentence, spec.encodings(), block.seed)
                                          : finished(StackRequest{spec.text(), sentence.setup}, assets);
  std::vector<Text> steps;
  for (int i = 0; i < std::ssize(pass.stages); ++i) {
    const StackPass::Stage& stage = pass.stages[i];
    const bool adds_nothing = stage.kind == StackStage::positions && !sentence.spec.table();
    steps.push_back(msg(adds_nothing ? "attention.picture.step.no_codes"
                                     : "attention.stack.step." + stage_name(stage.kind)));
    if (i >= StackPass::stages_before_blocks)
      steps.back() = msg("attention.stack.in_block", block_of(i), steps.back());
  }
  steps.push_back(msg("attention.stack.step.output"));
  Player player = step_player(scene, steps);
  player.seconds = 1.4F;
  return {
      .id = "picture",
      .title = msg("attention.stack"),
      .caption = msg("attention.stack.caption", word),
      .body =
          Diagram{
              .root =
                  StackPicture(sentence, spec.blocks(), pass, followed, static_cast<int>(player.now)).whole(),
              .about =
                  msg("attention.stack.about", word, block_of(static_cast<int>(pass.stages.size()) - 1))},
      .player = player};
}

}  // namespace poslab
