#include "planner/validate/happenings.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>

#include <fmt/format.h>

#include "planner/pddl/duration_rounding.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/writer.h"
#include "planner/validate/explain.h"
#include "planner/validate/inquiry.h"
#include "planner/validate/passage.h"

namespace skua::validation {
namespace {

template <class Schema>
const Schema* find_schema(const World& world, const std::vector<Schema>& schemas,
                          const pddl::PlanStep& step) {
  const auto found = std::ranges::find(schemas, step.action, &Schema::name);
  if (found == schemas.end()) return nullptr;
  const pddl::Variables visible(
      found->parameters.begin(),
      found->parameters.end() - static_cast<std::ptrdiff_t>(found->hidden_parameters));
  const bool fits = world.universe().admits(visible, step.arguments) &&
                    step.controls.size() == found->controls.size() &&
                    std::ranges::all_of(step.controls, [](double value) { return std::isfinite(value); });
  return fits ? &*found : nullptr;
}

void add_preferences(World& world, const std::vector<pddl::StepPreference>& preferences,
                     World::Context& context, Snap& snap) {
  for (const pddl::StepPreference& each : preferences)
    world.for_each_binding(each.variables, context, [&] {
      snap.preferences.emplace_back(each.id, world.test(each.condition, context));
    });
}

Snap instant_snap(World& world, const pddl::Operator& action, World::Context& context, Snap snap) {
  if (context.binding.size() < action.parameters.size()) {
    Snap whole = snap;
    whole.condition.kind = Test::Kind::any;
    world.for_each_completion(action, context, [&] {
      whole.condition.children.push_back(
          whole.completions.emplace_back(instant_snap(world, action, context, snap)).condition);
    });
    return whole;
  }
  snap.condition = world.test(action.precondition, context);
  snap.change = world.change(action.effect, context);
  add_preferences(world, action.preferences, context, snap);
  return snap;
}

Test bound_test(World& world, const pddl::DurationBound& bound, World::Context& context,
                std::size_t bound_lookups = 0) {
  if (bound_lookups < bound.lookups.size())
    return world.look_up(bound.lookups[bound_lookups].fluent, context,
                         [&] { return bound_test(world, bound, context, bound_lookups + 1); });
  return {.kind = Test::Kind::comparison,
          .comparison = bound.comparison,
          .sides = {{.value = context.duration}, world.number(bound.value, context)}};
}

/// Visits the tests of an end that ask what held all the while.
template <class Visit>
void for_each_span(Snap& end, const Visit& visit) {
  const std::function<void(Test&)> in_test = [&](Test& test) {
    test.kind == Test::Kind::over_all ? visit(test) : void(std::ranges::for_each(test.children, in_test));
  };
  const std::function<void(Change&)> in_change = [&](Change& change) {
    in_test(change.condition);
    std::ranges::for_each(change.conditional, in_change);
  };
  in_change(end.change);
  for (auto& [id, test] : end.preferences) in_test(test);
}

/// Planners print a duration rounded or cut to three decimals or more, so it may miss its bound by less than
/// this. A very short one that shows more decimals is held to them.
double rounding_of(double duration) {
  double last_decimal = pddl::kDurationRounding;
  while (std::abs(std::remainder(duration, last_decimal)) > pddl::kSameInstant) last_decimal /= 10;
  return std::max(last_decimal, pddl::kDurationRounding * std::min(1.0, duration)) - pddl::kTimeTolerance;
}

/// Any other timed effect is named by its formula.
constexpr std::string_view kBreakpointName = "of a table";

bool is_at_breakpoint(const Snap& snap) {
  return snap.cause == Snap::Cause::timed && snap.name == kBreakpointName;
}

}  // namespace

const Test* present_bound(const Test& bound, const Judge& judge) {
  if (bound.kind == Test::Kind::comparison) return &bound;
  for (const Test& choice : bound.children) {
    if (judge.holds(choice.children.front())) return present_bound(choice.children.back(), judge);
  }
  return nullptr;
}

void narrow_duration(const Snap& snap, const Judge& judge, double& shortest, double& longest) {
  for (const Test& written : snap.duration.children) {
    const Test* const bound = present_bound(written, judge);
    if (bound == nullptr) continue;
    const double value = bound->sides.back().in(judge.values());
    if (bound->comparison >= pddl::Comparison::equal) shortest = std::fmax(shortest, value);
    if (bound->comparison <= pddl::Comparison::equal) longest = std::fmin(longest, value);
  }
}

std::string Snap::title() const {
  if (cause == Cause::start) return "the start of " + name;
  if (cause == Cause::end) return "the end of " + name;
  return cause == Cause::timed ? "the timed effect " + name : name;
}

std::pair<double, int> Snap::rank() const {
  if (cause == Cause::timed) return {time, is_at_breakpoint(*this) ? -1 : 0};
  return {time, cause == Cause::end ? 1 : 2};
}

Snap snap_of(World& world, const pddl::PlanStep& step, std::optional<std::size_t> place) {
  const pddl::Domain& domain = world.task().domain;
  Snap start{step.time, Snap::Cause::action, pddl::write_step(world.task(), step)};
  start.step = place;
  World::Context context{
      .binding = step.arguments, .duration = step.duration.value_or(0), .controls = step.controls};
  if (const pddl::Operator* action = find_schema(world, domain.actions, step))
    return instant_snap(world, *action, context, std::move(start));
  const pddl::DurativeAction* action = find_schema(world, domain.durative_actions, step);
  if (action == nullptr || !step.duration || context.duration < 0) {
    start.defect =
        action == nullptr ? "does not fit the types of any action" : "must have a duration of 0 or more";
    return start;
  }
  start.end = std::make_shared<Snap>(
      Snap{pddl::round_time(step.time + context.duration), Snap::Cause::end, start.name});
  Snap& end = *start.end;
  end.is_instant = end.time <= step.time + kSameHappening;
  if (end.is_instant) end.time = step.time;
  start.cause = Snap::Cause::start;
  start.activity = end.activity =
      std::make_shared<Activity>(Activity{start.name, step.time, world.test(action->over_all, context),
                                          world.change(action->continuous_effect, context)});
  end.step = start.activity->step = place;
  start.condition = world.test(action->at_start, context);
  start.change = world.change(action->start_effect, context);
  end.condition = world.test(action->at_end, context);
  end.change = world.change(action->end_effect, context);
  for (const pddl::DurationBound& bound : action->duration)
    (bound.read_at == pddl::Endpoint::start ? start : end)
        .duration.children.push_back(bound_test(world, bound, context));
  add_preferences(world, action->start_preferences, context, start);
  add_preferences(world, action->end_preferences, context, end);
  for_each_span(end, [&](Test& test) {
    test.span = end.activity->spans.size();
    end.activity->spans.push_back({.children = std::exchange(test.children, {})});
  });
  return start;
}

Snap snap_of(World& world, const pddl::TimedEffect& timed) {
  World::Context context;
  return {pddl::round_time(timed.time),
          Snap::Cause::timed,
          pddl::is_breakpoint(world.task(), timed) ? std::string(kBreakpointName)
                                                   : pddl::Writer(world.task()).write(timed.effect),
          {},
          world.change(timed.effect, context)};
}

Timeline::Timeline(const World& world, const pddl::TimeModel& model, Trace* trace, const Budget& budget,
                   double slack)
    : execution(world, model.is_discrete(), trace, budget),
      interference(world, model.is_discrete() ? 0 : model.epsilon, slack),
      model_(model) {}

void Timeline::begin() {
  execution.settle();
  execution.check_constraints(execution.judge());
}

void Timeline::run(std::span<Snap* const> snaps) {
  for (auto first = snaps.begin(); first != snaps.end();) {
    execution.poller.tick();
    // The discrete model takes the actions of an instant one after another.
    const auto last = std::find_if(first + 1, snaps.end(), [&](const Snap* snap) {
      return snap->time > (*first)->time + kSameHappening ||
             is_at_breakpoint(*snap) != is_at_breakpoint(**first) ||
             (model_.is_discrete() && snap->cause != Snap::Cause::timed);
    });
    pass((*first)->time);
    happen({first, last});
    first = last;
  }
}

void Timeline::pass(double until) {
  if (!execution.world.task().has_time()) {
    execution.move_to({until});
  } else if (model_.is_discrete()) {
    pass_in_steps(execution, until, model_.delta);
  } else {
    pass_continuously(execution, until);
  }
}

void Timeline::check_duration(const Snap& snap) const {
  const Judge judge = execution.judge();
  for (const Test& written : snap.duration.children) {
    const Test* const present = present_bound(written, judge);
    if (present == nullptr)
      throw Failure(
          fmt::format("the duration of {} depends on an object fluent that is undefined", snap.name));
    const Test& bound = *present;
    const bool is_near = pddl::closure(bound.comparison) == bound.comparison &&
                         std::abs(bound.difference(judge.values())) < rounding_of(bound.sides.front().value);
    if (!is_near && !judge.holds(bound))
      throw Failure(fmt::format("the duration of {} is out of bounds: {}", snap.name,
                                explain(execution.world, bound, judge, execution.shown_values())));
  }
}

/// The snap action with its hidden parameters bound, and with what held all the while filled in.
Snap Timeline::resolved(const Snap& snap) const {
  for (const Snap& completion : snap.completions) {
    if (execution.judge().holds(completion.condition)) return completion;
  }
  Snap copy = snap;
  for_each_span(copy, [&](Test& test) {
    test.kind =
        execution.lapsed.contains(&snap.activity->spans[test.span]) ? Test::Kind::any : Test::Kind::all;
  });
  return copy;
}

void Timeline::check(const Snap& snap) {
  if (is_at_breakpoint(snap)) return;
  try {
    check_effects_and_conditions(snap);
  } catch (Failure& failure) {
    failure.step = snap.step;
    throw;
  }
}

void Timeline::check_effects_and_conditions(const Snap& snap) {
  const Judge judge = execution.judge();
  if (!snap.defect.empty()) throw Failure(snap.name + ' ' + snap.defect);
  const bool lists_invariant = interference.log != nullptr && snap.activity;
  interference.add({snap.title(), snap.time, snap.cause == Snap::Cause::timed, snap.step},
                   snap.duration.children.empty() && !lists_invariant
                       ? snap.condition
                       : Test{.children = {snap.condition, snap.duration,
                                           lists_invariant ? snap.activity->invariant : Test{}}},
                   snap.change, judge, snap.is_instant ? "the start of " + snap.name : "");
  if (!judge.holds(snap.condition))
    throw execution.failure_of(fmt::format("the condition of {} fails", snap.title()), snap.condition, judge);
  check_duration(snap);
  if (const NumericChange* undefined = find_undefined(snap.change, judge)) {
    execution.catch_up();
    throw Failure(fmt::format("an effect of {} has no value: {}", snap.title(),
                              explain(execution.world, *undefined, execution.shown_values())));
  }
}

void Timeline::catch_up(const Snap& snap) {
  execution.catch_up(snap.condition);
  execution.catch_up(snap.duration);
  execution.catch_up(snap.change);
  for (const auto& [id, test] : snap.preferences) execution.catch_up(test);
  for (const Snap& completion : snap.completions) catch_up(completion);
  if (snap.cause != Snap::Cause::start) return;
  // Their conditions may ask what holds at the start.
  execution.catch_up(snap.activity->flow);
  execution.catch_up(snap.end->change);
}

void Timeline::happen(std::span<Snap* const> snaps) {
  std::vector<const Change*> changes;
  std::vector<Snap*> instant_ends;
  std::deque<Snap> copies;
  for (Snap* snap : snaps) {
    catch_up(*snap);
    if (!snap->completions.empty() || (snap->cause == Snap::Cause::end && !snap->activity->spans.empty())) {
      snap = &copies.emplace_back(resolved(*snap));
      if (snap->activity)
        std::ranges::for_each(snap->activity->spans,
                              [&](const Test& span) { execution.lapsed.erase(&span); });
    }
    check(*snap);
    for (const auto& [id, test] : snap->preferences)
      execution.violated_by_steps[id] += execution.judge().holds(test) ? 0 : 1;
    changes.push_back(&snap->change);
    if (snap->cause == Snap::Cause::end) execution.finish(snap->activity.get());
    if (snap->cause != Snap::Cause::start) continue;
    fix_at_start(snap->activity->flow, execution.judge());
    fix_at_start(snap->end->change, execution.judge());
    execution.start(*snap->activity);
    if (snap->end->is_instant) instant_ends.push_back(snap->end.get());
  }
  execution.apply(changes);
  if (execution.inquiry != nullptr) {
    std::vector<Actor> actors;
    for (const Snap* snap : snaps) actors.push_back({snap->cause, snap->name, &snap->change});
    execution.inquiry->after_jump(execution, actors);
  }
  for (const Snap* snap : snaps) {
    if (!is_at_breakpoint(*snap)) execution.record(snap->cause, snap->name);
  }
  if (execution.settle()) last_cascade = execution.time;
  execution.check_constraints(execution.judge());
  if (!instant_ends.empty()) happen(instant_ends);
}

}  // namespace skua::validation
