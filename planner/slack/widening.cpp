// Each lag is tried alone, and then gets its share of what it bears. If the valid times form a convex set, as
// under constant rates, any mix of those shares is valid too. Random mixes then test that.

#include "planner/slack/widening.h"

#include <algorithm>

#include "planner/validate/validator.h"
#include "support/random.h"

namespace skua::slack {
namespace {

class Widening {
 public:
  Widening(const Network& network, const pddl::Task& task, const pddl::Plan& plan,
           const pddl::TimeModel& time, const Budget& budget)
      : network_(network),
        plan_(plan),
        epsilon_(time.epsilon),
        end_(std::max(pddl::last_end_of(plan), plan.end_time.value_or(0))),
        checker_(task, time, budget) {}

  std::optional<Network> run(Random random) {
    constexpr int kMostHalvings = 4;
    std::vector<Tolerance> tolerances;
    for (std::size_t arc = 0; arc < network_.arcs.size(); ++arc) {
      if (!network_.arcs[arc].is_lag) continue;
      const Tolerance tolerance{arc, borne(arc, -1), borne(arc, 1)};
      if (tolerance.shorter > 0 || tolerance.longer > 0) tolerances.push_back(tolerance);
    }
    for (int halvings = 0; halvings <= kMostHalvings && !tolerances.empty(); ++halvings) {
      const double share = std::ldexp(1 / static_cast<double>(tolerances.size()), -halvings);
      Network wider = network_;
      for (const auto& [arc, shorter, longer] : tolerances) {
        change(wider.arcs[arc], -tidy(share * shorter));
        change(wider.arcs[arc], tidy(share * longer));
      }
      if (bears_mixes(wider, random)) return wider;
    }
    return std::nullopt;
  }

 private:
  struct Tolerance {
    std::size_t arc;
    double shorter;
    double longer;
  };

  /// Rounded down to two digits.
  static double tidy(double time) {
    if (time == 0) return 0;
    const double scale = std::pow(10, 1 - std::floor(std::log10(time)));
    return std::floor(time * scale) / scale;
  }

  static void change(Network::Arc& arc, double by) {
    double& bound = by < 0 ? arc.least : arc.most;
    if (std::isfinite(bound)) bound = pddl::round_time(bound + by);
  }

  bool is_valid(const std::vector<double>& shifts) {
    pddl::Plan moved = plan_;
    for (std::size_t i = 0; i < moved.steps.size(); ++i)
      moved.steps[i].time = std::max(0.0, pddl::round_time(moved.steps[i].time + shifts[i]));
    moved.end_time = pddl::round_time(end_ + shifts[network_.finish()]);
    return checker_.check(moved).valid;
  }

  /// By how much one lag alone may change in a direction, to within a factor of 2. It works upwards, so as
  /// not to leap over times that fail.
  double borne(std::size_t place, int direction) {
    const Network::Arc& arc = network_.arcs[place];
    if (direction > 0 && arc.most == HUGE_VAL) return 0;
    const std::size_t ahead = network_.points[direction > 0 ? arc.to : arc.from].mover;
    const std::size_t behind = network_.points[direction > 0 ? arc.from : arc.to].mover;
    const double limit = direction > 0 ? std::max(1.0, end_) : arc.least - epsilon_;
    double found = 0;
    while (found < limit) {
      const double amount = std::min(limit, std::max(epsilon_, 2 * found));
      Network trial = network_;
      change(trial.arcs[place], direction * amount);
      std::vector<double> wishes(network_.clock() + 1, amount);
      wishes[behind] = 0;
      const std::vector<double> shifts = Shifts(trial).up_to(std::move(wishes));
      const double reached = shifts[ahead] - shifts[behind];
      if (reached < found + pddl::kTimeTolerance || !is_valid(shifts)) break;
      found = reached;
    }
    return found;
  }

  /// Wishes that lie far apart put each lag at one of its limits, and those that lie close put it between.
  bool bears_mixes(const Network& wider, Random& random) {
    constexpr int kTrials = 200;
    const Shifts solutions(wider);
    for (int trial = 0; trial < kTrials; ++trial) {
      const double spread = std::max(1.0, end_) * std::pow(10, random.between(-4, 1));
      std::vector<double> wishes(wider.clock() + 1);
      for (double& wish : wishes) wish = pddl::round_time(random.between(0, spread));
      if (!is_valid(solutions.up_to(std::move(wishes)))) return false;
    }
    return true;
  }

  const Network& network_;
  const pddl::Plan& plan_;
  double epsilon_;
  double end_;
  validation::Checker checker_;
};

}  // namespace

bool widen(Network& network, const pddl::Task& task, const pddl::Plan& plan, const pddl::TimeModel& time,
           std::uint64_t seed, const Budget& budget) {
  if (time.is_discrete()) return false;
  std::optional<Network> wider = Widening(network, task, plan, time, budget).run(Random(seed));
  if (wider) network = std::move(*wider);
  return wider.has_value();
}

}  // namespace skua::slack
