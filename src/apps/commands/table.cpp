#include "api/table.h"
#include "apps/commands/command.h"
#include "base/limits.h"
#include "figure/kinds/heatmap.h"
#include "figure/svg.h"
#include "formats/csv.h"
#include "formats/json_writer.h"
#include "formats/npy.h"
#include "labs/shared/axes.h"
#include "scene/common.h"

namespace poslab {
namespace {

api::TableRequest table_request(const Fields& fields) {
  const Values values(find_command("table").parameters, fields);
  return {.encoding = Spec::parse(values.text("encoding")),
          .length = length_or_cells(values, fields),
          .dim = values.count("dim"),
          .start = values.whole("start"),
          .grid = parse_grid(values.text("grid"))};
}

std::string table_json(const api::TableRequest& request, const Matrix& table) {
  JsonWriter json;
  json.begin_object().member("encoding", request.encoding.text()).member("start", request.start);
  if (!request.grid.empty()) json.key("grid").array(request.grid);
  json.member("rows", table.rows()).member("cols", table.cols());
  return json.key("data").array(table.values()).end_object().finish();
}

std::string table_svg(const api::TableRequest& request, Matrix table, Lang lang) {
  const std::string spec = request.encoding.text();
  const float limit = largest(table);
  const Heatmap map{share(std::move(table)), Meaning::signed_value, limit > 0 ? limit : 1,
                    position_axis(request.start), column_axis()};
  return report_svg({.figures = {{.id = "table", .title = spec, .body = map}}}, {.lang = lang, .width = 720});
}

std::string run_table(const Fields& fields, Format format, Context& context, const Listener& listener) {
  const api::TableRequest request = table_request(fields);
  Matrix table = api::table(request, context, listener.progress);
  if (format == Format::csv) return write_csv(table);
  if (format == Format::npy) return write_npy(table);
  if (format == Format::json) return table_json(request, table);
  return table_svg(request, std::move(table), common::lang_of(fields));
}

}  // namespace

Matrix table_of(const Fields& fields, Context& context) { return api::table(table_request(fields), context); }

Command table_command() {
  return {.name = "table",
          .operands = {"encoding"},
          .parameters = {common::encoding("sinusoidal"),
                         common::length(100, limits::table_cells),
                         common::dim(128, limits::table_cells),
                         common::start(),
                         {.key = "grid"},
                         lang_parameter()},
          .formats = {Format::csv, Format::npy, Format::json, Format::svg},
          .run = run_table};
}

}  // namespace poslab
