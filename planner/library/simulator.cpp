#include "planner/library/simulator_course.h"

namespace skua {

Simulator::Simulator(const Task& task, const TimeOptions& time, const RunLimits& limits)
    : course_(library::with_plain_errors([&] {
                return Course(std::make_shared<Model>(task, time, limits));
              }).after([](Course& first) {
        first.timeline->begin();
        first.advance(0);
      })) {}

const Task& Simulator::task() const {
  return course_->model->task;
}

TimeOptions Simulator::time_options() const {
  return course_->model->checking(false).time;
}

double Simulator::time() const {
  return course_->now();
}

std::vector<std::string> Simulator::facts() const {
  std::vector<std::string> names;
  const validation::Facts& facts = course_->timeline->execution.facts();
  for (const validation::FactSlot fact : facts.ids()) {
    if (facts[fact]) names.push_back(course_->model->world.name(fact));
  }
  const validation::World& world = course_->model->world;
  const validation::Values& values = course_->timeline->execution.values();
  for (const validation::FluentSlot fluent : values.ids()) {
    if (world.is_object_fluent(fluent) && values[fluent] >= 0)
      names.push_back(
          fmt::format("(= {} {})", world.name(fluent),
                      world.task().problem.objects[static_cast<pddl::ObjectId>(values[fluent])].name));
  }
  std::ranges::sort(names);
  return names;
}

std::map<std::string, double> Simulator::values() const {
  std::map<std::string, double> named;
  const validation::Values values = course_->timeline->execution.shown_values();
  for (const validation::FluentSlot fluent : values.ids()) {
    if (std::isnan(values[fluent]) || course_->model->world.is_object_fluent(fluent)) continue;
    std::string name = course_->model->world.name(fluent);
    if (!pddl::is_table_helper(name)) named.emplace(std::move(name), values[fluent]);
  }
  return named;
}

bool Simulator::holds(std::string_view fact) const {
  Model& model = *course_->model;
  const pddl::Atom atom = library::atom_of(model.lifted(), library::read_call(model.task, fact));
  const auto slot = model.with_world([&](validation::World& world) { return world.find(atom); });
  return slot && course_->timeline->execution.facts()[*slot];
}

double Simulator::value(std::string_view fluent) const {
  Model& model = *course_->model;
  const pddl::Fluent asked = library::fluent_of(model.lifted(), library::read_call(model.task, fluent));
  const auto slot = model.with_world([&](validation::World& world) { return world.find(asked); });
  return slot ? course_->timeline->execution.shown_values()[*slot] : pddl::kUndefined;
}

std::vector<TimedStep> Simulator::running() const {
  std::vector<TimedStep> steps = plan().steps;
  std::erase_if(steps, [&](const TimedStep& step) {
    return pddl::round_time(step.time + step.duration.value_or(0)) <= time() + validation::kSameHappening;
  });
  return steps;
}

std::vector<std::string> Simulator::processes() const {
  std::vector<std::string> names;
  const validation::World& world = course_->model->world;
  for (const validation::Rule& process : world.processes) {
    if (validation::Execution::is_enabled(process, course_->judge())) names.push_back(world.name(process));
  }
  std::ranges::sort(names);
  return names;
}

bool Simulator::goal_reached() const {
  const validation::Execution& execution = course_->timeline->execution;
  return execution.running.empty() && execution.judge().holds(course_->model->goal) &&
         !execution.monitors.failure_at_end(execution.judge(), execution.time);
}

std::optional<double> Simulator::metric() const {
  const std::optional<pddl::Metric>& metric = course_->model->lifted().problem.metric;
  if (!metric) return std::nullopt;
  const validation::Violations violations = course_->timeline->execution.violations();
  const double value =
      course_->model
          ->with_world([&](validation::World& world) {
            return world.number(metric->value, {.total_time = time(), .violations = &violations});
          })
          .in(course_->timeline->execution.values());
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

const std::vector<std::string>& Simulator::variables() const {
  return course_->model->variables;
}

std::vector<double> Simulator::numbers() const {
  const validation::Execution& execution = course_->timeline->execution;
  const validation::Values values = execution.shown_values();
  std::vector<double> numbers;
  for (const validation::FactSlot fact : course_->model->changing_facts)
    numbers.push_back(execution.facts()[fact] ? 1 : 0);
  for (const validation::FluentSlot fluent : course_->model->changing_fluents)
    numbers.push_back(values[fluent]);
  return numbers;
}

std::vector<std::string> Simulator::actions() const {
  std::vector<std::string> names;
  for (const auto& [name, action] : course_->model->actions) names.push_back(name);
  return names;
}

std::vector<std::string> Simulator::applicable() const {
  std::vector<std::string> names;
  const validation::Judge judge = course_->judge();
  for (const auto& [name, action] : course_->model->actions) {
    if (!judge.holds(action.needs)) continue;
    try {
      course_->after_action(action.call, course_->some_duration(action.call));
      names.push_back(name);
    } catch (const Error&) {
      continue;  // It breaks a constraint or an invariant, or computes with a missing value.
    }
  }
  return names;
}

std::string Simulator::why_not(std::string_view action) const {
  const Model& model = *course_->model;
  const library::Call call = library::read_action(model.task, action);
  std::optional<double> duration;
  if (library::durative_action(model.lifted(), call.name) != nullptr) duration = 1;
  std::string refusal;
  try {
    course_->check_reachable(call);
    duration = course_->some_duration(call);
    course_->after_action(call, duration);
    return "";
  } catch (const Error& error) {
    refusal = error.what();
  }
  // The checker finds the causes. At this very instant it may see only that the action interferes with the
  // last.
  for (const double delay : {model.lifted().has_time() ? 0.0 : 1.0, model.time.epsilon}) {
    pddl::Plan plan{course_->steps, std::nullopt};
    plan.steps.push_back(call.at(pddl::round_time(time() + delay), duration));
    const Verdict verdict =
        library::verdict_on(model.task, plan, plan.steps.back().time, model.checking(false));
    if (!verdict.explanation.empty()) return verdict.reason + '\n' + verdict.explanation;
  }
  return refusal;
}

bool Simulator::is_durative(std::string_view action) const {
  const Model& model = *course_->model;
  return library::durative_action(model.lifted(), library::read_action(model.task, action).name) != nullptr;
}

Simulator::DurationBounds Simulator::duration_bounds(std::string_view action) const {
  return course_->bounds_of(course_->find_action(action));
}

void Simulator::apply(std::string_view action, std::optional<double> duration) {
  const library::Call call = course_->find_action(action);
  const bool is_durative = library::durative_action(course_->model->lifted(), call.name) != nullptr;
  if (duration && !is_durative)
    throw Error(fmt::format("'{}' is instantaneous, so it cannot have a duration", call.name));
  if (duration && !std::isfinite(*duration)) throw Error("a duration must be a finite number");
  if (is_durative && !duration) {
    const auto [shortest, longest] = course_->bounds_of(call);
    if (shortest < longest)
      throw Error(fmt::format("'{}' leaves a choice, so it needs a duration", call.name));
    duration = shortest;
  }
  course_ = course_->after_action(call, duration);
}

void Simulator::wait(double duration) {
  if (!std::isfinite(duration) || duration < 0) throw Error("a wait must be finite, and not negative");
  if (!course_->model->lifted().has_time()) return;
  course_ = course_->after([&](Course& next) { next.advance(pddl::round_time(next.now() + duration)); });
}

void Simulator::follow(const TimedPlan& plan, double until) {
  library::check_time_asked_for(until);
  const pddl::Plan inner = library::to_inner(course_->model->task, plan);
  const double first = inner.steps.empty() ? until : std::min(until, inner.steps.front().time);
  if (first < time())
    throw Error(
        fmt::format("the time {} has passed; it is {} now", plain_decimal(first), plain_decimal(time())));
  course_ = course_->after([&](Course& next) {
    double last = time();
    for (const pddl::PlanStep& step : inner.steps) {
      if (step.time > until + validation::kSameHappening) break;
      next.schedule(step);
      last = step.time;
    }
    next.advance(next.model->lifted().has_time() ? until : last);
  });
}

Trace Simulator::trace() const {
  const Model& model = *course_->model;
  return library::verdict_on(model.task, {course_->steps, std::nullopt}, time(), model.checking(true))
      .trace.value();
}

Simulation simulate(const Task& task, const TimedPlan& plan, std::optional<double> until,
                    const ValidateOptions& options) {
  library::check_time_asked_for(until);
  const pddl::Plan inner = library::to_inner(task, plan);
  const double end = until.value_or(std::max(pddl::last_end_of(inner), plan.end_time.value_or(0)));
  Simulation simulation{Simulator(task, options.time, options.limits)};
  const Verdict verdict = library::verdict_on(task, inner, end, options);
  if (verdict.valid) {
    simulation.state.follow(plan, end);
    return simulation;
  }
  simulation.failure = verdict;
  TimedPlan before = plan;
  std::erase_if(before.steps, [&](const TimedStep& step) {
    return step.time >= verdict.time - validation::kSameHappening;
  });
  const auto is_sound = [&, first = simulation.state](double time) {
    Simulator state = first;
    try {
      state.follow(before, time);
    } catch (const Error&) {
      return false;
    }
    simulation.state = state;
    return true;
  };
  if (is_sound(verdict.time)) return simulation;
  // What fails is an end, a flow or a deadline, so the last sound state is a little sooner.
  const double tick = std::min(options.time.epsilon, TimeOptions().epsilon);
  for (double sound = 0, broken = std::ceil(verdict.time / tick); broken - sound > 1 + broken * 1e-15;) {
    const double middle = std::floor((sound + broken) / 2);
    (is_sound(pddl::round_time(middle * tick)) ? sound : broken) = middle;
  }
  return simulation;
}

TimedPlan Simulator::plan() const {
  return library::to_public(course_->model->lifted(), pddl::Plan{course_->steps, time()});
}

}  // namespace skua
