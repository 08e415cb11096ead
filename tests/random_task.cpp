#include "tests/random_task.h"

#include <fmt/format.h>

#include "support/random.h"
#include "tests/helpers.h"

namespace skua::testing {
namespace {

// Each `{x}` in a template is filled from left to right, so that a seed gives the same task with any
// compiler.
class Generator {
 public:
  explicit Generator(std::uint64_t seed) : random_(seed) {}

  pddl::Task task() {
    std::string domain = fill(
        "(:types thing - object gadget - thing) (:constants a - thing b - gadget)"
        "(:predicates (p ?x - thing) (q ?x - thing) (r) (linked ?x ?y - thing) (armed ?x - thing) (special "
        "?x - thing) (done))"
        "(:functions (u ?x - thing) (v) (w) (k ?x - thing))"
        "(:derived (special ?x - thing) (or (and (p ?x) {m}) (exists (?y - thing) (and (linked ?x ?y) "
        "(special ?y)))))"
        "(:action finish :effect (done)) (:action rearm :parameters (?x - thing) :effect (armed ?x))");
    for (int i = 0; i < 3; ++i)
      domain += fill(fmt::format("(:action act{} :parameters (?x - thing)", i) +
                     " :precondition {c} :effect (and {e} {e}))");
    for (int i = 0; i < 2; ++i) {
      domain += fill(fmt::format("(:event event{} :parameters (?x - thing)", i) +
                     " :precondition (and (armed ?x) {m} {c}) :effect (and (not (armed ?x)) {e}))");
      domain += fill(fmt::format("(:process process{} :parameters (?x - (either thing gadget))", i) +
                     " :precondition {c} :effect (and {f} {f}))");
    }
    domain += fill(
        "(:durative-action job :parameters (?x - gadget) :duration {d} :condition (and (at start {c}) (over "
        "all (or {c} {c})))"
        " :effect (and (at start {e}) {f} (at end {e}) (when (at start {c}) (at end (r)))))");
    return make_task(
        domain, fill("(:init (p a) (armed a) (armed b) (linked b a) (= (u a) {n}) (= (u b) {n}) (= (v) {n}) "
                     "(= (w) {n})"
                     " (= (k a) {n}) (= (k b) {n}) (at 1.7 (not (p a))) (at 3 (= (w) {n}))) (:goal (done))"
                     "(:constraints (always (< (abs (v)) 500))) (:metric minimize (+ (total-time) (v)))"));
  }

  pddl::Task temporal_task() {
    std::string domain = fill(
        "(:types thing) (:constants a b - thing) (:functions (u ?x - thing) (v))"
        "(:predicates (p ?x - thing) (q ?x - thing) (r) (open) (special ?x - thing) (done ?x - thing) (over))"
        "(:derived (special ?x - thing) (or (p ?x) (r)))"
        "(:action act :parameters (?x - thing) :precondition {C} :effect {E})");
    for (const char* result : {"(done ?x)", "(over)", "{a}", "{a}"}) {
      domain += fill(fmt::format("(:durative-action job{} :parameters (?x - thing)", domain.size()) +
                     " :duration {D} :condition (and (at start {C}) (over all {C}) (at end {C}))"
                     " :effect (and {P} (at start {E}) (at end {F}) (at end " +
                     result + ")))");
    }
    return make_task(domain,
                     fill("(:init (p a) (q b) (= (u a) 1) (= (u b) 0) (= (v) 2) (at 1 (open)) (at 4.5 (not "
                          "(open))) (at 6 (open)) {T})"
                          "(:goal (and (done a) (done b) (over) {G})) {K} (:metric minimize (total-time))"));
  }

 private:
  std::string temporal_part(char kind) {
    switch (kind) {
      case 'D':
        return pick({"(= ?duration 1)", "(= ?duration 2.5)", "(= ?duration 4)", "(= ?duration 0)",
                     "(and (>= ?duration 1) (<= ?duration 3))", "(= ?duration (+ 1 (abs (v))))",
                     "(and (>= ?duration 1) (at end (<= ?duration (+ 2 (u ?x)))))"});
      case 'C':
        return random_.chance(0.5) ? "(and)"
                                   : pick({"{a}", "{a}", "(not {a})", "(open)", "(>= (v) 1)",
                                           "(< (+ (u ?x) (v)) 4)", "(or {a} {a})", "(special ?x)"});
      case 'E':
        return random_.chance(0.4)
                   ? "(and)"
                   : pick({"{a}", "(not {a})", "(increase (v) 1)", "(decrease (v) 1)", "(when {a} {a})"});
      case 'F':
        return pick({"{E}", "{E}", "{E}", "(assign (u ?x) (v))", "(increase (u ?x) ?duration)"});
      case 'P':
        return pick({"", "", "(at start (r)) (at end (not (r)))", "(at start (not (p ?x))) (at end (p ?x))",
                     "(at start (decrease (v) 1)) (at end (increase (v) 1))",
                     "(when (at start {a}) (at end {a}))"});
      case 'T':
        return pick({"", "", "(at 3 (not (p a)))", "(at 2 (r)) (at 5 (= (v) 1))", "(at 9 (not (open)))"});
      case 'G':
        return pick({"", "", "(r)", "(not (p a))", "(>= (u b) 2)"});
      default:
        return pick({"", "", "", "(:constraints (always (or (>= (v) 1) (q b))))"});
    }
  }

  std::string pick(const std::vector<std::string>& templates) {
    return fill(templates[random_.below(templates.size())]);
  }

  std::string part(char kind) {
    const bool is_deep = depth_ > 3;
    switch (kind) {
      case 'n':
        return fmt::format("{:.3f}", random_.between(-3, 3));
      case 'v':
        return pick({"(u ?x)", "(v)", "(w)", "(u a)"});
      case 'a':
        return pick({"(p ?x)", "(q ?x)", "(r)", "(q b)"});
      case 'd':
        return pick({"(= ?duration 1.25)", "(and (>= ?duration 0.5) (<= ?duration 2))",
                     "(= ?duration (+ 1 (abs (k ?x))))"});
      case 'm':
        return pick({"(< {v} {x})", "(<= {v} {n})", "(>= {x} {v})", "(> {v} {n})"});
      case 'x':
        return is_deep ? pick({"{n}", "{v}", "(k ?x)"})
                       : pick({"{n}", "(+ {x} {n} {v})", "(- {v} {n})", "(* 0.3 {x})", "(sin {x})",
                               "(max {v} {n})", "(/ {v} (+ 1 (^ {v} 2)))"});
      case 'c':
        return is_deep ? pick({"{a}", "(not {a})"})
                       : pick({"{a}", "(not {a})", "{m}", "(not {m})", "(or {c} {c})", "(and {c} {c})",
                               "(special ?x)", "(imply {a} {c})",
                               "(forall (?y - thing) (or (= ?x ?y) (not (q ?y))))"});
      case 'e':
        return pick({"{a}", "(not {a})", "(increase {v} {x})", "(assign {v} {x})", "(scale-down {v} 2)",
                     "(when {c} {a})", "(forall (?y - thing) (when (p ?y) (q ?y)))"});
      default:
        return pick({"(increase {v} (* #t {n}))", "(decrease {v} (* #t (* 0.2 {v})))",
                     "(increase {v} (* (cos {v}) #t))", "(increase {v} #t)"});
    }
  }

  std::string fill(const std::string& pattern) {
    std::string text;
    ++depth_;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      if (pattern[i] == '{') {
        text += std::isupper(pattern[i + 1]) != 0 ? temporal_part(pattern[i + 1]) : part(pattern[i + 1]);
        i += 2;
      } else {
        text += pattern[i];
      }
    }
    --depth_;
    return text;
  }

  Random random_;
  int depth_ = 0;
};

}  // namespace

pddl::Task random_task(std::uint64_t seed) {
  return Generator(seed).task();
}

pddl::Task random_temporal_task(std::uint64_t seed) {
  return Generator(seed).temporal_task();
}

}  // namespace skua::testing
