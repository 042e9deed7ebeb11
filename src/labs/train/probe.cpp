#include "labs/train/probe.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "figure/kinds/heatmap.h"
#include "figure/kinds/token_row.h"
#include "labs/shared/axes.h"
#include "labs/shared/encoding_figures.h"
#include "labs/shared/reading.h"
#include "labs/shared/settings.h"
#include "labs/train/contestant_recipe.h"
#include "scene/spec_name.h"

namespace poslab {
namespace {

std::vector<int> probe_input(const Scene& scene, const TransformerRecipe& recipe, Report& report) {
  const Task& task = *recipe.task;
  Random random = Random(0).stream("probe");
  std::vector<int> tokens = task.draw(random, recipe.length);
  report.hints["text"].placeholder = join(spelled(tokens, task.symbols, task.symbol_width), " ");
  if (trim(scene.text("text")).empty()) return tokens;
  tokens.clear();
  const bool single = task.symbol_width == 1;
  for (const std::string& symbol : tokenize(to_half_width(scene.text("text")), recipe.test_lengths.back(),
                                            single ? Split::characters : Split::spaces)) {
    int token = 0;
    while (token < task.vocabulary() && lowercase(task.symbol(token)) != lowercase(symbol)) ++token;
    if (token == task.vocabulary())
      fail("error.unknown_word", symbol, single ? Text(task.symbols) : msg("train.symbols." + task.name));
    tokens.push_back(token);
  }
  return tokens;
}

std::vector<int> probe_sentence(const Scene& scene, const WordTask& task, Report& report) {
  const std::vector<int>& example = task.example().sentences[0].tokens;
  report.hints["text"].placeholder = task.written(example);
  return language_of(scene.text("text")) ? task.read(scene.text("text")) : example;
}

struct Reply {
  Words tokens;
  Text title;
  Words said;
  std::vector<Tone> tones;  // one for each that it said
  Matrix weights;           // of the chosen head
};

// A negative `wanted` asks for nothing.
Tone tone_of(int answer, int wanted) {
  if (wanted < 0) return Tone::muted;
  return answer == wanted ? Tone::good : Tone::bad;
}

Reply reply_to_symbols(const Transformer& model, const TransformerRecipe& recipe,
                       const std::vector<int>& input, int layer, int head) {
  const Task& task = *recipe.task;
  Reply reply{.tokens = spelled(input, task.symbols, task.symbol_width)};
  Tape tape;
  const Pass pass{.positions = recipe.positions(static_cast<int>(input.size())),
                  .watch = [&](int at, auto& heads) {
                    if (at == layer) reply.weights = heads[head].weights;
                  }};
  const std::vector<int> answers = best_columns(model.forward(tape, input, pass)->value);
  const std::vector<int> wanted = task.answer(input);
  Tally tally;
  tally.count(answers, wanted);
  for (size_t i = 0; i < answers.size(); ++i) reply.tones.push_back(tone_of(answers[i], wanted[i]));
  reply.title = msg("train.answer", tally.right, tally.total);
  reply.said = spelled(answers, task.answers);
  return reply;
}

Reply reply_to_words(const Transformer& model, const TransformerRecipe& recipe, const std::vector<int>& input,
                     int layer, int head, Lang lang) {
  const WordTask& task = *recipe.words;
  const Reading reading = read_sentence(recipe, model, input);
  const int answer = reading.answer();
  return {.tokens = task.spelled(input),
          .title = msg("words.answer", percent(reading.chances[answer])),
          .said = {task.answers[answer].in(lang)},
          .tones = {tone_of(answer, task.answer_to(input).value_or(-1))},
          .weights = reading.weights[layer * recipe.config.heads + head]};
}

}  // namespace

Words spelled(const std::vector<int>& tokens, std::string_view symbols, size_t width) {
  Words words;
  for (const int token : tokens) words.emplace_back(token < 0 ? "·" : symbols.substr(token * width, width));
  return words;
}

void add_probe(const Scene& scene, const std::vector<Contestant>& field, Report& report) {
  const size_t chosen = std::min<size_t>(scene.count("inspect"), field.size() - 1);
  TransformerRecipe recipe = recipe_of(field[chosen]);
  recipe.spec = scene.resolve(recipe.spec);
  const std::vector<int> input =
      recipe.words ? probe_sentence(scene, *recipe.words, report) : probe_input(scene, recipe, report);
  const int head = chosen_head(scene, recipe.config.heads, report);
  const int depth = recipe.config.layers;
  const int layer = std::min(scene.count("layer"), depth - 1);
  report.hints["layer"] = {.unused = depth == 1, .stops = counting(depth)};
  const std::vector<double>& weights = field[chosen].runs[0]->result.weights;
  const char* how = recipe.words ? "words.probe" : "train.probe.note";
  Figure note{.id = "probe",
              .title = msg("train.probe"),
              .body = Note{msg(weights.empty() ? "runs.wait" : how)},
              .controls = {"text", "head"}};
  if (depth > 1) note.controls.emplace_back("layer");
  for (size_t i = 0; i < field.size(); ++i)
    note.actions.push_back({field[i].name, {{"inspect", std::to_string(i)}}, i == chosen});
  report.add(std::move(note));
  if (weights.empty()) return;

  const auto model = recipe.model(weights);
  const Reply reply = recipe.words ? reply_to_words(*model, recipe, input, layer, head, scene.lang())
                                   : reply_to_symbols(*model, recipe, input, layer, head);
  const Words& tokens = reply.tokens;
  report.add({.id = "probe.input",
              .title = msg("train.input"),
              .span = 6,
              .body = TokenRow{.tokens = tokens, .axis = token_axis({}, "query", tokens)}});
  const Axis answer_axis = token_axis({}, recipe.task->pooled ? "answer" : "query", reply.said);
  report.add({.id = "probe.answer",
              .title = reply.title,
              .span = 6,
              .body = TokenRow{reply.said, reply.tones, answer_axis}});
  Heatmap map{share(reply.weights), Meaning::probability, 1, token_axis(msg("axis.query"), "query", tokens),
              token_axis(msg("axis.key"), "key", tokens)};
  const std::vector<Spec> blocks = recipe.spec.blocks();
  const Spec& block = blocks[layer % blocks.size()];
  map.masked = hidden_cells(recipe.config.causal, block.encoding().window);
  report.add({.id = "probe.attention",
              .title = depth == 1 ? msg("train.attention", head)
                                  : msg("train.attention.layer", head, layer, short_name(block)),
              .body = std::move(map)});
}

}  // namespace poslab
