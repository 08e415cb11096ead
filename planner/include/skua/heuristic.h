#pragma once

// Guiding the search with code of your own.

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skua {

/// An object of one World, and the game object that it stands for.
struct Object {
  std::uint32_t id = 0;
  void* game_object = nullptr;

  template <class T>
  T& as() const {
    return *static_cast<T*>(game_object);
  }
  bool operator==(const Object& other) const { return id == other.id; }
};

/// The arguments of a fact or a fluent, as `{a, b}` or a vector. It does not own them.
class Objects : public std::span<const Object> {
 public:
  Objects() = default;
  Objects(const std::initializer_list<Object>& objects) : span(objects.begin(), objects.size()) {}
  Objects(const std::vector<Object>& objects) : span(objects) {}
};

/// A state of the search, as a heuristic sees it. What cannot bear on the goal keeps its initial value.
class SearchState {
 public:
  virtual ~SearchState() = default;
  virtual bool holds(std::string_view fact) const = 0;
  /// Not a number if it has no value.
  virtual double value(std::string_view fluent) const = 0;
  /// The same with the objects of a World.
  virtual bool holds(std::string_view predicate, Objects arguments) const = 0;
  virtual double value(std::string_view function, Objects arguments) const = 0;
};

/// One of skua's by its name, or your own. With several threads, yours is called on all of them at once.
struct Heuristic {
  std::string name{};
  /// The distance to the goal, or infinity for a dead end.
  std::function<double(const SearchState&)> estimate = nullptr;
  /// Whether the automatic search should try this action before the others.
  std::function<bool(const SearchState&, const std::string& action)> prefers = nullptr;
};

std::vector<std::string> heuristic_names();

}  // namespace skua
