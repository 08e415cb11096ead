#pragma once

// What a scheduler must know of an operator: what it touches, how long it lasts, and when it may happen.

#include <cstdint>
#include <optional>
#include <vector>

#include "planner/ground/formulas.h"

namespace skua::ground {

enum class TimingId : std::uint32_t {};
enum class WindowsId : std::uint32_t {};

/// What an action touches as written, before any folding, which decides whether two actions interfere.
/// Adds commute with adds, and removes with removes; increases count as adds, and assignments as both.
struct Footprint {
  using Variable = std::uint32_t;
  std::vector<Variable> reads;
  std::vector<Variable> adds;
  std::vector<Variable> removes;
  bool reads_everything = false;
};

inline Footprint::Variable variable_of(FactId fact) {
  return static_cast<Footprint::Variable>(2 * index(fact));
}
inline Footprint::Variable variable_of(FluentId fluent) {
  return static_cast<Footprint::Variable>(2 * index(fluent) + 1);
}

/// A use of a variable that can change what a plan does, and so decides the order of two happenings. To read
/// a fluent is to need it both ways; increases count as adds, and assignments as both.
struct Touch {
  /// Each mode for "true" is followed by its twin for "false".
  enum class Mode : std::uint8_t {
    needs_true,
    needs_false,
    adds,
    removes,
    holds_true,  ///< An invariant begins.
    holds_false,
    releases_true,  ///< An invariant ends.
    releases_false,
  };
  Footprint::Variable variable;
  Mode mode;

  bool writes() const { return mode == Mode::adds || mode == Mode::removes; }
  auto operator<=>(const Touch&) const = default;
};

using Touches = std::vector<Touch>;

/// A stretch of time in which a literal holds that only timed effects change. Either bound may be infinite.
struct Window {
  double opens;
  double closes;
};

struct WindowNeed {
  enum class When : std::uint8_t { at_start, over_all, at_end };
  WindowsId windows;
  When when;
};

struct Timing {
  enum class Part : std::uint8_t {
    instant,
    whole,  ///< A durative action as one move.
    start,
    end,
    timed,  ///< The timed effects of one instant.
  };
  Part part = Part::instant;
  std::uint32_t activity = 0;  ///< The same for a start and its end.
  /// Bounds on the duration, in the state before the operator. For a timed effect, both are its time.
  std::optional<ExpressionId> shortest = std::nullopt;
  std::optional<ExpressionId> longest = std::nullopt;

  // An end has none of these, since its start has them.
  ConditionId invariant = kTrue;  ///< Of a start: it must hold until the end.
  Touches at_start{};
  Touches at_end{};
  Footprint end_footprint{};
  std::vector<WindowNeed> windows{};
};

}  // namespace skua::ground
