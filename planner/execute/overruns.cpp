#include "planner/execute/overruns.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "planner/pddl/traversal.h"
#include "planner/slack/durations.h"

namespace skua::execution {
namespace {

constexpr std::size_t kRatiosKept = 30;
/// With fewer of its own, an action that has overrun is thought to be as bad as any.
constexpr std::size_t kRatiosEnough = 4;
/// A shorter overrun is taken for the rounding of a clock.
constexpr double kLeastOverrun = 1.002;

/// The top of a uniform range that gave these ratios, rounded up so that it seldom changes.
double likely_most(const std::deque<double>& ratios) {
  constexpr double kStepsPerUnit = 20;
  // One step that got stuck says little about the next. The model has a vote too.
  constexpr double kMostOverMedian = 1.5;
  if (ratios.empty()) return 1;
  std::vector<double> sorted(ratios.begin(), ratios.end());
  sorted.push_back(1);
  std::ranges::sort(sorted);
  const double most = std::min(sorted.back(), kMostOverMedian * sorted[(sorted.size() - 1) / 2]);
  if (most < kLeastOverrun) return 1;
  const auto count = static_cast<double>(ratios.size());
  return std::ceil((1 + (most - 1) * (count + 1) / count) * kStepsPerUnit) / kStepsPerUnit;
}

bool has_effect(const pddl::Effect& effect, pddl::Effect::Kind kind, pddl::PredicateId predicate) {
  bool has = false;
  pddl::for_each_part(
      effect, [&](const pddl::Effect& part) { has |= part.kind == kind && part.atom.symbol == predicate; });
  return has;
}

bool provides_invariant(const pddl::DurativeAction& outer, const pddl::DurativeAction& inner) {
  return &outer != &inner &&
         std::ranges::any_of(pddl::conjuncts_of(inner.over_all), [&](const pddl::Condition* need) {
           return need->kind == pddl::Condition::Kind::atom &&
                  has_effect(outer.start_effect, pddl::Effect::Kind::add, need->atom.symbol) &&
                  has_effect(outer.end_effect, pddl::Effect::Kind::remove, need->atom.symbol);
         });
}

}  // namespace

Overruns::Overruns(const pddl::Task& task, DurationRanges given) : given_(std::move(given)) {
  for (const pddl::DurativeAction& action : task.domain.durative_actions) {
    if (slack::has_fixed_duration(action)) seen_[action.name];
    if (std::ranges::any_of(task.domain.durative_actions, [&](const pddl::DurativeAction& inner) {
          return provides_invariant(action, inner);
        }))
      envelopes_.insert(action.name);
  }
}

void Overruns::learn(const std::string& action, double ratio) {
  const auto own = seen_.find(action);
  if (own == seen_.end() || !std::isfinite(ratio)) return;
  for (Ratios* ratios : {&own->second, &all_}) {
    ratios->push_back(ratio);
    if (ratios->size() > kRatiosKept) ratios->pop_front();
  }
}

DurationRanges Overruns::ranges() const {
  DurationRanges ranges = given_;
  for (const auto& [action, ratios] : seen_) {
    DurationRange& range = ranges[action];
    const double own = likely_most(ratios);
    if (!ratios.empty()) range.least = std::min(range.least, std::ranges::min(ratios));
    // The user's word stands until a step has taken longer.
    if (given_.contains(action) &&
        std::ranges::all_of(ratios, [&](double ratio) { return ratio < range.most * kLeastOverrun; }))
      continue;
    const bool knows_little = ratios.empty() || (own > 1 && ratios.size() < kRatiosEnough);
    range.most = std::max({range.most, own, knows_little ? likely_most(all_) : 1});
  }
  return ranges;
}

double Overruns::usual(const std::string& action) const {
  const Ratios& own = seen_.at(action);
  const Ratios& ratios = own.empty() && !given_.contains(action) ? all_ : own;
  // The model counts as one more step.
  return std::max(1.0,
                  std::reduce(ratios.begin(), ratios.end(), 1.0) / static_cast<double>(ratios.size() + 1));
}

std::map<std::string, double> Overruns::stretches(double share) const {
  std::map<std::string, double> factors;
  for (const auto& [action, range] : ranges()) {
    const double factor = envelopes_.contains(action)
                              ? range.least
                              : std::lerp(std::min(usual(action), range.most), range.most, share);
    if (factor != 1) factors[action] = factor;
  }
  return factors;
}

}  // namespace skua::execution
