#include "pretrained/pretrained_model.h"

#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "encoding/spec.h"
#include "formats/files.h"
#include "tokenizers/text_stream.h"

namespace poslab {
namespace {

using Blank = Weights::Blank;

// WebAssembly's addresses have 32 bits.
double most_weight_bytes() {
  if constexpr (sizeof(void*) == 4) return limits::browser_weight_bytes;
  constexpr double usable_share = 0.8;  // of the memory: the system and the activations need the rest
  return usable_share * static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
         static_cast<double>(sysconf(_SC_PAGESIZE));
}

// Several blanks may lie side by side in one tensor.
std::vector<int64_t> stored_shape(const std::vector<Blank>& parts, bool inputs_first) {
  const Blank& part = parts[0];
  const int64_t cols = int64_t{part.cols} * std::ssize(parts);
  if (part.is_linear)
    return inputs_first ? std::vector<int64_t>{part.rows, cols} : std::vector<int64_t>{cols, part.rows};
  return part.name.find('.') == std::string::npos ? std::vector<int64_t>{part.rows, cols}
                                                  : std::vector<int64_t>{cols};
}

// Layers and tables of tokens are held as panels of the stored type. The rest is small, and float32.
bool is_token_table(const Blank& part) { return part.name == "embedding" || part.name == "unembedding"; }

// Without the panels' padding, which depends on the processor, as a limit should not.
double held_bytes(const Blank& part, const StoredTensor* stored) {
  const bool keeps_type = stored && (part.is_linear || is_token_table(part));
  return static_cast<double>(size_of(keeps_type ? stored->type() : FloatType::float32)) * part.rows *
         part.cols;
}

int64_t panel_bytes(const Blank& part, FloatType type) {
  if (is_token_table(part)) return Panels::bytes(part.cols, part.rows, type);
  return part.is_linear ? Panels::bytes(part.rows, part.cols, type) : 0;
}

void fill_blank(const Blank& part, FloatType type, bool inputs_first, int first, ConstView rows,
                HugePages& memory) {
  Node& node = *part.tensor;
  const auto panels = [&](int height, int width) {
    return Panels(height, width, type, memory.take(panel_bytes(part, type)));
  };
  if (is_token_table(part)) {
    if (first == 0) node.panels = panels(part.cols, part.rows);
    node.panels.set(0, first, rows, /*transpose=*/true);
  } else if (part.is_linear) {
    if (first == 0) node.panels = panels(part.rows, part.cols);
    node.panels.set(inputs_first ? first : 0, inputs_first ? 0 : first, rows, !inputs_first);
  } else {
    if (first == 0) node.value = Matrix(part.rows, part.cols);
    copy(rows, node.value.view().row_block(first, rows.rows));
  }
}

}  // namespace

Config folder_config(Files& files, const std::string& folder) {
  if (files.find(folder + "/config.json")) return Config::read(files, folder);
  for (const char* ending : {".bin", ".pt", ".pth", ".ckpt", ".pkl"}) {
    if (folder.ends_with(ending)) fail("error.pickle", file_name(folder));
  }
  throw Error(msg("error.no_folder", file_name(folder)), Fault::missing_file);
}

PretrainedModel::PretrainedModel(Files& files, const std::string& folder)
    : files_(files), folder_(folder), reader_(files) {
  Config config = folder_config(files, folder);
  check_runnable(config);
  Checkpoint checkpoint(files, folder);
  architecture_ = read_architecture(config, checkpoint);
  transformer_ = std::make_unique<Transformer>(architecture_.config,
                                               std::vector{Spec::parse(architecture_.spec).encoding()});
  plan(checkpoint);
}

void PretrainedModel::plan(Checkpoint& checkpoint) {
  std::map<std::string, std::vector<Blank>> by_tensor;
  double bytes = 0;
  for (const Blank& blank : transformer_->weights().blanks()) {
    const std::string name = architecture_.stored_name(blank.name);
    by_tensor[name].push_back(blank);
    bytes += held_bytes(blank, checkpoint.find(name));
  }
  if (bytes > most_weight_bytes())
    fail("error.model_too_large", format_bytes(bytes), format_bytes(most_weight_bytes()));
  weight_bytes_ = static_cast<int64_t>(bytes);
  int64_t in_panels = 0;
  const bool inputs_first = architecture_.stores_inputs_first;
  for (const auto& [name, parts] : by_tensor) {
    const StoredTensor& tensor = checkpoint.get(name);
    if (tensor.shape != stored_shape(parts, inputs_first))
      fail("error.tensor_shape", name, shape_text(tensor.shape),
           shape_text(stored_shape(parts, inputs_first)));
    for (const Blank& part : parts) in_panels += panel_bytes(part, tensor.type());
    reader_.add(tensor, [this, parts, type = tensor.type(), inputs_first](int first, ConstView rows) {
      const auto width = static_cast<int>(rows.cols / parts.size());
      for (int i = 0; i < std::ssize(parts); ++i)
        fill_blank(parts[i], type, inputs_first, first, rows.col_block(i * width, width), memory_);
    });
  }
  memory_ = HugePages(in_panels);
}

int64_t PretrainedModel::bytes_to_fetch() const {
  int64_t bytes = reader_.bytes_to_fetch();
  for (const std::string& path : Tokenizer::files_in(files_, folder_)) bytes += files_.find(path)->size;
  return bytes;
}

void PretrainedModel::require_room(int tokens, double bytes_each) const {
  const double room = most_weight_bytes() - static_cast<double>(weight_bytes_);
  if (tokens * bytes_each > room)
    fail("error.cache_too_large", tokens, format_bytes(tokens * bytes_each),
         static_cast<int>(room / bytes_each));
}

int PretrainedModel::most_tokens(int limit) const {
  return transformer_->learned_table() ? std::min(limit, architecture_.config.positions) : limit;
}

std::vector<int> PretrainedModel::tokenize(std::string_view text) {
  if (!tokenizer_) tokenizer_ = Tokenizer::read(files_, folder_);
  return tokenizer_->encode(text);
}

void PretrainedModel::read_tokenizer_if_any() {
  try {
    tokenize("");
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): ids then stand for the tokens
  }
}

std::vector<std::string> PretrainedModel::pieces(std::span<const int> ids) const {
  TextStream stream;
  std::vector<std::string> all;
  for (const int id : ids) all.push_back(stream.add(token_bytes(id)));
  return all;
}

std::string PretrainedModel::decode(std::span<const int> ids) const { return join(pieces(ids), ""); }

std::vector<int> PretrainedModel::encode(std::string_view text, int most) {
  std::vector<int> ids = tokenize(text);
  check_ids(ids, most);
  return ids;
}

void PretrainedModel::check_ids(const std::vector<int>& ids, int most) const {
  const TransformerConfig& config = architecture_.config;
  if (ids.empty()) fail("error.no_ids");
  if (architecture_.spec == "learned" && std::ssize(ids) > config.positions)
    fail("error.text_too_long", ids.size(), config.positions);
  if (std::ssize(ids) > most) fail("error.too_many_tokens", ids.size(), most);
  if (std::ranges::max(ids) >= config.vocabulary)
    fail("error.token_id", std::ranges::max(ids), config.vocabulary);
}

}  // namespace poslab
