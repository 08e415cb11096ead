#pragma once

#include <cstddef>
#include <functional>

#include "support/budget.h"

namespace skua {

/// Spreads the items of a batch over OpenMP threads, when the batch is worth waking them for. Callers write
/// each item's result to a place of its own, so the choice never shows in the outcome.
class ParallelLoop {
 public:
  /// Given a thread's number and a range of items.
  using Work = std::function<void(std::size_t thread, std::size_t first, std::size_t last)>;

  explicit ParallelLoop(std::size_t threads) : threads_(threads) {}
  /// Rethrows what a thread throws.
  void run(std::size_t items, const Work& work);

 private:
  std::size_t threads_;
  Seconds time_per_item_{};
  /// Starting threads takes longer than solving a small task, so a loop begins on one.
  Seconds solo_time_left_{3e-3};
  /// What sharing has gained of late. It goes negative when other programs hold the cores.
  Seconds credit_{};
};

/// For items that are slow enough to be always worth sharing. Rethrows what a thread throws.
void run_in_parallel(std::size_t threads, std::size_t items, const std::function<void(std::size_t)>& work);

/// Ends the calling thread's idle workers. A forked process would wait for ever on those of its parent.
void release_threads();

/// The number of threads to use when asked for `wanted`, where 0 means one for each core.
std::size_t thread_count(unsigned wanted);

}  // namespace skua
