#pragma once

#include <stop_token>

namespace skua::cli {

/// Turns Ctrl-C, SIGTERM and SIGHUP into a stop request. Work that does not stop within a second, such as a
/// read from an idle pipe, ends with the process. Call it once.
std::stop_token stop_on_interrupt();
bool was_interrupted();

}  // namespace skua::cli
