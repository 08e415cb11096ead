"""A state of a problem of unified-planning, in which expressions have exact values."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from unified_planning.model import Fluent, FNode, OperatorKind, Parameter, Problem, Type, Variable

from skua.up.model import Unsupported, all_effects, fluents_in, operands_of, targets_of
from skua.up.parameters import values_of

Value = Any
"""A truth value, an exact number, or the name of an object."""
Key = tuple[Value, ...]
"""A ground fluent: its name, then its arguments."""
Binding = Mapping[Parameter | Variable, Value]

# skua takes numbers that are this close for equal.
TOLERANCE = Fraction(1, 10**6)


class NoValue(Exception):
    """An expression reads an undefined fluent, gives a fluent an argument outside its type, or divides by zero."""


def text_of(key: Key) -> str:
    return f"{key[0]}({', '.join(map(str, key[1:]))})" if key[1:] else key[0]


def value_of(constant: FNode) -> Value:
    return constant.object().name if constant.is_object_exp() else constant.constant_value()


def constant_of(problem: Problem, value: Value) -> FNode:
    return problem.environment.expression_manager.auto_promote(problem.object(value) if isinstance(value, str) else value)[0]


def check_quantifier(variables: Sequence[Variable]) -> None:
    for variable in variables:
        if not variable.type.is_user_type():
            raise Unsupported(f"the variable {variable.name} has the type {variable.type}, but unified-planning quantifies only over objects")


class ExactState:
    """It starts as the initial state, and notes what is read from it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._domains: dict[Type, Sequence[Value]] = {}
        self._indexed = {fluent.name for fluent in problem.fluents if any(each.type.is_int_type() for each in fluent.signature)}
        self.changing = targets_of(all_effects(problem))
        self.reads: set[Key] = set()
        self.near_ties: set[FNode] = set()
        """The comparisons that came out otherwise than they would with a tolerance."""
        self.values: dict[Key, Value] = {}
        self.defaults = {fluent.name: self.value(value, {}) for fluent, value in problem.fluents_defaults.items()}
        for fluent, value in problem.explicit_initial_values.items():
            self.values[self.key(fluent, {})] = self.value(value, {})

    def domain(self, kind: Type) -> Sequence[Value]:
        if kind not in self._domains:
            if (values := [each.name for each in self.problem.objects(kind)] if kind.is_user_type() else values_of(kind)) is None:
                raise Unsupported(f"the values of the type {kind} cannot be listed")
            self._domains[kind] = values
        return self._domains[kind]

    def bindings(self, variables: Sequence[Variable], outer: Binding) -> Iterator[Binding]:
        check_quantifier(variables)
        for objects in product(*(self.domain(variable.type) for variable in variables)):
            yield {**outer, **dict(zip(variables, objects, strict=True))}

    def key(self, fluent: FNode, binding: Binding) -> Key:
        key = (fluent.fluent().name, *(self.value(argument, binding) for argument in fluent.args))
        if key[0] in self._indexed:
            for declared, argument in zip(fluent.fluent().signature, key[1:], strict=True):
                if declared.type.is_int_type() and argument not in self.domain(declared.type):
                    raise NoValue(f"there is no {text_of(key)}")
        return key

    def is_partial(self, fluent: Fluent) -> bool:
        """Whether it lacks a value for some arguments."""
        size = math.prod(len(self.domain(parameter.type)) for parameter in fluent.signature)
        return fluent.name not in self.defaults and sum(key[0] == fluent.name for key in self.values) < size

    def __getitem__(self, key: Key) -> Value:
        if (value := self.values.get(key, self.defaults.get(key[0]))) is None:
            raise NoValue(f"{text_of(key)} has no value")
        return value

    def is_static(self, node: FNode) -> bool:
        return self.changing.isdisjoint(fluents_in(node))

    def value(self, node: FNode, binding: Binding) -> Value:
        match node.node_type:
            case OperatorKind.FLUENT_EXP:
                key = self.key(node, binding)
                if key[0] in self.changing:
                    self.reads.add(key)
                return self[key]
            case OperatorKind.PARAM_EXP:
                return binding[node.parameter()]
            case OperatorKind.VARIABLE_EXP:
                return binding[node.variable()]
            case OperatorKind.OBJECT_EXP:
                return node.object().name
            case OperatorKind.BOOL_CONSTANT | OperatorKind.INT_CONSTANT | OperatorKind.REAL_CONSTANT:
                return node.constant_value()
            case OperatorKind.AND | OperatorKind.OR:
                return self._has_any([(part, node.is_or()) for part in operands_of(node)], binding) == node.is_or()
            case OperatorKind.IMPLIES:
                return self._has_any([(node.arg(0), False), (node.arg(1), True)], binding)
            case OperatorKind.NOT:
                return not self.value(node.arg(0), binding)
            case OperatorKind.EXISTS | OperatorKind.FORALL:
                return (any if node.is_exists() else all)(self.value(node.arg(0), inner) for inner in self.bindings(node.variables(), binding))
            case OperatorKind.PLUS | OperatorKind.TIMES:
                values = [self.value(part, binding) for part in operands_of(node)]
                return sum(values) if node.is_plus() else math.prod(values)
            case OperatorKind.MINUS | OperatorKind.DIV | OperatorKind.IFF | OperatorKind.EQUALS | OperatorKind.LE | OperatorKind.LT:
                return self._binary(node, self.value(node.arg(0), binding), self.value(node.arg(1), binding))
        raise Unsupported(f"skua cannot evaluate {node}")

    def _has_any(self, wanted: list[tuple[FNode, bool]], binding: Binding) -> bool:
        """Whether some part has its wanted truth. Every part needs a value, unless a static part settles the matter."""
        found, missing = [], None
        for part, truth in wanted:
            try:
                if self.value(part, binding) == truth:
                    found.append(part)
            except NoValue as error:
                missing = error
        if missing and not any(map(self.is_static, found)):
            raise missing
        return bool(found)

    def _binary(self, node: FNode, left: Value, right: Value) -> Value:
        if node.is_minus():
            return left - right
        if node.is_div():
            if right == 0:
                raise NoValue(f"{node} divides by zero")
            return Fraction(left, right)
        if isinstance(left, bool | str):
            return left == right
        holds = left <= right if node.is_le() else left < right if node.is_lt() else left == right
        if holds == node.is_lt() and abs(left - right) < TOLERANCE:
            self.near_ties.add(node)
        return holds
