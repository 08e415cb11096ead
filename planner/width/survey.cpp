#include "planner/width/survey.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "planner/dynamics/executor.h"

namespace skua::width {
namespace {

IdVector<ActionId, bool> find_useless(const ground::Task& task, Work most_work, optimal::Mutexes& mutexes,
                                      const Budget& budget, Work& work) {
  if (most_work == 0) return {};
  optimal::StepTask steps(task, budget);
  work += optimal::StepTask::kWorkPerPart * steps.size;
  mutexes = optimal::Mutexes(steps, most_work, budget, work);
  IdVector<ActionId, bool> useless;
  for (const optimal::Step& step : steps.steps) useless.add(step.is_useless);
  return useless;
}

/// Explores the relaxation once for each of up to 64 nodes, which is barred. Returns a bit for each without
/// which the goal is still reached.
Word find_avoidable(const Graph& graph, const std::vector<NodeId>& start, std::span<const NodeId> barred,
                    BudgetPoller& poller, Work& work) {
  const std::size_t nodes = graph.part_counts.size();
  IdVector<NodeId, Word> reached(nodes);
  IdVector<NodeId, Word> allowed(nodes, ~Word{0});
  IdVector<NodeId, bool> is_queued(nodes);
  for (std::size_t i = 0; i < barred.size(); ++i) allowed[barred[i]] = ~(Word{1} << i);
  std::deque<NodeId> queue;
  const auto enqueue = [&](NodeId node) {
    if (!is_queued[node]) queue.push_back(node);
    is_queued[node] = true;
  };
  const auto offer = [&](NodeId node, Word bits) {
    if ((bits & allowed[node] & ~reached[node]) == 0) return;
    reached[node] |= bits & allowed[node];
    enqueue(node);
  };
  for (const NodeId node : start) offer(node, ~Word{0});
  for (; !queue.empty(); queue.pop_front()) {
    poller.tick();
    const NodeId node = queue.front();
    is_queued[node] = false;
    if (graph.part_counts[node] > 0) {
      Word joint = ~Word{0};
      for (const NodeId part : graph.parts[node]) joint &= reached[part];
      work += 1 + graph.part_counts[node] / 8;
      if (std::exchange(reached[node], joint) == joint) continue;
    }
    for (const Graph::Link link : graph.links[node]) offer(link.target, reached[node]);
    for (const NodeId whole : graph.wholes[node]) enqueue(whole);
    work += 1 + (graph.links[node].size() + graph.wholes[node].size()) / 4;
  }
  work += nodes / 8;
  return reached[graph.goal];
}

/// A landmark is in every relaxed plan, so the subgoals of one are the only candidates.
FactSet find_landmarks(const Graph& graph, const dynamics::CompiledTask& task, const FactSet& goals,
                       const Budget& budget, Work& work) {
  constexpr Work kMostWork = kWorkPerSecond / 4;
  dynamics::Executor executor(task, budget);
  dynamics::Machine& machine = executor.machine;
  task.write_initial_values(machine.words());
  executor.derive();
  RelaxedPlan plan(graph, task, 0, work);
  plan.find(machine.words());
  const dynamics::StateView is_subgoal(task.layout, plan.subgoals().data());
  const dynamics::StateView is_goal(task.layout, goals.data());
  std::vector<NodeId> start{graph.truth};
  std::vector<NodeId> candidates;
  for (const auto [node, fact, is_positive] : graph.literals) {
    if (machine.holds(fact) == is_positive) start.push_back(node);
    if (is_positive && is_subgoal.holds(fact) && !is_goal.holds(fact)) candidates.push_back(node);
  }
  for (const auto [node, condition] : graph.comparisons) {
    if (machine.holds(condition)) start.push_back(node);
  }
  FactSet landmarks(goals.size());
  BudgetPoller poller(budget);
  const Work end = work + kMostWork;
  for (std::size_t first = 0; first < candidates.size() && work < end; first += dynamics::kWordBits) {
    const auto barred =
        std::span(candidates).subspan(first, std::min(dynamics::kWordBits, candidates.size() - first));
    const Word avoidable = find_avoidable(graph, start, barred, poller, work);
    for (std::size_t i = 0; i < barred.size(); ++i) {
      if ((avoidable >> i & 1) == 0) insert(landmarks, index(graph.facts[barred[i]].value_or(FactId{})));
    }
  }
  return landmarks;
}

}  // namespace

Survey::Survey(const dynamics::CompiledTask& task, Work work_on_mutexes, const Budget& budget)
    : useless(find_useless(task.source, work_on_mutexes, mutexes, budget, work)),
      graph(task.source, useless, budget),
      true_goals(task.layout.fact_words),
      false_goals(task.layout.fact_words) {
  work += 6 * graph.size();
  for (const ground::ConditionId id : task.source.formulas.conjuncts(task.source.goal)) {
    const ground::Condition& part = task.source.formulas[id];
    if (part.kind == ground::Condition::Kind::literal) {
      insert(part.positive ? true_goals : false_goals, index(part.fact));
    } else {
      other_goals.push_back(id);
    }
  }
  landmarks = find_landmarks(graph, task, true_goals, budget, work);
}

Work Survey::work_for_mutexes(const ground::Task& task) {
  constexpr std::size_t kMostFacts = 5000;
  if (task.has_time || !task.events.empty() || task.facts.empty() || task.facts.size() > kMostFacts) return 0;
  return task.actions.size() * (800 + task.facts.size()) + task.facts.size() * task.facts.size();
}

}  // namespace skua::width
