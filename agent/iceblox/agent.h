#pragma once

// The Iceblox agent: plans become key presses, as in Table 2 of the paper.

#include "agent/iceblox/danger.h"
#include "agent/iceblox/translation.h"
#include "agent/loop/executive.h"
#include "support/json.h"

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
  /// The cells that the rest of the plan passes.
  std::vector<Cell> planned_path(const Situation& now) const;
  const loop::Tally& tally() const { return executive_.tally(); }

 private:
  struct Ambush {
    Cell stand;
    Cell direction;
    long planned_at;
    std::optional<long> push_at = std::nullopt;
  };

  Job choose_goal() override;
  bool holds(std::span<const Step> rest) override;
  std::vector<Emergency> emergencies(const Step& step) override;
  std::optional<Key> perform(const Step& step) override;
  Key wait() override;

  std::optional<Key> next_key(const Step& step) const;
  std::optional<Key> walk_to(Cell cell) const;
  const Mover* guard_for(const Step& kick) const;
  std::optional<std::pair<Cell, const Mover*>> find_target() const;
  std::optional<Key> ambush();
  double daring() const;

  const Situation* now_ = nullptr;
  std::optional<Danger> danger_;
  std::optional<Ambush> ambush_;
  long next_ambush_tick_ = 0;
  long planned_at_ = 0;
  long progress_at_ = 0;
  int coins_ = 0;
  int plans_since_progress_ = 0;
  std::vector<int> known_flames_;
  loop::Background<std::optional<double>> kick_planner_;
  loop::Executive<Step, Emergency, Key> executive_;
};

/// The task whose plan the agent would follow now.
pddl::Task first_task(const Situation& now);

/// Plays a level without a window. It gives up after an hour of game time. A stop request throws Stopped.
Json play_headless(Game& game, const std::stop_token& stop = {});

}  // namespace skua::iceblox
