#pragma once

// Shooting while things still move. The agent works out velocities from the frames that it has seen, runs its
// own world ahead, plans in the scenes that a bird would find, and rehearses each shot after its wait.

#include "agent/birds/skua/race.h"

namespace skua::birds {

/// Something that is seen to move.
struct Mover {
  SceneObject object;  ///< Where it is now.
  Point velocity;
  double spin_rad_per_s;
};

/// The blocks and pigs that have left their places, and still move in the last of the frames. None if many
/// have.
std::vector<Mover> movers_in(std::span<const Scene> frames, double frame_s);

struct TimedShot {
  Verdict verdict;
  Proposals proposals;             ///< Those that the verdict's candidates refer to.
  std::unique_ptr<Stages> stages;  ///< That they were planned in.
  double wait_s;
};

struct Timing {
  std::optional<TimedShot> shot = std::nullopt;  ///< None if it is better to let things come to rest.
  std::size_t rehearsals = 0;                    ///< Spent on it. Running the world ahead counts as one.
};

/// The stages are of the scene as it is now.
Timing time_shot(Stages& stages, const std::vector<Mover>& movers, const Planner& plan,
                 std::size_t most_rehearsals, const AgentOptions& options, const std::stop_token& stop);

}  // namespace skua::birds
