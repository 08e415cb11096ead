#pragma once

// Finds the plan in what people save: a planner's whole output, in colour or not, or a page of Markdown.

#include <functional>
#include <string>

#include "support/budget.h"
#include "support/source_file.h"

namespace skua::pddl {

/// The names of a task, in lower case. They tell a damaged step from a planner's remarks.
struct Vocabulary {
  std::function<bool(const std::string&)> is_operator;
  std::function<bool(const std::string&)> is_object;
};

/// A copy of the file that is blank but for its plan; of a planner's several plans, the last. Throws
/// InputError rather than leave out what may be one of that plan's steps.
SourceFile plan_excerpt_of(const SourceFile& file, const Vocabulary& vocabulary, const Budget& budget);

}  // namespace skua::pddl
