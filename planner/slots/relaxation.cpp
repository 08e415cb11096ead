#include "planner/slots/relaxation.h"

#include <algorithm>
#include <map>

#include "planner/pddl/interval.h"
#include "planner/slots/limits.h"
#include "support/ranges.h"

namespace skua::slots {
namespace {

/// Of pairs of an action and a slot in which it may start.
constexpr std::size_t kFewPairs = 1000;
constexpr std::size_t kMostPairs = 3000;
/// Of rows and columns together. The simplex takes seconds on more, so only the coarsest slots may have more.
constexpr std::size_t kMostLines = 13'000;
constexpr Range kNotNegative{0, HUGE_VAL};

/// The epochs at which slots begin. A given fact that only a few actions test need not begin one: they are
/// then taken to be possible in all of any slot in which they are possible at all. Of the changes of given
/// numbers, one in `stride` begins a slot.
std::vector<std::size_t> first_epochs(const Task& task, std::size_t least_readers, std::size_t stride) {
  std::vector<std::size_t> readers(task.quantities.size());
  const auto note = [&](std::span<const ConditionId> conditions, std::size_t weight) {
    for (const ConditionId id : conditions) {
      for (const Variable variable : variables_in(task.formulas, id)) readers[variable] += weight;
    }
  };
  for (const Action& action : task.actions) {
    for (const auto* conditions : {&action.start.needs, &action.end.needs, &action.invariants})
      note(*conditions, 1);
  }
  Task::for_each_flow(task, [&](const Flow& flow) { note(flow.guard, least_readers); });
  Task::for_each_snap(task, [&](const Snap& snap) {
    for (const Change& change : snap.changes) note({&change.condition, 1}, least_readers);
  });
  for (const auto* conditions : {&task.constraints, &task.capacities, &task.goal})
    note(*conditions, least_readers);
  std::vector<std::size_t> firsts{0};
  std::size_t changes = 0;
  for (std::size_t i = 1; i < task.epochs.size(); ++i) {
    bool matters = !task.epochs[i].snap.changes.empty();
    bool changes_a_number = false;
    for (Variable variable = 0; variable < readers.size(); ++variable) {
      const double value = task.epochs[i].givens[variable];
      if (std::isnan(value) || value == task.epochs[i - 1].givens[variable]) continue;
      changes_a_number |= !is_fact(variable);
      matters |= is_fact(variable) && readers[variable] >= least_readers;
    }
    if (!matters && !(changes_a_number && ++changes == stride)) continue;
    firsts.push_back(i);
    changes = 0;
  }
  return firsts;
}

struct Slot {
  struct Room {
    bool to_start = false;
    bool to_run = false;
    bool to_end = false;
  };
  const Epoch* epoch;
  double end;
  IdVector<ActionId, Room> rooms;
  std::vector<double> givens;         ///< Not a number for one that changes within the slot.
  std::map<Variable, Range> hulls{};  ///< Of those.

  void cover(const Epoch& later) {
    for (Variable variable = 0; variable < givens.size(); ++variable) {
      const double first = epoch->givens[variable];
      const double value = later.givens[variable];
      if (std::isnan(first) || value == first) continue;
      Range& hull = hulls.try_emplace(variable, Range{first, first}).first->second;
      hull = {std::min(hull.least, value), std::max(hull.most, value)};
      givens[variable] = pddl::kUndefined;
    }
  }
};

std::vector<Slot> slots_of(const Task& task, std::size_t least_readers, std::size_t stride,
                           const Budget& budget) {
  const std::vector<std::size_t> firsts = first_epochs(task, least_readers, stride);
  std::vector<Slot> slots;
  for (std::size_t i = 0; i < task.epochs.size(); ++i) {
    budget.check();
    if (std::ranges::binary_search(firsts, i)) {
      if (!slots.empty()) slots.back().end = task.epochs[i].time;
      slots.push_back({&task.epochs[i], HUGE_VAL, IdVector<ActionId, Slot::Room>(task.actions.size()),
                       task.epochs[i].givens});
    }
    slots.back().cover(task.epochs[i]);
    SymbolicReader reader(task.formulas, task.epochs[i].givens);
    for (const ActionId id : task.actions.ids()) {
      const Action& action = task.actions[id];
      Slot::Room& room = slots.back().rooms[id];
      const bool may_run = !reader.read(action.invariants).is_false;
      room.to_run |= may_run;
      room.to_start |= (may_run || action.duration.value_or(kNotNegative).least <= kDurationLeeway) &&
                       !reader.read(action.start.needs).is_false;
      room.to_end |= !reader.read(action.end.needs).is_false;
    }
  }
  return slots;
}

std::size_t pairs_in(const std::vector<Slot>& slots) {
  std::size_t pairs = 0;
  for (const Slot& slot : slots)
    pairs += static_cast<std::size_t>(std::ranges::count(slot.rooms, true, &Slot::Room::to_start));
  return pairs;
}

class Relaxer {
 public:
  Relaxer(const Task& task, std::vector<Slot> slots)
      : task_(task),
        slots_(std::move(slots)),
        tracks_(task.quantities.size()),
        courses_(task.actions.size()) {
    std::vector<double> times{0};
    for (const Epoch& epoch : std::span(task.epochs).subspan(1)) times.push_back(epoch.time);
    times.push_back(HUGE_VAL);
    for (Variable variable = 0; variable < tracks_.size(); ++variable) {
      const Quantity& quantity = task.quantities[variable];
      if (quantity.is_given || quantity.is_opaque()) continue;
      tracks_[variable].value = Sum(quantity.initial);
      if (quantity.flows)
        tracks_[variable].ranges =
            ranges_over_time(task, variable, times, quantity.is_judged ? task.earliest_end : HUGE_VAL);
      followed_.push_back(variable);
    }
    find_averaged();
  }

  std::optional<lp::MixedProgram> run(const Budget& budget) && {
    for (slot_ = 0; slot_ < slots_.size(); ++slot_) {
      budget.check();
      add_slot();
    }
    SymbolicReader reader(task_.formulas, task_.constants);
    for (const Test& test : reader.read(task_.goal).tests) require(test, &Track::whole);
    for (const Preference& preference : task_.preferences)
      add_preference(reader.read(preference.kept), preference.price);
    const std::optional<Sum> saved = upper_estimate(-1 * task_.cost, &Track::whole);
    if (!saved) return std::nullopt;
    program_.cost.add(*saved, -1).constant += task_.cost_per_time * task_.earliest_end;
    return std::move(program_);
  }

 private:
  /// A variable in the present slot.
  struct Track {
    Sum value;                 ///< So far, without what running steps hold.
    std::optional<Sum> whole;  ///< At the end of the slot.
    std::optional<Sum> mean;
    Sum held;
    bool is_averaged = false;
    bool has_changed = false;
    std::vector<Range> ranges;
  };
  struct Course {
    Sum running;
    Sum above_shortest;  ///< How long it has run, less the shortest duration for each end.
    Sum below_longest;
    Sum starts;
  };
  using View = std::optional<Sum> Track::*;

  const Slot& slot() const { return slots_[slot_]; }
  double length() const { return slot().end - slot().epoch->time; }
  std::size_t next_epoch() const {
    return is_last() ? task_.epochs.size()
                     : static_cast<std::size_t>(slots_[slot_ + 1].epoch - task_.epochs.data());
  }
  bool is_last() const { return slot_ + 1 == slots_.size(); }
  bool is_sure() const { return slot().end <= task_.earliest_end; }

  bool moves_a_mean(const Snap& snap) const {
    return std::ranges::any_of(snap.changes,
                               [&](const Change& change) { return tracks_[change.target].is_averaged; });
  }

  /// Means are kept for what flows and constraints read, and for what changes along with that.
  void find_averaged() {
    for (const Variable variable : followed_)
      tracks_[variable].is_averaged = task_.quantities[variable].is_held;
    std::vector<Variable> read;
    for (const ConditionId id : task_.constraints) append(read, variables_in(task_.formulas, id));
    Task::for_each_flow(task_, [&](const Flow& flow) {
      for (const ConditionId id : flow.guard) append(read, variables_in(task_.formulas, id));
      for (const ground::Rate& rate : flow.rates) {
        for (const ground::FluentId fluent : task_.formulas.fluents_in(rate.value))
          read.push_back(ground::variable_of(fluent));
      }
    });
    for (const Variable variable : read) tracks_[variable].is_averaged = !task_.quantities[variable].flows;
    Task::for_each_snap(task_, [&](const Snap& snap) {
      if (!moves_a_mean(snap)) return;
      for (const Change& change : snap.changes) read.push_back(change.target);
    });
    for (const Variable variable : read)
      tracks_[variable].is_averaged = !task_.quantities[variable].flows &&
                                      !task_.quantities[variable].is_opaque() &&
                                      !task_.quantities[variable].is_given;
  }

  /// A sum over the program's columns that is at least this one over the variables.
  std::optional<Sum> upper_estimate(const Sum& sum, View view) const {
    Sum estimate(sum.constant);
    for (const lp::Term& term : sum.terms) {
      const Quantity& quantity = task_.quantities[variable_of(term)];
      const std::optional<Sum>& value = tracks_[variable_of(term)].*view;
      if (!value || (term.factor > 0 ? quantity.may_undercount : quantity.may_overcount)) return std::nullopt;
      estimate.add(*value, term.factor);
    }
    return estimate;
  }

  void require(const Test& test, View view, double shortfall = 0) {
    if (const std::optional<Sum> excess = upper_estimate(test.excess, view))
      program_.constrain(*excess, {-shortfall - 2 * test.tolerance, HUGE_VAL});
  }

  /// Adds an amount within the range for each unit of the count.
  void add_between(Variable variable, const Sum& count, Range range) {
    Track& track = tracks_[variable];
    if (count.is_zero() || task_.quantities[variable].is_opaque()) return;
    track.has_changed = true;
    if (range.least == range.most) {
      track.value.add(count, range.least);
      return;
    }
    const Sum total = program_.add_column({});
    if (std::isfinite(range.least)) program_.constrain(total - range.least * count, kNotNegative);
    if (std::isfinite(range.most)) program_.constrain(range.most * count - total, kNotNegative);
    track.value.add(total);
  }

  Range range_of(SymbolicReader& reader, ExpressionId expression) const {
    const std::optional<Sum> value = reader.read(expression);
    if (!value) return range_by_parts(reader, expression);
    Range range{value->constant, value->constant};
    for (const lp::Term& term : value->terms) {
      const Quantity& quantity = task_.quantities[variable_of(term)];
      const auto hull = slot().hulls.find(variable_of(term));
      const Range allowed = hull != slot().hulls.end() ? hull->second : quantity.allowed;
      const double low = term.factor * (allowed.least - quantity.tolerance);
      const double high = term.factor * (allowed.most + quantity.tolerance);
      range = {range.least + std::min(low, high), range.most + std::max(low, high)};
    }
    return range;
  }

  /// What is not linear may still have parts that this slot fixes, as a segment of a table does.
  Range range_by_parts(SymbolicReader& reader, ExpressionId expression) const {
    const Range anywhere = task_.range_of(expression);
    const ground::Expression& part = task_.formulas[expression];
    if (part.kind != ground::Expression::Kind::operation) return anywhere;
    const Range left = range_of(reader, part.left);
    const Range right = part.right == part.left ? left : range_of(reader, part.right);
    const pddl::Interval here =
        pddl::apply(part.operation, {left.least, left.most}, {right.least, right.most})
            .intersection({anywhere.least, anywhere.most});
    return here.empty() ? anywhere : Range{here.low, here.high};
  }

  /// A strict guard may fix the sign of a rate.
  Range range_under(const Residue& guard, SymbolicReader& reader, ExpressionId rate) const {
    Range range = range_of(reader, rate);
    const std::optional<Sum> value = reader.read(rate);
    for (const Test& test : guard.tests) {
      const double ratio =
          test.is_strict && value && !value->is_constant() ? ratio_of(*value, test.excess).value_or(0) : 0;
      if (ratio > 0) range.least = std::clamp(0.0, range.least, range.most);
      if (ratio < 0) range.most = std::clamp(0.0, range.least, range.most);
    }
    return range;
  }

  /// `share` adds up, over the times that it happens, how much of the slot is then left.
  void apply(SymbolicReader& reader, const Snap& snap, const Sum& count,
             std::optional<Sum> share = std::nullopt) {
    if (count.is_zero()) return;
    if (!share && !is_last() && moves_a_mean(snap)) {
      share = program_.add_column(kNotNegative);
      program_.constrain(count - *share, kNotNegative);
    }
    for (const Change& change : snap.changes) {
      const Residue condition = reader.read(change.condition);
      if (condition.is_false) continue;
      // Within one instant, a value may pass through what a constraint forbids.
      const std::optional<Sum> amount = reader.read(change.value);
      Range range = amount && amount->is_constant() ? Range{amount->constant, amount->constant}
                                                    : task_.range_of(change.value);
      if (!condition.is_true()) range = {std::min(range.least, 0.0), std::max(range.most, 0.0)};
      add_between(change.target, count, range);
      std::optional<Sum>& mean = tracks_[change.target].mean;
      if (mean && share && range.least == range.most) {
        mean->add(*share, range.least);
      } else {
        mean.reset();
      }
    }
  }

  void add_durations(const Range& duration, Course& course, const Sum& starts, const Sum& ends,
                     const Sum& time) {
    if (duration.least > kDurationLeeway) {
      course.above_shortest.add(time).add(ends, kDurationLeeway - duration.least);
      course.above_shortest = program_.shortened(course.above_shortest);
      program_.constrain(course.above_shortest, kNotNegative);
    }
    if (std::isinf(duration.most)) return;
    course.below_longest.add(starts, duration.most + kDurationLeeway).add(time, -1);
    course.below_longest = program_.shortened(course.below_longest);
    program_.constrain(course.below_longest, kNotNegative);
  }

  /// Returns how long it runs.
  Sum add_steps(SymbolicReader& reader, ActionId id) {
    const Action& action = task_.actions[id];
    const Slot::Room& room = slot().rooms[id];
    Course& course = courses_[id];
    const Sum starts = room.to_start ? program_.add_column(kNotNegative, lp::Values::whole) : Sum();
    course.starts.add(starts);
    apply(reader, action.start, starts);
    const Sum present = course.running + starts;
    if (!action.duration || present.is_zero()) return {};
    const Sum before = std::exchange(
        course.running,
        room.to_run && !is_last() ? program_.add_column(kNotNegative, lp::Values::whole) : Sum());
    const Sum ends = present - course.running;
    program_.constrain(ends, {0, room.to_end ? HUGE_VAL : 0});
    apply(reader, action.end, ends);
    Sum time = room.to_run ? program_.add_column(kNotNegative) : Sum();
    if (room.to_run && !is_last()) {
      program_.constrain(length() * present - time, kNotNegative);
      program_.constrain(time - length() * (before - ends), kNotNegative);
    }
    add_durations(*action.duration, course, starts, ends, time);
    if (course.running.is_zero()) course.above_shortest = course.below_longest = Sum();
    for (const lp::Term& held : action.holds.terms) {
      Track& track = tracks_[variable_of(held)];
      track.held.add(course.running, held.factor);
      if (track.mean) track.mean->add(time, held.factor / length());
    }
    return time;
  }

  /// How long a process runs, of the time for which the world does.
  Sum time_of(const Flow& process, const Residue& guard, const Sum& alive) {
    if (guard.is_true() && process.stops.empty()) return alive;
    bool is_known = guard.is_whole && process.stops.empty() && !is_last();
    Sum time = program_.add_column(kNotNegative);
    program_.constrain(alive - time, kNotNegative);
    Sum least = alive;
    for (const Test& test : guard.tests) {
      // The excess of a literal is 0 while it holds, and else -1.
      const bool is_literal =
          test.excess.terms.size() == 1 && is_fact(variable_of(test.excess.terms.front()));
      const std::optional<Sum> most = is_literal ? upper_estimate(test.excess, &Track::mean) : std::nullopt;
      const std::optional<Sum> lack =
          is_literal ? upper_estimate(-1 * test.excess, &Track::mean) : std::nullopt;
      if (most) program_.constrain(length() * (*most + Sum(1)) - time, kNotNegative);
      if (lack) least.add(*lack, -length());
      is_known &= lack.has_value();
    }
    if (is_known) program_.constrain(time - least, kNotNegative);
    return time;
  }

  /// A rate that is linear in what steps switch is known by their means, if it runs all the while. So is the
  /// least that it adds if it runs whenever it is positive.
  bool add_by_mean(SymbolicReader& reader, const Flow& process, const Residue& guard,
                   const ground::Rate& rate) {
    const std::optional<Sum> value = reader.read(rate.value);
    if (!value || value->is_constant() || !guard.is_whole || !process.stops.empty() || guard.tests.size() > 1)
      return false;
    const std::optional<Sum> mean = upper_estimate(*value, &Track::mean);
    if (!mean || !upper_estimate(-1 * *value, &Track::mean)) return false;
    const Variable target = ground::variable_of(rate.target);
    if (guard.tests.empty()) {
      add_between(target, *mean, {length(), length()});
      return true;
    }
    const Test& test = guard.tests.front();
    const std::optional<double> ratio = ratio_of(*value, test.excess);
    if (!ratio) return false;
    const Sum excess = program_.add_column({-2 * test.tolerance, HUGE_VAL});
    program_.constrain(excess - 1 / *ratio * *mean, {-2 * test.tolerance, HUGE_VAL});
    add_between(target, excess, {*ratio * length(), *ratio * length()});
    return true;
  }

  void add_process(SymbolicReader& reader, const Flow& process) {
    const Residue guard = reader.read(process.guard);
    if (guard.is_false) return;
    for (const ground::Rate& rate : process.rates) {
      // What is not judged is followed as if the plan never ended.
      const Variable target = ground::variable_of(rate.target);
      const bool is_alive = !is_last() && (is_sure() || !task_.quantities[target].is_judged);
      if (is_alive && add_by_mean(reader, process, guard, rate)) continue;
      const auto [time, is_new] = times_.try_emplace({process.guard, process.stops, is_alive});
      if (is_new) time->second = time_of(process, guard, is_alive ? Sum(length()) : alive_);
      add_between(target, time->second, range_under(guard, reader, rate.value));
    }
  }

  void add_flows(SymbolicReader& reader, const Action& action, const Sum& time) {
    for (const Flow& flow : action.flows) {
      const Residue guard = reader.read(flow.guard);
      if (guard.is_false) continue;
      const Sum part = guard.is_true() && flow.stops.empty() ? time : program_.add_column(kNotNegative);
      program_.constrain(time - part, kNotNegative);
      for (const ground::Rate& rate : flow.rates)
        add_between(ground::variable_of(rate.target), part, range_of(reader, rate.value));
    }
  }

  void close(Variable variable) {
    Track& track = tracks_[variable];
    const Quantity& quantity = task_.quantities[variable];
    Range range = quantity.flows ? track.ranges[next_epoch()] : quantity.range;
    range = {range.least - quantity.tolerance, range.most + quantity.tolerance};
    const bool is_limited = std::isfinite(range.least) || std::isfinite(range.most);
    if (std::exchange(track.has_changed, false) && (is_limited || quantity.is_read))
      track.value = program_.shortened(track.value);
    track.whole = track.value + track.held;
    program_.constrain(*track.whole, range);
    if (track.mean) program_.constrain(*track.mean, range);
  }

  bool reads_timed_effects(ConditionId id) const {
    return std::ranges::any_of(variables_in(task_.formulas, id), [&](Variable variable) {
      return task_.quantities[variable].is_given && task_.quantities[variable].is_varying;
    });
  }

  /// With each given that changes within the slot at its most favourable.
  std::vector<Test> tests_of(SymbolicReader& reader, ConditionId id) const {
    std::vector<Test> tests = reader.read(id).tests;
    for (Test& test : tests) {
      for (const auto& [variable, hull] : slot().hulls) {
        const double factor = test.excess.factor_of(column_of(variable));
        test.excess.add(Sum(factor > 0 ? hull.most : hull.least) - Sum(column_of(variable)), factor);
      }
    }
    return tests;
  }

  void add_constraints(SymbolicReader& reader) {
    for (const View view : {&Track::whole, &Track::mean}) {
      for (const ConditionId id : task_.constraints) {
        // After the end of the plan the state stands still, whatever the timed effects would ask.
        if (!is_sure() && reads_timed_effects(id)) continue;
        for (const Test& test : tests_of(reader, id)) require(test, view);
      }
      for (const ConditionId id : task_.capacities) {
        for (const Test& test : tests_of(reader, id)) require(test, view, idle_shortfall(task_, test));
      }
    }
  }

  /// Whether no plan has two steps of it, since each uses up most of something that nothing gives back.
  bool is_once_only(const Action& action) const {
    return std::ranges::any_of(action.start.changes, [&](const Change& change) {
      const Quantity& quantity = task_.quantities[change.target];
      return change.amount && std::ranges::count(action.start.changes, change.target, &Change::target) == 1 &&
             never_moves(change.target, *change.amount < 0) &&
             quantity.range.most - quantity.range.least + quantity.tolerance < 2 * std::abs(*change.amount);
    });
  }

  bool never_moves(Variable variable, bool upwards) const {
    const Quantity& quantity = task_.quantities[variable];
    const Floor& floor = quantity.floors[upwards ? 1 : 0];
    return !quantity.is_given && !quantity.is_opaque() && !quantity.is_held && !floor.leaks &&
           floor.level == HUGE_VAL;
  }

  /// A need that stays true once it is, holds from the slot of the step on.
  void add_lasting_needs(ActionId id) {
    const Action& action = task_.actions[id];
    if (!slot().rooms[id].to_start || !is_once_only(action)) return;
    for (const Test& test : SymbolicReader(task_.formulas, task_.constants).read(action.start.needs).tests) {
      const auto only_helps = [&](const lp::Term& term) {
        return never_moves(variable_of(term), term.factor < 0);
      };
      const std::optional<Sum> excess = upper_estimate(test.excess, &Track::whole);
      if (!excess || !std::ranges::all_of(test.excess.terms, only_helps)) continue;
      Sum& starts = courses_[id].starts = program_.shortened(courses_[id].starts);
      program_.constrain(*excess + idle_shortfall(task_, test) * (Sum(1) - starts),
                         {-2 * test.tolerance, HUGE_VAL});
    }
  }

  void add_slot() {
    SymbolicReader reader(task_.formulas, slot().givens);
    for (const Variable variable : followed_) {
      Track& track = tracks_[variable];
      track.held = {};
      track.mean =
          track.is_averaged && !is_last() && length() > 0 ? std::optional(track.value) : std::nullopt;
    }
    if (!slot().epoch->snap.changes.empty()) {
      const Sum happens =
          slot().epoch->time < task_.earliest_end ? Sum(1) : program_.add_column({0, 1}, lp::Values::whole);
      apply(reader, slot().epoch->snap, happens, happens);
    }
    for (const ActionId id : task_.actions.ids()) {
      const Sum time = add_steps(reader, id);
      if (!time.is_zero()) add_flows(reader, task_.actions[id], time);
    }
    times_.clear();
    alive_ = is_sure() ? Sum(length()) : program_.add_column({0, length()});
    for (const Flow& process : task_.processes) add_process(reader, process);
    for (const Variable variable : followed_) close(variable);
    if (length() > 0) add_constraints(reader);
    for (const ActionId id : task_.actions.ids()) add_lasting_needs(id);
  }

  void add_preference(const Residue& kept, double price) {
    const Sum violated = program_.add_column({kept.is_false ? 1.0 : 0.0, 1}, lp::Values::whole);
    program_.cost.add(violated, price);
    for (const Test& test : kept.tests) {
      const std::optional<Sum> excess = upper_estimate(test.excess, &Track::whole);
      const double least = excess ? program_.range_of(*excess).least : -HUGE_VAL;
      if (excess && std::isfinite(least) && least < 0)
        program_.constrain(*excess - least * violated, {-2 * test.tolerance, HUGE_VAL});
    }
  }

  const Task& task_;
  std::vector<Slot> slots_;
  std::size_t slot_ = 0;
  std::vector<Track> tracks_;  ///< By variable.
  std::vector<Variable> followed_;
  IdVector<ActionId, Course> courses_;
  Sum alive_;  ///< How long the plan lasts in the slot.
  /// Processes with one guard run for the same time.
  std::map<std::tuple<std::vector<ConditionId>, std::vector<ConditionId>, bool>, Sum> times_;
  lp::MixedProgram program_;
};

}  // namespace

std::optional<lp::MixedProgram> relaxation_of(const Task& task, const Budget& budget,
                                              std::size_t least_stride) {
  if (task.rounds_durations) return std::nullopt;
  const std::size_t many_readers = 2 + task.actions.size() / 8;
  const std::array<std::pair<std::size_t, std::size_t>, 7> coarsenings{{{1, 1},
                                                                        {2, 1},
                                                                        {many_readers, 1},
                                                                        {many_readers, 2},
                                                                        {many_readers, 3},
                                                                        {many_readers, 6},
                                                                        {many_readers, 24}}};
  for (const auto& [least_readers, stride] : coarsenings) {
    std::vector<Slot> slots = slots_of(task, least_readers, std::max(stride, least_stride), budget);
    if (pairs_in(slots) > (least_readers < many_readers ? kFewPairs : kMostPairs)) continue;
    std::optional<lp::MixedProgram> program = Relaxer(task, std::move(slots)).run(budget);
    const std::size_t most_lines = stride == coarsenings.back().second ? 2 * kMostLines : kMostLines;
    if (!program || program->rows.size() + program->columns.size() <= most_lines) return program;
  }
  return std::nullopt;
}

}  // namespace skua::slots
