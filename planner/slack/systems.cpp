#include "planner/slack/systems.h"

#include <algorithm>
#include <map>

#include <boost/pending/disjoint_sets.hpp>

#include "support/ranges.h"

namespace skua::slack {
namespace {

using validation::Change;
using validation::Rule;
using validation::Variable;
using validation::variable_of;

/// One thing that a rule changes, or one condition that is watched.
struct Strand {
  Variables reads{};
  Variables writes{};     ///< Empty for a constraint or an `over all` condition.
  bool is_live = false;   ///< It really does change them.
  bool is_guard = false;  ///< It could fail for as long as the plan lasts.
  const Rule* process = nullptr;
  const pddl::Trajectory* trajectory = nullptr;
  std::optional<std::size_t> step = std::nullopt;
};

template <class Visit>
void for_each_conjunct(const validation::Test& test, const Visit& visit) {
  if (test.kind != validation::Test::Kind::all) return visit(test);
  for (const validation::Test& child : test.children) for_each_conjunct(child, visit);
}

class Strands {
 public:
  Strands(const Course& course, const std::set<const Rule*>& fired)
      : variables(3 * std::max(course.world.initial_facts.size(), course.world.initial_values.size())),
        world_(course.world) {
    for (const Rule& rule : world_.processes)
      add_changes(rule.condition, rule.change, {.is_live = true, .process = &rule});
    for (const Rule& rule : world_.events)
      add_changes(rule.condition, rule.change, {.is_live = fired.contains(&rule), .is_guard = true});
    for (const Rule& rule : world_.constraints) add_watches(rule.condition, {.is_guard = true});
    for (const validation::Promise& promise : world_.promises) {
      if (!promise.preference)
        std::ranges::for_each(promise.parts, [&](const auto& part) { add_promise(part); });
    }
    for (const validation::Snap& snap : course.snaps) {
      if (!snap.activity) continue;
      add_changes({}, snap.activity->flow, {.is_live = true, .step = snap.step});
      add_watches(snap.activity->invariant, {.step = snap.step});
      for (const validation::Test& span : snap.activity->spans) add_watches(span, {.step = snap.step});
    }
    if (std::ranges::any_of(all, [](const Strand& strand) { return !strand.writes.empty(); }))
      drop_idle(course);
  }

  std::vector<Strand> all;
  std::size_t variables;

 private:
  void add_changes(const validation::Test& condition, const Change& change, Strand model) {
    add_reads(world_, condition, model.reads);
    change.for_each_part([&](const Change& part) { add_reads(world_, part.condition, model.reads); });
    Strand discrete = model;
    change.for_each_part([&](const Change& part) {
      for (const auto* facts : {&part.adds, &part.removes}) {
        for (const validation::FactSlot fact : *facts) discrete.writes.push_back(variable_of(fact));
      }
      // Each rate stands alone, so that a total which only the metric reads ties nothing together.
      for (const validation::NumericChange& numeric : part.numeric) {
        Strand& strand = all.emplace_back(model);
        strand.writes = {variable_of(numeric.target)};
        add_reads(world_, numeric.value, strand.reads);
        // A rate that flows itself may grow without bound.
        strand.is_guard |= model.process != nullptr &&
                           reads_any(numeric.value, [&](auto slot) { return world_.flows(slot); });
      }
    });
    if (!discrete.writes.empty()) all.push_back(std::move(discrete));
  }

  void add_watches(const validation::Test& condition, const Strand& model) {
    for_each_conjunct(condition, [&](const validation::Test& test) {
      add_reads(world_, test, all.emplace_back(model).reads);
    });
  }

  void add_promise(const validation::Promise::Part& part) {
    if (part.source->modality == pddl::Modality::always)
      return add_watches(part.tests.front(), {.is_guard = true});
    Strand& strand = all.emplace_back(Strand{.is_guard = true, .trajectory = part.source});
    for (const validation::Test& test : part.tests) add_reads(world_, test, strand.reads);
  }

  void add_reads_of(const validation::Snap& snap, Variables& reads) const {
    add_reads(world_, snap.condition, reads);
    add_reads(world_, snap.duration, reads);
    snap.change.for_each_part([&](const Change& part) {
      add_reads(world_, part.condition, reads);
      for (const validation::NumericChange& numeric : part.numeric) add_reads(world_, numeric.value, reads);
    });
    for (const validation::Snap& completion : snap.completions) add_reads_of(completion, reads);
    if (snap.end) add_reads_of(*snap.end, reads);
  }

  /// Keeps the strands that bear on the goal, on a step or on something that is watched.
  void drop_idle(const Course& course) {
    Variables open;
    add_reads(world_, course.goal, open);
    for (const validation::Snap& snap : course.snaps) add_reads_of(snap, open);
    IdVector<Variable, std::vector<const Strand*>> writers(variables);
    for (const Strand& strand : all) {
      if (strand.writes.empty()) append(open, strand.reads);
      for (const Variable variable : strand.writes) writers[variable].push_back(&strand);
    }
    IdVector<Variable, bool> matters(variables);
    while (!open.empty()) {
      const Variable variable = open.back();
      open.pop_back();
      matters[variable] = true;
      for (const Strand* writer : std::exchange(writers[variable], {})) append(open, writer->reads);
    }
    std::erase_if(all, [&](const Strand& strand) {
      return !strand.writes.empty() &&
             std::ranges::none_of(strand.writes, [&](Variable each) -> bool { return matters[each]; });
    });
  }

  const validation::World& world_;
};

/// The system of each strand, numbered from 0. A step's condition on one fact that only happenings change
/// needs none, since the order of the others does not matter to it.
std::vector<std::optional<std::size_t>> group_strands(Strands& strands) {
  std::vector<Strand>& all = strands.all;
  IdVector<Variable, std::optional<std::size_t>> changer(strands.variables);
  boost::disjoint_sets_with_storage<> groups(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!all[i].is_live) continue;
    for (const Variable variable : all[i].writes)
      groups.union_set(i, std::exchange(changer[variable], i).value_or(i));
  }
  std::map<Variables, std::size_t> watches;
  std::vector<bool> is_plain(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    Variables& reads = all[i].reads;
    sort_unique(reads);
    for (const Variable variable : reads) groups.union_set(i, changer[variable].value_or(i));
    if (all[i].is_live || !all[i].step) continue;
    groups.union_set(i, watches.try_emplace(reads, i).first->second);
    is_plain[i] =
        reads.empty() || (reads.size() == 1 && !fluent_of(reads.front()) && !changer[reads.front()]);
  }
  std::map<std::size_t, std::size_t> numbers;
  std::vector<std::optional<std::size_t>> systems(all.size());
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!is_plain[i]) systems[i] = numbers.try_emplace(groups.find_set(i), numbers.size()).first->second;
  }
  return systems;
}

}  // namespace

void add_reads(const validation::World& world, const validation::Number& number, Variables& reads) {
  reads_any(number, [&](validation::FluentSlot fluent) {
    if (!world.is_static(fluent)) reads.push_back(variable_of(fluent));
    return false;
  });
}

void add_reads(const validation::World& world, const validation::Test& test, Variables& reads) {
  for (const validation::Test* leaf : world.leaves_behind(test)) {
    if (leaf->kind == validation::Test::Kind::fact && !world.is_static(leaf->fact))
      reads.push_back(variable_of(leaf->fact));
    for (const validation::Number& side : leaf->sides) add_reads(world, side, reads);
  }
}

Systems::Systems(const Course& course, const std::set<const Rule*>& fired)
    : driven_(course.snaps.size()), watched_(course.snaps.size()) {
  Strands strands(course, fired);
  fed_ = decltype(fed_)(strands.variables);
  changing_ = decltype(changing_)(strands.variables);
  const std::vector<std::optional<std::size_t>> systems = group_strands(strands);
  for (std::size_t i = 0; i < systems.size(); ++i) {
    if (!systems[i]) continue;
    const Strand& strand = strands.all[i];
    const std::size_t system = *systems[i];
    processes_.resize(std::max(size(), system + 1));
    for (const Variable variable : strand.reads) fed_[variable].push_back(system);
    for (const Variable variable : strand.is_live ? strand.writes : Variables())
      fed_[variable].push_back(changing_[variable].emplace(system));
    if (strand.process != nullptr) processes_[system].push_back(strand.process);
    if (strand.step) (strand.is_live ? driven_ : watched_)[*strand.step].push_back(system);
    if (strand.is_guard) guarded.push_back(system);
    if (strand.trajectory != nullptr) add_times(*strand.trajectory, system);
  }
  std::ranges::for_each(fed_, sort_unique<std::size_t>);
  sort_unique(guarded);
}

void Systems::add_times(const pddl::Trajectory& trajectory, std::size_t system) {
  if (trajectory.modality == pddl::Modality::always_within) return void(timers_.insert(system));
  for (const double time : trajectory.times)
    deadlines.push_back(
        {pddl::round_time(std::max(0.0, time)), system, trajectory.modality != pddl::Modality::within});
}

bool Systems::is_moving(std::size_t system, const validation::Execution& execution) const {
  const validation::Judge judge = execution.judge();
  const auto moves_it = [&](const Change& flow) {
    bool moves = false;
    for_each_applying(flow, judge, [&](const Change& part) {
      for (const validation::NumericChange& rate : part.numeric)
        moves |= changing_[variable_of(rate.target)] == system && rate.value.in(judge.values()) != 0;
    });
    return moves;
  };
  return timers_.contains(system) ||
         std::ranges::any_of(processes_[system],
                             [&](const Rule* process) {
                               return judge.holds(process->condition) && moves_it(process->change);
                             }) ||
         std::ranges::any_of(execution.running,
                             [&](const validation::Activity* activity) { return moves_it(activity->flow); });
}

}  // namespace skua::slack
