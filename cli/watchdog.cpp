#include "cli/watchdog.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "cli/outputs.h"
#include "support/platform/machine.h"
#include "support/platform/memory.h"

namespace skua::cli {
namespace {

// The command's own checks get the first chance, since they can say more.
constexpr Seconds kTimeGrace{0.03};
constexpr double kMemoryGrace = 1.03;
constexpr Seconds kInterruptGrace{0.4};

/// The nearer the memory limit, the more often it looks. Nothing fills memory faster than this.
constexpr double kFastestBytesPerS = 2e10;
constexpr Seconds kShortestNap{200e-6};
constexpr Seconds kLongestNap{0.1};

/// A process is not over until the system has taken its pages back, so one that holds gigabytes must end
/// early.
Seconds head_start() {
  constexpr double kBytesFreedPerS = 14e9;
  constexpr Seconds kNegligible{0.05};
  // A huge page is one fault, and about as quick to free as a small one.
  const auto bytes = static_cast<double>(std::min(resident_bytes(), faulted_bytes()));
  return std::max(Seconds{}, Seconds(bytes / kBytesFreedPerS) - kNegligible);
}

}  // namespace

Watchdog::Watchdog(Limits limits, std::stop_token interruption, LastWords last_words)
    : limits_(std::move(limits)),
      interruption_(std::move(interruption)),
      last_words_(std::move(last_words)),
      thread_([this](const std::stop_token& stop) { watch(stop); }) {}

void Watchdog::prepare(LastWords last_words) {
  shield([&] { last_words_.swap(last_words); });
}

void Watchdog::shield(const std::function<void()>& output) {
  const std::scoped_lock lock(mutex_);
  output();
}

ExitStatus Watchdog::answer(const std::function<ExitStatus()>& output) {
  ExitStatus status{};
  // Freeing what the earlier words own may be slow, so that happens outside the shield.
  LastWords earlier;
  shield([&] {
    status = output();
    earlier = std::exchange(last_words_, [status](StopReason /*reason*/) { return status; });
  });
  return status;
}

void Watchdog::watch(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  Stopwatch since_interruption;
  while (!stop.stop_requested()) {
    if (!interruption_.stop_requested()) since_interruption = {};
    if (since_interruption.elapsed() > kInterruptGrace) end_process(StopReason::interrupted);
    Seconds nap = kLongestNap;
    if (limits_.time) {
      nap = std::min(nap, *limits_.time + kTimeGrace - head_start() - stopwatch_.elapsed());
      if (nap <= Seconds{}) end_process(StopReason::timeout);
    }
    if (limits_.memory_bytes) {
      const double room_bytes =
          kMemoryGrace * static_cast<double>(*limits_.memory_bytes) - static_cast<double>(resident_bytes());
      if (room_bytes < 0) end_process(StopReason::memory);
      nap = std::min(nap, std::max(kShortestNap, Seconds(room_bytes / kFastestBytesPerS)));
    }
    alarm_.wait_for(lock, stop, nap, [] { return false; });
  }
}

void Watchdog::end_process(StopReason reason) const {
  ExitStatus status{};
  try {
    status = last_words_(reason);
  } catch (...) {
    status = report_failure(std::current_exception());
  }
  std::_Exit(static_cast<int>(account_for_outputs(status)));
}

}  // namespace skua::cli
