"""Judges a plan of unified-planning."""

from fractions import Fraction
from typing import Any

from unified_planning.engines import (
    FailedValidationReason,
    LogLevel,
    LogMessage,
    SequentialPlanValidator,
    TimeTriggeredPlanValidator,
    ValidationResult,
    ValidationResultStatus,
)
from unified_planning.exceptions import UPException, UPUsageError
from unified_planning.model import PlanQualityMetric, Problem
from unified_planning.plans import Plan, SequentialPlan

import skua
from skua.up import model, plans, timers
from skua.up.execution import Execution, Failure, Step
from skua.up.translation import Caution, Translation

# unified-planning's validators let happenings be as close as they like.
FINEST_EPSILON = Fraction(1, 10**6)
USUAL_EPSILON = Fraction(1, 1000)

MetricValues = dict[PlanQualityMetric, int | Fraction]


def execute(problem: Problem, plan: Plan) -> Execution:
    is_sequential = isinstance(plan, SequentialPlan)
    execution = Execution(problem, plans.steps_of(plan), is_sequential)
    # What two effects on one fluent do depends, in unified-planning's validators, on how they are spelt. So those are asked too.
    if execution.updates_twice and not execution.failure:
        validator = SequentialPlanValidator() if is_sequential else TimeTriggeredPlanValidator()
        validator.skip_checks = True
        try:
            if not (verdict := validator.validate(problem, plan)):
                execution.failure = Failure(f"{validator.name} refuses the plan, in which one happening has several effects on one fluent", verdict.inapplicable_action)
        except (UPException, ArithmeticError, NotImplementedError):
            pass  # They cannot judge every problem.
    return execution


def metric_values(problem: Problem, execution: Execution) -> MetricValues:
    values = {metric: execution.metric_value(metric) for metric in problem.quality_metrics}
    return {metric: int(value) if value.denominator == 1 else value for metric, value in values.items() if value is not None}


def unknown(text: str) -> ValidationResult:
    return ValidationResult(ValidationResultStatus.UNKNOWN, "skua", [LogMessage(LogLevel.INFO, text)])


def validate(problem: Problem, plan: Plan, options: dict[str, Any]) -> ValidationResult:
    """The options are keywords of `skua.validate`, which is needed only where the state changes continuously."""
    steps, actions, objects = plans.steps_of(plan), {action.name: action for action in problem.actions}, set(problem.all_objects)
    for step in steps:
        if (action := actions.get(step.instance.action.name)) is not step.instance.action and action != step.instance.action:
            return invalid(Failure(f"the problem has no such action as that of {step.instance}", step.instance))
        if any(each.is_object_exp() and each.object() not in objects for each in step.instance.actual_parameters):
            return invalid(Failure(f"the problem lacks an object of {step.instance}", step.instance))
        if model.lacks_cost(problem, action):
            raise UPUsageError(f"the action {step.instance.action.name} has no cost, and the metric has no default")
        if step.start < 0:
            return invalid(Failure(f"{step.instance} starts before time 0", step.instance))
    if model.is_continuous(problem):
        translation = Translation(problem, Caution(), True, USUAL_EPSILON)
        result = _integrate(translation, steps, getattr(plan, "end_time", None), options)
        result.log_messages += [LogMessage(LogLevel.WARNING, translation.writer.names.restore(message.text)) for message in translation.task.warnings]
        return result
    execution = execute(problem, plan)
    return invalid(execution.failure) if execution.failure else _valid_with_remarks(problem, steps, metric_values(problem, execution))


def _integrate(translation: Translation, steps: list[Step], end_time: float | None, options: dict[str, Any]) -> ValidationResult:
    problem = translation.problem
    for step in steps:
        if (found := plans.layout_of(translation, step)) and found.head.hidden:
            return unknown(f"the duration of {step.instance} has an argument that can change, which skua cannot follow under continuous change")
        if found is None:
            if any(layout.signature.is_sampled for layout in translation.actions.layouts[step.instance.action.name]):
                return unknown(f"skua does not list the arguments of {step.instance}")
            return invalid(Failure(f"{step.instance} cannot have these arguments and the duration {step.duration}", step.instance))
    if twice := plans.overlapping_step([step for step in steps if timers.is_needed(step.instance.action)]):
        return unknown(f"{twice.instance} overlaps itself, which skua cannot follow in an action with intermediate times")
    options = {"epsilon": float(FINEST_EPSILON), **options}
    verdict = skua.validate(translation.task, plans.to_skua(translation, steps, end_time), **options)
    if verdict:
        return _valid_with_remarks(problem, steps, {metric: plans.simplest_fraction(verdict.metric) for metric in problem.quality_metrics[:1] if verdict.metric is not None})
    text = translation.writer.names.restore(str(verdict))
    # PDDL forbids interference at one instant and unified-planning allows it, so skua cannot judge such a plan.
    if verdict.model_error or verdict.reason.startswith("two actions interfere"):
        return unknown(text)
    return invalid(Failure(text, None if verdict.failed_step is None else steps[verdict.failed_step].instance))


def _valid_with_remarks(problem: Problem, steps: list[Step], values: MetricValues) -> ValidationResult:
    """As in unified-planning's validators, `self_overlapping` and `epsilon` bind the planner, and do not decide the verdict."""
    remarks = []
    if not problem.self_overlapping and (step := plans.overlapping_step(steps)):
        remarks.append(f"{step.instance} overlaps itself at time {step.start}, though the problem is not self_overlapping")
    if model.is_temporal(problem) and (pair := plans.close_instants(problem, steps)):
        remarks.append(f"the times {pair[0]} and {pair[1]} are closer than the problem's epsilon")
    return valid(remarks, values)


def valid(remarks: list[str], values: MetricValues) -> ValidationResult:
    return ValidationResult(ValidationResultStatus.VALID, "skua", [LogMessage(LogLevel.WARNING, text) for text in remarks], values or None)


def invalid(failure: Failure) -> ValidationResult:
    reason = FailedValidationReason.INAPPLICABLE_ACTION if failure.instance else FailedValidationReason.UNSATISFIED_GOALS
    return ValidationResult(ValidationResultStatus.INVALID, "skua", [LogMessage(LogLevel.INFO, failure.text)], reason=reason, inapplicable_action=failure.instance)
