"""What happens in the middle of a durative action, where the state changes continuously: events and processes that watch a timer.

Such plans keep skua's own times, so they cannot be made of pieces with joints between them.
"""

from collections import defaultdict
from collections.abc import Iterator

from unified_planning.model import Action, DurativeAction, EndTiming, FNode, StartTiming, Timing

from skua.up.formulas import TRUE, Scope, all_of, any_of, conditional, form, negated, number
from skua.up.model import Unsupported
from skua.up.operators import Clause, Head, OperatorWriter, durative, instantaneous
from skua.up.timing import timings_of


def is_needed(action: Action) -> bool:
    return isinstance(action, DurativeAction) and any(timing.delay for timing in timings_of(action))


def write(operators: OperatorWriter, action: DurativeAction, name: str, head: Head, cost: FNode | None) -> Iterator[str]:
    writer, limits, start, end = operators.writer, action.duration, StartTiming(), EndTiming()
    for timing in timings_of(action):
        if timing.delay and (timing.delay > 0) == timing.is_from_end():
            raise Unsupported(f"with continuous change, skua needs all of {action.name} to be between its start and its end, but it has the time {timing}")
    lock, broken, elapsed, length = head.fact("is running"), head.fact("has failed"), head.function("has run for"), head.function("duration")
    remember, later = head.remember_controls()

    def scope_at(timing: Timing) -> Scope:
        return later if timing.delay else head.scope

    def offset_of(timing: Timing, duration: str) -> str:
        return form("+", duration, number(timing.delay)) if timing.is_from_end() else number(timing.delay)

    clauses: dict[Timing, Clause] = defaultdict(Clause)
    invariants, bounds = [negated(broken)], [form(">", "?duration", number(max(abs(timing.delay) for timing in timings_of(action))))]
    for timing, effects in action.effects.items():
        clauses[timing] = Clause(effect=all_of(writer.effect(effect, scope_at(timing)) for effect in effects))
    for interval in dict.fromkeys([*action.conditions, *action.continuous_effects]):
        lower, upper, conditions = interval.lower, interval.upper, action.conditions.get(interval, [])
        for timing, is_open in {upper: interval.is_right_open(), lower: interval.is_left_open()}.items():
            clauses[timing] = clauses[timing].joined(Clause(TRUE if is_open else operators.condition(conditions, scope_at(timing))))
        if lower == upper:
            continue
        inside = head.fact(f"is in {interval}")
        clauses[lower], clauses[upper] = clauses[lower].joined(Clause(effect=inside)), clauses[upper].joined(Clause(effect=negated(inside)))
        invariants.append(any_of([negated(inside), operators.condition(conditions, head.scope)]))
        if lower.is_from_end() != upper.is_from_end():
            bounds.append(form("<" if lower.is_from_end() else ">", "?duration", number(abs(lower.delay - upper.delay))))
        if rates := [writer.effect(rate, later) for rate in action.continuous_effects.get(interval, [])]:
            yield instantaneous(":process", writer.names.fresh(f"{action.name} in {interval}"), head.parameters, Clause(all_of([lock, inside]), all_of(rates)))
    setting = [lock, remember, form("assign", elapsed, "0"), form("assign", length, "?duration")]
    for timing, clause in clauses.items():
        if timing.delay:
            setting.append(due := head.fact(f"awaits {timing}"))
            event = Clause(all_of([due, form(">=", elapsed, offset_of(timing, length))]), all_of([negated(due), clause.effect, conditional(negated(clause.condition), broken)]))
            yield instantaneous(":event", writer.names.fresh(f"{action.name} at {timing}"), head.parameters, event)
    shortest, longest = (writer.expression(bound, head.timing.scope) for bound in (limits.lower, limits.upper))
    bounds += [form(">" if limits.is_left_open() else ">=", "?duration", shortest), form("<" if limits.is_right_open() else "<=", "?duration", longest)]
    shared = operators.happening([], [], head.scope)
    begin = clauses[start].joined(shared, Clause(all_of([head.bounds, negated(lock)]), all_of(setting)), operators.payment(cost, head.scope))
    finish = clauses[end].joined(shared, Clause(effect=negated(lock)))
    yield durative(name, head.with_controls, all_of(bounds), begin, all_of(invariants), finish, [form("increase", elapsed, "(* #t 1)")])
