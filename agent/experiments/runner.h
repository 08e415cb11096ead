#pragma once

#include "agent/experiments/result_folder.h"

namespace skua::experiments {

struct Progress {
  std::size_t total = 0;
  std::size_t resumed = 0;  ///< Already there at the start.
  std::size_t done = 0;     ///< With those.
  std::size_t failed = 0;   ///< Of the new ones.
  Seconds elapsed{};

  std::optional<Seconds> time_left() const {
    if (done == resumed) return std::nullopt;
    return elapsed * static_cast<double>(total - done) / static_cast<double>(done - resumed);
  }
};

/// Performs the shard's missing runs, `jobs` at a time, and appends each row as it comes. `on_progress` is
/// called at the start and after each run, never on two threads at once. A stop request throws Stopped.
Progress run_batch(const Experiment& experiment, ResultFolder& folder, Shard shard, unsigned jobs,
                   const std::function<void(const Progress&)>& on_progress, const std::stop_token& stop);

}  // namespace skua::experiments
