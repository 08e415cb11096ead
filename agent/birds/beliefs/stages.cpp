#include "agent/birds/beliefs/stages.h"

#include <algorithm>

#include "agent/birds/beliefs/looking.h"

namespace skua::birds {
namespace {

constexpr std::size_t kMostDraws = 24;
constexpr int kCoarseIterations = 16;

void add_forces(Sketch& sketch, const std::vector<Influence>& influences) {
  for (const Influence& influence : influences) {
    const auto source = std::ranges::find(sketch.ids, influence.source);
    if (!influence.attracts()) {
      sketch.level.objects.push_back({.type = {Category::haze}, .position = {}, .kind = influence.as_kind()});
    } else if (source != sketch.ids.end()) {
      Placement& object = sketch.level.objects[static_cast<std::size_t>(source - sketch.ids.begin())];
      Kind kind = object.kind ? *object.kind : Kind{};
      kind.make_force = influence.as_kind()->make_force;
      object.kind = std::make_shared<const Kind>(kind);
    }
  }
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

Stages::Stages(const Scene& scene, const Rules& told, const Theory& theory, const ContactBeliefs& contacts,
               std::uint64_t seed)
    : told_(told),
      theory_(theory),
      contacts_(contacts),
      random_(seed),
      frame_{faces_left(scene), theory.gravity < 0},
      view_rules_(believed_rules(told, {std::abs(theory.gravity), theory.launch}, contacts.likeliest())),
      influences_(theory.influences_in(scene)),
      sketch_(sketch_of(scene, told)) {
  add_forces(sketch_, influences_);
  const Scene fitted = drawn(0).scene();
  view_ = frame_.view_of(sketch_.is_approximate ? fitted : scene, view_rules_);
  for (Influence influence : influences_) {
    // A rebuilt world numbers its objects afresh.
    const auto distance_u = [&](const SceneObject& object) {
      return object.type == influence.field.source
                 ? (bounds_of(object.outline).centre() - influence.region.centre()).length()
                 : INFINITY;
    };
    if (sketch_.is_approximate && influence.attracts())
      influence.source = std::ranges::min_element(fitted.objects, {}, distance_u)->id;
    view_influences_.push_back(frame_.view_of(influence));
  }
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
  return worlds_.emplace_back(build(std::move(sketch), rules));
}

std::unique_ptr<Stages> Stages::following(const World& after) const {
  return std::make_unique<Stages>(after.scene(), told_, theory_, contacts_, worlds_.size());
}

}  // namespace skua::birds
