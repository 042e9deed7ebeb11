// A bias and frequencies of the reader's own.
#include "encoding/expression.h"
#include "model/attention.h"
#include "support.h"

namespace poslab {
namespace {

Matrix attention_with(const std::string& spec, bool causal = false) {
  Random random(3);
  const Matrix q = random.normal(9, 32);
  const Matrix k = random.normal(9, 32);
  const Matrix v = random.normal(9, 32);
  return attention(q, k, v, AttentionPositions::both(Positions::consecutive(9, 40)),
                   Spec::parse(spec).encoding(), {.heads = 4, .mask = {.causal = causal}});
}

}  // namespace

TEST_CASE("ALiBi as a bias, and RoPE from its frequencies, are the built-in schemes") {
  CHECK(gap(attention_with(R"x(bias("-2^(-8*(head+1)/heads) * abs(q-k)"))x"), attention_with("alibi")) <
        1e-6);
  CHECK(gap(attention_with(R"x(rope(freq="10000^(-2*pair/d)"))x"), attention_with("rope")) < 1e-6);
  CHECK(gap(attention_with(R"x(rope(freq="500^(-2*pair/d)/4", pairs=halves, fraction=0.5))x"),
            attention_with("rope(base=500, scaling=linear, factor=4, pairs=halves, fraction=0.5)")) < 1e-6);
  CHECK(gap(attention_with(R"x(bias("abs(q-k) < 3 ? 0 : -inf"))x"), attention_with("window(3)")) < 1e-6);
}

TEST_CASE("the slope of every operation is that of finite differences") {
  for (const std::string source :
       {"sin(a) * cos(b) + tan(c)", "asin(a / 2) - acos(b / 2) / atan(c)", "sinh(a) + cosh(b) * tanh(c)",
        "exp(a * b) + log(b) + ln(c) + log2(a) + log10(b) + log1p(c)", "sqrt(a) ^ b + pow(c, a)",
        "abs(a - b) * sign(c) - floor(a)", "min(a, b) * max(b, c)", "atan2(a, b) + (5 * a) % b + mod(c, a)",
        "q > k ? a * c : -b", "if(a < b, a, c) × b"}) {
    INFO(source);
    const Expression expression(source, bias_variables);
    const Variables point = {5, 2, 1, 4, 0.7, 1.3, 0.4};
    const Variables slopes = expression.gradient(point);
    for (size_t i = 4; i < point.size(); ++i) {
      Variables above = point;
      Variables below = point;
      above[i] += 1e-6;
      below[i] -= 1e-6;
      CHECK(slopes[i] ==
            Approx((expression.evaluate(above) - expression.evaluate(below)) / 2e-6).epsilon(1e-6));
    }
  }
  // KERPLE's power kernel on the diagonal, where the logarithm of the distance has no value.
  CHECK(Expression("-a * abs(q - k) ^ b", bias_variables).gradient({3, 3, 0, 1, 1, 0.5, 1})[5] == 0);
}

TEST_CASE("a bias is taken to be relative only if it is") {
  const auto is_relative = [](const std::string& source) {
    return Expression(source, bias_variables).depends_on_difference();
  };
  for (const std::string source :
       {"abs(q - k)", "-k + 2 + q", "k > q ? -inf : a", "max(q, k) - min(q, k)", "head"})
    CHECK(is_relative(source));
  for (const std::string source :
       {"k", "q + k", "k == 0 ? 0 : q - k", "q // 4 - k // 4", "q - 2 * k", "max(q, 3) - k"})
    CHECK_FALSE(is_relative(source));
}

TEST_CASE("a bias or a frequency that is no number is refused with its place") {
  CHECK(refusal([] { attention_with(R"x(bias("log(k - q)"))x"); }) ==
        Contains("query 48 and key 40, in head 0"));
  CHECK(refusal([] { attention_with(R"x(rope(freq="1 / pair"))x"); }) == Contains("For pair 0"));
  CHECK(refusal([] { Spec::parse(R"x(bias("pos"))x"); }) == Contains("pos"));
  CHECK(refusal([] { Spec::parse(R"x(rope(freq="pair", base=5))x"); }) == Contains("base"));
  // A causal mask hides the keys for which it has no value.
  CHECK(gap(attention_with(R"x(bias("-sqrt(q - k)"))x", true),
            attention_with(R"x(bias("-sqrt(abs(q - k))"))x", true)) == 0);
}

TEST_CASE("a query whose keys are all masked gives zeros") {
  const Matrix output = attention_with(R"x(bias("k < q ? 0 : -inf"))x");
  CHECK(all_finite(output.values()));
  CHECK(largest(output.view().row_block(0, 1)) == 0);
  CHECK(largest(output.view().row_block(1, 1)) > 0);
}

TEST_CASE("a spec with a formula and options reads back as itself") {
  for (const std::string text :
       {R"x(bias("max(a, k - q) + 1", a=2, c=-0.5))x", R"x(rope(pairs=halves, freq="pair < 2 || d > 4"))x"})
    CHECK(Spec::parse(text).text() == text);
  CHECK(Spec::parse("bias(b=2)").options().real("b") == 2);
}

}  // namespace poslab
