#include "planner/execute/news.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "planner/library/task_data.h"
#include "planner/lower/formulas.h"
#include "planner/pddl/formula_reader.h"
#include "planner/pddl/problem_data.h"
#include "planner/pddl/table_forms.h"
#include "planner/pddl/universe.h"
#include "planner/pddl/usage.h"
#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua::execution {
namespace {

double checked_time(double time) {
  if (!(time >= 0 && time <= kLatestTime)) throw Error("a time must lie between 0 and 10^12");
  return pddl::round_time(time);
}

Task with_new_objects(const Task& names, const std::map<std::string, std::string>& objects) {
  if (objects.empty()) return names;
  pddl::Task task = names.data().task;
  pddl::NameTable<pddl::ObjectId> known = names.data().objects;
  for (const auto& [name, type] : objects) {
    const std::vector<pddl::Syntax> words = pddl::parse_syntax(*make_source("the name", name), Budget());
    if (words.size() != 1 || words.front().kind != pddl::Syntax::Kind::symbol ||
        words.front().text.find_first_of("?:-=") == 0)
      throw Error(fmt::format("'{}' cannot be the name of an object", name));
    const pddl::TypedName object{words.front().text,
                                 {pddl::NameTable<pddl::TypeId>(task.domain.types).look_up(type, "type")}};
    if (const std::optional<pddl::ObjectId> old = known.find(object.name)) {
      if (task.problem.objects[*old] != object)
        throw Error(fmt::format("'{}' is an object of another type already", name));
      continue;
    }
    known.add(object.name);
    task.problem.objects.add(object);
  }
  const auto extended = std::make_shared<Task::Data>(std::move(task));
  extended->defaults = names.data().defaults;
  return Task(extended);
}

/// Adds the default for each fluent of a new object that the report gives no value.
void add_defaults(std::size_t old_objects, News& news) {
  const Task::Data& data = news.names.data();
  if (data.defaults.empty() || data.task.problem.objects.size() == old_objects) return;
  pddl::Task task = data.task;
  task.problem.values = std::move(news.values);
  const pddl::NameTable<pddl::FunctionId> functions(task.domain.functions);
  for (const auto& [name, value] : data.defaults) {
    const auto if_new = [&, fallback = value](const pddl::Binding& objects) {
      const auto is_new = [&](pddl::ObjectId object) { return index(object) >= old_objects; };
      return std::ranges::any_of(objects, is_new) ? std::optional(fallback) : std::nullopt;
    };
    const std::optional<pddl::FunctionId> function = functions.find(lower_case(name));
    if (function && !pddl::is_table(task.domain.functions[*function]))
      pddl::fill_values(task, *function, if_new, Budget());
  }
  news.values = std::move(task.problem.values);
}

/// Reads formulas one after another in one scope, since that is dear to make.
class FormulaReader {
 public:
  explicit FormulaReader(const pddl::Task& task)
      : task_(task),
        objects_(task.problem.objects),
        scope_(file_, task.domain, objects_, diagnostics_, budget_) {}

  pddl::Condition goal(std::string_view text) {
    return read(text, [&](const pddl::Syntax& form) { return pddl::read_condition(scope_, form); });
  }

  pddl::Fluent number(std::string_view text) {
    return read(text, [&](const pddl::Syntax& form) {
      if (scope_.is_object_fluent(form))
        scope_.fail(form, "its value is an object, so report the fact (= FLUENT OBJECT)");
      return scope_.read_fluent(form);
    });
  }

  /// A fact, its negation or `(= FLUENT VALUE)`.
  pddl::Effect effect(std::string_view text) {
    return read(text, [&](const pddl::Syntax& form) {
      if (form.head() == "not") {
        scope_.expect_operands(form, 1);
        return lower::removing(scope_.read_atom(form.items[1]));
      }
      if (form.head() != "=") return lower::adding(scope_.read_atom(form));
      scope_.expect_operands(form, 2);
      const pddl::Fluent fluent = scope_.read_fluent(form.items[1]);
      if (task_.is_object_fluent(fluent.symbol))
        return lower::assigning(fluent, scope_.read_value(form.items[2], fluent.symbol));
      if (form.items[2].kind != pddl::Syntax::Kind::number) scope_.fail(form.items[2], "expected a number");
      return lower::assigning(fluent, {.number = form.items[2].number});
    });
  }

  bool is_derived(const pddl::Effect& effect) const {
    return effect.kind != pddl::Effect::Kind::update &&
           std::ranges::count(task_.domain.axioms, effect.atom.symbol, &pddl::Axiom::predicate) > 0;
  }

  std::vector<pddl::TimedEffect> timed(const std::vector<Report::TimedFact>& facts) {
    std::vector<pddl::TimedEffect> effects;
    for (const auto& [time, text] : facts) {
      effects.push_back({checked_time(time), effect(text)});
      if (is_derived(effects.back().effect))
        throw Error(fmt::format("{} is derived, so it cannot be a timed fact", text));
    }
    return effects;
  }

 private:
  template <class Read>
  std::invoke_result_t<Read, const pddl::Syntax&> read(std::string_view text, const Read& read_form) {
    const bool is_bare = !trim(text).starts_with('(');
    file_ = *make_source("the report", is_bare ? fmt::format("({})", text) : std::string(text));
    const std::vector<pddl::Syntax> forms = pddl::parse_syntax(file_, budget_);
    if (forms.size() != 1) throw Error(fmt::format("expected one formula, not '{}'", text));
    std::invoke_result_t<Read, const pddl::Syntax&> result;
    scope_.recover([&] { result = read_form(forms.front()); });
    // What a file gets away with, such as an object of the wrong type, would here be a fact that is lost.
    if (!diagnostics_.all().empty())
      throw Error(fmt::format("{}: {}", text, diagnostics_.all().front().message));
    return result;
  }

  const pddl::Task& task_;
  IdVector<pddl::ObjectId, pddl::TypedName> objects_;
  SourceFile file_;
  Diagnostics diagnostics_;
  Budget budget_;
  pddl::Scope scope_;
};

std::vector<pddl::PlanStep> steps_named(const Task& names, const std::vector<std::string>& texts) {
  const pddl::Task& task = names.data().task;
  std::vector<pddl::PlanStep> steps;
  for (const std::string& text : texts) {
    const library::Call call = library::read_action(names, text);
    const pddl::Schema* schema = library::durative_action(task, call.name);
    if (schema == nullptr) schema = &*std::ranges::find(task.domain.actions, call.name, &pddl::Schema::name);
    const pddl::Variables shown(schema->parameters.begin(),
                                schema->parameters.begin() + std::ssize(call.arguments));
    if (!pddl::Universe(task).admits(shown, call.arguments))
      throw Error(fmt::format("the objects of {} do not have the types that '{}' takes", text, call.name));
    steps.push_back(call.at(0, std::nullopt));
  }
  return steps;
}

}  // namespace

News read_news(const Task& names, const Report& report, double now) {
  News news{std::max(now, checked_time(report.time.value_or(now))), with_new_objects(names, report.objects)};
  news.started = steps_named(news.names, report.started);
  news.ended = steps_named(news.names, report.ended);
  news.failed = steps_named(news.names, report.failed);
  FormulaReader reader(news.names.data().task);
  for (const auto& [text, truth] : report.facts) {
    pddl::Effect fact = reader.effect(text);
    if (!truth && fact.kind != pddl::Effect::Kind::add)
      throw Error(fmt::format("{} cannot be reported as false; say what is true", text));
    if (!truth) fact.kind = pddl::Effect::Kind::remove;
    if (!reader.is_derived(fact)) news.facts.push_back(std::move(fact));
  }
  news.lists_all_facts = report.lists_all_facts;
  for (const auto& [text, value] : report.values) {
    if (!std::isfinite(value)) throw Error(fmt::format("the value of {} must be a finite number", text));
    news.values.push_back({reader.number(text), value});
  }
  add_defaults(names.data().task.problem.objects.size(), news);
  for (const std::string& text : report.goals) news.goals.push_back(reader.goal(text));
  for (const std::string& text : report.cancelled_goals) news.cancelled_goals.push_back(reader.goal(text));
  news.timed = reader.timed(report.timed);
  news.cancelled_timed = reader.timed(report.cancelled_timed);
  return news;
}

std::vector<std::string> facts_of(const pddl::Task& task) {
  const pddl::Writer writer(task);
  std::vector<std::string> names;
  for (const pddl::Atom& fact : task.problem.facts) {
    if (!lower::is_added(task.domain.predicates[fact.symbol].name)) names.push_back(writer.write(fact));
  }
  for (const auto& [fluent, value] : task.problem.values) {
    if (task.is_object_fluent(fluent.symbol))
      names.push_back(fmt::format("(= {} {})", writer.write(fluent),
                                  task.problem.objects[static_cast<pddl::ObjectId>(value)].name));
  }
  std::ranges::sort(names);
  return names;
}

bool is_readable(const pddl::Task& task, pddl::FunctionId function) {
  return !task.is_object_fluent(function) && !lower::is_added(task.domain.functions[function].name);
}

IdVector<pddl::FunctionId, double> deviations_of(const pddl::Task& task, const Noise& noise) {
  const auto checked = [](double deviation) {
    if (!(deviation >= 0 && std::isfinite(deviation))) throw Error("noise must be finite, and not negative");
    return deviation;
  };
  checked(noise.flowing);
  IdVector<pddl::FunctionId, double> deviations;
  for (const pddl::FunctionUse& use : pddl::Usage(task).functions)
    deviations.add(use.flows ? noise.flowing : 0);
  const pddl::NameTable<pddl::FunctionId> functions(task.domain.functions);
  for (const auto& [name, deviation] : noise.of)
    deviations[functions.look_up(name, "function")] = checked(deviation);
  return deviations;
}

}  // namespace skua::execution
