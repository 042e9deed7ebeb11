#include "labs/context/jobs.h"

#include <algorithm>

#include "analysis/context_reach.h"
#include "encoding/spec.h"
#include "runtime/job_kind.h"

namespace poslab {
namespace {

class FirstNegativeJob {
 public:
  explicit FirstNegativeJob(const FirstNegativeRequest& request) : length_(request.length) {
    const auto rotation = Spec::parse(request.encoding).rotation();
    pairs_ = rotation->pairs({request.length, request.dim});
    still_ = still_pairs(*rotation, {request.length, request.dim});
  }

  void step(JobState<FirstNegative>& state) {
    constexpr int64_t distances_per_step = 50'000;
    const int64_t last = std::min(next_ + distances_per_step, length_ - 1);
    state.result.distance = first_negative(pairs_, next_, last, still_);
    next_ = last + 1;
    state.progress = static_cast<double>(last) / static_cast<double>(length_);
    state.done = state.result.distance || next_ == length_;
  }

 private:
  int64_t length_;
  std::vector<Pair> pairs_;
  double still_;
  int64_t next_ = 1;
};

ConfigBlock write_config_block(const ConfigBlockRequest& request, Context& /*context*/) {
  return config_block(request.model, {.layers = static_cast<size_t>(request.layers),
                                      .rope = Spec::parse(request.encoding),
                                      .dim = request.dim,
                                      .trained = request.trained,
                                      .target = request.target});
}

}  // namespace

JobKinds context_jobs() {
  return {job_kind<FirstNegativeRequest, FirstNegativeJob>(),
          one_step_job_kind<ConfigBlockRequest, write_config_block>()};
}

}  // namespace poslab
