#include "base/limits.h"
#include "encoding/schemes/all.h"
#include "numeric/random.h"

namespace poslab {
namespace {

// A learned table before training. Each cell has its own stream, so nothing needs storing.
class Learned final : public TableEncoding {
 public:
  explicit Learned(const Values& options)
      : rows_(options.whole("rows")), random_(Random(options.whole("seed")).stream("learned")) {}

  double code(double position, int column, Shape /*shape*/) const override {
    return random_.stream(static_cast<uint64_t>(position)).stream(column).normal();
  }
  Text formula(int64_t position, int column, Shape /*shape*/) const override {
    return msg("formula.learned", position, column);
  }
  bool trainable() const override { return true; }
  bool continuous() const override { return false; }
  std::optional<int64_t> rows() const override { return rows_; }

 private:
  int64_t rows_;
  Random random_;
};

}  // namespace

Scheme learned_scheme() {
  return {.name = "learned",
          .options = {{.key = "rows",
                       .kind = Kind::integer,
                       .initial = 512,
                       .range = {1, limits::table_cells},
                       .slider = {8, 4096},
                       .logarithmic = true},
                      seed_parameter(Placement::more, "param.table_seed")},
          .make = construct<Learned>};
}

}  // namespace poslab
