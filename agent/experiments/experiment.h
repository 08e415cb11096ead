#pragma once

// A batch is subjects (levels or problems) x agents x seeds. Each run is a process of its own, so that a
// crash or a hang costs one row.

#include <filesystem>
#include <functional>

#include "support/json.h"
#include "support/system/process.h"

namespace skua::experiments {

enum class Kind { birds, plan, iceblox };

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
  /// Returns the keys of the single command, with `error` if the run failed. It throws only if the batch
  /// cannot go on. Called on many threads.
  std::function<Json(const Run&, const std::stop_token&)> perform = nullptr;

  std::size_t runs_per_subject() const { return agents.size() * seeds; }
  std::size_t run_count() const { return subjects.size() * runs_per_subject(); }
  Run run(std::size_t number) const {
    return {number / runs_per_subject(), number / seeds % agents.size(), first_seed + number % seeds};
  }
  /// Each agent is spread over the shards, so that they take about as long.
  bool is_in(Shard shard, std::size_t number) const {
    return (number / runs_per_subject() + number % runs_per_subject()) % shard.count ==
           shard.number % shard.count;
  }
};

/// What every kind of batch is given.
struct Setup {
  std::string program;  ///< The path of skua itself.
  std::filesystem::path folder;
  Words flags{};
  std::uint64_t first_seed = 0;
  std::size_t seeds = 1;
};

/// Runs skua with `arguments` and the setup's flags, on one thread unless they say otherwise.
Finished run_skua(const Setup& setup, const Words& arguments, Seconds timeout, const std::stop_token& stop);

enum class Replays { all, lost, none };

Experiment birds_experiment(const Setup& setup, const Words& levels, const Words& agents, Replays replays,
                            Seconds run_timeout);

/// Level N is the random level of seed N, counting up from the setup's first seed.
Experiment iceblox_experiment(const Setup& setup, std::size_t levels);

struct PlanLimits {
  Seconds time{};
  std::optional<double> memory_mb;
};

/// Each peer is `NAME=COMMAND`. Throws InputError for a bad suite file.
Experiment plan_experiment(const Setup& setup, const std::filesystem::path& suite, const Words& peers,
                           PlanLimits limits);

}  // namespace skua::experiments
