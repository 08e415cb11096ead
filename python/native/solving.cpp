#include <algorithm>
#include <list>
#include <thread>

#include <fmt/ranges.h>

#include "python/native/simulator.h"
#include "support/text.h"

namespace skua::python {
namespace {

using LentState = Lent<SearchState>;
using Estimate = nb::typed<nb::callable, double(LentState)>;

/// A result that can write and trace its own plan.
struct Answer : Result {
  Task task;
  TimeOptions time;
  std::vector<TimedStep> past{};  ///< The steps before the state that it was planned from.
};

std::string summary_of(const Answer& answer) {
  if (!answer) return std::string(name(answer.status));
  return fmt::format("solved, with {}{}", counted(answer.plan.steps.size(), "step"),
                     answer.metric ? " and the metric " + rounded_decimal(*answer.metric) : "");
}

std::string full_text_of(const Answer& answer) {
  if (answer) return write_plan(answer.task, answer);
  std::string text = fmt::format("No plan: {}\n", name(answer.status));
  if (!answer.reason.empty()) text += fmt::format("Reason: {}\n", answer.reason);
  if (!answer.closest || answer.closest->unreached_goals.empty()) return text;
  return fmt::format("{}The closest plan misses {}\n{}\n", text,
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
                  answer.bound, answer.is_optimal, answer.is_optimal_at_step, answer.unproved_since,
                  answer.alternatives, answer.statistics, answer.warnings, answer.closest,
                  answer.fatal_events, answer.survival, answer.time.discrete, answer.time.delta,
                  answer.time.epsilon, answer.past, answer.gap, answer.reason, answer.conflicting_goals,
                  answer.changes, answer.repair);
}

auto state_of(const Answer& answer) {
  return std::make_tuple(answer.task, static_cast<int>(answer.status), copies_of(members_of(answer)));
}

void restore(Answer& answer, const std::invoke_result_t<decltype(state_of), const Answer&>& state) {
  const auto& [task, status, members] = state;
  members_of(*new (&answer) Answer{{}, task, {}}) = members;
  answer.status = static_cast<Outcome>(status);
}

void bind_repair(nb::module_& module) {
  using Repair = Result::Repair;
  nb::class_<Repair::Shift> shift(module, "Shift", "A step with another time, duration or control value.");
  add_pickling(shift, [](auto& each) { return std::tie(each.before, each.after); });
  shift.def_ro("before", &Repair::Shift::before).def_ro("after", &Repair::Shift::after);
  using State = std::tuple<int, std::vector<TimedStep>, std::vector<TimedStep>, std::vector<Repair::Shift>>;
  nb::class_<Repair>(module, "Changes", "How a plan differs from the one that `from_` gave.")
      .def_prop_ro(
          "means", [](const Repair& each) { return name(each.means); },
          "What that plan needed: 'kept' (nothing), 'retimed', 'repaired' or 'replanned'.")
      .def_ro("dropped", &Repair::dropped)
      .def_ro("added", &Repair::added)
      .def_ro("shifted", &Repair::shifted)
      .def("__getstate__",
           [](const Repair& each) {
             return State(static_cast<int>(each.means), each.dropped, each.added, each.shifted);
           })
      .def("__setstate__", [](Repair& each, const State& state) {
        const auto& [means, dropped, added, shifted] = state;
        new (&each) Repair{static_cast<Repair::Means>(means), dropped, added, shifted};
      });
}

void bind_results(nb::module_& module) {
  bind_repair(module);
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
      .def_ro("bound", &Answer::bound, "No valid plan has a better metric. None if no bound is known.")
      .def_ro(
          "gap", &Answer::gap,
          "The difference between the metric and the bound, as a share of the metric. None without either.")
      .def_ro("reason", &Answer::reason, "If it is unsolvable: what is short, where the proof can tell.")
      .def_ro("conflicting_goals", &Answer::conflicting_goals,
              "If it is unsolvable: some parts of the goal that no plan reaches together.")
      .def_ro("changes", &Answer::changes, "With `from_`: the steps dropped plus the steps added.")
      .def_ro("repair", &Answer::repair, "With `from_`: which those are, and the steps that were shifted.")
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
            TimedPlan whole = answer.plan;
            whole.steps.insert(whole.steps.begin(), answer.past.begin(), answer.past.end());
            if (answer.closest) whole = answer.closest->plan;
            return without_gil([&] { return validate(answer.task, whole, options).trace.value(); });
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

using Prefers = nb::typed<nb::callable, bool(LentState, std::string)>;
using OnPlan = nb::typed<nb::callable, nb::object(Answer)>;
using OnProgress = nb::typed<nb::callable, nb::object(Statistics)>;

Answer filled(Answer answer, Result result) {
  static_cast<Result&>(answer) = std::move(result);
  return answer;
}

/// The arguments of `solve`.
struct SolveCall {
  /// With no result yet.
  Answer blank() const {
    return state ? Answer{{}, task, state->time_options(), state->plan().steps}
                 : Answer{{}, task, options.time};
  }

  Task task;
  std::optional<Simulator> state;
  SolveOptions options;
  /// The options point at these, since the library copies its callbacks without the GIL.
  std::list<nb::callable> callbacks{};
};

void add_heuristic(SolveCall& call, const std::optional<std::variant<std::string, Estimate>>& heuristic,
                   const std::optional<Prefers>& prefers) {
  Heuristic& chosen = call.options.heuristic;
  if (const Estimate* const estimate = heuristic ? std::get_if<Estimate>(&*heuristic) : nullptr) {
    chosen = {"python", [&kept = call.callbacks.emplace_back(*estimate)](const SearchState& state) {
                return LentState::call<double>(kept, state);
              }};
    call.options.threads = 1;  // More would only wait for the GIL.
  } else if (heuristic) {
    chosen.name = std::get<std::string>(*heuristic);
  }
  if (!prefers) return;
  if (!chosen.estimate) throw Error("'prefers' needs a heuristic that is written in Python");
  chosen.prefers = [&kept = call.callbacks.emplace_back(*prefers)](const SearchState& state,
                                                                   const std::string& action) {
    return LentState::call<bool>(kept, state, action);
  };
}

std::function<void(const Result&)> passing_answers(SolveCall& call, const OnPlan& callback) {
  return [&kept = call.callbacks.emplace_back(callback), blank = call.blank()](const Result& result) {
    const nb::gil_scoped_acquire gil;
    kept(filled(blank, result));
  };
}

/// Makes a function of a SolveCall into one of the keywords that `with_keywords` lists.
template <class Use>
auto taking_keywords(Use use) {
  return
      [use](const TaskOrState& start, std::optional<double> timeout, std::optional<double> memory,
            double delta, bool discrete, double epsilon, std::optional<double> horizon, int refinements,
            std::string_view search, const std::optional<std::variant<std::string, Estimate>>& heuristic,
            const std::optional<Prefers>& prefers, bool first, bool anytime, bool optimal, std::size_t plans,
            double slack, std::uint64_t seed, unsigned threads, const std::optional<AnyPlan>& from,
            const std::optional<std::map<std::string, double>>& set, const std::optional<OnPlan>& on_plan,
            const std::optional<OnProgress>& on_progress, const std::stop_source* stop,
            std::optional<double> gap, const std::optional<OnPlan>& on_bound, const Durations& durations) {
        SolveCall call{task_of(start),
                       simulator_of(start),
                       {.search = search_named(search),
                        .aim = aim_of(first, anytime, optimal),
                        .plans = plans,
                        .time = {discrete, delta, epsilon},
                        .horizon = horizon,
                        .refinements = refinements,
                        .threads = threads,
                        .limits = limits_of(timeout, memory),
                        .slack = slack,
                        .seed = seed,
                        .gap = gap}};
        SolveOptions& options = call.options;
        if (const std::string* const text = from ? std::get_if<std::string>(&*from) : nullptr) {
          options.from = old_plan_from_text(call.task, *text);
        } else if (from) {
          options.from = std::get<TimedPlan>(*from);
        }
        options.durations = ranges_of(durations);
        if (set) options.set = *set;
        if (stop != nullptr) options.limits.cancel = stop->get_token();
        add_heuristic(call, heuristic, prefers);
        if (on_plan) options.on_plan = passing_answers(call, *on_plan);
        if (on_bound) options.on_bound = passing_answers(call, *on_bound);
        if (on_progress)
          options.on_progress = [&kept = call.callbacks.emplace_back(*on_progress)](Statistics now) {
            const nb::gil_scoped_acquire gil;
            kept(nb::cast(now, nb::rv_policy::copy));
          };
        return use(std::move(call));
      };
}

template <class Define>
void with_keywords(const Define& define) {
  define("task"_a, nb::kw_only(), "timeout"_a = nb::none(), "memory"_a = nb::none(), "delta"_a = 1.0,
         "discrete"_a = false, "epsilon"_a = TimeOptions().epsilon, "horizon"_a = nb::none(),
         "refinements"_a = SolveOptions().refinements, "search"_a = "auto", "heuristic"_a = nb::none(),
         "prefers"_a = nb::none(), "first"_a = false, "anytime"_a = false, "optimal"_a = false, "plans"_a = 1,
         "slack"_a = 0.0, "seed"_a = 0, "threads"_a = 0, "from_"_a = nb::none(), "set"_a = nb::none(),
         "on_plan"_a = nb::none(), "on_progress"_a = nb::none(), "stop"_a = nb::none(), "gap"_a = nb::none(),
         "on_bound"_a = nb::none(), "durations"_a = nb::none());
}

/// A solver that refuses a second caller while it works without the GIL.
class StepwiseSolver {
 public:
  explicit StepwiseSolver(SolveCall call)
      : call_(std::move(call)),
        solver_(call_.state ? Solver(*call_.state, call_.options) : Solver(call_.task, call_.options)) {}

  bool advance(std::size_t work) {
    return work_alone([&] { return solver_.advance(work); });
  }
  void offer(const AnyPlan& plan) {
    const TimedPlan offered = plan_of(call_.task, plan);
    work_alone([&] { solver_.offer(offered); });
  }
  Answer result() const { return filled(call_.blank(), idle().result()); }
  /// Its own callbacks may read it, since it is then between two batches.
  const Solver& idle() const {
    if (worker_ && worker_ != std::this_thread::get_id())
      throw Error("the solver is at work on another thread");
    return solver_;
  }

 private:
  template <class Work>
  std::invoke_result_t<Work> work_alone(const Work& work) {
    if (worker_) throw Error("the solver is at work already");
    worker_ = std::this_thread::get_id();
    const std::unique_ptr<StepwiseSolver, void (*)(StepwiseSolver*)> claim(
        this, [](StepwiseSolver* each) { each->worker_.reset(); });
    return without_gil(work);
  }

  SolveCall call_;
  Solver solver_;
  std::optional<std::thread::id> worker_;
};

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

  nb::class_<Parameter>(module, "Parameter", "A tuned number of the solver, which the keyword `set` changes.")
      .def_ro("name", &Parameter::name)
      .def_ro("default", &Parameter::default_value)
      .def_ro("least", &Parameter::least)
      .def_ro("most", &Parameter::most)
      .def_ro("help", &Parameter::help);
  module.def("parameters", parameters);

  nb::class_<StepwiseSolver> solver(
      module, "Solver",
      "`solve`, a little at a time. It takes the same keywords, but for `slack` and `durations`.");
  with_keywords([&](const auto&... keywords) {
    solver.def(nb::new_(taking_keywords([](SolveCall call) { return new StepwiseSolver(std::move(call)); })),
               keywords...);
  });
  solver
      .def("advance", &StepwiseSolver::advance, "work"_a = Solver::kWorkPerSecond / 100,
           "Goes on for about this much work, of which 100,000,000 take about a second. True once nothing is "
           "left to do.")
      .def("offer", &StepwiseSolver::offer, "plan"_a,
           "Gives it a plan to improve. Raises Error if the plan is invalid.")
      .def_prop_ro(
          "best", [](const StepwiseSolver& each) { return each.idle().best(); },
          "None until there is a plan.")
      .def_prop_ro(
          "bound", [](const StepwiseSolver& each) { return each.idle().bound(); },
          "No valid plan has a better metric. None if no bound is known.")
      .def_prop_ro(
          "gap", [](const StepwiseSolver& each) { return each.idle().gap(); },
          "Between the best plan and the bound, as a share of the metric. None without either.")
      .def("result", &StepwiseSolver::result, "As things stand.");

  const auto run = [](const SolveCall& call) {
    return filled(call.blank(), without_gil([&] {
                    return call.state ? solve(*call.state, call.options) : solve(call.task, call.options);
                  }));
  };
  with_keywords([&](const auto&... keywords) {
    module.def(
        "solve", taking_keywords(run), keywords...,
        R"(Finds a plan. The keywords are the flags of `skua plan`: `timeout` is in seconds, and `memory` in MB beyond what the process holds now.

Given a Simulator in place of a task, it plans on from that state, with its rules of time.

`from_` is a plan to start from, which is repaired if it no longer holds, and `set` maps names of `parameters()` to values. `gap=0.01` goes on until
the plan is proved to be within 1% of the best. With `durations={'move': (1, 1.3)}`, the plan holds if each move takes
between those factors of its duration.

`heuristic` is one of skua's by name, or a function that gives a state's distance to the goal, or infinity for a dead end.
With the latter, `prefers(state, action)` may say which actions to try first. `on_plan` gets each better plan, `on_bound` the
best plan when its bound has changed, and `on_progress` the statistics ten times a second. The search releases the GIL, and Ctrl-C raises KeyboardInterrupt.)");
  });
}

}  // namespace skua::python
