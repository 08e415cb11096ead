#pragma once

#include "agent/experiments/experiment.h"

namespace skua::experiments {

struct SlurmOptions {
  /// 0 for one for each 20 runs, up to 100.
  std::size_t shards = 0;
  std::optional<unsigned> jobs;  ///< Cores for each shard.
  // Passed to sbatch as they are, if they are not empty.
  std::string partition;
  std::string time;
  std::string memory;
};

struct Submission {
  std::size_t missing_runs = 0;
  std::size_t shards = 0;
  std::vector<std::size_t> submitted;
  std::string array_job;
  std::string report_job;
};

/// Submits a job array for the shards that have missing runs, and a job that then writes the report.
/// `command` starts the batch, without `--shard` or `--jobs`. Throws std::runtime_error if sbatch fails, or
/// if the folder's last array is still in the queue.
Submission submit_to_slurm(const Experiment& experiment, const Setup& setup, const Words& command,
                           const SlurmOptions& options, const std::stop_token& stop);

}  // namespace skua::experiments
