#include "cli/experiments/conduct.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/runner.h"
#include "cli/console.h"
#include "cli/experiments/commands.h"
#include "support/parallel.h"
#include "support/platform/machine.h"
#include "support/platform/memory.h"
#include "support/platform/program.h"
#include "support/ranges.h"
#include "support/text.h"

namespace skua::cli {
namespace {

using namespace experiments;

constexpr std::size_t kMaxShards = 100'000;

std::string progress_text(const Progress& progress) {
  constexpr std::size_t kWidth = 24;
  std::string text =
      fmt::format("[{:<{}}] {} of {}",
                  std::string(kWidth * progress.done / std::max<std::size_t>(1, progress.total), '#'), kWidth,
                  progress.done, progress.total);
  if (progress.failed > 0) text += fmt::format(", {} failed", progress.failed);
  if (const std::optional<Seconds> left = progress.time_left()) {
    const long seconds = std::lround(left->count());
    text += fmt::format(", {}:{:02}:{:02} left", seconds / 3600, seconds / 60 % 60, seconds % 60);
  }
  return text;
}

Shard parse_shard(const std::string& text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const double number = parse_number(parts.front()).value_or(-1);
  const double count = parse_number(parts.back()).value_or(-1);
  if (parts.size() != 2 || number != std::floor(number) || count != std::floor(count) || number < 0 ||
      number > count || count < 1 || count > kMaxShards)
    throw std::invalid_argument(
        fmt::format("expected I/N, such as 2/8, with I up to N and N up to {}; not '{}'", kMaxShards, text));
  return {static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
}

void set_aside_old_rows(ResultFolder& folder, const BatchArguments& arguments) {
  constexpr std::size_t kMostNamed = 10;
  const SetAside aside = folder.set_aside(arguments.shard, arguments.retries_failed);
  if (!aside.changed.empty())
    print_message(fmt::format(
        "Running again, since their files or options have changed: {}{}\n",
        fmt::join(std::span(aside.changed).first(std::min(kMostNamed, aside.changed.size())), ", "),
        aside.changed.size() > kMostNamed ? fmt::format(" and {} more", aside.changed.size() - kMostNamed)
                                          : ""));
  if (aside.failed > 0)
    print_message(fmt::format("Trying again: {}.\n", counted(aside.failed, "failed run")));
  if (aside.unstamped > 0)
    print_message(fmt::format(
        "warning: an earlier skua wrote {} with no digest, so edits to their files cannot be noticed\n",
        counted(aside.unstamped, "row")));
}

ExitStatus report_runs(std::size_t runs, std::size_t failed, const BatchArguments& arguments) {
  print_result(arguments.json, {{"runs", runs}, {"failed", failed}},
               fmt::format("Did {}, of which {} failed.\n", counted(runs, "run"), failed));
  return ExitStatus::success;
}

/// As many as were asked for, but no more than fit in memory together.
unsigned runs_at_a_time(const Experiment& experiment, const BatchArguments& arguments) {
  const auto wanted = static_cast<unsigned>(arguments.slurm.jobs.value_or(thread_count(0)));
  const std::size_t all_mb = default_memory_limit_bytes() >> 20;
  if (!experiment.run_memory_mb || *experiment.run_memory_mb * wanted <= static_cast<double>(all_mb))
    return wanted;
  const unsigned fitting =
      std::max(1U, static_cast<unsigned>(static_cast<double>(all_mb) / *experiment.run_memory_mb));
  if (fitting < wanted)
    print_message(
        fmt::format("Doing {} at a time, and not {}: each may take {} MB, of {} MB in all. A lower --memory "
                    "allows more.\n",
                    counted(fitting, "run"), wanted, plain_decimal(*experiment.run_memory_mb), all_mb));
  return fitting;
}

ExitStatus submit(const Experiment& experiment, const BatchArguments& arguments, const Words& own_flags,
                  const std::stop_token& stop) {
  if (kIsWindows) throw std::invalid_argument("--slurm needs skua for Linux; --shard works here too");
  refuse_if_queued(arguments.folder, stop);
  {
    ResultFolder folder(arguments.folder, experiment, {});
    set_aside_old_rows(folder, arguments);
  }
  Words command{program_path().string(), "batch", std::string(name(experiment.kind))};
  for (const Words& words : {own_flags, arguments.run_flags}) append(command, words);
  append(command, Words{"-o", as_argument(arguments.folder), "--seed", std::to_string(arguments.seed),
                        "--seeds", std::to_string(arguments.seeds)});
  SlurmOptions options = arguments.slurm;
  options.wants_report = !arguments.skips_report;
  for (const std::string& text : arguments.sbatch_texts) append(options.sbatch_flags, split_words(text));
  const Submission submission =
      submit_to_slurm(experiment, arguments.folder, command, arguments.inputs, options, stop);
  if (submission.submitted.empty()) {
    print_message("No run is missing, so nothing was submitted.\n");
    if (arguments.skips_report) return report_runs(0, 0, arguments);
    return run_report({arguments, {arguments.folder}, "", std::nullopt}, stop);
  }
  print_result(arguments.json,
               {{"missing_runs", submission.missing_runs},
                {"shards", submission.submitted},
                {"array_job", submission.array_jobs.front()},
                {"array_jobs", submission.array_jobs},
                {"report_job", submission.report_job ? Json(*submission.report_job) : Json()}},
               fmt::format("Submitted job {} for {} missing runs, in {} of {} shards.{}\n",
                           fmt::join(submission.array_jobs, ", "), submission.missing_runs,
                           submission.submitted.size(), submission.shards,
                           submission.report_job ? fmt::format(" Job {} will then write the report in {}.",
                                                               *submission.report_job, arguments.folder)
                                                 : ""));
  return ExitStatus::success;
}

}  // namespace

Setup setup_of(const BatchArguments& arguments) {
  return {running_program(), arguments.folder, arguments.run_flags, arguments.seed, arguments.seeds};
}

ExitStatus conduct(const Experiment& experiment, const BatchArguments& arguments, const Words& own_flags,
                   const std::stop_token& stop) {
  if (arguments.uses_slurm) return submit(experiment, arguments, own_flags, stop);
  ResultFolder folder(arguments.folder, experiment, arguments.shard);
  set_aside_old_rows(folder, arguments);
  ProgressLine line;
  const auto show = [&](const Progress& progress) {
    if (progress.done == progress.resumed && progress.resumed > 0)
      print_message(
          fmt::format("Resuming: {} of {} runs are already done.\n", progress.resumed, progress.total));
    line.show(progress_text(progress));
  };
  Progress progress;
  try {
    progress =
        run_batch(experiment, folder, arguments.shard, runs_at_a_time(experiment, arguments), show, stop);
  } catch (const std::exception&) {
    line.clear();
    print_message("The finished runs are kept, and the same command resumes.\n");
    throw;
  }
  line.clear();
  if (arguments.skips_report)
    return report_runs(progress.done - progress.resumed, progress.failed, arguments);
  folder.exclusively([&] { run_report({arguments, {arguments.folder}, "", std::nullopt}, stop); });
  return ExitStatus::success;
}

void add_batch_flags(Command& command, BatchArguments& arguments, const char* seeds_flag,
                     const char* seeds_help) {
  command
      .text("-o,--output", "DIR", arguments.folder,
            "The folder for the results. The same command resumes in it")
      .required();
  command.number(seeds_flag, "N", arguments.seeds, 1, 1e4, seeds_help);
  command.number("--jobs", "N", arguments.slurm.jobs, 1, 4096,
                 "Runs at a time (default: one for each core; under --slurm, 1 for each shard)");
  const Option shard = command.text(
      "--shard", "I/N", [&](const std::string& text) { arguments.shard = parse_shard(text); },
      "Do one of N parts. I may run from 1 to N, or from 0 to N-1");
  command.flag("--no-report", arguments.skips_report, "Write only results.jsonl");
  command.flag("--retry-failed", arguments.retries_failed,
               "Do every failed run again, and not only those that the machine failed");
  const Option slurm = command
                           .flag("--slurm", arguments.uses_slurm,
                                 "Submit what is missing as a job array, with a job for the report")
                           .excludes(shard);
  command
      .number("--shards", "N", arguments.slurm.shards, 1, kMaxShards,
              "The size of the array (default: one for each 20 runs, up to 100)")
      .needs(slurm);
  for (const char* flag : {"--partition", "--time", "--mem", "--account", "--qos"}) {
    command
        .text(
            flag, "VALUE",
            [&, flag](const std::string& value) {
              arguments.slurm.sbatch_flags.push_back(flag + ('=' + value));
            },
            "Passed to sbatch")
        .needs(slurm);
  }
  command
      .texts("--sbatch", "OPTIONS", arguments.sbatch_texts,
             "Any other options for sbatch, such as --sbatch='--constraint=avx2 --nice'")
      .needs(slurm);
}

}  // namespace skua::cli
