#pragma once

// Memory as Linux shows it and hands it out.

#include <cstddef>

namespace skua {

std::size_t resident_bytes();
/// Most of the machine's memory, so that a search gives up before the system has to kill it.
std::size_t default_memory_limit_bytes();

/// Zeroed memory. Large blocks come straight from the system, in huge pages where it has them: search touches
/// memory at random, and page faults would otherwise take a third of its time. Throws std::bad_alloc.
void* allocate_pages(std::size_t bytes);
void release_pages(void* pages, std::size_t bytes);

}  // namespace skua
