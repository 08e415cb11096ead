// Building a task in code.

#include "python/native/world.h"

#include <fmt/format.h>

#include "python/native/binding.h"
#include "support/text.h"

namespace skua::python {
namespace {

using Names = std::vector<std::string>;

Plan plan_in(NamedWorld& named, std::optional<double> timeout, std::string_view search, bool optimal,
             double delta, unsigned threads) {
  constexpr std::chrono::duration<double> kBetweenSignals{0.05};
  const RunLimits limits = limits_of(timeout);
  Planning planning = named.world.plan_in_background({.search = search_named(search),
                                                      .optimal = optimal,
                                                      .time_limit = limits.time,
                                                      .memory_limit_bytes = limits.memory_bytes,
                                                      .threads = threads,
                                                      .time_step = delta});
  while (!without_gil([&] { return planning.advance(kBetweenSignals); })) check_signals();
  return planning.get();
}

void bind_domain(nb::module_& module) {
  nb::class_<Domain>(module, "Domain", "The rules of a world.")
      .def_static("from_text", &Domain::from_text, "text"_a)
      .def_static(
          "from_file", [](const Path& path) { return Domain::from_file(path); }, "path"_a);
  constexpr auto kItself = nb::rv_policy::reference;
  nb::class_<DomainBuilder>(module, "DomainBuilder",
                            "Declares a domain in code. Parameters and formulas are written as in PDDL; a "
                            "list of formulas needs no `and`.")
      .def(nb::init<std::string>(), "name"_a)
      .def("type", &DomainBuilder::type, "name"_a, "parent"_a = "object", kItself)
      .def("predicate", &DomainBuilder::predicate, "name"_a, "parameters"_a = "", kItself)
      .def("function", &DomainBuilder::function, "name"_a, "parameters"_a = "", kItself)
      .def("action", &DomainBuilder::action, "name"_a, "parameters"_a, "precondition"_a, "effect"_a, kItself)
      .def("event", &DomainBuilder::event, "name"_a, "parameters"_a, "precondition"_a, "effect"_a, kItself)
      .def("process", &DomainBuilder::process, "name"_a, "parameters"_a, "precondition"_a, "effect"_a,
           kItself)
      .def("build", &DomainBuilder::build);
}

}  // namespace

void bind_world(nb::module_& module) {
  bind_domain(module);
  nb::class_<Plan>(module, "WorldResult", "What `World.plan` has found. It is true if that is a plan.")
      .def_prop_ro("status", [](const Plan& result) { return name(result.status); })
      .def_prop_ro("plan", [](const Plan& result) { return result.plan; })
      .def_prop_ro("metric", [](const Plan& result) { return result.metric; })
      .def_prop_ro(
          "wishes_met", [](const Plan& result) { return result.wishes_met; },
          "By the numbers that `wish` returned.")
      .def_prop_ro("worth", [](const Plan& result) { return result.worth; })
      .def("__bool__", [](const Plan& result) { return static_cast<bool>(result); })
      .def("__repr__", [](const Plan& result) {
        return fmt::format("<WorldResult {}, with {}>", name(result.status),
                           counted(result.plan.steps.size(), "step"));
      });

  nb::class_<NamedWorld>(
      module, "World", "Objects, what is true of them, and what is wanted. Objects are known by their names.")
      .def(nb::init<const Domain&>(), "domain"_a)
      .def(
          "add",
          [](NamedWorld& named, std::string_view name, const Names& tags) { named.world.add(name, tags); },
          "name"_a, "tags"_a = Names(),
          "A tag that names a type gives the object that type, and one that names a predicate of one "
          "argument makes it true.")
      .def(
          "set",
          [](NamedWorld& named, std::string_view predicate, const Names& arguments, bool truth) {
            named.world.set(predicate, named.objects(arguments), truth);
          },
          "predicate"_a, "arguments"_a = Names(), "truth"_a = true)
      .def(
          "clear", [](NamedWorld& named, std::string_view predicate) { named.world.clear(predicate); },
          "predicate"_a, "Makes every fact of the predicate false.")
      .def(
          "assign",
          [](NamedWorld& named, std::string_view function, const Names& arguments, double value) {
            named.world.assign(function, named.objects(arguments), value);
          },
          "function"_a, "arguments"_a, "value"_a)
      .def(
          "may_change", [](NamedWorld& named, std::string_view name) { named.world.may_change(name); },
          "name"_a, "Announces that the caller will change a predicate or a function that no action does.")
      .def(
          "define",
          [](NamedWorld& named, std::string_view function,
             std::function<std::optional<double>(Names)> compute) {
            named.world.define(function, [&named, compute = std::move(compute)](Objects arguments) {
              return compute(named.names(arguments));
            });
          },
          "function"_a, "compute"_a,
          "`compute` gives the function's value for a list of objects, or None. Its answers are kept until "
          "`invalidate`.")
      .def(
          "invalidate",
          [](NamedWorld& named, std::string_view function) { named.world.invalidate(function); },
          "function"_a)
      .def(
          "goal",
          [](NamedWorld& named, std::string_view predicate, const Names& arguments, bool truth) {
            named.world.goal(predicate, named.objects(arguments), truth);
          },
          "predicate"_a, "arguments"_a = Names(), "truth"_a = true)
      .def(
          "goal_text",
          [](NamedWorld& named, std::string_view condition) { named.world.goal_text(condition); },
          "condition"_a, "Adds any PDDL condition to the goal.")
      .def(
          "wish",
          [](NamedWorld& named, std::string_view predicate, const Names& arguments, double worth) {
            return named.world.wish(predicate, named.objects(arguments), worth);
          },
          "predicate"_a, "arguments"_a = Names(), "worth"_a = 1.0,
          "Adds a goal that may be given up, and returns its number.")
      .def("clear_goals", [](NamedWorld& named) { named.world.clear_goals(); })
      .def(
          "minimize",
          [](NamedWorld& named, std::string_view expression) { named.world.minimize(expression); },
          "expression"_a)
      .def(
          "to_pddl", [](NamedWorld& named) { return named.world.to_pddl(); },
          "As a problem file, without the wishes.")
      .def("plan", plan_in, nb::kw_only(), "timeout"_a = nb::none(), "search"_a = "auto", "optimal"_a = false,
           "delta"_a = 1.0, "threads"_a = 1,
           "Plans, and keeps the grounding for the next call. For all the options of `solve`, use "
           "`Task.from_world`.");
}

}  // namespace skua::python
