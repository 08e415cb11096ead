#include <map>
#include <mutex>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/experiment.h"
#include "support/files.h"
#include "support/ranges.h"

namespace skua::experiments {
namespace {

/// So that it is not taken for a flag.
std::string as_argument(const std::string& path) {
  return path.starts_with('-') ? "./" + path : path;
}

Words play_arguments(const std::string& level, const std::string& agent, std::uint64_t seed) {
  return {"birds", "play", as_argument(level), "--agent", agent, "--seed", std::to_string(seed)};
}

/// What an agent learns in a batch's first levels, it takes into all the others. Each shard plays those
/// levels for itself, so that no result depends on the order in which runs happen to end.
class Lessons {
 public:
  Lessons(Setup setup, const Words& levels, Seconds run_timeout)
      : setup_(std::move(setup)),
        levels_(levels.begin(), levels.begin() + std::min(kLessons, std::ssize(levels))),
        run_timeout_(run_timeout) {}

  Setup setup_for(const Run& run, const std::string& agent, const std::stop_token& stop) {
    if (agent != "skua") return setup_;
    const std::size_t needed = std::min(run.subject, levels_.size());
    if (needed == 0) return setup_;
    const std::scoped_lock lock(mutex_);
    std::vector<Setup>& setups = setups_.try_emplace(run.seed, 1, setup_).first->second;
    while (setups.size() <= needed) {
      const Finished lesson = run_skua(
          setups.back(), play_arguments(levels_[setups.size() - 1], agent, run.seed), run_timeout_, stop);
      const Json row = parse_json_or_null(lesson.output);
      Setup next = setups.back();
      if (row.contains("beliefs")) {
        Words factors;
        for (const auto& [name, factor] : row["beliefs"].items())
          factors.push_back(name + '=' + factor.dump());
        append(next.flags, Words{"--believe", fmt::format("{}", fmt::join(factors, ","))});
      }
      setups.push_back(std::move(next));
    }
    return setups[needed];
  }

 private:
  static constexpr std::ptrdiff_t kLessons = 3;

  Setup setup_;
  Words levels_;
  Seconds run_timeout_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::vector<Setup>> setups_;  ///< For each seed, after no lesson, one, and so on.
};

}  // namespace

Experiment birds_experiment(const Setup& setup, const Words& levels, const Words& agents, Replays replays,
                            Seconds run_timeout) {
  Experiment experiment{Kind::birds, levels, agents, setup.first_seed, setup.seeds, setup.flags};
  const auto lessons = std::make_shared<Lessons>(setup, levels, run_timeout);
  experiment.perform = [=](const Run& run, const std::stop_token& stop) -> Json {
    Words arguments = play_arguments(levels[run.subject], agents[run.agent], run.seed);
    const std::string replay =
        fmt::format("replays/{}-{}-{}.html", run.subject + 1, agents[run.agent], run.seed);
    if (replays != Replays::none) {
      make_folder(setup.folder / "replays");
      append(arguments, Words{"--replay", as_argument(setup.folder / replay)});
    }
    const Finished finished =
        run_skua(lessons->setup_for(run, agents[run.agent], stop), arguments, run_timeout, stop);
    Json row = parse_json_or_null(finished.output);
    if (!row.is_object() || !finished.exit_status)
      return {{"won", false},
              {"score", 0},
              {"pigs_left", nullptr},
              {"shots", Json::array()},
              {"error", finished.failure()}};
    // The game was played but its replay was not written: the disk is at fault, not the run.
    if (finished.exit_status != 0) throw std::runtime_error(finished.failure());
    if (replays == Replays::lost && row["won"] == true) {
      std::filesystem::remove(setup.folder / replay);
    } else if (replays != Replays::none) {
      row["replay"] = replay;
    }
    row["seconds"] = finished.time.count();
    return row;
  };
  return experiment;
}

}  // namespace skua::experiments
