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
    const ground::Formulas& formulas = code_.formulas();
    std::vector<Item> items;
    items.reserve(entries.size());
    IdVector<ConditionId, std::uint32_t> uses(formulas.condition_count());
    for (const Entry& entry : entries) {
      poller_.tick();
      const ground::Condition& whole = formulas[entry.guard.source];
      Item& item = items.emplace_back(Item{&entry, {static_cast<std::uint32_t>(literals_.size()), 0}});
      for (const ConditionId part : whole.kind == ground::Condition::Kind::all
                                        ? std::span(whole.children)
                                        : std::span(&entry.guard.source, 1)) {
        if (formulas[part].kind != ground::Condition::Kind::literal) continue;
        literals_.push_back(part);
        ++item.literals.count;
        ++uses[part];
      }
    }
    // Taken from the back: positive literals first, as most facts are false, and of those the most shared.
    for (const Item& item : items) {
      poller_.tick();
      std::ranges::sort(std::span(literals_).subspan(item.literals.first, item.literals.count), {},
                        [&](ConditionId id) { return std::tuple(formulas[id].positive, uses[id], id); });
    }
    add_node(std::move(items), 0);
  }

 private:
  struct Item {
    const Entry* entry;
    Slice<ConditionId> literals;  ///< Those not yet branched on.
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
    node.entries.reserve(items.size());
    for (const Item& item : items) node.entries.push_back(*item.entry);
    nodes_[place] = std::move(node);
    return place;
  }

  void add_branches(std::size_t smallest, std::size_t depth, std::vector<Item>& items, Node& node) {
    std::map<ConditionId, std::vector<Item>> groups;
    std::vector<Item> rest;
    for (const Item& item : items) {
      poller_.tick();
      (item.literals.count == 0 ? rest : groups[item.literals.in(literals_).back()]).push_back(item);
    }
    for (auto& [id, group] : groups) {
      if (group.size() < smallest) {
        std::ranges::copy(group, std::back_inserter(rest));
        continue;
      }
      for (Item& item : group) --item.literals.count;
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
      for (const Range& range : item.entry->guard.ranges.in(code_.ranges)) {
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
      for (const Range& range : item.entry->guard.ranges.in(code_.ranges)) {
        if (range.term.result != wanted) continue;
        table.term = range.term;
        table.rows.push_back({range.low, range.high, range.high, *item.entry});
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
  std::vector<ConditionId> literals_;
};

GuardIndex::GuardIndex(const Code& code, const std::vector<Entry>& entries, const Budget& budget) {
  if (!entries.empty()) Builder(code, nodes_, budget).build(entries);
  is_plain_list_ = nodes_.size() == 1 && nodes_.front().tables.empty();
}

}  // namespace skua::dynamics
