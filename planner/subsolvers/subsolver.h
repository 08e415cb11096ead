#pragma once

// A subsolver is one method of finding plans, improving them or bounding their cost. It works in short steps,
// reads a snapshot of the pool, and writes what it finds into its report. It knows no other subsolver.

#include "planner/dynamics/course.h"
#include "planner/model/model.h"
#include "planner/search/beam.h"
#include "planner/search/drivers.h"
#include "planner/subsolvers/parameters.h"
#include "planner/subsolvers/solution.h"
#include "planner/validate/validator.h"

namespace skua::solver {

struct Construction;

struct FoundPlan : Solution {
  /// The moves that it was found by, which spare a subsolver on the same grounding reading the plan.
  const model::Grounding* origin = nullptr;
  std::vector<dynamics::Move> moves{};
  /// It is the draft, validated, and so takes the place of the plan that the draft was made from.
  bool is_draft = false;
  bool is_rough = false;                               ///< Its method is quick rather than sparing.
  std::shared_ptr<const Construction> construction{};  ///< If it was built on timelines.
};

/// A better form of the best plan that only the compiled dynamics have checked. The validator is far slower,
/// so the methods of improvement build on each other's drafts, and only some drafts are validated.
struct Draft {
  dynamics::Course course;
  std::optional<search::Sweep> recipe;  ///< A sweep that has done well on this task.
};

/// No plan costs less than this, unless it was lost in one of these ways. An infinite cost says that there is
/// no plan. The pool trusts it until a valid plan passes it.
struct Bound {
  double cost = 0;
  ground::Losses losses{};
  /// For an infinite cost: what is short, in the user's terms, as a clause with no full stop.
  std::string reason{};
  /// For an infinite cost: some parts of the goal that no plan reaches together, as the user wrote them.
  std::vector<std::string> conflicting_goals{};
};

/// What the pool holds. It does not change while a batch runs.
struct Snapshot {
  Ranking ranking;
  double delta;                    ///< The finest step that has been searched.
  std::vector<FoundPlan> plans{};  ///< The best first.
  std::shared_ptr<const Draft> draft{};
  std::size_t version = 0;   ///< It grows whenever the best plan or the draft changes.
  double bound = -HUGE_VAL;  ///< No valid plan costs less.
};

/// The work of the present phase.
struct Allowance {
  static constexpr Work kEndless = SIZE_MAX;

  Work total = kEndless;
  Work spent = 0;
  Work gained_at = 0;  ///< What had been spent at the last gain worth the name.
  std::size_t expansions_left = SIZE_MAX;

  /// Whether a method that may need this long for a gain should go on.
  bool has_patience(Work patience) const {
    return total == kEndless || spent - gained_at <= std::max(patience, gained_at);
  }
};

/// What a subsolver has found in its present turn.
struct Report {
  std::vector<FoundPlan> plans{};
  std::shared_ptr<const Draft> draft{};
  bool refuses_draft = false;  ///< The validator has found the pool's draft invalid, or no better.
  std::optional<Bound> bound = std::nullopt;
  /// Its search has run out, so there is no more to find at this step. That ends the phase, and proves
  /// nothing.
  bool is_conclusive = false;
  std::optional<double> delta = std::nullopt;  ///< The step of a search that it has begun.
  /// For each part of the goal, whether it may hold at all.
  std::optional<std::vector<bool>> reachable_goals = std::nullopt;
  std::optional<Diagnostic> model_error = std::nullopt;  ///< That the validator has met.
  std::string log{};
  Seconds time_aside{};  ///< Spent on grounding and validation.
};

using Judge = std::function<validation::Verdict(const pddl::Plan&)>;

/// What it refers to outlives the subsolver.
struct Setting {
  model::Model& model;
  const Judge& judge;
  const Snapshot& pool;
  const Allowance& allowance;
  const Budget& budget;
  const Parameters& tuning;
  model::Goal goal = model::Goal::whole;
  /// How many of the best plans a new one competes with: 0 to find any plan, 1 to improve the best, and more
  /// to find alternatives.
  std::size_t plans_wanted = 1;
  unsigned threads = 1;
  std::uint64_t seed = 0;
};

/// Making one is cheap. It grounds what it needs at its first step.
class Subsolver {
 public:
  explicit Subsolver(const Setting& setting) : setting_(setting) {}
  Subsolver(const Subsolver&) = delete;
  Subsolver& operator=(const Subsolver&) = delete;
  virtual ~Subsolver() = default;

  /// Begins a turn of about this much work.
  void begin_turn(Work work);
  /// Goes on with the turn for about this much work. How a turn is cut up makes no difference to what it
  /// finds.
  void advance(Work work);
  bool is_in_turn() const { return is_in_turn_; }
  Work work_left() const { return turn_ends_at_ - std::min(turn_ends_at_, statistics.work); }
  bool wants_turn() const { return !is_finished_ && is_ready(); }
  void finish() { is_finished_ = true; }
  bool is_finished() const { return is_finished_; }
  /// After a step has thrown.
  void abandon() {
    is_finished_ = true;
    is_in_turn_ = false;
  }

  /// Whether it has a turn to take when the phase is over.
  virtual bool wants_last_turn() const { return false; }
  /// Whether it is in the middle of an attempt, by which alone it can be judged.
  virtual bool is_midway() const { return false; }
  /// A factor on its share of the work.
  virtual double urgency() const { return 1; }
  /// Its latest search and what that searched, which tell why there is no plan.
  virtual std::pair<const search::Search*, const model::Grounding*> latest_search() const { return {}; }

  Report report;
  Statistics statistics;  ///< Its work must grow with each step.
  bool is_last_turn = false;

 protected:
  /// Does the smallest piece of work after which it can be left.
  virtual void step() = 0;
  /// Whether it has anything to do as the pool stands.
  virtual bool is_ready() const { return true; }
  virtual void on_turn_begin() {}
  virtual void on_turn_end() {}
  /// Makes the present step the last of its turn.
  void end_turn() { turn_ends_at_ = 0; }

  const model::Grounding& grounding(ground::Encoding encoding, double delta, bool ranks_plans = false);
  /// Empty if the plan is invalid, or ends after the horizon.
  std::optional<FoundPlan> validate(const pddl::Plan& plan);
  /// The same for a plan in the terms of a grounding.
  std::optional<FoundPlan> validate(const model::Grounding& source, const pddl::Plan& plan);
  /// The same for a plan of the lowered task.
  std::optional<FoundPlan> validate_lowered(model::Goal goal, const pddl::Plan& plan);
  /// Validates a plan that was found by these moves.
  std::optional<FoundPlan> validate(const model::Grounding& source, const pddl::Plan& plan,
                                    std::vector<dynamics::Move> moves);
  /// The same for a sequence of actions.
  std::optional<FoundPlan> validate(const model::Grounding& source, const dynamics::Course& course);
  /// The only way into the pool. An empty one counts as a plan that the validator has rejected. Returns
  /// whether there was one.
  bool offer(std::optional<FoundPlan> found);
  /// So many of its plans were rejected that its view of the task is plainly not the validator's.
  bool is_often_rejected() const;
  /// Whether the pool would keep a plan of this cost.
  bool is_wanted(std::optional<double> cost) const;
  /// The cost that a plan must beat to be kept. It falls as plans are offered.
  const double& cost_to_beat() const { return cost_to_beat_; }
  /// For a search whose costs may be this much above those of its plans in the pool.
  void allow_for_excess(double excess);
  const Setting& setting() const { return setting_; }
  const Snapshot& pool() const { return setting_.pool; }

 private:
  void find_cost_to_beat();

  const Setting setting_;
  Work turn_ends_at_ = 0;
  std::size_t last_expansion_ = 0;
  bool is_in_turn_ = false;
  bool has_begun_turn_ = false;
  bool is_finished_ = false;
  double cost_to_beat_ = HUGE_VAL;
  double excess_ = 0;
  bool is_any_plan_wanted_ = true;
};

}  // namespace skua::solver
