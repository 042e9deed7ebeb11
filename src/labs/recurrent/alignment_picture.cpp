// Attention between a decoder and an encoder, in the letters of Bahdanau et al. 2014 (arXiv 1409.0473).
#include <algorithm>

#include "labs/recurrent/picture.h"

namespace poslab {
namespace {

using namespace marks;

class AlignmentPicture {
 public:
  AlignmentPicture(const Decoded& decoded, int now, Alignment alignment)
      : decoded_(decoded),
        now_(now),
        step_(decoded.steps[now]),
        alignment_(alignment),
        strongest_(best_columns(step_.weights->value)[0]),
        inputs_(Window::around(strongest_, decoded.inputs(), most)),
        outputs_(Window::around(now, decoded.outputs(), most)) {}

  int strongest() const { return strongest_; }
  float weight(int j) const { return step_.weights->value(0, j); }

  Mark whole(const Scene& scene, const JobState<TrainingResult>& run) const {
    return column({either({wide(), narrow()}), arithmetic(),
                   small_print(scene, decoded_, run, inputs_, outputs_)})
        .spaced(0, 4);
  }

 private:
  static constexpr int most = 12;

  float score(int j) const { return step_.scores->value(0, j); }

  static Mark title(const char* name, const char* letter, Role role, const char* term) {
    return row({heading(msg(std::string("recurrent.alignment.") + name)).role(role).explains(term),
                variable(letter)})
        .spaced(6, 0)
        .role(role)
        .aligned(Align::right);
  }

  static Mark named_state(const char* letter, int index, std::span<const float> state,
                          std::optional<Role> role, int neighbours) {
    Mark box = block(column({indexed(letter, index, role.value_or(Role::plain)),
                             state_strip(state, neighbours).sized(0, 20)})
                         .spaced(0, 0))
                   .spaced(6, 4);
    return role ? box.role(*role) : box;
  }

  Mark input(int j) const {
    return token(decoded_.source[j])
        .id("input", j)
        .role(j == strongest_ ? Role::weight : Role::plain)
        .sized(0, 28);
  }

  Mark encoder_state(int j) const {
    return named_state("h", j + 1, decoded_.encoded.states->value.row(j), Role::key, inputs_.count)
        .id("encoder", j);
  }

  // The state after `t` outputs. That before the present output asks, so it is the query.
  Mark decoder_state(int t) const {
    const Tensor state = t == 0 ? decoded_.encoded.start.hidden : decoded_.steps[t - 1].state;
    return named_state("s", t, state->value.row(0), t == now_ ? std::optional(Role::query) : std::nullopt,
                       outputs_.count + 1)
        .id("decoder", t)
        .opacity(from_step(now_ + 1, t));
  }

  Mark score_of(int j) const { return number_label(score(j), 1).id("score", j).role(Role::query); }

  Mark weight_of(int j) const {
    const Text share = whole_percent(weight(j));
    return label(share)
        .id("weight", j)
        .value(weight(j))
        .bold()
        .role(Role::weight)
        .focus("source", j)
        .note(msg("recurrent.alignment.note", decoded_.output[now_], decoded_.source[j], share));
  }

  Mark context() const {
    return named_state("c", now_ + 1, step_.context->value.row(0), Role::weight, outputs_.count + 1)
        .id("context")
        .reveals("decoding");
  }

  Mark output(int t) const { return written(decoded_, t).opacity(t <= now_ ? 1 : 0); }

  // Those that both layouts have. The weights flow from their spouts into the mark `sum`.
  Marks lines(std::string_view sum, Route route) const {
    Marks links = {flow("context", mark_id("decoder", now_ + 1), {}, Route::down)
                       .id("told")
                       .headed()
                       .sized(3)
                       .role(Role::weight)};
    for (int j = inputs_.first; j < inputs_.end(); ++j) {
      links.push_back(arrow(mark_id("input", j), mark_id("encoder", j)));
      // Every input has its line, even where its weight is too small to give it a thickness.
      links.push_back(flow(mark_id("spout", j), sum, {}, route).sized(1).role(Role::weight).opacity(0.3F));
      links.push_back(flow(mark_id("spout", j), sum, weight(j), route).id("gather", j));
    }
    for (int t = outputs_.first; t < outputs_.end(); ++t) {
      links.push_back(arrow(mark_id("decoder", t), mark_id("decoder", t + 1)).opacity(from_step(now_, t)));
      links.push_back(arrow(mark_id("decoder", t + 1), mark_id("output", t)));
    }
    return links;
  }

  Mark asking(std::string_view end) const {
    return flow(mark_id("decoder", now_), end, {}, Route::down).id("asking").dashed().role(Role::query);
  }

  Mark wide() const {
    const Mark query = block(indexed("s", now_, Role::query)).spaced(10, 1).role(Role::query).id("query");
    std::vector<Marks> columns = {
        {{},
         title("encoder", "h", Role::key, "encoder"),
         title("scores", "e", Role::query, "alignment"),
         title("weights", "α", Role::weight, "weight"),
         gap(0, 16),
         title("context", "c", Role::weight, "context"),
         gap(0, 4),
         title("decoder", "s", Role::query, "decoder")},
        {{}, {}, query, {}, {}, {}, gap(1, 1).id("corner"), decoder_state(outputs_.first)}};
    // A thick band that runs almost level would cover what it joins.
    const Mark clearance = gap(0, 7);
    const Mark mouth = column({clearance, context()}).spaced(0, 0).id("mouth");
    const int count = std::max(inputs_.count, outputs_.count);
    Marks links = {
        asking("corner"), arrow("corner", "query").dashed().role(Role::query),
        arrow("query", mark_id("score", inputs_.first)).role(Role::query),
        backdrop(mark_id("score", inputs_.first), mark_id("score", inputs_.end() - 1)).role(Role::query)};
    for (int i = 0; i < count; ++i) {
      const int j = inputs_.first + i;
      const int t = outputs_.first + i;
      Marks cells(4);
      if (j < inputs_.end())
        cells = {input(j), encoder_state(j), score_of(j),
                 column({weight_of(j), clearance}).spaced(0, 0).id("spout", j)};
      cells.insert(cells.end(), {{}, i == inputs_.count / 2 ? mouth : Mark(), {}});
      if (t < outputs_.end()) cells.insert(cells.end(), {decoder_state(t + 1), output(t)});
      columns.push_back(cells);
      links.push_back(arrow(mark_id("encoder", j), mark_id("score", j)).role(Role::key));
      links.push_back(arrow(mark_id("score", j), mark_id("weight", j)));
      links.push_back(arrow(mark_id("encoder", j - 1), mark_id("encoder", j)).role(Role::key));
      links.push_back(arrow(mark_id("encoder", j), mark_id("encoder", j - 1)).role(Role::key));
    }
    const auto across = static_cast<float>(count);
    return transposed_grid(columns)
        .spaced(std::clamp(260 / across, 18.0F, 64.0F), count > 10 ? 11 : 13)
        .at_least(170 + 64 * across)
        .links(links)
        .links(lines("mouth", Route::down));
  }

  // The inputs stand in a table, and of the decoder only the present step is drawn.
  Mark narrow() const {
    std::vector<Marks> rows = {{{},
                                variable("h").role(Role::key).explains("encoder"),
                                variable("e").role(Role::query).explains("alignment"),
                                variable("α").role(Role::weight).explains("weight")}};
    for (int j = inputs_.first; j < inputs_.end(); ++j)
      rows.push_back({input(j), encoder_state(j), score_of(j),
                      row({weight_of(j), gap(8, 0).at_least(8)}).spaced(0, 0).id("spout", j)});
    Marks so_far;
    for (int t = outputs_.first; t < now_; ++t) so_far.push_back(token(decoded_.output[t]).role(Role::muted));
    const Mark table = row({grid(rows).spaced(16, 4), gap(30, 0).at_least(30),
                            label("Σ").large().id("sum").role(Role::weight)})
                           .spaced(2, 0);
    const Mark step = grid({{{}, context()},
                            {decoder_state(now_), decoder_state(now_ + 1)},
                            {wrapping(so_far).spaced(3, 3).at_least(170), output(now_)}})
                          .spaced(24, 18);
    return column({table, gap(0, 10), step})
        .links({asking(mark_id("score", inputs_.end() - 1)).headed(),
                flow("sum", "context", {}, Route::down).headed().sized(3).role(Role::weight)})
        .links(lines("sum", Route::across));
  }

  // For the strongest weight.
  Mark arithmetic() const {
    const int j = strongest_ + 1;
    const Mark s = indexed("s", now_, Role::query);
    const Mark h = indexed("h", j, Role::key);
    const Mark match = alignment_ == Alignment::dot
                           ? group({s, label("·"), h})
                           : group({variable("v"), label("· tanh"),
                                    brackets({variable("W"), s, label("+"), variable("U"), h})});
    const auto each = [](const char* letter, Role role) {
      return subscript(variable(letter), variable("j")).role(role);
    };
    const Mark shares = fraction(group({label("exp"), indexed("e", j, Role::query)}),
                                 group({sum_over(variable("j")), label("exp"), each("e", Role::query)}));
    const Mark alpha = number_label(weight(strongest_)).role(Role::weight);
    const Mark sum = group({sum_over(variable("j")), each("α", Role::weight), each("h", Role::key)});
    return panel(wrapping({formula({indexed("e", j, Role::query), label("="), match, label("="),
                                    number_label(score(strongest_), 1).role(Role::query)}),
                           formula({indexed("α", j, Role::weight), label("="), shares, label("="), alpha}),
                           formula({indexed("c", now_ + 1, Role::weight), label("="), sum, label("="),
                                    group({alpha, h, decoded_.inputs() > 1 ? label("+ …") : Mark()})})})
                     .spaced(48, 6))
        .spaced(12, 2)
        .grows();
  }

  const Decoded& decoded_;
  int now_;  // the output that is being written, from 0
  const DecoderStep& step_;
  Alignment alignment_;
  int strongest_;
  Window inputs_;
  Window outputs_;
};

}  // namespace

Figure alignment_picture(const Scene& scene, const Decoded& decoded, const JobState<TrainingResult>& run,
                         Alignment alignment) {
  const int step = decoded.step_in(scene);
  const AlignmentPicture picture(decoded, step - 1, alignment);
  const std::string& word = decoded.output[step - 1];
  const std::string& source = decoded.source[picture.strongest()];
  const int input = picture.strongest() + 1;
  const Text look = msg("recurrent.alignment.look", step, input);
  return {.title = msg("choice.part.alignment"),
          .caption = sentences({msg("recurrent.alignment.caption"), once_trained(run, look)}),
          .body = Diagram{.root = picture.whole(scene, run), .about = msg("recurrent.alignment.about")},
          .player = word_player("output_step", decoded.outputs(), step,
                                msg("recurrent.alignment.writing", step, word, source, input))};
}

}  // namespace poslab
