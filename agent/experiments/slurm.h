#pragma once

#include "agent/experiments/experiment.h"

namespace skua::experiments {

struct SlurmOptions {
  /// 0 for one for each 20 runs, up to 100.
  std::size_t shards = 0;
  std::optional<unsigned> jobs;  ///< Cores for each shard.
  Words sbatch_flags;            ///< Passed as they are, but of `--array` only the throttle counts.
  bool wants_report = true;
};

struct Submission {
  std::size_t missing_runs = 0;
  std::size_t shards = 0;
  std::vector<std::size_t> submitted;
  Words array_jobs;  ///< More than one if the cluster's arrays are too small for all the shards.
  std::optional<std::string> report_job;
};

/// Throws std::runtime_error if an array of this folder is still in the queue.
void refuse_if_queued(const std::filesystem::path& folder, const std::stop_token& stop);

/// Submits a job array for the shards that have missing runs, and perhaps a job that then writes the report.
/// `command` starts the batch, without `--shard`, `--jobs` or its `inputs`. Throws std::runtime_error if
/// sbatch fails.
Submission submit_to_slurm(const Experiment& experiment, const std::filesystem::path& folder,
                           const Words& command, const Words& inputs, const SlurmOptions& options,
                           const std::stop_token& stop);

}  // namespace skua::experiments
