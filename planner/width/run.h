#pragma once

// One best-first width search. Each successor gets only what is nearly free: a count of the goals and
// landmarks that are left, and its width among the states with that count that have reached as many subgoals
// of the last relaxed plan. It waits as an edge, and is stored and estimated when its turn comes.

#include <memory>

#include "planner/search/open_list.h"
#include "planner/search/statistics.h"
#include "planner/search/transition_system.h"
#include "planner/width/agenda.h"
#include "planner/width/finder.h"
#include "planner/width/nogoods.h"
#include "planner/width/novelty.h"
#include "planner/width/survey.h"

namespace skua::width {

using search::Move;
using search::StateId;

class Run final : search::SuccessorVisitor {
 public:
  /// All that it refers to must outlive it. After progress, preferred edges get `boost` turns in a row.
  Run(const search::TransitionSystem& system, const dynamics::CompiledTask& task, const Survey& survey,
      const Options& options, std::size_t boost, Agenda agenda, Nogoods& nogoods, const Budget& budget,
      search::Statistics& statistics);

  /// Expands one state, and returns the moves to it if it is a goal.
  std::optional<std::vector<Move>> step();
  /// Action elimination, for about this much work, on the moves that `step` has just returned.
  std::vector<Move> shortened(std::vector<Move> moves, Work most_work);

  bool is_exhausted() const { return is_exhausted_; }
  bool has_dropped_states() const { return has_dropped_states_; }
  /// The work in the statistics when it last came nearer to the goal than ever.
  Work progressed_at() const { return progressed_at_; }
  std::size_t bytes() const;
  /// The living state that had the least left to do. Empty if there was none.
  const std::vector<Word>& nearest() const { return nearest_; }

 private:
  struct Standing {
    std::uint32_t left = 0;     ///< Goals and landmarks.
    std::uint32_t reached = 0;  ///< Subgoals of the relaxed plan that was found when `left` last fell.
    std::uint32_t estimate = 0;

    std::uint64_t kind() const { return std::uint64_t{left} << 32 | reached; }
  };
  struct Successor {
    Move move;
    Standing standing;
    Width by_count;
    Width by_estimate;
    bool is_preferred;
  };

  std::optional<StateId> take_first();
  std::optional<StateId> take_next();
  void load(StateId id);
  Standing standing_of(const Word* state);
  bool estimate(bool has_fallen);
  bool settle(StateId id);
  void expand(StateId id);
  void visit(std::size_t place, const Word* state, bool is_goal) override;
  void open(StateId parent, bool preferred);

  const dynamics::CompiledTask& task_;
  const Survey& survey_;
  const Options options_;
  const Agenda agenda_;
  Nogoods& nogoods_;
  search::Statistics& statistics_;
  Work& work_;
  BudgetPoller poller_;
  Random random_;
  search::StateStore store_;
  std::unique_ptr<search::Cursor> cursor_;
  Work cursor_work_ = 0;
  dynamics::Machine machine_;
  RelaxedPlan plan_;
  Features features_;
  NoveltyTable by_count_, by_estimate_;
  std::unique_ptr<search::OpenList> open_;

  std::vector<search::Edge> edges_;
  std::vector<bool> is_taken_;
  std::optional<std::uint32_t> edge_to_goal_;
  IdVector<StateId, Standing> standings_;
  /// For each state, the landmarks and then the subgoals that the way to it has not yet reached.
  std::vector<Word> awaited_of_states_;

  // Of the state that is being expanded.
  StateId current_{};
  Standing here_;
  std::vector<Word> awaited_;
  std::vector<Word> own_features_, next_features_;
  std::vector<Move> moves_;
  std::vector<Successor> successors_;
  std::vector<float> keys_;
  const std::vector<bool> differs_;

  std::vector<Word> nearest_;
  Standing lowest_{UINT32_MAX, 0, UINT32_MAX};
  Work begun_at_;
  Work work_on_plans_ = 0;
  Work progressed_at_;
  bool is_exhausted_ = false;
  bool has_dropped_states_ = false;
};

}  // namespace skua::width
