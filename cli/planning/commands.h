#pragma once

#include <optional>
#include <stop_token>
#include <string>

#include <skua/task.h>

#include "cli/command.h"

namespace skua::cli {

/// What the commands on PDDL+ files share.
struct TaskArguments : CommonArguments {
  std::string domain;
  std::string problem;
  bool strict = false;
  bool lenient = false;
  std::vector<FunctionTable> tables;
  std::vector<DataSheet> data;
  std::vector<std::string> defaults;
  TimeOptions time;
  std::optional<double> timeout_s;
  std::optional<double> memory_mb;
  std::string trace;
  std::string plot;
};

struct PlanArguments : TaskArguments {
  SolveOptions options;
  std::optional<std::size_t> plans;
  std::vector<std::string> settings;
  std::vector<std::string> durations;
  std::string first_plan;
  std::string output;
  bool zero_durations = false;
  bool verbose = false;
  bool widen = false;
};

struct ValidateArguments : TaskArguments {
  std::vector<std::string> plans;
  std::optional<double> jitter;
  std::vector<std::string> durations;
  std::optional<std::size_t> trials;
  bool shows_orderings = false;
  bool widen = false;
};

struct SimulateArguments : TaskArguments {
  std::string plan;
  std::string policy;
  std::optional<double> at;
  std::optional<double> until;
  std::string saved_problem;
  std::string output;
  bool is_interactive = false;
};

struct PolicyArguments : TaskArguments {
  std::string from;
  std::optional<double> at;
  std::vector<std::string> resolutions;
  unsigned threads = 0;
  std::string output;
};

struct FitArguments : TaskArguments {
  std::string plan;
  std::string log;
  std::vector<std::string> free;
  double effort = 1;
  std::string output;
  std::string learnt;  ///< A folder.
  bool constants_only = false;
};

struct CheckArguments : TaskArguments {
  bool for_editor = false;
};

void add_planning_commands(Command& root);
void add_files(Command& command, TaskArguments& arguments);
void add_reading_flags(Command& command, TaskArguments& arguments);
void add_time_flags(Command& command, TaskArguments& arguments);
/// The flags of `plan` that shape the search, which `batch plan` takes too.
void add_search_flags(Command& command, PlanArguments& arguments);

ExitStatus run_plan(const PlanArguments& arguments, const std::stop_token& stop);
ExitStatus run_parameters(const CommonArguments& arguments, const std::stop_token& stop);
ExitStatus run_lsp(const CommonArguments& arguments, const std::stop_token& stop);
ExitStatus run_validate(const ValidateArguments& arguments, const std::stop_token& stop);
ExitStatus run_simulate(const SimulateArguments& arguments, const std::stop_token& stop);
ExitStatus run_policy(const PolicyArguments& arguments, const std::stop_token& stop);
ExitStatus run_fit(const FitArguments& arguments, const std::stop_token& stop);
ExitStatus run_check(const CheckArguments& arguments, const std::stop_token& stop);

}  // namespace skua::cli
