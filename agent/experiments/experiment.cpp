#include "agent/experiments/experiment.h"

#include <array>
#include <csignal>

#include "support/ranges.h"

namespace skua::experiments {

std::string_view name(Kind kind) {
  constexpr std::array kNames = {"birds", "plan", "iceblox"};
  return kNames[static_cast<std::size_t>(kind)];
}
const char* subject_key(Kind kind) {
  return kind == Kind::plan ? "problem" : "level";
}

Finished run_skua(const Setup& setup, const Words& arguments, Seconds timeout, const std::stop_token& stop) {
  Words command{setup.program};
  append(command, arguments);
  command.emplace_back("--json");
  if (arguments.front() != name(Kind::iceblox)) append(command, Words{"--threads", "1"});
  append(command, setup.flags);
  Finished finished = run_process(command, timeout, stop);
  // Whoever kills a whole batch may reach a run first. A second try tells that from a run that is always
  // killed.
  return finished.signal == SIGKILL && !finished.timed_out ? run_process(command, timeout, stop) : finished;
}

}  // namespace skua::experiments
