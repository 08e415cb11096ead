#include <map>
#include <mutex>
#include <variant>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "agent/experiments/experiment.h"
#include "support/files.h"
#include "support/ranges.h"

namespace skua::experiments {
namespace {

Words play_arguments(const std::string& level, const Player& player, std::uint64_t seed) {
  Words arguments{"birds", "play", as_argument(level), "--seed", std::to_string(seed)};
  append(arguments, player.flags);
  return arguments;
}

/// What an agent learns in a batch's first levels, it takes into all the others. Each shard plays those
/// levels for itself, so that no result depends on the order in which runs happen to end.
class Lessons {
 public:
  Lessons(Setup setup, const Words& levels, Games games)
      : setup_(std::move(setup)),
        levels_(levels.begin(), levels.begin() + std::min(kLessons, std::ssize(levels))),
        games_(std::move(games)) {}

  /// The levels that come before this run.
  std::span<const std::string> before(const Run& run) const {
    const Words& flags = games_.players[run.agent].flags;
    const bool learns = flags[0] == "--agent" && (flags[1] == "skua" || flags[1] == "sampler");
    return std::span(levels_).first(learns ? std::min(run.subject, levels_.size()) : 0);
  }

  /// The flags that give the agent its memory of them. If the machine fails a lesson, they are not known, and
  /// that failure is returned.
  std::variant<Words, Finished> flags_for(const Run& run, const std::stop_token& stop) {
    const std::size_t needed = before(run).size();
    if (needed == 0) return Words();
    const std::scoped_lock lock(mutex_);
    std::vector<Words>& memories = memories_.try_emplace({run.agent, run.seed}, 1).first->second;
    while (memories.size() <= needed) {
      Words arguments = play_arguments(levels_[memories.size() - 1], games_.players[run.agent], run.seed);
      append(arguments, memories.back());
      const Finished lesson = run_skua(setup_, arguments, games_.run_timeout, stop);
      if (lesson.is_fault_of_machine()) return lesson;
      const Json row = parse_json_or_null(lesson.output);
      memories.push_back(row.contains("memory") ? Words{"--recall", row["memory"].get<std::string>()}
                                                : Words(memories.back()));
    }
    return memories[needed];
  }

 private:
  static constexpr std::ptrdiff_t kLessons = 3;

  Setup setup_;
  Words levels_;
  Games games_;
  std::mutex mutex_;
  /// For each agent and seed: after no lesson, one, and so on.
  std::map<std::pair<std::size_t, std::uint64_t>, std::vector<Words>> memories_;
};

}  // namespace

std::string replay_name(const Run& run, const Player& player) {
  // A client's name may be any text.
  const std::string stem =
      player.flags.front() == "--client" ? fmt::format("client{}", run.agent + 1) : player.name;
  return fmt::format("replays/{}-{}-{}", run.subject + 1, stem, run.seed);
}

Experiment birds_experiment(const Setup& setup, const Words& levels, const Games& games) {
  Experiment experiment = games.outline(Kind::birds, setup, levels);
  const auto lessons = std::make_shared<Lessons>(setup, levels, games);
  experiment.stamp = [=](const Run& run) {
    Json keys{{"input", digest_of({&levels[run.subject], 1})}};
    if (const std::string& player = games.players[run.agent].digest; !player.empty()) keys["player"] = player;
    if (const auto earlier = lessons->before(run); !earlier.empty()) keys["context"] = digest_of(earlier);
    return keys;
  };
  experiment.perform = [=](const Run& run, const std::stop_token& stop) -> Json {
    const Json lost{{"won", false}, {"score", 0}, {"pigs_left", nullptr}, {"shots", Json::array()}};
    Words arguments = play_arguments(levels[run.subject], games.players[run.agent], run.seed);
    const std::string replay = replay_name(run, games.players[run.agent]) + ".html";
    if (games.replays != Replays::none) {
      make_folder(setup.folder / "replays");
      append(arguments, Words{"--replay", as_argument(setup.folder / replay)});
    }
    const std::variant<Words, Finished> memory = lessons->flags_for(run, stop);
    if (const Finished* const lesson = std::get_if<Finished>(&memory)) return failed_row(lost, *lesson);
    append(arguments, std::get<Words>(memory));
    const Finished finished = run_skua(setup, arguments, games.run_timeout, stop);
    Json row = parse_json_or_null(finished.output);
    if (!row.is_object() || !finished.exit_status || finished.is_fault_of_machine())
      return failed_row(lost, finished);
    // The game was played but its replay was not written: the disk is at fault, not the run.
    if (finished.exit_status != 0) throw std::runtime_error(finished.failure());
    if (games.replays == Replays::lost && row["won"] == true) {
      std::filesystem::remove(setup.folder / replay);
    } else if (games.replays != Replays::none) {
      row["replay"] = replay;
    }
    row["seconds"] = finished.time.count();
    return row;
  };
  return experiment;
}

}  // namespace skua::experiments
