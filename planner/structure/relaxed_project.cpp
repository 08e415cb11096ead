#include "planner/structure/relaxed_project.h"

#include <map>
#include <set>

#include "support/ranges.h"

namespace skua::structure {
namespace {

double shortest_of(const Activity& activity) {
  return std::ranges::min(activity.modes, {}, &Mode::duration).duration;
}

/// Empty if some mode needs none.
std::set<ResourceId> machines_of(const Project& project, const Activity& activity) {
  std::set<ResourceId> machines;
  for (const Mode& mode : activity.modes) {
    // One that all modes need is a resource of its own, and no choice.
    const auto is_choice = [&](const Demand& demand) {
      return project.resources[demand.resource].kind == Resource::Kind::machine &&
             std::ranges::any_of(activity.modes, [&](const Mode& other) {
               return activity.modes.size() == 1 ||
                      std::ranges::count(other.demands, demand.resource, &Demand::resource) == 0;
             });
    };
    const auto machine = std::ranges::find_if(mode.demands, is_choice);
    if (machine == mode.demands.end()) return {};
    machines.insert(machine->resource);
  }
  return machines;
}

}  // namespace

RelaxedProject::RelaxedProject(const Project& project) {
  choose_tick(project);
  const auto ticks_of = [&](double time) { return static_cast<Ticks>(std::floor(time / tick + 1e-9)); };
  for (const Activity& activity : project.activities) {
    const double shortfall = -std::remainder(activity.modes.front().windows.front().opens, tick);
    if (shortfall < tick / 100) delay = std::max(delay, shortfall);
  }
  for (const Activity& activity : project.activities) {
    Ticks head = INT64_MAX;
    for (const Mode& mode : activity.modes)
      head = std::min(head, ticks_of(mode.windows.front().opens + delay));
    for (const ActivityId earlier : activity.predecessors)
      head = std::max(head, heads[index(earlier)] + durations[index(earlier)]);
    heads.push_back(head);
    durations.push_back(ticks_of(shortest_of(activity)));
    std::vector<Job>& later = successors.emplace_back();
    for (const ActivityId id : activity.successors) later.push_back(static_cast<Job>(id));
  }
  tails.resize(heads.size());
  for (std::size_t job = heads.size(); job-- > 0;) {
    for (const Job later : successors[job])
      tails[job] = std::max(tails[job], durations[later] + tails[later]);
  }
  add_resources(project);
  add_machine_groups(project);
}

/// The largest power of ten that divides all durations, within reason. Rounding down only relaxes.
void RelaxedProject::choose_tick(const Project& project) {
  double longest = 0;
  double latest = 0;
  for (const Activity& activity : project.activities) {
    longest = std::max(longest, shortest_of(activity));
    latest = std::max(latest, activity.modes.front().windows.front().opens);
  }
  const double finest = std::max({longest / 1e4, latest / 1e9, 1e-6});
  tick = std::pow(10.0, std::ceil(std::log10(std::max(longest, finest))));
  const auto is_whole = [&](const Activity& activity) {
    return std::abs(std::remainder(shortest_of(activity), tick)) < 1e-9 * tick;
  };
  while (tick / 10 >= finest && !std::ranges::all_of(project.activities, is_whole)) tick /= 10;
}

void RelaxedProject::add_resources(const Project& project) {
  IdVector<ResourceId, Pool> all(project.resources.size());
  for (const ActivityId id : project.activities.ids()) {
    const std::vector<Mode>& modes = project.activities[id].modes;
    for (auto [resource, amount] : modes.front().demands) {
      double energy = HUGE_VAL;
      for (const Mode& mode : modes) {
        const auto same = std::ranges::find(mode.demands, resource, &Demand::resource);
        const double own = same == mode.demands.end() ? 0 : same->amount;
        amount = std::min(amount, own);
        energy = std::min(energy, own * std::floor(mode.duration / tick + 1e-9));
      }
      if (amount == 0 || durations[index(id)] == 0) continue;
      all[resource].users.emplace_back(static_cast<Job>(id), amount);
      all[resource].energies.emplace_back(static_cast<Job>(id), energy);
    }
  }
  for (const ResourceId id : all.ids()) {
    all[id].capacity = project.resources[id].capacity;
    if (project.resources[id].kind != Resource::Kind::consumable && all[id].users.size() > 1 &&
        all[id].capacity > 0)
      pools.push_back(std::move(all[id]));
  }
}

void RelaxedProject::add_machine_groups(const Project& project) {
  constexpr std::size_t kMostGroups = 30;
  std::vector<std::set<ResourceId>> choices;
  std::set<ResourceId> all;
  for (const Activity& activity : project.activities) {
    choices.push_back(machines_of(project, activity));
    all.insert(choices.back().begin(), choices.back().end());
  }
  std::vector<std::set<ResourceId>> groups = choices;
  groups.push_back(all);
  sort_unique(groups);
  std::erase_if(groups, [](const auto& group) { return group.size() < 2; });
  if (std::ranges::all_of(choices, [](const auto& each) { return each.size() < 2; })) return;
  std::ranges::stable_sort(groups, std::greater(), &std::set<ResourceId>::size);
  groups.resize(std::min(groups.size(), kMostGroups));
  for (const std::set<ResourceId>& group : groups) {
    Pool& pool = pools.emplace_back(Pool{static_cast<double>(group.size())});
    for (Job job = 0; job < choices.size(); ++job) {
      if (!choices[job].empty() && durations[job] > 0 && std::ranges::includes(group, choices[job]))
        pool.users.emplace_back(job, 1);
    }
    for (const auto& [job, amount] : pool.users) pool.energies.emplace_back(job, durations[job]);
  }
}

RelaxedProject::Ticks RelaxedProject::energy_bound(Work& work) const {
  Ticks bound = 0;
  for (Job job = 0; job < heads.size(); ++job)
    bound = std::max(bound, heads[job] + durations[job] + tails[job]);
  for (const Pool& pool : pools) {
    std::vector<std::pair<Job, double>> users = pool.energies;
    std::ranges::sort(users, std::greater(), [&](const auto& user) { return tails[user.first]; });
    // All that start no sooner than one and leave no less to do than another must fit between the two.
    for (const auto& first : users) {
      double energy = 0;
      for (const auto& [job, own] : users) {
        if (heads[job] < heads[first.first]) continue;
        energy += own;
        bound =
            std::max(bound, heads[first.first] +
                                static_cast<Ticks>(std::ceil(energy / pool.capacity - 1e-6)) + tails[job]);
      }
    }
    work += users.size() * users.size();
  }
  return bound;
}

}  // namespace skua::structure
