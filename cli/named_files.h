#pragma once

#include <string>
#include <vector>

namespace skua::cli {

/// The files that a command line names.
struct NamedFiles {
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;

  /// Throws if an output cannot be written, or would replace an input or another output. It is better to
  /// learn that before a long search than after it.
  void check() const;
};

}  // namespace skua::cli
