// The passes and the validator read trajectory constraints each in its own way. Here both judge random plans.

#include <algorithm>

#include <fmt/format.h>

#include "planner/lower/formulas.h"
#include "planner/lower/lower.h"
#include "planner/lower/penalties.h"
#include "planner/pddl/modality.h"
#include "support/random.h"
#include "tests/catch.h"
#include "tests/helpers.h"

using namespace skua;
using namespace skua::testing;

namespace {

enum class Regime { sequential, temporal, hybrid };

constexpr std::array kSwitchNames = {"set-p", "set-q", "clear-p", "clear-q", "set-both", "swap"};
constexpr std::array kSwitchEffects = {"(p ?o)",
                                       "(q ?o)",
                                       "(not (p ?o))",
                                       "(not (q ?o))",
                                       "(and (p ?o) (q ?o))",
                                       "(and (not (p ?o)) (q ?o) (assign (v) (- (v))))"};

std::string switches_domain(Regime regime) {
  std::string text = "(:predicates (p ?o) (q ?o)) (:functions (x) (v) (unset))";
  for (std::size_t i = 0; i < kSwitchNames.size(); ++i) {
    text += regime == Regime::temporal
                ? fmt::format(
                      "(:durative-action {} :parameters (?o) :duration (= ?duration 0.5) :effect (at {} {}))",
                      kSwitchNames[i], i % 2 == 0 ? "end" : "start", kSwitchEffects[i])
                : fmt::format("(:action {} :parameters (?o) :effect {})", kSwitchNames[i], kSwitchEffects[i]);
  }
  return regime == Regime::hybrid ? text + "(:process drift :effect (increase (x) (* #t (v))))" : text;
}

std::string random_trajectory(const pddl::ModalityForm& form, Random& random) {
  std::string text = fmt::format("({}", form.word);
  double time = 0;
  for (std::size_t i = 0; i < form.times; ++i)
    text += fmt::format(" {}", time += 0.5 * static_cast<double>(1 + random.below(5)));
  constexpr std::array kConditions = {"(p ?o)",
                                      "(q ?o)",
                                      "(not (p ?o))",
                                      "(not (q a))",
                                      "(exists (?z) (q ?z))",
                                      "(or (p ?o) (> (v) 0))",
                                      "(< (x) 1.3)",
                                      "(and (> (x) 0.2) (< (x) 0.4))",
                                      "(or (q ?o) (not (> (unset) 0)))"};
  for (std::size_t i = 0; i < form.conditions; ++i)
    text += fmt::format(" {}", kConditions[random.below(kConditions.size())]);
  return text + ')';
}

pddl::Plan random_switching(Regime regime, Random& random) {
  pddl::Plan plan;
  double time = 0;
  for (std::size_t left = random.below(7); left > 0; --left) {
    plan.steps.push_back({++time,
                          kSwitchNames[random.below(kSwitchNames.size())],
                          {static_cast<pddl::ObjectId>(random.below(2))},
                          regime == Regime::temporal ? std::optional(0.5) : std::nullopt});
  }
  plan.end_time = regime == Regime::sequential ? time : time + 0.75;
  return plan;
}

/// Adds the steps that the passes have made: each note of a deadline where it can be taken, and the last
/// step.
pddl::Plan with_added_steps(pddl::Plan plan, pddl::Task lowered) {
  lowered.problem.goal = {};
  for (const pddl::Operator& action : lowered.domain.actions) {
    if (action.name == lower::kFinishName) {
      plan.end_time = *plan.end_time + (lowered.has_time() ? 0 : 1);
      plan.steps.push_back({*plan.end_time, action.name, {}, {}});
    } else if (lower::is_added(action.name)) {
      for (std::uint32_t trial = 0; trial < 4 * *plan.end_time + 1; ++trial) {
        pddl::Plan longer = plan;
        const std::uint32_t halves = trial / 2;
        longer.steps.push_back({0.5 * halves + 0.001, action.name, {pddl::ObjectId{trial % 2}}, {}});
        std::ranges::stable_sort(longer.steps, {}, &pddl::PlanStep::time);
        if (validation::validate(lowered, longer).valid) plan = longer;
      }
    }
  }
  return plan;
}

}  // namespace

TEST_CASE("The passes and the validator agree on random plans, for each operator", "[ground][property]") {
  const Regime regime = GENERATE(Regime::sequential, Regime::temporal, Regime::hybrid);
  const pddl::ModalityForm form = GENERATE(from_range(pddl::kModalityForms));
  std::array<int, 2> outcomes{};
  for (std::uint64_t seed = 0; seed < seed_count(60); ++seed) {
    Random random(seed);
    const std::string trajectory = random_trajectory(form, random);
    const bool is_hard = seed % 2 == 0;
    const pddl::Task task = make_task(
        switches_domain(regime),
        "(:objects a b) (:init (= (x) 0) (= (v) 1) (p a)) (:goal (and))" +
            (is_hard
                 ? fmt::format("(:constraints (forall (?o) {}))", trajectory)
                 : fmt::format(
                       "(:constraints (forall (?o) (preference w {}))) (:metric minimize (is-violated w))",
                       trajectory)));
    const pddl::Plan plan = random_switching(regime, random);
    const lower::Lowered lowered(task, {.prices_exactly = true});
    const pddl::Plan completed = with_added_steps(plan, lowered.task);
    CAPTURE(regime, seed, trajectory, pddl::write_steps(task, plan));
    const validation::Verdict direct = validation::validate(task, plan);
    const validation::Verdict compiled = validation::validate(lowered.task, completed);
    CAPTURE(direct.reason, compiled.reason);
    REQUIRE(compiled.valid == direct.valid);
    REQUIRE(compiled.metric == direct.metric);
    REQUIRE(lowered.raise(completed).steps == plan.steps);
    ++outcomes[direct.valid && direct.violated.empty() ? 1 : 0];
  }
  CAPTURE(regime, form.word);
  CHECK(outcomes[0] > 0);
  CHECK(outcomes[1] > 0);
}
