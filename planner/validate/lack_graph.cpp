#include "planner/validate/lack_graph.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "planner/validate/explain.h"

namespace skua::validation {
namespace {

/// If another instance can meet the condition that rules this one out, the objects are merely the wrong ones.
void mark_misfits(std::deque<Way>& ways) {
  const auto is_ruled_out = [](const Way& way, const void* origin) {
    return std::ranges::any_of(way.lacks, [&](const auto& each) {
      return each.first->origin == origin && each.second->is_dead_end;
    });
  };
  std::map<const void*, bool> can_be_met;
  for (Way& way : ways) {
    for (const auto& [need, lack] : way.lacks) {
      const void* const origin = need->origin;
      if (!lack->is_dead_end || origin == nullptr) continue;
      const auto [entry, is_new] = can_be_met.try_emplace(origin);
      if (is_new) {
        entry->second = std::ranges::any_of(ways, [&](const Way& other) {
          return other.remedy.achiever->schema == way.remedy.achiever->schema && !is_ruled_out(other, origin);
        });
      }
      way.is_misfit |= entry->second;
    }
  }
  if (!std::ranges::all_of(ways, &Way::is_misfit)) return;
  for (Way& way : ways) way.is_misfit = false;
}

/// Puts the way off until the opening lets it in. False if no window does, and then it is put in the last.
bool fit_into(const Opening& opening, Way& way) {
  const double length = way.remedy.achiever != nullptr ? way.remedy.achiever->shortest : 0;
  const When when = opening.need.when;
  const auto enter = [&](double from) {
    if (when != When::end) way.start = std::max(way.start, from);
    way.end = std::max({way.end, from, way.start + std::max(length, way.remedy.span)});
  };
  for (const auto& [from, to] : opening.windows) {
    const double last_needed = when == When::end
                                   ? std::max(way.end, from)
                                   : std::max(way.start, from) + (when == When::start ? 0 : length);
    // Only an invariant may be needed right up to the moment at which it turns false.
    if (last_needed > to + (when == When::throughout && length > 0 ? 1 : -1) * pddl::kTimeTolerance) continue;
    enter(from);
    return when != When::throughout || way.start + way.remedy.span <= opening.closes() + pddl::kTimeTolerance;
  }
  enter(opening.windows.back().first);
  return false;
}

}  // namespace

Lack& LackGraph::lack_of(const Need& need) {
  if (need.clash != Need::Clash::none) {
    return lacks_.emplace_back(
        Lack{.test = need.test, .is_dead_end = true, .effort = Effort{Hardness::never}});
  }
  // The text of a long disjunction is cut short, so it is no key.
  if (!need.test.children.empty()) return lacks_.emplace_back(Lack{need.test});
  Lack*& known = by_text_[write(achievers.world(), need.test)];
  if (known == nullptr) known = &lacks_.emplace_back(Lack{need.test});
  return *known;
}

const Lack& LackGraph::add(const pddl::Schema& schema) {
  Lack& lack = lacks_.emplace_back();
  for (Contribution& instance : achievers.instances_of(schema)) add_way(lack, {std::move(instance)});
  lack.is_dead_end = lack.ways.empty();
  return lack;
}

std::vector<std::pair<double, double>> LackGraph::windows_of(const Test& test) {
  // Unlike a timed fact, a bound on a clock may still be used at its very last moment.
  if (const std::optional<double> left = time_left(test, achievers))
    return {{achievers.now(), achievers.now() + *left + 2 * pddl::kTimeTolerance}};
  if (test.kind != Test::Kind::fact) return {};
  const auto [entry, is_new] = windows_.try_emplace({test.fact, test.positive});
  std::vector<std::pair<double, double>>& windows = entry->second;
  if (!is_new) return windows;
  const std::vector<Achiever>& timed = achievers.timed_effects();
  const auto closes = [&](const Achiever& each) { return makes(each.start, test.fact, !test.positive); };
  if (std::ranges::none_of(timed, closes) ||
      std::ranges::any_of(achievers.of(test.fact, test.positive),
                          [](const Contribution& each) { return each.achiever->schema != nullptr; }))
    return windows;
  bool is_open = achievers.judge().holds(test);
  if (is_open) windows.emplace_back(achievers.now(), HUGE_VAL);
  for (const Achiever& each : timed) {
    if (!achievers.is_to_come(each)) {
      if (!is_open && closes(each)) windows.assign(1, {each.earliest, each.earliest});
    } else if (is_open && closes(each)) {
      windows.back().second = each.earliest;
      is_open = false;
    } else if (!is_open && makes(each.start, test.fact, test.positive)) {
      windows.emplace_back(each.earliest, HUGE_VAL);
      is_open = true;
    }
  }
  return windows;
}

void LackGraph::add_way(Lack& lack, Remedy remedy) {
  Way& way = lack.ways.emplace_back(Way{std::move(remedy)});
  for (const Need& need : way.remedy.needs) {
    const bool clashes = need.clash != Need::Clash::none;
    if (auto windows = windows_of(need.test);
        !clashes && !windows.empty() && way.remedy.achiever != nullptr) {
      way.openings.push_back({need, std::move(windows)});
    } else if (clashes || !achievers.judge().holds(need.test)) {
      way.lacks.emplace_back(&need, &lack_of(need));
    }
  }
}

void LackGraph::expand(Lack& lack) {
  const World& world = achievers.world();
  if (is_fixed(world, lack.test)) {
    lack.is_dead_end = true;
  } else if (achievers.is_tired()) {
    lack.effort = Effort{Hardness::easy, 1};
    lack.ready = achievers.now();
  } else if (lack.test.children.empty()) {
    Remedies remedies = remedies_for(lack.test, achievers);
    for (Remedy& remedy : remedies.all) add_way(lack, std::move(remedy));
    lack.is_dead_end = lack.ways.empty();
    lack.why_none = std::move(remedies.why_none);
  } else {
    const bool is_choice = lack.test.kind == Test::Kind::any;
    for (const Test& choice :
         is_choice ? std::span<const Test>(lack.test.children) : std::span<const Test>(&lack.test, 1)) {
      Remedy remedy;
      append_needs(choice, When::start, nullptr, remedy.needs);
      add_way(lack, std::move(remedy));
    }
  }
  if (lack.is_dead_end)
    lack.effort = Effort{Judge(world.initial_facts, world.initial_values).holds(lack.test) ? Hardness::lost
                                                                                           : Hardness::never};
}

void LackGraph::rate(Way& way) const {
  constexpr double kStepsToTurnRound = 100;
  const Achiever* const achiever = way.remedy.achiever;
  Effort effort{way.remedy.change.empty() ? Hardness::easy : Hardness::gradual,
                way.remedy.is_opposed ? kStepsToTurnRound : 1};
  way.start = way.end = std::max(achievers.now(), achiever != nullptr ? achiever->earliest : 0);
  for (const auto& [need, lack] : way.lacks) {
    if (!lack->effort) return;
    effort = {std::max(effort.hardness, lack->effort->hardness), effort.steps + 1 + lack->effort->steps};
    double& time = need->when == When::end ? way.end : way.start;
    time = std::max(time, lack->ready);
  }
  way.end =
      std::max(way.end, way.start + std::max(achiever != nullptr ? achiever->shortest : 0, way.remedy.span));
  way.missed = nullptr;
  // Waiting for one window may let another pass, so all are tried until none moves it.
  for (double before = -1; way.missed == nullptr && way.end < HUGE_VAL && before != way.start + way.end;) {
    before = way.start + way.end;
    const auto missed =
        std::ranges::find_if(way.openings, [&](const Opening& each) { return !fit_into(each, way); });
    if (missed != way.openings.end()) way.missed = &*missed;
  }
  if (way.missed != nullptr) effort.hardness = Hardness::late;
  way.effort = effort;
}

bool LackGraph::rate(Lack& lack) const {
  const std::pair before(lack.effort, lack.ready);
  for (Way& way : lack.ways) {
    rate(way);
    if (!way.effort || way.is_misfit) continue;
    lack.effort = std::min(lack.effort.value_or(*way.effort), *way.effort);
    if (way.effort->hardness >= Hardness::lost) continue;
    const Remedy& remedy = way.remedy;
    const bool is_at_start = remedy.when == When::start && achievers.world().task().has_time();
    const double flowed = way.start + remedy.span;
    lack.ready = std::min(lack.ready, remedy.when == When::throughout ? flowed
                                      : is_at_start                   ? way.start
                                                                      : way.end);
  }
  return before != std::pair(lack.effort, lack.ready);
}

void LackGraph::complete() {
  for (std::size_t next = 0; next < lacks_.size();) {
    Lack& lack = lacks_[next++];
    if (lack.ways.empty() && !lack.is_dead_end) expand(lack);
  }
  for (Lack& lack : lacks_) mark_misfits(lack.ways);
  // What a lack needs was mostly added after it, so few sweeps from the back settle all.
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    for (Lack& lack : lacks_ | std::views::reverse) has_changed |= rate(lack);
  }
}

}  // namespace skua::validation
