#pragma once

// Beliefs about what only contacts show. For each factor, the evidence of all shots is kept as a likelihood
// over its whole range, since one shot may give only a bound, or several values that fit.

#include <span>

#include "physics/birds/rules.h"
#include "support/json.h"
#include "support/random.h"

namespace skua::birds {

/// The last two are for things of a colour that the agent was not told of.
enum class Trait : std::uint8_t { strength, friction, bounce, mass, odd_strength, odd_mass };
inline constexpr std::size_t kTraits = 6;
/// The logarithm of each factor.
using Traits = std::array<double, kTraits>;

/// How well one value of a trait explains something that was seen.
struct Reading {
  double value = 0;
  double log_likelihood = 0;
};

class ContactBeliefs {
 public:
  explicit ContactBeliefs(const Perturbation& start);

  /// That any factor of ordinary things is other than 1.
  double chance() const;
  /// Until the game is found to have changed, a trait is only tested for a change, and not measured.
  bool is_open(Trait trait) const { return is_open_ || trait >= Trait::odd_strength; }
  bool is_changed() const { return is_open_ || likeliest_ != Traits{}; }
  const Traits& likeliest() const { return likeliest_; }
  Traits draw(Random& random) const;
  /// The standard error, on the supposition that it has changed.
  double doubt(Trait trait) const;
  /// Rising values that are worth trying: most where it is likely to lie, and some further out.
  std::vector<double> trials(Trait trait, std::size_t count, Random& random) const;

  /// A game whose flights differ from the rules may well differ in its contacts too.
  void suspect();
  /// Call it before each shot's readings, so that the shots before a change do not count against it.
  void age();
  /// The values must rise.
  void note(Trait trait, std::span<const Reading> readings);
  /// In words, the factors that are newly clear.
  std::string news();

  Json memory() const;
  void recall(const Json& memory);

 private:
  static constexpr std::size_t kCells = 93;
  using Curve = std::array<double, kCells>;

  /// The odds of each cell against no change, to a power.
  Curve odds_of(Trait trait, double power = 1) const;
  void estimate(Trait trait);
  void assume(Trait trait, double value, double spread);

  bool is_open_ = false;
  /// The logarithm of how much likelier each value makes the shots than no change does.
  std::array<Curve, kTraits> evidence_{};
  std::array<Curve, kTraits> before_shot_{};
  Traits likeliest_{};
  Traits reported_{};
};

}  // namespace skua::birds
