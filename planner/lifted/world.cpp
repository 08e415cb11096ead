#include "planner/lifted/world.h"

#include <algorithm>
#include <cmath>

namespace skua::lifted {

World::World(const Task& of, const Budget& budget) : task(of), tables(of), join(tables, budget) {
  derive();
}

void World::bind(Step step) {
  std::ranges::copy(step.arguments, join.binding.begin());
}

bool World::is_applicable(Step step) {
  bind(step);
  return join.has_match(*step.schema, step.schema->precondition, step.schema->precondition.own);
}

// The shortest is best for the makespan. But an effect that grows with the duration is mostly a gain.
bool World::choose_duration(const Schema& schema) {
  constexpr double kTicksPerUnit = 1000;
  double least = 0;
  double most = HUGE_VAL;
  for (const pddl::DurationBound& bound : schema.duration) {
    const double value = join.evaluate(bound.value);
    if (std::isnan(value)) return false;
    if (bound.comparison >= pddl::Comparison::equal) least = std::max(least, value);
    if (bound.comparison <= pddl::Comparison::equal) most = std::min(most, value);
  }
  if (least > most + pddl::kTolerance) return false;
  const double chosen = schema.reads_duration && std::isfinite(most) ? most : least;
  join.duration = std::round(chosen * kTicksPerUnit) / kTicksPerUnit;
  if (join.duration == 0) join.duration = std::min(most, chosen > 0 ? chosen : 1);
  return true;
}

std::pair<Change&, bool> World::change_of(AtomId atom, Changes& changes) {
  if (index(atom) >= places_.size()) places_.resize(2 * tables.size());
  std::uint32_t& place = places_[index(atom)];
  if (place < changes.size() && changes[place].atom == atom) return {changes[place], false};
  place = static_cast<std::uint32_t>(changes.size());
  changes.push_back({atom, tables.value(atom)});
  return {changes.back(), true};
}

bool World::collect(const Effect& effect, Changes& changes) {
  for (const Pattern& atom : effect.adds)
    change_of(tables.intern(atom, join.binding), changes).first.value = 1;
  for (const Pattern& atom : effect.removes) {
    const auto [change, is_new] = change_of(tables.intern(atom, join.binding), changes);
    if (is_new) change.value = 0;
  }
  for (const Update& update : effect.updates) {
    const auto [change, is_new] = change_of(tables.intern(update.target, join.binding), changes);
    has_met_conflict |= !is_new && !task.relations[update.target.relation].is_only_stepped;
    change.value = pddl::apply(update.kind, change.value, join.evaluate(update.value));
    if (std::isnan(change.value)) return false;
  }
  return true;
}

bool World::collect(const Schema& schema, const std::vector<Effect>& effects, Changes& changes) {
  changes.clear();
  return std::ranges::all_of(effects, [&](const Effect& effect) {
    const Query& when = effect.condition;
    if (when.own == 0) return !join.has_match(schema, when) || collect(effect, changes);
    return join.for_each(schema, when, 0, when.own, [&] { return collect(effect, changes); });
  });
}

bool World::add_end(Step step, Changes& changes) {
  const Schema& schema = *step.schema;
  exchange(changes);
  derive();
  bind(step);
  const bool can_end = join.has_match(schema, schema.later) && collect(schema, schema.end_effects, at_end_);
  exchange(changes);
  derive();
  if (!can_end) return false;
  for (const Change& at_start : changes) {
    const auto [change, is_new] = change_of(at_start.atom, at_end_);
    if (is_new) change.value = at_start.value;
  }
  changes.swap(at_end_);
  return true;
}

std::optional<double> World::find_changes(Step step, Changes& changes) {
  const Schema& schema = *step.schema;
  bind(step);
  if (schema.is_durative && !choose_duration(schema)) return std::nullopt;
  if (!collect(schema, schema.effects, changes) || (schema.is_durative && !add_end(step, changes)))
    return std::nullopt;
  std::erase_if(changes, [&](const Change& change) { return change.value == tables.value(change.atom); });
  if (schema.is_durative) return join.duration;
  return task.source->has_time() ? 0 : 1;
}

void World::exchange(std::span<Change> changes) {
  for (Change& change : changes)
    tables.set(change.atom, std::exchange(change.value, tables.value(change.atom)));
  is_derived_ = false;
}

bool World::derive_by(const Schema& axiom) {
  const std::size_t before = derived_.size();
  join.for_each(axiom, axiom.precondition, 0, axiom.decisive, [&] {
    const AtomId head = tables.intern(axiom.effects.front().adds.front(), join.binding);
    if (tables.value(head) == 0) derived_.push_back(head);
    return true;
  });
  for (const AtomId head : std::span(derived_).subspan(before)) tables.set(head, 1);
  return derived_.size() > before;
}

void World::derive() {
  if (std::exchange(is_derived_, true)) return;
  for (const AtomId fact : derived_) tables.set(fact, 0);
  derived_.clear();
  for (auto first = task.axioms.begin(); first != task.axioms.end();) {
    const auto last = std::find_if(first, task.axioms.end(),
                                   [&](const Schema& each) { return each.stratum > first->stratum; });
    bool has_grown = false;
    std::for_each(first, last, [&](const Schema& axiom) { has_grown |= derive_by(axiom); });
    if (!has_grown) first = last;
  }
}

double World::cost(double time) {
  const std::optional<pddl::Metric>& metric = task.source->problem.metric;
  if (!metric) return time;
  join.total_time = time;
  const double value = join.evaluate(metric->value);
  return metric->direction == pddl::Metric::Direction::minimize ? value : -value;
}

}  // namespace skua::lifted
