#pragma once

// A batch is subjects (levels or problems) x agents x seeds. Each run is a process of its own, so that a
// crash or a hang costs one row.

#include <filesystem>
#include <functional>
#include <span>

#include "agent/experiments/suite.h"
#include "support/json.h"
#include "support/system/process.h"

namespace skua::experiments {

enum class Kind { birds, plan, iceblox, novelty };

/// The command's name, and the key that a row gives its subject under.
std::string_view name(Kind kind);
const char* subject_key(Kind kind);

struct Run {
  std::size_t subject = 0;
  std::size_t agent = 0;
  std::uint64_t seed = 0;
};

/// Shard `number` of `count`. Numbers go round, so they may start from 0 or from 1.
struct Shard {
  std::size_t number = 0;
  std::size_t count = 1;
};

struct Experiment {
  Kind kind = Kind::birds;
  Words subjects;
  Words agents;
  std::uint64_t first_seed = 0;
  std::size_t seeds = 1;
  /// The flags that every run gets.
  Words flags;
  /// Anything else that results depend on.
  Words other_settings{};
  /// Returns the keys of the single command, with `error` if the run failed, and `transient` if that was the
  /// machine's fault. It throws only if the batch cannot go on. Called on many threads.
  std::function<Json(const Run&, const std::stop_token&)> perform = nullptr;
  /// The keys that say what a run's result comes from: `input`, a digest of its files, and perhaps `options`,
  /// `player` and `context`. A row with other values is out of date.
  std::function<Json(const Run&)> stamp = nullptr;
  /// The most memory that a run may take, if runs have a limit.
  std::optional<double> run_memory_mb = std::nullopt;

  std::size_t runs_per_subject() const { return agents.size() * seeds; }
  std::size_t run_count() const { return subjects.size() * runs_per_subject(); }
  Run run(std::size_t number) const {
    return {number / runs_per_subject(), number / seeds % agents.size(), first_seed + number % seeds};
  }
  /// Each agent is spread over the shards, so that they take about as long.
  std::size_t shard_of(std::size_t number, std::size_t shards) const {
    return (number / runs_per_subject() + number % runs_per_subject()) % shards;
  }
  bool is_in(Shard shard, std::size_t number) const {
    return shard_of(number, shard.count) == shard.number % shard.count;
  }
};

/// What every kind of batch is given.
struct Setup {
  std::string program;  ///< A path to this very skua, which lasts even if its file is moved or rebuilt.
  std::filesystem::path folder;
  Words flags{};
  std::uint64_t first_seed = 0;
  std::size_t seeds = 1;
};

/// Runs skua with `arguments` and the setup's flags, on one thread unless they say otherwise.
Finished run_skua(const Setup& setup, const Words& arguments, Seconds timeout, const std::stop_token& stop);

/// The value that the last `FLAG VALUE` or `FLAG=VALUE` among the words gives.
std::optional<std::string> value_of_flag(const Words& words, std::string_view flag);

/// `keys`, with the reason for the failure.
Json failed_row(Json keys, const Finished& finished);
/// Of the files' bytes. What is not a plain file counts as empty.
std::string digest_of(std::span<const std::string> paths);
/// Of a command's text, and of its program or script: the files among its first words. A later file may be
/// one that the command writes.
std::string digest_of_command(const std::string& command);
/// So that it is not taken for a flag.
std::string as_argument(const std::string& path);

struct Named {
  std::string name;
  std::string command;
};

/// From `NAME=COMMAND`. Throws std::invalid_argument, which names the flag, for another form or a name that
/// is taken.
Named parse_named(const std::string& text, std::string_view flag, const Words& taken);

enum class Replays { all, lost, none };

/// One of our agents, or a client.
struct Player {
  std::string name;
  Words flags;           ///< Those of `birds play` that choose it.
  std::string digest{};  ///< Of its command or its domain. Empty for one of our agents as it comes.
};

struct Games {
  std::vector<Player> players;
  Replays replays = Replays::all;
  Seconds run_timeout{1800};

  /// An experiment that has its agents and settings, and nothing to perform yet.
  Experiment outline(Kind kind, const Setup& setup, const Words& subjects) const;
};

/// From the batch's folder, with no ending.
std::string replay_name(const Run& run, const Player& player);

Experiment birds_experiment(const Setup& setup, const Words& levels, const Games& games);

/// Pairs each level in `novelty_level_N` with its namesake in `novelty_level_0`. If there are no such pairs
/// and the flags have a perturbation, that alone is the novelty. Each seed is a trial.
Experiment novelty_experiment(const Setup& setup, const Words& levels, const Games& games);

/// The N of a folder `novelty_level_N` on the path.
std::optional<int> novelty_level_of(const std::filesystem::path& path);

/// Level N is the random level of seed N, counting up from the setup's first seed. `Replays::lost` keeps
/// the games in which a life was lost, too.
Experiment iceblox_experiment(const Setup& setup, std::size_t levels, Replays replays);

struct PlanLimits {
  Seconds time{};
  std::optional<double> memory_mb;
};

/// Each peer is `NAME=COMMAND`.
Experiment plan_experiment(const Setup& setup, const std::vector<SuiteTask>& tasks, const Words& peers,
                           PlanLimits limits);

}  // namespace skua::experiments
