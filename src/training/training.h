// The loop that trains every model.
#pragma once

#include <cstdint>
#include <span>

#include "base/job.h"
#include "training/adam.h"

namespace poslab {

struct Tally {
  int right = 0;
  int total = 0;

  /// A negative target does not count.
  void count(int chosen, int target);
  void count(std::span<const int> chosen, std::span<const int> targets);
  double share() const { return total > 0 ? static_cast<double>(right) / total : 0; }
};

struct Schedule {
  int steps = 0;
  double rate = 0.01;
  uint64_t seed = 0;
};

/// Its state has the series `step`, `loss` and `accuracy`, and at the end `weights`. It fails if it diverges.
class Training : public Job {
 public:
  explicit Training(const Schedule& schedule)
      : schedule_(schedule), batches_(Random(schedule.seed).stream("batches")) {}

  void step(JobState& state) final;

 protected:
  virtual Weights& weights() = 0;

  /// The loss on a fresh batch.
  virtual Tensor practise(Tape& tape, Random& random, Tally& tally) = 0;

  /// Adds whatever is worth watching while it learns.
  virtual void watch(JobState& /*state*/) {}

  /// Tests the trained model, on draws that are the same for every seed.
  virtual void examine(Random& random, JobState& state) = 0;

 private:
  Schedule schedule_;
  Random batches_;
  Adam adam_;
  int taken_ = 0;
};

}  // namespace poslab
