// The default search. No one heuristic suits every task, so several queues over the same edges take turns.
// The state at the end of an edge is stored only when the edge's turn comes. On a large task it is also
// judged only then, and until then the edge is ranked by the state that it leaves.

#include <array>

#include "planner/heuristics/novelty.h"
#include "planner/search/algorithms.h"
#include "planner/search/near_duplicates.h"
#include "planner/search/open_list.h"
#include "planner/search/prospector.h"

namespace skua::search {
namespace {

enum class Queue : std::uint8_t {
  preferred_relaxed_plan,
  preferred_additive,
  preferred_novelty,
  additive,
  additive_novelty,
  goal_distance,
  distance_novelty,
  interval,
  own,
};
constexpr std::size_t kQueueCount = index(Queue::own) + 1;

// Long waits make it easy to drift to the goal at a crawl. So at first the search keeps to a few times the
// initial estimate, and allows ever later states only as it fails.
constexpr double kPatience = 3;
constexpr double kLeastPatienceSteps = 32;
constexpr std::size_t kFirstExtensionAt = 500;

class MultiQueue {
 public:
  MultiQueue(SearchSpace& space, const heuristics::HeuristicFactory& own)
      : space_(space),
        own_(own),
        graph_(space.task, space.context.budget),
        uses_intervals_(Prospector::uses_intervals(space.task.source)),
        team_(space.threads()),
        prospectors_(space.threads()),
        features_(space.task.source),
        near_duplicates_(space.task.source, space.task.layout.fact_words, space.context.delta) {}

  Next run() {
    prospector(0).examine(std::nullopt, latest_, prospects_.emplace_back());
    if (space_.task.source.has_time) latest_ = first_time_limit(prospects_.front());
    if (expand(kInitialState, prospects_.front()) == Next::stop) return Next::stop;
    while (take_batch()) {
      space_.checkpoint(bytes());
      if (prospects_.size() < batch_.size()) prospects_.resize(batch_.size());
      team_.run(batch_.size(), [&](std::size_t thread, std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i)
          prospector(thread).examine(batch_[i], latest_, prospects_[i]);
      });
      for (std::size_t i = 0; i < batch_.size(); ++i) {
        if (admit(batch_[i], prospects_[i]) == Next::stop) return Next::stop;
      }
    }
    return Next::go_on;
  }

 private:
  /// A run of edges with one rank. The edges of a state are stored together, the preferred ones first.
  struct Entry {
    float rank;
    float tie_break;
    std::uint32_t first;
    std::uint32_t last;
    auto operator<=>(const Entry&) const = default;
  };
  struct Lane {
    OpenList<Entry> open;
    std::int64_t turns = 0;
  };

  Prospector& prospector(std::size_t thread) {
    if (!prospectors_[thread])
      prospectors_[thread] = std::make_unique<Prospector>(space_, thread, graph_, own_);
    return *prospectors_[thread];
  }

  double first_time_limit(const Prospect& root) const {
    double steps = root.estimates.additive;
    if (root.estimates.interval < heuristics::IntervalRelaxation::kHopeless)
      steps = std::max<double>(steps, root.estimates.interval);
    // A timer may have no value, and so show no distance, until the first action sets it.
    for (const Prospect::Option& option : root.options)
      steps = std::max<double>(steps, option.estimates.value_or(Estimates{}).additive);
    const std::vector<ground::TimedOperator>& timed = space_.task.source.timed;
    return std::max(root.time, timed.empty() ? 0 : timed.back().time) +
           (kPatience * steps + kLeastPatienceSteps) * space_.context.delta;
  }

  std::size_t bytes() const {
    std::size_t total = edges_.size() * sizeof(Edge);
    for (const Lane& lane : lanes_) total += lane.open.bytes();
    return total;
  }

  bool is_near_duplicate(Edge edge, const Prospect& prospect) {
    if (space_.task.is_discrete || space_.task.processes.empty() || prospect.options.empty()) return false;
    return near_duplicates_.repeats({space_.task.layout, prospect.state.data()}) &&
           dynamics::action_of(edge.move);
  }

  Next admit(Edge edge, const Prospect& prospect) {
    if (prospect.verdict == Prospect::Verdict::useless) return Next::go_on;
    if (prospect.verdict == Prospect::Verdict::too_late || is_near_duplicate(edge, prospect)) {
      (prospect.verdict == Prospect::Verdict::too_late ? late_ : similar_).push_back(edge);
      return Next::go_on;
    }
    const auto [id, is_new] =
        space_.store.insert(prospect.state.data(), prospect.hash, edge.parent, edge.move);
    return is_new ? expand(id, prospect) : Next::go_on;
  }

  Next expand(StateId id, const Prospect& prospect) {
    if (prospect.options.empty()) return Next::go_on;
    space_.count_expansion();
    if (prospect.estimates.additive < best_additive_) {
      best_additive_ = prospect.estimates.additive;
      progress_at_ = space_.expansions();
    }
    for (const Prospect::Option& option : prospect.options) {
      if (option.is_goal && space_.offer(id, option.move) == Next::stop) return Next::stop;
    }
    const std::vector<std::uint32_t>& features = features_.of(space_.view(id));
    const float novelty = additive_novelty_.score(features, prospect.estimates.additive);
    const float distance_novelty = distance_novelty_.score(features, prospect.goal_distance);

    for (const bool preferred : {true, false}) {
      const auto first = static_cast<std::uint32_t>(edges_.size());
      bool is_lazy = false;
      for (const Prospect::Option& option : prospect.options) {
        if (option.is_preferred != preferred) continue;
        const std::uint32_t edge = add_edge({id, option.move});
        push(Queue::goal_distance,
             {option.goal_distance, option.estimates.value_or(prospect.estimates).additive, edge, edge + 1});
        push(Queue::distance_novelty, {distance_novelty, option.goal_distance, edge, edge + 1});
        if (option.estimates) enqueue(*option.estimates, novelty, preferred, edge, edge + 1);
        is_lazy |= !option.estimates;
      }
      if (is_lazy)
        enqueue(prospect.estimates, novelty, preferred, first, static_cast<std::uint32_t>(edges_.size()));
    }
    return Next::go_on;
  }

  std::uint32_t add_edge(Edge edge) {
    if (edges_.size() == UINT32_MAX) throw Stopped(StopReason::memory);
    edges_.push_back(edge);
    is_taken_.push_back(false);
    return static_cast<std::uint32_t>(edges_.size() - 1);
  }

  void enqueue(const Estimates& estimates, float novelty, bool preferred, std::uint32_t first,
               std::uint32_t last) {
    if (preferred) {
      push(Queue::preferred_relaxed_plan, {estimates.relaxed_plan, 0, first, last});
      push(Queue::preferred_additive, {estimates.additive, 0, first, last});
      push(Queue::preferred_novelty, {novelty, estimates.relaxed_plan, first, last});
    }
    push(Queue::additive, {estimates.additive, 0, first, last});
    push(Queue::additive_novelty, {novelty, estimates.additive, first, last});
    if (uses_intervals_) push(Queue::interval, {estimates.interval, estimates.additive, first, last});
    if (own_) push(Queue::own, {estimates.own, estimates.additive, first, last});
  }

  void push(Queue queue, const Entry& entry) { lanes_[index(queue)].open.push(entry); }

  bool take_batch() {
    batch_.clear();
    for (const std::size_t size = space_.batch_size(progress_at_); batch_.size() < size;) {
      Lane* next = nullptr;
      for (Lane& lane : lanes_) {
        if (!lane.open.empty() && (next == nullptr || lane.turns < next->turns)) next = &lane;
      }
      if (next == nullptr) break;
      take_from(*next);
    }
    if (batch_.empty() || space_.expansions() >= next_extension_at_) extend_time();
    if (batch_.empty()) {
      near_duplicates_.refine();
      batch_.swap(similar_);
    }
    return !batch_.empty();
  }

  void extend_time() {
    latest_ *= 4;
    next_extension_at_ = std::max(kFirstExtensionAt, 2 * space_.expansions());
    batch_.insert(batch_.end(), late_.begin(), late_.end());
    late_.clear();
  }

  void take_from(Lane& lane) {
    Entry entry = lane.open.pop();
    while (entry.first < entry.last && is_taken_[entry.first]) ++entry.first;
    if (entry.first == entry.last) return;
    is_taken_[entry.first] = true;
    batch_.push_back(edges_[entry.first++]);
    if (entry.first < entry.last) lane.open.push(entry);
    // A queue that has been empty does not get its missed turns back.
    clock_ = std::max(clock_, lane.turns);
    lane.turns = clock_ + 1;
  }

  SearchSpace& space_;
  const heuristics::HeuristicFactory& own_;
  heuristics::SubgoalGraph graph_;
  bool uses_intervals_;
  Team team_;
  std::vector<std::unique_ptr<Prospector>> prospectors_;
  heuristics::Features features_;
  NearDuplicates near_duplicates_;
  heuristics::Novelty additive_novelty_;
  heuristics::Novelty distance_novelty_;
  std::deque<Edge> edges_;
  std::vector<bool> is_taken_;
  std::array<Lane, kQueueCount> lanes_;
  std::int64_t clock_ = 0;
  /// While the estimate keeps falling, all but the best edge of a batch would be wasted.
  float best_additive_ = std::numeric_limits<float>::infinity();
  std::size_t progress_at_ = 0;
  double latest_ = std::numeric_limits<double>::infinity();
  std::size_t next_extension_at_ = kFirstExtensionAt;
  std::vector<Edge> late_;
  std::vector<Edge> similar_;
  std::vector<Edge> batch_;
  std::vector<Prospect> prospects_;
};

}  // namespace

Next multi_queue(SearchSpace& space, const heuristics::HeuristicFactory& own) {
  return MultiQueue(space, own).run();
}

}  // namespace skua::search
