#pragma once

#include <stop_token>

#include "planner/editor/workspace.h"
#include "planner/pddl/plan.h"
#include "planner/pddl/problem_data.h"

namespace skua::editor {

/// The numbers are the protocol's.
enum class Level : std::uint8_t { error = 1, warning, information, hint };

struct Finding {
  Span span;
  Level level;
  std::string message;
  /// Where the cause is, if that is in another file.
  DocumentPtr elsewhere{};
  Span span_elsewhere{};
};

struct CheckOptions {
  pddl::Dialect dialect = pddl::Dialect::standard;
  pddl::TimeModel time{};
  pddl::ProblemData data{};
};

/// Reading is quick enough for every key. Grounding the task and validating the plan may take seconds.
enum class Depth : std::uint8_t { reading, planning };

/// What there is to say about the context's own file. Throws Stopped only if it is asked to stop.
std::vector<Finding> check(const Context& context, const CheckOptions& options, Depth depth,
                           const std::stop_token& stop);

}  // namespace skua::editor
