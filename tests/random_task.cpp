#include "tests/random_task.h"

#include <fmt/core.h>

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

 private:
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
        text += part(pattern[i + 1]);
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

}  // namespace skua::testing
