"""Plans in both directions."""

from bisect import bisect_left
from fractions import Fraction
from itertools import pairwise

from unified_planning.model import DurativeAction, Problem
from unified_planning.plans import ActionInstance, Plan, TimeTriggeredPlan

import skua
from skua.up.execution import Step
from skua.up.model import timed_effects_of
from skua.up.operators import may_take_no_time
from skua.up.scheduling import TIME_TOLERANCE
from skua.up.translation import Translation


def simplest_fraction(value: float) -> Fraction:
    """Gives 10/3 back for 3.333333333, since unified-planning compares times exactly."""
    exact = Fraction(repr(value))
    candidates = (exact.limit_denominator(10**digits) for digits in range(7))
    return exact if exact.denominator <= 10**6 else next((near for near in candidates if abs(near - exact) < TIME_TOLERANCE), exact)


def steps_of(plan: Plan) -> list[Step]:
    """In order of time. The steps of a sequential plan are at 1, 2, 3 and so on."""
    if isinstance(plan, TimeTriggeredPlan):
        steps = [Step(Fraction(start), instance, None if duration is None else Fraction(duration)) for start, instance, duration in plan.timed_actions]
        return sorted(steps, key=lambda step: step.start)
    return [Step(Fraction(place), instance, None) for place, instance in enumerate(plan.actions, start=1)]


class Instants:
    """Gives skua's times exact values, so that those which coincide do so exactly."""

    def __init__(self, problem: Problem) -> None:
        self._exact = {time: time for time in (Fraction(0), *timed_effects_of(problem))}
        self._rough = sorted(self._exact)

    def exact(self, rough: Fraction, proposal: Fraction) -> Fraction:
        """The proposal counts if the instant is new."""
        tolerance = TIME_TOLERANCE + rough / 10**15
        place = bisect_left(self._rough, rough - tolerance)
        if place == len(self._rough) or self._rough[place] > rough + tolerance:
            self._rough.insert(place, rough)
            self._exact[rough] = proposal
        return self._exact[self._rough[place]]


def from_skua(translation: Translation, plan: skua.Plan) -> list[Step]:
    """Without continuous change the times stay rough, since the plan will be scheduled anew."""
    problem, names, instants = translation.problem, translation.writer.names, Instants(translation.problem)
    actions, objects = {action.name: action for action in problem.actions}, {each.name: each for each in problem.all_objects}
    steps = []
    for planned in plan:
        instance = ActionInstance(actions[names.original(planned.action)], [objects[names.original(name)] for name in planned.arguments])
        start, duration = Fraction(repr(planned.time)), Fraction(repr(planned.duration or 0))
        step = Step(instants.exact(start, simplest_fraction(planned.time) if translation.is_continuous else start), instance, None)
        if isinstance(instance.action, DurativeAction):
            proposal = step.start + (_exact_duration(translation, step, float(duration)) if translation.is_continuous else duration)
            step = step._replace(duration=instants.exact(start + duration, proposal) - step.start)
        steps.append(step)
    return steps


def _exact_duration(translation: Translation, step: Step, duration: float) -> Fraction:
    """A duration on one of its bounds takes the exact value of that, where constants decide it."""
    limits, state = step.instance.action.duration, translation.initial
    bounds = (Fraction(state.value(bound, step.binding())) for bound in (limits.lower, limits.upper) if state.is_static(bound))
    return next((bound for bound in bounds if abs(bound - Fraction(duration)) < TIME_TOLERANCE), simplest_fraction(duration))


def to_skua(translation: Translation, steps: list[Step], end_time: float | None) -> skua.Plan:
    problem, names = translation.problem, translation.writer.names
    planned = []
    for step in steps:
        name, *objects = step.key()
        kind, duration = "action", None
        if isinstance(step.instance.action, DurativeAction) and step.duration is not None:
            kind, duration = ("instant", None) if step.duration == 0 and may_take_no_time(step.instance.action) else ("action", float(step.duration))
        planned.append(skua.Step(float(step.start), names.of(kind, name), [names.of("object", each) for each in objects], duration))
    ends = [*(step.end for step in steps), *(() if problem.processes else timed_effects_of(problem))]
    return skua.Plan(planned, max([end_time or 0.0, *map(float, ends)]))


def overlapping_step(steps: list[Step]) -> Step | None:
    """The first that starts while the same ground action is running."""
    ends: dict[tuple[str, ...], Fraction] = {}
    for step in steps:
        if step.start < ends.get(step.key(), 0):
            return step
        ends[step.key()] = step.end
    return None


def close_instants(problem: Problem, steps: list[Step]) -> tuple[Fraction, Fraction] | None:
    """The first two that are closer than the problem's epsilon, unless the problem itself has put them there."""
    fixed = {Fraction(0), *timed_effects_of(problem)}
    instants = sorted(fixed.union(*((step.start, step.end) for step in steps)))
    return next((pair for pair in pairwise(instants) if pair[1] - pair[0] < (problem.epsilon or 0) and not fixed.issuperset(pair)), None)
