#pragma once

#include <optional>
#include <string>
#include <vector>

namespace skua::validation {

/// The course of a plan. It covers the fluents and facts that some operator can change.
struct Trace {
  enum class Cause { time, action, start, end, event, timed };

  /// The state after its cause. A jump is two rows at one time.
  struct Row {
    double time = 0;
    Cause cause = Cause::time;
    std::string name;  ///< Of the action, event or timed effect.
    std::vector<double> values;
    std::vector<bool> truths;
  };

  struct Mark {
    double time = 0;
    std::string name;
  };

  std::vector<std::string> fluents;
  std::vector<std::string> facts;
  std::vector<Row> rows;
  std::optional<double> failure_time;
  std::vector<std::string> failure_notes;  ///< The reason, and the story of its causes.
  std::vector<Mark> causes;
};

}  // namespace skua::validation
