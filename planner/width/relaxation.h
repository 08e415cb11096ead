#pragma once

// A delete relaxation that is quick rather than exact about numbers: a comparison that fails needs one step
// that moves a fluent of it the right way. So its size is that of the task, whatever the numbers do.

#include <bit>
#include <span>
#include <vector>

#include "planner/dynamics/compiled_task.h"
#include "planner/optimal/lists.h"
#include "support/random.h"

namespace skua::width {

using dynamics::Word;
using ground::ActionId;
using ground::FactId;

/// Facts, packed as in a state.
using FactSet = std::vector<Word>;

inline void insert(std::span<Word> bits, std::size_t place) {
  bits[place / dynamics::kWordBits] |= Word{1} << (place % dynamics::kWordBits);
}

inline bool contains(std::span<const Word> bits, std::size_t place) {
  return (bits[place / dynamics::kWordBits] >> (place % dynamics::kWordBits) & 1) != 0;
}
inline std::uint32_t count_of(Word bits) {
  return bits == 0 ? 0 : static_cast<std::uint32_t>(std::popcount(bits));
}

enum class NodeId : std::uint32_t {};

/// A node is a conjunction, or else is reached by any one link.
struct Graph {
  /// Actions keep their ids; events, timed effects and processes follow.
  enum class Source : std::uint32_t { none = UINT32_MAX };
  struct Link {
    NodeId target;
    Source source;  ///< Without one, the link is free.
  };
  struct Literal {
    NodeId node;
    FactId fact;
    bool is_positive;
  };
  struct Comparison {
    NodeId node;
    ground::ConditionId condition;
  };

  /// `is_useless` may be empty.
  Graph(const ground::Task& task, const IdVector<ActionId, bool>& is_useless, const Budget& budget);

  std::size_t size() const { return parts.item_count() + links.item_count() + part_counts.size(); }

  NodeId truth{};
  NodeId goal{};
  std::size_t sources = 0;
  std::vector<Literal> literals;
  std::vector<Comparison> comparisons;
  IdVector<NodeId, std::uint32_t> part_counts;
  IdVector<NodeId, std::optional<FactId>> facts;  ///< Of the positive literals.
  optimal::Lists<NodeId, NodeId> parts;
  optimal::Lists<NodeId, NodeId> wholes;
  optimal::Lists<NodeId, Link> links;
  optimal::Lists<NodeId, NodeId> origins;  ///< Of the links to a node.
};

/// The relaxed plan by the best supporters of h_add, with every step costing 1.
class RelaxedPlan {
 public:
  /// The seed breaks ties between supporters. All that it refers to must outlive it.
  RelaxedPlan(const Graph& graph, const dynamics::CompiledTask& task, std::uint64_t seed, Work& work);

  /// The number of its steps; empty if the goal is out of reach.
  /// It has no steps for the parts of the goal that are `postponed`.
  std::optional<std::uint32_t> find(const Word* state, const FactSet& postponed = {});
  bool has_reached(NodeId node) const {
    return progress_[node].missing_parts == 0 && progress_[node].cost != kUnreached;
  }
  bool has(ActionId action) const { return source_marks_[index(action)] == mark_; }
  /// The facts that it needs and that do not hold yet.
  const FactSet& subgoals() const { return subgoals_; }

 private:
  static constexpr std::uint32_t kUnreached = UINT32_MAX;

  struct Progress {
    std::uint32_t cost;
    std::uint32_t missing_parts;
  };
  struct Support {
    NodeId from;
    Graph::Source source;
  };

  bool explore();
  void reach(NodeId node, std::uint32_t cost);
  std::uint32_t trace(const FactSet& postponed);

  const Graph& graph_;
  dynamics::Machine machine_;
  Work& work_;
  std::vector<Graph::Literal> literals_;
  IdVector<NodeId, Progress> blank_, progress_;
  IdVector<NodeId, Support> supports_;
  std::vector<std::vector<NodeId>> buckets_;  ///< By cost.
  std::uint32_t last_bucket_ = 0;
  std::size_t visits_ = 0;
  std::uint32_t mark_ = 0;
  IdVector<NodeId, std::uint32_t> node_marks_;
  std::vector<std::uint32_t> source_marks_;
  std::vector<NodeId> to_trace_;
  FactSet subgoals_;
};

/// The same order with every standard library.
template <class Item>
void shuffle(std::vector<Item>& items, Random& random) {
  for (std::size_t left = items.size(); left > 1; --left)
    std::swap(items[left - 1], items[random.below(left)]);
}

}  // namespace skua::width
