// A bias of the user's own, as an expression for one score. Training learns its a, b and c for each head.
#include <cmath>

#include "base/error.h"
#include "encoding/expression.h"
#include "encoding/scheme.h"

namespace poslab {
namespace {

constexpr int first_learned = 4;  // of the variables
constexpr int learned_numbers = 3;

class OwnBias final : public BiasHook {
 public:
  explicit OwnBias(const Values& options)
      : expression_(options.text("expression"), bias_variables),
        start_{options.real("a"), options.real("b"), options.real("c")},
        is_relative_(expression_.depends_on_difference()) {
    constexpr size_t most_steps = 100;  // each is taken for every score
    if (expression_.steps().size() > most_steps)
      fail("error.bias_too_long", expression_.steps().size(), most_steps);
  }

  double bias(int64_t query, int64_t key, Head head) const override {
    const double value = expression_.evaluate(variables(query, key, head));
    if (fits_float(value)) return value;
    // No score could make up for it, so it masks the key.
    if (value < 0) return -HUGE_VAL;
    // A causal mask hides that key anyway, so log(1 + q - k) is a sound bias.
    if (head.causal && key > query) return 0;
    fail("error.bias_value", query, key, head.index, value, formula(query, key, head));
  }
  Text formula(int64_t query, int64_t key, Head head) const override {
    return expression_.filled(variables(query, key, head));
  }
  bool is_relative() const override { return is_relative_; }
  int cost() const override { return static_cast<int>(expression_.steps().size()) + 1; }

  bool trainable() const override {
    return expression_.mentions(first_learned) || expression_.mentions(first_learned + 1) ||
           expression_.mentions(first_learned + 2);
  }
  std::shared_ptr<const BiasHook> with_weights(Weights& weights, const std::string& prefix,
                                               int heads) const override {
    Matrix start(learned_numbers, heads);
    for (int i = 0; i < learned_numbers; ++i)
      std::ranges::fill(start.row(i), static_cast<float>(start_.at(i)));
    const auto copy = std::make_shared<OwnBias>(*this);
    copy->learned_ = weights.add(prefix + "abc", std::move(start));
    return copy;
  }
  bool has_weights() const override { return learned_ != nullptr; }
  std::vector<std::pair<std::string, double>> named_numbers(int head) const override {
    const Variables all = variables(0, 0, {.index = head});
    std::vector<std::pair<std::string, double>> numbers;
    for (int i = first_learned; i < first_learned + learned_numbers; ++i) {
      if (expression_.mentions(i)) numbers.emplace_back(bias_variables[i], all.at(i));
    }
    return numbers;
  }
  void backward(int64_t query, int64_t key, Head head, float gradient) const override {
    if (gradient == 0) return;  // as for every key that is masked
    const Variables slopes = expression_.gradient(variables(query, key, head));
    for (int i = 0; i < learned_numbers; ++i)
      learned_->gradient()(i, head.index) += static_cast<float>(gradient * slopes.at(first_learned + i));
  }

 private:
  Variables variables(int64_t query, int64_t key, Head head) const {
    Variables all = {static_cast<double>(query), static_cast<double>(key), 1.0 * head.index,
                     1.0 * head.count};
    for (int i = 0; i < learned_numbers; ++i)
      all.at(first_learned + i) = learned_ ? learned_->value(i, head.index) : start_.at(i);
    return all;
  }

  Expression expression_;
  std::array<double, learned_numbers> start_;
  bool is_relative_;
  Tensor learned_ = nullptr;  // a, b and c x heads, in a model
};

Parameter starting_value(const std::string& key) {
  return {.key = key,
          .kind = Kind::real,
          .initial = 1,
          .range = {-1e6, 1e6},
          .slider = {-2, 4},
          .placement = Placement::more,
          .label = "param.start_of_" + key};
}

}  // namespace

Scheme bias_scheme() {
  return {.name = "bias",
          .options = {{.key = "expression",
                       .initial = "-abs(a) * log(1 + abs(b) * abs(q - k))",
                       .label = "param.bias_expression"},
                      starting_value("a"),
                      starting_value("b"),
                      starting_value("c")},
          .make = construct<OwnBias>,
          .quoted = true};
}

}  // namespace poslab
