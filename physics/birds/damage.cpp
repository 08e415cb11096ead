#include "physics/birds/damage.h"

#include <algorithm>

namespace skua::birds {
namespace {

/// The one that is moving faster along the line of the hit. A platform counts as a mass of 1.
double attacker_mass(const Entity& victim, const Entity& other, Point velocity_of_other) {
  const auto along = [&](const Entity& entity) {
    return from_box2d(entity.body->GetLinearVelocity()).dot(velocity_of_other);
  };
  if (other.type.category == Category::ground || along(other) <= along(victim)) return victim.rules->mass;
  return other.rules->mass > 0 ? other.rules->mass : 1;
}

}  // namespace

void Damage::deal(const std::vector<Hit>& hits) {
  for (const Hit& hit : hits) {
    Entity& first = bodies_[hit.first];
    Entity& second = bodies_[hit.second];
    if (first.body == nullptr || second.body == nullptr) continue;
    suffer(first, second, hit.velocity);
    suffer(second, first, hit.velocity * -1);
  }
}

void Damage::suffer(Entity& victim, const Entity& other, Point velocity_of_other) {
  if (!victim.first_contact_step) victim.first_contact_step = step_;
  if (victim.is(Category::egg)) return explode(victim, rules_.egg_blast);
  const bool by_bird = other.type.category == Category::bird;
  const double per_speed = by_bird && victim.type.category == Category::block
                               ? rules_.bird_damage_per_speed(other.type.bird, victim.type)
                               : rules_.damage_per_speed(attacker_mass(victim, other, velocity_of_other));
  const double damage = std::max(0.0, velocity_of_other.length() * per_speed - victim.rules->defence);
  hurt(victim, damage);
  if (by_bird && victim.rules->birds_to_kill > 0 && std::ranges::count(victim.struck_by, other.id) == 0) {
    victim.struck_by.push_back(other.id);
    hurt(victim, victim.rules->life / victim.rules->birds_to_kill + 1);
  }
  if (by_bird && (victim.is(Category::block) || victim.is(Category::pig))) {
    const auto steps = static_cast<int>(std::lround(damage / rules_.points.damage_step));
    if (steps > 1) points += steps * rules_.points.per_damage_step;
  }
}

void Damage::hurt(Entity& victim, double damage) {
  if (victim.rules->life == 0 || static_cast<double>(step_) * rules_.world.step_s <= rules_.world.grace_s)
    return;
  if (victim.death_step && (victim.death_step != step_ || !rules_.quirks.deaths_pay_again)) return;
  victim.life -= damage;
  if (victim.life <= 0) kill(victim);
}

void Damage::kill(Entity& entity) {
  if (entity.type.category == Category::pig) points += rules_.points.pig;
  if (entity.type.category == Category::block) points += rules_.points.block;
  if (entity.death_step) return;
  if (entity.type.category == Category::tnt) return explode(entity, rules_.tnt_blast);
  entity.death_step = step_;
  dead_.push_back(&entity);
}

void Damage::explode(Entity& source, const Blast& blast) {
  fuses_.emplace_back(source.position(), blast);
  source.death_step = step_;
  dead_.push_back(&source);
}

void Damage::finish() {
  for (; !fuses_.empty(); fuses_.pop_front()) {
    const auto [centre, blast] = fuses_.front();
    blasts.push_back({centre, blast.radius_u});
    for (Entity& entity : bodies_.entities) {
      if (!entity.is_alive() || entity.rules->life == 0) continue;
      b2Vec2 away = to_box2d(entity.position() - centre);
      const double distance_u = away.Normalize();
      for (int colliders = Bodies::colliders_within(entity, blasts.back()); colliders > 0; --colliders) {
        entity.body->ApplyLinearImpulseToCenter(
            static_cast<float>(rules_.blast_impulse(blast, distance_u)) * away, true);
        hurt(entity, rules_.blast_damage(blast, distance_u));
      }
    }
  }
  for (Entity* entity : dead_) {
    // Death turns off only the first collider.
    if (entity->type.category == Category::block && entity->rules->colliders.size() > 1) {
      bodies_.remove_first_collider(*entity);
    } else {
      bodies_.remove(*entity);
    }
  }
}

}  // namespace skua::birds
