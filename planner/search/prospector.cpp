#include "planner/search/prospector.h"

#include "planner/heuristics/goal_distance.h"

namespace skua::search {
namespace {

/// Successors are judged at once, rather than in their turn, while their number times the graph's size is
/// below this.
constexpr std::size_t kMaxEagerWork = 20'000;
constexpr std::size_t kMaxEagerIntervalWork = 500;

float narrowed(double estimate) {
  return static_cast<float>(std::min<double>(estimate, std::numeric_limits<float>::max()));
}

}  // namespace

Prospector::Prospector(SearchSpace& space, std::size_t thread, const heuristics::SubgoalGraph& graph,
                       const heuristics::HeuristicFactory& own)
    : space_(space),
      simulator_(space.simulator(thread)),
      poller_(space.context.budget),
      graph_size_(graph.nodes.size() + graph.achievers.size() + graph.pushes.size()),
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

std::optional<Estimates> Prospector::estimate(dynamics::StateView state, std::optional<float> interval) {
  const double additive = subgoaling_.estimate(state);
  const double own = own_ ? own_->estimate(state) : 0;
  if (additive == heuristics::kDeadEnd || !(own < heuristics::kDeadEnd)) return std::nullopt;
  if (!interval && intervals_) interval = narrowed(intervals_->steps_to_goal(state));
  return Estimates{narrowed(additive), narrowed(subgoaling_.trace_plan()), interval.value_or(0),
                   narrowed(own)};
}

void Prospector::list_options(dynamics::StateView state, std::vector<Prospect::Option>& options) {
  simulator_.find_applicable(actions_);
  symmetry_.prune(state, actions_);
  for (const ground::ActionId action : actions_) {
    const double repeats = std::min<double>(subgoaling_.repeats(action), dynamics::kMaxRepeats);
    if (repeats > 1)
      options.push_back({dynamics::move_of(action, static_cast<std::uint32_t>(repeats)), true});
    options.push_back({dynamics::move_of(action), subgoaling_.is_helpful(action)});
  }
  if (!space_.task.source.has_time) return;
  for (const Move move : {Move::skip, Move::stride, Move::wait})
    options.push_back({move, subgoaling_.needs_waiting()});
}

bool Prospector::try_option(const Prospect& from, Prospect::Option& option) {
  poller_.tick();
  simulator_.load(from.state.data());
  if (!simulator_.make(option.move) || !simulator_.run_ahead()) return false;
  const dynamics::StateView state = simulator_.state();
  option.is_goal = simulator_.is_goal();
  option.goal_distance = narrowed(goal_distance_->estimate(state));
  const std::size_t work = from.options.size() * graph_size_;
  if (work > kMaxEagerWork || option.is_goal) return true;
  if (space_.store.find(state.words(), space_.store.hash(state.words()))) return false;
  option.estimates =
      work > kMaxEagerIntervalWork ? estimate(state, from.estimates.interval) : estimate(state);
  return option.estimates.has_value();
}

void Prospector::examine(std::optional<Edge> edge, double latest, Prospect& prospect) {
  space_.context.budget.check();
  prospect.verdict = Prospect::Verdict::useless;
  prospect.options.clear();
  simulator_.load(space_.store[edge ? edge->parent : kInitialState]);
  if (edge && (!simulator_.make(edge->move) || !simulator_.run_ahead())) return;
  prospect.state.resize(space_.task.layout.words);
  simulator_.store(prospect.state.data());
  prospect.hash = space_.store.hash(prospect.state.data());
  if (edge && space_.store.find(prospect.state.data(), prospect.hash)) return;

  // A dead end is stored too, so that it is not judged again.
  prospect.time = simulator_.time();
  prospect.verdict = prospect.time > latest ? Prospect::Verdict::too_late : Prospect::Verdict::worth_storing;
  if (prospect.time > latest) return;
  const dynamics::StateView state(space_.task.layout, prospect.state.data());
  const std::optional<Estimates> estimates = estimate(state);
  if (!estimates) return;
  prospect.estimates = *estimates;
  prospect.goal_distance = narrowed(goal_distance_->estimate(state));

  list_options(state, prospect.options);
  std::size_t kept = 0;
  for (Prospect::Option option : prospect.options) {
    if (try_option(prospect, option)) prospect.options[kept++] = option;
  }
  prospect.options.erase(prospect.options.begin() + static_cast<std::ptrdiff_t>(kept),
                         prospect.options.end());
}

}  // namespace skua::search
