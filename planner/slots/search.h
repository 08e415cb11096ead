#pragma once

// Large neighbourhood search on a grid: most decisions stay as they are, and the rest are solved as a
// mixed-integer program. It begins by annealing if the task suits that, or with the whole if that is small.
// When nothing gains any more, the step is halved.

#include "planner/lp/branch_and_bound.h"
#include "planner/slots/annealing.h"
#include "planner/slots/neighbourhoods.h"

namespace skua::slots {

class Search {
 public:
  /// The task and the budget must outlive it. The penalty is the price of each unit by which the goal fails.
  Search(const Task& task, Grid::Shape shape, double penalty, std::uint64_t seed, const Budget& budget);

  void step();
  /// Goes on from the plan, if that is better once it is put on the grid.
  void learn_from(const pddl::Plan& plan);
  /// Its plans do not survive being put epsilon apart, so it begins again with more room, or else gives up.
  void take_more_care();

  /// The task is too large or not linear, or the finest grid is solved.
  bool is_over() const { return !grid_; }
  bool is_solved() const { return is_solved_; }
  /// It shows nothing until that is done.
  bool is_annealing() const { return annealing_ != nullptr; }
  /// By the grid's own account. Infinite while the goal fails.
  double cost() const { return is_feasible_ ? cost_ : HUGE_VAL; }
  pddl::Plan plan() const { return plan_of(task_, *grid_, choices_); }
  Work work() const { return work_; }
  Work work_at_last_gain() const { return gained_at_; }

 private:
  /// CP-SAT's rule, by which about half of the programs are solved to their end.
  struct Size {
    double share = 0;
    double calls = 0;
    void adapt(bool was_closed);
  };
  struct Attempt {
    std::vector<std::pair<DecisionId, Sum>> free;
    Sum shortfall;
    lp::BranchAndBound program;
    std::optional<Neighbourhoods::Kind> kind;  ///< None for the whole.
    Work ends_at;
    double seen_cost = HUGE_VAL;
  };

  bool use_grid(Grid::Shape shape);
  void start_afresh(Grid::Shape shape);
  void begin(std::span<const DecisionId> free, std::optional<Neighbourhoods::Kind> kind, Work allowance);
  bool begin_annealing(double heat);
  /// Takes the choices if they are better.
  bool consider(const Choices& found);
  void conclude_annealing();
  void begin_next();
  void adopt(Attempt& attempt);
  void conclude(const Attempt& attempt);
  void weigh_again();
  bool refine();
  void anneal_again();

  const Task& task_;
  const Budget& budget_;
  double penalty_;
  Random random_;
  std::unique_ptr<Grid> grid_;
  std::optional<Neighbourhoods> neighbourhoods_;
  std::array<Size, Neighbourhoods::kKinds> sizes_{};
  std::unique_ptr<Attempt> attempt_;
  std::unique_ptr<Annealing> annealing_;
  std::size_t annealings_ = 0;
  Work annealing_length_ = 0;  ///< Of the last, or 0 if the task does not suit annealing.
  Choices choices_;
  double cost_ = HUGE_VAL;
  bool is_feasible_ = false;
  bool is_solved_ = false;  ///< Nothing on this grid is better.
  std::size_t attempts_ = 0;
  std::size_t failures_ = 0;  ///< Since the last gain.
  Work work_ = 0;
  Work gained_at_ = 0;
  Work annealed_at_ = 0;
};

}  // namespace skua::slots
