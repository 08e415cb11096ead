#pragma once

// The worlds in which an agent rehearses one shot: the likeliest, and others drawn from its doubts about the
// scene and the physics.

#include <deque>

#include "agent/birds/agent.h"
#include "agent/birds/beliefs/contact_fit.h"
#include "agent/birds/beliefs/theory.h"
#include "agent/birds/rebuild.h"

namespace skua::birds {

/// The told rules, changed by a theory and by traits.
Rules believed_rules(const Rules& told, const Theory& theory, const Traits& traits);

Frame frame_of(const Scene& scene, const Theory& theory);

/// Gives a sketch of the scene its hazes, and the forces that are told or learnt.
void add_forces(Sketch& sketch, const Scene& scene, const Rules& told, const Theory& theory);

/// For each pig of the earlier world, the share of its life that it has in the later one.
std::vector<double> health_of_pigs(const World& earlier, const World& later);

class Stages {
 public:
  /// The references must outlive it. The health is each pig's share of its life, and is full if not given.
  Stages(const Scene& scene, const Rules& told, const Theory& theory, const ContactBeliefs& contacts,
         std::uint64_t seed, std::vector<double> health = {});
  Stages(const Stages&) = delete;
  Stages& operator=(const Stages&) = delete;

  /// Whether the drawn worlds differ at all.
  bool is_uncertain() const { return sketch_.is_approximate || contacts_.is_changed(); }
  bool is_approximate() const { return sketch_.is_approximate; }
  /// Of the outlines: 1 for a single noisy look, and 0 if they are exact.
  double roughness() const { return sketch_.is_approximate ? sketch_.roughness : 0; }
  const std::vector<double>& health() const { return health_; }
  /// Number 0 is the likeliest. They are solved coarsely, which is far faster, and made when they are first
  /// asked for.
  const World& drawn(std::size_t number);
  /// The likeliest, solved as finely as the game is.
  const World& fine();
  /// A new coarse world, with these traits and, if `is_shaken`, with the scene's noise drawn afresh. It lasts
  /// as long as this does.
  const World& make(const Traits& traits, bool is_shaken, bool is_fine = false);
  Rules rules_with(const Traits& traits) const { return believed_rules(told_, theory_, traits); }
  /// With only what is fixed, and no trait changed.
  const World& bare();
  /// For the bird after a rehearsal.
  std::unique_ptr<Stages> following(const World& after) const;

  // For the models and for aiming, in which shots go right and things fall down.
  const Frame& frame() const { return frame_; }
  const Scene& view() const { return view_; }
  const Rules& view_rules() const { return view_rules_; }
  const Influences& view_influences() const { return view_influences_; }

 private:
  const Rules& told_;
  const Theory& theory_;
  const ContactBeliefs& contacts_;
  std::vector<double> health_;
  Random random_;
  Frame frame_;
  Rules view_rules_;
  Sketch sketch_;
  std::deque<Rules> rules_;
  std::deque<World> worlds_;
  std::vector<const World*> drawn_;
  const World* fine_ = nullptr;
  Scene view_;
  Influences view_influences_;
};

}  // namespace skua::birds
