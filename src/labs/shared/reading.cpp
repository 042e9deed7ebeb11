#include "labs/shared/reading.h"

#include <algorithm>

namespace poslab {

int Reading::answer() const { return static_cast<int>(std::ranges::max_element(chances) - chances.begin()); }

Reading read_sentence(const TransformerRecipe& recipe, const Transformer& model,
                      const std::vector<int>& tokens, std::span<const Encoding> encodings) {
  Reading reading{.tokens = tokens};
  const auto keep_weights = [&](int /*layer*/, std::vector<HeadTrace>& heads) {
    for (HeadTrace& head : heads) reading.weights.push_back(std::move(head.weights));
  };
  Tape tape;
  const Pass pass{.positions = Positions::consecutive(static_cast<int>(tokens.size())),
                  .encodings = encodings,
                  .watch = keep_weights};
  const std::span<const float> logits = recipe.logits(tape, model, tokens, pass)->value.row(0);
  reading.chances.assign(logits.begin(), logits.end());
  softmax(reading.chances);
  return reading;
}

}  // namespace poslab
