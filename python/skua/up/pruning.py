"""Drops the steps that served a goal which is gone. A repair would keep them, and an improvement would change the others too."""

import math
from fractions import Fraction
from time import monotonic
from typing import Any

from unified_planning.model import Problem
from unified_planning.plans import Plan, SequentialPlan

from skua.up import validation


def _cost(problem: Problem, plan: Plan, options: dict[str, Any]) -> Fraction | float | None:
    """Lower is better. None if the plan is not valid."""
    if not (verdict := validation.validate(problem, plan, options)):
        return None
    if not problem.quality_metrics or (value := (verdict.metric_evaluations or {}).get(metric := problem.quality_metrics[0])) is None:
        return math.inf
    is_gain = metric.is_maximize_expression_on_final_state() or metric.is_oversubscription() or metric.is_temporal_oversubscription()
    return Fraction(-value if is_gain else value)


def without_needless_steps(problem: Problem, plan: Plan, options: dict[str, Any], deadline: float) -> Plan:
    """From the last step to the first, so that one which only served a dropped one goes too. The deadline is on the monotonic clock."""
    steps = list(plan.actions) if isinstance(plan, SequentialPlan) else sorted(plan.timed_actions, key=lambda step: step[0])
    best = _cost(problem, plan, options)
    for place in reversed(range(len(steps))):
        if best is None or monotonic() > deadline:
            break
        shorter = type(plan)(rest := steps[:place] + steps[place + 1:], problem.environment)
        shorter.end_time = getattr(plan, "end_time", None)
        if (cost := _cost(problem, shorter, options)) is not None and cost <= best:
            steps, plan, best = rest, shorter, cost
    return plan
