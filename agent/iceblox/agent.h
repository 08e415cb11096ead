#pragma once

// The Iceblox agent: plans become key presses, as in Table 2 of the paper.

#include "agent/iceblox/danger.h"
#include "agent/iceblox/intent.h"
#include "agent/loop/executive.h"

namespace skua::iceblox {

/// The paper's limit for a plan: the time that a flame takes to come from a safe distance.
inline constexpr Seconds kPlanTimeout{3};

enum class Emergency { flame_in_lane, flame_too_close, new_guard };

class Agent : loop::Mind<Step, Emergency, Key> {
 public:
  explicit Agent(loop::Pace pace) : kick_planner_(pace), executive_(*this, pace) {}

  /// To be called before every tick.
  Key choose_key(const Situation& now);
  /// When the player takes over, or a new level begins.
  void reset();
  /// What lay behind the last key.
  Intent intent() const { return {activity_, plan_, executive_.rest().size()}; }
  /// The cells that the rest of the plan passes.
  std::vector<Cell> planned_path(const Situation& now) const { return path_of(executive_.rest(), now); }
  const loop::Tally& tally() const { return executive_.tally(); }

 private:
  struct Ambush {
    Cell stand;
    Cell direction;
    long planned_at;
    std::optional<long> push_at = std::nullopt;
  };

  struct Walk {
    Cell to;
    std::optional<Key> key{};
  };

  Job choose_goal() override;
  bool holds(std::span<const Step> rest) override;
  std::vector<Emergency> emergencies(const Step& step) override;
  std::optional<Key> perform(const Step& step) override;
  Key wait() override;

  Ending ending_for(std::span<const Step> rest) const;
  void end_plan(Ending ending);
  std::optional<Key> next_key(const Step& step) const;
  std::optional<Key> walk_to(Cell cell) const;
  const Mover* guard_for(const Step& kick) const;
  std::optional<std::pair<Cell, const Mover*>> find_target() const;
  std::optional<Key> ambush();
  double daring() const;

  const Situation* now_ = nullptr;
  std::optional<Danger> danger_;
  mutable std::optional<Walk> walk_;  ///< The last that was asked for in this tick.
  std::optional<Ambush> ambush_;
  long next_ambush_tick_ = 0;
  long rests_until_ = 0;
  long planned_at_ = 0;
  long progress_at_ = 0;
  int coins_ = 0;
  int plans_since_progress_ = 0;
  std::vector<int> known_flames_;
  Activity activity_ = Activity::planning;
  std::shared_ptr<CoinPlan> plan_;
  std::size_t plans_noted_ = 0;
  loop::Background<std::optional<double>> kick_planner_;
  loop::Executive<Step, Emergency, Key> executive_;
};

/// The task whose plan the agent would follow now.
pddl::Task first_task(const Situation& now);

}  // namespace skua::iceblox
