#include "planner/pddl/writer.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "planner/pddl/table_forms.h"
#include "planner/pddl/traversal.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

std::string section(std::string_view keyword, const std::vector<std::string>& lines) {
  if (lines.empty()) return "";
  std::string text = fmt::format("  ({}", keyword);
  for (const std::string& line : lines) text += "\n    " + line;
  return text + ")\n";
}

std::string object_section(const Task& task, std::string_view keyword, std::span<const TypedName> objects) {
  std::vector<std::string> lines;
  for (const TypedName& object : objects) lines.push_back(Writer(task).write(std::span(&object, 1)));
  return section(keyword, lines);
}

std::string parameter_list(const Task& task, const Signature& signature) {
  std::string text;
  for (const TypedName& parameter : signature.parameters) {
    if (is_table(signature)) {
      text += fmt::format(" {} - {}", parameter.name,
                          parameter.types.empty() ? "number" : write_types(task.domain, parameter.types));
    } else {
      text += ' ' + Writer(task).write(std::span(&parameter, 1));
    }
  }
  return text;
}

template <class Id>
std::string signature_section(const Task& task, std::string_view keyword,
                              const IdVector<Id, Signature>& signatures) {
  const bool is_typed =
      std::ranges::any_of(signatures, [](const Signature& each) { return !each.values.empty(); });
  std::vector<std::string> lines;
  for (const Signature& signature : signatures) {
    if (is_table_helper(signature.name)) continue;
    lines.push_back(fmt::format("({}{})", signature.name, parameter_list(task, signature)));
    if (is_typed)
      lines.back() +=
          " - " + (signature.values.empty() ? "number" : write_types(task.domain, signature.values));
  }
  return section(keyword, lines);
}

std::string schema_section(const Task& task, std::string_view keyword, const Schema& schema,
                           std::vector<std::string> fields) {
  const std::span<const TypedName> all = schema.parameters;
  if (!schema.controls.empty())
    fields.insert(fields.begin(), fmt::format(":control ({} - number)", fmt::join(schema.controls, " ")));
  if (schema.hidden_parameters > 0)
    fields.insert(fields.begin(),
                  fmt::format(":vars ({})", Writer(task).write(all.last(schema.hidden_parameters))));
  fields.insert(
      fields.begin(),
      fmt::format(":parameters ({})", Writer(task).write(all.first(all.size() - schema.hidden_parameters))));
  return section(fmt::format("{} {}", keyword, schema.name), fields);
}

/// `timing` is "at start" or "at end", or empty for an instantaneous action.
std::string preference_parts(const Writer& writer, const std::vector<StepPreference>& preferences,
                             std::string_view timing) {
  std::string text;
  for (const auto& [id, variables, condition] : preferences) {
    std::string body = writer.within(variables).write(condition);
    if (!timing.empty() && condition.kind != Condition::Kind::over_all)
      body = fmt::format("({} {})", timing, body);
    text += ' ' + writer.for_all(variables, writer.write(id, body));
  }
  return text;
}

std::string precondition_of(const Writer& writer, const Operator& op) {
  std::string text = writer.write(op.precondition);
  if (op.preferences.empty()) return text;
  text =
      op.precondition.kind == Condition::Kind::conjunction ? text.substr(0, text.size() - 1) : "(and " + text;
  return text + preference_parts(writer, op.preferences, "") + ')';
}

std::string operator_sections(const Task& task, std::string_view keyword,
                              const std::vector<Operator>& operators) {
  std::string text;
  for (const Operator& op : operators) {
    const Writer writer(task, op);
    text += schema_section(
        task, keyword, op,
        {":precondition " + precondition_of(writer, op), ":effect " + writer.write(op.effect)});
  }
  return text;
}

bool is_timed(const Condition& condition) {
  return condition.kind == Condition::Kind::at_start || condition.kind == Condition::Kind::over_all;
}

bool looks_back(const Effect& effect) {
  bool found = false;
  for_each_part(effect, [&](const Effect& part) {
    for (const Condition& child : part.condition.children) found |= is_timed(child);
  });
  return found;
}

/// `timing` is "at start" or "at end", or empty for continuous effects.
std::string timed_effect(const Writer& writer, const Effect& effect, std::string_view timing) {
  if (is_split_by_table(effect)) return timed_effect(writer, before_split(effect), timing);
  if (!timing.empty() && !looks_back(effect)) return fmt::format("({} {})", timing, writer.write(effect));
  if (effect.kind == Effect::Kind::flow || effect.kind == Effect::Kind::lookup) return writer.write(effect);
  if (effect.kind == Effect::Kind::when && !looks_back(effect))
    return fmt::format("(over all {})", writer.write(effect));
  std::string text = "(and";
  if (effect.kind == Effect::Kind::forall) text = fmt::format("(forall ({})", writer.write(effect.variables));
  if (effect.kind == Effect::Kind::when) {
    text = "(when (and";
    for (const Condition& part : effect.condition.children) {
      text += is_timed(part) ? ' ' + writer.write(part) : fmt::format(" (at end {})", writer.write(part));
    }
    text += ')';
  }
  for (const Effect& child : effect.children)
    text += ' ' + timed_effect(writer.within(effect.variables), child, timing);
  return text + ')';
}

std::string durative_section(const Task& task, const DurativeAction& action) {
  const Writer writer(task, action);
  std::string duration;
  for (const DurationBound& bound : action.duration) {
    Writer inner = writer;
    for (const Lookup& lookup : bound.lookups) inner = inner.with_value_of(lookup.fluent);
    const std::string text =
        fmt::format("({} ?duration {})", name(bound.comparison), inner.write(bound.value));
    duration += bound.read_at == Endpoint::end ? fmt::format(" (at end {})", text) : ' ' + text;
  }
  return schema_section(
      task, ":durative-action", action,
      {fmt::format(":duration (and{})", duration),
       fmt::format(":condition (and (at start {}) (over all {}) (at end {}){}{})",
                   writer.write(action.at_start), writer.write(action.over_all), writer.write(action.at_end),
                   preference_parts(writer, action.start_preferences, "at start"),
                   preference_parts(writer, action.end_preferences, "at end")),
       fmt::format(":effect (and {} {} {})", timed_effect(writer, action.start_effect, "at start"),
                   timed_effect(writer, action.continuous_effect, ""),
                   timed_effect(writer, action.end_effect, "at end"))});
}

std::string constraint_sections(const Task& task, const std::vector<Constraint>& constraints) {
  std::string text;
  for (const Constraint& constraint : constraints) {
    const Writer writer(task, constraint.parameters);
    const std::string condition = writer.write(constraint.condition);
    if (constraint.name != "always") {
      text += schema_section(task, ":constraint", constraint, {":condition " + condition});
    } else if (constraint.parameters.empty()) {
      text += section(":constraints", {fmt::format("(always {})", condition)});
    } else {
      text +=
          section(":constraints",
                  {fmt::format("(forall ({}) (always {}))", writer.write(constraint.parameters), condition)});
    }
  }
  return text;
}

std::string demand_section(const Task& task, const std::vector<Demand>& demands) {
  std::vector<std::string> lines;
  lines.reserve(demands.size());
  for (const Demand& demand : demands) lines.push_back(write_demand(task, demand));
  if (lines.size() > 1) {
    lines.insert(lines.begin(), "(and");
    lines.back() += ')';
  }
  return section(":constraints", lines);
}

std::string requirements(const Task& task) {
  const Domain& domain = task.domain;
  std::string text = ":adl :fluents";
  if (!domain.events.empty() || !domain.processes.empty()) text += " :time";
  if (!domain.durative_actions.empty())
    text += " :durative-actions :duration-inequalities :continuous-effects";
  if (!domain.axioms.empty()) text += " :derived-predicates";
  if (!task.problem.timed_effects.empty()) text += " :timed-initial-literals";
  if (!domain.constraints.empty() || !task.problem.constraints.empty() || !domain.demands.empty() ||
      !task.problem.demands.empty())
    text += " :constraints";
  if (task.preference_count() > 0) text += " :preferences";
  return text;
}

}  // namespace

std::string write_demand(const Task& task, const Demand& demand) {
  const Writer writer(task, demand.parameters);
  std::string text;
  for (const Trajectory& part : demand.parts)
    text += ' ' + writer.for_all(part.variables, writer.within(part.variables).write(part));
  text = demand.parts.size() == 1 ? text.substr(1) : "(and" + text + ')';
  return writer.for_all(demand.parameters, demand.preference ? writer.write(*demand.preference, text) : text);
}

std::string write_domain(const Task& task) {
  const Domain& domain = task.domain;
  std::vector<std::string> types;
  for (const TypeId type : domain.types.ids()) {
    if (type == kRootType) continue;
    types.push_back(
        fmt::format("{} - {}", domain.types[type].name, write_types(domain, domain.types[type].parents)));
  }
  std::string text =
      fmt::format("(define (domain {})\n  (:requirements {})\n", domain.name, requirements(task));
  text += section(":types", types);
  text += object_section(task, ":constants", {domain.constants.begin(), domain.constants.end()});
  text += signature_section(task, ":predicates", domain.predicates);
  text += signature_section(task, ":functions", domain.functions);
  text += constraint_sections(task, domain.constraints) + demand_section(task, domain.demands);
  for (const Axiom& axiom : domain.axioms) {
    const Writer writer(task, axiom.parameters);
    text += section(fmt::format(":derived ({} {})", axiom.name, writer.write(axiom.parameters)),
                    {writer.write(axiom.body)});
  }
  text += operator_sections(task, ":action", domain.actions);
  for (const DurativeAction& action : domain.durative_actions) text += durative_section(task, action);
  text += operator_sections(task, ":process", domain.processes);
  text += operator_sections(task, ":event", domain.events);
  return text + ")\n";
}

std::string write_problem(const Task& task) {
  const Problem& problem = task.problem;
  const Writer writer(task);
  std::vector<std::string> init;
  for (const Atom& fact : problem.facts) init.push_back(writer.write(fact));
  for (const InitialValue& initial : problem.values) {
    if (is_table_helper(task.domain.functions[initial.fluent.symbol].name)) continue;
    const std::string value = task.is_object_fluent(initial.fluent.symbol)
                                  ? problem.objects[static_cast<ObjectId>(initial.value)].name
                                  : plain_decimal(initial.value);
    init.push_back(fmt::format("(= {} {})", writer.write(initial.fluent), value));
  }
  for (const TimedEffect& timed : problem.timed_effects) {
    if (is_breakpoint(task, timed)) continue;
    const auto& [time, effect] = timed;
    const bool sets_number = effect.kind == Effect::Kind::update && effect.update == Update::assign &&
                             effect.value.kind == Expression::Kind::number;
    init.push_back(fmt::format(
        "(at {} {})", plain_decimal(time),
        sets_number ? fmt::format("(= {} {})", writer.write(effect.target), writer.write(effect.value))
                    : writer.write(effect)));
  }
  const std::span<const TypedName> objects(problem.objects.begin(), problem.objects.end());
  std::string text = fmt::format("(define (problem {})\n  (:domain {})\n", problem.name, task.domain.name);
  text += object_section(task, ":objects", objects.subspan(task.domain.constants.size()));
  text += init.empty() ? "  (:init)\n" : section(":init", init);
  text += section(":goal", {writer.write(problem.goal)});
  text += constraint_sections(task, problem.constraints) + demand_section(task, problem.demands);
  if (problem.metric) {
    text += fmt::format("  (:metric {} {})\n",
                        problem.metric->direction == Metric::Direction::minimize ? "minimize" : "maximize",
                        writer.write(problem.metric->value));
  }
  return text + ")\n";
}

}  // namespace skua::pddl
