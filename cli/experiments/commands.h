#pragma once

#include "cli/command.h"
#include "support/budget.h"
#include "support/json.h"

namespace skua::cli {

struct ReportArguments : CommonArguments {
  std::vector<std::string> folders;
  std::string page;
  std::optional<Seconds> time_limit;
};

void add_batch_commands(Command& root);
void add_report_command(Command& root);

/// Writes the files, and returns what to print, as JSON and as text.
std::pair<Json, std::string> write_report(const ReportArguments& arguments);
ExitStatus run_report(const ReportArguments& arguments, const std::stop_token& stop);

}  // namespace skua::cli
