#pragma once

// Checking a plan: whether it is valid, why not, its course, and how it bears delay.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <skua/durations.h>
#include <skua/model.h>

namespace skua {

/// The course of a plan, up to its end or its failure. A jump is two rows at one time.
class Trace {
 public:
  std::vector<double> times() const;
  /// For each fluent that can change, its value in each row.
  std::map<std::string, std::vector<double>> fluents() const;
  /// The same for each fact that can change.
  std::map<std::string, std::vector<bool>> facts() const;
  std::string to_csv() const;
  std::string to_svg() const;

  struct Data;
  explicit Trace(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

 private:
  std::shared_ptr<const Data> data_;
};

struct ValidateOptions {
  TimeOptions time{};
  bool records_trace = false;
  RunLimits limits{};
};

/// An action, an event or a timed effect; or a process, at the time when it carried a value over a boundary.
struct Happening {
  double time = 0;
  std::string name;
};

struct Verdict {
  bool valid = false;
  double time = 0;       ///< When the plan ends, or when it fails.
  std::string reason{};  ///< For an invalid plan: the operator, the condition that failed and its values.
  std::optional<double> metric = std::nullopt;
  std::optional<double> goal_undone_at = std::nullopt;
  /// Set if the plan leads to a state in which the model itself has no meaning, such as endless events.
  std::optional<Message> model_error = std::nullopt;
  std::optional<Trace> trace = std::nullopt;
  /// For a valid plan: how often each preference is violated, if at all.
  std::map<std::string, std::size_t> violated{};
  /// What last made the failed condition false, then what led to that, for a few links. Empty if the
  /// condition was never true, or no condition failed.
  std::vector<Happening> causes{};
  std::string explanation{};  ///< The same as a sentence, or what the condition still lacks.
  std::optional<std::size_t> failed_step = std::nullopt;  ///< If a step failed: its place in order of time.
};

class Simulator;

Verdict validate(const Task& task, const TimedPlan& plan, const ValidateOptions& options = {});
/// Checks the steps that led to the state followed by these, with the simulator's rules of time.
Verdict validate(const Simulator& start, const TimedPlan& plan, const ValidateOptions& options = {});

/// For a plan that has failed only because its happenings are too close: a smaller epsilon that accepts it.
std::optional<double> accepting_epsilon(const Task& task, const TimedPlan& plan, const Verdict& verdict,
                                        const ValidateOptions& options = {});

/// How a plan fares when its steps are moved at random.
struct Survival {
  struct Breakage {
    std::optional<TimedStep> step;  ///< Empty for the goal or a constraint.
    std::size_t trials = 0;
    /// Of one of those trials, as in a Verdict.
    std::string reason{};
    std::string explanation{};
  };

  std::size_t trials = 0;
  std::size_t survived = 0;
  std::vector<Breakage> breakages{};  ///< The commonest comes first.

  double share() const {
    return trials == 0 ? 1 : static_cast<double>(survived) / static_cast<double>(trials);
  }
};

struct JitterOptions {
  std::size_t trials = 200;
  std::uint64_t seed = 0;
  TimeOptions time{};
  unsigned threads = 0;  ///< 0 for one on each core. The result does not depend on it.
  RunLimits limits{};
  DurationRanges durations{};  ///< Each step of these actions takes a time drawn from its range.
};

/// In each trial, moves every start at random by up to `most`, never before 0, and validates the plan. An end
/// moves by itself in the same way if the model fixes the duration and no range is given for it.
Survival jitter(const Task& task, const TimedPlan& plan, double most, const JitterOptions& options = {});

}  // namespace skua
