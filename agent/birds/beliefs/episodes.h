#pragma once

// A collapse is chaotic, so no replay from the slingshot follows a film for long. An episode is a short piece
// of one, which starts from a state that is known well: a bird in free flight, just before it meets things
// that stand still.

#include "agent/birds/beliefs/film.h"
#include "agent/birds/beliefs/stages.h"

namespace skua::birds {

struct Episode {
  /// A body of the episode's worlds, and what it did in the film.
  struct Role {
    SceneId id{};
    const Track* track = nullptr;
  };

  /// The likeliest, and others that might have been seen as it was. No trait is changed in them.
  std::vector<World> starts{};
  /// The frames that follow the start.
  std::size_t first_frame = 0;
  std::size_t end_frame = 0;
  std::optional<double> tap_s = std::nullopt;  ///< After the launch.
  std::vector<Role> fliers{};
  std::vector<Role> targets{};
  /// Earlier shots may have done damage, which cannot be seen.
  bool may_be_damaged = false;
};

/// The first frame after a bird or a blast has met something, if any does.
std::optional<std::size_t> first_impact(const Film& film, const Aftermath& aftermath, const World& stage);

/// That impact, with all that it sets going.
Episode impact_in(const Film& film, const Aftermath& aftermath, std::size_t first_frame, Stages& stages,
                  std::size_t starts, Random& random);

/// Each later rebound of a bird from the ground or a platform. `bare` has only what is fixed.
std::vector<Episode> rebounds_in(const Film& film, std::size_t first_frame, const World& bare,
                                 std::size_t starts, Random& random);

struct Replayed {
  double misfit = 0;  ///< How far it strays from the film. About 1 is a unit of log-likelihood.
  double effort = 0;
};

/// `world` is one of the starts, perhaps with other traits.
Replayed replay(const Episode& episode, std::size_t start, World world);

}  // namespace skua::birds
