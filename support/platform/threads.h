#pragma once

// The threads of OpenMP, or the calling thread alone where the compiler has none.

#include <cstddef>
#include <functional>

namespace skua {

/// Whether std::thread can start one.
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool kHasThreads = false;
#else
inline constexpr bool kHasThreads = true;
#endif

/// Calls `work` with a thread's number and each item. It must not throw.
void spread_over_threads(std::size_t threads, std::size_t items,
                         const std::function<void(std::size_t thread, std::size_t item)>& work);
std::size_t available_threads();
void end_idle_threads();

}  // namespace skua
