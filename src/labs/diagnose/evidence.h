// What the diagnose lab and command read.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "analysis/properties.h"
#include "diagnosis/diagnosis.h"

namespace poslab {

/// `file`, `after`, `config`, `expected`, `start`, `positions`, `axes` and `grid`.
std::vector<Parameter> evidence_parameters();

/// Where the evidence is. Only `file` is needed.
struct EvidenceSource {
  std::string file;
  std::string after;
  std::string config;
  std::string expected;  // a spec
  std::optional<int64_t> start;
  std::string positions;
  std::string axes;
  std::string grid;

  /// From the values of `evidence_parameters`.
  static EvidenceSource from(const Values& values);
};

Evidence read_evidence(Files& files, const EvidenceSource& source);
ModelPositions read_model(Files& files, const std::string& config_path);
/// Each property's name and verdict, for the top left of a table that fits nothing known. Otherwise none.
std::vector<std::pair<std::string, Verdict>> measured_properties(const Diagnosis& found);

}  // namespace poslab
