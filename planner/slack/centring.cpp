// Sequential linear programming in a trust region. It makes the most of the least clearance, with each
// clearance measured as the time by which the steps may be off before it is gone.

#include "planner/slack/centring.h"

#include <algorithm>

#include "planner/lp/linear_program.h"
#include "planner/slack/gauge.h"
#include "planner/slack/spacing.h"

namespace skua::slack {
namespace {

class Centring {
 public:
  Centring(const Latitude& latitude, const pddl::Plan& plan, std::span<const Delays> trials,
           std::size_t& runs_left, const Budget& budget)
      : latitude_(latitude),
        plan_(plan),
        trials_(trials),
        runs_left_(runs_left),
        rehearsal_(latitude, budget),
        gauge_(latitude, plan, budget),
        reach_(std::max(latitude.reach(plan), latitude.time.epsilon)),
        grain_(std::pow(10, std::floor(std::log10(reach_ / 100)))),
        radius_(4 * reach_),
        unknowns_(plan.steps.size()) {
    for (const pddl::PlanStep& step : plan.steps) {
      const bool is_chosen = step.duration && !latitude.play_of(step).is_fixed;
      end_unknowns_.push_back(is_chosen ? unknowns_++ : end_unknowns_.size());
    }
    if (ends_in_wait(plan)) finish_unknown_ = unknowns_++;
  }

  std::optional<pddl::Plan> run() && {
    constexpr int kMostRounds = 10;
    for (int round = 0; round < kMostRounds && linearise() && improve(); ++round) {
      if (least_clearance_ >= wanted() / 2) break;
    }
    return least_clearance_ > -pddl::kTimeTolerance ? std::optional(std::move(plan_)) : std::nullopt;
  }

 private:
  /// One comparison in one trial, scaled so that its slopes add up to 1.
  struct Row {
    std::size_t trial;
    std::size_t place;
    double scale;
    double clearance;
    std::vector<double> slopes;
  };
  /// By trial, then by comparison.
  using Clearances = std::vector<std::vector<double>>;

  double wanted() const { return reach_ / 4; }
  bool is_of_duration(const Row& row) const { return row.place < gauge_.duration_bounds(); }

  pddl::Plan moved(const std::vector<double>& shifts) const {
    pddl::Plan plan = plan_;
    for (std::size_t i = 0; i < plan.steps.size(); ++i) {
      pddl::PlanStep& step = plan.steps[i];
      step.time = std::max(0.0, pddl::round_time(step.time + shifts[i]));
      if (step.duration)
        step.duration =
            std::max(0.0, pddl::round_time(*step.duration + shifts[end_unknowns_[i]] - shifts[i]));
    }
    const double finish = finish_unknown_ ? plan_.end_time.value_or(0) + shifts[*finish_unknown_] : 0;
    plan.end_time = std::max(pddl::last_end_of(plan), pddl::round_time(finish));
    return plan;
  }

  std::optional<Clearances> measure(const pddl::Plan& plan) {
    if (runs_left_ < trials_.size()) return std::nullopt;
    runs_left_ -= trials_.size();
    Clearances all;
    for (const Delays& delays : trials_) {
      std::optional<std::vector<double>> clearances = gauge_.clearances(rehearsal_.carried_out(plan, delays));
      if (!clearances) return std::nullopt;
      all.push_back(std::move(*clearances));
    }
    return all;
  }

  bool linearise() {
    if (runs_left_ < (unknowns_ + 2) * trials_.size()) return false;
    const std::optional<Clearances> here = measure(plan_);
    if (!here) return false;
    rows_.clear();
    for (std::size_t trial = 0; trial < here->size(); ++trial) {
      for (std::size_t place = 0; place < (*here)[trial].size(); ++place) {
        if (std::isfinite((*here)[trial][place]))
          rows_.push_back({trial, place, 0, (*here)[trial][place], {}});
      }
    }
    for (std::size_t unknown = 0; unknown < unknowns_; ++unknown) {
      if (!add_slopes(unknown)) return false;
    }
    std::erase_if(rows_, [](const Row& row) { return row.scale == 0; });
    for (Row& row : rows_) {
      row.clearance /= row.scale;
      for (double& slope : row.slopes) slope /= row.scale;
    }
    least_clearance_ = least_of(*here);
    return true;
  }

  bool add_slopes(std::size_t unknown) {
    constexpr double kNoise = 1e-9;
    // Less than epsilon, so that no two happenings change places.
    const double step = std::max(10 * pddl::kTimeTolerance, std::min(grain_, latitude_.time.epsilon / 4));
    std::vector<double> shifts(unknowns_);
    shifts[unknown] = step;
    const std::optional<Clearances> there = measure(moved(shifts));
    if (!there) return false;
    for (Row& row : rows_) {
      const double change = (*there)[row.trial][row.place] - row.clearance;
      const bool is_real = std::isfinite(change) && std::abs(change) > kNoise * (1 + std::abs(row.clearance));
      row.scale += std::abs(row.slopes.emplace_back(is_real ? change / step : 0));
    }
    return true;
  }

  double least_of(const Clearances& clearances) const {
    double least = wanted();
    for (const Row& row : rows_) {
      const double clearance = clearances[row.trial][row.place] / row.scale;
      if (!is_of_duration(row) || clearance < -grain_) least = std::min(least, clearance);
    }
    return least;
  }

  /// Takes a step, in a smaller region each time that the linear model misleads.
  bool improve() {
    const std::vector<Separation> separations =
        separations_of(latitude_, plan_, dependencies_of(latitude_, plan_, rehearsal_.checker));
    for (; radius_ >= grain_; radius_ /= 4) {
      const std::optional<std::vector<double>> shifts = best_shifts(separations);
      if (!shifts) return false;
      pddl::Plan plan = moved(*shifts);
      if (plan == plan_) return false;
      const std::optional<Clearances> clearances = measure(plan);
      if (!clearances || least_of(*clearances) <= least_clearance_) continue;
      least_clearance_ = least_of(*clearances);
      plan_ = std::move(plan);
      radius_ *= 2;
      return true;
    }
    return false;
  }

  std::optional<std::vector<double>> best_shifts(const std::vector<Separation>& separations) {
    constexpr double kCostOfMoving = 1e-4;
    lp::Program program;
    // A shift is one column less the next.
    for (std::size_t i = 0; i < unknowns_; ++i) {
      program.add_column(0, radius_, kCostOfMoving);
      program.add_column(0, i < plan_.steps.size() ? std::min(radius_, plan_.steps[i].time) : radius_,
                         kCostOfMoving);
    }
    const lp::Column least = program.add_column(-HUGE_VAL, wanted(), -1);
    std::vector<lp::Term> terms;
    const auto add_term = [&](std::size_t unknown, double factor) {
      if (factor == 0) return;
      terms.push_back({static_cast<lp::Column>(2 * unknown), factor});
      terms.push_back({static_cast<lp::Column>(2 * unknown + 1), -factor});
    };
    const auto add_point = [&](const Separation::End& point, double factor) {
      if (point.step) add_term(point.is_end ? end_unknowns_[*point.step] : *point.step, factor);
    };
    // With bounds on the grain, rounding all shifts in the same way keeps their differences within them.
    const auto on_grain = [&](double bound) { return grain_ * std::ceil(bound / grain_ - 1e-3); };
    for (const auto& [earlier, later, lead] : separations) {
      if (lead < -2 * radius_) continue;
      add_point(later, 1);
      add_point(earlier, -1);
      program.add_row(std::exchange(terms, {}), on_grain(lead));
    }
    for (const Row& row : rows_) {
      if (row.clearance > radius_ + wanted()) continue;
      for (std::size_t i = 0; i < unknowns_; ++i) add_term(i, row.slopes[i]);
      if (!is_of_duration(row)) terms.push_back({least, -1});
      program.add_row(std::exchange(terms, {}), -row.clearance);
    }
    Work work = 0;
    const std::optional<lp::Solution> solution = solver_.solve(program, work);
    if (!solution) return std::nullopt;
    std::vector<double> shifts;
    for (std::size_t i = 0; i < unknowns_; ++i) {
      const double shift = solution->values[static_cast<lp::Column>(2 * i)] -
                           solution->values[static_cast<lp::Column>(2 * i + 1)];
      shifts.push_back(grain_ * std::floor(shift / grain_ + 0.49));
    }
    return shifts;
  }

  const Latitude& latitude_;
  pddl::Plan plan_;
  std::span<const Delays> trials_;
  std::size_t& runs_left_;
  Rehearsal rehearsal_;
  Gauge gauge_;
  lp::Solver solver_;
  double reach_;
  double grain_;  ///< Times move by multiples of it.
  double radius_;
  std::size_t
      unknowns_;  ///< The shifts of the starts, of the ends that the plan chooses, and of its own end.
  std::vector<std::size_t> end_unknowns_;
  std::optional<std::size_t> finish_unknown_;
  std::vector<Row> rows_;
  double least_clearance_ = -HUGE_VAL;
};

}  // namespace

std::optional<pddl::Plan> centred(const Latitude& latitude, const pddl::Plan& plan,
                                  std::span<const Delays> trials, std::size_t& runs_left,
                                  const Budget& budget) {
  return Centring(latitude, plan, trials, runs_left, budget).run();
}

}  // namespace skua::slack
