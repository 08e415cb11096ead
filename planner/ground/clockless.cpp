#include "planner/ground/clockless.h"

#include <set>

#include <fmt/format.h>

#include "planner/ground/compression.h"
#include "planner/ground/duration_choices.h"
#include "planner/ground/regression.h"
#include "planner/ground/windows.h"
#include "support/ranges.h"

namespace skua::ground {
namespace {

/// How many instances of one ground action may run at once, when every action is split.
constexpr int kMostOverlaps = 3;

class ClocklessEncoder {
 public:
  ClocklessEncoder(Task& task, SnapPairs& pairs, Encoding encoding, const Budget& budget)
      : task_(task),
        formulas_(task.formulas),
        pairs_(pairs),
        splits_all_(encoding == Encoding::snaps),
        poller_(budget),
        finder_(task) {}

  void run() {
    WindowFinder windows(task_, pairs_);
    for (SnapPair& pair : pairs_.all) {
      windows.extract(pair.start.precondition, WindowNeed::When::at_start, pair.windows);
      windows.extract(pair.invariant, WindowNeed::When::over_all, pair.windows);
      windows.extract(pair.end.precondition, WindowNeed::When::at_end, pair.windows);
    }
    const std::vector<bool> splits = choose_splits(task_, pairs_, finder_, splits_all_);
    const std::size_t operators = task_.actions.size() + task_.timed.size() + splits.size() +
                                  static_cast<std::size_t>(std::ranges::count(splits, true));
    task_.actions.reserve(operators);
    task_.timings.reserve(operators);
    for (Operator& action : task_.actions) {
      Timing timing;
      windows.extract(action.precondition, WindowNeed::When::at_start, timing.windows);
      timing.at_start = finder_.of(action);
      action.timing = task_.timings.add(std::move(timing));
    }
    finder_.add(task_.goal, Touch::Mode::needs_true, task_.goal_touches);
    guard(task_.constraint);
    for (const bool is_split : splits) {
      poller_.tick();
      is_split ? add_split(pairs_.all.front()) : add_whole(pairs_.all.front());
      pairs_.all.pop_front();
    }
    add_timed_effects();
    require_long_envelopes();
    order_guarded_writes();
    task_.goal = formulas_.all(append_to(idle_, task_.goal));
    if (std::ranges::count(splits, false) > 0) task_.losses.report(Loss::compression);
    if (!idle_.empty()) task_.losses.report(Loss::self_overlap);
  }

 private:
  using Mode = Touch::Mode;
  using Part = Timing::Part;

  /// A split action whose start adds a fact that its end removes.
  struct Envelope {
    FactId running;
    double longest;
  };

  static std::vector<ConditionId> append_to(std::vector<ConditionId> parts, ConditionId last) {
    parts.push_back(last);
    return parts;
  }

  Timing timing_of(SnapPair& pair, Part part) const {
    Timing timing{.part = part, .at_start = finder_.of(pair.start), .at_end = finder_.of(pair.end)};
    for (const auto& [bounds, touches] :
         {std::pair(pair.at_start, &timing.at_start), std::pair(pair.at_end, &timing.at_end)}) {
      for (const std::optional<ExpressionId> bound : {bounds.shortest, bounds.longest}) {
        if (bound) finder_.add_reads(*bound, *touches);
      }
    }
    finder_.add(pair.invariant, Mode::holds_true, timing.at_start);
    finder_.add(pair.invariant, Mode::releases_true, timing.at_end);
    timing.end_footprint = std::move(pair.end.footprint);
    timing.windows = std::move(pair.windows);
    return timing;
  }

  void add(Operator&& op, Timing&& timing, const SnapPair::Bounds& bounds) {
    if (op.precondition == kFalse) return;
    timing.shortest = bounds.shortest;
    timing.longest = bounds.longest;
    op.timing = task_.timings.add(std::move(timing));
    task_.actions.add(std::move(op));
  }

  Effect duration_setting(ExpressionId duration) const {
    return {.updates = {{pairs_.duration, Update::assign, duration}}};
  }

  void put_duration(Operator& op, ExpressionId duration) {
    const Effect setting = duration_setting(duration);
    Regression substitution(formulas_, setting);
    op.precondition = substitution.of(op.precondition);
    substitution.rewrite(op.effects);
  }

  /// Adds the operator that begins the action; if it needs its duration, once for each that is worth trying.
  void add_opening(SnapPair& pair, Timing timing) {
    if (!pair.reads_duration) return add(std::move(pair.start), std::move(timing), pair.at_start);
    if (!choices_) choices_.emplace(formulas_, pairs_.duration);
    const auto [shortest, longest] = pair.at_start;
    if (!shortest || shortest != longest) task_.losses.report(Loss::sampled_durations);
    for (const ExpressionId duration : choices_->of(pair)) {
      Operator op = pair.start;
      put_duration(op, duration);
      std::vector<ConditionId> parts{op.precondition};
      if (duration != longest || duration != shortest)
        parts.push_back(formulas_.compare(Comparison::greater, duration, formulas_.constant(0)));
      if (shortest && duration != shortest)
        parts.push_back(formulas_.compare(Comparison::greater_equal, duration, *shortest));
      if (longest && duration != longest)
        parts.push_back(formulas_.compare(Comparison::less_equal, duration, *longest));
      op.precondition = formulas_.all(parts);
      add(std::move(op), Timing(timing), {duration, duration});
    }
  }

  void add_whole(SnapPair& pair) {
    Timing timing = timing_of(pair, Part::whole);
    compress(formulas_, pair);
    pair.invariant = kTrue;
    pair.end = {};
    add_opening(pair, std::move(timing));
  }

  void add_split(SnapPair& pair) {
    const Timing timing = timing_of(pair, Part::start);
    guard(pair.invariant);
    const Effect first = unconditional_effect(pair.start);
    Regression regression(formulas_, first);
    const bool may_overlap =
        splits_all_ && !pair.has_memories && regression.of(pair.start.precondition) != kFalse;
    // With this in the precondition, the heuristics know what the invariant asks for.
    if (task_.axioms.empty() && pair.start.effects.size() == (first.empty() ? 0 : 1))
      pair.start.precondition = formulas_.all({pair.start.precondition, regression.of(pair.invariant)});
    ConditionId others_run = kTrue;
    for (int copy = 0; copy < (may_overlap ? kMostOverlaps : 1); ++copy) {
      const FactId running = task_.facts.add(
          {{fmt::format("running {} {}", copy, pair.start.name), pair.start.arguments}, false});
      add_instance(pair, timing, running, others_run);
      others_run = formulas_.all({others_run, formulas_.literal(running, true)});
    }
  }

  void add_instance(SnapPair pair, Timing timing, FactId running, ConditionId allowed) {
    note_envelope(pair, running);
    timing.activity = static_cast<std::uint32_t>(idle_.size());
    idle_.push_back(formulas_.literal(running, false));
    pair.start.precondition = formulas_.all({pair.start.precondition, allowed, idle_.back()});
    pair.start.effects.push_back({.adds = {running}});
    Operator end = pair.end;
    static_cast<Instance&>(end) = pair.start;
    end.schema = pair.start.schema;
    end.precondition = formulas_.all({end.precondition, pair.invariant, formulas_.literal(running, true)});
    end.effects.push_back({.removes = {running}});
    timing.invariant = pair.invariant;
    if (pair.reads_duration) {
      const FluentId kept =
          task_.fluents.add({{"duration " + task_.facts[running].name, pair.start.arguments}, 0});
      pair.start.effects.push_back({.updates = {{kept, Update::assign, formulas_.fluent(pairs_.duration)}}});
      put_duration(end, formulas_.fluent(kept));
      const Effect setting = duration_setting(formulas_.fluent(kept));
      timing.invariant = Regression(formulas_, setting).of(timing.invariant);
      end.effects.push_back({.updates = {{kept, Update::assign, formulas_.constant(0)}}});
    }
    add(std::move(end), {.part = Part::end, .activity = timing.activity}, pair.at_end);
    add_opening(pair, std::move(timing));
  }

  /// Each becomes a move that can be made only in its turn.
  void add_timed_effects() {
    std::optional<FactId> turn;
    for (TimedOperator& timed : task_.timed) {
      Timing timing{.part = Part::timed, .at_start = finder_.of(timed)};
      if (!turn) turn = task_.facts.add({{"timed effect 0", {}}, true});
      timed.precondition = formulas_.literal(*turn, true);
      const FactId next =
          task_.facts.add({{fmt::format("timed effect {}", task_.timings.size() + 1), {}}, false});
      timed.effects.push_back({.adds = {next}, .removes = {*std::exchange(turn, next)}});
      const ExpressionId time = formulas_.constant(timed.time);
      add(std::move(static_cast<Operator&>(timed)), std::move(timing), {time, time});
    }
    task_.timed.clear();
  }

  void note_envelope(const SnapPair& pair, FactId running) {
    const std::vector<FactId> removed = unconditional_effect(pair.end).removes;
    const std::optional<double> longest =
        pair.at_start.longest ? formulas_.constant_value(*pair.at_start.longest) : std::nullopt;
    for (const FactId fact : unconditional_effect(pair.start).adds) {
      if (longest && std::ranges::count(removed, fact) > 0)
        envelopes_[variable_of(fact)].push_back({running, *longest});
    }
  }

  /// A fact that only envelopes provide can be an invariant only inside one that is long enough. Saying so in
  /// the precondition keeps a relaxed plan from relying on one that is too short.
  void require_long_envelopes() {
    if (envelopes_.empty()) return;
    std::map<Footprint::Variable, std::set<std::uint32_t>> adders;
    for (const Timing& timing : task_.timings) {
      for (const Touches* touches : {&timing.at_start, &timing.at_end}) {
        for (const auto& [variable, mode] : *touches) {
          if (mode == Mode::adds && envelopes_.contains(variable))
            adders[variable].insert(
                timing.part == Part::start && touches == &timing.at_start ? timing.activity : UINT32_MAX);
        }
      }
    }
    std::erase_if(envelopes_, [&](const auto& entry) {
      return adders[entry.first].size() != entry.second.size() ||
             task_.facts[FactId{entry.first / 2}].initially ||
             task_.facts[FactId{entry.first / 2}].openness != Openness::closed;
    });
    for (Operator& action : task_.actions) {
      const Timing& timing = task_.timings[*action.timing];
      const double shortest = timing.shortest ? formulas_.constant_value(*timing.shortest).value_or(0) : 0;
      for (const auto& [variable, mode] : timing.at_start) {
        if (mode == Mode::holds_true && envelopes_.contains(variable))
          require_envelope(action, variable, shortest);
      }
    }
  }

  void require_envelope(Operator& action, Footprint::Variable variable, double shortest) {
    const std::vector<ConditionId> needed = formulas_.conjuncts(action.precondition);
    if (std::ranges::count(needed, formulas_.literal(FactId{variable / 2}, true)) == 0) return;
    std::vector<ConditionId> long_enough;
    for (const Envelope& envelope : envelopes_[variable]) {
      if (envelope.longest >= shortest) long_enough.push_back(formulas_.literal(envelope.running, true));
    }
    if (long_enough.size() < envelopes_[variable].size())
      action.precondition = formulas_.all({action.precondition, formulas_.any(long_enough)});
  }

  /// Notes the variables of a condition that must last while they change.
  void guard(ConditionId lasting) {
    for (const ConditionId part : formulas_.conjuncts(lasting)) {
      Touches touches;
      finder_.add(part, Mode::needs_true, touches);
      if (touches.size() < 2) continue;  // A plain literal cannot change and still hold.
      const bool has_several =
          std::ranges::count(touches, touches.front().variable, &Touch::variable) < std::ssize(touches);
      for (const Touch& touch : touches) is_guarded_jointly_[touch.variable] |= has_several;
    }
  }

  /// The search checks such a condition after each change in turn, so the schedule must keep their order.
  void order_guarded_writes() {
    if (is_guarded_jointly_.empty()) return;
    const Footprint::Variable shared = variable_of(pairs_.duration);
    for (Timing& timing : task_.timings) {
      for (Touches* touches : {&timing.at_start, &timing.at_end}) {
        for (const Touch touch : Touches(*touches)) {
          const auto guarded = is_guarded_jointly_.find(touch.variable);
          if (!touch.writes() || guarded == is_guarded_jointly_.end()) continue;
          const Footprint::Variable variable = guarded->second ? shared : touch.variable;
          for (const Mode mode : {Mode::needs_true, Mode::needs_false, Mode::adds})
            touches->push_back({variable, mode});
        }
      }
    }
  }

  Task& task_;
  Formulas& formulas_;
  SnapPairs& pairs_;
  bool splits_all_;
  BudgetPoller poller_;
  TouchFinder finder_;
  std::optional<DurationChoices> choices_;
  std::vector<ConditionId> idle_;  ///< For each activity, that it is not running.
  std::map<Footprint::Variable, std::vector<Envelope>> envelopes_;
  std::map<Footprint::Variable, bool> is_guarded_jointly_;
};

}  // namespace

void encode_without_clocks(Task& task, SnapPairs pairs, Encoding encoding, const Budget& budget) {
  ClocklessEncoder(task, pairs, encoding, budget).run();
}

}  // namespace skua::ground
