// The views that measure a decoder: `generate`, `loss`, `distance` and `long`.
#pragma once

#include <optional>
#include <span>

#include "figure/diagram/mark.h"
#include "labs/models/decoder_jobs.h"
#include "scene/scene.h"

namespace poslab {

/// Empty for the lab's other views.
std::optional<DecoderView> decoder_view_of(const Scene& scene);
/// The first is as trained.
std::vector<Treatment> treatments_of(const Scene& scene);
Text treatment_name(const Scene& scene, const Treatment& treatment);
/// The prompt, the passage, or the sentences to repeat.
std::vector<std::string> texts_of(const Scene& scene);

DecoderRequest decoder_request(const Scene& scene, const AgreedCheckpoint& checkpoint, const Assets& assets);
/// Of a job that has begun.
Report decoder_report(const Scene& scene, const JobState<DecoderResults>& job);

/// What the pictures are drawn from.
struct DecoderScene {
  const Scene& scene;
  const DecoderResults& results;
  bool done;
  std::vector<Treatment> treatments;  // one for each of `results.treated`

  Text name(size_t index) const;
  /// The mean of a treatment's losses, from index `first` up to `end`.
  double loss(size_t index, size_t first = 0, size_t end = SIZE_MAX) const;
  /// The same as a perplexity, to be shown.
  Text perplexity(size_t index, size_t first = 0, size_t end = SIZE_MAX) const;
};

/// A view's picture, with its conclusion.
struct DecoderPicture {
  Mark root;
  Text about;    // what it holds, for those who cannot see it
  Text verdict;  // empty until the job is done
  std::vector<std::pair<std::string, double>> measures;
};

// In text_pictures.cpp.
DecoderPicture continuations_picture(const DecoderScene& shown);
DecoderPicture passage_picture(const DecoderScene& shown);
// In curve_pictures.cpp.
DecoderPicture recall_picture(const DecoderScene& shown);
DecoderPicture long_text_picture(const DecoderScene& shown);

}  // namespace poslab
