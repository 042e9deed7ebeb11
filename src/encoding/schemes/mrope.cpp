// M-RoPE: RoPE's one ladder of frequencies, whose pairs are shared among time, row and column. Text has the
// same position on all three, and so gets plain RoPE. As Transformers has it for Qwen2-VL and Qwen3-VL.
#include <algorithm>
#include <numeric>

#include "encoding/axes.h"
#include "encoding/spec.h"

namespace poslab {
namespace {

class MultimodalRope final : public RotationHook {
 public:
  explicit MultimodalRope(const Values& options)
      : text_(Spec::parse("rope")
                  .with({{"base", options.text("base")},
                         {"pairs", options.text("pairs")},
                         {"fraction", options.text("fraction")}})
                  .rotation()),
        sections_(counts_by_axis(options, "sections")),
        written_(options.text("sections")),
        interleaved_(options.text("order") == "interleaved") {}

  int axes() const override { return sections_.empty() ? 3 : static_cast<int>(sections_.size()); }

  std::vector<Pair> pairs(Shape head) const override {
    std::vector<Pair> all = text_->pairs(head);
    const auto count = static_cast<int>(all.size());
    const std::vector<int> sections = sections_of(count);
    if (interleaved_) {
      // Qwen3-VL: the axes take turns, and the first stands in for any that has had its share.
      for (int i = 0; i < count; ++i) all[i].axis = i / axes() < sections[i % axes()] ? i % axes() : 0;
      return all;
    }
    for (int axis = 0, pair = 0; axis < axes(); ++axis) {
      for (int i = 0; i < sections[axis]; ++i) all[pair++].axis = axis;
    }
    return all;
  }

  Text formula(int64_t position, int pair, Shape head) const override {
    return text_->formula(position, pair, head);
  }

 private:
  // Unless they are given, in the proportions of Qwen2-VL's [16,24,24] or Qwen3-VL's [24,20,20].
  std::vector<int> sections_of(int count) const {
    if (sections_.empty()) {
      const int side = std::max(count * (interleaved_ ? 5 : 6) / 16, count < 3 ? 0 : 1);
      return {count - 2 * side, side, side};
    }
    const int sum = std::reduce(sections_.begin(), sections_.end());
    if (sum != count) fail("error.sections_sum", written_, sum, count, 2 * count);
    return sections_;
  }

  std::shared_ptr<const RotationHook> text_;
  std::vector<int> sections_;
  std::string written_;
  bool interleaved_;
};

}  // namespace

Scheme mrope_scheme() {
  return {.name = "mrope",
          .options = {{.key = "sections", .placement = Placement::hidden},
                      {.key = "order",
                       .kind = Kind::choice,
                       .initial = "blocks",
                       .choices = {"blocks", "interleaved"},
                       .placement = Placement::more},
                      base_option(),
                      halves_option(),
                      fraction_option()},
          .make = construct<MultimodalRope>};
}

}  // namespace poslab
