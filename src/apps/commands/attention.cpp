#include "apps/commands/attention.h"

#include "api/attention.h"
#include "apps/commands/command.h"
#include "base/error.h"
#include "base/limits.h"
#include "scene/common.h"

namespace poslab {
namespace {

Matrix operand(const AttentionArrays& arrays, const std::string& name, Shape shape) {
  const int64_t size = arrays.size(name).value_or(0);
  if (size != shape.length * shape.dim) fail("error.array_size", name, shape.length * shape.dim, size);
  Matrix values(static_cast<int>(shape.length), shape.dim);
  arrays.copy(name, values.values());
  return values;
}

}  // namespace

Matrix attention_of(const Fields& fields, const AttentionArrays& arrays) {
  const std::vector<Parameter> parameters = {
      common::length(1, limits::tokens),
      common::dim(1, limits::table_cells),
      common::heads(1),
      common::encoding("none"),
      common::causal(),
      {.key = "grid"},
      {.key = "window", .kind = Kind::integer, .range = {1, limits::start}},
      lang_parameter()};
  const Values values(parameters, fields);
  const Shape shape{values.whole("length"), values.count("dim")};
  check_cells(shape, limits::table_cells);
  std::vector<bool> padding;
  if (arrays.size("padding")) {
    const Matrix flags = operand(arrays, "padding", {.length = shape.length, .dim = 1});
    api::require_finite("padding", flags);
    padding.assign(flags.values().begin(), flags.values().end());
  }
  std::optional<Positions> positions;
  if (arrays.size("positions")) positions = api::positions_from(arrays.positions(), values.count("length"));
  const Matrix q = operand(arrays, "q", shape);
  const Matrix k = operand(arrays, "k", shape);
  const Matrix v = operand(arrays, "v", shape);
  return api::attention(
      {.q = q,
       .k = k,
       .v = v,
       .encoding = Spec::parse(values.text("encoding")),
       .heads = values.count("heads"),
       .causal = values.flag("causal"),
       .window = values.text("window").empty() ? std::nullopt : std::optional(values.whole("window")),
       .padding = padding,
       .positions = positions,
       .grid = parse_grid(values.text("grid"))});
}

}  // namespace poslab
