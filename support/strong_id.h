#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <utility>
#include <vector>

namespace skua {

/// Ids are scoped enums without enumerators, so one kind never converts to another.
template <class Id>
concept StrongId = std::is_enum_v<Id>;

template <StrongId Id>
constexpr std::size_t index(Id id) {
  return static_cast<std::size_t>(id);
}

/// The ids from 0 up to a count, for range-based loops.
template <StrongId Id>
class IdRange {
 public:
  struct Iterator {
    std::size_t position;
    Id operator*() const { return static_cast<Id>(position); }
    Iterator& operator++() {
      ++position;
      return *this;
    }
    bool operator==(const Iterator&) const = default;
  };

  explicit IdRange(std::size_t count) : count_(count) {}
  Iterator begin() const { return {0}; }
  Iterator end() const { return {count_}; }

 private:
  std::size_t count_;
};

/// A vector that only one kind of id can index.
template <StrongId Id, class T>
class IdVector {
 public:
  IdVector() = default;
  explicit IdVector(std::size_t count, const T& value = T{}) : items_(count, value) {}

  Id add(T item) {
    items_.push_back(std::move(item));
    return static_cast<Id>(items_.size() - 1);
  }
  void reserve(std::size_t count) { items_.reserve(count); }
  /// Drops the items from this place on.
  void truncate(std::size_t count) {
    items_.erase(items_.begin() + static_cast<std::ptrdiff_t>(count), items_.end());
  }
  decltype(auto) operator[](Id id) { return items_[index(id)]; }
  decltype(auto) operator[](Id id) const { return items_[index(id)]; }

  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  IdRange<Id> ids() const { return IdRange<Id>(items_.size()); }
  auto begin() { return items_.begin(); }
  auto end() { return items_.end(); }
  auto begin() const { return items_.begin(); }
  auto end() const { return items_.end(); }
  bool operator==(const IdVector&) const = default;

 private:
  std::vector<T> items_;
};

}  // namespace skua
