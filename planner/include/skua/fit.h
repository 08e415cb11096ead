#pragma once

// Which constants of a task differ from those of the world, and which terms its rates lack, by the record of
// a run. docs/fitting.md is the guide.

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <skua/model.h>

namespace skua {

/// One at the time of a step is taken after it.
struct FluentReading {
  double time = 0;
  std::string fluent;
  double value = 0;
};

struct FitOptions {
  std::vector<std::string> free{};  ///< The functions whose constants may have changed. Empty for all.
  TimeOptions time{};
  double effort = 1;    ///< Multiplies the work that the search may do, which takes up to about 20 s.
  bool strict = false;  ///< Warnings about the files are errors.
  RunLimits limits{};
  bool constants_only = false;  ///< Looks for no missing term.
};

struct Fit {
  struct Estimate {
    double value = 0;
    double was = 0;
    double error = 0;  ///< One standard deviation, if the right numbers have been named.
  };

  /// How the readings of one fluent compare with the mended model.
  struct Sensor {
    std::size_t readings = 0;
    std::size_t outliers = 0;
    double noise = 0;   ///< A standard deviation.
    double misfit = 0;  ///< The size of the usual difference from the model.
    /// Set if the model does not account for them.
    std::optional<double> departs_at = std::nullopt;
  };

  /// The steps of one action that did not take as long as the mended model says.
  struct Overrun {
    std::size_t steps = 0;
    double least = 0;  ///< As a share of the modelled duration. Negative if the step was quicker.
    double most = 0;
  };

  /// What the rates lack, where no constants explain the log.
  struct Learnt {
    Task task;                                  ///< With the processes, and the values that go with them.
    std::vector<std::string> terms{};           ///< In words.
    std::string processes{};                    ///< In PDDL.
    bool explained = false;                     ///< It is a short law, and leaves nothing but noise.
    std::vector<std::string> rivals{};          ///< Other laws that the log cannot tell from it.
    std::map<std::string, Estimate> changed{};  ///< Constants and initial values, beside the processes.
    std::map<std::string, Sensor> sensors{};    ///< Their misfits are the residuals that it leaves.
  };

  Task task;  ///< With the new values.
  std::map<std::string, Estimate> changed{};
  std::map<std::string, Estimate> initial_values{};  ///< Of fluents that are not constant.
  /// Lists of numbers that the log cannot tell apart. If one of a list has changed, it comes first.
  std::vector<std::vector<std::string>> unidentifiable{};
  std::vector<std::string> unexercised{};  ///< Constants on which nothing in the log depends.
  bool explained = true;                   ///< False if no constants account for the readings.
  /// Small errors grow so fast that the mended model follows the readings only piece by piece.
  bool sensitive = false;
  bool cut_short = false;  ///< More effort might give another answer.
  std::map<std::string, Sensor> sensors{};
  std::map<std::string, Overrun> overruns{};  ///< By the name of the action.
  std::vector<Message> warnings{};
  std::optional<Learnt> learnt = std::nullopt;

  /// What the command prints.
  std::string summary() const;
  /// The readings against the model as given and as mended.
  std::string to_svg() const;
  /// The text that the problem was read from, with only the changed numbers replaced. If one of them is not
  /// written there, the problem is written anew.
  std::string mend(std::string_view problem_text) const;
  /// The text that the domain was read from, with any learnt processes at its end.
  std::string learnt_domain(std::string_view domain_text) const;
  /// As `mend`, but with the values that go with those processes.
  std::string learnt_problem(std::string_view problem_text) const;

  struct Data;
  std::shared_ptr<const Data> data{};
};

/// `done` has the measured times and durations, and need not be valid. The readings may be in any order.
Fit fit(const Task& task, const TimedPlan& done, const std::vector<FluentReading>& readings,
        const FitOptions& options = {});
/// From a plan and a CSV log. The plan may name objects that turned up during the run.
Fit fit_files(const Task& task, const std::string& done, const std::string& log,
              const FitOptions& options = {});

}  // namespace skua
