#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/durative_reader.h"
#include "planner/pddl/formula_reader.h"
#include "planner/pddl/modality.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

std::optional<Modality> modality_of(const Scope& scope, const Syntax& form) {
  if (timing_of(form) == Timing::at_end) return Modality::at_end;
  const auto* const found = std::ranges::find(kModalityForms, form.head(), &ModalityForm::word);
  // A predicate may have such a name, but none of its arguments is a condition.
  const bool is_atom =
      scope.predicates.find(std::string(form.head())) && std::ranges::none_of(form.tail(), &Syntax::is_list);
  if (found == kModalityForms.end() || is_atom) return std::nullopt;
  return static_cast<Modality>(found - kModalityForms.begin());
}

Trajectory read_trajectory(Scope& scope, const Syntax& form, Modality modality) {
  const auto [word, times, conditions] = kModalityForms[index(modality)];
  const std::span<const Syntax> operands = form.tail().subspan(modality == Modality::at_end ? 1 : 0);
  if (operands.size() != times + conditions) {
    scope.fail(form, fmt::format("'{}' takes {}{}, but has {} here", word,
                                 times > 0 ? counted(times, "time") + " and " : "",
                                 counted(conditions, "condition"), counted(operands.size(), "argument")));
  }
  Trajectory trajectory{modality};
  for (const Syntax& time : operands.first(times)) {
    if (time.kind != Syntax::Kind::number || time.number < 0)
      scope.fail(time, fmt::format("the time of '{}' must be a number, 0 or more", word));
    trajectory.times.push_back(time.number);
  }
  if (times == 2 && trajectory.times[1] < trajectory.times[0])
    scope.fail(form, "this interval ends before it begins");
  for (const Syntax& condition : operands.last(conditions))
    trajectory.conditions.push_back(read_condition(scope, condition));
  return trajectory;
}

void refuse_misspelt_modality(Scope& scope, const Syntax& form) {
  const std::string head(form.head());
  std::vector<std::string> words;
  for (const ModalityForm& known : kModalityForms) words.emplace_back(known.word);
  const std::string hint = scope.predicates.find(head) ? "" : suggestion(head, words);
  if (head.size() > 3 && !hint.empty())
    scope.fail(form, fmt::format("there is no constraint '{}'{}", head, hint));
}

/// The parts of a preference, whose own variables begin at `depth`.
void read_parts(Scope& scope, const Syntax& whole, std::size_t depth, std::vector<Trajectory>& parts) {
  for_each_conjunct(scope, whole, [&](const Syntax& form) {
    if (form.head() == "forall")
      return void(
          read_quantified(scope, form, [&](const Syntax& body) { read_parts(scope, body, depth, parts); }));
    const std::optional<Modality> modality = modality_of(scope, form);
    if (!modality) refuse_misspelt_modality(scope, form);
    if (!modality)
      scope.fail(form, "say when this should hold, as in (at end ...), (always ...) or (sometime ...)");
    parts.push_back(read_trajectory(scope, form, *modality));
    parts.back().variables.assign(scope.variables.begin() + static_cast<std::ptrdiff_t>(depth),
                                  scope.variables.end());
  });
}

void read_constraint(Scope& scope, const Syntax& whole, std::vector<Constraint>& constraints,
                     std::vector<Demand>& demands) {
  for_each_conjunct(scope, whole, [&](const Syntax& form) {
    const std::optional<Modality> modality = modality_of(scope, form);
    if (form.head() == "forall") {
      read_quantified(scope, form,
                      [&](const Syntax& body) { read_constraint(scope, body, constraints, demands); });
    } else if (is_preference(scope, form)) {
      const auto [id, body] = read_preference(scope, form);
      Demand demand{id, scope.variables, {}, form.position};
      read_parts(scope, *body, scope.variables.size(), demand.parts);
      demands.push_back(std::move(demand));
    } else if (modality == Modality::always) {
      constraints.push_back({{"always", scope.variables, form.position},
                             read_trajectory(scope, form, Modality::always).conditions.front()});
    } else if (modality) {
      demands.push_back(
          {std::nullopt, scope.variables, {read_trajectory(scope, form, *modality)}, form.position});
    } else {
      // ENHSP's files leave the "always" out.
      refuse_misspelt_modality(scope, form);
      constraints.push_back({{"always", scope.variables, form.position}, read_condition(scope, form)});
    }
  });
}

}  // namespace

void read_constraints(Scope& scope, const Syntax& section, std::vector<Constraint>& constraints,
                      std::vector<Demand>& demands) {
  for (const Syntax& form : section.tail()) read_constraint(scope, form, constraints, demands);
}

}  // namespace skua::pddl
