// Findings and captions stay true away from a lab's defaults.
#include "figure/kinds/lines.h"
#include "pictures.h"

namespace true_findings {

using namespace poslab;

std::string finding_of(const std::string& link) {
  return report_of(link + "&figures=finding").finding.in(Lang::en);
}

std::string caption_of(const std::string& link, const std::string& id = "picture") {
  return figure(report_of(link + "&figures=" + id), id).caption.in(Lang::en);
}

TEST_CASE("order: with a repeated word, the finding agrees with the picture") {
  const std::string mirrored = "lab=order&encoding=alibi&text=a+dog+bites+a+man&second=man+a+bites+dog+a";
  CHECK(has(finding_of(mirrored), "both orders give the same outputs"));
  CHECK(has(caption_of(mirrored), "give the same outputs"));
  CHECK(has(finding_of("lab=order&encoding=sinusoidal&text=dog+bites+dog"), "in the same order"));
  CHECK(has(finding_of("lab=order&text=a+a+b&second=a+b+b"), "Left over in the first"));
}

TEST_CASE("order: position is credited to all that may bring it, where it acts") {
  CHECK(has(finding_of("lab=order&encoding=alibi&causal=true"), "ALiBi + the causal mask"));
  CHECK(has(caption_of("lab=order&encoding=alibi&causal=true"), "ALiBi + the causal mask"));
  CHECK(has(caption_of("lab=order&part=permuting&encoding=sinusoidal%2Balibi"), "enters (Sinusoidal)"));
  CHECK(has(caption_of("lab=order&part=permuting&encoding=bias(head*k)"), "in another head"));
  for (const std::string blind : {"bias(q)", "window(8)", "window(1)"})
    CHECK_FALSE(has(finding_of("lab=order&encoding=" + blind), "sees distance"));
  for (const std::string symmetric : {"alibi", "window(2)"})
    CHECK(has(finding_of("lab=order&encoding=" + symmetric), "sees distance"));
}

TEST_CASE("attention: a model that writes is masked in every figure, and a leak has its cause") {
  for (const std::string given : {"", "&causal=false"})
    CHECK(measure(report_of("lab=attention&part=token_by_token" + given), "earlier_rows_change") < 1e-6);
  CHECK(has(finding_of("lab=attention&encoding=normalized&causal=true&edited=the+cat+sat+on"),
            "Despite the mask"));
  CHECK(has(finding_of("lab=attention&encoding=rope(scaling%3Ddynamic,factor%3D4,original%3D2)"),
            "still changes"));
  CHECK(has(caption_of("lab=attention&encoding=t5"), "can outweigh"));
}

TEST_CASE("shift: sines alone are not said to give distance") {
  CHECK_FALSE(has(finding_of("lab=shift&waves=sine&pos=0"), "gives distance"));
  CHECK_FALSE(has(caption_of("lab=shift&waves=sine", "products"), "peak"));
}

TEST_CASE("a bias that is not relative is not measured by its offsets") {
  const Report report = report_of("lab=encodings&encoding=bias(q*k)&length=8&figures=finding");
  CHECK(measure(report, "highest_bias") == 49);
  CHECK_FALSE(has(report.finding.in(Lang::en), "offset alone"));
  CHECK(has(caption_of("lab=relative&encoding=rope%2Bbias(-k/10)"), "The angle holds"));
}

TEST_CASE("encodings and relative: each finding is of the RoPE that it names") {
  CHECK(has(finding_of("lab=encodings&dim=8&encoding=rope(freq%3D%22pair<2?1:0%22)"), "turns 4 of the 8"));
  CHECK(has(finding_of("lab=encodings&dim=8&encoding=rope(freq%3D0)"), "turns 0 of the 8"));
  CHECK(finding_of("lab=relative&encoding=rope(fraction%3D0.5)").starts_with("For comparison"));
}

TEST_CASE("context: the score counts the columns that do not turn") {
  for (const std::string spec : {"rope(fraction=0.5)", "rope(fraction=0.25, scaling=proportional)",
                                 "rope(fraction=0.5, scaling=yarn, factor=4, original=64)"}) {
    const Report report = report_of(write_link({{"lab", "context"},
                                                {"encoding", spec},
                                                {"dim", "16"},
                                                {"length", "500"},
                                                {"figures", "scores,summary"}}));
    const Series& scores = figure(report, "scores").body.as<Lines>()->series.at(0);
    Matrix ones(500, 16, 1);
    Spec::parse(spec).encoding().rotate(ones, Positions::consecutive(500));
    const auto score = [&](double distance) {
      return dot(ones.row(0), ones.row(static_cast<int>(distance)));
    };
    for (size_t i = 0; i < scores.x.size(); ++i)
      CHECK(std::abs(scores.y[i] - score(scores.x[i]) / score(0)) < 1e-5);
    CHECK(std::ranges::count(report.measures, "first_negative_0",
                             [](const auto& one) { return one.first; }) == 0);
  }
}

TEST_CASE("context: a compared curve says where it differs from the model's training") {
  const Report report = report_of(
      "lab=context&model=llama-2&trained=2048&figures=reach&compare=rope(scaling%3Dyarn,factor%3D4)");
  CHECK(figure(report, "reach").body.as<Lines>()->series.at(1).name.in(Lang::en) == "YaRN ×4 from 4,096");
  CHECK(has(caption_of("lab=context&model=llama-2&compare=rope(base%3D1000)", "reach"), "another base"));
  CHECK_FALSE(has(caption_of("lab=context&model=llama-2&scalings=yarn", "reach"), "another base"));
}

}  // namespace true_findings
