"""Exact times for a plan.

skua's times are doubles, and PDDL lets more happenings share an instant than unified-planning does. So a plan keeps only the order
of the happenings that depend on each other, and takes the earliest times that a network of exact constraints allows.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from itertools import combinations, groupby, pairwise, product
from time import monotonic

from unified_planning.model import Problem
from unified_planning.model.delta_stn import DeltaSimpleTemporalNetwork
from unified_planning.plans import ActionInstance

from skua.up.execution import Happening, Step
from skua.up.model import fixed_times_of
from skua.up.state import Key
from skua.up.timing import Point

TIME_TOLERANCE = Fraction(1, 10**8)
TRIES_PER_HAPPENING = 20
ZERO = Fraction(0)

Precedence = tuple[Happening, Happening, Fraction]
"""The second is at least that much later than the first."""
Choice = list[list[Precedence]]
"""One of the lists must hold."""


class Access(IntEnum):
    """In the order in which they take place within an instant."""

    READ = 0
    INCREASE = 1
    ASSIGN = 2
    HOLD = 3


@dataclass
class Scheduler:
    problem: Problem
    happenings: Sequence[Happening]
    """In order of their rough times, from an execution."""
    epsilon: Fraction
    rough_epsilon: Fraction
    """Happenings that the rough times have this far apart stay apart."""
    is_serial: bool = False
    """All happenings keep their order, and none share an instant."""
    keeps_starts: bool = False
    """No step moves to an earlier time."""
    kept: Mapping[ActionInstance, Fraction] = field(default_factory=dict)
    """The times before which some steps are not to start."""
    tries_per_happening: int = TRIES_PER_HAPPENING
    deadline: float = math.inf
    """On the monotonic clock."""

    def schedule(self) -> list[Step] | None:
        """None if no times were found."""
        self._origin = Happening(ZERO, None, Point(ZERO))
        self._starts = {each.instance: each for each in self.happenings if each.is_start}
        self._fixed_times = fixed_times_of(self.problem)
        self._rivals: list[tuple[Happening, Happening]] = []
        ways = [(DeltaSimpleTemporalNetwork(), [*self._own_times(), *sorted(self._dependencies(), key=lambda precedence: precedence[1].time)])]
        for _ in range(self.tries_per_happening * (len(self.happenings) + 1)):
            if not ways or monotonic() > self.deadline:
                break
            base, precedences = ways.pop()
            network = base.copy_stn()
            for earlier, later, gap in precedences:
                network.add(earlier, later, -gap)
            if network.check_stn():
                times = {each: network.get_stn_model(each) - network.get_stn_model(self._origin) for each in self.happenings}
                if (choice := self._open_choice(times)) is None:
                    return self._steps_at(times)
                ways += [(network, way) for way in reversed(choice)]
        return None

    def _own_times(self) -> Iterator[Precedence]:
        yield from ((self._origin, self._starts[instance], time) for instance, time in self.kept.items())
        for each in self.happenings:
            if each.step is None:
                yield self._origin, each, each.time
                yield each, self._origin, -each.time
            elif each.previous is None:
                yield self._origin, each, self._kept_time(each) if self.keeps_starts else ZERO
            else:
                shortest = longest = gap = each.point.offset - each.previous.point.offset
                if each.previous.point.stretches and each.step.duration and (bounds := self._starts[each.instance].duration_bounds):
                    rest = each.step.duration - gap
                    shortest, longest = (duration - rest for duration in self._durations(each.step, bounds, rest))
                yield each.previous, each, shortest
                yield each, each.previous, -longest

    def _kept_time(self, happening: Happening) -> Fraction:
        return Fraction(math.ceil(happening.time)) if self.problem.discrete_time else happening.time

    def _durations(self, step: Step, bounds: tuple[Fraction, Fraction], floor: Fraction) -> tuple[Fraction, Fraction]:
        """At the floor two points of the step would meet, which has other rules, so it stays above that."""
        limits, lower, upper, rough = step.instance.action.duration, max(bounds[0], floor), bounds[1], step.end - step.start
        is_left_open, is_right_open = (limits.is_left_open() or bounds[0] <= floor), limits.is_right_open()
        if self.problem.discrete_time:
            shortest = Fraction(math.floor(lower) + 1 if is_left_open else math.ceil(lower))
            longest, rough = Fraction(math.ceil(upper) - 1 if is_right_open else math.floor(upper)), Fraction(round(rough))
        else:
            margin = min([self.epsilon, *(room for room in ((upper - lower) / 2, rough - lower, upper - rough) if room > TIME_TOLERANCE)])
            shortest, longest = lower + margin * is_left_open, upper - margin * is_right_open
        return min(max(shortest, rough), longest) if self.keeps_starts else shortest, longest

    def _keeps_order(self, key: Key) -> bool:
        return True

    def _accesses(self) -> Iterator[list[tuple[Access, Happening]]]:
        """For each fluent, and for whatever else only one happening may have at a time."""
        by_key: dict[tuple[str, Key], list[tuple[Access, Happening]]] = defaultdict(list)
        for each in self.happenings:
            for access, keys in zip(Access, (each.read, each.increased, each.assigned, each.held), strict=True):
                for key in sorted(filter(self._keeps_order, keys)):
                    by_key["fluent", key].append((access, each))
            if each.step and each.step.duration is not None and not self.problem.self_overlapping:
                by_key["action", each.step.key()].append((Access.ASSIGN, each))
            if self.is_serial:
                by_key["instant", ()].append((Access.ASSIGN, each))
        for accesses in by_key.values():
            yield sorted(accesses, key=lambda use: (use[1].time, use[0]))

    def _dependencies(self) -> Iterator[Precedence]:
        def commuting(use: tuple[Access, Happening]) -> tuple[Access, Fraction]:
            access, happening = use
            return Access.READ if access == Access.HOLD else access, happening.time if access == Access.ASSIGN else ZERO

        for accesses in self._accesses():
            blocks = [(access, [happening for _, happening in block]) for (access, _), block in groupby(accesses, commuting)]
            for access, block in blocks:
                if access == Access.ASSIGN:
                    self._rivals += [(one, other) for one, other in combinations(block, 2) if one.step is not other.step]
            for (first_access, first_block), (second_access, second_block) in pairwise(blocks):
                for earlier, later in product(first_block, second_block):
                    if earlier.step is not later.step:
                        is_apart = first_access == second_access or later.time - earlier.time > self.rough_epsilon - TIME_TOLERANCE
                        yield earlier, later, self.epsilon if is_apart else ZERO

    def _open_choice(self, times: dict[Happening, Fraction]) -> Choice | None:
        """Two happenings may not assign one fluent at one instant, and a problem's own epsilon is between any two instants."""
        for one, other in self._rivals:
            if times[one] == times[other]:
                return [[(one, other, self.epsilon)], [(other, one, self.epsilon)]]
        if self.problem.epsilon:
            in_order = sorted([(self._origin, ZERO), *times.items()], key=lambda timed: timed[1])
            for (earlier, earlier_time), (later, later_time) in pairwise(in_order):
                if 0 < later_time - earlier_time < self.epsilon and not {earlier_time, later_time} <= self._fixed_times:
                    return [[(earlier, later, ZERO), (later, earlier, ZERO)], [(earlier, later, self.epsilon)], [(later, earlier, self.epsilon)]]
        return None

    def _steps_at(self, times: dict[Happening, Fraction]) -> list[Step]:
        ends = {each.instance: times[each] for each in self.happenings if each.step and each.point.offset == each.step.duration}
        steps = [Step(times[start], instance, ends[instance] - times[start] if instance in ends else None) for instance, start in self._starts.items()]
        return sorted(steps, key=lambda step: step.start)
