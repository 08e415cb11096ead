#pragma once

#include <filesystem>

#include "support/system/process.h"

namespace skua::experiments {

struct SuiteTask {
  std::string name;  ///< The problem as the suite gives it, numbered if it is there twice.
  std::string domain;
  std::string problem;
  Words options;
};

/// Reads the columns `domain`, `problem` and, if it is there, `options`. Paths are relative to the file.
/// Throws InputError.
std::vector<SuiteTask> read_suite(const std::filesystem::path& path);

}  // namespace skua::experiments
