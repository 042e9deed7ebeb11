#include "pretrained/operation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/error.h"
#include "base/limits.h"
#include "numeric/precision.h"

namespace poslab {
namespace {

// RoPE with given frequencies, at given positions.
class PlacedRope final : public Encoding {
 public:
  PlacedRope(std::vector<Pair> pairs, double gain, std::vector<double> positions)
      : ladder_(std::move(pairs), gain), positions_(std::move(positions)) {}
  void turn(View x, Places /*places*/) const override { ladder_.turn(x, {.positions = positions_}); }

 private:
  struct Ladder final : RotaryEncoding {
    Ladder(std::vector<Pair> given, double factor) : all(std::move(given)), size(factor) {}
    std::vector<Pair> pairs(Shape /*head*/) const override { return all; }
    Text formula(int64_t /*position*/, int /*pair*/, Shape /*head*/) const override { return {}; }
    double gain() const override { return size; }
    std::vector<Pair> all;
    double size;
  };

  Ladder ladder_;
  std::vector<double> positions_;
};

double root_mean_square(const Matrix& m) {
  return std::sqrt(dot(m.values(), m.values()) / static_cast<double>(m.values().size()));
}

}  // namespace

std::vector<Parameter> operation_parameters() {
  return {{.key = "positions",
           .kind = Kind::choice,
           .initial = "keep",
           .choices = {"keep", "none", "shuffle", "shift", "sinusoidal", "rope", "precision"}},
          {.key = "by",
           .kind = Kind::integer,
           .range = {0, limits::context},
           .slider = {1, 50000},
           .logarithmic = true},
          {.key = "encoding", .kind = Kind::encoding, .choices = {"rope"}},
          {.key = "precision", .kind = Kind::choice, .initial = "bf16", .choices = {"bf16", "fp16", "fp32"}},
          seed_parameter(Placement::main)};
}

int usual_shift(bool is_rope) { return is_rope ? 4000 : 100; }

Operation::Operation(const Values& settings, const Transformer& model, int length)
    : length_(length), positions_(length) {
  const std::string& kind = settings.text("positions");
  const Matrix* table = model.learned_table();
  const bool shifted = kind == "shift" || kind == "precision";
  std::iota(positions_.begin(), positions_.end(),
            !shifted                      ? 0
            : settings.text("by").empty() ? usual_shift(!table)
                                          : settings.real("by"));
  for (Random random = Random(settings.whole("seed")).stream("positions");
       kind == "shuffle" && length > 1 && std::ranges::is_sorted(positions_);)
    std::ranges::copy(random.permutation(length), positions_.begin());
  if (table ? kind == "rope" || kind == "precision" : kind == "sinusoidal")
    fail(table ? "error.has_no_rope" : "error.has_no_table", kind);
  table ? on_table(kind, *table) : on_rope(kind, settings, model);
  if (kind == "none") positions_.clear();
}

void Operation::on_table(const std::string& kind, const Matrix& table) {
  const auto last = static_cast<int64_t>(std::ranges::max(positions_));
  if (last >= table.rows()) fail("error.shift_too_far", last, table.rows() - 1, table.rows() - length_);
  codes_ = Matrix(length_, table.cols());
  if (kind == "sinusoidal") {
    // At its usual size, a sinusoid would simply drown the words.
    const Matrix waves = Spec::parse("sinusoidal").as<TableEncoding>()->table({length_, table.cols()});
    return add(waves, codes_, static_cast<float>(root_mean_square(table) / root_mean_square(waves)));
  }
  for (int r = 0; r < length_ && kind != "none"; ++r)
    copy(table.view().row_block(static_cast<int>(positions_[r]), 1), codes_.view().row_block(r, 1));
}

void Operation::on_rope(const std::string& kind, const Values& settings, const Transformer& model) {
  const Spec spec = kind == "rope" && !settings.text("encoding").empty()
                        ? Spec::parse(settings.text("encoding"))
                        : model.spec();
  const auto rope = spec.as<RotaryEncoding>();
  if (!rope) fail("error.needs_rope", spec.scheme().name);
  std::vector<Pair> pairs =
      rope->pairs({static_cast<int64_t>(std::ranges::max(positions_)) + 1, model.config().head_dim});
  if (kind == "precision") {
    const Precision& type = **std::ranges::find(precisions, settings.text("precision"), &Precision::name);
    for (Pair& pair : pairs) pair.frequency = type.round(pair.frequency);
    for (double& position : positions_) position = type.round(position);
    if (std::isinf(positions_.back())) fail("error.position_overflow", type.name, type.largest);
  }
  encoding_ = std::make_unique<PlacedRope>(std::move(pairs), rope->gain(),
                                           kind == "none" ? std::vector<double>(length_) : positions_);
}

}  // namespace poslab
