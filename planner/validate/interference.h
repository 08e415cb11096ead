#pragma once

#include <deque>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "planner/validate/dependency.h"
#include "planner/validate/judge.h"

namespace skua::validation {

/// Remembers the latest actions, to find two that are too close for their order not to matter.
class InterferenceCheck {
 public:
  struct Occurrence {
    std::string name;
    double time = 0;
    bool is_timed_effect = false;
    std::optional<std::size_t> step = std::nullopt;
  };

  InterferenceCheck(const World& world, double epsilon, double slack)
      : world_(world), epsilon_(epsilon), slack_(slack) {}

  /// `judge` is for the state before the happening. An end does not interfere with `own_start` at the same
  /// instant. Throws Failure.
  void add(const Occurrence& happening, const Test& condition, const Change& change, const Judge& judge,
           std::string_view own_start = {});

  std::vector<Dependency>* log =
      nullptr;  ///< If set, it gets each clash at any distance, and none is a failure.

 private:
  /// Sorted lists. An increase commutes with another, so it is no assignment.
  struct Touches : Occurrence {
    std::vector<FactSlot> tested{}, added{}, removed{};
    std::vector<FluentSlot> read{}, updated{}, assigned{};
  };

  enum class Use : std::uint8_t { tested, added, removed, read, updated, assigned };

  template <class Visit>
  static void for_each_use(const Touches& touches, const Visit& visit);
  void forget_before(double time);
  /// The recent happenings that would interfere with this one if they met, in order.
  std::vector<std::size_t> rivals_of(const Touches& touches) const;
  void compare_with_recent(const Touches& touches, std::string_view own_start);
  double least_distance(const Occurrence& one, const Occurrence& other) const;
  void note_reads(const Test& test, Touches& touches) const;
  std::string find_clash(const Touches& writer, const Touches& other) const;

  const World& world_;
  double epsilon_;
  double slack_;
  std::deque<Touches> recent_;
  std::size_t forgotten_ = 0;  ///< Happenings are numbered as they come, so this is the first of `recent_`.
  std::set<std::tuple<Use, std::size_t, std::size_t>> uses_;  ///< With the slot and the happening.
};

}  // namespace skua::validation
