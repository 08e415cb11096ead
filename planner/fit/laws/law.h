#pragma once

// What a law for the missing part of some rates is made of, and how it is written.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace skua::fitting {

/// A function of one quantity v, with up to two numbers a and b.
enum class Shape : std::uint8_t {
  flag,            ///< v, which counts how often a condition holds.
  proportion,      ///< v
  line,            ///< v - a
  square,          ///< v^2
  signed_square,   ///< v |v|
  cube,            ///< v^3
  root,            ///< The root of v, where v is positive.
  inverse,         ///< v^-b, for a v that is always positive.
  excess,          ///< b (v - a), where that is positive. b is 1 or -1.
  root_of_excess,  ///< The root of v - a, where that is positive.
  decay,           ///< exp(b (v - a))
  wave,            ///< sin(a v + b)
  bump,            ///< exp(-((v - a) / b)^2)
  range,           ///< 1 from a to b, of which one may be infinite.
};

// A cost is twice the negative logarithm of a prior chance, so it is what a choice must save in squared
// deviations.

struct Quantity {
  std::string pddl;  ///< An expression, or the condition of a flag.
  std::string name;  ///< In infix.
  std::vector<Shape> shapes{};
  double cost = 2;
  std::size_t scope = 0;
};

/// The objects that some quantities are about. Scope 0 is part of every process, and a term has at most one
/// other.
struct Scope {
  std::string parameters{};
  std::string condition{};
  std::string words{};
};

struct Rate {
  std::string fluent;
  std::string name;
  double scale = 1;  ///< A rate of about this size would be large.
};

/// The rates that a term changes together. Drag, for one, changes each part of a velocity by that part.
struct Direction {
  struct Part {
    std::size_t rate = 0;
    std::optional<std::size_t> quantity = std::nullopt;
    double sign = 1;
  };
  std::vector<Part> parts{};
  std::vector<std::size_t> reads{};  ///< The quantities of its factors.
  double cost = 8;
  std::size_t scope = 0;
  /// If set, it has no parts, and is a change in one of the constants of a Track.
  std::optional<std::size_t> constant = std::nullopt;
};

/// All the terms that may be tried.
struct Library {
  std::vector<Rate> rates{};
  std::vector<Quantity> quantities{};
  std::vector<Direction> directions{};
  std::vector<Scope> scopes{{}};
  /// Sets of quantities over which a local model may be laid.
  std::vector<std::vector<std::size_t>> charts{};
};

struct Factor {
  Shape shape = Shape::proportion;
  std::size_t quantity = 0;
  double a = 0;
  double b = 0;

  /// 0 for a quantity that has no value.
  double at(double value) const;
  bool is_region() const { return shape == Shape::flag || shape == Shape::range; }
};

struct Term {
  std::size_t direction = 0;
  std::vector<Factor> factors{};
  double coefficient = 0;
  double error = 0;  ///< One standard deviation, if the factors are right.
  /// If not 0, the term is a piece of a local model, and its coefficient is expected to be about this large.
  double spread = 0;
};

using Law = std::vector<Term>;

double cost_of(const Library& library, const Term& term);
std::size_t scope_of(const Library& library, const Term& term);
/// The same for terms that differ only in their numbers.
std::vector<std::size_t> form_of(const Term& term);
bool has_local_model(const Law& law);

/// Processes called STEM-1 and so on, one for each region. Each rate is multiplied by `gain`, if there is
/// one.
std::string write_processes(const Library& library, const Law& law, const std::string& stem,
                            const std::string& gain = "");
/// A phrase for each term, such as "ax += -0.1 * vx where y > 2", and one for all of a local model.
std::vector<std::string> describe(const Library& library, const Law& law);

}  // namespace skua::fitting
