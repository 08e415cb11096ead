#include "agent/experiments/slurm.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "agent/experiments/result_folder.h"
#include "support/atomic_write.h"
#include "support/files.h"
#include "support/platform/program.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::experiments {
namespace {

namespace fs = std::filesystem;

constexpr Seconds kCommandTimeout{120};
constexpr std::size_t kRunsPerShard = 20;
constexpr std::size_t kMostShardsByDefault = 100;
/// Slurm's own default, for a cluster that does not say.
constexpr std::size_t kUsualArraySize = 1001;
/// Slurm refuses a much longer list of indices.
constexpr std::size_t kLongestIndexList = 900;

/// Takes an option with a value out of sbatch's flags, in any of its forms, and returns the last value.
std::optional<std::string> take_option(Words& flags, std::string_view name, std::string_view letter) {
  std::optional<std::string> value;
  Words others;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& word = flags[i];
    if ((word == name || word == letter) && i + 1 < flags.size()) {
      value = flags[++i];
    } else if (word.starts_with(std::string(name) + '=')) {
      value = word.substr(name.size() + 1);
    } else if (word.starts_with(letter)) {
      value = word.substr(letter.size());
    } else {
      others.push_back(word);
    }
  }
  flags = std::move(others);
  return value;
}

/// The `%N` of the user's `--array`. The indices are those of the shards that have missing runs.
std::string take_throttle(Words& flags) {
  const std::optional<std::string> array = take_option(flags, "--array", "-a");
  if (!array) return "";
  if (array->find('%') == std::string::npos)
    throw std::invalid_argument(
        "skua chooses the indices of the array; give its size with --shards, and a throttle as "
        "--sbatch=--array=%N");
  return array->substr(array->find('%'));
}

/// With no cluster, a command goes to the local one.
Words on_cluster(Words command, const std::string& cluster) {
  if (!cluster.empty()) command.push_back("--clusters=" + cluster);
  return command;
}

/// An array's indices must be below this.
std::size_t largest_array_size(const std::string& clusters, const std::stop_token& stop) {
  Words command = on_cluster({"scontrol"}, std::string(split(clusters, ',').front()));
  append(command, Words{"show", "config"});
  const std::string settings = run_process(command, kCommandTimeout, stop).output;
  for (const std::string_view line : split(settings, '\n')) {
    const std::vector<std::string_view> sides = split(line, '=');
    if (sides.front() == "MaxArraySize")
      return static_cast<std::size_t>(std::max(1.0, parse_number(sides.back()).value_or(0)));
  }
  return kUsualArraySize;
}

struct JobArray {
  std::size_t first_shard;  ///< That of index 0.
  std::string indices{};
};

std::vector<JobArray> as_arrays(const std::vector<std::size_t>& shards, std::size_t size) {
  std::vector<JobArray> arrays;
  for (std::size_t from = 0, to = 0; from < shards.size(); from = ++to) {
    const std::size_t base = shards[from] / size * size;
    while (to + 1 < shards.size() && shards[to + 1] == shards[to] + 1 && shards[to + 1] < base + size) ++to;
    if (arrays.empty() || arrays.back().first_shard != base ||
        arrays.back().indices.size() > kLongestIndexList)
      arrays.push_back({base});
    std::string& indices = arrays.back().indices;
    indices += fmt::format("{}{}-{}", indices.empty() ? "" : ",", shards[from] - base, shards[to] - base);
  }
  return arrays;
}

/// `ID;CLUSTER`, or `ID` alone, as sbatch prints it.
struct Job {
  explicit Job(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ';');
    id = parts.front();
    if (parts.size() > 1) cluster = parts[1];
  }

  std::string id;
  std::string cluster;
};

Job submit(const fs::path& script, Words flags, const Words& arguments, const std::stop_token& stop) {
  // Slurm drops the backslashes from the name of a log. For such a folder only the script's own output is
  // kept.
  const std::string folder = script.parent_path().string();
  const bool names_log = folder.find('\\') == std::string::npos;
  const std::string log =
      names_log ? fmt::format("{}/{}-%j.log", replace_all(folder, "%", "%%"), script.stem().string())
                : "/dev/null";
  flags.insert(flags.begin(),
               {"sbatch", "--parsable", "--job-name=skua-" + script.stem().string(),
                "--chdir=" + fs::current_path().string(), "--output=" + log, "--open-mode=append"});
  flags.push_back(script.string());
  append(flags, arguments);
  const Finished finished = run_process(flags, kCommandTimeout, stop);
  if (finished.exit_status != 0)
    throw std::runtime_error("Slurm did not take the job: " + finished.failure());
  return Job(split(trim(finished.output), '\n').back());
}

void write_script(const fs::path& script, const std::string& line) {
  write_atomically(script, fmt::format("#!/bin/sh\nexec {} >>{}-\"$SLURM_JOB_ID\".log 2>&1\n", line,
                                       quote_words({(script.parent_path() / script.stem()).string()})));
}

}  // namespace

void refuse_if_queued(const fs::path& folder, const std::stop_token& stop) {
  const fs::path record = folder / "slurm" / "last-job";
  if (!fs::exists(record)) return;
  const auto [jobs, cluster] = Job(load_source(record)->text);
  // Variables such as SQUEUE_STATES would hide jobs from the listing.
  Words command{"env"};
  for (const std::string& variable : environment_names()) {
    if (variable.starts_with("SQUEUE_")) append(command, Words{"-u", variable});
  }
  append(command, on_cluster({"squeue", "--noheader", "--all", "--jobs=" + jobs}, cluster));
  const Finished listing = run_process(command, kCommandTimeout, stop);
  // squeue fails for a job that it has forgotten, which has then ended.
  if (listing.exit_status != 0 && listing.messages.find("Invalid job id") == std::string::npos)
    throw std::runtime_error(
        fmt::format("cannot tell whether job {} of this batch has ended: {}", jobs, listing.failure()));
  // Some versions name the cluster even with no header.
  const auto is_job = [](std::string_view line) { return !line.empty() && !line.starts_with("CLUSTER:"); };
  if (std::ranges::any_of(split(listing.output, '\n'), is_job))
    throw std::runtime_error(
        fmt::format("job {} of this batch is still in the queue; wait for it, or run '{} {}'", jobs,
                    quote_words(on_cluster({"scancel"}, cluster)), replace_all(jobs, ",", " ")));
}

Submission submit_to_slurm(const Experiment& experiment, const fs::path& folder, const Words& command,
                           const Words& inputs, const SlurmOptions& options, const std::stop_token& stop) {
  Words own_flags = options.sbatch_flags;
  const std::string throttle = take_throttle(own_flags);
  std::string cluster = take_option(own_flags, "--clusters", "-M").value_or("");
  const fs::path scripts = fs::absolute(folder) / "slurm";
  const std::vector<bool> finished = ResultFolder(folder, experiment, {}).finished_runs();

  Submission submission;
  submission.missing_runs = static_cast<std::size_t>(std::ranges::count(finished, false));
  submission.shards = options.shards > 0
                          ? options.shards
                          : std::clamp<std::size_t>(finished.size() / kRunsPerShard, 1, kMostShardsByDefault);
  for (std::size_t number = 0; number < finished.size(); ++number) {
    if (!finished[number]) submission.submitted.push_back(experiment.shard_of(number, submission.shards));
  }
  sort_unique(submission.submitted);
  if (submission.submitted.empty()) return submission;

  make_folder(scripts);
  const unsigned jobs = options.jobs.value_or(1);
  write_script(scripts / "shard.sh",
               fmt::format(R"sh({} --no-report --jobs {} --shard "$(($1 + SLURM_ARRAY_TASK_ID))/{}"{}{})sh",
                           quote_words(command), jobs, submission.shards, inputs.empty() ? "" : " -- ",
                           quote_words(inputs)));
  for (const JobArray& array : as_arrays(submission.submitted, largest_array_size(cluster, stop))) {
    Words flags{"--array=" + array.indices + throttle, fmt::format("--cpus-per-task={}", jobs)};
    append(flags, on_cluster(own_flags, cluster));
    const Job job = submit(scripts / "shard.sh", flags, {std::to_string(array.first_shard)}, stop);
    submission.array_jobs.push_back(job.id);
    // Of several clusters Slurm chooses one. A job's id means nothing on another, so the later jobs follow.
    if (!job.cluster.empty()) cluster = job.cluster;
    write_atomically(scripts / "last-job", fmt::format("{}{}{}\n", fmt::join(submission.array_jobs, ","),
                                                       cluster.empty() ? "" : ";", cluster));
  }
  if (!options.wants_report) return submission;
  write_script(scripts / "report.sh",
               quote_words({command.front(), "report", scripts.parent_path().string()}));
  Words flags = on_cluster(own_flags, cluster);
  flags.push_back(fmt::format("--dependency=afterany:{}", fmt::join(submission.array_jobs, ":")));
  submission.report_job = submit(scripts / "report.sh", flags, {}, stop).id;
  return submission;
}

}  // namespace skua::experiments
