#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "planner/dynamics/machine.h"
#include "support/budget.h"

namespace skua::dynamics {

struct Interval {
  double low = 0;
  double high = 0;
};

/// Finds, among many guards, the few that may hold. It branches on shared facts, and keeps thresholds on a
/// shared term (a bird against every box) in a sorted list.
class GuardIndex {
 public:
  struct Entry {
    std::uint32_t id;
    Guard guard;
  };

  GuardIndex() = default;
  GuardIndex(const Code& code, const std::vector<Entry>& entries, const Budget& budget);

  bool empty() const { return nodes_.empty(); }

  /// Calls `visit(entry)` on each guard that may hold while each term stays within `extent(term)`, until a
  /// call returns true. Returns whether one did.
  template <class Extent, class Visit>
  bool any_candidate(const Machine& machine, const Extent& extent, const Visit& visit) const {
    return !empty() && walk(nodes_.front(), machine, extent, visit);
  }

  /// Calls `visit(id)` on each guard that holds now, until a call returns true.
  template <class Visit>
  bool any_holding(Machine& machine, const Visit& visit) const {
    if (is_plain_list_) {
      for (const Entry& entry : nodes_.front().entries) {
        if (machine.holds(entry.guard) && visit(entry.id)) return true;
      }
      return false;
    }
    const auto extent = [&](const Term& term) {
      const double value = machine.evaluate(term);
      return Interval{value, value};
    };
    return any_candidate(machine, extent,
                         [&](const Entry& entry) { return machine.holds(entry.guard) && visit(entry.id); });
  }

  /// Replaces `ids` with the guards that hold now, in order.
  template <StrongId Id>
  void find_holding(Machine& machine, std::vector<Id>& ids) const {
    ids.clear();
    bool sorted = true;
    any_holding(machine, [&](std::uint32_t id) {
      sorted &= ids.empty() || ids.back() < Id{id};
      ids.push_back(Id{id});
      return false;
    });
    if (!sorted) std::sort(ids.begin(), ids.end());
  }

 private:
  class Builder;

  struct Branch {
    ground::FactId fact;
    bool positive;
    std::uint32_t node;
  };
  struct Row {
    double low;
    double high;
    double highest_so_far;
    Entry entry;
  };
  /// Rows in order of `low`.
  struct Table {
    Term term;
    std::vector<Row> rows;
  };
  struct Node {
    std::vector<Entry> entries;
    std::vector<Branch> branches;
    std::vector<Table> tables;
  };

  template <class Extent, class Visit>
  bool walk(const Node& node, const Machine& machine, const Extent& extent, const Visit& visit) const {
    for (const Entry& entry : node.entries) {
      if (visit(entry)) return true;
    }
    for (const Branch& branch : node.branches) {
      if (machine.holds(branch.fact) == branch.positive && walk(nodes_[branch.node], machine, extent, visit))
        return true;
    }
    for (const Table& table : node.tables) {
      const Interval reach = extent(table.term);
      auto row = std::ranges::partition_point(table.rows,
                                              [&](const Row& of) { return of.highest_so_far < reach.low; });
      for (; row != table.rows.end() && row->low <= reach.high; ++row) {
        if (row->high >= reach.low && visit(row->entry)) return true;
      }
    }
    return false;
  }

  std::vector<Node> nodes_;
  bool is_plain_list_ = false;
};

}  // namespace skua::dynamics
