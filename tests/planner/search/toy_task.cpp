#include "tests/planner/search/toy_task.h"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "support/random.h"

namespace skua::testing {
namespace {

constexpr std::size_t kToyVariables = 3;
constexpr std::size_t kToyActions = 6;

struct ToyState {
  std::array<bool, kToyVariables> facts{};
  std::array<std::optional<int>, kToyVariables> values{};
  std::array<bool, kToyActions> used{};
  int cost = 0;
  auto operator<=>(const ToyState&) const = default;
};

/// A fact, or `x + weight * y` against a bound.
struct ToyTest {
  enum class Kind { fact, less, equal, greater };
  Kind kind = Kind::fact;
  bool is_negated = false;
  std::size_t x = 0;
  std::size_t y = 0;
  std::optional<int> weight;
  int bound = 0;

  bool holds(const ToyState& state) const {
    if (kind == Kind::fact) return state.facts[x] != is_negated;
    if (!state.values[x] || (weight && !state.values[y])) return false;
    const int difference = *state.values[x] + (weight ? *weight * *state.values[y] : 0) - bound;
    if (kind == Kind::equal) return (difference == 0) != is_negated;
    return (kind == Kind::less ? difference < 0 : difference > 0) != is_negated;
  }
};

/// It changes the variable of its own place among the action's effects, so no two effects clash.
struct ToyEffect {
  enum class Kind { none, add, remove, assign, increase, copy };
  Kind kind = Kind::none;
  int amount = 0;
  std::size_t source = 0;
  std::optional<ToyTest> condition;

  /// False if it needs a value that is missing.
  bool apply(std::size_t x, const ToyState& before, ToyState& after) const {
    if (kind == Kind::none || (condition && !condition->holds(before))) return true;
    if (kind == Kind::add || kind == Kind::remove) {
      after.facts[x] = kind == Kind::add;
      return true;
    }
    const std::optional<int> base = kind == Kind::assign ? 0 : before.values[kind == Kind::copy ? source : x];
    if (base) after.values[x] = *base + amount;
    return base.has_value();
  }
};

struct ToyAction {
  std::vector<ToyTest> precondition;
  std::array<ToyEffect, kToyVariables> effects;
  int cost = 0;
  bool assigns_cost = false;
};

class ToyWorld {
 public:
  explicit ToyWorld(std::uint64_t seed)
      : random_(seed),
        exponent_(random_.one_of({0, 0, -1, -7, -10})),
        is_durative_(random_.chance(0.25)),
        is_cost_squared_(random_.chance(0.3)) {
    for (std::size_t x = 0; x < kToyVariables; ++x) {
      start_.facts[x] = random_.chance(0.4);
      if (random_.chance(0.7)) start_.values[x] = small_number();
    }
    for (ToyAction& action : actions_) {
      action = {random_tests(random_.below(3)), {}, static_cast<int>(random_.below(5)), random_.chance(0.07)};
      for (ToyEffect& effect : action.effects) effect = random_effect();
    }
    goal_ = random_tests(2 + random_.below(2));
  }

  ToyTask task() {
    const std::optional<int> least = least_metric();
    return {domain(), problem(), least.has_value(), is_durative_, static_cast<double>(least.value_or(0))};
  }

 private:
  int small_number() { return static_cast<int>(random_.below(7)) - 3; }

  std::vector<ToyTest> random_tests(std::size_t count) {
    std::vector<ToyTest> tests(count);
    for (ToyTest& test : tests) {
      test = {static_cast<ToyTest::Kind>(random_.below(4)),
              random_.chance(0.4),
              random_.below(kToyVariables),
              random_.below(kToyVariables),
              {},
              small_number()};
      if (random_.chance(0.3)) test.weight = random_.one_of({-1, 0, 1, 2});
    }
    return tests;
  }

  ToyEffect random_effect() {
    ToyEffect effect{
        static_cast<ToyEffect::Kind>(random_.below(6)), small_number(), random_.below(kToyVariables), {}};
    if (random_.chance(0.3)) effect.condition = random_tests(1).front();
    return effect;
  }

  static bool all_hold(const std::vector<ToyTest>& tests, const ToyState& state) {
    return std::ranges::all_of(tests, [&](const ToyTest& test) { return test.holds(state); });
  }

  std::optional<ToyState> after(std::size_t place, const ToyState& state) const {
    const ToyAction& action = actions_[place];
    if (state.used[place] || !all_hold(action.precondition, state)) return std::nullopt;
    ToyState next = state;
    next.used[place] = true;
    next.cost = action.cost + (action.assigns_cost ? 0 : state.cost);
    for (std::size_t x = 0; x < kToyVariables; ++x) {
      if (!action.effects[x].apply(x, state, next)) return std::nullopt;
    }
    return next;
  }

  std::optional<int> least_metric() const {
    std::optional<int> least;
    std::set<ToyState> seen{start_};
    for (std::vector<ToyState> open{start_}; !open.empty();) {
      const ToyState state = open.back();
      open.pop_back();
      const int metric = is_cost_squared_ ? (state.cost - 5) * (state.cost - 5) : state.cost;
      if (all_hold(goal_, state)) least = std::min(metric, least.value_or(metric));
      for (std::size_t place = 0; place < kToyActions; ++place) {
        if (const std::optional<ToyState> next = after(place, state); next && seen.insert(*next).second)
          open.push_back(*next);
      }
    }
    return least;
  }

  std::string text(int number) const { return fmt::format("{}e{}", number, exponent_); }

  std::string text(const ToyTest& test) const {
    const std::string term = test.weight ? fmt::format("(+ (x{}) (* {} (x{})))", test.x, *test.weight, test.y)
                                         : fmt::format("(x{})", test.x);
    const std::string positive =
        test.kind == ToyTest::Kind::fact
            ? fmt::format("(p{})", test.x)
            : fmt::format("({} {} {})", " <=>"[static_cast<int>(test.kind)], term, text(test.bound));
    return test.is_negated ? "(not " + positive + ")" : positive;
  }

  std::string text(const std::vector<ToyTest>& tests) const {
    std::string all;
    for (const ToyTest& test : tests) all += text(test);
    return all;
  }

  std::string text(const ToyEffect& effect, std::size_t x) const {
    constexpr std::array kForms = {"(and)",
                                   "(p{0})",
                                   "(not (p{0}))",
                                   "(assign (x{0}) {1})",
                                   "(increase (x{0}) {1})",
                                   "(assign (x{0}) (+ (x{2}) {1}))"};
    const std::string change = fmt::format(fmt::runtime(kForms[static_cast<std::size_t>(effect.kind)]), x,
                                           text(effect.amount), effect.source);
    return effect.condition ? fmt::format("(when {} {})", text(*effect.condition), change) : change;
  }

  // A durative action does everything at its start, so that its plans are those of the plain action.
  std::string domain() {
    // Each fluent is assigned somewhere, or else one with no value would be taken to start at 0.
    std::string all =
        "(:predicates (p0) (p1) (p2) (never) (u0) (u1) (u2) (u3) (u4) (u5)) (:functions (x0) (x1) (x2) "
        "(cost) (nil))\n"
        "(:action unused :precondition (never) :effect (and (assign (x0) 0) (assign (x1) 0) (assign (x2) "
        "0)))\n";
    for (std::size_t place = 0; place < kToyActions; ++place) {
      const ToyAction& action = actions_[place];
      const std::string condition = fmt::format("(and (not (u{})) {})", place, text(action.precondition));
      std::string effects = fmt::format("(u{}) ({} (cost) {})", place,
                                        action.assigns_cost ? "assign" : "increase", action.cost);
      for (std::size_t x = 0; x < kToyVariables; ++x) effects += text(action.effects[x], x);
      all += is_durative_ ? fmt::format(
                                "(:durative-action a{} :duration (= ?duration {}) :condition (at start {}) "
                                ":effect (at start (and {})))\n",
                                place, random_.one_of({"0", "(nil)", "1"}), condition, effects)
                          : fmt::format("(:action a{} :precondition {} :effect (and {}))\n", place, condition,
                                        effects);
    }
    return all;
  }

  std::string problem() const {
    std::string init = "(= (cost) 0) (= (nil) 0)";
    for (std::size_t x = 0; x < kToyVariables; ++x) {
      if (start_.facts[x]) init += fmt::format("(p{})", x);
      if (start_.values[x]) init += fmt::format("(= (x{}) {})", x, text(*start_.values[x]));
    }
    return fmt::format("(:init {}) (:goal (and {})) (:metric minimize {})", init, text(goal_),
                       is_cost_squared_ ? "(* (- (cost) 5) (- (cost) 5))" : "(cost)");
  }

  Random random_;
  int exponent_;
  bool is_durative_;
  bool is_cost_squared_;
  ToyState start_;
  std::array<ToyAction, kToyActions> actions_;
  std::vector<ToyTest> goal_;
};

}  // namespace

ToyTask toy_task(std::uint64_t seed) {
  return ToyWorld(seed).task();
}

}  // namespace skua::testing
