#pragma once

// The search for the best plan of a task without time.
//
// A short search with LM-cut settles a small task. After that the guide is prepared, and two searches race:
// one with quick estimates and one with thorough ones. Which pays cannot be told beforehand, so the one whose
// bound has risen further for the same work gets most of what follows. Now and then the guide learns from the
// states that they meet.

#include "planner/ground/losses.h"
#include "planner/optimal/lazy_astar.h"
#include "planner/search/statistics.h"

namespace skua::optimal {

class Prover {
 public:
  struct Options {
    std::optional<double> horizon = std::nullopt;
    search::Keys keys = search::Keys::rounded;
    Work warm_up = kWorkPerSecond / 200;  ///< Of the first search, for a small task.
    Work effort = kWorkPerSecond / 2;  ///< About the most for one analysis of the task, or for one estimate.
  };

  /// The task must be one that StepTask can hold, and outlive it.
  Prover(const dynamics::CompiledTask& task, const Options& options, const Budget& budget);

  /// Does a little work. Returns a plan if it has found one that beats the cost, which must never rise.
  std::optional<dynamics::Course> step(double cost_to_beat);
  /// Whether no plan is left that beats the cost.
  bool is_over(double cost_to_beat) const;
  /// No plan costs less than the least of this, the plans that it has returned and the cost to beat.
  double bound() const { return bound_; }
  /// How that may fail to hold.
  ground::Losses losses() const;
  search::Statistics statistics() const;
  /// What it has done since it was last asked, in lines of text.
  std::string take_log() { return std::exchange(log_, {}); }

 private:
  struct Runner {
    std::unique_ptr<LazyAStar> search;
    Work spent = 0;
    double charge = 0;                             ///< The same, weighed by its shares.
    std::vector<std::pair<Work, double>> rises{};  ///< Its bounds, with the work at which it reached them.

    /// The bound that it had after so much work, and then how early, for comparison.
    std::pair<double, double> standing_after(Work work) const;
  };

  void enter(Care care);
  void prepare();
  void learn();
  double share_of(const Runner& runner) const;

  Options options_;
  const Budget& budget_;
  Work work_ = 0;
  dynamics::Simulator simulator_;
  Guide guide_;
  std::vector<Runner> runners_;
  Work next_lesson_at_;
  double bound_ = -HUGE_VAL;
  search::Statistics retired_;  ///< Of the first search.
  bool has_merged_distinct_ = false;
  Random random_{0};
  std::string log_;
};

}  // namespace skua::optimal
