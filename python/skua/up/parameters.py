"""How the parameters of an action are put to skua: as objects where their values can be listed, and otherwise as control parameters."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from unified_planning.model import Action, Parameter, Problem, Type

from skua.up.model import Unsupported, expressions_of, nodes_in

MOST_VALUES = 1000
MOST_COMBINATIONS = 100_000
"""Of the whole numbers of one action."""
MOST_ARGUMENTS = 1_000_000
"""Combinations of the whole numbers of one fluent, or of one argument that is worked out."""
SAMPLES = 64


class Signature(NamedTuple):
    listed: dict[Parameter, Type]
    """Each with the type whose values skua tries."""
    controls: list[Parameter]
    is_sampled: bool
    """Whether values are left out that a plan might need."""


def values_of(kind: Type) -> Sequence[int] | None:
    """Those of the Boolean type, or of whole numbers with both bounds."""
    if kind.is_bool_type():
        return False, True
    if kind.is_int_type() and kind.lower_bound is not None and kind.upper_bound is not None:
        return range(kind.lower_bound, kind.upper_bound + 1)
    return None


def check_sizes(problem: Problem) -> None:
    for fluent in problem.fluents:
        if math.prod(each.type.upper_bound - each.type.lower_bound + 1 for each in fluent.signature if each.type.is_int_type()) > MOST_ARGUMENTS:
            raise Unsupported(f"the whole numbers that {fluent.name} takes have more than {MOST_ARGUMENTS:,} combinations")


def _bounds_of(kind: Type) -> tuple[float, float]:
    return -math.inf if kind.lower_bound is None else kind.lower_bound, math.inf if kind.upper_bound is None else kind.upper_bound


def signature_of(action: Action, samples_integers: bool) -> Signature:
    """A whole number with too many values is a control, which is rounded afterwards. As an argument, or with `samples_integers`, it takes those nearest to 0."""
    whole_type = action.environment.type_manager.IntType
    arguments = [(argument, declared.type) for node in nodes_in(*expressions_of(action)) if node.is_fluent_exp()
                 for argument, declared in zip(node.args, node.fluent().signature, strict=True) if declared.type.is_int_type()]
    in_arguments = {node.parameter() for node in nodes_in(*(argument for argument, _ in arguments)) if node.is_parameter_exp()}
    listed, controls, is_sampled, combinations = {}, [], False, 1.0
    for parameter in action.parameters:
        if parameter.type.is_real_type():
            controls.append(parameter)
        elif not parameter.type.is_int_type():
            listed[parameter] = parameter.type
        else:
            lower, upper = _bounds_of(parameter.type)
            if upper - lower + 1 > (MOST_COMBINATIONS if parameter in in_arguments else min(MOST_VALUES, MOST_COMBINATIONS / combinations)):
                # unified-planning refuses a step that gives a fluent an argument outside its type.
                if kinds := [kind for argument, kind in arguments if argument.is_parameter_exp() and argument.parameter() == parameter]:
                    lower, upper = max(lower, min(kind.lower_bound for kind in kinds)), min(upper, max(kind.upper_bound for kind in kinds))
                elif samples_integers or parameter in in_arguments:
                    lower = max(lower, min(-SAMPLES // 2, upper - SAMPLES + 1))
                    upper, is_sampled = min(upper, lower + SAMPLES - 1), True
                else:
                    controls.append(parameter)
                    continue
            listed[parameter] = whole_type(lower, upper)
            combinations *= upper - lower + 1
    return Signature(listed, controls, is_sampled)
