// The matrices of one attention head as figures, each cell with its arithmetic.
#pragma once

#include <algorithm>
#include <memory>

#include "encoding/spec.h"
#include "figure/kinds/heatmap.h"
#include "figure/report.h"
#include "labs/shared/costly_layers.h"
#include "scene/scene.h"

namespace poslab {

struct TracedSentence {
  Words tokens;  // with the padding
  int words;     // without it
  Spec spec;
  AttentionOptions attention;
  int head;
  LayerPass pass;
  LayerSetup setup;  // that gave `pass`

  const HeadTrace& trace() const { return pass.heads[head]; }
  /// The scene's `query`, or the last word if that is padding or lies beyond.
  int followed_in(const Scene& scene) const { return std::min(scene.count("query"), words - 1); }
  /// What an offset hook adds to a score, before it is scaled.
  float offset_terms(int query, int key) const {
    return trace().with_offsets(query, key) - trace().scores(query, key);
  }
  bool adds_to_values() const { return spec.encoding().offsets && spec.encoding().offsets->adds_to_values(); }
  /// By the mask, or by the encoding's window.
  bool hides(int query, int key) const {
    return attention.mask.hides(query, key) || spec.encoding().is_too_far(query, key);
  }
  /// Of a key that is hidden from the query.
  Text why_hidden(int query, int key) const;
};

using TracedPtr = std::shared_ptr<const TracedSentence>;

/// From the embeddings to the head's output.
void add_steps(const Scene& scene, const TracedPtr& sentence, Report& report);

Heatmap weights_heatmap(const TracedPtr& sentence);

}  // namespace poslab
