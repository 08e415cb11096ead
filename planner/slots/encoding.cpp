#include "planner/slots/encoding.h"

#include <algorithm>
#include <map>

#include "planner/slots/limits.h"
#include "planner/slots/logic.h"
#include "support/ranges.h"

namespace skua::slots {
namespace {

/// A sum with more terms gets a column of its own before it stands in a row.
constexpr std::size_t kLongestSum = 12;

class Encoder final : public Reader {
 public:
  Encoder(const Task& task, const Grid& grid, std::optional<double> penalty, bool is_flat)
      : Reader(task.formulas),
        task_(task),
        grid_(grid),
        penalty_(penalty),
        is_flat_(is_flat),
        stocks_(task.quantities.size()) {
    for (Variable variable = 0; variable < stocks_.size(); ++variable) {
      const double initial = task.quantities[variable].initial;
      stocks_[variable].value.constant = std::isnan(initial) ? 0 : initial;
    }
    const auto flows = [&](Variable variable) { return task.quantities[variable].flows; };
    Task::for_each_flow(task, [&](const Flow& flow) {
      for (const ConditionId id : flow.guard)
        has_crossings_ |= std::ranges::any_of(variables_in(task.formulas, id), flows);
      for (const ground::Rate& rate : flow.rates) {
        for (const ground::FluentId fluent : task.formulas.fluents_in(rate.value))
          has_curves_ |= flows(ground::variable_of(fluent));
      }
    });
    has_crossings_ |= !task.events.empty();
  }

  std::optional<Encoding> run(const Choices& choices, std::span<const DecisionId> free, Work& work) && {
    std::vector<std::vector<Count>> counts(grid_.times.size());
    std::vector<bool> is_busy(grid_.times.size(), has_crossings_ || has_curves_);
    is_busy.back() = true;
    for (const Epoch& epoch : task_.epochs)
      is_busy[std::min(grid_.point_at(epoch.time), is_busy.size() - 1)] = true;
    for (const DecisionId id : grid_.decisions.ids()) {
      const bool is_free = !free.empty() && free.front() == id;
      if (is_free) free = free.subspan(1);
      if (!is_free && choices[id] == 0) continue;
      const Decision& decision = grid_.decisions[id];
      counts[decision.point].push_back({id, is_free ? std::nullopt : std::optional(choices[id])});
      is_busy[decision.point] = true;
      if (const std::optional<std::size_t> due = due_of(decision)) is_busy[*due] = true;
    }
    for (std::size_t point = 0; point < counts.size() && is_linear_;) {
      add_happenings(point, counts[point]);
      const std::size_t from = point++;
      while (point < counts.size() && !is_busy[point]) ++point;
      if (point < counts.size()) add_slot(from, point);
    }
    add_goal();
    work += 15 * readings_ + 2 * grid_.decisions.size() + 4 * stocks_.size() +
            100 * (program().rows.size() + program().columns.size());
    for (const lp::MixedProgram::Constraint& row : program().rows) work += 8 * row.terms.size();
    if (!is_linear_) return std::nullopt;
    return std::move(encoding_);
  }

 private:
  struct Count {
    DecisionId decision;
    std::optional<int> fixed;
  };
  struct Stock {
    Sum value;  ///< Without what running steps hold.
    Sum held;
    /// The value when it was last settled. A limit needs a row only where the value turns back from it.
    std::optional<Sum> before;
    std::array<bool, 2> has_fallen{};  ///< Each way, since `before`.
    std::array<bool, 2> is_unchecked{};
  };
  struct Start {
    double time;
    std::optional<std::size_t> due;  ///< The point at which a step of fixed duration has ended.
    Sum count;
  };
  /// The steps of an action that may be running.
  struct Run {
    Sum running;
    std::vector<Start> starts;
  };
  /// A flow in the present slot: whether it runs, and for how long.
  struct Stream {
    const Flow* flow;
    Sum gate;
    Sum time;
  };

  lp::MixedProgram& program() { return encoding_.program; }
  Sum shortened(const Sum& sum) { return is_flat_ ? sum : program().shortened(sum); }
  Sum* shortfall() { return penalty_ ? &encoding_.shortfall : nullptr; }

  std::optional<Sum> value_of(Variable variable) override {
    ++readings_;
    if (!task_.quantities[variable].is_given) return stocks_[variable].value + stocks_[variable].held;
    const double value = task_.epochs[epoch_].givens[variable];
    return std::isnan(value) ? std::nullopt : std::optional(Sum(value));
  }
  std::optional<Sum> read_non_linear(pddl::Operation operation, const Sum& left, const Sum& right) override {
    std::optional<Sum> result = slots::apply(program(), operation, left, right);
    is_linear_ &= result.has_value();
    return result;
  }
  bool is_two_valued(Variable fact) const override {
    return range_of(fact).least >= 0 && range_of(fact).most <= 1;
  }
  bool columns_have_values() const override { return true; }
  Residue read_either(const std::vector<Residue>& cases) override {
    Sum excess(-1);
    for (const Residue& each : cases) excess.add(truth_of(program(), each));
    if (excess.is_constant()) return {.is_false = excess.constant < 0};
    return {{{excess}}};
  }

  std::optional<std::size_t> due_of(const Decision& decision) const {
    const Action& action = task_.actions[decision.action];
    if (!action.duration || action.has_free_duration()) return std::nullopt;
    return std::max(decision.point + 1, grid_.point_at(grid_.times[decision.point] + action.duration->least));
  }

  void increase(Variable variable, const Sum& amount) {
    if (amount.is_zero()) return;
    ++readings_;
    Stock& stock = stocks_[variable];
    const Range& limits = task_.quantities[variable].range;
    if (!stock.before) {
      stock.before = std::isinf(limits.least) && std::isinf(limits.most) ? Sum() : stock.value;
      unsettled_.push_back(variable);
    }
    const Range range = program().range_of(amount);
    stock.has_fallen[0] |= range.least < 0;
    stock.has_fallen[1] |= range.most > 0;
    stock.value.add(amount);
  }

  /// A fact that is both added and deleted is added only when false, so that its count is its truth.
  Range range_of(Variable variable) const {
    const Quantity& quantity = task_.quantities[variable];
    const bool goes_both_ways = quantity.floors[0].level != HUGE_VAL && quantity.floors[1].level != HUGE_VAL;
    return is_fact(variable) && (goes_both_ways || quantity.is_opaque()) ? Range{0, 1} : quantity.range;
  }

  void keep_within(const Sum& value, const Range& range, std::array<bool, 2> ways) {
    program().constrain(value, {ways[0] ? range.least : -HUGE_VAL, ways[1] ? range.most : HUGE_VAL});
  }

  void settle() {
    for (const Variable variable : std::exchange(unsettled_, {})) {
      Stock& stock = stocks_[variable];
      const Quantity& quantity = task_.quantities[variable];
      const Range range = range_of(variable);
      const Sum before = std::exchange(stock.before, std::nullopt).value_or(Sum());
      const std::array<bool, 2> has_fallen = std::exchange(stock.has_fallen, {});
      const std::array<bool, 2> turns{stock.is_unchecked[0] && has_fallen[1],
                                      stock.is_unchecked[1] && has_fallen[0]};
      const bool is_limited = std::isfinite(quantity.range.least) || std::isfinite(quantity.range.most);
      if (quantity.is_read || quantity.is_held) {
        stock.value = shortened(stock.value);
        if (quantity.is_whole && std::isfinite(range.most - range.least)) program().lead_by(stock.value);
        quantity.is_held ? rehold_.push_back(variable) : program().constrain(stock.value, range);
        continue;
      }
      if (!is_limited) continue;
      for (const std::size_t way : {0U, 1U})
        stock.is_unchecked[way] = has_fallen[way] || (stock.is_unchecked[way] && !turns[way]);
      if (!turns[0] && !turns[1]) continue;
      const Sum kept = before.terms.size() > kLongestSum ? shortened(before) : before;
      keep_within(kept, range, turns);
      stock.value.add(before, -1).add(kept);
    }
  }

  Sum number_of(ExpressionId expression, const Sum& gate) {
    const std::optional<Sum> value = read(expression);
    if (!value) program().constrain(gate, {0, 0});
    return value.value_or(Sum());
  }

  void apply(const Snap& snap, const Sum& count) {
    if (count.is_zero()) return;
    std::vector<std::pair<Sum, Sum>> operands;
    for (const Change& change : snap.changes) {
      if (change.amount) continue;
      const Sum gate = product(program(), count, truth_of(program(), read(change.condition)));
      operands.emplace_back(gate, gate.is_zero() ? Sum() : number_of(change.value, gate));
    }
    auto next = operands.begin();
    for (const Change& change : snap.changes) {
      if (change.amount) {
        increase(change.target, *change.amount * count);
        continue;
      }
      const auto& [gate, operand] = *next++;
      const Sum old = stocks_[change.target].value;
      is_linear_ &= change.update == pddl::Update::increase || change.update == pddl::Update::assign;
      if (change.update != pddl::Update::assign) {
        increase(change.target, product(program(), gate, operand));
      } else if (!gate.is_zero()) {
        assign(change.target, product(program(), Sum(1) - gate, old) + product(program(), gate, operand),
               operand);
      }
    }
  }

  /// The value is the old one or the operand, which its terms do not show.
  void assign(Variable variable, const Sum& value, const Sum& operand) {
    const Range old = program().range_of(stocks_[variable].value);
    const Range other = program().range_of(operand);
    stocks_[variable].value = shortened(value);
    program().constrain(stocks_[variable].value,
                        {std::min(old.least, other.least), std::max(old.most, other.most)});
  }

  void happen(const Snap& snap, const Sum& count) {
    if (count.is_zero()) return;
    require(program(), read(snap.needs), count);
    apply(snap, count);
  }

  /// Whether it would use up what there is none of, and what only the end of a step brings.
  bool is_starved(const Snap& snap) {
    return std::ranges::any_of(snap.changes, [&](const Change& change) {
      const Sum& value = stocks_[change.target].value;
      return change.amount < 0 && value.is_constant() && !task_.quantities[change.target].rises_at_starts &&
             !task_.quantities[change.target].is_held &&
             value.constant + *change.amount < task_.quantities[change.target].range.least - 1e-9;
    });
  }

  Sum count_of(const Count& count, bool is_possible) {
    if (count.fixed) return Sum(*count.fixed);
    const double most = is_possible ? grid_.decisions[count.decision].most : 0;
    return encoding_.free.emplace_back(count.decision, program().add_column({0, most}, lp::Values::whole))
        .second;
  }

  void hold(const Action& action, const Sum& count) {
    for (const lp::Term& held : action.holds.terms) {
      stocks_[variable_of(held)].held.add(count, held.factor);
      rehold_.push_back(variable_of(held));
    }
  }

  void end(ActionId id, const Sum& count) {
    const Action& action = task_.actions[id];
    Run& run = runs_[id];
    happen(action.end, count);
    run.running.add(count, -1);
    hold(action, -1 * count);
  }

  void start(const Decision& decision, const Count& wanted) {
    const Action& action = task_.actions[decision.action];
    const Sum count = count_of(wanted, !is_starved(action.start));
    if (count.is_zero()) return;
    happen(action.start, count);
    const double time = grid_.times[decision.point];
    if (task_.cost_per_time > 0 && decision.most == 1)
      finishes_.push_back((time + action.duration.value_or(Range{0, 0}).least) * count);
    if (!action.duration) return;
    Run& run = runs_[decision.action];
    if (!action.has_free_duration()) program().lead_by(count);
    run.running.add(count);
    run.starts.push_back({time, due_of(decision), count});
    hold(action, count);
  }

  /// A step of free duration that started too lately to end is running, and one that runs did not start too
  /// long ago.
  void keep_duration(const Action& action, Run& run, double time, double next_time) {
    const Range allowed = action.duration.value_or(Range{});
    Sum young;
    Sum alive;
    for (const Start& each : run.starts) {
      if (time - each.time < std::max(allowed.least - kSameTime, kSameTime)) young.add(each.count);
      if (next_time - each.time <= allowed.most + kSameTime) alive.add(each.count);
    }
    program().constrain(run.running - young, {0, HUGE_VAL});
    if (!run.starts.empty() && next_time - run.starts.front().time > allowed.most + kSameTime)
      program().constrain(alive - run.running, {0, HUGE_VAL});
  }

  void settle_runs() {
    for (auto& [id, run] : runs_) {
      const Action& action = task_.actions[id];
      if (action.has_free_duration() && run.running.terms.size() > 1) {
        const Sum running = shortened(run.running);
        program().lead_by(running);
        hold(action, running - run.running);
        run.running = running;
      }
      if (action.has_free_duration() || !action.machine) program().constrain(run.running, {0, 1});
    }
    std::erase_if(runs_, [](const auto& each) { return each.second.running.is_zero(); });
  }

  void add_happenings(std::size_t point, std::span<const Count> counts) {
    for (auto& [id, run] : runs_) {
      for (; !run.starts.empty() && run.starts.front().due == point; run.starts.erase(run.starts.begin()))
        end(id, run.starts.front().count);
    }
    for (; !counts.empty() && grid_.decisions[counts.front().decision].is_end; counts = counts.subspan(1)) {
      const ActionId id = grid_.decisions[counts.front().decision].action;
      const Sum count = count_of(counts.front(), runs_.contains(id));
      if (!count.is_zero()) end(id, count);
    }
    while (epoch_ + 1 < task_.epochs.size() && task_.epochs[epoch_ + 1].time <= grid_.times[point])
      apply(task_.epochs[++epoch_].snap, Sum(1));
    for (const Count& count : counts) start(grid_.decisions[count.decision], count);
    settle_runs();
    settle();
    for (const Snap& event : task_.events) {
      apply(event, truth_of(program(), read(event.needs)));
      settle();
    }
    sort_unique(rehold_);
    for (const Variable variable : std::exchange(rehold_, {}))
      program().constrain(stocks_[variable].value + stocks_[variable].held, range_of(variable));
  }

  void add_invariants() {
    // Steps on one machine exclude each other, so one row serves them all.
    std::map<std::pair<ConditionId, std::size_t>, Sum> gates;
    for (const auto& [id, run] : runs_) {
      const Action& action = task_.actions[id];
      for (const ConditionId invariant : action.invariants)
        gates[{invariant, action.machine ? *action.machine : stocks_.size() + index(id)}].add(run.running);
    }
    for (const auto& [key, gate] : gates) require(program(), read(key.first), gate);
    for (const ConditionId id : task_.constraints) {
      const Residue constraint = read(id);
      if (constraint.is_whole) require(program(), constraint, Sum(1), shortfall());
    }
  }

  void add_capacities() {
    for (const ConditionId id : task_.capacities) {
      Residue capacity = read(id);
      if (capacity.is_true()) continue;
      double lack = 0;
      for (const Test& test : SymbolicReader(task_.formulas, task_.epochs[epoch_].givens).read(id).tests)
        lack = idle_shortfall(task_, test);
      if (lack == 0) {
        require(program(), capacity, Sum(1));
        continue;
      }
      for (const Variable variable : variables_in(task_.formulas, id))
        program().constrain(stocks_[variable].held, {0, 0});
    }
  }

  void add_stream(const Flow& flow, const Sum& running, const Sum& time, double length,
                  std::vector<Stream>& streams) {
    const Residue guard = read(flow.guard);
    if (guard.is_false) return;
    Stream stream{&flow, running, time};
    if (!guard.is_true()) {
      if (running.is_constant() && add_hinge(flow, guard, time.constant)) return;
      stream.gate = product(program(), running, truth_of(program(), guard));
      stream.time = length * stream.gate;
    }
    if (!flow.stops.empty() && flow.rates.size() > 1) {
      // It may stop anywhere, and the range of the variable makes it stop in time.
      const Sum part = program().add_column({0, length});
      program().constrain(stream.time - part, {0, HUGE_VAL});
      stream.time = part;
    }
    streams.push_back(std::move(stream));
  }

  /// A cost that accrues by as much as a test holds needs no indicator, since less of it is better.
  bool add_hinge(const Flow& flow, const Residue& guard, double time) {
    if (!guard.is_whole || guard.tests.size() != 1 || flow.rates.size() != 1) return false;
    const Variable target = ground::variable_of(flow.rates.front().target);
    const Sum& excess = guard.tests.front().excess;
    const std::optional<Sum> rate = read(flow.rates.front().value);
    const double ratio = rate && !rate->is_constant() ? ratio_of(*rate, excess).value_or(0) : 0;
    if (task_.quantities[target].is_read || ratio * task_.cost.factor_of(column_of(target)) <= 0)
      return false;
    const Sum part = program().add_column({0, std::max(0.0, program().range_of(excess).most)});
    program().constrain(part - excess, {0, HUGE_VAL});
    hinges_.emplace_back(target, ratio * time * part);
    return true;
  }

  std::vector<Stream> streams_in(double time, double length) {
    std::vector<Stream> streams;
    for (const auto& [id, run] : runs_) {
      const Action& action = task_.actions[id];
      if (action.flows.empty()) continue;
      Sum runs_for = length * run.running;
      for (const Start& each : run.starts) {
        if (each.due)
          runs_for.add(each.count,
                       std::min(0.0, each.time + action.duration.value_or(Range{}).least - time - length));
      }
      for (const Flow& flow : action.flows) add_stream(flow, run.running, runs_for, length, streams);
    }
    for (const Flow& process : task_.processes) add_stream(process, Sum(1), Sum(length), length, streams);
    return streams;
  }

  std::map<Variable, Sum> changes_by(const std::vector<Stream>& streams, double length) {
    std::map<Variable, Sum> changes;
    for (const Stream& stream : streams) {
      if (stream.gate.is_zero()) continue;
      for (const ground::Rate& rate : stream.flow->rates) {
        const Sum value = number_of(rate.value, stream.gate);
        Sum& change = changes[ground::variable_of(rate.target)];
        value.is_constant() ? change.add(stream.time, value.constant)
                            : change.add(product(program(), stream.gate, value), length);
      }
    }
    return changes;
  }

  /// Where one process alone stops at the end of a range, the value is cut off there.
  void saturate(const Flow& flow) {
    const Variable variable = ground::variable_of(flow.rates.front().target);
    Sum& value = stocks_[variable].value;
    const Range limits = task_.quantities[variable].range;
    const bool rises = task_.range_of(flow.rates.front().value).most > 0;
    const Range reach = program().range_of(value);
    if (rises ? reach.most <= limits.most : reach.least >= limits.least) return;
    const Sum cut = program().add_column({std::clamp(reach.least, limits.least, limits.most),
                                          std::clamp(reach.most, limits.least, limits.most)});
    program().constrain(rises ? value - cut : cut - value, {0, HUGE_VAL});
    value = cut;
    stocks_[variable].is_unchecked = {};
  }

  void add_flows(double time, double length) {
    const std::vector<Stream> streams = streams_in(time, length);
    std::map<Variable, Sum> changes = changes_by(streams, length);
    if (has_curves_) {
      // The midpoint rule.
      for (const auto& [variable, change] : changes) stocks_[variable].value.add(change, 0.5);
      std::map<Variable, Sum> better = changes_by(streams, length);
      for (const auto& [variable, change] : changes) stocks_[variable].value.add(change, -0.5);
      changes = std::move(better);
    }
    for (const auto& [variable, change] : changes) increase(variable, change);
    for (const auto& [variable, change] : std::exchange(hinges_, {})) increase(variable, change);
    for (const Stream& stream : streams) {
      if (!stream.flow->stops.empty() && stream.flow->rates.size() == 1) saturate(*stream.flow);
    }
    settle();
  }

  void add_slot(std::size_t from, std::size_t to) {
    const double time = grid_.times[from];
    for (auto& [id, run] : runs_) {
      if (task_.actions[id].has_free_duration()) keep_duration(task_.actions[id], run, time, grid_.times[to]);
    }
    add_capacities();
    add_invariants();
    add_flows(time, grid_.times[to] - time);
    for (const auto& [variable, ranges] : grid_.leaks)
      program().constrain(stocks_[variable].value, ranges[to]);
    add_invariants();
  }

  void add_goal() {
    for (const auto& [id, run] : runs_) program().constrain(run.running, {0, 0});
    for (Variable variable = 0; variable < stocks_.size(); ++variable)
      keep_within(stocks_[variable].value, range_of(variable), stocks_[variable].is_unchecked);
    for (const ConditionId id : task_.goal) require(program(), read(id), Sum(1), shortfall());
    Sum cost(task_.cost.constant);
    for (const lp::Term& term : task_.cost.terms) cost.add(stocks_[variable_of(term)].value, term.factor);
    for (const Preference& preference : task_.preferences) {
      const Residue kept = read(preference.kept);
      const Sum is_kept =
          kept.tests.empty() ? truth_of(program(), kept) : program().add_column({0, 1}, lp::Values::whole);
      require(program(), kept, is_kept);
      cost.add(Sum(1) - is_kept, preference.price);
    }
    if (task_.cost_per_time > 0) {
      const Sum end_time = program().add_column({task_.earliest_end, grid_.shape.horizon});
      for (const Sum& finish : finishes_) program().constrain(end_time - finish, {0, HUGE_VAL});
      cost.add(end_time, task_.cost_per_time);
    }
    program().cost = cost + penalty_.value_or(0) * encoding_.shortfall;
  }

  const Task& task_;
  const Grid& grid_;
  std::optional<double> penalty_;
  bool is_flat_;
  bool has_crossings_ = false;  ///< What flows can start or stop something.
  bool has_curves_ = false;     ///< A rate depends on what flows.
  bool is_linear_ = true;
  std::size_t epoch_ = 0;
  std::vector<Stock> stocks_;  ///< By variable.
  std::vector<Variable> unsettled_;
  std::vector<Variable> rehold_;  ///< Held variables that may have changed at this point.
  std::map<ActionId, Run> runs_;
  std::vector<std::pair<Variable, Sum>> hinges_;
  std::vector<Sum> finishes_;
  Work readings_ = 0;
  Encoding encoding_;
};

}  // namespace

std::optional<Encoding> encode(const Task& task, const Grid& grid, const Choices& choices,
                               std::span<const DecisionId> free, std::optional<double> penalty, Work& work) {
  return Encoder(task, grid, penalty, false).run(choices, free, work);
}

std::optional<Encoding> encode_flat(const Task& task, const Grid& grid, Work& work) {
  return Encoder(task, grid, std::nullopt, true)
      .run(Choices(grid.decisions.size()), grid.all_decisions(), work);
}

}  // namespace skua::slots
