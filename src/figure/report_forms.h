// A report as plain text and as JSON, and a figure as CSV.
#pragma once

#include <string>

#include "figure/report.h"
#include "scene/scene.h"

namespace poslab {

std::string report_text(const Scene& scene, const Report& report, const Fields& slide = {});
std::string report_json(const Scene& scene, const Report& report, const Fields& slide = {});

/// With a header. For a figure whose body `has_csv`.
std::string figure_csv(const Figure& figure, const Focus& pins, Lang lang);

}  // namespace poslab
