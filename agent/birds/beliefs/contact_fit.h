#pragma once

// Beliefs about what only contacts show. Each is a factor with a log-normal spread.

#include <span>

#include "agent/birds/beliefs/signs.h"
#include "support/json.h"
#include "support/random.h"

namespace skua::birds {

/// The last two are for things of a colour that the agent was not told of.
enum class Trait : std::uint8_t { strength, friction, bounce, mass, odd_strength, odd_mass };
inline constexpr std::size_t kTraits = 6;
/// The logarithm of each factor.
using Traits = std::array<double, kTraits>;

/// The changes that are tested for one by one, with their factors.
inline constexpr std::array<std::pair<Trait, double>, 4> kTrackedChanges{
    {{Trait::friction, 0.5}, {Trait::friction, 2}, {Trait::strength, 0.5}, {Trait::strength, 2}}};
using TrackedEvidence = std::array<double, kTrackedChanges.size()>;

struct Sample {
  Traits traits;
  Signs signs;
};

/// How far a replay with these traits strays from a film: in what the blocks and pigs do, and in the bird's
/// path.
struct Straying {
  Traits traits;
  double of_targets = 0;
  double of_bird = 0;
};

class ContactBeliefs {
 public:
  explicit ContactBeliefs(const Perturbation& start);

  /// That any factor is other than 1.
  double chance() const { return 1 / (1 + std::exp(-log_odds_)); }
  bool is_changed() const { return log_odds_ > 0; }
  Traits likeliest() const { return is_changed() ? means_ : Traits{}; }
  /// On the supposition that they have changed.
  double mean(Trait trait) const { return means_[index(trait)]; }
  Traits draw(Random& random, double width = 1) const;

  /// A game whose flights differ from the rules may well differ in its contacts too.
  void suspect();
  void note_match();
  /// Adds to the evidence for each of kTrackedChanges. Returns words if one of them is now believed.
  std::string note_tracking(const TrackedEvidence& evidence);
  /// `usual` are rehearsals with no change, and `varied` with drawn factors. Returns, in words, the factors
  /// that are newly clear.
  std::string update(const Signs& seen, std::span<const Sample> usual, std::span<const Sample> varied,
                     bool is_undamaged, bool has_odd_things);

  /// Draws for `refine`, in opposite pairs. There are fewer once the beliefs are narrow.
  std::vector<Traits> draws(Random& random, std::size_t most) const;
  /// Moves the beliefs about ordinary things towards the replays that follow a film best. `usual` are replays
  /// with no change, if the film can tell whether there is one. Returns words, as `update` does.
  std::string refine(std::span<const Straying> usual, std::span<const Straying> drawn);

  Json memory() const;
  void recall(const Json& memory);

 private:
  void weigh(const Signs& seen, std::span<const Sample> usual, std::span<const Sample> varied,
             std::span<const std::size_t> signs);
  void estimate(Trait trait, const Signs& seen, std::span<const Sample> varied,
                std::span<const std::size_t> signs);
  std::string news();

  double log_odds_;
  Traits means_{};
  Traits spreads_{};
  Traits reported_{};
  TrackedEvidence tracked_{};
};

}  // namespace skua::birds
