#include "planner/search/post_mortem.h"

#include <array>

#include "planner/pddl/faults.h"
#include "planner/pddl/traversal.h"
#include "planner/pddl/writer.h"

namespace skua::search {

std::vector<bool> goal_parts_reached(const SearchSpace& space) {
  constexpr std::size_t kMaxWordsRead = 2'000'000;
  const dynamics::CompiledTask& task = space.task;
  const std::size_t stride =
      1 + space.store.size() * (task.layout.words + task.goal_parts.size()) / kMaxWordsRead;
  dynamics::Machine machine(task.code, task.layout);
  std::vector<bool> reached(task.goal_parts.size());
  for (std::size_t id = 0; id < space.store.size(); id += stride) {
    machine.load(space.store[static_cast<StateId>(id)]);
    for (std::size_t i = 0; i < reached.size(); ++i)
      reached[i] = reached[i] || machine.holds(task.goal_parts[i]);
  }
  return reached;
}

std::vector<std::string> unreached_goals(const pddl::Task& task, const std::vector<bool>& reached) {
  const std::vector<const pddl::Condition*> parts = pddl::conjuncts_of(task.problem.goal);
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (!reached[i]) texts.push_back(pddl::Writer(task).write(*parts[i]));
  }
  return texts;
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

}  // namespace skua::search
