#pragma once

#include <span>
#include <string>

#include "planner/fit/fit.h"

namespace skua::fitting {

/// SVG: for each sensor, its readings against the model as given and as mended. The fit must have its curves.
std::string draw_fit(const pddl::Task& task, const Fit& fit, std::span<const Reading> readings,
                     std::span<const std::string> captions);

}  // namespace skua::fitting
