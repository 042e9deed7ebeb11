// The jobs that several labs order. Training has its requests in training/.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/properties.h"
#include "analysis/table_structure.h"
#include "labs/shared/model_source.h"
#include "pretrained/position_table.h"
#include "pretrained/positions.h"

namespace poslab {

struct Verdicts {
  std::vector<Verdict> measured;  // in the order of `property_names`
};

struct ScorecardRequest {
  static constexpr std::string_view name = "scorecard";
  using Result = Verdicts;

  std::string encoding;  // a spec
  Shape shape;
  bool causal = false;
};

struct ConfigRequest {
  static constexpr std::string_view name = "config";
  using Result = ModelPositions;

  std::string path;
};

struct FileTable {
  Matrix values;
};

struct FileTableRequest {
  static constexpr std::string_view name = "file_table";
  using Result = FileTable;

  std::string path;
};

struct CodesRequest {
  static constexpr std::string_view name = "codes";
  using Result = FileTable;

  std::string encoding;  // a spec
  Shape shape;
  int64_t start = 0;
  int count = 0;
};

inline constexpr int leading_components = 3;
inline constexpr int most_analysed = 1024;  // positions

struct TableAnalysis {
  Matrix similarity;
  Components components;
  std::vector<double> spectrum;
};

struct ModelTable {
  Loading loading;
  PositionTable table;
  TableAnalysis own;
  TableAnalysis waves;  // of a sinusoidal table of the same shape
};

struct ModelTableRequest {
  static constexpr std::string_view name = "model_table";
  using Result = ModelTable;

  AgreedCheckpoint checkpoint;
  bool analyse = false;
};

}  // namespace poslab
