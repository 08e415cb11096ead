#pragma once

#include <stop_token>

namespace skua::cli {

/// Turns Ctrl-C into a stop request. Work that does not stop within a second, such as a read from an idle
/// pipe, ends with the process. Call it once.
std::stop_token stop_on_interrupt();

}  // namespace skua::cli
