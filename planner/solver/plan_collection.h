#pragma once

#include <limits>
#include <vector>

#include "planner/solver/solver.h"
#include "planner/validate/validator.h"

namespace skua::solver {

/// The best valid plans so far. Nothing enters without passing the validator.
class PlanCollection {
 public:
  PlanCollection(const pddl::Task& task, const Options& options, const Budget& budget, Statistics& statistics)
      : task_(task), options_(options), budget_(budget), statistics_(statistics) {}

  /// Whether a plan of this cost would be kept.
  bool wants(std::optional<double> cost) const;
  /// False if the validator rejects the plan.
  bool add(const pddl::Plan& plan);
  /// For a guess at a better form of a plan. If it is invalid, the search has lost nothing.
  /// Returns whether it is now the best plan. It then takes the place of the one that was.
  bool add_variant(const pddl::Plan& plan);
  /// A survey meets far more plans than it keeps, so they are validated only once they have been chosen.
  void note_for_survey(const pddl::Plan& plan, std::optional<double> cost);
  void choose_from_survey();

  bool empty() const { return plans_.empty(); }
  const Solution& best() const { return plans_.front(); }
  bool is_full() const { return plans_.size() == options_.plans; }
  bool is_good_enough() const {
    return options_.is_good_enough && !empty() && options_.is_good_enough(plans_.front());
  }
  /// The cost that a plan must beat to be kept.
  const double& bound() const { return bound_; }
  void move_into(Result& result);

  /// The first fault of the model that the validator has met.
  std::optional<Diagnostic> model_error;
  Seconds validation_time{};
  double cost_tolerance = pddl::kTolerance;
  /// Whether a plan was passed over, though it was cheaper, because a later timed effect undoes its goal.
  bool has_passed_over_cheaper() const {
    return !empty() && least_undone_cost_ < cost_of(best()) - cost_tolerance;
  }

 private:
  /// A plan with a lower flaw is better whatever it costs.
  enum class Flaw { none, no_metric, undone_goal };

  validation::Verdict verdict_on(const pddl::Plan& plan) const;
  validation::Verdict judge(const pddl::Plan& plan);
  void insert(const Solution& solution, bool goes_first);
  Flaw flaw_of(const Solution& solution) const;
  bool is_better(const Solution& solution, const Solution& other) const;
  double cost_of(const Solution& solution) const;
  std::optional<Solution> accept(const pddl::Plan& plan, const validation::Verdict& verdict);

  const pddl::Task& task_;
  const Options& options_;
  const Budget& budget_;
  Statistics& statistics_;
  std::vector<Solution> plans_;  ///< Best first.
  std::vector<Solution> surveyed_;
  double least_undone_cost_ = std::numeric_limits<double>::infinity();
  double bound_ = std::numeric_limits<double>::infinity();
};

}  // namespace skua::solver
