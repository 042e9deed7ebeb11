#include "encoding/mixing.h"

#include <algorithm>

#include "base/error.h"

namespace poslab {
namespace {

template <class Hook>
using Summands = std::vector<std::shared_ptr<const Hook>>;

// `size` is what that kind of hook needs to declare its weights.
template <class Hook, class Size>
Summands<Hook> each_with_weights(Summands<Hook> terms, Weights& weights, const std::string& prefix,
                                 Size size) {
  int learners = 0;
  for (auto& term : terms) {
    if (!term->trainable()) continue;
    const std::string own = learners == 0 ? "" : "term" + std::to_string(learners) + ".";
    term = term->with_weights(weights, prefix + own, size);
    ++learners;
  }
  return terms;
}

template <class Hook>
int total_cost(const Summands<Hook>& terms) {
  int sum = 0;
  for (const auto& term : terms) sum += term->cost();
  return sum;
}

Text plus(const Text& sum, const Text& term) { return sum.empty() ? term : msg("formula.sum", sum, term); }

class TableSum final : public TableHook {
 public:
  explicit TableSum(Summands<TableHook> terms) : terms_(std::move(terms)) {
    // A sum follows one axis, so such a term would lose its grid.
    if (std::ranges::any_of(terms_, [](const auto& term) { return term->axes() > 1; }))
      fail("error.axes_in_sum");
  }

  double code(double position, int column, Shape shape) const override {
    double sum = 0;
    for (const auto& term : terms_) sum += term->code(position, column, shape);
    return sum;
  }
  Text formula(int64_t position, int column, Shape shape) const override {
    Text sum;
    for (const auto& term : terms_) sum = plus(sum, term->formula(position, column, shape));
    return sum;
  }
  bool continuous() const override { return std::ranges::all_of(terms_, &TableHook::continuous); }
  std::optional<int64_t> rows() const override {
    std::optional<int64_t> fewest;
    for (const auto& term : terms_) {
      if (const auto own = term->rows()) fewest = std::min(*own, fewest.value_or(*own));
    }
    return fewest;
  }
  int cost() const override { return total_cost(terms_); }

  bool trainable() const override { return std::ranges::any_of(terms_, &TableHook::trainable); }
  std::shared_ptr<const TableHook> with_weights(Weights& weights, const std::string& prefix,
                                                Shape shape) const override {
    return std::make_shared<TableSum>(each_with_weights(terms_, weights, prefix, shape));
  }
  Tensor lookup(Tape& tape, const Positions& positions, int dim) const override {
    Tensor sum = terms_[0]->lookup(tape, positions, dim);
    for (size_t i = 1; i < terms_.size(); ++i) sum = tape.add(sum, terms_[i]->lookup(tape, positions, dim));
    return sum;
  }

 private:
  void fill(View out, int64_t start, Shape shape) const override {
    copy(terms_[0]->codes(shape, start, out.rows), out);
    for (size_t i = 1; i < terms_.size(); ++i) add(terms_[i]->codes(shape, start, out.rows), out);
  }

  Summands<TableHook> terms_;
};

class BiasSum final : public BiasHook {
 public:
  explicit BiasSum(Summands<BiasHook> terms) : terms_(std::move(terms)) {}

  double bias(int64_t query, int64_t key, Head head) const override {
    double sum = 0;
    for (const auto& term : terms_) sum += term->bias(query, key, head);
    return sum;
  }
  Text formula(int64_t query, int64_t key, Head head) const override {
    Text sum;
    for (const auto& term : terms_) sum = plus(sum, term->formula(query, key, head));
    return sum;
  }
  bool is_relative() const override { return std::ranges::all_of(terms_, &BiasHook::is_relative); }
  int cost() const override { return total_cost(terms_); }

  bool trainable() const override { return std::ranges::any_of(terms_, &BiasHook::trainable); }
  std::shared_ptr<const BiasHook> with_weights(Weights& weights, const std::string& prefix,
                                               int heads) const override {
    return std::make_shared<BiasSum>(each_with_weights(terms_, weights, prefix, heads));
  }
  bool has_weights() const override { return std::ranges::any_of(terms_, &BiasHook::has_weights); }
  void backward(int64_t query, int64_t key, Head head, float gradient) const override {
    for (const auto& term : terms_) {
      if (term->has_weights()) term->backward(query, key, head, gradient);
    }
  }

 private:
  Summands<BiasHook> terms_;
};

template <class Sum, class Hook>
std::shared_ptr<const Hook> added_up(Summands<Hook> terms) {
  if (terms.size() > 1) return std::make_shared<Sum>(std::move(terms));
  return terms.empty() ? nullptr : terms[0];
}

// The hook of the one term that has it.
template <class Hook>
Hook at_most_one(const std::vector<Spec>& terms, Hook Encoding::* hook, const char* refusal) {
  const Spec* owner = nullptr;
  for (const Spec& term : terms) {
    if (!(term.encoding().*hook)) continue;
    if (owner) fail(refusal, excerpt(owner->text()), excerpt(term.text()));
    owner = &term;
  }
  return owner ? owner->encoding().*hook : nullptr;
}

}  // namespace

Encoding sum_of(const std::vector<Spec>& terms) {
  Encoding sum{.rotation = at_most_one(terms, &Encoding::rotation, "error.two_rotations"),
               .offsets = at_most_one(terms, &Encoding::offsets, "error.hook_twice")};
  Summands<TableHook> tables;
  Summands<BiasHook> biases;
  for (const Spec& term : terms) {
    if (term.table()) tables.push_back(term.table());
    if (term.bias()) biases.push_back(term.bias());
    sum.narrow_to(term.encoding().window);
  }
  sum.table = added_up<TableSum>(std::move(tables));
  sum.bias = added_up<BiasSum>(std::move(biases));
  return sum;
}

}  // namespace poslab
