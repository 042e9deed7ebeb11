#include "codegen/code.h"

#include <algorithm>

#include "base/error.h"
#include "base/strings.h"
#include "codegen/python.h"

namespace poslab {
namespace {

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
}

// NAME(...) becomes before...after. What is in the brackets may have brackets of its own.
void replace_calls(std::string& text, const std::string& name, const std::string& before,
                   const std::string& after) {
  for (size_t at = text.rfind(name + "("); at != std::string::npos; at = text.rfind(name + "(", at)) {
    size_t end = at + name.size() + 1;
    for (int depth = 1; depth > 0; ++end) depth += (text[end] == '(' ? 1 : 0) - (text[end] == ')' ? 1 : 0);
    text.replace(end - 1, 1, after).replace(at, name.size() + 1, before);
  }
}

// Resolves the marks of TermCode.
std::string in_dialect(std::string text, CodeTarget target) {
  const bool is_torch = target == CodeTarget::torch;
  const std::string type = is_torch ? ", dtype=torch.float64, device=positions.device)" : ", dtype=float)";
  replace_calls(text, "RANGE", "xp.arange(", type);
  replace_calls(text, "LIST", is_torch ? "xp.tensor(" : "xp.array(", type);
  replace_all(text, ".FLOAT", is_torch ? ".double()" : ".astype(float)");
  replace_all(text, ".WHOLE", is_torch ? ".long()" : ".astype(int)");
  replace_all(text, ".LIKE(x)", is_torch ? ".to(x.dtype)" : ".astype(x.dtype)");
  replace_all(text, ".LIKE(q)", is_torch ? ".to(q.dtype)" : ".astype(q.dtype)");
  replace_all(text, "xp.", is_torch ? "torch." : "np.");
  return text;
}

struct NamedTerm {
  std::string spec;
  std::string name;  // of its function
  TermCode code;

  /// Its weights, as arguments of attention.
  std::string arguments(const std::vector<std::string>& weights) const {
    std::string text;
    for (const std::string& weight : weights) text += ", " + name + "_" + weight;
    return text;
  }
  std::string call(const std::string& given) const {
    std::string text = name + "(" + given + arguments(code.weights);
    for (const auto& [weight, start] : code.optional_weights) text += arguments({weight});
    return text + ")";
  }
  std::string optional_arguments() const {
    std::string text;
    for (const auto& [weight, start] : code.optional_weights) text += arguments({weight}) + "=" + start;
    return text;
  }
};

class Program {
 public:
  explicit Program(CodeTarget target) : target_(target) {}

  void add_block(const Spec& block, const std::string& name) {
    std::vector<NamedTerm> terms;
    for (const Spec& term : block.terms()) {
      if (term.scheme().name != "none") terms.push_back(defined(term));
    }
    std::erase_if(terms, [](const NamedTerm& term) { return term.code.place == TermCode::Place::input; });
    if (!terms.empty() || !block.table()) functions_.push_back(attention_text(name, terms));
  }

  std::string text(const std::string& ending) const {
    std::string body = join(functions_, "\n\n") + ending;
    if (names_variable(body, "rounded"))
      body = "def rounded(x):\n    return xp.sign(x) * xp.floor(abs(x) + 0.5)\n\n\n" + body;
    const std::string imports =
        std::string(body.find("math.") == std::string::npos ? "" : "import math\n\n") +
        (target_ == CodeTarget::torch ? "import torch\n" : "import numpy as np\n");
    return imports + "\n\n" + in_dialect(body, target_);
  }

  const std::vector<NamedTerm>& terms() const { return terms_; }

 private:
  // Blocks with the same term share its function.
  NamedTerm defined(const Spec& term) {
    if (const auto known = std::ranges::find(terms_, term.text(), &NamedTerm::spec); known != terms_.end())
      return *known;
    std::optional<TermCode> code;
    for (const auto writer : {table_code, rotation_code, score_code}) {
      if (!code) code = writer(term, target_);
    }
    if (!code) fail("error.no_code", term.scheme().name);
    const std::string& scheme = term.scheme().name;
    std::string name = scheme;
    for (int copy = 2; std::ranges::count(terms_, name, &NamedTerm::name) > 0; ++copy)
      name = scheme + "_" + std::to_string(copy);
    functions_.push_back("def " + name + code->text);
    if (!code->on_values.empty()) functions_.push_back("def " + name + "_output" + code->on_values);
    return terms_.emplace_back(NamedTerm{term.text(), name, *code});
  }

  std::string attention_text(const std::string& name, const std::vector<NamedTerm>& terms) const {
    using Place = TermCode::Place;
    std::string weights;
    std::string optional_weights;
    std::string rotate;
    std::string by_offset;  // from the queries and keys before any rotation
    std::string add;
    std::string hide;
    std::string output = "weights @ v";
    for (const NamedTerm& term : terms) {
      const std::string own = term.arguments(term.code.weights) + term.arguments(term.code.value_weights);
      if (weights.find(own) == std::string::npos) weights += own;
      if (optional_weights.find(term.optional_arguments()) == std::string::npos)
        optional_weights += term.optional_arguments();
      switch (term.code.place) {
        case Place::input: break;
        case Place::rotation:
          rotate += "    q, k = " + term.call("q, positions") + ", " + term.call("k, positions") + "\n";
          break;
        case Place::bias:
          add += "    scores = scores + " + term.call("positions, q.shape[-3]") + ".LIKE(q)\n";
          break;
        case Place::bucketed: add += "    scores = scores + " + term.call("positions, causal") + "\n"; break;
        case Place::window:
          hide += "    scores = xp.where(" + term.call("positions") + ", -math.inf, scores)\n";
          break;
        case Place::on_keys: by_offset = term.call("q, positions"); break;
        case Place::on_both: by_offset = term.call("q, k, positions"); break;
      }
      if (!term.code.on_values.empty())
        output +=
            " + " + term.name + "_output(weights, positions" + term.arguments(term.code.value_weights) + ")";
    }
    std::string products = "q @ k.swapaxes(-1, -2)";
    if (!by_offset.empty()) {
      rotate = "    by_offset = " + by_offset + "\n" + rotate;
      products = "(" + products + " + by_offset)";
    }
    return "def " + name + "(q, k, v, positions" + weights + ", causal=False" + optional_weights + R"():
    """q, k and v: [..., heads, tokens, head_dim]. A query that sees no key gives zeros."""
)" + rotate +
           "    scores = " + products + " / math.sqrt(q.shape[-1])\n" + add + hide + R"(    if causal:
        order = RANGE(len(positions))
        scores = xp.where(order[None, :] > order[:, None], -math.inf, scores)
)" + softmax_text() +
           "    return " + output + "\n";
  }

  std::string softmax_text() const {
    if (target_ == CodeTarget::torch)
      return R"(    blind = (scores == -math.inf).all(-1, keepdim=True)
    weights = scores.masked_fill(blind, 0).softmax(-1).masked_fill(blind, 0)
)";
    return R"(    weights = xp.exp(scores - scores.max(-1, keepdims=True, initial=-1e30))
    weights /= xp.maximum(weights.sum(-1, keepdims=True), 1e-30)
)";
  }

  CodeTarget target_;
  std::vector<NamedTerm> terms_;
  std::vector<std::string> functions_;
};

// buckets x heads. A bucket that no offset reaches stays 0.
Matrix biases_by_bucket(const Spec& t5, int heads) {
  const BiasHook& hook = *t5.bias();
  const int64_t farthest = t5.options().whole("max_distance");
  Matrix biases(hook.buckets(), heads);
  for (const bool causal : {false, true}) {
    for (int64_t offset = -farthest; offset <= farthest; ++offset) {
      const std::span<float> row = biases.row(hook.bucket(offset, causal).value_or(0));
      if (row[0] != 0) continue;
      for (int h = 0; h < heads; ++h) row[h] = static_cast<float>(hook.bias(0, offset, {h, heads, causal}));
    }
  }
  return biases;
}

}  // namespace

std::string code_for(const Spec& spec, CodeTarget target) {
  Program program(target);
  if (!spec.is_stack()) {
    program.add_block(spec, "attention");
    return program.text("");
  }
  std::vector<std::string> distinct;
  std::vector<std::string> names;
  for (const Spec& block : spec.blocks()) {
    const auto index = std::ranges::find(distinct, block.text()) - distinct.begin();
    names.push_back("attention_" + std::to_string(index + 1));
    if (index < std::ssize(distinct)) continue;
    distinct.push_back(block.text());
    program.add_block(block, names.back());
  }
  return program.text("\n\n# Block i uses BLOCKS[i % len(BLOCKS)].\nBLOCKS = [" + join(names, ", ") + "]\n");
}

std::vector<std::pair<std::string, Matrix>> stand_ins_for(const Spec& spec, int heads, int head_dim) {
  Program program(CodeTarget::numpy);
  for (const Spec& block : spec.blocks()) program.add_block(block, "attention");
  std::vector<std::pair<std::string, Matrix>> all;
  for (const NamedTerm& term : program.terms()) {
    const Spec own = Spec::parse(term.spec);
    if (term.code.place == TermCode::Place::bucketed)
      all.emplace_back(term.name + "_" + term.code.weights[0], biases_by_bucket(own, heads));
    if (!own.encoding().offsets) continue;
    std::vector<std::string> names = term.code.weights;
    names.insert(names.end(), term.code.value_weights.begin(), term.code.value_weights.end());
    const auto weights = own.encoding().offsets->named_weights(heads, head_dim);
    for (size_t i = 0; i < names.size(); ++i)
      all.emplace_back(term.name + "_" + names[i], weights.at(i).second);
  }
  return all;
}

}  // namespace poslab
