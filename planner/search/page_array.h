#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>

#include "support/platform/memory.h"

namespace skua::search {

/// A fixed number of items that start as zero bytes.
template <class T>
  requires std::is_trivially_copyable_v<T>
class PageArray {
 public:
  explicit PageArray(std::size_t count)
      : items_(static_cast<T*>(allocate_pages(count * sizeof(T))), Release{count}) {}

  T& operator[](std::size_t place) const { return items_.get()[place]; }
  std::size_t size() const { return items_.get_deleter().count; }

 private:
  struct Release {
    std::size_t count;
    void operator()(T* items) const { release_pages(items, count * sizeof(T)); }
  };
  std::unique_ptr<T, Release> items_;
};

}  // namespace skua::search
