#include "planner/repair/local_repair.h"

#include <algorithm>

#include "planner/timeline/plans.h"

namespace skua::repair {

using timeline::Step;
using timeline::Steps;

constexpr std::size_t kFirstTries = Edits::kFirstRecipes;

LocalRepair::LocalRepair(const model::Timelines& source, const pddl::Plan& old, std::uint64_t seed,
                         const Budget& budget)
    : source_(source),
      old_(task_, old),
      random_(seed),
      rebuilding_(task_, old_, random_, budget),
      edits_(task_, old_, random_),
      retiming_(task_, budget) {}

/// What a linear program has chosen is rounded as far as the plan stays valid.
bool LocalRepair::offer(const Steps& built, const Take& take) {
  const Steps steps = timeline::without_probes(task_, built);
  const bool has_choices =
      std::ranges::any_of(steps,
                          [&](const Step& step) { return task_.actions[step.action].has_choices(); }) ||
      std::ranges::any_of(task_.subsystems, &timeline::Subsystem::minds_time);
  return std::ranges::any_of(
      has_choices ? std::array{1e-3, 1e-6, 0.0} : std::array{0.0, 1e-3, 1e-6}, [&](double grain) {
        if (grain > task_.epsilon) return false;
        const std::optional<Steps> rounded = grain > 0 ? retiming_.rounded(steps, grain) : steps;
        return rounded && take(source_.raise(timeline::plan_of(task_, *rounded)));
      });
}

bool LocalRepair::retime(const Take& take) {
  Steps ended = old_.steps;
  ended.push_back({.action = task_.end, .start = old_.end_time});
  for (const Step& step : old_.steps)
    ended.back().start = std::max(ended.back().start, step.time_of(timeline::kEnd));
  if (const std::optional<Steps> stretched = retiming_.stretched(ended)) {
    ended = *stretched;
    for (std::size_t i = 0; i < old_.steps.size(); ++i) {
      old_.steps[i] = ended[i];
      old_.steps[i].lag = ended[i].start;
    }
    std::ranges::stable_sort(old_.steps, {}, &Step::start);
  }
  if (old_.impossible > 0) return false;
  Steps steps = old_.steps;
  for (const bool hurries : {false, true}) {
    for (Step& step : steps) {
      if (hurries && !minds_time(task_, step)) step.lag = 0;
    }
    const std::optional<Steps> retimed = rebuilding_.retime(steps);
    if (retimed && offer(*retimed, take)) return true;
  }
  // Only a program over the whole plan can make a step come sooner for the sake of a process.
  constexpr double kMostWork = 0.05 * kWorkPerSecond;
  return std::ranges::any_of(task_.subsystems, &timeline::Subsystem::minds_time) &&
         std::isfinite(retiming_.optimise(ended, kMostWork)) && offer(ended, take);
}

void LocalRepair::step() {
  const bool is_anew = tries_ < kFirstTries || random_.chance(current_.faults > 0 ? 0.15 : 0.05);
  Recipe recipe = is_anew ? edits_.anew(tries_) : edits_.vary(current_);
  ++tries_;
  // Now and then a step uphill, from which the search is soon back if it leads nowhere.
  std::size_t most = current_.changes;
  if (!records_.empty()) {
    const std::size_t best = records_.back().changes;
    most = std::max(random_.chance(0.1) ? best + 2 : best, std::min(most, best + 2));
    recipe.most_changes = most;
  }
  std::optional<Attempt> attempt = rebuilding_.build(std::move(recipe));
  if (!attempt) return;
  const bool is_progress = records_.empty()
                               ? attempt->faults < current_.faults
                               : attempt->faults == 0 && attempt->changes < records_.back().changes;
  if (is_progress) std::tie(tries_at_gain_, work_at_gain_) = std::pair(tries_, work());
  if (attempt->faults == 0 && (is_progress || (attempt->changes == records_.back().changes &&
                                               attempt->cost < records_.back().cost - task_.epsilon)))
    records_.push_back(*attempt);
  const bool is_accepted = attempt->faults == current_.faults && attempt->faults > 0
                               ? attempt->changes <= most || random_.chance(0.3)
                               : attempt->faults == 0 && attempt->changes <= most;
  if (is_progress || is_accepted) current_ = std::move(*attempt);
}

bool LocalRepair::adopt(const pddl::Plan& plan, std::size_t changes) {
  Recipe recipe{.settles_early = false, .most_changes = changes};
  for (Step& step : in_groups(task_, OldSteps(task_, plan).steps))
    recipe.wishes.push_back({std::move(step), Wish::Mode::postpone});
  std::optional<Attempt> attempt = rebuilding_.build(std::move(recipe));
  if (!attempt || attempt->faults > 0 || attempt->changes > changes) return false;
  current_ = records_.emplace_back(std::move(*attempt));
  std::tie(tries_at_gain_, work_at_gain_) = std::pair(tries_, work());
  return true;
}

bool LocalRepair::is_stale(Work patience) const {
  constexpr std::size_t kTriesPerChange = 100;
  constexpr std::size_t kMostTriesInVain = 3000;
  const std::size_t in_vain = tries_ - tries_at_gain_;
  if (records_.empty())
    return in_vain > kMostTriesInVain || (tries_ > kFirstTries && work() - work_at_gain_ > patience);
  const std::size_t avoidable = records_.back().changes - old_.impossible;
  return in_vain >= kTriesPerChange * avoidable || work() - work_at_gain_ > patience;
}

/// The search hurries steps freely, and most need not have moved. Empty if some must.
std::optional<Steps> LocalRepair::at_old_times(const Steps& built) {
  std::multimap<timeline::ActionId, double> times;
  for (const Step& step : old_.steps) times.emplace(step.action, step.start);
  Steps steps = timeline::without_probes(task_, built);
  steps.pop_back();
  const std::vector<std::size_t> added = old_.difference_to(steps).added;
  for (std::size_t place = 0; place < steps.size(); ++place) {
    Step& step = steps[place];
    const auto [time, end] = times.equal_range(old_.shown_as(step.action));
    if (time == end || std::ranges::binary_search(added, place) || minds_time(task_, step)) continue;
    step.lag = step.start = time->second;
    times.erase(time);
  }
  return rebuilding_.retime(steps);
}

bool LocalRepair::hand_over(const Take& take) {
  constexpr std::size_t kMostOffers = 4;
  const std::optional<Steps> steady = records_.empty() ? std::nullopt : at_old_times(records_.back().steps);
  if (steady && offer(*steady, take)) return true;
  for (std::size_t offers = 0; offers < kMostOffers && !records_.empty(); ++offers) {
    if (offer(records_.back().steps, take)) return true;
    records_.pop_back();
  }
  return false;
}

}  // namespace skua::repair
