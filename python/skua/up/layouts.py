"""An action as operators of PDDL.

PDDL's actions have two points, so one with more becomes a chain: a piece from each point to the next, with a joint of epsilon
between two pieces. A loose chain may wait at its joints. That is easier to search, and most such plans can be given exact times all the same.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain, pairwise, product

from unified_planning.model import Action, DurativeAction, FNode

from skua.up import timers
from skua.up.formulas import TRUE, Scope, all_of, form, negated, number
from skua.up.model import is_number, parameters_in
from skua.up.operators import Clause, Head, OperatorWriter, durative, instantaneous
from skua.up.parameters import Signature
from skua.up.state import ExactState, NoValue
from skua.up.timing import Point, meeting_durations, points_of

MOST_SHORT_DURATIONS = 32
UNFINISHED = "(unfinished-chains)"


@dataclass(eq=False)
class Layout:
    """The steps of an action whose points are in one order."""

    action: Action
    signature: Signature
    head: Head
    offsets: list[Fraction]
    """Those of the points, at `duration`."""
    duration: Fraction | None = None
    stretch: int | None = None
    """The piece that takes up any other duration, if there is one."""
    pieces: dict[str, bool] = field(default_factory=dict)
    """Their names in order, and whether each takes time."""

    def offsets_at(self, duration: Fraction | None) -> list[Fraction]:
        if self.stretch is None or duration is None or self.duration is None:
            return self.offsets
        return [offset + (duration - self.duration) * (place > self.stretch) for place, offset in enumerate(self.offsets)]

    def fits(self, duration: Fraction | None) -> bool:
        if self.stretch is None or duration is None:
            return self.duration in (None, duration)
        return all(earlier < later for earlier, later in pairwise(self.offsets_at(duration)))


@dataclass
class LayoutWriter:
    operators: OperatorWriter
    initial: ExactState
    epsilon: Fraction
    is_continuous: bool
    may_overlap: bool
    is_tight: bool
    layouts: dict[str, list[Layout]] = field(default_factory=dict)
    """By the name of the action."""
    has_chains: bool = False

    def write(self, action: Action, signature: Signature, cost: FNode | None) -> Iterator[str]:
        writer = self.operators.writer
        head, layouts = Head(writer, action, signature), self.layouts.setdefault(action.name, [])
        if not isinstance(action, DurativeAction):
            layouts.append(Layout(action, signature, head, [Fraction(0)], pieces={(name := writer.names.fresh(action.name)): False}))
            clause = self.operators.happening(action.preconditions, action.effects, head.scope)
            yield instantaneous(":action", name, head.with_controls, clause.joined(Clause(head.bounds), self.operators.payment(cost, head.scope)))
        elif self.is_continuous and timers.is_needed(action):
            layouts.append(Layout(action, signature, head, [Fraction(0), Fraction(1)], Fraction(1), 0, {(name := writer.names.fresh(action.name)): True}))
            yield from timers.write(self.operators, action, name, head, cost)
        else:
            orders = {duration: points_of(action, duration, self.is_continuous) for duration in self._durations(action, signature)}
            orders = {duration: points for duration, points in orders.items() if not self._is_crowded(action, duration, points)}
            is_chain = any(len(points) > 2 for points in orders.values())
            self.has_chains |= is_chain
            lock = head.fact("is running") if is_chain or not self.may_overlap else None
            for duration, points in orders.items():
                stretch = next((place for place, point in enumerate(points) if point.stretches), None)
                layouts.append(layout := Layout(action, signature, head, [point.offset for point in points], duration, stretch))
                yield from Chain(self, layout, points, head, lock, cost).write()

    def _is_crowded(self, action: DurativeAction, duration: Fraction, points: list[Point]) -> bool:
        """Whether two points of a chain must be closer than the problem's epsilon."""
        spare = action.duration.upper.constant_value() - duration if is_number(action.duration.upper) else math.inf
        gaps = (second.offset - first.offset + (spare if first.stretches else 0) for first, second in pairwise(points))
        return len(points) > 2 and any(gap < (self.initial.problem.epsilon or 0) for gap in gaps)

    def _durations(self, action: DurativeAction, signature: Signature) -> list[Fraction]:
        """One for all that are long enough for the points to keep their order, and some of the shorter ones."""
        limits, meetings = action.duration, meeting_durations(action)
        lower, upper = (Fraction(bound.constant_value()) if is_number(bound) else None for bound in (limits.lower, limits.upper))
        short = set(meetings)
        if meetings[-1] > 0:
            short |= {value for bound in (limits.lower, limits.upper) for value in self._values(bound, signature) if 0 <= value <= meetings[-1]}
            short |= {(first + second) / 2 for first, second in pairwise(sorted(short)) if limits.lower != limits.upper}
        allowed = [each for each in sorted(short) if (lower is None or lower <= each) and (upper is None or each <= upper)]
        return allowed[-MOST_SHORT_DURATIONS:] + ([meetings[-1] + 1] if upper is None or upper > meetings[-1] else [])

    def _values(self, bound: FNode, signature: Signature) -> Iterator[Fraction]:
        """In the initial state."""
        if set(inputs := parameters_in(bound)) <= set(signature.listed):
            for values in product(*(self.initial.domain(signature.listed[each]) for each in inputs)):
                with suppress(NoValue):
                    yield Fraction(self.initial.value(bound, dict(zip(inputs, values, strict=True))))


class Chain:
    """Writes one layout of a durative action. With a single point, it is an instantaneous action: all its parts read the state before it."""

    def __init__(self, maker: LayoutWriter, layout: Layout, points: list[Point], head: Head, lock: str | None, cost: FNode | None) -> None:
        self._maker, self._layout, self._points, self._head, self._lock, self._cost = maker, layout, points, head, lock, cost
        self._operators, self._writer, self._limits = maker.operators, maker.operators.writer, layout.action.duration
        self._above, self._below = ">" if self._limits.is_left_open() else ">=", "<" if self._limits.is_right_open() else "<="
        self._floor = meeting_durations(layout.action)[-1]
        self._remember, self._later_scope = head.remember_controls() if len(points) > 2 else (TRUE, head.scope)
        is_read_late = layout.stretch is not None and layout.stretch > 0
        self._stored = {bound: head.function("duration") for bound in dict.fromkeys([self._limits.lower, self._limits.upper]) if is_read_late and not maker.initial.is_static(bound)}

    def write(self) -> Iterator[str]:
        head, points = self._head, self._points
        begin = self._at(points[0], head.scope).joined(Clause(all_of([head.bounds, negated(self._lock) if self._lock else TRUE])))
        if len(points) == 1:
            yield instantaneous(":action", self._name(takes_time=False), head.with_controls, begin)
            return
        is_chain = len(points) > 2
        begin = begin.joined(Clause(effect=all_of([self._lock or TRUE, self._remember, form("increase", UNFINISHED, "1") if is_chain else TRUE])))
        for place, (first, second) in enumerate(pairwise(points)):
            scope = self._later_scope if place else head.scope
            if second is points[-1]:
                finish = Clause(effect=all_of([negated(self._lock) if self._lock else TRUE, form("decrease", UNFINISHED, "1") if is_chain else TRUE]))
                following = Clause()
            else:
                finish, following, clips = self._joint(second)
                yield from clips
            yield self._piece(place, begin, self._operators.condition(first.held + first.glimpsed, scope), self._at(second, scope).joined(finish), scope)
            begin = following

    def _name(self, takes_time: bool) -> str:
        name = self._writer.names.fresh(self._layout.action.name)
        self._layout.pieces[name] = takes_time
        return name

    def _at(self, point: Point, scope: Scope) -> Clause:
        clause = self._operators.happening(point.conditions, point.effects, scope)
        if point.offset != 0:
            return clause
        scope = self._head.timing.scope if point is self._points[0] else scope
        lower, upper = (self._writer.expression(bound, scope) for bound in (self._limits.lower, self._limits.upper))
        if self._layout.stretch is None:
            duration = number(self._layout.duration or 0)
            allowed = all_of([form(self._above, duration, lower), form(self._below, duration, upper)])
        else:
            allowed = TRUE if is_number(self._limits.upper) else form(">", upper, number(self._floor))
        stores = all_of(form("assign", name, self._writer.expression(bound, scope)) for bound, name in self._stored.items())
        return clause.joined(Clause(allowed, stores), self._operators.payment(self._cost, scope))

    def _joint(self, point: Point) -> tuple[Clause, Clause, list[str]]:
        """What the piece before it and the piece after it gain. A clip is an action that both need, and so short that they must meet."""
        waiting = self._head.fact("is waiting")
        before, after = Clause(effect=waiting), Clause(waiting, negated(waiting))
        if not self._maker.is_tight:
            return before, after, []
        is_open, joined, epsilon = self._head.fact("may go on"), self._head.fact("has gone on"), self._maker.epsilon
        is_under_way = self._lock if self._lock and point.offset - self._points[0].offset >= 2 * epsilon else TRUE
        clip = durative(self._writer.names.fresh(f"{self._layout.action.name} joint"), self._head.parameters, form("=", "?duration", number(3 * epsilon)),
                        Clause(all_of([is_under_way, negated(is_open)]), all_of([is_open, negated(joined)])), TRUE, Clause(joined, negated(is_open)))
        return before.joined(Clause(is_open)), after.joined(Clause(is_open, joined)), [clip]

    def _piece(self, place: int, begin: Clause, invariant: str, finish: Clause, scope: Scope) -> str:
        joint, parameters = (self._maker.epsilon, self._head.parameters) if place else (Fraction(0), self._head.with_controls)
        if place:
            begin = begin.joined(Clause(invariant))
        length: Fraction | None = self._points[place + 1].offset - self._points[place].offset - joint
        if place == self._layout.stretch:
            is_constant = is_number(self._limits.lower) and self._limits.lower == self._limits.upper
            length = self._limits.lower.constant_value() - self._floor - joint if is_constant else None
        if length is not None and length <= 0:
            return instantaneous(":action", self._name(takes_time=False), parameters, begin.joined(finish))
        duration = self._stretch(self._floor + joint, scope if place else self._head.timing.scope) if length is None else form("=", "?duration", number(length))
        rates = [self._writer.effect(rate, scope) for rate in chain(*self._layout.action.continuous_effects.values())]
        return durative(self._name(takes_time=True), parameters, duration, begin, invariant, finish, rates)

    def _stretch(self, rest: Fraction, scope: Scope) -> str:
        """The bounds of the piece that takes all but `rest` of the duration."""
        texts = (self._stored.get(bound) or self._writer.expression(bound, scope) for bound in (self._limits.lower, self._limits.upper))
        lower, upper = (form("-", text, number(rest)) if rest else text for text in texts)
        if (lower, self._above, self._below) == (upper, ">=", "<="):
            return form("=", "?duration", lower)
        is_positive = is_number(self._limits.lower) and self._limits.lower.constant_value() > rest
        return all_of([form(self._above, "?duration", lower), form(self._below, "?duration", upper), TRUE if is_positive else form(">=" if self._layout.stretch else ">", "?duration", "0")])
