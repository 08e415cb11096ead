#pragma once

// Which sweep suits a task is not known beforehand. This tries a few that differ widely, and then varies the
// one that has done best.

#include "planner/search/beam.h"
#include "support/random.h"

namespace skua::search {

class BeamTuner {
 public:
  BeamTuner(const heuristics::Context& context, const pddl::TimeModel& time, std::optional<double> horizon);

  // Each of these begins a sweep.
  /// One more try at a first plan. The tries grow ever wider and longer.
  void find();
  /// One more try at a plan that is better than `best`: from the start, or from some time of that plan.
  void beat(const dynamics::Course& best, Work most_work);
  /// Plans the actions in `focus`, which are in order, again from the time `from`. The other steps stay as
  /// they are.
  void refit(const dynamics::Course& best, std::vector<ground::ActionId> focus, double from, Work most_work);
  /// Looks for ways to go from the time `from` of that plan to the time `until`, with a variation of a sweep
  /// that is `proven`.
  void cross(const dynamics::Course& best, double from, double until, std::optional<Sweep> proven,
             Work most_work);

  /// Sweeps one stride further. False once the sweep is over.
  bool step();
  bool is_sweeping() const { return is_sweeping_; }
  const std::optional<dynamics::Course>& result() const { return beam_.best(); }
  /// After `cross`: several good ways.
  std::vector<std::vector<dynamics::Step>> ways() const;
  /// The sweep that has come nearest to beating a plan.
  std::optional<Sweep> best_recipe() const;
  double least_share_left() const { return beam_.least_share_left(); }
  Work work() const { return beam_.work(); }

 private:
  /// A sweep whose weight of the cost is a multiple of the task's own scale.
  using Recipe = Sweep;

  struct Trial {
    Recipe recipe;
    double cost;  ///< kDeadEnd if it has found no plan, or none that is near the best.
    Work work;
  };

  /// The step times a power of 2, such that about `count` of them make up `span`.
  double stride_for(double span, double count) const;
  Recipe vary(Recipe recipe);
  /// One of those that have done best.
  const Trial* pick_trial();
  Recipe next_opening(const dynamics::Course& best);
  Recipe next_variation(const Trial& parent, Work most_work);
  Beam::Job job_for(const Recipe& recipe, const dynamics::Course& best, double from, Work most_work);

  void begin(Beam::Job job);

  Beam beam_;
  bool is_sweeping_ = false;
  std::size_t prefix_size_ = 0;
  std::optional<Trial> trial_;  ///< The sweep in progress, if it is one, with the work at its start.
  pddl::TimeModel time_;
  bool is_time_alone_;
  Random random_{1};
  std::size_t finds_ = 0;
  std::size_t refits_ = 0;
  std::size_t openings_ = 0;
  double opened_with_end_ = 0;  ///< The length of the plan that the present openings were scaled to.
  std::vector<Trial> trials_;   ///< The best first.
};

}  // namespace skua::search
