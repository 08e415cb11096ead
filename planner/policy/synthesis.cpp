#include "planner/policy/synthesis.h"

#include <algorithm>

#include <fmt/format.h>

#include "planner/lower/formulas.h"
#include "planner/pddl/name_table.h"
#include "planner/policy/best_moves.h"
#include "planner/policy/following.h"
#include "support/text.h"

namespace skua::policy {
namespace {

constexpr std::size_t kSampledStates = 100'000;
constexpr std::size_t kFewValues = 20;

IdRange<ground::FluentId> key_fluents(const Plant& plant) {
  return IdRange<ground::FluentId>(plant.compiled.layout.key_words - plant.compiled.layout.fact_words);
}

IdVector<ground::FluentId, double> resolutions_of(const Plant& plant, const pddl::Task& task,
                                                  const Options& options) {
  IdVector<ground::FluentId, double> resolutions;
  for (const auto& [function, resolution] : options.resolutions) {
    pddl::NameTable<pddl::FunctionId>(task.domain.functions).look_up(function, "function");
    if (!(resolution > 0 && std::isfinite(resolution)))
      throw std::invalid_argument("a resolution must be more than 0");
  }
  if (options.resolutions.empty()) return resolutions;
  for (const ground::FluentId fluent : key_fluents(plant)) {
    const auto given = options.resolutions.find(plant.ground.fluents[fluent].name);
    resolutions.add(given == options.resolutions.end() ? 0 : given->second);
  }
  return resolutions;
}

/// How one fluent varies over a sample of the states.
struct Spread {
  std::size_t distinct = 0;
  double low = 0;
  double high = 0;
  double usual_change = 0;  ///< In one move that changes it.
};

Spread spread_of(const Plant& plant, const search::StateStore& store, ground::FluentId fluent) {
  std::vector<dynamics::Word> buffer;
  const auto value_in = [&](StateId id) {
    return dynamics::StateView(plant.compiled.layout, store.read(id, buffer)).value(fluent);
  };
  const double tolerance = plant.ground.fluents[fluent].grain.tolerance;
  std::vector<double> values;
  std::vector<double> changes;
  const std::size_t stride = 1 + store.size() * plant.compiled.layout.key_words / (8 * kSampledStates);
  for (std::size_t id = 0; id < store.size(); id += stride) {
    const double value = value_in(static_cast<StateId>(id));
    const double change = std::abs(value - value_in(store.parent_of(static_cast<StateId>(id))));
    if (!std::isnan(value)) values.push_back(value);
    if (change > tolerance) changes.push_back(change);
  }
  if (values.empty()) return {};
  std::ranges::sort(values);
  std::ranges::sort(changes);
  const auto repeats = std::ranges::unique(values, [&](double a, double b) { return b - a <= tolerance; });
  values.erase(repeats.begin(), repeats.end());
  return {values.size(), values.front(), values.back(), changes.empty() ? 0 : changes[changes.size() / 2]};
}

/// 1, 2 or 5 times a power of ten, and no more than the value.
double round_figure_below(double value) {
  const double decade = std::pow(10, std::floor(std::log10(value)));
  return value >= 5 * decade ? 5 * decade : value >= 2 * decade ? 2 * decade : decade;
}

std::string advice_on(const Plant& plant, const search::StateStore& store) {
  constexpr std::size_t kMostListed = 4;
  std::vector<std::pair<Spread, ground::FluentId>> spreads;
  for (const ground::FluentId fluent : key_fluents(plant))
    spreads.emplace_back(spread_of(plant, store, fluent), fluent);
  std::erase_if(spreads, [](const auto& each) { return each.first.distinct < kFewValues; });
  std::ranges::stable_sort(spreads, std::greater(), [](const auto& each) { return each.first.distinct; });
  std::string text = fmt::format("the space is too large: it has more than {} states", store.size());
  for (const auto& [spread, fluent] : std::span(spreads).first(std::min(kMostListed, spreads.size()))) {
    const ground::Fluent& source = plant.ground.fluents[fluent];
    text += fmt::format("\n{} takes at least {} values, from {:.6g} to {:.6g}: ", plant.name_of(source),
                        spread.distinct, spread.low, spread.high);
    const double gap = (spread.high - spread.low) / static_cast<double>(spread.distinct);
    // Rounding would undo a change of less than half the resolution.
    const double resolution = spread.usual_change > 0 ? round_figure_below(spread.usual_change / 2) : 0;
    text += resolution > 2 * gap && !lower::is_added(source.name)
                ? fmt::format("try --resolution {}={}", source.name, rounded_decimal(resolution))
                : fmt::format("bound it in the model, if it has no bound{}",
                              plant.ground.has_time ? ", or try a larger --delta" : "");
  }
  if (spreads.empty())
    text +=
        fmt::format("\nThey differ in {} facts, so only fewer objects would help", plant.ground.facts.size());
  return text;
}

/// Hides what rounding has added to a value.
double tidied(double value, double tolerance) {
  constexpr double kPlaces = 1e9;
  if (std::isnan(value)) return kNoValue;
  return tolerance * kPlaces >= 10 && std::abs(value) < 1e6 ? std::round(value * kPlaces) / kPlaces + 0.0
                                                            : value;
}

void name_columns(const Plant& plant, const search::StateStore& store,
                  const IdVector<ground::FluentId, double>& resolutions, Table& table) {
  // A little less than the distance between two points of the grid, so that a dead end does not pass for its
  // neighbour.
  constexpr double kShare = 0.999;
  for (const ground::Fact& fact : plant.ground.facts) table.facts.push_back(plant.name_of(fact));
  for (const ground::FluentId fluent : key_fluents(plant)) {
    const ground::Fluent& source = plant.ground.fluents[fluent];
    const double spacing =
        std::max(spread_of(plant, store, fluent).usual_change, resolutions.empty() ? 0 : resolutions[fluent]);
    table.fluents.push_back(
        {plant.name_of(source),
         std::max({tidied(kShare * spacing, source.grain.tolerance), source.grain.tolerance, 1e-300})});
  }
}

/// Returns the state of each row.
std::vector<StateId> fill_rows(const Plant& plant, const search::StateStore& store,
                               const std::vector<Way>& ways, Table& table, const Budget& budget) {
  std::vector<StateId> states;
  const auto covered = static_cast<std::size_t>(
      std::ranges::count_if(ways, [](const Way& way) { return way.cost < HUGE_VAL; }));
  budget.check_room_for(covered *
                        (table.fact_bytes() + table.fluents.size() * sizeof(double) + sizeof(Table::Row)));
  table.bits.resize(covered * table.fact_bytes());
  table.values.reserve(covered * table.fluents.size());
  table.rows.reserve(covered);
  std::map<dynamics::Move, Choice> choices{{dynamics::Move::wait, Choice::wait}};
  std::vector<dynamics::Word> buffer;
  BudgetPoller poller(budget);
  for (const StateId id : IdRange<StateId>(ways.size())) {
    poller.tick();
    const Way& way = ways[index(id)];
    if (way.cost == HUGE_VAL) continue;
    states.push_back(id);
    const dynamics::StateView state(plant.compiled.layout, store.read(id, buffer));
    for (const ground::FactId fact : plant.ground.facts.ids())
      set_bit(&table.bits[table.size() * table.fact_bytes()], index(fact), state.holds(fact));
    for (const ground::FluentId fluent : key_fluents(plant))
      table.values.push_back(tidied(state.value(fluent), plant.ground.fluents[fluent].grain.tolerance));
    if (way.moves > 0 && choices.try_emplace(way.first, static_cast<Choice>(table.choices.size())).second)
      table.choices.push_back(plant.choice_name(static_cast<ground::ActionId>(way.first)));
    table.rows.push_back(
        {way.moves > 0 ? choices.at(way.first) : Choice::goal, static_cast<float>(way.cost)});
  }
  std::vector<StateId> sorted;
  for (const std::uint32_t place : table.sort()) sorted.push_back(states[place]);
  return sorted;
}

// The grid leaves out the epsilon between actions, and may round values. So the policy is followed with the
// true dynamics, and while that fails, the move at which it does is forbidden and the best ways are found
// anew.
void choose_moves(const pddl::Task& task, const Plant& plant, StateGraph& graph, const Options& options,
                  const Budget& budget, Synthesis& result) {
  constexpr std::size_t kMostTrials = 200;
  constexpr std::size_t kMostEdgesSwept = 20'000'000;
  for (std::size_t trial = 1;; ++trial) {
    std::optional<std::vector<Way>> best;
    if (plant.ground.cost) best = find_best_ways(graph, true, budget);
    result.table.objective = best ? "metric" : task.has_time() ? "time" : "actions";
    const std::vector<Way> ways = best ? std::move(*best) : find_best_ways(graph, false, budget).value();
    if (ways.empty() || ways[index(search::kInitialState)].cost == HUGE_VAL) return;
    Table table = result.table;
    const std::vector<StateId> states = fill_rows(plant, graph.store, ways, table, budget);
    Run run = follow(table, task, options.past, options.time.epsilon, std::nullopt, budget);
    const std::optional<Refusal> refusal = run.ending == Ending::goal
                                               ? options.judge(run.plan)
                                               : Refusal{run.plan.end_time.value_or(0), run.reason};
    if (!refusal) {
      result = {std::move(table)};
      return;
    }
    if (trial == 1)
      result.failure = fmt::format("at time {}, {}", plain_decimal(refusal->time), refusal->reason);
    std::erase_if(run.trail,
                  [&](const auto& step) { return step.first > refusal->time + pddl::kTimeTolerance; });
    if (run.trail.empty() || trial == kMostTrials || trial * graph.edge_count() > kMostEdgesSwept) return;
    const StateId culprit = states[run.trail.back().second];
    graph.forbidden.emplace(culprit, ways[index(culprit)].first);
  }
}

}  // namespace

Synthesis synthesise(const pddl::Task& task, const Options& options, const Budget& budget) {
  const Plant plant(task, options.time, ground::Keep::relevant, budget);
  const IdVector<ground::FluentId, double> resolutions = resolutions_of(plant, task, options);
  Synthesis result;
  Table& table = result.table;
  table.domain = task.domain.name;
  table.problem = task.problem.name;
  table.setting = digest_of_setting(task);
  table.is_discrete = options.time.is_discrete();
  table.delta = options.time.delta;
  StateGraph graph(plant, resolutions, budget);
  try {
    graph.explore(options.past, options.threads, [&, due = Seconds()](std::size_t states) mutable {
      if (!options.on_progress || budget.elapsed() < due) return;
      due = budget.elapsed() + Seconds(0.1);
      options.on_progress(states);
    });
    table.states = graph.store.size();
    name_columns(plant, graph.store, resolutions, table);
    choose_moves(task, plant, graph, options, budget, result);
  } catch (const Stopped& stopped) {
    if (stopped.reason() == StopReason::interrupted) throw;
    throw TooLarge(stopped.reason(), advice_on(plant, graph.store));
  }
  result.is_on_grid = task.has_time() || !resolutions.empty() || graph.store.has_merged_distinct() ||
                      !plant.ground.losses.empty() || !result.failure.empty() || !graph.forbidden.empty();
  return result;
}

}  // namespace skua::policy
