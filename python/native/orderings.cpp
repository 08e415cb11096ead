// What each step of a plan waits for.

#include <fmt/format.h>
#include <skua/orderings.h>

#include "python/native/binding.h"
#include "support/text.h"

namespace skua::python {
namespace {

std::string_view point_of(const Wait& wait) {
  return !wait.step ? "timed" : wait.is_end ? "end" : "start";
}

}  // namespace

void bind_orderings(nb::module_& module) {
  nb::class_<Wait> waits(module, "Wait", "Something that has to happen first.");
  add_pickling(waits, [](auto& each) {
    return std::tie(each.step, each.is_end, each.timed_fact, each.time, each.gap, each.most_gap);
  });
  waits.def_ro("step", &Wait::step, "Its place in the plan. None for a timed fact.")
      .def_prop_ro("point", point_of, "'start', 'end' or 'timed'. An instantaneous action has only a start.")
      .def_ro("timed_fact", &Wait::timed_fact)
      .def_ro("time", &Wait::time, "When it happens in the plan as written.")
      .def_ro("gap", &Wait::gap, "The least time that must pass after it.")
      .def_ro("most_gap", &Wait::most_gap, "The most that may pass. None if there is no limit.")
      .def("__repr__", [](const Wait& wait) {
        return fmt::format(
            "<Wait {} after {}>", plain_decimal(wait.gap),
            wait.step ? fmt::format("the {} of step {}", point_of(wait), *wait.step) : wait.timed_fact);
      });

  nb::class_<Ordering> ordering(module, "Ordering", "When one step may be taken, with its planned duration.");
  add_pickling(ordering, [](auto& each) {
    return std::tie(each.waits_for, each.end_waits_for, each.earliest, each.latest);
  });
  ordering.def_ro("waits_for", &Ordering::waits_for)
      .def_ro("end_waits_for", &Ordering::end_waits_for)
      .def_ro("earliest", &Ordering::earliest, "Of its start.")
      .def_ro("latest", &Ordering::latest, "Of its start. None if there is no limit.")
      .def("__repr__", [](const Ordering& each) {
        return fmt::format("<Ordering from {}{}, with {}>", plain_decimal(each.earliest),
                           each.latest ? " to " + plain_decimal(*each.latest) : "",
                           counted(each.waits_for.size() + each.end_waits_for.size(), "wait"));
      });

  nb::class_<Orderings> all(module, "Orderings",
                            "A schedule that keeps all the waits and windows is a valid plan.");
  add_pickling(all, [](auto& each) { return std::tie(each.steps, each.end, each.is_proved); });
  all.def_ro("steps", &Orderings::steps, "In the order of the plan's.")
      .def_ro("end", &Orderings::end, "When the goal holds.")
      .def_ro("proved", &Orderings::is_proved, "False if gaps were widened by trials.")
      .def("__repr__", [](const Orderings& each) {
        return fmt::format("<Orderings of {}>", counted(each.steps.size(), "step"));
      });

  module.def(
      "orderings",
      [](const Task& task, const AnyPlan& plan, bool widen, std::uint64_t seed, double delta, bool discrete,
         double epsilon, std::optional<double> timeout) {
        const OrderingOptions options{{discrete, delta, epsilon}, widen, seed, limits_of(timeout)};
        return without_gil([&] { return orderings(task, plan_of(task, plan), options); });
      },
      "task"_a, "plan"_a, nb::kw_only(), "widen"_a = false, "seed"_a = 0, "delta"_a = 1.0,
      "discrete"_a = false, "epsilon"_a = TimeOptions().epsilon, "timeout"_a = nb::none(),
      "What each step of a valid plan waits for, and its window. Where values change between two steps, "
      "their "
      "gap is kept exactly, unless `widen` lets trials widen it.");
}

}  // namespace skua::python
