#pragma once

#include "planner/lp/linear_program.h"
#include "planner/timeline/schedule.h"

namespace skua::timeline {

/// Violations that may stay, as long as none gets worse than it says.
using Tolerated = std::vector<Margin>;

/// By how much the violation is worse than is tolerated.
double excess_of(const Margin& violation, const Tolerated& tolerated);

/// Removes violations by choosing other durations, lags and control values for the steps that are there.
/// Each is as small as it can be until something asks for more, so a battery is charged just enough.
class Mending {
 public:
  Mending(Schedule& schedule, lp::Solver& solver)
      : schedule_(schedule), task_(schedule.task), solver_(solver) {}

  /// Gets as far as it can, and makes no tolerated violation worse than it may be. Returns the conditions
  /// that hold it back.
  std::vector<Margin> mend(const Tolerated& tolerated);
  /// Changes the choices of one step by this share of what would remove the track's violations, whatever that
  /// does to the conditions that `can_follow`. False if it has none such, or they are in nobody's way.
  bool stretch(StepIndex place, SubsystemId id, double share,
               const std::function<bool(const Margin&)>& can_follow);

 private:
  /// A choice that can be changed.
  struct Lever {
    static constexpr std::size_t kLag = 0;
    static constexpr std::size_t kDuration = 1;
    static constexpr std::size_t kFirstControl = 2;

    StepIndex step;
    std::size_t which;
    double room_down = 0;
    double room_up = HUGE_VAL;
    double price = 0;
    double change = 0;
  };
  /// A margin, with its slope for each lever.
  struct Slopes {
    Margin margin;
    std::vector<std::pair<std::size_t, double>> by_lever{};
  };
  /// Of a track, from the first entry that a lever can move.
  struct Survey {
    SubsystemId id;
    std::size_t from;
    std::size_t first_row;
    double cost;
  };

  void add_choices(StepIndex place);
  void choose_levers(const std::vector<Margin>& violations);
  void add_levers_on(SubsystemId id, std::size_t before_entry, bool with_lags);
  void add_deadlines(StepIndex first);
  void find_shifts(const Lever& lever);
  void find_slopes(std::size_t lever, const std::vector<Survey>& surveys);
  void linearise();
  bool forbid_idle_waits();
  bool can_help() const;
  bool solve(const std::vector<Margin>& violations, const Tolerated& tolerated);
  double lateness_of(const Step& step) const;
  double apply(const Steps& before, double share);
  bool take_step(const std::vector<Margin>& violations, const Tolerated& tolerated);

  Schedule& schedule_;
  const Task& task_;
  lp::Solver& solver_;
  std::vector<SubsystemId> watched_;
  std::vector<Lever> levers_;
  StepIndex first_ = 0;
  std::vector<Slopes> rows_;
  std::vector<std::pair<Point, std::size_t>> deadlines_;  ///< With their rows.
  std::vector<double> shifts_;  ///< How each step's start moves with the present lever.
  std::vector<Margin> margins_;
  std::vector<Margin> binding_;
  std::optional<Steps> best_;  ///< Set while the schedule is worse than it has been.
  double foreseen_ = 0;        ///< The weight of the violations that the linear program leaves.
};

}  // namespace skua::timeline
