// The default search. No one heuristic suits every task, so several queues over the same edges take turns. An
// edge is ranked by the estimates of the state that it leaves, and the state at its end is made, judged and
// stored only when the edge's turn comes.

#include <array>

#include "planner/heuristics/novelty.h"
#include "planner/search/algorithms.h"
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

class MultiQueue {
 public:
  MultiQueue(SearchSpace& space, const heuristics::HeuristicFactory& own)
      : space_(space),
        own_(own),
        graph_(space.task, space.context.budget),
        uses_intervals_(Prospector::uses_intervals(space.task.source)),
        team_(space.threads()),
        prospectors_(space.threads()),
        features_(space.task.source) {}

  Next run() {
    prospector(0).examine(std::nullopt, prospects_.emplace_back());
    if (expand(kInitialState, prospects_.front()) == Next::stop) return Next::stop;
    while (take_batch()) {
      space_.checkpoint(bytes());
      if (prospects_.size() < batch_.size()) prospects_.resize(batch_.size());
      team_.run(batch_.size(), [&](std::size_t thread, std::size_t first, std::size_t last) {
        for (std::size_t i = first; i < last; ++i) prospector(thread).examine(batch_[i], prospects_[i]);
      });
      for (std::size_t i = 0; i < batch_.size(); ++i) {
        const Prospect& prospect = prospects_[i];
        if (!prospect.is_worth_storing) continue;
        const auto [id, is_new] =
            space_.store.insert(prospect.state.data(), prospect.hash, batch_[i].parent, batch_[i].move);
        if (is_new && expand(id, prospect) == Next::stop) return Next::stop;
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

  std::size_t bytes() const {
    std::size_t total = edges_.size() * sizeof(Edge);
    for (const Lane& lane : lanes_) total += lane.open.bytes();
    return total;
  }

  Next expand(StateId id, const Prospect& prospect) {
    if (prospect.options.empty()) return Next::go_on;
    space_.count_expansion();
    for (const Prospect::Option& option : prospect.options) {
      if (option.is_goal && space_.offer(id, option.move) == Next::stop) return Next::stop;
    }
    const std::vector<std::uint32_t>& features = features_.of(space_.view(id));
    const float novelty = additive_novelty_.score(features, prospect.additive);
    const float distance_novelty = distance_novelty_.score(features, prospect.goal_distance);

    const auto first = static_cast<std::uint32_t>(edges_.size());
    add_edges(id, prospect, true, distance_novelty);
    const auto preferred = static_cast<std::uint32_t>(edges_.size());
    add_edges(id, prospect, false, distance_novelty);
    const auto last = static_cast<std::uint32_t>(edges_.size());

    push(Queue::preferred_relaxed_plan, {prospect.relaxed_plan, 0, first, preferred});
    push(Queue::preferred_additive, {prospect.additive, 0, first, preferred});
    push(Queue::preferred_novelty, {novelty, prospect.relaxed_plan, first, preferred});
    push(Queue::additive, {prospect.additive, 0, first, last});
    push(Queue::additive_novelty, {novelty, prospect.additive, first, last});
    if (uses_intervals_) push(Queue::interval, {prospect.interval, prospect.additive, first, last});
    if (own_) push(Queue::own, {prospect.own, prospect.additive, first, last});
    return Next::go_on;
  }

  void add_edges(StateId id, const Prospect& prospect, bool preferred, float novelty) {
    for (const Prospect::Option& option : prospect.options) {
      if (option.is_preferred != preferred) continue;
      const auto edge = static_cast<std::uint32_t>(edges_.size());
      if (edge == UINT32_MAX) throw Stopped(StopReason::memory);
      edges_.push_back({id, option.move});
      is_taken_.push_back(false);
      push(Queue::goal_distance, {option.goal_distance, prospect.additive, edge, edge + 1});
      push(Queue::distance_novelty, {novelty, option.goal_distance, edge, edge + 1});
    }
  }

  void push(Queue queue, const Entry& entry) {
    if (entry.first < entry.last) lanes_[index(queue)].open.push(entry);
  }

  bool take_batch() {
    batch_.clear();
    for (const std::size_t size = space_.batch_size(); batch_.size() < size;) {
      Lane* next = nullptr;
      for (Lane& lane : lanes_) {
        if (!lane.open.empty() && (next == nullptr || lane.turns < next->turns)) next = &lane;
      }
      if (next == nullptr) break;
      take_from(*next);
    }
    return !batch_.empty();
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
  heuristics::Novelty additive_novelty_;
  heuristics::Novelty distance_novelty_;
  std::deque<Edge> edges_;
  std::vector<bool> is_taken_;
  std::array<Lane, kQueueCount> lanes_;
  std::int64_t clock_ = 0;
  std::vector<Edge> batch_;
  std::vector<Prospect> prospects_;
};

}  // namespace

Next multi_queue(SearchSpace& space, const heuristics::HeuristicFactory& own) {
  return MultiQueue(space, own).run();
}

}  // namespace skua::search
