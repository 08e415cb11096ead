#include "planner/search/simulated_system.h"

#include <utility>

#include "planner/dynamics/course.h"
#include "planner/search/symmetry_filter.h"

namespace skua::search {
namespace {

struct Simulation {
  const dynamics::CompiledTask& task;
  const ground::Symmetries& symmetries;
  pddl::TimeModel time;
  std::optional<double> horizon;
};

/// Aligned so that the cursors of two threads share no cache line.
class alignas(128) SimulatedCursor final : public Cursor {
 public:
  SimulatedCursor(const Simulation& setting, const StateStore& store, const Budget& budget)
      : task_(setting.task),
        store_(store),
        simulator_(task_, setting.time, setting.horizon, budget),
        symmetry_(setting.symmetries),
        poller_(budget),
        unstored_(task_.layout.words) {}

  bool go_to_start() override { return simulator_.reset() && simulator_.run_ahead() && keep_state(); }

  bool go_to(StateId id, std::optional<Move> move) override {
    here_ = store_.read(id, unstored_);
    simulator_.load(here_);
    return !move || (make(*move) && keep_state());
  }

  bool step(Move move) override {
    const std::optional<ground::ActionId> action = dynamics::action_of(move);
    if ((!action || simulator_.is_applicable(*action)) && make(move)) return keep_state();
    simulator_.load(here_);
    return false;
  }

  const Word* state() const override { return here_; }
  bool is_goal() override { return simulator_.is_goal(); }
  double time() const override { return simulator_.time(); }

  void list_moves(Waits waits, std::vector<Move>& moves) override {
    simulator_.find_applicable(actions_);
    symmetry_.prune(simulator_.state(), actions_);
    moves.clear();
    for (const ground::ActionId action : actions_) moves.push_back(dynamics::move_of(action));
    if (!task_.source.has_time) return;
    if (waits == Waits::short_and_long) moves.insert(moves.end(), {Move::skip, Move::stride});
    moves.push_back(Move::wait);
  }

  void generate(std::span<const Move> moves, SuccessorVisitor& visitor) override {
    for (std::size_t place = 0; place < moves.size(); ++place) {
      poller_.tick();
      if (place > 0) simulator_.load(here_);
      if (make(moves[place])) visitor.visit(place, simulator_.state().words(), simulator_.is_goal());
    }
  }

  std::optional<double> metric_in(const Word* state) override {
    if (task_.cost) simulator_.load(state);
    return simulator_.cost();
  }

  double time_in(const Word* state) const override {
    return task_.source.clock ? dynamics::StateView(task_.layout, state).value(*task_.source.clock) : 0;
  }

  pddl::Plan plan_along(std::span<const Edge> path) override {
    dynamics::Course course;
    for (const Edge edge : path) append_steps(edge, course.steps);
    go_to(path.empty() ? kInitialState : path.back().parent,
          path.empty() ? std::nullopt : std::optional(path.back().move));
    course.end_time = task_.source.has_time ? time() : static_cast<double>(course.steps.size());
    return dynamics::plan_of(task_.source, course);
  }

  Work work() const override { return simulator_.work(); }

  ground::Losses losses() const override {
    ground::Losses losses = simulator_.losses();
    // Events fire in a fixed order, which can tell two like objects apart.
    if (symmetry_.is_active() && !task_.events.empty()) losses.report(ground::Loss::symmetry);
    return losses;
  }
  std::optional<dynamics::ModelFault> fault() const override { return simulator_.fault(); }

 private:
  /// After a move, time runs on for as long as there is nothing to decide.
  bool make(Move move) { return simulator_.make(move) && simulator_.run_ahead(); }

  bool keep_state() {
    simulator_.store(unstored_.data());
    here_ = unstored_.data();
    return true;
  }

  // The state after the edge may have run ahead, so the move is made again to learn the times of its actions.
  void append_steps(Edge edge, std::vector<dynamics::Step>& steps) {
    const std::optional<ground::ActionId> action = dynamics::action_of(edge.move);
    if (!action) return;
    simulator_.load(store_.read(edge.parent, unstored_));
    for (std::uint32_t done = 0; done < dynamics::repeats_of(edge.move) && simulator_.is_applicable(*action);
         ++done) {
      simulator_.make(dynamics::move_of(*action));
      steps.push_back({task_.source.has_time ? time() : static_cast<double>(steps.size() + 1), *action});
    }
  }

  const dynamics::CompiledTask& task_;
  const StateStore& store_;
  dynamics::Simulator simulator_;
  SymmetryFilter symmetry_;
  BudgetPoller poller_;
  std::vector<ground::ActionId> actions_;
  std::vector<Word> unstored_;
  const Word* here_ = nullptr;
};

class SimulatedSystem final : public TransitionSystem {
 public:
  explicit SimulatedSystem(const Simulation& setting) : setting_(setting) {}

  std::unique_ptr<Cursor> make_cursor(const StateStore& store, const Budget& budget) const override {
    return std::make_unique<SimulatedCursor>(setting_, store, budget);
  }

 private:
  Simulation setting_;
};

}  // namespace

std::unique_ptr<TransitionSystem> make_simulated_system(const dynamics::CompiledTask& task,
                                                        const ground::Symmetries& symmetries,
                                                        const pddl::TimeModel& time,
                                                        std::optional<double> horizon) {
  return std::make_unique<SimulatedSystem>(Simulation{task, symmetries, time, horizon});
}

}  // namespace skua::search
