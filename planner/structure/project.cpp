#include "planner/structure/project.h"

#include <cassert>
#include <map>

#include "planner/structure/spacing.h"
#include "support/ranges.h"

namespace skua::structure {
namespace {

/// Two steps that touch a variable in the same way may come in either order, unless it is `exclusive`.
enum class Touch : std::uint8_t { read, raise, lower, exclusive };

/// A variable that is only named in a part of a condition that was folded away keeps happenings apart, but
/// does not order them.
bool is_heeded(const Task& task, const Action& action, const Use& use) {
  return use.writes != std::array{Write::none, Write::none} ||
         std::max({use.needs[kStart], use.needs[kEnd], use.holds}) > Need::value ||
         std::ranges::any_of(action.parts, [&](const timeline::Part& part) {
           return std::ranges::count(task.subsystems[part.subsystem].variables, use.variable) > 0;
         });
}

class Extractor {
 public:
  Extractor(const Survey& survey, const Resources& resources, const timeline::Steps& steps)
      : survey_(survey), task_(survey.task), resources_(resources), by_variable_(resources.by_variable) {
    // A step that only looks at a resource would be overlooked by those that share it out.
    for (const timeline::Step& step : steps) {
      const Action& action = task_.actions[step.action];
      for (const Use& use : action.uses) {
        if (use.writes == std::array{Write::none, Write::none} && is_step(action) &&
            is_heeded(task_, action, use))
          by_variable_[use.variable].reset();
      }
    }
  }

  void add(const timeline::Step& step) {
    const Action& action = task_.actions[step.action];
    Activity activity{{mode_of(step.action, step.duration)}};
    add_other_modes(step.action, activity);
    const auto id = static_cast<ActivityId>(project.activities.size());
    for (const Use& use : action.uses) {
      if (is_aside(action, use)) continue;
      Run& run = runs_[use.variable];
      const Touch touch = touch_of(action, use);
      if (touch != run.touch || touch == Touch::exclusive) run = {touch, std::move(run.present), {}};
      append(activity.predecessors, run.earlier);
      run.present.push_back(id);
    }
    sort_unique(activity.predecessors);
    project.activities.add(std::move(activity));
  }

  Project project;

 private:
  /// The latest steps that touch a variable in one way, and those just before them.
  struct Run {
    Touch touch = Touch::exclusive;
    std::vector<ActivityId> earlier{};
    std::vector<ActivityId> present{};
  };

  bool is_aside(const Action& action, const Use& use) const {
    return by_variable_[use.variable] || survey_.is_exogenous(use.variable) || !is_heeded(task_, action, use);
  }

  Touch touch_of(const Action& action, const Use& use) const {
    if (use.writes == std::array{Write::none, Write::none}) return Touch::read;
    if (timeline::is_fact(use.variable)) {
      const Write write = std::max(use.writes[kStart], use.writes[kEnd]);
      const bool is_blind =
          !use.needed() && timeline::is_definite(write) && std::ranges::count(use.writes, Write::none) == 1;
      if (!is_blind) return Touch::exclusive;
      return write == Write::truth ? Touch::raise : Touch::lower;
    }
    // In a reservoir, each consumer waits for the producers that came before it, and the other way round.
    const auto added = increments_of(task_, action, use.variable);
    if (!added || (*added)[kStart] * (*added)[kEnd] < 0) return Touch::exclusive;
    return (*added)[kStart] + (*added)[kEnd] > 0 ? Touch::raise : Touch::lower;
  }

  Mode mode_of(ActionId id, double duration) const {
    const Action& action = task_.actions[id];
    Mode mode{id, duration, action.cost, resources_.demands[id],
              survey_.windows_of(action, duration, task_.epsilon)};
    // The gaps of epsilon are put in afterwards, and push it back a little.
    constexpr double kGaps = 50;
    for (auto& [opens, closes] : mode.windows) {
      opens = task_.epsilon * 2 * std::floor(opens / (task_.epsilon * 2) + 1e-6);
      closes = std::max(opens, closes - kGaps * task_.epsilon);
    }
    return mode;
  }

  auto signature_of(const Action& action) const {
    std::vector<std::tuple<Variable, std::array<Need, 2>, std::array<Write, 2>, Need, std::array<double, 2>>>
        uses;
    for (const Use& use : action.uses) {
      if (is_aside(action, use)) continue;
      const auto added =
          timeline::is_fact(use.variable) ? std::nullopt : increments_of(task_, action, use.variable);
      uses.emplace_back(use.variable, use.needs, use.writes, use.holds, added.value_or(std::array{0.0, 0.0}));
    }
    std::ranges::sort(uses);
    return uses;
  }

  void add_other_modes(ActionId own, Activity& activity) const {
    constexpr std::size_t kMostCandidates = 200;
    const Action& action = task_.actions[own];
    const std::vector<ActionId>* candidates = nullptr;
    for (const Use& use : action.uses) {
      const std::vector<ActionId>& writers = survey_.writers[use.variable];
      if (use.is_lasting && (candidates == nullptr || writers.size() < candidates->size()))
        candidates = &writers;
    }
    if (candidates == nullptr || candidates->size() > kMostCandidates) return;
    const auto signature = signature_of(action);
    for (const ActionId id : *candidates) {
      const Action& other = task_.actions[id];
      if (id == own || other.has_choices() || signature_of(other) != signature) continue;
      Mode mode = mode_of(id, other.duration.usual);
      if (!mode.windows.empty()) activity.modes.push_back(std::move(mode));
    }
  }

  const Survey& survey_;
  const Task& task_;
  const Resources& resources_;
  std::vector<std::optional<ResourceId>> by_variable_;
  std::map<Variable, Run> runs_;
};

bool share_a_variable(const Action& one, const Action& other) {
  return std::ranges::any_of(one.uses, [&](const Use& use) {
    const Use* same = find_use(other, use.variable);
    return same != nullptr && std::max(use.writes, same->writes) != std::array{Write::none, Write::none};
  });
}

}  // namespace

void Project::link() {
  std::map<ResourceId, ResourceId> renamed;
  IdVector<ResourceId, Resource> used;
  for (const ActivityId id : activities.ids()) {
    for (const ActivityId earlier : activities[id].predecessors) {
      assert(earlier < id && "the activities are in an order that keeps the precedences");
      activities[earlier].successors.push_back(id);
    }
    for (Mode& mode : activities[id].modes) {
      for (Demand& demand : mode.demands) {
        const auto [name, is_new] = renamed.try_emplace(demand.resource);
        if (is_new) name->second = used.add(resources[demand.resource]);
        demand.resource = name->second;
      }
    }
  }
  resources = std::move(used);
}

std::optional<Project> project_of(const Survey& survey, const Resources& resources,
                                  const timeline::Steps& steps) {
  constexpr std::size_t kMostSteps = 3000;
  const Task& task = survey.task;
  if (survey.has_processes || !task.has_time || resources.all.empty() || steps.size() > kMostSteps)
    return std::nullopt;
  Extractor extractor(survey, resources, steps);
  for (const timeline::Step& step : steps) {
    if (!step.controls.empty()) return std::nullopt;
    if (is_step(task.actions[step.action]) && step.action != survey.closing) extractor.add(step);
  }
  Project project = std::move(extractor.project);
  project.resources = resources.all;
  project.cost_at_first = task.cost_at_first;
  project.cost_per_time = task.cost_per_time;
  project.link();
  const auto is_stuck = [](const Activity& activity) { return activity.modes.front().windows.empty(); };
  if (project.resources.empty() || std::ranges::any_of(project.activities, is_stuck)) return std::nullopt;
  return project;
}

std::optional<timeline::Steps> steps_of(const Task& task, const Project& project,
                                        const Timetable& timetable) {
  const auto mode_of = [&](ActivityId id) -> const Mode& {
    return project.activities[id].modes[timetable.modes[id]];
  };
  const auto end_of = [&](ActivityId id) { return timetable.starts[id] + mode_of(id).duration; };
  std::vector<ActivityId> order;
  for (const ActivityId id : project.activities.ids()) order.push_back(id);
  std::ranges::stable_sort(order, {},
                           [&](ActivityId id) { return std::pair(timetable.starts[id], end_of(id)); });
  // Steps that did not overlap still do not, so no resource is asked for more than it was.
  Spacing spacing(task);
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Mode& mode = mode_of(order[i]);
    double earliest = timetable.starts[order[i]];
    for (std::size_t j = 0; j < i; ++j) {
      const timeline::Step& earlier = spacing.steps()[j];
      if (earlier.time_of(kEnd) > earliest &&
          end_of(order[j]) <= timetable.starts[order[i]] + timeline::kTimeNoise &&
          share_a_variable(task.actions[mode.action], task.actions[earlier.action]))
        earliest = earlier.time_of(kEnd);
    }
    if (!spacing.add(mode.action, mode.duration, earliest)) return std::nullopt;
  }
  return spacing.finish();
}

}  // namespace skua::structure
