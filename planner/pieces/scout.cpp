#include "planner/pieces/scout.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "support/ranges.h"

namespace skua::pieces {
namespace {

/// What a step costs beside its time, as a share of the usual duration.
constexpr double kPriceOfStep = 0.25;
/// A numeric or negative condition is not planned for, but one that is false now counts as so many steps.
constexpr double kStepsOfUnmetTest = 12;
constexpr double kStepsOfUndoing = 1000;

bool may_change(const lifted::Test& test) {
  return !test.is_static;
}

}  // namespace

Scout::Scout(const Survey& survey, Ledger& ledger, const Budget& budget)
    : survey_(survey),
      ledger_(ledger),
      tables_(survey.task),
      join_(tables_, budget),
      actions_(survey.task.actions),
      triggers_(survey.task.relations.size()),
      has_spared_(survey.task.relations.size()) {
  const auto is_changing = [&](const lifted::Pattern& atom) {
    return !survey.task.relations[atom.relation].is_static;
  };
  for (std::uint32_t i = 0; i < actions_.size(); ++i) {
    lifted::Schema& action = actions_[i];
    std::erase_if(action.precondition.tests, may_change);
    for (const lifted::Pattern& atom : action.precondition.atoms) {
      if (is_changing(atom)) triggers_[atom.relation].emplace_back(i, &atom);
    }
    append(action.effects, std::exchange(action.end_effects, {}));
    for (lifted::Effect& effect : action.effects) {
      std::erase_if(effect.condition.tests, may_change);
      std::erase_if(effect.condition.atoms, is_changing);
    }
  }
  for (const RelationId relation : survey.task.relations.ids()) {
    if (!survey.task.relations[relation].is_static) append(labelled_, tables_.rows(relation));
  }
  labels_.resize(tables_.size());
}

void Scout::spare(GoalId goal) {
  for (const lifted::Pattern& atom : survey_.schema_of(goal).precondition.atoms) {
    if (atom.variables != 0) continue;
    const AtomId fact = tables_.intern(atom, {});
    is_spared_.resize(tables_.size());
    is_spared_[index(fact)] = true;
    has_spared_[atom.relation] = true;
  }
}

bool Scout::undoes_goal(const lifted::Schema& action) {
  const auto is_spared = [&](const lifted::Pattern& atom) {
    if (!has_spared_[atom.relation]) return false;
    const std::size_t fact = index(tables_.intern(atom, join_.binding));
    return fact < is_spared_.size() && is_spared_[fact];
  };
  return std::ranges::any_of(action.effects, [&](const lifted::Effect& effect) {
    return effect.condition.own == 0 && std::ranges::any_of(effect.removes, is_spared);
  });
}

void Scout::clear() {
  for (const AtomId fact : std::exchange(labelled_, {})) {
    tables_.set(fact, 0);
    labels_[index(fact)] = {};
  }
  arguments_.clear();
  queue_ = {};
  wishes_.clear();
  is_wished_ = IdVector<RelationId, bool>(survey_.task.relations.size());
}

void Scout::note_wishes(std::span<const GoalId> goals) {
  goals_.assign(goals.size(), {});
  for (std::size_t i = 0; i < goals.size(); ++i) {
    const std::size_t known = wishes_.size();
    const auto note = [&](const lifted::Pattern& atom, bool is_wanted_true) {
      const lifted::Relation& relation = survey_.task.relations[atom.relation];
      if (relation.is_static || atom.variables != 0) return;
      if (!relation.is_function && ledger_.tables.has(atom, {}) == is_wanted_true) return;
      wishes_.push_back({tables_.intern(atom, {}), !relation.is_function && is_wanted_true, i});
      is_wished_[atom.relation] = true;
    };
    survey_.task.for_each_read(survey_.schema_of(goals[i]).precondition, note);
    if (wishes_.size() == known) goals_[i].cost = 0;
  }
}

void Scout::start(const ObjectSet& admitted) {
  const auto is_admitted = [&](ObjectId object) { return admitted[index(object)]; };
  for (const RelationId relation : survey_.task.relations.ids()) {
    if (triggers_[relation].empty()) continue;
    tables_.work += ledger_.tables.rows(relation).size();
    for (const AtomId fact : ledger_.tables.rows(relation)) {
      const lifted::Objects objects = ledger_.tables.objects_of(fact);
      if (!std::ranges::all_of(objects, is_admitted)) continue;
      const double ready = ledger_.schedule.ready_time(fact);
      offer(tables_.intern(relation, objects), {ready, ready});
    }
  }
  for (std::uint32_t i = 0; i < actions_.size(); ++i) {
    for (std::size_t parameter = 0; parameter < actions_[i].parameters(); ++parameter)
      actions_[i].ranges[parameter] = survey_.task.actions[i].ranges[parameter] & admitted;
    // Nothing has been reached yet, so only an action that needs nothing has matches.
    fire(i, 0);
  }
}

bool Scout::improve(Label& known, const Label& label) {
  if (label.cost >= known.cost) return false;
  known = label;
  if (label.action == kGiven) return true;
  known.arguments = static_cast<std::uint32_t>(arguments_.size());
  append(arguments_, std::span(join_.binding).first(actions_[label.action].parameters()));
  return true;
}

void Scout::offer(AtomId fact, const Label& label) {
  labels_.resize(tables_.size());
  if (labels_[index(fact)].cost == HUGE_VAL) labelled_.push_back(fact);
  if (improve(labels_[index(fact)], label)) queue_.emplace(label.cost, fact);
}

void Scout::grant(AtomId atom, bool is_add, const Label& label) {
  for (const Wish& wish : wishes_) {
    if (wish.atom == atom && wish.is_add == is_add) improve(goals_[wish.goal], label);
  }
}

void Scout::carry_out(const lifted::Effect& effect, const Label& label) {
  for (const lifted::Pattern& atom : effect.adds) {
    if (triggers_[atom.relation].empty() && !is_wished_[atom.relation]) continue;
    const AtomId fact = tables_.intern(atom, join_.binding);
    if (is_wished_[atom.relation]) grant(fact, true, label);
    if (!triggers_[atom.relation].empty() && tables_.value(fact) == 0) offer(fact, label);
  }
  const auto change = [&](const lifted::Pattern& atom) {
    if (is_wished_[atom.relation]) grant(tables_.intern(atom, join_.binding), false, label);
  };
  for (const lifted::Pattern& atom : effect.removes) change(atom);
  for (const lifted::Update& update : effect.updates) change(update.target);
}

std::optional<Scout::Label> Scout::label_of_match(std::uint32_t action) {
  const lifted::Schema& whole = survey_.task.actions[action];
  Label label{.steps = undoes_goal(actions_[action]) ? kStepsOfUndoing : 1, .action = action};
  for (const lifted::Pattern& atom : whole.precondition.atoms) {
    if (survey_.task.relations[atom.relation].is_static) continue;
    const Label& part = labels_[index(tables_.intern(atom, join_.binding))];
    label.ready = std::max(label.ready, part.ready);
    label.steps += part.steps;
  }
  std::copy_n(join_.binding.begin(), whole.parameters(), ledger_.join.binding.begin());
  for (const lifted::Test& test : whole.precondition.tests) {
    if (may_change(test) && !ledger_.join.passes(whole, test)) label.steps += kStepsOfUnmetTest;
  }
  double duration = 0;
  for (const pddl::DurationBound& bound : whole.duration) {
    if (bound.comparison < pddl::Comparison::equal) continue;
    const double least = ledger_.join.evaluate(bound.value);
    if (std::isnan(least)) return std::nullopt;
    duration = std::max(duration, least);
  }
  label.ready += duration;
  label.cost = label.ready + kPriceOfStep * ledger_.schedule.usual_duration() * label.steps;
  return std::isfinite(label.cost) ? std::optional(label) : std::nullopt;
}

void Scout::fire(std::uint32_t action, lifted::VariableSet given) {
  const lifted::Schema& schema = actions_[action];
  const auto on_match = [&] {
    const std::optional<Label> label = label_of_match(action);
    if (!label) return true;
    for (const lifted::Effect& effect : schema.effects) {
      const auto on_instance = [&] {
        carry_out(effect, *label);
        return true;
      };
      join_.for_each(schema, effect.condition, 0, effect.condition.own, on_instance, deadline_);
    }
    return true;
  };
  join_.for_each(schema, schema.precondition, given, schema.decisive, on_match, deadline_);
}

Scout::Lead Scout::trace(const Label& goal) {
  if (goal.cost == HUGE_VAL) return std::nullopt;
  std::vector<ObjectId> objects;
  std::set<AtomId> traced;
  for (std::vector<Label> open{goal}; !open.empty();) {
    const Label label = open.back();
    open.pop_back();
    if (label.action == kGiven) continue;
    const lifted::Schema& action = actions_[label.action];
    const auto arguments = std::span(arguments_).subspan(label.arguments, action.parameters());
    append(objects, arguments);
    std::ranges::copy(arguments, join_.binding.begin());
    for (const lifted::Pattern& atom : action.precondition.atoms) {
      if (survey_.task.relations[atom.relation].is_static) continue;
      const AtomId fact = tables_.intern(atom, join_.binding);
      if (traced.insert(fact).second) open.push_back(labels_[index(fact)]);
    }
  }
  sort_unique(objects);
  return objects;
}

std::vector<Scout::Lead> Scout::explore(std::span<const GoalId> goals, const ObjectSet& admitted,
                                        Work limit) {
  clear();
  deadline_ = tables_.work + limit;
  note_wishes(goals);
  start(admitted);
  while (!queue_.empty() && tables_.work <= deadline_ &&
         queue_.top().first < std::ranges::max(goals_, {}, &Label::cost).cost) {
    const AtomId fact = queue_.top().second;
    queue_.pop();
    if (tables_.value(fact) != 0) continue;
    tables_.set(fact, 1);
    for (const auto& [action, atom] : triggers_[tables_.relation_of(fact)]) {
      if (join_.unify(actions_[action].ranges, *atom, tables_.objects_of(fact)))
        fire(action, atom->variables);
    }
  }
  has_met_limit_ = tables_.work > deadline_;
  std::vector<Lead> leads;
  leads.reserve(goals_.size());
  for (const Label& goal : goals_) leads.push_back(trace(goal));
  return leads;
}

}  // namespace skua::pieces
