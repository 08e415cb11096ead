#include "planner/refute/blame.h"

#include <set>

#include <fmt/format.h>

#include "planner/heuristics/linear.h"
#include "planner/refute/wording.h"
#include "support/ranges.h"

namespace skua::refute {
namespace {

using Round = Analysis::Round;

struct Timed {
  std::string text;
  TimeSet times;
  std::string ending{};  ///< Why its time is over, if an event ends it.
};

/// What can follow "holds".
std::string when_of(const TimeSet& times) {
  constexpr std::size_t kMostShown = 4;
  std::vector<std::string> texts;
  for (const Interval stretch : times.stretches()) {
    const std::string from = tidy(stretch.low);
    const std::string to = stretch.high < kForever ? tidy(stretch.high) : "";
    if (texts.size() == kMostShown) return fmt::format("only at some times until {}", tidy(times.last()));
    if (to.empty()) {
      texts.push_back(fmt::format("from {} on", from));
    } else if (from == to) {
      texts.push_back("at " + from);
    } else {
      texts.push_back(from == "0" ? "until " + to : fmt::format("from {} to {}", from, to));
    }
  }
  return "only " + listed(texts);
}

std::string when_of(const Timed& timed) {
  return when_of(timed.times) + timed.ending;
}

/// Two of them that never hold together, if there are such.
std::optional<std::string> clash_among(std::vector<Timed> all) {
  std::ranges::stable_sort(all, std::greater(), [](const Timed& each) { return each.times.first(); });
  for (const Timed& late : all) {
    for (const Timed& other : all) {
      if (late.times.empty() || other.times.empty() || !(late.times & other.times).empty()) continue;
      if (other.times.last() < late.times.first())
        return fmt::format("{} cannot hold before {}, and {} holds {}", late.text, tidy(late.times.first()),
                           other.text, when_of(other));
      return fmt::format("{} holds {}, and {} {}", late.text, when_of(late), other.text, when_of(other));
    }
  }
  return std::nullopt;
}

class Blame {
 public:
  explicit Blame(const Analysis& analysis)
      : analysis_(analysis), task_(analysis.question.task), formulas_(task_.formulas()) {}

  std::string run() {
    for (const Goal& goal : analysis_.question.goals) {
      if (analysis_.is_hopeless(goal)) return against(goal);
    }
    std::vector<Timed> timed;
    for (const Goal& goal : analysis_.question.goals) {
      TimeSet times = analysis_.last().times.of(goal.condition);
      if (goal.when == Goal::When::always) times = TimeSet(times.stretches().front());
      if (goal.when != Goal::When::by_deadline)
        timed.push_back({goal.text, times, ending_of(goal.condition, analysis_.last().times)});
    }
    return clash_among(timed).value_or("the goals never hold at one time");
  }

 private:
  using Kind = ground::Condition::Kind;

  /// A condition that cannot hold, and whose it is.
  struct Want {
    ConditionId condition;
    const Round* round;
    std::optional<StepId> step;
    bool is_invariant = false;
  };

  std::string against(const Goal& goal) {
    const TimeSet times = analysis_.last().times.of(goal.condition);
    if (!times.empty() && goal.when == Goal::When::always && times.first() > 0)
      return fmt::format("{} fails at the start", goal.text);
    if (!times.empty() && times.first() > goal.deadline)
      return fmt::format("{} cannot hold before {}, and is due by {}", text_of(task_, goal.condition),
                         tidy(times.first()), tidy(goal.deadline));
    wants_.push_back({goal.condition, &analysis_.last(), std::nullopt});
    // Breadth first, so that the cause is the nearest one.
    for (; !wants_.empty() && cause_.empty(); wants_.pop_front()) examine(wants_.front());
    const std::string& cause = cause_.empty() ? weak_cause_ : cause_;
    return fmt::format("{} cannot be reached{}{}", goal.text, cause.empty() ? "" : ": ", cause);
  }

  double first_start_of(StepId id) const {
    const Times& times = analysis_.round_against(id).times;
    return std::max(times.of(task_.steps[id].start.condition).first(), times.arrival_of(id));
  }

  std::string name_of(StepId id) const { return text_of(task_, task_.steps[id]); }

  std::string with_owner(const Want& want, const std::string& fact) const {
    if (!want.step) return fact;
    return fmt::format("{} needs {}{}, but {}", name_of(*want.step), text_of(task_, want.condition),
                       want.is_invariant ? " while it runs" : "", fact);
  }

  Box box_of(const Want& want) const {
    const Ranges& ranges = want.round->ranges;
    const std::optional<Box> running =
        want.step && want.is_invariant ? ranges.during(*want.step) : std::nullopt;
    return running.value_or(ranges.box(Box::States::settled));
  }

  bool is_impossible(const Want& want) const {
    return want.round->times.of(want.condition).empty() || !box_of(want).narrow(want.condition);
  }

  /// Returns whether some conjunct is impossible by itself.
  bool want_conjuncts(const Want& whole) {
    bool has_found = false;
    for (const ConditionId part : formulas_.conjuncts(whole.condition)) {
      const Want want{part, whole.round, whole.step, whole.is_invariant};
      if (!is_impossible(want)) continue;
      has_found = true;
      wants_.push_back(want);
    }
    return has_found;
  }

  std::string ending_of(ConditionId id, const Times& times) const {
    const std::optional<Literal> literal = task_.literal_in(id);
    if (!literal || times.of(id).last() == kForever) return "";
    const Interval end = Interval::of(times.of(id).last()) + Interval{-10 * kBlur, 10 * kBlur};
    for (const ConditionId peace : task_.literals[*literal].lasts_while) {
      const TimeSet holds = times.of(peace);
      if (std::ranges::any_of(holds.stretches(),
                              [&](Interval stretch) { return end.contains(stretch.high); }))
        return fmt::format(", when {} fails", text_of(task_, peace));
    }
    return "";
  }

  std::vector<Timed> timed_conjuncts(ConditionId whole, const Times& times) const {
    constexpr std::size_t kMostCompared = 200;
    std::vector<Timed> timed;
    for (const ConditionId part : formulas_.conjuncts(whole)) {
      const TimeSet holds = times.of(part);
      if (holds != TimeSet::always() && timed.size() < kMostCompared)
        timed.push_back({text_of(task_, part), holds, ending_of(part, times)});
    }
    return timed;
  }

  void examine(const Want& want) {
    const ground::Condition& condition = formulas_[want.condition];
    if (const std::optional<Literal> literal = task_.literal_in(want.condition)) {
      std::vector<SnapId> makers = task_.literals[*literal].makers;
      // What is said of the one that comes nearest holds of the others too.
      std::ranges::stable_sort(makers, {}, [&](SnapId maker) { return first_start_of(maker.step); });
      if (makers.empty()) note_weakly(with_owner(want, "no step that can ever happen makes it true"));
      for (const SnapId maker : makers) examine_maker(maker, *literal, *want.round);
    } else if (condition.kind == Kind::comparison) {
      examine_comparison(want);
    } else if (condition.kind == Kind::any) {
      if (condition.children.empty()) note_weakly("it asks for something that is false and never changes");
      for (const ConditionId child : condition.children)
        wants_.push_back({child, want.round, want.step, want.is_invariant});
    } else if (condition.kind == Kind::defined) {
      note_weakly(with_owner(want, "it never gets one"));
    } else if (!want_conjuncts(want)) {
      cause_ = clash_among(timed_conjuncts(want.condition, want.round->times)).value_or("");
    }
  }

  void examine_maker(SnapId maker, Literal literal, const Round& round) {
    if (round.times.of(maker.step).starts.empty()) return examine_step(maker.step);
    if (!seen_makings_.emplace(maker.step, literal).second) return;
    for (const auto& [made, condition] : task_.at(maker).makings) {
      const Want want{condition, &round, maker.step};
      if (made == literal && is_impossible(want)) wants_.push_back(want);
    }
  }

  /// The steps that might move the term to that side.
  std::vector<StepId> movers_of(ExpressionId term, Side side, const Ranges& ranges) const {
    const Box anywhere = ranges.box(Box::States::all);
    const auto weights = heuristics::linear_weights(formulas_, term);
    std::vector<StepId> movers;
    for (const FluentId fluent : formulas_.fluents_in(term)) {
      const auto helps = [&](pddl::Update update, ExpressionId amount) {
        if (!weights || !is_additive(update)) return true;
        const double weight = weights->at(fluent) * (update == pddl::Update::increase ? 1 : -1);
        return extent(anywhere.value_of(amount) * Interval::of(weight), side) > 0;
      };
      for (const auto& [id, flow] : task_.fluents[fluent].flows) {
        if (helps(pddl::Update::increase, flow.rate.value)) movers.push_back(id);
      }
      for (const SnapId writer : task_.fluents[fluent].writers) {
        const bool gives_back =
            writer.endpoint == Endpoint::end && task_.steps[writer.step].start.changes.contains(fluent);
        const ground::NumericEffect& update = task_.at(writer).changes.at(fluent).front().update;
        if (!gives_back && helps(update.update, update.value)) movers.push_back(writer.step);
      }
    }
    return movers;
  }

  /// That the term of the comparison has only these values, and so falls short to that side.
  std::string limit_text(const Want& want, bool is_ever_met, Interval values, Side side) const {
    const char* when = is_ever_met && want.is_invariant ? "then " : "";
    const auto text = [&](ExpressionId term, Interval range, Side end) {
      return fmt::format("{} is {}never {} {}", text_of(task_, term), when,
                         end == Side::high ? "above" : "below",
                         tidy(end == Side::high ? range.high : range.low));
    };
    if (const auto sides = sides_of(task_, want.condition)) {
      const Box states = box_of(want);
      const Interval left = states.value_of(sides->first);
      const Interval right = states.value_of(sides->second);
      if (extent(left - right, side) < 0 && !formulas_.constant_value(sides->first))
        return text(sides->first, left, side) + ", and " + text(sides->second, right, opposite(side));
    }
    return text(formulas_[want.condition].term, values, side);
  }

  void examine_comparison(const Want& want) {
    const ground::Condition& comparison = formulas_[want.condition];
    const auto& [ranges, times] = *want.round;
    const Interval allowed = task_.allowed_by(comparison);
    const Interval ever = times.values_of(comparison.term, {0, kForever});
    const bool is_ever_met = !ever.intersection(allowed).empty();
    const Interval values = is_ever_met ? box_of(want).value_of(comparison.term) : ever;
    const std::string term = text_of(task_, comparison.term);
    if (values.empty()) return note_weakly(with_owner(want, term + " never has a value"));
    if (!values.intersection(allowed).empty()) return;
    const Side side = values.high < allowed.low ? Side::high : Side::low;
    std::string fact = limit_text(want, is_ever_met, values, side);
    const ground::Expression& plain = formulas_[comparison.term];
    if (plain.kind == ground::Expression::Kind::fluent && ranges.limiter_of(plain.fluent, side) != nullptr &&
        extent(ranges.reach().limits[plain.fluent], side) <= extent(values, side))
      fact += fmt::format(" without spoiling {}", ranges.limiter_of(plain.fluent, side)->text);

    // If nothing that would help can happen, that is the deeper cause.
    const std::vector<StepId> movers = movers_of(comparison.term, side, ranges);
    const auto can_happen = [&round = *want.round](StepId id) { return !round.times.of(id).starts.empty(); };
    if (is_ever_met || movers.empty() || std::ranges::any_of(movers, can_happen)) {
      cause_ = with_owner(want, fact);
      return;
    }
    if (!std::exchange(has_numeric_cause_, true)) weak_cause_ = with_owner(want, fact);
    for (const StepId mover : movers) examine_step(mover);
  }

  void examine_step(StepId id) {
    if (!cause_.empty() || !seen_steps_.insert(id).second) return;
    const Step& step = task_.steps[id];
    const Round& round = analysis_.round_against(id);
    const bool takes_time = round.ranges.duration_of(id).low > kBlur;
    if (want_conjuncts({step.start.condition, &round, id}) ||
        (takes_time && want_conjuncts({step.invariant, &round, id, true})) ||
        want_conjuncts({step.end.condition, &round, id}))
      return;
    if (!round.ranges.can_finish(id))
      return note_weakly(fmt::format("the conditions of {} never hold together", name_of(id)));
    const std::vector<Timed> at_start = timed_conjuncts(step.start.condition, round.times);
    const auto missed = std::ranges::find_if(
        at_start, [&](const Timed& each) { return each.times.last() < round.times.arrival_of(id); });
    if (round.times.arrival_of(id) == kForever) {
      note_weakly(fmt::format("no way leads to {} from the steps that it depends on", name_of(id)));
    } else if (missed != at_start.end()) {
      cause_ = fmt::format("{} cannot start before {}, and it needs {}, which holds {}", name_of(id),
                           tidy(first_start_of(id)), missed->text, when_of(*missed));
    } else if (const auto clash = clash_among(at_start)) {
      cause_ = fmt::format("{} cannot happen, since {}", name_of(id), *clash);
    } else if (step.kind == Step::Kind::durative) {
      examine_run(id, round.times);
    }
  }

  void examine_run(StepId id, const Times& times) {
    const Step& step = task_.steps[id];

    const double shortest = times.duration_of(id).low;
    std::vector<Timed> throughout = timed_conjuncts(step.invariant, times);
    std::vector<Timed> later = timed_conjuncts(step.end.condition, times);
    append(later, throughout);
    const double start = std::max(first_start_of(id), times.of(step.invariant).first());
    const auto soonest =
        std::ranges::min_element(later, {}, [](const Timed& each) { return each.times.last(); });
    if (soonest != later.end() && start < kForever && soonest->times.last() < start + shortest) {
      cause_ = fmt::format("{} cannot end before {}, and it needs {}, which holds {}", name_of(id),
                           tidy(start + shortest), soonest->text, when_of(*soonest));
      return;
    }
    append(throughout, timed_conjuncts(step.start.condition, times));
    if (const std::optional<std::string> clash = clash_among(throughout)) {
      cause_ = fmt::format("{} cannot happen, since {}", name_of(id), *clash);
    } else if (soonest != later.end() && start < kForever) {
      cause_ = fmt::format("{} takes {} and cannot start before {}, and it needs {}, which holds {}",
                           name_of(id), tidy(shortest), tidy(start), soonest->text, when_of(*soonest));
    }
  }

  void note_weakly(const std::string& cause) {
    if (weak_cause_.empty()) weak_cause_ = cause;
  }

  const Analysis& analysis_;
  const Task& task_;
  const ground::Formulas& formulas_;
  std::deque<Want> wants_;
  std::set<StepId> seen_steps_;
  std::set<std::pair<StepId, Literal>> seen_makings_;
  std::string cause_;
  std::string weak_cause_;  ///< For want of a better.
  bool has_numeric_cause_ = false;
};

}  // namespace

std::string blame(const Analysis& analysis) {
  return Blame(analysis).run();
}

}  // namespace skua::refute
