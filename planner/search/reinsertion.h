#pragma once

// Local search on who does what, and in which order. The few steps that mention the subject of one goal, such
// as a parcel, are a request. A change gives a request another place in the plan, or another agent, and plans
// again only the steps that lead from one request to the next.

#include <map>
#include <optional>
#include <vector>

#include "planner/search/search_space.h"
#include "support/random.h"

namespace skua::search {

class Reinsertion final : heuristics::Walker {
 public:
  explicit Reinsertion(SearchSpace& space);

  /// Starts from this plan. False if it has too few requests to work on.
  bool adopt(std::vector<Move> moves);
  /// Tries one change. It may go on from a plan that is a little worse, in order to get out of a hollow.
  void try_change(Random& random);

  /// The plan that it has come to, and its cost.
  const std::vector<Move>& moves() const { return moves_; }
  double cost() const { return cost_; }
  Work work = 0;

 private:
  struct Request {
    pddl::ObjectId subject;
    std::vector<std::size_t> places;
    /// The other objects that its first two steps mention, and its last two. They differ after a hand-over.
    std::vector<pddl::ObjectId> agents;
    std::vector<pddl::ObjectId> last_agents;
  };
  /// A request's steps, with another agent, go before a place of the plan.
  struct Transfer {
    const Request* request;
    pddl::ObjectId from;
    pddl::ObjectId to;
    std::size_t before;
    bool is_direct = false;  ///< All but its first and last step are left out.

    pddl::ObjectId last_from() const;
  };

  bool take(ground::ActionId action) override;
  dynamics::StateView state() const override { return {space_.task.layout, cursor_.state()}; }
  bool is_done() const override { return false; }

  const ground::Operator& action_at(Move move) const;
  bool mentions(Move move, pddl::ObjectId object) const;
  std::optional<Move> with_agent(Move move, pddl::ObjectId from, pddl::ObjectId to) const;
  void find_requests();
  std::vector<Transfer> draw_transfers(Random& random);
  bool reach(Move key, bool trusts_routes);
  bool decode(const std::vector<Transfer>& transfers, bool trusts_routes);
  /// Of the state at the cursor: the cost, and a score that also counts how soon all the agents are done.
  std::pair<double, double> measure();

  SearchSpace& space_;
  Cursor& cursor_;
  std::vector<pddl::ObjectId> subjects_;
  std::map<std::pair<ground::Instance, ground::Operator::Role>, Move> actions_;
  /// For a step of a request, some ways that have led to it.
  std::map<Move, std::vector<std::vector<Move>>> routes_;

  std::vector<Move> moves_;
  std::vector<Request> requests_;
  std::vector<bool> is_in_request_;
  double cost_ = 0;
  double score_ = 0;
  double cost_per_lateness_ = 0;
  std::size_t tries_ = 0;
  std::size_t tries_per_cooling_ = 0;
  std::vector<Move> taken_;
};

}  // namespace skua::search
