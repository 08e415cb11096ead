#pragma once

// What the command needs of its own process. A library must call none of this.

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace skua {

/// Call it first. It makes the standard streams carry bytes unchanged, and makes a closed pipe or a limit on
/// the size of files an error of the write. Returns the program's name and arguments, in UTF-8.
std::vector<std::string> start_program(int argc, char** argv);

/// Empty if the system does not say.
std::filesystem::path program_path();
/// A path that starts this very program; on Linux, even after its file has been replaced.
std::string running_program();
std::vector<std::string> environment_names();

enum class StandardStream { input, output, messages };

bool is_terminal(StandardStream stream);
/// Writes UTF-8 at once. False with errno set if not all of it could be written.
bool write_to(StandardStream stream, std::string_view text);

/// Calls `request_stop` at Ctrl-C, at a request to end, and when the terminal closes. A second after it has
/// returned true, the process ends with `status`. It must be fit for a signal handler.
void on_interrupt(bool (*request_stop)(), int status);

}  // namespace skua
