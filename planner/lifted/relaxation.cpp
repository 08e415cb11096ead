#include "planner/lifted/relaxation.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_set>

namespace skua::lifted {
namespace {

/// A task with more facts at the start is allowed more atoms in proportion.
constexpr double kUsualFacts = 5000;

}  // namespace

Relaxation::Relaxation(World& world, double most_atoms, const Budget& budget)
    : world_(world),
      budget_(budget),
      most_atoms_(most_atoms *
                  std::max(1.0, static_cast<double>(world.task.source->problem.facts.size()) / kUsualFacts)),
      coarseness_{IdVector<RelationId, bool>(world.task.relations.size())} {}

void Relaxation::coarsen() {
  constexpr double kLeastShare = 0.02;
  const IdVector<RelationId, double>& loads = datalog_->loads;
  const double least = kLeastShare * std::reduce(loads.begin(), loads.end());
  const auto can_split = [&](const Symbol& symbol) {
    return symbol.role == Symbol::Role::fact && symbol.arity > 1 && !coarseness_.is_split[symbol.relation];
  };
  std::pair<double, const Symbol*> relation{least, nullptr};
  std::pair<double, const Symbol*> inner{least, nullptr};
  for (const RelationId id : loads.ids()) {
    const Symbol& symbol = datalog_->program.symbols[id];
    const bool can_narrow =
        symbol.role == Symbol::Role::inner && symbol.arity > 2 && symbol.arity <= coarseness_.most_columns;
    if (can_split(symbol) && loads[id] > relation.first) relation = {loads[id], &symbol};
    if (can_narrow && loads[id] > inner.first) inner = {loads[id], &symbol};
  }
  if (inner.second != nullptr &&
      (relation.second == nullptr ||
       (inner.first > relation.first && inner.second->arity > relation.second->arity))) {
    coarseness_.most_columns = inner.second->arity - 1;
  } else if (relation.second != nullptr) {
    for (const RelationId id : loads.ids()) {
      const Symbol& symbol = datalog_->program.symbols[id];
      if (can_split(symbol) && 2 * loads[id] >= relation.first) coarseness_.is_split[symbol.relation] = true;
    }
  } else {
    most_atoms_ *= 4;
  }
  is_coarse_ |= inner.second != nullptr || relation.second != nullptr;
  datalog_.reset();
}

std::size_t Relaxation::subgoal_of(AtomId atom, RelaxedPlan& plan) {
  std::size_t& place = places_[index(atom)];
  if (place < atoms_.size() && atoms_[place] == atom) return place;
  place = atoms_.size();
  atoms_.push_back(atom);
  const Symbol& symbol = datalog_->program.symbols[datalog_->symbol_of(atom)];
  const Objects objects = datalog_->objects_of(atom);
  Subgoal subgoal{symbol.role,
                  symbol.relation,
                  {objects.begin(), objects.end()},
                  datalog_->derivation(atom).rule != nullptr ? datalog_->derivation(atom).cost : 0};
  if (symbol.role == Symbol::Role::column) {
    subgoal.objects.assign(world_.task.relations[symbol.relation].arity, kAnyObject);
    subgoal.objects[symbol.column] = objects.front();
  }
  plan.subgoals.push_back(std::move(subgoal));
  world_.tables.work += 30;
  return place;
}

void Relaxation::note_deficit(const Datalog::Derivation& way, RelaxedPlan& plan) {
  constexpr double kMostRepeats = 100'000;
  const Test& test = *way.rule->remedied;
  if (test.kind != Test::Kind::comparison) return;
  datalog_->bind(way.rule->body.front(), way.body.front());
  const double deficit = std::abs(world_.join.evaluate(test.sides[0]) - world_.join.evaluate(test.sides[1]));
  const double strides = deficit / datalog_->program.symbols[datalog_->symbol_of(way.body.back())].stride;
  const double repeats = strides > 1 ? std::min(std::ceil(strides), kMostRepeats) : 1;
  Subgoal& subgoal = plan.subgoals[subgoal_of(way.body.back(), plan)];
  if (subgoal.comparison != nullptr && subgoal.repeats >= repeats) return;
  subgoal.schema = way.rule->schema;
  subgoal.comparison = &test;
  subgoal.binding = world_.join.binding;
  subgoal.repeats = repeats;
}

void Relaxation::add_needs(std::size_t subgoal, RelaxedPlan& plan) {
  std::vector<std::size_t> needs;
  std::vector<AtomId> open{atoms_[subgoal]};
  std::unordered_set<AtomId> passed;
  while (!open.empty()) {
    const Datalog::Derivation& way = datalog_->derivation(open.back());
    open.pop_back();
    if (way.rule == nullptr) continue;
    if (way.rule->remedied != nullptr) note_deficit(way, plan);
    for (const AtomId atom : std::span(way.body).first(way.rule->body.size())) {
      world_.tables.work += 8;
      const Symbol& symbol = datalog_->program.symbols[datalog_->symbol_of(atom)];
      if (symbol.is_static) continue;
      if (symbol.role <= Symbol::Role::lowered && !world_.task.relations[symbol.relation].is_derived) {
        needs.push_back(subgoal_of(atom, plan));
      } else if (passed.insert(atom).second) {
        open.push_back(atom);
      }
    }
  }
  std::ranges::stable_sort(needs, std::greater(), [&](std::size_t need) { return plan.subgoals[need].cost; });
  plan.subgoals[subgoal].needs = std::move(needs);
}

bool Relaxation::find_plan(RelaxedPlan& plan, const Bias& bias) {
  while (true) {
    if (!datalog_) datalog_ = std::make_unique<Datalog>(world_, coarseness_, budget_);
    const Datalog::Outcome outcome = datalog_->run(most_atoms_, bias);
    if (outcome == Datalog::Outcome::dead_end) return false;
    if (outcome == Datalog::Outcome::reached) break;
    coarsen();
  }
  plan = {};
  atoms_.clear();
  places_.resize(datalog_->size());
  for (const AtomId goal : datalog_->goals) {
    const std::size_t part = subgoal_of(goal, plan);
    plan.subgoals[part].schema = &world_.task.goals[part];
  }
  for (std::size_t next = 0; next < atoms_.size(); ++next) add_needs(next, plan);
  for (const Subgoal& subgoal : std::span(plan.subgoals).subspan(datalog_->goals.size()))
    plan.length += subgoal.cost > 0 ? subgoal.repeats : 0;
  return true;
}

}  // namespace skua::lifted
