#include "agent/birds/skua/next_bird.h"

#include <algorithm>

#include "agent/birds/aiming.h"

namespace skua::birds {
namespace {

bool is_target(const SceneObject& object) {
  return object.type.can_move() && object.type.category < Category::bird;
}

bool end_alike(const Scene& a, const Scene& b) {
  constexpr double kAlikeU = 0.3;
  const auto has_twin = [&](const SceneObject& object) {
    return !is_target(object) || std::ranges::any_of(b.objects, [&](const SceneObject& other) {
      return other.type == object.type &&
             (middle_of(other.outline) - middle_of(object.outline)).length() < kAlikeU;
    });
  };
  return std::ranges::count_if(a.objects, is_target) == std::ranges::count_if(b.objects, is_target) &&
         std::ranges::all_of(a.objects, has_twin);
}

}  // namespace

double chance_of_clearing(const std::vector<Proposal>& plans, std::size_t pigs, int birds,
                          const Proposal& opening) {
  /// That a bird kills a pig in a way that no plan foresees.
  constexpr double kLuck = 0.04;
  const auto left_by = [](const Proposal& plan, std::size_t pig) {
    return pig < plan.chances.size() ? 1 - plan.chances[pig] : 1;
  };
  std::vector<double> survivals(pigs, std::pow(1 - kLuck, birds));
  for (std::size_t i = 0; i < pigs; ++i) survivals[i] *= left_by(opening, i);
  const auto chance_with = [&](const Proposal& plan) {
    double chance = 1;
    for (std::size_t i = 0; i < pigs; ++i) chance *= 1 - survivals[i] * left_by(plan, i);
    return chance;
  };
  for (int bird = 0; bird < birds && !plans.empty(); ++bird) {
    const Proposal& best = *std::ranges::max_element(plans, {}, chance_with);
    for (std::size_t i = 0; i < pigs; ++i) survivals[i] *= left_by(best, i);
  }
  return chance_with({});
}

NextBird::NextBird(const Stages& stages, const World& before, const Proposals& proposals, Planner planner)
    : stages_(stages),
      proposals_(proposals),
      planner_(std::move(planner)),
      later_birds_(before.birds_left() - 1) {
  const Scene scene = before.scene();
  known_.push_back({scene, health_of_pigs(before, before),
                    chance_of_clearing(proposals.ranked, scene.all(Category::pig).size(), later_birds_)});
}

double NextBird::after(const Proposal& plan) const {
  return chance_of_clearing(proposals_.ranked, plan.chances.size(), later_birds_, plan);
}

double NextBird::after(const World& world) {
  constexpr double kAlikeHealth = 0.2;
  const Scene scene = world.scene();
  const std::vector<double> health = health_of_pigs(world, world);
  const auto is_alike = [](double a, double b) { return std::abs(a - b) < kAlikeHealth; };
  for (const Ending& other : known_) {
    if (std::ranges::equal(health, other.health, is_alike) && end_alike(scene, other.scene))
      return other.chance;
  }
  const std::unique_ptr<Stages> next = stages_.following(world);
  const std::size_t pigs = next->view().all(Category::pig).size();
  const bool can_plan = pigs > 0 && !bird_queue(next->view()).empty();
  const std::vector<Proposal> plans = can_plan ? planner_(*next).ranked : std::vector<Proposal>();
  known_.push_back({scene, health, chance_of_clearing(plans, pigs, later_birds_)});
  return known_.back().chance;
}

}  // namespace skua::birds
