// The part of an execution that decides what coasts, and ends that when the values are needed.

#include <algorithm>

#include "planner/validate/execution.h"
#include "planner/validate/inquiry.h"

namespace skua::validation {
namespace {

/// A coast ends this much too early, so that all that happens at one instant is seen together.
constexpr double kTimeToSpare = 100 * pddl::kTimeTolerance;

}  // namespace

std::optional<Coast> Execution::coast_of(Watchers part) {
  Coast coast{.watchers = std::move(part), .sources = {}, .rates = {}, .since = clock_};
  for (const Watcher watcher : coast.watchers) {
    poller.tick();
    if (sources_.contains(watcher)) {
      coast.sources.push_back(watcher);
      if (find_undefined(*watchlist_.flow(watcher), judge()) != nullptr) return std::nullopt;
      for_each_applying(*watchlist_.flow(watcher), judge(), [&](const Change& applying) {
        for (const NumericChange& rate : applying.numeric) coast.rates.push_back(&rate);
      });
    } else if (watchlist_.role(watcher) <= Role::process &&
               judge().holds(watchlist_.rule(watcher).condition)) {
      return std::nullopt;  // It waits only for an effect to have a value, which no comparison shows.
    }
  }
  const auto is_asked_about = [&](const NumericChange* rate) {
    return inquiry != nullptr && inquiry->reads(rate->target);
  };
  if (coast.rates.empty() || std::ranges::any_of(coast.rates, is_asked_about)) return std::nullopt;
  const double span = quiet_span(coast, watchlist_, values_, *horizon_ - time + 1);
  coast.until = time + span - kTimeToSpare;
  return coast.until > time ? std::optional(std::move(coast)) : std::nullopt;
}

void Execution::try_coasting() {
  // A few flows are followed together faster, and a try costs as much as following them for several stops.
  constexpr std::size_t kFewSources = 8;
  constexpr std::size_t kStopsPerTry = 8;
  if (!horizon_ || is_tracing() || sources().size() <= kFewSources || chances_to_coast_++ % kStopsPerTry != 0)
    return;
  std::vector<Watchers> parts = watchlist_.independent_parts(affected_by_flow());
  if (parts.size() == 1) return;
  for (Watchers& part : parts) {
    std::optional<Coast> coast = coast_of(std::move(part));
    if (!coast) continue;
    for (const Watcher source : coast->sources) sources_.erase(source);
    coasts_.add(std::move(*coast));
  }
}

void Execution::end_coast(std::optional<Watcher> name) {
  if (!name) return;
  const Coast coast = coasts_.take(*name);
  set(moves_of(coast, values_, clock_), &coast.rates);
  sources_.insert(coast.sources.begin(), coast.sources.end());
}

void Execution::end_coasts_moving(Variable variable) {
  if (const std::optional<FluentSlot> fluent = fluent_of(variable))
    watchlist_.readers().for_each_reader(sum_of(*fluent),
                                         [&](Watcher source) { end_coast(coasts_.with(source)); });
}

void Execution::end_coasts_read_by(Watcher watcher) {
  if (!coasts_.empty())
    watchlist_.readers().for_each_read(watcher, [&](Variable variable) { end_coasts_moving(variable); });
}

bool Execution::has_coast_ending_by(double when) const {
  return coasts_.first_to_end(when).has_value();
}

void Execution::end_coasts_by(double when, std::size_t most) {
  for (; most > 0 && has_coast_ending_by(when); --most) end_coast(coasts_.first_to_end(when));
}

void Execution::catch_up() {
  while (!coasts_.empty()) end_coast(coasts_.first_to_end(HUGE_VAL));
}

}  // namespace skua::validation
