// Plans, traces and verdicts.

#include <fmt/format.h>

#include "python/native/binding.h"
#include "support/text.h"

namespace skua::python {
namespace {

std::string line_of(const TimedStep& step) {
  return fmt::format("{}: {}{}", plain_decimal(step.time, 3), step.text(),
                     step.duration ? fmt::format(" [{}]", plain_decimal(*step.duration, 3)) : "");
}

std::string text_of(const TimedPlan& plan) {
  std::string text = plan.end_time ? fmt::format("; Plan end: {}\n", plain_decimal(*plan.end_time, 3)) : "";
  for (const TimedStep& step : plan.steps) text += line_of(step) + '\n';
  return text;
}

std::string verdict_line(const Verdict& verdict) {
  if (verdict.valid)
    return verdict.metric ? "valid, with the metric " + rounded_decimal(*verdict.metric) : "valid";
  return fmt::format("invalid at time {}: {}{}", plain_decimal(verdict.time), verdict.reason,
                     verdict.explanation.empty() ? "" : "\n" + verdict.explanation);
}

/// Unlike a std::map, it keeps its order.
using Controls = nb::typed<nb::dict, std::string, double>;

Controls controls_of(const TimedStep& step) {
  nb::dict controls;
  for (const auto& [name, value] : step.controls) controls[nb::cast(name)] = value;
  return nb::borrow<Controls>(controls);
}

void make_step(TimedStep* self, double time, std::string action, std::vector<std::string> arguments,
               std::optional<double> duration, const std::optional<Controls>& controls) {
  TimedStep step{time, std::move(action), std::move(arguments), duration};
  const nb::dict given = controls ? nb::dict(*controls) : nb::dict();
  for (const auto [key, value] : given) {
    auto& [name, number] = step.controls.emplace_back();
    if (!nb::try_cast(key, name) || !nb::try_cast(value, number))
      throw nb::type_error("the controls of a step map names to numbers");
  }
  new (self) TimedStep(std::move(step));
}

void bind_steps(nb::module_& module) {
  nb::class_<TimedStep>(module, "Step", "One action of a plan. Without time, steps are at 1, 2, 3 and so on.")
      .def("__init__", make_step, "time"_a, "action"_a, "arguments"_a = std::vector<std::string>(),
           "duration"_a = nb::none(), "controls"_a = nb::none())
      .def_ro("time", &TimedStep::time)
      .def_ro("action", &TimedStep::action, "Its name.")
      .def_ro("arguments", &TimedStep::arguments)
      .def_ro("duration", &TimedStep::duration, "None for an instantaneous action.")
      .def_prop_ro(
          "controls",
          [](const TimedStep& step) {
            return read_only(controls_of(step), "make a new Step with other controls");
          },
          "The values of its control parameters, in the order declared, by their names without the `?`.")
      .def("__str__", &TimedStep::text)
      .def("__repr__", [](const TimedStep& step) { return fmt::format("<Step {}>", line_of(step)); })
      .def("__reduce__",
           [](const TimedStep& step) {
             return nb::make_tuple(
                 nb::type<TimedStep>(),
                 nb::make_tuple(step.time, step.action, step.arguments, step.duration, controls_of(step)));
           })
      .def("__eq__", [](const TimedStep& step, nb::handle other) {
        return nb::isinstance<TimedStep>(other) && step == nb::cast<const TimedStep&>(other);
      });

  nb::class_<TimedPlan>(module, "Plan", "Timed steps. Its `str` is a plan file.")
      .def(nb::init<std::vector<TimedStep>, std::optional<double>>(), "steps"_a = std::vector<TimedStep>(),
           "end_time"_a = nb::none())
      .def_ro("steps", &TimedPlan::steps)
      .def_ro("end_time", &TimedPlan::end_time,
              "When the goal holds, which may be after a wait. With None, it is when the last action ends.")
      .def("__len__", [](const TimedPlan& plan) { return plan.steps.size(); })
      .def("__iter__",
           [](const TimedPlan& plan) {
             return nb::typed<nb::iterator, TimedStep>(nb::iter(nb::cast(plan.steps, nb::rv_policy::copy)));
           })
      .def("__str__", text_of)
      .def("__repr__",
           [](const TimedPlan& plan) {
             return fmt::format("<Plan of {}>", counted(plan.steps.size(), "step"));
           })
      .def("_repr_html_", html_of)
      .def("__reduce__",
           [](const TimedPlan& plan) {
             return nb::make_tuple(nb::type<TimedPlan>(), nb::make_tuple(plan.steps, plan.end_time));
           })
      .def("__eq__", [](const TimedPlan& plan, nb::handle other) {
        return nb::isinstance<TimedPlan>(other) && plan == nb::cast<const TimedPlan&>(other);
      });
}

void bind_trace(nb::module_& module) {
  nb::class_<Trace>(
      module, "Trace",
      "The course of a plan, in rows. A jump is two rows at one time. A notebook shows its plot.")
      .def_prop_ro(
          "times", [](const Trace& trace) { return array_of<double>(trace.times()); },
          nb::rv_policy::automatic)
      .def_prop_ro(
          "fluents",
          [](const Trace& trace) {
            std::map<std::string, Array<double>> columns;
            for (auto& [fluent, values] : trace.fluents())
              columns.emplace(fluent, array_of<double>(std::move(values)));
            return columns;
          },
          nb::rv_policy::automatic, "For each fluent that can change, its value in each row.")
      .def_prop_ro(
          "facts",
          [](const Trace& trace) {
            std::map<std::string, Array<bool>> columns;
            for (const auto& [fact, truths] : trace.facts())
              columns.emplace(fact, array_of<bool>(std::vector<std::uint8_t>(truths.begin(), truths.end())));
            return columns;
          },
          nb::rv_policy::automatic, "For each fact that can change, its truth in each row.")
      .def("to_csv", &Trace::to_csv)
      .def("to_svg", &Trace::to_svg, "A Gantt chart of the plan, over the fluents.")
      .def("_repr_svg_", &Trace::to_svg);
}

}  // namespace

Numbers read_only(nb::handle numbers, const char* advice) {
  return nb::borrow<Numbers>(nb::module_::import_("skua._read_only").attr("ReadOnlyDict")(numbers, advice));
}

std::string html_of(const TimedPlan& plan) {
  std::string rows;
  for (const TimedStep& step : plan.steps) {
    rows += fmt::format("<tr><td>{}</td><td style='text-align:left'><code>{}</code></td><td>{}</td></tr>",
                        plain_decimal(step.time, 3), escape_xml(step.text()),
                        step.duration ? plain_decimal(*step.duration, 3) : "");
  }
  if (plan.end_time)
    rows += fmt::format("<tr><td>{}</td><td style='text-align:left'>end</td><td></td></tr>",
                        plain_decimal(*plan.end_time, 3));
  return fmt::format(
      "<table><thead><tr><th>Time</th><th "
      "style='text-align:left'>Action</th><th>Duration</th></tr></thead><tbody>{}</tbody></table>",
      rows);
}

void bind_plans(nb::module_& module) {
  bind_steps(module);
  bind_trace(module);
  nb::class_<Message> messages(module, "Message",
                               "A warning, or a fault of the model, at one place in a file.");
  add_pickling(messages, [](auto& each) {
    return std::tie(each.place.file, each.place.line, each.place.column, each.text, each.shown);
  });
  messages.def_prop_ro("file", [](const Message& message) { return message.place.file; })
      .def_prop_ro("line", [](const Message& message) { return message.place.line; })
      .def_prop_ro("column", [](const Message& message) { return message.place.column; })
      .def_ro("text", &Message::text)
      .def("__str__", [](const Message& message) { return message.shown; })
      .def("__repr__", [](const Message& message) {
        return fmt::format("<Message {}:{}: {}>", message.place.file, message.place.line, message.text);
      });

  nb::class_<Happening> happenings(
      module, "Happening",
      "An action, an event or a timed effect; or a process, when it carried a value over a boundary.");
  add_pickling(happenings, [](auto& each) { return std::tie(each.time, each.name); });
  happenings.def_ro("time", &Happening::time)
      .def_ro("name", &Happening::name)
      .def("__repr__", [](const Happening& each) {
        return fmt::format("<Happening {} at {}>", each.name, plain_decimal(each.time));
      });

  nb::class_<Verdict> verdicts(module, "Verdict",
                               "What the validator says of a plan. It is true if the plan is valid.");
  add_pickling(verdicts, [](auto& each) {
    return std::tie(each.valid, each.time, each.reason, each.metric, each.goal_undone_at, each.model_error,
                    each.trace, each.violated, each.causes, each.explanation, each.failed_step);
  });
  verdicts.def_ro("valid", &Verdict::valid)
      .def_ro("time", &Verdict::time, "When the plan ends, or when it fails.")
      .def_ro("reason", &Verdict::reason, "The condition that failed, and its values.")
      .def_ro("causes", &Verdict::causes, "What last made that condition false, then what led to that.")
      .def_ro("explanation", &Verdict::explanation, "The causes as a sentence.")
      .def_ro("failed_step", &Verdict::failed_step, "If a step failed: its place in order of time.")
      .def_ro("metric", &Verdict::metric)
      .def_ro("violated", &Verdict::violated, "How often each preference is violated.")
      .def_ro("goal_undone_at", &Verdict::goal_undone_at,
              "The time of a later timed effect that leaves the goal false.")
      .def_ro("model_error", &Verdict::model_error, "Set if the model itself has no meaning on the way.")
      .def_ro("trace", &Verdict::trace, "With `trace=True`.")
      .def("__bool__", [](const Verdict& verdict) { return verdict.valid; })
      .def("__str__", verdict_line)
      .def("__repr__",
           [](const Verdict& verdict) { return fmt::format("<Verdict {}>", verdict_line(verdict)); });

  nb::class_<Survival::Breakage> breakages(module, "Breakage", "The trials that broke at one step.");
  add_pickling(breakages,
               [](auto& each) { return std::tie(each.step, each.trials, each.reason, each.explanation); });
  breakages.def_ro("step", &Survival::Breakage::step, "None for the goal or a constraint.")
      .def_ro("trials", &Survival::Breakage::trials)
      .def_ro("reason", &Survival::Breakage::reason)
      .def_ro("explanation", &Survival::Breakage::explanation);
  nb::class_<Survival> survivals(module, "Survival", "How a plan fares when its steps are moved at random.");
  add_pickling(survivals, [](auto& each) { return std::tie(each.trials, each.survived, each.breakages); });
  survivals.def_ro("trials", &Survival::trials)
      .def_ro("survived", &Survival::survived)
      .def_prop_ro("share", &Survival::share)
      .def_ro("breakages", &Survival::breakages, "The commonest comes first.")
      .def("__repr__", [](const Survival& each) {
        return fmt::format("<Survival {} of {}>", each.survived, each.trials);
      });
}

}  // namespace skua::python
