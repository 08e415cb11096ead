#include "planner/timeline/ruin.h"

#include <algorithm>

#include "support/ranges.h"

namespace skua::timeline {
namespace {

using Item = Script::Item;

std::optional<GoalId> goal_of(const Item& item) {
  return item.steps.empty() ? std::nullopt : item.steps.back().goal;
}

auto at(std::vector<Item>& items, std::size_t place) {
  return items.begin() + static_cast<std::ptrdiff_t>(std::min(place, items.size()));
}

}  // namespace

Script Ruin::script_of(const Steps& plan) const {
  const bool has_others = std::ranges::any_of(
      plan, [&](const Step& step) { return step.goal && !task_.goals[*step.goal].is_parking; });
  Script script;
  for (std::size_t place = 0; place < plan.size();) {
    const Group group = group_at(plan, place);
    place += group.size();
    const Step& key = group.back();
    if (key.action == task_.end || key.role == Step::Role::connector || key.role == Step::Role::tending)
      continue;
    script.items.push_back({Item::Kind::repeat, {group.begin(), group.end()}});
  }
  const auto is_parking = [&](const Item& item) {
    return !goal_of(item) || task_.goals[*goal_of(item)].is_parking;
  };
  while (has_others && !script.items.empty() && is_parking(script.items.back())) script.items.pop_back();
  return script;
}

/// Mostly close by, and now and then anywhere.
std::size_t Ruin::near(std::size_t place, std::size_t count) {
  const double reach = std::pow(static_cast<double>(count) + 1, random_.between(0.3, 1));
  return static_cast<std::size_t>(std::clamp(
      static_cast<double>(place) + reach * random_.between(-1, 1) + 0.5, 0.0, static_cast<double>(count)));
}

/// What was chosen for the sake of the changed steps goes back to the least, and grows again if it must.
void Ruin::relax_choices(Items& items, std::size_t around, const Steps& changed) {
  constexpr int kMostEachWay = 2;
  std::vector<SubsystemId> touched;
  for (const Step& step : changed) {
    for (const Part& part : task_.actions[step.action].parts) touched.push_back(part.subsystem);
  }
  sort_unique(touched);
  const auto relax = [&](Item& item) {
    if (item.steps.empty()) return false;
    Step& key = item.steps.back();
    const Action& action = task_.actions[key.action];
    const auto is_touched = [&](const Part& part) {
      return std::ranges::binary_search(touched, part.subsystem);
    };
    if (!(action.has_choices() || key.lag > 0) || std::ranges::none_of(action.parts, is_touched))
      return false;
    const Step usual = step_of(task_, key.action);
    std::tie(key.duration, key.controls, key.lag) = std::tie(usual.duration, usual.controls, usual.lag);
    return true;
  };
  int count = 0;
  for (std::size_t i = std::min(around, items.size()); i-- > 0 && count < kMostEachWay;)
    count += relax(items[i]) ? 1 : 0;
  count = 0;
  for (std::size_t i = around; i < items.size() && count < kMostEachWay; ++i)
    count += relax(items[i]) ? 1 : 0;
}

/// With all else that serves its goal.
void Ruin::take_out(Script& script, std::size_t place) {
  const std::optional<GoalId> goal = goal_of(script.items[place]);
  Steps removed = script.items[place].steps;
  script.items.erase(at(script.items, place));
  std::erase_if(script.items, [&](const Item& item) {
    if (goal && goal_of(item) == goal) append(removed, item.steps);
    return goal && goal_of(item) == goal;
  });
  if (task_.cost_per_time != 0 || random_.chance(0.7)) relax_choices(script.items, place, removed);
  const std::optional<pddl::ObjectId> agent = dispatch_.agent_of(removed, goal);
  if (agent && script.shunned.empty() && random_.chance(0.3)) script.shunned.push_back(*agent);
}

void Ruin::relocate(Script& script, bool keeps_place) {
  Items& items = script.items;
  std::size_t place = random_.below(items.size());
  std::vector<std::pair<GoalId, std::size_t>> taken_out;
  for (std::size_t count = random_.one_of({1, 1, 2, 2, 3, 4}); count > 0 && !items.empty(); --count) {
    place = std::min(place, items.size() - 1);
    if (const std::optional<GoalId> goal = goal_of(items[place])) taken_out.emplace_back(*goal, place);
    take_out(script, place);
    place = near(place, items.size());
  }
  for (const auto& [goal, old_place] : taken_out) {
    // A goal that gets no place here is left to the dispatcher at the end.
    if (!keeps_place && random_.chance(0.2)) continue;
    const std::size_t new_place =
        keeps_place ? taken_out[random_.below(taken_out.size())].second : near(old_place, items.size());
    items.insert(at(items, new_place), {Item::Kind::take, {}, goal});
  }
}

void Ruin::pull(Script& script) {
  const std::size_t place = random_.below(script.items.size());
  script.items.insert(at(script.items, place), random_.one_of<std::size_t>({1, 1, 2, 3}), {Item::Kind::pull});
}

void Ruin::cut(Script& script, double depth) {
  const auto count = static_cast<double>(script.items.size());
  script.items.resize(
      static_cast<std::size_t>(count - std::min(count, std::pow(depth, random_.between(0.3, 1)))));
  script.is_restart = true;
}

/// The dispatcher fills a stretch anew.
void Ruin::refill(Script& script) {
  const std::size_t place = random_.below(script.items.size());
  const auto count = random_.one_of<std::size_t>({2, 3, 4, 6});
  for (std::size_t i = 0; i < count && place < script.items.size(); ++i) take_out(script, place);
  script.items.insert(at(script.items, place), count, {Item::Kind::pull});
}

/// Moves one step in the list, or puts a stretch of it in order of time. Their connectors are found anew.
void Ruin::shift(Items& items) {
  const std::size_t from = random_.below(items.size());
  const std::size_t to = std::min(near(from, items.size()), items.size() - 1);
  const auto first = at(items, std::min(from, to));
  const auto last = at(items, std::max(from, to) + 1);
  if (random_.chance(0.3)) {
    const double slack = random_.between(0, 1);
    std::stable_sort(first, last, [&](const Item& one, const Item& other) {
      const auto time_of = [&](const Item& item) {
        return item.steps.back().start - slack * (item.steps.back().start - item.steps.front().start);
      };
      return time_of(one) < time_of(other);
    });
  } else {
    std::rotate(first, from < to ? first + 1 : last - 1, last);
  }
  const bool renews = random_.chance(0.5);
  for (Item& item : std::ranges::subrange(first, last)) {
    if (renews) item.steps.erase(item.steps.begin(), item.steps.end() - 1);
  }
}

void Ruin::drop(Items& items) {
  std::vector<std::size_t> supplies;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].steps.back().role == Step::Role::supply) supplies.push_back(i);
  }
  const std::size_t place = supplies.empty() || random_.chance(0.2)
                                ? random_.below(items.size())
                                : supplies[random_.below(supplies.size())];
  const Item item = std::move(items[place]);
  items.erase(at(items, place));
  relax_choices(items, place, item.steps);
  // It may do more good at another time.
  if (random_.chance(0.4))
    items.insert(at(items, near(place, items.size())), {Item::Kind::repeat, {item.steps.back()}});
}

std::optional<ActionId> Ruin::find(const ground::Instance& instance) {
  if (actions_.empty()) {
    for (const ActionId id : task_.actions.ids()) {
      if (!task_.actions[id].is_connector) actions_.emplace(task_.actions[id], id);
    }
  }
  const auto found = actions_.find(instance);
  return found == actions_.end() ? std::nullopt : std::optional(found->second);
}

/// Empty if the action has neither object, or no such counterpart.
std::optional<ActionId> Ruin::with_traded(ActionId action, pddl::ObjectId a, pddl::ObjectId b) {
  ground::Instance traded = task_.actions[action];
  for (pddl::ObjectId& object : traded.arguments) object = object == a ? b : (object == b ? a : object);
  return traded.arguments == task_.actions[action].arguments ? std::nullopt : find(traded);
}

/// Two objects that stand in the same place of like steps trade their work, over a stretch or from here on.
void Ruin::exchange(Items& items) {
  const auto key_at = [&](std::size_t place) -> const Action& {
    return task_.actions[items[place].steps.back().action];
  };
  constexpr int kMostDraws = 20;
  for (int draws = 0; draws < kMostDraws; ++draws) {
    const std::size_t one = random_.below(items.size());
    const std::size_t other = std::min(near(one, items.size()), items.size() - 1);
    if (key_at(one).arguments.empty() || key_at(one).name != key_at(other).name) continue;
    const std::size_t argument = random_.chance(0.5) ? 0 : random_.below(key_at(one).arguments.size());
    const pddl::ObjectId a = key_at(one).arguments[argument];
    const pddl::ObjectId b = key_at(other).arguments[argument];
    const std::optional<GoalId> goal = goal_of(items[one]);
    if (a == b || (goal && std::ranges::count(task_.goals[*goal].objects, a) > 0)) continue;
    const std::size_t first = std::min(one, other);
    const std::size_t last = random_.chance(0.5) ? items.size() : std::max(one, other) + 1;
    Steps changed;
    for (Item& item : std::ranges::subrange(at(items, first), at(items, last))) {
      Step& key = item.steps.back();
      const std::optional<ActionId> action = with_traded(key.action, a, b);
      if (!action) continue;
      changed.push_back(key);
      key.action = *action;
      changed.push_back(key);
    }
    return relax_choices(items, first, changed);
  }
}

Script Ruin::vary(const Steps& plan, Kind kind) {
  Script script = script_of(plan);
  Items& items = script.items;
  switch (items.empty() ? Kind::cut : kind) {
    case Kind::cut:
      cut(script, 1.3 * static_cast<double>(items.size()));
      break;
    case Kind::relocate:
      relocate(script, false);
      break;
    case Kind::reassign:
      relocate(script, true);
      break;
    case Kind::pull:
      pull(script);
      break;
    case Kind::shift:
      shift(items);
      break;
    case Kind::drop:
      drop(items);
      break;
    case Kind::exchange:
      exchange(items);
      break;
    case Kind::save:
      items.insert(at(items, random_.below(items.size() + 1)), {Item::Kind::save});
      break;
    case Kind::refill:
      refill(script);
      break;
  }
  return script;
}

Script Ruin::retreat(const Steps& plan, std::optional<GoalId> stuck_at, Kind kind, double depth) {
  Script script = kind == Kind::cut ? script_of(plan) : vary(plan, kind);
  Items& items = script.items;
  const bool keeps_rest = kind != Kind::cut || (stuck_at && random_.chance(0.3));
  if (!keeps_rest) {
    cut(script, depth);
    // Half of a goal's steps would only be in the way.
    const auto ends_goal = [&](const Item& item) {
      return task_.actions[item.steps.back().action].kind == Action::Kind::probe;
    };
    if (std::ranges::count_if(items, ends_goal) > 0)
      items.erase(std::find_if(items.rbegin(), items.rend(), ends_goal).base(), items.end());
  }
  if (!stuck_at || !random_.chance(keeps_rest && kind == Kind::cut ? 1 : 0.5)) return script;
  const double back = keeps_rest ? std::pow(2 * depth, random_.between(0, 1)) : 0;
  items.insert(at(items, items.size() - std::min(items.size(), static_cast<std::size_t>(back))),
               {Item::Kind::take, {}, *stuck_at});
  return script;
}

}  // namespace skua::timeline
