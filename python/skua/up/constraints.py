"""The constraints of a scheduling problem, as lags between time points that are joined by "and" and "or"."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple, Union

from unified_planning.model import FNode, Timepoint, TimepointKind

from skua.up.model import Unsupported, nodes_in, operands_of, parameters_in
from skua.up.parameters import MOST_VALUES
from skua.up.state import Binding, ExactState, NoValue, constant_of


class Lag(NamedTuple):
    """The later point is at least the gap after the earlier one. None stands for time 0, and a gap may be negative."""

    earlier: Timepoint | None
    later: Timepoint | None
    gap: Fraction
    is_strict: bool

    @property
    def is_precedence(self) -> bool:
        """Whether one activity is to end before another starts."""
        return bool(self.earlier and self.later and (self.earlier.kind, self.later.kind) == (TimepointKind.END, TimepointKind.START) and self.gap >= 0)

    def least(self, is_discrete: bool, epsilon: Fraction) -> Fraction:
        if is_discrete:
            return Fraction(math.floor(self.gap) + 1 if self.is_strict else math.ceil(self.gap))
        return self.gap + epsilon * self.is_strict


class Junction(NamedTuple):
    needs_all: bool
    parts: list["Rule"]


Rule = Union[Lag, Junction, FNode]  # noqa: UP007  # FNode is Any to a type checker.
"""An expression here has variables, but no time."""
Times = Callable[[Timepoint | None], Fraction]


def has_time(node: FNode) -> bool:
    return any(each.is_timing_exp() for each in nodes_in(node))


def conjuncts_of(rule: Rule) -> Iterator[Rule]:
    if isinstance(rule, Junction) and (rule.needs_all or len(rule.parts) == 1):
        for part in rule.parts:
            yield from conjuncts_of(part)
    else:
        yield rule


def leaves_of(rule: Rule) -> Iterator[Lag | FNode]:
    if isinstance(rule, Junction):
        for part in rule.parts:
            yield from leaves_of(part)
    else:
        yield rule


def is_plain(rule: Rule) -> bool:
    """A precedence, a release date, a deadline, or a rule without time. Any other may need activities to overlap."""
    if isinstance(rule, Lag):
        return rule.is_precedence or rule.earlier is None or rule.later is None
    return not any(isinstance(leaf, Lag) for leaf in leaves_of(rule))


def holds(rule: Rule, times: Times, state: ExactState, binding: Binding) -> bool:
    if isinstance(rule, Junction):
        return (all if rule.needs_all else any)(holds(part, times, state, binding) for part in rule.parts)
    if isinstance(rule, Lag):
        gap = times(rule.later) - times(rule.earlier)
        return gap > rule.gap if rule.is_strict else gap >= rule.gap
    try:
        return bool(state.value(rule, binding))
    except NoValue:
        return False


class RuleReader:
    """`ends` are those of all activities. The last of them is the global end."""

    def __init__(self, initial: ExactState, ends: list[Timepoint]) -> None:
        self._initial, self._ends = initial, ends
        self._make = initial.problem.environment.expression_manager

    def read(self, node: FNode, truth: bool = True) -> Rule:
        if not self._initial.is_static(node):
            raise Unsupported(f"the constraint {node} reads a fluent that changes, but names no time for that")
        if node.is_not():
            return self.read(node.arg(0), not truth)
        if node.is_and() or node.is_or():
            return Junction(node.is_and() == truth, [self.read(part, truth) for part in operands_of(node)])
        if not has_time(node):
            return node if truth else self._make.Not(node)
        if node.is_implies():
            return Junction(not truth, [self.read(node.arg(0), not truth), self.read(node.arg(1), truth)])
        if node.is_iff():
            return Junction(False, [Junction(True, [self.read(node.arg(0), side), self.read(node.arg(1), side == truth)]) for side in (True, False)])
        if not (node.is_le() or node.is_lt() or node.is_equals()):
            raise Unsupported(f"skua cannot read the constraint {node}")
        return self._comparison(node, truth, {})

    def _comparison(self, node: FNode, truth: bool, binding: Binding) -> Rule:
        """A variable in it is taken value by value."""
        for variable in (each for each in parameters_in(node) if each not in binding):
            if len(values := self._initial.domain(variable.type)) > MOST_VALUES:
                raise Unsupported(f"the constraint {node} compares a time with {variable.name}, which has more than {MOST_VALUES} values")
            equal = self._make.Iff if variable.type.is_bool_type() else self._make.Equals
            return Junction(False, [Junction(True, [equal(variable, constant_of(self._initial.problem, value)), self._comparison(node, truth, {**binding, variable: value})])
                                    for value in values])
        left, right = node.args
        if node.is_equals():
            return Junction(truth, [self._order(left, right, not truth, binding), self._order(right, left, not truth, binding)])
        return self._order(left, right, node.is_lt(), binding) if truth else self._order(right, left, node.is_le(), binding)

    def _order(self, smaller: FNode, larger: FNode, is_strict: bool, binding: Binding) -> Rule:
        terms: Counter[Timepoint | None] = Counter()
        try:
            gap = self._add(smaller, 1, terms, binding) + self._add(larger, -1, terms, binding)
        except NoValue:
            return self._make.FALSE()
        earlier, later = list(+terms) or [None], list(-terms) or [None]
        if len(earlier) > 1 or len(later) > 1 or any(abs(count) > 1 for count in terms.values()):
            raise Unsupported(f"skua needs a constraint on times to bound one time or the difference of two, unlike {smaller} <= {larger}")
        return self._lag(earlier[0], later[0], gap, is_strict)

    def _lag(self, earlier: Timepoint | None, later: Timepoint | None, gap: Fraction, is_strict: bool) -> Rule:
        if earlier == later:
            return self._make.Bool(gap < 0 if is_strict else gap <= 0)
        if earlier and earlier.kind == TimepointKind.GLOBAL_END:
            return Junction(True, [self._lag(end, later, gap, is_strict) for end in self._ends or [None]])
        if later and later.kind == TimepointKind.GLOBAL_END:
            return Junction(False, [self._lag(earlier, end, gap, is_strict) for end in self._ends or [None]])
        for point in filter(None, (earlier, later)):
            if Timepoint(TimepointKind.END, point.container) not in self._ends:
                raise Unsupported(f"{point} is no time of an activity")
        return Lag(earlier, later, gap, is_strict)

    def _add(self, node: FNode, sign: int, terms: Counter[Timepoint | None], binding: Binding) -> Fraction:
        """Counts the time points of a sum, and returns the rest of it."""
        if not has_time(node):
            return sign * Fraction(self._initial.value(node, binding))
        if node.is_timing_exp():
            if (point := node.timing().timepoint).kind != TimepointKind.GLOBAL_START:
                terms[point] += sign
            return sign * Fraction(node.timing().delay)
        if node.is_plus():
            return sum((self._add(part, sign, terms, binding) for part in node.args), Fraction(0))
        if node.is_minus():
            return self._add(node.arg(0), sign, terms, binding) + self._add(node.arg(1), -sign, terms, binding)
        raise Unsupported(f"skua can only add and subtract times, unlike in {node}")
