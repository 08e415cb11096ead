#include "planner/validate/achievers.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"
#include "planner/validate/lifted.h"
#include "planner/validate/likely_bindings.h"
#include "support/text.h"

namespace skua::validation {
namespace {

/// Counted in bindings, conditions and effects that are looked at.
constexpr std::size_t kMostAchieverWork = 100'000;
constexpr std::string_view kProcess = "the process ";

std::size_t size_of(const Change& change) {
  std::size_t size = change.adds.size() + change.removes.size() + change.numeric.size();
  for (const Change& part : change.conditional) size += 1 + size_of(part);
  return size;
}

template <class Finder>
void collect_contributions(const Change& part, const Finder& finder, const Contribution& around,
                           std::vector<const Test*>& conditions, std::vector<Contribution>& found) {
  conditions.push_back(&part.condition);
  for (const NumericChange* update : finder(part)) {
    Contribution& each = found.emplace_back(around);
    each.update = update;
    for (const Need& need : each.achiever->needs) {
      if (need.when != When::end || each.when != When::start) each.needs.push_back(need);
    }
    for (const Test* condition : conditions)
      append_needs(each.when == When::start ? *condition : later_than(*condition, each.achiever->start),
                   each.when, nullptr, each.needs);
  }
  for (const Change& inner : part.conditional)
    collect_contributions(inner, finder, around, conditions, found);
  conditions.pop_back();
}

template <class Finder>
void collect_contributions(const Achiever& achiever, const Finder& finder, std::vector<Contribution>& found) {
  std::vector<const Test*> conditions;
  collect_contributions(achiever.start, finder, {&achiever, When::start}, conditions, found);
  collect_contributions(achiever.flow, finder, {&achiever, When::throughout}, conditions, found);
  collect_contributions(achiever.end, finder, {&achiever, When::end}, conditions, found);
}

}  // namespace

Achievers::Achievers(World& world, const Execution& execution)
    : world_(world),
      task_(world.task()),
      universe_(task_),
      facts_(execution.facts()),
      values_(execution.shown_values()),
      now_(pddl::round_time(execution.time)),
      has_not_begun_(execution.jumps == 0),
      limits_(limits_of(world)) {
  for (const Activity* activity : execution.running) running_.insert(activity->name);
  const pddl::Domain& domain = task_.domain;
  for (const pddl::Operator& action : domain.actions)
    sources_.push_back({&action, "", &action.precondition, {&action.effect}});
  for (const pddl::DurativeAction& action : domain.durative_actions) {
    sources_.push_back({&action,
                        "",
                        &action.at_start,
                        {&action.start_effect, &action.continuous_effect, &action.end_effect},
                        &action});
  }
  for (const pddl::Operator& event : domain.events)
    sources_.push_back({&event, "the event ", &event.precondition, {&event.effect}});
  for (const pddl::Operator& process : domain.processes)
    sources_.push_back({&process, kProcess, &process.precondition, {&process.effect}});
  for (const pddl::Axiom& axiom : domain.axioms) {
    pddl::Effect& head =
        heads_.emplace_back(pddl::Effect{.kind = pddl::Effect::Kind::add, .atom = {axiom.predicate, {}}});
    for (std::uint32_t i = 0; i < axiom.parameters.size(); ++i)
      head.atom.arguments.push_back({pddl::Term::Kind::variable, i});
    sources_.push_back({&axiom, "a rule for ", &axiom.body, {&head}});
  }
  for (const auto& [time, effect] : task_.problem.timed_effects) {
    World::Context context;
    timed_.push_back({.name = "the timed effect at " + plain_decimal(time),
                      .start = world_.change(effect, context),
                      .earliest = pddl::round_time(time)});
  }
  std::ranges::stable_sort(timed_, {}, &Achiever::earliest);
  learn_new_variables();
}

bool Achievers::is_tired() const {
  return work_ >= kMostAchieverWork;
}

void Achievers::learn_new_variables() {
  while (facts_.size() < world_.initial_facts.size())
    facts_.add(bool(world_.initial_facts[static_cast<FactSlot>(facts_.size())]));
  while (values_.size() < world_.initial_values.size())
    values_.add(world_.initial_values[static_cast<FluentSlot>(values_.size())]);
}

void Achievers::add_needs(const pddl::Condition& condition, World::Context& context, When when,
                          Achiever& achiever) {
  for (const pddl::Condition* conjunct : pddl::conjuncts_of(condition)) {
    if (!reads_duration(*conjunct))
      append_needs(world_.test(*conjunct, context), when, conjunct, achiever.needs);
  }
}

void Achievers::add_durative_parts(const pddl::DurativeAction& action, World::Context& context,
                                   Achiever& achiever) {
  const DurationRange range = append_duration_needs(world_, action, context, achiever.needs);
  context.duration = achiever.shortest = range.shortest;
  achiever.has_open_amounts |=
      !range.is_exact && (reads_duration(action.start_effect) || reads_duration(action.continuous_effect) ||
                          reads_duration(action.end_effect));
  achiever.start = world_.change(action.start_effect, context);
  achiever.flow = world_.change(action.continuous_effect, context);
  achiever.end = world_.change(action.end_effect, context);
  // What the later conditions need at the start depends on the amounts.
  if (!action.controls.empty()) return;
  add_needs(action.over_all, context, When::throughout, achiever);
  add_needs(action.at_end, context, When::end, achiever);
  learn_new_variables();
  regress_to_start(world_, judge(), achiever.start, achiever.flow, range, achiever.needs);
}

const Achiever& Achievers::instance_of(const Source& source, const pddl::Binding& binding) {
  const auto [entry, is_new] = instances_.try_emplace({source.schema, binding});
  Achiever& achiever = entry->second;
  if (!is_new) return achiever;
  const std::span visible = std::span(binding).first(binding.size() - source.schema->hidden_parameters);
  achiever.name = std::string(source.kind) + pddl::write_call(task_, source.schema->name, visible);
  achiever.schema = source.schema;
  achiever.is_process = source.kind == kProcess;
  World::Context context{.binding = binding,
                         .controls = std::vector(source.schema->controls.size(), pddl::kUndefined)};
  achiever.has_open_amounts = !context.controls.empty();
  add_needs(*source.condition, context, achiever.is_process ? When::throughout : When::start, achiever);
  if (source.durative != nullptr) {
    add_durative_parts(*source.durative, context, achiever);
  } else {
    (achiever.is_process ? achiever.flow : achiever.start) = world_.change(*source.effects.front(), context);
    achiever.shortest = !task_.has_time() && source.kind.empty() ? 1 : 0;
  }
  learn_new_variables();
  for (const Change* change : {&achiever.start, &achiever.flow, &achiever.end})
    append_value_needs(world_, *change, achiever.needs);
  if (context.controls.empty())
    append_limit_needs(world_, limits_, achiever.start, achiever.end, achiever.needs);
  work_ +=
      1 + achiever.needs.size() + size_of(achiever.start) + size_of(achiever.flow) + size_of(achiever.end);
  if (running_.contains(achiever.name)) {
    achiever.name.insert(0, size_of(achiever.flow) > 0 ? "more of " : "the end of ");
    achiever.needs.clear();
    achiever.start = {};
    achiever.shortest = 0;
  } else if (source.kind.empty() && context.controls.empty()) {
    achiever.step = {0, source.schema->name, pddl::Binding(visible.begin(), visible.end()),
                     source.durative != nullptr ? std::optional(achiever.shortest) : std::nullopt};
  }
  return achiever;
}

bool Achievers::list_bindings(const Source& source, const std::vector<pddl::Term>& terms,
                              const std::vector<pddl::Term>& objects, std::set<pddl::Binding>& bindings) {
  std::vector<std::vector<pddl::ObjectId>> choices;
  for (const pddl::TypedName& parameter : source.schema->parameters)
    choices.push_back(universe_.objects_of(parameter.types));
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (!terms[i].is_variable() && terms[i] != objects[i]) return true;
    if (terms[i].is_variable() && terms[i].index < choices.size())
      std::erase_if(choices[terms[i].index],
                    [&](pddl::ObjectId object) { return pddl::Term::of(object) != objects[i]; });
  }
  std::vector<const pddl::Condition*> conjuncts = pddl::conjuncts_of(*source.condition);
  if (source.durative != nullptr) pddl::collect_conjuncts(source.durative->over_all, conjuncts);
  const LikelyBindings likely = likely_bindings(world_, choices, conjuncts);
  work_ += likely.bindings.size() + likely.tries / 10;
  bindings.insert(likely.bindings.begin(), likely.bindings.end());
  return likely.is_complete;
}

std::vector<Contribution> Achievers::find(const Pattern& pattern, const std::vector<pddl::Term>& objects,
                                          const Finder& finder) {
  std::vector<Contribution> found;
  for (const Achiever& timed : timed_) {
    if (is_to_come(timed)) collect_contributions(timed, finder, found);
  }
  work_ += timed_.size() / 10;
  for (const Source& source : sources_) {
    std::set<pddl::Binding> bindings;
    bool is_complete = true;
    for (const pddl::Effect* whole : source.effects) {
      pddl::for_each_part(*whole, [&](const pddl::Effect& effect) {
        if (const std::vector<pddl::Term>* terms = pattern(effect))
          is_complete &= list_bindings(source, *terms, objects, bindings);
      });
    }
    for (auto binding = bindings.begin(); binding != bindings.end() && is_complete; ++binding) {
      collect_contributions(instance_of(source, *binding), finder, found);
      is_complete = work_ < 2 * kMostAchieverWork;
    }
    // The best of some instances could send the reader the wrong way, so the operator is only named.
    if (!is_complete)
      found.push_back({&unexamined_.emplace_back(
          Achiever{fmt::format("{}'{}'", source.kind, source.schema->name), source.schema})});
  }
  return found;
}

std::vector<Contribution> Achievers::of(FactSlot fact, bool truth) {
  const pddl::Atom atom = world_.atom(fact);
  if (!truth && world_.usage().predicates[atom.symbol].derived)
    return {{&unexamined_.emplace_back(Achiever{"a change in what it is derived from"})}};
  const pddl::Effect::Kind kind = truth ? pddl::Effect::Kind::add : pddl::Effect::Kind::remove;
  return find(
      [&](const pddl::Effect& effect) {
        return effect.kind == kind && effect.atom.symbol == atom.symbol ? &effect.atom.arguments : nullptr;
      },
      atom.arguments,
      [&](const Change& part) {
        return std::vector<const NumericChange*>(makes(part, fact, truth) ? 1 : 0, nullptr);
      });
}

std::vector<Contribution> Achievers::of(FluentSlot fluent) {
  const pddl::Fluent target = world_.fluent(fluent);
  return find(
      [&](const pddl::Effect& effect) {
        const bool updates =
            effect.kind == pddl::Effect::Kind::update || effect.kind == pddl::Effect::Kind::flow;
        return updates && effect.target.symbol == target.symbol ? &effect.target.arguments : nullptr;
      },
      target.arguments,
      [&](const Change& part) {
        std::vector<const NumericChange*> updates;
        for (const NumericChange& update : part.numeric) {
          if (update.target == fluent) updates.push_back(&update);
        }
        return updates;
      });
}

std::vector<Contribution> Achievers::instances_of(const pddl::Schema& schema) {
  const Source& source = *std::ranges::find(sources_, &schema, &Source::schema);
  std::set<pddl::Binding> bindings;
  list_bindings(source, {}, {}, bindings);
  std::vector<Contribution> found;
  for (const pddl::Binding& binding : bindings) {
    if (is_tired()) break;
    const Achiever& achiever = instance_of(source, binding);
    found.push_back({&achiever, When::end, achiever.needs});
  }
  return found;
}

}  // namespace skua::validation
