#include "labs/diagnose/jobs.h"

#include <algorithm>

#include "diagnosis/examples.h"
#include "labs/diagnose/probes.h"
#include "runtime/job_kind.h"

namespace poslab {
namespace {

Matrix shown_part(const Matrix& m) {
  constexpr int most_cols = 2048;
  constexpr int most_cells = 1 << 19;
  const int cols = std::min(m.cols(), most_cols);
  return Matrix(m.view().row_block(0, std::min(m.rows(), most_cells / cols)).col_block(0, cols));
}

DiagnosisResult find_diagnosis(const DiagnosisRequest& request, Context& context) {
  const Evidence evidence = request.example.empty() ? read_evidence(context.files, request.source)
                                                    : example_evidence(request.example);
  Diagnosis found = diagnose(evidence);
  DiagnosisResult result{.rows = found.given.rows(),
                         .cols = found.given.cols(),
                         .max_error = found.max_error(),
                         .explanation = found.explanation(),
                         .comparison = comparison_of(found, evidence)};
  result.properties = measured_properties(found);
  const std::string& config = request.source.config;
  result.probes = probes_for(config.empty() ? ModelPositions() : read_model(context.files, config));
  found.positions.clear();
  found.coordinates.clear();
  found.given = shown_part(found.given);
  found.reference = shown_part(found.reference);
  result.found = std::move(found);
  return result;
}

}  // namespace

JobKinds diagnose_jobs() { return {one_step_job_kind<DiagnosisRequest, find_diagnosis>()}; }

}  // namespace poslab
