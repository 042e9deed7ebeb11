#include "pretrained/decoder.h"

#include <algorithm>

#include "base/assert.h"
#include "base/error.h"
#include "base/limits.h"

namespace poslab {
namespace {

constexpr double step_work = 2e9;  // multiply-adds: a tenth of a second in WebAssembly
constexpr int fewest_rows = 16;    // below this, reading the weights takes longer than the arithmetic
constexpr int most_rows = 128;

// The multiply-adds of one token in one block, if it sees `keys` keys.
double token_work(const TransformerConfig& config, double keys) {
  const double weights = 1.0 * config.dim *
                         (2.0 * (config.heads + config.key_head_count()) * config.head_width() +
                          (config.gated ? 3.0 : 2.0) * config.hidden);
  return weights + 2 * keys * config.heads * config.head_width();
}

const Transformer& able_to_decode(const PretrainedModel& model, Lengths lengths) {
  const TransformerConfig& config = model.transformer().config();
  if (!config.causal) fail("error.not_decoder");
  if (lengths.total() > limits::text_tokens)
    fail("error.too_many_tokens", lengths.total(), limits::text_tokens);
  return model.transformer();
}

}  // namespace

Decoder::Decoder(const PretrainedModel& model, Lengths lengths, const OperationSettings& operation,
                 const CacheSettings& cache)
    : model_(able_to_decode(model, lengths)),
      lengths_(lengths),
      cache_settings_(cache),
      operation_(operation, model_, lengths.prompt, {.tokens = lengths.later, .cache = cache.kind}) {
  const TransformerConfig& config = model_.config();
  model.require_room(lengths.total(),
                     2.0 * sizeof(float) * config.layers * config.key_head_count() * config.head_width());
}

void Decoder::feed(std::span<const int> ids) {
  ids_.insert(ids_.end(), ids.begin(), ids.end());
  assert_that(std::ssize(ids_) <= lengths_.total(), "Decoder::feed: more tokens than its lengths allow");
}

// The prompt is read in chunks, which give the numbers of one pass over it. Later tokens come one by one.
void Decoder::begin_chunk() {
  const TransformerConfig& config = model_.config();
  const bool in_prompt = read_ < lengths_.prompt;
  const int affordable = static_cast<int>(step_work / token_work(config, read_)) / fewest_rows * fewest_rows;
  const int waiting = std::min(static_cast<int>(ids_.size()), lengths_.prompt) - read_;
  const int rows = in_prompt ? std::min(waiting, std::clamp(affordable, fewest_rows, most_rows)) : 1;

  positions_ = {.queries = operation_.positions_of(read_, rows),
                .keys = operation_.positions_of(0, read_ + rows)};
  // As in Transformers, frequencies that follow the length go by the tokens that are given together.
  const Positions together = in_prompt ? operation_.positions_of(0, lengths_.prompt) : positions_.queries;
  options_ = {.heads = config.heads, .mask = {.causal = true}, .rotation_length = together.extent()};
  if (!in_prompt) options_.mask.padding = cache_settings_.dropped(read_);

  if (encodings_.empty()) encodings_ = operation_.encodings();
  const std::vector<int> tokens(ids_.begin() + read_, ids_.begin() + read_ + rows);
  Tape tape(false);
  stream_ = std::move(model_.embed(tape, tokens, positions_.queries, encodings_[0].table.get())->value);
}

void Decoder::run_block() {
  const TransformerConfig& config = model_.config();
  if (layer_ == std::ssize(caches_))
    caches_.emplace_back(config.key_head_count(), config.head_width(), lengths_.total());
  options_.cache = &caches_[layer_];
  Tape tape(false);
  const Tensor x = transformer_block(tape, tape.constant(std::move(stream_)), config, model_.block(layer_),
                                     positions_, encodings_[layer_ % encodings_.size()], options_);
  stream_ = std::move(x->value);
  ++layer_;
}

std::optional<Matrix> Decoder::step() {
  const TransformerConfig& config = model_.config();
  if (layer_ == 0) begin_chunk();
  const double block_work = std::max(stream_.rows(), fewest_rows) * token_work(config, read_);
  const int end = std::min(config.layers, layer_ + std::max(1, static_cast<int>(step_work / block_work)));
  while (layer_ < end) run_block();
  if (layer_ < config.layers) return {};
  layer_ = 0;
  read_ += stream_.rows();
  return std::move(stream_);
}

Matrix Decoder::logits(ConstView states) const {
  Tape tape(false);
  Matrix all = std::move(model_.read_out(tape, tape.constant(Matrix(states)), /*length=*/1)->value);
  if (!all_finite(all.values())) fail("error.model_overflow");
  return all;
}

double Decoder::progress() const {
  const TransformerConfig& config = model_.config();
  const auto work_up_to = [&](double tokens) {
    const double later = std::max(tokens - lengths_.prompt, 0.0);
    return (tokens + later * (fewest_rows - 1)) * token_work(config, tokens / 2);
  };
  const double begun = layer_ == 0 ? 0 : 1.0 * stream_.rows() * layer_ / config.layers;
  return work_up_to(read_ + begun) / work_up_to(lengths_.total());
}

}  // namespace poslab
