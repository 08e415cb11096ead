#include "cli/named_files.h"

#include <fmt/format.h>

#include "support/atomic_write.h"

namespace skua::cli {
namespace {

bool is_same_file(const std::string& first, const std::string& second) {
  std::error_code error;
  const auto resolved = [&](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  };
  // Where case does not count, names that differ may be one file.
  return std::filesystem::equivalent(first, second, error) || (resolved(first) == resolved(second) && !error);
}

}  // namespace

void NamedFiles::check() const {
  for (const std::string& output : outputs) {
    if (output.empty() || is_stream(output)) continue;
    const AtomicFile trial(output);
    for (const std::string& input : inputs) {
      if (is_same_file(input, output))
        throw std::invalid_argument(fmt::format("cannot write {}: it is an input of this command", output));
    }
    for (const std::string& other : outputs) {
      if (&other != &output && is_same_file(other, output))
        throw std::invalid_argument(fmt::format("cannot write {}: two outputs have that name", output));
    }
  }
}

}  // namespace skua::cli
