#pragma once

#include <cstddef>
#include <vector>

namespace skua::search {

/// Gives out the least entry first. It grows in small pieces, so that it never doubles past a memory limit.
/// Each entry has four children, which lie side by side, so that a large heap is read in few places.
template <class Entry>
class MinHeap {
 public:
  void push(const Entry& entry) {
    if (blocks_.empty()) blocks_.emplace_back(kRoot, entry);
    if (end_ / kBlockSize == blocks_.size()) blocks_.emplace_back().reserve(kBlockSize);
    blocks_[end_ / kBlockSize].push_back(entry);
    std::size_t hole = end_++;
    for (; hole > kRoot && at(parent_of(hole)) > entry; hole = parent_of(hole))
      at(hole) = at(parent_of(hole));
    at(hole) = entry;
  }

  Entry pop() {
    const Entry least = peek();
    const Entry last = at(--end_);
    std::size_t hole = kRoot;
    for (std::size_t first = first_child_of(hole); first < end_; first = first_child_of(hole)) {
      const Entry* children = &at(first);
      std::size_t best = 0;
      for (std::size_t i = 1; i < kChildren && first + i < end_; ++i)
        best = children[best] > children[i] ? i : best;
      if (!(last > children[best])) break;
      at(hole) = children[best];
      hole = first + best;
    }
    at(hole) = last;
    blocks_[end_ / kBlockSize].pop_back();
    return least;
  }

  const Entry& peek() const { return blocks_.front()[kRoot]; }
  bool empty() const { return end_ == kRoot; }
  std::size_t bytes() const { return (end_ - kRoot) * sizeof(Entry); }

 private:
  static constexpr std::size_t kChildren = 4;
  /// From here on, no family is split between two blocks.
  static constexpr std::size_t kRoot = kChildren - 1;
  static constexpr std::size_t kBlockSize = 4096;

  static std::size_t first_child_of(std::size_t place) { return kChildren * (place - kRoot + 1); }
  static std::size_t parent_of(std::size_t place) { return place / kChildren + kRoot - 1; }
  Entry& at(std::size_t place) { return blocks_[place / kBlockSize][place % kBlockSize]; }

  std::vector<std::vector<Entry>> blocks_;
  std::size_t end_ = kRoot;
};

}  // namespace skua::search
