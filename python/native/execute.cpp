// The executive, and a simulated world to try it in.

#include <mutex>

#include <fmt/format.h>
#include <skua/execute.h>

#include "python/native/binding.h"
#include "support/text.h"

namespace skua::python {
namespace {

using Ranges = std::map<std::string, std::pair<double, double>>;
/// One deviation for all that flows, or one for each function.
using AnyNoise = std::variant<double, std::map<std::string, double>>;
using AnyStep = std::variant<TimedStep, std::string>;
using TimedFacts = std::vector<std::pair<double, std::string>>;
using Texts = std::vector<std::string>;

Noise noise_of(const AnyNoise& noise) {
  return noise.index() == 0 ? Noise{std::get<0>(noise)} : Noise{0, std::get<1>(noise)};
}

std::string name_of_step(const AnyStep& step) {
  return step.index() == 0 ? std::get<0>(step).text() : std::get<1>(step);
}

std::vector<Report::TimedFact> timed_facts_of(const TimedFacts& pairs) {
  std::vector<Report::TimedFact> facts;
  for (const auto& [time, effect] : pairs) facts.push_back({time, effect});
  return facts;
}

/// Planning lets other threads run, and they may report meanwhile, so they take turns.
struct SharedExecutive {
  Executive executive;
  std::unique_ptr<std::mutex> mutex = std::make_unique<std::mutex>();

  template <class Work>
  auto with(const Work& work) {
    return without_gil([&] {
      const std::scoped_lock lock(*mutex);
      return std::invoke(work, executive);
    });
  }
  void tell(const Report& report) {
    with([&](Executive& self) { self.tell(report); });
  }
};

template <auto kMember>
auto locked(SharedExecutive& self) {
  return self.with(kMember);
}

template <Texts Report::*kList>
void tell_of_step(SharedExecutive& self, const AnyStep& step, std::optional<double> time) {
  Report report{time};
  report.*kList = {name_of_step(step)};
  self.tell(report);
}

void bind_reports(nb::module_& module) {
  nb::class_<Report>(module, "Report", "All that has become known at one time.")
      .def(
          "__init__",
          [](Report* self, std::optional<double> time, const Texts& started, const Texts& ended,
             const Texts& failed, const std::map<std::string, bool>& facts,
             const std::map<std::string, double>& values, bool lists_all_facts,
             const std::map<std::string, std::string>& objects, const Texts& goals,
             const Texts& cancelled_goals, const TimedFacts& timed, const TimedFacts& cancelled_timed) {
            new (self) Report{time,
                              started,
                              ended,
                              failed,
                              facts,
                              values,
                              lists_all_facts,
                              objects,
                              goals,
                              cancelled_goals,
                              timed_facts_of(timed),
                              timed_facts_of(cancelled_timed)};
          },
          "time"_a = nb::none(), nb::kw_only(), "started"_a = Texts(), "ended"_a = Texts(),
          "failed"_a = Texts(), "facts"_a = nb::dict(), "values"_a = nb::dict(), "lists_all_facts"_a = false,
          "objects"_a = nb::dict(), "goals"_a = Texts(), "cancelled_goals"_a = Texts(),
          "timed"_a = TimedFacts(), "cancelled_timed"_a = TimedFacts())
      .def_ro("time", &Report::time)
      .def_ro("started", &Report::started)
      .def_ro("ended", &Report::ended)
      .def_ro("failed", &Report::failed)
      .def_ro("facts", &Report::facts)
      .def_ro("values", &Report::values);
  nb::class_<Due>(module, "Due", "What to do now. A step stays due until it is reported.")
      .def(nb::init<std::vector<TimedStep>, std::vector<TimedStep>>(), "start"_a = nb::list(),
           "stop"_a = nb::list())
      .def_ro("start", &Due::start)
      .def_ro("stop", &Due::stop, "Running steps whose duration the domain leaves to the plan.")
      .def("__repr__", [](const Due& due) {
        return fmt::format("<Due: {} to start, {} to stop>", due.start.size(), due.stop.size());
      });
  nb::class_<Notice>(module, "Notice", "Something that the executive has done or found, with its reason.")
      .def_ro("time", &Notice::time)
      .def_prop_ro(
          "kind", [](const Notice& notice) { return name(notice.kind); },
          "'retimed', 'repaired', 'replanned', 'gave_up', 'took_up', 'fitted' or 'warning'.")
      .def_ro("text", &Notice::text)
      .def_ro("dropped", &Notice::dropped)
      .def_ro("added", &Notice::added)
      .def("__repr__", [](const Notice& notice) {
        return fmt::format("<Notice at {:g}, {}: {}>", notice.time, name(notice.kind), notice.text);
      });
}

void make_executive(SharedExecutive* self, const Task& task, const std::optional<AnyPlan>& plan,
                    const Ranges& durations, const AnyNoise& noise, double lead, double effort, bool learns,
                    bool repairs, double delta, double epsilon, std::uint64_t seed, unsigned threads,
                    std::optional<double> timeout, std::optional<double> memory) {
  ExecuteOptions options{{false, delta, epsilon},
                         ranges_of(durations),
                         noise_of(noise),
                         lead,
                         effort,
                         learns,
                         repairs,
                         seed,
                         threads,
                         limits_of(timeout, memory)};
  new (self) SharedExecutive{without_gil(
      [&] { return Executive(task, plan ? std::optional(plan_of(task, *plan)) : std::nullopt, options); })};
}

void bind_executive(nb::module_& module) {
  using Self = SharedExecutive;
  nb::class_<Self>(module, "Executive",
                   "Says what is due, is told what happens, and keeps a plan that reaches the goal from "
                   "there. Any thread may call it.")
      .def("__init__", make_executive, "task"_a, "plan"_a = nb::none(), nb::kw_only(),
           "durations"_a = Ranges(), "noise"_a = 0.0, "lead"_a = 0.0, "effort"_a = 1.0, "learns"_a = true,
           "repairs"_a = true, "delta"_a = 1.0, "epsilon"_a = TimeOptions().epsilon, "seed"_a = 0,
           "threads"_a = 0, "timeout"_a = nb::none(), "memory"_a = nb::none())
      .def(
          "due",
          [](Self& self, std::optional<double> time) {
            return self.with([&](Executive& it) { return it.due(time); });
          },
          "time"_a = nb::none(), "Moves the clock on, looks ahead, and mends the plan if it no longer holds.")
      .def("tell", &Self::tell, "report"_a)
      .def("started", tell_of_step<&Report::started>, "step"_a, "time"_a = nb::none())
      .def("ended", tell_of_step<&Report::ended>, "step"_a, "time"_a = nb::none())
      .def("failed", tell_of_step<&Report::failed>, "step"_a, "time"_a = nb::none())
      .def(
          "observe",
          [](Self& self, const std::map<std::string, double>& values,
             const std::map<std::string, bool>& facts,
             std::optional<double> time) { self.tell({.time = time, .facts = facts, .values = values}); },
          "values"_a = nb::dict(), "facts"_a = nb::dict(), "time"_a = nb::none())
      .def_prop_ro(
          "status", [](Self& self) { return name(self.with(&Executive::status)); },
          "'running', 'done' or 'gave_up'.")
      .def_prop_ro("next_time", locked<&Executive::next_time>,
                   "When to ask again, or None if it only waits for reports.")
      .def_prop_ro("given_up", locked<&Executive::given_up>)
      .def_prop_ro("time", locked<&Executive::time>)
      .def_prop_ro("plan", locked<&Executive::plan>, "The steps that have yet to start.")
      .def_prop_ro("running", locked<&Executive::running>)
      .def_prop_ro("done", locked<&Executive::done>, "The steps that have ended well.")
      .def_prop_ro("facts", locked<&Executive::facts>)
      .def_prop_ro("values", locked<&Executive::values>)
      .def_prop_ro("notices", locked<&Executive::notices>)
      .def_prop_ro("retimings", [](Self& self) { return self.with(&Executive::counts).retimings; })
      .def_prop_ro("repairs", [](Self& self) { return self.with(&Executive::counts).repairs; })
      .def_prop_ro("replans", [](Self& self) { return self.with(&Executive::counts).replans; })
      .def_prop_ro("max_response_seconds",
                   [](Self& self) { return self.with(&Executive::counts).max_response_seconds; })
      .def_prop_ro(
          "fitted",
          [](Self& self) {
            std::map<std::string, double> values;
            for (const auto& [name, constant] : self.with(&Executive::fitted)) values[name] = constant.value;
            return values;
          },
          "The constants that it has changed to fit the readings.")
      .def_prop_ro(
          "durations",
          [](Self& self) {
            Ranges ranges;
            for (const auto& [action, range] : self.with(&Executive::durations))
              ranges[action] = {range.least, range.most};
            return ranges;
          },
          "The ranges that it plans for, given or learnt.")
      .def("log_plan", locked<&Executive::log_plan>, "The steps, unfinished ones too, as `fit` takes them.")
      .def("log_csv", locked<&Executive::log_csv>, "The readings, as `fit` takes them.")
      .def("replay_html", locked<&Executive::replay_html>);
}

}  // namespace

void bind_execution(nb::module_& module) {
  bind_reports(module);
  bind_executive(module);
  nb::class_<SimulatedWorld>(module, "SimulatedWorld",
                             "A world to try an executive in, which follows a task of its own.")
      .def(
          "__init__",
          [](SimulatedWorld* self, const Task& truth, double overrun, double observe_every,
             const AnyNoise& noise, std::uint64_t seed) {
            new (self) SimulatedWorld(truth, {overrun, observe_every, noise_of(noise), seed, limits_of()});
          },
          "truth"_a, nb::kw_only(), "overrun"_a = 0.0, "observe_every"_a = 1.0, "noise"_a = 0.0, "seed"_a = 0)
      .def("carry_out", &SimulatedWorld::carry_out, "due"_a)
      .def("wait", &SimulatedWorld::wait, "until"_a = nb::none(),
           "Lets time pass until a step ends or fails, the state is observed, or `until` has come.")
      .def("observe", &SimulatedWorld::observe, "The state, out of turn.")
      .def("change", &SimulatedWorld::change, "report"_a,
           "Takes on its objects, facts, values, goals and timed facts.")
      .def_prop_ro("time", &SimulatedWorld::time)
      .def_prop_ro("goal_reached", &SimulatedWorld::goal_reached)
      .def_prop_ro("metric", &SimulatedWorld::metric)
      .def_prop_ro("done", &SimulatedWorld::done, "The steps that have ended well.")
      .def_prop_ro("failures", &SimulatedWorld::failures)
      .def_prop_ro("is_lost", &SimulatedWorld::is_lost, "A constraint has been broken.");
}

}  // namespace skua::python
