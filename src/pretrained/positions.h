// How a model encodes position, according to its config.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pretrained/config.h"

namespace poslab {

struct Setting {
  Text name;
  Text value;
  Text source;
};

/// The widest head that a config may ask for. Published ones reach 512.
inline constexpr int widest_head = 2048;

enum class LayerType : uint8_t {
  all,
  full_attention,
  sliding_attention,
  encoder,
  decoder,
  indexed_attention,
  hybrid,
  hybrid_sliding,
  main,
  compress
};
/// As configs and JSON spell it. Its message is layers.ID.
std::string id_of(LayerType type);

/// How the pairs of a head are shared among several axes.
enum class AxisOrder : uint8_t {
  none,         // there is one axis
  blocks,       // M-RoPE: one ladder of frequencies, cut into sections
  interleaved,  // M-RoPE: the axes take turns along one ladder
  unknown,      // M-RoPE in some other order, or one that the config does not give
  axial         // each axis has its own columns and its own ladder
};
std::string id_of(AxisOrder order);

/// A setting that neither the config nor its family's code settles.
struct Assumption {
  std::string option;  // of the spec, or "head_dim"
  Text note;           // what was taken, and the key or flag that would settle it
};

/// The layers of one type.
struct LayerPositions {
  LayerType type = LayerType::all;
  std::string spec;     // empty if no spec describes them yet: see `ModelPositions::scheme`
  int dim = 0;          // of a head for RoPE, and of the model for a table
  int64_t trained = 0;  // before any stretching; 0 if the config does not say
  int64_t longest = 0;
  std::vector<Setting> settings;
  std::vector<Assumption> assumed;
  int heads = 0;              // 0 if the config does not say
  int plain_columns = 0;      // of a whole query, that stand before the `dim` columns that RoPE is given
  int axes = 1;               // of a position. With more, `spec` is what text gets, whose axes are all equal
  std::vector<int> sections;  // for each axis, its pairs in M-RoPE, or its columns if `axial`. May be unknown
  AxisOrder order = AxisOrder::none;
  std::string axes_spec;  // `mrope` or `rope2d`, if one of them holds all that the config says

  /// Records that nothing settles `option`. Only the first note for an option is kept.
  void doubt(const std::string& option, const Text& note);
};

struct ModelPositions {
  std::string family;
  std::string scheme = "unknown";  // or the name in the first layers' spec. "rope2d" and "relative" have none
  std::vector<LayerPositions> layers;
  std::vector<Text> notes;
  ConfigFormat format = ConfigFormat::transformers;

  bool is_rope() const { return scheme == "rope"; }
};

ModelPositions read_positions(Config& config);

/// For a family that uses RoPE, or one that is not known but names a base. Otherwise empty.
std::vector<LayerPositions> read_rope(Config& config);
std::vector<LayerPositions> read_params(Config& config);
std::vector<LayerPositions> read_gguf_layers(Config& config);
LayerPositions without_encoding(Config& config);

}  // namespace poslab
