#include "planner/optimal/mutex_groups.h"

#include "support/ranges.h"

namespace skua::optimal {
namespace {

/// The pairs of facts that exclude each other, of which some step trades one for the other.
Lists<FactId, FactId> find_trades(const StepTask& task, const Mutexes& mutexes) {
  Lists<FactId, FactId>::Entries trades;
  for (const Step& step : task.steps) {
    if (step.is_useless) continue;
    for (const Literal lost : step.sets) {
      if (is_positive(lost)) continue;
      for (const Literal won : step.sets) {
        if (!is_positive(won) || !mutexes.exclude(negation_of(lost), won)) continue;
        trades.emplace_back(fact_of(lost), fact_of(won));
        trades.emplace_back(fact_of(won), fact_of(lost));
      }
    }
  }
  sort_unique(trades);
  return {task.source.facts.size(), trades};
}

/// Any clique of mutexes would be right, but one that grows along the trades follows one thing about.
std::vector<FactId> grown(std::vector<FactId> group, const Lists<FactId, FactId>& trades,
                          const Mutexes& mutexes, std::size_t largest, Work& work) {
  for (std::size_t i = 0; i < group.size(); ++i) {
    for (const FactId next : trades[group[i]]) {
      work += 1 + group.size() / 8;
      const auto is_apart = [&](FactId member) {
        return member != next && mutexes.exclude(literal_of(member), literal_of(next));
      };
      if (group.size() < largest && std::ranges::all_of(group, is_apart)) group.push_back(next);
    }
  }
  std::ranges::sort(group);
  return group;
}

}  // namespace

std::vector<std::vector<FactId>> find_mutex_groups(const StepTask& task, const Mutexes& mutexes,
                                                   std::size_t largest, const Budget& budget, Work& work) {
  constexpr std::size_t kMostGroupsOfFact = 3;
  const Lists<FactId, FactId> trades = find_trades(task, mutexes);
  work += 4 * task.size;
  std::vector<std::vector<FactId>> groups;
  IdVector<FactId, std::vector<std::size_t>> groups_of(task.source.facts.size());
  const auto add = [&](std::vector<FactId> group) {
    for (const FactId fact : group) groups_of[fact].push_back(groups.size());
    groups.push_back(std::move(group));
  };
  BudgetPoller poller(budget);
  for (const FactId fact : groups_of.ids()) {
    for (const FactId other : trades[fact]) {
      poller.tick();
      const std::vector<std::size_t>& own = groups_of[fact];
      if (std::max(own.size(), groups_of[other].size()) < kMostGroupsOfFact &&
          std::ranges::find_first_of(own, groups_of[other]) == own.end())
        add(grown({fact, other}, trades, mutexes, largest, work));
    }
  }
  for (const FactId fact : groups_of.ids()) {
    if (groups_of[fact].empty() && !task.is_derived[fact]) add({fact});
  }
  return groups;
}

}  // namespace skua::optimal
