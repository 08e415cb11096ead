#pragma once

#include <memory>

#include "planner/subsolvers/subsolver.h"

namespace skua::solver {

/// The finders of planner/numeric, for a task without time and with no horizon.
std::unique_ptr<Subsolver> make_pursuit(const Setting& setting);
std::unique_ptr<Subsolver> make_roaming(const Setting& setting);

}  // namespace skua::solver
