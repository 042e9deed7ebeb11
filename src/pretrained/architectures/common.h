// What the architectures share in reading a config.
#pragma once

#include <string>

#include "pretrained/architecture.h"

namespace poslab {

/// What a family's config means where it leaves a key out.
struct DefaultSizes {
  int vocabulary = 0;
  int dim = 0;
  int heads = 0;
  int hidden = 0;  // if it is not 4 dim
  int layers = 0;
  int positions = 0;
  const char* activation = "";
  int key_heads = 0;  // if it is not `heads`
  int head_dim = 0;   // if it is not dim / heads
};

/// Bounds a size that has no tighter limit, so that a product of two stays far from overflowing.
inline constexpr int largest_size = 1 << 24;

int read_size(Config& config, const Keys& keys, int otherwise, int most = largest_size);
TransformerConfig read_sizes(Config& config, const DefaultSizes& usual);
/// The first of `architectures`, such as "BertForMaskedLM", or empty.
std::string class_name(const Config& config);
/// Causal, normalised before each part, and predicting the next token. `tied` is the family's default.
void make_decoder(Architecture& model, Config& config, Checkpoint& checkpoint, bool tied);

}  // namespace poslab
