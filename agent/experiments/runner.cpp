#include "agent/experiments/runner.h"

#include <thread>

#include <nlohmann/json.hpp>

namespace skua::experiments {

Progress run_batch(const Experiment& experiment, ResultFolder& folder, Shard shard, unsigned jobs,
                   const std::function<void(const Progress&)>& on_progress, const std::stop_token& stop) {
  const std::vector<bool> finished = folder.finished_runs();
  Progress progress;
  for (std::size_t number = 0; number < finished.size(); ++number) {
    if (!experiment.is_in(shard, number)) continue;
    ++progress.total;
    if (finished[number]) progress.done = ++progress.resumed;
  }
  on_progress(progress);

  const Stopwatch stopwatch;
  std::mutex mutex;
  std::size_t next = 0;
  std::exception_ptr failure;
  const auto take_run = [&]() -> std::optional<Run> {
    const std::scoped_lock lock(mutex);
    while (next < finished.size() && (finished[next] || !experiment.is_in(shard, next))) ++next;
    return next < finished.size() && !failure ? std::optional(experiment.run(next++)) : std::nullopt;
  };
  const auto work = [&] {
    try {
      while (const std::optional<Run> run = take_run()) {
        // Before the run, so that an edit during it shows on resuming.
        const Json stamp = experiment.stamp ? experiment.stamp(*run) : Json::object();
        Json keys = experiment.perform(*run, stop);
        keys.update(stamp);
        folder.append(*run, keys);
        const std::scoped_lock lock(mutex);
        ++progress.done;
        if (keys.contains("error")) ++progress.failed;
        progress.elapsed = stopwatch.elapsed();
        on_progress(progress);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> workers;
    for (std::size_t left = progress.total - progress.done;
         workers.size() < std::min<std::size_t>(jobs, left);)
      workers.emplace_back(work);
  }
  if (failure) std::rethrow_exception(failure);
  return progress;
}

}  // namespace skua::experiments
