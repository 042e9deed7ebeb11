// Results that must not claim more than was measured.
#include "analysis/properties.h"
#include "api/train.h"
#include "support.h"
#include "training/transformer_run.h"

namespace poslab {
namespace {

// Says that only the offset matters, which in its last head is not so.
class FalselyRelative final : public BiasHook {
 public:
  double bias(int64_t query, int64_t key, Head head) const override {
    return static_cast<double>(head.index + 1 == head.count ? key : key - query);
  }
  Text formula(int64_t /*query*/, int64_t /*key*/, Head /*head*/) const override { return {}; }
  bool is_relative() const override { return true; }
};

}  // namespace

TEST_CASE("a bias is relative only if its numbers are") {
  for (const bool causal : {false, true}) {
    CHECK(bias_examiner(std::make_shared<FalselyRelative>(), 16, causal)(Property::relative).holds == false);
    CHECK(bias_examiner(Spec::parse("t5").bias(), 16, causal)(Property::relative).holds == true);
  }
}

TEST_CASE("a check says so if it never reaches the long factors") {
  const auto story = [](const std::string& more) {
    const Spec spec = Spec::parse("rope(scaling=longrope, long_factor=[1,2]" + more + ")");
    return examiner(spec, {16, 4}, false)(Property::stable).story.in(Lang::en);
  };
  CHECK(has(story(""), "is not tested"));
  CHECK_FALSE(has(story(", original=16"), "is not tested"));
}

TEST_CASE("training takes the original length that is named, and else the task's") {
  const auto original = [](const std::string& spec) {
    return TransformerRecipe::from({.task = "order", .encoding = spec, .length = 8})
        .spec.options()
        .whole("original");
  };
  CHECK(original("rope(scaling=yarn, factor=4)") == 8);
  CHECK(original(Spec::parse("rope(scaling=yarn, factor=4, original=4096)").text()) == 4096);
}

TEST_CASE("codes that overflow the scores diverge on every processor") {
  Context context;
  const TransformerRequest request{
      .task = "order", .encoding = "formula(\"1e30\")", .steps = 2, .rate = 0.01};
  CHECK(refusal([&] { api::train(request, context); }) == Contains("diverged at step 1"));
}

}  // namespace poslab
