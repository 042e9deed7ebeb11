// The JSON that the page's TypeScript reads. web/page/module.ts has its types.
#pragma once

#include <string>

#include "ui/app.h"

namespace poslab {

/// The frame just drawn: its size, its colours and its twins.
std::string describe_frame(App& app, const Session& session, bool busy, float scroll, Point window);

/// The page without WebGL: a notice, links to the labs and presets, and the figures as SVG.
std::string describe_still(const Session& session, float width);

/// For the share dialog: its words, and the figures and controls that can be chosen.
std::string describe_sharing(const Session& session);

std::string describe_orders(const Session& session);

}  // namespace poslab
