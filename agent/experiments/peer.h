#pragma once

#include "agent/experiments/experiment.h"
#include "agent/experiments/suite.h"

namespace skua::experiments {

/// Runs another planner, and has our validator judge the plan that it prints or writes. The row's `status` is
/// `solved`, `invalid` (with a `reason`), `unsolved`, `timeout`, `memory` or `error`.
Json run_peer(const std::string& command, const SuiteTask& task, const Setup& setup, PlanLimits limits,
              const std::stop_token& stop);

}  // namespace skua::experiments
