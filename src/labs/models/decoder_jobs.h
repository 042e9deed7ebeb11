// One job runs every experiment on a decoder, since its treatments share a text and must all be checked
// first.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "labs/shared/model_source.h"
#include "model/tokens.h"

namespace poslab {

enum class DecoderView : uint8_t { generate, loss, distance, long_text };

/// One of the ways in which the model is run. The default is as trained.
struct Treatment {
  bool has_fault = false;  // the request's operation, gap and cache
  std::string scaling = "none";
};

/// What has come of a treatment so far.
struct Treated {
  std::vector<int> generated;
  std::string written;     // the same as text
  bool has_ended = false;  // the model ended the text itself
  /// Of each token but the first. In `generate`, of each token that the model wrote as trained. In
  /// `distance`, the mean on the repeats at each gap, and NaN until there is one.
  std::vector<float> losses;
};

struct DecoderResults {
  Loading loading;
  bool has_begun = false;
  std::string spec;  // the model's own encoding
  int head_dim = 0;
  int64_t trained = 0;           // its length, before any scaling
  std::vector<Treated> treated;  // one for each treatment, less a scaling that has no RoPE to act on

  // Of the text.
  int tokens = 0;
  bool is_cut = false;  // it has more tokens than were read
  Words pieces;         // what each of the first tokens completes
  int gap_at = 0;

  // Of `distance`.
  std::vector<double> gaps;
  double no_recall = 0;  // the mean loss on the sentences when they are first said
  int sentences = 0;     // those that are done
};

struct DecoderRequest {
  static constexpr std::string_view name = "decoder";
  using Result = DecoderResults;

  AgreedCheckpoint checkpoint;
  int files_revision = 0;
  DecoderView view = DecoderView::generate;
  std::vector<std::string> texts;  // only `distance` has several
  std::string file;                // in place of the text
  int most_tokens = 0;             // that `loss` and `long` read
  Fields operation;                // values for `operation_parameters`
  Fields generation;               // and for `generation_parameters`
  std::vector<Treatment> treatments;
  double factor = 1;  // of each scaling
};

}  // namespace poslab
