#pragma once

#include <deque>
#include <functional>
#include <queue>

namespace skua::search {

/// Gives out the least entry first. It grows in small pieces, so that it never doubles past a memory limit.
template <class Entry>
class MinHeap {
 public:
  void push(const Entry& entry) { heap_.push(entry); }
  Entry pop() {
    const Entry least = heap_.top();
    heap_.pop();
    return least;
  }
  const Entry& peek() const { return heap_.top(); }
  bool empty() const { return heap_.empty(); }
  std::size_t bytes() const { return heap_.size() * sizeof(Entry); }

 private:
  std::priority_queue<Entry, std::deque<Entry>, std::greater<>> heap_;
};

}  // namespace skua::search
