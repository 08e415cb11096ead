#include "cli/outputs.h"

#include <filesystem>
#include <map>
#include <optional>

#include <fmt/format.h>

#include "cli/console.h"
#include "support/atomic_write.h"
#include "support/platform/disk.h"

namespace skua::cli {
namespace {

/// A file is written by renaming a new one over it, which changes both.
using FileVersion = std::pair<std::uint64_t, std::filesystem::file_time_type>;

std::optional<FileVersion> version_of(const std::string& path) {
  std::error_code ignored;
  const std::optional<std::uint64_t> number = is_stream(path) ? std::nullopt : file_number(path);
  if (!number) return std::nullopt;
  return FileVersion(*number, std::filesystem::last_write_time(path, ignored));
}

std::map<std::string, FileVersion>& older_files() {
  static std::map<std::string, FileVersion> files;
  return files;
}

}  // namespace

void watch_outputs(const std::vector<std::string>& paths) {
  if (!paths.empty()) defer_print_failure();
  for (const std::string& path : paths) {
    if (const std::optional<FileVersion> version = version_of(path)) older_files().emplace(path, *version);
  }
}

ExitStatus account_for_outputs(ExitStatus status) {
  try {
    throw_if_print_failed();
  } catch (...) {
    status = report_failure(std::current_exception());
  }
  for (const auto& [path, version] : older_files()) {
    if (version_of(path) == version)
      print_message(
          fmt::format("warning: {} was not written; the file that is there is from before this run\n", path));
  }
  return status;
}

}  // namespace skua::cli
