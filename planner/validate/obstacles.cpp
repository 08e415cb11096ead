#include "planner/validate/obstacles.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"
#include "planner/validate/explain.h"
#include "support/text.h"

namespace skua::validation {
namespace {

constexpr int kDeepestObstacle = 5;
/// Instances of operators to look at, for one of them and in all.
constexpr std::size_t kMostInstancesOfOne = 2000;
constexpr std::size_t kMostInstances = 20'000;

class ObstacleSearch {
 public:
  struct Account {
    std::string text;
    bool is_hopeless = false;  ///< It ends in something that nothing can change.
  };

  ObstacleSearch(World& world, const Execution& execution)
      : world_(world), task_(world.task()), facts_(execution.facts()), values_(execution.shown_values()) {
    for (const Activity* activity : execution.running) running_.insert(activity->name);
  }

  /// `test` is false. The account calls it `it`.
  Account account_for(const Test& test, std::string_view it, int depth) {
    if (is_fixed(test)) return {fmt::format("; nothing in the task can change {}", it), true};
    const Test* const fact = first_false_fact(test);
    if (fact == nullptr || depth == kDeepestObstacle || !visited_.insert(fact->fact).second) return {};
    const std::string change =
        fact == &test ? fmt::format("make {} true", it) : "give " + write(world_, *fact);
    const std::optional<Achiever> best = best_achiever(*fact);
    if (!best && instances_ >= kMostInstances) return {};
    if (!best) return {"; nothing can " + change, true};
    if (best->lacks.empty()) return {fmt::format("; {} would {}", best->name, change)};
    std::optional<Account> chosen;
    for (const Test& lack : best->lacks) {
      Account account = account_for(lack, "that", depth + 1);
      account.text = fmt::format("; {} would {}, but needs {}{}", best->name, change,
                                 explain(world_, lack, judge(), values_), account.text);
      if (account.is_hopeless) return account;
      if (!chosen) chosen = account;
    }
    return *chosen;
  }

 private:
  struct Achiever {
    std::string name;
    std::vector<Test> lacks;
    std::pair<std::size_t, std::size_t> distance;  ///< The lacks that nothing can change, and all of them.
  };

  /// Instantiating may have added variables, which nothing in the plan has touched.
  Judge judge() {
    while (facts_.size() < world_.initial_facts.size())
      facts_.add(bool(world_.initial_facts[static_cast<FactSlot>(facts_.size())]));
    while (values_.size() < world_.initial_values.size())
      values_.add(world_.initial_values[static_cast<FluentSlot>(values_.size())]);
    return {facts_, values_};
  }

  bool is_fixed(const Test& test) const {
    bool fixed = true;
    std::vector<FluentSlot> fluents;
    test.for_each_leaf([&](const Test& leaf) {
      fixed &= leaf.kind != Test::Kind::fact || world_.is_static(leaf.fact);
      for (const Number& side : leaf.sides) collect_fluents(side, fluents);
    });
    return fixed && std::ranges::all_of(fluents, [&](FluentSlot fluent) { return world_.is_static(fluent); });
  }

  const Test* first_false_fact(const Test& test) {
    if (judge().holds(test)) return nullptr;
    if (test.kind == Test::Kind::fact) return world_.is_static(test.fact) ? nullptr : &test;
    for (const Test& child : test.children) {
      if (const Test* fact = first_false_fact(child)) return fact;
    }
    return nullptr;
  }

  void collect_lacks(const Test& test, Achiever& achiever) {
    if (judge().holds(test)) return;
    if (test.kind == Test::Kind::all) {
      for (const Test& child : test.children) collect_lacks(child, achiever);
      return;
    }
    achiever.lacks.push_back(test);
    achiever.distance.first += is_fixed(test) ? 1 : 0;
    ++achiever.distance.second;
  }

  /// For each parameter, the objects with which `pattern` can be the fact.
  std::vector<std::vector<pddl::ObjectId>> choices_for(const pddl::Schema& schema,
                                                       const pddl::Atom& pattern) {
    std::vector<std::vector<pddl::ObjectId>> choices;
    for (const pddl::TypedName& parameter : schema.parameters)
      choices.push_back(universe_.objects_of(parameter.types));
    for (std::size_t i = 0; i < pattern.arguments.size(); ++i) {
      const pddl::Term term = pattern.arguments[i];
      if (!term.is_variable() && term != wanted_.arguments[i]) return {{}};
      if (term.is_variable() && term.index < choices.size())
        std::erase_if(choices[term.index],
                      [&](pddl::ObjectId object) { return pddl::Term::of(object) != wanted_.arguments[i]; });
    }
    return choices;
  }

  void consider(std::string_view kind, const pddl::Schema& schema, const pddl::Atom& pattern,
                const std::vector<const pddl::Condition*>& conditions) {
    const std::vector<std::vector<pddl::ObjectId>> choices = choices_for(schema, pattern);
    std::size_t count = 1;
    for (const std::vector<pddl::ObjectId>& objects : choices)
      count = std::min(count * objects.size(), kMostInstancesOfOne + 1);
    // The best of some instances could send the reader the wrong way, so one with too many is only named.
    if (count > kMostInstancesOfOne && !best_) best_ = {fmt::format("{}'{}'", kind, schema.name), {}, {1, 0}};
    for (std::size_t number = 0;
         number < count && count <= kMostInstancesOfOne && ++instances_ < kMostInstances; ++number) {
      World::Context context{.duration = 1};
      std::size_t rest = number;
      for (const std::vector<pddl::ObjectId>& objects : choices)
        context.binding.push_back(objects[std::exchange(rest, rest / objects.size()) % objects.size()]);
      Achiever achiever;
      for (const pddl::Condition* condition : conditions)
        collect_lacks(world_.test(*condition, context), achiever);
      context.binding.resize(schema.parameters.size() - schema.hidden_parameters);
      achiever.name = std::string(kind) + pddl::write_call(task_, schema.name, context.binding);
      if (running_.contains(achiever.name)) achiever = {"the end of " + achiever.name, {}, {}};
      if (!best_ || achiever.distance < best_->distance) best_ = std::move(achiever);
    }
  }

  void consider(std::string_view kind, const pddl::Schema& schema, const pddl::Effect& effect,
                std::vector<const pddl::Condition*> conditions) {
    using Kind = pddl::Effect::Kind;
    if (effect.kind == wanted_effect_ && effect.atom.symbol == wanted_.symbol)
      consider(kind, schema, effect.atom, conditions);
    if (effect.kind == Kind::when) conditions.push_back(&effect.condition);
    if (effect.kind != Kind::forall && effect.kind != Kind::lookup) {
      for (const pddl::Effect& child : effect.children) consider(kind, schema, child, conditions);
      return;
    }
    // The conditions further in read variables that are not bound here.
    pddl::for_each_part(effect, [&](const pddl::Effect& part) {
      if (part.kind == wanted_effect_ && part.atom.symbol == wanted_.symbol)
        consider(kind, schema, part.atom, conditions);
    });
  }

  std::optional<Achiever> best_achiever(const Test& fact) {
    wanted_ = world_.atom(fact.fact);
    wanted_effect_ = fact.positive ? pddl::Effect::Kind::add : pddl::Effect::Kind::remove;
    for (const pddl::TimedEffect& timed : task_.problem.timed_effects) {
      if (timed.effect.kind == wanted_effect_ && timed.effect.atom == wanted_)
        return Achiever{"the timed effect at " + plain_decimal(timed.time), {}, {}};
    }
    for (const pddl::Operator& action : task_.domain.actions)
      consider("", action, action.effect, {&action.precondition});
    for (const pddl::DurativeAction& action : task_.domain.durative_actions) {
      consider("", action, action.start_effect, {&action.at_start});
      consider("", action, action.end_effect, {&action.at_start, &action.over_all});
    }
    for (const pddl::Operator& event : task_.domain.events)
      consider("the event ", event, event.effect, {&event.precondition});
    for (const pddl::Axiom& axiom : task_.domain.axioms) {
      if (axiom.predicate != wanted_.symbol) continue;
      if (!fact.positive) return Achiever{"a change in what it is derived from", {}, {}};
      pddl::Atom head{axiom.predicate, {}};
      for (std::uint32_t i = 0; i < axiom.parameters.size(); ++i)
        head.arguments.push_back({pddl::Term::Kind::variable, i});
      consider("a rule for ", axiom, head, {&axiom.body});
    }
    return std::exchange(best_, std::nullopt);
  }

  World& world_;
  const pddl::Task& task_;
  pddl::Universe universe_{task_};
  Facts facts_;
  Values values_;
  std::set<std::string> running_;
  std::set<FactSlot> visited_;
  std::size_t instances_ = 0;
  pddl::Atom wanted_;
  pddl::Effect::Kind wanted_effect_{};
  std::optional<Achiever> best_;
};

}  // namespace

std::string describe_obstacles(World& world, const Test& test, const Execution& execution) {
  return ObstacleSearch(world, execution).account_for(test, "it", 0).text;
}

}  // namespace skua::validation
