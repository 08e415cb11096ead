#include "support/platform/threads.h"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace skua {

#ifdef _OPENMP

void spread_over_threads(std::size_t threads, std::size_t items,
                         const std::function<void(std::size_t, std::size_t)>& work) {
#pragma omp parallel for num_threads(static_cast<int>(threads)) schedule(dynamic) default(none) \
    shared(items, work)
  for (std::size_t item = 0; item < items; ++item) work(static_cast<std::size_t>(omp_get_thread_num()), item);
}

std::size_t available_threads() {
  return static_cast<std::size_t>(omp_get_max_threads());
}

void end_idle_threads() {
  omp_pause_resource_all(omp_pause_hard);
}

#else

void spread_over_threads(std::size_t /*threads*/, std::size_t items,
                         const std::function<void(std::size_t, std::size_t)>& work) {
  for (std::size_t item = 0; item < items; ++item) work(0, item);
}

std::size_t available_threads() {
  return 1;
}

void end_idle_threads() {}

#endif

}  // namespace skua
