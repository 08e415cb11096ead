#include "planner/validate/zeros.h"

#include <boost/math/tools/toms748_solve.hpp>

#include "planner/validate/enclosure.h"

namespace skua::validation {
namespace {

constexpr int kMostPieces = 2000;

class ZeroSearch {
 public:
  ZeroSearch(const Test& comparison, const Motion& motion, std::vector<double>& times)
      : comparison_(comparison),
        motion_(motion),
        tolerance_(comparison.tolerance_in(*motion.values)),
        times_(times) {}

  /// Returns how far it has come.
  double search(double from, double to) {
    if (++pieces_ > kMostPieces) return from;
    if (settle(enclose(comparison_, motion_, from, to), from, to)) return to;
    constexpr double kNarrowest = 1e-12;
    if (to - from <= std::max(kNarrowest, 1e-15 * to)) {
      times_.push_back(to);
      return to;
    }
    const double middle = (from + to) / 2;
    const double reached = search(from, middle);
    return reached < middle ? reached : search(middle, to);
  }

 private:
  struct Point {
    double time;
    double value;
    double slope;
  };

  Point at(double time) const {
    const Enclosure point = enclose(comparison_, motion_, time, time);
    return {time, point.value, point.slope};
  }

  bool is_near(double value) const { return std::abs(value) <= tolerance_; }

  /// False if the piece has to be split.
  bool settle(const Enclosure& difference, double from, double to) {
    if (difference.is_constant || difference.values.empty()) return true;
    if (!difference.is_whole) return false;
    if (difference.values.least_magnitude() > tolerance_) return true;
    const bool is_monotone = difference.slopes.low >= 0 || difference.slopes.high <= 0;
    const bool stays_near = is_near(difference.values.largest_magnitude());
    if (is_monotone || stays_near) {
      const Point start = at(from);
      const Point end = at(to);
      // Past a corner it may lie on its boundary, and then the time that matters is the corner's.
      if (!difference.is_gentle && !stays_near && is_near(end.value) && end.slope == 0) return false;
      follow(start, end);
      return true;
    }
    if (difference.bends.contains(0)) return false;
    Point start = at(from);
    const Point end = at(to);
    if (have_opposite_signs(start.slope, end.slope)) {
      const Point turn = at(solve(start, end, &Point::slope, 0));
      follow(start, turn);
      start = turn;
    }
    follow(start, end);
    return true;
  }

  static bool have_opposite_signs(double a, double b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

  double solve(const Point& from, const Point& to, double Point::*part, double level) const {
    if (!(from.time < to.time)) return to.time;
    std::uintmax_t iterations = 100;
    const auto [low, high] = boost::math::tools::toms748_solve(
        [&](double time) { return at(time).*part - level; }, from.time, to.time, from.*part - level,
        to.*part - level, boost::math::tools::eps_tolerance<double>(), iterations);
    return (low + high) / 2;
  }

  /// Along a piece with at most one crossing that matters.
  void follow(const Point& from, const Point& to) {
    const double length = to.time - from.time;
    if (have_opposite_signs(from.value, to.value)) return times_.push_back(solve(from, to, &Point::value, 0));
    const bool touches = is_near(to.value) && (to.value == 0 || is_near(to.slope * length));
    if (touches && !(is_near(from.value) && from.time > 0 && was_touching_)) times_.push_back(to.time);
    was_touching_ = touches;
    // It may leave its boundary at a corner, or creep off it too slowly for that to be seen at the time.
    const double clear = std::copysign(2 * tolerance_, to.value);
    if (is_near(from.value) && (from.time > 0 || is_near(from.slope)) && !is_near(to.value))
      times_.push_back(have_opposite_signs(from.value - clear, to.value - clear)
                           ? solve(from, to, &Point::value, clear)
                           : to.time);
  }

  const Test& comparison_;
  const Motion& motion_;
  double tolerance_;
  std::vector<double>& times_;
  int pieces_ = 0;
  bool was_touching_ = false;
};

}  // namespace

double append_zeros(const Test& comparison, const Motion& motion, double from, double to,
                    std::vector<double>& times) {
  return ZeroSearch(comparison, motion, times).search(from, to);
}

}  // namespace skua::validation
