#include "planner/solver/impasse.h"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

#include "planner/dynamics/simulator.h"
#include "planner/heuristics/goal_distance.h"
#include "planner/heuristics/subgoal_evaluators.h"
#include "planner/lower/formulas.h"
#include "planner/pddl/writer.h"
#include "planner/solver/diagnosis.h"

namespace skua::solver {
namespace {

class Examination {
 public:
  Examination(const search::SearchSpace& space, const Options& options, Work work)
      : space_(space),
        task_(space.task),
        context_{space.context.ground, task_, space.context.delta, space.context.budget,
                 space.context.search_cache},
        relaxation_(heuristics::hadd().make(context_)),
        distance_(heuristics::goal_distance().make(context_)),
        machine_(task_.code, task_.layout),
        options_(options),
        work_(work),
        first_(copy_of(search::kInitialState)) {
    machine_.load(first_.data());
    for (const dynamics::Guard& part : task_.goal_parts) held_at_first_.push_back(machine_.holds(part));
  }

  /// Fewest goals missed comes first, and among those, fewest that have yet to be reached rather than kept.
  /// Where the heuristics cannot tell the rest apart, the state in which most has happened says most.
  search::StateId closest_state() {
    std::vector<search::StateId> best;
    std::pair fewest(SIZE_MAX, SIZE_MAX);
    for (const search::StateId id : sample(work_ / (20 + task_.layout.words + task_.goal_parts.size()))) {
      machine_.load(space_.store.read(id, buffer_));
      if (std::ranges::any_of(task_.activities,
                              [&](const auto& each) { return machine_.holds(each.running); }))
        continue;
      const std::pair missed = count_missed();
      if (missed < fewest) best.clear();
      fewest = std::min(fewest, missed);
      if (missed == fewest) best.push_back(id);
    }
    search::StateId closest = search::kInitialState;
    std::tuple nearest(heuristics::kDeadEnd, heuristics::kDeadEnd, 1);
    for (std::size_t i = 0; i < best.size(); i += 1 + best.size() / affordable_estimates()) {
      const Word* state = space_.store.read(best[i], buffer_);
      const std::tuple rank(estimate(state), distance_->estimate({{task_.layout, state}}),
                            -count_changed(state));
      if (rank < nearest) closest = best[i];
      nearest = std::min(nearest, rank);
    }
    return closest;
  }

  /// Makes the moves of some states again. An event is to blame for a dead end if the state is none without
  /// the facts that the event has changed.
  std::map<ground::EventId, std::size_t> count_fatal_events() {
    constexpr std::size_t kMostActionsTried = 8;
    std::map<ground::EventId, std::size_t> counts;
    if (task_.events.empty()) return counts;
    dynamics::Simulator simulator(task_, options_.time, options_.horizon, context_.budget);
    std::vector<ground::EventId> fired;
    std::vector<ground::ActionId> actions;
    simulator.on_event([&](ground::EventId event) { fired.push_back(event); });
    for (const search::StateId id : sample(affordable_estimates() / 4)) {
      if (simulator.work() > work_) break;
      const std::vector<Word> parent = copy_of(id);
      if (estimate(parent.data()) == heuristics::kDeadEnd) continue;
      simulator.load(parent.data());
      simulator.find_applicable(actions);
      std::vector<dynamics::Move> moves{dynamics::Move::wait};
      for (std::size_t i = 0; i < actions.size(); i += 1 + actions.size() / kMostActionsTried)
        moves.push_back(dynamics::move_of(actions[i]));
      for (const dynamics::Move move : moves) {
        simulator.load(parent.data());
        fired.clear();
        if (simulator.make(move)) simulator.run_ahead();
        if (const auto event = find_fatal(fired, parent.data(), simulator.state().words())) ++counts[*event];
      }
    }
    return counts;
  }

 private:
  using Word = dynamics::Word;

  std::vector<Word> copy_of(search::StateId id) {
    const Word* state = space_.store.read(id, buffer_);
    return {state, state + task_.layout.words};
  }

  std::vector<search::StateId> sample(std::size_t count) const {
    std::vector<search::StateId> ids;
    const std::size_t size = space_.store.size();
    for (std::size_t id = 0; id < size; id += 1 + size / (count + 1))
      ids.push_back(static_cast<search::StateId>(id));
    return ids;
  }

  std::size_t affordable_estimates() const { return 8 + work_ / (100 + relaxation_->work()); }
  double estimate(const Word* state) { return relaxation_->estimate({{task_.layout, state}}); }

  std::pair<std::size_t, std::size_t> count_missed() {
    std::pair<std::size_t, std::size_t> missed;
    for (std::size_t i = 0; i < task_.goal_parts.size(); ++i) {
      if (machine_.holds(task_.goal_parts[i])) continue;
      ++missed.first;
      missed.second += held_at_first_[i] ? 0 : 1;
    }
    return missed;
  }

  int count_changed(const Word* state) const {
    int count = 0;
    for (std::size_t i = 0; i < task_.layout.fact_words; ++i) count += std::popcount(state[i] ^ first_[i]);
    return count;
  }

  std::optional<ground::EventId> find_fatal(const std::vector<ground::EventId>& fired, const Word* parent,
                                            const Word* child) {
    constexpr std::size_t kMostSuspects = 16;
    if (fired.empty() || estimate(child) < heuristics::kDeadEnd) return std::nullopt;
    machine_.load(child);
    const dynamics::StateView before(task_.layout, parent);
    // The latest is undone first, so the blame falls on the first that left no way to the goal.
    for (std::size_t undone = 1; undone <= std::min(fired.size(), kMostSuspects); ++undone) {
      const ground::EventId event = fired[fired.size() - undone];
      for (const ground::Effect& effect : task_.source.events[event].effects) {
        for (const auto* facts : {&effect.adds, &effect.removes}) {
          for (const ground::FactId fact : *facts) machine_.set(fact, before.holds(fact));
        }
      }
      if (estimate(machine_.words()) < heuristics::kDeadEnd) return event;
    }
    return std::nullopt;
  }

  const search::SearchSpace& space_;
  const dynamics::CompiledTask& task_;
  heuristics::Context context_;
  std::unique_ptr<heuristics::Evaluator> relaxation_;
  std::unique_ptr<heuristics::Evaluator> distance_;
  dynamics::Machine machine_;
  const Options& options_;
  Work work_;
  std::vector<Word> buffer_;
  std::vector<Word> first_;
  std::vector<bool> held_at_first_;
};

}  // namespace

Impasse examine_impasse(const pddl::Task& task, const search::TransitionSystem& system,
                        const search::SearchSpace& space, const Options& options, Work work) {
  Examination examination(space, options, work);
  std::vector<search::Edge> path;
  space.store.path_to(examination.closest_state(), path);
  Impasse impasse{system.make_cursor(space.store, space.context.budget)->plan_along(path), {}};
  if (const std::optional<dynamics::ModelFault> fault = space.fault())
    impasse.fault = describe(task, space.task.source, *fault);
  for (const auto& [id, count] : examination.count_fatal_events()) {
    const ground::Operator& event = space.task.source.events[id];
    if (!lower::is_added(event.name))
      impasse.fatal_events.emplace_back(pddl::write_call(task, event.name, event.arguments), count);
  }
  std::ranges::stable_sort(impasse.fatal_events, std::greater(),
                           [](const auto& each) { return each.second; });
  return impasse;
}

}  // namespace skua::solver
