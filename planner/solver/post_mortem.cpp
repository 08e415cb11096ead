#include "planner/solver/post_mortem.h"

#include <array>
#include <map>

#include "planner/ground/grounder.h"
#include "planner/heuristics/interval_relaxation.h"
#include "planner/pddl/faults.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"

namespace skua::solver {
namespace {

using dynamics::Word;

std::vector<bool> goal_parts_reached(const search::SearchSpace& space) {
  constexpr std::size_t kMaxWordsRead = 2'000'000;
  const dynamics::CompiledTask& task = space.task;
  const std::size_t stride =
      1 + space.store.size() * (task.layout.words + task.goal_parts.size()) / kMaxWordsRead;
  dynamics::Machine machine(task.code, task.layout);
  std::vector<bool> reached(task.goal_parts.size());
  std::vector<Word> buffer;
  for (std::size_t id = 0; id < space.store.size(); id += stride) {
    machine.load(space.store.read(static_cast<search::StateId>(id), buffer));
    for (std::size_t i = 0; i < reached.size(); ++i)
      reached[i] = reached[i] || machine.holds(task.goal_parts[i]);
  }
  return reached;
}

std::vector<std::string> goals_outside(const pddl::Task& task, const std::vector<bool>& reached) {
  const std::vector<const pddl::Condition*> parts = pddl::conjuncts_of(task.problem.goal);
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!reached[i]) texts.push_back(pddl::Writer(task).write(*parts[i]));
  }
  return texts;
}

/// The first few fluents that an operator or the goal reads, and that can never have a value.
std::vector<ValuelessFluent> find_valueless(const pddl::Task& task, const Options& options,
                                            const Budget& budget) {
  constexpr std::size_t kMostListed = 5;
  std::map<ground::Instance, std::string> readers;
  const auto note = [&](const ground::Instance& fluent, std::string_view reader) {
    readers.try_emplace(fluent, reader);
  };
  const ground::Task grounded = ground::ground(
      task, {.delta = options.time.delta, .keep = ground::Keep::reachable, .on_valueless = note}, budget);
  if (readers.empty()) return {};

  const dynamics::CompiledTask compiled(grounded, options.time.is_discrete(), false, budget);
  std::vector<Word> state(compiled.layout.words);
  compiled.write_initial_values(state.data());
  const std::vector<ground::FluentId> never =
      heuristics::IntervalRelaxation({grounded, compiled, options.time.delta, budget})
          .never_defined({compiled.layout, state.data()});
  for (const ground::FluentId fluent : grounded.fluents.ids()) {
    if (!std::ranges::binary_search(never, fluent)) readers.erase(grounded.fluents[fluent]);
  }
  // A gap in a table of pairs, such as distances, is often meant, so those come last.
  std::vector<std::pair<ground::Instance, std::string>> sorted(readers.begin(), readers.end());
  std::ranges::stable_sort(sorted, {}, [](const auto& entry) { return entry.first.arguments.size(); });
  std::vector<ValuelessFluent> found;
  for (const auto& [fluent, reader] : std::span(sorted).first(std::min(kMostListed, sorted.size())))
    found.push_back({pddl::write_call(task, fluent.name, fluent.arguments), reader});
  return found;
}

}  // namespace

bool refute(const pddl::Task& task, const heuristics::Context& context, Result& result) {
  std::vector<Word> state(context.task.layout.words);
  context.task.write_initial_values(state.data());
  heuristics::IntervalRelaxation relaxation(context);
  if (relaxation.can_reach_goal({context.task.layout, state.data()})) return false;
  std::vector<bool> reachable;
  for (const ground::ConditionId part : context.ground.goal_parts)
    reachable.push_back(relaxation.could_hold(part));
  result.unreached_goals = goals_outside(task, reachable);
  result.losses = context.ground.losses;
  return true;
}

std::vector<std::string> unreached_goals(const pddl::Task& task, const search::SearchSpace& space) {
  return goals_outside(task, goal_parts_reached(space));
}

pddl::Task without_goals(const pddl::Task& task, const std::vector<std::string>& parts) {
  pddl::Task easier = task;
  easier.problem.metric.reset();
  easier.problem.goal = {};
  for (const pddl::Condition* part : pddl::conjuncts_of(task.problem.goal)) {
    if (std::ranges::count(parts, pddl::Writer(task).write(*part)) == 0)
      easier.problem.goal.children.push_back(*part);
  }
  return easier;
}

void explain_failure(const pddl::Task& task, const std::optional<Diagnostic>& fault, const Options& options,
                     const Budget& budget, Result& result) {
  std::vector<Diagnostic> errors = task.mistyped_facts;
  for (Diagnostic& error : errors) {
    error.severity = Severity::error;
    error.message += "; no plan was found without it";
  }
  if (fault) errors.push_back(*fault);
  if (!errors.empty()) throw InputError(errors);
  if (!options.finds_valueless) return;
  try {
    result.valueless = find_valueless(task, options, budget);
  } catch (const Stopped&) {
    result.valueless.clear();  // The verdict stands without the hint.
  }
}

Diagnostic describe(const pddl::Task& task, const ground::Task& grounded, dynamics::ModelFault fault) {
  const bool is_process = fault.kind == dynamics::ModelFault::Kind::process_chatters;
  const ground::Instance& culprit =
      is_process ? static_cast<const ground::Instance&>(grounded.processes[ground::ProcessId{fault.culprit}])
                 : grounded.events[ground::EventId{fault.culprit}];
  const std::vector<pddl::Operator>& schemas = is_process ? task.domain.processes : task.domain.events;
  const auto schema = std::ranges::find(schemas, culprit.name, &pddl::Operator::name);
  constexpr std::array kMessages = {pddl::event_stays_enabled_message, pddl::endless_events_message,
                                    pddl::process_chatters_message};
  return {Severity::error, task.domain_file(), schema != schemas.end() ? schema->position : SourcePosition{},
          kMessages[index(fault.kind)](pddl::write_call(task, culprit.name, culprit.arguments))};
}

}  // namespace skua::solver
