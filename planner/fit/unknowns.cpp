#include "planner/fit/unknowns.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "planner/pddl/table_forms.h"
#include "planner/validate/readers.h"
#include "support/ranges.h"

namespace skua::fitting {
namespace {

using validation::Variable;
using validation::variable_of;

/// What each fact and fluent is computed from.
class Dependencies {
 public:
  explicit Dependencies(const Replay& replay) {
    for (const Influence& influence : replay.influences()) {
      std::vector<Variable> read;
      for (const validation::Test* condition : influence.conditions) add_reads(*condition, read);
      add(*influence.change, read, influence.is_flow);
    }
    for (const validation::Derivation& rule : replay.world().derivations)
      add_reads(rule.body, sources_[variable_of(rule.head)]);
  }

  bool is_written(FluentSlot fluent) const { return sources_.contains(variable_of(fluent)); }
  bool flows(FluentSlot fluent) const { return read_by_rates_.contains(fluent); }
  bool has_varying_rate(FluentSlot fluent) const {
    return std::ranges::any_of(read_by_rates_.at(fluent), [&](FluentSlot read) { return is_written(read); });
  }

  std::set<Variable> behind(std::vector<Variable> open) const {
    std::set<Variable> found;
    while (!open.empty()) {
      const Variable variable = open.back();
      open.pop_back();
      const auto sources = sources_.find(variable);
      if (found.insert(variable).second && sources != sources_.end()) append(open, sources->second);
    }
    return found;
  }

 private:
  template <class Formula>
  static void add_reads(const Formula& formula, std::vector<Variable>& read) {
    validation::for_each_variable(formula, [&](Variable variable) { read.push_back(variable); });
  }

  void add(const validation::Change& change, std::vector<Variable> read, bool is_flow) {
    add_reads(change.condition, read);
    for (const auto* facts : {&change.adds, &change.removes}) {
      for (const validation::FactSlot fact : *facts) append(sources_[variable_of(fact)], read);
    }
    for (const validation::NumericChange& update : change.numeric) {
      std::vector<Variable>& sources = sources_[variable_of(update.target)];
      append(sources, read);
      add_reads(update.value, sources);
      if (is_flow) collect_fluents(update.value, read_by_rates_[update.target]);
    }
    for (const validation::Change& part : change.conditional) add(part, read, is_flow);
  }

  std::map<Variable, std::vector<Variable>> sources_;
  std::map<FluentSlot, std::vector<FluentSlot>> read_by_rates_;
};

/// What the evidence reads at first hand.
struct Witnessed {
  Witnessed(const Replay& replay, const Evidence& evidence, std::size_t steps) {
    std::vector<bool> is_evidence(steps);
    for (const Series& series : evidence.series) {
      if (series.kind == Series::Kind::readings) {
        ranges.emplace(series.fluent, series.range);
        variables.push_back(variable_of(series.fluent));
        continue;
      }
      for (std::size_t i = series.first; i < series.last; ++i) is_evidence[evidence.rows[i].source] = true;
    }
    for (std::size_t step = 0; step < steps; ++step) {
      for (const FluentSlot fluent : replay.read_by_duration(step))
        is_evidence[step] ? variables.push_back(variable_of(fluent)) : void(vouched_for.insert(fluent));
    }
  }

  std::vector<Variable> variables;
  std::map<FluentSlot, double> ranges;
  std::set<FluentSlot> vouched_for;
};

/// For each function, the size of its largest value, which is all there is to go by for one that is 0.
std::map<pddl::FunctionId, double> largest_values(const pddl::Problem& problem) {
  std::map<pddl::FunctionId, double> largest;
  for (const auto& [fluent, value] : problem.values) {
    if (value != 0) largest[fluent.symbol] = std::max(largest[fluent.symbol], std::abs(value));
  }
  return largest;
}

void set_penalties(std::vector<Unknown>& unknowns, const Witnessed& witnessed) {
  // The more candidates, the better the best of them fits by chance.
  const double usual = 5 + 2 * std::log(static_cast<double>(unknowns.size()));
  constexpr double kVouchedFor = 7;
  constexpr double kUnseenStart = 2;
  for (Unknown& unknown : unknowns) {
    const bool is_unseen_start = !unknown.is_constant && !witnessed.ranges.contains(unknown.slot);
    unknown.penalty =
        usual + (unknown.is_vouched_for ? kVouchedFor : 0) + (is_unseen_start ? kUnseenStart : 0);
  }
}

}  // namespace

Unknowns find_unknowns(const Replay& replay, const Evidence& evidence, const Record& record,
                       const Options& options) {
  const validation::World& world = replay.world();
  const Dependencies dependencies(replay);
  const Witnessed witnessed(replay, evidence, record.done.steps.size());
  const std::set<Variable> relevant = dependencies.behind(witnessed.variables);
  const std::map<pddl::FunctionId, double> largest = largest_values(world.task().problem);
  Unknowns unknowns;
  for (const FluentSlot slot : replay.given_values().ids()) {
    const bool is_relevant = relevant.contains(variable_of(slot));
    const bool is_read = witnessed.ranges.contains(slot);
    if (is_relevant && dependencies.flows(slot) && (is_read || dependencies.has_varying_rate(slot)))
      unknowns.states.push_back(slot);
    const double was = replay.given_values()[slot];
    if (!std::isfinite(was) || world.is_object_fluent(slot) || pddl::is_table_helper(world.name(slot)))
      continue;
    const pddl::FunctionId function = world.fluent(slot).symbol;
    const bool is_constant = world.is_static(slot) || !(dependencies.is_written(slot) || is_read);
    if (is_constant && !options.free.empty() && std::ranges::count(options.free, function) == 0) continue;
    const bool is_vouched_for = is_constant && witnessed.vouched_for.contains(slot);
    if (!is_relevant) {
      if (world.is_static(slot) && !is_vouched_for) unknowns.idle_constants.push_back(slot);
      continue;
    }
    double scale = std::max(std::abs(was), is_read ? witnessed.ranges.at(slot) : 0);
    if (scale == 0) scale = largest.contains(function) ? largest.at(function) : 1;
    unknowns.all.push_back({slot, was, scale, 0, is_constant, is_vouched_for});
  }
  set_penalties(unknowns.all, witnessed);
  return unknowns;
}

}  // namespace skua::fitting
