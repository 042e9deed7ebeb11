// Something done to a pretrained model's positions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/parameter.h"
#include "encoding/spec.h"
#include "model/transformer.h"
#include "numeric/precision.h"
#include "pretrained/cache_settings.h"

namespace poslab {

enum class OperationKind : uint8_t { keep, none, shuffle, shift, sinusoidal, rope, precision };

struct OperationSettings {
  OperationKind kind = OperationKind::keep;
  std::optional<int64_t> by;           // the first position, for `shift` and `precision`
  std::optional<Spec> encoding;        // for `rope`, in place of the model's own
  const Precision* precision = &bf16;  // for `precision`: what positions and frequencies are rounded to
  uint64_t seed = 0;                   // for `shuffle`
  int64_t gap = 0;                     // with any kind: the tokens from `gap_at` on stand so much later
  std::optional<int> gap_at;

  /// From the values of `operation_parameters`.
  static OperationSettings from(const Values& values);
};

/// `positions` (which operation), `by`, `encoding`, `precision`, `seed`, `gap` and `gap_at`.
std::vector<Parameter> operation_parameters();
/// `by`, where it is left open.
int usual_shift(bool is_rope);

/// The tokens that come after the prompt.
struct Continuation {
  int tokens = 0;
  CacheKind cache = CacheKind::keep;
};

/// An operation gives the model other positions, other hooks, or both.
class Operation {
 public:
  /// For a prompt of `length` tokens. Fails if the operation does not suit the model, whose weights it does
  /// not need yet.
  Operation(const OperationSettings& settings, const Transformer& model, int length, Continuation later = {});

  /// Where the model is told that each token stands. Empty if it is told nothing.
  std::vector<double> positions() const;
  /// What `count` tokens from `first` are given.
  Positions positions_of(int first, int count) const;
  /// Each block's, in turn. Only now are the weights needed.
  std::vector<Encoding> encodings() const;

 private:
  void place_tokens(const OperationSettings& settings, Continuation later);
  void require_rows(int rows, bool only_shifted) const;
  void change_rotation(const OperationSettings& settings, int head_dim);

  OperationKind kind_;
  int length_;                      // of the prompt
  const Matrix* table_;             // the model's own, if it has one
  std::vector<int64_t> positions_;  // one for each token
  std::vector<Encoding> encodings_;
};

}  // namespace poslab
