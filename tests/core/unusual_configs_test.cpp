// Sound and broken ports of models with several axes, two lengths, still pairs or latent attention.
#include "diagnosis/diagnosis.h"
#include "diagnosis/differences.h"
#include "user_numbers.h"

namespace unusual_configs {

using namespace poslab;

Diagnosis held_to(const LayerPositions& layers, Evidence evidence) {
  evidence.model = {.layers = {layers}};
  return diagnose(evidence);
}

Evidence list_of(const std::vector<float>& values) { return {{saved(row_of(values), "f32")}}; }

// In halves, with only the cosines and sines rounded.
Matrix turned_in_bf16(const Matrix& before, const Matrix& cosines, const Matrix& sines) {
  const int pairs = cosines.cols();
  Matrix after = before;
  for (int r = 0; r < before.rows(); ++r) {
    for (int i = 0; i < pairs; ++i) {
      const float cos = stored_as("bf16", cosines(r, i));
      const float sin = stored_as("bf16", sines(r, i));
      after(r, i) = before(r, i) * cos - before(r, i + pairs) * sin;
      after(r, i + pairs) = before(r, i) * sin + before(r, i + pairs) * cos;
    }
  }
  return after;
}

TEST_CASE("a list is held to the width of an M-RoPE, or of an axis") {
  const LayerPositions mrope{.dim = 64, .axes = 3, .axes_spec = "mrope(sections=[2,3,3], fraction=0.25)"};
  CHECK(held_to(mrope, list_of(user_frequencies(1e4, 16))).is_cleared);
  CHECK(held_to(mrope, list_of(user_frequencies(1e4, 64))).mistake == Mistake::other_width);

  const LayerPositions flux{
      .dim = 64, .axes = 3, .order = AxisOrder::axial, .axes_spec = "rope2d(widths=[16,24,24])"};
  for (const int width : {16, 24}) CHECK(held_to(flux, list_of(user_frequencies(1e4, width))).is_cleared);
  CHECK(held_to(flux, list_of(user_frequencies(1e4, 64))).mistake == Mistake::other_width);
  const auto joined = [](float last_base) {
    std::vector<float> all;
    for (const auto& [base, width] : {std::pair(1e4F, 16), {1e4F, 24}, {last_base, 24}})
      std::ranges::copy(user_frequencies(base, width), std::back_inserter(all));
    return list_of(all);
  };
  CHECK(held_to(flux, joined(1e4)).is_cleared);
  CHECK(held_to(flux, joined(500)).mistake == Mistake::other_settings);

  const LayerPositions pixtral{.dim = 32, .axes = 2, .axes_spec = "rope2d(ladder=staggered)"};
  CHECK(held_to(pixtral, list_of(user_frequencies(1e4, 32))).is_cleared);

  for (const int width : {16, 64}) {
    Evidence without_config = list_of(user_frequencies(1e4, width));
    without_config.expected = Spec::parse(mrope.axes_spec);
    CHECK(diagnose(without_config).is_cleared == (width == 16));
  }
}

TEST_CASE("M-RoPE is sound with its position ids by axis, and with cosines in 16 bits") {
  constexpr int rows = 6;
  const LayerPositions mrope{.dim = 12, .axes = 3, .axes_spec = "mrope(sections=[2,2,2])"};
  const std::vector<float> by_axis = {0, 1, 2, 2, 2, 2, 0, 1, 2, 2, 3, 3, 0, 1, 2, 3, 2, 3};
  const std::vector<float> frequencies = user_frequencies(1e4, 12);
  Matrix cosines(rows, 6);
  Matrix sines(rows, 6);
  for (int r = 0; r < rows; ++r) {
    for (int i = 0; i < 6; ++i) {
      cosines(r, i) = std::cos(by_axis[i / 2 * rows + r] * frequencies[i]);
      sines(r, i) = std::sin(by_axis[i / 2 * rows + r] * frequencies[i]);
    }
  }
  const auto with_ids = [&](std::vector<Array> arrays) {
    arrays.push_back({.shape = {3, rows}, .values = by_axis});
    arrays.back().role = "positions";
    return held_to(mrope, {arrays});
  };
  CHECK(with_ids(laid_out(cosines, sines, "halves", "f32")).is_cleared);
  CHECK(with_ids(laid_out(cosines, sines, "adjacent", "f32")).mistake == Mistake::mixed_layout);

  const Matrix before = Random(0).normal(rows, 12);
  const Matrix after = turned_in_bf16(before, cosines, sines);
  CHECK(with_ids({saved(before, "f32"), saved(after, "f32")}).is_cleared);

  // Two equal batch rows, with ids of 3 x 2 x rows.
  std::vector<Array> batch = laid_out(cosines, sines, "apart", "f32");
  for (Array& array : batch) {
    array.shape.insert(array.shape.begin(), 2);
    std::ranges::copy(std::vector(array.values), std::back_inserter(array.values));
  }
  Array& ids = batch.emplace_back(Array{.shape = {3, 2, rows}});
  ids.role = "positions";
  for (int i = 0; i < 6 * rows; ++i) ids.values.push_back(by_axis[i / (2 * rows) * rows + i % rows]);
  CHECK(held_to(mrope, {.arrays = batch, .axes = "bsd"}).is_cleared);
}

TEST_CASE("the frequencies of a short input are not passed at a start that is found far out") {
  const Matrix before = Random(0).normal(8, 32);
  for (const char* spec : {"rope(scaling=dynamic, factor=4, original=512)",
                           "rope(scaling=longrope, factor=4, original=512, attention_factor=1)"}) {
    const auto verdict_at = [&](int start) {
      const Matrix after = user_rotation(before, user_frequencies(1e4, 32), false, start);
      return held_to({.spec = spec, .dim = 32}, {{saved(before, "f32"), saved(after, "f32")}}).verdict();
    };
    CHECK(verdict_at(504) == Conclusion::convention);
    CHECK(verdict_at(505) == Conclusion::unknown);
  }
}

TEST_CASE("LongRoPE's long factors are sound with cosines in 16 bits, where no start is given") {
  const Matrix before = Random(0).normal(12, 8);
  const auto [cosines, sines] = user_cache({0.5F, 0.05F, 0.005F, 0.0005F}, 12, 40, "f32");
  const LayerPositions phi{.spec = "rope(pairs=halves, scaling=longrope, original=16, long_factor=[2,2,2,2])",
                           .dim = 8};
  CHECK(held_to(phi, {{saved(before, "f32"), saved(turned_in_bf16(before, cosines, sines), "f32")}})
            .verdict() == Conclusion::convention);
}

TEST_CASE("divisors and reciprocals are sound with still pairs, and for LongRoPE's long factors") {
  const LayerPositions proportional{.spec = "rope(fraction=0.25, scaling=proportional)", .dim = 32};
  std::vector<float> divisors(16, 1e30F);
  std::vector<float> reciprocals(16, HUGE_VALF);
  std::vector<float> divided = user_frequencies(1e4, 32);
  for (int i = 0; i < 16; ++i) {
    if (i < 4) divisors[i] = 1;
    if (i < 4) reciprocals[i] = 1 / divided[i];
    divided[i] /= divisors[i];
  }
  for (const std::vector<float>& sound : {divisors, reciprocals, divided})
    CHECK(held_to(proportional, list_of(sound)).is_cleared);
  divisors[4] = 1;
  reciprocals[3] = HUGE_VALF;
  CHECK(held_to(proportional, list_of(divisors)).verdict() == Conclusion::mistake);
  CHECK(held_to(proportional, list_of(reciprocals)).mistake == Mistake::not_finite);

  const LayerPositions phi{
      .spec = "rope(scaling=longrope, short_factor=[1,1.1,1.2,1.3], long_factor=[1.1,2.3,4.7,9.1])",
      .dim = 8};
  CHECK(held_to(phi, list_of({1.1F, 2.3F, 4.7F, 9.1F})).is_cleared);
  CHECK(held_to(phi, list_of({1.1F, 23, 470, 9100})).is_cleared);
  const Diagnosis wider = held_to(phi, list_of(user_frequencies(1e4, 32, "linear", 2)));
  CHECK(wider.mistake == Mistake::other_width);
  CHECK(wider.differences.size() == 1);
}

TEST_CASE("latent attention turns the last columns: of a query, of each of several, or after the latent") {
  const auto turning = [](int cols, const std::vector<int>& firsts, bool regroups = false) {
    const Matrix before = Random(0).normal(6, cols);
    Matrix after = before;
    for (const int first : firsts) {
      const Matrix turned =
          user_rotation(Matrix(before.view().col_block(first, 8)), user_frequencies(1e4, 8), false, 0);
      for (int i = 0; i < 6 * 8; ++i)
        after(i / 8, first + i % 8) = turned(i / 8, regroups ? i % 4 * 2 + i % 8 / 4 : i % 8);
    }
    return held_to({.spec = "rope", .dim = 8, .plain_columns = 16},
                   {.arrays = {saved(before, "f32"), saved(after, "f32")}, .start = 0});
  };
  CHECK(turning(24, {16}).is_cleared);
  CHECK(turning(48, {16, 40}).is_cleared);
  CHECK(turning(48, {16, 40}, true).verdict() == Conclusion::convention);
  CHECK(turning(72, {64}, true).verdict() == Conclusion::convention);
  CHECK(turning(48, {40}).mistake == Mistake::uneven_heads);
  CHECK(turning(72, {64}).assumed == std::vector<std::string>{"latent"});
  CHECK(has_difference(turning(24, {0}).differences, "columns"));
}

TEST_CASE("where the width points to one type of layer and the base to another, both are named") {
  Evidence evidence = list_of(user_frequencies(1e6, 16));
  evidence.model = {.layers = {{.type = LayerType::sliding_attention, .spec = "rope", .dim = 16},
                               {.type = LayerType::full_attention, .spec = "rope(base=1e6)", .dim = 32}}};
  CHECK(has(diagnose(evidence).explanation().in(Lang::en), "only the width would be wrong: it should be 32"));
}

}  // namespace unusual_configs
