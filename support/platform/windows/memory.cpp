#include "support/platform/memory.h"

#include <cstdlib>
#include <new>

#include <windows.h>
// It needs windows.h.
#include <psapi.h>

#include "support/platform/machine.h"

namespace skua {
namespace {

constexpr std::size_t kPageBytes = 4096;
constexpr std::size_t kSmallestMappingBytes = std::size_t{64} << 10;

PROCESS_MEMORY_COUNTERS own_memory() {
  PROCESS_MEMORY_COUNTERS counters{};
  ::GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof counters);
  return counters;
}

}  // namespace

std::size_t machine_memory_bytes() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  ::GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

std::size_t machine_cores() {
  return ::GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

std::size_t faulted_bytes() {
  return own_memory().PageFaultCount * kPageBytes;
}

std::size_t resident_bytes() {
  return own_memory().WorkingSetSize;
}

std::size_t default_memory_limit_bytes() {
  return machine_memory_bytes() / 4 * 3;
}

void* allocate_pages(std::size_t bytes) {
  void* const pages = bytes < kSmallestMappingBytes
                          ? std::calloc(bytes, 1)
                          : ::VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (pages == nullptr) throw std::bad_alloc();
  return pages;
}

void release_pages(void* pages, std::size_t bytes) {
  if (bytes < kSmallestMappingBytes) {
    std::free(pages);
  } else {
    ::VirtualFree(pages, 0, MEM_RELEASE);
  }
}

}  // namespace skua
