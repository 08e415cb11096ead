#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "physics/birds/level.h"
#include "physics/iceblox/level.h"
#include "planner/solver/solver.h"
#include "planner/validate/validator.h"

namespace skua::testing {

inline constexpr pddl::TimeModel kDiscrete{.kind = pddl::TimeModel::Kind::discrete};

/// A task from the sections of a domain and of a problem.
pddl::Task make_task(const std::string& domain_sections, const std::string& problem_sections);
pddl::Task load_task(const std::filesystem::path& domain, const std::filesystem::path& problem);

/// Solves under a generous limit, so that a regression fails instead of hanging.
solver::Result result_of(const pddl::Task& task, const solver::Options& options = {});
/// The plan's steps on one line, or else the status.
std::string plan_of(const pddl::Task& task, const solver::Options& options = {});
validation::Verdict judge(const pddl::Task& task, const std::string& plan, const pddl::TimeModel& model = {});

/// How many seeds a property test tries: `usual`, times the number in SKUA_TEST_EFFORT if that is set.
std::uint64_t seed_count(std::uint64_t usual);

/// A level with the usual slingshot, from the tags of its objects.
std::string level_text(const std::vector<std::string>& birds, const std::string& objects);
birds::Level make_level(const std::vector<std::string>& birds, const std::string& objects);

iceblox::Level iceblox_level(const std::string& text);

std::filesystem::path source_path(const std::string& relative);
/// Prints that the test is skipped if the folder beside the checkout is missing.
std::optional<std::filesystem::path> shared_path(const std::string& relative);
std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);
std::string read_file(const std::filesystem::path& path);

class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string path(const std::string& name = "") const { return (path_ / name).string(); }
  std::string write(const std::string& name, const std::string& content) const;

 private:
  std::filesystem::path path_;
};

struct CommandResult {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the built program. With `interrupt`, it gets Ctrl-C once it is listening for that.
CommandResult run_skua(const std::vector<std::string>& arguments, bool interrupt = false);

}  // namespace skua::testing
