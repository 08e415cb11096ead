#include "planner/search/open_list.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "planner/search/min_heap.h"

namespace skua::search {
namespace {

class PriorityQueue final : public OpenList {
 public:
  explicit PriorityQueue(const OpenListSpec& spec)
      : key_(spec.key),
        tie_break_(spec.tie_break.value_or(spec.key)),
        is_for_preferred_(spec.is_for_preferred) {}

  void push(const ItemGroup& group) override {
    if ((is_for_preferred_ && !group.is_preferred) || group.first == group.last) return;
    const std::uint32_t run = group.differs[key_] || group.differs[tie_break_] ? 1 : group.last - group.first;
    for (std::uint32_t item = group.first; item < group.last; item += run) {
      const std::size_t row = (item - group.first) * group.differs.size();
      heap_.push({group.estimates[row + key_], group.estimates[row + tie_break_], item, item + run});
    }
  }

  std::optional<std::uint32_t> pop(const std::vector<bool>& is_taken) override {
    while (!heap_.empty()) {
      Run run = heap_.pop();
      while (run.first < run.last && is_taken[run.first]) ++run.first;
      if (run.first == run.last) continue;
      const std::uint32_t item = run.first++;
      if (run.first < run.last) heap_.push(run);
      return item;
    }
    return std::nullopt;
  }

  std::size_t bytes() const override { return heap_.bytes(); }

 private:
  /// Items with the same estimates share one entry, so that a state with many successors costs little.
  struct Run {
    float key;
    float tie_break;
    std::uint32_t first;
    std::uint32_t last;
    auto operator<=>(const Run&) const = default;
  };

  std::size_t key_;
  std::size_t tie_break_;
  bool is_for_preferred_;
  MinHeap<Run> heap_;
};

class Alternation final : public OpenList {
 public:
  explicit Alternation(const OpenListSpec& spec) {
    for (const OpenListSpec& each : spec.alternatives)
      members_.push_back({make_open_list(each), each.is_for_preferred ? spec.boost : 0});
  }

  void push(const ItemGroup& group) override {
    for (Member& member : members_) {
      member.list->push(group);
      member.is_empty = false;
    }
  }

  std::optional<std::uint32_t> pop(const std::vector<bool>& is_taken) override {
    while (true) {
      Member& next = *std::ranges::min_element(members_, {}, [](const Member& member) {
        return std::tuple(member.is_empty, member.extra_turns == 0, member.turns);
      });
      if (next.is_empty) return std::nullopt;
      const std::optional<std::uint32_t> item = next.list->pop(is_taken);
      next.is_empty = !item;
      if (!item) continue;
      // A list that has been empty does not get its missed turns back.
      round_ = std::max(round_, next.turns);
      next.turns = round_ + 1;
      next.extra_turns -= std::min<std::size_t>(1, next.extra_turns);
      return item;
    }
  }

  void note_progress() override {
    for (Member& member : members_) {
      member.extra_turns = member.boost;
      member.list->note_progress();
    }
  }

  std::size_t bytes() const override {
    std::size_t total = 0;
    for (const Member& member : members_) total += member.list->bytes();
    return total;
  }

 private:
  struct Member {
    std::unique_ptr<OpenList> list;
    std::size_t boost;
    std::size_t turns = 0;
    std::size_t extra_turns = 0;
    bool is_empty = true;
  };

  std::vector<Member> members_;
  std::size_t round_ = 0;
};

}  // namespace

std::unique_ptr<OpenList> make_open_list(const OpenListSpec& spec) {
  if (spec.alternatives.empty()) return std::make_unique<PriorityQueue>(spec);
  return std::make_unique<Alternation>(spec);
}

std::string describe(const OpenListSpec& spec, const std::vector<std::string>& evaluators) {
  if (spec.alternatives.empty())
    return (spec.is_for_preferred ? "preferred by " : "") + evaluators.at(spec.key) +
           (spec.tie_break ? " then " + evaluators.at(*spec.tie_break) : "");
  std::vector<std::string> parts;
  for (const OpenListSpec& each : spec.alternatives) parts.push_back(describe(each, evaluators));
  return fmt::format("{}turns of [{}]", spec.boost > 0 ? "boosted " : "", fmt::join(parts, ", "));
}

}  // namespace skua::search
