#include "encoding/expression.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/error.h"
#include "base/limits.h"
#include "base/numbers.h"
#include "base/unicode.h"

namespace poslab {
namespace {

using Function = Expression::Function;

struct Operation {
  std::string_view name;
  int rank;  // an operator's precedence, or a function's number of arguments
  Function function;
};

#define POSLAB_OF_ABC(result)                                                                     \
  []([[maybe_unused]] double a, [[maybe_unused]] double b, [[maybe_unused]] double c) -> double { \
    return result;                                                                                \
  }

constexpr Function choose = POSLAB_OF_ABC(std::isnan(a) ? a : a != 0 ? b : c);
constexpr Function power = POSLAB_OF_ABC(std::pow(a, b));
constexpr Function modulo = POSLAB_OF_ABC(a - b * std::floor(a / b));  // as in Python: it has the sign of b
constexpr Function either = POSLAB_OF_ABC(a != 0 || b != 0);
constexpr Function both = POSLAB_OF_ABC(a != 0 && b != 0);
constexpr Function negative = POSLAB_OF_ABC(-a);
constexpr Function opposite = POSLAB_OF_ABC(a == 0);
constexpr int comparison_rank = 3;

// Where one name starts another, the longer comes first.
constexpr auto operators = std::to_array<Operation>({
    {"||", 1, either},
    {"or", 1, either},
    {"&&", 2, both},
    {"and", 2, both},
    {"==", 3, POSLAB_OF_ABC(a == b)},
    {"!=", 3, POSLAB_OF_ABC(a != b)},
    {"<=", 3, POSLAB_OF_ABC(a <= b)},
    {">=", 3, POSLAB_OF_ABC(a >= b)},
    {"<", 3, POSLAB_OF_ABC(a < b)},
    {">", 3, POSLAB_OF_ABC(a > b)},
    {"+", 4, POSLAB_OF_ABC(a + b)},
    {"-", 4, POSLAB_OF_ABC(a - b)},
    {"*", 5, POSLAB_OF_ABC((a)*b)},
    {"×", 5, POSLAB_OF_ABC((a)*b)},
    {"//", 5, POSLAB_OF_ABC(std::floor(a / b))},
    {"/", 5, POSLAB_OF_ABC(a / b)},
    {"%", 5, modulo},
});

constexpr auto functions = std::to_array<Operation>({
    {"sin", 1, POSLAB_OF_ABC(std::sin(a))},
    {"cos", 1, POSLAB_OF_ABC(std::cos(a))},
    {"tan", 1, POSLAB_OF_ABC(std::tan(a))},
    {"asin", 1, POSLAB_OF_ABC(std::asin(a))},
    {"acos", 1, POSLAB_OF_ABC(std::acos(a))},
    {"atan", 1, POSLAB_OF_ABC(std::atan(a))},
    {"sinh", 1, POSLAB_OF_ABC(std::sinh(a))},
    {"cosh", 1, POSLAB_OF_ABC(std::cosh(a))},
    {"tanh", 1, POSLAB_OF_ABC(std::tanh(a))},
    {"exp", 1, POSLAB_OF_ABC(std::exp(a))},
    {"log", 1, POSLAB_OF_ABC(std::log(a))},
    {"ln", 1, POSLAB_OF_ABC(std::log(a))},
    {"log2", 1, POSLAB_OF_ABC(std::log2(a))},
    {"log10", 1, POSLAB_OF_ABC(std::log10(a))},
    {"sqrt", 1, POSLAB_OF_ABC(std::sqrt(a))},
    {"abs", 1, POSLAB_OF_ABC(std::abs(a))},
    {"sign", 1,
     POSLAB_OF_ABC(a > 0   ? 1
                   : a < 0 ? -1
                           : a)},
    {"floor", 1, POSLAB_OF_ABC(std::floor(a))},
    {"ceil", 1, POSLAB_OF_ABC(std::ceil(a))},
    {"round", 1, POSLAB_OF_ABC(std::round(a))},
    {"min", 2, POSLAB_OF_ABC(std::isnan(b) ? b : std::min(a, b))},
    {"max", 2, POSLAB_OF_ABC(std::isnan(b) ? b : std::max(a, b))},
    {"atan2", 2, POSLAB_OF_ABC(std::atan2(a, b))},
    {"pow", 2, power},
    {"mod", 2, modulo},
    {"if", 3, choose},
    {"where", 3, choose},
});

#undef POSLAB_OF_ABC

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_word_part(char c) { return (c >= 'a' && c <= 'z') || c == '_' || is_digit(c); }

size_t characters_in(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (c & 0xC0) != 0x80; });
}

void run(std::span<const Expression::Step> steps, std::vector<double>& slots) {
  for (const auto& [function, in, out] : steps)
    slots[out] = function(slots[in[0]], slots[in[1]], slots[in[2]]);
}

}  // namespace

// Recursive descent. Each rule returns the slot of its value.
class ExpressionParser {
 public:
  explicit ExpressionParser(Expression& made)
      : made_(made), text_(made.source_), moves_(variable_names.size()) {
    made_.slots_.resize(variable_names.size());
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

  int apply(Function function, std::vector<int> inputs) {
    const bool moves = std::ranges::any_of(inputs, [&](int slot) { return moves_[slot]; });
    inputs.resize(3);
    const int output = new_slot(0, moves);
    (moves ? made_.moving_ : made_.fixed_).push_back({function, {inputs[0], inputs[1], inputs[2]}, output});
    return output;
  }

  int nested(int (ExpressionParser::*rule)()) {
    if (++depth_ > limits::formula_depth) refuse(msg("formula.too_deep", limits::formula_depth));
    const int slot = (this->*rule)();
    --depth_;
    return slot;
  }

  // test ? yes : no, or as in Python: yes if test else no
  int conditional() {
    const int first = binary(1);
    if (accept("?")) {
      const int yes = nested(&ExpressionParser::conditional);
      expect(":");
      return apply(choose, {first, yes, nested(&ExpressionParser::conditional)});
    }
    if (!accept("if")) return first;
    const int test = binary(1);
    expect("else");
    return apply(choose, {test, first, nested(&ExpressionParser::conditional)});
  }

  int comparison() { return binary(comparison_rank); }

  int binary(int lowest_rank) {
    const bool negated = lowest_rank <= comparison_rank && accept("not");
    int left = negated ? apply(opposite, {nested(&ExpressionParser::comparison)}) : unary();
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
      left = apply(found->function, {left, binary(found->rank + 1)});
    }
  }

  // A power binds tighter than a sign before it, and groups to the right.
  int unary() {
    if (accept("-")) return apply(negative, {nested(&ExpressionParser::unary)});
    if (accept("+")) return nested(&ExpressionParser::unary);
    if (accept("!")) return apply(opposite, {nested(&ExpressionParser::unary)});
    const int base = primary();
    return accept("^") || accept("**") ? apply(power, {base, nested(&ExpressionParser::unary)}) : base;
  }

  int primary() {
    if (accept("(")) {
      const int inside = nested(&ExpressionParser::conditional);
      expect(")");
      return inside;
    }
    if (accept("pi") || accept("π")) return new_slot(std::numbers::pi, false);
    if (accept("e")) return new_slot(std::numbers::e, false);
    for (int variable = 0; variable < std::ssize(variable_names); ++variable) {
      if (!accept(variable_names.at(variable))) continue;
      made_.mentions_.push_back({at_ - variable_names.at(variable).size(), variable});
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
      std::vector<std::string> known(variable_names.begin(), variable_names.end());
      known.emplace_back("pi");
      for (const Operation& function : functions) known.emplace_back(function.name);
      refuse(msg("formula.unknown_name", excerpt(name), suggestion(name, known)));
    }
    at_ += name.size();
    expect("(");
    std::vector<int> arguments = {nested(&ExpressionParser::conditional)};
    while (std::ssize(arguments) < found->rank && accept(","))
      arguments.push_back(nested(&ExpressionParser::conditional));
    if (std::ssize(arguments) < found->rank || rest().starts_with(','))
      refuse(msg("formula.arguments", name, found->rank));
    expect(")");
    return apply(found->function, arguments);
  }

  Expression& made_;
  std::string_view text_;
  size_t at_ = 0;
  int depth_ = 0;
  std::vector<bool> moves_;  // for each slot, whether it depends on pos
};

Expression::Expression(std::string source) : source_(std::move(source)) {
  if (characters_in(source_) > limits::formula_length)
    fail("error.formula_too_long", characters_in(source_), limits::formula_length);
  result_ = ExpressionParser(*this).whole();
}

double Expression::evaluate(const Variables& variables) const {
  double value = 0;
  evaluate_run(variables, {&value, 1});
  return value;
}

void Expression::evaluate_run(const Variables& variables, std::span<double> out) const {
  std::vector<double> slots = slots_;
  std::ranges::copy(variables, slots.begin());
  run(fixed_, slots);
  for (double& value : out) {
    run(moving_, slots);
    value = slots[result_];
    ++slots[0];
  }
}

std::string Expression::filled(const Variables& variables) const {
  std::string text;
  size_t copied = 0;
  for (const auto& [offset, variable] : mentions_) {
    text += source_.substr(copied, offset - copied) + exact_number(variables.at(variable));
    copied = offset + variable_names.at(variable).size();
  }
  return text + source_.substr(copied);
}

}  // namespace poslab
