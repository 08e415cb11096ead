#include "planner/lifted/scheduling.h"

#include <algorithm>
#include <tuple>

#include "planner/pddl/traversal.h"
#include "support/ranges.h"

namespace skua::lifted {
namespace {

constexpr Work kWorkOfBooking = 200;
/// A derived fact counts as reading this variable, which every effect writes.
constexpr std::uint32_t kAnyChange = 0;

std::uint32_t variable_for(AtomId atom) {
  return static_cast<std::uint32_t>(atom) + 1;
}

/// The mode for "false" of one for "true", and the reverse.
ground::Touch::Mode twin_of(ground::Touch::Mode mode) {
  return static_cast<ground::Touch::Mode>(index(mode) ^ 1);
}

ground::Footprint footprint_of(const ground::Touches& touches) {
  ground::Footprint footprint;
  for (const auto& [variable, mode] : touches) {
    if (mode <= ground::Touch::Mode::needs_false) footprint.reads.push_back(variable);
    if (mode == ground::Touch::Mode::adds) footprint.adds.push_back(variable);
    if (mode == ground::Touch::Mode::removes) footprint.removes.push_back(variable);
  }
  return footprint;
}

}  // namespace

Scheduling::Scheduling(Tables& tables, double epsilon)
    : tables_(tables),
      task_(tables.task),
      epsilon_(epsilon),
      universe_(*task_.source),
      is_in_invariant_(task_.relations.size()) {
  for (const Schema& action : task_.actions) actions_.emplace(action.source->name, &action);
  for (const pddl::DurativeAction& action : task_.source->domain.durative_actions) {
    pddl::for_each_expression(action.over_all, [&](const pddl::Expression& part) {
      if (part.kind == pddl::Expression::Kind::fluent)
        is_in_invariant_[task_.relation_of(part.fluent.symbol)] = true;
    });
  }
}

template <class Symbol>
void Scheduling::touch(const pddl::Application<Symbol>& atom, Mode mode, ground::Touches& touches) {
  const RelationId relation = task_.relation_of(atom.symbol);
  if (task_.relations[relation].is_derived) {
    for (const Mode way : {Mode::needs_true, Mode::needs_false}) touches.push_back({kAnyChange, way});
    return;
  }
  if (task_.relations[relation].is_static) return;
  if ((mode == Mode::adds || mode == Mode::removes) && !task_.axioms.empty())
    touches.push_back({kAnyChange, Mode::adds});
  objects_.clear();
  for (const pddl::Term& term : atom.arguments) objects_.push_back(term.resolve(binding_));
  touches.push_back({variable_for(tables_.intern(relation, objects_)), mode});
}

void Scheduling::touch(const pddl::Expression& read, Mode mode, ground::Touches& touches) {
  pddl::for_each_part(read, [&](const pddl::Expression& part) {
    if (part.kind != pddl::Expression::Kind::fluent) return;
    for (const Mode way : {mode, twin_of(mode)}) touch(part.fluent, way, touches);
  });
}

// What is not needed as it stands, such as one of two alternatives, must keep whichever truth it has.
void Scheduling::touch(const pddl::Condition& condition, Mode mode, bool is_needed,
                       ground::Touches& touches) {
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

void Scheduling::touch(const pddl::Effect& effect, ground::Touches& touches) {
  using Kind = pddl::Effect::Kind;
  if (effect.kind == Kind::add || effect.kind == Kind::remove)
    return touch(effect.atom, effect.kind == Kind::add ? Mode::adds : Mode::removes, touches);
  if (effect.kind == Kind::update) {
    touch(effect.value, Mode::needs_true, touches);
    touch(effect.target, Mode::adds, touches);
    // Increases commute, but an invariant has been checked only for the order in which they came.
    if (!pddl::is_additive(effect.update) || is_in_invariant_[task_.relation_of(effect.target.symbol)])
      touch(effect.target, Mode::removes, touches);
    return;
  }
  touch(effect.condition, Mode::needs_true, false, touches);
  universe_.for_each_binding(effect.variables, binding_, [&] {
    for (const pddl::Effect& child : effect.children) touch(child, touches);
  });
}

Scheduling::Booking Scheduling::describe(const pddl::PlanStep& step, const Schema& action) {
  ground::Operator& op = operators_.emplace_back();
  op.name = step.action;
  op.arguments = binding_ = step.arguments;
  ground::Timing& timing = timings_.emplace_back();
  if (action.is_durative) {
    const auto& source = static_cast<const pddl::DurativeAction&>(*action.source);
    timing.part = ground::Timing::Part::whole;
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
bool Scheduling::book() {
  if (!schedule_ || tables_.size() >= variables_) {
    variables_ = 2 * tables_.size() + 1;
    schedule_ = std::make_unique<schedule::Schedule>(ground::Task(), variables_, epsilon_, std::nullopt);
    booked_ = 0;
  }
  for (; booked_ < bookings_.size(); ++booked_) {
    tables_.work += kWorkOfBooking;
    const auto& [op, timing, bounds] = bookings_[booked_];
    if (!schedule_->add(*op, *timing, bounds)) return false;
  }
  return true;
}

bool Scheduling::append(const pddl::Plan& plan, const OnSnap& on_snap) {
  using Part = ground::Timing::Part;
  // Each is a time, whether it is a start, and its step.
  std::vector<std::tuple<double, bool, std::size_t>> snaps;
  for (std::size_t i = 0; i < plan.steps.size(); ++i) {
    const pddl::PlanStep& step = plan.steps[i];
    const double duration = step.duration.value_or(0);
    snaps.emplace_back(step.time, true, i);
    if (duration > 0) snaps.emplace_back(pddl::round_time(step.time + duration), false, i);
  }
  std::ranges::sort(snaps);
  const bool has_time = task_.source->has_time();
  std::vector<Booking> endings(plan.steps.size());
  for (std::size_t i = 0; i < snaps.size(); ++i) {
    const auto [time, is_start, place] = snaps[i];
    const pddl::PlanStep& step = plan.steps[place];
    const Schema& action = *actions_.at(step.action);
    if (on_snap) on_snap(step, action, is_start);
    if (!has_time) {
      sequence_.push_back({static_cast<double>(sequence_.size() + 1), step.action, step.arguments, {}});
    } else if (is_start) {
      bookings_.push_back(describe(step, action));
      if (step.duration.value_or(0) == 0 || std::get<2>(snaps[i + 1]) == place) continue;
      timings_.back().part = Part::start;
      const ground::Timing end{.part = Part::end, .activity = timings_.back().activity};
      endings[place] = {&operators_.back(), &timings_.emplace_back(end), {}};
    } else if (endings[place].op != nullptr) {
      bookings_.push_back(endings[place]);
    }
  }
  return !has_time || book();
}

double Scheduling::ready_time(AtomId atom) {
  if (!schedule_ || variable_for(atom) >= variables_) return 0;
  probe_.at_start.assign(1, {variable_for(atom), Mode::needs_true});
  return schedule::time_of(schedule_->preview(probe_, 0, 0).start);
}

pddl::Plan Scheduling::plan() {
  return schedule_ ? schedule_->plan() : pddl::Plan{sequence_, static_cast<double>(sequence_.size())};
}

}  // namespace skua::lifted
