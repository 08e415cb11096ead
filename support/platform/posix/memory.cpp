#include "support/platform/memory.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <new>

#ifdef __EMSCRIPTEN__
#include <emscripten/heap.h>
#else
#include <sys/mman.h>
#include <sys/resource.h>
#endif
#ifdef __APPLE__
#include <mach/mach.h>
#endif
#include <unistd.h>

#include "support/platform/cgroup.h"
#include "support/platform/machine.h"

namespace skua {
namespace {

void* allocate_from_heap(std::size_t bytes) {
  void* block = std::calloc(bytes, 1);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

}  // namespace

#ifdef __EMSCRIPTEN__

/// The end of the heap, which moves back only when its last block is freed.
std::size_t resident_bytes() {
  return reinterpret_cast<std::uintptr_t>(::sbrk(0));
}

std::size_t default_memory_limit_bytes() {
  return emscripten_get_heap_max() / 4 * 3;
}

void* allocate_pages(std::size_t bytes) {
  return allocate_from_heap(bytes);
}

void release_pages(void* pages, std::size_t /*bytes*/) {
  std::free(pages);
}

#else

namespace {

constexpr std::size_t kSmallestMappingBytes = std::size_t{64} << 10;
constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

/// A search fills its pages at once, and one fault for each small page would take a quarter of its time.
bool takes_huge_pages(std::size_t bytes) {
  return bytes >= kHugePageBytes / 2;
}

std::size_t mapped_bytes(std::size_t bytes) {
  return takes_huge_pages(bytes) ? (bytes + kHugePageBytes - 1) / kHugePageBytes * kHugePageBytes : bytes;
}

std::size_t page_bytes() {
  return static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
}

}  // namespace

std::size_t machine_memory_bytes() {
  return static_cast<std::size_t>(::sysconf(_SC_PHYS_PAGES)) * page_bytes();
}

std::size_t machine_cores() {
  return static_cast<std::size_t>(std::max(1L, ::sysconf(_SC_NPROCESSORS_ONLN)));
}

std::size_t faulted_bytes() {
  rusage usage{};
  ::getrusage(RUSAGE_SELF, &usage);
  return static_cast<std::size_t>(usage.ru_minflt) * page_bytes();
}

std::size_t resident_bytes() {
#ifdef __APPLE__
  mach_task_basic_info facts{};
  mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
  ::task_info(mach_task_self(), MACH_TASK_BASIC_INFO, reinterpret_cast<task_info_t>(&facts), &count);
  return facts.resident_size;
#else
  std::size_t total_pages = 0;
  std::size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
  return resident_pages * page_bytes();
#endif
}

std::size_t default_memory_limit_bytes() {
  return std::min(machine_memory_bytes(), group_limits().memory_bytes.value_or(SIZE_MAX)) / 4 * 3;
}

void* allocate_pages(std::size_t bytes) {
  if (bytes < kSmallestMappingBytes) return allocate_from_heap(bytes);
  int flags = MAP_PRIVATE | MAP_ANONYMOUS;
#ifdef MAP_POPULATE
  if (!takes_huge_pages(bytes)) flags |= MAP_POPULATE;
#endif
  void* pages = ::mmap(nullptr, mapped_bytes(bytes), PROT_READ | PROT_WRITE, flags, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  if (takes_huge_pages(bytes)) ::madvise(pages, mapped_bytes(bytes), MADV_HUGEPAGE);
#endif
  return pages;
}

void release_pages(void* pages, std::size_t bytes) {
  if (bytes < kSmallestMappingBytes) {
    std::free(pages);
  } else {
    ::munmap(pages, mapped_bytes(bytes));
  }
}

#endif

}  // namespace skua
