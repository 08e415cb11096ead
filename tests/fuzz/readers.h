#pragma once

#include <string_view>

namespace skua::testing {

/// Gives the bytes to the reader called `pddl`, `plan`, `level`, `scene`, `iceblox` or `protocol`, and uses
/// what it reads a little. Returns whether they were accepted. Anything but a proper refusal is let through,
/// as a fault.
bool feed(std::string_view reader, std::string_view bytes);

}  // namespace skua::testing
