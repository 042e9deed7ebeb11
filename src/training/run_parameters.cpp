#include "training/run_parameters.h"

#include <algorithm>

#include "base/error.h"

namespace poslab {

Parameter steps_parameter() {
  return {.key = "steps",
          .kind = Kind::integer,
          .range = {1, 20000},
          .slider = {50, 5000},
          .logarithmic = true,
          .placement = Placement::more};
}

Parameter rate_parameter() {
  return {.key = "rate",
          .kind = Kind::real,
          .initial = "0.01",
          .range = {1e-6, 1e6},
          .slider = {1e-4, 100},
          .logarithmic = true,
          .placement = Placement::more};
}

Parameter test_lengths_parameter() { return {.key = "test_lengths", .placement = Placement::hidden}; }

std::vector<int> checked_test_lengths(std::vector<int> lengths) {
  constexpr size_t most = 32;
  std::ranges::sort(lengths);
  lengths.erase(std::ranges::unique(lengths).begin(), lengths.end());
  for (const int length : lengths) {
    if (length < 2 || length > longest_test) fail("error.not_whole", "test_lengths", 2, longest_test, length);
  }
  if (lengths.size() > most) fail("error.too_many_items", "test_lengths", most);
  return lengths;
}

std::vector<int> test_lengths(const Values& values, std::vector<int> usual) {
  std::vector<int> lengths = parse_indices("test_lengths", values.text("test_lengths"), longest_test + 1);
  if (lengths.empty()) return usual;
  return checked_test_lengths(std::move(lengths));
}

}  // namespace poslab
