#include "labs/models/experiments.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <list>

#include "base/error.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "encoding/rope_options.h"
#include "pretrained/evaluation.h"
#include "pretrained/generation.h"

namespace poslab {
namespace {

// Makes the settings of each treatment.
class Treatments {
 public:
  Treatments(const DecoderRequest& request, const PretrainedModel& model, DecoderResults& results)
      : request_(request), own_(Spec::parse(model.architecture().spec)), gap_at_(results.gap_at) {
    const TransformerConfig& config = model.transformer().config();
    const bool is_scaled = has_rope() && own_.uses("original");
    trained_ = results.trained = is_scaled ? own_.options().whole("original") : config.positions;
    results.spec = own_.text();
    results.head_dim = config.head_dim;
    for (const Treatment& treatment : request.treatments) {
      if (has_rope() || treatment.scaling == "none") results.treated.emplace_back();
    }
  }

  bool has_rope() const { return is_scalable(own_); }

  OperationSettings operation(size_t index, Fields fields = {}) const {
    const Treatment& treatment = request_.treatments[index];
    fields.emplace_back("seed", field(request_.operation, "seed"));
    if (treatment.has_fault) {
      fields = request_.operation;
      if (field(fields, "gap") != "0") fields.emplace_back("gap_at", std::to_string(gap_at_));
    }
    if (treatment.scaling != "none") {
      const Spec scaled = unstretched(own_).with({{"scaling", treatment.scaling},
                                                  {"factor", exact_number(request_.factor)},
                                                  {"original", std::to_string(trained_)}});
      fields.insert(fields.end(), {{"positions", "rope"}, {"encoding", scaled.text()}});
    }
    return OperationSettings::from(Values(operation_parameters(), fields));
  }

  GenerationSettings generation(size_t index) const {
    GenerationSettings settings =
        GenerationSettings::from(Values(generation_parameters(), request_.generation));
    if (!request_.treatments[index].has_fault) settings.cache = {};
    return settings;
  }

 private:
  const DecoderRequest& request_;
  Spec own_;
  int gap_at_;
  int64_t trained_ = 0;
};

// The losses of one text under each treatment. They take turns, so that only one cache is in memory.
class Scoring final : public DecoderExperiment {
 public:
  /// With a `prompt`, only the tokens after it are scored, as if they were generated.
  Scoring(const PretrainedModel& model, const std::vector<int>& ids, const Treatments& treatments,
          size_t count, int prompt = 0) {
    for (size_t i = 0; i < count; ++i) {
      EvaluationSettings settings;
      if (prompt > 0) settings = {.prompt = prompt, .cache = treatments.generation(i).cache, .first = prompt};
      waiting_.emplace_back(model, ids, treatments.operation(i), settings);
    }
  }

  void step(JobState<DecoderResults>& state) override {
    std::vector<Treated>& all = state.result.treated;
    const size_t index = all.size() - waiting_.size();
    Evaluation& evaluation = waiting_.front();
    evaluation.step();
    if (evaluation.losses().size() > all[index].losses.size()) all[index].losses = evaluation.losses();
    state.progress = (static_cast<double>(index) + evaluation.progress()) / static_cast<double>(all.size());
    if (evaluation.done()) waiting_.pop_front();
    state.done = waiting_.empty();
  }

 private:
  std::list<Evaluation> waiting_;
};

// Each treatment continues the prompt, and then reads what the model wrote as trained.
class Continuing final : public DecoderExperiment {
 public:
  Continuing(const PretrainedModel& model, std::vector<int> prompt, Treatments treatments, size_t count)
      : model_(model), prompt_(std::move(prompt)), treatments_(std::move(treatments)) {
    for (size_t i = 0; i < count; ++i) {
      const OperationSettings operation = treatments_.operation(i);
      const GenerationSettings settings = treatments_.generation(i);
      writers_.push_back(std::make_unique<Generation>(model, prompt_, operation, settings));
      // Scoring needs one position more than writing. If there is none, it fails now.
      (void)Decoder(model, {.prompt = static_cast<int>(prompt_.size()), .later = settings.tokens}, operation,
                    settings.cache);
    }
  }

  void step(JobState<DecoderResults>& state) override {
    constexpr double writing_share = 0.5;  // of the time
    if (scoring_) {
      scoring_->step(state);
      state.progress = std::lerp(writing_share, 1, state.progress);
      return;
    }
    // The one that is furthest behind goes next, so the texts grow side by side.
    const auto next = std::ranges::min_element(
        writers_, {}, [](const auto& one) { return one->done() ? 2 : one->progress(); });
    Generation& writer = **next;
    if (writer.done()) return begin_scoring();
    state.progress = writing_share * writer.progress();
    writer.step();
    Treated& treated = state.result.treated[next - writers_.begin()];
    if (writer.generated().size() == treated.generated.size()) return;
    treated = {.generated = writer.generated(), .has_ended = writer.has_ended()};
    Words pieces = model_.pieces(treated.generated);
    if (treated.has_ended) pieces.pop_back();
    treated.written = join(pieces, "");
  }

 private:
  void begin_scoring() {
    std::vector<int> ids = prompt_;
    ids.insert(ids.end(), writers_[0]->generated().begin(), writers_[0]->generated().end());
    scoring_.emplace(model_, ids, treatments_, writers_.size(), static_cast<int>(prompt_.size()));
    writers_.clear();
  }

  const PretrainedModel& model_;
  std::vector<int> prompt_;
  Treatments treatments_;
  std::vector<std::unique_ptr<Generation>> writers_;
  std::optional<Scoring> scoring_;
};

// Each sentence is said once, and then twice with each gap between, under each treatment.
class Recalling final : public DecoderExperiment {
 public:
  Recalling(const DecoderRequest& request, PretrainedModel& model, DecoderResults& results)
      : model_(model), treatments_(request, model, results) {
    (void)Decoder(model, {.prompt = 1}, {}, {});  // fails now, for an encoder
    if (!treatments_.has_rope()) fail("models.error.table_distance", results.trained);
    for (const std::string& text : request.texts) {
      const bool needs_space = !text.empty() && is_utf8(text.substr(text.size() - 1));  // Chinese does not
      Repeated sentence{.once = model.encode(text, limits::screen_tokens),
                        .twice = model.encode(text + (needs_space ? " " : "") + text, limits::tokens)};
      if (sentence.once.size() < 2 || sentence.twice.size() < sentence.once.size() + 2)
        fail("models.error.short_sentence");
      sentences_.push_back(std::move(sentence));
    }
    const double farthest = static_cast<double>(results.trained) * std::max(least_stretch, request.factor);
    const double unit = std::max(1.0, round_to_digits(farthest / gap_units.back(), 1));
    for (const int units : gap_units) results.gaps.push_back(units * unit);
    for (Treated& treated : results.treated) treated.losses.assign(gap_units.size(), NAN);
  }

  void step(JobState<DecoderResults>& state) override {
    DecoderResults& results = state.result;
    const size_t count = results.treated.size();
    const size_t repeats = count * gap_units.size();
    const Repeated& sentence = sentences_[results.sentences];
    // Run 0 is the first saying.
    const size_t treatment = run_ == 0 ? 0 : (run_ - 1) % count;
    const size_t gap = run_ == 0 ? 0 : coarse_to_fine[(run_ - 1) / count];
    if (!evaluation_) begin_run(sentence, treatment, results.gaps[gap]);
    evaluation_->step();
    if (!evaluation_->done()) return;

    const auto with_this = [&](double mean) {
      const double loss = mean_loss(evaluation_->losses());
      return results.sentences == 0 ? loss : mean + (loss - mean) / (results.sentences + 1);
    };
    if (run_ == 0) {
      results.no_recall = with_this(results.no_recall);
    } else {
      float& mean = results.treated[treatment].losses[gap];
      mean = static_cast<float>(with_this(mean));
    }
    evaluation_.reset();
    run_ = (run_ + 1) % (repeats + 1);
    if (run_ == 0) ++results.sentences;
    state.progress = (results.sentences + static_cast<double>(run_) / static_cast<double>(repeats + 1)) /
                     static_cast<double>(sentences_.size());
    state.done = results.sentences == std::ssize(sentences_);
  }

 private:
  static constexpr double least_stretch = 4;  // the gaps reach about so many trained lengths, or the factor
  static constexpr std::array gap_units = {0, 1, 4, 8, 12, 16, 24, 32};
  static constexpr std::array<size_t, gap_units.size()> coarse_to_fine = {0, 3, 5, 7, 2, 4, 6, 1};

  struct Repeated {
    std::vector<int> once, twice;
  };

  void begin_run(const Repeated& sentence, size_t treatment, double gap) {
    const auto gap_at = static_cast<int>(sentence.once.size());
    if (run_ == 0) {
      evaluation_.emplace(model_, sentence.once, treatments_.operation(0));
      return;
    }
    // Nothing tells the model that a repeat is coming, so its first token is left out.
    evaluation_.emplace(
        model_, sentence.twice,
        treatments_.operation(treatment, {{"gap", format_number(gap)}, {"gap_at", std::to_string(gap_at)}}),
        EvaluationSettings{.first = gap_at + 1});
  }

  const PretrainedModel& model_;
  Treatments treatments_;
  std::vector<Repeated> sentences_;
  size_t run_ = 0;  // of this sentence
  std::optional<Evaluation> evaluation_;
};

// The tokens of the text or the file, of which only the start is read if it is long.
std::vector<int> text_ids(const DecoderRequest& request, PretrainedModel& model, Files& files,
                          DecoderResults& results) {
  if (request.view == DecoderView::generate) return model.encode(request.texts.at(0), limits::screen_tokens);
  const std::string text = request.file.empty() ? request.texts.at(0) : read_passage(files, request.file);
  const int most = model.most_tokens(request.most_tokens);
  // Tokenizing a whole book would hold up a cancel, and tokens are far shorter than this on average.
  constexpr size_t bytes_per_token = 32;
  std::string_view rest = text;
  while (!rest.empty() && text.size() - rest.size() < bytes_per_token * most) take_codepoint(rest);
  std::vector<int> ids = model.tokenize(text.substr(0, text.size() - rest.size()));
  results.is_cut = !rest.empty() || std::ssize(ids) > most;
  ids.resize(std::min<size_t>(ids.size(), most));
  model.check_ids(ids, most);
  return ids;
}

// For a gap that the reader has not placed: the first token of the sentence that starts nearest to the
// middle, or else the middle.
int usual_gap_at(const Words& pieces) {
  const auto count = static_cast<int>(pieces.size());
  const int middle = std::max(1, count / 2);
  const auto starts_sentence = [&](int token) {
    return token > 0 && token < count &&
           std::ranges::any_of(
               std::array{".", "!", "?", "\n", "。", "！", "？"},
               [&](const char* stop) { return pieces[token - 1].ends_with(stop); });
  };
  for (int away = 0; away <= middle; ++away) {
    if (starts_sentence(middle + away)) return middle + away;
    if (starts_sentence(middle - away)) return middle - away;
  }
  return middle;
}

}  // namespace

std::unique_ptr<DecoderExperiment> begin_experiment(const DecoderRequest& request, PretrainedModel& model,
                                                    Files& files, DecoderResults& results) {
  results = {};  // an earlier try may have waited for a file
  if (request.view == DecoderView::distance) return std::make_unique<Recalling>(request, model, results);
  const std::vector<int> ids = text_ids(request, model, files, results);
  results.tokens = static_cast<int>(ids.size());
  results.pieces = model.pieces(ids);
  const std::string gap_at = field(request.operation, "gap_at");
  results.gap_at = gap_at.empty() ? usual_gap_at(results.pieces) : std::stoi(gap_at);
  results.pieces.resize(std::min(results.tokens, limits::screen_tokens));

  const Treatments treatments(request, model, results);
  const size_t count = results.treated.size();
  if (request.view == DecoderView::long_text && count < request.treatments.size())
    fail("error.has_no_rope", request.treatments.back().scaling);
  if (request.view == DecoderView::generate)
    return std::make_unique<Continuing>(model, ids, treatments, count);
  return std::make_unique<Scoring>(model, ids, treatments, count);
}

}  // namespace poslab
