#include "numeric/random.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "base/numbers.h"

namespace poslab {

Random Random::stream(uint64_t index) const { return Random(Random(Random(state_).next() ^ index).next()); }

Random Random::stream(std::string_view name) const {
  uint64_t hash = 0xCBF29CE484222325;  // FNV-1a
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return stream(hash);
}

uint64_t Random::next() {
  uint64_t z = state_ += 0x9E3779B97F4A7C15;
  z = (z ^ z >> 30U) * 0xBF58476D1CE4E5B9;
  z = (z ^ z >> 27U) * 0x94D049BB133111EB;
  return z ^ z >> 31U;
}

int Random::below(int count) { return static_cast<int>(uniform() * count); }

double Random::uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(full_turn * uniform());
}

Matrix Random::normal(int rows, int cols, double deviation) {
  Matrix m(rows, cols);
  for (float& value : m.values()) value = static_cast<float>(deviation * normal());
  return m;
}

std::vector<int> Random::permutation(int count) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  for (int i = count - 1; i > 0; --i) std::swap(order[i], order[below(i + 1)]);
  return order;
}

}  // namespace poslab
