#include "model/recurrent.h"

namespace poslab {

RecurrentCell::RecurrentCell(Weights& weights, const std::string& name, std::string_view kind, int inputs,
                             int hidden)
    : gates_(kind == "lstm"  ? 4
             : kind == "gru" ? 3
                             : 1),
      hidden_(hidden),
      from_input_(weights.uniform(name + ".input", inputs, gates_ * hidden, hidden)),
      from_hidden_(weights.uniform(name + ".hidden", hidden, gates_ * hidden, hidden)) {
  // An LSTM starts out inclined to remember.
  for (int c = hidden; gates_ == 4 && c < 2 * hidden; ++c) {
    from_input_.bias->value(0, c) = 1;
    from_hidden_.bias->value(0, c) = 0;
  }
}

CellState RecurrentCell::start(Tape& tape, Tensor hidden) const {
  return {hidden, gates_ == 4 ? tape.constant(Matrix(hidden->value.rows(), hidden_)) : nullptr};
}

CellState RecurrentCell::step(Tape& tape, Tensor input, CellState state) const {
  const Tensor x = from_input_(tape, input);
  const Tensor h = from_hidden_(tape, state.hidden);
  const Tensor sum = tape.add(x, h);
  const auto part = [&](Tensor all, int gate) { return tape.columns(all, gate * hidden_, hidden_); };
  const auto gate = [&](int index) { return tape.sigmoid(part(sum, index)); };
  if (gates_ == 1) return {tape.tanh(sum)};
  if (gates_ == 3) {
    const Tensor reset = gate(0);
    const Tensor keep = gate(1);
    const Tensor fresh = tape.tanh(tape.add(part(x, 2), tape.times(reset, part(h, 2))));
    return {tape.add(fresh, tape.times(keep, tape.add(state.hidden, fresh, -1)))};
  }
  const Tensor written = tape.times(gate(0), tape.tanh(part(sum, 2)));
  const Tensor memory = tape.add(tape.times(gate(1), state.memory), written);
  return {tape.times(gate(3), tape.tanh(memory)), memory};
}

std::vector<CellState> RecurrentCell::unroll(Tape& tape, const std::vector<Tensor>& inputs) const {
  CellState state = start(tape, tape.constant(Matrix(inputs.front()->value.rows(), hidden_)));
  std::vector<CellState> states;
  for (const Tensor input : inputs) states.push_back(state = step(tape, input, state));
  return states;
}

}  // namespace poslab
