#include "pretrained/evaluation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "base/limits.h"
#include "base/unicode.h"
#include "formats/files.h"

namespace poslab {
namespace {

Lengths lengths_to_score(int tokens, const EvaluationSettings& settings) {
  if (tokens <= settings.first) fail("error.nothing_to_predict", tokens);
  if (settings.prompt >= tokens) fail("error.prompt_too_long", settings.prompt, tokens);
  const int prompt = settings.prompt > 0 ? settings.prompt : tokens;
  return {.prompt = prompt, .later = tokens - prompt};
}

// -log softmax(logits)[target]. A float would lose most of a large vocabulary in the sum.
float loss_of(std::span<const float> logits, int target) {
  const float top = std::ranges::max(logits);
  double sum = 0;
  for (const float logit : logits) sum += std::exp(logit - top);
  return static_cast<float>(std::log(sum) + top - logits[target]);
}

}  // namespace

Evaluation::Evaluation(const PretrainedModel& model, std::vector<int> ids, const OperationSettings& operation,
                       const EvaluationSettings& settings)
    : ids_(std::move(ids)),
      decoder_(model, lengths_to_score(static_cast<int>(ids_.size()), settings), operation, settings.cache),
      next_(settings.first) {
  decoder_.feed(std::span(ids_).first(ids_.size() - 1));  // the last predicts nothing
}

// Token t is predicted from the state of token t - 1.
void Evaluation::step() {
  constexpr int rows_at_once = 16;  // each has a logit for every token of the vocabulary
  const int ready = decoder_.tokens_read() - (next_ - 1);
  if (ready <= 0) {
    if (std::optional<Matrix> states = decoder_.step()) states_ = std::move(*states);
    return;
  }
  const Matrix logits =
      decoder_.logits(states_.view().row_block(states_.rows() - ready, std::min(ready, rows_at_once)));
  for (int row = 0; row < logits.rows(); ++row) losses_.push_back(loss_of(logits.row(row), ids_[next_++]));
}

double mean_loss(std::span<const float> losses) {
  return std::accumulate(losses.begin(), losses.end(), 0.0) / static_cast<double>(losses.size());
}

double perplexity(std::span<const float> losses) { return std::exp(mean_loss(losses)); }

std::string read_passage(Files& files, const std::string& path) {
  const std::string text = decode_text(read_file(files, path, limits::passage_bytes));
  if (!is_utf8(text) || text.find('\0') != std::string::npos) fail("error.passage_encoding", file_name(path));
  std::string passage;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    passage += text[i] == '\r' ? '\n' : text[i];
  }
  return passage;
}

}  // namespace poslab
