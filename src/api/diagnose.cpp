#include "api/diagnose.h"

#include <algorithm>
#include <iterator>

#include "base/error.h"
#include "base/limits.h"
#include "labs/diagnose/evidence.h"

namespace poslab::api {
namespace {

void require_filled(const Array& array) {
  if (array.shape.empty()) fail("error.no_axes");
  int64_t cells = 1;
  for (const int64_t size : array.shape) {
    require_within("shape", size, 1, limits::table_cells / cells);
    cells *= size;
  }
  if (std::ssize(array.values) != cells) fail("error.array_size", "values", cells, array.values.size());
}

}  // namespace

DiagnoseResult diagnose(DiagnoseRequest request, Context& context) {
  if (request.numbers.empty()) fail("error.array_count", 0);
  if (request.start) require_within("start", *request.start, 0, limits::start);
  for (const int64_t position : request.positions)
    require_within("positions", position, -limits::start, limits::start);
  Evidence evidence{.start = request.start,
                    .positions = std::move(request.positions),
                    .axes = request.axes,
                    .grid = request.grid};
  if (request.expected) evidence.expected = resolved(*request.expected, context, {});
  for (Numbers& numbers : request.numbers) {
    if (auto* array = std::get_if<Array>(&numbers)) {
      require_filled(*array);
      evidence.arrays.push_back(std::move(*array));
    } else {
      std::ranges::move(read_arrays(context.files, std::get<std::string>(numbers)),
                        std::back_inserter(evidence.arrays));
    }
  }
  if (!evidence.expected && !request.config.empty())
    evidence.model = read_model(context.files, request.config);

  DiagnoseResult result{.diagnosis = poslab::diagnose(evidence)};
  result.properties = measured_properties(result.diagnosis);
  return result;
}

}  // namespace poslab::api
