#pragma once

// The numbers that a model has to account for, in series that each have a noise of their own.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "planner/fit/replay.h"

namespace skua::fitting {

struct Row {
  std::size_t source = 0;  ///< Its place among the probes, the steps or the arrivals.
  double time = 0;
  double value = 0;
  double weight = 1;  ///< Its residual is this times the value less the model's.
  double share = 1;   ///< Readings that only repeat each other count as one together.
};

/// Its sizes are in the units of its residuals.
struct Series {
  enum class Kind : std::uint8_t {
    readings,   ///< Of one fluent.
    durations,  ///< Of one action, relative to the model's.
    gaps,       ///< Of one fluent between pieces, in units of what is allowed.
  };
  Kind kind = Kind::readings;
  FluentSlot fluent{};
  double range = 1;
  double least_noise = 1;
  double rounding = 0;  ///< As much as writing a value down may have changed it.
  double swing = 0;     ///< How far the value moves in the model as given.
  std::size_t first = 0;
  std::size_t last = 0;  ///< Past its rows, which are in order of time.
};

struct Evidence {
  void add(Series added, std::span<const Row> its_rows);
  /// With the same series.
  Evidence until(double time) const;
  double last_time() const;

  std::vector<Series> series;
  std::vector<Row> rows;
};

/// `given` is the course of the task as it stands.
Evidence gather_evidence(const Replay& replay, const Record& record, const Course& given,
                         bool reads_durations);

/// Whether a step took as long as the model says, but for the digits that plans are written with.
bool is_on_time(double measured, double modelled);

/// Of the values that are finite, or 0 if none is.
double quantile(std::vector<double> values, double share);

}  // namespace skua::fitting
