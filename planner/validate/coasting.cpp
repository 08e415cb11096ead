#include "planner/validate/coasting.h"

#include <cassert>

#include "planner/pddl/times.h"
#include "planner/validate/enclosure.h"
#include "planner/validate/integrator.h"

namespace skua::validation {
namespace {

bool keeps_its_truth(const Test& leaf, const Motion& motion, double from, double to) {
  // Beside the values. It is far more than two integrations of one flow differ by.
  constexpr double kSpare = 1e-8;
  const Enclosure left = enclose(leaf.sides.front(), motion, from, to);
  if (leaf.kind == Test::Kind::has_value) return left.is_constant || left.is_whole;
  const Enclosure difference = enclose(leaf, motion, from, to);
  const double size = left.values.largest_magnitude();
  return difference.is_constant || (difference.is_whole && difference.values.least_magnitude() >
                                                               2 * leaf.tolerance.at(size) + kSpare * size);
}

/// How far from 0 towards `length` it can be shown to keep its truth, with little work.
double quiet_part(const Test& leaf, const Motion& motion, double length) {
  constexpr int kMostPieces = 32;
  double reached = 0;
  double piece = length;
  for (int i = 0; i < kMostPieces && reached < length; ++i) {
    const double to = std::min(length, reached + piece);
    keeps_its_truth(leaf, motion, reached, to) ? void(reached = to) : void(piece /= 2);
  }
  return reached;
}

}  // namespace

double quiet_span(const Coast& coast, const Watchlist& watchlist, Values& values, double longest) {
  // The plan may soon disturb it, and then the work of looking further is lost.
  constexpr int kMostSteps = 32;
  std::vector<const Test*> leaves;
  for (const Watcher watcher : coast.watchers) {
    watchlist.for_each_test(watcher, [&](const Test& test) {
      test.for_each_leaf([&](const Test& leaf) {
        if (!leaf.sides.empty()) leaves.push_back(&leaf);
      });
    });
  }
  Integrator integrator(coast.rates, values);
  double span = 0;
  for (int steps = 0; steps < kMostSteps && span < longest; ++steps) {
    const double length = integrator.step(longest - span);
    double quiet = length;
    for (const Test* leaf : leaves) quiet = quiet_part(*leaf, integrator.motion(), quiet);
    span += quiet;
    if (quiet < length || length == 0) break;
  }
  return span;
}

Moves moves_of(const Coast& coast, Values& values, Clock now) {
  double left =
      pddl::time_between(coast.since.happening, now.happening) + (now.elapsed - coast.since.elapsed);
  Integrator integrator(coast.rates, values);
  double length = 0;
  for (; left > 0; left -= length) {
    length = integrator.step(left);
    assert(length > 0 && "the flow has been followed this far before");
    if (length == 0) break;
  }
  return integrator.moves_at(length);
}

void Coasts::label(const Coast& coast, std::optional<Watcher> name) {
  while (by_watcher_.size() <= index(coast.watchers.back())) by_watcher_.add(std::nullopt);
  for (const Watcher watcher : coast.watchers) by_watcher_[watcher] = name;
}

void Coasts::add(Coast coast) {
  const Watcher name = coast.watchers.front();
  label(coast, name);
  ends_.emplace(coast.until, name);
  coasts_.emplace(name, std::move(coast));
}

Coast Coasts::take(Watcher name) {
  Coast coast = std::move(coasts_.extract(name).mapped());
  label(coast, std::nullopt);
  ends_.erase({coast.until, name});
  return coast;
}

std::optional<Watcher> Coasts::with(Watcher watcher) const {
  return index(watcher) < by_watcher_.size() ? by_watcher_[watcher] : std::nullopt;
}

std::optional<Watcher> Coasts::first_to_end(double time) const {
  return !ends_.empty() && ends_.begin()->first <= time ? std::optional(ends_.begin()->second) : std::nullopt;
}

}  // namespace skua::validation
