#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <stop_token>

namespace skua {

using Seconds = std::chrono::duration<double>;

class Stopwatch {
 public:
  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

struct Limits {
  std::optional<Seconds> time = std::nullopt;
  /// Compared with the resident memory of the whole process.
  std::optional<std::size_t> memory_bytes = std::nullopt;
  /// Called at each check. It may make the job wait, and returns for how long; that time is not counted.
  std::function<Seconds()> pause = nullptr;
};

enum class StopReason { timeout, memory, interrupted };

/// Unwinds whichever phase is running when a limit is reached.
class Stopped : public std::exception {
 public:
  explicit Stopped(StopReason reason) : reason_(reason) {}
  StopReason reason() const { return reason_; }
  const char* what() const noexcept override;

 private:
  StopReason reason_;
};

inline void throw_if_requested(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped(StopReason::interrupted);
}

/// The limits of one job, counted from construction. Any thread may check it.
class Budget {
 public:
  explicit Budget(Limits limits = {}, std::stop_token stop = {});

  /// Throws Stopped if a limit has been reached.
  void check() const;
  /// Throws Stopped if allocating this much more would pass the memory limit.
  void check_room_for(std::size_t bytes) const;
  Seconds elapsed() const {
    return stopwatch_.elapsed() - Seconds(paused_s_.load(std::memory_order_relaxed));
  }

 private:
  Limits limits_;
  std::stop_token stop_;
  Stopwatch stopwatch_;
  mutable std::atomic<double> next_memory_check_s_ = 0;
  mutable std::atomic<double> paused_s_ = 0;
};

/// Lets one thread's tight loop check a budget for the price of an increment.
class BudgetPoller {
 public:
  explicit BudgetPoller(const Budget& budget) : budget_(&budget) {}
  void tick() {
    if (ticks_++ % kTicksPerCheck == 0) budget_->check();
  }

 private:
  static constexpr std::uint32_t kTicksPerCheck = 256;
  const Budget* budget_;
  std::uint32_t ticks_ = 0;
};

}  // namespace skua
