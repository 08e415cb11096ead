#include "support/budget.h"

#include "support/platform/memory.h"

namespace skua {
namespace {

// Reading the resident size is a system call; little can be allocated in this time.
constexpr double kMemoryCheckPeriodS = 0.002;

}  // namespace

const char* Stopped::what() const noexcept {
  if (reason_ == StopReason::timeout) return "out of time";
  return reason_ == StopReason::memory ? "out of memory" : "interrupted";
}

Budget::Budget(Limits limits, std::stop_token stop) : limits_(std::move(limits)), stop_(std::move(stop)) {}

void Budget::check() const {
  if (limits_.pause) paused_s_ += limits_.pause().count();
  throw_if_requested(stop_);
  const Seconds now = elapsed();
  if (limits_.time && now >= *limits_.time) throw Stopped(StopReason::timeout);
  if (limits_.memory_bytes && now.count() >= next_memory_check_s_.load(std::memory_order_relaxed)) {
    check_room_for(0);
    next_memory_check_s_.store(now.count() + kMemoryCheckPeriodS, std::memory_order_relaxed);
  }
}

void Budget::check_room_for(std::size_t bytes) const {
  if (limits_.memory_bytes && resident_bytes() + bytes > *limits_.memory_bytes)
    throw Stopped(StopReason::memory);
}

}  // namespace skua
