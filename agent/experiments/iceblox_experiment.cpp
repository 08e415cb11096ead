#include <nlohmann/json.hpp>

#include "agent/experiments/experiment.h"

namespace skua::experiments {

Experiment iceblox_experiment(const Setup& setup, std::size_t levels) {
  constexpr Seconds kRunTimeout{600};
  if (setup.seeds > 1)
    throw std::invalid_argument(
        "each seed is another level of Iceblox, so raise --levels instead of --seeds");
  Experiment experiment{Kind::iceblox, {}, {"skua"}, setup.first_seed, 1, setup.flags};
  for (std::size_t i = 0; i < levels; ++i)
    experiment.subjects.push_back("seed " + std::to_string(setup.first_seed + i));
  experiment.perform = [setup, kRunTimeout](const Run& run, const std::stop_token& stop) -> Json {
    const Finished finished = run_skua(
        setup, {"iceblox", "play", "--headless", "--seed", std::to_string(setup.first_seed + run.subject)},
        kRunTimeout, stop);
    Json row = parse_json_or_null(finished.output);
    if (!row.is_object() || finished.exit_status != 0)
      row = failed_row({{"won", false}, {"score", 0}}, finished);
    row["seconds"] = finished.time.count();
    return row;
  };
  return experiment;
}

}  // namespace skua::experiments
