#include "planner/search/page_array.h"

#include <cstdlib>
#include <new>

#include <sys/mman.h>

namespace skua::search {
namespace {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

}  // namespace

void* allocate_pages(std::size_t bytes) {
  if (bytes < kHugePageBytes) {
    void* block = std::calloc(bytes, 1);
    if (block == nullptr) throw std::bad_alloc();
    return block;
  }
  void* pages = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  ::madvise(pages, bytes, MADV_HUGEPAGE);
#endif
  return pages;
}

void release_pages(void* pages, std::size_t bytes) {
  if (bytes < kHugePageBytes) {
    std::free(pages);
  } else {
    ::munmap(pages, bytes);
  }
}

}  // namespace skua::search
