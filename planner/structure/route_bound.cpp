#include "planner/structure/route_bound.h"

#include <numeric>

namespace skua::structure {
namespace {

constexpr std::uint32_t kNoLabel = UINT32_MAX;

/// The consumable of which the vehicle's calls could overdraw the most.
std::optional<ResourceId> tightest_consumable(const Vehicles& vehicles, VehicleId vehicle,
                                              const Project& landmarks) {
  std::map<ResourceId, double> shares;
  for (const Activity& activity : landmarks.activities) {
    for (const Mode& mode : activity.modes) {
      const std::optional<Passage>& passage = vehicles.passages[mode.action];
      if (!passage || passage->vehicle != vehicle) continue;
      for (const auto& [id, amount] : mode.demands) {
        if (landmarks.resources[id].kind == Resource::Kind::consumable)
          shares[id] += amount / (landmarks.resources[id].capacity + 1e-9);
      }
    }
  }
  if (shares.empty()) return std::nullopt;
  return std::ranges::max_element(shares, {}, &std::pair<const ResourceId, double>::second)->first;
}

}  // namespace

RouteBound::RouteBound(const Survey& survey, const Vehicles& vehicles, const Project& landmarks)
    : cost_at_first_(survey.task.cost_at_first) {
  const auto needs_vehicle = [&](const Mode& mode) { return vehicles.passages[mode.action].has_value(); };
  for (const ActivityId id : landmarks.activities.ids()) {
    if (customers_.size() < kMostCustomers &&
        std::ranges::all_of(landmarks.activities[id].modes, needs_vehicle))
      customers_.push_back(id);
  }
  const auto is_dear = [&](ActionId id) {
    return vehicles.passages[id] && vehicles.passages[id]->from != vehicles.passages[id]->to &&
           survey.task.actions[id].cost > 0;
  };
  if (customers_.size() < 2 || std::ranges::none_of(vehicles.all, [&](const Vehicle& each) {
        return std::ranges::any_of(each.actions, is_dear);
      }))
    return;
  Atlas atlas;
  for (const VehicleId id : vehicles.all.ids()) {
    std::optional<Kind> kind = kind_of(survey, vehicles, id, atlas);
    if (!kind || std::isinf(kind->cost_home(kind->start))) return;
    add_calls(survey, vehicles, id, landmarks, *kind);
    for (const Call& call : kind->calls)
      price_of_failure_ = std::max(price_of_failure_, 3 * (kind->costs->between(kind->start, call.place) +
                                                           call.cost + kind->cost_home(call.place)));
    const auto place = static_cast<std::size_t>(std::ranges::find(kinds_, *kind) - kinds_.begin());
    if (place == kinds_.size()) kinds_.push_back(std::move(*kind));
    counts_.resize(kinds_.size());
    ++counts_[place];
    work += 20 * vehicles.all[id].actions.size();
  }
  std::ranges::for_each(kinds_, find_neighbours);
  kind_ = kinds_.size();
  can_rise_ = true;
  if (const double arrivals = cheapest_arrivals(); std::isfinite(arrivals)) cost_ = cost_at_first_ + arrivals;
}

/// A first bound, until the program has converged: each customer is reached from a start or from another.
double RouteBound::cheapest_arrivals() const {
  std::vector<double> least(customers_.size(), HUGE_VAL);
  for (const Kind& kind : kinds_) {
    for (const Call& call : kind.calls) {
      double way = kind.costs->between(kind.start, call.place);
      for (const Call& other : kind.calls) {
        if (other.customer != call.customer)
          way = std::min(way, kind.costs->between(other.place, call.place));
      }
      least[call.customer] = std::min(least[call.customer], way + call.cost);
    }
  }
  return std::reduce(least.begin(), least.end());
}

/// Empty if an action of another vehicle can move it.
std::optional<RouteBound::Kind> RouteBound::kind_of(const Survey& survey, const Vehicles& vehicles,
                                                    VehicleId vehicle, Atlas& atlas) {
  const Vehicle& own = vehicles.all[vehicle];
  Distances costs(own.places.size());
  Distances times(own.places.size());
  for (const Variable place : own.places) {
    for (const ActionId id : survey.writers[place]) {
      const std::optional<Passage>& passage = vehicles.passages[id];
      if (!passage || passage->vehicle != vehicle) return std::nullopt;
      costs.add_road(passage->from, passage->to, survey.task.actions[id].cost);
      times.add_road(passage->from, passage->to,
                     least_duration_of(survey.task.actions[id], survey.task.epsilon));
    }
  }
  return Kind{atlas.closed(costs), atlas.closed(times), own.start, own.finish};
}

void RouteBound::add_calls(const Survey& survey, const Vehicles& vehicles, VehicleId vehicle,
                           const Project& landmarks, Kind& kind) const {
  const std::optional<ResourceId> cargo = tightest_consumable(vehicles, vehicle, landmarks);
  std::map<std::pair<std::uint32_t, Place>, Call> calls;
  for (std::uint32_t customer = 0; customer < customers_.size(); ++customer) {
    for (const Mode& mode : landmarks.activities[customers_[customer]].modes) {
      const auto [owner, from, to] = vehicles.passages[mode.action].value();
      if (owner != vehicle || std::isinf(kind.costs->between(kind.start, to) + kind.cost_home(to))) continue;
      const Action& action = survey.task.actions[mode.action];
      const Use& use = *find_use(action, vehicles.all[vehicle].places[to]);
      const auto demand = std::ranges::find(mode.demands, cargo, &Demand::resource);
      Call call{.customer = customer, .place = to, .load = demand == mode.demands.end() ? 0 : demand->amount};
      // A move is a call at its end, and its cost and time are among those of the way there.
      if (from == to) {
        std::tie(call.cost, call.opens, call.closes) =
            std::tie(mode.cost, mode.windows[0].opens, mode.windows[0].closes);
        if (use.holds == Need::truth || use.writes[kStart] == Write::falsehood)
          call.stay = least_duration_of(action, survey.task.epsilon);
      }
      Call& known = calls.try_emplace({customer, to}, call).first->second;
      known = {customer,
               to,
               std::min(known.cost, call.cost),
               std::min(known.opens, call.opens),
               std::max(known.closes, call.closes),
               std::min(known.stay, call.stay),
               std::min(known.load, call.load)};
    }
  }
  for (const auto& [key, call] : calls) kind.calls.push_back(call);
  kind.capacity = cargo ? landmarks.resources[*cargo].capacity : 0;
  // Something must run out, or a route could circle for ever.
  if (std::ranges::count(kind.calls, 0.0, &Call::load) == 0) return;
  for (Call& call : kind.calls) call.load = 1;
  kind.capacity = static_cast<double>(customers_.size());
}

void RouteBound::find_neighbours(Kind& kind) {
  constexpr std::size_t kNeighbours = 9;
  const bool has_deadline =
      std::ranges::any_of(kind.calls, [](const Call& call) { return call.closes < HUGE_VAL; });
  std::vector<Call> others = kind.calls;
  for (Call& call : kind.calls) {
    std::ranges::stable_sort(others, {},
                             [&](const Call& other) { return kind.costs->between(call.place, other.place); });
    call.neighbours.set(call.customer);
    for (std::size_t i = 0; i < others.size() && call.neighbours.count() < kNeighbours; ++i)
      call.neighbours.set(others[i].customer);
  }
  if (!has_deadline) kind.times = nullptr;
}

void RouteBound::solve_master() {
  lp::Program program;
  std::vector<std::vector<lp::Term>> rows(customers_.size() + kinds_.size());
  for (std::size_t customer = 0; customer < customers_.size(); ++customer)
    rows[customer].push_back({program.add_column(0, HUGE_VAL, price_of_failure_), 1});
  for (const Column& column : columns_) {
    const lp::Column id = program.add_column(0, HUGE_VAL, column.cost);
    for (const auto& [customer, visits] : column.visits) rows[customer].push_back({id, visits});
    rows[customers_.size() + column.kind].push_back({id, -1});
  }
  for (std::size_t i = 0; i < rows.size(); ++i)
    program.add_row(rows[i], i < customers_.size() ? 1 : -counts_[i - customers_.size()]);
  const std::optional<lp::Solution> solution = solver_.solve(program, work);
  can_rise_ = solution.has_value();
  if (!solution) return;
  prices_.assign(solution->duals.begin(), solution->duals.end());
  // Routes that are far from paying only slow the program down.
  if (columns_.size() < 12 * customers_.size()) return;
  std::ranges::stable_sort(columns_, {}, [&](const Column& column) {
    double reduced_cost = column.cost + prices_[customers_.size() + column.kind];
    for (const auto& [customer, visits] : column.visits) reduced_cost -= visits * prices_[customer];
    return reduced_cost;
  });
  columns_.resize(8 * customers_.size());
}

void RouteBound::admit(const Label& label) {
  const auto dominates = [&](const Label& one, const Label& other) {
    return one.reduced_cost <= other.reduced_cost && one.time <= other.time && one.load <= other.load &&
           (!is_exact_ || (one.memory & ~other.memory).none());
  };
  std::vector<std::uint32_t>& rivals = labels_at_[label.call];
  const auto better =
      std::ranges::find_if(rivals, [&](std::uint32_t rival) { return dominates(labels_[rival], label); });
  work += 1 + static_cast<Work>(better - rivals.begin()) / 2;
  if (better != rivals.end()) return std::iter_swap(better, rivals.begin() + (better - rivals.begin()) / 2);
  std::erase_if(rivals, [&](std::uint32_t rival) {
    return labels_[rival].is_dominated = dominates(label, labels_[rival]);
  });
  work += rivals.size() / 2;
  rivals.push_back(static_cast<std::uint32_t>(labels_.size()));
  labels_.push_back(label);
}

void RouteBound::extend(std::uint32_t parent) {
  const Kind& kind = kinds_[kind_];
  const Label from = parent == kNoLabel ? Label{} : labels_[parent];
  const Call last = parent == kNoLabel ? Call{.place = kind.start} : kind.calls[from.call];
  for (std::uint32_t i = 0; i < kind.calls.size(); ++i) {
    const Call& call = kind.calls[i];
    if (from.memory[call.customer] || from.load + call.load > kind.capacity) continue;
    // Two calls at one place may overlap.
    const double way =
        kind.times && call.place != last.place ? last.stay + kind.times->between(last.place, call.place) : 0;
    const double time = kind.times ? std::max(call.opens, from.time + way) : 0;
    const double cost = kind.costs->between(last.place, call.place) + call.cost;
    if (time > call.closes || std::isinf(cost)) continue;
    admit({i, parent, from.cost + cost, from.reduced_cost + cost - prices_[call.customer], time,
           from.load + call.load, (from.memory & call.neighbours).set(call.customer)});
  }
  work += kind.calls.size();
}

void RouteBound::begin_pricing() {
  labels_.clear();
  labels_at_.assign(kinds_[kind_].calls.size(), {});
  next_label_ = 0;
  extend(kNoLabel);
}

/// Adds the best route that ends in each call, if it pays.
void RouteBound::end_pricing() {
  const Kind& kind = kinds_[kind_];
  const double idle = kind.cost_home(kind.start);
  double least = 0;
  for (const std::vector<std::uint32_t>& rivals : labels_at_) {
    if (rivals.empty()) continue;
    const std::uint32_t best =
        std::ranges::min(rivals, {}, [&](std::uint32_t each) { return labels_[each].reduced_cost; });
    const double home = kind.cost_home(kind.calls[labels_[best].call].place) - idle;
    least = std::min(least, labels_[best].reduced_cost + home);
    if (labels_[best].reduced_cost + home + prices_[customers_.size() + kind_] > -1e-6 * price_of_failure_)
      continue;
    Column& column = columns_.emplace_back(Column{kind_, labels_[best].cost + home, {}});
    for (std::uint32_t each = best; each != kNoLabel; each = labels_[each].parent)
      ++column.visits[kind.calls[labels_[each].call].customer];
    has_new_column_ = true;
  }
  lagrangian_ += counts_[kind_] * (idle + least);
}

void RouteBound::step() {
  constexpr std::size_t kMostLabels = 500'000;
  work += 5;
  if (kind_ == kinds_.size()) {
    solve_master();
    if (!can_rise_) return;
    lagrangian_ = std::reduce(prices_.begin(), prices_.begin() + std::ssize(customers_), cost_at_first_);
    has_new_column_ = false;
    kind_ = 0;
    return begin_pricing();
  }
  if (next_label_ < labels_.size()) {
    if (!labels_[next_label_].is_dominated) extend(next_label_);
    ++next_label_;
    can_rise_ = labels_.size() < kMostLabels;
    return;
  }
  end_pricing();
  if (++kind_ < kinds_.size()) return begin_pricing();
  if (is_exact_) cost_ = std::max(cost_, lagrangian_ - 1e-9 * std::abs(lagrangian_));
  can_rise_ = has_new_column_ || !is_exact_;
  is_exact_ = !has_new_column_;
}

}  // namespace skua::structure
