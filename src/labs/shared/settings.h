// Reads the parameters that several labs share, and fits their controls to the scene.
#pragma once

#include "figure/report.h"
#include "scene/scene.h"

namespace poslab {

/// Fails if making this table would hold up the page.
void check_steps(const TableHook& encoding, Shape shape);

/// The scene's `head`, or the last one if there are fewer. Fits its slider to the heads that there are.
int chosen_head(const Scene& scene, int heads, Report& report);

/// Lets the sliders of `heads` and `dim` stop only where the heads divide the width.
void keep_heads_dividing(const Scene& scene, int dim, int heads, Report& report);

std::vector<double> even_widths(int most);

/// The scene's whole number `key`, or `own` where it is left empty. The control then shows `own`.
int64_t chosen_or(const Scene& scene, const std::string& key, int64_t own, Report& report);

/// `encoding` and then `compare`. Fails if there are more than `most`.
std::vector<Spec> compared_specs(const Scene& scene, size_t most);

/// For a lab whose tokens stand in a line: says what its encoding does there, if that has several axes.
Text no_grid_remark(const Scene& scene);

/// A button for each choice of the parameter `key`.
std::vector<Action> choice_actions(const Scene& scene, const std::string& key);

}  // namespace poslab
