#include <fmt/core.h>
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

}  // namespace

Experiment birds_experiment(const Setup& setup, const Words& levels, const Words& agents, Replays replays,
                            Seconds run_timeout) {
  Experiment experiment{Kind::birds, levels, agents, setup.first_seed, setup.seeds, setup.flags};
  experiment.perform = [=](const Run& run, const std::stop_token& stop) -> Json {
    Words arguments{"birds",           "play",   as_argument(levels[run.subject]), "--agent",
                    agents[run.agent], "--seed", std::to_string(run.seed)};
    const std::string replay =
        fmt::format("replays/{}-{}-{}.html", run.subject + 1, agents[run.agent], run.seed);
    if (replays != Replays::none) {
      make_folder(setup.folder / "replays");
      append(arguments, Words{"--replay", as_argument(setup.folder / replay)});
    }
    const Finished finished = run_skua(setup, arguments, run_timeout, stop);
    Json row = Json::parse(finished.output, nullptr, false);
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
