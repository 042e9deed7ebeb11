#include "pretrained/operation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/enum_names.h"
#include "base/error.h"
#include "base/limits.h"
#include "encoding/table_store.h"

namespace poslab {
namespace {

constexpr std::array<std::string_view, 7> operation_names = {"keep",       "none", "shuffle",  "shift",
                                                             "sinusoidal", "rope", "precision"};

// A rotation whose frequencies are held in a narrow format. They are those for the prompt's length.
class RoundedRotation final : public RotationHook {
 public:
  RoundedRotation(const RotationHook& exact, Shape head, const Precision& format)
      : pairs_(exact.pairs(head)), gain_(exact.gain()) {
    for (Pair& pair : pairs_) pair.frequency = format.round(pair.frequency);
  }

  std::vector<Pair> pairs(Shape /*head*/) const override { return pairs_; }
  Text formula(int64_t position, int pair, Shape /*head*/) const override {
    return msg("formula.scaled", position, pairs_[pair].frequency);
  }
  double gain() const override { return gain_; }

 private:
  std::vector<Pair> pairs_;
  double gain_;
};

double root_mean_square(const Matrix& m) {
  return std::sqrt(dot(m.values(), m.values()) / static_cast<double>(m.values().size()));
}

}  // namespace

std::vector<Parameter> operation_parameters() {
  return {{.key = "positions",
           .kind = Kind::choice,
           .initial = "keep",
           .choices = {operation_names.begin(), operation_names.end()}},
          {.key = "by",
           .kind = Kind::integer,
           .range = {0, limits::context},
           .slider = {1, 50000},
           .logarithmic = true},
          {.key = "encoding", .kind = Kind::encoding, .choices = {"rope"}},
          {.key = "precision", .kind = Kind::choice, .initial = "bf16", .choices = {"bf16", "fp16", "fp32"}},
          seed_parameter(Placement::main),
          {.key = "gap",
           .kind = Kind::integer,
           .initial = 0,
           .range = {0, limits::context},
           .slider = {1, 50000},
           .logarithmic = true},
          {.key = "gap_at", .kind = Kind::integer, .range = {0, limits::text_tokens}, .slider = {0, 128}}};
}

OperationSettings OperationSettings::from(const Values& values) {
  OperationSettings settings{
      .kind = enum_named<OperationKind>(operation_names, values.text("positions")),
      .precision = *std::ranges::find(precisions, values.text("precision"), &Precision::name),
      .seed = static_cast<uint64_t>(values.whole("seed")),
      .gap = values.whole("gap")};
  if (!values.text("gap_at").empty()) settings.gap_at = values.count("gap_at");
  if (!values.text("by").empty()) settings.by = values.whole("by");
  if (!values.text("encoding").empty()) settings.encoding = Spec::parse(values.text("encoding"));
  return settings;
}

// A table may end at 512 rows. RoPE has no end, and its rounding shows only far out.
int usual_shift(bool is_rope) { return is_rope ? 4000 : 100; }

static bool has_rotation(const Encoding& encoding) { return encoding.rotation != nullptr; }

Operation::Operation(const OperationSettings& settings, const Transformer& model, int length,
                     Continuation later)
    : kind_(settings.kind),
      length_(length),
      table_(model.learned_table()),
      positions_(length + later.tokens),
      encodings_(model.encodings()) {
  const std::string_view name = operation_names.at(static_cast<size_t>(kind_));
  const bool rotates = std::ranges::any_of(encodings_, has_rotation);
  if (!rotates && (kind_ == OperationKind::rope || kind_ == OperationKind::precision))
    fail("error.has_no_rope", name);
  if (!table_ && kind_ == OperationKind::sinusoidal) fail("error.has_no_table", name);

  place_tokens(settings, later);
  if (table_) require_rows(model.config().positions, settings.gap == 0 && later.tokens == 0);
  if (rotates) change_rotation(settings, model.config().head_dim);
  if (const int layers = model.config().layers; settings.encoding && std::ssize(encodings_) > layers)
    fail("error.too_many_blocks", encodings_.size(), layers);
  if (kind_ == OperationKind::none) std::ranges::fill(positions_, 0);
}

std::vector<double> Operation::positions() const {
  if (kind_ == OperationKind::none) return {};
  return {positions_.begin(), positions_.end()};
}

Positions Operation::positions_of(int first, int count) const {
  return Positions({positions_.begin() + first, positions_.begin() + first + count});
}

void Operation::place_tokens(const OperationSettings& settings, Continuation later) {
  int64_t start = 0;
  if (kind_ == OperationKind::shift || kind_ == OperationKind::precision)
    start = settings.by.value_or(usual_shift(!table_));
  std::iota(positions_.begin(), positions_.end(), start);

  const std::span prompt = std::span(positions_).first(length_);
  if (kind_ == OperationKind::shuffle && length_ > 1) {
    Random random = Random(settings.seed).stream("positions");
    while (std::ranges::is_sorted(prompt)) std::ranges::copy(random.permutation(length_), prompt.begin());
  }

  if (settings.gap > 0) {
    if (!settings.gap_at) fail("error.gap_needs_place");
    if (*settings.gap_at >= std::ssize(positions_))
      fail("error.gap_outside", *settings.gap_at, positions_.size() - 1);
    for (int64_t& position : std::span(positions_).subspan(*settings.gap_at)) position += settings.gap;
  }

  const std::span after = std::span(positions_).subspan(length_);
  if (later.cache == CacheKind::zero) std::ranges::fill(after, 0);
  if (later.cache == CacheKind::restart) std::iota(after.begin(), after.end(), 0);
}

void Operation::require_rows(int rows, bool only_shifted) const {
  const int64_t last = std::ranges::max(positions_);
  if (last < rows) return;
  if (only_shifted) fail("error.shift_too_far", last, rows - 1, rows - length_);
  fail("error.too_few_positions", last + 1, rows);
}

std::vector<Encoding> Operation::encodings() const {
  std::vector<Encoding> all = encodings_;
  if (kind_ == OperationKind::none) all[0].table = nullptr;
  if (kind_ == OperationKind::sinusoidal) {
    // At its usual size, a sinusoid would simply drown the words.
    const auto rows = static_cast<int>(std::ranges::max(positions_) + 1);
    const Matrix waves = Spec::parse("sinusoidal").table()->codes({.length = rows, .dim = table_->cols()});
    Matrix codes(rows, table_->cols());
    add(waves, codes, static_cast<float>(root_mean_square(*table_) / root_mean_square(waves)));
    all[0].table = fixed_table(std::move(codes));
  }
  return all;
}

void Operation::change_rotation(const OperationSettings& settings, int head_dim) {
  const Shape head{.length = positions_of(0, length_).extent(), .dim = head_dim};
  if (kind_ == OperationKind::rope && settings.encoding) {
    const Spec& spec = *settings.encoding;
    std::vector<Encoding> blocks = spec.encodings();
    if (std::ranges::none_of(blocks, has_rotation)) fail("error.needs_rope", spec.name());
    if (spec.table()) fail("error.table_in_model", excerpt(spec.text()));
    for (const Encoding& block : blocks) {
      if (block.offsets) fail("error.offsets_in_checkpoint", spec.text());
      if (block.rotation) (void)block.rotation->pairs(head);  // fails now, if its options do not fit the head
    }
    blocks[0].table = encodings_[0].table;
    encodings_ = std::move(blocks);
  }
  if (kind_ == OperationKind::precision) {
    const Precision& format = *settings.precision;
    for (Encoding& encoding : encodings_) {
      if (encoding.rotation)
        encoding.rotation = std::make_shared<RoundedRotation>(*encoding.rotation, head, format);
    }
    for (int64_t& position : positions_) {
      const double rounded = format.round(static_cast<double>(position));
      if (std::isinf(rounded)) fail("error.position_overflow", format.name, format.largest);
      position = static_cast<int64_t>(rounded);
    }
  }
}

}  // namespace poslab
