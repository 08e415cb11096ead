#include "planner/search/temporal_system.h"

#include "planner/schedule/schedule.h"
#include "planner/search/symmetry_filter.h"

namespace skua::search {
namespace {

using ground::ActionId;
using schedule::Ticks;
using Part = ground::Timing::Part;

constexpr Work kWorkOfScheduling = 30;

struct TemporalSetting {
  const dynamics::CompiledTask& task;
  const ground::Symmetries& symmetries;
  double epsilon;
  std::optional<double> horizon;
};

/// No schedule is stored with a state. The cursor keeps that of its own path, and to go elsewhere it takes
/// back the moves that differ and adds the others.
class alignas(128) TemporalCursor final : public Cursor, heuristics::Path {
 public:
  TemporalCursor(const TemporalSetting& setting, const StateStore& store, const Budget& budget)
      : task_(setting.task),
        source_(task_.source),
        store_(store),
        executor_(task_, budget),
        machine_(executor_.machine),
        spare_(task_.code, task_.layout),
        schedule_(source_, source_.touched_variables, setting.epsilon, setting.horizon),
        symmetry_(setting.symmetries),
        poller_(budget),
        here_(task_.layout.words),
        adds_(source_.facts.size()) {
    std::size_t objects = 0;
    for (const ActionId id : source_.actions.ids()) {
      const ground::Timing& timing = timing_of(id);
      if (timing.part == Part::timed)
        schedule_.expect(source_.actions[id], timing, constant(timing.shortest).value_or(0));
      usual_durations_.add(schedule::ticks_of(constant(timing.shortest).value_or(-1)));
    }
    for (const ground::Swap& swap : setting.symmetries.swaps)
      objects = std::max(objects, index(swap.objects.second) + 1);
    uses_ = IdVector<pddl::ObjectId, int>(objects);
    losses_.report(ground::Loss::merged_schedules);
    if (setting.horizon) losses_.report(ground::Loss::horizon);
  }

  bool go_to_start() override {
    retreat_to(0);
    task_.write_initial_values(machine_.words());
    executor_.derive();
    machine_.store(here_.data());
    return machine_.holds(task_.constraint);
  }

  bool go_to(StateId id, std::optional<Move> move) override {
    store_.path_to(id, edges_);
    std::size_t shared = 0;
    while (shared < std::min(edges_.size(), frames_.size()) && edges_[shared].move == frames_[shared].move)
      ++shared;
    retreat_to(shared);
    for (const Edge edge : std::span(edges_).subspan(shared)) {
      machine_.load(store_.read(edge.parent, here_));
      if (!schedule(edge.move)) return false;
    }
    machine_.load(store_.read(id, here_));
    machine_.store(here_.data());
    return !move || step(*move);
  }

  bool step(Move move) override {
    if (!advance(move)) return false;
    machine_.store(here_.data());
    return true;
  }

  const Word* state() const override { return here_.data(); }
  double time() const override { return schedule::time_of(schedule_.makespan()); }
  const Path* path() const override { return this; }
  double lateness() const override { return schedule_.lateness(); }

  bool is_goal() override {
    if (!machine_.holds(task_.goal)) return false;
    const schedule::Schedule::Checkpoint before = schedule_.checkpoint();
    const bool is_in_time = schedule_.finish(source_.goal_touches);
    schedule_.restore(before);
    return is_in_time;
  }

  void sort_by_time(std::vector<Move>& moves) const override {
    std::vector<Frame> sorted = frames_;
    std::ranges::stable_sort(sorted, {}, [&](const Frame& frame) { return schedule_.time(frame.point); });
    moves.clear();
    for (const Frame& frame : sorted) moves.push_back(frame.move);
  }

  void list_moves(Waits /*waits*/, std::vector<Move>& moves) override {
    task_.action_index.find_holding(machine_, actions_);
    symmetry_.prune({task_.layout, here_.data()}, actions_, &uses_);
    moves.clear();
    for (const ActionId action : actions_) moves.push_back(dynamics::move_of(action));
  }

  void generate(std::span<const Move> moves, SuccessorVisitor& visitor) override {
    const std::size_t depth = frames_.size();
    for (std::size_t place = 0; place < moves.size(); ++place) {
      if (!advance(moves[place])) continue;
      visitor.visit(place, machine_.words(), is_goal());
      retreat_to(depth);
      machine_.load(here_.data());
    }
  }

  std::optional<double> metric_in(const Word* state) override {
    if (!task_.cost) return std::nullopt;
    spare_.load(state);
    return spare_.evaluate(*task_.cost);
  }

  double time_in(const Word* state) const override {
    return dynamics::StateView(task_.layout, state).value(source_.clock.value_or(ground::FluentId{}));
  }

  pddl::Plan plan_along(std::span<const Edge> path) override {
    go_to(path.empty() ? kInitialState : path.back().parent,
          path.empty() ? std::nullopt : std::optional(path.back().move));
    const schedule::Schedule::Checkpoint before = schedule_.checkpoint();
    pddl::Plan plan = schedule_.finish(source_.goal_touches) ? schedule_.plan() : pddl::Plan{};
    schedule_.restore(before);
    return plan;
  }

  Work work() const override { return executor_.work; }
  ground::Losses losses() const override { return losses_; }
  std::optional<dynamics::ModelFault> fault() const override { return std::nullopt; }

 private:
  /// One move of the path.
  struct Frame {
    Move move;
    schedule::Schedule::Checkpoint before;
    schedule::Point point{};
  };

  Times preview(ActionId action, double ready) const override {
    const ground::Timing& timing = timing_of(action);
    Ticks duration = usual_durations_[action];
    if (duration < 0)
      duration = timing.shortest
                     ? std::max<Ticks>(0, schedule::ticks_of(std::fmax(0, value_of(*timing.shortest))))
                     : 0;
    const auto [start, end] =
        schedule_.preview(timing, static_cast<Ticks>(ready * schedule::kTicksPerUnit), duration);
    constexpr double kInfinity = std::numeric_limits<double>::infinity();
    if (end >= schedule::kNever) return {kInfinity, kInfinity};
    return {schedule::time_of(start), schedule::time_of(timing.part == Part::start ? start : end)};
  }

  bool has_held(ground::FactId fact) const override {
    return adds_[fact] > 0 || source_.facts[fact].initially;
  }

  const ground::Timing& timing_of(ActionId action) const {
    return source_.timing_of(source_.actions[action]);
  }
  std::optional<double> constant(std::optional<ground::ExpressionId> id) const {
    return id ? source_.formulas.constant_value(*id) : std::nullopt;
  }

  double value_of(ground::ExpressionId id) const {
    const ground::Expression& expression = source_.formulas[id];
    if (expression.kind == ground::Expression::Kind::constant) return expression.value;
    if (expression.kind == ground::Expression::Kind::fluent)
      return machine_[task_.code.register_of(expression.fluent)];
    const double left = value_of(expression.left);
    return pddl::apply(expression.operation, left,
                       expression.right == expression.left ? left : value_of(expression.right));
  }

  schedule::DurationBounds bounds_of(const ground::Timing& timing) const {
    const auto ticks = [&](ground::ExpressionId bound) {
      // An effect that grows with the duration must not fall short, so what is not a whole tick is rounded
      // up.
      constexpr double kAlmostHalfATick = 0.499 / schedule::kTicksPerUnit;
      const double value = value_of(bound);
      return schedule::ticks_of(value + (std::abs(value) < 1e4 ? kAlmostHalfATick : 0));
    };
    const Ticks longest = timing.longest ? ticks(*timing.longest) : schedule::kNever;
    Ticks shortest = timing.shortest ? std::max<Ticks>(0, ticks(*timing.shortest)) : 0;
    // A duration that the planner is free to choose is never 0, which would be a way round the invariant.
    if (timing.part != Part::end)
      shortest = std::max(shortest, std::clamp<Ticks>(longest, 0, schedule_.epsilon()));
    return {shortest, longest};
  }

  void count(ActionId action, int change) {
    const ground::Operator& op = source_.actions[action];
    for (const ground::Effect& effect : op.effects) {
      for (const ground::FactId fact : effect.adds) adds_[fact] += change;
    }
    for (const pddl::ObjectId object : op.arguments) {
      if (index(object) < uses_.size()) uses_[object] += change;
    }
  }

  /// Adds the move to the path and its schedule. The machine holds the state before it.
  bool schedule(Move move) {
    poller_.tick();
    executor_.work += kWorkOfScheduling;
    const auto action = static_cast<ActionId>(move);
    const ground::Timing& timing = timing_of(action);
    frames_.push_back({move, schedule_.checkpoint()});
    count(action, 1);
    const bool fits = schedule_.add(source_.actions[action], timing, bounds_of(timing));
    if (fits) frames_.back().point = schedule_.last_added();
    if (!fits) retreat_to(frames_.size() - 1);
    return fits;
  }

  void retreat_to(std::size_t depth) {
    if (depth == frames_.size()) return;
    schedule_.restore(frames_[depth].before);
    for (; frames_.size() > depth; frames_.pop_back()) count(static_cast<ActionId>(frames_.back().move), -1);
  }

  /// Leaves the new state in the machine. If it fails, all is as it was.
  bool advance(Move move) {
    if (index(move) >= task_.actions.size()) return false;
    const dynamics::CompiledOperator& op = task_.actions[static_cast<ActionId>(move)];
    if (!machine_.holds(op.guard) || !schedule(move)) return false;
    const auto lasts = [&](std::size_t place) {
      const ground::ConditionId invariant = schedule_.steps()[place].timing->invariant;
      return invariant == ground::kTrue || machine_.holds(invariant);
    };
    if (executor_.perform(op) && machine_.holds(task_.constraint) &&
        std::ranges::all_of(schedule_.open(), lasts)) {
      if (task_.clock) machine_.set(*task_.clock, time());
      return true;
    }
    retreat_to(frames_.size() - 1);
    machine_.load(here_.data());
    return false;
  }

  const dynamics::CompiledTask& task_;
  const ground::Task& source_;
  const StateStore& store_;
  dynamics::Executor executor_;
  dynamics::Machine& machine_;
  dynamics::Machine spare_;
  schedule::Schedule schedule_;
  SymmetryFilter symmetry_;
  BudgetPoller poller_;
  std::vector<Word> here_;
  std::vector<Frame> frames_;
  IdVector<ground::FactId, int> adds_;         ///< How often the path adds each fact.
  IdVector<pddl::ObjectId, int> uses_;         ///< How often it names each object that has a twin.
  IdVector<ActionId, Ticks> usual_durations_;  ///< Negative where it depends on the state.
  std::vector<Edge> edges_;
  std::vector<ActionId> actions_;
  ground::Losses losses_;
};

class TemporalSystem final : public TransitionSystem {
 public:
  explicit TemporalSystem(const TemporalSetting& setting) : setting_(setting) {}

  std::unique_ptr<Cursor> make_cursor(const StateStore& store, const Budget& budget) const override {
    return std::make_unique<TemporalCursor>(setting_, store, budget);
  }

 private:
  TemporalSetting setting_;
};

}  // namespace

std::unique_ptr<TransitionSystem> make_temporal_system(const dynamics::CompiledTask& task,
                                                       const ground::Symmetries& symmetries, double epsilon,
                                                       std::optional<double> horizon) {
  return std::make_unique<TemporalSystem>(TemporalSetting{task, symmetries, epsilon, horizon});
}

}  // namespace skua::search
