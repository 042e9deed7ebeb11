// What each family's code does with positions, and what its config means where it leaves a key out.
#pragma once

#include <array>
#include <string_view>

#include "pretrained/positions.h"

namespace poslab {

/// A key that decides whether a model uses RoPE at all.
struct RopeSwitch {
  std::string_view key;
  std::string_view on;  // as JSON
  bool is_on_by_default = false;
};

struct RopeFamily {
  std::string_view names;  // values of model_type, with spaces between. Empty if the family is not known

  // The defaults. A text_config leaves out whatever is at its default.
  int longest = 0;
  int hidden = 0, heads = 0;
  int head_dim = 0;  // if it is not hidden / heads. With `plain`, qk_rope_head_dim
  int plain = 0;     // qk_nope_head_dim, in latent attention
  double base = 10000;
  double fraction = 1;
  std::string_view block;  // rope_parameters as JSON, if it has a scaling or is by layer type
  std::array<int, 3> sections{};

  // The rotation.
  bool adjacent = false;
  bool backward = false;
  bool partial = false;    // heeds partial_rotary_factor
  bool rounds_up = false;  // an odd rotated width to whole pairs
  bool trailing = false;   // the rotated part is the end of a head
  int axes = 1;
  AxisOrder order = AxisOrder::none;
  bool absent = false;  // the model has no encoding
  RopeSwitch only_if;

  // The keys, where they are not the usual ones.
  std::string_view base_key;          // from before there were blocks
  std::string_view sliding_base_key;  // the same, for sliding layers
  std::string_view fraction_key;      // the only one outside a block that counts, or "none"
  std::string_view adjacent_key;
  bool derives_width = false;   // from the hidden size, whatever head_dim says
  bool new_block_only = false;  // rope_scaling has no effect
  bool fixed = false;           // takes no block from its config
  bool alpha = false;           // `dynamic` with an alpha is a larger base
  bool only_longrope = false;   // and calls it "su" or "yarn" too
  bool double_width = false;    // attention sees the input beside the hidden state

  // The layers.
  bool one_type = false;      // without layer_types, all are of the first type in `block`
  bool scales_all = false;    // a flat block is for sliding layers too
  bool sliding_only = false;  // the others have no RoPE
  bool skips_layers = false;  // by no_rope_layers
  bool first_head = false;    // the others do not turn
  bool learns = false;        // its frequencies
  bool turns_input = false;   // before queries and keys are made from it

  // A model of several parts, whose text model has other defaults here than alone.
  std::string_view text;  // the family of a text_config that names none
  bool lends = false;     // these defaults hold within a text_config too

  bool is_known() const { return !names.empty(); }
};

/// A text model is found with or without its "_text".
const RopeFamily& find_rope_family(std::string_view model_type);

}  // namespace poslab
