#pragma once

#include <filesystem>

#include "support/diagnostic.h"
#include "support/system/process.h"

namespace skua::experiments {

struct SuiteTask {
  std::string name;  ///< The problem as the suite gives it, numbered if it is there twice.
  std::string domain;
  std::string problem;
  Words options;
  std::optional<double> best_known;  ///< The metric of the best plan that is known.
};

/// Reads the columns `domain`, `problem` and, if they are there, `options` and `best_known`. Paths are
/// relative to the file. What is not read is named in `warnings`. Throws InputError.
std::vector<SuiteTask> read_suite(const std::filesystem::path& path, Diagnostics* warnings = nullptr);

}  // namespace skua::experiments
