#pragma once

// Solving one task again and again as its initial state and its goal change, without grounding it each time.

#include <map>
#include <set>
#include <tuple>

#include "planner/solver/prepared.h"

namespace skua::solver {

/// The domain, the objects and the metric must be the same in every call.
///
/// Whatever actions can change is kept variable from the start. The rest is folded in, so its first change
/// costs one more grounding, after which it is variable too. A goal of literals can change freely.
class Replanner {
 public:
  Result solve(const pddl::Task& task, const Options& options, const Budget& budget);

  /// Keeps a predicate or a function variable, although no action changes it.
  void open(const std::string& name) { open_.insert(name); }
  /// Keeps a function folded in, even at the price of grounding again whenever it changes.
  void fold(const std::string& name) { folded_.insert(name); }
  /// With the same things open and folded, and nothing grounded.
  Replanner blank_copy() const;
  std::size_t groundings() const { return groundings_; }

 private:
  /// A predicate or a function, then objects.
  using Key = std::vector<std::uint32_t>;
  struct Variable {
    std::optional<std::uint32_t> id;  ///< In the ground task, unless it was folded or cannot matter.
    double base = 0;                  ///< What it was grounded with. A fact is 0 or 1.
    bool is_open = false;
    std::size_t given_in = 0;  ///< The number of the last call whose task mentioned it.
  };
  using Variables = std::map<Key, Variable>;

  void ground(const pddl::Task& task, const Options& options, pddl::Precision& precision,
              const Budget& budget);
  bool set_precision(const pddl::Task& task, pddl::Precision& precision);
  void add_openers(pddl::Task& task);
  bool set_start(const pddl::Task& task);
  bool set_goal(const pddl::Task& task, const Options& options, const Budget& budget);
  static void join_goal_parts(ground::Task& task);

  std::unique_ptr<Prepared> prepared_;
  std::tuple<bool, bool, bool> compiled_for_{};
  std::vector<double> tolerances_;  ///< Of the comparisons, as they were grounded.
  pddl::Condition goal_;
  Variables facts_;
  Variables fluents_;
  IdVector<pddl::PredicateId, bool> is_static_;
  IdVector<pddl::FunctionId, bool> starts_at_zero_;
  std::set<std::string> open_;
  std::set<std::string> folded_;
  std::vector<ground::FactId> settable_facts_;
  std::vector<const Variables::value_type*> folded_truths_;
  std::size_t calls_ = 0;
  std::size_t groundings_ = 0;
};

}  // namespace skua::solver
