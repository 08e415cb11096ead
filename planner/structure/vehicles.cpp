#include "planner/structure/vehicles.h"

#include <map>

#include <boost/pending/disjoint_sets.hpp>

namespace skua::structure {
namespace {

/// Pairs of facts of one predicate, of which the action takes the first and gives the second.
std::vector<std::pair<Variable, Variable>> moves_of(const Task& task, const Action& action) {
  const std::array gives = action.kind == Action::Kind::instant ? std::array{Write::truth, Write::none}
                                                                : std::array{Write::none, Write::truth};
  std::vector<std::pair<Variable, Variable>> moves;
  for (const Use& from : action.uses) {
    if (from.needs[kStart] != Need::truth || from.writes[kStart] != Write::falsehood ||
        from.writes[kEnd] != Write::none)
      continue;
    for (const Use& to : action.uses) {
      if (to.writes == gives && task.names[to.variable].name == task.names[from.variable].name)
        moves.emplace_back(from.variable, to.variable);
    }
  }
  return moves;
}

/// Whether it moves the vehicle once, or gives back the one place that it takes.
bool keeps_one_place(const Task& task, const Action& action, const std::vector<Variable>& places) {
  const auto is_place = [&](Variable variable) { return std::ranges::binary_search(places, variable); };
  std::vector<const Use*> written;
  for (const Use& use : action.uses) {
    if (is_place(use.variable) && use.writes != std::array{Write::none, Write::none}) written.push_back(&use);
  }
  if (written.size() == 1)
    return written[0]->needs[kStart] == Need::truth &&
           (written[0]->writes[kEnd] == Write::none || written[0]->writes[kStart] == Write::falsehood);
  return written.size() == 2 &&
         std::ranges::any_of(moves_of(task, action), [&](const auto& move) { return is_place(move.first); });
}

bool is_vehicle(const Survey& survey, const std::vector<Variable>& places) {
  const Task& task = survey.task;
  if (places.size() < 3 || places.size() > kMostPlaces ||
      std::ranges::count_if(places, [&](Variable place) { return task.initial[place] != 0; }) != 1)
    return false;
  return std::ranges::all_of(places, [&](Variable place) {
    return survey.is_tame(place) && std::ranges::all_of(survey.writers[place], [&](ActionId id) {
             return keeps_one_place(task, task.actions[id], places);
           });
  });
}

std::optional<Passage> passage_of(const Task& task, const Action& action,
                                  const std::vector<std::optional<Passage>>& by_fact) {
  for (const auto& [from, to] : moves_of(task, action)) {
    if (by_fact[from]) return Passage{by_fact[from]->vehicle, by_fact[from]->from, by_fact[to].value().from};
  }
  for (const Use& use : action.uses) {
    const bool is_held = use.holds == Need::truth && least_duration_of(action, task.epsilon) > 0;
    if (by_fact[use.variable] && (use.needs[kStart] == Need::truth || is_held)) return by_fact[use.variable];
  }
  return std::nullopt;
}

}  // namespace

Vehicles::Vehicles(const Survey& survey)
    : by_fact(survey.writers.size()), passages(survey.task.actions.size()) {
  const Task& task = survey.task;
  boost::disjoint_sets_with_storage<> groups(by_fact.size());
  for (const Action& action : task.actions) {
    for (const auto& [from, to] : moves_of(task, action)) groups.union_set(from, to);
  }
  std::map<std::size_t, std::vector<Variable>> candidates;
  for (Variable fact = 0; fact < by_fact.size(); fact += 2) candidates[groups.find_set(fact)].push_back(fact);
  std::erase_if(candidates, [&](const auto& each) { return !is_vehicle(survey, each.second); });
  for (auto& [group, places] : candidates) {
    // A group that changes only where another is, as the room in a van does, is no vehicle itself.
    const auto is_carried = [&, own = group](const Use& use) {
      const std::size_t other = groups.find_set(use.variable);
      return other != own && candidates.contains(other) && !use.is_lasting;
    };
    const auto moves_alone = [&](ActionId id) {
      return std::ranges::none_of(task.actions[id].uses, is_carried);
    };
    if (std::ranges::none_of(
            places, [&](Variable place) { return std::ranges::any_of(survey.writers[place], moves_alone); }))
      continue;
    const VehicleId id = all.add({std::move(places)});
    for (Place place = 0; place < all[id].places.size(); ++place) {
      by_fact[all[id].places[place]] = {id, place, place};
      if (task.initial[all[id].places[place]] != 0) all[id].start = place;
    }
  }
  for (const Wish& wish : survey.wishes) {
    const std::optional<Passage>& place = by_fact[timeline::fact_of(wish.literal)];
    if (place && timeline::truth_of(wish.literal) && std::isinf(wish.penalty))
      all[place->vehicle].finish = place->from;
  }
  for (const ActionId id : task.actions.ids()) {
    if (!is_step(task.actions[id]) || id == survey.closing) continue;
    passages[id] = passage_of(task, task.actions[id], by_fact);
    if (passages[id]) all[passages[id]->vehicle].actions.push_back(id);
  }
}

Distances::Distances(std::size_t places)
    : count_(places), lengths_(places * places, HUGE_VAL), next_(lengths_.size()) {
  for (Place place = 0; place < places; ++place) add_road(place, place, 0);
}

bool Distances::add_road(Place from, Place to, double length) {
  if (length >= between(from, to)) return false;
  lengths_[from * count_ + to] = length;
  next_[from * count_ + to] = to;
  return true;
}

void Distances::close() {
  for (Place via = 0; via < count_; ++via) {
    for (Place from = 0; from < count_; ++from) {
      const double first = between(from, via);
      for (Place to = 0; to < count_ && first < HUGE_VAL; ++to) {
        // A detour that only rounding favours would add steps to the plan.
        if (first + between(via, to) >= between(from, to) * (1 - 1e-12)) continue;
        lengths_[from * count_ + to] = first + between(via, to);
        next_[from * count_ + to] = towards(from, via);
      }
    }
  }
}

std::shared_ptr<const Distances> Atlas::closed(const Distances& roads) {
  for (const auto& [same, distances] : known_) {
    if (same == roads) return distances;
  }
  auto distances = std::make_shared<Distances>(roads);
  distances->close();
  return known_.emplace_back(roads, std::move(distances)).second;
}

}  // namespace skua::structure
