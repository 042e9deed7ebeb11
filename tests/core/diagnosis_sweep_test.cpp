// The diagnosis over random sizes, bases, conventions and mistakes.
#include <bit>
#include <map>
#include <ranges>

#include "base/numbers.h"
#include "diagnosis/diagnosis.h"
#include "diagnosis/differences.h"
#include "encoding/rope_options.h"
#include "user_numbers.h"

namespace poslab {
namespace {

constexpr int sweep_rounds = 2;  // few, since they also run unoptimised under sanitizers

Diagnosis expect(const Draw& draw, const Evidence& evidence, const std::string& verdict,
                 const std::string& mistake = {}) {
  const Diagnosis found = diagnose(evidence);
  INFO(draw.story, " -> ", found.explanation().in(Lang::en));
  // These two give the same table from different bases, so either is right if it names the other.
  if (mistake.ends_with("exponent") && id_of(found.mistake).ends_with("exponent")) {
    CHECK(has(found.explanation().in(Lang::en), msg("mistake." + mistake).in(Lang::en)));
  } else {
    CHECK(id_of(found.verdict()) + " " + id_of(found.mistake) == verdict + " " + mistake);
  }
  return found;
}

}  // namespace

TEST_CASE("sweep: a sound table gets a spec that reproduces it") {
  for (int round = 0; round < 10 * sweep_rounds; ++round) {
    Draw draw("table", round);
    const UserTable user(draw, "");
    const std::string storage = draw.storage();
    const Diagnosis found = expect(draw, {{saved(user.values(), storage)}}, "convention");
    if (found.verdict() != Conclusion::convention) continue;
    INFO(draw.story, " -> ", found.spec);
    CHECK(gap(table(found.spec, user.rows, user.dim), found.given) <
          std::max(user.scale, 1.0F) * (storage_error(storage) + 1e-6 * (user.rows + user.offset)));
  }
}

TEST_CASE("sweep: each mistake in a table is named") {
  for (const std::string mistake :
       {"double_exponent", "column_exponent", "integer_division", "growing", "collapsing", "alike",
        "exchanged", "transposed", "repeated", "batch_slice", "narrow_positions", "narrow_frequencies",
        "narrow_angles", "not_finite"}) {
    for (int round = 0; round < sweep_rounds; ++round) {
      Draw draw(mistake, round);
      const Matrix values = UserTable(draw, mistake).values();
      expect(draw, {{saved(values, draw.storage())}}, "mistake", mistake);
    }
  }
}

TEST_CASE("rounded angles are named where the base is not round, at odd widths too") {
  for (const int round : {99, 117}) {
    Draw draw("narrow_angles", round);
    const Matrix values = UserTable(draw, "narrow_angles").values();
    expect(draw, {{saved(values, draw.storage())}}, "mistake", "narrow_angles");
  }
}

TEST_CASE("sweep: inverse frequencies, plain and scaled") {
  for (const std::string scaling : {"none", "linear", "llama3", "yarn", "proportional"}) {
    for (int round = 0; round < sweep_rounds; ++round) {
      Draw draw(scaling, round);
      const float base = scaling == "none"
                             ? draw.base()
                             : static_cast<float>(draw.pick<double>("base", {1e4, 15e4, 5e5, 1e6}));
      const int width =
          draw.pick<int>("width", {scaling == "none" ? 2 * draw.between(6, 40) : 32, 64, 96, 128});
      const auto factor = static_cast<float>(draw.pick<double>("factor", {2, 2.5, 4, 8, 32, 40}));
      const auto original = static_cast<float>(draw.pick<int>("original", {2048, 4096, 8192, 32768}));
      const std::string storage = draw.storage();
      const Matrix values = row_of(user_frequencies(base, width, scaling, factor, original));
      // Frequencies in bf16 are themselves a mistake.
      const Diagnosis found = storage == "bf16"
                                  ? expect(draw, {{saved(values, storage)}}, "mistake", "narrow_frequencies")
                                  : expect(draw, {{saved(values, storage)}}, "convention");
      if (found.spec.empty()) continue;
      INFO(draw.story, " -> ", found.spec);
      const std::vector<double> made = inverse_frequencies(Spec::parse(found.spec), {0, width});
      CHECK(gap(row_of({made.begin(), made.end()}), values) < storage_error(storage));
    }
  }
}

TEST_CASE("sweep: mistakes in inverse frequencies") {
  for (int round = 0; round < sweep_rounds; ++round) {
    Draw draw("frequencies", round);
    const int width = draw.pick<int>("width", {2 * draw.between(6, 40), 64, 128});
    const auto base = static_cast<float>(draw.pick<double>("base", {100, 1000, 1e4, 5e4}));
    const std::string storage = draw.storage();
    const auto named = [&](const std::vector<float>& values, const std::string& mistake,
                           const std::optional<Spec>& expected = {}) {
      expect(draw, {.arrays = {saved(row_of(values), storage)}, .expected = expected}, "mistake", mistake);
    };
    std::vector<float> collapsed;
    for (int i = 0; i < width; i += 2) collapsed.push_back(std::exp(static_cast<float>(i) * -std::log(base)));
    named(collapsed, "collapsing");
    named(user_frequencies(1, width), "integer_division");
    named(user_frequencies(1 / base, width), "growing");
    named(std::vector(width / 2, std::pow(base, -2 / static_cast<float>(width))), "alike");
    const Spec meant = Spec::parse("rope(scaling=linear, factor=4, base=" + exact_number(base) + ")");
    named(user_frequencies(base, width), "missing_scaling", meant);
    named(user_frequencies(2 * base, width), "other_settings", meant);
  }
}

TEST_CASE("sweep: ALiBi's slopes") {
  for (int round = 0; round < 3 * sweep_rounds; ++round) {
    Draw draw("slopes", round);
    const int heads = draw.pick<int>("heads", {draw.between(3, 16), draw.between(17, 112), 8, 32});
    const float sign = draw.flip("negative") ? -1 : 1;
    const std::string storage = draw.storage();
    const auto whole = static_cast<int>(std::bit_floor(static_cast<unsigned>(heads)));
    const auto slopes = [&](int count, int first, float scale = 1) {
      const float ratio = std::exp2(-8 / static_cast<float>(count));
      std::vector<float> all;
      for (int h = 0; h < heads; ++h)
        all.push_back(sign * scale *
                      (h < count ? std::pow(ratio, static_cast<float>(h + first))
                                 : std::pow(std::sqrt(ratio), static_cast<float>(2 * (h - count) + first))));
      return Evidence{{saved(row_of(all), storage)}};
    };
    CHECK(expect(draw, slopes(whole, 1), "convention").spec == "alibi");
    CHECK(expect(draw, slopes(whole, 1, 0.3F), "convention").subject == Subject::slopes);
    expect(draw, slopes(whole, 0), "mistake", "from_one");
    expect(draw, slopes(heads, 0), "mistake", "from_one");
    if (heads != whole) expect(draw, slopes(heads, 1), "mistake", "one_series");
  }
}

TEST_CASE("sweep: vectors before and after rotation") {
  for (int round = 0; round < 2 * sweep_rounds; ++round) {
    Draw draw("rotation", round);
    const int rows = draw.pick<int>("rows", {draw.between(4, 9), draw.between(10, 40)});
    const int dim = draw.pick<int>("dim", {16, 32, 64, 80});
    const int width = draw.pick<int>("width", {dim, dim, dim / 2, dim / 4});
    const int start = draw.pick<int>("start", {0, 0, 1, draw.between(2, 100)});
    const bool halves = draw.flip("halves");
    const float base = draw.base();
    const std::string storage = draw.storage();
    const Matrix before = draw.random.normal(rows, dim);
    const auto turned = [&](bool pairing, float direction) {
      const Matrix after = user_rotation(before, user_frequencies(base, width), pairing, start, direction);
      return std::vector{saved(before, storage), saved(after, storage)};
    };
    const Diagnosis found = expect(draw, {turned(halves, 1)}, "convention");
    INFO(draw.story, " -> ", found.spec);
    CHECK(has(found.spec, "halves") == halves);
    CHECK(found.max_error() < 25 * storage_error(storage) + 1e-5 * (rows + start));
    const Spec meant = Spec::parse("rope").with({{"base", exact_number(base)},
                                                 {"pairs", halves ? "halves" : "adjacent"},
                                                 {"fraction", exact_number(1.0 * width / dim)}});
    expect(draw, {.arrays = turned(halves, 1), .expected = meant}, "convention");
    expect(draw, {.arrays = turned(!halves, 1), .expected = meant}, "mistake", "other_pairing");
    expect(draw, {turned(halves, -1)}, "mistake", "backwards");
  }
}

TEST_CASE("sweep: RoPE caches in each layout") {
  for (const std::string layout : {"apart", "halves", "adjacent", "sines first", "fused", "complex"}) {
    for (int round = 0; round < sweep_rounds; ++round) {
      Draw draw(layout, round);
      const int width = draw.pick<int>("width", {16, 32, 2 * draw.between(6, 20)});
      const int start = draw.pick<int>("start", {0, 0, 1, draw.between(2, 100)});
      const float base = draw.base();
      const std::string storage = draw.storage();
      const auto cache = [&](int rows, float factor, const std::string& positions = "f32") {
        const auto [cosines, sines] =
            user_cache(user_frequencies(base, width, "linear", factor), rows, start, positions);
        return laid_out(cosines, sines, layout, storage);
      };
      const Spec plain = Spec::parse("rope").with({{"base", exact_number(base)}});
      const Spec stretched = plain.with({{"scaling", "linear"}, {"factor", "4"}});
      const int rows = draw.between(8, 60);
      expect(draw, {.arrays = cache(rows, 4), .expected = stretched}, "convention");
      expect(draw, {.arrays = cache(rows, 1), .expected = stretched}, "mistake", "missing_scaling");
      expect(draw, {.arrays = cache(rows, 2), .expected = stretched}, "mistake", "other_settings");
      expect(draw, {.arrays = cache(300, 1, "bf16"), .expected = plain}, "mistake", "narrow_positions");
      // Alone, one table with its cosines first may be a position table with a mistake.
      if (layout == "fused") continue;
      const Diagnosis unaided = expect(draw, {cache(rows, 1)}, "convention");
      CHECK(unaided.subject == Subject::cache);
      CHECK(unaided.max_error() < storage_error(storage) + 1e-6 * (rows + start));
    }
  }
}

TEST_CASE("sweep: each kind of RoPE, held to the config of each other kind") {
  constexpr int dim = 32;
  const auto stilled = [](int moving) {
    std::vector<float> all = user_frequencies(1e4, dim);
    std::fill(all.begin() + moving, all.end(), 0);
    return all;
  };
  const std::map<std::string, std::vector<float>> kinds = {
      {"rope", user_frequencies(1e4, dim)},
      {"rope(fraction=0.5)", user_frequencies(1e4, dim / 2)},
      {"rope(scaling=linear, factor=4)", user_frequencies(1e4, dim, "linear", 4)},
      {"rope(scaling=llama3, factor=8, original=512)", user_frequencies(1e4, dim, "llama3", 8, 512)},
      {"rope(fraction=0.5, scaling=proportional)", stilled(dim / 4)},
      {"rope(fraction=0.25, scaling=proportional)", stilled(dim / 8)}};
  const Matrix before = Random(1).normal(12, dim);
  for (const auto& [made, frequencies] : kinds) {
    const auto [cosines, sines] = user_cache(frequencies, before.rows(), 0, "f32");
    const std::vector<std::vector<Array>> forms = {
        {saved(row_of(frequencies), "f32")},
        laid_out(cosines, sines, "apart", "f32"),
        {saved(before, "f32"), saved(user_rotation(before, frequencies, false, 0), "f32")}};
    for (const std::string& meant : std::views::keys(kinds)) {
      for (const std::vector<Array>& arrays : forms) {
        const Diagnosis found =
            diagnose({.arrays = arrays, .start = 0, .model = {{.layers = {{.spec = meant, .dim = dim}}}}});
        INFO(made, " for ", meant, " -> ", found.explanation().in(Lang::en));
        CHECK(id_of(found.verdict()) == (made == meant ? "convention" : "mistake"));
        CHECK(found.mistake != Mistake::differs);
        if (found.mistake == Mistake::other_width && has_difference(found.differences, "frequency"))
          CHECK(has(found.explanation().in(Lang::en), "for the width that was found"));
        if (made != meant && has(made, "proportional") && has(meant, "proportional"))
          CHECK(has_difference(found.differences, "fraction"));
      }
    }
  }
}

TEST_CASE("sweep: noise matches nothing") {
  for (const std::string kind : {"gaussian", "uniform", "tiny", "sorted", "walk", "disturbed"}) {
    for (int round = 0; round < sweep_rounds; ++round) {
      Draw draw(kind, round);
      const UserTable user(draw, "");
      const std::string storage = draw.storage();
      const auto noise = [&](const Matrix& sound) {
        Matrix out = sound;
        float walk = 0;
        for (float& value : out.values()) {
          const auto step = static_cast<float>(draw.random.normal());
          walk += step / 10;
          value = kind == "gaussian"    ? step
                  : kind == "tiny"      ? step / 1000
                  : kind == "walk"      ? walk
                  : kind == "disturbed" ? value + step * largest(sound) / 10
                                        : static_cast<float>(draw.random.uniform());
        }
        if (kind == "sorted") std::ranges::sort(out.values(), std::greater{});
        return saved(out, storage);
      };
      const Matrix before = draw.random.normal(user.rows, 2 * user.dim);
      const std::vector<float> frequencies = user_frequencies(user.base, 2 * user.dim);
      expect(draw, {{noise(user.values())}}, "unknown");
      expect(draw, {{noise(row_of(frequencies))}}, "unknown");
      const Array angles = noise(before);
      Evidence on_a_circle{{angles, angles}};
      for (float& value : on_a_circle.arrays[0].values) value = std::cos(value);
      for (float& value : on_a_circle.arrays[1].values) value = std::sin(value);
      expect(draw, on_a_circle, "unknown");
      expect(draw, {{saved(before, storage), noise(user_rotation(before, frequencies, true, 0))}}, "unknown");
    }
  }
}

}  // namespace poslab
