#include "agent/experiments/slurm.h"

#include <algorithm>

#include <fmt/format.h>

#include "agent/experiments/result_folder.h"
#include "support/atomic_write.h"
#include "support/files.h"
#include "support/text.h"

namespace skua::experiments {
namespace {

namespace fs = std::filesystem;

constexpr Seconds kCommandTimeout{120};
constexpr std::size_t kRunsPerShard = 20;
constexpr std::size_t kMostShardsByDefault = 100;

void refuse_if_queued(const fs::path& record, const std::stop_token& stop) {
  if (!fs::exists(record)) return;
  const std::string job(trim(load_source(record)->text));
  // squeue fails for a job that it has forgotten, which has then ended.
  const Finished listing = run_process({"squeue", "--noheader", "--jobs=" + job}, kCommandTimeout, stop);
  if (listing.exit_status == 0 && !trim(listing.output).empty())
    throw std::runtime_error(
        fmt::format("job {0} of this batch is still in the queue; wait for it, or run 'scancel {0}'", job));
}

/// Returns the job's id.
std::string submit(const fs::path& script, const std::string& line, Words flags, const SlurmOptions& options,
                   const std::stop_token& stop) {
  write_atomically(script, "#!/bin/sh\nexec " + line + '\n');
  const std::string log =
      replace_all(script.parent_path().string(), "%", "%%") + '/' + script.stem().string() + "-%j.log";
  flags.insert(flags.begin(), {"sbatch", "--parsable", "--job-name=skua-" + script.stem().string(),
                               "--chdir=" + fs::current_path().string(), "--output=" + log});
  for (const auto& [flag, value] : {std::pair{"--partition=", options.partition},
                                    {"--time=", options.time},
                                    {"--mem=", options.memory}}) {
    if (!value.empty()) flags.push_back(flag + value);
  }
  flags.push_back(script);
  const Finished finished = run_process(flags, kCommandTimeout, stop);
  if (finished.exit_status != 0)
    throw std::runtime_error("Slurm did not take the job: " + finished.failure());
  return std::string(split(finished.output, ';').front());
}

}  // namespace

Submission submit_to_slurm(const Experiment& experiment, const Setup& setup, const Words& command,
                           const SlurmOptions& options, const std::stop_token& stop) {
  const fs::path scripts = fs::absolute(setup.folder) / "slurm";
  refuse_if_queued(scripts / "last-job", stop);
  const std::vector<bool> finished = ResultFolder(setup.folder, experiment, {}).finished_runs();

  Submission submission;
  submission.missing_runs = static_cast<std::size_t>(std::ranges::count(finished, false));
  submission.shards = options.shards > 0
                          ? options.shards
                          : std::clamp<std::size_t>(finished.size() / kRunsPerShard, 1, kMostShardsByDefault);
  for (std::size_t shard = 0; shard < submission.shards; ++shard) {
    std::size_t number = 0;
    while (number < finished.size() &&
           (finished[number] || !experiment.is_in({shard, submission.shards}, number)))
      ++number;
    if (number < finished.size()) submission.submitted.push_back(shard);
  }
  if (submission.submitted.empty()) return submission;

  make_folder(scripts);
  const unsigned jobs = options.jobs.value_or(1);
  submission.array_job = submit(scripts / "shard.sh",
                                fmt::format(R"({} --no-report --jobs {} --shard "$SLURM_ARRAY_TASK_ID/{}")",
                                            quote_words(command), jobs, submission.shards),
                                {fmt::format("--array={}", fmt::join(submission.submitted, ",")),
                                 fmt::format("--cpus-per-task={}", jobs)},
                                options, stop);
  write_atomically(scripts / "last-job", submission.array_job + '\n');
  submission.report_job =
      submit(scripts / "report.sh", quote_words({setup.program, "report", scripts.parent_path()}),
             {"--dependency=afterany:" + submission.array_job}, options, stop);
  return submission;
}

}  // namespace skua::experiments
