"""Carries out a plan exactly, by the rules of unified-planning, for a problem without processes, events or continuous effects."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, pairwise
from typing import NamedTuple

from unified_planning.model import DurativeAction, Effect, FNode, PlanQualityMetric, Problem
from unified_planning.plans import ActionInstance

from skua.up.model import TimedGoal, constraints_of, timed_effects_of, timed_goals_of
from skua.up.state import Binding, ExactState, Key, NoValue, Value, text_of, value_of
from skua.up.timing import Point, points_of, points_of_goal


class Step(NamedTuple):
    start: Fraction
    instance: ActionInstance
    duration: Fraction | None
    times: tuple[Fraction, ...] = ()
    """Those of its points, in a rough plan in which they are not yet the right distance apart."""

    @property
    def end(self) -> Fraction:
        return self.start + (self.duration or 0)

    def binding(self) -> Binding:
        return {parameter: value_of(argument) for parameter, argument in zip(self.instance.action.parameters, self.instance.actual_parameters, strict=True)}

    def key(self) -> Key:
        return (self.instance.action.name, *self.binding().values())

    def timed_points(self) -> list[tuple[Fraction, Point]]:
        action = self.instance.action
        if not isinstance(action, DurativeAction):
            return [(self.start, Point(Fraction(0), action.preconditions, action.effects))]
        points = points_of(action, max(self.duration or Fraction(0), Fraction(0)))
        return list(zip(self.times or [self.start + point.offset for point in points], points, strict=True))


class Failure(NamedTuple):
    text: str
    instance: ActionInstance | None = None


@dataclass(eq=False)
class Happening:
    """An instantaneous action, one point of a durative one or of a timed goal, or the timed effects of one instant, with what it turned out to touch."""

    time: Fraction
    step: Step | None
    point: Point
    previous: "Happening | None" = None
    """That of the same step or goal."""
    goal: TimedGoal | None = None
    read: set[Key] = field(default_factory=set)
    assigned: set[Key] = field(default_factory=set)
    increased: set[Key] = field(default_factory=set)
    held: set[Key] = field(default_factory=set)
    """What its invariant reads just after it."""
    outcome: dict[Key, Value] = field(default_factory=dict)
    """What it changes, with the values after its instant."""
    duration_bounds: tuple[Fraction, Fraction] | None = None
    """Set for the start of a durative action."""

    @property
    def instance(self) -> ActionInstance | None:
        return self.step.instance if self.step else None

    @property
    def is_start(self) -> bool:
        return self.step is not None and self.point.offset == 0

    def binding(self) -> Binding:
        return self.step.binding() if self.step else {}


class Update(NamedTuple):
    happening: Happening
    effect: Effect
    value: Value


@dataclass(eq=False)
class Watch:
    """Conditions that are tested again whenever what they read changes: those of a trajectory constraint, or the invariant of a running action or a timed goal."""

    conditions: Sequence[FNode]
    binding: Binding
    instance: ActionInstance | None = None
    constraint: FNode | None = None
    goal: TimedGoal | None = None
    read: set[Key] = field(default_factory=set)
    history: list[list[bool]] = field(default_factory=list)

    def is_invariant(self) -> bool:
        return self.constraint is None or bool(self.constraint.is_always())

    def is_kept(self) -> bool:
        """For a constraint other than an invariant, once the plan is over."""
        assert self.constraint is not None
        first, second = [truths[0] for truths in self.history], [truths[-1] for truths in self.history]
        if self.constraint.is_sometime():
            return any(first)
        if self.constraint.is_at_most_once():
            return sum(now and not before for before, now in pairwise([False, *first])) <= 1
        if self.constraint.is_sometime_before():
            return True not in first or any(second[:first.index(True)])
        return True not in first or any(second[-1 - first[::-1].index(True):])


class Transition:
    """Changes a state by the effects of one instant, all of which read the state before it. It notes the first failure and goes on."""

    def __init__(self, state: ExactState, is_sequential: bool) -> None:
        self.state, self._is_sequential = state, is_sequential
        self.failure: Failure | None = None
        self.updates_twice = False
        """Whether one happening has two effects on one number or object fluent."""
        self._when = "in the initial state"

    def _fail(self, text: str, instance: ActionInstance | None = None) -> None:
        self.failure = self.failure or Failure(f"{self._when}: {text}" + (f", for {instance}" if instance else ""), instance)

    def change(self, instant: Sequence[Happening]) -> dict[Key, list[Update]]:
        updates: dict[Key, list[Update]] = {}
        for happening in instant:
            self.state.reads = happening.read
            try:
                self._gather(happening, updates)
            except NoValue as error:
                self._fail(str(error), happening.instance)
        self.state.reads = set()
        for key, same_target in updates.items():
            self._apply(key, same_target)
            for update in same_target if key in self.state.values else []:
                update.happening.outcome[key] = self.state.values[key]
        return updates

    def _gather(self, happening: Happening, updates: dict[Key, list[Update]]) -> None:
        binding = happening.binding()
        for effect in happening.point.effects:
            for inner in self.state.bindings(effect.forall, binding):
                if self.state.value(effect.condition, inner):
                    key, value = self.state.key(effect.fluent, inner), self.state.value(effect.value, inner)
                    self.updates_twice |= not isinstance(value, bool) and (key in happening.assigned or key in happening.increased)
                    (happening.assigned if effect.is_assignment() else happening.increased).add(key)
                    updates.setdefault(key, []).append(Update(happening, effect, -value if effect.is_decrease() else value))

    def _apply(self, key: Key, updates: list[Update]) -> None:
        first, last = updates[0], updates[-1]
        if not any(update.effect.is_assignment() for update in updates):
            try:
                self.state.values[key] = self.state[key] + sum(update.value for update in updates)
            except NoValue as error:
                self._fail(str(error), last.happening.instance)
            return
        is_one_action = all(update.happening.instance is first.happening.instance for update in updates)
        if isinstance(first.value, bool):
            self.state.values[key] = any(update.value for update in updates)
            agree = is_one_action
        else:
            self.state.values[key] = last.value
            is_one_effect = all(update.effect is first.effect and update.happening is first.happening for update in updates)
            agree = (self._is_sequential or is_one_effect) and all(update.effect.is_assignment() and update.value == first.value for update in updates)
        if not agree:
            self._fail(f"two effects on {text_of(key)} conflict", last.happening.instance)


class Execution(Transition):
    """It goes on after a failure, so that a plan with rough times still shows what its happenings touch.

    All conditions of an instant read the state before it. The goal is tested after the last timed effect.
    """

    def __init__(self, problem: Problem, steps: Sequence[Step], is_sequential: bool) -> None:
        super().__init__(ExactState(problem), is_sequential)
        self._problem, self._steps = problem, steps
        self.happenings = sorted(self._list_happenings(), key=lambda happening: happening.time)
        self._costs = {metric: Fraction(0) for metric in problem.quality_metrics if metric.is_minimize_action_costs()}
        self._missed: set[TimedGoal] = set()
        self._running: dict[Happening, Watch] = {}
        self._constraints = [watch for constraint in constraints_of(problem) for watch in self._watches_of(constraint, {})]
        for watch in self._constraints:
            self._observe(watch)
        for time, instant in groupby(self.happenings, lambda happening: happening.time):
            self._when = f"at step {time}" if is_sequential else f"at time {time}"
            self._happen(list(instant))
        self._when = "at the end"
        for goal in problem.goals:
            self._require(goal, {}, "the goal")
        for each in timed_goals_of(problem):
            if each.interval.lower.is_from_end():
                self._require(each.goal, {}, "the goal", goal=each)
        for watch in self._constraints:
            if not watch.is_invariant() and not watch.is_kept():
                self._fail(f"the constraint {watch.constraint} is not kept")

    def metric_value(self, metric: PlanQualityMetric) -> Fraction | None:
        """None if it is undefined."""
        if metric.is_minimize_action_costs():
            return self._costs[metric]
        if metric.is_minimize_sequential_plan_length():
            return Fraction(len(self._steps))
        if metric.is_minimize_makespan():
            return self.end_time
        if metric.is_temporal_oversubscription():
            return Fraction(sum(gain for (interval, goal), gain in metric.goals.items() if TimedGoal(interval, goal, True) not in self._missed))
        try:
            if metric.is_oversubscription():
                return Fraction(sum(gain for goal, gain in metric.goals.items() if self.state.value(goal, {})))
            return Fraction(self.state.value(metric.expression, {}))
        except NoValue:
            return None

    @property
    def end_time(self) -> Fraction:
        """As unified-planning's makespan, it leaves out what an action does after its end."""
        return max([Fraction(0), *(step.end for step in self._steps), *(each.time for each in self.happenings if not each.step)])

    def _list_happenings(self) -> Iterator[Happening]:
        for time, effects in timed_effects_of(self._problem).items():
            yield Happening(time, None, Point(time, effects=effects))
        for goal in timed_goals_of(self._problem):
            previous = None
            for point in points_of_goal(goal.interval, goal.goal) if goal.interval.lower.is_from_start() else []:
                yield (previous := Happening(point.offset, None, point, previous, goal))
        for step in self._steps:
            previous = None
            for time, point in step.timed_points():
                yield (previous := Happening(time, step, point, previous))

    def _watches_of(self, constraint: FNode, binding: Binding) -> Iterator[Watch]:
        if constraint.is_and() or constraint.is_forall():
            for inner in self.state.bindings(constraint.variables() if constraint.is_forall() else [], binding):
                for part in constraint.args:
                    yield from self._watches_of(part, inner)
        elif constraint.is_bool_constant():
            yield Watch([constraint], binding)
        else:
            yield Watch(constraint.args, binding, constraint=constraint)

    def _holds(self, condition: FNode, binding: Binding, instance: ActionInstance | None) -> bool:
        try:
            return bool(self.state.value(condition, binding))
        except NoValue as error:
            self._fail(str(error), instance)
            return False

    def _require(self, condition: FNode, binding: Binding, what: str, instance: ActionInstance | None = None, goal: TimedGoal | None = None) -> None:
        if self._holds(condition, binding, instance):
            return
        if goal and goal.is_soft:
            self._missed.add(goal)
        else:
            self._fail(f"{'the timed goal' if goal else what} {condition} does not hold", instance)

    def _observe(self, watch: Watch, blamed: ActionInstance | None = None) -> None:
        self.state.reads, instance = watch.read, watch.instance or blamed
        if watch.is_invariant():
            for condition in watch.conditions:
                self._require(condition, watch.binding, "the invariant", instance, watch.goal)
        else:
            watch.history.append([self._holds(condition, watch.binding, instance) for condition in watch.conditions])
        self.state.reads = set()

    def _happen(self, instant: list[Happening]) -> None:
        updates = self.change(instant)
        for happening in instant:
            if happening.previous in self._running:
                happening.read |= self._running.pop(happening.previous).read
        for watch in [*self._constraints, *self._running.values()]:
            if not watch.read.isdisjoint(updates):
                self._observe(watch, instant[0].instance if self._is_sequential else None)
                # The watch sees the same states only while those who change them keep their order.
                for key in watch.read.intersection(updates):
                    for update in updates[key]:
                        update.happening.read |= watch.read
        for happening in instant:
            for conditions in filter(None, (happening.point.glimpsed, happening.point.held)):
                watch = Watch(conditions, happening.binding(), happening.instance, goal=happening.goal)
                self._observe(watch)
                happening.held |= watch.read
                if conditions is happening.point.held:
                    self._running[happening] = watch

    def _gather(self, happening: Happening, updates: dict[Key, list[Update]]) -> None:
        binding = happening.binding()
        for condition in happening.point.conditions:
            self._require(condition, binding, "the condition", happening.instance, happening.goal)
        if happening.step and happening.is_start:
            self._begin(happening, happening.step, binding)
        super()._gather(happening, updates)

    def _begin(self, happening: Happening, step: Step, binding: Binding) -> None:
        action = step.instance.action
        if self._problem.discrete_time and (step.start.denominator, step.end.denominator) != (1, 1):
            self._fail("time is discrete, but the step does not start and end at whole numbers", step.instance)
        for metric in self._costs:
            self._costs[metric] += self.state.value(metric.get_action_cost(action), binding)
        if isinstance(action, DurativeAction):
            limits, duration = action.duration, step.duration
            lower, upper = happening.duration_bounds = Fraction(self.state.value(limits.lower, binding)), Fraction(self.state.value(limits.upper, binding))
            if duration is None or duration < 0 or not lower <= duration <= upper or (limits.is_left_open() and duration == lower) or (limits.is_right_open() and duration == upper):
                self._fail(f"the duration {duration} is not in {'(' if limits.is_left_open() else '['}{lower}, {upper}{')' if limits.is_right_open() else ']'}", step.instance)
