#include <cmath>

#include "planner/search/drivers.h"
#include "planner/search/min_heap.h"

namespace skua::search {
namespace {

class AStar final : public Driver {
 public:
  explicit AStar(SearchSpace& space)
      : space_(space),
        is_admissible_(space.stage.evaluators.front().is_admissible && space.stage.cost_weight == 1) {
    records_.push_back({cost_of(space_.view(kInitialState).words(), 0), false, false});
    open({&kInitialState, 1});
  }

  Progress step() override {
    if (take_batch() == Next::stop) return Progress::stopped;
    fresh_.clear();
    space_.expand(batch_, [&](const SearchSpace::Successor& successor) {
      add(successor);
      return Next::go_on;
    });
    open(fresh_);
    return open_.empty() || space_.is_too_dear(bound()) ? Progress::exhausted : Progress::going_on;
  }
  std::size_t bytes() const override { return open_.bytes() + records_.size() * sizeof(Record); }
  double bound() const override {
    return is_admissible_ && !open_.empty() ? open_.peek().total : Driver::bound();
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

  void open(std::span<const StateId> states) {
    space_.evaluate(states, [&](StateId id, std::span<const double> estimates) {
      open_.push(
          {space_.stage.cost_weight * records_[index(id)].cost + estimates.front(), estimates.front(), id});
    });
  }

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
  bool is_admissible_;
  MinHeap<Entry> open_;
  std::deque<Record> records_;  ///< One for each stored state.
  std::vector<StateId> batch_;
  std::vector<StateId> fresh_;
};

}  // namespace

std::unique_ptr<Driver> astar(SearchSpace& space) {
  return std::make_unique<AStar>(space);
}

}  // namespace skua::search
