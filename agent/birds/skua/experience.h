#pragma once

// What the skua agent remembers of its own shots: those that came to nothing in this game, and those of won
// and lost games in scenes of the same layout. A shot is kept as the place and velocity at which the bird
// arrived, so that it still means something when the scene has shifted.

#include "agent/birds/agent.h"
#include "agent/birds/aiming.h"
#include "physics/birds/view/layout.h"
#include "support/json.h"

namespace skua::birds {

/// A shot, as the bird came to its tap or to the first thing in its way.
struct Arrival {
  Point place;
  Point velocity;
  bool is_tapped = false;
};

/// The remembered shots that bear on one scene.
class Recollection {
 public:
  struct Precedent {
    Arrival arrival;
    bool has_won;
    double weight;  ///< 1 counts as one game in this very scene.
  };

  Recollection(const Ballistics& ballistics, std::vector<Precedent> precedents)
      : ballistics_(ballistics), precedents_(std::move(precedents)) {}

  /// Moves an estimate for the shot towards `of_win` or 0, as shots like it have fared. The estimate itself
  /// counts as `trust` games.
  double revise(const Shot& shot, double estimate, double of_win, double trust) const;

 private:
  Ballistics ballistics_;
  std::vector<Precedent> precedents_;
};

class Experience {
 public:
  Experience() = default;
  /// Throws a JSON exception.
  explicit Experience(const Json& stored);
  Json to_json() const;

  void begin_level() { game_.clear(); }
  void forget_games() { past_.clear(); }
  /// The scene, its rules and the shot are as the model sees them. The aftermath is as the game gave it, or
  /// null if the next bird did not wait for it.
  void note_shot(const Scene& scene, const Rules& rules, const Shot& shot, const Aftermath* aftermath);
  /// If the scene ends the game, its shots are kept as won or lost.
  void note_outcome(const Scene& after);
  Recollection recall(const Scene& scene, const Rules& rules) const;

 private:
  struct Episode {
    Layout layout;
    std::vector<BirdKind> birds;
    Arrival arrival;
    bool has_won = false;
    double weight = 0;
  };

  std::vector<Episode> game_;  ///< Their weights say how surely they came to nothing.
  std::vector<Episode> past_;
};

}  // namespace skua::birds
