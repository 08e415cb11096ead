#include "planner/refute/travel.h"

#include <queue>

#include <boost/pending/disjoint_sets.hpp>

#include "planner/refute/times.h"

namespace skua::refute {

Travel::Travel(const Question& question, const Ranges& ranges)
    : task_(question.task),
      effort_(question.effort),
      travellers_(task_.literals.size()),
      legs_to_(task_.literals.size()),
      places_(task_.steps.size()) {
  const auto takes_time = [](const Step& step) { return step.kind == Step::Kind::durative; };
  if (std::ranges::none_of(task_.steps, takes_time)) return;
  effort_.spend(20 * task_.literals.size() + 30 * task_.steps.size());
  find_travellers();
  for (const StepId id : task_.steps.ids()) {
    if (ranges.can_finish(id)) note_step(id, ranges.duration_of(id).low);
  }
}

void Travel::find_travellers() {
  const auto predicate_of = [&](Literal literal) -> std::optional<std::string_view> {
    const ground::Condition& condition = task_.formulas()[task_.literals[literal].condition];
    if (!condition.positive) return std::nullopt;
    return task_.whole.task.facts[condition.fact].name;
  };
  // That a step trades one fact for another of the same predicate is only a hint.
  boost::disjoint_sets_with_storage<> sets(task_.literals.size());
  for (const Literal made : task_.literals.ids()) {
    for (const SnapId maker : task_.literals[made].makers) {
      const Snap& start = task_.steps[maker.step].start;
      for (const Literal needed : start.needs) {
        if (start.takes(needed) && predicate_of(made) && predicate_of(made) == predicate_of(needed))
          sets.union_set(index(made), index(needed));
      }
    }
  }
  std::map<std::size_t, std::vector<Literal>> groups;
  for (const Literal literal : task_.literals.ids()) groups[sets.find_set(index(literal))].push_back(literal);
  for (const auto& [root, places] : groups) {
    if (places.size() < 2 || !is_one_traveller(places)) continue;
    for (const Literal place : places) travellers_[place] = static_cast<Traveller>(root);
  }
}

bool Travel::is_one_traveller(const std::vector<Literal>& places) const {
  std::vector<StepId> movers;
  for (const Literal place : places) {
    for (const SnapId maker : task_.literals[place].makers) movers.push_back(maker.step);
  }
  std::ranges::sort(movers);
  const auto leaves_a_place = [&](StepId id) {
    const Snap& start = task_.steps[id].start;
    return std::ranges::any_of(start.needs, [&](Literal needed) {
      return start.takes(needed) && std::ranges::binary_search(places, needed);
    });
  };
  return std::ranges::count_if(places, [&](Literal place) { return task_.literals[place].initially; }) <= 1 &&
         std::ranges::adjacent_find(movers) == movers.end() && std::ranges::all_of(movers, leaves_a_place);
}

void Travel::note_step(StepId id, double shortest) {
  const Step& step = task_.steps[id];
  std::vector<Literal>& places = places_[id];
  std::ranges::copy_if(step.start.needs, std::back_inserter(places),
                       [&](Literal needed) { return travellers_[needed].has_value(); });
  for (const Endpoint endpoint : {Endpoint::start, Endpoint::end}) {
    for (const Making& making : step.at(endpoint).makings) {
      for (const Literal from : places) {
        if (travellers_[from] == travellers_[making.literal])
          legs_to_[making.literal].push_back({from, endpoint == Endpoint::end ? shortest : 0});
      }
    }
  }
  if (shortest <= kBlur) return;
  for (const ConditionId part : task_.formulas().conjuncts(step.invariant)) {
    const std::optional<Literal> kept = task_.literal_in(part);
    if (kept && travellers_[*kept]) places.push_back(*kept);
  }
}

const std::map<Literal, double>& Travel::journeys_to(Literal place) const {
  const auto [entry, is_new] = journeys_.try_emplace(place);
  using Reached = std::pair<double, Literal>;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
  if (is_new) open.emplace(0, place);
  while (!open.empty()) {
    const auto [duration, nearest] = open.top();
    open.pop();
    if (!entry->second.try_emplace(nearest, duration).second) continue;
    effort_.spend(10 + 10 * legs_to_[nearest].size());
    for (const Leg& leg : legs_to_[nearest]) {
      if (!entry->second.contains(leg.from)) open.emplace(duration + leg.duration, leg.from);
    }
  }
  return entry->second;
}

/// When the traveller can be at the place, once some step that makes the literal has started.
double Travel::earliest_after(Literal made, Literal place, const Times& times) const {
  double earliest = kForever;
  effort_.spend(5 * task_.literals[made].makers.size());
  for (const SnapId maker : task_.literals[made].makers) {
    double journey = 0;
    for (const Literal from : places_[maker.step]) {
      if (travellers_[from] != travellers_[place]) continue;
      const auto known = journeys_to(place).find(from);
      journey = std::max(journey, known != journeys_to(place).end() ? known->second : kForever);
    }
    earliest = std::min(earliest, times.of(maker.step).starts.first() + journey);
  }
  return earliest;
}

double Travel::earliest_start(StepId id, const Times& times) const {
  const Step& step = task_.steps[id];
  // Only an action is sure to come strictly after the step that has made what it needs.
  if (step.kind != Step::Kind::action && step.kind != Step::Kind::durative) return 0;
  double earliest = 0;
  for (const Literal place : places_[id]) {
    for (const Literal needed : step.start.needs) {
      if (!task_.literals[needed].initially && travellers_[needed] != travellers_[place])
        earliest = std::max(earliest, earliest_after(needed, place, times));
    }
  }
  return earliest;
}

}  // namespace skua::refute
