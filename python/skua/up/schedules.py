"""Solves scheduling problems, and judges their schedules."""

import math
from collections.abc import Callable
from contextlib import suppress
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
from skua.up.constraints import holds, is_plain
from skua.up.execution import Execution, Failure, Step
from skua.up.model import Unsupported, is_number, parameters_in
from skua.up.project import Project
from skua.up.resources import Resources
from skua.up.scheduling import ZERO
from skua.up.solving import Found, Refused, Solver
from skua.up.state import Binding, Value, constant_of, value_of
from skua.up.timetable import Timetable
from skua.up.translation import Caution, Translation
from skua.up.validation import FINEST_EPSILON, MetricValues

MOST_HORIZONS = 8
BRIEF_TRIES = 5
"""For each happening, in the order that gives short schedules but may lead far into a dead end."""
GRACE_S = 1
"""How long after the timeout a plan may still be reordered."""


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
    for constraint, rule in activities.constraints:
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


class ScheduleSolver(Solver):
    """skua first searches with an epsilon that is far smaller than the problem's, since its methods for projects need that.

    It also first sees only the plain rules, and the timetable adds the rest. Its search of all of them is slow, but can choose other values and orders.
    """

    def __init__(self, problem: SchedulingProblem, options: dict[str, Any], on_better: Callable[[PlanGenerationResult], None] | None = None, old: Plan | None = None) -> None:
        self._activities = activities_of(problem)
        super().__init__(self._activities.problem, options, None, on_better, old)
        self._resources = Resources(self._activities)
        self._rough_epsilon = max(self._epsilon / 10 ** max(3, math.ceil(math.log10(8 * len(problem.activities) + 1))), FINEST_EPSILON)
        self._may_refine = False
        self._rules = list(filter(is_plain, self._activities.rules))
        self._horizon: Fraction | None = None

    def _translate(self, caution: Caution) -> Translation:
        slack = ZERO if self._rough_epsilon == self._epsilon else self._epsilon / 2
        self._project = Project(self._activities, self._resources, self._rules, self._epsilon, self._rough_epsilon, slack, self._horizon)
        return Translation(self._project.problem, caution, True, self._rough_epsilon)

    def _stricter(self, translation: Translation, refusal: Refused) -> Caution | None:
        if len(self._rules) < len(self._activities.rules):
            self._rules = self._activities.rules
            return translation.caution
        stricter = super()._stricter(translation, refusal)
        if (stricter is None or stricter.is_strict) and self._rough_epsilon != self._epsilon:
            self._rough_epsilon = self._epsilon
            return translation.caution
        return stricter

    def _search(self, translation: Translation, options: dict[str, Any]) -> skua.Result:
        """Outages are activities to skua, so those after the last true one hide the makespan. Then it starts again without any, and adds those that a schedule reaches."""
        metrics, outages = self._problem.quality_metrics, self._resources.outages
        if not outages or not metrics or not metrics[0].is_minimize_makespan() or options.get("first") or self._old is not None:
            return super()._search(translation, options)
        brief = options | {"anytime": False, "optimal": False}
        result = super()._search(translation, brief)
        if self._best and any(outage.end >= self._best.cost for outage in outages):
            reached = 0
            for _ in range(MOST_HORIZONS):
                self._horizon = Fraction(reached)
                shorter = super()._search(translation := self._translate(translation.caution), brief)
                names = {name for action in self._project.actions.values() for layout in translation.actions.layouts[action.name] for name in layout.pieces}
                reached = round(max((step.time + (step.duration or 0) for step in shorter.plan if step.action in names), default=0))
                if not self._horizon < reached < self._best.cost:
                    break
        return super()._search(translation, options) if self._best and (options.get("anytime") or options.get("optimal")) else result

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
        timetable = partial(Timetable, activities=activities, resources=self._resources, binding=binding)
        deadline = math.inf if self._timeout is None else self._start + self._timeout + GRACE_S
        makers = [partial(timetable, reorders=True, by_clusters=False, deadline=deadline, tries_per_happening=BRIEF_TRIES),
                  partial(timetable, reorders=True, by_clusters=True, deadline=deadline)]
        # Keeping skua's order is quick, but gives long schedules if skua has not seen all the rules.
        makers.insert(0 if len(self._rules) == len(activities.rules) else len(makers), partial(timetable, reorders=False, by_clusters=False))
        exact = {step.instance.action.name: step for step in self._schedule(translation, rough, makers)}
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
