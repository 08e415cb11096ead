"""Expressions and effects of unified-planning as PDDL text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from decimal import Decimal
from fractions import Fraction
from itertools import combinations_with_replacement

from unified_planning.model import Effect, FNode, OperatorKind, Parameter, Type, Variable

from skua.up.model import Unsupported, operands_of
from skua.up.state import Key

TRUE, FALSE = "(and)", "(or)"
WORDS = {
    OperatorKind.IMPLIES: "imply", OperatorKind.MINUS: "-", OperatorKind.DIV: "/", OperatorKind.LE: "<=", OperatorKind.LT: "<",
    OperatorKind.ALWAYS: "always", OperatorKind.SOMETIME: "sometime", OperatorKind.AT_MOST_ONCE: "at-most-once",
    OperatorKind.SOMETIME_BEFORE: "sometime-before", OperatorKind.SOMETIME_AFTER: "sometime-after",
}

Scope = Mapping[Parameter | Variable | FNode, str]
"""The text of the parameters and variables, and of any fluent expression that is to be replaced."""


def form(*parts: str) -> str:
    return f"({' '.join(parts)})"


def _junction(word: str, neutral: str, decisive: str, parts: Iterable[str]) -> str:
    kept = [part for part in parts if part != neutral]
    return decisive if decisive in kept else kept[0] if len(kept) == 1 else form(word, *kept)


def all_of(parts: Iterable[str]) -> str:
    return _junction("and", TRUE, FALSE, parts)


def any_of(parts: Iterable[str]) -> str:
    return _junction("or", FALSE, TRUE, parts)


def negated(condition: str) -> str:
    return {TRUE: FALSE, FALSE: TRUE}.get(condition) or form("not", condition)


def quantified(word: str, declarations: str, body: str) -> str:
    return form(word, f"({declarations})", body) if declarations and body != (TRUE if word == "forall" else FALSE) else body


def conditional(condition: str, effect: str) -> str:
    return effect if condition == TRUE else TRUE if condition == FALSE else form("when", condition, effect)


def decimal(value: int | Fraction) -> str:
    return f"{Decimal(repr(float(value))):f}".removesuffix(".0")


def number(value: int | Fraction) -> str:
    """A third stays a quotient, from which skua knows that it is no short decimal."""
    text, exact = decimal(value), Fraction(value)
    return text if Fraction(text) == exact or exact.denominator > 10**9 else form("/", str(exact.numerator), str(exact.denominator))


class Names:
    """Every name ends in a number of its own, so none is a word of PDDL, a name that the translation adds, or another name in other letters."""

    def __init__(self) -> None:
        self._written: dict[tuple[str, str], str] = {}
        self._originals: dict[str, str] = {}

    def fresh(self, name: str) -> str:
        stem = re.sub("[^a-z0-9]+", "-", name.lower())
        written = f"{'' if stem[:1].isalpha() else 'n'}{stem}_{len(self._originals)}"
        self._originals[written] = name
        return written

    def of(self, kind: str, name: str) -> str:
        if (kind, name) not in self._written:
            self._written[kind, name] = self.fresh(name)
        return self._written[kind, name]

    def original(self, written: str) -> str:
        return self._originals[written]

    def restore(self, text: str) -> str:
        """Puts the problem's own names back into a message of skua's."""
        return re.sub(r"[a-z][a-z0-9-]*_\d+", lambda match: self._originals.get(match[0], match[0]), text)


class Writer:
    """`near_ties` are comparisons in which a tie is to go the other way than usual."""

    def __init__(self, near_ties: Set[FNode]) -> None:
        self.names = Names()
        self._near_ties = near_ties
        self.types: dict[Type, str] = {}
        self.constants: set[str] = set()
        """The objects that formulas have named so far."""

    def type(self, kind: Type) -> str:
        if not kind.is_user_type():
            raise Unsupported(f"a parameter or variable has the type {kind}, but skua needs a type of objects")
        if kind not in self.types:
            if kind.father:
                self.type(kind.father)
            self.types[kind] = self.names.fresh(kind.name)
        return self.types[kind]

    def declare(self, variables: Sequence[Parameter | Variable], outer: Scope) -> tuple[str, Scope]:
        written = {variable: f"?{self.names.fresh(variable.name)}" for variable in variables}
        return " ".join(f"{name} - {self.type(variable.type)}" for variable, name in written.items()), {**outer, **written}

    def ground(self, key: Key) -> str:
        return form(self.names.of("fluent", key[0]), *(self.names.of("object", name) for name in key[1:]))

    def expression(self, node: FNode, scope: Scope) -> str:
        def write(part: FNode) -> str:
            return self.expression(part, scope)

        match node.node_type:
            case OperatorKind.FLUENT_EXP:
                return scope.get(node) or form(self.names.of("fluent", node.fluent().name), *map(write, node.args))
            case OperatorKind.PARAM_EXP | OperatorKind.VARIABLE_EXP:
                if (written := scope.get(node.parameter() if node.is_parameter_exp() else node.variable())) is None:
                    raise Unsupported(f"{node} is used where no action or quantifier declares it")
                return written
            case OperatorKind.OBJECT_EXP:
                self.constants.add(node.object().name)
                return self.names.of("object", node.object().name)
            case OperatorKind.BOOL_CONSTANT:
                return TRUE if node.is_true() else FALSE
            case OperatorKind.INT_CONSTANT | OperatorKind.REAL_CONSTANT:
                return number(node.constant_value())
            case OperatorKind.AND | OperatorKind.OR:
                return (all_of if node.is_and() else any_of)(map(write, operands_of(node)))
            case OperatorKind.NOT:
                return negated(write(node.arg(0)))
            case OperatorKind.IFF:
                sides = [write(side) for side in node.args]
                return any_of([all_of(sides), all_of(map(negated, sides))])
            case OperatorKind.EXISTS | OperatorKind.FORALL:
                declarations, inner = self.declare(node.variables(), scope)
                return quantified("exists" if node.is_exists() else "forall", declarations, self.expression(node.arg(0), inner))
            case OperatorKind.PLUS | OperatorKind.TIMES:
                return form("+" if node.is_plus() else "*", *map(write, operands_of(node)))
            case OperatorKind.EQUALS:
                return FALSE if node in self._near_ties else self._equal(node.arg(0), scope, node.arg(1), scope)
            case OperatorKind.LE | OperatorKind.LT if node in self._near_ties:
                return form("<" if node.is_le() else "<=", *map(write, node.args))
            case kind if kind in WORDS:
                return form(WORDS[kind], *map(write, node.args))
        raise Unsupported(f"skua cannot read {node}")

    def _equal(self, left: FNode, left_scope: Scope, right: FNode, right_scope: Scope) -> str:
        if left.is_constant() and right.is_constant():
            return TRUE if left.constant_value() == right.constant_value() else FALSE
        if left.type.is_user_type():
            # skua takes a comparison that the types rule out for a mistake.
            for one, other in (left, right), (right, left):
                if not one.type.is_subtype(other.type) and (one.is_constant() or not other.type.is_subtype(one.type)):
                    return FALSE
        return form("=", self.expression(left, left_scope), self.expression(right, right_scope))

    def effect(self, effect: Effect, scope: Scope) -> str:
        declarations, inner = self.declare(effect.forall, scope)
        condition, target, value = (self.expression(part, inner) for part in (effect.condition, effect.fluent, effect.value))
        if effect.fluent.type.is_bool_type():
            changes = [conditional(all_of([condition, value]), target), conditional(all_of([condition, negated(value)]), negated(target))]
        elif effect.is_continuous_increase() or effect.is_continuous_decrease():
            changes = [conditional(condition, form("increase" if effect.is_continuous_increase() else "decrease", target, form("*", "#t", value)))]
        else:
            changes = [conditional(condition, form("assign" if effect.is_assignment() else "increase" if effect.is_increase() else "decrease", target, value))]
        return quantified("forall", declarations, all_of(changes))

    def conflicts(self, effects: Sequence[Effect], scope: Scope, may_agree: bool) -> Iterator[str]:
        """The conditions under which two of the effects clash on one fluent. With `may_agree`, two assignments of one value do not."""
        for one, other in combinations_with_replacement([effect for effect in effects if not effect.fluent.type.is_bool_type()], 2):
            pairs = list(zip(one.fluent.args, other.fluent.args, strict=False))
            if one.fluent.fluent() != other.fluent.fluent() or not (one.is_assignment() or other.is_assignment()):
                continue
            if any(left.is_constant() and right.is_constant() and left != right for left, right in pairs):
                continue
            if one is other and set(one.forall) <= {argument.variable() for argument in one.fluent.args if argument.is_variable_exp()}:
                continue
            (first_declarations, first), (second_declarations, second) = self.declare(one.forall, scope), self.declare(other.forall, scope)
            clash = [self.expression(one.condition, first), self.expression(other.condition, second)]
            clash += [self._equal(left, first, right, second) for left, right in pairs]
            if one is other or (may_agree and one.is_assignment() and other.is_assignment()):
                clash.append(negated(self._equal(one.value, first, other.value, second)))
            yield quantified("exists", f"{first_declarations} {second_declarations}".strip(), all_of(clash))

    def has_values(self, node: FNode, scope: Scope) -> str:
        """The condition that each comparison in the formula has a value. One without fails, and so does its negation."""
        if node.is_exists() or node.is_forall():
            declarations, inner = self.declare(node.variables(), scope)
            return quantified("forall", declarations, self.has_values(node.arg(0), inner))
        if node.type.is_int_type() or node.type.is_real_type():
            text = self.expression(node, scope)
            return TRUE if node.is_constant() else any_of([form("<", text, "0"), form(">=", text, "0")])
        return all_of(self.has_values(part, scope) for part in (operands_of(node) if node.is_and() or node.is_or() else node.args))
