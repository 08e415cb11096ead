#pragma once

// Carries out what was done, with any values for the constants. It did happen, so no condition, invariant,
// duration bound, constraint or interference stops it.

#include <cmath>
#include <deque>
#include <exception>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "planner/fit/fit.h"
#include "planner/validate/happenings.h"

namespace skua::fitting {

using validation::FluentSlot;

struct Probe {
  double time = 0;
  FluentSlot fluent{};
};

/// Multiple shooting: at each of the times, the fluents go on from new values.
struct Pieces {
  std::vector<double> times{};
  std::vector<FluentSlot> fluents{};  ///< In order, unless it adds.
  bool adds = false;                  ///< The starts are added to the values.
  /// Sees the state at the end of each piece.
  std::function<void(std::size_t piece, const validation::Facts&, const validation::Values&)> watch = nullptr;
};

/// What the model says. A number that it lacks is undefined.
struct Course {
  std::vector<double> probed;
  std::vector<double> durations;  ///< For each step whose action fixes one.
  std::vector<double> arrivals;   ///< Where each piece ends, by time and then by fluent.
  std::optional<Fault> fault = std::nullopt;
};

/// Effects that the replay may apply, with the tests that decide whether it does.
struct Influence {
  std::vector<const validation::Test*> conditions;
  const validation::Change* change = nullptr;
  bool is_flow = false;
};

struct OutOfWork : std::exception {};

class Replay {
 public:
  /// The task and the budget must outlive it.
  Replay(const pddl::Task& task, const Record& record, const pddl::TimeModel& time, const Budget& budget);
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay() = default;

  /// The probes are in order of time. `starts` are laid out as the arrivals are, and an undefined one leaves
  /// its fluent alone.
  Course run(const validation::Values& initial, std::span<const Probe> probes, double until,
             const Pieces& pieces = {}, std::span<const double> starts = {});

  const validation::World& world() const { return world_; }
  const validation::Values& given_values() const { return given_; }
  /// One for each reading.
  const std::vector<Probe>& probes() const { return probes_; }
  const std::vector<Influence>& influences() const { return influences_; }
  std::vector<FluentSlot> read_by_duration(std::size_t step) const;
  /// Whether nothing happens by itself, and all rates are constant between steps.
  bool is_plain() const { return has_steady_rates_ && world_.events.empty(); }

  /// Throws OutOfWork once the total has passed the limit.
  void spend(double work);
  void limit_work(double total) { most_work_ = total; }

 private:
  class Run;
  struct Step {
    validation::Snap snap;
    // A run fills in what these ask of the past, so each begins with fresh copies.
    validation::Change flow{};
    validation::Change ending{};
  };
  struct Entry {
    Step* step;
    validation::Snap* snap;
  };

  void add(validation::Snap snap, bool is_aborted);
  bool find_steady_rates() const;

  double work_ = 0;
  double most_work_ = HUGE_VAL;
  double most_work_in_run_ = HUGE_VAL;
  double run_ends_by_ = HUGE_VAL;
  pddl::TimeModel time_;
  Budget counting_;
  validation::World world_;
  validation::Values given_;
  std::size_t step_count_;
  std::deque<Step> steps_;  ///< Those of the plan, and then the timed effects.
  std::vector<Entry> order_;
  std::vector<Probe> probes_;
  std::vector<Influence> influences_;
  bool has_steady_rates_ = false;
};

}  // namespace skua::fitting
