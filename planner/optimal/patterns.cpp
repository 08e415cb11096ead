#include "planner/optimal/patterns.h"

#include "support/ranges.h"

namespace skua::optimal {

Patterns::Patterns(const StepTask& task, Variables& variables, dynamics::Simulator& simulator,
                   const Costs& costs, const Sample& start, Work& work)
    : task_(task),
      variables_(variables),
      simulator_(simulator),
      costs_(costs),
      work_(work),
      goals_(variables.telling(task.goal)) {
  variables.read({simulator.task().layout, start.data()}, start_);
  for (const VariableId goal : goals_) small_.push_back({goal});
}

void Patterns::list_pairs(VariableId goal) {
  std::vector<Literal> needed;
  std::vector<VariableId> partners;
  for (const ActionId id : variables_.behaviour_of(goal).movers) {
    const Needs& needs = task_.steps[id].needs;
    append(needed, needs.literals);
    for (const Threshold& threshold : needs.thresholds) append(partners, variables_.telling(threshold));
  }
  work_ += 50 + 4 * needed.size();
  sort_unique(needed);
  for (const Literal literal : needed) append(partners, variables_.telling(literal));
  sort_unique(partners);
  for (const VariableId other : partners) {
    if (other == goal) continue;
    small_.push_back({std::min(goal, other), std::max(goal, other)});
    // The work may run out anywhere in the list, and no goal should be left out for its place in it.
    std::swap(small_.back(), small_[next_ + random_.below(small_.size() - next_)]);
  }
}

std::optional<Pattern> Patterns::next_small() {
  if (next_ == goals_.size()) {
    while (paired_goals_ < goals_.size()) list_pairs(goals_[paired_goals_++]);
  }
  if (next_ < small_.size()) return small_[next_++];
  next_ = 0;
  return std::nullopt;
}

std::unique_ptr<Projection> Patterns::project(Pattern pattern, std::size_t largest) {
  return Projection::make(std::move(pattern), variables_, start_, largest, work_);
}

std::vector<VariableId> Patterns::unmet(const Needs& needs) const {
  std::vector<VariableId> found;
  for (const Literal literal : needs.literals) {
    if (!holds(literal, simulator_.state())) append(found, variables_.telling(literal));
  }
  for (const Threshold& threshold : needs.thresholds) {
    if (!task_.is_met(threshold, simulator_.state())) append(found, variables_.telling(threshold));
  }
  work_ += 10 + needs.literals.size();
  return found;
}

std::vector<VariableId> Patterns::flaws_of(const Projection& projection, const Sample& state) {
  Projection::Signposts signposts;
  projection.distances(costs_, &signposts);
  work_ += projection.size();
  simulator_.load(state.data());
  Values values;
  variables_.read(simulator_.state(), values);
  for (auto post = signposts[projection.rank_of(values)]; post; post = signposts[post->next]) {
    const std::span<const ActionId> steps = projection.steps_of(post->label);
    const double least = costs_[std::ranges::min(steps, {}, [&](ActionId id) { return costs_[id]; })];
    std::vector<ActionId> cheapest;
    std::ranges::copy_if(steps, std::back_inserter(cheapest),
                         [&](ActionId id) { return costs_[id] == least; });
    work_ += 20 + steps.size();
    const auto open =
        std::ranges::find_if(cheapest, [&](ActionId id) { return simulator_.is_applicable(id); });
    if (open == cheapest.end()) {
      std::vector<VariableId> flaws = unmet(task_.steps[cheapest[random_.below(cheapest.size())]].needs);
      if (!flaws.empty()) return flaws;
      break;
    }
    if (!simulator_.make(dynamics::move_of(*open))) return {};
  }
  return unmet(task_.goal);
}

std::unique_ptr<Projection> Patterns::grow(const Sample& state, std::size_t largest) {
  constexpr int kMostFailures = 2;
  if (goals_.empty()) return nullptr;
  std::unique_ptr<Projection> projection = project({goals_[random_.below(goals_.size())]}, largest);
  for (int failures = 0; projection && failures < kMostFailures;) {
    Pattern pattern = projection->pattern();
    std::vector<VariableId> flaws = flaws_of(*projection, state);
    std::erase_if(flaws, [&](VariableId id) { return std::ranges::binary_search(pattern, id); });
    if (flaws.empty()) break;
    pattern.push_back(flaws[random_.below(flaws.size())]);
    std::ranges::sort(pattern);
    std::unique_ptr<Projection> larger = project(std::move(pattern), largest);
    failures += larger ? 0 : 1;
    if (larger) projection = std::move(larger);
  }
  return projection;
}

}  // namespace skua::optimal
