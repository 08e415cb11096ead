#include "planner/policy/state_graph.h"

#include "planner/dynamics/latest_instant.h"
#include "planner/heuristics/interval_relaxation.h"
#include "support/parallel.h"

namespace skua::policy {
namespace {

using dynamics::Word;

constexpr std::size_t kRecentLabels = 1 << 16;
/// A dead end leads only to others, so it is enough to look for them at every so many moves from the start.
constexpr std::uint8_t kMovesBetweenProofs = 4;

/// The key and the clock. What only feeds the metric starts afresh in each move.
std::size_t stored_words(const dynamics::CompiledTask& task) {
  const std::size_t with_clock =
      task.source.clock ? task.layout.fact_words + index(*task.source.clock) + 1 : 0;
  return std::max({std::size_t{1}, task.layout.key_words, with_clock});
}

}  // namespace

/// One thread's simulator, and the successors that it has made for the present batch.
class alignas(128) StateGraph::Explorer {
 public:
  struct Successor {
    StateId parent;
    Label label;
    std::uint32_t hash;
    bool is_goal;
  };

  explicit Explorer(const StateGraph& graph)
      : graph_(graph),
        task_(graph.plant_.compiled),
        width_(stored_words(task_)),
        simulator_(task_, graph.plant_.time, std::nullopt, graph.budget_),
        relaxation_({graph.plant_.ground, task_, graph.plant_.time.delta, graph.budget_}),
        parent_(task_.layout.words),
        child_(task_.layout.words) {
    task_.write_initial_values(parent_.data());
    if (task_.source.has_time && !task_.is_discrete)
      dynamics::LatestInstant(task_.layout, parent_.data()).reset();
  }

  void start(const pddl::Plan& past) {
    if (graph_.plant_.begin(simulator_, past)) keep(search::kInitialState, {});
  }

  // The record of the latest happening is left empty, so actions follow each other in no time. Waiting out
  // epsilon between them would lead off the grid, to ever new states.
  void expand(StateId id) {
    std::copy_n(graph_.store.read(id, buffer_), width_, parent_.data());
    if (graph_.depths_[index(id)] % kMovesBetweenProofs == 0 &&
        !relaxation_.can_reach_goal({task_.layout, parent_.data()}))
      return;
    simulator_.load(parent_.data());
    const double cost = simulator_.cost().value_or(0);
    const double time = simulator_.time();
    const auto keep_result = [&](dynamics::Move move) {
      const double change = simulator_.cost().value_or(0) - cost;
      keep(id, {move, std::abs(change) <= task_.source.cost_tolerance ? 0 : static_cast<float>(change),
                task_.source.has_time ? static_cast<float>(pddl::round_time(simulator_.time() - time)) : 1});
    };
    simulator_.find_applicable(actions_);
    if (wait_one_step(simulator_, graph_.plant_.time.delta) && can_end_in_time())
      keep_result(dynamics::Move::wait);
    for (const ground::ActionId action : actions_) {
      simulator_.load(parent_.data());
      if (simulator_.make(dynamics::move_of(action))) keep_result(dynamics::move_of(action));
    }
  }

  const Word* state_of(std::size_t place) const { return words.data() + place * width_; }

  std::vector<Successor> successors;
  std::vector<Word> words;

 private:
  /// An end that is due cannot wait for epsilon, so it must not interfere with a timed effect of this
  /// instant.
  bool can_end_in_time() {
    if (task_.timed.empty() || task_.is_discrete) return true;
    const std::optional<dynamics::Step> end = simulator_.next_forced_end();
    if (!end || end->time > simulator_.time() + pddl::kTimeTolerance) return true;
    simulator_.store(child_.data());
    const bool can_end =
        simulator_.is_applicable(end->action) && simulator_.make(dynamics::move_of(end->action));
    simulator_.load(child_.data());
    return can_end;
  }

  void keep(StateId parent, const Label& label) {
    simulator_.store(child_.data());
    for (const ground::FluentId fluent : graph_.resolutions_.ids()) {
      const double resolution = graph_.resolutions_[fluent];
      Word& word = child_[task_.layout.fact_words + index(fluent)];
      if (resolution > 0)
        word = dynamics::as_word(std::round(dynamics::as_number(word) / resolution) * resolution + 0.0);
    }
    if (!graph_.resolutions_.empty()) simulator_.load(child_.data());
    words.insert(words.end(), child_.data(), child_.data() + width_);
    successors.push_back({parent, label, graph_.store.hash(child_.data()), simulator_.is_goal()});
  }

  const StateGraph& graph_;
  const dynamics::CompiledTask& task_;
  std::size_t width_;
  dynamics::Simulator simulator_;
  heuristics::IntervalRelaxation relaxation_;
  std::vector<Word> parent_;
  std::vector<Word> child_;
  std::vector<Word> buffer_;
  std::vector<ground::ActionId> actions_;
};

StateGraph::StateGraph(const Plant& plant, IdVector<ground::FluentId, double> resolutions,
                       const Budget& budget)
    : store(plant.compiled, stored_words(plant.compiled), search::Keys::rounded, budget),
      plant_(plant),
      resolutions_(std::move(resolutions)),
      budget_(budget),
      labels_(1),
      recent_labels_(kRecentLabels) {}

StateId StateGraph::add_state(const Word* state, std::uint32_t hash, bool is_goal, search::Edge edge) {
  const auto [id, is_new] = store.insert(state, hash, edge.parent, edge.move);
  if (!is_new) return id;
  last_edge_into_.push_back(kNoEdge);
  is_goal_.push_back(is_goal);
  depths_.push_back(depths_.empty() ? 0 : static_cast<std::uint8_t>(depths_[index(edge.parent)] + 1));
  if (is_goal) goals.push_back(id);
  return id;
}

void StateGraph::add_edge(StateId parent, StateId child, const Label& label) {
  has_negative_cost |= label.cost < 0;
  has_undefined_cost |= !std::isfinite(label.cost);
  if (parent == child) return;
  if (edges_.size() == kNoEdge) throw Stopped(StopReason::memory);
  const std::uint64_t hash =
      mix_hash(index(label.move), std::bit_cast<std::uint64_t>(std::array{label.cost, label.time}));
  std::uint32_t& recent = recent_labels_[hash % kRecentLabels];
  if (labels_[recent] != label) {
    recent = static_cast<std::uint32_t>(labels_.size());
    labels_.push_back(label);
  }
  edges_.push_back({parent, recent,
                    std::exchange(last_edge_into_[index(child)], static_cast<std::uint32_t>(edges_.size()))});
}

// Successors are stored in the order of their parents, so the states get the same numbers on any number of
// threads.
void StateGraph::explore(const pddl::Plan& past, unsigned threads,
                         const std::function<void(std::size_t)>& on_progress) {
  constexpr std::size_t kPrefetchDistance = 16;
  const std::size_t shares = thread_count(threads);
  const std::size_t largest_batch =
      shares *
      std::max<std::size_t>(1, 40'000 / (plant_.compiled.layout.words + plant_.ground.actions.size()));
  std::deque<Explorer> explorers;
  while (explorers.size() < shares) explorers.emplace_back(*this);
  Explorer& first = explorers.front();
  first.start(past);
  if (!first.successors.empty())
    add_state(first.state_of(0), first.successors[0].hash, first.successors[0].is_goal, {});
  ParallelLoop loop(shares);
  for (std::size_t next = 0; next < store.size();) {
    budget_.check();
    on_progress(store.size());
    const std::size_t count = std::min(largest_batch, store.size() - next);
    loop.run(shares, [&](std::size_t /*thread*/, std::size_t first_share, std::size_t last_share) {
      for (std::size_t share = first_share; share < last_share; ++share) {
        explorers[share].successors.clear();
        explorers[share].words.clear();
        for (std::size_t id = next + count * share / shares; id < next + count * (share + 1) / shares; ++id) {
          if (!is_goal_[id]) explorers[share].expand(static_cast<StateId>(id));
        }
      }
    });
    next += count;
    for (const Explorer& explorer : explorers) {
      const std::vector<Explorer::Successor>& made = explorer.successors;
      for (std::size_t i = 0; i < made.size(); ++i) {
        store.prefetch(made[std::min(i + kPrefetchDistance, made.size() - 1)].hash);
        const StateId child = add_state(explorer.state_of(i), made[i].hash, made[i].is_goal,
                                        {made[i].parent, made[i].label.move});
        add_edge(made[i].parent, child, made[i].label);
      }
    }
  }
}

}  // namespace skua::policy
