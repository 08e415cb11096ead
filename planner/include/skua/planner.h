#pragma once

// skua as a library: describe a game's world with the game's own objects, and get plans made of them.
// docs/library.md is the guide.
//
// Worlds share nothing that changes, so each may be used on its own thread. A mistake in a name or in PDDL
// text throws skua::Error. Names are not case-sensitive.

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <skua/task.h>

namespace skua {

/// The rules of a world. Copies are cheap.
class Domain {
 public:
  static Domain from_text(std::string_view pddl);
  static Domain from_file(const std::string& path);

  struct Data;

 private:
  friend class World;
  explicit Domain(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  std::shared_ptr<const Data> data_;
};

/// Declares a domain in code. Parameters and formulas are written as in PDDL; a list of formulas needs no
/// `and`.
class DomainBuilder {
 public:
  explicit DomainBuilder(std::string name) : name_(std::move(name)) {}

  DomainBuilder& type(std::string_view name, std::string_view parent = "object");
  DomainBuilder& predicate(std::string_view name, std::string_view parameters = "");
  DomainBuilder& function(std::string_view name, std::string_view parameters = "");
  DomainBuilder& action(std::string_view name, std::string_view parameters, std::string_view precondition,
                        std::string_view effect);
  DomainBuilder& event(std::string_view name, std::string_view parameters, std::string_view precondition,
                       std::string_view effect);
  DomainBuilder& process(std::string_view name, std::string_view parameters, std::string_view precondition,
                         std::string_view effect);
  Domain build() const;

 private:
  std::string name_;
  std::string types_;
  std::string predicates_;
  std::string functions_;
  std::string operators_;
};

using State = SearchState;

/// A shorthand for the SolveOptions that suit a game: the first plan or the best, on one thread.
struct PlanOptions {
  Search search = Search::automatic;
  /// The distance to the goal, or infinity for a dead end.
  std::function<double(const State&)> heuristic = nullptr;
  /// The best plan by the metric; without one, the shortest. It chooses its own search.
  bool optimal = false;
  std::optional<std::chrono::duration<double>> time_limit = std::nullopt;
  /// Compared with the resident memory of the whole process.
  std::optional<std::size_t> memory_limit_bytes = std::nullopt;
  std::stop_token cancel{};
  /// 0 for one on each core. With more than one, the heuristic is called on several at once.
  unsigned threads = 1;
  double time_step = 1;  ///< For a domain with time.

  SolveOptions in_full() const;
};

/// A TimedStep with the game's objects for their names.
struct Step {
  std::string action;
  std::vector<Object> arguments;
  double time = 0;  ///< Without time, steps are at 1, 2, 3 and so on.
  double duration = 0;
  std::vector<std::pair<std::string, double>> controls{};
};

/// What `solve` gives, and the same in the game's terms.
struct Plan : Result {
  std::vector<Step> steps{};  ///< Those of `plan`.
  /// The wishes that it meets, by the numbers that `wish` returned, and what they are worth together.
  std::vector<std::size_t> wishes_met{};
  double worth = 0;
  // Short for `status`, `plan.end_time` and `statistics.expanded`.
  Outcome outcome = Outcome::exhausted;
  double end_time = 0;
  std::size_t states_expanded = 0;
};

/// A search under way. It works on the world as it was at the start. Destroying it cancels it.
class Planning {
 public:
  Planning(Planning&&) noexcept;
  Planning& operator=(Planning&&) noexcept;
  ~Planning();

  bool is_done() const;
  /// Lets the search run for about this long, and returns whether it is done.
  bool advance(std::chrono::duration<double> slice);
  void cancel();
  /// Waits for the end.
  Plan get();

  class Job;

 private:
  friend class World;
  explicit Planning(std::unique_ptr<Job> job);
  std::unique_ptr<Job> job_;
};

/// Objects, what is true of them, and what is wanted. It is grounded for its first plan; docs/library.md says
/// which changes make it ground again.
class World {
 public:
  using External = std::function<std::optional<double>(Objects)>;

  explicit World(const Domain& domain);
  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// A tag that names a type gives the object that type, and one that names a predicate of one argument makes
  /// it true. Other tags are the game's own business.
  Object add(std::string_view name, const std::vector<std::string>& tags, void* game_object = nullptr);
  /// An object that was added, or a constant of the domain.
  Object find(std::string_view name) const;
  std::string name_of(Object object) const;

  void set(std::string_view predicate, Objects arguments = {}, bool truth = true);
  /// Makes every fact of the predicate false.
  void clear(std::string_view predicate);
  void assign(std::string_view function, Objects arguments, double value);
  /// Announces that the game will change a predicate or a function that no action does.
  void may_change(std::string_view name);

  /// The caller's code gives the function's values, or nothing where it has none. It is called on the thread
  /// that asks for a plan, once for each combination of objects, and its answers are kept until `invalidate`.
  void define(std::string_view function, External compute);
  void invalidate(std::string_view function);

  /// Adds a fact that every plan must reach.
  void goal(std::string_view predicate, Objects arguments = {}, bool truth = true);
  /// The same for any PDDL condition, with objects by name.
  void goal_text(std::string_view condition);
  /// Adds a goal that may be given up, and returns its number. A plan meets the most valuable set of wishes
  /// that can be met; at a limit, the best found so far.
  std::size_t wish(std::string_view predicate, Objects arguments, double worth = 1);
  /// Forgets the goals and the wishes.
  void clear_goals();
  /// A PDDL expression, such as `(total-cost)`.
  void minimize(std::string_view expression);

  // These take all the options of `solve` but slack, and with wishes no plan to start from. The closest plan
  // is sought only for `on_closest`. They are templates only so that braces which suit both kinds of options
  // mean the shorthand.
  template <class = void>
  Plan plan(const SolveOptions& options) {
    return start(options, false).get();
  }
  template <class = void>
  Planning plan_in_background(const SolveOptions& options) {
    return start(options, true);
  }
  /// The search runs only during `Planning::advance`, and only that time counts against its limit.
  template <class = void>
  Planning plan_in_slices(const SolveOptions& options) {
    return start(options, false);
  }

  Plan plan(const PlanOptions& options = {}) { return plan(options.in_full()); }
  Planning plan_in_background(const PlanOptions& options = {}) {
    return plan_in_background(options.in_full());
  }
  Planning plan_in_slices(const PlanOptions& options = {}) { return plan_in_slices(options.in_full()); }

  /// As a problem file for `skua plan`, without the wishes.
  std::string to_pddl();
  /// How often it has been grounded, for plans that have ended.
  std::size_t groundings() const;

  class Contents;

 private:
  Planning start(const SolveOptions& options, bool in_background);

  std::unique_ptr<Contents> contents_;
};

}  // namespace skua
