#pragma once

// A policy as plain data: the move to make in each state from which the goal can be reached.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace skua::policy {

inline constexpr int kFormatVersion = 1;
/// Stands for a fluent without a value, since the rows must have an order.
inline constexpr double kNoValue = -1e308;

/// A place in `Table::choices`.
enum class Choice : std::uint32_t { goal, wait, first_action };

inline void set_bit(std::uint8_t* bits, std::size_t fact, bool truth) {
  bits[fact / 8] |= truth ? 1U << fact % 8 : 0;
}

struct Table {
  struct Fluent {
    std::string name;
    /// A state counts as near a known one if each of its values differs by less than this.
    double spacing = 0;
  };

  std::size_t size() const { return rows.size(); }
  std::size_t fact_bytes() const { return (facts.size() + 7) / 8; }
  std::span<const std::uint8_t> bits_of(std::size_t row) const {
    return {bits.data() + row * fact_bytes(), fact_bytes()};
  }
  std::span<const double> values_of(std::size_t row) const {
    return {values.data() + row * fluents.size(), fluents.size()};
  }
  bool holds(std::size_t row, std::size_t fact) const {
    return (bits_of(row)[fact / 8] >> (fact % 8) & 1) != 0;
  }

  /// Puts the rows in order of their facts and then of their values, which `nearest` needs.
  /// Returns the place that each had before.
  std::vector<std::uint32_t> sort();
  /// The nearest row with the same facts, if any is near. The C file searches in the same way.
  std::optional<std::size_t> nearest(std::span<const std::uint8_t> state_bits,
                                     std::span<const double> state_values) const;

  struct Row {
    Choice choice;
    float cost;  ///< From here to the goal.
  };

  std::string domain;
  std::string problem;
  std::string setting;  ///< A digest of the constants, the timed facts and the goal, which no state shows.
  bool is_discrete = false;
  double delta = 1;
  std::string objective;   ///< What the costs count: "metric", "time" or "actions".
  std::size_t states = 0;  ///< The reachable ones, covered or not.
  std::vector<std::string> facts;
  std::vector<Fluent> fluents;
  std::vector<std::string> choices{"goal",
                                   "wait"};  ///< Then the actions; the end of a durative one is "end (...)".
  std::vector<std::uint8_t> bits;
  std::vector<double> values;
  std::vector<Row> rows;
};

}  // namespace skua::policy
