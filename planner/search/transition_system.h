#pragma once

// A transition system says what the states and the moves of a search are. The drivers know nothing else of
// the task, so any driver can search any system.

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "planner/dynamics/executor.h"
#include "planner/heuristics/evaluator.h"
#include "planner/search/state_store.h"

namespace skua::search {

/// Short waits alone reach every time on the grid. Long ones reach a far time in few moves.
enum class Waits : std::uint8_t { short_only, short_and_long };

class SuccessorVisitor {
 public:
  /// `place` is that of the move in the list that was given. The state lasts until the call returns.
  virtual void visit(std::size_t place, const Word* state, bool is_goal) = 0;

 protected:
  ~SuccessorVisitor() = default;
};

/// One thread's position in a transition system. A call that returns false has met a dead end, and leaves the
/// cursor nowhere.
class Cursor {
 public:
  Cursor() = default;
  Cursor(const Cursor&) = delete;
  Cursor& operator=(const Cursor&) = delete;
  virtual ~Cursor() = default;

  virtual bool go_to_start() = 0;
  /// Goes to a stored state, or one move beyond it.
  virtual bool go_to(StateId id, std::optional<Move> move) = 0;

  /// Goes one move further, even from a state that is not stored. If the move cannot be made, it returns
  /// false and stays.
  virtual bool step(Move move) = 0;

  /// The words of the state at the cursor, laid out as the compiled task says. Their prefix is the state's
  /// key.
  virtual const Word* state() const = 0;
  virtual bool is_goal() = 0;
  virtual double time() const = 0;
  /// In a system that schedules its moves, the way to the state at the cursor.
  virtual const heuristics::Path* path() const { return nullptr; }
  /// Tells ways to one state apart where they leave different room for what follows. Lower is mostly better.
  virtual double lateness() const { return 0; }
  /// The moves to the state at the cursor, by their times if that is an order in which they can be made.
  virtual void sort_by_time(std::vector<Move>& /*moves*/) const {}
  virtual void list_moves(Waits waits, std::vector<Move>& moves) = 0;
  /// Makes each move from the state at the cursor, and visits those that lead to no dead end. It leaves the
  /// cursor nowhere.
  virtual void generate(std::span<const Move> moves, SuccessorVisitor& visitor) = 0;

  /// The metric in any state of the system, negated if it is to be maximised. Unless that is the state at the
  /// cursor, it leaves the cursor nowhere.
  virtual std::optional<double> metric_in(const Word* state) = 0;
  virtual double time_in(const Word* state) const = 0;
  /// The plan that makes these moves. It leaves the cursor nowhere.
  virtual pddl::Plan plan_along(std::span<const Edge> path) = 0;

  /// What its moves have taken so far.
  virtual Work work() const = 0;
  /// How the moves that this cursor has listed and made fall short of all that a plan may do.
  virtual ground::Losses losses() const = 0;
  virtual std::optional<dynamics::ModelFault> fault() const = 0;
};

/// It never changes, so the threads of a search share it.
class TransitionSystem {
 public:
  TransitionSystem() = default;
  TransitionSystem(const TransitionSystem&) = delete;
  TransitionSystem& operator=(const TransitionSystem&) = delete;
  virtual ~TransitionSystem() = default;

  virtual std::unique_ptr<Cursor> make_cursor(const StateStore& store, const Budget& budget) const = 0;
};

}  // namespace skua::search
