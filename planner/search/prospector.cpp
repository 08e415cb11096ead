#include "planner/search/prospector.h"

#include "planner/heuristics/goal_distance.h"

namespace skua::search {
namespace {

float narrowed(double estimate) {
  return static_cast<float>(std::min<double>(estimate, std::numeric_limits<float>::max()));
}

}  // namespace

Prospector::Prospector(SearchSpace& space, std::size_t thread, const heuristics::SubgoalGraph& graph,
                       const heuristics::HeuristicFactory& own)
    : space_(space),
      simulator_(space.simulator(thread)),
      poller_(space.context.budget),
      symmetry_(space.symmetries),
      subgoaling_(graph, heuristics::Subgoaling::Mode::additive, space.context.delta),
      goal_distance_(heuristics::make_goal_distance(space.context)),
      own_(own ? own(space.context) : nullptr) {
  if (uses_intervals(space.task.source))
    intervals_ = std::make_unique<heuristics::IntervalRelaxation>(space.context);
}

// Its layers tell little without flows, and cost too much on a large task.
bool Prospector::uses_intervals(const ground::Task& task) {
  constexpr std::size_t kMaxFormulas = 600;
  return !task.processes.empty() &&
         task.formulas.expression_count() + task.formulas.condition_count() <= kMaxFormulas;
}

bool Prospector::estimate(dynamics::StateView state, Prospect& prospect) {
  const double additive = subgoaling_.estimate(state);
  const double own = own_ ? own_->estimate(state) : 0;
  if (additive == heuristics::kDeadEnd || !(own < heuristics::kDeadEnd)) return false;
  prospect.additive = narrowed(additive);
  prospect.own = narrowed(own);
  prospect.relaxed_plan = narrowed(subgoaling_.trace_plan());
  prospect.goal_distance = narrowed(goal_distance_->estimate(state));
  prospect.interval = intervals_ ? narrowed(intervals_->steps_to_goal(state)) : 0;
  return true;
}

void Prospector::add_option(Move move, bool is_preferred, Prospect& prospect) {
  poller_.tick();
  simulator_.load(prospect.state.data());
  if (!simulator_.make(move) || !simulator_.run_ahead()) return;
  const dynamics::StateView state = simulator_.state();
  const bool is_goal = simulator_.is_goal();
  prospect.options.push_back({move, narrowed(goal_distance_->estimate(state)), is_preferred, is_goal});
}

void Prospector::examine(std::optional<Edge> edge, Prospect& prospect) {
  space_.context.budget.check();
  prospect.is_worth_storing = false;
  prospect.options.clear();
  simulator_.load(space_.store[edge ? edge->parent : kInitialState]);
  if (edge && (!simulator_.make(edge->move) || !simulator_.run_ahead())) return;
  prospect.state.resize(space_.task.layout.words);
  simulator_.store(prospect.state.data());
  prospect.hash = space_.store.hash(prospect.state.data());
  if (edge && space_.store.find(prospect.state.data(), prospect.hash)) return;

  // A dead end is stored too, so that it is not judged again.
  prospect.is_worth_storing = true;
  const dynamics::StateView state(space_.task.layout, prospect.state.data());
  if (!estimate(state, prospect)) return;

  simulator_.find_applicable(actions_);
  symmetry_.prune(state, actions_);
  for (const ground::ActionId action : actions_) {
    const double repeats = std::min<double>(subgoaling_.repeats(action), dynamics::kMaxRepeats);
    if (repeats > 1)
      add_option(dynamics::move_of(action, static_cast<std::uint32_t>(repeats)), true, prospect);
    add_option(dynamics::move_of(action), subgoaling_.is_helpful(action), prospect);
  }
  if (!space_.task.source.has_time) return;
  for (const Move move : {Move::skip, Move::stride, Move::wait})
    add_option(move, subgoaling_.needs_waiting(), prospect);
}

}  // namespace skua::search
