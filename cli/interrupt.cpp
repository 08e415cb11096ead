#include "cli/interrupt.h"

#include <csignal>
#include <cstdlib>

#include <unistd.h>

#include "cli/exit_status.h"

namespace skua::cli {
namespace {

// A signal handler can reach nothing else. The source has no callbacks, so a request only sets an atomic
// flag.
std::stop_source& interruption() {
  static std::stop_source source;
  return source;
}

void give_up(int /*signal*/) {
  std::_Exit(static_cast<int>(ExitStatus::interrupted));
}

void request_stop(int /*signal*/) {
  if (interruption().request_stop()) ::alarm(1);
}

}  // namespace

std::stop_token stop_on_interrupt() {
  std::stop_token token = interruption().get_token();
  std::signal(SIGALRM, give_up);
  std::signal(SIGINT, request_stop);
  std::signal(SIGTERM, request_stop);
  // Under nohup it is ignored, and must stay so.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) std::signal(SIGHUP, request_stop);
  return token;
}

bool was_interrupted() {
  return interruption().stop_requested();
}

}  // namespace skua::cli
