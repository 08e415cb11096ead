#pragma once

#include <array>

#include "planner/lp/mixed_program.h"

namespace skua::lp {

/// Solves a mixed-integer program one node at a time, so that it can be left after any work.
class BranchAndBound {
 public:
  enum class Aim : bool {
    bound,      ///< Always the node with the least bound.
    solutions,  ///< From each such node it dives, rounding up what is nearest to that.
  };

  /// Only solutions that cost less than `cutoff` count.
  BranchAndBound(MixedProgram program, Aim aim, double cutoff, Work& work);

  void step(Work& work);
  bool is_closed() const { return !current_ && open_.empty(); }
  /// No solution costs less, and nor does the cutoff.
  double bound() const;
  const std::optional<IdVector<Column, double>>& best() const { return best_; }
  double best_cost() const { return best_cost_; }
  /// How many columns are left to choose.
  std::size_t size() const { return kept_.size(); }

 private:
  struct Narrowing {
    std::size_t place;  ///< In `kept_`.
    Range range;
  };
  struct Node {
    double bound = -HUGE_VAL;
    std::vector<Narrowing> path{};
    /// How far its last narrowing moves that column from its value in the parent, and which way.
    double shift = 0;
  };
  /// What narrowing a column has cost for each unit of the shift.
  struct PseudoCost {
    double total = 0;
    double count = 0;
  };

  Program compact();
  void take_next();
  bool is_cut_off(double bound) const;
  void learn(const Node& node, double cost);
  void fix_by_reduced_costs(Node& node);
  std::optional<std::size_t> choose_column() const;
  void branch(Node node, std::size_t place);
  void keep_solution();
  void postpone(Node node);

  MixedProgram program_;
  Aim aim_;
  double best_cost_;
  double fixed_cost_ = 0;
  double cost_unit_ = 0;
  double unsolved_bound_ = HUGE_VAL;  ///< The least of the nodes on which the simplex has failed.
  std::vector<Column> kept_;
  std::vector<double> costs_, least_, most_;
  std::vector<std::array<PseudoCost, 2>> pseudo_costs_;  ///< Down and up.
  std::array<PseudoCost, 2> mean_pseudo_costs_{};
  std::unique_ptr<WarmSolver> solver_;
  std::optional<Node> current_;
  bool is_diving_ = false;
  std::vector<Node> open_;  ///< A heap, or a stack while a first solution is sought.
  std::optional<IdVector<Column, double>> best_;
};

}  // namespace skua::lp
