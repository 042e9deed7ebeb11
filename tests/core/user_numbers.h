// Seeded inputs for the diagnosis, made in float32 as users' code makes them, with none of its own formulas.
#pragma once

#include <numbers>

#include "formats/array.h"
#include "numeric/precision.h"
#include "numeric/random.h"
#include "support.h"

namespace poslab {

// The choices of one case, and their story for a failure's message.
class Draw {
 public:
  Draw(const std::string& kind, int round)
      : random(Random(round).stream(kind)), story(kind + " " + std::to_string(round)) {}

  template <class T>
  T pick(const char* name, const std::vector<T>& choices) {
    const T& chosen = choices[random.below(static_cast<int>(choices.size()))];
    story += std::string(" ") + name + "=" + Text(chosen).in(Lang::en);
    return chosen;
  }
  bool flip(const char* name) { return pick<int>(name, {0, 1}) == 1; }
  int between(int low, int high) { return low + random.below(high - low + 1); }
  float base() {
    return static_cast<float>(
        pick<double>("base", {1e4, 1e4, 100, 1000, 5e5, 1e6, std::exp(4 + 10 * random.uniform())}));
  }
  std::string storage() { return pick<std::string>("storage", {"f32", "f16", "bf16", "decimals"}); }

  Random random;
  std::string story;
};

inline float stored_as(const std::string& storage, float value) {
  if (storage == "decimals") return static_cast<float>(std::round(value * 1e4) / 1e4);
  return storage == "f32" ? value : static_cast<float>((storage == "f16" ? fp16 : bf16).round(value));
}

// How far a number of size 1 may be from the truth.
inline double storage_error(const std::string& storage) {
  return storage == "bf16" ? 6e-3 : storage == "f16" ? 7e-4 : storage == "decimals" ? 1e-4 : 2e-6;
}

inline Array saved(const Matrix& m, const std::string& storage) {
  Array array{{m.rows(), m.cols()}};
  std::erase(array.shape, 1);
  for (const float value : m.values()) array.values.push_back(stored_as(storage, value));
  return array;
}

struct UserTable {
  UserTable(Draw& draw, const std::string& slip) : mistake(slip), base(draw.base()) {
    const bool by_column = slip.ends_with("exponent");
    rows = draw.pick<int>("rows", {draw.between(4, 9), draw.between(10, 60)});
    dim = draw.pick<int>("dim", {draw.between(4, 9), draw.between(10, 40), 64});
    split = !by_column && draw.flip("split");
    endpoint = !by_column && draw.flip("endpoint");
    by_exp = draw.flip("exp");
    offset = draw.pick<int>("offset", {0, 0, 0, 1, 2, slip.empty() ? draw.between(3, 500) : 0});
    scale =
        static_cast<float>(draw.pick<double>("scale", {1, 1, 1, 0.5, 1 / std::sqrt(dim), std::sqrt(dim)}));
    padding = draw.pick<int>("padding", {-1, -1, -1, 0, 1});
    // In a narrow table, these look like a sound one with an unusual base.
    if (slip == "collapsing" || slip == "alike") dim += 6;
    if (slip == "growing") dim += 28;
    // Rounding shows only in long tables.
    if (slip.starts_with("narrow")) {
      rows = draw.pick<int>("rows", {draw.between(270, 400)});
      dim = draw.pick<int>("dim", {draw.between(14, 24)});
    }
  }

  float frequency(int column) const {
    const int pair = split ? column % ((dim + 1) / 2) : column / 2;
    int above = endpoint ? pair : 2 * pair;
    const int below = endpoint ? dim / 2 - 1 : dim;
    if (mistake == "column_exponent") above = column;
    if (mistake == "double_exponent") above = 2 * column;
    if (mistake == "integer_division") above = 0;
    if (mistake == "growing") above = -above;
    if (mistake == "alike") above = 1;
    if (mistake == "collapsing") above = 2 * pair * below;
    const auto top = static_cast<float>(above);
    const auto bottom = static_cast<float>(below);
    return by_exp ? std::exp(top * (-std::log(base) / bottom)) : 1 / std::pow(base, top / bottom);
  }

  Matrix values() const {
    const auto held = [&](const char* slip, float value) {
      return stored_as(mistake == slip || mistake == "narrow_angles" ? "bf16" : "f32", value);
    };
    Matrix out(mistake == "batch_slice" ? 3 * rows : rows, dim);
    for (int r = 0; r < out.rows(); ++r) {
      const int row = mistake == "repeated" ? 3 : mistake == "batch_slice" ? r / 3 : r;
      for (int c = 0; c < dim && row != padding; ++c) {
        const float angle = held("narrow_angles", held("narrow_positions", static_cast<float>(row + offset)) *
                                                      held("narrow_frequencies", frequency(c)));
        const bool second = split ? c >= (dim + 1) / 2 : c % 2 == 1;
        out(r, c) = scale * (second != (mistake == "exchanged") ? std::cos(angle) : std::sin(angle));
      }
    }
    if (mistake == "not_finite") out(rows - 1, 0) = std::nanf("");
    return mistake == "transposed" ? transposed(out) : out;
  }

  std::string mistake;
  float base, scale;
  int rows, dim, offset, padding;
  bool split, endpoint, by_exp;
};

inline std::vector<float> user_frequencies(float base, int width, const std::string& scaling = "none",
                                           float factor = 1, float original = 0) {
  const float circle = 2 * std::numbers::pi_v<float>;
  const auto d = static_cast<float>(width);
  const auto pair_at = [&](float turns) {
    return d * std::log(original / (turns * circle)) / (2 * std::log(base));
  };
  std::vector<float> all;
  for (int pair = 0; pair < width / 2; ++pair) {
    const auto i = static_cast<float>(pair);
    const float plain = 1 / std::pow(base, 2 * i / d);
    float slowed = scaling == "linear" ? 1 : 0;
    if (scaling == "llama3") slowed = (4 - original * plain / circle) / 3;
    if (scaling == "yarn") {
      const float low = std::max(std::floor(pair_at(32)), 0.0F);
      slowed = (i - low) / (std::min(std::ceil(pair_at(1)), d - 1) - low);
    }
    slowed = std::clamp(slowed, 0.0F, 1.0F);
    all.push_back(
        scaling == "proportional" && pair >= width / 8 ? 0 : plain * (1 - slowed) + plain / factor * slowed);
  }
  return all;
}

inline Matrix user_rotation(const Matrix& before, const std::vector<float>& frequencies, bool halves,
                            int start, float direction = 1) {
  Matrix after = before;
  const auto pairs = static_cast<int>(frequencies.size());
  for (int r = 0; r < before.rows(); ++r) {
    for (int i = 0; i < pairs; ++i) {
      const int a = halves ? i : 2 * i;
      const int b = halves ? i + pairs : a + 1;
      const float angle = direction * static_cast<float>(start + r) * frequencies[i];
      after(r, a) = before(r, a) * std::cos(angle) - before(r, b) * std::sin(angle);
      after(r, b) = before(r, a) * std::sin(angle) + before(r, b) * std::cos(angle);
    }
  }
  return after;
}

inline std::pair<Matrix, Matrix> user_cache(const std::vector<float>& frequencies, int rows, int start,
                                            const std::string& positions) {
  Matrix cosines(rows, static_cast<int>(frequencies.size()));
  Matrix sines = cosines;
  for (int r = 0; r < rows; ++r) {
    for (int i = 0; i < cosines.cols(); ++i) {
      const float angle = stored_as(positions, static_cast<float>(start + r)) * frequencies[i];
      cosines(r, i) = std::cos(angle);
      sines(r, i) = std::sin(angle);
    }
  }
  return {cosines, sines};
}

inline std::vector<Array> laid_out(const Matrix& cosines, const Matrix& sines, const std::string& layout,
                                   const std::string& storage) {
  const auto joined = [&](const Matrix& a, const Matrix& b, bool interleaved) {
    Matrix out(a.rows(), 2 * a.cols());
    for (int r = 0; r < a.rows(); ++r) {
      for (int i = 0; i < a.cols(); ++i) {
        out(r, interleaved ? 2 * i : i) = a(r, i);
        out(r, interleaved ? 2 * i + 1 : a.cols() + i) = b(r, i);
      }
    }
    return saved(out, storage);
  };
  if (layout == "apart") return {saved(cosines, storage), saved(sines, storage)};
  if (layout == "sines first") return {saved(sines, storage), saved(cosines, storage)};
  if (layout == "fused") return {joined(cosines, sines, false)};
  if (layout == "complex") return {{{sines.rows(), sines.cols(), 2}, joined(cosines, sines, true).values}};
  return {joined(cosines, cosines, layout == "adjacent"), joined(sines, sines, layout == "adjacent")};
}

}  // namespace poslab
