#pragma once

// Carrying out a plan in a world that does not quite follow it. docs/running.md is the guide.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <skua/durations.h>
#include <skua/model.h>

namespace skua {

/// All that has become known at one time. Everything is written as in PDDL.
struct Report {
  struct TimedFact {
    double time = 0;
    std::string effect;  ///< `(open)`, `(not (open))` or `(= (price) 3)`.
  };

  /// Without it, or if it has passed, the report is of the present.
  std::optional<double> time = std::nullopt;
  std::vector<std::string> started{};
  std::vector<std::string> ended{};
  /// Would not start, or stopped half way. What its start did to the facts is then taken back.
  std::vector<std::string> failed{};
  // As they are after those.
  std::map<std::string, bool> facts{};
  std::map<std::string, double> values{};
  bool lists_all_facts = false;  ///< Any other is false.

  std::map<std::string, std::string> objects{};  ///< New ones, with their types.
  std::vector<std::string> goals{};
  std::vector<std::string> cancelled_goals{};
  std::vector<TimedFact> timed{};
  std::vector<TimedFact> cancelled_timed{};
};

/// What to do now. A step stays due until it is reported.
struct Due {
  std::vector<TimedStep> start{};
  /// Running steps whose duration the domain leaves to the plan. Any other ends when the world ends it.
  std::vector<TimedStep> stop{};
};

/// Something that the executive has done or found, with its reason.
struct Notice {
  enum class Kind { retimed, repaired, replanned, gave_up, took_up, fitted, warning };

  double time = 0;
  Kind kind = Kind::warning;
  std::string text{};
  std::vector<std::string> dropped{};  ///< Steps.
  std::vector<std::string> added{};
};

std::string_view name(Notice::Kind kind);

/// The standard deviation of readings.
struct Noise {
  double flowing = 0;                  ///< Of every fluent that changes continuously.
  std::map<std::string, double> of{};  ///< By the name of a function, in place of that.
};

struct ExecuteOptions {
  TimeOptions time{};  ///< It must be continuous.
  DurationRanges durations{};
  Noise noise{};
  /// How much of the model's time an answer takes. A changed plan begins from the state that will hold then.
  double lead = 0;
  /// The work for one answer, in seconds of the machine on which work was weighed.
  double effort_s = 1;
  bool learns = true;   ///< Ranges from overruns, and constants from readings.
  bool repairs = true;  ///< If not, a plan that shifting its steps does not save is made afresh.
  std::uint64_t seed = 0;
  unsigned threads = 0;  ///< 0 for one on each core. The answers do not depend on it.
  RunLimits limits{};    ///< For each call on its own.
};

/// Says what is due, is told what happens, and keeps a plan that reaches the goal from there. It refuses no
/// fact about the world; only a name or a number that makes no sense throws Error, and then nothing changes.
class Executive {
 public:
  enum class Status {
    running,
    done,     ///< As far as it knows, the goal has been reached.
    gave_up,  ///< It has done what it could. News may set it going again.
  };
  struct Constant {
    double value = 0;
    double was = 0;
    double error = 0;
  };
  struct Counts {
    std::size_t retimings = 0;
    std::size_t repairs = 0;
    std::size_t replans = 0;
    double max_response_seconds = 0;  ///< Of `due`.
  };

  /// At time 0. Without a plan it makes one; a plan that does not hold is repaired.
  explicit Executive(const Task& task, const std::optional<TimedPlan>& plan = std::nullopt,
                     const ExecuteOptions& options = {});
  Executive(Executive&&) noexcept;
  Executive& operator=(Executive&&) noexcept;
  ~Executive();

  void tell(const Report& report);
  /// Moves the clock on to `time`, looks ahead, and mends the plan if it no longer holds.
  Due due(std::optional<double> time = std::nullopt);

  // These three stand as the last `due` left them.
  Status status() const;
  /// When to ask again if nothing is reported before. Empty if it only waits for reports.
  std::optional<double> next_time() const;
  std::vector<std::string> given_up() const;

  double time() const;
  /// The steps that have yet to start, with room for the longest durations.
  TimedPlan plan() const;
  std::vector<TimedStep> running() const;
  /// The steps that have ended well, with their true times and durations.
  TimedPlan done() const;
  /// The state as it believes it to be, without derived facts.
  std::vector<std::string> facts() const;
  std::map<std::string, double> values() const;

  const std::vector<Notice>& notices() const;
  Counts counts() const;
  /// The constants that it has changed to fit the readings.
  std::map<std::string, Constant> fitted() const;
  /// The ranges that it plans for, given or learnt.
  DurationRanges durations() const;
  /// The steps and the readings, as the files that `fit` takes.
  std::string log_plan() const;
  std::string log_csv() const;
  /// A page with the first plan beside what happened, the readings and the notices.
  std::string replay_html() const;

  class Run;

 private:
  std::unique_ptr<Run> run_;
};

std::string_view name(Executive::Status status);

struct WorldOptions {
  /// A step whose duration the domain fixes takes up to `1 + overrun` times as long.
  double overrun = 0;
  double observe_every = 1;
  Noise noise{};
  std::uint64_t seed = 0;
  RunLimits limits{};  ///< For each call on its own.
};

/// A world to try an executive in, which follows a task of its own. A step fails where that task does not
/// allow it.
class SimulatedWorld {
 public:
  explicit SimulatedWorld(const Task& truth, const WorldOptions& options = {});
  SimulatedWorld(SimulatedWorld&&) noexcept;
  SimulatedWorld& operator=(SimulatedWorld&&) noexcept;
  ~SimulatedWorld();

  Report carry_out(const Due& due);
  /// Lets time pass until a step ends or fails, the state is observed, or `until` has come.
  Report wait(std::optional<double> until = std::nullopt);
  /// The state, out of turn.
  Report observe();
  /// Takes on the objects, facts, values, goals and timed facts of a report, now.
  void change(const Report& report);

  double time() const;
  /// The goal holds, no step is running, and no constraint has been broken.
  bool goal_reached() const;
  std::optional<double> metric() const;
  /// The steps that have ended well.
  TimedPlan done() const;
  /// Each step that has failed and each constraint that has been broken, with the time and the cause.
  const std::vector<std::string>& failures() const;
  /// A constraint has been broken, so the goal cannot be reached.
  bool is_lost() const;
  /// Some step or timed fact is still to come to its end.
  bool is_busy() const;

  class State;

 private:
  std::unique_ptr<State> state_;
};

/// Runs the executive in the world until it has finished. Each piece of news reaches both at its time.
void run(Executive& executive, SimulatedWorld& world, std::vector<Report> news = {},
         const RunLimits& limits = {});

}  // namespace skua
