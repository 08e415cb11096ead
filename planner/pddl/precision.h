#pragma once

// How fine a task's numbers are. A tolerance must absorb rounding, and yet tell apart whatever the task
// itself tells apart, so it follows from the digits that the task was written with.

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "planner/pddl/model.h"

namespace skua::pddl {

/// What may be left out when the values of one fluent are told apart.
struct Grain {
  double tolerance = kTolerance;
  /// Every value is a multiple of a unit well above the tolerance, so closer values differ only by rounding.
  bool is_exact = false;
  bool operator==(const Grain&) const = default;
};

class Precision {
 public:
  explicit Precision(const Task& task);

  /// The comparison must outlive this, and use only the task's functions.
  Tolerance of(const Condition& comparison);
  Grain of(FunctionId function) const;
  /// For telling two values of the expression apart.
  double tolerance_of(const Expression& expression) const;

 private:
  enum class Origin : std::uint8_t {
    decimal,   ///< Sums and products of short decimals.
    measured,  ///< Some given number has so many digits that it was itself computed.
    dense,     ///< Quotients, functions, or products without end: any value may come up.
    flowing,   ///< It depends on the time, so it is known only as well as the time is.
  };
  /// What is known of all the values of a function or an expression.
  struct Digits {
    Origin origin = Origin::decimal;
    int given_places = 0;  ///< After the point, in the finest given number that bears on it.
    int places = 0;        ///< The same, with products counted.
    int whole_digits = 0;  ///< Before the point, in the largest given number.

    bool absorb(const Digits& other);
  };
  struct Function {
    Digits digits;
    bool is_static = true;
    std::vector<double> levels;  ///< The short numbers that it starts at or is set to.
    /// The fastest of its rates, if all of them are given numbers.
    double fastest_rate = 0;
  };

  static Digits digits_of(double number);
  static Digits combine(Operation operation, Digits left, const Digits& right);
  Digits digits_of(const Expression& expression) const;
  Digits digits_after(const Effect& update) const;
  void note_given(const Effect& update);
  void note_thresholds(const Condition& comparison);
  void propagate(const std::vector<const Effect*>& updates);
  void collect_levels(const Expression& expression, std::vector<double>& levels) const;
  double flowing_tolerance(const Expression& left, const Expression& right, const Digits& digits) const;
  Tolerance between(const Expression& left, const Expression& right) const;
  bool is_given(const Expression& expression) const;

  bool has_time_;
  IdVector<FunctionId, Function> functions_;
  std::unordered_map<const Condition*, Tolerance> known_;
};

}  // namespace skua::pddl
