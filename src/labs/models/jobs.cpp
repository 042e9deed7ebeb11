#include "labs/models/jobs.h"

#include <mutex>
#include <utility>

#include "base/limits.h"
#include "labs/models/experiments.h"
#include "pretrained/prediction.h"
#include "runtime/job_kind.h"

namespace poslab {
namespace {

OutputKind output_kind(const TransformerConfig& config) {
  if (config.output_layer == OutputLayer::none) return OutputKind::embedding;
  return config.causal ? OutputKind::next_token : OutputKind::class_label;
}

// Ends the job, if it would download more than was agreed.
std::shared_ptr<PretrainedModel> open_agreed(ModelCache& models, const AgreedCheckpoint& checkpoint,
                                             int files_revision, Loading& loading, JobStatus& status) {
  const bool remote = checkpoint.allowed.has_value();
  auto model = models.open(checkpoint.path, remote ? "" : std::to_string(files_revision));
  if (remote && !model->weights().done()) {
    loading.needs = checkpoint.shortfall(model->bytes_to_fetch(), model->weights().is_seekable());
    status.done = loading.needs.has_value();
  }
  return model;
}

class ModelRunJob {
 public:
  ModelRunJob(ModelRunRequest request, Context& context)
      : request_(std::move(request)), models_(context.models) {}

  void step(JobState<ModelRun>& state) {
    const std::scoped_lock lock(models_.mutex());
    if (ids_.empty()) return prepare(state);
    if (!model_->weights().done()) return read_some(model_->weights(), state.result.loading, state);
    state.result.loading = {};
    run_pass(state.result);
    state.done = passes_ == 2 * ids_.size();
    if (state.done) summarise(state.result);
  }

 private:
  // A text that will not do is refused before the weights are fetched.
  void prepare(JobState<ModelRun>& state) {
    model_ = open_agreed(models_, request_.checkpoint, request_.files_revision, state.result.loading, state);
    if (state.done) return;
    std::vector<std::vector<int>> all;
    for (const std::string& sentence : request_.sentences)
      all.push_back(model_->encode(sentence, limits::screen_tokens));
    ids_ = std::move(all);
    outcomes_.resize(ids_.size());
  }

  void run_pass(ModelRun& run) {
    const size_t sentence = passes_ / 2;
    const size_t stage = passes_ % 2;
    const std::vector<int>& ids = ids_[sentence];
    const Operation operation(
        OperationSettings::from(Values(parameters_, stage == 0 ? Fields() : request_.operation)),
        model_->transformer(), static_cast<int>(ids.size()));
    Prediction prediction =
        predict(*model_, ids, operation, {.heads = sentence == 0, .head = request_.head.value_or(-1)});
    if (sentence == 0) {
      run.offset_weights[stage] = std::move(prediction.offset_weights);
      run.attention[stage] = std::move(prediction.attention);
      run.positions = operation.positions();
    }
    outcomes_[sentence].outputs[stage] = std::move(prediction.output);
    ++passes_;
  }

  void summarise(ModelRun& run) {
    constexpr size_t most_named = 5;
    const TransformerConfig& config = model_->transformer().config();
    run.kind = output_kind(config);
    run.multi_label = model_->architecture().multi_label;
    run.spec = model_->architecture().spec;
    run.layers = config.layers;
    run.heads = config.heads;
    run.most_positions = config.positions;
    run.sentences = std::move(outcomes_);
    for (size_t s = 0; s < ids_.size(); ++s) {
      for (const int id : ids_[s]) run.sentences[s].tokens.push_back(model_->token_text(id));
      if (run.kind == OutputKind::embedding) continue;
      for (const std::vector<float>& logits : run.sentences[s].outputs) {
        for (const int index : top_indices(logits, most_named))
          run.names.push_back({.index = index, .name = output_name(*model_, index)});
      }
    }
  }

  ModelRunRequest request_;
  ModelCache& models_;
  std::vector<Parameter> parameters_ = operation_parameters();
  std::shared_ptr<PretrainedModel> model_;
  std::vector<std::vector<int>> ids_;  // of each sentence
  std::vector<Outcome> outcomes_;      // they are large, and so are reported only once
  size_t passes_ = 0;
};

class DecoderJob {
 public:
  DecoderJob(DecoderRequest request, Context& context) : request_(std::move(request)), context_(context) {}

  void step(JobState<DecoderResults>& state) {
    const std::scoped_lock lock(context_.models.mutex());
    DecoderResults& results = state.result;
    if (!experiment_) {
      model_ =
          open_agreed(context_.models, request_.checkpoint, request_.files_revision, results.loading, state);
      if (!state.done) experiment_ = begin_experiment(request_, *model_, context_.files, results);
      return;
    }
    if (!model_->weights().done()) return read_some(model_->weights(), results.loading, state);
    if (!std::exchange(results.has_begun, true)) state.progress = 0;
    experiment_->step(state);
  }

 private:
  DecoderRequest request_;
  Context& context_;
  std::shared_ptr<PretrainedModel> model_;
  std::unique_ptr<DecoderExperiment> experiment_;
};

}  // namespace

JobKinds models_jobs() {
  return {job_kind<ModelRunRequest, ModelRunJob>(), job_kind<DecoderRequest, DecoderJob>()};
}

}  // namespace poslab
