// What is costly is left to a job, or refused before it is allocated. `make bench` has the times.
#include "analysis/similarity.h"
#include "base/limits.h"
#include "extremes.h"
#include "formats/array.h"
#include "formats/json.h"
#include "model/tokens.h"
#include "support.h"

namespace poslab {
namespace {

// A file of any size, of which only the start can be read.
class HeadOnly final : public Files {
 public:
  HeadOnly(std::string head, int64_t size) : head_(std::move(head)), size_(size) { head_.resize(4096, ' '); }
  std::optional<FileInfo> find(const std::string& /*path*/) override { return FileInfo{size_}; }
  std::string read(const std::string& /*path*/, int64_t offset, int64_t count, int64_t /*until*/) override {
    REQUIRE(offset + count <= std::ssize(head_));
    return head_.substr(offset, count);
  }

 private:
  std::string head_;
  int64_t size_;
};

std::vector<JobOrder> first_orders(const Fields& fields, Report& report) {
  Context context;
  Assets assets(context.tables);
  report = catalog().run(catalog().scene(fields), assets);
  return assets.pending();
}

}  // namespace

TEST_CASE("costs: a pin past what an int holds means the last one") {
  for (const std::string link :
       {"lab=attention&figures=finding&query=", "dim=8&length=4&figures=curves&column="}) {
    const std::string last = report_of(link + "999").finding.in(Lang::en);
    for (const char* pin : {"2147483647", "2147483648", "4294967296"})
      CHECK(report_of(link + pin).finding.in(Lang::en) == last);
  }
}

TEST_CASE("costs: every lab leaves a costly formula to a job") {
  const std::string words = extremes::ideographs(64);
  for (Fields fields : {Fields{{"lab", "encodings"}},
                        {{"lab", "order"}, {"text", words}, {"dim", "64"}},
                        {{"lab", "attention"}, {"text", words}, {"dim", "64"}},
                        {{"lab", "attention"}, {"edited", words}, {"dim", "64"}},
                        {{"lab", "relative"}, {"dim", "128"}}}) {
    INFO(fields[0].second);
    fields.emplace_back("figures", "picture");
    Report report;
    fields.emplace_back("encoding", "formula");
    CHECK(first_orders(fields, report).empty());
    CHECK_FALSE(report.waiting);
    fields.back().second = extremes::sines(60);
    CHECK_FALSE(first_orders(fields, report).empty());
    CHECK(report.waiting);
    CHECK(report.figures.empty());
  }
}

TEST_CASE("costs: the job's codes are the formula's, and so is its refusal") {
  const auto link = [](const std::string& spec) {
    return write_link(
        {{"encoding", spec}, {"length", "64"}, {"dim", "64"}, {"start", "9"}, {"figures", "table"}});
  };
  const std::string sum = extremes::repeated("pos/n", 70, "+");
  const std::string spec = "formula(\"" + sum + "+i\")";
  CHECK(cells(report_of(link(spec)), "table") == table(spec, 64, 64, 9));
  const std::string broken = "formula(\"" + sum + "+1/(pos-40)\")";
  CHECK(refusal([&] { report_of(link(broken)); }) == refusal([&] { table(broken, 64, 64, 9); }));
}

TEST_CASE("costs: the limit on a formula's steps holds for the edited sentence too") {
  const Fields fields = {{"lab", "attention"},
                         {"dim", "256"},
                         {"edited", extremes::ideographs(512)},
                         {"encoding", extremes::sines(60)}};
  Report report;
  CHECK(refusal([&] { first_orders(fields, report); }) == Contains("past the limit"));
}

TEST_CASE("costs: words that share a long start are still told apart") {
  CHECK(same_word("naïveÉtéZ", "naïveétéz"));
  CHECK(same_word("", ""));
  CHECK_FALSE(same_word("naïveÉtéa", "naïveétéb"));
  CHECK_FALSE(same_word("猫坐", "猫在"));
}

TEST_CASE("costs: a letter under a pile of marks is refused") {
  const auto open = [](int marks) {
    catalog().scene({{"lab", "order"}, {"text", "a" + extremes::repeated("\u0301", marks, "")}});
  };
  CHECK_NOTHROW(open(500));
  CHECK(refusal([&] { open(10'000); }) == Contains("combining marks"));
}

TEST_CASE("costs: dot products are right at any scale") {
  for (const char* spec : {"formula(\"1e-21\")", "formula(\"exp(-8*pos-i)\")", "formula(\"1e15*(pos-i)\")"}) {
    const Matrix codes = table(spec, 12, 64);
    const Matrix products = row_products(codes);
    for (int r = 0; r < codes.rows(); ++r) {
      for (int c = 0; c < codes.rows(); ++c) {
        const double exact = dot(codes.row(r), codes.row(c));
        CHECK(std::abs(products(r, c) - exact) <= 1e-5 * exact + 1e-45);
      }
    }
  }
}

TEST_CASE("costs: a wide sinusoidal table, made a block of pairs at a time, is the definition") {
  constexpr Shape wide{2, 8195};
  for (const char* spec : {"sinusoidal", "sinusoidal(layout=split)"}) {
    const auto hook = Spec::parse(spec).table();
    Matrix defined(2, wide.dim);
    for (int r = 0; r < 2; ++r) {
      for (int c = 0; c < wide.dim; ++c) defined(r, c) = static_cast<float>(hook->code(r + 900, c, wide));
    }
    CHECK(gap(hook->codes(wide, 900), defined) < 1e-6);
  }
}

TEST_CASE("costs: too many numbers are refused before they are read or stored") {
  const std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (8192, 8192), }";
  HeadOnly npy(std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header, (int64_t{1} << 28) + 128);
  CHECK(refusal([&] { read_arrays(npy, "a.npy", limits::screen_cells); }) == Contains("4,194,304 numbers"));
  HeadOnly csv("0,0", int64_t{1} << 28);
  CHECK(refusal([&] { read_arrays(csv, "a.csv", limits::screen_cells); }) == Contains("the limit"));
  HeldFiles held;
  held.hold("b.csv", extremes::repeated("0", 10000, ","));
  CHECK(refusal([&] { read_arrays(held, "b.csv", 1000); }) == Contains("1,000 numbers"));
  // Not even JSON, so it is the count that refuses it.
  CHECK(refusal([] { parse_json("{" + std::string(limits::json_values + 1, ','), "c"); }) ==
        Contains("5,000,000 values"));
}

}  // namespace poslab
