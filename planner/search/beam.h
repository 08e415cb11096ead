#pragma once

// A beam search that sweeps forwards in time. It keeps a few states of one time, tries actions in each, lets
// all run on for one stride, and keeps the best. Since only states of one time compete, their costs so far
// can be compared, and a rule of thumb that is useless over a whole plan is good enough.

#include <deque>
#include <optional>
#include <unordered_set>
#include <vector>

#include "planner/dynamics/course.h"
#include "planner/heuristics/hazards.h"
#include "planner/heuristics/wait_heuristic.h"
#include "planner/search/diverse_choice.h"
#include "planner/search/foresight.h"

namespace skua::search {

struct Sweep {
  std::size_t width = 1;
  double stride = 1;
  heuristics::Weighting weighting{};  ///< Its unit of time is the stride.
  /// How many strides further each state is run with no action, to see where it is heading.
  double lookahead = 0;
  /// The weight of the metric beside the estimated effort. With 0, it only breaks ties.
  double cost_weight = 0;
  /// The weight of the nearness of fatal events.
  double caution = 0;
  bool operator==(const Sweep&) const = default;
};

class Beam {
 public:
  struct Job {
    Sweep sweep;
    /// The steps to take first, and the time from which the beam takes over.
    std::vector<dynamics::Step> prefix{};
    double from = 0;
    double bound = heuristics::kDeadEnd;  ///< Only a plan that costs less is wanted.
    Work most_work = 0;
    Work patience = SIZE_MAX;  ///< The most work that may bring no progress.
    /// About when the plan will end, if that is known. A sweep that is too slow to get there gives up early.
    std::optional<double> likely_end = std::nullopt;
    double grace = 0.1;  ///< The share of its work that it may be behind.
    /// How often in a row it may back up, each time twice as far and as wide, when all its states die.
    int setbacks = 2;
    /// The sweep stops at this time, and leaves its `leaders`.
    double until = heuristics::kDeadEnd;
    /// If set, the beam decides only on these actions, and takes the background's steps as they come.
    std::optional<std::vector<ground::ActionId>> focus = std::nullopt;
    std::vector<dynamics::Step> background{};
  };

  Beam(const heuristics::Context& context, const pddl::TimeModel& time, std::optional<double> horizon);

  void begin(Job job);
  /// Sweeps one stride further. False once the sweep is over.
  bool step();
  /// The best plan that the sweep has met.
  const std::optional<dynamics::Course>& best() const { return best_; }
  /// After a sweep that has reached the time `until`: the steps to its best few states, without the prefix.
  std::vector<std::vector<dynamics::Step>> leaders(std::size_t count) const;
  /// The estimate at the start, from which the scales of time and effort can be guessed.
  heuristics::WaitHeuristic::View survey(const Sweep& sweep);
  Work work() const {
    return work_ + simulator_->work() + heuristic_.work() + (foresight_ ? foresight_->work() : 0);
  }
  /// When the last sweep expected its longest wait to end.
  double expected_end() const { return expected_end_; }
  /// The least share of its first estimate that any sweep has had left.
  double least_share_left() const { return least_share_left_; }

 private:
  using State = std::vector<dynamics::Word>;
  enum class TrailId : std::uint32_t { none = UINT32_MAX };
  struct Trail {
    TrailId before;
    dynamics::Step step;
  };
  /// The way to a state.
  struct Past {
    TrailId trail = TrailId::none;
    std::size_t choices = 0;     ///< How many of its steps the beam has chosen.
    std::size_t background = 0;  ///< How many steps of the background are over.
  };
  struct Chance {
    State state;
    Past past;
  };
  /// A state at the end of a stride.
  struct Member {
    State state;
    Past past{};
    double score = 0;  ///< Lower is better.
    double effort = 0;
    std::size_t operators_left = 0;
    double longest_wait = 0;
  };
  /// A way through the present stride, in which more actions may yet be taken.
  struct Branch {
    std::vector<Chance> chances;  ///< The states in which they may, the earliest last.
    Member end;                   ///< What comes of taking none.

    // Of the actions that have been taken at the earliest chance.
    std::uint64_t origin = 0;  ///< Tells the chance from all others, and sums up what they did to flows.
    double best_score = 0;     ///< With any number of the first of them.
    int futile_actions = 0;    ///< How many in a row have not beaten that.
    /// What was tried in their place and did no good. It is not tried after them either.
    std::shared_ptr<const std::vector<ground::ActionId>> useless{};
  };
  using Layer = std::vector<Member>;

  /// Tells whether a sweep still gets anywhere.
  struct Progress {
    double least_effort = heuristics::kDeadEnd;
    double least_wait = heuristics::kDeadEnd;
    std::size_t fewest_operators = SIZE_MAX;
    double best_cost = heuristics::kDeadEnd;
    std::size_t layer = 0;  ///< Of the last new low.
    Work work = 0;
    std::size_t futile_layers = 0;
  };

  bool start();
  /// About what share of the way to the goal the sweep has come.
  double share_done(double time) const;
  bool is_worth_going_on();
  bool add_layer();
  std::vector<dynamics::Step> steps_along(TrailId trail) const;
  Layer advance(const Layer& layer, double until, std::size_t width);
  void branch_out(Branch& branch, double until, std::vector<Branch>& next);
  bool is_new(std::uint64_t origin);
  void begin_chance(Branch& branch);
  bool take(ground::ActionId action, Past& past);
  std::optional<double> take_due_steps(Past& past);
  std::vector<ground::ActionId> list_choices();
  Branch hold(Past past, double until);
  void judge(Member& member, double cost_before);
  void note_goal(TrailId trail);
  State snapshot() const;
  template <class Item, class MemberOf>
  void keep_best(std::vector<Item>& items, std::size_t width, const MemberOf& member_of);

  const heuristics::Context context_;
  const dynamics::CompiledTask& task_;
  pddl::TimeModel time_;
  std::optional<double> horizon_;
  bool cost_never_falls_;
  std::unique_ptr<dynamics::Simulator> simulator_;
  double step_;  ///< Of the simulator.
  heuristics::WaitHeuristic heuristic_;
  heuristics::Hazards hazards_;
  std::unique_ptr<Foresight> foresight_;
  DiverseChoice choice_;
  std::vector<ground::FluentId> settings_;  ///< The fluents that decide something and do not flow.
  IdVector<ground::ActionId, bool> changes_flow_;

  Job job_;
  double first_stride_ = 0;  ///< The number of the stride in which the beam takes over.
  Progress progress_;
  /// When the beam dies out it backs up, further and wider each time, until it is well past that place.
  int setbacks_ = 0;
  std::size_t wide_until_ = 0;
  std::deque<Trail> trails_;
  std::optional<dynamics::Course> best_;
  std::vector<Layer> layers_;
  Layer ends_;
  std::unordered_set<std::uint64_t> tried_;
  std::uint64_t origins_ = 0;
  bool was_too_dear_ = false;  ///< Some state of this stride was dropped for its cost.
  double expected_end_ = 0;
  double least_share_left_ = 1;
  Work work_ = 0;
  Work work_limit_ = 0;
};

}  // namespace skua::search
