#pragma once

// What every kind of batch does with its experiment: run it here, or hand it to Slurm.

#include "agent/experiments/slurm.h"
#include "cli/command.h"

namespace skua::cli {

struct BatchArguments : CommonArguments {
  Words inputs;
  std::string folder;
  Words run_flags;  ///< For each run.
  std::size_t seeds = 1;
  experiments::Shard shard;
  bool skips_report = false;
  bool retries_failed = false;
  bool uses_slurm = false;
  experiments::SlurmOptions slurm;
  Words sbatch_texts;
};

/// `seeds_flag` is what this kind of batch calls the number of seeds.
void add_batch_flags(Command& command, BatchArguments& arguments, const char* seeds_flag = "--seeds",
                     const char* seeds_help = "How many seeds to run, counting up from --seed (default: 1)");
experiments::Setup setup_of(const BatchArguments& arguments);
/// `own_flags` are those of this kind of batch, for a shard on another machine.
ExitStatus conduct(const experiments::Experiment& experiment, const BatchArguments& arguments,
                   const Words& own_flags, const std::stop_token& stop);

}  // namespace skua::cli
