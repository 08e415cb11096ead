#pragma once

#include <cstddef>

namespace skua {

#ifdef _WIN32
inline constexpr bool kIsWindows = true;
#else
inline constexpr bool kIsWindows = false;
#endif

/// Of the whole machine, whatever share of it this process has been given.
std::size_t machine_memory_bytes();
std::size_t machine_cores();

/// A small page for each fault of this process so far. A huge page is one fault too.
std::size_t faulted_bytes();

}  // namespace skua
