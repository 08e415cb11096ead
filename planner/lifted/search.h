#pragma once

// Lazy best-first search. Queues by width and by the relaxed plan, or else the unmet goals, take turns, and
// each has a twin for the preferred successors. A state may have millions of successors, so at first it
// stores only those that are preferred or novel; it waits in the queues for the rest, and makes ever more of
// them.

#include <array>
#include <cmath>
#include <queue>
#include <tuple>
#include <vector>

#include "planner/lifted/novelty.h"
#include "planner/lifted/planner.h"
#include "planner/lifted/pursuit.h"

namespace skua::lifted {

class Search {
 public:
  Search(World& world, Relaxation& relaxation, const Round& round, Tally& tally);

  Progress step();
  /// The path that the last step found. The world is put back in the initial state.
  StepList take_path();
  void return_to_root() { space_.go_to(kRoot); }
  bool is_root_dead_end() const { return is_root_dead_end_; }

 private:
  static constexpr std::uint8_t kClosed = UINT8_MAX;
  struct Visit {
    float estimate = 0;      ///< Its own or, before its first scan, its parent's.
    std::uint8_t scans = 0;  ///< Of its successors.
  };
  struct Entry {
    double key;
    std::uint32_t order;
    NodeId node;
    std::uint8_t scans;
    bool operator<(const Entry& other) const {
      return std::tie(key, order) > std::tie(other.key, other.order);
    }
  };
  struct Queue {
    std::priority_queue<Entry> entries;
    std::int64_t turns = 0;
  };
  enum QueueKind : std::uint8_t { by_estimate, preferred_by_estimate, by_width, preferred_by_width };

  std::optional<NodeId> pop();
  /// For a shorter makespan, the relaxed plans prefer agents that have had little to do.
  bool spreads_work() const { return round_.rival && world_.task.source->has_time(); }
  bool is_pruned(const Summary& state) const;
  void push(NodeId node, float estimate, Width width, std::optional<double> merit = std::nullopt);
  void note_progress(NodeId node);
  void mark_first_plan();
  void order_goals();
  void follow_plan(NodeId node);
  bool scan(NodeId node, const Schema& action);
  void expand(NodeId node);

  World& world_;
  Relaxation& relaxation_;
  const Round round_;
  Tally& tally_;
  Space space_;
  std::optional<Random> random_;
  double price_ = 0;  ///< How many steps a unit of cost counts as.
  std::vector<Visit> visits_;
  std::array<Queue, 4> queues_;
  std::uint32_t pushed_ = 0;
  Novelty novelty_{space_};
  RelaxedPlan plan_;
  std::vector<std::size_t> agenda_;  ///< The parts of the goal, in the order of a walk.
  StepList matches_;
  std::optional<NodeId> found_;
  float least_estimate_ = HUGE_VALF;
  std::uint32_t least_unmet_ = UINT32_MAX;
  bool is_root_dead_end_ = false;
};

}  // namespace skua::lifted
