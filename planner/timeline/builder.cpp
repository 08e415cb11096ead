#include "planner/timeline/builder.h"

#include <algorithm>

#include "support/hash.h"

namespace skua::timeline {
namespace {

bool contains(const std::vector<Literal>& literals, Literal literal) {
  return std::ranges::find(literals, literal) != literals.end();
}

}  // namespace

std::size_t group_start(const Steps& steps, std::size_t place) {
  while (place > 0 && steps[place - 1].role == Step::Role::connector) --place;
  return place;
}

Group group_at(const Steps& steps, std::size_t place) {
  std::size_t last = place;
  while (last + 1 < steps.size() && steps[last].role == Step::Role::connector) ++last;
  return Group(steps).subspan(place, last + 1 - place);
}

Builder::Builder(const Task& task, const Budget& budget)
    : schedule(task, budget), suppliers(task), relaxation(schedule, suppliers), task_(task) {}

Step Builder::new_step(RuleId rule) const {
  Step step = step_of(task_, task_.rules[rule].action);
  const Action& action = task_.action_of(rule);
  for (std::size_t i = 0; weights.draws_rates && i < step.controls.size(); ++i) {
    const auto [least, most, usual] = action.controls[i];
    // The same share for all steps of one name, so that a whole route is tried slowly or fast.
    std::uint64_t hash = mix_hash(weights.seed, i);
    for (const char letter : action.name) hash = mix_hash(hash, static_cast<std::uint64_t>(letter));
    const double share = std::clamp(1.2 * static_cast<double>(hash >> 11) * 0x1p-53 - 0.1, 0.0, 1.0);
    if (usual > std::max(least, 0.0) && std::isfinite(most))
      step.controls[i] = std::lerp(least > 0 ? least : usual / 4, most, share);
  }
  return step;
}

/// A step finds out on its tracks what has lapsed, but a process that has stopped would only seem to run.
Builder::Beliefs Builder::first_beliefs(RuleId rule) {
  Beliefs beliefs;
  if (task_.action_of(rule).kind == Action::Kind::world)
    std::ranges::copy_if(task_.rules[rule].needs, std::back_inserter(beliefs.refused),
                         [&](Literal need) { return schedule.has_lapsed(need); });
  return beliefs;
}

bool Builder::is_under_way(RuleId rule) {
  return task_.action_of(rule).kind == Action::Kind::world && is_ready(rule, first_beliefs(rule));
}

bool Builder::is_ready(RuleId rule, const Beliefs& beliefs) {
  return std::ranges::all_of(task_.rules[rule].needs, [&](Literal need) {
    return !contains(beliefs.refused, need) && (contains(beliefs.taken, need) || schedule.provides(need));
  });
}

/// What takes real work comes first, since that would undo what connectors have done. What is only lent comes
/// last, when it is known for when it is needed.
std::optional<Literal> Builder::hardest_need(RuleId rule) const {
  std::optional<Literal> hardest;
  std::tuple<bool, bool, double> most;
  for (const Literal need : task_.rules[rule].needs) {
    const Relaxation::Label* label = relaxation.supporter_of(need);
    if (label == nullptr) continue;
    const std::tuple rank(!task_.literals[need].is_lent, !label->is_only_connectors, label->price);
    if (hardest && rank <= most) continue;
    hardest = need;
    most = rank;
  }
  return hardest;
}

/// For a step that has no time although all that it needs is provided. False if no step can change that.
bool Builder::refuse_blocking(const Step& step, Beliefs& beliefs) {
  const Use* blocking = nullptr;
  const double start = schedule
                           .earliest(
                               task_.actions[step.action], {}, step.duration,
                               [](const Use& /*use*/) { return true; }, &blocking)
                           .start;
  const std::optional<Literal> needed = start == HUGE_VAL ? blocking->needed() : std::nullopt;
  if (!needed || task_.literals[*needed].achievers.empty() || contains(beliefs.refused, *needed))
    return false;
  beliefs.refused.push_back(*needed);
  return true;
}

/// Makes a step late enough, and long enough, for what it provides to be there when its user can start.
void Builder::cover(Step& provider, Literal literal, RuleId user) {
  const Action& action = task_.actions[provider.action];
  const Action& using_action = task_.action_of(user);
  const double length = using_action.duration.usual + 2 * task_.epsilon;
  const double wanted_at = schedule
                               .earliest(using_action, {}, using_action.duration.usual,
                                         [&](const Use& use) {
                                           const std::optional<Literal> needed = use.needed();
                                           return needed && needed != literal && schedule.provides(*needed);
                                         })
                               .start;
  const bool is_lent = task_.literals[literal].is_lent;
  if (is_lent) provider.duration = std::clamp(length, action.duration.least, action.duration.most);
  const double ready =
      schedule.earliest(action, {}, provider.duration, [](const Use& /*use*/) { return true; }).start;
  const double lag = wanted_at + (is_lent ? length : 0) - task_.epsilon - provider.duration - ready;
  if (std::isfinite(lag)) provider.lag = std::max(0.0, lag);
}

/// Follows the hardest needs down to a rule that lacks nothing, and goes back up for as long as it can.
void Builder::support(RuleId target, std::optional<GoalId> goal, Beliefs& beliefs) {
  std::vector<std::pair<RuleId, Literal>> chain{{target, {}}};
  while (const std::optional<Literal> need = hardest_need(chain.back().first))
    chain.emplace_back(relaxation.supporter_of(*need)->rule, *need);
  for (; chain.size() > 1 && is_ready(chain.back().first, beliefs); chain.pop_back()) {
    const auto [rule, literal] = chain.back();
    const Action& action = task_.action_of(rule);
    if (action.kind != Action::Kind::world) {
      Step step = new_step(rule);
      step.role = action.is_connector ? Step::Role::connector : Step::Role::needed;
      step.goal = goal;
      if (task_.literals[literal].is_lent || contains(beliefs.refused, literal))
        cover(step, literal, chain[chain.size() - 2].first);
      if (!schedule.place(step)) {
        if (!refuse_blocking(step, beliefs)) weights.banned.push_back(rule);
        return;
      }
    }
    std::erase(beliefs.refused, literal);
    if (task_.literals[literal].emerges_in) beliefs.taken.push_back(literal);
  }
}

bool Builder::perform(RuleId target, const Step& step) {
  const std::size_t most_rounds = 40 + 4 * task_.rules[target].needs.size();
  const std::size_t bans = weights.banned.size();
  Beliefs beliefs = first_beliefs(target);
  bool is_done = false;
  for (std::size_t round = 0; round < most_rounds; ++round) {
    if (is_ready(target, beliefs)) {
      is_done = task_.action_of(target).kind == Action::Kind::world || schedule.place(step, step.start);
      if (is_done || !refuse_blocking(step, beliefs)) break;
    }
    relaxation.explore({&target, 1}, weights, beliefs.taken, beliefs.refused);
    if (relaxation.label_of(target).price == HUGE_VAL) break;
    support(target, step.goal, beliefs);
  }
  weights.banned.resize(bans);
  return is_done;
}

bool Builder::repeat(Group group) {
  if (group.back().role == Step::Role::tending) return true;
  if (!repeat_untended(group)) return false;
  tend();
  return true;
}

bool Builder::repeat_untended(Group group) {
  const Step& key = group.back();
  const RuleId rule = rule_of(key.action);
  const std::vector<Literal>& gives = task_.rules[rule].gives;
  const auto is_needless = [&](Literal literal) {
    const LiteralUse& use = task_.literals[literal];
    const std::vector<Literal>& needs = task_.rules[rule].needs;
    // What it borrows is lent to nobody.
    return use.is_lent ? contains(needs, negation_of(literal)) && truth_of(negation_of(literal))
                       : schedule.provides(literal);
  };
  if (key.role == Step::Role::needed && !gives.empty() && std::ranges::all_of(gives, is_needless))
    return true;
  const auto is_banned = [&](const Step& step) {
    return std::ranges::count(weights.banned, rule_of(step.action)) > 0;
  };
  if (is_banned(key)) return false;
  const std::size_t count = schedule.steps().size();
  if (group.size() > 1 && !is_ready(rule, {}) && std::ranges::none_of(group, is_banned)) {
    const bool serve = std::ranges::all_of(group.first(group.size() - 1), [&](const Step& connector) {
      return is_ready(rule_of(connector.action), {}) && schedule.place(connector, connector.start);
    });
    if (serve && is_ready(rule, {}) && schedule.place(key, key.start)) return true;
    schedule.truncate(count);
  }
  return perform(rule, key);
}

bool Builder::employ(RuleId supplier, std::optional<GoalId> goal) {
  Step step = new_step(supplier);
  step.role = Step::Role::supply;
  step.goal = goal;
  const std::size_t count = schedule.steps().size();
  if (!perform(supplier, step) || schedule.steps().size() == count) return false;
  // Of the steps that start a process, the last stands for it.
  schedule.step_to_vary(static_cast<StepIndex>(schedule.steps().size() - 1)).role = Step::Role::supply;
  return true;
}

bool Builder::delay_last(double until) {
  Step step = schedule.steps().back();
  if (step.time_of(kEnd) >= until) return true;
  step.lag = until - step.duration - step.ready;
  schedule.truncate(schedule.steps().size() - 1);
  return schedule.place(step);
}

/// False if no switch puts the track's first violation off.
bool Builder::switch_at(const Margin& crossing) {
  const std::vector<Supplier>& all = suppliers.of(crossing.condition);
  const auto is_switch = [&](const Supplier& each) {
    const Action& action = task_.action_of(each.rule);
    return action.kind == Action::Kind::world
               ? !is_under_way(each.rule)
               : action.kind == Action::Kind::instant && !action.has_choices() && is_ready(each.rule, {});
  };
  std::vector<RuleId> switches;
  for (const Supplier& each : all) {
    if (switches.size() < 4 && is_switch(each)) switches.push_back(each.rule);
  }
  if (switches.empty()) return false;
  const std::size_t count = schedule.steps().size();
  const double time = schedule.track(crossing.subsystem).time_of_crossing(crossing);
  for (const RuleId rule : switches) {
    if (employ(rule, std::nullopt) &&
        task_.actions[schedule.steps().back().action].kind == Action::Kind::instant) {
      Step step = schedule.steps().back();
      step.role = Step::Role::tending;
      schedule.truncate(schedule.steps().size() - 1);
      if (schedule.put_from(step, time - task_.epsilon)) {
        const std::vector<Margin>& left = schedule.track(crossing.subsystem).violations();
        if (left.empty() || (left.front().is_crossing && left.front().time > time + 10 * task_.epsilon &&
                             (left.front().condition != crossing.condition ||
                              left.front().time > crossing.time + 10 * task_.epsilon)))
          return true;
      }
    }
    schedule.truncate(count);
  }
  return false;
}

void Builder::tend() {
  constexpr int kMostSwitches = 60;
  std::vector<SubsystemId> untendable;
  for (int switches = 0; switches < kMostSwitches; ++switches) {
    const std::vector<Margin> violations = schedule.violations();
    const auto first = std::ranges::find_if(
        violations, [&](const Margin& each) { return std::ranges::count(untendable, each.subsystem) == 0; });
    if (first == violations.end()) return;
    if (!first->is_crossing || !task_.subsystems[first->subsystem].minds_time() || !switch_at(*first))
      untendable.push_back(first->subsystem);
  }
}

void Builder::close_gaps(std::size_t from) {
  const auto minds_time = [&](const Step& step) {
    return std::ranges::any_of(task_.actions[step.action].parts, [&](const Part& part) {
      return task_.subsystems[part.subsystem].minds_time() && part.changes();
    });
  };
  const auto lack = [&] {
    double sum = 0;
    for (const Margin& each : schedule.violations()) sum -= each.value;
    return sum;
  };
  double busy_until = 0;
  for (std::size_t waiting = from;
       waiting < schedule.steps().size() &&
       task_.actions[schedule.steps()[waiting].action].kind != Action::Kind::probe;
       ++waiting) {
    const Step& step = schedule.steps()[waiting];
    const double gap =
        step.ready - std::exchange(busy_until, std::max(busy_until, step.time_of(kEnd))) - task_.epsilon;
    const auto begin = schedule.steps().begin();
    const auto first =
        static_cast<std::size_t>(std::find_if(begin + static_cast<std::ptrdiff_t>(from),
                                              begin + static_cast<std::ptrdiff_t>(waiting), minds_time) -
                                 begin);
    if (first == waiting || gap < 0.05 * task_.usual_duration) continue;
    const Steps before = schedule.steps();
    const std::pair was(lack(), schedule.cost());
    schedule.truncate(first);
    bool is_better = true;
    for (std::size_t place = first; place < before.size() && is_better; ++place) {
      Step again = before[place];
      if (place == first) again.lag += gap;
      is_better = schedule.place(again) &&
                  (place != waiting || schedule.steps().back().ready < before[place].ready + task_.epsilon);
    }
    const double leniency = weights.is_just_in_time ? 1e-6 : -1e-6;
    if (!is_better || !(lack() < was.first - Margin::kNoise ||
                        (lack() < was.first + Margin::kNoise && schedule.cost() < was.second + leniency)))
      schedule.restore(before, first);
    busy_until = std::max(busy_until, schedule.steps()[waiting].time_of(kEnd));
  }
}

double Builder::price() {
  double busy = 0;
  double ends = 0;
  double cost = weights.prices != nullptr ? 0 : schedule.cost();
  for (const Step& step : schedule.steps()) {
    if (task_.actions[step.action].kind == Action::Kind::probe) continue;
    if (weights.prices != nullptr)
      cost += task_.usual_price * task_.usual_duration * (*weights.prices)[step.action];
    busy += step.duration + step.lag + 0.05 * task_.usual_duration;
    ends = step.time_of(kEnd);
  }
  return cost + task_.usual_price * (weights.effort * busy + weights.time * ends);
}

}  // namespace skua::timeline
