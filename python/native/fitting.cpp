// Fitting constants to the record of a run.

#include "planner/library/fitting.h"

#include <fmt/format.h>

#include "planner/library/task_data.h"
#include "python/native/binding.h"

namespace skua::python {
namespace {

using ReadingRows = std::vector<std::tuple<double, std::string, double>>;

/// A string is the text itself if it has one of the marks, and otherwise a path.
template <class Given>
SourcePtr source_of_record(const Given& given, const char* name, std::string_view marks) {
  const std::string* const text = std::get_if<std::string>(&given);
  std::error_code ignored;
  if (text != nullptr && (text->empty() || text->find_first_of(marks) != std::string::npos) &&
      !std::filesystem::exists(*text, ignored))
    return make_source(name, *text);
  return library::with_plain_errors(
      [&] { return load_source(text != nullptr ? Path(*text) : std::get<Path>(given)); });
}

Fit fit_any(const Task& task, const std::variant<TimedPlan, std::string, Path>& plan,
            const std::variant<std::string, Path, ReadingRows>& log, const FitOptions& options) {
  std::variant<TimedPlan, SourcePtr> done;
  if (const TimedPlan* steps = std::get_if<TimedPlan>(&plan)) {
    done = *steps;
  } else {
    done = source_of_record(plan, "the plan", "(\n");
  }
  const ReadingRows* const rows = std::get_if<ReadingRows>(&log);
  if (rows == nullptr)
    return library::fit_record(task, done, source_of_record(log, "the log", "\n"), options);
  std::vector<FluentReading> readings;
  for (const auto& [time, fluent, value] : *rows) readings.push_back({time, fluent, value});
  return library::fit_record(task, done, readings, options);
}

}  // namespace

void bind_fitting(nb::module_& module) {
  nb::class_<Fit> type(
      module, "Fit", "What a log says about a task. Its `str` is a summary, and a notebook shows its plot.");
  nb::class_<Fit::Estimate>(type, "Estimate")
      .def_ro("value", &Fit::Estimate::value)
      .def_ro("was", &Fit::Estimate::was)
      .def_ro("error", &Fit::Estimate::error, "One standard deviation, if the right numbers have been named.")
      .def("__repr__", [](const Fit::Estimate& each) {
        return fmt::format("<Estimate {} +/- {}, was {}>", each.value, each.error, each.was);
      });
  nb::class_<Fit::Sensor>(type, "Sensor", "How the readings of one fluent compare with the mended model.")
      .def_ro("readings", &Fit::Sensor::readings)
      .def_ro("outliers", &Fit::Sensor::outliers)
      .def_ro("noise", &Fit::Sensor::noise, "A standard deviation.")
      .def_ro("misfit", &Fit::Sensor::misfit, "The size of the usual difference from the model.")
      .def_ro("departs_at", &Fit::Sensor::departs_at, "Set if the model does not account for them.");
  nb::class_<Fit::Overrun>(type, "Overrun",
                           "The steps of one action that did not take as long as the model says.")
      .def_ro("steps", &Fit::Overrun::steps)
      .def_ro("least", &Fit::Overrun::least, "As a share of the modelled duration.")
      .def_ro("most", &Fit::Overrun::most);
  nb::class_<Fit::Learnt>(type, "Learnt", "What the rates lack, where no constants explain the log.")
      .def_ro("task", &Fit::Learnt::task, "With the processes, and the values that go with them.")
      .def_ro("terms", &Fit::Learnt::terms, "In words.")
      .def_ro("processes", &Fit::Learnt::processes, "In PDDL.")
      .def_ro("explained", &Fit::Learnt::explained, "It is a short law, and leaves nothing but noise.")
      .def_ro("rivals", &Fit::Learnt::rivals, "Other laws that the log cannot tell from it.")
      .def_ro("changed", &Fit::Learnt::changed, "Constants and initial values, beside the processes.")
      .def_ro("sensors", &Fit::Learnt::sensors, "Their misfits are the residuals that it leaves.");
  type.def_ro("changed", &Fit::changed, "The constants that have changed.")
      .def_ro("initial_values", &Fit::initial_values, "The other fluents whose initial values were wrong.")
      .def_ro("unidentifiable", &Fit::unidentifiable, "Lists of numbers that the log cannot tell apart.")
      .def_ro("unexercised", &Fit::unexercised, "Constants on which nothing in the log depends.")
      .def_ro("explained", &Fit::explained, "False if no constants account for the readings.")
      .def_ro("sensitive", &Fit::sensitive, "The model follows the readings only piece by piece.")
      .def_ro("cut_short", &Fit::cut_short, "More effort might give another answer.")
      .def_ro("sensors", &Fit::sensors)
      .def_ro("overruns", &Fit::overruns, "By the name of the action.")
      .def_ro("warnings", &Fit::warnings)
      .def_ro("task", &Fit::task, "With the new values.")
      .def("mend", &Fit::mend, "problem_text"_a,
           "The text of the problem, with only the changed numbers replaced.")
      .def_ro("learnt", &Fit::learnt, "None unless a missing term was found.")
      .def("learnt_domain", &Fit::learnt_domain, "domain_text"_a,
           "The text of the domain, with any learnt processes at its end.")
      .def("learnt_problem", &Fit::learnt_problem, "problem_text"_a,
           "As `mend`, but with the values that go with those processes.")
      .def("to_svg", &Fit::to_svg, "The readings against the model as given and as mended.")
      .def("_repr_svg_", &Fit::to_svg)
      .def("__str__", &Fit::summary)
      .def("__repr__", [](const Fit& fit) {
        return fmt::format("<Fit with {} changed, {}explained>", fit.changed.size(),
                           fit.explained ? "" : "not ");
      });

  module.def(
      "fit",
      [](const Task& task, const std::variant<TimedPlan, std::string, Path>& plan,
         const std::variant<std::string, Path, ReadingRows>& log,
         const std::variant<std::string, std::vector<std::string>>& free, double effort, bool strict,
         double delta, bool discrete, std::optional<double> timeout, bool constants_only) {
        const std::string* const name = std::get_if<std::string>(&free);
        const FitOptions options{name != nullptr ? std::vector{*name} : std::get<1>(free),
                                 {discrete, delta},
                                 effort,
                                 strict,
                                 limits_of(timeout),
                                 constants_only};
        return without_gil([&] { return fit_any(task, plan, log, options); });
      },
      "task"_a, "plan"_a, "log"_a, nb::kw_only(), "free"_a = std::vector<std::string>(), "effort"_a = 1.0,
      "strict"_a = false, "delta"_a = 1.0, "discrete"_a = false, "timeout"_a = nb::none(),
      "constants_only"_a = false,
      "Finds changed constants and missing terms. `plan` is what was done: a Plan, its text or its file. "
      "`log` is a "
      "CSV "
      "file, its text, or rows of (time, fluent, value). `free` names the only functions that may have "
      "changed.");
}

}  // namespace skua::python
