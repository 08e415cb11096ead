#pragma once

// Pattern databases under saturated cost partitioning (Seipp, Keller and Helmert, 2020). Each projection in
// turn takes only the costs that its distances need, so the tables of one order may be added up. The estimate
// is the best over a few orders, which are chosen for states that the search has met.

#include <map>

#include "planner/optimal/patterns.h"

namespace skua::optimal {

class PatternDatabases {
 public:
  /// It has no tables yet. Its work, now and later, is added to `work`.
  PatternDatabases(const StepTask& task, const Mutexes& mutexes, dynamics::Simulator& simulator,
                   const Sample& start, const Budget& budget, Work& work);

  /// Spends about `effort` on better estimates for these states, of which there must be one.
  void learn(const std::vector<Sample>& samples, Work effort);
  /// Never more than the cost that is left from a reachable state, and infinite for a dead end.
  double estimate(StateView state);
  std::size_t table_count() const { return lookups_.size(); }

 private:
  struct Abstraction {
    std::unique_ptr<Projection> projection;
    Distances alone;       ///< Under the whole costs.
    double contested = 0;  ///< How much of the costs that it needs for those the others need too.
  };
  struct Table {
    const Projection* projection;
    IdVector<Rank, float> distances;
  };
  using Partition = std::vector<Table>;
  struct Lookup {
    const Table* table;
    std::size_t place;  ///< Of its projection among those in use.
  };

  void add(std::unique_ptr<Projection> projection);
  void add_abstractions(const std::vector<Sample>& samples, Work effort);
  void find_contested_costs();
  std::vector<const Projection*> order_for(const Values& state);
  Partition partition_for(const Values& state);
  void keep_best_partitions(const std::vector<Values>& samples);
  void drop_unused_abstractions();

  const dynamics::StateLayout& layout_;
  const Budget& budget_;
  Work& work_;
  Costs costs_;
  Variables variables_;
  Patterns patterns_;
  std::map<Pattern, Abstraction> abstractions_;
  std::vector<Partition> partitions_;
  std::vector<const Projection*> in_use_;
  std::vector<Lookup> lookups_;  ///< The tables of one partition after those of another.
  Values values_;
  std::vector<Rank> ranks_;
  Random random_{0};
};

}  // namespace skua::optimal
