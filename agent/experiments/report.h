#pragma once

#include "agent/experiments/results.h"

namespace skua::experiments {

/// One line for each run.
void write_csv(const Results& results, const std::filesystem::path& path);
/// One self-contained page, with links to the replays.
void write_page(const Results& results, const std::filesystem::path& path);
/// How many tasks each planner has solved after each length of time.
std::string plot_solved(const Results& results);

/// The share of trials that each agent passed, at each novel task.
std::string plot_adaptation(const Results& results);

}  // namespace skua::experiments
