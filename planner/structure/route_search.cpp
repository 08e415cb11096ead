#include "planner/structure/route_search.h"

#include "planner/structure/spacing.h"
#include "support/ranges.h"

namespace skua::structure {
namespace {

/// The share of the price of time that every vehicle pays for its own, so that idle time is kept free.
constexpr double kShareOfOwnTime = 0.15;
/// Of two routes that leave out as much, the shorter has more room for another request.
constexpr double kShareOfEffort = 0.2;

template <class Vector>
auto place_in(Vector& items, std::size_t place) {
  return items.begin() + static_cast<std::ptrdiff_t>(place);
}

}  // namespace

RouteSearch::RouteSearch(const Fleet& fleet, std::uint64_t seed)
    : fleet_(fleet),
      driver_(fleet),
      random_(seed),
      absences_(fleet.requests.size(), 1),
      cooling_(20 * fleet.requests.size()) {
  current_.of = IdVector<VehicleId, Route>(fleet.carriers.size());
  for (const RequestId id : fleet.requests.ids()) current_.unserved.push_back(id);
  for (const VehicleId id : fleet.carriers.ids()) {
    if (!drive_with_supplies(id, current_.of[id], 2)) current_.of[id] = {.cost = HUGE_VAL};
  }
}

double RouteSearch::rank_of(const Route& route) const {
  return route.cost + price_of_effort_ * route.effort +
         fleet_.task.cost_per_time * (std::max(makespan_, route.end) + kShareOfOwnTime * route.busy);
}

/// Where a condition fails, it tries each supply at the last few places before.
bool RouteSearch::drive_with_supplies(VehicleId vehicle, Route& route, int most_added) {
  constexpr std::size_t kMostTries = 12;
  const std::optional<Driver::Failure> failure = driver_.drive(vehicle, route);
  const Carrier& carrier = fleet_.carriers[vehicle];
  if (!failure || failure->is_late || most_added == 0 || carrier.supplies.empty()) return !failure;
  const auto place_of = [&](std::size_t i) { return fleet_.stops[route.visits[i].stop].place; };
  std::vector<std::tuple<double, std::size_t, StopId>> tries;
  for (std::size_t i = failure->visit + 1; i-- > 0;) {
    const Place from = i == 0 ? carrier.start : place_of(i - 1);
    const Place to = i < route.visits.size() ? place_of(i) : carrier.finish.value_or(from);
    for (const StopId supply : carrier.supplies) {
      const Place via = fleet_.stops[supply].place;
      const double detour = carrier.distances->between(from, via) + carrier.distances->between(via, to) -
                            carrier.distances->between(from, to);
      if (detour < HUGE_VAL) tries.emplace_back(detour, i, supply);
    }
    driver_.work += 3 * carrier.supplies.size();
    if (i > 0 && !route.visits[i - 1].request) break;
  }
  std::ranges::sort(tries);
  tries.resize(std::min(tries.size(), kMostTries));
  std::optional<std::pair<std::size_t, Route>> furthest;
  for (const auto& [detour, i, supply] : tries) {
    route.visits.insert(place_in(route.visits, i), {supply});
    const std::optional<Driver::Failure> next = driver_.drive(vehicle, route);
    if (!next) return true;
    if (!next->is_late && next->visit > (furthest ? furthest->first : failure->visit + 1))
      furthest = {next->visit, route};
    route.visits.erase(place_in(route.visits, i));
  }
  if (!furthest) return false;
  route = std::move(furthest->second);
  return drive_with_supplies(vehicle, route, most_added - 1);
}

void RouteSearch::drop_needless_supplies(VehicleId vehicle, Route& route) {
  for (std::size_t i = route.visits.size(); i-- > 0;) {
    if (route.visits[i].request) continue;
    trial_ = route;
    trial_.visits.erase(place_in(trial_.visits, i));
    if (!driver_.drive(vehicle, trial_) && rank_of(trial_) <= rank_of(route)) std::swap(route, trial_);
  }
}

/// It takes the other stops of the same requests too. Half the time it spares a stretch in its middle.
void RouteSearch::remove_string(VehicleId vehicle, std::size_t around, std::size_t length) {
  Route& route = candidate_.of[vehicle];
  const std::size_t count = route.visits.size();
  const std::size_t spared = length > 1 && random_.chance(0.5) ? random_.below(count - length + 1) : 0;
  const std::size_t span = length + spared;
  const std::size_t least = around + 1 > span ? around + 1 - span : 0;
  const std::size_t first = least + random_.below(std::min(around, count - span) - least + 1);
  const std::size_t gap = first + 1 + random_.below(std::max<std::size_t>(1, length - 1));
  std::vector<RequestId> removed;
  for (std::size_t i = first + span; i-- > first;) {
    if (i >= gap && i < gap + spared) continue;
    if (route.visits[i].request) removed.push_back(*route.visits[i].request);
    route.visits.erase(place_in(route.visits, i));
  }
  std::erase_if(route.visits,
                [&](const Visit& visit) { return std::ranges::count(removed, visit.request) > 0; });
  trial_ = route;
  if (drive_with_supplies(vehicle, trial_, 3)) {
    std::swap(route, trial_);
    drop_needless_supplies(vehicle, route);
  } else {
    for (const Visit& visit : std::exchange(route.visits, {})) {
      if (visit.request) removed.push_back(*visit.request);
    }
    if (!drive_with_supplies(vehicle, route, 2)) route = {.cost = HUGE_VAL};
  }
  driver_.find_latest_times(vehicle, route);
  sort_unique(removed);
  append(candidate_.unserved, removed);
}

void RouteSearch::ruin() {
  const Request& seed = fleet_.requests[static_cast<RequestId>(random_.below(fleet_.requests.size()))];
  const std::size_t link = random_.below(12);
  std::vector<std::tuple<double, VehicleId, std::size_t>> nearest;
  double visits = 0;
  for (const VehicleId vehicle : fleet_.carriers.ids()) {
    const std::vector<Visit>& route = candidate_.of[vehicle].visits;
    if (route.empty()) continue;
    visits += static_cast<double>(route.size());
    const auto& chains = seed.chains[vehicle];
    const Place centre = fleet_
                             .stops[chains.empty() ? route[random_.below(route.size())].stop
                                                   : chains[0][link % chains[0].size()]]
                             .place;
    const auto distance = [&](const Visit& visit) {
      return fleet_.carriers[vehicle].distances->between(centre, fleet_.stops[visit.stop].place);
    };
    const auto visit = std::ranges::min_element(route, {}, distance);
    const bool is_critical =
        fleet_.task.cost_per_time > 0 && candidate_.of[vehicle].end == makespan_ && random_.chance(0.5);
    nearest.emplace_back(
        is_critical ? -1 : distance(*visit) + random_.between(0, 1e-6) + (chains.empty() ? usual_cost_ : 0),
        vehicle, visit - route.begin());
  }
  if (nearest.empty()) return;
  std::ranges::sort(nearest);
  constexpr double kMeanRemoved = 10;
  const double longest = std::min(kMeanRemoved, visits / static_cast<double>(nearest.size()));
  nearest.resize(std::min(nearest.size(),
                          static_cast<std::size_t>(random_.between(1, 4 * kMeanRemoved / (1 + longest)))));
  for (const auto& [distance, vehicle, around] : nearest) {
    const auto most =
        std::min(candidate_.of[vehicle].visits.size(), static_cast<std::size_t>(std::ceil(longest)));
    remove_string(vehicle, around, 1 + random_.below(most));
  }
  driver_.work += 100 + 2 * static_cast<Work>(visits);
}

/// Places the stops from `link` on. The one before went before the same visit if it is `behind` there.
void RouteSearch::list_insertions(Insertion insertion, std::size_t link, Place behind, double leaves) {
  constexpr std::size_t kMostListed = 3000;
  const Carrier& carrier = fleet_.carriers[insertion.vehicle];
  const std::vector<Visit>& visits = candidate_.of[insertion.vehicle].visits;
  const Stop& stop = fleet_.stops[(*insertion.chain)[link]];
  const Operation& operation = fleet_.operations[stop.action];
  const double estimate = insertion.estimate;
  const bool has_roads = stop.arrivals.empty();
  for (std::size_t i = link == 0 ? 0 : insertion.places[link - 1];
       i <= visits.size() && insertions_.size() < kMostListed; ++i) {
    const Place from = behind;
    const double left = leaves;
    const std::optional<Place> to = i < visits.size() ? fleet_.stops[visits[i].stop].place : carrier.finish;
    if (i < visits.size()) std::tie(behind, leaves) = std::pair(*to, std::max(leaves, visits[i].leaves));
    driver_.work += 3;
    const double start =
        has_roads ? earliest_in(operation.windows, left + driver_.time_between(carrier, from, stop.place))
                  : left;
    const double end = start + (has_roads ? operation.duration : 0);
    if (std::isinf(start) || (i < visits.size() && visits[i].latest < HUGE_VAL &&
                              end + driver_.time_between(carrier, stop.place, *to) > visits[i].latest))
      continue;
    const Distances& distances = *carrier.distances;
    const double detour = distances.between(from, stop.place) +
                          (to ? distances.between(stop.place, *to) - distances.between(from, *to) : 0);
    insertion.estimate = estimate + (std::isfinite(detour) ? detour : 0);
    insertion.places[link] = static_cast<std::uint16_t>(i);
    if (link + 1 < insertion.chain->size()) {
      list_insertions(insertion, link + 1, stop.place, end);
    } else if (!random_.chance(0.01)) {
      insertions_.push_back(insertion);
    }
  }
}

void RouteSearch::list_insertions(RequestId request, VehicleId vehicle) {
  insertions_.clear();
  for (const std::vector<StopId>& chain : fleet_.requests[request].chains[vehicle]) {
    double own_cost = 0;
    for (const StopId stop : chain) {
      // The cost of a stop that is also a move is in the detour, unless it is a reward.
      const double cost = fleet_.operations[fleet_.stops[stop].action].cost;
      own_cost += fleet_.stops[stop].arrivals.empty() ? cost : std::min(0.0, cost);
    }
    if (chain.size() <= Insertion().places.size())
      list_insertions({own_cost, vehicle, &chain}, 0, fleet_.carriers[vehicle].start, 0);
  }
}

/// The detour is only a guide to the cost, so the few shortest for each vehicle are driven.
bool RouteSearch::insert(RequestId request) {
  double least =
      fleet_.requests[request].penalty + (random_.chance(0.3) ? usual_cost_ * random_.between(0, 2) : 0);
  std::optional<VehicleId> chosen;
  const double per_time = fleet_.task.cost_per_time;
  for (const VehicleId vehicle : fleet_.carriers.ids()) {
    const Route& route = candidate_.of[vehicle];
    list_insertions(request, vehicle);
    for (std::size_t tries = 2 + insertions_.size() / 4, successes = 0;
         tries > 0 && successes < 2 && !insertions_.empty(); --tries) {
      const auto next = std::ranges::min_element(insertions_, {}, &Insertion::estimate);
      const Insertion insertion = std::exchange(*next, insertions_.back());
      insertions_.pop_back();
      driver_.work += 5 + insertions_.size() / 4;
      if (insertion.estimate * (per_time > 0 ? kShareOfOwnTime : 1) >= least && insertion.estimate >= least)
        break;
      trial_.visits = route.visits;
      for (std::size_t link = insertion.chain->size(); link-- > 0;)
        trial_.visits.insert(place_in(trial_.visits, insertion.places[link]),
                             {(*insertion.chain)[link], request});
      if (!drive_with_supplies(vehicle, trial_, 2)) continue;
      ++successes;
      const double added = std::isinf(route.cost) ? -HUGE_VAL : rank_of(trial_) - rank_of(route);
      if (added >= least) continue;
      least = added;
      chosen = vehicle;
      std::swap(chosen_, trial_);
    }
  }
  if (!chosen) return false;
  driver_.find_latest_times(*chosen, chosen_);
  makespan_ = std::max(makespan_, chosen_.end);
  std::swap(candidate_.of[*chosen], chosen_);
  return true;
}

/// In random order, or first those that are far, near, dear to leave out, or often left out.
void RouteSearch::recreate() {
  const std::size_t rule = random_.below(8);
  // At a high price only the most rewarding requests are taken, and at a low one all that fit.
  price_of_effort_ = worth_of_effort_ * std::pow(0.03, random_.between(0, 1));
  std::vector<std::pair<double, RequestId>> order;
  for (const RequestId id : std::exchange(candidate_.unserved, {})) {
    const Request& request = fleet_.requests[id];
    const auto vehicle = static_cast<VehicleId>(
        std::ranges::find_if_not(request.chains, &std::vector<std::vector<StopId>>::empty) -
        request.chains.begin());
    double key = random_.between(1, 2);
    if (index(vehicle) < request.chains.size() && rule < 3) {
      const Carrier& carrier = fleet_.carriers[vehicle];
      key = carrier.distances->between(carrier.start, fleet_.stops[request.chains[vehicle][0].back()].place) *
            (rule == 0 ? 1 : -1);
    }
    if (rule == 3) key *= -absences_[id] * (std::isinf(request.penalty) ? 1e9 : request.penalty + 1e-9);
    order.emplace_back(key, id);
  }
  std::ranges::sort(order);
  makespan_ = std::ranges::max(candidate_.of, {}, &Route::end).end;
  for (const auto& [key, id] : order) {
    if (!insert(id)) candidate_.unserved.push_back(id);
  }
}

void RouteSearch::assess() {
  Routes& routes = candidate_;
  routes.faults = 0;
  routes.cost = fleet_.task.cost_at_first + fleet_.task.cost_per_time * makespan_;
  double extra = 0;
  double turnover = fleet_.task.cost_per_time * makespan_;
  for (const Route& route : routes.of) {
    routes.faults += std::isinf(route.cost) ? 1 : 0;
    routes.cost += std::isinf(route.cost) ? 0 : route.cost;
    turnover += std::isinf(route.cost) ? 0 : std::abs(route.cost);
    extra += fleet_.task.cost_per_time * kShareOfOwnTime * route.busy;
  }
  double effort = 0;
  for (const Route& route : routes.of) effort += route.effort;
  double spared = 0;
  for (const Request& request : fleet_.requests) spared += std::isinf(request.penalty) ? 0 : request.penalty;
  bool leaves_some = false;
  for (const RequestId id : routes.unserved) {
    const bool is_hard = std::isinf(fleet_.requests[id].penalty);
    routes.faults += is_hard ? 1 : 0;
    routes.cost += is_hard ? 0 : fleet_.requests[id].penalty;
    spared -= is_hard ? 0 : fleet_.requests[id].penalty;
    leaves_some |= !is_hard;
    absences_[id] += is_hard ? 1 : 0;
  }
  const double worth = turnover + extra + (leaves_some ? spared : 0);
  const std::size_t served = fleet_.requests.size() - routes.unserved.size();
  const double per_request = worth / static_cast<double>(std::max<std::size_t>(1, served));
  if (served > 0 && (iteration_ == 1 || worth < usual_cost_ * 0.5)) usual_cost_ = per_request + 1e-9;
  if (leaves_some && worth_of_effort_ == 0 && effort > 0) worth_of_effort_ = worth / effort;
  routes.rank = routes.cost + extra + kShareOfEffort * worth_of_effort_ * effort;
}

double RouteSearch::temperature() {
  if (iteration_ > cooling_) {
    iteration_ = 2;
    cooling_ *= 2;
    current_ = best_;
  }
  constexpr double kHottest = 1;
  constexpr double kCooling = 0.02;
  return kHottest * usual_cost_ *
         std::pow(kCooling, static_cast<double>(iteration_) / static_cast<double>(cooling_));
}

void RouteSearch::step() {
  ++iteration_;
  const double threshold = -temperature() * std::log(1 - random_.between(0, 1));
  candidate_ = current_;
  makespan_ = std::ranges::max(candidate_.of, {}, &Route::end).end;
  ruin();
  recreate();
  assess();
  // Until all are served, it is progress to leave out those that have been left out less often.
  const auto hardship_of = [&](const Routes& routes) {
    double sum = 0;
    for (const RequestId id : routes.unserved)
      sum += std::isinf(fleet_.requests[id].penalty) ? absences_[id] : 0;
    return sum;
  };
  if (std::pair(candidate_.faults, candidate_.cost) < std::pair(best_.faults, best_.cost - 1e-9))
    best_ = candidate_;
  const bool is_accepted =
      candidate_.faults < current_.faults ||
      (current_.faults > 0 && hardship_of(candidate_) < hardship_of(current_)) ||
      (candidate_.faults == current_.faults && candidate_.rank < current_.rank + threshold);
  if (is_accepted) std::swap(current_, candidate_);
}

std::optional<timeline::Steps> RouteSearch::best_steps() {
  std::vector<std::pair<timeline::Step, std::size_t>> steps;
  for (const VehicleId vehicle : fleet_.carriers.ids()) {
    for (timeline::Step& step : driver_.steps_of(vehicle, best_.of[vehicle]))
      steps.emplace_back(std::move(step), index(vehicle));
  }
  std::ranges::stable_sort(steps, {}, [](const auto& each) { return each.first.start; });
  Spacing spacing(fleet_.task);
  std::vector<double> free_at(fleet_.carriers.size());
  for (const auto& [step, vehicle] : steps) {
    if (!spacing.add(step.action, step.duration, free_at[vehicle])) return std::nullopt;
    free_at[vehicle] = spacing.steps().back().time_of(kEnd);
  }
  for (const RequestId id : best_.unserved) {
    const std::optional<ActionId> waiver = fleet_.requests[id].waiver;
    if (waiver && !spacing.add(*waiver, fleet_.operations[*waiver].duration, 0)) return std::nullopt;
  }
  return spacing.finish();
}

}  // namespace skua::structure
