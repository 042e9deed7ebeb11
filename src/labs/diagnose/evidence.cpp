#include "labs/diagnose/evidence.h"

#include <algorithm>
#include "base/limits.h"
#include "encoding/table_store.h"
#include "pretrained/positions.h"
#include "scene/common.h"

namespace poslab {

std::vector<Parameter> evidence_parameters() {
  Parameter file = common::file("file");
  file.resets = {"after"};
  std::vector<Parameter> all = {
      file,
      common::file("after", Placement::more),
      common::file("config"),
      {.key = "expected", .placement = Placement::more},
      {.key = "start",
       .kind = Kind::integer,
       .range = {0, limits::start},
       .slider = {0, 4096},
       .placement = Placement::more},
      {.key = "positions", .placement = Placement::more, .label = "param.row_positions"},
      {.key = "axes", .placement = Placement::more},
      {.key = "grid", .placement = Placement::more}};
  // What was meant by one set of numbers would make a mistake of the next.
  for (Parameter& parameter : all) {
    if (parameter.key != file.key) parameter.describes = file.key;
  }
  return all;
}

EvidenceSource EvidenceSource::from(const Values& values) {
  return {.file = values.text("file"),
          .after = values.text("after"),
          .config = values.text("config"),
          .expected = values.text("expected"),
          .start = values.text("start").empty() ? std::nullopt : std::optional(values.whole("start")),
          .positions = values.text("positions"),
          .axes = values.text("axes"),
          .grid = values.text("grid")};
}

Evidence read_evidence(Files& files, const EvidenceSource& source) {
  Evidence evidence{.arrays = read_arrays(files, source.file),
                    .start = source.start,
                    .positions = parse_positions(source.positions),
                    .axes = source.axes,
                    .grid = parse_grid(source.grid)};
  if (!source.after.empty())
    std::ranges::move(read_arrays(files, source.after), std::back_inserter(evidence.arrays));
  if (!source.expected.empty()) evidence.expected = Spec::parse(source.expected);
  if (evidence.expected && TableStore().lacks(*evidence.expected)) fail("diagnose.no_named_table");
  if (!source.config.empty() && !evidence.expected) evidence.model = read_model(files, source.config);
  return evidence;
}

ModelPositions read_model(Files& files, const std::string& config_path) {
  Config config = Config::read(files, config_path);
  return read_positions(config);
}

std::vector<std::pair<std::string, Verdict>> measured_properties(const Diagnosis& found) {
  if (found.verdict() != Conclusion::unknown || found.subject != Subject::table) return {};
  ConstView table = found.given;
  table = table.row_block(0, std::min(table.rows, 256)).col_block(0, std::min(table.cols, 512));
  if (table.rows < 4 || largest(table) > 1e15) return {};
  const Examiner examine = table_examiner(fixed_table(Matrix(table)), {table.rows, table.cols});
  std::vector<std::pair<std::string, Verdict>> all;
  // The others need codes at other lengths, or between positions.
  for (const Property property : {Property::unique, Property::relative, Property::shiftable, Property::decays,
                                  Property::varied, Property::keeps_meaning})
    all.emplace_back(id_of(property), examine(property));
  return all;
}

}  // namespace poslab
