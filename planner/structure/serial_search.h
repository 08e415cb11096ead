#pragma once

// A genetic search over the orders in which serial generation starts the activities, each as early as its
// resources allow. Every schedule is justified: shifted right and then left, which never lengthens it.

#include "planner/structure/project.h"
#include "support/random.h"
#include "support/work.h"

namespace skua::structure {

class SerialSearch {
 public:
  /// It begins with the activities in their own order, each in its first mode.
  SerialSearch(const Project& project, std::uint64_t seed);

  /// Builds one more schedule.
  void step();
  const Timetable& best() const { return best_; }

  Work work = 0;

 private:
  /// What is in use of one resource, from each time until the next.
  using Profile = std::vector<std::pair<double, double>>;
  enum class Direction : std::uint8_t { forward, backward };
  /// The mode of an activity that takes whichever is best when its turn comes.
  static constexpr std::uint32_t kAnyMode = UINT32_MAX;

  double earliest_start(const Mode& mode, double time, bool heeds_windows);
  void occupy(const Mode& mode, double start);
  double excess_of(const Mode& mode) const;
  std::uint32_t choose_mode(const Activity& activity, double ready);
  /// Takes the activities by their present starts, and gives them new ones.
  void generate(Timetable& timetable, Direction direction);
  void justify(Timetable& timetable);
  Timetable draw_schedule();
  Timetable cross(const Timetable& one, const Timetable& other);
  void mutate(Timetable& timetable);
  void admit(Timetable child);
  double duration_of(const Timetable& timetable, ActivityId id) const {
    return project_.activities[id].modes[timetable.modes[id]].duration;
  }

  const Project& project_;
  Random random_;
  bool has_windows_ = false;
  double penalty_ = 1;                    ///< For a unit of lateness or of excess.
  IdVector<ActivityId, double> urgency_;  ///< Its latest start, if resources were no limit.
  IdVector<ResourceId, Profile> profiles_;
  std::vector<ActivityId> order_;
  double makespan_ = 0;

  std::vector<Timetable> population_;
  std::size_t size_ = 12;
  std::size_t fruitless_ = 0;
  Timetable best_;
};

}  // namespace skua::structure
