#pragma once

// The states that a search has met, as a tree of steps. A state of a large task has thousands of facts and a
// step changes a few, so no state is stored: the world is moved along the tree, and states are told apart by
// a key of 128 bits that each change updates.

#include <array>
#include <deque>

#include "planner/lifted/world.h"
#include "support/id_table.h"

namespace skua::lifted {

enum class NodeId : std::uint32_t {};
inline constexpr NodeId kRoot{0};

/// What is known of a state without going there.
struct Summary {
  std::array<std::uint64_t, 2> key{};
  std::uint32_t unmet_goals = 0;
  std::int32_t marks = 0;  ///< How many more of the marked facts hold than at the root.
  double time = 0;         ///< With one step after another.
  double cost = 0;         ///< If the space prices its states.
};

class Space {
 public:
  /// The world's state is the root, and is restored by going there.
  Space(World& of, bool prices);

  /// Before any node is added.
  void mark(AtomId fact);
  void go_to(NodeId target);
  NodeId here() const { return here_; }

  /// Fills `next` and `changes` for a step whose precondition holds here. False if it fails on the way.
  bool preview(Step step);
  /// The node of `next`, if it has one.
  std::optional<NodeId> find_next() const;
  /// The step must be the last that was previewed.
  NodeId add_next(Step step);

  const Summary& operator[](NodeId node) const { return nodes_[index(node)].summary; }
  std::uint32_t depth(NodeId node) const { return nodes_[index(node)].depth; }
  std::size_t size() const { return nodes_.size(); }
  std::size_t bytes() const;
  StepList path_to(NodeId node) const;
  /// For each atom, about when a schedule of the path to here would be done with it, in steps of mean length.
  std::vector<double> find_delays();

  World& world;
  Summary next;
  Changes changes;

 private:
  static constexpr std::uint32_t kNotYet = UINT32_MAX;
  struct Node {
    Summary summary;
    NodeId parent = kRoot;
    std::uint32_t depth = 0;
    std::uint32_t first_change = kNotYet;  ///< They are kept once the world has been there.
    std::uint32_t changes = 0;
  };

  void watch_goals();
  void cross(NodeId node);
  std::uint32_t count_unmet();

  bool prices_;
  std::deque<Node> nodes_;
  StepList steps_;  ///< That to each node but the root.
  Changes kept_changes_;
  IdTable<NodeId> table_;
  NodeId here_ = kRoot;
  std::vector<NodeId> way_down_;
  std::vector<bool> is_marked_;
  std::vector<std::vector<const Schema*>> watchers_;  ///< For each atom, the goals that read it.
  std::vector<const Schema*> wide_goals_;             ///< Those whose atoms are not known in advance.
  std::vector<const Schema*> touched_goals_;
  Changes scratch_;
};

}  // namespace skua::lifted
