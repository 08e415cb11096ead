#include "agent/birds/beliefs/stages.h"

#include <algorithm>

#include "agent/birds/beliefs/laws.h"
#include "agent/birds/beliefs/looking.h"

namespace skua::birds {
namespace {

constexpr std::size_t kMostDraws = 24;
constexpr int kCoarseIterations = 16;

void give_force(Placement& object, Force force) {
  Kind kind = object.kind ? *object.kind : Kind{};
  kind.make_force = [own = std::move(force)](const Rules& /*rules*/) { return own; };
  object.kind = std::make_shared<const Kind>(kind);
}

const Laws* laws_for(const Scene& scene, const Theory& theory) {
  return frame_of(scene, theory) == theory.frame ? theory.laws.get() : nullptr;
}

std::vector<Sprite> pigs_in(const World& world) {
  std::vector<Sprite> pigs = world.sprites();
  std::erase_if(pigs, [](const Sprite& sprite) { return sprite.type.category != Category::pig; });
  return pigs;
}

void give_traits(Placement& object, const Traits& traits) {
  Kind kind = object.kind ? *object.kind : Kind{};
  kind.adapt = [traits](BodyRules& body, const Rules& /*rules*/) {
    body.mass *= std::exp(traits[index(Trait::odd_mass)]);
    body.life *= std::exp(traits[index(Trait::odd_strength)]);
  };
  object.kind = std::make_shared<const Kind>(kind);
}

}  // namespace

Rules believed_rules(const Rules& told, const Theory& theory, const Traits& traits) {
  const auto factor = [&](Trait trait) { return std::exp(traits[index(trait)]); };
  return perturbed(told, {theory.gravity, theory.launch, factor(Trait::strength), factor(Trait::friction),
                          factor(Trait::bounce), factor(Trait::mass)});
}

Frame frame_of(const Scene& scene, const Theory& theory) {
  return {faces_left(scene), theory.gravity < 0};
}

void add_forces(Sketch& sketch, const Scene& scene, const Rules& told, const Theory& theory) {
  std::vector<Placement>& objects = sketch.level.objects;
  for (const SceneObject* haze : scene.all(Category::haze)) {
    const KindPtr known = told_kind(haze->type, told);
    Kind kind = known ? *known : Kind{.type = haze->type};
    kind.outline = bounds_of(haze->outline).corners();
    objects.push_back({.type = haze->type, .position = {}, .kind = std::make_shared<const Kind>(kind)});
  }
  const Laws* const laws = laws_for(scene, theory);
  if (laws == nullptr) return;
  const Influences seen = influences_in(scene, told, theory.frame);
  const auto unseen = [&]() -> Placement& { return objects.emplace_back(Placement{{Category::haze}, {}}); };
  give_force(unseen(), laws->force_of(std::nullopt, seen.site, theory.reach, theory.frame));
  for (const Landmark& landmark : seen.landmarks) {
    if (!laws->refers_to(landmark.type)) continue;
    const auto place =
        static_cast<std::size_t>(std::ranges::find(sketch.ids, landmark.id) - sketch.ids.begin());
    Placement& source = landmark.type.can_move() && place < sketch.ids.size() ? objects[place] : unseen();
    if (source.type.category == Category::haze) source.position = theory.frame.map(landmark.box.centre());
    give_force(source, laws->force_of(landmark, seen.site, theory.reach, theory.frame));
  }
}

std::vector<double> health_of_pigs(const World& earlier, const World& later) {
  const std::vector<Sprite> survivors = pigs_in(later);
  std::vector<double> health;
  for (const Sprite& pig : pigs_in(earlier)) {
    const auto found = std::ranges::find(survivors, pig.id, &Sprite::id);
    health.push_back(found == survivors.end() ? 0 : found->life / found->full_life);
  }
  return health;
}

Stages::Stages(const Scene& scene, const Rules& told, const Theory& theory, const ContactBeliefs& contacts,
               std::uint64_t seed, std::vector<double> health)
    : told_(told),
      theory_(theory),
      contacts_(contacts),
      health_(std::move(health)),
      random_(seed),
      frame_(frame_of(scene, theory)),
      view_rules_(believed_rules(told, {std::abs(theory.gravity), theory.launch}, contacts.likeliest())),
      sketch_(sketch_of(scene, told)) {
  add_forces(sketch_, scene, told, theory);
  const Scene fitted = drawn(0).scene();
  view_ = frame_.view_of(sketch_.is_approximate ? fitted : scene, view_rules_);
  view_influences_ = influences_in(sketch_.is_approximate ? fitted : scene, told, frame_);
  view_influences_.laws = laws_for(scene, theory);
}

const World& Stages::drawn(std::size_t number) {
  number = is_uncertain() ? number % kMostDraws : 0;
  while (drawn_.size() <= number) {
    const bool varies = !drawn_.empty() && contacts_.is_changed();
    drawn_.push_back(&make(varies ? contacts_.draw(random_) : contacts_.likeliest(), !drawn_.empty()));
  }
  return *drawn_[number];
}

const World& Stages::fine() {
  if (fine_ == nullptr) fine_ = &make(contacts_.likeliest(), false, true);
  return *fine_;
}

const World& Stages::make(const Traits& traits, bool is_shaken, bool is_fine) {
  Rules& rules = rules_.emplace_back(believed_rules(told_, theory_, traits));
  if (!is_fine) rules.world.solver_iterations = kCoarseIterations;
  Sketch sketch = is_shaken ? shaken(sketch_, rules, random_) : sketch_;
  for (Placement& object : sketch.level.objects) {
    if (object.type.look != nullptr && object.type.can_move()) give_traits(object, traits);
  }
  World& world = worlds_.emplace_back(build(std::move(sketch), rules));
  const std::vector<Sprite> pigs = pigs_in(world);
  for (std::size_t i = 0; i < std::min(pigs.size(), health_.size()); ++i)
    world.set_health(pigs[i].id, health_[i]);
  return world;
}

const World& Stages::bare() {
  Sketch sketch = sketch_;
  std::erase_if(sketch.level.objects, [](const Placement& object) { return object.type.can_move(); });
  return worlds_.emplace_back(
      build(std::move(sketch), rules_.emplace_back(believed_rules(told_, theory_, {}))));
}

std::unique_ptr<Stages> Stages::following(const World& after) const {
  return std::make_unique<Stages>(after.scene(), told_, theory_, contacts_, worlds_.size(),
                                  health_of_pigs(after, after));
}

}  // namespace skua::birds
