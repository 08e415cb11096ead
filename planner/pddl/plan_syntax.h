#pragma once

// The layouts in which planners print plans, before any name is resolved.

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "support/budget.h"
#include "support/source_file.h"

namespace skua::pddl {

/// `TIME: (WORDS) [BRACKET]`, with at least one word. The views point into the file.
struct WrittenStep {
  std::string_view text;
  std::optional<double> time;
  std::vector<std::string_view> words;
  std::optional<double> bracket;
};

/// Visits the steps in the order of the file, and returns the end time if a comment gives one. In a planner's
/// whole output, it reads the last plan. Throws InputError.
std::optional<double> for_each_written_step(const SourceFile& file, const Budget& budget,
                                            const std::function<void(const WrittenStep&)>& visit);

}  // namespace skua::pddl
