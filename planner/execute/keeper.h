#pragma once

// Keeps a plan that holds from the present on, by the cheapest means that works: carry on, shift the steps,
// repair, plan afresh, take more risk, give up goals.

#include <string>
#include <vector>

#include "planner/execute/agenda.h"
#include "planner/execute/overruns.h"
#include "planner/solver/options.h"
#include "support/work.h"

namespace skua::execution {

class PlanKeeper {
 public:
  /// What one review reads, and where it reports.
  struct Setting {
    Situation& situation;
    const Overruns& overruns;
    double earliest = 0;  ///< Epsilon after the last happening, or now.
    std::vector<Notice>& notices;
    Executive::Counts& counts;
    const Budget& budget;
  };

  PlanKeeper(const ExecuteOptions& options, IdVector<pddl::FunctionId, double> deviations);

  /// Takes the plan, or makes one, for the initial situation.
  void begin(const std::optional<pddl::Plan>& plan, const Setting& setting);
  void review(const Setting& setting);

  /// The world has changed in a way that the model did not foresee, so what had failed may now work, and
  /// some steps may be needless.
  void note_surprise();
  /// There are new objects, goals or timed facts.
  void note_new_task() { fresh_starts_ = 0; }
  void note_end(const pddl::PlanStep& step);
  void note_failure(const pddl::PlanStep& step, double now);

  const std::vector<pddl::Condition>& given_up() const { return given_up_; }
  bool owes_constraints() const { return owes_constraints_; }
  /// Whether another review would try to win something back.
  bool has_more_to_try() const { return untried_ > 0; }

  Agenda agenda;

 private:
  struct Trial {
    Agenda agenda;
    validation::Verdict verdict;
    double cost;  ///< Infinite if it fails.
  };
  struct Question;
  enum class Purpose : std::uint8_t { watching, planning };

  Terms terms_at(std::size_t risk, Purpose purpose, const Setting& setting) const;
  std::size_t next_risk(std::size_t risk, const Setting& setting) const;
  Trial shift(std::size_t risk, const Setting& setting) const;
  void follow(Agenda next, Situation& situation);
  void take(Trial trial, const Setting& setting);
  void take_risk(std::size_t risk, const Setting& setting);
  bool mend(std::size_t risk, const std::string& reason, double share, const Setting& setting);
  void improve(const Setting& setting);
  void install(const solver::Solution& found, const Question& question, const std::string& reason,
               bool is_afresh, const Setting& setting);
  bool waive_doomed_conditions(std::size_t risk, const Setting& setting) const;
  bool is_idle(const Setting& setting) const {
    return setting.situation.running().empty() && agenda.pending().steps.empty();
  }
  /// Plan after plan has run to its end without the goal, so the steps do not do what the model says.
  bool is_going_in_circles() const { return fresh_starts_ > kMostFreshStarts; }
  void cut_wait(const Setting& setting);
  void respond(const std::string& reason, const Setting& setting);
  void adopt(const Pending& pending, const Terms& terms, const std::string& reason, bool is_afresh,
             const Setting& setting);

  // When not all can be had.
  Pending feasible_part(const Setting& setting) const;
  void drop_needless_steps(Pending pending, Purpose purpose, const std::string& reason,
                           const Setting& setting);
  void salvage(const std::string& reason, const Setting& setting);
  void win_back(const Setting& setting);
  void announce_goals(const std::vector<pddl::Condition>& before, bool owed, const std::string& reason,
                      const Setting& setting) const;

  static constexpr std::size_t kMostFreshStarts = 50;

  ExecuteOptions options_;
  solver::Options solving_;
  IdVector<pddl::FunctionId, double> deviations_;
  Work allowance_;
  Work left_ = 0;                          ///< For the present answer.
  std::size_t risk_ = 0;                   ///< A place in the table of risks.
  std::vector<pddl::Condition> given_up_;  ///< The next to be tried again is first.
  bool owes_constraints_ = true;
  bool is_surprised_ = false;
  std::size_t fresh_starts_ = 0;
  std::vector<Bar> bars_;
  // What has been given up is tried again after a surprise, and after ever more steps.
  std::size_t untried_ = 0;
  std::size_t ends_ = 0;
  std::size_t ends_awaited_ = 1;
  // A better plan is sought only once the run has fallen behind its first plan.
  double first_cost_ = HUGE_VAL;
  double cost_ = HUGE_VAL;
  std::size_t ends_to_improvement_ = 0;
  std::size_t ends_between_improvements_ = 1;
};

}  // namespace skua::execution
