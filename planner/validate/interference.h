#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "planner/validate/judge.h"

namespace skua::validation {

/// Remembers the latest actions, to find two that are too close for their order not to matter.
class InterferenceCheck {
 public:
  InterferenceCheck(const World& world, double epsilon);

  /// `judge` is for the state before the happening. An end does not interfere with `own_start` at the same
  /// instant. Throws Failure.
  void add(const std::string& name, double time, bool is_timed_effect, const Test& condition,
           const Change& change, const Judge& judge, std::string_view own_start = {});

 private:
  /// Sorted lists. An increase commutes with another, so it is no assignment.
  struct Touches {
    std::string name;
    double time = 0;
    bool is_timed_effect = false;
    std::vector<FactSlot> tested{}, added{}, removed{};
    std::vector<FluentSlot> read{}, updated{}, assigned{};
  };

  void note_reads(const Test& test, Touches& touches) const;
  std::string find_clash(const Touches& writer, const Touches& other) const;

  const World& world_;
  double epsilon_;
  std::multimap<FactSlot, const Test*> bodies_;
  std::deque<Touches> recent_;
};

}  // namespace skua::validation
