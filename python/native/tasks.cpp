// Reading a task, and checking plans for it.

#include "planner/library/data.h"
#include "planner/library/task_data.h"
#include "python/native/simulator.h"
#include "python/native/world.h"

namespace skua::python {
namespace {

using Points = std::vector<std::pair<double, double>>;
/// Python's `Table`, whose function is the key that it is given under.
struct GivenTable {
  std::variant<Path, Points> source;
  bool linear = false;
};
using GivenTables = std::map<std::string, std::variant<GivenTable, Path, Points>>;
using GivenData =
    std::variant<std::map<std::string, Path>, std::vector<std::variant<Path, std::pair<std::string, Path>>>>;
using Defaults = std::map<std::string, double>;
using PickledTables = std::vector<std::tuple<std::string, std::string, bool, std::optional<std::string>>>;

struct TableMaker {
  FunctionTable operator()(const Path& file) const { return library::table_in(function, file.string()); }
  FunctionTable operator()(const Points& points) const {
    return FunctionTable::from_points(function, points);
  }
  FunctionTable operator()(const GivenTable& given) const {
    FunctionTable table = std::visit(*this, given.source);
    table.linear |= given.linear;
    return table;
  }
  const std::string& function;
};

struct SheetAdder {
  void operator()(const Path& file) const { sheets.push_back(library::sheet_in("", file.string())); }
  void operator()(const std::pair<std::string, Path>& named) const {
    sheets.push_back(library::sheet_in(named.first, named.second.string()));
  }
  void operator()(const std::variant_alternative_t<0, GivenData>& all) const {
    for (const auto& [name, file] : all) (*this)(std::pair(name, file));
  }
  void operator()(const std::variant_alternative_t<1, GivenData>& all) const {
    for (const auto& each : all) std::visit(*this, each);
  }
  std::vector<DataSheet>& sheets;
};

ReadOptions read_options(bool strict, bool lenient, const GivenTables& tables, const GivenData& data,
                         const Defaults& defaults) {
  ReadOptions options{.strict = strict, .lenient = lenient, .limits = limits_of(), .defaults = defaults};
  for (const auto& [function, source] : tables)
    options.tables.push_back(std::visit(TableMaker{function}, source));
  std::visit(SheetAdder{options.data}, data);
  return options;
}

}  // namespace

TimedPlan plan_of(const Task& task, const AnyPlan& plan) {
  const std::string* const text = std::get_if<std::string>(&plan);
  return text != nullptr ? task.plan_from_text(*text) : std::get<TimedPlan>(plan);
}

DurationRanges ranges_of(const Durations& durations) {
  DurationRanges ranges;
  for (const auto& [action, factors] : durations.value_or(Durations::value_type()))
    ranges[action] = {factors.first, factors.second};
  return ranges;
}

void bind_tasks(nb::module_& module) {
  nb::class_<GivenTable>(module, "Table",
                         "A CSV file or a list of (argument, value), read by steps or by lines.")
      .def(nb::init<std::variant<Path, Points>, bool>(), "source"_a, nb::kw_only(), "linear"_a = false);

  nb::class_<Task> type(module, "Task",
                        "A domain and a problem. It never changes, so any number of threads may use it.");
  type.def_static(
          "from_files",
          [](const Path& domain, const std::optional<Path>& problem, bool strict, bool lenient,
             const GivenTables& tables, const GivenData& data, const Defaults& defaults) {
            const ReadOptions options = read_options(strict, lenient, tables, data, defaults);
            return without_gil([&] { return Task::from_files(domain, problem.value_or(domain), options); });
          },
          "domain"_a, "problem"_a = nb::none(), nb::kw_only(), "strict"_a = false, "lenient"_a = false,
          "tables"_a = nb::dict(), "data"_a = nb::tuple(), "defaults"_a = nb::dict(),
          "Reads PDDL+ files, or one that holds both. With `strict`, warnings are errors. With `lenient`, a "
          "slip that needs a guess "
          "gets one. `tables`, `data` and `defaults` are as the flags --table, --data and --default: for "
          "each name, a file or a value.")
      .def_static(
          "from_text",
          [](const std::string& domain, const std::optional<std::string>& problem, bool strict, bool lenient,
             const GivenTables& tables, const GivenData& data, const Defaults& defaults) {
            const ReadOptions options = read_options(strict, lenient, tables, data, defaults);
            return without_gil([&] {
              return problem ? Task::from_text(domain, *problem, options) : Task::from_text(domain, options);
            });
          },
          "domain"_a, "problem"_a = nb::none(), nb::kw_only(), "strict"_a = false, "lenient"_a = false,
          "tables"_a = nb::dict(), "data"_a = nb::tuple(), "defaults"_a = nb::dict(),
          "As `from_files`, from strings.")
      .def_static(
          "from_world", [](NamedWorld& named) { return Task::from_world(named.world); }, "world"_a,
          "The world as it is now, without its wishes.")
      .def(
          "with_function",
          [](const Task& task, std::string_view function, const Task::External& compute) {
            return task.with_function(function, compute, limits_of());
          },
          "function"_a, "compute"_a,
          "A copy of the task in which `compute` gives the function's initial value for a list of objects, "
          "or None.")
      .def("with_values", &Task::with_values, "values"_a,
           "A copy with other initial values, as in {'(speed rover)': 2}. The copies that change the same "
           "functions "
           "share one grounding.")
      .def_prop_ro(
          "groundings", &Task::groundings,
          "How often solvers that have ended have grounded it, or any task that `with_values` links it to.")
      .def_prop_ro("warnings", &Task::warnings)
      .def_prop_ro("has_time", &Task::has_time,
                   "Whether it has durative actions, processes, events or timed effects.")
      .def_prop_ro("domain_text", &Task::domain_text)
      .def_prop_ro("problem_text", &Task::problem_text)
      .def(
          "plan_from_file", [](const Task& task, const Path& path) { return task.plan_from_file(path); },
          "path"_a, "Reads the plans of most planners.")
      .def(
          "plan_from_text", [](const Task& task, std::string_view text) { return task.plan_from_text(text); },
          "text"_a)
      .def("__getstate__",
           [](const Task& task) {
             PickledTables tables;
             for (const auto& [function, file, linear, text] : task.data().tables)
               tables.emplace_back(function, file, linear, text);
             return std::tuple(task.domain_text(), task.problem_text(), task.data().task.rests_on_guess,
                               tables, task.data().defaults,
                               std::vector(task.data().sharing.open.begin(), task.data().sharing.open.end()));
           })
      .def("__setstate__", [](Task& task, const nb::tuple& state) {
        ReadOptions options;
        for (const auto& [function, file, linear, text] :
             state.size() > 3 ? nb::cast<PickledTables>(state[3]) : PickledTables())
          options.tables.push_back({function, file, linear, text});
        const auto data = std::make_shared<Task::Data>(
            Task::from_text(nb::cast<std::string>(state[0]), nb::cast<std::string>(state[1]), options)
                .data());
        // The texts show no sign of a guess, and the copy must claim no proof that the original would not.
        data->task.rests_on_guess |= state.size() > 2 && nb::cast<bool>(state[2]);
        if (state.size() > 5) {
          data->defaults = nb::cast<Defaults>(state[4]);
          for (const std::string& name : nb::cast<std::vector<std::string>>(state[5]))
            data->sharing.open.insert(name);
        }
        new (&task) Task(data);
      });
  add_copying(type);

  module.def(
      "validate",
      [](const TaskOrState& start, const AnyPlan& plan, double delta, bool discrete, double epsilon,
         bool trace, std::optional<double> timeout) {
        const ValidateOptions options{{discrete, delta, epsilon}, trace, limits_of(timeout)};
        const Task task = task_of(start);
        const std::optional<Simulator> state = simulator_of(start);
        return without_gil([&] {
          const TimedPlan steps = plan_of(task, plan);
          return state ? validate(*state, steps, options) : validate(task, steps, options);
        });
      },
      "task"_a, "plan"_a, nb::kw_only(), "delta"_a = 1.0, "discrete"_a = false,
      "epsilon"_a = TimeOptions().epsilon, "trace"_a = false, "timeout"_a = nb::none(),
      "Checks a plan, or the text of one, from the start of a task or on from a Simulator. With `trace`, the "
      "verdict has the plan's course.");

  module.def(
      "jitter",
      [](const Task& task, const AnyPlan& plan, double most, std::size_t trials, std::uint64_t seed,
         double delta, bool discrete, double epsilon, unsigned threads, std::optional<double> timeout,
         const Durations& durations) {
        const JitterOptions options{
            trials, seed, {discrete, delta, epsilon}, threads, limits_of(timeout), ranges_of(durations)};
        return without_gil([&] { return jitter(task, plan_of(task, plan), most, options); });
      },
      "task"_a, "plan"_a, "most"_a = 0.0, nb::kw_only(), "trials"_a = JitterOptions().trials, "seed"_a = 0,
      "delta"_a = 1.0, "discrete"_a = false, "epsilon"_a = TimeOptions().epsilon, "threads"_a = 0,
      "timeout"_a = nb::none(), "durations"_a = nb::none(),
      "In each trial, moves every start and end at random by up to `most`, never before 0, and validates the "
      "plan. With `durations={'move': (1, 1.3)}`, each move takes between those factors of its duration; '*' "
      "stands for the other actions.");
}

}  // namespace skua::python
