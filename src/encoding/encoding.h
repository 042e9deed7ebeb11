// An encoding acts at up to three points. Attention calls the hooks and never asks which one it holds.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/text.h"
#include "numeric/matrix.h"

namespace poslab {

/// One head of an attention layer, as a bias needs to know it.
struct Head {
  int index = 0;
  int count = 1;
  bool causal = false;
};

/// Where the rows of a matrix stand: row r is at position `start` + r % `period`.
struct Places {
  int64_t start = 0;
  int period = 0;                     // the length of each sequence in a batch, or 0 for one sequence
  bool undo = false;                  // turn back, as gradients do
  int64_t length = 0;                 // of the whole input, if that does not end with these rows
  std::span<const double> positions;  // one for each place, if they do not count up from `start`
};

/// By itself it does nothing: it is the encoding `none`.
class Encoding {
 public:
  virtual ~Encoding() = default;

  /// Hook 1. `x` is length x dim, with position p in row p.
  virtual void add_to_input(View /*x*/) const {}

  /// Hook 2. `x` is one head's queries or keys.
  virtual void turn(View /*x*/, Places /*places*/) const {}

  /// Hook 3. What is added to a score, for key - query from 1 - length to length - 1. Empty for no bias.
  virtual std::vector<float> biases(Head /*head*/, int /*length*/) const { return {}; }
};

/// The size of the input that a code is made for.
struct Shape {
  int64_t length = 0;
  int dim = 0;
};

/// Two columns that turn together, `frequency` radians a position. An absent column is -1.
struct Pair {
  int first = -1;
  int second = -1;
  double frequency = 0;
};

/// The index of the pair that has `column`, or 0.
int pair_holding(const std::vector<Pair>& pairs, int column);

/// Adds one code, a row of a table, to each embedding.
class TableEncoding : public Encoding {
 public:
  /// The definition of one cell. `position` is whole unless `continuous()`.
  virtual double code(double position, int column, Shape shape) const = 0;

  /// That definition with the numbers filled in.
  virtual Text formula(int64_t position, int column, Shape shape) const = 0;

  /// Whether codes exist between whole positions.
  virtual bool continuous() const { return true; }

  /// Whether these codes are only where training starts from.
  virtual bool trainable() const { return false; }

  /// Where the table ends, if it does.
  virtual std::optional<int64_t> rows() const { return {}; }

  /// The sine (first) and cosine (second) columns of each frequency, for tables made of waves.
  virtual std::vector<Pair> pairs(int /*dim*/) const { return {}; }

  /// What those waves add to a position before they turn.
  virtual double offset() const { return 0; }

  /// The codes of `shape.length` positions from `start`. Fails past the limits or the table's end.
  Matrix table(Shape shape, int64_t start = 0) const;

  /// Just `count` of the codes that are made for `shape`.
  Matrix codes(Shape shape, int64_t start, int count) const;

  /// The work for one cell, in steps of a formula.
  virtual int cost() const { return 1; }

  void add_to_input(View x) const final;

 protected:
  /// Override only to be faster than `code`.
  virtual void fill(View out, int64_t start, Shape shape) const;
};

/// Turns pairs of columns of the queries and keys.
class RotaryEncoding : public Encoding {
 public:
  /// Those that turn in one head. Some scalings follow the length of the input.
  virtual std::vector<Pair> pairs(Shape head) const = 0;
  virtual Text formula(int64_t position, int pair, Shape head) const = 0;
  /// The attention factor, which multiplies each sine and cosine.
  virtual double gain() const { return 1; }
  void turn(View x, Places places) const final;
};

/// Adds to each score a number that depends on `offset`, the key's position less the query's.
class BiasEncoding : public Encoding {
 public:
  virtual double bias(int64_t offset, Head head) const = 0;
  virtual Text formula(int64_t offset, Head head) const = 0;

  /// The group of offsets that share one number, if the encoding groups them.
  virtual std::optional<int> bucket(int64_t /*offset*/, bool /*causal*/) const { return {}; }

  /// How many groups there are. Training learns a number for each, and starts them at zero.
  virtual int buckets() const { return 0; }

  std::vector<float> biases(Head head, int length) const final;
};

/// length x length: the bias for each query (row) and key (column).
Matrix bias_matrix(const BiasEncoding& encoding, Head head, int length);

/// False for NaN, infinities, and numbers too large for a table.
inline bool fits_float(double value) { return value >= -1e30 && value <= 1e30; }

/// Fails if `shape` has more than `most` cells.
void check_cells(Shape shape, int64_t most);

}  // namespace poslab
