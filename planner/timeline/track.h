#pragma once

#include "planner/timeline/dynamics.h"

namespace skua::timeline {

/// The slope of a margin is found by changing one number this much, and a smaller slope is taken for noise.
inline constexpr double kNudge = 1e-4;
inline constexpr double kLeastSlope = 1e-7;

/// How a condition stands at one place on a track.
struct Margin {
  SubsystemId subsystem{};
  ConditionId condition{};
  StepIndex owner = kNoStep;  ///< None for a constraint.
  double value = 0;
  double time = 0;          ///< Of an invariant that fails: about when it begins to.
  std::uint32_t entry = 0;  ///< The entry at which it was noted.
  bool is_invariant = false;
  bool is_crossing = false;  ///< It held after the entry before, and a flow has made it fail.

  /// A smaller shortfall is rounding.
  static constexpr double kNoise = 2e-7;
  bool is_violation() const { return value < -kNoise; }
};

inline bool is_same_check(const Margin& one, const Margin& other) {
  return one.subsystem == other.subsystem && one.condition == other.condition;
}

/// The happenings that touch one subsystem, in order of time, and its state after each. It is simulated up to
/// its last step, and only from where something has changed.
class Track {
 public:
  struct Entry {
    Point point;
    const Part* part;  ///< Null for a timed effect.
    const std::pair<double, Snap>* timed;
  };

  /// The steps, which the entries refer to, and the dynamics must outlive it.
  Track(const Task& task, SubsystemId id, const Steps& steps, Dynamics& dynamics);

  void add(const Part& part, StepIndex place, bool has_end);
  void remove(StepIndex place, bool has_end);
  /// Stops at the first violation that is worse than any of its condition in `known`, and returns it.
  const Margin* simulate(const std::vector<Margin>* known = nullptr);

  bool is_up_to_date() const {
    return simulated_ == length_ && (violations_.empty() || violations_.back().entry < length_);
  }

  // These need it to be up to date.
  const std::vector<Margin>& violations() const { return violations_; }
  double cost() const { return states_[length_ * width_ + subsystem_->variables.size() - 1]; }
  /// Whether anything was flowing just before its last step.
  bool is_flowing() const { return is_flowing_; }
  /// Puts the dynamics into its state at this time, or after its last step.
  void load(std::optional<double> time = std::nullopt);
  /// The last time at which a crossing's condition holds.
  double time_of_crossing(const Margin& crossing);
  /// Every margin from about the entry `from` on, and the cost, with the steps as they are now. Their times
  /// may have been moved a little, and the entries keep their order.
  double survey(std::size_t from, std::vector<Margin>& margins);

  const std::vector<Entry>& entries() const { return entries_; }
  /// How many entries there are up to that of its last step.
  std::size_t length() const { return length_; }
  double time_of(const Entry& entry) const {
    return entry.timed != nullptr ? entry.timed->first : (*steps_)[entry.point.step].time_of(entry.point.end);
  }
  double last_time() const { return length_ == 0 ? 0 : time_of(entries_[length_ - 1]); }
  /// The place of the first entry after this time.
  std::size_t first_after(double time) const;
  /// It grows with each change.
  std::size_t version() const { return version_; }

 private:
  std::size_t resume_before(std::size_t entry);
  void note(std::size_t entry, const std::vector<double>& values, bool is_flow,
            std::vector<Margin>& margins) const;
  void carry_out(std::size_t entry, std::vector<Margin>& margins);

  SubsystemId id_;
  const Subsystem* subsystem_;
  const Steps* steps_;
  Dynamics* dynamics_;
  std::size_t width_;
  std::vector<Entry> entries_;
  std::size_t length_ = 0;
  std::size_t simulated_ = 0;
  std::size_t version_ = 0;
  std::vector<double> states_;  ///< Before each entry's passing of time.
  std::vector<bool> is_idle_;   ///< No action is running in that state, so the simulation can go on from it.
  std::vector<Margin> violations_;
  bool is_flowing_ = false;
  bool keeps_all_ = false;
  std::vector<Span> spans_;
  std::vector<double> before_, lowest_;
};

}  // namespace skua::timeline
