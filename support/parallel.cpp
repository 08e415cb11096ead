#include "support/parallel.h"

#include <algorithm>
#include <exception>
#include <mutex>
#include <numeric>
#include <utility>
#include <vector>

#include "support/platform/cgroup.h"
#include "support/platform/threads.h"

namespace skua {
namespace {

constexpr Seconds kShortestSharedBatch{15e-6};
constexpr Seconds kMostCredit{20e-3};
constexpr Seconds kMostDebt{2e-3};
/// After sharing has lost some time, the loop runs on one thread for this many times as long.
constexpr double kPenalty = 20;
constexpr std::size_t kChunksPerThread = 16;

/// Returns the time that the threads spent working, added up.
Seconds share(std::size_t threads, std::size_t items, const ParallelLoop::Work& work) {
  std::vector<Seconds> worked(threads);
  const std::size_t chunk = std::max<std::size_t>(1, items / (threads * kChunksPerThread));
  std::exception_ptr failure;
  std::mutex failing;
  spread_over_threads(threads, (items + chunk - 1) / chunk, [&](std::size_t thread, std::size_t place) {
    try {
      const Stopwatch stopwatch;
      work(thread, place * chunk, std::min(items, (place + 1) * chunk));
      worked[thread] += stopwatch.elapsed();
    } catch (...) {
      const std::scoped_lock lock(failing);
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
  return std::reduce(worked.begin(), worked.end());
}

}  // namespace

void ParallelLoop::run(std::size_t items, const Work& work) {
  if (threads_ == 1 || items < 2) return work(0, 0, items);
  const auto count = static_cast<double>(items);
  const Stopwatch stopwatch;
  if (solo_time_left_ > Seconds{} || time_per_item_ * count < kShortestSharedBatch) {
    work(0, 0, items);
    const Seconds elapsed = stopwatch.elapsed();
    solo_time_left_ -= elapsed;
    time_per_item_ = elapsed / count;
    return;
  }
  const Seconds worked = share(threads_, items, work);
  time_per_item_ = worked / count;
  credit_ = std::min(kMostCredit, credit_ + worked - stopwatch.elapsed());
  if (credit_ < -kMostDebt) solo_time_left_ = -kPenalty * std::exchange(credit_, {});
}

void run_in_parallel(std::size_t threads, std::size_t items, const std::function<void(std::size_t)>& work) {
  share(std::clamp<std::size_t>(items, 1, threads), items,
        [&](std::size_t /*thread*/, std::size_t first, std::size_t last) {
          for (std::size_t i = first; i < last; ++i) work(i);
        });
}

void release_threads() {
  end_idle_threads();
}

std::size_t thread_count(unsigned wanted) {
  return wanted > 0 ? wanted : std::min(available_threads(), group_limits().cores.value_or(SIZE_MAX));
}

}  // namespace skua
