#include <string>
#include <vector>

#include "cli/birds/commands.h"
#include "cli/examples/commands.h"
#include "cli/experiments/commands.h"
#include "cli/iceblox/commands.h"
#include "cli/outputs.h"
#include "cli/planning/commands.h"
#include "cli/running/commands.h"
#include "support/platform/program.h"

namespace skua::cli {
namespace {

void declare_commands(Command& root) {
  add_planning_commands(root);
  add_execute_command(root);
  add_birds_commands(root);
  add_iceblox_commands(root);
  add_example_commands(root);
  add_batch_commands(root);
  add_report_command(root);
}

ExitStatus run(int argc, char** argv) {
  try {
    std::vector<std::string> words = start_program(argc, argv);
    std::vector<char*> arguments;
    for (std::string& word : words) arguments.push_back(word.data());
    return Command::run_program(static_cast<int>(arguments.size()), arguments.data(), declare_commands);
  } catch (...) {
    return report_failure(std::current_exception());
  }
}

}  // namespace
}  // namespace skua::cli

int main(int argc, char** argv) {
  return static_cast<int>(skua::cli::account_for_outputs(skua::cli::run(argc, argv)));
}
