#pragma once

// The public simulator runs on the validator's own instantiation of the task, in which nothing is folded
// away, so it shows every fact and value. Only the list of ground actions comes from the grounder.

#include <algorithm>
#include <mutex>
#include <set>

#include <fmt/format.h>

#include "planner/ground/grounder.h"
#include "planner/library/task_data.h"
#include "planner/lower/lower.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"
#include "planner/validate/happenings.h"
#include "planner/validate/lifted.h"
#include "support/text.h"

namespace skua {

/// What all the copies of a simulator share.
struct Simulator::Model {
  using Snap = validation::Snap;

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
    const lower::Lowered lowered(lower::with_free_controls(lifted()), {time});
    const std::map<std::string, std::vector<lower::Sample>> samples = lower::choose_samples(lifted());
    for (const ground::Operator& op :
         ground::ground(lowered.task, {.keep = ground::Keep::reachable}, budget).actions) {
      poller.tick();
      if (op.role == ground::Operator::Role::end) continue;
      for (const pddl::PlanStep& step : lowered.raise({{{0, op.name, op.arguments, {}}}, {}}).steps) {
        if (!reachable.emplace(step.action, step.arguments).second) continue;
        const auto found = samples.find(step.action);
        for (const lower::Sample& sample :
             found == samples.end() ? std::vector<lower::Sample>(1) : found->second)
          add_action({step.action, step.arguments, sample});
      }
    }
    for (const pddl::TimedEffect& effect : lifted().problem.timed_effects)
      timed.push_back(std::make_shared<Snap>(validation::snap_of(world, effect)));
    world.instantiate_rules();
    validation::World::Context context;
    goal = world.test(lifted().problem.goal, context);
    if (lifted().problem.metric) world.number(lifted().problem.metric->value, context);
    changing_facts = list_changing<validation::FactSlot>(world.initial_facts.size());
    changing_fluents = list_changing<validation::FluentSlot>(world.initial_values.size());
  }

  /// Adds their names to `variables`.
  template <class Slot>
  std::vector<Slot> list_changing(std::size_t count) {
    std::vector<std::pair<std::string, Slot>> named;
    for (const Slot slot : IdRange<Slot>(count)) {
      if (!world.is_static(slot) && !pddl::is_table_helper(world.name(slot)))
        named.emplace_back(world.name(slot), slot);
    }
    std::ranges::sort(named);
    std::vector<Slot> slots;
    for (auto& [name, slot] : named) {
      variables.push_back(std::move(name));
      slots.push_back(slot);
    }
    return slots;
  }

  void add_action(const library::Call& call) {
    Snap snap = validation::snap_of(world, call.at(0, 1));
    const pddl::DurativeAction* const action = library::durative_action(lifted(), call.name);
    const bool reads_duration = action != nullptr && validation::reads_duration(action->at_start);
    actions.try_emplace(snap.name,
                        Action{call, reads_duration ? validation::Test{} : std::move(snap.condition)});
  }

  const pddl::Task& lifted() const { return task.data().task; }

  ValidateOptions checking(bool records_trace) const {
    return {{time.is_discrete(), time.delta, time.epsilon}, records_trace, limits};
  }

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
  std::map<std::string, Action> actions;  ///< With samples for their control parameters.
  std::set<std::pair<std::string, pddl::Binding>> reachable;
  std::vector<std::shared_ptr<Snap>> timed;
  validation::Test goal;
  std::vector<std::string> variables;
  std::vector<validation::FactSlot> changing_facts;
  std::vector<validation::FluentSlot> changing_fluents;
};

/// One state and the way to it. A simulator changes a copy, and keeps that only if all went well.
class Simulator::Course {
 public:
  using Snap = validation::Snap;

  explicit Course(std::shared_ptr<Model> shared)
      : model(std::move(shared)),
        timeline(std::in_place, model->world, model->time, nullptr, model->lasting_budget),
        agenda_(model->timed) {}

  double now() const { return pddl::round_time(timeline->execution.time); }
  /// The value of `total-time`, which without time is the number of steps, whatever times they were given.
  double elapsed() const { return model->lifted().has_time() ? now() : static_cast<double>(steps.size()); }
  validation::Judge judge() const { return timeline->execution.judge(); }

  /// A copy on which `work` has been done.
  template <class Work>
  std::shared_ptr<const Course> after(const Work& work) const {
    const auto next = std::make_shared<Course>(*this);
    const Budget budget = library::budget_of(model->limits);
    next->timeline->execution.poller = BudgetPoller(budget);
    try {
      library::with_plain_errors([&] { work(*next); });
    } catch (const validation::Failure& failure) {
      if (failure.faulty_schema != nullptr)
        throw library::error_of(
            InputError(model->lifted().domain_file(), failure.faulty_schema->position, failure.reason));
      throw Error(fmt::format("at time {}, {}", plain_decimal(next->now()), failure.reason));
    }
    next->timeline->execution.poller = BudgetPoller(model->lasting_budget);
    return next;
  }

  void advance(double until) {
    if (before_part_step_) {
      const BudgetPoller poller = timeline->execution.poller;
      timeline.emplace(*std::exchange(before_part_step_, nullptr)).execution.poller = poller;
    }
    std::ranges::stable_sort(agenda_, {}, &Snap::rank);
    std::vector<Snap*> due;
    for (const std::shared_ptr<Snap>& snap : agenda_) {
      if (snap->time <= until + validation::kSameHappening) due.push_back(snap.get());
    }
    timeline->run(due);
    agenda_.erase(agenda_.begin(), agenda_.begin() + std::ssize(due));
    if (model->time.is_discrete() && model->lifted().has_time()) {
      const double grid_point =
          pddl::round_time(std::floor(pddl::just_after(until) / model->time.delta) * model->time.delta);
      if (grid_point > timeline->execution.time && grid_point < until) timeline->pass(grid_point);
      if (grid_point < until) before_part_step_ = std::make_shared<const validation::Timeline>(*timeline);
    }
    if (until > timeline->execution.time) timeline->pass(until);
  }

  /// The step happens when time is next advanced that far.
  void schedule(const pddl::PlanStep& step) {
    check_reachable({step.action, step.arguments, step.controls});
    const auto snap = std::make_shared<Snap>(model->with_world(
        [&](validation::World& world) { return validation::snap_of(world, step, steps.size()); }));
    agenda_.push_back(snap);
    if (snap->end && !snap->end->is_instant) agenda_.push_back(snap->end);
    steps.push_back(step);
  }

  /// The timed effects and the ends that are still to come.
  const std::vector<std::shared_ptr<Snap>>& agenda() const { return agenda_; }

  /// One that the bounds allow, if the action is durative.
  std::optional<double> some_duration(const library::Call& call) const {
    if (library::durative_action(model->lifted(), call.name) == nullptr) return std::nullopt;
    const auto [shortest, longest] = bounds_of(call);
    return std::isfinite(longest) ? (shortest + longest) / 2 : shortest + 1;
  }

  library::Call find_action(std::string_view text) const {
    library::Call call = library::read_action(model->task, text);
    check_reachable(call);
    return call;
  }

  /// The states have no room for what any other action would touch.
  void check_reachable(const library::Call& call) const {
    if (!model->reachable.contains({call.name, call.arguments}))
      throw Error(pddl::write_step(model->lifted(), call.at(0, {})) +
                  " can never be carried out in this task");
  }

  DurationBounds bounds_of(const library::Call& call) const {
    if (library::durative_action(model->lifted(), call.name) == nullptr) return {};
    DurationBounds bounds{0, std::numeric_limits<double>::infinity()};
    validation::narrow_duration(snap_for(call, 1), judge(), bounds.shortest, bounds.longest);
    return bounds;
  }

  /// The course with the action done. It is refused if it leaves an invariant false, so that no time could
  /// pass.
  std::shared_ptr<const Course> after_action(const library::Call& call,
                                             std::optional<double> duration) const {
    std::shared_ptr<const Course> next = after_start(call, duration);
    const std::optional<validation::Failure> failure = next->broken_invariant();
    if (failure && (failure->step == steps.size() || !broken_invariant()))
      throw Error(fmt::format("at time {}, {}", plain_decimal(next->now()), failure->reason));
    return next;
  }

  std::shared_ptr<Model> model;
  std::optional<validation::Timeline> timeline;  ///< Always set. It cannot be assigned, only made anew.
  std::vector<pddl::PlanStep> steps;

 private:
  /// An invariant holds between happenings, so only a moment's wait shows whether it does.
  std::optional<validation::Failure> broken_invariant() const {
    if (timeline->execution.running.empty()) return std::nullopt;
    try {
      validation::Timeline(*timeline).pass(pddl::just_after(timeline->execution.time));
    } catch (const validation::Failure& failure) {
      if (failure.step) return failure;
    }
    return std::nullopt;
  }

  /// At once if the rules allow that, and otherwise after epsilon.
  std::shared_ptr<const Course> after_start(const library::Call& call, std::optional<double> duration) const {
    const auto after_delay = [&](double delay) {
      return after([&](Course& next) {
        next.advance(pddl::round_time(now() + delay));
        next.start(call, duration);
      });
    };
    if (!model->lifted().has_time()) return after_delay(1);
    if (model->time.is_discrete()) return after_delay(0);
    try {
      if (timeline->last_cascade != timeline->execution.time) return after_delay(0);
    } catch (const Error&) {
      // Waiting mends only interference, so it must not make a false condition true.
      if (!judge().holds(snap_for(call, duration).condition)) throw;
    }
    return after_delay(model->time.epsilon);
  }

  Snap snap_for(const library::Call& call, std::optional<double> duration) const {
    return model->with_world([&](validation::World& world) {
      return validation::snap_of(world, call.at(now(), duration), steps.size());
    });
  }

  void start(const library::Call& call, std::optional<double> duration) {
    Snap snap = snap_for(call, duration);
    Snap* const happening = &snap;
    before_part_step_ = nullptr;
    timeline->run({&happening, 1});
    if (snap.end && !snap.end->is_instant) agenda_.push_back(snap.end);
    steps.push_back(call.at(now(), duration));
  }

  std::vector<std::shared_ptr<Snap>> agenda_;
  /// Only a happening splits an Euler step, so a wait that has ended inside one is taken back before the
  /// next.
  std::shared_ptr<const validation::Timeline> before_part_step_;
};

}  // namespace skua
