#include "planner/structure/landmarks.h"

#include <map>
#include <queue>

#include "support/ranges.h"

namespace skua::structure {
namespace {

bool is_written_at_start(const Survey& survey, ActionId id, Literal literal) {
  return find_use(survey.task.actions[id], timeline::fact_of(literal))->writes[kStart] ==
         timeline::write_of(timeline::truth_of(literal));
}

/// The literals that it makes true, each with the least time from its start.
std::vector<std::pair<double, Literal>> gifts_of(const Action& action, double epsilon) {
  std::vector<std::pair<double, Literal>> gifts;
  for (const Use& use : action.uses) {
    for (const std::size_t end : {kStart, kEnd}) {
      if (timeline::is_definite(use.writes[end]))
        gifts.emplace_back(end == kEnd ? least_duration_of(action, epsilon) : 0,
                           timeline::literal_of(use.variable, use.writes[end] == Write::truth));
    }
  }
  return gifts;
}

/// What steps must have provided before an action starts.
class Prerequisites {
 public:
  explicit Prerequisites(const Survey& survey)
      : survey_(survey), may_come_at_a_start_(survey.writers.size()) {
    for (const Action& action : survey.task.actions) {
      for (const Use& use : action.uses) {
        if (timeline::is_definite(use.writes[kStart]))
          may_come_at_a_start_[timeline::literal_of(use.variable, use.writes[kStart] == Write::truth)] = true;
      }
    }
  }

  bool is_lacking(Literal literal) const {
    return survey_.is_tame(timeline::fact_of(literal)) && !survey_.holds_at_first(literal);
  }

  std::vector<Literal> of(const Action& action) const {
    std::vector<Literal> needs;
    for (const Use& use : action.uses) {
      const bool is_held = use.needs[kStart] <= Need::value;
      const Need need = is_held ? use.holds : use.needs[kStart];
      if (need <= Need::value) continue;
      const Literal literal = timeline::literal_of(use.variable, need == Need::truth);
      // Two actions that start together may each provide the other's invariant.
      if (is_held && (may_come_at_a_start_[literal] || least_duration_of(action, survey_.task.epsilon) == 0))
        continue;
      if (is_lacking(literal)) needs.push_back(literal);
    }
    std::ranges::sort(needs);
    return needs;
  }

 private:
  const Survey& survey_;
  IdVector<Literal, bool> may_come_at_a_start_;
};

class LandmarkFinder {
 public:
  LandmarkFinder(const Survey& survey, const Resources& resources, const EarliestTimes& times)
      : survey_(survey),
        task_(survey.task),
        resources_(resources),
        times_(times),
        prerequisites_(survey),
        is_taken_(task_.actions.size()) {}

  Project run() {
    for (const Wish& wish : survey_.wishes) {
      if (std::isinf(wish.penalty) && prerequisites_.is_lacking(wish.literal))
        first_achiever_of(wish.literal, 0);
    }
    project_.resources = resources_.all;
    project_.cost_at_first = task_.cost_at_first;
    project_.cost_per_time = task_.cost_per_time;
    project_.link();
    return std::move(project_);
  }

 private:
  /// The activity is the step of those actions that ends first. It is returned only if the literal is sure
  /// to be false until then.
  std::optional<ActivityId> first_achiever_of(Literal literal, std::size_t depth) {
    constexpr std::size_t kDeepest = 2000;
    const auto [known, is_new] = by_literal_.try_emplace(literal);
    if (!is_new || depth > kDeepest) return known->second;
    std::vector<ActionId> achievers = survey_.achievers_of(literal);
    std::erase_if(achievers, [&](ActionId id) { return std::isinf(times_.starts[id]); });
    const std::optional<ActivityId> activity = activity_for(achievers, depth);
    const bool comes_at_end = std::ranges::none_of(achievers, [&](ActionId id) {
      return task_.actions[id].kind == Action::Kind::durative && is_written_at_start(survey_, id, literal);
    });
    return known->second = comes_at_end ? activity : std::nullopt;
  }

  std::optional<ActivityId> activity_for(const std::vector<ActionId>& actions, std::size_t depth) {
    if (const auto same = by_actions_.find(actions); same != by_actions_.end()) return same->second;
    // One step must not count for two activities.
    if (actions.empty() || std::ranges::any_of(actions, [&](ActionId id) -> bool { return is_taken_[id]; }))
      return std::nullopt;
    Activity activity;
    std::vector<Literal> common = prerequisites_.of(task_.actions[actions.front()]);
    for (const ActionId id : actions) {
      const Action& action = task_.actions[id];
      is_taken_[id] = true;
      const std::vector<Literal> needs = prerequisites_.of(action);
      std::erase_if(common, [&](Literal each) { return !std::ranges::binary_search(needs, each); });
      activity.modes.push_back({id,
                                least_allowed_duration_of(action, task_.epsilon),
                                action.cost,
                                resources_.demands[id],
                                {{times_.starts[id], survey_.hull_of(action).closes}}});
    }
    for (const Literal need : common) {
      if (const auto earlier = first_achiever_of(need, depth + 1)) activity.predecessors.push_back(*earlier);
    }
    sort_unique(activity.predecessors);
    return by_actions_[actions] = project_.activities.add(std::move(activity));
  }

  const Survey& survey_;
  const Task& task_;
  const Resources& resources_;
  const EarliestTimes& times_;
  const Prerequisites prerequisites_;
  Project project_;
  IdVector<ActionId, bool> is_taken_;
  std::map<Literal, std::optional<ActivityId>> by_literal_;
  std::map<std::vector<ActionId>, ActivityId> by_actions_;
};

}  // namespace

EarliestTimes::EarliestTimes(const Survey& survey) : starts(survey.task.actions.size(), HUGE_VAL) {
  const Task& task = survey.task;
  const Prerequisites prerequisites(survey);
  IdVector<Literal, std::vector<ActionId>> waiting(survey.writers.size());
  IdVector<ActionId, std::size_t> missing(task.actions.size());
  IdVector<Literal, double> reached(waiting.size(), HUGE_VAL);
  std::priority_queue<std::pair<double, Literal>, std::vector<std::pair<double, Literal>>, std::greater<>>
      queue;
  const auto start = [&](ActionId id, double ready) {
    const Action& action = task.actions[id];
    const auto [opens, closes] = survey.hull_of(action);
    if (std::max(ready, opens) > closes) return;
    starts[id] = std::max(ready, opens);
    for (const auto& [after, literal] : gifts_of(action, task.epsilon))
      queue.emplace(starts[id] + after, literal);
  };
  for (const ActionId id : task.actions.ids()) {
    if (!is_step(task.actions[id])) continue;
    const std::vector<Literal> needs = prerequisites.of(task.actions[id]);
    missing[id] = needs.size();
    for (const Literal need : needs) waiting[need].push_back(id);
    if (needs.empty()) start(id, 0);
  }
  while (!queue.empty()) {
    const auto [time, literal] = queue.top();
    queue.pop();
    if (std::isfinite(reached[literal])) continue;
    reached[literal] = time;
    for (const ActionId id : waiting[literal]) {
      if (--missing[id] == 0) start(id, time);
    }
  }
  for (const Wish& wish : survey.wishes) {
    if (std::isinf(wish.penalty) && prerequisites.is_lacking(wish.literal))
      goal = std::max(goal, reached[wish.literal]);
  }
}

Project landmarks_of(const Survey& survey, const Resources& resources, const EarliestTimes& times) {
  return LandmarkFinder(survey, resources, times).run();
}

}  // namespace skua::structure
