#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "planner/pddl/formula_reader.h"
#include "planner/pddl/init_reader.h"
#include "planner/pddl/limits.h"
#include "planner/pddl/reader.h"
#include "planner/pddl/sheets.h"
#include "planner/pddl/undeclared_names.h"
#include "planner/pddl/undefined_values.h"

namespace skua::pddl {
namespace {

class ProblemReader {
 public:
  ProblemReader(Scope& scope, Task& task) : scope_(scope), task_(task), problem_(task.problem) {}

  void read(const Syntax& definition, std::span<const Syntax> sections, const ProblemData& data,
            Diagnostics& diagnostics, const Budget& budget) {
    const std::vector<std::string> known = {":objects", ":domain",      ":requirements", ":init",
                                            ":goal",    ":constraints", ":metric",       ":length"};
    for (const Syntax& section : sections) {
      if (section.head() == ":objects") scope_.recover([&] { scope_.declare_objects(section.tail()); });
    }
    Sheets sheets(data, scope_, task_, diagnostics, budget);
    for (const Syntax& section : sections) {
      scope_.recover([&] {
        if (std::ranges::count(known, section.head()) == 0) scope_.reject_section(section, known);
        read_section(section);
      });
    }
    if (metric_ != nullptr) scope_.recover([&] { read_metric(*metric_); });
    const std::span<const std::string> own =
        scope_.preferences.names().subspan(task_.domain.preferences.size());
    problem_.preferences.assign(own.begin(), own.end());
    if (!seen_.contains(":goal"))
      scope_.warn_of_guess(definition, "the problem has no :goal, so the empty plan solves it");
    // The initial state comes last, since only then is it known which undeclared names anything reads.
    read_initial_state(scope_, inits_, task_);
    std::move(sheets).add_to_initial_state();
    problem_.init_position = (inits_.empty() ? definition : *inits_.back()).position;
  }

 private:
  void read_section(const Syntax& section) {
    const std::string_view head = section.head();
    if (!seen_.emplace(head).second && (head == ":goal" || head == ":metric")) {
      scope_.fail(section, fmt::format("'{}' is given twice", head));
    }
    if (head == ":domain") check_domain_name(section);
    if (head == ":requirements") scope_.check_requirements(section);
    if (head == ":init") inits_.push_back(&section);
    if (head == ":goal") read_goal(section);
    if (head == ":constraints") read_constraints(scope_, section, problem_.constraints, problem_.demands);
    if (head == ":metric") metric_ = &section;
    if (head == ":length") scope_.warn(section, "':length' is only a hint, and skua does not use it");
  }

  void check_domain_name(const Syntax& section) {
    scope_.expect_operands(section, 1);
    const std::string& name = scope_.name_of(section.items[1], "domain");
    if (name == task_.domain.name) return;
    scope_.warn(section.items[1], fmt::format("the problem is for domain '{}', but the domain given is '{}'",
                                              name, task_.domain.name));
  }

  void read_goal(const Syntax& section) {
    problem_.goal_position = section.position;
    refuse_infix(scope_, section);
    if (section.tail().size() > 1)
      scope_.fail(section.items[2], "the goal is one condition; wrap its parts in (and ...)");
    std::vector<StepPreference> preferences;
    if (!section.tail().empty()) problem_.goal = read_condition(scope_, section.items[1], {&preferences});
    for (auto& [id, variables, condition] : preferences)
      problem_.demands.push_back(
          {id, std::move(variables), {{.conditions = {std::move(condition)}}}, section.position});
  }

  void read_metric(const Syntax& section) {
    refuse_infix(scope_, section);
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
  std::vector<const Syntax*> inits_;
  const Syntax* metric_ = nullptr;  ///< It is read once all the preferences are known.
  std::set<std::string, std::less<>> seen_;
};

}  // namespace

void read_problem(const SourceFile& file, Task& task, Diagnostics& diagnostics, const Budget& budget) {
  read_problem(file, {}, task, diagnostics, budget);
}

void read_problem(const SourceFile& file, const ProblemData& data, Task& task, Diagnostics& diagnostics,
                  const Budget& budget) {
  task.problem = {};
  task.mistyped_facts.clear();
  task.problem.objects = task.domain.constants;
  Scope scope(file, task.domain, task.problem.objects, diagnostics, budget, task.dialect);
  UndeclaredNames undeclared(scope, task);
  for (std::size_t i = 1; i <= task.borrowed_constants; ++i)
    scope.borrowed.insert(static_cast<ObjectId>(task.domain.constants.size() - i));
  const std::vector<Syntax> forms = scope.parse("problem");
  scope.recover([&] {
    const std::span<const Syntax> sections = scope.definition(forms, "problem", task.problem.name);
    ProblemReader(scope, task).read(forms.back(), sections, data, diagnostics, budget);
  });
  diagnostics.throw_if_errors();
  task.rests_on_guess |= scope.has_guessed();
  check_quantifiers(task, file, diagnostics);
  diagnostics.throw_if_errors();
  treat_undefined_values(task, file, diagnostics);
  expand_tables(task, read_tables(task, data, diagnostics), budget);
}

}  // namespace skua::pddl
