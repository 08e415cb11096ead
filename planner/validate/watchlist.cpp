#include "planner/validate/watchlist.h"

#include <algorithm>
#include <cassert>

namespace skua::validation {

Watchlist::Watchlist(const World& world)
    : world_(&world), readers_(world), is_output_(readers_.variable_count()) {
  for (std::size_t i = 0; i < world.events.size(); ++i)
    add(Role::event, i, {&world.events[i].condition, 1}, &world.events[i].change);
  for (std::size_t i = 0; i < world.processes.size(); ++i)
    add(Role::process, i, {&world.processes[i].condition, 1}, &world.processes[i].change);
  for (std::size_t i = 0; i < world.constraints.size(); ++i)
    add_conjuncts(Role::constraint, i, world.constraints[i].condition);
  std::size_t parts = 0;
  for (const Promise& promise : world.promises) {
    for (const Promise::Part& part : promise.parts) {
      const std::size_t place = parts++;
      if (part.source->modality == pddl::Modality::always) {
        add_conjuncts(Role::promise, place, part.tests.front());
      } else if (part.source->modality != pddl::Modality::at_end) {
        read_all(add(Role::promise, place, part.tests));
      }
    }
  }
  for (std::size_t i = 0; i < world.derivations.size(); ++i) {
    const Watcher watcher = add(Role::derivation, i, {&world.derivations[i].body, 1});
    read_all(watcher);
    // The rules for one fact are worked out together.
    readers_.add(watcher, variable_of(world.derivations[i].head));
  }
}

Watcher Watchlist::add(Role role, std::size_t place, std::span<const Test> tests, const Change* change) {
  const Watcher watcher = entries_.add(
      {.tests = tests, .change = change, .place = static_cast<std::uint32_t>(place), .role = role});
  mark(watcher);
  return watcher;
}

void Watchlist::add_conjuncts(Role role, std::size_t place, const Test& test) {
  if (test.kind != Test::Kind::all || test.children.empty()) return read_all(add(role, place, {&test, 1}));
  for (const Test& child : test.children) add_conjuncts(role, place, child);
}

Watcher Watchlist::add(const Activity& activity) {
  const Watcher watcher = add(Role::activity, activities_.size(), {&activity.invariant, 1}, &activity.flow);
  activities_.push_back(&activity);
  read_all(watcher);
  return watcher;
}

void Watchlist::remove(Watcher activity) {
  readers_.clear(activity);
  activities_[place(activity)] = nullptr;
}

void Watchlist::read_all(Watcher watcher) {
  const auto read = [&](Variable variable) { readers_.add(watcher, variable); };
  for_each_test(watcher, [&](const Test& test) { for_each_variable(test, read); });
  if (const Change* change = entries_[watcher].change) for_each_variable(*change, read);
  entries_[watcher].reads_all = true;
}

std::span<const Watcher> Watchlist::with_role(Role role, std::span<const Watcher> watchers) const {
  return std::ranges::equal_range(watchers, role, {},
                                  [&](Watcher watcher) { return entries_[watcher].role; });
}

const Rule& Watchlist::rule(Watcher watcher) const {
  assert(role(watcher) <= Role::constraint);
  if (role(watcher) == Role::constraint) return world_->constraints[place(watcher)];
  return (role(watcher) == Role::event ? world_->events : world_->processes)[place(watcher)];
}

const Change* Watchlist::flow(Watcher watcher) const {
  return role(watcher) == Role::event ? nullptr : entries_[watcher].change;
}

void Watchlist::mark(Watcher watcher) {
  Entry& entry = entries_[watcher];
  if (!std::exchange(entry.is_marked, true)) marked_[index(entry.role)].push_back(watcher);
}

Watchers Watchlist::take_marked(Role role) {
  Watchers& marked = marked_[index(role)];
  Watchers taken(marked);
  marked.clear();
  for (const Watcher watcher : taken) entries_[watcher].is_marked = false;
  std::ranges::sort(taken);
  return taken;
}

const Test* Watchlist::find_blocker(const Test& test, const Judge& judge) const {
  const auto flows = [&](auto slot) { return world_->flows(slot); };
  if (test.kind != Test::Kind::all) return reads_any(test, flows) || judge.holds(test) ? nullptr : &test;
  for (const Test& child : test.children) {
    if (const Test* blocker = find_blocker(child, judge)) return blocker;
  }
  return nullptr;
}

bool Watchlist::is_unblocked(Watcher watcher, const Judge& judge) {
  Entry& entry = entries_[watcher];
  if (entry.blocker != nullptr && !judge.holds(*entry.blocker)) return false;
  entry.blocker = find_blocker(entry.tests.front(), judge);
  if (entry.blocker == nullptr && entry.reads_all) return true;
  readers_.clear(watcher);
  entry.reads_all = false;
  if (entry.blocker == nullptr) {
    read_all(watcher);
  } else {
    for_each_variable(*entry.blocker, [&](Variable variable) { readers_.add(watcher, variable); });
  }
  return entry.reads_all;
}

template <class Visit>
void Watchlist::for_each_output(Watcher watcher, const Visit& visit) const {
  if (role(watcher) == Role::derivation) visit(variable_of(world_->derivations[place(watcher)].head));
  if (flow(watcher) == nullptr) return;
  flow(watcher)->for_each_part([&](const Change& part) {
    for (const NumericChange& rate : part.numeric) visit(variable_of(rate.target));
  });
}

Watchers Watchlist::downstream_of(Watchers sources, std::optional<Role> only) {
  Watchers found = std::move(sources);
  for (const Watcher watcher : found) entries_[watcher].is_found = true;
  const auto reach = [&](Watcher reader) {
    if (only.value_or(role(reader)) == role(reader) && !std::exchange(entries_[reader].is_found, true))
      found.push_back(reader);
  };
  for (std::size_t next = 0; next < found.size(); ++next) {
    for_each_output(found[next], [&](Variable output) {
      if (!is_output_[output]) readers_.for_each_reader(output, reach);
      is_output_[output] = true;
    });
  }
  for (const Watcher watcher : found) {
    entries_[watcher].is_found = false;
    for_each_output(watcher, [&](Variable output) { is_output_[output] = false; });
  }
  std::ranges::sort(found);
  return found;
}

std::vector<Watchers> Watchlist::independent_parts(const Watchers& watchers) {
  for (const Watcher watcher : watchers) {
    entries_[watcher].is_found = true;
    for_each_output(watcher, [&](Variable output) { is_output_[output] = readers_.is_read(output); });
  }
  std::vector<Watchers> parts;
  const auto join = [&](Watcher watcher) {
    if (std::exchange(entries_[watcher].is_found, false)) parts.back().push_back(watcher);
  };
  // All that read an output belong with all that write it.
  const auto join_by = [&](Variable variable) {
    if (!is_output_[variable]) return;
    is_output_[variable] = false;
    readers_.for_each_reader(variable, join);
    if (const std::optional<FluentSlot> fluent = fluent_of(variable))
      readers_.for_each_reader(sum_of(*fluent), join);
  };
  for (const Watcher first : watchers) {
    if (!entries_[first].is_found) continue;
    parts.emplace_back();
    join(first);
    for (std::size_t next = 0; next < parts.back().size(); ++next) {
      const Watcher member = parts.back()[next];
      readers_.for_each_read(member, join_by);
      for_each_output(member, join_by);
    }
    std::ranges::sort(parts.back());
  }
  return parts;
}

}  // namespace skua::validation
