// Stepping through a task, by hand or by a policy.

#include "python/native/simulator.h"

#include <fmt/format.h>
#include <skua/policy.h>

#include "support/text.h"

namespace skua::python {
namespace {

struct LoggedSimulation {
  LoggedSimulator state;
  std::optional<Verdict> failure;
};

LoggedSimulator start_simulator(const Task& task, const TimeOptions& options) {
  const RunLimits limits = limits_of();
  return {without_gil([&] { return Simulator(task, options, limits); })};
}

void bind_policy(nb::module_& module) {
  nb::class_<Policy::Advice>(module, "Advice")
      .def_ro("choice", &Policy::Advice::choice, "An action, 'end (action ...)', 'wait' or 'goal'.")
      .def_ro("cost", &Policy::Advice::cost, "From the known state to the goal.")
      .def("__repr__", [](const Policy::Advice& advice) {
        return fmt::format("<Advice {}, at a cost of {:g}>", advice.choice, advice.cost);
      });
  nb::class_<Policy::Run>(module, "PolicyRun")
      .def_ro("plan", &Policy::Run::plan, "It begins with the steps so far, and ends where the run did.")
      .def_prop_ro(
          "ending", [](const Policy::Run& run) { return name(run.ending); },
          "'goal', 'until', 'uncovered' or 'stuck'.")
      .def_ro("reason", &Policy::Run::reason);
  nb::class_<Policy> type(module, "Policy",
                          "The best action in every reachable state from which the goal can be reached.");
  type.def_static(
          "from_task",
          [](const Task& task, double delta, bool discrete, const std::map<std::string, double>& resolutions,
             unsigned threads, std::optional<double> timeout, std::optional<double> memory) {
            const PolicyOptions options{{discrete, delta}, resolutions, threads, limits_of(timeout, memory)};
            return without_gil([&] { return Policy::from_task(task, options); });
          },
          "task"_a, nb::kw_only(), "delta"_a = 1.0, "discrete"_a = false,
          "resolutions"_a = std::map<std::string, double>(), "threads"_a = 0, "timeout"_a = nb::none(),
          "memory"_a = nb::none(),
          "Explores the task. `resolutions` rounds the values of the named functions. A limit raises "
          "LimitReached, which says what to coarsen.")
      .def_static(
          "from_state",
          [](const LoggedSimulator& start, const std::map<std::string, double>& resolutions, unsigned threads,
             std::optional<double> timeout, std::optional<double> memory) {
            const PolicyOptions options{{}, resolutions, threads, limits_of(timeout, memory)};
            const Simulator state = static_cast<const Simulator&>(start);
            return without_gil([&] { return Policy::from_state(state, options); });
          },
          "start"_a, nb::kw_only(), "resolutions"_a = std::map<std::string, double>(), "threads"_a = 0,
          "timeout"_a = nb::none(), "memory"_a = nb::none(),
          "As `from_task`, for the states that can be reached from a Simulator's, under its rules of time.")
      .def_static(
          "from_file",
          [](const Path& path) {
            const RunLimits limits = limits_of();
            return without_gil([&] { return Policy::from_file(path, limits); });
          },
          "path"_a, "Reads the JSON that `save` writes.")
      .def(
          "save",
          [](const Policy& policy, const Path& path) {
            const RunLimits limits = limits_of();
            without_gil([&] { policy.save(path, limits); });
          },
          "path"_a, "As JSON, CSV or C, by the ending of the name.")
      .def_prop_ro("states", &Policy::states)
      .def_prop_ro("covered", &Policy::covered, "The states from which the goal can be reached.")
      .def_prop_ro(
          "failure", &Policy::failure,
          "If it covers no state although the grid has ways to the goal: how the best of them truly fails.")
      .def_prop_ro("objective", &Policy::objective, "What its costs count: 'metric', 'time' or 'actions'.")
      .def_prop_ro("facts", &Policy::facts)
      .def_prop_ro("fluents", &Policy::fluents)
      .def("look_up", &Policy::look_up, "facts"_a, "values"_a,
           "The choice of the known state nearest to these true facts and values, or None if none is near.")
      .def(
          "run",
          [](const Policy& policy, const TaskOrState& start, std::optional<double> until, double epsilon,
             std::optional<double> timeout) {
            const RunLimits limits = limits_of(timeout);
            const Task task = task_of(start);
            const std::optional<Simulator> state = simulator_of(start);
            return without_gil([&] {
              return state ? policy.run(*state, until, limits) : policy.run(task, until, epsilon, limits);
            });
          },
          "task"_a, nb::kw_only(), "until"_a = nb::none(), "epsilon"_a = TimeOptions().epsilon,
          "timeout"_a = nb::none(),
          "Follows it from the initial state of any task of its domain, or on from a Simulator, whose "
          "epsilon it then takes.")
      .def("__repr__", [](const Policy& policy) {
        return fmt::format("<Policy for {} of {}>", policy.covered(), counted(policy.states(), "state"));
      });
  add_copying(type);
}

}  // namespace

void bind_simulator(nb::module_& module) {
  nb::class_<SavedProblem>(module, "SavedProblem", "A state as a problem file.")
      .def_ro("text", &SavedProblem::text)
      .def_ro("losses", &SavedProblem::losses, "Empty, since a state that a file cannot hold is refused.");

  nb::class_<LoggedSimulator> type(
      module, "Simulator",
      "One state of a task, which moves on under the validator's rules. A call that "
      "raises leaves it as it was.");
  type.def(
          "__init__",
          [](LoggedSimulator* self, const Task& task, double delta, bool discrete, double epsilon) {
            new (self) LoggedSimulator(start_simulator(task, {discrete, delta, epsilon}));
          },
          "task"_a, nb::kw_only(), "delta"_a = 1.0, "discrete"_a = false, "epsilon"_a = TimeOptions().epsilon)
      .def_prop_ro("time", &Simulator::time)
      .def_prop_ro("facts", &Simulator::facts, "The true ones.")
      .def_prop_ro(
          "values",
          [](const LoggedSimulator& simulator) {
            return read_only(
                nb::cast(simulator.values()),
                "a Simulator follows its model; give readings of the world to Executive.observe");
          },
          "They are read-only.")
      .def_prop_ro("running", &Simulator::running, "The durative actions that have started and not ended.")
      .def_prop_ro("processes", &Simulator::processes, "Those whose conditions hold.")
      .def_prop_ro("goal_reached", &Simulator::goal_reached)
      .def_prop_ro("metric", &Simulator::metric)
      .def_prop_ro("plan", &Simulator::plan, "The steps so far, ending now.")
      .def_prop_ro("actions", &Simulator::actions,
                   "Every action that may ever be applicable. One with control parameters is listed with "
                   "some values; `apply` takes any.")
      .def_prop_ro("variables", &Simulator::variables, "The facts and then the fluents that can change.")
      .def(
          "numbers", [](const LoggedSimulator& simulator) { return array_of<double>(simulator.numbers()); },
          "For each of the variables, 0 or 1, or its value.")
      .def("holds", &Simulator::holds, "fact"_a)
      .def("value", &Simulator::value, "fluent"_a, "NaN if it has none.")
      .def("applicable", &Simulator::applicable, "The actions that `apply` would accept now.")
      .def("is_durative", &Simulator::is_durative, "action"_a)
      .def("why_not", &Simulator::why_not, "action"_a,
           "Why `apply` would refuse the action. Empty if it would not.")
      .def(
          "duration_bounds",
          [](const LoggedSimulator& simulator, std::string_view action) {
            const auto [shortest, longest] = simulator.duration_bounds(action);
            return std::pair(shortest, longest);
          },
          "action"_a)
      .def(
          "apply",
          [](LoggedSimulator& simulator, const std::string& action, std::optional<double> duration) {
            simulator.advance(ApplyCall(action, duration));
          },
          "action"_a, "duration"_a = nb::none(),
          "Does or starts an action, such as '(move a b)'. A duration is needed only where the domain leaves "
          "a choice.")
      .def(
          "wait", [](LoggedSimulator& simulator, double duration) { simulator.advance(WaitCall{duration}); },
          "duration"_a, "Lets time pass. It raises Error if an invariant or a constraint fails on the way.")
      .def(
          "follow",
          [](LoggedSimulator& simulator, const TimedPlan& plan, double until) {
            simulator.advance(FollowCall(plan, until));
          },
          "plan"_a, "until"_a, "Carries out the steps up to a time, at their own times.")
      .def("trace", &Simulator::trace, "The course so far.")
      .def("to_problem", &Simulator::to_problem,
           "The state as a problem, to plan on from it. Raises Error if a file cannot hold it.")
      .def("__getstate__",
           [](const LoggedSimulator& simulator) {
             const TimeOptions time = simulator.time_options();
             return LoggedSimulator::State(simulator.task(), time.discrete, time.delta, time.epsilon,
                                           simulator.calls);
           })
      .def("__setstate__",
           [](LoggedSimulator& simulator, const LoggedSimulator::State& state) {
             const auto& [task, discrete, delta, epsilon, calls] = state;
             LoggedSimulator moved = start_simulator(task, {discrete, delta, epsilon});
             for (const Call& call : calls) moved.advance(call);
             new (&simulator) LoggedSimulator(std::move(moved));
           })
      .def("__repr__", [](const LoggedSimulator& simulator) {
        return fmt::format("<Simulator at time {}>", plain_decimal(simulator.time()));
      });
  add_copying(type);

  nb::class_<LoggedSimulation>(module, "Simulation")
      .def_ro("state", &LoggedSimulation::state)
      .def_ro("failure", &LoggedSimulation::failure,
              "If the plan fails on the way, and then the state is the last before that.");
  module.def(
      "simulate",
      [](const Task& task, const AnyPlan& plan, std::optional<double> until, double delta, bool discrete,
         double epsilon) {
        const ValidateOptions options{{discrete, delta, epsilon}, false, limits_of()};
        const auto [state, failure] =
            without_gil([&] { return simulate(task, plan_of(task, plan), until, options); });
        return LoggedSimulation{{state, {FollowCall(state.plan(), state.time())}}, failure};
      },
      "task"_a, "plan"_a, nb::kw_only(), "until"_a = nb::none(), "delta"_a = 1.0, "discrete"_a = false,
      "epsilon"_a = TimeOptions().epsilon, "Carries out a plan up to a time, or to its end.");
  bind_policy(module);
}

}  // namespace skua::python
