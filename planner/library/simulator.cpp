// The public simulator runs on the validator's own instantiation of the task, in which nothing is folded
// away, so it shows every fact and value. Only the list of ground actions comes from the grounder.

#include <algorithm>
#include <mutex>

#include <fmt/core.h>

#include "planner/ground/grounder.h"
#include "planner/library/task_data.h"
#include "planner/lower/lower.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"
#include "planner/validate/happenings.h"
#include "support/text.h"

namespace skua {

using validation::Snap;

/// What all the copies of a simulator share.
struct Simulator::Model {
  struct Action {
    library::Call call;
    /// What must hold whatever the duration, which spares most actions a trial.
    validation::Test needs;
  };

  Model(Task source, const TimeOptions& options, RunLimits given)
      : task(std::move(source)),
        time(library::to_inner(options)),
        limits(std::move(given)),
        lasting_budget({}, limits.cancel),
        world(lifted(), lasting_budget) {
    const Budget budget = library::budget_of(limits);
    BudgetPoller poller(budget);
    const lower::Lowered lowered(lifted(), {time});
    for (const ground::Operator& op :
         ground::ground(lowered.task, {.keep = ground::Keep::reachable}, budget).actions) {
      poller.tick();
      if (op.role == ground::Operator::Role::end) continue;
      for (const pddl::PlanStep& step : lowered.raise({{{0, op.name, op.arguments, {}}}, {}}).steps)
        add_action({step.action, step.arguments});
    }
    for (const pddl::TimedEffect& effect : lifted().problem.timed_effects)
      timed.push_back(std::make_shared<Snap>(validation::snap_of(world, effect)));
    world.instantiate_rules();
    validation::World::Context context;
    goal = world.test(lifted().problem.goal, context);
    if (lifted().problem.metric) world.number(lifted().problem.metric->value, context);
  }

  void add_action(const library::Call& call) {
    Snap snap = validation::snap_of(world, {0, call.name, call.arguments, 1});
    bool reads_duration = false;
    if (const pddl::DurativeAction* action = library::check_action(lifted(), call)) {
      pddl::for_each_expression(action->at_start, [&](const pddl::Expression& part) {
        reads_duration |= part.kind == pddl::Expression::Kind::duration;
      });
    }
    actions.try_emplace(snap.name,
                        Action{call, reads_duration ? validation::Test{} : std::move(snap.condition)});
  }

  const pddl::Task& lifted() const { return task.data().task; }

  /// Instantiating uses the world's working memory, so the copies of a simulator take turns.
  template <class Work>
  auto with_world(const Work& work) {
    const std::scoped_lock lock(mutex);
    return work(world);
  }

  Task task;
  pddl::TimeModel time;
  RunLimits limits;
  Budget lasting_budget;
  validation::World world;
  std::mutex mutex;
  std::map<std::string, Action> actions;
  std::vector<std::shared_ptr<Snap>> timed;
  validation::Test goal;
};

/// One state and the way to it. A simulator changes a copy, and keeps that only if all went well.
class Simulator::Course {
 public:
  explicit Course(std::shared_ptr<Model> shared)
      : model(std::move(shared)),
        timeline(model->world, model->time, nullptr, model->lasting_budget),
        agenda_(model->timed) {}

  double now() const { return pddl::round_time(timeline.execution.time); }
  validation::Judge judge() const { return timeline.execution.judge(); }

  /// A copy on which `work` has been done.
  template <class Work>
  std::shared_ptr<const Course> after(const Work& work) const {
    const auto next = std::make_shared<Course>(*this);
    const Budget budget = library::budget_of(model->limits);
    next->timeline.execution.poller = BudgetPoller(budget);
    try {
      library::with_plain_errors([&] { work(*next); });
    } catch (const validation::Failure& failure) {
      if (failure.faulty_schema != nullptr)
        throw library::error_of(
            InputError(model->lifted().domain_file(), failure.faulty_schema->position, failure.reason));
      throw Error(fmt::format("at time {}, {}", plain_decimal(next->now()), failure.reason));
    }
    next->timeline.execution.poller = BudgetPoller(model->lasting_budget);
    return next;
  }

  void advance(double until) {
    std::ranges::stable_sort(agenda_, {}, &Snap::rank);
    std::vector<Snap*> due;
    for (const std::shared_ptr<Snap>& snap : agenda_) {
      if (snap->time <= until + validation::kSameHappening) due.push_back(snap.get());
    }
    timeline.run(due);
    agenda_.erase(agenda_.begin(), agenda_.begin() + std::ssize(due));
    if (until > timeline.execution.time) timeline.pass(until);
  }

  const library::Call& find_action(std::string_view text) const {
    const library::Call call = library::read_call(model->task, text);
    library::check_action(model->lifted(), call);
    const std::string name = pddl::write_call(model->lifted(), call.name, call.arguments);
    const auto found = model->actions.find(name);
    if (found == model->actions.end()) throw Error(name + " can never be carried out in this task");
    return found->second.call;
  }

  DurationBounds bounds_of(const library::Call& call) const {
    const pddl::DurativeAction* action = library::check_action(model->lifted(), call);
    if (action == nullptr) return {};
    DurationBounds bounds{0, std::numeric_limits<double>::infinity()};
    const Snap snap = snap_for(call, 1);
    for (const validation::Test& written : snap.duration.children) {
      const validation::Test* const present = validation::present_bound(written, judge());
      if (present == nullptr) continue;
      const pddl::Comparison comparison = present->comparison;
      const double bound = present->sides.back().in(timeline.execution.values());
      if (comparison >= pddl::Comparison::equal) bounds.shortest = std::max(bounds.shortest, bound);
      if (comparison <= pddl::Comparison::equal) bounds.longest = std::min(bounds.longest, bound);
    }
    return bounds;
  }

  /// The course with the action done, at once if the rules allow that and otherwise after epsilon.
  std::shared_ptr<const Course> after_action(const library::Call& call,
                                             std::optional<double> duration) const {
    const auto after_delay = [&](double delay) {
      return after([&](Course& next) {
        next.advance(pddl::round_time(now() + delay));
        next.start(call, duration);
      });
    };
    if (!model->lifted().has_time()) return after_delay(1);
    if (model->time.is_discrete()) return after_delay(0);
    try {
      if (timeline.last_cascade != timeline.execution.time) return after_delay(0);
    } catch (const Error&) {
      // Waiting mends only interference, so it must not make a false condition true.
      if (!judge().holds(snap_for(call, duration).condition)) throw;
    }
    return after_delay(model->time.epsilon);
  }

  std::shared_ptr<Model> model;
  validation::Timeline timeline;
  std::vector<pddl::PlanStep> steps;

 private:
  Snap snap_for(const library::Call& call, std::optional<double> duration) const {
    return model->with_world([&](validation::World& world) {
      return validation::snap_of(world, {now(), call.name, call.arguments, duration});
    });
  }

  void start(const library::Call& call, std::optional<double> duration) {
    Snap snap = snap_for(call, duration);
    Snap* const happening = &snap;
    timeline.run({&happening, 1});
    if (snap.end && !snap.end->is_instant) agenda_.push_back(snap.end);
    steps.push_back({now(), call.name, call.arguments, duration});
  }

  std::vector<std::shared_ptr<Snap>> agenda_;  ///< The timed effects and the ends that are still to come.
};

Simulator::Simulator(const Task& task, const TimeOptions& time, const RunLimits& limits)
    : course_(library::with_plain_errors([&] {
                return Course(std::make_shared<Model>(task, time, limits));
              }).after([](Course& first) {
        first.timeline.begin();
        first.advance(0);
      })) {}

double Simulator::time() const {
  return course_->now();
}

std::vector<std::string> Simulator::facts() const {
  std::vector<std::string> names;
  const validation::Facts& facts = course_->timeline.execution.facts();
  for (const validation::FactSlot fact : facts.ids()) {
    if (facts[fact]) names.push_back(course_->model->world.name(fact));
  }
  const validation::World& world = course_->model->world;
  const validation::Values& values = course_->timeline.execution.values();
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
  const validation::Values values = course_->timeline.execution.shown_values();
  for (const validation::FluentSlot fluent : values.ids()) {
    if (!std::isnan(values[fluent]) && !course_->model->world.is_object_fluent(fluent))
      named.emplace(course_->model->world.name(fluent), values[fluent]);
  }
  return named;
}

bool Simulator::holds(std::string_view fact) const {
  Model& model = *course_->model;
  const pddl::Atom atom = library::atom_of(model.lifted(), library::read_call(model.task, fact));
  const auto slot = model.with_world([&](validation::World& world) { return world.find(atom); });
  return slot && course_->timeline.execution.facts()[*slot];
}

double Simulator::value(std::string_view fluent) const {
  Model& model = *course_->model;
  const pddl::Fluent asked = library::fluent_of(model.lifted(), library::read_call(model.task, fluent));
  const auto slot = model.with_world([&](validation::World& world) { return world.find(asked); });
  return slot ? course_->timeline.execution.shown_values()[*slot] : pddl::kUndefined;
}

std::vector<TimedStep> Simulator::running() const {
  std::vector<TimedStep> steps = plan().steps;
  std::erase_if(steps, [&](const TimedStep& step) {
    return pddl::round_time(step.time + step.duration.value_or(0)) <= time() + validation::kSameHappening;
  });
  return steps;
}

bool Simulator::goal_reached() const {
  const validation::Execution& execution = course_->timeline.execution;
  return execution.running.empty() && execution.judge().holds(course_->model->goal) &&
         !execution.monitors.failure_at_end(execution.judge(), execution.time);
}

std::optional<double> Simulator::metric() const {
  const std::optional<pddl::Metric>& metric = course_->model->lifted().problem.metric;
  if (!metric) return std::nullopt;
  const validation::Violations violations = course_->timeline.execution.violations();
  const double value =
      course_->model
          ->with_world([&](validation::World& world) {
            return world.number(metric->value, {.total_time = time(), .violations = &violations});
          })
          .in(course_->timeline.execution.values());
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::vector<std::string> Simulator::applicable() const {
  std::vector<std::string> names;
  const validation::Judge judge = course_->judge();
  for (const auto& [name, action] : course_->model->actions) {
    if (!judge.holds(action.needs)) continue;
    std::optional<double> duration;
    if (library::check_action(course_->model->lifted(), action.call) != nullptr) {
      const auto [shortest, longest] = course_->bounds_of(action.call);
      duration = std::isfinite(longest) ? (shortest + longest) / 2 : shortest + 1;
    }
    try {
      course_->after_action(action.call, duration);
      names.push_back(name);
    } catch (const Error&) {
      continue;  // It breaks a constraint, or computes with a missing value.
    }
  }
  return names;
}

Simulator::DurationBounds Simulator::duration_bounds(std::string_view action) const {
  return course_->bounds_of(course_->find_action(action));
}

void Simulator::apply(std::string_view action, std::optional<double> duration) {
  const library::Call& call = course_->find_action(action);
  const bool is_durative = library::check_action(course_->model->lifted(), call) != nullptr;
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

TimedPlan Simulator::plan() const {
  return library::to_public(course_->model->lifted(), pddl::Plan{course_->steps, time()});
}

}  // namespace skua
