#pragma once

#include <optional>
#include <span>
#include <string>

#include "planner/fit/fit.h"

namespace skua::fitting {

/// Gives the problem the new values.
void mend(pddl::Problem& problem, std::span<const Change> changes);

/// The user's text of the problem, with nothing but those numbers replaced. Empty unless each of them is
/// there as a plain number. Throws InputError if the text is no PDDL.
std::optional<std::string> mend_text(const pddl::Task& task, const SourceFile& file,
                                     std::span<const Change> changes);

}  // namespace skua::fitting
