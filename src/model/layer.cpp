#include "model/layer.h"

#include <cmath>

#include "base/error.h"
#include "model/transformer.h"
#include "numeric/kernels.h"
#include "numeric/random.h"

namespace poslab {
namespace {

Matrix weights(uint64_t seed, std::string_view name, int inputs, int outputs) {
  return Random(seed).stream(name).normal(inputs, outputs, 1 / std::sqrt(inputs));
}

Matrix rest_of_block(const Matrix& input, const Matrix& attended, uint64_t seed) {
  Weights untrained(seed);
  Tape tape;
  return BlockTail(untrained, "", {.dim = input.cols(), .hidden = 4 * input.cols()})(
             tape, tape.constant(input), tape.constant(attended))
      ->value;
}

}  // namespace

LayerPass run_layer(const Words& tokens, const Encoding& encoding, const LayerOptions& options, int padding) {
  const int dim = options.dim;
  const auto length = static_cast<int>(tokens.size());
  LayerPass pass{.embeddings = Matrix(length + padding, dim),
                 .wq = weights(options.seed, "query", dim, dim),
                 .wk = weights(options.seed, "key", dim, dim),
                 .wv = weights(options.seed, "value", dim, dim)};
  copy(embed(tokens, dim, options.seed), pass.embeddings);
  pass.input = pass.embeddings;
  encoding.add_to_input(pass.input.view().row_block(0, length));
  // Scores are products of two such numbers, and must fit a float.
  if (const float top = largest(pass.input); top > 1e15F) fail("error.codes_too_large", top);
  pass.q = product(pass.input, pass.wq);
  pass.k = product(pass.input, pass.wk);
  pass.output = attention(pass.q, pass.k, product(pass.input, pass.wv), encoding, options.attention,
                          options.keep_heads ? &pass.heads : nullptr);
  if (options.whole_block) pass.output = rest_of_block(pass.input, pass.output, options.seed);
  return pass;
}

}  // namespace poslab
