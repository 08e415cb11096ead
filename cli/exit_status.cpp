#include "cli/exit_status.h"

#include <fmt/format.h>
#include <skua/common.h>

#include "cli/console.h"

namespace skua::cli {

ExitStatus report_stop(StopReason reason) {
  print_message(fmt::format("skua: {}\n", Stopped(reason).what()));
  if (reason == StopReason::timeout) return ExitStatus::timeout;
  return reason == StopReason::memory ? ExitStatus::memory : ExitStatus::interrupted;
}

ExitStatus report_failure(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const Stopped& stopped) {
    return report_stop(stopped.reason());
  } catch (const std::bad_alloc&) {
    return report_stop(StopReason::memory);
  } catch (const InputError& error) {
    print_message(error.what());
  } catch (const Error& error) {
    print_message(error.line() > 0 ? error.what() : fmt::format("skua: error: {}\n", error.what()));
  } catch (const std::exception& error) {
    print_message(fmt::format("skua: error: {}\n", error.what()));
  }
  return ExitStatus::bad_input;
}

}  // namespace skua::cli
