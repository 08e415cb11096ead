#include "planner/lifted/pursuit.h"

#include <algorithm>
#include <cmath>

namespace skua::lifted {
namespace {

constexpr std::size_t kMostMatches = 24;
constexpr Work kMostWorkOfQuery = 200'000;
constexpr int kMostDescents = 3;
constexpr int kMostFailuresInRow = 12;
constexpr int kMostPasses = 3;
/// It is low, since a step often uses a fact up for the very purpose that it was needed for.
constexpr double kLossOfNeed = 0.2;

bool agrees(Objects wanted, Objects objects) {
  return std::ranges::equal(wanted, objects,
                            [](ObjectId a, ObjectId b) { return a == kAnyObject || a == b; });
}

}  // namespace

Pursuit::Pursuit(Space& space, const RelaxedPlan& plan, double price, Random* random)
    : space_(space), world_(space.world), plan_(plan), price_(price), random_(random) {
  for (const Subgoal& subgoal : plan.subgoals) {
    if (subgoal.role == Symbol::Role::fact)
      needed_.insert(world_.tables.intern(subgoal.relation, subgoal.objects));
  }
  world_.tables.work += 10 * plan.subgoals.size();
}

double Pursuit::deficit_of(const Subgoal& subgoal) {
  world_.join.binding = subgoal.binding;
  const std::vector<pddl::Expression>& sides = subgoal.comparison->sides;
  return std::abs(world_.join.evaluate(sides[0]) - world_.join.evaluate(sides[1]));
}

bool Pursuit::holds(const Subgoal& subgoal) {
  Tables& tables = world_.tables;
  if (subgoal.role == Symbol::Role::goal) return world_.holds(*subgoal.schema);
  if (subgoal.comparison != nullptr) {
    world_.join.binding = subgoal.binding;
    return world_.join.passes(*subgoal.schema, *subgoal.comparison);
  }
  if (subgoal.role != Symbol::Role::column)
    return (tables.value(tables.intern(subgoal.relation, subgoal.objects)) != 0) ==
           (subgoal.role == Symbol::Role::fact);
  const auto known = std::ranges::min_element(subgoal.objects);
  return !tables.rows(subgoal.relation, static_cast<std::size_t>(known - subgoal.objects.begin()), *known)
              .empty();
}

void Pursuit::collect(const Schema& schema, const Effect& effect, const Pattern& target,
                      const Subgoal& subgoal) {
  if (target.relation != subgoal.relation) return;
  Join& join = world_.join;
  VariableSet given = 0;
  for (std::size_t i = 0; i < target.terms.size(); ++i) {
    if (subgoal.objects[i] == kAnyObject) continue;
    const Pattern place(target.relation, {target.terms[i]});
    if (!join.unify(schema.ranges, place, Objects(subgoal.objects).subspan(i, 1), given)) return;
    given |= place.variables;
  }
  world_.tables.work += 20;
  const std::size_t most = steps.size() + kMostMatches;
  const auto on_match = [&] {
    if (schema.is_durative || join.has_match(schema, effect.condition, given))
      steps.add(schema, join.binding);
    return steps.size() < most;
  };
  join.for_each(schema, schema.precondition, given, schema.decisive, on_match,
                world_.tables.work + kMostWorkOfQuery);
}

bool Pursuit::is_helped(const Subgoal& subgoal) const {
  const Tables& tables = world_.tables;
  const bool must_fall = subgoal.role == Symbol::Role::removed || subgoal.role == Symbol::Role::lowered;
  return std::ranges::any_of(space_.changes, [&](const Change& change) {
    const double before = tables.value(change.atom);
    return tables.relation_of(change.atom) == subgoal.relation &&
           agrees(subgoal.objects, tables.objects_of(change.atom)) &&
           (std::isnan(before) || (change.value < before) == must_fall);
  });
}

double Pursuit::merit_of_next() const {
  const Summary& here = space_[space_.here()];
  double merit = static_cast<double>(here.unmet_goals) - space_.next.unmet_goals;
  for (const Change& change : space_.changes) {
    if (needed_.contains(change.atom)) merit += change.value != 0 ? 1 : -kLossOfNeed;
  }
  const double cost = price_ * (space_.next.cost - here.cost);
  return merit - (std::isfinite(cost) ? cost : 0) + (random_ != nullptr ? random_->between(0, 0.1) : 0);
}

std::vector<Pursuit::Achiever> Pursuit::find_achievers(const Subgoal& subgoal) {
  steps.clear();
  std::vector<Achiever> achievers;
  if (subgoal.role == Symbol::Role::goal) return achievers;
  for (const Schema& schema : world_.task.actions) {
    schema.for_each_effect([&](const Effect& effect) {
      world_.tables.work += 2;
      for (const Pattern& atom : subgoal.role == Symbol::Role::removed ? effect.removes : effect.adds)
        collect(schema, effect, atom, subgoal);
      for (const Update& update : effect.updates) collect(schema, effect, update.target, subgoal);
    });
  }
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (space_.preview(steps[i]) && is_helped(subgoal)) achievers.push_back({i, merit_of_next()});
  }
  std::ranges::stable_sort(achievers, std::greater(), &Achiever::merit);
  return achievers;
}

bool Pursuit::achieve(const Subgoal& subgoal) {
  constexpr int kMostRepeats = 2000;
  for (int repeats = 0; !holds(subgoal); ++repeats) {
    const std::vector<Achiever> achievers = find_achievers(subgoal);
    if (achievers.empty() || repeats == kMostRepeats) return false;
    const double deficit = subgoal.comparison != nullptr ? deficit_of(subgoal) : 0;
    const Step step = steps[achievers.front().step];
    space_.preview(step);
    const std::optional<NodeId> known = space_.find_next();
    space_.go_to(known ? *known : space_.add_next(step));
    if (subgoal.comparison != nullptr && !holds(subgoal) && deficit_of(subgoal) >= deficit) return false;
  }
  return true;
}

// Another way to a subgoal may open at any time, so it is tried again after each of its needs.
bool Pursuit::pursue(std::size_t goal) {
  struct Frame {
    std::size_t subgoal;
    std::size_t next_need = 0;
    std::optional<NodeId> tried_at = std::nullopt;
  };
  std::vector<Frame> frames{{goal}};
  while (!frames.empty()) {
    Frame& frame = frames.back();
    const Subgoal& subgoal = plan_.subgoals[frame.subgoal];
    const bool is_new = !frame.tried_at;
    const bool is_done = frame.tried_at != space_.here() && achieve(subgoal);
    frame.tried_at = space_.here();
    // The needs are gone through twice, since one may undo another.
    if (is_done || frame.next_need == 2 * subgoal.needs.size() ||
        (is_new && descents_[frame.subgoal] == kMostDescents)) {
      frames.pop_back();
      continue;
    }
    if (is_new) ++descents_[frame.subgoal];
    frames.push_back({subgoal.needs[frame.next_need++ % subgoal.needs.size()]});
  }
  return holds(plan_.subgoals[goal]);
}

NodeId Pursuit::walk(std::span<const std::size_t> goals, bool is_strict) {
  const NodeId start = space_.here();
  NodeId best = start;
  NodeId furthest = start;
  int failures = 0;
  for (int pass = 0; pass < kMostPasses; ++pass) {
    const NodeId before_pass = space_.here();
    descents_.assign(plan_.subgoals.size(), 0);
    for (const std::size_t goal : goals) {
      if (failures >= kMostFailuresInRow || holds(plan_.subgoals[goal])) continue;
      const NodeId before = space_.here();
      const bool is_reached = pursue(goal);
      if (furthest == start) furthest = space_.here();
      if (space_[space_.here()].unmet_goals < space_[best].unmet_goals) best = space_.here();
      failures = is_reached ? 0 : failures + (is_strict ? kMostFailuresInRow : 1);
      if (!is_reached) space_.go_to(before);
    }
    if (space_.here() == before_pass) break;
  }
  return best != start ? best : furthest;
}

}  // namespace skua::lifted
