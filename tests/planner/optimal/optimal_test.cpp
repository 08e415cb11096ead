// The estimates, the pruning and the search for the best plan, against brute force on small random tasks.

#include <map>

#include "planner/optimal/prover.h"
#include "planner/subsolvers/best_plan_search.h"
#include "tests/catch.h"
#include "tests/helpers.h"
#include "tests/planner/optimal/sequential_task.h"

using namespace skua;
using namespace skua::testing;

namespace {

/// The first states of a task in breadth-first order, and the cheapest ways to a goal among them.
class StateSpace {
 public:
  struct State {
    optimal::Sample words;
    double cost;  ///< On the way by which it was first reached.
    bool is_goal;
    double left = HUGE_VAL;
  };
  struct Transition {
    std::size_t from;
    std::size_t to;
    ground::ActionId action;
    double price;
  };

  explicit StateSpace(const dynamics::CompiledTask& task) : simulator_(task, {}, std::nullopt, budget_) {
    constexpr std::size_t kMostExpanded = 250;
    if (!simulator_.reset()) return;
    find_current(0);
    for (; expanded < std::min(kMostExpanded, states.size()); ++expanded) expand(expanded);
    for (bool has_fallen = true; std::exchange(has_fallen, false);) {
      for (const Transition& each : transitions) {
        const double left = each.price + states[each.to].left;
        has_fallen |= left < states[each.from].left;
        states[each.from].left = std::min(left, states[each.from].left);
      }
    }
  }

  /// Otherwise the costs that are left may be too high.
  bool is_whole() const { return expanded == states.size(); }
  double best() const { return states.front().cost + states.front().left; }
  dynamics::StateView view(const State& state) const {
    return {simulator_.task().layout, state.words.data()};
  }

  std::vector<State> states;
  std::vector<Transition> transitions;
  std::size_t expanded = 0;

 private:
  std::size_t find_current(double steps) {
    const dynamics::StateLayout& layout = simulator_.task().layout;
    optimal::Sample words(layout.words);
    simulator_.store(words.data());
    const auto [entry, is_new] =
        places_.try_emplace({words.data(), words.data() + layout.key_words}, states.size());
    const bool is_goal = simulator_.is_goal();
    if (is_new) states.push_back({words, simulator_.cost().value_or(steps), is_goal, is_goal ? 0 : HUGE_VAL});
    return entry->second;
  }

  void expand(std::size_t from) {
    const State state = states[from];
    std::vector<ground::ActionId> actions;
    simulator_.load(state.words.data());
    simulator_.find_applicable(actions);
    for (const ground::ActionId action : actions) {
      simulator_.load(state.words.data());
      if (!simulator_.make(dynamics::move_of(action))) continue;
      const double price = simulator_.cost().value_or(state.cost + 1) - state.cost;
      transitions.push_back({from, find_current(state.cost + 1), action, price});
    }
  }

  Budget budget_;
  dynamics::Simulator simulator_;
  std::map<optimal::Sample, std::size_t> places_;
};

/// Calls `check` with each random task that has a plan among its first states, or no more states.
template <class Check>
void for_each_explored_task(std::uint64_t seeds, const Check& check) {
  const Budget budget;
  std::uint64_t with_plans = 0;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const SequentialTask text = sequential_task(seed);
    INFO("seed " << seed << '\n' << text.domain << text.problem);
    const pddl::Task task = make_task(text.domain, text.problem);
    model::Model model(task, {}, std::nullopt);
    const model::Grounding& source = model.grounding({.ranks_plans = true}, budget);
    if (source.ground.actions.empty() || !solver::has_admissible_estimates(source)) continue;
    const StateSpace space(*source.compiled);
    if (space.states.empty() || (!space.is_whole() && space.best() == HUGE_VAL)) continue;
    with_plans += space.best() < HUGE_VAL ? 1 : 0;
    check(task, source, space);
  }
  CHECK(with_plans > seeds / 8);
}

constexpr double kSlack = 1e-6;

/// Either may be infinite.
bool is_same_cost(double one, double other) {
  return one == other || std::abs(one - other) <= kSlack;
}

}  // namespace

TEST_CASE("No estimate overrates the cost that is left from any state", "[optimal][property]") {
  const Budget budget;
  std::map<std::string, int> exact;
  for_each_explored_task(seed_count(300), [&](const pddl::Task& /*task*/, const model::Grounding& source,
                                              const StateSpace& space) {
    const dynamics::CompiledTask& compiled = *source.compiled;
    Work work = 0;
    optimal::StepTask steps(compiled.source, budget);
    const optimal::Mutexes mutexes(steps, kWorkPerSecond, budget, work);
    dynamics::Simulator simulator(compiled, {}, std::nullopt, budget);
    optimal::LandmarkCut cuts(steps, budget, work);
    optimal::PatternDatabases databases(steps, mutexes, simulator, space.states.front().words, budget, work);
    databases.learn({space.states.front().words, space.states.back().words}, kWorkPerSecond / 2000);
    optimal::Potentials potentials(steps, kWorkPerSecond, budget, work);
    if (potentials.suits_task()) {
      potentials.learn(space.view(space.states.front()), 0);
      potentials.learn(space.view(space.states.back()), 0);
    }
    const auto check = [&](const std::string& name, const auto& estimate) {
      INFO(name);
      const auto is_overrated = [&](const StateSpace::State& state) {
        return state.left < HUGE_VAL &&
               !(steps.rounded_up(estimate(space.view(state))) <= state.left + kSlack);
      };
      CHECK(std::ranges::count_if(space.states, is_overrated) == 0);
      const StateSpace::State& first = space.states.front();
      exact[name] += first.left > 0 && steps.rounded_up(estimate(space.view(first))) >= first.left ? 1 : 0;
    };
    check("LM-cut", [&](dynamics::StateView state) { return cuts.estimate(state); });
    check("pattern databases", [&](dynamics::StateView state) { return databases.estimate(state); });
    check("potentials", [&](dynamics::StateView state) { return potentials.estimate(state); });
    check("mutexes",
          [&](dynamics::StateView state) { return mutexes.is_dead_end(state, work) ? HUGE_VAL : 0; });
  });
  for (const auto& [name, count] : exact) {
    INFO(name);
    CHECK(count > 0);
  }
}

TEST_CASE("Stubborn sets and symmetries keep the cost that is left from any state", "[optimal][property]") {
  const Budget budget;
  std::size_t dropped_moves = 0;
  std::size_t merged_states = 0;
  for_each_explored_task(seed_count(300), [&](const pddl::Task& /*task*/, const model::Grounding& source,
                                              const StateSpace& space) {
    const dynamics::CompiledTask& compiled = *source.compiled;
    if (!space.is_whole()) return;
    Work work = 0;
    const optimal::StepTask steps(compiled.source, budget);
    optimal::Orbits orbits(steps, compiled.layout, kWorkPerSecond, budget, work);
    std::map<optimal::Sample, double> left_by_key;
    std::size_t faults = 0;
    for (const StateSpace::State& state : space.states) {
      optimal::Sample key(state.words.data(), state.words.data() + compiled.layout.key_words);
      orbits.minimise(key.data(), work);
      faults += is_same_cost(left_by_key.try_emplace(key, state.left).first->second, state.left) ? 0 : 1;
    }
    merged_states += space.states.size() - left_by_key.size();
    CHECK(faults == 0);

    if (!optimal::StubbornSets::can_hold(compiled.source)) return;
    optimal::StubbornSets sets(steps, work);
    std::vector<std::vector<ground::ActionId>> kept(space.states.size());
    for (const StateSpace::Transition& each : space.transitions) kept[each.from].push_back(each.action);
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (!space.states[i].is_goal) sets.prune(space.view(space.states[i]), kept[i]);
    }
    std::vector<double> left(kept.size(), HUGE_VAL);
    for (const StateSpace::Transition& each : space.transitions) {
      const bool is_kept = std::ranges::count(kept[each.from], each.action) > 0;
      dropped_moves += is_kept ? 0 : 1;
      if (is_kept) left[each.from] = std::min(left[each.from], each.price + space.states[each.to].left);
    }
    for (std::size_t i = 0; i < kept.size(); ++i)
      faults += space.states[i].is_goal || is_same_cost(left[i], space.states[i].left) ? 0 : 1;
    CHECK(faults == 0);
  });
  CHECK(dropped_moves > 0);
  CHECK(merged_states > 0);
}

TEST_CASE("With all its means the prover finds the best plan, and its bound never passes that",
          "[optimal][property]") {
  const Budget budget;
  for_each_explored_task(seed_count(300), [&](const pddl::Task& task, const model::Grounding& source,
                                              const StateSpace& space) {
    const dynamics::CompiledTask& compiled = *source.compiled;
    // Free steps may lead to no end of states.
    constexpr Work kMostWork = kWorkPerSecond / 100;
    optimal::Prover prover(compiled, {.warm_up = 0}, budget);
    double cost = HUGE_VAL;
    while (!prover.is_over(cost) && (space.is_whole() || prover.statistics().work < kMostWork)) {
      if (const std::optional<dynamics::Course> course = prover.step(cost)) {
        CHECK(validation::validate(task, source.raise(dynamics::plan_of(source.ground, *course)), {}).valid);
        cost = course->cost;
      }
    }
    CHECK(std::min(cost, prover.bound()) <= space.best() + kSlack);
    if (prover.is_over(cost)) CHECK(cost <= space.best() + kSlack);
    if (space.is_whole()) CHECK(is_same_cost(cost, space.best()));
  });
}

TEST_CASE("The best of many plans is proved without seeing their states", "[optimal]") {
  // Twenty lamps make a million states, and h_max is the same in nearly all of them.
  std::string lamps;
  for (int i = 0; i < 20; ++i) lamps += " lamp" + std::to_string(i);
  const pddl::Task task = make_task(
      "(:predicates (lit ?lamp)) (:functions (charge) (cost))"
      "(:action crank :effect (and (increase (charge) 2) (increase (cost) 3)))"
      "(:action light :parameters (?lamp) :precondition (and (not (lit ?lamp)) (>= (charge) 1))"
      " :effect (and (lit ?lamp) (decrease (charge) 1) (increase (cost) 1)))",
      "(:objects" + lamps +
          ") (:init (= (charge) 0) (= (cost) 0)) (:goal (forall (?lamp) (lit ?lamp)))"
          "(:metric minimize (cost))");
  const solver::Result best = result_of(task, {.aim = solver::Aim::optimal, .max_expansions = 20'000});
  CHECK(best.is_optimal);
  CHECK(best.metric == 50);

  CHECK(result_of(task, {.aim = solver::Aim::good}).bound == 50);
}
