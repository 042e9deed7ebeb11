#include "base/unicode.h"
#include "pictures.h"
#include "runtime/session.h"
#include "short_jobs.h"

namespace poslab {
namespace {

constexpr const char* two_slides =
    "PosLab tour 1\n"
    "title: Mine\n"
    "\n"
    "scene: lab=order&encoding=rope\n"
    "caption: <b>Words</b> & {0} order: 100%\n"
    "question: Why?\n"
    "answer: Because.\n"
    "\n"
    "scene: lab=shift\n"
    "caption: Two\n"
    "caption.zh: 第二页\n";

std::string replaced_all(std::string text, std::string_view from, std::string_view to) {
  for (size_t found = text.find(from); found != std::string::npos; found = text.find(from, found + to.size()))
    text.replace(found, from.size(), to);
  return text;
}

struct Touring {
  Context context;
  Session session{catalog(), context};
};

}  // namespace

TEST_CASE("tour: a file gives each slide its scene and its words, and an answer to the next slide") {
  const Tour tour = read_tour(two_slides);
  CHECK(write_tour(tour) == two_slides);
  CHECK(tour.scene(1, Lang::en) == Fields{{"lab", "order"}, {"encoding", "rope"}});
  CHECK(tour.words_on(1, Lang::zh) ==
        Fields{{"caption", "<b>Words</b> & {0} order: 100%"}, {"question", "Why?"}});
  CHECK(tour.words_on(2, Lang::zh) == Fields{{"answer", "Because."}, {"caption", "第二页"}});
  CHECK(tour.only_in(Lang::en).words_on(2, Lang::zh).back().second == "Two");
}

TEST_CASE("tour: its file is named after its title, and stays in its folder") {
  const auto name_for = [](const std::string& title) {
    return tour_file_name({.head = {{{"title", title}}}}, Lang::en);
  };
  CHECK(name_for("Week 3: RoPE?") == "Week-3-RoPE.tour");
  CHECK(name_for("第三讲：位置编码") == "第三讲-位置编码.tour");
  CHECK(name_for("../../a\\b") == "a-b.tour");
  CHECK(name_for("…") == "poslab.tour");
  CHECK(name_for(std::string(1000, 'a')).size() < 100);
}

TEST_CASE("tour: a file as people save or type it reads as the clean one") {
  std::string utf16 = "\xFF\xFE";
  for (std::string_view rest = two_slides; !rest.empty();) {
    const char32_t c = take_codepoint(rest);
    utf16 += {static_cast<char>(c & 0xFFU), static_cast<char>(c >> 8U)};
  }
  for (const std::string& variant :
       {replaced_all(two_slides, "\n", "\r\n"), replaced_all(two_slides, "\n", "\r"),
        replaced_all(two_slides, "\n", "  \n\n"), replaced_all(two_slides, "\n\n", "\n"),
        replaced_all(two_slides, "caption:", "  CAPTION ："),
        replaced_all(two_slides, "PosLab tour", "POSLAB Tour"),
        replaced_all(two_slides, "} order", "}\n  order"), replaced_all(two_slides, "</b> &", "</b>\n&"),
        "\xEF\xBB\xBF" + std::string(two_slides),
        "My PosLab tour for Monday\n\n" + std::string(two_slides) + "# the end", utf16}) {
    INFO(variant);
    CHECK(is_tour_file("notes.txt", variant));
    CHECK(tour_in_file(variant) == two_slides);
  }
  CHECK(!is_tour_file("table.csv", "0,1\n"));
}

TEST_CASE("tour: a broken one is refused with its cause, and the scene stays") {
  Touring it;
  REQUIRE(it.session.open_link("lab=shift&k=5"));
  const std::string before = it.session.link();
  const auto refused = [&](const std::string& file) {
    CHECK(!it.session.open_tour_file(file));
    CHECK(it.session.link() == before);
    return doctest::String(it.session.error().in(Lang::en).c_str());
  };
  CHECK(refused("") == Contains("PosLab tour 1"));
  CHECK(refused("PosLab tour 1\ntitle: x") == Contains("no slides"));
  CHECK(refused(replaced_all(two_slides, "tour 1", "tour 2")) == Contains("format 2"));
  CHECK(refused(replaced_all(two_slides, "question", "qestion")) == Contains("Line 6"));
  CHECK(refused(replaced_all(two_slides, "scene: lab=shift\n", "")) == Contains("\"caption\" a second time"));
  CHECK(refused(replaced_all(two_slides, "lab=shift", "lab=shfit")) == Contains("Slide 2"));
  CHECK(refused(std::string(two_slides) + "try: \xB5\xDA") == Contains("UTF-8"));
  CHECK(refused(std::string(two_slides) + "try: " + std::string(70'000, 'x')) == Contains("link"));
  for (const char* link : {"tour=intr", "tour=intro&slide=99", "tour=intro&slide=0"})
    CHECK(!it.session.open_link(link));
  CHECK(it.session.link() == before);
}

TEST_CASE("tour: a slide's link is short until the reader changes it, and either reopens it") {
  Touring it;
  Session& session = it.session;
  REQUIRE(session.open_link("tour=lecture&slide=7"));
  CHECK(session.link() == "v=1&tour=lecture&slide=7&lang=en");
  CHECK(session.scene().text("size") == "large");
  for (const Fields& change : {Fields{{"size", "normal"}}, to_slide(8), Fields{{"seed", "3"}}, to_full_lab(),
                               Fields{{"lab", "shift"}}, to_slide(8)}) {
    REQUIRE(session.change(change));
    CHECK(catalog().scene(read_link(session.link())).fields() == session.scene().fields());
  }
  CHECK(session.link() == "v=1&tour=lecture&slide=8&lang=en&size=normal");
  CHECK(session.scene().text("seed") == "0");
}

TEST_CASE("tour: one's own travels in a link, and outlives leaving it") {
  Touring it;
  REQUIRE(it.session.open_tour_file(two_slides));
  REQUIRE(it.session.change(to_slide(2, "edit")));
  Touring other;
  REQUIRE(other.session.open_link(it.session.link_to_share()));
  CHECK(write_tour(other.session.tour()) == two_slides);
  CHECK(other.session.scene().text("encoding") == "rope");

  REQUIRE(it.session.change(out_of(it.session.tour(), it.session.scene())));
  CHECK(it.session.link() == "v=1&lab=shift&lang=en");
  CHECK(it.session.own_tour() == two_slides);
}

TEST_CASE("only an address with no link opens the first screen") {
  Touring it;
  for (const auto& [link, lab] : {std::pair("", "start"), {"#", "start"}, {"#v=1", "encodings"}}) {
    REQUIRE(it.session.open_address(link));
    CHECK(it.session.scene().lab() == lab);
  }
  REQUIRE(it.session.open_link(""));
  CHECK(it.session.scene().lab() == "encodings");
}

TEST_CASE("sweep: every built-in slide has its words in both languages, and a picture that fits") {
  ShortJobs jobs;
  for (const std::string& name : catalog().tour_names()) {
    const Tour tour = catalog().tour(name);
    CHECK(tour.slides.back().text("question", Lang::en).empty());
    for (int number = 1; number <= tour.count(); ++number) {
      INFO(name, " ", number);
      const Fields& lines = tour.slide(number).lines;
      const auto says = [&](const std::string& key) { return !field(lines, key).empty(); };
      for (const std::string key : slide_words) CHECK(says(key) == says(key + ".zh"));
      CHECK((says("title") && says("caption") && says("try") != says("question") &&
             says("question") == says("answer")));
      for (const char* lang : {"en", "zh"}) {
        const Scene scene =
            catalog().scene({{"tour", name}, {"slide", std::to_string(number)}, {"lang", lang}});
        CHECK(layout_faults(jobs.report(scene, Catalog::Sections::open), scene.lang()) == "");
      }
    }
  }
}

}  // namespace poslab
