#include "planner/timeline/supply.h"

#include <algorithm>

namespace skua::timeline {
namespace {

/// How many further suppliers may fail for the sake of one that chooses its amount, and of any other.
constexpr int kFailuresForChoices = 12;
constexpr int kFailuresForOthers = 5;

}  // namespace

Supply::Supply(Builder& builder)
    : builder_(builder),
      schedule_(builder.schedule),
      suppliers_(builder.suppliers),
      weights_(builder.weights),
      task_(builder.schedule.task),
      mending_(schedule_, solver_) {}

/// The starts of the groups that touch its track up to it, latest first; then some further back in the list.
std::vector<std::size_t> Supply::places_for(const Margin& margin) {
  constexpr std::size_t kMostOnTrack = 4;
  const Steps& steps = schedule_.steps();
  const Track& track = schedule_.track(margin.subsystem);
  std::vector<std::size_t> places;
  const auto add = [&](std::size_t place) {
    if (std::ranges::count(places, group_start(steps, place)) == 0)
      places.push_back(group_start(steps, place));
  };
  std::size_t next = margin.entry;
  while (next + 1 < track.length() && track.entries()[next].part == nullptr) ++next;
  for (std::size_t entry = std::min(next + 1, track.length()); entry-- > 0 && places.size() < kMostOnTrack;) {
    if (track.entries()[entry].part != nullptr) add(track.entries()[entry].point.step);
  }
  if (places.empty()) return places;
  if (const std::size_t first = std::ranges::min(places);
      first > 0 && places.size() < kMostOnTrack && steps[first - 1].goal == steps[first].goal)
    add(first - 1);
  if (margin.owner != kNoStep) return places;
  const auto late = static_cast<std::size_t>(
      std::ranges::find_if(steps,
                           [&](const Step& step) {
                             return step.time_of(kEnd) + task_.usual_duration > margin.time &&
                                    task_.actions[step.action].kind != Action::Kind::probe;
                           }) -
      steps.begin());
  if (late < places.front()) {
    add((late + places.front()) / 2);
    add(late);
  }
  return places;
}

std::vector<RuleId> Supply::choose_suppliers(const Margin& margin, bool is_plain) {
  constexpr std::size_t kMostChosen = 4;
  std::vector<Supplier> all = suppliers_.of(margin.condition);
  // What takes from a stock that is itself being supplied would only go round in a circle.
  const auto robs = [&](RuleId rule, const Margin& other) {
    const Action& action = task_.action_of(rule);
    return other.subsystem != margin.subsystem && !action.controls.empty() &&
           std::ranges::count(action.parts, other.subsystem, &Part::subsystem) > 0 && draws_on(rule, other);
  };
  std::erase_if(all, [&](const Supplier& each) {
    return (each.remoteness == 0) != is_plain ||
           std::ranges::any_of(being_supplied_, [&](const Margin& other) { return robs(each.rule, other); });
  });
  std::vector<RuleId> rules;
  for (const Supplier& each : all) rules.push_back(each.rule);
  builder_.relaxation.explore(rules, weights_);
  std::vector<std::pair<double, RuleId>> ranked;
  for (const auto& [rule, remoteness] : all) {
    const Relaxation::Label label = builder_.relaxation.label_of(rule);
    // Unless it may have to grow, any time before the need is as good as another.
    const double spare = task_.action_of(rule).has_choices() ? 0 : std::min(label.time, margin.time);
    const double price = label.price - weights_.time * task_.usual_price * spare -
                         weights_.bulk * task_.usual_price * label.bulk;
    // A constraint does not wait for its supplier.
    const double late = margin.owner == kNoStep ? std::max(0.0, label.time - label.bulk - margin.time) : 0;
    if (price < HUGE_VAL && !builder_.is_under_way(rule))
      ranked.emplace_back(price + task_.usual_price * (remoteness * task_.usual_duration + 100 * late), rule);
  }
  std::ranges::sort(ranked);
  rules.clear();
  for (const auto& [price, rule] : std::span(ranked).first(std::min(kMostChosen, ranked.size())))
    rules.push_back(rule);
  return rules;
}

void Supply::go_back(Round& round, std::size_t count) {
  round.same = std::min({round.same, count, common_front(schedule_.steps(), round.before)});
  schedule_.truncate(round.same);
  while (round.same < count) schedule_.put(round.before[round.same++]);
}

/// Whether a shortfall that the rule causes is one of stock, which can be supplied in turn, and not one of
/// room.
bool Supply::draws_on(RuleId rule, const Margin& margin) {
  std::vector<Variable> read;
  add_variables(task_.formulas, margin.condition, read);
  return !suppliers_.of(margin.condition).empty() && std::ranges::none_of(read, [&](Variable fluent) {
    return std::ranges::any_of(task_.influences[fluent], [&](const Influence& each) {
      return each.rule == rule && !(each.amount < 0);
    });
  });
}

/// By how much the step that is served has had to wait for its supplier, which could come that much sooner.
double Supply::delay_caused(StepIndex supplier, const Round& round) const {
  if (round.violation.owner == kNoStep) return 0;
  const Step& served = round.before[round.violation.owner];
  const Group since = Group(schedule_.steps()).subspan(supplier);
  const auto again = std::ranges::find(since, served.action, &Step::action);
  return again == since.end() ? 0 : again->start - served.start;
}

/// Tolerates no more on this track than is left now.
void Supply::keep_gains(Tolerated& tolerated, SubsystemId subsystem) {
  const std::vector<Margin> now = schedule_.violations();
  for (Margin& each : tolerated) {
    if (each.subsystem != subsystem) continue;
    const auto same =
        std::ranges::find_if(now, [&](const Margin& other) { return is_same_check(each, other); });
    each.value = std::max(each.value, same == now.end() ? 0 : same->value);
  }
}

/// With a `share`, the supplier is made to give that much of what is lacking, and what it draws on must
/// follow. Otherwise it gives what it can. False if the share was too much.
bool Supply::try_supplier(const Try& attempt, Round& round) {
  auto [supplier, place, goal, lateness, lead, share] = attempt;
  // A counter may have far to go, but a step that chooses its amount must do some good.
  Tolerated tolerated = round.tolerated;
  Margin& aim = *std::ranges::find_if(
      tolerated, [&](const Margin& each) { return is_same_check(each, round.violation); });
  const double progress =
      task_.action_of(supplier).has_choices() ? -0.01 * aim.value : std::min(-1e-3 * aim.value, 1e-2);
  aim.value = std::min(0.0, aim.value + 10 * Margin::kNoise + progress);
  --failures_left_;
  go_back(round, place);
  if (!builder_.employ(supplier, goal)) return true;
  const auto own = static_cast<StepIndex>(schedule_.steps().size() - 1);
  // A step that is needed later anyway would only take its own place.
  const auto is_own = [&](const Step& step) {
    return step.action == schedule_.steps()[own].action && step.role == Step::Role::needed;
  };
  const bool is_repeatable =
      schedule_.action_at(own).has_choices() || task_.action_of(supplier).kind == Action::Kind::instant;
  if (!is_repeatable && std::ranges::any_of(Group(round.before).subspan(place), is_own)) return true;
  --tries_owed_;
  const double soonest = schedule_.steps().back().time_of(kEnd);
  if (lateness > 0 && (soonest >= round.violation.time ||
                       !builder_.delay_last(std::lerp(soonest, round.violation.time, lateness) - lead)))
    return true;
  while (place < round.before.size()) {
    const Group group = group_at(round.before, place);
    if (!builder_.repeat(group)) return true;
    place += group.size();
  }
  if (lateness > 0 && lead == 0) {
    Try sooner = attempt;
    sooner.lead = delay_caused(own, round);
    if (sooner.lead > task_.epsilon) return try_supplier(sooner, round);
  }
  // A shortfall that is as deep but begins later is progress too.
  for (const Margin& each : round.violation.is_invariant ? schedule_.violations() : std::vector<Margin>()) {
    if (is_same_check(each, round.violation) && each.time > round.violation.time + 0.1 * task_.usual_duration)
      aim.value = round.violation.value;
  }
  if (share > 0 && mending_.stretch(own, round.violation.subsystem, share,
                                    [&](const Margin& each) { return draws_on(supplier, each); })) {
    keep_gains(tolerated, round.violation.subsystem);
    if (!settle(tolerated, nullptr)) return false;
  } else if (!settle(tolerated, &round.violation)) {
    return true;
  }
  ++failures_left_;
  keep_if_best(task_.action_of(supplier), round);
  return true;
}

void Supply::keep_if_best(const Action& supplier, Round& round) {
  std::pair rank(0.0, builder_.price());
  bool is_too_late = false;
  for (const Margin& each : schedule_.violations()) {
    rank.first += each.subsystem == round.violation.subsystem ? -each.value : 0;
    is_too_late |= each.owner == kNoStep && is_same_check(each, round.violation) &&
                   each.time < round.violation.time + task_.epsilon;
  }
  if (is_too_late && round.violation.is_crossing) return;
  if (is_too_late) rank.first += kFar;
  // Where nothing is chosen, another supplier would not do the whole either.
  const bool will_do = rank.first == 0 || (!supplier.has_choices() && supplier.kind != Action::Kind::world) ||
                       being_supplied_.size() > 2;
  if (will_do && !is_too_late)
    round.tries_left = std::min(round.tries_left, being_supplied_.size() > 4 ? 1 : further_tries + 1);
  constexpr double kAlike = 1e-3;
  const bool is_alike = std::abs(rank.first - round.best_rank.first) <= kAlike * rank.first;
  if (round.best && (is_alike ? rank.second >= round.best_rank.second : rank.first > round.best_rank.first))
    return;
  round.best = schedule_.steps();
  round.best_rank = rank;
}

bool Supply::may_go_on(const Round& round) const {
  return round.tries_left > 0 && (schedule_.dynamics.work < gives_up_at_ || tries_owed_ > 0) &&
         (round.is_outermost || failures_left_ > 0);
}

void Supply::try_ways(Try attempt, const Margin& target, bool is_direct, Round& round) {
  const Action& action = task_.action_of(attempt.supplier);
  const auto run = [&] {
    if (!may_go_on(round)) return true;
    if (round.is_outermost) failures_left_ = action.has_choices() ? kFailuresForChoices : kFailuresForOthers;
    return try_supplier(attempt, round);
  };
  // What starts or stops a process may overdo it if it comes as soon as it can.
  const bool is_switch = task_.subsystems[target.subsystem].minds_time() && !action.has_choices() &&
                         (action.kind == Action::Kind::world || round.has_gone_round);
  attempt.lateness = is_switch ? weights_.lateness : 0;
  attempt.share = weights_.pulls && is_direct ? 1 : 0;
  while (!run() && round.is_outermost)
    attempt.share = attempt.share > 0.2 && !action.controls.empty() ? attempt.share / 2 : 0;
  --round.tries_left;
  if (!is_switch) return;
  attempt.lateness = weights_.lateness > 0 ? 0 : 0.95;
  run();
  --round.tries_left;
}

/// The last steps before it that have changed its track, other than its own and the supplies.
std::vector<StepIndex> Supply::suspects_of(const Margin& violation) {
  constexpr std::size_t kMostSuspects = 3;
  const Track& track = schedule_.track(violation.subsystem);
  std::vector<StepIndex> suspects;
  for (std::size_t entry = std::min<std::size_t>(violation.entry, track.length());
       entry-- > 0 && suspects.size() < kMostSuspects;) {
    const auto& [point, part, timed] = track.entries()[entry];
    if (part != nullptr && point.end == kStart && point.step != violation.owner &&
        (part->changes() || !part->flows.empty()) &&
        schedule_.steps()[point.step].role <= Step::Role::needed && schedule_.steps()[point.step].goal)
      suspects.push_back(point.step);
  }
  return suspects;
}

/// Reaches the goal of one of these steps without it, as with another oven or another battery.
void Supply::try_other_means(const std::vector<StepIndex>& suspects, Round& round) {
  if (std::ranges::any_of(being_supplied_,
                          [&](const Margin& each) { return is_same_check(each, round.violation); }))
    return;
  Tolerated tolerated = round.tolerated;
  std::erase_if(tolerated, [&](const Margin& each) { return is_same_check(each, round.violation); });
  const std::size_t bans = weights_.banned.size();
  for (const StepIndex suspect : suspects) {
    if (round.best || schedule_.dynamics.work > gives_up_at_ + patience_) break;
    if (round.is_outermost) failures_left_ = kFailuresForOthers;
    std::size_t place = group_start(round.before, suspect);
    go_back(round, place);
    weights_.banned.push_back(rule_of(round.before[suspect].action));
    bool is_whole = true;
    for (; place < round.before.size() && is_whole; place += group_at(round.before, place).size()) {
      const Step& key = group_at(round.before, place).back();
      const bool is_probe = task_.actions[key.action].kind == Action::Kind::probe;
      const std::size_t count = schedule_.steps().size();
      if (!builder_.repeat(group_at(round.before, place))) {
        schedule_.truncate(count);
        is_whole = !is_probe && key.goal == round.before[suspect].goal;
      }
      if (is_probe && key.goal == round.before[suspect].goal) weights_.banned.resize(bans);
    }
    weights_.banned.resize(bans);
    being_supplied_.insert(being_supplied_.end(), 2, round.violation);
    if (is_whole && settle(tolerated, nullptr)) round.best = schedule_.steps();
    being_supplied_.resize(being_supplied_.size() - 2);
  }
}

/// The conditions that a supplier may be for.
std::vector<Margin> Supply::targets_for(const Margin& violation, const std::vector<Margin>& binding,
                                        bool only_binding) {
  // Of one track, the last condition is that of the step which has too little to give.
  std::vector<Margin> targets;
  for (auto each = binding.rbegin(); each != binding.rend(); ++each) {
    const auto has_track = [&](const std::vector<Margin>& list) {
      return std::ranges::count(list, each->subsystem, &Margin::subsystem) > 0;
    };
    const bool is_of_supplier = each->owner != kNoStep &&
                                schedule_.steps()[each->owner].role == Step::Role::supply &&
                                draws_on(rule_of(schedule_.steps()[each->owner].action), *each);
    if (is_of_supplier && each->subsystem != violation.subsystem && !has_track(targets) &&
        !has_track(being_supplied_))
      targets.push_back(*each);
  }
  if (weights_.pulls && !only_binding && !suppliers_.of(violation.condition).empty() &&
      being_supplied_.size() >= 2)
    targets.clear();
  if (!only_binding) targets.push_back(violation);
  std::erase_if(targets, [&](const Margin& target) {
    return suppliers_.of(target.condition).empty() ||
           std::ranges::any_of(being_supplied_,
                               [&](const Margin& each) { return is_same_check(each, target); });
  });
  return targets;
}

/// Adds a step that lessens the violation, or that loosens one of the conditions which keep the steps that
/// are there from doing so. False if there is none, and the schedule is then as it was.
bool Supply::supply(const Margin& violation, const std::vector<Margin>& binding, bool only_binding) {
  constexpr std::size_t kDeepest = 16;
  constexpr int kMostTries = 14;
  if (being_supplied_.size() >= kDeepest) return false;
  const std::vector<Margin> targets = targets_for(violation, binding, only_binding);
  Round round{violation, schedule_.violations(), schedule_.steps(), schedule_.steps().size()};
  round.tries_left = kMostTries;
  round.is_outermost = being_supplied_.empty();
  // Whether the suppliers work in a roundabout way, how far back the place is, the target and the place.
  std::vector<std::tuple<bool, std::size_t, std::size_t, std::size_t>> order;
  for (std::size_t target = 0; target < targets.size(); ++target) {
    const std::vector<std::size_t> places = places_for(targets[target]);
    const std::vector<Supplier>& all = suppliers_.of(targets[target].condition);
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (all.front().remoteness == 0) order.emplace_back(false, i, target, places[i]);
      if (all.back().remoteness > 0) order.emplace_back(true, i, target, places[i]);
    }
  }
  std::ranges::sort(order);
  const std::vector<StepIndex> suspects = suspects_of(violation);
  bool has_plain_way = false;
  for (const auto& [is_roundabout, rank, target, place] : order) {
    has_plain_way |= round.best && !round.has_gone_round;
    round.has_gone_round = is_roundabout;
    if (!may_go_on(round) || (is_roundabout && has_plain_way)) break;
    go_back(round, place);
    const Step& key = group_at(round.before, place).back();
    const std::optional<GoalId> goal =
        task_.actions[key.action].kind == Action::Kind::probe ? key.goal : std::nullopt;
    being_supplied_.insert(being_supplied_.end(), {violation, targets[target]});
    for (const RuleId supplier : choose_suppliers(targets[target], !is_roundabout)) {
      const bool is_direct = target + 1 == targets.size() && !only_binding;
      try_ways({supplier, place, goal}, targets[target], is_direct, round);
    }
    being_supplied_.resize(being_supplied_.size() - 2);
  }
  if (!round.best && !only_binding && being_supplied_.size() <= 2) try_other_means(suspects, round);
  const Steps& outcome = round.best ? *round.best : round.before;
  schedule_.restore(outcome, common_front(schedule_.steps(), outcome));
  return round.best.has_value();
}

/// What is `wanted` is lessened further, if that takes only more of what its suppliers draw on.
bool Supply::settle(const Tolerated& tolerated, const Margin* wanted) {
  constexpr int kMostSupplies = 400;
  for (int supplies = 0; supplies < kMostSupplies; ++supplies) {
    builder_.tend();
    const std::vector<Margin> binding = mending_.mend(tolerated);
    builder_.tend();
    const std::vector<Margin> violations = schedule_.violations();
    const auto excess =
        std::ranges::find_if(violations, [&](const Margin& each) { return excess_of(each, tolerated) > 0; });
    if (excess != violations.end()) {
      if (!supply(*excess, binding, false)) return false;
      // One goal may take many supplies.
      gives_up_at_ = std::clamp(schedule_.dynamics.work + patience_ / 2, gives_up_at_,
                                std::max(gives_up_at_, last_chance_));
      continue;
    }
    const auto rest = std::ranges::find_if(violations, [&](const Margin& each) {
      return wanted != nullptr && each.subsystem == wanted->subsystem;
    });
    if (rest == violations.end() || !supply(*rest, binding, true)) return true;
  }
  return false;
}

bool Supply::settle(Work patience, int least_tries) {
  constexpr Work kMostPatiences = 12;
  patience_ = patience;
  gives_up_at_ = schedule_.dynamics.work + patience;
  last_chance_ = schedule_.dynamics.work + kMostPatiences * patience;
  tries_owed_ = least_tries;
  return settle({}, nullptr);
}

}  // namespace skua::timeline
