#pragma once

#include <exception>

#include "support/budget.h"

namespace skua::cli {

enum class ExitStatus {
  success = 0,
  refuted = 1,  ///< Proved unsolvable, or the plan is invalid.
  bad_input = 2,
  exhausted = 3,
  timeout = 4,
  memory = 5,
  interrupted = 130,
};

// These say on standard error why a command has ended.
ExitStatus report_stop(StopReason reason);
ExitStatus report_failure(const std::exception_ptr& failure);

}  // namespace skua::cli
