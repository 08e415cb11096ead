#pragma once

// Between the types of <skua/task.h> and those of the planner's parts.

#include <atomic>

#include <skua/task.h>

#include "planner/library/shared_models.h"
#include "planner/pddl/name_table.h"
#include "planner/pddl/plan.h"
#include "planner/slack/jitter.h"
#include "planner/solver/solver.h"

namespace skua {

struct Task::Data {
  explicit Data(pddl::Task read, std::vector<Message> found = {})
      : task(std::move(read)), warnings(std::move(found)), objects(task.problem.objects) {}

  pddl::Task task;
  std::vector<Message> warnings;
  pddl::NameTable<pddl::ObjectId> objects;
  std::vector<FunctionTable> tables{};       ///< With their texts, since the task's own texts leave them out.
  std::map<std::string, double> defaults{};  ///< For objects that are added later.
  library::Sharing sharing{};
};

struct Trace::Data {
  validation::Trace trace;
  std::string title;
};

namespace library {

/// A name applied to objects: a fact, a fluent or an action.
struct Call {
  std::string name;
  pddl::Binding arguments;
  std::vector<double> controls{};  ///< Of an action.

  pddl::PlanStep at(double time, std::optional<double> duration) const {
    return {time, name, arguments, duration, controls};
  }
};

/// Reads `(name object ...)`, with or without the parentheses.
Call read_call(const Task& task, std::string_view text);
/// The same for an action, whose control values follow its objects. Throws Error unless the domain has it.
Call read_action(const Task& task, std::string_view text);
/// These throw Error if the domain declares no such thing with so many arguments.
pddl::Atom atom_of(const pddl::Task& task, const Call& call);
pddl::Fluent fluent_of(const pddl::Task& task, const Call& call);
/// Null if the action is not durative.
const pddl::DurativeAction* durative_action(const pddl::Task& task, std::string_view name);

TimedStep to_public(const pddl::Task& task, const pddl::PlanStep& step);
TimedPlan to_public(const pddl::Task& task, const pddl::Plan& plan);
Message to_public(const Diagnostic& diagnostic);
Outcome to_public(solver::Status status);
Survival to_public(const pddl::Task& task, const pddl::Plan& plan, const slack::Survival& survival);
/// Checks a plan with its causes, to its end or up to a time.
Verdict verdict_on(const Task& task, const pddl::Plan& plan, std::optional<double> until,
                   const ValidateOptions& options);
void check_time_asked_for(std::optional<double> until);
pddl::Plan to_inner(const Task& task, const TimedPlan& plan);
pddl::TimeModel to_inner(const TimeOptions& time);
/// Without the caller's heuristic and callbacks, which need the task.
solver::Options to_inner(const SolveOptions& options);

inline Budget budget_of(const RunLimits& limits) {
  Limits inner{limits.time, limits.memory_bytes};
  if (limits.on_check)
    inner.pause = [check = limits.on_check] {
      check();
      return Seconds();
    };
  return Budget(std::move(inner), limits.cancel);
}

/// For a job that is left and resumed: only the time inside a Shift counts against its limit.
class WorkingBudget {
 public:
  explicit WorkingBudget(const RunLimits& limits)
      : budget_({limits.time, limits.memory_bytes,
                 [this, check = limits.on_check] {
                   if (check) check();
                   return Seconds(idle_s_.load(std::memory_order_relaxed) > 0 ? idle_s_.exchange(0) : 0);
                 }},
                limits.cancel) {}
  const Budget& get() const { return budget_; }

  class Shift {
   public:
    explicit Shift(WorkingBudget& budget) : budget_(budget) {
      budget.idle_s_ += budget.idle_.elapsed().count();
    }
    Shift(const Shift&) = delete;
    Shift& operator=(const Shift&) = delete;
    ~Shift() { budget_.idle_ = {}; }

   private:
    WorkingBudget& budget_;
  };

 private:
  std::atomic<double> idle_s_ = 0;  ///< That the budget has yet to be told of.
  Stopwatch idle_;
  Budget budget_;
};

Error error_of(const InputError& error);

/// Turns the exceptions of the planner's parts into the public ones.
template <class Work>
auto with_plain_errors(const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw error_of(error);
  } catch (const std::invalid_argument& error) {
    throw Error(error.what());
  } catch (const Stopped& stopped) {
    throw LimitReached(to_public(solver::status_of(stopped.reason())), stopped.what());
  }
}

}  // namespace library
}  // namespace skua
