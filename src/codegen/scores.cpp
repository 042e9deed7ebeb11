// Encodings that change the scores. Each function gives [heads, queries, keys], or what broadcasts to that.
#include "codegen/python.h"

namespace poslab {
namespace {

constexpr const char* alibi_text = R"((positions, heads):
    """[heads, queries, keys], to add to the scaled scores."""
    series = 2 ** int(math.log2(heads))
    head = RANGE(heads)
    slopes = $times2 ** (-8 * xp.where(head < series, head + 1, head - series + 0.5) / series)
    return -slopes[:, None, None] * abs(positions[None, :] - positions[:, None])
)";

constexpr const char* t5_text = R"((positions, causal, biases):
    """[heads, queries, keys], to add to the scaled scores. biases: [$buckets, heads], which training learns."""
    offset = (positions[None, :] - positions[:, None]).FLOAT
    buckets = $buckets if causal else $buckets // 2
    distance = xp.clip(-offset, 0, None) if causal else abs(offset)
    exact = buckets // 2
    share = xp.clip(xp.log(xp.clip(distance, exact, None) / exact) / math.log($max_distance / exact), 0, 1)
    far = xp.clip(exact + xp.floor(share * (buckets - exact) + 1e-9), 0, buckets - 1)
    bucket = xp.where(distance < exact, distance, far) + (0 if causal else buckets * (offset > 0))
    return biases.T[:, bucket.WHOLE]
)";

constexpr const char* window_text = R"((positions):
    """[queries, keys]: true for the keys that are too far away to be seen."""
    return abs(positions[None, :] - positions[:, None]) >= $size
)";

constexpr const char* shaw_text = R"((q, positions, keys):
    """What each query adds to q . k. keys: [2 * $clip + 1, head_dim], which training learns."""
    row = xp.clip(positions[None, :] - positions[:, None], -$clip, $clip) + $clip
    return xp.einsum("...qd,qkd->...qk", q, keys[row])
)";

constexpr const char* shaw_values_text = R"((weights, positions, values):
    """What is added to the output. values: [2 * $clip + 1, head_dim], which training learns."""
    row = xp.clip(positions[None, :] - positions[:, None], -$clip, $clip) + $clip
    return xp.einsum("...qk,qkd->...qd", weights, values[row])
)";

constexpr const char* xl_text = R"((q, k, positions, w_r, u, v):
    """The three terms beside q . k. Training learns w_r, [dim, dim], and u and v, [heads, head_dim]."""
    dim = len(w_r)
    angles = (positions[:, None] - positions[None, :])[..., None] * $base ** (-2 * RANGE((dim + 1) // 2) / dim)
    sinusoids = xp.concatenate([xp.sin(angles), xp.cos(angles)], -1)[..., :dim].LIKE(q)
    r = (sinusoids @ w_r).reshape(*angles.shape[:2], *u.shape)
    return xp.einsum("...hqd,qkhd->...hqk", q + v[:, None], r) + u[:, None] @ k.swapaxes(-1, -2)
)";

TermCode own_bias_code(const Values& options, CodeTarget target) {
  const std::string formula =
      python_expression(Expression(options.text("expression"), bias_variables), target, {"q"});
  Fields starts;
  std::string arguments;
  std::string lines;
  for (const std::string name : {"a", "b", "c"}) {
    if (!names_variable(formula, name)) continue;
    starts.emplace_back(name, python_number(options.real(name)));
    arguments += ", " + name + "=" + starts.back().second;
    lines += "    " + name + " = (" + name + " + 0 * RANGE(heads))[:, None, None]\n";
  }
  if (names_variable(formula, "head")) lines = "    head = RANGE(heads)[:, None, None]\n" + lines;
  const std::string learned = arguments.empty() ? "" : " To train them, give each head its own a, b or c.";
  const std::string text = "(positions, heads" + arguments +
                           "):\n    \"\"\"[heads, queries, keys], to add to the scaled scores." + learned +
                           "\"\"\"\n    q, k = positions[:, None].FLOAT, positions[None, :].FLOAT\n" + lines +
                           "    return " + formula + "\n";
  return {.place = TermCode::Place::bias, .text = text, .optional_weights = starts};
}

}  // namespace

std::optional<TermCode> score_code(const Spec& term, CodeTarget target) {
  using Place = TermCode::Place;
  const std::string& name = term.scheme().name;
  const Values& options = term.options();
  if (name == "alibi") {
    const double scale = options.real("scale");
    return TermCode{Place::bias, filled_code(alibi_text, options,
                                             {{"times", scale == 1 ? "" : python_number(scale) + " * "}})};
  }
  if (name == "t5") return TermCode{Place::bucketed, filled_code(t5_text, options), {"biases"}};
  if (name == "window") return TermCode{Place::window, filled_code(window_text, options)};
  if (name == "xl") return TermCode{Place::on_both, filled_code(xl_text, options), {"w_r", "u", "v"}};
  if (name == "shaw")
    return TermCode{Place::on_keys,
                    filled_code(shaw_text, options),
                    {"keys"},
                    filled_code(shaw_values_text, options),
                    {"values"}};
  if (name == "bias") return own_bias_code(options, target);
  return {};
}

}  // namespace poslab
