#include "planner/slack/orderings.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <skua/orderings.h>

#include "planner/library/task_data.h"
#include "planner/slack/widening.h"
#include "support/text.h"

namespace skua {
namespace {

/// `places` has the caller's place of each step of the network.
Orderings public_orderings(const slack::Network& network, const std::vector<std::size_t>& places) {
  Orderings result{std::vector<Ordering>(network.steps)};
  const auto ordering_of = [&](const slack::Network::Point& point) -> Ordering& {
    return point.mover == network.finish() ? result.end : result.steps[places[point.mover]];
  };
  const auto if_finite = [](double time) {
    return std::isfinite(time) ? std::optional(std::max(0.0, pddl::round_time(time))) : std::nullopt;
  };
  const slack::Shifts shifts(network);
  const std::vector<double> earliest = shifts.earliest();
  const std::vector<double> latest = shifts.latest();
  for (const slack::Network::Point& point : network.points) {
    if (point.mover == network.clock() || point.is_end) continue;
    ordering_of(point).earliest = if_finite(point.time + earliest[point.mover]).value();
    ordering_of(point).latest = if_finite(point.time + latest[point.mover]);
  }
  for (const slack::Network::Arc& arc : network.arcs) {
    const slack::Network::Point& from = network.points[arc.from];
    const slack::Network::Point& to = network.points[arc.to];
    const bool is_step = from.mover < network.steps;
    // The windows say all that there is to say of these.
    if (to.mover == network.clock() || (!is_step && from.name.empty())) continue;
    (to.is_end ? ordering_of(to).end_waits_for : ordering_of(to).waits_for)
        .push_back({is_step ? std::optional(places[from.mover]) : std::nullopt, from.is_end, from.name,
                    from.time, arc.least, if_finite(arc.most)});
  }
  return result;
}

}  // namespace

Orderings orderings(const Task& task, const TimedPlan& plan, const OrderingOptions& options) {
  const pddl::Task& lifted = task.data().task;
  const pddl::Plan inner = library::to_inner(task, plan);
  const pddl::TimeModel time = library::to_inner(options.time);
  std::vector<std::size_t> places(plan.steps.size());
  std::iota(places.begin(), places.end(), 0);
  std::ranges::stable_sort(places, {}, [&](std::size_t place) { return plan.steps[place].time; });
  return library::with_plain_errors([&] {
    const Budget budget = library::budget_of(options.limits);
    std::optional<slack::Network> network = slack::orderings_of(lifted, inner, time, budget);
    if (!network) {
      const validation::Verdict verdict = validation::validate(lifted, inner, time, nullptr, budget);
      if (verdict.valid) throw Error("the plan is valid by too fine a margin for its orderings to be found");
      throw Error(fmt::format("the plan has no orderings, since it is invalid at {}: {}",
                              plain_decimal(verdict.time), verdict.reason));
    }
    const bool is_widened =
        options.widen && slack::widen(*network, lifted, inner, time, options.seed, budget);
    Orderings result = public_orderings(*network, places);
    result.is_proved = !is_widened;
    return result;
  });
}

}  // namespace skua
