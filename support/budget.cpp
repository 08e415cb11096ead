#include "support/budget.h"

#include <algorithm>
#include <cstdint>
#include <fstream>

#include <unistd.h>

#include "support/cgroup.h"

namespace skua {
namespace {

// Reading the resident size is a system call; little can be allocated in this time.
constexpr double kMemoryCheckPeriodS = 0.002;

std::size_t page_bytes() {
  return static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
}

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

std::size_t resident_bytes() {
  std::size_t total_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
  return resident_pages * page_bytes();
}

std::size_t default_memory_limit_bytes() {
  const std::size_t machine_bytes = static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES)) * page_bytes();
  return std::min(machine_bytes, group_limits().memory_bytes.value_or(SIZE_MAX)) / 4 * 3;
}

}  // namespace skua
