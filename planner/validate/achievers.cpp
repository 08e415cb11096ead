#include "planner/validate/achievers.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/writer.h"
#include "support/text.h"

namespace skua::validation {
namespace {

/// Instances of operators to look at, for one effect and in all.
constexpr std::size_t kMostInstancesOfOne = 2000;
constexpr std::size_t kMostInstances = 20'000;
constexpr std::string_view kProcess = "the process ";

}  // namespace

AchieverSearch::AchieverSearch(World& world, const Execution& execution)
    : world_(world),
      task_(world.task()),
      universe_(task_),
      facts_(execution.facts()),
      values_(execution.shown_values()),
      now_(execution.time) {
  for (const Activity* activity : execution.running) running_.insert(activity->name);
}

bool AchieverSearch::is_tired() const {
  return instances_ >= kMostInstances;
}

Judge AchieverSearch::judge() {
  while (facts_.size() < world_.initial_facts.size())
    facts_.add(bool(world_.initial_facts[static_cast<FactSlot>(facts_.size())]));
  while (values_.size() < world_.initial_values.size())
    values_.add(world_.initial_values[static_cast<FluentSlot>(values_.size())]);
  return {facts_, values_};
}

bool AchieverSearch::is_fixed(const Test& test) const {
  bool fixed = true;
  std::vector<FluentSlot> fluents;
  test.for_each_leaf([&](const Test& leaf) {
    fixed &= leaf.kind != Test::Kind::fact || world_.is_static(leaf.fact);
    for (const Number& side : leaf.sides) collect_fluents(side, fluents);
  });
  return fixed && std::ranges::all_of(fluents, [&](FluentSlot fluent) { return world_.is_static(fluent); });
}

bool AchieverSearch::is_circular(const Test& lack) const {
  return lack.kind == Test::Kind::fact && pursued.contains({lack.fact, {}, lack.positive ? 1 : -1});
}

void AchieverSearch::collect_lacks(const Test& test, Achiever& achiever) {
  if (judge().holds(test)) return;
  if (test.kind == Test::Kind::all) {
    for (const Test& child : test.children) collect_lacks(child, achiever);
    return;
  }
  achiever.lacks.push_back(test);
  achiever.distance.front() += is_fixed(test) || is_circular(test) ? 1 : 0;
  ++achiever.distance.back();
}

bool AchieverSearch::bears_on_want(const pddl::Effect& effect) const {
  using Kind = pddl::Effect::Kind;
  if (want_.fact)
    return effect.kind == (want_.direction > 0 ? Kind::add : Kind::remove) &&
           effect.atom.symbol == wanted_fact_.symbol;
  return (effect.kind == Kind::update || effect.kind == Kind::flow) &&
         effect.target.symbol == wanted_fluent_.symbol &&
         (want_.direction != 0 || effect.update == pddl::Update::assign);
}

void AchieverSearch::consider_instance(const Source& source, const pddl::Effect& effect,
                                       World::Context context) {
  Achiever achiever{.name = "", .is_process = source.kind == kProcess};
  if (!want_.fact && source.is_bound && pddl::is_additive(effect.update)) {
    const Test amount{.kind = Test::Kind::has_value, .sides = {world_.number(effect.value, context)}};
    const bool is_opposed =
        want_.direction * pddl::apply(effect.update, 0, amount.sides.front().in(judge().values())) < 0;
    if (is_opposed && is_fixed(amount)) return;
    achiever.distance[1] = is_opposed ? 1 : 0;
  }
  for (const pddl::Condition* condition : source.conditions)
    collect_lacks(world_.test(*condition, context), achiever);
  context.binding.resize(source.schema.parameters.size() - source.schema.hidden_parameters);
  achiever.name = std::string(source.kind) + pddl::write_call(task_, source.schema.name, context.binding);
  if (running_.contains(achiever.name))
    achiever = {(effect.kind == pddl::Effect::Kind::flow ? "more of " : "the end of ") + achiever.name};
  if (!best_ || achiever.distance < best_->distance) best_ = std::move(achiever);
}

void AchieverSearch::consider_instances(const Source& source, const pddl::Effect& effect) {
  const std::vector<pddl::Term>& terms = want_.fact ? effect.atom.arguments : effect.target.arguments;
  const std::vector<pddl::Term>& objects = want_.fact ? wanted_fact_.arguments : wanted_fluent_.arguments;
  std::vector<std::vector<pddl::ObjectId>> choices;
  for (const pddl::TypedName& parameter : source.schema.parameters)
    choices.push_back(universe_.objects_of(parameter.types));
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (!terms[i].is_variable() && terms[i] != objects[i]) return;
    if (terms[i].is_variable() && terms[i].index < choices.size())
      std::erase_if(choices[terms[i].index],
                    [&](pddl::ObjectId object) { return pddl::Term::of(object) != objects[i]; });
  }
  std::size_t count = 1;
  for (const std::vector<pddl::ObjectId>& some : choices)
    count = std::min(count * some.size(), kMostInstancesOfOne + 1);
  if (count > kMostInstancesOfOne) {
    // The best of some instances could send the reader the wrong way, so the operator is only named.
    const Achiever named{.name = fmt::format("{}'{}'", source.kind, source.schema.name),
                         .distance = {0, 1, SIZE_MAX}};
    if (!best_ || named.distance < best_->distance) best_ = named;
    return;
  }
  for (std::size_t number = 0; number < count && ++instances_ < kMostInstances; ++number) {
    World::Context context{.duration = 1};
    std::size_t rest = number;
    for (const std::vector<pddl::ObjectId>& some : choices)
      context.binding.push_back(some[std::exchange(rest, rest / some.size()) % some.size()]);
    consider_instance(source, effect, std::move(context));
  }
}

void AchieverSearch::consider(Source source, const pddl::Effect& effect) {
  using Kind = pddl::Effect::Kind;
  if (bears_on_want(effect)) consider_instances(source, effect);
  source.is_bound &= effect.kind != Kind::forall && effect.kind != Kind::lookup;
  if (effect.kind == Kind::when && source.is_bound) source.conditions.push_back(&effect.condition);
  for (const pddl::Effect& child : effect.children) consider(source, child);
}

std::optional<Achiever> AchieverSearch::best_for(const Want& want) {
  want_ = want;
  want.fact ? void(wanted_fact_ = world_.atom(*want.fact))
            : void(wanted_fluent_ = world_.fluent(want.fluent));
  const pddl::Domain& domain = task_.domain;
  for (const pddl::Operator& action : domain.actions)
    consider({"", action, {&action.precondition}}, action.effect);
  for (const pddl::DurativeAction& action : domain.durative_actions) {
    consider({"", action, {&action.at_start}}, action.start_effect);
    for (const pddl::Effect* later : {&action.continuous_effect, &action.end_effect})
      consider({"", action, {&action.at_start}}, *later);
  }
  for (const pddl::Operator& event : domain.events)
    consider({"the event ", event, {&event.precondition}}, event.effect);
  for (const pddl::Operator& process : domain.processes)
    consider({kProcess, process, {&process.precondition}}, process.effect);
  for (const pddl::Axiom& axiom : domain.axioms) {
    if (!want.fact || axiom.predicate != wanted_fact_.symbol) continue;
    if (want.direction < 0) return Achiever{"a change in what it is derived from"};
    pddl::Effect head{.kind = pddl::Effect::Kind::add, .atom = {axiom.predicate, {}}};
    for (std::uint32_t i = 0; i < axiom.parameters.size(); ++i)
      head.atom.arguments.push_back({pddl::Term::Kind::variable, i});
    consider({"a rule for ", axiom, {&axiom.body}}, head);
  }
  std::optional<Achiever> best = std::exchange(best_, std::nullopt);
  for (const pddl::TimedEffect& timed : task_.problem.timed_effects) {
    const bool matches =
        want.fact ? timed.effect.atom == wanted_fact_ : timed.effect.target == wanted_fluent_;
    if (matches && bears_on_want(timed.effect) && timed.time > now_)
      return Achiever{"the timed effect at " + plain_decimal(timed.time)};
  }
  return is_tired() ? std::nullopt : best;
}

}  // namespace skua::validation
