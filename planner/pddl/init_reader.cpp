#include "planner/pddl/init_reader.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "planner/pddl/formula_reader.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/undeclared_names.h"
#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua::pddl {
namespace {

using GroundKey = std::vector<std::size_t>;

template <class Symbol>
GroundKey key_of(const Application<Symbol>& application) {
  GroundKey key{index(application.symbol)};
  for (const Term& term : application.arguments) key.push_back(term.index);
  return key;
}

class InitReader {
 public:
  InitReader(Scope& scope, Task& task) : scope_(scope), task_(task), problem_(task.problem) {}

  void read(std::span<const Syntax* const> sections) {
    for (const Syntax* section : sections) {
      for (const Syntax& item : section->tail())
        for_each_conjunct(scope_, item, [&](const Syntax& form) { read_item(form); });
    }
    scope_.mistyped = nullptr;
    warn_of_contradictions();
    start_cost_at_zero();
  }

 private:
  /// A fact, and its time if it has one.
  using Claim = std::pair<std::optional<double>, GroundKey>;

  void read_item(const Syntax& form) {
    const bool is_timed = form.head() == "at" && form.items.size() == 3 && form.items[2].is_list();
    if (is_ignored(is_timed ? form.items[2] : form)) return;
    // What is not listed is false already, so no plan can depend on a denial.
    scope_.mistyped = form.head() == "not" ? nullptr : &task_.mistyped_facts;
    if (is_timed) return read_timed(form);
    if (form.head() == "=") return read_initial_value(form);
    Effect literal = read_effect(scope_, form, Change::instantaneous);
    if (literal.kind == Effect::Kind::add) return problem_.facts.push_back(std::move(literal.atom));
    if (literal.kind != Effect::Kind::remove)
      scope_.fail(form, "expected a fact, (= FLUENT NUMBER) or (at TIME ...)");
    denials_.emplace(Claim{std::nullopt, key_of(literal.atom)}, &form);
  }

  /// Whether a literal or a value is one that nothing can read. If so, it has been reported.
  bool is_ignored(const Syntax& form) {
    const bool is_value = form.head() == "=" && form.items.size() == 3;
    if (is_value && form.items[2].kind != Syntax::Kind::number) return false;
    const Syntax& use = is_value || (form.head() == "not" && form.items.size() == 2) ? form.items[1] : form;
    const Syntax& word = use.items.empty() ? use : use.items.front();
    if (word.kind != Syntax::Kind::symbol || (!is_value && !use.is_list()) ||
        std::ranges::any_of(use.tail(), &Syntax::is_list)) {
      return false;
    }
    const std::optional<FunctionId> function = scope_.functions.find(word.text);
    const std::optional<PredicateId> predicate = scope_.predicates.find(word.text);
    if (is_value && function) return has_wrong_arity(use, task_.domain.functions[*function]);
    if (!is_value && predicate) return has_wrong_arity(use, task_.domain.predicates[*predicate]);
    return !function && !predicate && is_left_over(use, word, is_value);
  }

  bool has_wrong_arity(const Syntax& use, const Signature& signature) {
    const std::string slip = Scope::arity_slip(use, signature);
    if (!slip.empty()) scope_.guess(use.position, slip, "it is left out of the initial state");
    return !slip.empty();
  }

  // A name that is close to a declared one is more likely misspelt than left over.
  bool is_left_over(const Syntax& use, const Syntax& word, bool is_value) {
    if (is_value) {
      if (!suggestion(word.text, scope_.functions.names()).empty()) return false;
      const std::string message = fmt::format("undeclared function '{}'; its value is not used", word.text);
      // Generators set the cost whether or not the domain has one, so it can stand for no other name.
      word.text == kTotalCost ? scope_.warn(word, message) : scope_.warn_of_guess(word, message);
      return true;
    }
    const auto is_object = [&](const Syntax& argument) {
      return scope_.objects.find(argument.text).has_value();
    };
    if (!std::ranges::all_of(use.tail(), is_object) || !scope_.suggest_predicate(word.text).empty())
      return false;
    scope_.warn_of_guess(word, fmt::format("undeclared predicate '{}'; this fact is not used", word.text));
    return true;
  }

  InitialValue read_value(const Syntax& form) {
    scope_.expect_operands(form, 2);
    InitialValue initial{scope_.read_fluent(form.items[1]), 0};
    if (task_.is_object_fluent(initial.fluent.symbol)) {
      const std::vector<Term> object =
          scope_.read_value(form.items[2], initial.fluent.symbol).fluent.arguments;
      initial.value = object.empty() ? kUndefined : object.front().index;
      return initial;
    }
    const Syntax& number = form.items[2];
    if (number.kind == Syntax::Kind::symbol)
      scope_.fail(number, fmt::format("'{}' is not a number", number.text));
    initial.value =
        evaluate(read_expression(scope_, number), [](const Expression& /*leaf*/) { return kUndefined; });
    if (!std::isfinite(initial.value)) scope_.fail(number, "an initial value must be a number");
    return initial;
  }

  void read_initial_value(const Syntax& form) {
    InitialValue initial = read_value(form);
    if (std::isnan(initial.value)) return;
    const auto [earlier, is_new] = value_places_.try_emplace(key_of(initial.fluent), problem_.values.size());
    if (is_new) return problem_.values.push_back(std::move(initial));
    double& value = problem_.values[earlier->second].value;
    if (value != initial.value) {
      scope_.warn_of_guess(form, fmt::format("{} is given two values; the last one counts",
                                             Writer(task_).write(initial.fluent)));
    }
    value = initial.value;
  }

  void read_timed(const Syntax& form) {
    const Syntax& time = form.items[1];
    const Syntax& change = form.items[2];
    if (time.kind != Syntax::Kind::number) scope_.fail(time, "expected the time as a number");
    if (time.number < 0) scope_.warn_of_guess(time, "this time is negative, so it is taken as 0");
    TimedEffect timed{std::max(0.0, time.number), {}};
    if (change.head() == "=") {
      InitialValue value = read_value(change);
      const auto [earlier, is_new] =
          timed_values_.try_emplace({timed.time, key_of(value.fluent)}, value.value);
      if (!is_new && std::islessgreater(earlier->second, value.value)) {
        scope_.warn_of_guess(
            change, fmt::format("{} is given two values at time {}", Writer(task_).write(value.fluent),
                                plain_decimal(timed.time)));
      }
      timed.effect = {
          .kind = Effect::Kind::update, .target = std::move(value.fluent), .value = {.number = value.value}};
      const FunctionId function = timed.effect.target.symbol;
      if (task_.is_object_fluent(function)) timed.effect.value = scope_.read_value(change.items[2], function);
    } else {
      timed.effect = read_effect(scope_, change, Change::instantaneous);
    }
    if (timed.effect.kind == Effect::Kind::remove)
      denials_.emplace(Claim{timed.time, key_of(timed.effect.atom)}, &change);
    problem_.timed_effects.push_back(std::move(timed));
  }

  void warn_of_contradictions() {
    if (denials_.empty()) return;
    const auto check = [&](std::optional<double> time, const Atom& fact) {
      const auto denial = denials_.extract({time, key_of(fact)});
      if (denial.empty()) return;
      scope_.warn_of_guess(
          *denial.mapped(),
          fmt::format("{} is given as both true and false{}", Writer(task_).write(literal(fact)),
                      time ? " at time " + plain_decimal(*time) : "; it is taken as true"));
    };
    for (const Atom& fact : problem_.facts) check(std::nullopt, fact);
    for (const TimedEffect& timed : problem_.timed_effects) {
      if (timed.effect.kind == Effect::Kind::add) check(timed.time, timed.effect.atom);
    }
  }

  void start_cost_at_zero() {
    const std::optional<FunctionId> cost = scope_.functions.find(std::string(kTotalCost));
    if (!cost) return;
    const Signature& signature = task_.domain.functions[*cost];
    const Fluent fluent{*cost, {}};
    if (signature.is_inferred && signature.parameters.empty() && !value_places_.contains(key_of(fluent)))
      problem_.values.push_back({fluent, 0});
  }

  Scope& scope_;
  Task& task_;
  Problem& problem_;
  std::map<GroundKey, std::size_t> value_places_;
  std::map<Claim, const Syntax*> denials_;
  std::map<Claim, double> timed_values_;
};

}  // namespace

void read_initial_state(Scope& scope, std::span<const Syntax* const> sections, Task& task) {
  InitReader(scope, task).read(sections);
}

}  // namespace skua::pddl
