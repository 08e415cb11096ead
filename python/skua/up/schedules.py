"""Solves scheduling problems, and judges their schedules."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import Any

from unified_planning.engines import PlanGenerationResult, ValidationResult
from unified_planning.exceptions import UPException, UPTypeError
from unified_planning.model import Parameter, Timepoint
from unified_planning.model.scheduling import SchedulingProblem
from unified_planning.plans import Plan, Schedule

import skua
from skua.up import validation
from skua.up.activities import Activities
from skua.up.constraints import Junction, Lag, Rule, conjuncts_of, holds
from skua.up.execution import Execution, Failure, Happening, Step
from skua.up.model import Unsupported, is_number, parameters_in
from skua.up.project import Project, Resources
from skua.up.scheduling import ZERO, Choice, Precedence, Scheduler
from skua.up.solving import Found, Refused, Solver
from skua.up.state import Binding, Value, constant_of, value_of
from skua.up.translation import Caution, Translation
from skua.up.validation import FINEST_EPSILON, MetricValues

MOST_HORIZONS = 8


def activities_of(problem: SchedulingProblem, reads_late: bool = False) -> Activities:
    for metric in problem.quality_metrics:
        if metric.is_minimize_action_costs() or (hasattr(metric, "expression") and parameters_in(metric.expression)):
            raise Unsupported(f"in a scheduling problem, skua cannot read the metric '{metric}'; let effects add to a fluent, and measure that")
    try:
        return Activities(problem, reads_late)
    except UPException as error:
        raise Unsupported(str(error)) from error


def _judge(activities: Activities, times: dict[Timepoint, Fraction], binding: Binding) -> tuple[Execution, MetricValues]:
    """The makespan of a schedule is the end of its last activity."""
    steps = activities.steps(times, binding)
    execution = Execution(activities.problem, steps, is_sequential=False)
    for constraint, rule in activities.rules:
        if not holds(rule, lambda point: times[point] if point else ZERO, activities.initial, binding):
            execution.failure = execution.failure or Failure(f"the constraint {constraint} does not hold")
    last = max(times.values(), default=ZERO)
    makespans = {metric: int(last) if last.denominator == 1 else last for metric in activities.problem.quality_metrics if metric.is_minimize_makespan()}
    return execution, validation.metric_values(activities.problem, execution) | makespans


def _read(activities: Activities, schedule: Schedule) -> tuple[dict[Timepoint, Fraction], dict[Parameter, Value]]:
    """The times and values that it gives, and that are of the right type."""
    given = schedule.assignment
    points = [point for activity in activities.source.activities for point in (activity.start, activity.end)]
    times = {point: Fraction(given[point].constant_value()) for point in points if point in given and is_number(given[point]) and given[point].constant_value() >= 0}
    binding = {each: value_of(given[each]) for each in activities.variables if each in given and given[each].is_constant() and each.type.is_compatible(given[each].type)}
    return times, {each: value for each, value in binding.items() if not isinstance(value, str) or activities.problem.has_object(value)}


def validate(problem: SchedulingProblem, schedule: Schedule) -> ValidationResult:
    activities = activities_of(problem)
    times, binding = _read(activities, schedule)
    if odd := sorted({each.name for each in schedule.activities} ^ set(activities.actions)):
        return validation.invalid(Failure(f"the activity {odd[0]} is not in both the problem and the schedule"))
    for variable in [*(point for each in problem.activities for point in (each.start, each.end)), *activities.variables]:
        if variable not in times and variable not in binding:
            return validation.invalid(Failure(f"the schedule gives {variable} no value that it may have"))
    execution, values = _judge(activities, times, binding)
    if not execution.failure:
        return validation.valid([], values)
    # unified-planning has no validator for schedules, and one of its own examples is valid only by this reading.
    with suppress(Unsupported):
        late, values = _judge(activities_of(problem, reads_late=True), times, binding)
        if not late.failure:
            return validation.valid([f"the schedule is valid only if a condition sees the effects of its own instant; otherwise, {execution.failure.text}"], values)
    return validation.invalid(Failure(execution.failure.text))


@dataclass
class RuleScheduler(Scheduler):
    """It also keeps the constraints of a scheduling problem. Of alternatives, it tries first those that the rough times are nearest to."""

    activities: Activities = field(kw_only=True)
    binding: Binding = field(kw_only=True)

    def _own_times(self) -> Iterator[Precedence]:
        yield from super()._own_times()
        points = {(each.step.instance.action.name, each.point.offset == each.step.duration, each.is_start): each for each in self.happenings if each.step}
        self._points: dict[Timepoint | None, Happening] = {None: self._origin}
        for activity in self.activities.source.activities:
            name = self.activities.actions[activity.name].name
            both = points.get((name, True, True))
            self._points[activity.start], self._points[activity.end] = both or points[name, False, True], both or points[name, True, False]
        self._rules = [each for _, rule in self.activities.rules for each in conjuncts_of(rule)]
        yield from (self._precedence(rule) for rule in self._rules if isinstance(rule, Lag))

    def _precedence(self, lag: Lag) -> Precedence:
        return self._points[lag.earlier], self._points[lag.later], lag.least(self.problem.discrete_time, self.epsilon)

    def _open_choice(self, times: dict[Happening, Fraction]) -> Choice | None:
        lags = self._remedies(Junction(True, self._rules), lambda point: times[self._points[point]] if point else ZERO)
        if lags is None:
            return super()._open_choice(times)
        return [[each] for each in sorted(map(self._precedence, lags), key=lambda each: each[2] - (each[1].time - each[0].time))]

    def _remedies(self, rule: Rule, times: Callable[[Timepoint | None], Fraction]) -> list[Lag] | None:
        """None if the rule holds. Otherwise some lags that fail, one of which it needs."""
        if holds(rule, times, self.activities.initial, self.binding):
            return None
        if not isinstance(rule, Junction):
            return [rule] if isinstance(rule, Lag) else []
        options = [lags for part in rule.parts if (lags := self._remedies(part, times)) is not None]
        return min(options, key=len) if rule.needs_all else [lag for lags in options for lag in lags]


class ScheduleSolver(Solver):
    """skua first searches with an epsilon that is far smaller than the problem's, since its methods for projects need that."""

    def __init__(self, problem: SchedulingProblem, options: dict[str, Any], on_better: Callable[[PlanGenerationResult], None] | None = None, old: Plan | None = None) -> None:
        self._activities = activities_of(problem)
        super().__init__(self._activities.problem, options, None, on_better, old)
        self._resources = Resources(self._activities)
        self._rough_epsilon = max(self._epsilon / 10 ** max(3, math.ceil(math.log10(8 * len(problem.activities) + 1))), FINEST_EPSILON)
        self._may_refine = False
        self._horizon: Fraction | None = None

    def _translate(self, caution: Caution) -> Translation:
        slack = ZERO if self._rough_epsilon == self._epsilon else self._epsilon / 2
        self._project = Project(self._activities, self._resources, self._epsilon, self._rough_epsilon, slack, self._horizon)
        return Translation(self._project.problem, caution, True, self._rough_epsilon)

    def _stricter(self, translation: Translation, refusal: Refused) -> Caution | None:
        stricter = super()._stricter(translation, refusal)
        if (stricter is None or stricter.is_strict) and self._rough_epsilon != self._epsilon:
            self._rough_epsilon = self._epsilon
            return translation.caution
        return stricter

    def _search(self, translation: Translation) -> skua.Result:
        """Outages are activities to skua, so those after the last true one hide the makespan. Then it starts again without any, and adds those that a schedule reaches."""
        result, metrics = super()._search(translation), self._problem.quality_metrics
        if not self._best or not metrics or not metrics[0].is_minimize_makespan() or self._options.get("first") or self._old is not None:
            return result
        if all(outage.end < self._best.cost for outage in self._resources.outages):
            return result
        self._horizon = ZERO
        for _ in range(MOST_HORIZONS):
            shorter = super()._search(translation := self._translate(translation.caution))
            names = {name for action in self._project.actions.values() for layout in translation.actions.layouts[action.name] for name in layout.pieces}
            reached = round(max((step.time + (step.duration or 0) for step in shorter.plan if step.action in names), default=0))
            if not self._horizon < reached < self._best.cost:
                break
            self._horizon = Fraction(reached)
        return result

    def _old_steps(self, translation: Translation, old: Plan) -> list[Step]:
        project, activities = self._project, self._activities
        times, binding = _read(activities, old)
        steps = [Step(outage.start, action(), outage.end - outage.start) for outage, action in project.outages]
        steps += [Step(ZERO, activities.instance(action, binding), None) for variable, action in project.choices.items() if variable in binding]
        for activity in activities.source.activities:
            with suppress(KeyError, UPTypeError):
                steps.append(Step(times[activity.start], activities.instance(project.actions[activity.name], binding), times[activity.end] - times[activity.start]))
        return steps

    def _check_steps(self, translation: Translation, result: skua.Result, steps: list[Step]) -> Found:
        activities, source = self._activities, self._activities.source
        by_action = {step.instance.action.name: step for step in steps}
        deciding = [by_action[action.name] for action in (*activities.actions.values(), *self._project.choices.values())]
        binding = {variable: value for step in deciding for variable, value in step.binding().items()}
        rough = [by_action[action.name]._replace(instance=activities.instance(action, binding)) for action in activities.actions.values()]
        exact = {step.instance.action.name: step for step in self._schedule(translation, rough, partial(RuleScheduler, activities=activities, binding=binding))}
        times: dict[Timepoint, Fraction] = {}
        for activity in source.activities:
            step = exact[activities.actions[activity.name].name]
            times[activity.start], times[activity.end] = step.start, step.end
        execution, values = _judge(activities, times, binding)
        if execution.failure:
            raise Refused(execution.failure.text, frozenset(execution.state.near_ties))
        assignment = {variable: constant_of(activities.problem, value) for variable, value in (times | binding).items()}
        schedule = Schedule(list(source.activities), assignment, source.environment)
        schedule.end_time = float(last := max(times.values(), default=ZERO))
        value = values.get(source.quality_metrics[0], math.inf) if source.quality_metrics else last
        return Found(result, schedule, -value if result.maximised and value != math.inf else value)
