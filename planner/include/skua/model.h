#pragma once

// A task, as read from PDDL, and its plans.

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <skua/common.h>

namespace skua {

struct TimedStep {
  double time = 0;  ///< In a task without time, steps are at 1, 2, 3 and so on.
  std::string action;
  std::vector<std::string> arguments{};
  std::optional<double> duration = std::nullopt;
  /// The values of its control parameters, in the order declared, by their names without the `?`.
  std::vector<std::pair<std::string, double>> controls{};

  /// `(action argument ... value ...)`
  std::string text() const;
  bool operator==(const TimedStep&) const = default;
};

struct TimedPlan {
  std::vector<TimedStep> steps{};
  /// When the goal holds, which may be after a wait. Without it, the goal is tested when the last action
  /// ends.
  std::optional<double> end_time = std::nullopt;
  bool operator==(const TimedPlan&) const = default;
};

/// The points of a function that is declared as `(price ?t - number)`. docs/data.md has the rules.
struct FunctionTable {
  std::string function;
  std::string file;     ///< CSV, with a heading, and a column each for the argument and the value.
  bool linear = false;  ///< Lines join the points. Otherwise each value holds up to the next point.
  /// What the file would hold. With this, `file` only names it in messages.
  std::optional<std::string> text = std::nullopt;

  static FunctionTable from_points(std::string function, const std::vector<std::pair<double, double>>& points,
                                   bool linear = false);
};

/// A CSV file with some of a problem's objects, facts and values.
struct DataSheet {
  /// The predicate or function that it gives. If this is empty, the headings of the columns name them.
  std::string name;
  std::string file;
  bool symmetric = false;  ///< What it gives for two objects also holds for them the other way round.
  std::optional<std::string> text = std::nullopt;  ///< As for a FunctionTable.
};

struct ReadOptions {
  bool strict = false;   ///< Warnings are errors.
  bool lenient = false;  ///< Where a slip needs a guess, make it and warn.
  RunLimits limits{};
  std::vector<FunctionTable> tables{};
  std::vector<DataSheet> data{};
  /// The value of a function wherever neither the problem nor the data give it one.
  std::map<std::string, double> defaults{};
};

class World;

/// A domain and a problem. Copies are cheap.
class Task {
 public:
  static Task from_files(const std::string& domain, const std::string& problem,
                         const ReadOptions& options = {});
  static Task from_text(std::string_view domain, std::string_view problem, const ReadOptions& options = {});
  /// For a file or a text that holds both.
  static Task from_file(const std::string& path, const ReadOptions& options = {});
  static Task from_text(std::string_view both, const ReadOptions& options = {});
  /// The world as it is now, without its wishes.
  static Task from_world(World& world);

  using External = std::function<std::optional<double>(const std::vector<std::string>& objects)>;
  /// A copy in which the caller's code gives a function its initial values, or nothing where it has none. It
  /// is called now, on this thread, once for each combination of objects.
  [[nodiscard]] Task with_function(std::string_view function, const External& compute,
                                   const RunLimits& limits = {}) const;
  /// A copy with other initial values for these fluents, such as "(speed rover)". Their functions are left
  /// open when it is grounded, so that the copies that change the same functions share one grounding.
  [[nodiscard]] Task with_values(const std::map<std::string, double>& values) const;
  /// How often solvers that have ended have grounded it, or any task that `with_values` links it to.
  std::size_t groundings() const;

  const std::vector<Message>& warnings() const;
  /// Whether it has durative actions, processes, events or timed effects.
  bool has_time() const;
  /// PDDL that reads back as the same task, given the same tables.
  std::string domain_text() const;
  std::string problem_text() const;

  /// These read the plans of most planners; docs/command-line.md lists them.
  TimedPlan plan_from_file(const std::string& path, const RunLimits& limits = {}) const;
  TimedPlan plan_from_text(std::string_view text, const RunLimits& limits = {}) const;

  struct Data;
  explicit Task(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  const Data& data() const { return *data_; }

 private:
  std::shared_ptr<const Data> data_;
};

/// Any steps, with their end.
std::string write_steps(const Task& task, const TimedPlan& plan);

}  // namespace skua
