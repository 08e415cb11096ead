"""The resources of a scheduling problem, found by what its effects do."""

from collections import defaultdict
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from unified_planning.model import Effect, EndTiming, Fluent, FNode, StartTiming, Timing

from skua.up.activities import Activities
from skua.up.model import fluents_in, is_bounded, is_number, is_within
from skua.up.state import NoValue

START, END = StartTiming(), EndTiming()


class Outage(NamedTuple):
    """A time in which timed effects have taken away some of a resource."""

    resource: FNode
    amount: Fraction
    start: Fraction
    end: Fraction


class Resources:
    """The bounded fluents that activities only borrow, and that timed effects only take away for a while."""

    def __init__(self, activities: Activities) -> None:
        self._activities = activities
        self.names: set[str] = set()
        self.outages: list[Outage] = []
        self.peaks: dict[FNode, Fraction] = {}
        courses, limits = activities.courses.values(), [each.duration for each in activities.source.activities]
        self.read = fluents_in(*(condition for course in courses for _, condition in course.conditions), *activities.problem.state_invariants,
                               *(part for course in courses for _, effect in course.effects for part in (effect.value, effect.condition)),
                               *(bound for each in limits for bound in (each.lower, each.upper)))
        """The fluents that matter in more than their bounds."""
        for fluent in activities.source.fluents:
            if is_bounded(fluent.type) and fluent.type.lower_bound is not None and self._is_borrowed(fluent) and self._add_calendar(fluent):
                self.names.add(fluent.name)

    def _effects_on(self, fluent: Fluent, activity: str | None) -> list[tuple[Timing, Effect]]:
        return [(timing, effect) for timing, effect in self._activities.courses[activity].effects if effect.fluent.fluent() == fluent]

    def _is_borrowed(self, fluent: Fluent) -> bool:
        for name in self._activities.actions:
            effects = self._effects_on(fluent, name)
            if any(effect.is_conditional() or effect.is_forall() or not self._is_amount(effect.value) for _, effect in effects):
                return False
            taken = sorted(str((effect.fluent, effect.value)) for timing, effect in effects if timing == START and effect.is_decrease())
            given = sorted(str((effect.fluent, effect.value)) for timing, effect in effects if timing == END and effect.is_increase())
            if taken != given or len(effects) != 2 * len(taken):
                return False
        return True

    def _is_amount(self, value: FNode) -> bool:
        return self._activities.initial.is_static(value) and not (is_number(value) and value.constant_value() < 0)

    def _add_calendar(self, fluent: Fluent) -> bool:
        changes: dict[FNode, dict[Fraction, Fraction]] = defaultdict(lambda: defaultdict(Fraction, {Fraction(0): Fraction(0)}))
        for timing, effect in self._effects_on(fluent, None):
            if effect.is_conditional() or effect.is_forall() or effect.is_assignment() or not is_number(effect.value):
                return False
            changes[effect.fluent][Fraction(timing.delay)] += effect.value.constant_value() * (1 if effect.is_increase() else -1)
        outages, peaks = [], {}
        for resource, by_time in changes.items():
            times = sorted(by_time)
            try:
                levels = list(accumulate((by_time[time] for time in times), initial=self._activities.initial.value(resource, {})))[1:]
            except NoValue:
                return False
            peaks[resource] = peak = max(levels)
            if levels[-1] < peak or not all(is_within(level, fluent.type) for level in levels):
                return False
            outages += [Outage(resource, peak - level, start, end) for level, (start, end) in zip(levels, pairwise(times), strict=False) if level < peak]
        self.outages += outages
        self.peaks |= peaks
        return True
