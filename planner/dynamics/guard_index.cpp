#include "planner/dynamics/guard_index.h"

#include <map>
#include <unordered_map>

namespace skua::dynamics {
namespace {

// Below these sizes, testing the guards one by one is as quick.
constexpr std::size_t kSmallestBranch = 3;
constexpr std::size_t kSmallestTable = 8;
constexpr std::size_t kSmallestSplitNode = 5;
constexpr std::size_t kMaxDepth = 32;

}  // namespace

class GuardIndex::Builder {
 public:
  Builder(const Code& code, std::vector<Node>& nodes, const Budget& budget)
      : code_(code), nodes_(nodes), poller_(budget) {}

  void build(const std::vector<Entry>& entries) {
    std::vector<Item> items;
    std::unordered_map<ConditionId, std::size_t> uses;
    for (const Entry& entry : entries) {
      poller_.tick();
      Item& item = items.emplace_back(Item{entry, code_.formulas().conjuncts(entry.guard.source)});
      std::erase_if(item.literals, [&](ConditionId id) {
        return code_.formulas()[id].kind != ground::Condition::Kind::literal;
      });
      for (const ConditionId literal : item.literals) ++uses[literal];
    }
    // Taken from the back: positive literals first, as most facts are false, and of those the most shared.
    for (Item& item : items) {
      poller_.tick();
      std::ranges::sort(item.literals, {}, [&](ConditionId id) {
        return std::tuple(code_.formulas()[id].positive, uses[id], id);
      });
    }
    add_node(std::move(items), 0);
  }

 private:
  struct Item {
    Entry entry;
    std::vector<ConditionId> literals;  ///< Those not yet branched on.
  };

  std::uint32_t add_node(std::vector<Item> items, std::size_t depth) {
    const auto place = static_cast<std::uint32_t>(nodes_.size());
    nodes_.emplace_back();
    Node node;
    if (items.size() >= kSmallestSplitNode && depth < kMaxDepth) {
      // Small groups must not scatter the guards that would make a table.
      add_branches(std::max(kSmallestBranch, most_shared_term(items).second / 4), depth, items, node);
      while (add_table(items, node)) {
      }
      add_branches(kSmallestBranch, depth, items, node);
    }
    for (const Item& item : items) node.entries.push_back(item.entry);
    nodes_[place] = std::move(node);
    return place;
  }

  void add_branches(std::size_t smallest, std::size_t depth, std::vector<Item>& items, Node& node) {
    std::map<ConditionId, std::vector<Item>> groups;
    std::vector<Item> rest;
    for (Item& item : items) {
      poller_.tick();
      (item.literals.empty() ? rest : groups[item.literals.back()]).push_back(std::move(item));
    }
    for (auto& [id, group] : groups) {
      if (group.size() < smallest) {
        std::ranges::move(group, std::back_inserter(rest));
        continue;
      }
      for (Item& item : group) item.literals.pop_back();
      const ground::Condition& literal = code_.formulas()[id];
      node.branches.push_back({literal.fact, literal.positive, add_node(std::move(group), depth + 1)});
    }
    items = std::move(rest);
  }

  std::pair<Register, std::size_t> most_shared_term(const std::vector<Item>& items) {
    std::unordered_map<Register, std::size_t> uses;
    std::pair<Register, std::size_t> best{};
    for (const Item& item : items) {
      poller_.tick();
      for (const Range& range : item.entry.guard.ranges.in(code_.ranges)) {
        if (++uses[range.term.result] > best.second) best = {range.term.result, uses[range.term.result]};
      }
    }
    return best;
  }

  bool add_table(std::vector<Item>& items, Node& node) {
    constexpr std::size_t kMaxTables = 16;
    const auto [term, uses] = most_shared_term(items);
    if (uses < kSmallestTable || node.tables.size() == kMaxTables) return false;
    Table& table = node.tables.emplace_back();
    std::erase_if(items, [&, wanted = term](const Item& item) {
      for (const Range& range : item.entry.guard.ranges.in(code_.ranges)) {
        if (range.term.result != wanted) continue;
        table.term = range.term;
        table.rows.push_back({range.low, range.high, range.high, item.entry});
        return true;
      }
      return false;
    });
    std::ranges::stable_sort(table.rows, {}, &Row::low);
    for (std::size_t i = 1; i < table.rows.size(); ++i) {
      table.rows[i].highest_so_far = std::max(table.rows[i].high, table.rows[i - 1].highest_so_far);
    }
    return true;
  }

  const Code& code_;
  std::vector<Node>& nodes_;
  BudgetPoller poller_;
};

GuardIndex::GuardIndex(const Code& code, const std::vector<Entry>& entries, const Budget& budget) {
  if (!entries.empty()) Builder(code, nodes_, budget).build(entries);
  is_plain_list_ = nodes_.size() == 1 && nodes_.front().tables.empty();
}

}  // namespace skua::dynamics
