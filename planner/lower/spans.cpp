#include "planner/lower/spans.h"

namespace skua::lower {
namespace {

/// The spans of one durative action. Throughout, `inner` are the variables in scope after its parameters.
struct SpanFinder {
  void visit(Effect& effect, const pddl::Variables& inner) {
    visit(effect.condition, inner);
    for (Effect& child : effect.children) visit(child, joined(inner, effect.variables));
  }

  void visit(Condition& condition, const pddl::Variables& inner) {
    for (Condition& child : condition.children) visit(child, joined(inner, condition.variables));
    if (condition.kind != Condition::Kind::over_all) return;
    Condition body = condition.children.front();
    // The monitor is no part of the action, so it reads a copy of each control parameter.
    pddl::rewrite(body, [&](Expression& part) {
      if (part.kind != Expression::Kind::control) return;
      const pddl::Fluent copy = new_number(task, "control", parameters);
      at_start.children.push_back(assigning(copy, part));
      part = value_of(copy);
    });
    Monitor& monitor = monitors.emplace_back(Monitor{joined(parameters, inner), {body}});
    const pddl::Atom intact = new_flag(task, "held so far", monitor.variables);
    monitor.rules.push_back({all_of({pddl::literal(intact), fails(body)}), removing(intact)});
    at_start.children.push_back(for_all(inner, adding(intact)));
    at_end.children.push_back(for_all(inner, removing(intact)));
    condition = pddl::literal(intact);
    if (watching == Watching::by_actions) conjoin(condition, pddl::negation_of(fails(body)));
  }

  pddl::Task& task;
  Watching watching;
  const pddl::Variables& parameters;
  std::vector<Monitor>& monitors;
  Effect at_start{};
  Effect at_end{};
};

}  // namespace

std::vector<Monitor> watch_spans(pddl::Task& task, Watching watching) {
  std::vector<Monitor> monitors;
  for (pddl::DurativeAction& action : task.domain.durative_actions) {
    SpanFinder finder{task, watching, action.parameters, monitors};
    finder.visit(action.end_effect, {});
    finder.visit(action.at_end, {});
    if (finder.at_start.children.empty()) continue;
    conjoin(action.start_effect, std::move(finder.at_start));
    conjoin(action.end_effect, std::move(finder.at_end));
  }
  return monitors;
}

}  // namespace skua::lower
