#include "planner/search/reinsertion.h"

#include <algorithm>
#include <cmath>

#include "planner/search/greedy_run.h"
#include "support/ranges.h"

namespace skua::search {

Reinsertion::Reinsertion(SearchSpace& space) : space_(space), cursor_(space.cursor()) {
  const ground::Task& task = space.task.source;
  for (const ground::ConditionId id : task.formulas.conjuncts(task.goal)) {
    const ground::Condition& part = task.formulas[id];
    if (part.kind == ground::Condition::Kind::literal && part.positive &&
        !task.facts[part.fact].arguments.empty())
      subjects_.push_back(task.facts[part.fact].arguments.front());
  }
  sort_unique(subjects_);
}

pddl::ObjectId Reinsertion::Transfer::last_from() const {
  const auto role =
      static_cast<std::size_t>(std::ranges::find(request->agents, from) - request->agents.begin());
  return is_direct ? request->last_agents[std::min(role, request->last_agents.size() - 1)] : from;
}

const ground::Operator& Reinsertion::action_at(Move move) const {
  return space_.task.source.actions[static_cast<ground::ActionId>(move)];
}

bool Reinsertion::mentions(Move move, pddl::ObjectId object) const {
  return std::ranges::count(action_at(move).arguments, object) > 0;
}

std::optional<Move> Reinsertion::with_agent(Move move, pddl::ObjectId from, pddl::ObjectId to) const {
  std::pair<ground::Instance, ground::Operator::Role> key{action_at(move), action_at(move).role};
  std::ranges::replace(key.first.arguments, from, to);
  const auto found = actions_.find(key);
  return found == actions_.end() ? std::nullopt : std::optional(found->second);
}

void Reinsertion::find_requests() {
  // An object that is in many steps is an agent, even if the goal says where it must end.
  constexpr std::size_t kLongestRequest = 6;
  std::map<pddl::ObjectId, std::vector<std::size_t>> places;
  for (std::size_t place = 0; place < moves_.size(); ++place) {
    for (const pddl::ObjectId object : action_at(moves_[place]).arguments) {
      if (std::ranges::binary_search(subjects_, object)) places[object].push_back(place);
    }
  }
  requests_.clear();
  is_in_request_.assign(moves_.size(), false);
  for (auto& [subject, steps] : places) {
    sort_unique(steps);
    if (steps.size() > kLongestRequest) continue;
    const auto shared = [&, own = subject](std::size_t place, std::size_t other) {
      std::vector<pddl::ObjectId> objects = action_at(moves_[place]).arguments;
      std::erase_if(objects,
                    [&](pddl::ObjectId object) { return object == own || !mentions(moves_[other], object); });
      return objects;
    };
    const std::size_t more = steps.size() > 1 ? 1 : 0;
    Request request{subject, steps, shared(steps.front(), steps[more]),
                    shared(steps.back(), steps[steps.size() - 1 - more])};
    for (const std::size_t place : steps) is_in_request_[place] = true;
    if (!request.agents.empty() && !request.last_agents.empty()) requests_.push_back(std::move(request));
  }
  work += 4 * moves_.size();
}

std::pair<double, double> Reinsertion::measure() {
  const std::optional<double> metric = cursor_.metric_in(cursor_.state());
  const double cost =
      metric && !std::isnan(*metric)
          ? *metric
          : (space_.task.source.timings.empty() ? static_cast<double>(taken_.size()) : cursor_.time());
  const double lateness = cursor_.lateness();
  if (cost_per_lateness_ == 0 && lateness > 0) cost_per_lateness_ = std::abs(cost) / lateness;
  return {cost, cost + cost_per_lateness_ * lateness};
}

bool Reinsertion::adopt(std::vector<Move> moves) {
  moves_ = std::move(moves);
  find_requests();
  if (requests_.size() < 2) return false;
  tries_per_cooling_ = std::max(tries_per_cooling_, 40 * requests_.size());
  for (std::size_t id = actions_.empty() ? 0 : SIZE_MAX; id < space_.task.source.actions.size(); ++id) {
    const auto move = static_cast<Move>(id);
    actions_.try_emplace({action_at(move), action_at(move).role}, move);
    work += GreedyRun::kWorkOfStep;
  }
  if (!decode({}, true)) return false;
  cost_per_lateness_ = 0;
  std::tie(cost_, score_) = measure();
  return true;
}

std::vector<Reinsertion::Transfer> Reinsertion::draw_transfers(Random& random) {
  // The plan is in order of time, and only its last requests can make it long.
  const Request* request = &requests_[random.below(requests_.size())];
  if (random.chance(0.4)) {
    const Request& last =
        *std::ranges::max_element(requests_, {}, [](const Request& each) { return each.places.back(); });
    for (std::size_t draws = requests_.size(); draws > 0 && request->agents != last.last_agents; --draws)
      request = &requests_[random.below(requests_.size())];
  }
  const Request& other = requests_[random.below(requests_.size())];
  const std::size_t role = random.below(request->agents.size());
  const pddl::ObjectId from = request->agents[role];
  pddl::ObjectId to = other.agents[std::min(role, other.agents.size() - 1)];
  if (&other != request && random.chance(0.4))
    return {{request, from, to, other.places.front()}, {&other, to, from, request->places.front()}};
  if (random.chance(0.85)) {
    const std::size_t place = other.places[random.below(other.places.size())];
    return {{request, from, to,
             random.one_of({other.places.front(), other.places.back() + 1, other.places.back() + 1, place})}};
  }
  // An agent that is idle has no request to be found by.
  const ground::Operator& first = action_at(moves_[request->places.front()]);
  const auto slot =
      static_cast<std::size_t>(std::ranges::find(first.arguments, from) - first.arguments.begin());
  for (int draws = 0; draws < 64; ++draws) {
    const ground::Operator& drawn =
        action_at(static_cast<Move>(random.below(space_.task.source.actions.size())));
    if (drawn.name == first.name && slot < drawn.arguments.size()) to = drawn.arguments[slot];
  }
  return {{request, from, to, random.chance(0.5) ? 0 : moves_.size()}};
}

bool Reinsertion::take(ground::ActionId action) {
  const bool is_taken = cursor_.step(dynamics::move_of(action));
  work += is_taken ? GreedyRun::kWorkOfStep : 2;
  if (is_taken) taken_.push_back(dynamics::move_of(action));
  return is_taken;
}

bool Reinsertion::reach(Move key, bool trusts_routes) {
  constexpr std::size_t kMostRoutes = 48;
  constexpr int kMostWalks = 3;
  const auto follow = [&](Move move) { return take(static_cast<ground::ActionId>(move)); };
  if (follow(key)) return true;
  std::vector<std::vector<Move>>& routes = routes_[key];
  // The latest first, since it may have been planned to replace an older one.
  for (auto route = routes.rbegin(); trusts_routes && route != routes.rend(); ++route) {
    if (std::ranges::all_of(*route, follow) && follow(key)) return true;
  }
  const std::size_t start = taken_.size();
  for (int walk = 0; walk < kMostWalks; ++walk) {
    const std::size_t before = taken_.size();
    work += space_.evaluation(0).guide().approach(static_cast<ground::ActionId>(key), *this);
    if (taken_.size() == before) return false;
    if (!follow(key)) continue;
    if (routes.size() == kMostRoutes) routes.erase(routes.begin());
    routes.emplace_back(taken_.begin() + static_cast<std::ptrdiff_t>(start), taken_.end() - 1);
    return true;
  }
  return false;
}

bool Reinsertion::decode(const std::vector<Transfer>& transfers, bool trusts_routes) {
  cursor_.go_to(kInitialState, std::nullopt);
  taken_.clear();
  const auto is_planned_again = [&](Move move) {
    return std::ranges::any_of(transfers, [&](const Transfer& each) {
      return mentions(move, each.from) || mentions(move, each.to) || mentions(move, each.last_from());
    });
  };
  const auto carry_out = [&](const Transfer& transfer) {
    return std::ranges::all_of(transfer.request->places, [&](std::size_t place) {
      const bool is_first = place == transfer.request->places.front();
      if (transfer.is_direct && !is_first && place != transfer.request->places.back()) return true;
      const std::optional<Move> move =
          with_agent(moves_[place], is_first ? transfer.from : transfer.last_from(), transfer.to);
      return move && reach(*move, trusts_routes);
    });
  };
  for (std::size_t place = 0; place <= moves_.size(); ++place) {
    bool is_moved = place == moves_.size();
    for (const Transfer& transfer : transfers) {
      if (transfer.before == place && !carry_out(transfer)) return false;
      is_moved |= std::ranges::binary_search(transfer.request->places, place);
    }
    if (is_moved) continue;
    if (is_in_request_[place] && !reach(moves_[place], trusts_routes)) return false;
    if (!is_in_request_[place] && !is_planned_again(moves_[place]))
      take(static_cast<ground::ActionId>(moves_[place]));
  }
  // What is missing may be an agent's way to where the goal wants it.
  for (std::size_t place = moves_.size(), tried = 0;
       place-- > 0 && tried < transfers.size() * 2 && !cursor_.is_goal();) {
    if (is_in_request_[place] || !is_planned_again(moves_[place])) continue;
    reach(moves_[place], trusts_routes);
    ++tried;
  }
  return cursor_.is_goal();
}

void Reinsertion::try_change(Random& random) {
  // It cools again and again, each time for longer.
  constexpr double kHottest = 0.15;
  constexpr double kCooling = 30;
  if (++tries_ > tries_per_cooling_) {
    tries_ = 0;
    tries_per_cooling_ *= 2;
  }
  const double temperature =
      kHottest / static_cast<double>(requests_.size() + 1) /
      std::pow(kCooling, static_cast<double>(tries_) / static_cast<double>(tries_per_cooling_));
  space_.context.budget.check();
  if (requests_.empty()) return void(work += GreedyRun::kWorkOfStep);
  std::vector<Transfer> transfers = draw_transfers(random);
  for (Transfer& transfer : transfers) transfer.is_direct = random.chance(0.5);
  work += GreedyRun::kWorkOfStep;
  const auto is_possible = [&](const Transfer& each) {
    return with_agent(moves_[each.request->places.front()], each.from, each.to).has_value();
  };
  if (!std::ranges::all_of(transfers, is_possible) || !decode(transfers, random.chance(0.98))) return;
  const auto [cost, score] = measure();
  if (score > score_ - temperature * std::abs(score_) * std::log(random.between(1e-9, 1))) return;
  cost_ = cost;
  score_ = score;
  moves_ = taken_;
  cursor_.sort_by_time(moves_);
  find_requests();
}

}  // namespace skua::search
