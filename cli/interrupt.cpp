#include "cli/interrupt.h"

#include "cli/exit_status.h"
#include "support/platform/program.h"

namespace skua::cli {
namespace {

// A signal handler can reach nothing else. The source has no callbacks, so a request only sets an atomic
// flag.
std::stop_source& interruption() {
  static std::stop_source source;
  return source;
}

}  // namespace

std::stop_token stop_on_interrupt() {
  std::stop_token token = interruption().get_token();
  on_interrupt([] { return interruption().request_stop(); }, static_cast<int>(ExitStatus::interrupted));
  return token;
}

bool was_interrupted() {
  return interruption().stop_requested();
}

}  // namespace skua::cli
