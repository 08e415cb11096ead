"""The instants at which durative actions and timed goals read and change the state."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain

from unified_planning.model import DurativeAction, Effect, FNode, TimeInterval, Timing


@dataclass
class Point:
    offset: Fraction
    """From the start of the action."""
    conditions: list[FNode] = field(default_factory=list)
    """They read the state before the point."""
    effects: list[Effect] = field(default_factory=list)
    held: list[FNode] = field(default_factory=list)
    """They hold from just after the point until the next, or for ever if there is none."""
    glimpsed: list[FNode] = field(default_factory=list)
    """They hold just after the point. That is unified-planning's reading of an interval that ends before it begins."""
    stretches: bool = False
    """Whether a longer duration would lengthen the time to the next point, and change nothing else."""


def timings_of(action: DurativeAction) -> Iterator[Timing]:
    yield from action.effects
    for interval in chain(action.conditions, action.continuous_effects):
        yield from (interval.lower, interval.upper)


def meeting_durations(action: DurativeAction) -> list[Fraction]:
    """Those at which a time that counts from the start meets one that counts from the end, in order. Beyond the last, the points keep their order."""
    from_start, from_end = ({Fraction(0), *(Fraction(timing.delay) for timing in timings_of(action) if timing.is_from_end() == side)} for side in (False, True))
    return sorted({first - second for first in from_start for second in from_end if first >= second})


def _add_interval(points: Sequence[Point], interval: TimeInterval, conditions: Sequence[FNode], lower: Fraction, upper: Fraction | None) -> None:
    first = points[bisect_left(points, lower, key=lambda point: point.offset)]
    if not interval.is_left_open():
        first.conditions += conditions
    if upper is not None and upper < lower:
        first.glimpsed += conditions
    for point in points:
        if lower <= point.offset and (upper is None or point.offset < upper):
            point.held += conditions


def points_of(action: DurativeAction, duration: Fraction, is_continuous: bool = False) -> list[Point]:
    """In order of time. Without continuous change, the last state of an interval is the one that its end sees, so `held` covers a closed end."""
    def offset_of(timing: Timing) -> Fraction:
        return Fraction(timing.delay) + (duration if timing.is_from_end() else 0)

    points = {offset: Point(offset) for offset in sorted({Fraction(0), duration, *map(offset_of, timings_of(action))})}
    for interval, conditions in action.conditions.items():
        lower, upper = offset_of(interval.lower), offset_of(interval.upper)
        _add_interval(list(points.values()), interval, conditions, lower, upper)
        if is_continuous and lower < upper and not interval.is_right_open():
            points[upper].conditions += conditions
    for timing, effects in action.effects.items():
        points[offset_of(timing)].effects += effects
    if duration > meeting_durations(action)[-1]:
        points[max([Fraction(0), *(offset_of(timing) for timing in timings_of(action) if timing.is_from_start())])].stretches = True
    return list(points.values())


def points_of_goal(interval: TimeInterval, goal: FNode) -> list[Point]:
    """For an interval that does not begin at the end of the plan."""
    lower, upper = Fraction(interval.lower.delay), None if interval.upper.is_from_end() else Fraction(interval.upper.delay)
    points = [Point(offset) for offset in sorted({lower, lower if upper is None else upper})]
    _add_interval(points, interval, [goal], lower, upper)
    return points
