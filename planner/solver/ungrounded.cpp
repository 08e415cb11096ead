#include "planner/solver/ungrounded.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/limits.h"
#include "planner/solver/piecewise.h"
#include "planner/subsolvers/subsolvers.h"

namespace skua::solver {
namespace {

bool is_large(const Situation& now) {
  return now.options.algorithm == Algorithm::automatic && !now.options.heuristic && now.census != nullptr &&
         !now.census->is_at_most(now.options.parameters.large_task);
}

std::vector<Entry> ungrounded_improvers(const Situation& now) {
  return {piecewise_entry(now),
          {"lifted search for a better plan", make_lifted_search, now.options.parameters.lifted_share}};
}

/// It goes by counts, since what the process holds at the moment depends on the threads.
bool has_room_to_ground(double operators, const pddl::Problem& problem, const Options& options,
                        const Statistics& so_far) {
  constexpr double kBytesPerOperator = 1500;
  constexpr double kBytesPerInitialAtom = 1000;
  constexpr double kBytesOfProgram = 20e6;
  const double needed =
      kBytesOfProgram + kBytesPerOperator * operators + static_cast<double>(so_far.peak_state_bytes) +
      kBytesPerInitialAtom * static_cast<double>(problem.facts.size() + problem.values.size());
  return !options.memory_bytes || needed <= static_cast<double>(*options.memory_bytes);
}

std::optional<Phase> ungrounded_phase(const Situation& now, std::string_view name, std::size_t plans_wanted,
                                      std::vector<Entry> entries) {
  std::erase_if(entries, [](const Entry& entry) { return entry.share == 0; });
  if (entries.empty()) return std::nullopt;
  const double work_per_operator = now.options.parameters.ungrounded_lead_s * kWorkPerSecond / 1e6;
  const auto is_grounding_due = [work_per_operator, census = now.census, &problem = now.model.task().problem,
                                 &options = now.options](Work spent, const Statistics& so_far) {
    const double paid_for = std::min(static_cast<double>(spent) / work_per_operator,
                                     static_cast<double>(pddl::kMaxGroundOperators));
    return has_room_to_ground(std::min(paid_for, census->most()), problem, options, so_far) &&
           census->is_at_most(paid_for);
  };
  return Phase{.name = name,
               .goal = model::Goal::hard,
               .plans_wanted = plans_wanted,
               .entries = std::move(entries),
               .features = fmt::format("no grounding, since it would make over {} operators",
                                       now.options.parameters.large_task),
               .gives_way = is_grounding_due};
}

}  // namespace

bool is_ungrounded(const Situation& now) {
  return now.model.groundings() == 0 && is_large(now);
}

bool is_worth_grounding(const Situation& now) {
  if (!is_ungrounded(now)) return true;
  // The ungrounded methods aim only at the hard goal, so nothing else would pursue a preference.
  constexpr double kFactorForPreferences = 20;
  const double most =
      now.options.parameters.improvable_task * (now.model.prices_preferences() ? kFactorForPreferences : 1);
  return now.model.task().problem.metric && now.census->is_at_most(most) &&
         has_room_to_ground(now.census->most(), now.model.task().problem, now.options, now.so_far);
}

std::vector<Entry> ungrounded_finders(const Situation& now) {
  std::vector<Entry> entries;
  if (!is_large(now)) return entries;
  entries.push_back(piecewise_entry(now));
  const Parameters& tuning = now.options.parameters;
  entries.push_back({"lifted search", make_lifted_search, tuning.lifted_share});
  entries.push_back(
      {"lifted search by width", make_lifted_width_search, tuning.lifted_width_share, kWorkPerSecond / 10});
  return entries;
}

std::optional<Phase> find_plan_ungrounded(const Situation& now) {
  if (!now.pool.plans().empty() || !is_ungrounded(now)) return std::nullopt;
  return ungrounded_phase(now, "find a plan", 0, ungrounded_finders(now));
}

std::optional<Phase> improve_ungrounded(const Situation& now) {
  if (now.pool.plans().empty() || now.pool.is_optimal() || !is_ungrounded(now)) return std::nullopt;
  return ungrounded_phase(now, "improve it", 1, ungrounded_improvers(now));
}

std::optional<Phase> improve_ungrounded_briefly(const Situation& now) {
  const pddl::Task& task = now.model.task();
  std::optional<Phase> phase =
      task.problem.metric || task.has_time() ? improve_ungrounded(now) : std::nullopt;
  if (!phase) return std::nullopt;
  phase->name = "improve it briefly";
  // A pass through all the goals gains nothing until it ends, and takes about twice the work of the first.
  phase->allowance = static_cast<Work>(
      now.options.parameters.improvement_s *
      static_cast<double>(std::clamp(3 * now.so_far.work, kWorkPerSecond / (task.problem.metric ? 2 : 20),
                                     5 * kWorkPerSecond)));
  phase->gives_way = nullptr;
  return phase;
}

}  // namespace skua::solver
