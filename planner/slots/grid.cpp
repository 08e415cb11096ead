#include "planner/slots/grid.h"

#include <algorithm>
#include <map>
#include <set>

#include "planner/slots/limits.h"

namespace skua::slots {
namespace {

std::vector<double> points_of(const Task& task, const Grid::Shape& shape) {
  std::vector<double> times{shape.horizon};
  for (const Epoch& epoch : task.epochs) {
    if (epoch.time < shape.horizon) times.push_back(epoch.time);
  }
  for (std::size_t i = 1; static_cast<double>(i) * shape.step < shape.horizon; ++i)
    times.push_back(pddl::round_time(static_cast<double>(i) * shape.step));
  std::ranges::sort(times);
  const auto repeats = std::ranges::unique(times);
  times.erase(repeats.begin(), repeats.end());
  return times;
}

/// How often an action can happen at one point, if nothing but the range of a counter stops it.
int most_repeats(const Task& task, const Action& action) {
  constexpr double kMostRepeats = 50;
  double most = HUGE_VAL;
  for (const Change& change : action.start.changes) {
    if (!change.amount) return 1;
    const Range& range = task.quantities[change.target].range;
    if (*change.amount != 0) most = std::min(most, (range.most - range.least) / std::abs(*change.amount));
  }
  const auto is_given = [&](ConditionId id) {
    return std::ranges::all_of(variables_in(task.formulas, id),
                               [&](Variable variable) { return task.quantities[variable].is_given; });
  };
  if (action.duration || std::isinf(most) || !std::ranges::all_of(action.start.needs, is_given)) return 1;
  return static_cast<int>(std::clamp(most + 1e-9, 1.0, kMostRepeats));
}

/// What the timed effects allow an action from one epoch on.
struct Opening {
  bool may_start = false;
  double runs_until = 0;
};

std::vector<Opening> openings_of(const Task& task, const Action& action) {
  std::vector<Opening> openings(task.epochs.size());
  double runs_until = HUGE_VAL;
  for (std::size_t i = task.epochs.size(); i-- > 0;) {
    SymbolicReader reader(task.formulas, task.epochs[i].givens);
    if (reader.read(action.invariants).is_false) runs_until = task.epochs[i].time;
    openings[i] = {!reader.read(action.start.needs).is_false, runs_until};
  }
  return openings;
}

/// Lays the happenings out in time, one after another.
class Layout {
 public:
  explicit Layout(const Task& task) : task_(task), uses_(task.quantities.size()) {
    for (const Quantity& quantity : task.quantities) counts_.push_back(quantity.initial);
  }

  double earliest(const Snap& snap, double time) const {
    const auto keep_after = [&](Variable variable, double Uses::*one, double Uses::*other) {
      time = std::max(time, std::max(uses_[variable].*one, uses_[variable].*other) + task_.epsilon);
    };
    for (const Variable variable : snap.footprint.reads) keep_after(variable, &Uses::added, &Uses::removed);
    for (const Variable variable : snap.footprint.adds) keep_after(variable, &Uses::read, &Uses::removed);
    for (const Variable variable : snap.footprint.removes) keep_after(variable, &Uses::read, &Uses::added);
    return pddl::round_time(time);
  }

  void put(const Snap& snap, double time) {
    for (const Variable variable : snap.footprint.reads)
      uses_[variable].read = std::max(uses_[variable].read, time);
    for (const Variable variable : snap.footprint.adds)
      uses_[variable].added = std::max(uses_[variable].added, time);
    for (const Variable variable : snap.footprint.removes)
      uses_[variable].removed = std::max(uses_[variable].removed, time);
    for (const Change& change : snap.changes)
      counts_[change.target] += change.amount.value_or(pddl::kUndefined);
  }

  /// Whether it keeps its counters in range if it comes next.
  bool fits(const Snap& snap) const {
    return std::ranges::none_of(snap.changes, [&](const Change& change) {
      const Quantity& quantity = task_.quantities[change.target];
      const double count = counts_[change.target] + change.amount.value_or(0);
      return !quantity.flows && (count < quantity.range.least - 1e-9 || count > quantity.range.most + 1e-9);
    });
  }

 private:
  struct Uses {
    double read = -HUGE_VAL;
    double added = -HUGE_VAL;
    double removed = -HUGE_VAL;
  };

  const Task& task_;
  std::vector<Uses> uses_;
  std::vector<double> counts_;
};

class PlanWriter {
 public:
  PlanWriter(const Task& task, const Grid& grid) : task_(task), grid_(grid), layout_(task) {}

  void add_point(std::size_t point, std::vector<ActionId> starts, const std::vector<ActionId>& ends) {
    double time = grid_.times[point];
    std::erase_if(running_, [&](const Running& each) {
      const Action& action = task_.actions[each.action];
      if (action.has_free_duration() ? std::ranges::count(ends, each.action) == 0 : each.due > point)
        return false;
      pddl::PlanStep& step = plan_.steps[each.step];
      const double wanted =
          action.has_free_duration() ? layout_.earliest(action.end, grid_.times[point]) - step.time : 0;
      const Range allowed = action.duration.value_or(Range{0, 0});
      const double duration = std::max(allowed.least, std::min(pddl::round_time(wanted), allowed.most));
      step.duration = duration;
      layout_.put(action.end, step.time + duration);
      if (action.has_free_duration()) time = std::max(time, step.time + duration);
      return true;
    });
    for (; epoch_ < task_.epochs.size() && task_.epochs[epoch_].time <= grid_.times[point]; ++epoch_)
      layout_.put(task_.epochs[epoch_].snap, task_.epochs[epoch_].time);
    while (!starts.empty()) {
      auto next =
          std::ranges::find_if(starts, [&](ActionId id) { return layout_.fits(task_.actions[id].start); });
      if (next == starts.end()) next = starts.begin();
      start(*next, point, time);
      starts.erase(next);
    }
  }

  pddl::Plan finish() && {
    std::ranges::stable_sort(plan_.steps, {}, &pddl::PlanStep::time);
    plan_.end_time = std::max(task_.earliest_end, pddl::last_end_of(plan_));
    return std::move(plan_);
  }

 private:
  struct Running {
    ActionId action;
    std::size_t step;
    std::size_t due;
  };

  void start(ActionId id, std::size_t point, double time) {
    const Action& action = task_.actions[id];
    time = layout_.earliest(action.start, time);
    layout_.put(action.start, time);
    if (action.duration)
      running_.push_back(
          {id, plan_.steps.size(), grid_.point_at(grid_.times[point] + action.duration->least)});
    plan_.steps.push_back({time, action.name, action.arguments, std::nullopt});
  }

  const Task& task_;
  const Grid& grid_;
  Layout layout_;
  std::size_t epoch_ = 0;
  std::vector<Running> running_;
  pddl::Plan plan_;
};

auto key_of(const Decision& decision) {
  return std::tuple(decision.point, !decision.is_end, decision.action);
}

void add_decisions(const Task& task, ActionId id, Grid& grid) {
  const Action& action = task.actions[id];
  const std::vector<Opening> openings = openings_of(task, action);
  const int most = most_repeats(task, action);
  const double room = grid.shape.is_cautious && !action.has_free_duration() ? task.epsilon : 0;
  const double shortest = action.duration ? std::max(action.duration->least, 10 * kSameTime) : 0;
  bool may_be_running = false;
  for (std::size_t point = 0; point < grid.times.size(); ++point) {
    const double time = grid.times[point];
    const Opening& opening = openings[task.epoch_at(time)];
    if (may_be_running) grid.decisions.add({point, id, true});
    const bool fits = time + shortest <= std::min(opening.runs_until - room, grid.shape.horizon) + kSameTime;
    if (opening.may_start && fits) grid.decisions.add({point, id, false, most});
    may_be_running = action.has_free_duration() && opening.runs_until > time &&
                     (may_be_running || (opening.may_start && fits));
  }
}

}  // namespace

Grid::Grid(const Task& task, Shape wanted, std::size_t most_decisions, const Budget& budget)
    : shape(wanted), times(points_of(task, shape)) {
  for (const ActionId id : task.actions.ids()) {
    budget.check();
    if (decisions.size() > most_decisions) return;
    add_decisions(task, id, *this);
  }
  std::sort(decisions.begin(), decisions.end(),
            [](const Decision& one, const Decision& other) { return key_of(one) < key_of(other); });
  for (Variable variable = 0; variable < task.quantities.size(); ++variable) {
    const auto is_guarded_leak = [](const Floor& floor) { return floor.leaks && std::isfinite(floor.level); };
    if (std::ranges::any_of(task.quantities[variable].floors, is_guarded_leak))
      leaks.emplace_back(variable, ranges_over_time(task, variable, times, HUGE_VAL));
  }
}

std::size_t Grid::point_at(double time) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(times, time - kSameTime) - times.begin());
}

std::vector<DecisionId> Grid::all_decisions() const {
  std::vector<DecisionId> all;
  for (const DecisionId id : decisions.ids()) all.push_back(id);
  return all;
}

Choices Grid::take_over(const Grid& other, const Choices& choices) const {
  std::set<std::pair<decltype(key_of({})), int>> taken;
  for (const DecisionId id : other.decisions.ids()) {
    Decision decision = other.decisions[id];
    decision.point = point_at(other.times[decision.point]);
    if (choices[id] > 0) taken.emplace(key_of(decision), choices[id]);
  }
  Choices own;
  for (const Decision& decision : decisions) {
    const auto found = taken.lower_bound({key_of(decision), 0});
    own.add(found != taken.end() && found->first == key_of(decision) ? found->second : 0);
  }
  return own;
}

std::optional<Grid::Shape> natural_shape(const Task& task, double least_horizon) {
  constexpr double kMostPoints = 1200;
  constexpr double kFewestPoints = 20;
  constexpr double kUsualPoints = 200;
  if (!std::ranges::all_of(task.actions, &Action::has_known_duration)) return std::nullopt;
  double horizon = task.epochs.back().time;
  if (task.earliest_end < horizon) horizon = std::max(horizon, least_horizon);
  for (std::size_t i = task.epochs.size();
       SymbolicReader(task.formulas, task.epochs[--i].givens).read(task.goal).is_false;)
    horizon = task.epochs[i].time - task.epsilon;
  if (horizon <= 0) return std::nullopt;

  std::vector<double> spans;
  for (const Action& action : task.actions) {
    if (action.duration && !action.has_free_duration() && action.duration->least > 0)
      spans.push_back(action.duration->least);
  }
  if (spans.empty()) {
    for (const Epoch& epoch : std::span(task.epochs).subspan(1)) spans.push_back(epoch.time);
  }
  double step = 0;
  for (const double span : spans) step = std::max(1e-6, lp::common_unit(step, span));
  if (step * kMostPoints < horizon) step = std::exp2(std::floor(std::log2(horizon / kUsualPoints)));
  while (step * kFewestPoints > horizon) step /= 2;
  return Grid::Shape{step, horizon};
}

Choices choices_of(const Task& task, const Grid& grid, const pddl::Plan& plan) {
  std::map<ground::Instance, ActionId> ids;
  for (const ActionId id : task.actions.ids()) ids.emplace(task.actions[id], id);
  IdVector<ActionId, std::vector<DecisionId>> by_action(task.actions.size());
  for (const DecisionId id : grid.decisions.ids()) by_action[grid.decisions[id].action].push_back(id);
  Choices choices(grid.decisions.size());
  const auto take = [&](ActionId action, bool is_end, double time) {
    const auto distance = [&](DecisionId id) {
      const Decision& decision = grid.decisions[id];
      return decision.is_end == is_end && choices[id] < decision.most
                 ? std::abs(grid.times[decision.point] - time)
                 : HUGE_VAL;
    };
    const auto nearest = std::ranges::min_element(by_action[action], {}, distance);
    if (nearest == by_action[action].end() || std::isinf(distance(*nearest))) return time;
    ++choices[*nearest];
    return grid.times[grid.decisions[*nearest].point];
  };
  for (const pddl::PlanStep& step : plan.steps) {
    const auto id = ids.find({step.action, step.arguments});
    if (id == ids.end()) continue;
    const double start = take(id->second, false, step.time);
    if (task.actions[id->second].has_free_duration())
      take(id->second, true, std::max(step.time + step.duration.value_or(0), start + grid.shape.step));
  }
  return choices;
}

pddl::Plan plan_of(const Task& task, const Grid& grid, const Choices& choices) {
  std::vector<std::array<std::vector<ActionId>, 2>> chosen(grid.times.size());
  for (const DecisionId id : grid.decisions.ids()) {
    const Decision& decision = grid.decisions[id];
    std::vector<ActionId>& actions = chosen[decision.point][decision.is_end ? 1 : 0];
    actions.insert(actions.end(), static_cast<std::size_t>(choices[id]), decision.action);
  }
  PlanWriter writer(task, grid);
  for (std::size_t point = 0; point < chosen.size(); ++point)
    writer.add_point(point, chosen[point][0], chosen[point][1]);
  return std::move(writer).finish();
}

}  // namespace skua::slots
