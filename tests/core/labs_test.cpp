#include "figure/report_forms.h"
#include "labs/shared/runs.h"
#include "runtime/jobs.h"
#include "short_jobs.h"
#include "support.h"

namespace poslab {
namespace {

// Rendering throws on a missing message or argument.
void check_whole(const Fields& fields) {
  const Scene scene = catalog().scene(fields);
  INFO(scene.link());
  // One step into its jobs, so that the state that users see first is checked too.
  Context context;
  Assets assets(context.tables);
  catalog().run(scene, assets);
  if (const std::vector<JobOrder> orders = assets.pending(); !orders.empty()) {
    RunningJob job(orders[0].kind, shortened(orders[0]), context);
    job.advance(0);
    CHECK(job.status().error.empty());
    assets.deliver(orders[0].id, job.update());
  }
  const Report report = catalog().run(scene, assets);
  const std::string text = report_text(scene, report);
  CHECK_FALSE(report.finding.empty());
  CHECK_FALSE(has(text, "NaN"));
  for (const Figure& shown : report.figures) {
    if (shown.id == "myth") continue;
    CHECK(std::ranges::count(catalog().find(scene.lab()).figures, shown.id.substr(0, shown.id.find('.'))) ==
          1);
    for (const Action& action : shown.actions) CHECK_NOTHROW(catalog().scene(changed(scene, action.change)));
  }
}

}  // namespace

TEST_CASE("two shares that make a whole read so, also near 0 and 1") {
  const auto both = [](double share) { return clauses({percent(share), percent(1 - share)}).in(Lang::en); };
  CHECK(both(0) == "0%, 100%");
  CHECK(both(0.000175) == "0.02%, 99.98%");
  CHECK(both(0.3371) == "33.7%, 66.3%");
}

TEST_CASE("every lab and preset reports in both languages") {
  for (const Lab& lab : catalog().labs()) {
    for (const Lang lang : {Lang::en, Lang::zh}) {
      const Scene scene = catalog().scene({{"lang", lang == Lang::en ? "en" : "zh"}});
      check_whole(opening(scene, lab.id));
      for (const Preset& preset : lab.presets) {
        CHECK_NOTHROW(preset.title(lab.id).in(lang));
        check_whole(opening(scene, lab.id, preset));
      }
      for (const Parameter& parameter : lab.parameters) {
        CHECK_NOTHROW(parameter.title().in(lang));
        if (parameter.kind != Kind::choice) continue;
        for (const std::string& choice : parameter.choices)
          CHECK_NOTHROW(parameter.title_of(choice).in(lang));
      }
    }
  }
}

TEST_CASE("the basic labs take every encoding, down to one token") {
  for (const Scheme& scheme : schemes()) {
    if (!scheme.in_menus) continue;
    for (const char* link :
         {"length=1&dim=2", "length=9&dim=7&causal=1", "lab=order&text=a", "lab=attention&text=a&causal=1"}) {
      Fields fields = read_link(link);
      fields.emplace_back("encoding", scheme.name);
      check_whole(fields);
    }
  }
}

TEST_CASE("encodings: a cell shows its formula with the numbers filled in") {
  const Report report = report_of("lab=encodings");
  CHECK(figure(report, "table").body->readout_at(report.pins).in(Lang::en) ==
        "PE(7, 4) = sin(7 / 10000^(4/128)) = −0.8593");
  CHECK(cells(report_of("encoding=alibi&heads=8&head=1"), "table")(2, 6) == -1);
  CHECK(cells(report_of("encoding=rope&dim=4"), "table")(50, 1) == Approx(0.5));
}

TEST_CASE("order: it opens on the classic pairs") {
  CHECK(figure(report_of("lab=order"), "tokens.second").body->in_words().in(Lang::en) == "man | bites | dog");
  CHECK(figure(report_of("lab=order&lang=zh"), "tokens.second").body->in_words().in(Lang::zh) ==
        "老 | 鼠 | 捉 | 猫");
}

TEST_CASE("order: the proof holds until the step at which position enters") {
  const std::map<std::string, std::string> holding = {{"encoding=none", "xqsao"},
                                                      {"causal=1", "xqs"},
                                                      {"encoding=alibi", "xq"},
                                                      {"encoding=rope", "x"},
                                                      {"encoding=sinusoidal", ""}};
  for (const auto& [setting, steps] : holding) {
    for (const char step : std::string("xqsao")) {
      const Report report = report_of("lab=order&text=a+b+c+d&permute=2,0,3,1&" + setting + "&step=" + step);
      CHECK((gap(cells(report, "proof.claimed"), cells(report, "proof.actual")) < 1e-5) ==
            has(steps, {&step, 1}));
    }
  }
}

TEST_CASE("order: the claimed weights are masked just where they are zero") {
  for (const std::string mask : {"causal=1", "encoding=window(2)", "encoding=window(2)&causal=1"}) {
    const Report report = report_of("lab=order&text=a+b+c+d&permute=2,0,3,1&step=a&" + mask);
    const Heatmap& claimed = *figure(report, "proof.claimed").body.as<Heatmap>();
    for (int cell = 0; cell < 16; ++cell)
      CHECK(claimed.masked(cell / 4, cell % 4) == ((*claimed.values)(cell / 4, cell % 4) == 0));
  }
}

TEST_CASE("order: other words are named, and a repeated word needs positions") {
  const Report other = report_of("lab=order&second=cat+bites+man+hard");
  CHECK(has(other.finding.in(Lang::en),
            "Left over in the first: “dog”. Left over in the second: “cat”, “hard”."));
  CHECK(measure(other, "pooled_difference") > 0.01);
  CHECK(measure(report_of("lab=order&text=a+b+a"), "repeat_difference") < 1e-6);
  CHECK(measure(report_of("lab=order&text=a+b+a&encoding=sinusoidal"), "repeat_difference") > 0.01);
}

TEST_CASE("attention: masks hide padding and the future") {
  for (const std::string encoding : {"normalized", "rope", "t5"}) {
    CHECK(measure(report_of("lab=attention&encoding=" + encoding), "padding_error") < 1e-6);
    CHECK(measure(report_of("lab=attention&causal=true&encoding=" + encoding), "earlier_rows_change") == 0);
  }
  CHECK(measure(report_of("lab=attention&padding=false"), "padding_error") > 0.01);
  CHECK(measure(report_of("lab=attention"), "earlier_rows_change") > 0.01);
}

}  // namespace poslab
