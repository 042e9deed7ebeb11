#include "analysis/properties.h"
#include "analysis/nearest.h"
#include "base/strings.h"
#include "figure/kinds/lines.h"
#include "numeric/random.h"
#include "runtime/jobs.h"
#include "runtime/session.h"
#include "support.h"

namespace poslab {
namespace {

// Those that fail, and after "-" those that do not apply.
std::string failures(const std::string& spec, Shape shape, bool causal = false) {
  const Examiner examine = examiner(Spec::parse(spec), shape, causal);
  std::vector<std::string> names;
  for (const Property property : all_properties) {
    const Verdict verdict = examine(property);
    CHECK_FALSE(has(verdict.story.in(Lang::zh), "NaN"));
    if (!verdict.holds.value_or(false)) names.push_back((verdict.holds ? "" : "-") + id_of(property));
  }
  return join(names, " ");
}

std::string myth_text(const std::string& id) {
  return figure(report_of("figures=none&length=1&myth=" + id), "myth").body->in_words().in(Lang::en);
}

}  // namespace

// The same verdicts at width 512 are in tests/cli, where the build is fast.
TEST_CASE("the table of verdicts") {
  for (const Shape shape : {Shape{200, 32}, Shape{100, 64}}) {
    CHECK(failures("integer", shape) == "bounded varied keeps_meaning");
    CHECK(failures("normalized", shape) == "stable relative varied");
    CHECK(failures("binary", shape) == "relative shiftable smooth varied");
    CHECK(failures("sinusoidal(base=1)", shape) == "decays varied");
    CHECK(failures("sinusoidal", shape).empty());
    CHECK(has(failures("learned", shape), "extends"));
  }
}

TEST_CASE("a bias that fails to be bounded is not said to pass, and one that is not relative is not judged") {
  const Verdict alibi = examiner(Spec::parse("alibi"), {20, 8}, false)(Property::bounded);
  CHECK_FALSE(has(alibi.story.in(Lang::en), "It passes"));
  const std::string judged = failures("bias(q * k)", {20, 8});
  for (const char* word : {"-unique", "-bounded", "-extends", "-decays", " relative"})
    CHECK(has(judged, word));
}

TEST_CASE("a formula gets the scorecard of the encoding that it equals") {
  const std::map<std::string, std::string> twins = {
      {"integer", "pos"},
      {"normalized", "(pos + 1) / n"},
      {"binary", "floor(pos / 2^(d - 1 - i)) % 2"},
      {"sinusoidal", "i % 2 ? cos(pos / 10000^(2*pair/d)) : sin(pos / 10000^(i/d))"}};
  for (const auto& [name, formula] : twins)
    CHECK(failures("formula(" + formula + ")", {40, 16}) == failures(name, {40, 16}));
}

TEST_CASE("relative schemes are measured on their scores") {
  CHECK(failures("rope", {50, 32}) == "-varied -keeps_meaning");
  CHECK(failures("alibi", {50, 32}) == "unique bounded extends -shiftable -smooth -varied -keeps_meaning");
  CHECK(failures("alibi", {50, 32}, true) == "bounded -shiftable -smooth -varied -keeps_meaning");
  CHECK(has(failures("t5", {50, 32}), "unique extends"));
}

TEST_CASE("a bias extends for as many positions as its offsets stay apart") {
  const auto extends = [](const char* spec, bool causal) {
    return examiner(Spec::parse(spec), {50, 32}, causal)(Property::extends);
  };
  CHECK(extends("alibi", false).value == 1);
  CHECK(has(extends("alibi", false).story.in(Lang::en), "no direction"));
  CHECK(extends("alibi", true).value == 500);
  // T5 gives exact buckets to half of a side's: 8 of 16, or 16 of 32 when causal. The next holds two offsets.
  CHECK(extends("t5", false).value == 9);
  CHECK(extends("t5", true).value == 17);
  CHECK(has(extends("t5", false).story.in(Lang::en), "offsets −8 and −9"));
}

TEST_CASE("witnesses are concrete") {
  const auto story = [](const char* spec, Shape shape, Property property) {
    return examiner(Spec::parse(spec), shape, false)(property).story.in(Lang::en);
  };
  CHECK(has(story("sinusoidal(base=1)", {100, 512}, Property::unique),
            "positions 0 and 44, which are 0.2832 apart"));
  CHECK(has(story("binary", {10, 4}, Property::extends), "Position 16 gets the same code as position 0"));
  CHECK(has(story("binary", {100, 512}, Property::varied), "At position 5, 510 values are zero"));
  CHECK(has(story("formula(sqrt(50 - pos))", {10, 2}, Property::extends), "end after 51"));
  CHECK(has(story("formula(pos + (pos > 17.3))", {40, 2}, Property::smooth), "near position 17.3"));
  for (const std::string lang : {"en", "zh"}) {
    const Report report = report_of(
        "lab=properties&encoding=normalized&compare=&property=stable&figures=evidence&dim=8&lang=" + lang);
    CHECK(measure(report, "apart_when_short") == Approx(0.25));
    CHECK(measure(report, "apart_when_long") == Approx(1.0 / 7));
  }
}

TEST_CASE("the searches for close rows agree with trying every pair") {
  Random random(12);
  for (int trial = 0; trial < 20; ++trial) {
    const Matrix m = trial % 2 ? random.normal(30, 1 + random.below(40))
                               : table("sinusoidal(base=" + std::to_string(1 + trial) + ")", 30, 8);
    double least = 1e9;
    for (int a = 0; a < 30; ++a) {
      for (int b = 0; b < a; ++b) least = std::min(least, distance(m.row(a), m.row(b)));
    }
    CHECK(closest_rows(m).distance == Approx(least).epsilon(1e-4));
    CHECK(first_collision(m, least * 1.001).has_value());
    CHECK_FALSE(first_collision(m, least * 0.999).has_value());
  }
}

TEST_CASE("the ladder: x can be too small and too large, and only the last step is flawless") {
  const auto rung = [](const std::string& settings) {
    return report_of("lab=properties&compare=&length=4&dim=2&rung=" + settings);
  };
  CHECK(measure(rung("columns&x=1"), "ladder_least_step") >
        100 * measure(rung("columns&x=1000"), "ladder_least_step"));
  CHECK(has(figure(rung("slow&x=1"), "ladder").body->in_words().in(Lang::en), "“Decays”"));
  CHECK(has(figure(rung("cosine"), "ladder").body->in_words().in(Lang::en),
            "mends “Relative”, “Shiftable”. All ten"));
}

TEST_CASE("base: distances, and near repeats without a table") {
  const Report report = report_of("lab=base&horizon=1000");
  const auto& lines = *figure(report, "distances").body.as<Lines>();
  const std::array at_99 = {16.9787, 23.4567, 21.9274, 22.1723};
  for (size_t i = 0; i < at_99.size(); ++i) CHECK(lines.series.at(i).y[99] == Approx(at_99.at(i)));
  CHECK(has(report.finding.in(Lang::en), "With base 1, position 44 is only 0.2832"));
  CHECK(measure(report, "repeat_offset_1") == 710);  // 710 / 113 is very nearly 2 pi
}

TEST_CASE("shift: a rotation with cosines, and none without") {
  const Report both = report_of("lab=shift&pos=30&k=11");
  CHECK(measure(both, "residual") < 1e-6);
  CHECK(measure(both, "least_step") == Approx(measure(both, "greatest_step")));
  CHECK(measure(both, "product_ahead") == Approx(measure(both, "product_behind")));
  CHECK(measure(both, "projected_ahead") != Approx(measure(both, "projected_behind")).epsilon(0.01));
  const Report sines = report_of("lab=shift&waves=sine");
  CHECK(measure(sines, "residual") > 1);
  CHECK(measure(sines, "least_step") < measure(sines, "greatest_step") / 2);
}

TEST_CASE("relative: the RoPE score holds still, and the added one drifts") {
  const Report report = report_of("lab=relative");
  CHECK(measure(report, "rope_drift") < 1e-5);
  CHECK(measure(report, "added_drift") > 0.5);
  CHECK(measure(report, "rope_score") != Approx(measure(report, "other_pairing_score")).epsilon(0.001));
  const auto& decay = *figure(report, "decay").body.as<Lines>();
  CHECK(decay.series[0].y.back() < decay.series[0].y.front() / 2);
  CHECK(decay.series[2].y.back() == Approx(decay.series[2].y.front()).epsilon(0.15));
}

TEST_CASE("each myth has a preset, and its numbers refute it") {
  size_t presets = 0;
  for (const Lab& lab : catalog().labs()) presets += std::ranges::count_if(lab.presets, &Preset::is_myth);
  CHECK(presets == catalog().scene({}).find("myth")->choices.size() - 1);
  CHECK(has(myth_text("range"), "from −1 to 1"));
  CHECK(has(myth_text("period"),
            "every 35.33 positions near position 0, and every 35.33"));  // 2 pi 10000^(24/128)
  CHECK(has(myth_text("ten_thousand"), "is position 1, at 3.714"));
  CHECK(has(myth_text("doubles"), "every 62.83 positions, and its cosine every 62.83"));
  CHECK(has(myth_text("plus"), "minus sign it misses by 0 ("));
}

TEST_CASE("jobs report progress, survive packing, and are dropped when the scene moves on") {
  Context context;
  Session session(catalog(), context);
  REQUIRE(session.open_link("lab=properties&compare=&figures=scorecard&dim=8"));
  REQUIRE(session.jobs().size() == 1);
  const JobOrder order = session.jobs()[0];
  RunningJob job(order.kind, order.request, context);
  job.advance(0);
  session.deliver(order.id, job.update());
  session.refresh();
  CHECK(session.progress() == 0.1);
  CHECK(has(figure(session.report(), "scorecard").body->in_words().in(Lang::en),
            "Unique: Sinusoidal = ✓. Stable: Sinusoidal = …"));
  CHECK_FALSE(session.change({{"dim", "0"}}));
  CHECK(session.jobs()[0].id == order.id);
  CHECK(session.change({{"dim", "6"}}));
  CHECK((session.jobs().size() == 1 && session.jobs()[0].id != order.id));
}

}  // namespace poslab
