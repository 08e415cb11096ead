#include "planner/lifted/space.h"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "support/hash.h"
#include "support/ranges.h"

namespace skua::lifted {
namespace {

std::uint64_t share_of_key(std::size_t half, AtomId atom, double value) {
  // Adding zero makes both zeros one.
  const auto bits = std::bit_cast<std::uint64_t>(std::isnan(value) ? pddl::kUndefined : value + 0.0);
  return mix_hash(mix_hash(mix_hash(mix_hash(0, half), index(atom)), bits), half);
}

}  // namespace

Space::Space(World& of, bool prices) : world(of), prices_(prices) {
  watch_goals();
  for (const Schema& goal : world.task.goals) touched_goals_.push_back(&goal);
  nodes_.push_back({{.unmet_goals = count_unmet(), .cost = prices ? world.cost(0) : 0}});
  table_.insert(0, kRoot);
}

void Space::watch_goals() {
  for (const Schema& goal : world.task.goals) {
    bool is_wide = false;
    world.task.for_each_read(goal.precondition, [&](const Pattern& atom, bool /*positive*/) {
      const Relation& relation = world.task.relations[atom.relation];
      if (relation.is_static) return;
      is_wide |= atom.variables != 0 || relation.is_derived;
      if (is_wide) return;
      const AtomId read = world.tables.intern(atom, {});
      watchers_.resize(world.tables.size());
      watchers_[index(read)].push_back(&goal);
    });
    if (is_wide) wide_goals_.push_back(&goal);
  }
}

void Space::mark(AtomId fact) {
  assert(nodes_.size() == 1 && "marks are counted from the root");
  is_marked_.resize(world.tables.size());
  is_marked_[index(fact)] = true;
}

std::uint32_t Space::count_unmet() {
  return static_cast<std::uint32_t>(
      std::ranges::count_if(touched_goals_, [&](const Schema* goal) { return !world.holds(*goal); }));
}

void Space::cross(NodeId id) {
  Node& node = nodes_[index(id)];
  if (node.first_change == kNotYet) {
    world.derive();
    [[maybe_unused]] const bool is_taken = world.find_changes(steps_[index(id) - 1], scratch_).has_value();
    assert(is_taken && "a step does what its preview did");
    node.first_change = static_cast<std::uint32_t>(kept_changes_.size());
    node.changes = static_cast<std::uint32_t>(scratch_.size());
    append(kept_changes_, scratch_);
  }
  world.tables.work += 2;
  world.exchange(std::span(kept_changes_).subspan(node.first_change, node.changes));
}

void Space::go_to(NodeId target) {
  way_down_.clear();
  for (NodeId meeting = target; here_ != meeting;) {
    if (depth(here_) > depth(meeting)) {
      cross(here_);
      here_ = nodes_[index(here_)].parent;
    } else {
      way_down_.push_back(meeting);
      meeting = nodes_[index(meeting)].parent;
    }
  }
  std::for_each(way_down_.rbegin(), way_down_.rend(), [&](NodeId node) { cross(node); });
  here_ = target;
  world.derive();
}

bool Space::preview(Step step) {
  const std::optional<double> time = world.find_changes(step, changes);
  if (!time) return false;
  Tables& tables = world.tables;
  tables.work += 8 + changes.size();
  next = (*this)[here_];
  next.time += *time;
  touched_goals_ = wide_goals_;
  for (const auto [atom, value] : changes) {
    const double before = tables.value(atom);
    const bool is_read = world.task.relations[tables.relation_of(atom)].is_read;
    // Of a fluent that nothing reads, it only matters whether it has a value.
    for (std::size_t half = 0; half < next.key.size() && (is_read || std::isnan(before)); ++half)
      next.key[half] += share_of_key(half, atom, is_read ? value : 0) - share_of_key(half, atom, before);
    if (index(atom) < is_marked_.size() && is_marked_[index(atom)]) next.marks += value != 0 ? 1 : -1;
    if (index(atom) < watchers_.size()) append(touched_goals_, watchers_[index(atom)]);
  }
  if (touched_goals_.empty() && !prices_) return true;
  sort_unique(touched_goals_);
  next.unmet_goals -= count_unmet();
  world.exchange(changes);
  world.derive();
  next.unmet_goals += count_unmet();
  if (prices_) next.cost = world.cost(next.time);
  world.exchange(changes);
  world.derive();
  return true;
}

std::optional<NodeId> Space::find_next() const {
  return table_.find(next.key[0], [&](NodeId node) { return (*this)[node].key == next.key; });
}

NodeId Space::add_next(Step step) {
  const auto id = static_cast<NodeId>(nodes_.size());
  nodes_.push_back({next, here_, depth(here_) + 1});
  steps_.add(*step.schema, step.arguments);
  table_.insert(next.key[0], id);
  world.tables.work += 20;
  return id;
}

std::size_t Space::bytes() const {
  constexpr std::size_t kForStepAndTable = 56;
  return nodes_.size() * (sizeof(Node) + kForStepAndTable) + kept_changes_.size() * sizeof(Change);
}

std::vector<double> Space::find_delays() {
  std::vector<NodeId> path;
  for (NodeId node = here_; node != kRoot; node = nodes_[index(node)].parent) path.push_back(node);
  std::ranges::reverse(path);
  Tables& tables = world.tables;
  std::vector<double> delays(tables.size());
  const double mean = (*this)[here_].time / std::max(1U, depth(here_));
  if (mean == 0) return delays;
  std::vector<AtomId> touched;
  for (const NodeId id : path) {
    const Node& node = nodes_[index(id)];
    const Step step = steps_[index(id) - 1];
    touched.clear();
    for (const Pattern& atom : step.schema->precondition.atoms)
      touched.push_back(tables.intern(atom, {step.arguments.begin(), step.arguments.end()}));
    for (const Change& change : std::span(kept_changes_).subspan(node.first_change, node.changes))
      touched.push_back(change.atom);
    std::erase_if(touched, [&](AtomId atom) {
      const Relation& relation = world.task.relations[tables.relation_of(atom)];
      return relation.is_static || !relation.is_read;
    });
    double start = 0;
    for (const AtomId atom : touched) start = std::max(start, delays[index(atom)]);
    for (const AtomId atom : touched)
      delays[index(atom)] = start + (node.summary.time - (*this)[node.parent].time) / mean;
    tables.work += 20;
  }
  return delays;
}

StepList Space::path_to(NodeId node) const {
  std::vector<Step> backwards;
  for (; node != kRoot; node = nodes_[index(node)].parent) backwards.push_back(steps_[index(node) - 1]);
  StepList path;
  std::for_each(backwards.rbegin(), backwards.rend(),
                [&](Step step) { path.add(*step.schema, step.arguments); });
  return path;
}

}  // namespace skua::lifted
