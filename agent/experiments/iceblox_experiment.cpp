#include <nlohmann/json.hpp>

#include "agent/experiments/experiment.h"
#include "support/files.h"
#include "support/ranges.h"

namespace skua::experiments {

Experiment iceblox_experiment(const Setup& setup, std::size_t levels, Replays replays) {
  constexpr Seconds kRunTimeout{600};
  if (setup.seeds > 1)
    throw std::invalid_argument(
        "each seed is another level of Iceblox, so raise --levels instead of --seeds");
  Experiment experiment{Kind::iceblox, {}, {"skua"}, setup.first_seed, 1, setup.flags};
  for (std::size_t i = 0; i < levels; ++i)
    experiment.subjects.push_back("seed " + std::to_string(setup.first_seed + i));
  experiment.perform = [setup, replays, kRunTimeout](const Run& run, const std::stop_token& stop) -> Json {
    const std::string seed = std::to_string(setup.first_seed + run.subject);
    Words arguments{"iceblox", "play", "--headless", "--seed", seed};
    const std::string replay = "replays/seed-" + seed + ".html";
    if (replays != Replays::none) {
      make_folder(setup.folder / "replays");
      append(arguments, Words{"--replay", as_argument((setup.folder / replay).string())});
    }
    const Finished finished = run_skua(setup, arguments, kRunTimeout, stop);
    Json row = parse_json_or_null(finished.output);
    if (!row.is_object() || !finished.exit_status || finished.is_fault_of_machine()) {
      row = failed_row({{"won", false}, {"score", 0}}, finished);
    } else if (finished.exit_status != 0) {
      throw std::runtime_error(finished.failure());  // The game was played, but its replay was not written.
    } else if (replays == Replays::lost && row["won"] == true && row["lives_lost"] == 0) {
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
