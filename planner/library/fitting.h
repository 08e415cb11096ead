#pragma once

#include <variant>
#include <vector>

#include <skua/fit.h>

#include "support/source_file.h"

namespace skua::library {

/// Each half of the record may be a file that has yet to be read.
Fit fit_record(const Task& task, const std::variant<TimedPlan, SourcePtr>& done,
               const std::variant<std::vector<FluentReading>, SourcePtr>& log, const FitOptions& options);

}  // namespace skua::library
