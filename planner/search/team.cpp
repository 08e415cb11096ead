#include "planner/search/team.h"

#include <algorithm>
#include <exception>

#include <omp.h>

namespace skua::search {
namespace {

constexpr Seconds kShortestSharedBatch{15e-6};
/// Starting threads takes longer than solving a small task.
constexpr Seconds kSoloStart{3e-3};
constexpr std::size_t kChunksPerThread = 16;

}  // namespace

void Team::run(std::size_t items, const Work& work) {
  if (threads_ == 1 || items < 2) return work(0, 0, items);
  const auto count = static_cast<double>(items);
  const bool shares = time_worked_ > kSoloStart && time_per_item_ * count > kShortestSharedBatch;
  const Stopwatch stopwatch;
  if (shares) {
    run_in_parallel(items, work);
  } else {
    work(0, 0, items);
  }
  const Seconds elapsed = stopwatch.elapsed();
  time_worked_ += elapsed;
  time_per_item_ = elapsed / count * static_cast<double>(shares ? std::min(threads_, items) : 1);
}

void Team::run_in_parallel(std::size_t items, const Work& work) const {
  const std::size_t chunk = std::max<std::size_t>(1, items / (threads_ * kChunksPerThread));
  std::exception_ptr failure;
#pragma omp parallel for num_threads(static_cast<int>(threads_)) schedule(dynamic) default(none) \
    shared(items, chunk, work, failure)
  for (std::size_t first = 0; first < items; first += chunk) {
    try {
      work(static_cast<std::size_t>(omp_get_thread_num()), first, std::min(items, first + chunk));
    } catch (...) {
#pragma omp critical(skua_team_failure)
      failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

std::size_t thread_count(unsigned wanted) {
  return wanted > 0 ? wanted : static_cast<std::size_t>(omp_get_max_threads());
}

}  // namespace skua::search
