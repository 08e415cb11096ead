#pragma once

// Universal plans: the best action in every reachable state from which the goal can be reached.
// docs/acting.md is the guide.

#include <skua/task.h>

namespace skua {

struct PolicyOptions {
  TimeOptions time{};
  /// By the name of a function: its values are rounded to multiples of this after each move.
  std::map<std::string, double> resolutions{};
  unsigned threads = 0;  ///< 0 for one on each core. The policy does not depend on it.
  RunLimits limits{};
  /// Called on the caller's thread about ten times a second, with the number of states so far.
  std::function<void(std::size_t)> on_progress = nullptr;
};

/// It never changes, so any number of threads may use it. Copies are cheap.
class Policy {
 public:
  struct Advice {
    /// An action, "end (action ...)" for the end of a durative one, "wait", or "goal" in a goal state.
    std::string choice;
    double cost = 0;  ///< From the known state to the goal.
  };

  enum class Ending {
    goal,
    until,      ///< The time that was asked for has come.
    uncovered,  ///< No known state is near.
    stuck,      ///< What the nearest known state does cannot be done here, or leads nowhere.
  };

  struct Run {
    /// It ends where the run did, and `simulate` gives the state there. From a state it begins with the steps
    /// so far, since the policy chooses when those that are running end, if the domain leaves a choice.
    TimedPlan plan;
    Ending ending = Ending::goal;
    std::string reason{};  ///< If it is uncovered or stuck.
  };

  /// Unless it covers no state, it has been followed from the initial state to a plan that is valid.
  /// At a limit it throws LimitReached, whose text says what to coarsen.
  static Policy from_task(const Task& task, const PolicyOptions& options = {});
  /// The same for the states that can be reached from this one. The rules of time are the simulator's, not
  /// the options'.
  static Policy from_state(const Simulator& start, const PolicyOptions& options = {});
  /// Reads the JSON that `save` writes.
  static Policy from_file(const std::string& path, const RunLimits& limits = {});
  /// As JSON, CSV or C, by the ending of the name. The file appears whole or not at all.
  void save(const std::string& path, const RunLimits& limits = {}) const;
  /// Throws Error if `save` would refuse the name.
  static void check_name(const std::string& path);

  std::size_t states() const;   ///< The reachable ones.
  std::size_t covered() const;  ///< Those from which the goal can be reached.
  /// Whether the other states are proved to be dead ends. On a grid, and once it has been saved, they are
  /// not.
  bool is_complete() const;
  /// If it covers no state although the grid has ways to the goal: how the best of them truly fails.
  const std::string& failure() const;
  /// What its costs count: "metric", "time" or "actions".
  const std::string& objective() const;
  /// The model of time that it was made for, with the usual epsilon.
  TimeOptions time() const;
  /// The variables by which it tells states apart.
  const std::vector<std::string>& facts() const;
  std::vector<std::string> fluents() const;

  /// The choice of the nearest known state. Empty if none is near. A fluent that is left out has no value.
  std::optional<Advice> look_up(const std::vector<std::string>& true_facts,
                                const std::map<std::string, double>& values) const;
  /// Follows it from the initial state of any task of its domain, with the true dynamics.
  Run run(const Task& task, std::optional<double> until = std::nullopt,
          double epsilon = TimeOptions().epsilon, const RunLimits& limits = {}) const;
  /// The same from a state, with its running actions, the timed effects to come and what its constraints have
  /// seen.
  Run run(const Simulator& start, std::optional<double> until = std::nullopt,
          const RunLimits& limits = {}) const;

 private:
  struct Data;
  explicit Policy(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  std::shared_ptr<const Data> data_;
};

std::string_view name(Policy::Ending ending);

}  // namespace skua
