#pragma once

// Finds what the rates of a domain lack, where no constants explain a record.

#include <optional>
#include <string>
#include <vector>

#include "planner/fit/fit.h"

namespace skua::fitting {

struct MissingTerms {
  std::string processes;            ///< In PDDL.
  std::vector<std::string> terms;   ///< In words.
  std::vector<std::string> rivals;  ///< Other laws that fit about as well.
  bool is_stand_in = false;         ///< It is no short law: it has many terms, or a local model.
  pddl::Task task;                  ///< With the processes, and the constants as they were.
  Fit fit;                          ///< Of that task.
};

/// Empty if no term pays for itself, or if the work runs out first. Throws as `fit` does.
std::optional<MissingTerms> find_missing_terms(const pddl::Task& task, const Record& record,
                                               const Options& options, const Budget& budget);

}  // namespace skua::fitting
