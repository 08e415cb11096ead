"""Plans in both directions."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from unified_planning.model import Parameter, Problem
from unified_planning.plans import ActionInstance, Plan, TimeTriggeredPlan

import skua
from skua.up.execution import Step
from skua.up.layouts import Layout
from skua.up.model import fixed_times_of, goal_times_of
from skua.up.scheduling import TIME_TOLERANCE
from skua.up.state import Key, Value, constant_of
from skua.up.translation import Translation


def simplest_fraction(value: float) -> Fraction:
    """Gives 10/3 back for 3.333333333, since unified-planning compares times exactly."""
    exact = Fraction(repr(value))
    candidates = (exact.limit_denominator(10**digits) for digits in range(7))
    return exact if exact.denominator <= 10**6 else next((near for near in candidates if abs(near - exact) < TIME_TOLERANCE), exact)


def control_value(parameter: Parameter, value: float, tolerance: Fraction) -> int | Fraction:
    """The simplest value of the parameter's type that is that near."""
    exact, kind = Fraction(repr(value)), parameter.type
    candidates = (exact.limit_denominator(most) for most in (1, 2, 3, 4, 6, 12, 10**2, 10**3, 10**4, 10**5, 10**6))
    near: int | Fraction = round(exact) if kind.is_int_type() else next((each for each in candidates if abs(each - exact) <= tolerance), exact)
    near = near if kind.lower_bound is None else max(near, kind.lower_bound)
    return near if kind.upper_bound is None else min(near, kind.upper_bound)


def steps_of(plan: Plan) -> list[Step]:
    """In order of time. The steps of a sequential plan are at 1, 2, 3 and so on."""
    if isinstance(plan, TimeTriggeredPlan):
        steps = [Step(Fraction(start), instance, None if duration is None else Fraction(duration)) for start, instance, duration in plan.timed_actions]
        return sorted(steps, key=lambda step: step.start)
    return [Step(Fraction(place), instance, None) for place, instance in enumerate(plan.actions, start=1)]


class Instants:
    """Gives skua's times exact values, so that those which coincide do so exactly."""

    def __init__(self, problem: Problem) -> None:
        self._exact = {time: time for time in fixed_times_of(problem)}
        self._rough = sorted(self._exact)

    def exact(self, rough: Fraction, proposal: Fraction) -> Fraction:
        """The proposal counts if the instant is new."""
        tolerance = TIME_TOLERANCE + rough / 10**15
        place = bisect_left(self._rough, rough - tolerance)
        if place == len(self._rough) or self._rough[place] > rough + tolerance:
            self._rough.insert(place, rough)
            self._exact[rough] = proposal
        return self._exact[self._rough[place]]


def _chains_in(translation: Translation, plan: skua.Plan) -> list[tuple[Layout, list[skua.Step]]]:
    """The pieces of each step. A chain does not overlap itself, so a piece belongs to the last one that has begun."""
    layouts = {name: layout for layouts in translation.actions.layouts.values() for layout in layouts for name in layout.pieces}
    chains: list[tuple[Layout, list[skua.Step]]] = []
    latest: dict[tuple[Layout, tuple[str, ...]], list[skua.Step]] = {}
    for piece in plan:
        if layout := layouts.get(piece.action):
            key = layout, tuple(piece.arguments[:len(layout.signature.listed)])
            if piece.action == next(iter(layout.pieces)):
                latest[key] = []
                chains.append((layout, latest[key]))
            latest[key].append(piece)
    return chains


def _instance_of(translation: Translation, layout: Layout, planned: skua.Step, tolerance: Fraction) -> ActionInstance:
    values: dict[Parameter, Value] = {}
    for (parameter, kind), written in zip(layout.signature.listed.items(), planned.arguments, strict=False):
        text = translation.writer.names.original(written)
        values[parameter] = text if kind.is_user_type() else text == "True" if kind.is_bool_type() else int(text)
    for parameter, value in zip(layout.signature.controls, planned.controls.values(), strict=True):
        values[parameter] = control_value(parameter, value, tolerance)
    return ActionInstance(layout.action, [constant_of(translation.problem, values[parameter]) for parameter in layout.action.parameters])


def from_skua(translation: Translation, plan: skua.Plan, tolerance: Fraction) -> list[Step]:
    """Without continuous change the times stay rough, since the plan will be scheduled anew. The tolerance is for control values."""
    instants, steps = Instants(translation.problem), []
    for layout, pieces in _chains_in(translation, plan):
        instance, first = _instance_of(translation, layout, pieces[0], tolerance), Fraction(repr(pieces[0].time))
        ends = [Fraction(repr(piece.time)) + Fraction(repr(piece.duration or 0)) for piece in pieces if len(layout.offsets) > 1]
        if translation.is_continuous:
            step = Step(instants.exact(first, simplest_fraction(pieces[0].time)), instance, layout.duration)
            if ends:
                step = step._replace(duration=instants.exact(ends[0], step.start + _exact_duration(translation, step, float(ends[0] - first))) - step.start)
        else:
            times, duration = [instants.exact(time, time) for time in (first, *ends)], layout.duration
            if duration is not None and (place := layout.stretch) is not None:
                duration += max(times[place + 1] - times[place], TIME_TOLERANCE) - (layout.offsets[place + 1] - layout.offsets[place])
            step = Step(times[layout.offsets.index(Fraction(0))], instance, duration, tuple(times))
        steps.append(step)
    return steps


def _exact_duration(translation: Translation, step: Step, duration: float) -> Fraction:
    """A duration on one of its bounds takes the exact value of that, where constants decide it."""
    limits, state = step.instance.action.duration, translation.initial
    bounds = (Fraction(state.value(bound, step.binding())) for bound in (limits.lower, limits.upper) if state.is_static(bound))
    return next((bound for bound in bounds if abs(bound - Fraction(duration)) < TIME_TOLERANCE), simplest_fraction(duration))


def layout_of(translation: Translation, step: Step) -> Layout | None:
    """None if the task has no such action, arguments or order of points."""
    for layout in translation.actions.layouts.get(step.instance.action.name, []):
        if layout.fits(step.duration) and layout.action.parameters == step.instance.action.parameters:
            binding = step.binding()
            return layout if all(binding[each] in translation.initial.domain(kind) for each, kind in layout.signature.listed.items()) else None
    return None


def _pieces_of(translation: Translation, layout: Layout, step: Step) -> Iterator[skua.Step]:
    binding, offsets = step.binding(), layout.offsets_at(step.duration)
    objects = [translation.writer.object(kind, binding[each]) for each, kind in layout.signature.listed.items()]
    controls = {name: float(binding[each]) for name, each in zip(layout.head.control_names, layout.signature.controls, strict=True)}
    guesses = [translation.writer.object(kind, translation.initial.domain(kind)[0]) for kind in layout.head.hidden]
    for place, (name, takes_time) in enumerate(layout.pieces.items()):
        begin = offsets[place] + translation.epsilon * (place > 0)
        duration = float(max(offsets[place + 1] - begin, Fraction(0))) if takes_time else None
        yield skua.Step(float(max(step.start + begin, Fraction(0))), name, objects if place else objects + guesses, duration, None if place else controls)


def to_skua(translation: Translation, steps: list[Step], end_time: float | None) -> skua.Plan:
    """It leaves out the steps that have no layout."""
    problem = translation.problem
    pieces = [piece for step in steps if (layout := layout_of(translation, step)) for piece in _pieces_of(translation, layout, step)]
    ends = [*(piece.time + (piece.duration or 0) for piece in pieces), *map(float, goal_times_of(problem) if problem.processes else fixed_times_of(problem))]
    return skua.Plan(sorted(pieces, key=lambda piece: piece.time), max([end_time or 0.0, *ends]))


def overlapping_step(steps: list[Step]) -> Step | None:
    """The first that starts while the same ground action is running."""
    ends: dict[Key, Fraction] = {}
    for step in steps:
        if step.start < ends.get(step.key(), 0):
            return step
        ends[step.key()] = step.end
    return None


def close_instants(problem: Problem, steps: list[Step]) -> tuple[Fraction, Fraction] | None:
    """The first two that are closer than the problem's epsilon, unless the problem itself has put them there."""
    fixed = fixed_times_of(problem)
    instants = sorted(fixed.union(time for step in steps for time, _ in step.timed_points()))
    return next((pair for pair in pairwise(instants) if pair[1] - pair[0] < (problem.epsilon or 0) and not fixed.issuperset(pair)), None)
