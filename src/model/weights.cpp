#include "model/weights.h"

#include <cmath>
#include <stdexcept>

namespace poslab {

Tensor Weights::add(const std::string& name, Matrix value) {
  return &all_.emplace_back(name, Node{std::move(value)}).second;
}

Tensor Weights::blank(const std::string& name, int rows, int cols, bool is_linear) {
  return blanks_.emplace_back(Blank{name, add(name, {}), rows, cols, is_linear}).tensor;
}

Tensor Weights::filled(const std::string& name, int cols, float value) {
  return random_ ? add(name, Matrix(1, cols, value)) : blank(name, 1, cols);
}

Tensor Weights::embedding(const std::string& name, int rows, int dim) {
  return random_ ? add(name, random_->stream(name).normal(rows, dim)) : blank(name, rows, dim);
}

Linear Weights::linear(const std::string& name, int inputs, int outputs, bool biased) {
  return {random_
              ? add(name + ".weight", random_->stream(name).normal(inputs, outputs, 1 / std::sqrt(inputs)))
              : blank(name + ".weight", inputs, outputs, true),
          biased ? filled(name + ".bias", outputs, 0) : nullptr};
}

Linear Weights::uniform(const std::string& name, int inputs, int outputs, int hidden) {
  Random random = random_->stream(name);
  const auto drawn = [&](int rows) {
    Matrix m(rows, outputs);
    for (float& value : m.values())
      value = static_cast<float>((2 * random.uniform() - 1) / std::sqrt(hidden));
    return m;
  };
  return {add(name + ".weight", drawn(inputs)), add(name + ".bias", drawn(1))};
}

Norm Weights::norm(const std::string& name, int dim, bool rms, float epsilon) {
  return {filled(name + ".gain", dim, 1), rms ? nullptr : filled(name + ".shift", dim, 0), epsilon};
}

std::vector<double> Weights::flattened() const {
  std::vector<double> numbers;
  for (const auto& [name, node] : all_)
    numbers.insert(numbers.end(), node.value.values().begin(), node.value.values().end());
  return numbers;
}

void Weights::load(std::span<const double> flattened) {
  for (auto& [name, node] : all_) {
    const std::span<float> values = node.value.values();
    if (flattened.size() < values.size()) throw std::logic_error("too few weights");
    std::copy_n(flattened.begin(), values.size(), values.begin());
    flattened = flattened.subspan(values.size());
  }
}

}  // namespace poslab
