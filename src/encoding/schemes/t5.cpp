#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "encoding/schemes/all.h"
#include "numeric/random.h"

namespace poslab {
namespace {

class T5 final : public BiasEncoding {
 public:
  explicit T5(const Values& options)
      : buckets_(options.count("buckets")),
        max_distance_(options.real("max_distance")),
        random_(Random(options.whole("seed")).stream("t5")) {
    if (2 * max_distance_ <= buckets_) fail("error.t5_distance", max_distance_, buckets_);
  }

  double bias(int64_t offset, Head head) const override {
    return random_.stream(head.index).stream(bucket_of(offset, head.causal)).normal();
  }
  Text formula(int64_t offset, Head head) const override {
    return msg("formula.t5", bucket_of(offset, head.causal), offset);
  }
  std::optional<int> bucket(int64_t offset, bool causal) const override { return bucket_of(offset, causal); }
  int buckets() const override { return buckets_; }

 private:
  int bucket_of(int64_t offset, bool causal) const {
    if (causal) return by_distance(std::max<int64_t>(-offset, 0), buckets_);
    return (offset > 0 ? buckets_ / 2 : 0) + by_distance(std::abs(offset), buckets_ / 2);
  }

  // Half of the buckets hold one distance each, and the others widen logarithmically.
  int by_distance(int64_t distance, int buckets) const {
    const int exact = buckets / 2;
    if (distance < exact) return static_cast<int>(distance);
    const double share = std::log(static_cast<double>(distance) / exact) / std::log(max_distance_ / exact);
    // The nudge keeps a distance that lies exactly on a boundary from rounding into the bucket before.
    return std::min(buckets - 1, exact + static_cast<int>(std::min(share, 1.0) * (buckets - exact) + 1e-9));
  }

  int buckets_;
  double max_distance_;
  Random random_;
};

}  // namespace

Scheme t5_scheme() {
  return {
      .name = "t5",
      .options =
          {{.key = "buckets", .kind = Kind::integer, .initial = 32, .range = {4, 4096}, .slider = {4, 64}},
           {.key = "max_distance",
            .kind = Kind::integer,
            .initial = 128,
            .range = {3, 1 << 24},
            .slider = {33, 1024},
            .logarithmic = true,
            .placement = Placement::more},
           seed_parameter(Placement::more, "param.table_seed")},
      .make = construct<T5>};
}

}  // namespace poslab
