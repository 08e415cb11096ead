#pragma once

#include "planner/solver/options.h"
#include "planner/subsolvers/subsolver.h"

namespace skua::solver {

/// What to tell the user beside the plan, and above all when there is none.
class Diagnosis {
 public:
  using Searches = std::vector<std::pair<const search::Search*, const model::Grounding*>>;

  Diagnosis(model::Model& model, const Options& options, const Budget& budget)
      : model_(model), options_(options), budget_(budget) {}

  void note(const Report& report);
  void note_faults(const Searches& searches);
  /// Tells the caller how far the largest search has got, for a small share of the work so far.
  void report_impasse(const Searches& searches, Work work_so_far) const;
  /// Notes the parts of the goal that hold in no stored state. A large space is only sampled, because the
  /// time limit may have passed already.
  void examine_goals(const Searches& searches);
  /// For a run that has ended by itself with no plan. Throws InputError if a slip in the files or a fault of
  /// the model may be the cause.
  void throw_errors() const;
  /// After that: the hints that the options ask for. They take a grounding.
  void find_hints(double delta);

  /// For a result with no plan.
  void explain(Result& result) const;
  /// For a result with one.
  void warn(Result& result) const;

 private:
  void report(const search::Search& search, const model::Grounding& source, Work work) const;
  void look_for_closest_plan(double delta) const;

  model::Model& model_;
  const Options& options_;
  const Budget& budget_;
  std::optional<Diagnostic> fault_;
  std::optional<Diagnostic> model_error_;  ///< The validator's, which counts if the search has met no fault.
  /// For each part of the lowered hard goal, whether it was reached.
  std::optional<std::vector<bool>> reached_;
  std::vector<std::string> unreached_goals_;  ///< As the user wrote them.
  std::vector<ValuelessFluent> valueless_;
};

/// The task without these parts of its goal, and without its metric.
pddl::Task without_goals(const pddl::Task& task, const std::vector<std::string>& parts);

Diagnostic describe(const pddl::Task& task, const ground::Task& grounded, dynamics::ModelFault fault);

}  // namespace skua::solver
