#pragma once

// Which sweep suits a task is not known beforehand. This tries a few that differ widely, and then varies the
// one that has done best.

#include "planner/search/beam.h"
#include "support/random.h"

namespace skua::search {

class Sweeper {
 public:
  Sweeper(const heuristics::Context& context, const pddl::TimeModel& time, std::optional<double> horizon);

  /// One more try at a first plan. The tries grow ever wider and longer.
  std::optional<dynamics::Course> find();
  /// One more try at a plan that is better than `best`: from the start, or from some time of that plan.
  std::optional<dynamics::Course> beat(const dynamics::Course& best, Work most_work);
  /// Several good ways to go from the time `from` of that plan to the time `until`.
  std::vector<std::vector<dynamics::Step>> cross(const dynamics::Course& best, double from, double until,
                                                 Work most_work);

  /// Whether each of the sweeps that `beat` opens with has had its try.
  bool has_opened() const;
  Work work() const { return beam_.work(); }

 private:
  /// A sweep whose thrift is a multiple of the task's own scale.
  using Recipe = Sweep;

  /// The step times a power of 2, such that about `count` of them make up `span`.
  double stride_for(double span, double count) const;
  Recipe vary(Recipe recipe);
  Beam::Job job_for(const Recipe& recipe, const dynamics::Course& best, double from, Work most_work);
  void learn(const Recipe& recipe, double cost, Work work);

  Beam beam_;
  pddl::TimeModel time_;
  bool is_time_alone_;
  Random random_{1};
  std::size_t finds_ = 0;
  std::size_t beats_ = 0;
  Work allowance_;  ///< For one sweep. It grows when that proves too little.
  Recipe favourite_;
  double favourite_cost_ = heuristics::kDeadEnd;
  Work favourite_work_ = 0;
};

}  // namespace skua::search
