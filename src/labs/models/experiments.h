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

}  // namespace poslab
