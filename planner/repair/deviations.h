#pragma once

#include <deque>
#include <queue>
#include <unordered_map>

#include "planner/heuristics/plan_walk.h"
#include "planner/model/grounding.h"
#include "support/random.h"

namespace skua::repair {

/// Repair by search in the states of a task in which nothing is continuous. It sees through puzzles that the
/// builder on timelines cannot.
///
/// A route leaves an earlier one by a few moves, and then makes every old move that it can. Routes are ranked
/// by their changes and by a relaxed plan from their end, in which the old moves that are left are nearly
/// free.
class Deviations final : heuristics::Walker {
 public:
  /// The source and the budget must outlive it.
  Deviations(const model::Grounding& source, const pddl::Plan& old, std::uint64_t seed, const Budget& budget);

  /// Tries the ways to leave one route at one place. False if none is left.
  bool step();
  /// From now on, only a plan with fewer changes is of use.
  void beat(std::size_t changes) { fewest_ = std::min(fewest_, changes); }
  /// The plan with the fewest changes so far, if it is new since the last call.
  std::optional<pddl::Plan> take_plan();
  Work work() const { return work_ + cursor_->work(); }

 private:
  using Move = dynamics::Move;
  enum class Use : std::uint8_t { due, passed_over, made };

  /// The start or the end of an old step, or a timed effect.
  struct OldMove {
    std::vector<ground::ActionId> forms;  ///< Any one will do.
    double time;
    bool is_step;
  };
  /// How a way to a state stands to the old plan.
  struct Tally {
    std::vector<Use> uses;
    std::size_t added = 0;
    std::size_t unmade = 0;  ///< Of the old steps.
  };
  struct Route {
    search::StateId from;
    Tally tally;  ///< At that state.
    std::vector<Move> moves{};
    std::size_t own_moves = 0;          ///< Those before it follows the old plan.
    std::vector<std::size_t> blocks{};  ///< After so many moves, another old one could not be made.
    double rank = 0;
    std::vector<search::StateId> states{};  ///< Before each move and after the last, once it is opened.
  };
  /// A place on a route. Without one, the route has yet to be opened.
  struct Entry {
    double rank;
    std::size_t route;
    std::optional<std::size_t> place = std::nullopt;
    bool tries_all = false;  ///< Also the moves that no relaxed plan suggests.
    bool operator<(const Entry& other) const {
      return std::tie(other.rank, route) < std::tie(rank, other.route);
    }
  };

  bool take(ground::ActionId action) override;
  dynamics::StateView state() const override { return {source_.compiled->layout, cursor_->state()}; }
  bool is_done() const override { return tally_.added >= fewest_; }

  void read(const pddl::Plan& old);
  void count(ground::ActionId action, Tally& tally) const;
  double estimate(heuristics::NodeId subgoal);
  void begin_route(search::StateId from, const Tally& tally);
  void follow_old_plan();
  void end_route(double rank_before);
  void open(std::size_t number);
  void leave(const Entry& entry);

  const model::Grounding& source_;
  const ground::Task& task_ = source_.ground;
  std::unique_ptr<search::TransitionSystem> system_;
  search::StateStore store_;
  std::unique_ptr<search::Cursor> cursor_;
  std::shared_ptr<const heuristics::SubgoalGraph> graph_;
  heuristics::Subgoaling relaxation_;
  heuristics::PlanWalk walk_;
  Random random_;
  std::vector<OldMove> old_;
  std::unordered_map<ground::ActionId, std::vector<std::size_t>> places_;  ///< Among the old moves.
  IdVector<ground::ActionId, bool> is_step_;
  IdVector<ground::ActionId, float> prices_;

  std::deque<Route> routes_;
  std::priority_queue<Entry> queue_;
  std::unordered_map<std::uint64_t, std::size_t> fewest_added_;  ///< By the end of a route.
  std::size_t fewest_ = SIZE_MAX;
  std::optional<Route> found_;
  Work work_ = 0;

  // The route that is being made, and how it stands at the cursor.
  Route route_{};
  Tally tally_{};
};

}  // namespace skua::repair
