#include "planner/policy/following.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "planner/dynamics/course.h"
#include "planner/pddl/writer.h"
#include "planner/policy/controller.h"

namespace skua::policy {
namespace {

class Follower {
 public:
  Follower(const Table& table, const pddl::Task& task, double epsilon, std::optional<double> until,
           const Budget& budget)
      : table_(table),
        plant_(task,
               {table.is_discrete ? pddl::TimeModel::Kind::discrete : pddl::TimeModel::Kind::continuous,
                table.delta, epsilon},
               ground::Keep::reachable, budget),
        simulator_(plant_.compiled, plant_.time, std::nullopt, budget),
        until_(until.value_or(HUGE_VAL)),
        poller_(budget),
        saved_(plant_.compiled.layout.words) {
    find_variables();
    for (const ground::ActionId action : plant_.ground.actions.ids())
      actions_.emplace(plant_.choice_name(action), action);
  }

  Run run(const pddl::Plan& past) && {
    plant_.compiled.write_initial_values(saved_.data());
    std::optional<dynamics::Course> so_far = plant_.begin(simulator_, past);
    if (!so_far) return end_with(Ending::stuck, "the initial state is a dead end");
    course_ = std::move(*so_far);
    // Each move of the policy leads nearer to the goal, so only the errors between grid points can bring it
    // back to a row. A few returns are harmless.
    constexpr std::size_t kMostVisits = 100;
    for (std::map<std::size_t, std::size_t> visits; !simulator_.is_goal();) {
      poller_.tick();
      simulator_.store(saved_.data());
      const std::optional<std::size_t> row = look_up();
      if (!row)
        return end_with(Ending::uncovered, "the state has left the region that the policy covers" + lacking_);
      if (++visits[*row] > kMostVisits) return end_with(Ending::stuck, "the policy goes round in a circle");
      const Choice choice = table_.rows[*row].choice;
      if (now() >= until_ && (choice < Choice::first_action || !plant_.ground.has_time))
        return end_with(Ending::until, "");
      if (choice != Choice::goal) trail_.emplace_back(now(), *row);
      if (make(choice)) continue;
      return end_with(Ending::stuck, choice == Choice::goal
                                         ? "the nearest known state is a goal, but this one is not"
                                         : fmt::format("the nearest known state chooses {}, which fails here",
                                                       table_.choices[index(choice)]));
    }
    simulator_.store(saved_.data());
    return end_with(Ending::goal, "");
  }

 private:
  /// A variable that this problem cannot change is not in its states, and keeps its initial value.
  template <class Id>
  struct Variable {
    std::optional<Id> id;
    double fixed = 0;
  };

  void find_variables() {
    const pddl::Writer writer(plant_.lowered.task);
    std::map<std::string, Variable<ground::FactId>> facts;
    std::map<std::string, Variable<ground::FluentId>> fluents;
    for (const pddl::Atom& fact : plant_.lowered.task.problem.facts) facts[writer.write(fact)].fixed = 1;
    for (const auto& [fluent, value] : plant_.lowered.task.problem.values)
      fluents[writer.write(fluent)].fixed = value;
    for (const ground::FactId id : plant_.ground.facts.ids())
      facts[plant_.name_of(plant_.ground.facts[id])].id = id;
    for (const ground::FluentId id : plant_.ground.fluents.ids())
      fluents[plant_.name_of(plant_.ground.fluents[id])].id = id;
    for (const std::string& name : table_.facts) facts_.push_back(facts[name]);
    for (const Table::Fluent& fluent : table_.fluents) {
      if (!fluents.contains(fluent.name) && lacking_.empty())
        lacking_ = fmt::format("; it reads '{}', which has no value in this task", fluent.name);
      fluents_.push_back(fluents[fluent.name]);
    }
  }

  std::optional<std::size_t> look_up() const {
    const dynamics::StateView state = simulator_.state();
    std::vector<std::uint8_t> bits(table_.fact_bytes());
    for (std::size_t i = 0; i < facts_.size(); ++i) {
      const auto& [id, fixed] = facts_[i];
      set_bit(bits.data(), i, id ? state.holds(*id) : fixed != 0);
    }
    std::vector<double> values;
    for (const auto& [id, fixed] : fluents_) values.push_back(id ? state.value(*id) : fixed);
    return table_.nearest(bits, values);
  }

  double now() const {
    return plant_.ground.has_time ? simulator_.time() : static_cast<double>(course_.steps.size());
  }

  bool make(Choice choice) {
    if (choice == Choice::wait) return wait(dynamics::Watch::nothing);
    if (choice == Choice::goal) return wait(dynamics::Watch::decisions);
    const auto [first, last] = actions_.equal_range(table_.choices[index(choice)]);
    const auto action =
        std::find_if(first, last, [&](const auto& each) { return simulator_.is_applicable(each.second); });
    // Between grid points, a condition may become true a moment later than in the known state.
    if (action == last) return wait(dynamics::Watch::decisions);
    if (!simulator_.make(dynamics::move_of(action->second))) return false;
    course_.steps.push_back({plant_.ground.has_time ? now() : now() + 1, action->second});
    return true;
  }

  bool wait(dynamics::Watch watch) {
    return wait_one_step(simulator_, std::min(table_.delta, until_ - now()), watch);
  }

  Run end_with(Ending ending, std::string reason) {
    simulator_.load(saved_.data());
    course_.end_time = now();
    dynamics::Machine machine(plant_.compiled.code, plant_.compiled.layout);
    machine.load(saved_.data());
    for (const dynamics::CompiledActivity& activity : plant_.compiled.activities) {
      if (!machine.holds(activity.running)) continue;
      const double left =
          activity.longest ? machine.evaluate(*activity.longest) - machine[activity.elapsed] : table_.delta;
      course_.steps.push_back({pddl::round_time(now() + left), activity.end});
    }
    pddl::Plan plan = plant_.lowered.raise(dynamics::plan_of(plant_.ground, course_));
    if (ending != Ending::goal) plan.end_time = course_.end_time;
    return {std::move(plan), ending, std::move(reason), std::move(trail_)};
  }

  const Table& table_;
  Plant plant_;
  dynamics::Simulator simulator_;
  double until_;
  BudgetPoller poller_;
  std::vector<dynamics::Word> saved_;  ///< The last state that was sound.
  std::vector<Variable<ground::FactId>> facts_;
  std::vector<Variable<ground::FluentId>> fluents_;
  std::string lacking_;  ///< A likely cause, should the run fail.
  std::multimap<std::string, ground::ActionId> actions_;
  dynamics::Course course_;
  std::vector<std::pair<double, std::size_t>> trail_;
};

}  // namespace

Run follow(const Table& table, const pddl::Task& task, const pddl::Plan& past, double epsilon,
           std::optional<double> until, const Budget& budget) {
  if (table.domain != task.domain.name)
    throw std::invalid_argument(
        fmt::format("the policy is for the domain '{}', not '{}'", table.domain, task.domain.name));
  Run run = Follower(table, task, epsilon, until, budget).run(past);
  if (!run.reason.empty() && !table.setting.empty() && table.setting != digest_of_setting(task))
    run.reason += fmt::format(
        "; this problem's constants, timed facts or goal are not those of '{}', for which the policy was "
        "made",
        table.problem);
  return run;
}

}  // namespace skua::policy
