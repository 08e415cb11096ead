#include <algorithm>

#include <fmt/ranges.h>

#include "python/native/binding.h"
#include "support/text.h"

namespace skua::python {
namespace {

using LentState = Lent<SearchState>;
using Estimate = nb::typed<nb::callable, double(LentState)>;

/// A result that can write and trace its own plan.
struct Answer : Result {
  Task task;
  TimeOptions time;
};

std::string summary_of(const Answer& answer) {
  if (!answer) return std::string(name(answer.status));
  return fmt::format("solved, with {}{}", counted(answer.plan.steps.size(), "step"),
                     answer.metric ? " and the metric " + rounded_decimal(*answer.metric) : "");
}

std::string full_text_of(const Answer& answer) {
  if (answer) return write_plan(answer.task, answer);
  if (!answer.closest || answer.closest->unreached_goals.empty())
    return fmt::format("No plan: {}\n", name(answer.status));
  return fmt::format("No plan: {}\nThe closest plan misses {}\n{}\n", name(answer.status),
                     fmt::join(answer.closest->unreached_goals, ", "), answer.closest->explanation);
}

Aim aim_of(bool first, bool anytime, bool optimal) {
  if (std::ranges::count(std::array{first, anytime, optimal}, true) > 1)
    throw Error("'first', 'anytime' and 'optimal' exclude each other");
  return first ? Aim::first : anytime ? Aim::anytime : optimal ? Aim::optimal : Aim::good;
}

/// What Python shows of an answer, but for its task and its status.
auto members_of(auto& answer) {
  return std::tie(answer.plan, answer.metric, answer.goal_undone_at, answer.violated, answer.is_maximised,
                  answer.is_optimal, answer.is_optimal_at_step, answer.unproved_since, answer.alternatives,
                  answer.statistics, answer.warnings, answer.closest, answer.fatal_events, answer.survival,
                  answer.time.discrete, answer.time.delta, answer.time.epsilon);
}

auto state_of(const Answer& answer) {
  return std::make_tuple(answer.task, static_cast<int>(answer.status), copies_of(members_of(answer)));
}

void restore(Answer& answer, const std::invoke_result_t<decltype(state_of), const Answer&>& state) {
  const auto& [task, status, members] = state;
  members_of(*new (&answer) Answer{{}, task, {}}) = members;
  answer.status = static_cast<Outcome>(status);
}

void bind_results(nb::module_& module) {
  nb::class_<Statistics> statistics(module, "Statistics", "The size of a search.");
  add_pickling(statistics,
               [](auto& each) { return std::tie(each.expanded, each.stored, each.delta, each.search_time); });
  statistics.def_ro("expanded", &Statistics::expanded)
      .def_ro("stored", &Statistics::stored)
      .def_ro("delta", &Statistics::delta, "The finest step that was tried.")
      .def_prop_ro("search_seconds", [](const Statistics& each) { return each.search_time.count(); });
  nb::class_<Solution> solutions(module, "Solution", "A plan that the validator has accepted.");
  add_pickling(solutions, [](auto& each) {
    return std::tie(each.plan, each.metric, each.goal_undone_at, each.violated);
  });
  solutions.def_ro("plan", &Solution::plan, "Empty if there is none.")
      .def_ro("metric", &Solution::metric)
      .def_ro("violated", &Solution::violated, "How often each preference is violated.")
      .def_ro("goal_undone_at", &Solution::goal_undone_at,
              "The time of a later timed effect that leaves the goal false.");
  nb::class_<Closest> closest(module, "Closest", "The plan that came nearest to the goal.");
  add_pickling(closest,
               [](auto& each) { return std::tie(each.plan, each.unreached_goals, each.explanation); });
  closest.def_ro("plan", &Closest::plan)
      .def_ro("unreached_goals", &Closest::unreached_goals)
      .def_ro("explanation", &Closest::explanation);
  nb::class_<Answer, Solution>(module, "Result", "What `solve` has found. It is true if that is a plan.")
      .def_prop_ro(
          "status", [](const Answer& answer) { return name(answer.status); },
          "'solved', 'unsolvable' (proved), 'exhausted' (not proved), 'timeout', 'memory' or 'interrupted'.")
      .def_ro("maximised", &Answer::is_maximised)
      .def_ro("optimal", &Answer::is_optimal, "It is proved that no better plan exists.")
      .def_ro("optimal_at_step", &Answer::is_optimal_at_step,
              "No better plan has its decisions where the step allows them.")
      .def_ro("unproved_since", &Answer::unproved_since,
              "Why there may be a plan, or a better one, that was not found.")
      .def_ro("alternatives", &Answer::alternatives, "The other plans that `plans` asked for.")
      .def_ro("statistics", &Answer::statistics)
      .def_ro("warnings", &Answer::warnings)
      .def_ro("closest", &Answer::closest, "Without a plan.")
      .def_ro("fatal_events", &Answer::fatal_events,
              "Without a plan: the events that ended branches, with how many.")
      .def_ro("survival", &Answer::survival, "If no plan has the slack: how the closest one fares.")
      .def(
          "trace",
          [](const Answer& answer) {
            const ValidateOptions options{answer.time, true, limits_of()};
            return without_gil([&] {
              return validate(answer.task, answer.closest ? answer.closest->plan : answer.plan, options)
                  .trace.value();
            });
          },
          "The course of the plan or, without one, of the closest.")
      .def("__getstate__", state_of)
      .def("__setstate__", restore)
      .def("__bool__", [](const Answer& answer) { return static_cast<bool>(answer); })
      .def("__str__", full_text_of)
      .def("__repr__", [](const Answer& answer) { return fmt::format("<Result {}>", summary_of(answer)); })
      .def("_repr_html_", [](const Answer& answer) {
        return answer ? fmt::format("<p>{}</p>{}", summary_of(answer), html_of(answer.plan))
                      : fmt::format("<pre>{}</pre>", escape_xml(full_text_of(answer)));
      });
}

}  // namespace

Search search_named(std::string_view name) {
  const std::vector<std::string> names{"auto", "bfs", "dfs", "gbfs", "astar"};
  return static_cast<Search>(place_among(name, names));
}

void bind_solving(nb::module_& module) {
  bind_results(module);
  nb::class_<std::stop_source>(module, "Stop", "Ends a search from another thread, or from a callback.")
      .def(nb::init<>())
      .def(
          "request", [](std::stop_source& stop) { stop.request_stop(); },
          "The search returns its best plan so far, or the status 'interrupted'.");
  nb::class_<LentState>(
      module, "SearchState",
      "A state as a heuristic sees it. What cannot bear on the goal keeps its initial value.")
      .def(
          "holds", [](const LentState& lent, std::string_view fact) { return lent.get().holds(fact); },
          "fact"_a)
      .def(
          "value", [](const LentState& lent, std::string_view fluent) { return lent.get().value(fluent); },
          "fluent"_a, "NaN if it has none.");

  const auto run =
      [](const Task& task, std::optional<double> timeout, std::optional<double> memory, double delta,
         bool discrete, double epsilon, std::optional<double> horizon, int refinements,
         std::string_view search, const std::optional<std::variant<std::string, Estimate>>& heuristic,
         const std::optional<nb::typed<nb::callable, bool(LentState, std::string)>>& prefers, bool first,
         bool anytime, bool optimal, std::size_t plans, double slack, std::uint64_t seed, unsigned threads,
         const std::optional<nb::typed<nb::callable, nb::object(Answer)>>& on_plan,
         const std::optional<nb::typed<nb::callable, nb::object(Statistics)>>& on_progress,
         const std::stop_source* stop) {
        SolveOptions options{.search = search_named(search),
                             .aim = aim_of(first, anytime, optimal),
                             .plans = plans,
                             .time = {discrete, delta, epsilon},
                             .horizon = horizon,
                             .refinements = refinements,
                             .threads = threads,
                             .limits = limits_of(timeout, memory),
                             .slack = slack,
                             .seed = seed};
        if (stop != nullptr) options.limits.cancel = stop->get_token();
        // The callbacks hold plain references, since the library copies them without the GIL.
        if (const Estimate* const estimate = heuristic ? std::get_if<Estimate>(&*heuristic) : nullptr) {
          options.heuristic = {"python", [estimate](const SearchState& state) {
                                 return LentState::call<double>(*estimate, state);
                               }};
          options.threads = 1;  // More would only wait for the GIL.
        } else if (heuristic) {
          options.heuristic.name = std::get<std::string>(*heuristic);
        }
        if (prefers && !options.heuristic.estimate)
          throw Error("'prefers' needs a heuristic that is written in Python");
        if (prefers)
          options.heuristic.prefers = [&](const SearchState& state, const std::string& action) {
            return LentState::call<bool>(*prefers, state, action);
          };
        if (on_plan)
          options.on_plan = [&](const Result& better) {
            const nb::gil_scoped_acquire gil;
            (*on_plan)(Answer{better, task, options.time});
          };
        if (on_progress)
          options.on_progress = [&](Statistics now) {
            const nb::gil_scoped_acquire gil;
            (*on_progress)(nb::cast(now, nb::rv_policy::copy));
          };
        return Answer{without_gil([&] { return solve(task, options); }), task, options.time};
      };
  module.def(
      "solve", run, "task"_a, nb::kw_only(), "timeout"_a = nb::none(), "memory"_a = nb::none(),
      "delta"_a = 1.0, "discrete"_a = false, "epsilon"_a = TimeOptions().epsilon, "horizon"_a = nb::none(),
      "refinements"_a = SolveOptions().refinements, "search"_a = "auto", "heuristic"_a = nb::none(),
      "prefers"_a = nb::none(), "first"_a = false, "anytime"_a = false, "optimal"_a = false, "plans"_a = 1,
      "slack"_a = 0.0, "seed"_a = 0, "threads"_a = 0, "on_plan"_a = nb::none(), "on_progress"_a = nb::none(),
      "stop"_a = nb::none(),
      R"(Finds a plan. The keywords are the flags of `skua plan`: `timeout` is in seconds, and `memory` in MB beyond what the process holds now.

`heuristic` is one of skua's by name, or a function that gives a state's distance to the goal, or infinity for a dead end.
With the latter, `prefers(state, action)` may say which actions to try first. `on_plan` gets each better plan, and
`on_progress` the statistics ten times a second. The search releases the GIL, and Ctrl-C raises KeyboardInterrupt.)");
}

}  // namespace skua::python
