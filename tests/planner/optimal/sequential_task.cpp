#include "tests/planner/optimal/sequential_task.h"

#include <utility>

#include <fmt/format.h>

#include "support/random.h"

namespace skua::testing {
namespace {

/// It draws at most once in an expression, since the order of arguments is up to the compiler.
class SequentialWriter {
 public:
  explicit SequentialWriter(std::uint64_t seed) : random_(seed) {}

  SequentialTask write() { return {domain(), problem()}; }

 private:
  std::string any_of(std::initializer_list<const char*> choices) { return random_.one_of(choices); }
  std::string flag() { return any_of({"(p ?o)", "(q ?o)", "(r ?o)", "(s)", "(t)"}); }
  std::string place() { return any_of({"(at ?o home)", "(at ?o road)", "(at ?o shop)"}); }
  std::string fluent() { return any_of({"(x ?o)", "(x ?o)", "(y)", "(z)"}); }
  std::string amount() {
    return has_decimals_ ? any_of({"0.5", "0.7", "1", "1.3"}) : any_of({"1", "1", "2", "3"});
  }
  std::string perhaps_negated(const std::string& atom) {
    return random_.chance(0.3) ? "(not " + atom + ")" : atom;
  }

  std::string term() {
    const std::string left = fluent();
    if (random_.chance(0.65)) return left;
    const std::string operation = is_rich_ ? any_of({"+", "-", "*"}) : any_of({"+", "-"});
    return fmt::format("({} {} {})", operation, left, fluent());
  }

  std::string comparison() {
    const std::string relation = any_of({"<", "<=", "=", ">=", ">=", ">"});
    const std::string left = term();
    return fmt::format("({} {} {})", relation, left, random_.below(5));
  }

  std::string condition() {
    if (is_rich_ && random_.chance(0.15)) {
      const std::string left = condition();
      return fmt::format("(or {} {})", left, condition());
    }
    if (has_axiom_ && random_.chance(0.2)) return perhaps_negated("(ready ?o)");
    if (has_numbers_ && random_.chance(0.4)) return comparison();
    return perhaps_negated(random_.chance(0.3) ? place() : flag());
  }

  /// Most updates bring a condition that keeps their fluent in a range.
  std::string update(std::string& guards) {
    const std::string target = fluent();
    const std::string kind = any_of({"increase", "increase", "increase", "decrease", "decrease", "assign"});
    const std::string value = random_.chance(is_rich_ ? 0.3 : 0.1) ? term() : amount();
    if (kind == "increase" && random_.chance(0.85)) guards += fmt::format("(<= {} 4)", target);
    if (kind == "decrease" && random_.chance(0.85)) guards += fmt::format("(>= {} {})", target, value);
    return fmt::format("({} {} {})", is_rich_ && random_.chance(0.05) ? "scale-up" : kind, target, value);
  }

  std::string effect(std::string& guards) {
    if (random_.chance(0.2)) {
      const std::string from = place();
      guards += from;
      return fmt::format("(not {}) {}", from, place());
    }
    std::string plain = has_numbers_ && random_.chance(0.5) ? update(guards) : perhaps_negated(flag());
    if (!is_rich_ || !random_.chance(0.25)) return plain;
    return fmt::format("(when {} {})", condition(), plain);
  }

  std::string price() {
    if (is_rich_ && random_.chance(0.15)) return fmt::format("(when {} (increase (cost) 2))", condition());
    if (has_numbers_ && random_.chance(0.1)) return "(increase (cost) (* (y) (y)))";
    return fmt::format("(increase (cost) {})", random_.chance(0.2) ? "0" : amount());
  }

  std::string action(std::size_t number) {
    std::string conditions;
    std::string effects;
    for (std::size_t left = random_.below(3); left > 0; --left) conditions += condition();
    for (std::size_t left = 1 + random_.below(3); left > 0; --left) effects += effect(conditions);
    return fmt::format(
        "(:action act{} :parameters (?o - thing) :precondition (and {}) :effect (and {} {}))\n", number,
        conditions, effects, price());
  }

  std::string domain() {
    std::string text =
        "(:types thing place) (:constants a b c - thing home road shop - place)\n"
        "(:predicates (p ?o) (q ?o) (r ?o) (s) (t) (at ?o ?place) (ready ?o))\n"
        "(:functions (x ?o) (y) (z) (cost))\n";
    if (std::exchange(has_axiom_, false)) {
      const std::string first = condition();
      text += fmt::format("(:derived (ready ?o - thing) (and {} {}))\n", first, condition());
      has_axiom_ = true;
    }
    for (std::size_t left = 4 + random_.below(5); left > 0; --left) text += action(left);
    return text;
  }

  std::string problem() {
    std::string start = random_.chance(0.2) ? "(= (cost) 3)" : "(= (cost) 0)";
    start += fmt::format("(= (y) {})", random_.below(3));
    if (!is_rich_ || random_.chance(0.8)) start += "(= (z) 1)";
    for (const char* thing : {"a", "b", "c"}) {
      start += fmt::format("(at {} {})", thing, any_of({"home", "home", "road"}));
      start += fmt::format("(= (x {}) {})", thing, random_.below(2));
      if (random_.chance(0.3)) start += fmt::format("(p {})", thing);
    }
    std::string goal;
    for (std::size_t left = 1 + random_.below(3); left > 0; --left) {
      const std::string scope = any_of({"(forall (?o - thing)", "(forall (?o - thing)",
                                        "(exists (?o - thing)", "(forall (?o - thing) (imply (= ?o a)"});
      goal += fmt::format("{} {}){}", scope, condition(), scope.ends_with("a)") ? ")" : "");
    }
    std::string constraints;
    if (random_.chance(0.15)) {
      const std::string modality = any_of({"always", "sometime", "at-most-once"});
      constraints = fmt::format("(:constraints (forall (?o - thing) ({} {})))", modality, condition());
    }
    return fmt::format("(:init {})\n(:goal (and {}))\n{}{}", start, goal, constraints,
                       any_of({"", "(:metric minimize (cost))", "(:metric maximize (- 5 (* 2 (cost))))",
                               "(:metric minimize (+ (cost) (* 0.25 (total-time))))"}));
  }

  Random random_;
  const bool has_numbers_ = random_.chance(0.6);
  const bool has_decimals_ = random_.chance(0.25);
  /// With disjunctions, conditional effects, products and a fluent that may have no value.
  const bool is_rich_ = random_.chance(0.5);
  bool has_axiom_ = random_.chance(0.15);
};

}  // namespace

SequentialTask sequential_task(std::uint64_t seed) {
  return SequentialWriter(seed).write();
}

}  // namespace skua::testing
