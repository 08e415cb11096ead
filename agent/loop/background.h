#pragma once

#include <functional>
#include <future>
#include <optional>
#include <thread>

#include "support/platform/threads.h"

namespace skua::loop {

enum class Pace {
  real_time,  ///< The game never waits for a plan.
  lockstep,   ///< A plan arrives at the next tick however long it takes, so that a game can be repeated.
};

/// One job at a time, on a thread of its own. Destroying it, or starting another, stops the job. Where there
/// are no threads, it runs to its end when it is started.
template <class Result>
class Background {
 public:
  using Job = std::function<Result(const std::stop_token&)>;

  explicit Background(Pace pace) : pace_(pace) {}

  void start(Job job) {
    std::packaged_task<Result(const std::stop_token&)> task(std::move(job));
    result_ = task.get_future();
    if constexpr (kHasThreads) {
      thread_ = std::jthread([work = std::move(task)](const std::stop_token& stop) mutable { work(stop); });
    } else {
      task({});
    }
  }
  void cancel() {
    thread_.request_stop();
    result_ = {};
  }
  bool is_busy() const { return result_.valid(); }
  /// The result, once there is one. Rethrows what the job threw.
  std::optional<Result> take() {
    if (!is_busy() ||
        (pace_ == Pace::real_time && result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready))
      return std::nullopt;
    return result_.get();
  }

 private:
  Pace pace_;
  std::future<Result> result_;
  std::jthread thread_;
};

}  // namespace skua::loop
