#include "planner/slots/limits.h"

#include <algorithm>
#include <map>
#include <set>

namespace skua::slots {
namespace {

/// A test of one variable: that times the sign is at least the level.
struct Threshold {
  Variable variable = 0;
  double sign = 1;
  double level = 0;
  double tolerance = 0;
  bool is_exact = true;  ///< Otherwise the condition asks for more.
  bool is_strict = false;
};

std::optional<Threshold> threshold_of(const Task& task, const Test& test) {
  std::optional<lp::Term> own;
  double rest = test.excess.constant;
  for (const lp::Term& term : test.excess.terms) {
    const Quantity& quantity = task.quantities[variable_of(term)];
    if (quantity.is_given) {
      rest += term.factor * (term.factor > 0 ? quantity.range.most : quantity.range.least);
    } else if (std::exchange(own, term)) {
      return std::nullopt;
    }
  }
  if (!own || !std::isfinite(rest)) return std::nullopt;
  const double scale = std::abs(own->factor);
  Threshold threshold{variable_of(*own), own->factor / scale, -rest / scale, test.tolerance / scale,
                      test.excess.terms.size() == 1};
  threshold.is_strict = test.is_strict && !task.quantities[threshold.variable].is_whole;
  if (task.quantities[threshold.variable].is_whole) {
    const double tolerance = std::exchange(threshold.tolerance, 0);
    threshold.level = test.is_strict ? std::floor(threshold.level + tolerance / 2) + 1
                                     : std::ceil(threshold.level - 2 * tolerance);
  }
  return threshold;
}

class LimitFinder {
 public:
  explicit LimitFinder(Task& task) : task_(task), reader_(task.formulas, task.constants) {}

  void run() {
    for (Action& action : task_.actions) find_holds(action);
    find_only_held();
    for (const Action& action : task_.actions) lower_floors(action);
    for (const Epoch& epoch : task_.epochs) lower_floors(epoch.snap, {}, false);
    for (const Flow& process : task_.processes) lower_floors(process, nullptr);
    set_ranges();
    set_allowed();
    for (Action& action : task_.actions) simplify(action);
    for (Flow& process : task_.processes) find_stops(process);
    find_capacities();
  }

 private:
  const std::vector<Threshold>& thresholds_of(ConditionId id) {
    const auto [known, is_new] = thresholds_.try_emplace(id);
    if (!is_new) return known->second;
    const Residue residue = reader_.read(id);
    for (const Test& test : residue.tests) {
      std::optional<Threshold> threshold = threshold_of(task_, test);
      if (!threshold) continue;
      threshold->is_exact &= residue.is_whole && residue.tests.size() == 1;
      known->second.push_back(*threshold);
    }
    return known->second;
  }

  double level_in(std::span<const ConditionId> conditions, Variable variable, double sign) {
    double level = -HUGE_VAL;
    for (const ConditionId id : conditions) {
      for (const Threshold& each : thresholds_of(id)) {
        if (each.variable != variable || each.sign != sign) continue;
        level = std::max(level, each.level);
        task_.quantities[variable].tolerance =
            std::max(task_.quantities[variable].tolerance, 2 * each.tolerance);
      }
    }
    return level;
  }

  /// Empty unless all its changes of the variable have constant amounts.
  static std::optional<double> net_amount(const Snap& snap, Variable variable) {
    double total = 0;
    for (const Change& change : snap.changes) {
      if (change.target != variable) continue;
      if (!change.amount) return std::nullopt;
      total += *change.amount;
    }
    return total;
  }

  void find_holds(Action& action) {
    for (const Change& change : action.start.changes) {
      Quantity& quantity = task_.quantities[change.target];
      const double amount = net_amount(action.start, change.target).value_or(0);
      if (amount == 0 || net_amount(action.end, change.target) != -amount || quantity.flows ||
          quantity.is_opaque() || action.holds.factor_of(column_of(change.target)) != 0)
        continue;
      action.holds.add(Sum(column_of(change.target)), amount);
      quantity.is_held = true;
    }
  }

  void find_only_held() {
    std::map<Variable, bool> rises;
    const auto note = [&](const Snap& snap, const Sum& holds) {
      for (const Change& change : snap.changes) {
        const double amount = holds.factor_of(column_of(change.target));
        task_.quantities[change.target].is_only_held &=
            amount != 0 && rises.try_emplace(change.target, amount > 0).first->second == (amount > 0);
      }
    };
    for (const Action& action : task_.actions) {
      note(action.start, action.holds);
      note(action.end, action.holds);
    }
    for (const Epoch& epoch : task_.epochs) note(epoch.snap, {});
    for (Quantity& quantity : task_.quantities) quantity.is_only_held &= quantity.is_held;
  }

  /// An action that may take no time need not keep its invariants.
  static std::span<const ConditionId> kept_by(const Action& action) {
    return action.duration && action.duration->least > kDurationLeeway ? action.invariants
                                                                       : std::span<const ConditionId>();
  }

  void lower_floors(const Snap& snap, std::span<const ConditionId> afterwards, bool is_end) {
    for (const Change& change : snap.changes) {
      Quantity& quantity = task_.quantities[change.target];
      if (is_end && quantity.is_only_held) continue;
      const std::optional<double> amount = net_amount(snap, change.target);
      const Range added = amount ? Range{*amount, *amount} : task_.range_of(change.value);
      for (const std::size_t way : {0U, 1U}) {
        const double sign = kSigns[way];
        if ((sign > 0 ? added.least : -added.most) >= 0) continue;
        const double guarded =
            amount ? level_in(snap.needs, change.target, sign) + sign * *amount : -HUGE_VAL;
        // A value that also flows could be anywhere in the instant before the invariant begins.
        const double kept = quantity.is_only_held ? level_in(afterwards, change.target, sign) : -HUGE_VAL;
        quantity.floors[way].level = std::min(quantity.floors[way].level, std::max(guarded, kept));
      }
    }
  }

  void lower_floors(const Flow& flow, const Action* owner) {
    for (const ground::Rate& rate : flow.rates) {
      const Variable variable = ground::variable_of(rate.target);
      const Range range = task_.range_of(rate.value);
      for (const std::size_t way : {0U, 1U}) {
        if ((way == 0 ? range.least : -range.most) >= 0) continue;
        Floor& floor = task_.quantities[variable].floors[way];
        double level = level_in(flow.guard, variable, kSigns[way]);
        if (owner != nullptr) level = std::max(level, level_in(owner->invariants, variable, kSigns[way]));
        if (owner == nullptr && std::isinf(level)) {
          floor.leaks = true;
        } else {
          floor.level = std::min(floor.level, level);
        }
      }
    }
  }

  void lower_floors(const Action& action) {
    lower_floors(action.start, kept_by(action), false);
    lower_floors(action.end, {}, true);
    for (const Flow& flow : action.flows) lower_floors(flow, &action);
  }

  void set_ranges() {
    for (Variable variable = 0; variable < task_.quantities.size(); ++variable) {
      Quantity& quantity = task_.quantities[variable];
      if (quantity.is_given || quantity.is_opaque()) continue;
      const auto lowest = [&](std::size_t way) {
        const Floor& floor = quantity.floors[way];
        return floor.leaks ? -HUGE_VAL : std::min(floor.level, kSigns[way] * quantity.initial);
      };
      quantity.range = {lowest(0), -lowest(1)};
      if (is_fact(variable) && quantity.range.least >= 0 && quantity.range.most <= 1)
        quantity.may_overcount = quantity.may_undercount = false;
    }
  }

  void set_allowed() {
    for (Quantity& quantity : task_.quantities) quantity.allowed = quantity.range;
    for (const ConditionId id : task_.constraints) {
      for (const Threshold& each : thresholds_of(id)) {
        Range& allowed = task_.quantities[each.variable].allowed;
        const double level = level_in({&id, 1}, each.variable, each.sign);
        each.sign > 0 ? allowed.least = std::max(allowed.least, level)
                      : allowed.most = std::min(allowed.most, -level);
      }
    }
  }

  double lowest_of(const Threshold& threshold) const {
    const Range& range = task_.quantities[threshold.variable].range;
    return threshold.sign > 0 ? range.least : -range.most;
  }

  /// Whether the condition says no more than that the variable is in its range after a change by the amount.
  template <class Amount>
  bool is_implied(ConditionId id, const Amount& amount_of) {
    const std::vector<Threshold>& thresholds = thresholds_of(id);
    if (thresholds.size() != 1 || !thresholds.front().is_exact) return false;
    const Threshold& only = thresholds.front();
    const double fall = std::min(0.0, only.sign * amount_of(only.variable));
    return !only.is_strict && only.level + fall <= lowest_of(only) + 1e-9;
  }

  void find_stops(Flow& flow) {
    std::erase_if(flow.guard, [&](ConditionId id) {
      const std::vector<Threshold>& thresholds = thresholds_of(id);
      if (thresholds.size() != 1 || !thresholds.front().is_exact) return false;
      const Threshold& only = thresholds.front();
      const auto is_own = [&](const ground::Rate& rate) {
        return ground::variable_of(rate.target) == only.variable;
      };
      if (only.level > lowest_of(only) || std::ranges::none_of(flow.rates, is_own)) return false;
      flow.stops.push_back(id);
      return true;
    });
  }

  void simplify(Action& action) {
    for (Snap* snap : {&action.start, &action.end}) {
      std::erase_if(snap->needs, [&](ConditionId id) {
        return is_implied(id, [&](Variable variable) { return net_amount(*snap, variable).value_or(0); });
      });
      std::erase_if(snap->changes, [&](const Change& change) {
        return action.holds.factor_of(column_of(change.target)) != 0;
      });
    }
    std::erase_if(action.invariants,
                  [&](ConditionId id) { return is_implied(id, [](Variable /*variable*/) { return 0.0; }); });
    for (Flow& flow : action.flows) find_stops(flow);
    for (const lp::Term& held : action.holds.terms) {
      const Quantity& quantity = task_.quantities[variable_of(held)];
      if (quantity.is_only_held && quantity.is_whole && std::abs(held.factor) == 1 &&
          quantity.range.most - quantity.range.least == 1 &&
          (!action.machine || users_of(variable_of(held)) > users_of(*action.machine)))
        action.machine = variable_of(held);
    }
  }

  std::size_t users_of(Variable variable) {
    if (users_.empty()) {
      for (const Action& action : task_.actions) {
        for (const lp::Term& held : action.holds.terms) users_[variable_of(held)].push_back(&action);
      }
    }
    return users_[variable].size();
  }

  bool is_capacity(ConditionId id) {
    const Residue residue = reader_.read(id);
    if (!residue.is_whole || residue.tests.size() != 1) return false;
    bool is_used = false;
    for (const lp::Term& term : residue.tests.front().excess.terms) {
      const Quantity& quantity = task_.quantities[variable_of(term)];
      if (quantity.is_given && !quantity.is_opaque()) continue;
      if (!quantity.is_only_held || is_fact(variable_of(term)) || users_of(variable_of(term)) == 0)
        return false;
      is_used = true;
      const auto keeps_it = [&](const Action* user) {
        return user->holds.factor_of(term.column) * term.factor < 0 &&
               std::ranges::count(user->invariants, id) > 0;
      };
      if (!std::ranges::all_of(users_[variable_of(term)], keeps_it)) return false;
    }
    return is_used;
  }

  void find_capacities() {
    std::set<ConditionId> invariants;
    for (const Action& action : task_.actions)
      invariants.insert(action.invariants.begin(), action.invariants.end());
    std::ranges::copy_if(invariants, std::back_inserter(task_.capacities),
                         [&](ConditionId id) { return is_capacity(id); });
    for (Action& action : task_.actions)
      std::erase_if(action.invariants,
                    [&](ConditionId id) { return std::ranges::binary_search(task_.capacities, id); });
  }

  Task& task_;
  SymbolicReader reader_;
  std::map<ConditionId, std::vector<Threshold>> thresholds_;
  std::map<Variable, std::vector<const Action*>> users_;
};

/// The least rate at which a process changes the variable times the sign, while that is below the level.
double least_rate(const Task& task, SymbolicReader& reader, const Flow& process, const Threshold& below,
                  bool is_sure) {
  Residue guard = reader.read(process.guard);
  if (guard.is_false) return 0;
  const Residue stops = reader.read(process.stops);
  guard.tests.insert(guard.tests.end(), stops.tests.begin(), stops.tests.end());
  is_sure &= guard.is_whole;
  for (const Test& test : guard.tests) {
    const std::optional<Threshold> threshold = threshold_of(task, test);
    const bool is_own = threshold && threshold->is_exact && threshold->variable == below.variable;
    if (is_own && threshold->sign == below.sign && threshold->level >= below.level) return 0;
    is_sure &=
        is_own && threshold->sign != below.sign && -threshold->level > below.level + 2 * threshold->tolerance;
  }
  double total = 0;
  for (const ground::Rate& rate : process.rates) {
    if (ground::variable_of(rate.target) != below.variable) continue;
    const std::optional<Sum> value = reader.read(rate.value);
    const Range range =
        value && value->is_constant() ? Range{value->constant, value->constant} : task.range_of(rate.value);
    total += below.sign > 0 ? range.least : -range.most;
  }
  return is_sure ? total : std::min(total, 0.0);
}

}  // namespace

void find_limits(Task& task) {
  LimitFinder(task).run();
}

std::vector<Range> ranges_over_time(const Task& task, Variable variable, std::span<const double> times,
                                    double sure_until) {
  const Quantity& quantity = task.quantities[variable];
  std::vector<Range> ranges(times.size(), quantity.range);
  for (const std::size_t way : {0U, 1U}) {
    const Floor& floor = quantity.floors[way];
    if (!floor.leaks || std::isinf(floor.level) || quantity.is_opaque()) continue;
    double lowest = std::min(floor.level, kSigns[way] * quantity.initial);
    for (std::size_t i = 1; i < times.size(); ++i) {
      SymbolicReader reader(task.formulas, task.epochs[task.epoch_at(times[i - 1])].givens);
      double rate = 0;
      for (const Flow& process : task.processes)
        rate +=
            least_rate(task, reader, process, {variable, kSigns[way], floor.level}, times[i] <= sure_until);
      if (rate < 0 || (rate > 0 && std::isfinite(times[i])))
        lowest = std::min(floor.level, lowest + rate * (times[i] - times[i - 1]));
      (way == 0 ? ranges[i].least : ranges[i].most) = kSigns[way] * lowest;
    }
  }
  return ranges;
}

double idle_shortfall(const Task& task, const Test& test) {
  double excess = test.excess.constant;
  for (const lp::Term& term : test.excess.terms)
    excess += term.factor * task.quantities[variable_of(term)].initial;
  return std::max(0.0, -excess);
}

}  // namespace skua::slots
