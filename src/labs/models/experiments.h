// What the decoder's job does for each view.
#pragma once

#include <memory>

#include "labs/models/decoder_jobs.h"
#include "pretrained/pretrained_model.h"

namespace poslab {

class DecoderExperiment {
 public:
  virtual ~DecoderExperiment() = default;
  /// A fraction of a second, once the weights are read.
  virtual void step(JobState<DecoderResults>& state) = 0;
};

/// Fails, before the weights are read, if the model or the text will not do. `request` and `model` must
/// outlive it.
std::unique_ptr<DecoderExperiment> begin_experiment(const DecoderRequest& request, PretrainedModel& model,
                                                    Files& files, DecoderResults& results);

/// For a gap that the reader has not placed: the first token of the sentence that starts nearest to the
/// middle, or else the middle.
int usual_gap_at(const Words& pieces);

}  // namespace poslab
