#include "pretrained/checkpoint.h"

#include <algorithm>
#include <tuple>

#include "base/error.h"
#include "base/limits.h"
#include "formats/array.h"
#include "formats/files.h"
#include "formats/json.h"

namespace poslab {

namespace {

// Whether a server is to send what lies between two tensors, and not be asked anew for the second.
bool comes_with(Files& files, const StoredTensor& first, const StoredTensor& second) {
  constexpr int64_t longest_skip = 1 << 18;  // bytes that take about as long as a new request
  return first.path == second.path &&
         (second.offset - first.offset - first.bytes <= longest_skip || !files.find(first.path)->seekable);
}

}  // namespace

Checkpoint::Checkpoint(Files& files, std::string folder) : files_(files), folder_(std::move(folder)) {
  if (files_.find(folder_ + "/model.safetensors")) {
    tensors_ = read_safetensors(files_, folder_ + "/model.safetensors");
    for (const auto& [name, tensor] : tensors_) shards_[name] = {};
    return;
  }
  const std::string index = folder_ + "/model.safetensors.index.json";
  if (!files_.find(index)) {
    for (const char* pickle : {"pytorch_model.bin", "pytorch_model.bin.index.json"}) {
      if (files_.find(folder_ + "/" + pickle)) fail("error.pickle", pickle);
    }
    fail("error.no_weights");
  }
  const Json root = read_json(files_, index, limits::json_bytes);
  for (const Json& entry : root["weight_map"].items) {
    if (!entry.text.ends_with(".safetensors") || entry.text.find_first_of("/\\?#%") != std::string::npos)
      fail("error.no_shard", excerpt(entry.text));
    shards_[entry.key] = entry.text;
  }
}

const StoredTensor* Checkpoint::find(const std::string& name) {
  for (const char* prefix : {"", "model.", "transformer.", "bert.", "distilbert.", "roberta.", "vit."}) {
    const auto shard = shards_.find(prefix + name);
    if (shard == shards_.end()) continue;
    if (!tensors_.contains(shard->first))
      tensors_.merge(read_safetensors(files_, folder_ + "/" + shard->second));
    if (tensors_.contains(shard->first)) return &tensors_.at(shard->first);
  }
  return nullptr;
}

const StoredTensor& Checkpoint::get(const std::string& name) {
  const StoredTensor* tensor = find(name);
  // Early BERTs call a norm's weight and bias gamma and beta.
  if (const size_t at = name.find("LayerNorm."); !tensor && at != std::string::npos)
    tensor = find(name.substr(0, at) + (name.ends_with("weight") ? "LayerNorm.gamma" : "LayerNorm.beta"));
  if (!tensor) fail("error.no_tensor", name);
  (void)tensor->type();
  return *tensor;
}

void TensorReader::add(const StoredTensor& tensor, Sink sink) {
  const auto location = [](const StoredTensor& stored) { return std::tie(stored.path, stored.offset); };
  const auto after = std::ranges::find_if(
      wanted_, [&](const auto& item) { return location(item.first) > location(tensor); });
  wanted_.emplace(after, tensor, std::move(sink));
  total_ += tensor.bytes;
}

int64_t TensorReader::bytes_to_fetch() const {
  int64_t bytes = 0;
  const StoredTensor* last = nullptr;
  for (const auto& [tensor, sink] : wanted_) {
    int64_t start = 0;  // a server that cannot seek sends all that lies before
    if (last && comes_with(files_, *last, tensor)) {
      start = last->offset + last->bytes;
    } else if (files_.find(tensor.path)->seekable) {
      start = tensor.offset;
    }
    bytes += tensor.offset + tensor.bytes - start;
    last = &tensor;
  }
  return bytes;
}

bool TensorReader::is_seekable() const { return files_.find(wanted_.at(0).first.path)->seekable; }

void TensorReader::read_piece() {
  constexpr int64_t piece_bytes = 2 << 20;  // little enough to keep a job responsive
  constexpr float largest_weight = 1e30F;   // leaves room to add without overflowing
  const auto& [tensor, sink] = wanted_[next_];
  auto last = wanted_.begin() + static_cast<ptrdiff_t>(next_);
  while (last + 1 != wanted_.end() && comes_with(files_, last->first, last[1].first)) ++last;
  const int64_t row_bytes = tensor.shape.back() * static_cast<int64_t>(size_of(tensor.type()));
  const int64_t rows = tensor.bytes / row_bytes;
  Matrix piece(static_cast<int>(std::min(rows - row_, piece_bytes / row_bytes + 1)),
               static_cast<int>(tensor.shape.back()));
  const std::string bytes = read_range(files_, tensor.path, tensor.offset + row_ * row_bytes,
                                       piece.rows() * row_bytes, last->first.offset + last->first.bytes);
  decode_floats(bytes, tensor.type(), piece.values());
  if (!all_finite(piece.values()) || largest(piece) >= largest_weight)
    fail("error.tensor_values", excerpt(tensor.name));
  sink(row_, piece);
  read_ += std::ssize(bytes);
  row_ += piece.rows();
  if (row_ == rows) {
    row_ = 0;
    ++next_;
  }
}

std::string shape_text(const std::vector<int64_t>& shape) { return Array{shape}.shape_text().in(Lang::en); }

}  // namespace poslab
