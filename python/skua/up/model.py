"""Questions about a problem of unified-planning. None of them changes it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, product
from typing import Any, NamedTuple

from unified_planning.model import Action, DurativeAction, Effect, FNode, Problem, TimeInterval, Type, Variable
from unified_planning.model.types import domain_item, domain_size

# Beyond these a double cannot tell a number from its neighbours, as with Fraction(0.1) and 1/10.
FINEST_DENOMINATOR = 10**9
LARGEST_NUMBER = 2**53


class Unsupported(Exception):
    """The problem cannot be put to skua."""


class TimedGoal(NamedTuple):
    interval: TimeInterval
    goal: FNode
    is_soft: bool


def is_continuous(problem: Problem) -> bool:
    """Whether the state changes by itself, other than at the given times of timed effects."""
    return bool(problem.processes or problem.events) or any(isinstance(action, DurativeAction) and action.continuous_effects for action in problem.actions)


def is_temporal(problem: Problem) -> bool:
    return bool(problem.timed_effects or timed_goals_of(problem)) or is_continuous(problem) or any(isinstance(action, DurativeAction) for action in problem.actions)


def operators_of(problem: Problem) -> list[Any]:
    return [*problem.actions, *problem.events, *problem.processes]


def effects_of(operator: Any) -> list[Effect]:
    if isinstance(operator, DurativeAction):
        return list(chain(*operator.effects.values(), *operator.continuous_effects.values()))
    return list(operator.effects)


def expressions_of(operator: Any) -> list[FNode]:
    expressions = [part for effect in effects_of(operator) for part in (effect.fluent, effect.value, effect.condition)]
    if isinstance(operator, DurativeAction):
        return [*expressions, operator.duration.lower, operator.duration.upper, *chain(*operator.conditions.values())]
    return [*expressions, *operator.preconditions]


def all_effects(problem: Problem) -> list[Effect]:
    return list(chain(*map(effects_of, operators_of(problem)), *problem.timed_effects.values()))


def targets_of(effects: Iterable[Effect]) -> set[str]:
    return {effect.fluent.fluent().name for effect in effects}


def timed_effects_of(problem: Problem) -> dict[Fraction, list[Effect]]:
    """In order of time."""
    by_time: dict[Fraction, list[Effect]] = {}
    for timing, effects in problem.timed_effects.items():
        by_time.setdefault(Fraction(timing.delay), []).extend(effects)
    return dict(sorted(by_time.items()))


def timed_goals_of(problem: Problem) -> list[TimedGoal]:
    """With those that a metric rewards."""
    goals = [TimedGoal(interval, goal, False) for interval, goals in problem.timed_goals.items() for goal in goals]
    return goals + [TimedGoal(interval, goal, True) for metric in problem.quality_metrics if metric.is_temporal_oversubscription() for interval, goal in metric.goals]


def goal_times_of(problem: Problem) -> set[Fraction]:
    return {Fraction(timing.delay) for each in timed_goals_of(problem) for timing in (each.interval.lower, each.interval.upper) if timing.is_from_start()}


def fixed_times_of(problem: Problem) -> set[Fraction]:
    """The instants that every plan has."""
    return {Fraction(0), *timed_effects_of(problem), *goal_times_of(problem)}


def nodes_in(*expressions: FNode) -> Iterator[FNode]:
    seen, waiting = set(), list(expressions)
    while waiting:
        if (node := waiting.pop()) not in seen:
            seen.add(node)
            waiting += node.args
            yield node


def fluents_in(*expressions: FNode) -> set[str]:
    return {node.fluent().name for node in nodes_in(*expressions) if node.is_fluent_exp()}


def parameters_in(*expressions: FNode) -> list[Any]:
    return list(dict.fromkeys(node.parameter() for node in nodes_in(*expressions) if node.is_parameter_exp()))


def operands_of(node: FNode) -> list[FNode]:
    """Of an associative operator, with nested uses of it spliced in. Python's `sum` nests them deeper than a recursion may go."""
    operands, waiting = [], [node]
    while waiting:
        if (part := waiting.pop()).node_type == node.node_type:
            waiting += reversed(part.args)
        else:
            operands.append(part)
    return operands


def is_number(node: FNode) -> bool:
    return bool(node.is_int_constant() or node.is_real_constant())


def is_bounded(kind: Type) -> bool:
    return (kind.is_int_type() or kind.is_real_type()) and (kind.lower_bound, kind.upper_bound) != (None, None)


def is_within(value: int | Fraction, kind: Type) -> bool:
    return (kind.lower_bound is None or kind.lower_bound <= value) and (kind.upper_bound is None or value <= kind.upper_bound)


def constraints_of(problem: Problem) -> list[FNode]:
    """The trajectory constraints, with an invariant for each bound of a fluent that can change."""
    make, changing = problem.environment.expression_manager, targets_of(all_effects(problem))
    constraints = list(problem.trajectory_constraints)
    for fluent in problem.fluents:
        if fluent.name in changing and is_bounded(fluent.type):
            # unified-planning quantifies only over objects.
            choices = [[Variable(each.name, each.type, problem.environment)] if each.type.is_user_type()
                       else [domain_item(problem, each.type, place) for place in range(domain_size(problem, each.type))] for each in fluent.signature]
            for arguments in product(*choices):
                variables = [each for each in arguments if isinstance(each, Variable)]
                for lower, upper in (fluent.type.lower_bound, fluent(*arguments)), (fluent(*arguments), fluent.type.upper_bound):
                    if lower is not None and upper is not None:
                        bound = make.Always(make.LE(lower, upper))
                        constraints.append(make.Forall(bound, *variables) if variables else bound)
    return constraints


def lacks_cost(problem: Problem, action: Action) -> bool:
    return any(metric.is_minimize_action_costs() and metric.get_action_cost(action) is None for metric in problem.quality_metrics)


def soft_goals_of(problem: Problem) -> list[FNode]:
    return [goal for metric in problem.quality_metrics if metric.is_oversubscription() for goal in metric.goals]


def last_deciding_time(problem: Problem) -> Fraction | None:
    """That of the last timed effect that may bear on a plan which has ended before it. With processes, none counts, as to wait might undo any goal; but timed goals do."""
    if problem.processes:
        return max(goal_times_of(problem), default=None)
    finals = [metric.expression for metric in problem.quality_metrics if hasattr(metric, "expression")]
    judged = fluents_in(*problem.goals, *constraints_of(problem), *soft_goals_of(problem), *finals, *(each.goal for each in timed_goals_of(problem)))
    return max((time for time, effects in timed_effects_of(problem).items() if problem.events or judged & targets_of(effects)), default=None)


def compares_exactly(problem: Problem) -> bool:
    """Whether doubles are fine enough for all the numbers that bear on a condition. A proof about a problem without time needs that."""
    effects = all_effects(problem)
    deciding = [*problem.goals, *constraints_of(problem), *(effect.condition for effect in effects)]
    deciding += chain(*(action.preconditions for action in problem.actions), soft_goals_of(problem))
    sources = [(effect.fluent.fluent().name, effect.value) for effect in effects]
    sources += [(fluent.fluent().name, value) for fluent, value in problem.explicit_initial_values.items()]
    sources += [(fluent.name, value) for fluent, value in problem.fluents_defaults.items()]
    compared: set[str] = set()
    while more := fluents_in(*deciding) - compared:
        compared |= more
        deciding += [value for fluent, value in sources if fluent in more]
    numbers = (Fraction(node.constant_value()) for node in nodes_in(*deciding) if is_number(node))
    return all(number.denominator <= FINEST_DENOMINATOR and abs(number) <= LARGEST_NUMBER for number in numbers)
