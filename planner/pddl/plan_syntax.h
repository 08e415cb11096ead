#pragma once

// The layouts in which planners print plans, before any name is resolved.

#include <functional>
#include <optional>
#include <string_view>
#include <utility>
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
  /// The names and values of NextFLAP's lines `; Control parameter: ?x = 1.5`, which follow the step.
  std::vector<std::pair<std::string_view, std::string_view>> named_controls{};
};

/// Whether the line starts with a time or a step's number, and a colon.
bool has_label(std::string_view line);
/// Whether the step is written as unified-planning prints one: `lift(pan, hob)`, perhaps after a time.
bool is_python_call(std::string_view step);
/// Whether the line has a whole plan of unified-planning as Python shows it: `SequentialPlan([...])`.
bool is_python_list(std::string_view line);

/// Visits the steps in the order of the file, which holds only steps and comments, and returns the end time
/// if a comment gives one. Throws InputError.
std::optional<double> for_each_written_step(const SourceFile& file, const Budget& budget,
                                            const std::function<void(const WrittenStep&)>& visit);

}  // namespace skua::pddl
