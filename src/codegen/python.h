// What the writers of each kind of term share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "codegen/code.h"
#include "encoding/expression.h"

namespace poslab {

/// The function of one term. Its text is for both targets, with these marks where they differ:
///   xp.            the module, np or torch
///   RANGE(n)       0 to n - 1, in float64, beside `positions`
///   LIST([...])    those numbers, likewise
///   .FLOAT, .WHOLE an array as float64, or as indices
///   .LIKE(x)       an array in the type of x
struct TermCode {
  /// Where attention calls it, and with what beside its weights.
  enum class Place : uint8_t {
    input,     // (positions, dim), and not in attention
    rotation,  // (x, positions)
    bias,      // (positions, heads)
    bucketed,  // (positions, causal)
    window,    // (positions), which gives the keys that are hidden
    on_keys,   // (q, positions), which gives what is added to q . k
    on_both,   // (q, k, positions), likewise
  };

  Place place;
  std::string text;                  // from after "def NAME"
  std::vector<std::string> weights;  // arguments that training learns, which have no defaults
  std::string on_values;  // a second function, (weights, positions), whose result is added to the output
  std::vector<std::string> value_weights;
  Fields optional_weights;  // those that have defaults, after `weights`
};

// Each gives nothing for a term of another kind.
std::optional<TermCode> table_code(const Spec& term, CodeTarget target);
std::optional<TermCode> rotation_code(const Spec& term, CodeTarget target);
std::optional<TermCode> score_code(const Spec& term, CodeTarget target);

/// `text`, with each $key replaced: by its entry in `values`, or else by that number among `options`.
std::string filled_code(std::string_view text, const Values& options, const Fields& values = {});
std::string python_number(double value);

bool names_variable(std::string_view code, std::string_view name);
/// Every variable must be an array, but for the sizes `d` and `heads`. The result has the shape of each one
/// in `spread`, even if it is not named.
std::string python_expression(const Expression& expression, CodeTarget target,
                              const std::vector<std::string>& spread = {});

}  // namespace poslab
