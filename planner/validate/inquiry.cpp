#include "planner/validate/inquiry.h"

#include <algorithm>

#include "planner/validate/explain.h"
#include "support/ranges.h"

namespace skua::validation {
namespace {

/// The running actions and then the enabled processes that may move the comparison.
std::vector<Actor> flowing_actors(const Execution& execution, const Test& comparison, const Judge& judge) {
  const Watchlist& watchlist = execution.watchlist();
  Watchers readers;
  for (const FluentSlot fluent : fluents_of(comparison))
    watchlist.readers().for_each_reader(sum_of(fluent), [&](Watcher reader) { readers.push_back(reader); });
  sort_unique(readers);
  std::vector<Actor> actors;
  for (const Watcher reader : watchlist.with_role(Role::activity, readers)) {
    const Activity& activity = *watchlist.activity(reader);
    actors.push_back({Trace::Cause::time, activity.name, &activity.flow, nullptr, activity.start});
  }
  for (const Watcher reader : watchlist.with_role(Role::process, readers)) {
    const Rule& process = watchlist.rule(reader);
    if (Execution::is_enabled(process, judge))
      actors.push_back({Trace::Cause::time, execution.world.name(process), &process.change, &process});
  }
  return actors;
}

/// How fast the flow moves the number. `values` are those of the judge, and are put back.
double speed_under(const Change& flow, const Number& number, const Judge& judge, Values& values) {
  constexpr double kMoment = 1e-5;
  std::vector<std::pair<const NumericChange*, double>> amounts;
  for_each_applying(flow, judge, [&](const Change& part) {
    for (const NumericChange& rate : part.numeric)
      amounts.emplace_back(&rate, kMoment * rate.value.in(values));
  });
  const double before = number.in(values);
  Trial later(values);
  for (const auto& [rate, amount] : amounts)
    later.set(rate->target, pddl::apply(rate->update, values[rate->target], amount));
  return (number.in(values)-before) / kMoment;
}

std::string inputs_of(const World& world, const Change& flow, const Test& comparison, const Judge& judge) {
  const std::vector<FluentSlot> read = fluents_of(comparison);
  std::string inputs;
  for_each_applying(flow, judge, [&](const Change& part) {
    for (const NumericChange& rate : part.numeric) {
      if (inputs.empty() && std::ranges::count(read, rate.target) > 0)
        inputs = list_inputs(world, rate, judge.values());
    }
  });
  return inputs;
}

/// Finds the moving comparison that is nearest to its boundary at `values`, and the flow that does most to
/// move it. `during` judges the execution's values, which are those of a state inside the flow.
std::optional<Turn> flow_turn(Execution& execution, const Test& test, const Judge& during,
                              const Values& values) {
  std::optional<Turn> nearest;
  for (const Test* leaf : execution.world.leaves_behind(test)) {
    if (leaf->kind != Test::Kind::comparison) continue;
    if (nearest && std::abs(leaf->difference(values)) >= std::abs(nearest->comparison->difference(values)))
      continue;
    const std::vector<Actor> actors = flowing_actors(execution, *leaf, during);
    std::vector<double> speeds;
    double left = 0;
    double right = 0;
    for (const Actor& actor : actors) {
      const double own_left = speed_under(*actor.change, leaf->sides[0], during, execution.values_to_try());
      const double own_right = speed_under(*actor.change, leaf->sides[1], during, execution.values_to_try());
      speeds.push_back(own_left - own_right);
      left += own_left;
      right += own_right;
    }
    if (!(std::abs(left - right) > 0)) continue;
    const auto strongest = left > right ? std::ranges::max_element(speeds) : std::ranges::min_element(speeds);
    const std::size_t side = std::abs(left) >= std::abs(right) ? 0 : 1;
    nearest = Turn{.at = {execution.time, execution.jumps},
                   .actor = actors[static_cast<std::size_t>(strongest - speeds.begin())],
                   .flow_end = execution.time,
                   .comparison = leaf,
                   .level = leaf->sides[side].in(values),
                   .side = side,
                   .speed = std::abs(left - right)};
    nearest->inputs = inputs_of(execution.world, *nearest->actor.change, *leaf, during);
  }
  return nearest;
}

}  // namespace

Inquiry::Inquiry(const World& world, std::span<const Test> tests, bool wanted, Instant limit)
    : findings(tests.size()),
      tests_(tests),
      wanted_(wanted),
      limit_(limit),
      values_before_(world.initial_values),
      values_after_(world.initial_values) {
  for (const Test& test : tests) {
    for (const Test* leaf : world.leaves_behind(test)) append(read_, fluents_of(*leaf));
  }
  sort_unique(read_);
}

void Inquiry::remember(const Execution& execution) {
  before_ = {execution.time, execution.jumps};
  for (const FluentSlot fluent : read_) values_before_[fluent] = execution.values()[fluent];
  for (std::size_t i = 0; i < tests_.size(); ++i) findings[i].truth = execution.judge().holds(tests_[i]);
}

bool Inquiry::has_moved(const Test& test, const Execution& execution) const {
  return std::ranges::any_of(fluents_of(test), [&](FluentSlot fluent) {
    return execution.values()[fluent] != values_before_[fluent] && !std::isnan(execution.values()[fluent]);
  });
}

void Inquiry::before_jump(const Execution& execution) {
  if (execution.jumps >= limit_.jumps) throw Failure("the inquiry is over");
  remember(execution);
}

void Inquiry::before_flow(const Execution& execution, const Moves& moves) {
  if (execution.jumps >= limit_.jumps && execution.time >= limit_.time - pddl::kTimeTolerance)
    throw Failure("the inquiry is over");
  remember(execution);
  outset_ = moves;
  for (auto& [fluent, value] : outset_) value = execution.values()[fluent];
}

void Inquiry::after_jump(const Execution& execution, const std::vector<Actor>& actors) {
  for (std::size_t i = 0; i < tests_.size(); ++i) {
    const bool has_turned = findings[i].truth != wanted_ && execution.judge().holds(tests_[i]) == wanted_;
    if (!has_turned && !has_moved(tests_[i], execution)) continue;
    const std::vector<const Test*> leaves = execution.world.leaves_behind(tests_[i]);
    const auto writer = std::ranges::find_if(actors, [&](const Actor& actor) {
      return std::ranges::any_of(leaves, [&](const Test* leaf) { return writes(*actor.change, *leaf); });
    });
    (has_turned ? findings[i].turn : findings[i].move) =
        Turn{before_, writer == actors.end() ? actors.front() : *writer};
  }
}

void Inquiry::after_flow(Execution& execution, bool is_discrete) {
  for (const FluentSlot fluent : read_) values_after_[fluent] = execution.values()[fluent];
  for (std::size_t i = 0; i < tests_.size(); ++i) {
    const bool has_turned = findings[i].truth != wanted_ && execution.judge().holds(tests_[i]) == wanted_;
    if (!has_turned && !has_moved(tests_[i], execution)) continue;
    Trial inside(execution.values_to_try());
    for (const auto& [fluent, value] : outset_)
      inside.set(fluent, is_discrete ? value : (value + execution.values()[fluent]) / 2);
    const Judge during = execution.judge().deriving(execution.world.derivations);
    // A flow stops at every crossing of a watched test, so the test changes as it sets out or as it arrives.
    const bool is_at_outset = has_turned && !is_discrete && during.holds(tests_[i]) == wanted_;
    std::optional<Turn> turn =
        flow_turn(execution, tests_[i], during, is_at_outset ? values_before_ : values_after_);
    if (!turn) continue;
    if (is_at_outset) turn->at = before_;
    (has_turned ? findings[i].turn : findings[i].move) = turn;
  }
}

void Inquiry::look_ahead(Execution& execution) {
  execution.sources();  // So that the watchlist knows which processes can run.
  const Judge judge = execution.judge();
  for (std::size_t i = 0; i < tests_.size(); ++i) {
    if (judge.holds(tests_[i]) != wanted_)
      findings[i].turn = flow_turn(execution, tests_[i], judge.with_boundaries(), execution.values());
  }
}

}  // namespace skua::validation
