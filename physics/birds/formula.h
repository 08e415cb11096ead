#pragma once

// Infix arithmetic that a user has written, for forces and for the paths of platforms.

#include <memory>
#include <string_view>

#include "physics/birds/geometry.h"

namespace skua::birds {

/// What a formula may read.
struct Instant {
  double time_s = 0;
  Point position{};
  Point velocity{};
};

/// Copies share one parser, and may be used on any thread.
class Formula {
 public:
  enum class Reads { time, motion };

  /// One that was not given, which is 0.
  Formula() = default;
  /// Throws std::invalid_argument, which names the cause.
  Formula(std::string_view text, Reads reads);

  bool is_given() const { return parser_ != nullptr; }
  std::string_view text() const;
  /// From -1000 to 1000, and 0 where the formula has no value.
  double at(const Instant& instant) const;
  bool operator==(const Formula& other) const { return text() == other.text(); }

 private:
  struct Parser;
  std::shared_ptr<Parser> parser_;
};

struct VectorFormula {
  Formula x{};
  Formula y{};
  bool operator==(const VectorFormula&) const = default;

  bool is_given() const { return x.is_given() || y.is_given(); }
  Point at(const Instant& instant) const { return {x.at(instant), y.at(instant)}; }
};

}  // namespace skua::birds
