#include "agent/birds/skua/repair.h"

#include <algorithm>

#include <Eigen/Cholesky>
#include <fmt/core.h>

#include "agent/birds/aiming.h"
#include "agent/birds/rehearsal.h"
#include "physics/birds/view/observation.h"

namespace skua::birds {
namespace {

constexpr std::size_t kFewestDots = 5;
/// A change must be this many standard errors, and this large a share.
constexpr double kSureErrors = 5;
constexpr double kLeastChange = 0.01;
/// A short flight may fit well by luck, so a dot is taken to be off by at least this: if exact, and if in
/// pixels.
constexpr double kLeastDotErrorU = 0.002;
constexpr double kLeastRoughDotErrorU = 0.02;
/// In the square root of the number of blocks broken, from an exact scene and from a coarse one.
constexpr double kCountTolerance = 1.5;
constexpr double kRoughCountTolerance = 3.5;

/// Least squares, with the standard error of each unknown.
template <int Unknowns>
class LinearFit {
 public:
  using Row = Eigen::Matrix<double, Unknowns, 1>;

  void add(const Row& row, double value) {
    normal_ += row * row.transpose();
    moments_ += row * value;
    squares_ += value * value;
    ++rows_;
  }
  Row solution() const { return normal_.ldlt().solve(moments_); }
  double error(int unknown, double least_noise) const {
    const double variance = std::max(0.0, squares_ - solution().dot(moments_)) / (rows_ - Unknowns);
    return std::max(std::sqrt(variance), least_noise) *
           std::sqrt(normal_.ldlt().solve(Row::Unit(unknown))[unknown]);
  }

 private:
  Eigen::Matrix<double, Unknowns, Unknowns> normal_ = decltype(normal_)::Zero();
  Row moments_ = Row::Zero();
  double squares_ = 0;
  int rows_ = 0;
};

double bounded(double factor) {
  return std::clamp(std::round(factor * 1e4) / 1e4, 0.1, 10.0);
}

}  // namespace

ModelRepair::ModelRepair(const Rules& told, Perturbation beliefs)
    : told_(told), beliefs_(beliefs), rules_(perturbed(told, beliefs)) {}

void ModelRepair::believe(const Perturbation& beliefs) {
  beliefs_ = {bounded(beliefs.gravity), bounded(beliefs.launch), bounded(beliefs.strength)};
  rules_ = perturbed(told_, beliefs_);
}

std::string ModelRepair::check_flight(const Scene& before, const Shot& shot, const std::vector<Point>& dots) {
  // Over a network, a part pull is rounded to pixels.
  if (dots.size() < kFewestDots || shot.power < 1) return "";
  const Ballistics ballistics(before, rules_);
  const Point velocity = ballistics.velocity(shot, 0);
  // The unknowns are the shares by which speed and gravity are off, and the shift that noise gives every dot.
  LinearFit<4> fit;
  double miss_u = 0;
  for (std::size_t i = 0; i < dots.size(); ++i) {
    const double time_s = static_cast<double>((i + 1) * kStepsBetweenDots) * rules_.world.step_s;
    const Point expected = ballistics.position(shot, time_s);
    const double fall_u = expected.y - ballistics.position(shot, 0).y - velocity.y * time_s;
    const Point miss = dots[i] - expected;
    fit.add({velocity.x * time_s, 0, 1, 0}, miss.x);
    fit.add({velocity.y * time_s, fall_u, 0, 1}, miss.y);
    miss_u = std::max(miss_u, miss.length());
  }
  const double least_error_u = is_approximate(before, rules_) ? kLeastRoughDotErrorU : kLeastDotErrorU;
  const auto factor = [&](int unknown) {
    const double change = fit.solution()[unknown];
    return std::abs(change) > std::max(kLeastChange, kSureErrors * fit.error(unknown, least_error_u))
               ? 1 + change
               : 1;
  };
  const double launch = factor(0);
  const double gravity = factor(1);
  // Dots that come at another interval lie on the same curve, which is no reason to doubt the rules.
  if (launch <= 0 || gravity <= 0 || std::abs(gravity / (launch * launch) - 1) < kLeastChange) return "";
  believe({beliefs_.gravity * gravity, beliefs_.launch * launch, beliefs_.strength});
  return fmt::format(
      "The bird flew up to {:.2f} units from where it was expected. Gravity is now taken as {:.3f} times the "
      "rules', and launch speed as {:.3f} times.",
      miss_u, beliefs_.gravity, beliefs_.launch);
}

std::string ModelRepair::check_outcome(const Scene& before, const Shot& shot, const Scene& after,
                                       unsigned threads, const std::stop_token& stop) {
  const auto blocks_in = [](const Scene& scene) {
    return static_cast<double>(scene.all(Category::block).size());
  };
  const double seen = blocks_in(before) - blocks_in(after);
  const auto broken_if = [&](double factor, std::size_t repeats) {
    const Rules rules = perturbed(rules_, {.strength = factor});
    const Rebuilt stage = rebuild(before, rules);
    std::vector<Shot> shots(repeats, shot);
    for (std::size_t i = 0; i < repeats; ++i)
      shots[i].angle_deg +=
          (stage.is_approximate ? 0.3 : 0.03) * std::ceil(static_cast<double>(i) / 2) * (i % 2 == 0 ? 1 : -1);
    std::vector<double> counts;
    for (const Trial& trial : rehearse(stage.world, shots, threads, stop)) {
      counts.push_back(blocks_in(before) - blocks_in(trial.after.scene()));
    }
    return counts;
  };
  // A collapse is chaotic, so only a count that is far from every rehearsal is a mismatch.
  const double tolerance = is_approximate(before, rules_) ? kRoughCountTolerance : kCountTolerance;
  const auto is_near = [&](double count) {
    return std::abs(std::sqrt(seen + 1) - std::sqrt(count + 1)) < tolerance;
  };
  if (is_near(broken_if(1, 1).front())) return "";
  const std::vector<double> expected = broken_if(1, 8);
  const auto [least, most] = std::ranges::minmax(expected);
  if (std::ranges::any_of(expected, is_near) || (seen > least && seen < most)) return "";

  // The root of the count is about linear in the logarithm of the strength.
  LinearFit<2> fit;
  for (const double factor : {0.25, 0.5, 1.0, 2.0, 4.0}) {
    for (const double count : broken_if(factor, 2)) fit.add({1, std::log(factor)}, std::sqrt(count + 1));
  }
  const double slope = fit.solution()[1];
  if (slope > -3 * fit.error(1, 0.1)) return "";
  const double factor = std::clamp(std::exp((std::sqrt(seen + 1) - fit.solution()[0]) / slope), 0.25, 4.0);
  if (std::ranges::none_of(broken_if(factor, 2), is_near)) return "";
  believe({beliefs_.gravity, beliefs_.launch, beliefs_.strength * factor});
  return fmt::format(
      "The shot broke {} blocks, where from {} to {} were expected. Their strength is now taken as {:.2f} "
      "times the rules'.",
      seen, least, most, beliefs_.strength);
}

}  // namespace skua::birds
