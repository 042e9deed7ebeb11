#include "training/position_probe.h"

#include <algorithm>
#include <cmath>

#include "model/transformer.h"

namespace poslab {
namespace {

using Equations = std::vector<std::vector<double>>;  // n rows of n coefficients and a right-hand side

// Gauss-Jordan elimination. The coefficients are positive definite, so it needs no pivoting.
std::vector<double> solution_of(Equations rows) {
  const size_t n = rows.size();
  for (size_t pivot = 0; pivot < n; ++pivot) {
    for (size_t row = 0; row < n; ++row) {
      if (row == pivot) continue;
      const double factor = rows[row][pivot] / rows[pivot][pivot];
      for (size_t c = pivot; c <= n; ++c) rows[row][c] -= factor * rows[pivot][c];
    }
  }
  std::vector<double> solution(n);
  for (size_t i = 0; i < n; ++i) solution[i] = rows[i][n] / rows[i][i];
  return solution;
}

// Minimises mean((w . x + b - position)^2) + penalty * |w|^2, and gives w with b after it.
std::vector<double> ridge_fit(ConstView states, int length) {
  constexpr double penalty = 1e-4;  // a layer norm makes the columns dependent, so it cannot be 0
  const int dim = states.cols;
  Equations normal(dim + 1, std::vector<double>(dim + 2));
  std::vector<double> sample(dim + 2, 1);  // the state, 1, and the position
  for (int row = 0; row < states.rows; ++row) {
    std::ranges::copy(states.row(row), sample.begin());
    sample.back() = row % length;
    for (int i = 0; i <= dim; ++i) {
      for (int j = 0; j < dim + 2; ++j) normal[i][j] += sample[i] * sample[j];
    }
  }
  for (int i = 0; i < dim; ++i) normal[i][i] += penalty * states.rows;
  return solution_of(std::move(normal));
}

// The residual stream at the input and after each block, each (sequences * length) x dim. The tokens are
// drawn uniformly, whatever the task, so that they say nothing about where they stand.
std::vector<Matrix> residual_streams(const Transformer& model, const Positions& positions) {
  constexpr int rounds = 8;
  constexpr int sequences_per_round = 32;
  const int length = positions.tokens();
  const TransformerConfig& config = model.config();
  const int rows = sequences_per_round * length;
  std::vector<Matrix> streams(config.layers + 1, Matrix(rounds * rows, config.dim));
  Random random = Random(0).stream("position probe");
  std::vector<int> tokens(rows);
  for (int round = 0; round < rounds; ++round) {
    for (int& token : tokens) token = random.below(config.vocabulary);
    const auto keep = [&](int blocks, const Matrix& x) {
      copy(x, streams[blocks].view().row_block(round * rows, rows));
    };
    Tape tape(false);
    model.forward(tape, tokens, {.positions = positions, .watch_stream = keep});
  }
  return streams;
}

}  // namespace

ProbeScore probe_states(const Matrix& states, int length) {
  const int sequences = states.rows() / length / 2;  // in each half
  const int fitted = sequences * length;
  const std::vector<double> weights = ridge_fit(states.view().row_block(0, fitted), length);

  ProbeScore score;
  double squared_error = 0;
  for (int position = 0; position < length; ++position) {
    double mean = 0;
    double mean_square = 0;
    for (int sequence = 0; sequence < sequences; ++sequence) {
      const std::span<const float> state = states.row(fitted + sequence * length + position);
      double predicted = weights.back();
      for (size_t c = 0; c < state.size(); ++c) predicted += weights[c] * state[c];
      mean += predicted / sequences;
      mean_square += predicted * predicted / sequences;
      squared_error += (predicted - position) * (predicted - position) / fitted;
    }
    score.mean.push_back(mean);
    score.deviation.push_back(std::sqrt(std::max(0.0, mean_square - mean * mean)));
  }
  const double variance = (length * length - 1) / 12.0;  // of 0, 1, ..., length - 1
  score.r2 = 1 - squared_error / variance;
  return score;
}

std::vector<ProbeScore> probe_positions(const Transformer& model, const Positions& positions) {
  std::vector<ProbeScore> scores;
  for (const Matrix& states : residual_streams(model, positions))
    scores.push_back(probe_states(states, positions.tokens()));
  return scores;
}

}  // namespace poslab
