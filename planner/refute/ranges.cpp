#include "planner/refute/ranges.h"

namespace skua::refute {
namespace {

using pddl::Update;

constexpr std::array kSides = {Side::low, Side::high};
constexpr Interval kNoChange{0, 0};

void set_extent(Interval& values, Side side, double edge) {
  (side == Side::high ? values.high : values.low) = sign_of(side) * edge;
}

bool only_adds(const std::vector<Change>& changes) {
  return std::ranges::all_of(changes, [](const Change& each) { return is_additive(each.update.update); });
}

Interval updated(Interval before, Update update, Interval operand) {
  switch (update) {
    case Update::increase:
      return before + operand;
    case Update::decrease:
      return before - operand;
    case Update::scale_up:
      return before * operand;
    case Update::scale_down:
      return before / operand;
    case Update::assign:
      break;
  }
  return operand;
}

}  // namespace

Interval with_overlaps(const Step& step, Interval rate) {
  return step.kind == Step::Kind::durative && step.locks.empty() ? rate * Interval{1, kForever} : rate;
}

Ranges::Ranges(const Question& question, IdVector<StepId, bool> candidates)
    : task_(question.task),
      question_(question),
      effort_(question.effort),
      candidates_(std::move(candidates)),
      stages_(task_.steps.size()),
      limiters_(task_.fluents.size()),
      growths_(task_.fluents.size()) {
  effort_.spend(task_.literals.size() + 10 * task_.fluents.size());
  for (const LiteralUse& use : task_.literals) reach_.literals.add(use.initially);
  for (const FluentId fluent : task_.fluents.ids()) {
    reach_.values.add(task_.is_choice(fluent) ? Interval::everything()
                                              : Interval::of(task_.initially(fluent)));
    caps_.add({finds_cap(fluent, Side::low), finds_cap(fluent, Side::high)});
  }
  reach_.values[task_.whole.pairs.duration] = {0, kForever};
  find_limits();
  for (bool has_grown = true; has_grown;) {
    has_grown = false;
    for (const StepId id : task_.steps.ids()) has_grown |= advance(id);
    // The facts go first, since they are cheaper.
    if (has_grown) continue;
    for (const FluentId fluent : task_.fluents.ids()) has_grown |= grow(fluent);
  }
}

void Ranges::limit_by(const Goal& goal, ConditionId condition) {
  for (const ConditionId id : task_.formulas().conjuncts(condition)) {
    throughout_.insert(id);
    const ground::Condition& part = task_.formulas()[id];
    if (part.kind != ground::Condition::Kind::comparison ||
        task_.formulas()[part.term].kind != ground::Expression::Kind::fluent)
      continue;
    const FluentId fluent = task_.formulas()[part.term].fluent;
    for (const Side side : kSides) {
      const double edge = extent(task_.allowed_by(part), side);
      if (edge >= extent(reach_.limits[fluent], side)) continue;
      set_extent(reach_.limits[fluent], side, edge);
      limiters_[fluent][index(side)] = &goal;
    }
  }
}

void Ranges::find_limits() {
  reach_.limits = IdVector<FluentId, Interval>(task_.fluents.size(), Interval::everything());
  for (const Goal& goal : question_.goals) {
    if (goal.when == Goal::When::always) limit_by(goal, goal.condition);
    const std::optional<Literal> literal = task_.literal_in(goal.condition);
    if (goal.when == Goal::When::by_deadline || !literal || !task_.literals[*literal].makers.empty())
      continue;
    for (const ConditionId peace : task_.literals[*literal].lasts_while) limit_by(goal, peace);
  }
}

Interval Ranges::fixed_change(const Snap& snap, FluentId fluent) const {
  const auto changes = snap.changes.find(fluent);
  if (changes == snap.changes.end()) return kNoChange;
  Interval sum = kNoChange;
  for (const auto& [update, condition] : changes->second) {
    const std::optional<double> amount = task_.formulas().constant_value(update.value);
    if (!amount || std::isnan(*amount) || !is_additive(update.update)) return Interval::everything();
    const Interval change = updated(kNoChange, update.update, Interval::of(*amount));
    sum = sum + (condition == ground::kTrue ? change : change.hull(kNoChange));
  }
  return sum;
}

bool Ranges::finds_cap(FluentId fluent, Side side) const {
  const FluentUse& use = task_.fluents[fluent];
  if (std::isnan(task_.initially(fluent)) || task_.is_choice(fluent) || !use.flows.empty()) return false;
  return std::ranges::all_of(use.writers, [&](SnapId writer) {
    effort_.spend(10);
    const Step& step = task_.steps[writer.step];
    const Interval first = fixed_change(step.start, fluent);
    return !candidates_[writer.step] || extent(first.hull(first + fixed_change(step.end, fluent)), side) <= 0;
  });
}

double Ranges::loan_of(StepId id, FluentId fluent, Side side) const {
  return is_capped(fluent, side) ? -extent(fixed_change(task_.steps[id].start, fluent), side) : 0;
}

bool Ranges::narrow_duration(Box& box, const Snap& snap) const {
  const auto& [shortest, longest] = snap.duration;
  if (!shortest && !longest) return true;
  return box.narrow(task_.whole.pairs.duration,
                    {shortest ? box.value_of(*shortest).low - question_.rounding : 0,
                     longest ? box.value_of(*longest).high + question_.rounding : kForever});
}

std::optional<Box> Ranges::before(SnapId snap) const {
  effort_.spend(10);
  const Step::Kind kind = task_.steps[snap.step].kind;
  std::optional<Box> states =
      snap.endpoint == Endpoint::end
          ? during(snap.step)
          : box(kind == Step::Kind::event || kind == Step::Kind::timed ? Box::States::all
                                                                       : Box::States::settled);
  if (!states) return std::nullopt;
  // The invariant need not hold at either end, nor at all if the step takes no time.
  if (snap.endpoint == Endpoint::end && (*states)[task_.whole.pairs.duration].low > kBlur &&
      !states->allows(task_.steps[snap.step].invariant))
    return std::nullopt;
  const Snap& instant = task_.at(snap);
  return states->narrow(instant.condition) && narrow_duration(*states, instant) ? states : std::nullopt;
}

std::optional<Box> Ranges::during(StepId id) const {
  const Step& step = task_.steps[id];
  std::optional<Box> states = before({id, Endpoint::start});
  if (!states || step.kind != Step::Kind::durative) return states;
  states->forget_state();
  for (const auto& [fluent, changes] : step.start.changes) {
    for (const Side side : kSides) {
      if (!is_capped(fluent, side)) continue;
      Interval left = Interval::everything();
      set_extent(left, side, sign_of(side) * task_.initially(fluent) - loan_of(id, fluent, side));
      // Until the fluent's range has grown by the loan, there is no such state.
      if (!states->narrow(fluent, left)) return std::nullopt;
    }
  }
  return states;
}

Interval Ranges::duration_of(StepId id) const {
  if (task_.steps[id].kind != Step::Kind::durative) return kNoChange;
  std::optional<Box> states = before({id, Endpoint::end});
  if (!states) states = before({id, Endpoint::start});
  return states ? (*states)[task_.whole.pairs.duration] : Interval{};
}

Interval Ranges::sum_of(const Box& box, const std::vector<Change>& changes) const {
  Interval sum = kNoChange;
  for (const auto& [update, condition] : changes) {
    Box states = box;
    if (!states.narrow(condition)) continue;
    const Interval change = updated(kNoChange, update.update, states.value_of(update.value));
    sum = sum + (condition == ground::kTrue ? change : change.hull(kNoChange));
  }
  return sum;
}

Interval Ranges::result_of(SnapId snap, FluentId fluent) const {
  const std::optional<Box> box = before(snap);
  if (!box) return {};
  const std::vector<Change>& changes = task_.at(snap).changes.at(fluent);
  // Steps that add to a fluent without reading it may coincide, and together pass its limit.
  const bool is_limited = reach_.limits[fluent] != Interval::everything();
  const auto old_in = [&](const Box& states) {
    const Interval old = states[fluent];
    const Interval all = reach_.values[fluent];
    const Interval limits = reach_.limits[fluent];
    return is_limited && !old.empty() ? Interval{old.low == limits.low ? all.low : old.low,
                                                 old.high == limits.high ? all.high : old.high}
                                      : old;
  };
  if (changes.size() > 1 && only_adds(changes)) return old_in(*box) + sum_of(*box, changes);
  Interval result;
  for (const auto& [update, condition] : changes) {
    if (changes.size() > 1 && is_additive(update.update)) return Interval::everything();
    Box states = *box;
    if (states.narrow(condition))
      result = result.hull(updated(old_in(states), update.update, states.value_of(update.value)));
  }
  return result;
}

Interval Ranges::change_by(SnapId snap, FluentId fluent) const {
  const std::optional<Box> box = before(snap);
  if (!box) return {};
  const std::vector<Change>& changes = task_.at(snap).changes.at(fluent);
  if (only_adds(changes)) return sum_of(*box, changes);
  return (result_of(snap, fluent) - (*box)[fluent]).hull(kNoChange);
}

Interval Ranges::rate_of(StepId id, const Flow& flow) const {
  std::optional<Box> states = can_start(id) ? during(id) : std::nullopt;
  if (!states || !states->narrow(task_.steps[id].invariant) || !states->narrow(flow.condition)) return {};
  return states->value_of(flow.rate.value);
}

ConditionId Ranges::pause_of(const Flow& flow) const {
  if (flow.pause == ground::kTrue || throughout_.empty()) return flow.pause;
  const auto is_kept = [&](ConditionId part) { return throughout_.contains(part); };
  return std::ranges::all_of(task_.formulas().conjuncts(flow.condition), is_kept) ? ground::kFalse
                                                                                  : flow.pause;
}

bool Ranges::make(const Box& box, const Snap& snap) {
  bool has_grown = false;
  for (const auto& [literal, condition] : snap.makings) {
    if (reach_.literals[literal] || !box.allows(condition)) continue;
    reach_.literals[literal] = true;
    has_grown = true;
  }
  return has_grown;
}

bool Ranges::advance(StepId id) {
  effort_.spend(1);
  const Step& step = task_.steps[id];
  const auto is_made = [&](const Making& each) -> bool { return reach_.literals[each.literal]; };
  if (!candidates_[id] || (can_finish(id) && std::ranges::all_of(step.start.makings, is_made) &&
                           std::ranges::all_of(step.end.makings, is_made)))
    return false;
  const std::optional<Box> first = before({id, Endpoint::start});
  if (!first) return false;
  bool has_grown = make(*first, step.start);
  const std::optional<Box> last = step.kind == Step::Kind::durative ? before({id, Endpoint::end}) : first;
  if (last) has_grown |= make(*last, step.end);
  stages_[id] = last ? Stage::finished : Stage::started;
  return has_grown;
}

bool Ranges::has_happened(SnapId snap) const {
  return snap.endpoint == Endpoint::start ? can_start(snap.step) : can_finish(snap.step);
}

// The range must already reach a little past the edge, since a course that leaves must pass through there.
bool Ranges::flows_past(FluentId fluent, Side side, double edge) const {
  Interval beyond = reach_.values[fluent];
  set_extent(beyond, opposite(side), -edge);
  Interval total = kNoChange;
  for (const auto& [id, flow] : task_.fluents[fluent].flows) {
    std::optional<Box> states = can_start(id) ? during(id) : std::nullopt;
    if (!states || !states->narrow(fluent, beyond) || !states->narrow(task_.steps[id].invariant) ||
        !states->narrow(flow.condition))
      continue;
    const Interval rate = with_overlaps(task_.steps[id], states->value_of(flow.rate.value));
    Box idle = box(Box::States::settled);
    const bool may_pause = idle.narrow(fluent, beyond) && idle.narrow(pause_of(flow));
    total = total + (may_pause || rate.empty() ? rate.hull(kNoChange) : rate);
  }
  return extent(total, side) > 0;
}

bool Ranges::stays_within(FluentId fluent, Side side, double edge) {
  constexpr double kLittle = 1e-9;
  const Interval kept = reach_.values[fluent];
  set_extent(reach_.values[fluent], side, edge + kLittle * (1 + std::abs(edge)));
  bool stays = !flows_past(fluent, side, edge);
  set_extent(reach_.values[fluent], side, edge);
  stays = stays && std::ranges::none_of(task_.fluents[fluent].writers, [&](SnapId writer) {
            return has_happened(writer) && extent(result_of(writer, fluent), side) > edge;
          });
  reach_.values[fluent] = kept;
  return stays;
}

double Ranges::furthest_result(FluentId fluent, Side side) const {
  double edge = extent(reach_.values[fluent], side);
  for (const SnapId writer : task_.fluents[fluent].writers) {
    if (has_happened(writer)) edge = std::max(edge, extent(result_of(writer, fluent), side));
  }
  return edge;
}

double Ranges::nearest_edge(FluentId fluent, Side side, double from) {
  if (from == kForever || stays_within(fluent, side, from)) return from;
  // Guards alone often settle it.
  const Interval kept = reach_.values[fluent];
  set_extent(reach_.values[fluent], side, kForever);
  double guarded = from;
  for (const SnapId writer : task_.fluents[fluent].writers) {
    if (has_happened(writer) && guarded < kForever)
      guarded = std::max(guarded, extent(result_of(writer, fluent), side));
  }
  reach_.values[fluent] = kept;
  if (guarded < kForever && stays_within(fluent, side, guarded)) return guarded;

  constexpr double kWidest = 1e10;
  constexpr int kHalvings = 36;
  double stride = 1.0 / 64;
  for (; !stays_within(fluent, side, from + stride); stride *= 4) {
    if (stride > kWidest) return kForever;
  }
  double edge = from + stride;
  for (int i = 0; i < kHalvings; ++i) {
    const double middle = (from + edge) / 2;
    (stays_within(fluent, side, middle) ? edge : from) = middle;
  }
  return edge;
}

bool Ranges::grow(FluentId fluent) {
  constexpr int kMostGrowths = 16;
  Interval& values = reach_.values[fluent];
  const Interval old = values;
  for (const SnapId writer : task_.fluents[fluent].writers) {
    if (values.empty() && has_happened(writer)) values = result_of(writer, fluent);
  }
  for (const Side side : kSides) {
    if (values.empty() || is_capped(fluent, side) || extent(values, side) == kForever ||
        stays_within(fluent, side, extent(values, side)))
      continue;
    // Fluents that feed each other might creep outwards for ever.
    const bool creeps = ++growths_[fluent] > kMostGrowths;
    set_extent(values, side, creeps ? kForever : nearest_edge(fluent, side, furthest_result(fluent, side)));
  }
  return values != old;
}

}  // namespace skua::refute
