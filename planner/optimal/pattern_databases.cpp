#include "planner/optimal/pattern_databases.h"

#include <cassert>

namespace skua::optimal {
namespace {

Costs least_costs_of(const StepTask& task) {
  Costs costs;
  for (const Step& step : task.steps) costs.add(step.least_cost);
  return costs;
}

float rounded_down(double value) {
  if (value != HUGE_VAL) value = std::min<double>(value, std::numeric_limits<float>::max());
  const auto near = static_cast<float>(value);
  return near <= value ? near : std::nextafter(near, 0.0F);
}

/// By how much the estimates would rise in all, with a dead end counted as a large rise.
double rise_of(const std::vector<double>& estimates, const std::vector<double>& best) {
  double rise = 0;
  for (std::size_t i = 0; i < best.size(); ++i) {
    if (estimates[i] > best[i]) rise += estimates[i] == HUGE_VAL ? 1 + best[i] : estimates[i] - best[i];
  }
  return rise;
}

}  // namespace

PatternDatabases::PatternDatabases(const StepTask& task, const Mutexes& mutexes,
                                   dynamics::Simulator& simulator, const Sample& start, const Budget& budget,
                                   Work& work)
    : layout_(simulator.task().layout),
      budget_(budget),
      work_(work),
      costs_(least_costs_of(task)),
      variables_(task, mutexes, budget, work),
      patterns_(task, variables_, simulator, costs_, start, work) {}

void PatternDatabases::add(std::unique_ptr<Projection> projection) {
  budget_.check();
  work_ += 100;
  if (!projection || abstractions_.contains(projection->pattern())) return;
  work_ += projection->size();
  Abstraction& added = abstractions_[projection->pattern()];
  added.alone = projection->distances(costs_);
  added.projection = std::move(projection);
}

void PatternDatabases::add_abstractions(const std::vector<Sample>& samples, Work effort) {
  constexpr Work kWorkPerTransition = 200;
  constexpr std::size_t kLeastLimit = 1000;
  constexpr int kMostGrown = 100;
  const std::size_t largest = kLeastLimit + effort / kWorkPerTransition;
  const Work end = work_ + effort;
  while (work_ + effort / 3 < end) {
    std::optional<Pattern> pattern = patterns_.next_small();
    if (!pattern) break;
    if (!abstractions_.contains(*pattern)) add(patterns_.project(std::move(*pattern), largest));
  }
  for (int grown = 0; grown < kMostGrown && work_ < end; ++grown)
    add(patterns_.grow(samples[random_.below(samples.size())], largest));
}

void PatternDatabases::find_contested_costs() {
  Costs wanted(costs_.size());
  for (const auto& [pattern, each] : abstractions_) {
    budget_.check();
    each.projection->for_each_saturated_cost(
        each.alone, [&](ActionId step, double cost) { wanted[step] += std::max(0.0, cost); });
  }
  for (auto& [pattern, each] : abstractions_) {
    double contested = 0;
    each.projection->for_each_saturated_cost(each.alone, [&](ActionId step, double cost) {
      contested += std::max(0.0, std::min(cost, wanted[step] - costs_[step]));
    });
    each.contested = contested;
    work_ += each.projection->size();
  }
}

// Those go first that give the most for what they take from the others.
std::vector<const Projection*> PatternDatabases::order_for(const Values& state) {
  const double noise = random_.one_of({0.0, 0.5, 2.0});
  const double exponent = random_.one_of({1.0, 1.0, 0.5, 0.0});
  std::vector<std::pair<double, const Projection*>> scored;
  for (const auto& [pattern, each] : abstractions_) {
    const double price = exponent == 0 ? 1 : (exponent == 1 ? each.contested : std::sqrt(each.contested));
    const double score = each.alone[each.projection->rank_of(state)] / std::max(price, 1e-9);
    scored.emplace_back(score * (1 + random_.between(0, noise)), each.projection.get());
  }
  std::ranges::stable_sort(scored, std::greater(), [](const auto& entry) { return entry.first; });
  std::vector<const Projection*> order;
  order.reserve(scored.size());
  for (const auto& [score, projection] : scored) order.push_back(projection);
  return order;
}

// In a first pass no distance may pass that of the state, which spares costs for the later projections. A
// second pass shares out what is left.
PatternDatabases::Partition PatternDatabases::partition_for(const Values& state) {
  constexpr double kRounding = 1e-12;
  const std::vector<const Projection*> order = order_for(state);
  Costs left = costs_;
  work_ += 100 + left.size() / 4;
  const auto take = [&](const Projection& projection, bool is_capped) {
    budget_.check();
    work_ += 20 + 3 * projection.size() / 2;
    Distances distances = projection.distances(left);
    const double cap = is_capped ? distances[projection.rank_of(state)] : HUGE_VAL;
    for (double& distance : distances) distance = distance == HUGE_VAL ? distance : std::min(distance, cap);
    projection.for_each_saturated_cost(distances, [&](ActionId step, double cost) {
      left[step] = left[step] - cost > kRounding * left[step] ? left[step] - cost : 0;
    });
    return distances;
  };
  std::vector<Distances> first;
  first.reserve(order.size());
  for (const Projection* projection : order) first.push_back(take(*projection, true));
  Partition partition;
  for (std::size_t i = 0; i < order.size(); ++i) {
    const Distances second = take(*order[i], false);
    Table table{order[i], {}};
    for (const Rank rank : second.ids()) table.distances.add(rounded_down(first[i][rank] + second[rank]));
    if (table.distances[order[i]->rank_of(state)] > 0 ||
        std::ranges::any_of(table.distances, [](float each) { return each > 0 && std::isfinite(each); }))
      partition.push_back(std::move(table));
  }
  return partition;
}

void PatternDatabases::keep_best_partitions(const std::vector<Values>& samples) {
  // Each table is looked up for every state, so a partition must bring enough to pay for that.
  constexpr std::size_t kMostLookups = 1000;
  constexpr double kLeastRise = 0.001;
  std::vector<std::vector<double>> estimates;
  for (const Partition& partition : partitions_) {
    std::vector<double>& sums = estimates.emplace_back(samples.size());
    for (const Table& table : partition) {
      for (std::size_t i = 0; i < samples.size(); ++i)
        sums[i] += table.distances[table.projection->rank_of(samples[i])];
    }
    work_ += partition.size() * samples.size();
  }
  std::vector<Partition> kept;
  std::vector<double> best(samples.size());
  double total = 0;
  for (std::size_t lookups = 0; lookups < kMostLookups && !estimates.empty();) {
    const auto next =
        std::ranges::max_element(estimates, {}, [&](const auto& each) { return rise_of(each, best); });
    const double rise = rise_of(*next, best);
    if (rise <= kLeastRise * total) break;
    total += rise;
    for (std::size_t i = 0; i < best.size(); ++i) best[i] = std::max(best[i], (*next)[i]);
    kept.push_back(std::move(partitions_[static_cast<std::size_t>(next - estimates.begin())]));
    lookups += kept.back().size();
  }
  partitions_ = std::move(kept);
}

void PatternDatabases::drop_unused_abstractions() {
  std::map<const Projection*, std::size_t> places;
  in_use_.clear();
  lookups_.clear();
  for (const Partition& partition : partitions_) {
    for (const Table& table : partition) {
      const auto [entry, is_new] = places.try_emplace(table.projection, in_use_.size());
      if (is_new) in_use_.push_back(table.projection);
      lookups_.push_back({&table, entry->second});
    }
  }
  ranks_.resize(in_use_.size());
  std::erase_if(abstractions_, [&](const auto& entry) {
    return entry.first.size() > 1 && !places.contains(entry.second.projection.get());
  });
}

void PatternDatabases::learn(const std::vector<Sample>& samples, Work effort) {
  constexpr std::size_t kMostTries = 40;
  assert(!samples.empty() && "an order is made for a state");
  const Work end = work_ + effort;
  add_abstractions(samples, effort / 2);
  find_contested_costs();
  std::vector<Values> states(samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) variables_.read({layout_, samples[i].data()}, states[i]);
  for (std::size_t i = 0; i < std::min(kMostTries, states.size()) && (i == 0 || work_ < end); ++i)
    partitions_.push_back(partition_for(states[i]));
  keep_best_partitions(states);
  drop_unused_abstractions();
}

double PatternDatabases::estimate(StateView state) {
  if (lookups_.empty()) return 0;
  variables_.read(state, values_);
  for (std::size_t i = 0; i < in_use_.size(); ++i) ranks_[i] = in_use_[i]->rank_of(values_);
  work_ += 5 + values_.size() / 4 + in_use_.size() / 2 + lookups_.size() / 4;
  double best = 0;
  std::span<const Lookup> rest = lookups_;
  for (const Partition& partition : partitions_) {
    double sum = 0;
    for (const auto& [table, place] : rest.first(partition.size())) sum += table->distances[ranks_[place]];
    rest = rest.subspan(partition.size());
    best = std::max(best, sum);
  }
  return best;
}

}  // namespace skua::optimal
