// What the reader does is accepted, and what they did before is kept.
#include "base/strings.h"
#include "figure/svg.h"
#include "pictures.h"
#include "runtime/control_list.h"
#include "runtime/session.h"
#include "scene/slider.h"
#include "short_jobs.h"

namespace poslab {
namespace {

struct Clicking {
  explicit Clicking(const std::string& link) { REQUIRE(session.open_link(link)); }
  const std::string& operator[](std::string_view key) const { return session.scene().text(key); }

  Context context;
  Session session{catalog(), context};
};

// Every choice of every menu and switch, every tab and button, and the other language.
std::vector<Fields> clicks_in(const Session& session) {
  std::vector<Fields> clicks = {{{"lang", session.scene().lang() == Lang::en ? "zh" : "en"}}};
  for (const Control& control : controls_of(session.scene(), session.report())) {
    const Parameter& parameter = control.parameter;
    if (parameter.kind == Kind::flag)
      clicks.push_back(control.change(control.value == "true" ? "false" : "true"));
    for (const std::string& choice : parameter.choices) {
      if (choice != control.value && parameter.kind != Kind::encodings)
        clicks.push_back(control.change(choice));
    }
    for (const Action& button : control.buttons) clicks.push_back(button.change);
  }
  for (const Figure& shown : session.report().figures) {
    for (const auto* buttons : {&shown.views, &shown.actions}) {
      for (const Action& button : *buttons) clicks.push_back(button.change);
    }
  }
  return clicks;
}

}  // namespace

TEST_CASE("sweep: from every preset, every choice of every control is accepted") {
  Clicking it("");
  for (const Lab& lab : catalog().labs()) {
    std::vector<Preset> presets = lab.presets;
    presets.emplace_back();
    for (const Preset& preset : presets) {
      const auto start = [&] { return opening(catalog().scene({}), lab.id, preset); };
      REQUIRE(it.session.open(start));
      for (const Fields& click : clicks_in(it.session)) {
        const std::string where = write_link(start()) + " then " + write_link(click);
        it.session.change(click);
        CHECK_MESSAGE(it.session.error().in(Lang::en) == "", where);
        it.session.open(start);
      }
    }
  }
}

TEST_CASE("a stale value gives way to a click and is named, but never to typing, and nothing else does") {
  Clicking it("lab=order&permute=2,1,0&seed=5&encoding=rope");
  CHECK(!it.session.open([&] { return changed(it.session.scene(), {{"lang", "zh"}}); }));
  REQUIRE(it.session.change({{"lang", "zh"}}));
  CHECK(it.session.link() == "v=1&lab=order&encoding=rope&seed=5&lang=zh");
  CHECK(has(it.session.news().in(Lang::en), it.session.scene().find("permute")->title().in(Lang::en)));
  CHECK(!it.session.change({{"dim", "many"}}));
  CHECK(has(it.session.error().in(Lang::en), "many"));
  CHECK(it["seed"] == "5");
}

TEST_CASE("a typed second sentence, the hub and a chosen curve survive other edits") {
  Clicking order("lab=order&second=man+bites+cat");
  REQUIRE(order.session.change({{"text", "cat bites man"}}));
  CHECK(order["second"] == "man bites cat");

  const Scene models =
      catalog().scene({{"lab", "models"}, {"hub", "http://localhost:1"}, {"folder", "mine"}});
  const Scene preset = catalog().scene(opening(models, "models", catalog().find("models").presets[0]));
  CHECK(preset.text("hub") == "http://localhost:1");
  CHECK(preset.text("folder") == "mine");

  Clicking table("dim=16&length=8&columns=1&column=5&figures=table");
  for (const char* column : {"9", "12"}) {
    Fields click = figure(table.session.report(), "table").on_click;
    click.emplace_back("column", column);
    REQUIRE(table.session.change(click));
  }
  CHECK(table["columns"] == "1,5,9");
}

TEST_CASE("numbers and sentences are read as people type them") {
  const Parameter number{.key = "n", .kind = Kind::real, .range = {-1e9, 1e9}};
  for (const auto& [typed, read] : {std::pair("10,000", "10000"),
                                    {"1,000,000", "1000000"},
                                    {"128k", "128000"},
                                    {"1M", "1000000"},
                                    {"1.5 K", "1500"},
                                    {"10 000", "10000"},
                                    {"１０，０００", "10000"},
                                    {"5万", "50000"},
                                    {"1,234.5", "1234.5"}})
    CHECK(number.canonical(typed) == read);
  for (const char* doubtful : {"1,5", "0,001", "10,00", "1.000,5", "k", "1kk", ",100"})
    CHECK(refusal([&] { number.canonical(doubtful); }) == Contains(doubtful));
  CHECK(catalog().scene({{"lab", "base"}, {"bases", "10,100"}}).text("bases") == "10,100");
  const PairTask& task = find_pair_task("translate");
  CHECK(task.read("猫 坐在 帽子 上。") == task.read("猫 坐在 帽子 上"));
}

TEST_CASE("the page says that work is running only while it is") {
  Clicking it("lab=train&compare=");
  const auto finding = [&] {
    it.session.refresh();
    return it.session.report().finding.in(Lang::en);
  };
  CHECK(finding() == "Training…");
  it.session.pause(true);
  CHECK(has(finding(), "not running"));
  REQUIRE(it.session.change({{"theme", "dark"}}));
  CHECK(has(finding(), "not running"));
  it.session.pause(false);
  CHECK(finding() == "Training…");
  it.session.clear_jobs();
  CHECK(has(finding(), "not running"));
}

TEST_CASE("an arrow key takes a slider through every whole number, and never backwards") {
  const Slider length({.kind = Kind::integer, .range = {2, 2048}, .logarithmic = true}, {});
  CHECK(length.next(7, 1) == 8);
  CHECK(length.next(2, -1) == 2);
  for (int value = 2; value < 2048; value += 7) REQUIRE(length.next(value, 1) > value);
  CHECK(Slider({.kind = Kind::integer, .range = {0, 500}}, {}).next(7, 1) == 8);
  CHECK(Slider({.kind = Kind::integer}, {1, 2, 4, 8}).next(4, -1) == 2);
}

TEST_CASE("an export shows the zoom of its link") {
  const auto svg = [](const std::string& zoom) {
    return report_svg(report_of("length=40&dim=48&figures=table" + zoom), {});
  };
  CHECK(has(svg(""), ">10</text>"));
  CHECK(!has(svg("&zoom=table,4,0.9,0.9"), ">10</text>"));
  CHECK(refusal([&] { svg("&zoom=table,0"); }) == Contains("not a zoom"));
}

TEST_CASE("no sentence makes an SVG malformed") { CHECK(escape_markup("a\uFFFF\uFFFE") == "a\uFFFD\uFFFD"); }

TEST_CASE("sweep: the labels of a plot's marks keep clear of one another") {
  const Report report = report_of("lab=base&dim=8&length=1000&horizon=1000&figures=distances");
  Proofreader reader;
  figure(report, "distances").body->draw_on({reader, theme(false), Lang::en, report.pins}, {0, 0, 520});
  CHECK(!has(reader.faults({-100, -100, 1000, 1000}), "overlap"));
}

}  // namespace poslab
