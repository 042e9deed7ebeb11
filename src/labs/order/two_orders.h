// Two sentences through the same untrained layer, and the steps of the proof that compares them.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "analysis/permutation.h"
#include "figure/report.h"
#include "model/layer.h"
#include "runtime/assets.h"
#include "scene/scene.h"

namespace poslab {

/// One of the two sentences. Its `ids` are places in the first, so a word lights up in both.
struct OrderedSentence {
  Words tokens;
  std::vector<int> ids;
  LayerPass pass;

  int count() const { return static_cast<int>(tokens.size()); }
};

struct TwoOrders {
  OrderedSentence first;
  OrderedSentence second;
  Matching matching;
  AttentionOptions attention;
  int64_t window = 0;  // of the encoding
  int head = 0;
  float size = 0;  // of the largest output
};

TwoOrders run_both_orders(const Scene& scene, const Spec& spec, Assets& assets, Report& report);

/// The change of scene when a token of the second sentence is dragged. Places count from `first_drawn`.
std::function<Fields(int from, int to)> token_mover(const TwoOrders& both, int first_drawn = 0);

/// For each output of the first sentence, the place of an equal one in the second. Empty if any has none.
/// A bag does not know which of two equal words is which, so this goes by the numbers alone.
Order equal_outputs(const TwoOrders& both);

/// The matrices of the proof, in the order of the choices of `step`.
enum class ProofStep : uint8_t { input, queries, scores, weights, output };
inline constexpr std::array proof_step_names = {"x", "q", "s", "a", "o"};
inline const char* step_name(ProofStep step) { return proof_step_names[static_cast<size_t>(step)]; }

/// Scores and weights have a token for each column too, so P moves their columns as well as their rows.
inline bool moves_columns(ProofStep step) { return step == ProofStep::scores || step == ProofStep::weights; }

/// The terms of `spec` that act at that step, or at any, and the causal mask if it does. Empty if none.
Text position_sources(const Spec& spec, const TwoOrders& both, std::optional<ProofStep> step = {});

/// What one step claims about a reordering, beside what was computed.
struct ProofClaim {
  ProofClaim(const TwoOrders& both, ProofStep step);

  bool holds() const { return is_rounding(gap, size); }

  const Matrix& original;  // of the first sentence
  const Matrix& actual;    // of the second
  Matrix claimed;          // `original`, moved by P
  float size;              // of the largest entry
  float gap;               // the largest between `claimed` and `actual`
};

}  // namespace poslab
