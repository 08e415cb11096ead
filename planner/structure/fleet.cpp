#include "planner/structure/fleet.h"

#include <map>
#include <set>

#include "support/ranges.h"

namespace skua::structure {
namespace {

using Chain = std::vector<StopId>;

bool is_empty(const Operation::Half& half) {
  return half.needs.empty() && half.checks.empty() && half.gives.empty() && half.changes.empty();
}

class FleetFinder {
 public:
  FleetFinder(const Survey& survey, const Vehicles& vehicles)
      : survey_(survey),
        task_(survey.task),
        vehicles_(vehicles),
        fleet_{task_},
        owners_(survey.writers.size()),
        is_wished_(survey.writers.size()),
        is_usable_(task_.actions.size()) {}

  std::optional<Fleet> run() {
    for (const Wish& wish : survey_.wishes) is_wished_[timeline::fact_of(wish.literal)] = true;
    for (const ActionId id : task_.actions.ids()) fleet_.operations.add(operation_of(id));
    find_owners();
    for (const VehicleId id : vehicles_.all.ids()) add_carrier(id);
    count_askers();
    if (!std::ranges::all_of(survey_.wishes, [&](const Wish& wish) { return add_wish(wish); }) ||
        !std::ranges::all_of(survey_.goal_checks, [&](ConditionId check) { return add_goal_check(check); }))
      return std::nullopt;
    add_rewards();
    if (fleet_.requests.size() < 2) return std::nullopt;
    add_supplies();
    return std::move(fleet_);
  }

 private:
  /// Who changes a variable.
  struct Owners {
    std::optional<VehicleId> only;
    bool are_several = false;
  };

  void add_use(const Use& use, Operation::Details& details) const {
    for (const std::size_t end : {kStart, kEnd}) {
      if (use.needs[end] > Need::value)
        details.at[end].needs.push_back(timeline::literal_of(use.variable, use.needs[end] == Need::truth));
      if (timeline::is_definite(use.writes[end]))
        details.at[end].gives.push_back(timeline::literal_of(use.variable, use.writes[end] == Write::truth));
    }
    if (use.holds > Need::value)
      details.over_all.needs.push_back(timeline::literal_of(use.variable, use.holds == Need::truth));
  }

  double fuel_of(const Operation::Details& details) const {
    double fuel = 0;
    for (const Operation::Half& half : details.at) {
      for (const Change& change : half.changes) {
        if (change.update == ground::Update::increase && change.target != task_.cost)
          fuel += std::abs(task_.formulas.constant_value(change.value).value_or(0));
      }
    }
    return std::isfinite(fuel) ? fuel : 0;
  }

  Operation operation_of(ActionId id) {
    const Action& action = task_.actions[id];
    const std::optional<Passage>& passage = vehicles_.passages[id];
    if (!is_step(action) || id == survey_.closing || !action.controls.empty()) return {};
    Operation operation{action.duration.usual, action.cost,
                        survey_.windows_of(action, action.duration.usual, task_.epsilon)};
    Operation::Details details{.rates = rates_of(task_, action)};
    for (const Use& use : action.uses) {
      const std::optional<Passage>& place = vehicles_.by_fact[use.variable];
      if (place && (!passage || place->vehicle != passage->vehicle)) return {};
      if (!place && !survey_.is_exogenous(use.variable)) add_use(use, details);
    }
    for (const std::size_t end : {kStart, kEnd}) {
      details.at[end].changes = changes_of(task_, action, end);
      for (const timeline::Part& part : action.parts) append(details.at[end].checks, part.at[end].checks);
    }
    for (const timeline::Part& part : action.parts) {
      append(details.over_all.checks, part.invariants);
      append(details.over_all.checks, task_.subsystems[part.subsystem].constraints);
    }
    operation.effort = operation.duration + (passage && passage->from != passage->to ? fuel_of(details) : 0);
    if (!std::ranges::all_of(details.at, is_empty) || !is_empty(details.over_all) || !details.rates.empty())
      operation.details = std::make_unique<Operation::Details>(std::move(details));
    is_usable_[id] = !operation.windows.empty();
    return operation;
  }

  void find_owners() {
    for (const ActionId id : task_.actions.ids()) {
      const std::optional<Passage>& passage = vehicles_.passages[id];
      if (!is_usable_[id] || !passage) continue;
      for (const Use& use : task_.actions[id].uses) {
        Owners& owners = owners_[use.variable];
        if (use.writes == std::array{Write::none, Write::none}) continue;
        owners.are_several |= owners.only.value_or(passage->vehicle) != passage->vehicle;
        owners.only = passage->vehicle;
      }
    }
  }

  std::optional<VehicleId> owner_of(Variable variable) const {
    return owners_[variable].are_several ? std::nullopt : owners_[variable].only;
  }

  /// The facts that it leaves changed, less places.
  std::vector<Literal> results_of(ActionId id) const {
    std::vector<Literal> results;
    for (const Use& use : task_.actions[id].uses) {
      const Write last = timeline::is_definite(use.writes[kEnd]) ? use.writes[kEnd] : use.writes[kStart];
      if (use.is_lasting && !vehicles_.by_fact[use.variable])
        results.push_back(timeline::literal_of(use.variable, last == Write::truth));
    }
    std::ranges::sort(results);
    return results;
  }

  void add_carrier(VehicleId id) {
    const Vehicle& vehicle = vehicles_.all[id];
    const std::size_t places = vehicle.places.size();
    Carrier carrier{vehicle.start, vehicle.finish, places, std::vector(places * places, kNoAction)};
    Distances roads(places);
    std::map<std::tuple<std::string_view, Place, std::vector<Literal>>, StopId> by_arrival;
    for (const ActionId action : vehicle.actions) {
      if (!is_usable_[action]) continue;
      const auto [owner, from, to] = vehicles_.passages[action].value();
      if (from == to) {
        stop_of_[action] = fleet_.stops.add({to, action});
        continue;
      }
      // A move that needs and takes something of its own, as a last delivery does, cannot serve as a road.
      const Operation& operation = fleet_.operations[action];
      std::vector<Literal> results = results_of(action);
      const auto is_used_up = [&](Literal result) {
        return find_use(task_.actions[action], timeline::fact_of(result))->needed() ==
               timeline::negation_of(result);
      };
      const double length = std::max(0.0, operation.cost) + task_.cost_per_time * operation.duration +
                            kPriceOfHaste * (operation.effort + 1e-3);
      if (std::ranges::none_of(results, is_used_up) && roads.add_road(from, to, length))
        carrier.roads[from * places + to] = action;
      if (results.empty()) continue;
      const auto [stop, is_new] =
          by_arrival.try_emplace({task_.actions[action].name, to, std::move(results)});
      if (is_new) stop->second = fleet_.stops.add({to, action, std::vector(places, kNoAction)});
      fleet_.stops[stop->second].arrivals[from] = action;
      stop_of_[action] = stop->second;
    }
    carrier.distances = atlas_.closed(roads);
    fleet_.carriers.add(std::move(carrier));
  }

  std::vector<Literal> lacks_of(ActionId id) const {
    std::vector<Literal> lacks;
    for (const Use& use : task_.actions[id].uses) {
      const std::optional<Literal> need = use.needed();
      if (need && !vehicles_.by_fact[use.variable] && !survey_.is_exogenous(use.variable) &&
          !survey_.holds_at_first(*need))
        lacks.push_back(*need);
    }
    return lacks;
  }

  void count_askers() {
    for (const Wish& wish : survey_.wishes) {
      for (const ActionId id : survey_.achievers_of(wish.literal)) {
        for (const Literal lack : lacks_of(id)) askers_[lack].insert(wish.literal);
      }
    }
  }

  /// The stop after those that provide what it lacks. What serves many requests is left to the supplies.
  std::vector<Chain> chains_ending_in(StopId stop, VehicleId vehicle, std::size_t depth) {
    const ActionId action = fleet_.stops[stop].action;
    std::vector<Chain> chains{{}};
    for (const Literal lack : lacks_of(action)) {
      const bool is_taken = std::ranges::binary_search(results_of(action), timeline::negation_of(lack));
      if (!is_taken && askers_[lack].size() != 1 && owner_of(timeline::fact_of(lack)) == vehicle) continue;
      std::vector<Chain> longer;
      for (const Chain& provider : depth == 0 ? std::vector<Chain>() : chains_for(lack, vehicle, depth - 1)) {
        for (const Chain& chain : chains) {
          if (longer.size() < kMostChains) append(longer.emplace_back(chain), provider);
        }
      }
      chains = std::move(longer);
    }
    for (Chain& chain : chains) chain.push_back(stop);
    return chains;
  }

  const std::vector<Chain>& chains_for(Literal literal, VehicleId vehicle, std::size_t depth) {
    const auto [known, is_new] = chains_.try_emplace({literal, vehicle, depth});
    if (!is_new) return known->second;
    const auto [achievers, is_new_literal] = achievers_.try_emplace(literal);
    for (const ActionId id : is_new_literal ? survey_.achievers_of(literal) : std::vector<ActionId>()) {
      if (const auto stop = stop_of_.find(id); stop != stop_of_.end())
        achievers->second[vehicles_.passages[id].value().vehicle].insert(stop->second);
    }
    for (const StopId stop : achievers->second[vehicle])
      append(known->second, chains_ending_in(stop, vehicle, depth));
    known->second.resize(std::min(known->second.size(), kMostChains));
    return known->second;
  }

  bool add_wish(const Wish& wish) {
    constexpr std::size_t kLongestChain = 4;
    const Variable fact = timeline::fact_of(wish.literal);
    if (vehicles_.by_fact[fact] || survey_.is_exogenous(fact)) return true;
    if (survey_.holds_at_first(wish.literal)) {
      if (owner_of(fact) && std::isinf(wish.penalty))
        fleet_.carriers[*owner_of(fact)].goal.needs.push_back(wish.literal);
      return true;
    }
    Request request{wish.penalty};
    for (const ActionId id : survey_.achievers_of(wish.literal)) {
      if (is_usable_[id] && !vehicles_.passages[id] && lacks_of(id).empty() &&
          task_.actions[id].cost < request.penalty)
        request = {task_.actions[id].cost, id};
    }
    bool can_be_served = false;
    for (const VehicleId vehicle : vehicles_.all.ids()) {
      std::size_t depth = 0;
      while (depth + 1 < kLongestChain && chains_for(wish.literal, vehicle, depth).empty()) ++depth;
      request.chains.add(chains_for(wish.literal, vehicle, depth));
      can_be_served |= !request.chains[vehicle].empty();
    }
    // Two goals that one chain reaches are one request.
    const auto same = std::ranges::find(fleet_.requests, request.chains, &Request::chains);
    if (!can_be_served) return std::isfinite(wish.penalty);
    if (same != fleet_.requests.end()) {
      same->penalty += request.penalty;
    } else {
      fleet_.requests.add(std::move(request));
    }
    return true;
  }

  bool add_goal_check(ConditionId check) {
    std::vector<Variable> variables;
    timeline::add_variables(task_.formulas, check, variables);
    const std::optional<VehicleId> owner = variables.empty() ? std::nullopt : owner_of(variables.front());
    if (!owner || !std::ranges::all_of(variables, [&](Variable each) { return owner_of(each) == owner; }))
      return false;
    fleet_.carriers[*owner].goal.checks.push_back(check);
    return true;
  }

  std::set<StopId> stops_of_requests() const {
    std::set<StopId> stops;
    for (const Request& request : fleet_.requests) {
      for (const std::vector<Chain>& chains : request.chains) {
        for (const Chain& chain : chains) stops.insert(chain.begin(), chain.end());
      }
    }
    return stops;
  }

  /// A stop that earns something, and uses up a fact in doing so, is a request that may be left.
  void add_rewards() {
    const std::set<StopId> taken = stops_of_requests();
    std::map<std::vector<Literal>, RequestId> by_results;
    for (const StopId stop : fleet_.stops.ids()) {
      const ActionId action = fleet_.stops[stop].action;
      const VehicleId vehicle = vehicles_.passages[action].value().vehicle;
      std::vector<Literal> results = results_of(action);
      if (task_.actions[action].cost >= 0 || taken.contains(stop) || results.empty()) continue;
      const auto [request, is_new] = by_results.try_emplace(std::move(results));
      if (is_new)
        request->second =
            fleet_.requests.add({0, std::nullopt, decltype(Request::chains)(vehicles_.all.size())});
      append(fleet_.requests[request->second].chains[vehicle], chains_ending_in(stop, vehicle, 1));
    }
  }

  void add_supplies() {
    const std::set<StopId> taken = stops_of_requests();
    for (const StopId stop : fleet_.stops.ids()) {
      const ActionId action = fleet_.stops[stop].action;
      const VehicleId vehicle = vehicles_.passages[action].value().vehicle;
      const std::vector<Literal> results = results_of(action);
      const auto is_own = [&](Literal result) {
        return owner_of(timeline::fact_of(result)) == vehicle && !is_wished_[timeline::fact_of(result)];
      };
      // With one vehicle every fact is its own, so a stop that needs another's result must be ruled out too.
      if (!taken.contains(stop) && fleet_.operations[action].details &&
          std::ranges::all_of(results, is_own) && lacks_of(action).empty())
        fleet_.carriers[vehicle].supplies.push_back(stop);
    }
  }

  /// Of two ways that cost the same, the one of less effort is taken, and then the one with fewer steps.
  static constexpr double kPriceOfHaste = 1e-7;
  static constexpr std::size_t kMostChains = 6;

  const Survey& survey_;
  const Task& task_;
  const Vehicles& vehicles_;
  Fleet fleet_;
  Atlas atlas_;
  std::vector<Owners> owners_;
  std::vector<bool> is_wished_;
  IdVector<ActionId, bool> is_usable_;
  std::map<ActionId, StopId> stop_of_;
  std::map<Literal, std::set<Literal>> askers_;  ///< The wishes whose achievers lack each literal.
  std::map<Literal, std::map<VehicleId, std::set<StopId>>> achievers_;
  std::map<std::tuple<Literal, VehicleId, std::size_t>, std::vector<Chain>> chains_;
};

}  // namespace

std::optional<Fleet> fleet_of(const Survey& survey, const Vehicles& vehicles) {
  if (survey.has_processes || vehicles.all.empty() || survey.task.cost_per_time < 0) return std::nullopt;
  return FleetFinder(survey, vehicles).run();
}

}  // namespace skua::structure
