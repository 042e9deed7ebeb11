// The operators and functions of the formula language.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string_view>

#include "encoding/expression.h"

namespace poslab::formula_language {

using Function = Expression::Function;

struct Operation {
  std::string_view name;
  int rank;  // an operator's precedence, or a function's number of arguments
  Function function;
  std::array<Function, 3> slopes{};  // along each input; null where it is flat
};

#define POSLAB_OF_ABC(result)                                                                     \
  []([[maybe_unused]] double a, [[maybe_unused]] double b, [[maybe_unused]] double c) -> double { \
    return result;                                                                                \
  }

inline constexpr Function one = POSLAB_OF_ABC(1);
inline constexpr Function minus_one = POSLAB_OF_ABC(-1);
inline constexpr Function sign = POSLAB_OF_ABC(std::isnan(a) ? a : (a > 0) - (a < 0));

inline constexpr Operation choose = {"where",
                                     3,
                                     POSLAB_OF_ABC(std::isnan(a) ? a
                                                   : a != 0      ? b
                                                                 : c),
                                     {nullptr, POSLAB_OF_ABC(a != 0), POSLAB_OF_ABC(a == 0)}};
inline constexpr Operation power = {
    "pow",
    2,
    POSLAB_OF_ABC(std::pow(a, b)),
    {POSLAB_OF_ABC(b * std::pow(a, b - 1)), POSLAB_OF_ABC(std::pow(a, b) * std::log(a))}};
inline constexpr Operation negative = {"-", 1, POSLAB_OF_ABC(-a), {minus_one}};
inline constexpr Operation opposite = {"not", 1, POSLAB_OF_ABC(a == 0)};

// As in Python: it has the sign of b.
inline constexpr Operation modulo = {
    "%", 5, POSLAB_OF_ABC(a - b * std::floor(a / b)), {one, POSLAB_OF_ABC(-std::floor(a / b))}};
inline constexpr Operation times = {"*", 5, POSLAB_OF_ABC((a)*b), {POSLAB_OF_ABC(b), POSLAB_OF_ABC(a)}};
inline constexpr Operation either = {"or", 1, POSLAB_OF_ABC(a != 0 || b != 0)};
inline constexpr Operation both = {"and", 2, POSLAB_OF_ABC(a != 0 && b != 0)};
inline constexpr Operation logarithm = {"log", 1, POSLAB_OF_ABC(std::log(a)), {POSLAB_OF_ABC(1 / a)}};
inline constexpr int comparison_rank = 3;

constexpr Operation alias(Operation operation, std::string_view name, int rank) {
  return {name, rank, operation.function, operation.slopes};
}

// Where one name starts another, the longer comes first.
inline constexpr auto operators = std::to_array<Operation>({
    alias(either, "||", 1),
    either,
    alias(both, "&&", 2),
    both,
    {"==", 3, POSLAB_OF_ABC(a == b)},
    {"!=", 3, POSLAB_OF_ABC(a != b)},
    {"<=", 3, POSLAB_OF_ABC(a <= b)},
    {">=", 3, POSLAB_OF_ABC(a >= b)},
    {"<", 3, POSLAB_OF_ABC(a < b)},
    {">", 3, POSLAB_OF_ABC(a > b)},
    {"+", 4, POSLAB_OF_ABC(a + b), {one, one}},
    {"-", 4, POSLAB_OF_ABC(a - b), {one, minus_one}},
    times,
    alias(times, "×", 5),
    {"//", 5, POSLAB_OF_ABC(std::floor(a / b))},
    {"/", 5, POSLAB_OF_ABC(a / b), {POSLAB_OF_ABC(1 / b), POSLAB_OF_ABC(-a / b / b)}},
    modulo,
});

inline constexpr auto functions = std::to_array<Operation>({
    {"sin", 1, POSLAB_OF_ABC(std::sin(a)), {POSLAB_OF_ABC(std::cos(a))}},
    {"cos", 1, POSLAB_OF_ABC(std::cos(a)), {POSLAB_OF_ABC(-std::sin(a))}},
    {"tan", 1, POSLAB_OF_ABC(std::tan(a)), {POSLAB_OF_ABC(std::pow(std::cos(a), -2))}},
    {"asin", 1, POSLAB_OF_ABC(std::asin(a)), {POSLAB_OF_ABC(1 / std::sqrt(1 - a * a))}},
    {"acos", 1, POSLAB_OF_ABC(std::acos(a)), {POSLAB_OF_ABC(-1 / std::sqrt(1 - a * a))}},
    {"atan", 1, POSLAB_OF_ABC(std::atan(a)), {POSLAB_OF_ABC(1 / (1 + a * a))}},
    {"sinh", 1, POSLAB_OF_ABC(std::sinh(a)), {POSLAB_OF_ABC(std::cosh(a))}},
    {"cosh", 1, POSLAB_OF_ABC(std::cosh(a)), {POSLAB_OF_ABC(std::sinh(a))}},
    {"tanh", 1, POSLAB_OF_ABC(std::tanh(a)), {POSLAB_OF_ABC(std::pow(std::cosh(a), -2))}},
    {"exp", 1, POSLAB_OF_ABC(std::exp(a)), {POSLAB_OF_ABC(std::exp(a))}},
    logarithm,
    alias(logarithm, "ln", 1),
    {"log1p", 1, POSLAB_OF_ABC(std::log1p(a)), {POSLAB_OF_ABC(1 / (1 + a))}},
    {"log2", 1, POSLAB_OF_ABC(std::log2(a)), {POSLAB_OF_ABC(std::numbers::log2e / a)}},
    {"log10", 1, POSLAB_OF_ABC(std::log10(a)), {POSLAB_OF_ABC(std::numbers::log10e / a)}},
    {"sqrt", 1, POSLAB_OF_ABC(std::sqrt(a)), {POSLAB_OF_ABC(0.5 / std::sqrt(a))}},
    {"abs", 1, POSLAB_OF_ABC(std::abs(a)), {sign}},
    {"sign", 1, sign},
    {"floor", 1, POSLAB_OF_ABC(std::floor(a))},
    {"ceil", 1, POSLAB_OF_ABC(std::ceil(a))},
    {"round", 1, POSLAB_OF_ABC(std::round(a))},
    {"min",
     2,
     POSLAB_OF_ABC(std::isnan(b) ? b : std::min(a, b)),
     {POSLAB_OF_ABC(a <= b), POSLAB_OF_ABC(a > b)}},
    {"max",
     2,
     POSLAB_OF_ABC(std::isnan(b) ? b : std::max(a, b)),
     {POSLAB_OF_ABC(a >= b), POSLAB_OF_ABC(a < b)}},
    {"atan2",
     2,
     POSLAB_OF_ABC(std::atan2(a, b)),
     {POSLAB_OF_ABC(b / (a * a + b * b)), POSLAB_OF_ABC(-a / (a * a + b * b))}},
    power,
    alias(modulo, "mod", 2),
    alias(choose, "if", 3),
    choose,
});

#undef POSLAB_OF_ABC

inline bool is_comparison(const Operation& operation) {
  return operation.rank == comparison_rank && operation.function != choose.function;
}

}  // namespace poslab::formula_language
