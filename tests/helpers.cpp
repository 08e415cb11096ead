#include "tests/helpers.h"

#include <algorithm>
#include <csignal>
#include <fstream>
#include <iostream>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "planner/pddl/reader.h"
#include "support/atomic_write.h"
#include "support/text.h"

namespace skua::testing {
namespace {

bool catches_interrupt(pid_t process) {
  const std::string status = read_file("/proc/" + std::to_string(process) + "/status");
  const std::size_t field = status.find("SigCgt:");
  return field == std::string::npos ||
         (std::stoull(status.substr(field + 7), nullptr, 16) >> (SIGINT - 1) & 1) != 0;
}

}  // namespace

pddl::Task make_task(const std::string& domain_sections, const std::string& problem_sections) {
  Diagnostics diagnostics;
  return pddl::read_task(
      make_source("domain.pddl", "(define (domain d) " + domain_sections + ")"),
      make_source("problem.pddl", "(define (problem p) (:domain d) " + problem_sections + ")"), diagnostics);
}

pddl::Task load_task(const std::filesystem::path& domain, const std::filesystem::path& problem) {
  Diagnostics diagnostics;
  return pddl::read_task(load_source(domain), load_source(problem), diagnostics);
}

solver::Result result_of(const pddl::Task& task, const solver::Options& options) {
  return solver::solve(task, options, Budget({Seconds(60), std::size_t{4} << 30}));
}

std::string plan_of(const pddl::Task& task, const solver::Options& options) {
  const solver::Result result = result_of(task, options);
  if (result.statistics.rejected_plans > 0) return "the validator rejected a plan";
  if (result.status != solver::Status::solved) return std::string(solver::name(result.status));
  std::string text(trim(pddl::write_steps(task, result.plan)));
  std::ranges::replace(text, '\n', ' ');
  return text;
}

validation::Verdict judge(const pddl::Task& task, const std::string& plan, const pddl::TimeModel& model) {
  return validation::validate(task, pddl::read_plan(task, *make_source("plan.txt", plan)), model);
}

std::uint64_t seed_count(std::uint64_t usual) {
  const char* effort = std::getenv("SKUA_TEST_EFFORT");  // NOLINT(concurrency-mt-unsafe)
  return effort == nullptr ? usual
                           : static_cast<std::uint64_t>(static_cast<double>(usual) * std::stod(effort));
}

std::string level_text(const std::vector<std::string>& birds, const std::string& objects) {
  std::string text = "<Level width='2'>\n<Birds>";
  for (const std::string& bird : birds) text += "<Bird type='Bird" + bird + "'/>";
  return text + "</Birds>\n<Slingshot x='-8' y='-2.5'>\n<GameObjects>\n" + objects +
         "\n</GameObjects>\n</Level>\n";
}

birds::Level make_level(const std::vector<std::string>& birds, const std::string& objects) {
  return birds::read_level(*make_source("level.xml", level_text(birds, objects)));
}

iceblox::Level iceblox_level(const std::string& text) {
  return iceblox::read_level(*make_source("level.txt", text));
}

std::filesystem::path source_path(const std::string& relative) {
  return std::filesystem::path(SKUA_SOURCE_DIR) / relative;
}

std::optional<std::filesystem::path> shared_path(const std::string& relative) {
  if (std::filesystem::exists(source_path("../shared"))) return source_path("../shared/" + relative);
  std::cout << "SKIPPED: no ../shared folder with " << relative << '\n';
  return std::nullopt;
}

std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> entries{std::filesystem::directory_iterator(folder), {}};
  std::ranges::sort(entries);
  return entries;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

ScratchFolder::ScratchFolder() {
  std::string pattern = (std::filesystem::temp_directory_path() / "skua test XXXXXX").string();
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::write(const std::string& name, const std::string& content) const {
  write_atomically(path(name), content);
  return path(name);
}

CommandResult run_skua(const std::vector<std::string>& arguments, bool interrupt) {
  const ScratchFolder folder;
  std::vector<std::string> words{SKUA_PROGRAM};
  words.insert(words.end(), arguments.begin(), arguments.end());
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t redirections;
  ::posix_spawn_file_actions_init(&redirections);
  ::posix_spawn_file_actions_addopen(&redirections, STDOUT_FILENO, folder.path("out").c_str(),
                                     O_WRONLY | O_CREAT, 0600);
  ::posix_spawn_file_actions_addopen(&redirections, STDERR_FILENO, folder.path("err").c_str(),
                                     O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int error = ::posix_spawn(&child, SKUA_PROGRAM, &redirections, nullptr, argv.data(), environ);
  ::posix_spawn_file_actions_destroy(&redirections);
  if (error != 0) throw std::runtime_error("cannot start " SKUA_PROGRAM);

  if (interrupt) {
    for (int tries = 0; tries < 200 && !catches_interrupt(child); ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    ::kill(child, SIGINT);
  }
  int status = 0;
  ::waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), read_file(folder.path("out")),
          read_file(folder.path("err"))};
}

}  // namespace skua::testing
