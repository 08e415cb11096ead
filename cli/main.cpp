#include <csignal>

#include <fmt/core.h>

#include "cli/birds/commands.h"
#include "cli/console.h"
#include "cli/examples/commands.h"
#include "cli/experiments/commands.h"
#include "cli/iceblox/commands.h"
#include "cli/planning/commands.h"

namespace skua::cli {
namespace {

void declare_commands(Command& root) {
  add_planning_commands(root);
  add_birds_commands(root);
  add_iceblox_commands(root);
  add_example_commands(root);
  add_batch_commands(root);
  add_report_command(root);
}

ExitStatus run(int argc, char** argv) {
  try {
    return Command::run_program(argc, argv, declare_commands);
  } catch (const InputError& error) {
    print_message(error.what());
  } catch (const Stopped& stopped) {
    print_message(fmt::format("skua: {}\n", stopped.what()));
    return exit_status_of(search::status_of(stopped.reason()));
  } catch (const std::bad_alloc&) {
    print_message("skua: out of memory\n");
    return ExitStatus::memory;
  } catch (const std::exception& error) {
    print_message(fmt::format("skua: error: {}\n", error.what()));
  }
  return ExitStatus::bad_input;
}

}  // namespace
}  // namespace skua::cli

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);  // A closed pipe is then an error with a message.
  std::signal(SIGXFSZ, SIG_IGN);  // So is a limit on the size of files.
  return static_cast<int>(skua::cli::run(argc, argv));
}
