#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include "planner/pddl/formula_reader.h"
#include "planner/pddl/limits.h"
#include "planner/pddl/reader.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/undefined_values.h"
#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

class ProblemReader {
 public:
  ProblemReader(Scope& scope, Task& task) : scope_(scope), task_(task), problem_(task.problem) {}

  void read(const Syntax& definition, std::span<const Syntax> sections) {
    const std::vector<std::string> known = {":objects", ":domain",      ":requirements", ":init",
                                            ":goal",    ":constraints", ":metric",       ":length"};
    for (const Syntax& section : sections) {
      if (section.head() == ":objects") scope_.recover([&] { scope_.declare_objects(section.tail()); });
    }
    for (const Syntax& section : sections) {
      scope_.recover([&] {
        if (std::ranges::count(known, section.head()) == 0) scope_.reject_section(section, known);
        read_section(section);
      });
    }
    if (!seen_.contains(":goal"))
      scope_.warn(definition, "the problem has no :goal, so the empty plan solves it");
    problem_.init_position = (init_ != nullptr ? *init_ : definition).position;
  }

 private:
  void read_section(const Syntax& section) {
    const std::string_view head = section.head();
    if (!seen_.emplace(head).second && (head == ":goal" || head == ":metric")) {
      scope_.fail(section, fmt::format("'{}' is given twice", head));
    }
    if (head == ":domain") check_domain_name(section);
    if (head == ":requirements") scope_.check_requirements(section);
    if (head == ":init") read_init(section);
    if (head == ":goal") read_goal(section);
    if (head == ":constraints") read_constraints(scope_, section, problem_.constraints);
    if (head == ":metric") read_metric(section);
    if (head == ":length") scope_.warn(section, "':length' is only a hint, and skua does not use it");
  }

  void check_domain_name(const Syntax& section) {
    scope_.expect_operands(section, 1);
    const std::string& name = scope_.name_of(section.items[1], "domain");
    if (name == task_.domain.name) return;
    scope_.warn(section.items[1], fmt::format("the problem is for domain '{}', but the domain given is '{}'",
                                              name, task_.domain.name));
  }

  void read_init(const Syntax& section) {
    init_ = &section;
    for (const Syntax& item : section.tail()) {
      for_each_conjunct(scope_, item, [&](const Syntax& form) {
        if (form.head() == "=") return read_initial_value(form);
        if (form.head() == "at" && form.items.size() == 3 && form.items[2].is_list()) return read_timed(form);
        Effect literal = read_effect(scope_, form, Change::instantaneous);
        if (literal.kind == Effect::Kind::add) return problem_.facts.push_back(std::move(literal.atom));
        // What is not listed is false already.
        if (literal.kind != Effect::Kind::remove)
          scope_.fail(form, "expected a fact, (= FLUENT NUMBER) or (at TIME ...)");
      });
    }
  }

  InitialValue read_value(const Syntax& form) {
    scope_.expect_operands(form, 2);
    InitialValue initial{scope_.read_fluent(form.items[1]), 0};
    const Syntax& number = form.items[2];
    if (number.kind == Syntax::Kind::symbol) {
      scope_.reject_decimal_comma(number);
      scope_.fail(number, fmt::format("'{}' is not a number", number.text));
    }
    initial.value =
        evaluate(read_expression(scope_, number), [](const Expression& /*leaf*/) { return kUndefined; });
    if (!std::isfinite(initial.value)) scope_.fail(number, "an initial value must be a number");
    return initial;
  }

  // Nothing can read such a value. A name that is close to a declared one is a misspelling, and an error.
  bool is_left_over(const Syntax& form) {
    if (form.items.size() != 3 || form.items[2].kind != Syntax::Kind::number) return false;
    const Syntax& fluent = form.items[1];
    const Syntax& word = fluent.items.empty() ? fluent : fluent.items.front();
    if (word.kind != Syntax::Kind::symbol || scope_.functions.find(word.text) ||
        scope_.predicates.find(word.text) || !suggestion(word.text, scope_.functions.names()).empty()) {
      return false;
    }
    scope_.warn(word, fmt::format("undeclared function '{}'; its value is not used", word.text));
    return true;
  }

  void read_initial_value(const Syntax& form) {
    if (is_left_over(form)) return;
    InitialValue initial = read_value(form);
    std::vector<std::size_t> key{index(initial.fluent.symbol)};
    for (const Term& term : initial.fluent.arguments) key.push_back(term.index);
    const auto [earlier, is_new] = value_places_.try_emplace(std::move(key), problem_.values.size());
    if (is_new) return problem_.values.push_back(std::move(initial));
    double& value = problem_.values[earlier->second].value;
    if (value != initial.value) {
      scope_.warn(form, fmt::format("{} is given two values; the last one counts",
                                    Writer(task_).write(initial.fluent)));
    }
    value = initial.value;
  }

  void read_timed(const Syntax& form) {
    const Syntax& time = form.items[1];
    const Syntax& change = form.items[2];
    if (time.kind != Syntax::Kind::number) scope_.fail(time, "expected the time as a number");
    if (time.number < 0) scope_.warn(time, "this time is negative, so it is taken as 0");
    TimedEffect timed{std::max(0.0, time.number), {}};
    if (change.head() == "=") {
      InitialValue value = read_value(change);
      timed.effect = {
          .kind = Effect::Kind::update, .target = std::move(value.fluent), .value = {.number = value.value}};
    } else {
      timed.effect = read_effect(scope_, change, Change::instantaneous);
    }
    problem_.timed_effects.push_back(std::move(timed));
  }

  void read_goal(const Syntax& section) {
    problem_.goal_position = section.position;
    if (section.tail().size() > 1)
      scope_.fail(section.items[2], "the goal is one condition; wrap its parts in (and ...)");
    if (!section.tail().empty()) problem_.goal = read_condition(scope_, section.items[1]);
  }

  void read_metric(const Syntax& section) {
    scope_.expect_operands(section, 2);
    const std::string& word = section.items[1].text;
    const bool maximize = word == "maximize" || word == "maximise";
    if (!maximize && word != "minimize" && word != "minimise") {
      scope_.fail(section.items[1], fmt::format("expected 'minimize' or 'maximize', not '{}'", word));
    }
    scope_.allows_total_time = true;
    scope_.recover([&] {
      problem_.metric = Metric{maximize ? Metric::Direction::maximize : Metric::Direction::minimize,
                               read_expression(scope_, section.items[2])};
    });
    scope_.allows_total_time = false;
  }

  Scope& scope_;
  Task& task_;
  Problem& problem_;
  const Syntax* init_ = nullptr;
  std::set<std::string, std::less<>> seen_;
  std::map<std::vector<std::size_t>, std::size_t> value_places_;
};

}  // namespace

void read_problem(const SourceFile& file, Task& task, Diagnostics& diagnostics, const Budget& budget) {
  const std::vector<Syntax> forms = parse_syntax(file, budget);
  task.problem = {};
  task.problem.objects = task.domain.constants;
  Scope scope(file, task.domain, task.problem.objects, diagnostics, budget);
  scope.recover([&] {
    const std::span<const Syntax> sections = scope.definition(forms, "problem", task.problem.name);
    ProblemReader(scope, task).read(forms.back(), sections);
  });
  diagnostics.throw_if_errors();
  check_quantifiers(task, file, diagnostics);
  diagnostics.throw_if_errors();
  warn_of_undefined_values(task, file, diagnostics);
}

}  // namespace skua::pddl
