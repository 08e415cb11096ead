#pragma once

// The relaxation behind the subgoaling heuristics (Scala, Haslum and Thiebaux, IJCAI 2016). Each fact and
// each comparison is a subgoal that is reached on its own and then stays true. Events and processes count as
// actions.

#include <memory>
#include <vector>

#include "planner/dynamics/compiled_task.h"

namespace skua::heuristics {

enum class NodeId : std::uint32_t {};
enum class QuantityId : std::uint32_t {};
enum class AchieverId : std::uint32_t {};
/// Actions keep their ids; events, timed effects, processes and axioms follow.
enum class SourceId : std::uint32_t {};

struct SubgoalGraph {
  SubgoalGraph(const dynamics::CompiledTask& compiled, const Budget& budget);

  struct Subgoal {
    enum class Kind : std::uint8_t { all, any, fact, threshold };
    Kind kind = Kind::all;
    QuantityId quantity{};  ///< Of a threshold.
    dynamics::Slice<NodeId> children{};
    dynamics::Slice<NodeId> parents{};
    dynamics::Slice<AchieverId> enables{};
    std::uint32_t disjunctions = 0;  ///< So many of the first parents are `any`, and the others `all`.
  };

  struct Literal {
    ground::FactId fact;
    bool positive;
    NodeId node;
  };

  struct Threshold {
    double level;
    NodeId node;
  };

  /// A term that must rise, or with a negative sign fall, and the levels at which `sign * term` makes nodes
  /// true.
  struct Quantity {
    ground::ExpressionId expression{};
    dynamics::Term term{};
    double sign = 1;
    std::vector<Threshold> thresholds{};  ///< From the highest down.
  };

  /// How an achiever moves a quantity.
  struct NetEffect {
    enum class Kind : std::uint8_t {
      constant,  ///< By `amount` each time.
      varying,   ///< By the value of `expression` each time.
      reset,     ///< To `amount`, wherever it was.
      jump,      ///< By the value of `expression`, but repeating it may not help.
    };
    QuantityId quantity{};
    Kind kind = Kind::constant;
    double amount = 0;
    ground::ExpressionId expression{};
    dynamics::Term term{};
  };

  struct Achiever {
    SourceId source{};
    NodeId condition{};
    dynamics::Slice<NodeId> facts{};
    dynamics::Slice<NetEffect> net_effects{};
    float price = 0;  ///< What a conditional effect adds to the metric, beyond its operator.
  };

  enum class SourceKind : std::uint8_t { action, automatic, process };
  struct Source {
    SourceKind kind;
    ground::ConditionId condition;
    std::vector<AchieverId> achievers{};
  };

  /// What one step is worth where only conditional effects have a price: a share of the least. 0 if none has.
  double typical_price() const;

  const dynamics::CompiledTask& task;
  ground::Formulas formulas;  ///< The task's, with the conditions that the relaxation adds.
  std::unique_ptr<dynamics::Code> code;

  IdVector<NodeId, Subgoal> nodes;
  IdVector<QuantityId, Quantity> quantities;
  IdVector<AchieverId, Achiever> achievers;
  IdVector<SourceId, Source> sources;
  std::vector<Literal> literals;
  NodeId truth{};
  NodeId goal{};

  std::vector<NodeId> node_lists;
  std::vector<AchieverId> achiever_lists;
  std::vector<NetEffect> net_effects;
};

}  // namespace skua::heuristics
