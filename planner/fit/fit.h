#pragma once

// Finds which constants of a task differ from those of the world in which a plan was carried out.
// docs/fitting.md is the guide.

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "planner/pddl/plan.h"
#include "support/budget.h"

namespace skua::fitting {

struct Reading {
  double time = 0;
  pddl::Fluent fluent;
  double value = 0;
};

/// What happened. Facts that were seen to change come as timed effects of the task.
struct Record {
  /// With measured durations. A step that is still running ends after the last reading.
  pddl::Plan done;
  /// The places of the steps that stopped at their end time without their end effects.
  std::vector<std::size_t> aborted{};
  /// In order of time. One at the time of a happening is taken after it.
  std::vector<Reading> readings{};
};

struct Options {
  std::vector<pddl::FunctionId> free{};  ///< Whose constants may have changed. Empty for all.
  /// Whether the durations of the steps are evidence. They are not while a step is still running.
  bool reads_durations = true;
  pddl::TimeModel time{};
  /// The search ends with what it has after this much. A unit takes about a microsecond.
  double most_work = 1e6;
  bool draws_curves = false;
};

struct Change {
  pddl::Fluent constant;
  double value = 0;
  double was = 0;
  double error = 0;  ///< One standard deviation.
};

/// How the readings of one fluent compare with the mended model.
struct Sensor {
  pddl::Fluent fluent;
  std::size_t readings = 0;
  std::size_t outliers = 0;
  double noise = 0;   ///< A standard deviation.
  double misfit = 0;  ///< The size of the usual difference from the model.
  /// Set if the model does not account for them.
  std::optional<double> departs_at = std::nullopt;
};

/// The steps of one action that did not take as long as the mended model says.
struct Overrun {
  std::string action;
  std::size_t steps = 0;
  double least = 0;  ///< As a share of the modelled duration. Negative if the step was quicker.
  double most = 0;
};

/// The course of a fluent that was read, by the task as given and as mended.
struct Curve {
  std::vector<double> times;
  std::vector<double> given;
  std::vector<double> mended;
};

/// The model had no meaning here, so the replay left out an effect or let values stand still.
struct Fault {
  double time = 0;
  std::string reason;
};

struct Fit {
  std::vector<Change> changed{};
  /// Lists of numbers that the record cannot tell apart. If one of a list has changed, it comes first.
  std::vector<std::vector<pddl::Fluent>> unidentifiable{};
  bool explained = true;

  std::vector<Change> initial_values{};     ///< Of fluents that are not constant.
  std::vector<pddl::Fluent> unexercised{};  ///< Constants on which nothing in the record depends.
  std::vector<Sensor> sensors{};
  std::vector<Overrun> overruns{};
  std::vector<Curve> curves{};  ///< If asked for, one for each sensor.
  std::optional<Fault> fault = std::nullopt;
  /// Small errors grow so fast that the mended model follows the readings only piece by piece.
  bool is_sensitive = false;
  bool is_cut_short = false;  ///< By the limit on work.
};

/// Throws std::invalid_argument if a step fits no action, and Stopped at a limit of the budget.
Fit fit(const pddl::Task& task, const Record& record, const Options& options, const Budget& budget);

}  // namespace skua::fitting
