#include "planner/slots/neighbourhoods.h"

#include <algorithm>
#include <map>

#include "support/ranges.h"

namespace skua::slots {

Neighbourhoods::Neighbourhoods(const Task& task, const Grid& grid) : grid_(grid) {
  IdVector<ActionId, std::vector<DecisionId>> by_action(task.actions.size());
  for (const DecisionId id : grid.decisions.ids()) by_action[grid.decisions[id].action].push_back(id);
  std::map<std::optional<pddl::ObjectId>, Group> by_object;
  for (const ActionId id : task.actions.ids()) {
    const std::vector<DecisionId>& own = by_action[id];
    if (own.empty()) continue;
    const auto join = [&](Group& group) {
      append(group.decisions, own);
      if (group.rarest.empty() || own.size() < group.rarest.size()) group.rarest = own;
    };
    if (task.actions[id].arguments.empty()) join(by_object[std::nullopt]);
    for (const pddl::ObjectId object : task.actions[id].arguments) join(by_object[object]);
  }
  for (auto& [object, group] : by_object) groups_.push_back(std::move(group));
}

Neighbourhoods::Window Neighbourhoods::draw_window(std::size_t size, Random& random) const {
  const std::size_t count = grid_.decisions.size();
  size = std::min(size, count);
  // The ends of the horizon would be drawn too seldom if every window had to fit.
  const std::size_t middle = random.below(count);
  const std::size_t first = std::min(middle - std::min(middle, size / 2), count - size);
  return {first, first + size};
}

double Neighbourhoods::distance(const Group& group, double time, const Choices& choices) const {
  double least = HUGE_VAL;
  const auto note = [&](DecisionId id) {
    least = std::min(least, std::abs(grid_.times[grid_.decisions[id].point] - time));
  };
  for (const DecisionId id : group.decisions) {
    if (choices[id] > 0) note(id);
  }
  if (std::isinf(least)) std::ranges::for_each(group.rarest, note);
  return least;
}

std::vector<DecisionId> Neighbourhoods::draw(Kind kind, std::size_t size, const Choices& choices,
                                             Random& random) const {
  std::vector<DecisionId> free;
  if (kind == Kind::window || kind == Kind::two_windows) {
    const std::size_t windows = kind == Kind::window ? 1 : 2;
    for (std::size_t i = 0; i < windows; ++i) {
      const Window window = draw_window(size / windows, random);
      for (std::size_t place = window.first; place < window.end; ++place)
        free.push_back(static_cast<DecisionId>(place));
    }
    sort_unique(free);
    return free;
  }
  const Window window =
      draw_window(kind == Kind::objects_in_window ? size * (2 + random.below(3)) : SIZE_MAX, random);
  const double time = random.between(0, grid_.shape.horizon);
  std::vector<std::pair<double, std::size_t>> ranks;
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const double weight =
        kind == Kind::near_objects ? distance(groups_[i], time, choices) + grid_.shape.step : 1;
    ranks.emplace_back(weight * random.between(0.3, 1), i);
  }
  std::ranges::sort(ranks);
  for (const auto& [rank, group] : ranks) {
    if (free.size() >= size) break;
    std::ranges::copy_if(groups_[group].decisions, std::back_inserter(free),
                         [&](DecisionId id) { return index(id) >= window.first && index(id) < window.end; });
  }
  sort_unique(free);
  return free;
}

}  // namespace skua::slots
