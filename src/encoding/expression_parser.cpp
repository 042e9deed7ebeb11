// From the text of a formula to the steps of an Expression.
#include <algorithm>
#include <numbers>

#include "base/error.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "encoding/expression.h"
#include "encoding/expression_operations.h"

namespace poslab {
namespace formula_language {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_part(char c) { return (c >= 'a' && c <= 'z') || c == '_' || is_digit(c); }

size_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

}  // namespace

// Recursive descent. Each rule returns the slot of its value.
class Parser {
 public:
  explicit Parser(Expression& made) : made_(made), text_(made.source_), moves_(made.names_.size()) {
    made_.slots_.resize(made.names_.size());
    moves_[0] = true;
  }

  int whole() {
    const int result = conditional();
    if (!rest().empty())
      refuse(msg(rest().starts_with(')') ? "formula.unopened" : "formula.expected_operator"));
    return result;
  }

 private:
  std::string_view rest() {
    while (at_ < text_.size() && text_[at_] == ' ') ++at_;
    return text_.substr(at_);
  }

  bool accept(std::string_view token) {
    const std::string_view ahead = rest();
    if (!ahead.starts_with(token)) return false;
    if (is_word_part(token[0]) && ahead.size() > token.size() && is_word_part(ahead[token.size()]))
      return false;
    at_ += token.size();
    return true;
  }

  void expect(std::string_view token) {
    if (!accept(token)) refuse(msg("formula.expected", token));
  }

  // What comes before the place was read without fault, so it can be cut anywhere between characters.
  [[noreturn]] void refuse(const Text& cause) {
    size_t from = at_ - std::min<size_t>(at_, 24);
    while (from < at_ && (text_[from] & 0xC0) == 0x80) ++from;
    fail("error.formula", characters_in(text_.substr(0, at_)) + 1,
         (from > 0 ? "…" : "") + std::string(text_.substr(from, at_ - from)), excerpt(text_.substr(at_)),
         cause);
  }

  int new_slot(double value, bool moves) {
    made_.slots_.push_back(value);
    moves_.push_back(moves);
    return static_cast<int>(moves_.size()) - 1;
  }

  int apply(const Operation& operation, std::vector<int> inputs) {
    const auto arity = static_cast<int>(inputs.size());
    const bool moves = std::ranges::any_of(inputs, [&](int slot) { return moves_[slot]; });
    inputs.resize(3);
    const int output = new_slot(0, moves);
    std::vector<Expression::Step>& steps = made_.steps_;
    steps.insert(moves ? steps.end() : steps.begin() + static_cast<ptrdiff_t>(made_.fixed_steps_++),
                 {.operation = &operation,
                  .arity = arity,
                  .inputs = {inputs[0], inputs[1], inputs[2]},
                  .output = output});
    return output;
  }

  int nested(int (Parser::*rule)()) {
    if (++depth_ > limits::formula_depth) refuse(msg("formula.too_deep", limits::formula_depth));
    const int slot = (this->*rule)();
    --depth_;
    return slot;
  }

  // test ? yes : no, or as in Python: yes if test else no
  int conditional() {
    const int first = binary(1);
    if (accept("?")) {
      const int yes = nested(&Parser::conditional);
      expect(":");
      return apply(choose, {first, yes, nested(&Parser::conditional)});
    }
    if (!accept("if")) return first;
    const int test = binary(1);
    expect("else");
    return apply(choose, {test, first, nested(&Parser::conditional)});
  }

  int comparison() { return binary(comparison_rank); }

  int binary(int lowest_rank) {
    const bool negated = lowest_rank <= comparison_rank && accept("not");
    int left = negated ? apply(opposite, {nested(&Parser::comparison)}) : unary();
    for (int last_rank = 0;;) {
      const size_t before = at_;
      const auto found = std::ranges::find_if(
          operators, [&](const Operation& op) { return op.rank >= lowest_rank && accept(op.name); });
      if (found == operators.end()) return left;
      if (found->rank == comparison_rank && last_rank == comparison_rank) {
        at_ = before;
        refuse(msg("formula.chained"));
      }
      last_rank = found->rank;
      left = apply(*found, {left, binary(found->rank + 1)});
    }
  }

  // A power binds tighter than a sign before it, and groups to the right.
  int unary() {
    if (accept("-")) return apply(negative, {nested(&Parser::unary)});
    if (accept("+")) return nested(&Parser::unary);
    if (accept("!")) return apply(opposite, {nested(&Parser::unary)});
    const int base = primary();
    return accept("^") || accept("**") ? apply(power, {base, nested(&Parser::unary)}) : base;
  }

  int primary() {
    if (accept("(")) {
      const int inside = nested(&Parser::conditional);
      expect(")");
      return inside;
    }
    if (accept("pi") || accept("π")) return new_slot(std::numbers::pi, false);
    if (accept("inf")) return new_slot(HUGE_VAL, false);
    if (accept("e")) return new_slot(std::numbers::e, false);
    for (int variable = 0; variable < std::ssize(made_.names_); ++variable) {
      if (!accept(made_.names_[variable])) continue;
      made_.mentions_.push_back({at_ - made_.names_[variable].size(), variable});
      return variable;
    }
    const char next = rest().empty() ? ' ' : rest().front();
    if (is_digit(next) || next == '.') return number();
    if (is_word_part(next)) return call();
    refuse(msg("formula.expected_value"));
  }

  int number() {
    const std::string_view ahead = rest();
    size_t size = std::min(ahead.find_first_not_of("0123456789."), ahead.size());
    const size_t digits =
        size + (ahead.substr(size).starts_with("e-") || ahead.substr(size).starts_with("e+") ? 2 : 1);
    if (digits < ahead.size() && ahead[size] == 'e' && is_digit(ahead[digits])) {
      size = std::min(ahead.find_first_not_of("0123456789", digits), ahead.size());
    }
    const auto value = parse_number(ahead.substr(0, size));
    if (!value) refuse(msg("formula.bad_number"));
    at_ += size;
    return new_slot(*value, false);
  }

  int call() {
    const std::string_view ahead = rest();
    const std::string_view name =
        ahead.substr(0, std::ranges::find_if_not(ahead, is_word_part) - ahead.begin());
    const auto found = std::ranges::find(functions, name, &Operation::name);
    if (found == functions.end()) {
      std::vector<std::string> known(made_.names_.begin(), made_.names_.end());
      known.emplace_back("pi");
      for (const Operation& function : functions) known.emplace_back(function.name);
      refuse(msg("formula.unknown_name", excerpt(name), suggestion(name, known)));
    }
    at_ += name.size();
    expect("(");
    std::vector<int> arguments = {nested(&Parser::conditional)};
    while (std::ssize(arguments) < found->rank && accept(","))
      arguments.push_back(nested(&Parser::conditional));
    if (std::ssize(arguments) < found->rank || rest().starts_with(','))
      refuse(msg("formula.arguments", name, found->rank));
    expect(")");
    return apply(*found, arguments);
  }

  Expression& made_;
  std::string_view text_;
  size_t at_ = 0;
  int depth_ = 0;
  std::vector<bool> moves_;  // for each slot, whether it depends on the first variable
};

}  // namespace formula_language

Expression::Expression(std::string source, std::span<const std::string_view> names)
    : source_(std::move(source)), names_(names) {
  const size_t length = formula_language::characters_in(source_);
  if (length > limits::formula_length) fail("error.formula_too_long", length, limits::formula_length);
  result_ = formula_language::Parser(*this).whole();
}

}  // namespace poslab
