#include <cmath>

#include "planner/search/drivers.h"
#include "planner/search/min_heap.h"

namespace skua::search {
namespace {

class AStar {
 public:
  explicit AStar(SearchSpace& space) : space_(space) {}

  Ending run() {
    records_.push_back({cost_of(space_.view(kInitialState).words(), 0), false, false});
    fresh_ = {kInitialState};
    while (true) {
      space_.evaluate(fresh_, [&](StateId id, std::span<const double> estimates) {
        open_.push(
            {space_.stage.cost_weight * records_[index(id)].cost + estimates.front(), estimates.front(), id});
      });
      fresh_.clear();
      if (open_.empty()) return Ending::exhausted;
      if (!space_.checkpoint(open_.bytes() + records_.size() * sizeof(Record))) return Ending::gave_up;
      if (take_batch() == Next::stop) return Ending::stopped;
      space_.expand(batch_, [&](const SearchSpace::Successor& successor) {
        add(successor);
        return Next::go_on;
      });
    }
  }

 private:
  struct Record {
    double cost;
    bool is_goal;
    bool is_superseded;
  };
  /// An open list would round these to single precision, which could let a dearer plan come first.
  struct Entry {
    double total;
    double estimate;
    StateId id;
    auto operator<=>(const Entry&) const = default;
  };

  double cost_of(const Word* state, double steps) {
    Cursor& cursor = space_.cursor();
    if (const std::optional<double> metric = cursor.metric_in(state); metric && !std::isnan(*metric))
      return *metric;
    return space_.task.source.has_time ? cursor.time_in(state) : steps;
  }

  Next take_batch() {
    batch_.clear();
    while (!open_.empty() && batch_.size() < space_.batch_size()) {
      // A goal counts only once everything cheaper has been expanded.
      if (records_[index(open_.peek().id)].is_goal && !batch_.empty()) break;
      const StateId id = open_.pop().id;
      const Record record = records_[index(id)];
      if (record.is_superseded || space_.is_too_dear(record.cost)) continue;
      if (record.is_goal && space_.offer(id) == Next::stop) return Next::stop;
      batch_.push_back(id);
    }
    return Next::go_on;
  }

  void add(const SearchSpace::Successor& successor) {
    const auto [parent, move] = successor.edge;
    const double cost = cost_of(successor.state, records_[index(parent)].cost + 1);
    if (space_.is_too_dear(cost)) return;
    auto [id, is_new] = space_.insert(successor);
    if (!is_new) {
      if (cost >= records_[index(id)].cost - space_.task.source.cost_tolerance) return;
      records_[index(id)].is_superseded = true;
      id = space_.store.supersede(successor.state, successor.hash, parent, move);
    }
    records_.push_back({cost, successor.is_goal, false});
    fresh_.push_back(id);
  }

  SearchSpace& space_;
  MinHeap<Entry> open_;
  std::deque<Record> records_;  ///< One for each stored state.
  std::vector<StateId> batch_;
  std::vector<StateId> fresh_;
};

}  // namespace

Ending astar(SearchSpace& space) {
  return AStar(space).run();
}

}  // namespace skua::search
