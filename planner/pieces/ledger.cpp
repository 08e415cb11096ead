#include "planner/pieces/ledger.h"

#include <algorithm>

#include "planner/pddl/traversal.h"
#include "support/ranges.h"

namespace skua::pieces {
namespace {

using ground::Timing;
using ground::Touch;

constexpr Work kWorkOfBooking = 200;

/// The mode for "false" of one for "true", and the reverse.
Touch::Mode twin_of(Touch::Mode mode) {
  return static_cast<Touch::Mode>(index(mode) ^ 1);
}

ground::Footprint footprint_of(const ground::Touches& touches) {
  ground::Footprint footprint;
  for (const auto& [variable, mode] : touches) {
    if (mode <= Touch::Mode::needs_false) footprint.reads.push_back(variable);
    if (mode == Touch::Mode::adds) footprint.adds.push_back(variable);
    if (mode == Touch::Mode::removes) footprint.removes.push_back(variable);
  }
  return footprint;
}

}  // namespace

Ledger::Ledger(const Survey& survey, double epsilon, const Budget& budget)
    : tables(survey.task),
      join(tables, budget),
      survey_(survey),
      epsilon_(epsilon),
      universe_(survey.source),
      is_in_invariant_(survey.task.relations.size()),
      filed_(survey.roles.size()) {
  for (const lifted::Schema& action : survey.task.actions) actions_.emplace(action.source->name, &action);
  for (const pddl::DurativeAction& action : survey.source.domain.durative_actions) {
    pddl::for_each_expression(action.over_all, [&](const pddl::Expression& part) {
      if (part.kind == pddl::Expression::Kind::fluent)
        is_in_invariant_[survey.task.relation_of(part.fluent.symbol)] = true;
    });
  }
  file_new_atoms();
}

// An object of a large sort has few atoms.
void Ledger::file_new_atoms() {
  const auto peers = [&](ObjectId object) { return survey_.sorts[survey_.roles[object].sort].size(); };
  for (; filed_count_ < tables.size(); ++filed_count_) {
    const auto atom = static_cast<AtomId>(filed_count_);
    const lifted::Objects objects = tables.objects_of(atom);
    (objects.empty() ? unfiled_ : filed_[std::ranges::max(objects, {}, peers)]).push_back(atom);
  }
}

void Ledger::apply(const lifted::Schema& action, const std::vector<lifted::Effect>& effects) {
  struct Change {
    AtomId atom;
    pddl::Update update;
    double operand;
  };
  std::vector<AtomId> removes;
  std::vector<Change> changes;
  for (const lifted::Effect& effect : effects) {
    join.for_each(action, effect.condition, 0, effect.condition.own, [&] {
      for (const lifted::Pattern& fact : effect.removes) removes.push_back(tables.intern(fact, join.binding));
      for (const lifted::Pattern& fact : effect.adds)
        changes.push_back({tables.intern(fact, join.binding), pddl::Update::assign, 1});
      for (const auto& [target, update, value] : effect.updates)
        changes.push_back({tables.intern(target, join.binding), update, join.evaluate(value)});
      return true;
    });
  }
  for (const AtomId fact : removes) tables.set(fact, 0);
  for (const auto& [atom, update, operand] : changes)
    tables.set(atom, pddl::apply(update, tables.value(atom), operand));
}

template <class Symbol>
void Ledger::touch(const pddl::Application<Symbol>& atom, Mode mode, ground::Touches& touches) {
  const RelationId relation = survey_.task.relation_of(atom.symbol);
  if (survey_.task.relations[relation].is_static) return;
  objects_.clear();
  for (const pddl::Term& term : atom.arguments) objects_.push_back(term.resolve(binding_));
  touches.push_back({static_cast<std::uint32_t>(tables.intern(relation, objects_)), mode});
}

void Ledger::touch(const pddl::Expression& read, Mode mode, ground::Touches& touches) {
  pddl::for_each_part(read, [&](const pddl::Expression& part) {
    if (part.kind != pddl::Expression::Kind::fluent) return;
    for (const Mode way : {mode, twin_of(mode)}) touch(part.fluent, way, touches);
  });
}

// What is not needed as it stands, such as one of two alternatives, must keep whichever truth it has.
void Ledger::touch(const pddl::Condition& condition, Mode mode, bool is_needed, ground::Touches& touches) {
  using Kind = pddl::Condition::Kind;
  for (const pddl::Expression& side : condition.sides) touch(side, mode, touches);
  if (condition.kind == Kind::atom) {
    touch(condition.atom, mode, touches);
    if (!is_needed) touch(condition.atom, twin_of(mode), touches);
  }
  const bool is_negation = condition.kind == Kind::negation;
  is_needed &= is_negation ? condition.children.front().kind == Kind::atom
                           : condition.kind == Kind::conjunction || condition.kind == Kind::forall;
  universe_.for_each_binding(condition.variables, binding_, [&] {
    for (const pddl::Condition& child : condition.children)
      touch(child, is_negation ? twin_of(mode) : mode, is_needed, touches);
  });
}

void Ledger::touch(const pddl::Effect& effect, ground::Touches& touches) {
  using Kind = pddl::Effect::Kind;
  if (effect.kind == Kind::add || effect.kind == Kind::remove)
    return touch(effect.atom, effect.kind == Kind::add ? Mode::adds : Mode::removes, touches);
  if (effect.kind == Kind::update) {
    touch(effect.value, Mode::needs_true, touches);
    touch(effect.target, Mode::adds, touches);
    // Increases commute, but an invariant has been checked only for the order in which they came.
    if (!pddl::is_additive(effect.update) || is_in_invariant_[survey_.task.relation_of(effect.target.symbol)])
      touch(effect.target, Mode::removes, touches);
    return;
  }
  touch(effect.condition, Mode::needs_true, false, touches);
  universe_.for_each_binding(effect.variables, binding_, [&] {
    for (const pddl::Effect& child : effect.children) touch(child, touches);
  });
}

Ledger::Booking Ledger::describe(const pddl::PlanStep& step, const lifted::Schema& action) {
  ground::Operator& op = operators_.emplace_back();
  op.name = step.action;
  op.arguments = binding_ = step.arguments;
  Timing& timing = timings_.emplace_back();
  if (action.is_durative) {
    const auto& source = static_cast<const pddl::DurativeAction&>(*action.source);
    timing.part = Timing::Part::whole;
    timing.activity = static_cast<std::uint32_t>(timings_.size());
    for (const pddl::DurationBound& bound : source.duration)
      touch(bound.value, Mode::needs_true,
            bound.read_at == pddl::Endpoint::start ? timing.at_start : timing.at_end);
    touch(source.at_start, Mode::needs_true, true, timing.at_start);
    touch(source.start_effect, timing.at_start);
    touch(source.over_all, Mode::holds_true, true, timing.at_start);
    touch(source.over_all, Mode::releases_true, true, timing.at_end);
    touch(source.at_end, Mode::needs_true, true, timing.at_end);
    touch(source.end_effect, timing.at_end);
    total_duration_ += step.duration.value_or(0);
    ++durations_;
  } else {
    const auto& source = static_cast<const pddl::Operator&>(*action.source);
    touch(source.precondition, Mode::needs_true, true, timing.at_start);
    touch(source.effect, timing.at_start);
  }
  sort_unique(timing.at_start);
  sort_unique(timing.at_end);
  op.footprint = footprint_of(timing.at_start);
  timing.end_footprint = footprint_of(timing.at_end);
  const schedule::Ticks duration = schedule::ticks_of(step.duration.value_or(0));
  return {&op, &timing, {duration, duration}};
}

// A schedule has room for a fixed number of variables, so it is made anew whenever they have doubled.
bool Ledger::book() {
  if (!schedule_ || tables.size() > variables_) {
    variables_ = 2 * tables.size();
    schedule_ = std::make_unique<schedule::Schedule>(ground::Task(), variables_, epsilon_, std::nullopt);
    booked_ = 0;
  }
  for (; booked_ < bookings_.size(); ++booked_) {
    tables.work += kWorkOfBooking;
    const auto& [op, timing, bounds] = bookings_[booked_];
    if (!schedule_->add(*op, *timing, bounds)) return false;
  }
  return true;
}

bool Ledger::append(const pddl::Plan& plan) {
  std::vector<Happening> happenings;
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    const pddl::PlanStep& step = plan.steps[i];
    happenings.push_back({step.time, true, i});
    if (step.duration > 0) happenings.push_back({pddl::round_time(step.time + *step.duration), false, i});
  }
  std::ranges::sort(happenings);
  const bool has_time = survey_.source.has_time();
  std::vector<Booking> endings(plan.steps.size());
  for (std::size_t i = 0; i < happenings.size(); ++i) {
    const auto [time, is_start, place] = happenings[i];
    const pddl::PlanStep& step = plan.steps[place];
    const lifted::Schema& action = *actions_.at(step.action);
    std::ranges::copy(step.arguments, join.binding.begin());
    join.duration = step.duration.value_or(0);
    if (is_start) apply(action, action.effects);
    if (!is_start || join.duration == 0) apply(action, action.end_effects);
    if (!has_time) {
      sequence_.push_back({static_cast<double>(sequence_.size() + 1), step.action, step.arguments, {}});
    } else if (is_start) {
      bookings_.push_back(describe(step, action));
      if (join.duration == 0 || happenings[i + 1].step == place) continue;
      timings_.back().part = Timing::Part::start;
      const Timing end{.part = Timing::Part::end, .activity = timings_.back().activity};
      endings[place] = {&operators_.back(), &timings_.emplace_back(end), {}};
    } else if (endings[place].op != nullptr) {
      bookings_.push_back(endings[place]);
    }
  }
  file_new_atoms();
  return !has_time || book();
}

double Ledger::ready_time(AtomId atom) {
  if (!schedule_ || index(atom) >= variables_) return 0;
  probe_.at_start.assign(1, {static_cast<std::uint32_t>(atom), Mode::needs_true});
  return schedule::time_of(schedule_->preview(probe_, 0, 0).start);
}

pddl::Plan Ledger::plan() {
  return schedule_ ? schedule_->plan() : pddl::Plan{sequence_, static_cast<double>(sequence_.size())};
}

}  // namespace skua::pieces
