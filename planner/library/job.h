#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "planner/library/engine.h"

namespace skua {

/// A search on a thread of its own. A sliced one sleeps at its next check of the budget whenever its slice is
/// over.
class Planning::Job {
 public:
  enum class Pace { free, sliced };

  Job(std::shared_ptr<library::Engine> engine, std::shared_ptr<const library::Snapshot> snapshot,
      PlanOptions options, Pace pace);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { cancel(); }

  bool is_done() const;
  bool advance(Seconds slice);
  void cancel();
  Plan get();

 private:
  using Clock = std::chrono::steady_clock;

  void run(std::shared_ptr<library::Engine> engine, std::shared_ptr<const library::Snapshot> snapshot);
  Seconds wait_for_turn();
  void set_free();

  PlanOptions options_;
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  Pace pace_;
  Seconds slice_{};
  Clock::time_point slice_end_{};  ///< Unset until the first turn.
  bool has_turn_ = false;
  bool is_done_ = false;
  Plan plan_;
  std::exception_ptr failure_;
  std::stop_source stop_;
  std::stop_callback<std::function<void()>> on_cancel_;
  std::jthread thread_;
};

}  // namespace skua
