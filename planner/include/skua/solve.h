#pragma once

// Finding plans, all at once or a little at a time.

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <skua/heuristic.h>
#include <skua/validate.h>

namespace skua {

struct Statistics {
  std::size_t expanded = 0;
  std::size_t stored = 0;
  std::size_t peak_state_bytes = 0;
  std::size_t rejected_plans = 0;  ///< Found by the search and refused by the validator.
  double delta = 0;                ///< The finest step that was tried.
  std::chrono::duration<double> search_time{};
};

/// A plan that the validator has accepted.
struct Solution {
  TimedPlan plan{};
  std::optional<double> metric = std::nullopt;
  /// The time of a timed effect after the plan's end that leaves the goal false, if there is one.
  std::optional<double> goal_undone_at = std::nullopt;
  /// How often each preference is violated, if at all.
  std::map<std::string, std::size_t> violated{};
};

/// The plan that came nearest to the goal.
struct Closest {
  TimedPlan plan{};
  std::vector<std::string> unreached_goals{};  ///< The parts of the goal that do not hold after it.
  std::string explanation{};                   ///< What stands in the way of the hardest of those.
  /// Whether deciding at other times could get round that. If not, a smaller step is of no use.
  bool may_depend_on_step = true;
};

/// If it is solved, the best plan found.
struct Result : Solution {
  /// A fluent that never gets a value, so that whatever reads it is blocked.
  struct Valueless {
    std::string fluent;
    std::string reader;  ///< The name of an operator, or empty for the goal or a constraint.
  };

  /// How the plan differs from the one to start from. Two steps are the same if their actions and objects
  /// are.
  struct Repair {
    /// What that plan needed.
    enum class Means {
      kept,       ///< Nothing, since it is valid. It may have been improved since.
      retimed,    ///< Other times, durations or control values.
      repaired,   ///< Some steps dropped or added.
      replanned,  ///< No repair was found, so the plan is a fresh one.
    };
    /// A step of both plans that has another time, duration or control value.
    struct Shift {
      TimedStep before;
      TimedStep after;
    };

    Means means = Means::kept;
    std::vector<TimedStep> dropped{};
    std::vector<TimedStep> added{};
    std::vector<Shift> shifted{};
  };

  Outcome status = Outcome::exhausted;
  bool is_maximised = false;  ///< A higher metric is better.
  bool is_optimal = false;
  /// No better plan has its decisions at the times that the step `statistics.delta` allows, unless an action
  /// overlaps itself in it.
  bool is_optimal_at_step = false;
  /// No valid plan has a better metric. Empty if none is known.
  std::optional<double> bound;
  /// `gap_between(metric, bound)`: at 0.01, the plan is proved to be within 1% of the best.
  std::optional<double> gap;
  /// Why there may be a plan, or a better one, that the search did not find.
  std::vector<std::string> unproved_since;
  std::vector<Solution> alternatives;  ///< The other plans that were asked for, best first.
  Statistics statistics;
  /// Without a plan: the parts of the goal that held in no state. Unset if the search saw no state.
  std::optional<std::vector<std::string>> unreached_goals;
  std::vector<Valueless> valueless;  ///< Without a plan: the first few.
  std::vector<Message> warnings;
  std::optional<Closest> closest;  ///< Without a plan, unless a limit came too soon.
  /// Without a plan: the events that led to dead ends in a sample of the search, with how many.
  std::vector<std::pair<std::string, std::size_t>> fatal_events;
  /// If plans were found, but none with the slack that was asked for: how the closest one fares.
  std::optional<Survival> survival;
  std::string reason;  ///< If it is unsolvable: what is short, where the proof can tell.
  /// If it is unsolvable: some parts of the goal that no plan reaches together.
  std::vector<std::string> conflicting_goals;
  /// If it is solved under `SolveOptions::from`: the steps dropped plus the steps added, and which they are.
  std::optional<std::size_t> changes;
  std::optional<Repair> repair;

  explicit operator bool() const { return status == Outcome::solved; }
};

std::string_view name(Result::Repair::Means means);

enum class Search { automatic, breadth_first, depth_first, best_first, astar };

/// A plan is better by its metric; without one, by ending sooner or having fewer actions.
enum class Aim {
  /// The first plan and, if the task has a metric, a short spell of improvement. The spell is counted in
  /// work, so the plan is the same on any machine.
  good,
  first,    ///< Any plan.
  anytime,  ///< Ever better plans, until a limit is reached or none is left.
  optimal,  ///< The best plan. It chooses its own search.
};

/// The flags of `skua plan`, which docs/command-line.md explains.
struct SolveOptions {
  Search search = Search::automatic;
  Heuristic heuristic{};
  Aim aim = Aim::good;
  std::size_t plans = 1;  ///< How many distinct plans to look for, with the aim `good` or `first`.
  TimeOptions time{};
  std::optional<double> horizon = std::nullopt;
  int refinements = 6;
  unsigned threads = 0;  ///< 0 for one on each core. The plan does not depend on it.
  RunLimits limits{};

  // These are called on the thread that called `solve`.
  /// With each plan that is better than all before it.
  std::function<void(const Result&)> on_plan = nullptr;
  /// About ten times a second.
  std::function<void(const Statistics&)> on_progress = nullptr;
  /// With each phase of the run and each search that begins in it, as lines of text.
  std::function<void(const std::string&)> on_strategy = nullptr;
  /// Now and then while there is no plan, with `closest`, `fatal_events` and `warnings` as they stand.
  std::function<void(const Result&)> on_closest = nullptr;

  /// The plan must stay valid when each step is this much early or late. docs/acting.md says what is checked.
  double slack = 0;
  std::uint64_t seed = 0;  ///< For the trials of that, and for the methods of improvement.

  /// A plan to start from. If it is valid, the result is never worse. Otherwise it is repaired with few
  /// changes, and then improved only for the aims `anytime` and `optimal`, a gap or several plans.
  std::optional<TimedPlan> from = std::nullopt;
  /// New values for some of `parameters()`, by name.
  std::map<std::string, double> set{};

  /// Stops once `Result::gap` is at most this. With the aim `good`, it goes on until then, as `anytime` does.
  std::optional<double> gap = std::nullopt;
  /// With the best plan, when its bound has changed. It is called no more often than `on_progress`.
  std::function<void(const Result&)> on_bound = nullptr;

  /// The plan must stay valid however long these actions take within their ranges. It is written with the
  /// model's durations.
  DurationRanges durations{};
};

Result solve(const Task& task, const SolveOptions& options = {});

/// These read a plan for `SolveOptions::from`, which may name actions and objects that the task no longer
/// has.
TimedPlan old_plan_from_file(const Task& task, const std::string& path, const RunLimits& limits = {});
TimedPlan old_plan_from_text(const Task& task, std::string_view text, const RunLimits& limits = {});

/// Plans on from a state, with its running actions, the timed effects to come and what its constraints still
/// ask. A plan has only the steps that are left, at the times of the whole run, so the state can `follow` it;
/// its metric is that of the whole run too. `closest` begins with the steps so far. The rules of time are
/// the simulator's, not the options'.
Result solve(const Simulator& start, const SolveOptions& options = {});

/// A tuned number of the solver.
struct Parameter {
  std::string name;
  double default_value = 0;
  double least = 0;
  double most = 0;
  std::string help;
};

std::vector<Parameter> parameters();

/// `solve`, a little at a time: a game can call it once a frame. How the work is cut up makes no difference
/// to the result, and only the time inside its calls counts against the limit. It takes no slack, and no
/// ranges of durations.
class Solver {
 public:
  /// About a second of work.
  static constexpr std::size_t kWorkPerSecond = 100'000'000;

  explicit Solver(const Task& task, const SolveOptions& options = {});
  explicit Solver(const Simulator& start, const SolveOptions& options = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// Goes on for about this much work, and returns true once nothing is left to do. Grounding the task and
  /// validating a plan are not cut up, so a call that does either may take longer.
  bool advance(std::size_t work);
  /// Gives it a plan to improve, if that is better than its own. Throws Error if the plan is invalid.
  void offer(const TimedPlan& plan);
  std::optional<Solution> best() const;
  /// No valid plan has a better metric. Empty if none is known.
  std::optional<double> bound() const;
  /// Between the best plan and the bound.
  std::optional<double> gap() const;
  /// As things stand. Before the end and without a plan, the status is `exhausted`.
  Result result() const;

 private:
  struct Run;
  std::unique_ptr<Run> run_;
};

/// Their difference, as a share of the metric. Empty without either, or if the metric is 0 and the bound is
/// not.
std::optional<double> gap_between(std::optional<double> metric, std::optional<double> bound);

/// In words, how far the plan is proved to be the best. Empty if it is not.
std::string optimality_of(const Result& result);

/// As `skua plan` prints it. With `zero_durations`, instantaneous actions get `[0.000]`.
std::string write_plan(const Task& task, const Result& result, bool zero_durations = false);

}  // namespace skua
