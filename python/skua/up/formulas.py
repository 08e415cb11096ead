"""Expressions and effects of unified-planning as PDDL text."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import combinations_with_replacement, product
from typing import NamedTuple

from unified_planning.model import Effect, FNode, OperatorKind, Parameter, Type, Variable

from skua.up.model import Unsupported, nodes_in, operands_of
from skua.up.parameters import MOST_ARGUMENTS
from skua.up.state import ExactState, Key, NoValue, Value, check_quantifier

TRUE, FALSE = "(and)", "(or)"
WORDS = {
    OperatorKind.IMPLIES: "imply", OperatorKind.MINUS: "-", OperatorKind.DIV: "/", OperatorKind.LE: "<=", OperatorKind.LT: "<",
    OperatorKind.ALWAYS: "always", OperatorKind.SOMETIME: "sometime", OperatorKind.AT_MOST_ONCE: "at-most-once",
    OperatorKind.SOMETIME_BEFORE: "sometime-before", OperatorKind.SOMETIME_AFTER: "sometime-after",
}

Scope = Mapping[Parameter | Variable | FNode | tuple[FNode, Type], str]
"""The text of the parameters and variables, of any fluent expression that is to be replaced, and of any argument that is found by cases."""


class Cases(NamedTuple):
    """Variables for the arguments that depend on the state, and the condition that they stand for those."""

    declarations: str
    condition: str
    scope: Scope

    def exists(self, body: str) -> str:
        return quantified("exists", self.declarations, all_of([self.condition, body]))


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


def equivalent(*sides: str) -> str:
    return any_of([all_of(sides), all_of(map(negated, sides))])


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


def is_numeric(kind: Type) -> bool:
    return bool(kind.is_int_type() or kind.is_real_type())


def _is_atom(node: FNode) -> bool:
    return bool(node.is_equals() or node.is_le() or node.is_lt() or (node.is_fluent_exp() and node.type.is_bool_type()))


def _fluents_inside_out(term: FNode) -> Iterator[FNode]:
    """Those with arguments, but for any in a condition that is itself an argument."""
    for part in operands_of(term) if term.is_plus() or term.is_times() else term.args:
        if part.args and not part.type.is_bool_type():
            yield from _fluents_inside_out(part)
    if term.is_fluent_exp() and term.args:
        yield term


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
    """`near_ties` are comparisons in which a tie is to go the other way than usual.

    Where a number or a truth value is an argument, it is an object. Each such type has objects of its own.
    """

    def __init__(self, initial: ExactState, near_ties: Set[FNode], needs_values: bool) -> None:
        self.names = Names()
        self._initial, self._near_ties = initial, near_ties
        self._signatures = {fluent.name: fluent.signature for fluent in initial.problem.fluents}
        self._has_indices = any(not each.type.is_user_type() for signature in self._signatures.values() for each in signature)
        self._kinds: dict[str, Type] = {}
        """The types of the variables that stand for objects."""
        self._tables: dict[tuple[FNode, Type, tuple[Type, ...]], str] = {}
        self.partial = {fluent.name for fluent in initial.problem.fluents if needs_values and not is_numeric(fluent.type) and initial.is_partial(fluent)}
        """The facts and object fluents that a condition must not read before they have a value."""
        self.types: dict[Type, str] = {}
        self.constants: set[str] = set()
        """The objects that formulas have named so far."""
        self.predicates: list[str] = []
        self.functions: list[str] = []
        self.object_functions: list[str] = []
        self.init: list[str] = []

    def type(self, kind: Type) -> str:
        if kind not in self.types:
            if kind.is_user_type() and kind.father:
                self.type(kind.father)
            values = self._initial.domain(kind)
            self.types[kind] = self.names.fresh(kind.name if kind.is_user_type() else str(kind))
            if kind.is_int_type():
                self.functions.append(self._number(kind, f"?n - {self.types[kind]}"))
                self.init += [form("=", self._number(kind, self.object(kind, value)), str(value)) for value in values]
        return self.types[kind]

    def object(self, kind: Type, value: Value) -> str:
        if kind.is_user_type():
            return self.names.of("object", value)
        self.type(kind)
        return self.names.of(str(kind), str(value))

    def _number(self, kind: Type, term: str) -> str:
        return form(self.names.of("number", str(kind)), term)

    def _variable(self, name: str, kind: Type) -> tuple[str, str]:
        written = f"?{self.names.fresh(name)}"
        self._kinds[written] = kind
        return written, f"{written} - {self.type(kind)}"

    def declare(self, variables: Sequence[Parameter | Variable], outer: Scope, kinds: Mapping[Parameter, Type] | None = None) -> tuple[str, Scope]:
        """`kinds` replace the variables' own types."""
        check_quantifier([variable for variable in variables if isinstance(variable, Variable)])
        written = {variable: self._variable(variable.name, kinds[variable] if kinds else variable.type) for variable in variables}
        return " ".join(declaration for _, declaration in written.values()), {**outer, **{variable: name for variable, (name, _) in written.items()}}

    def ground(self, key: Key, role: str = "fluent") -> str:
        return form(self.names.of(role, key[0]), *(self.object(each.type, value) for each, value in zip(self._signatures[key[0]], key[1:], strict=True)))

    def _fluent(self, node: FNode, scope: Scope, role: str = "fluent") -> str:
        arguments = (self._argument(argument, each.type, scope) for argument, each in zip(node.args, node.fluent().signature, strict=True))
        return form(self.names.of(role, node.fluent().name), *arguments)

    def _argument(self, node: FNode, kind: Type, scope: Scope) -> str:
        if kind.is_user_type():
            return self.expression(node, scope)
        if node.is_constant():
            return self.object(kind, node.constant_value())
        if node.is_parameter_exp() and self._kinds.get(scope.get(node.parameter(), "")) == kind:
            return scope[node.parameter()]
        if (node, kind) in scope:
            return scope[node, kind]
        if self._varies(node, scope):
            raise Unsupported(f"the argument {node} can change, which skua does not allow here")
        return self._table(node, kind, scope)

    def _inputs(self, node: FNode, scope: Scope) -> list[Parameter | Variable]:
        used = (each.parameter() if each.is_parameter_exp() else each.variable() for each in nodes_in(node) if each.is_parameter_exp() or each.is_variable_exp())
        return [each for each in used if each in scope]

    def _varies(self, node: FNode, scope: Scope) -> bool:
        return not self._initial.is_static(node) or any(scope[each] not in self._kinds for each in self._inputs(node, scope))

    def _table(self, node: FNode, kind: Type, scope: Scope) -> str:
        """An argument such as `i + 1` is an object fluent that never changes. It has no value where the argument would be outside its type."""
        inputs = self._inputs(node, scope)
        kinds = tuple(self._kinds[scope[each]] for each in inputs)
        if (name := self._tables.get((node, kind, kinds))) is None:
            if math.prod(len(self._initial.domain(each)) for each in kinds) > MOST_ARGUMENTS:
                raise Unsupported(f"the argument {node} depends on more than {MOST_ARGUMENTS:,} combinations of values")
            name = self._tables[node, kind, kinds] = self.names.fresh(str(node))
            self.object_functions.append(f"{form(name, *(self._variable('input', each)[1] for each in kinds))} - {self.type(kind)}")
            for values in product(*map(self._initial.domain, kinds)):
                with suppress(NoValue):
                    if (value := self._initial.value(node, dict(zip(inputs, values, strict=True)))) in self._initial.domain(kind):
                        self.init.append(form("=", form(name, *map(self.object, kinds, values)), self.object(kind, value)))
        return form(name, *(scope[each] for each in inputs))

    def cases(self, terms: Sequence[FNode], outer: Scope) -> Cases:
        scope, declarations, conditions = dict(outer), [], []
        fluents = [node for term in terms for node in _fluents_inside_out(term)]
        for argument, kind in ((argument, each.type) for node in fluents for argument, each in zip(node.args, node.fluent().signature, strict=True)):
            if not kind.is_user_type() and (argument, kind) not in scope and self._varies(argument, scope):
                written, declaration = self._variable("argument", kind)
                text, meaning = self.expression(argument, scope), self._meaning(written)
                conditions.append(equivalent(meaning, text) if kind.is_bool_type() else form("=", meaning, text))
                declarations.append(declaration)
                scope[argument, kind] = written
        return Cases(" ".join(declarations), all_of(conditions), scope)

    def _meaning(self, written: str) -> str:
        """What a variable stands for, where it is no argument."""
        kind = self._kinds.get(written)
        if kind is None or kind.is_user_type():
            return written
        return form("=", written, self.object(kind, True)) if kind.is_bool_type() else self._number(kind, written)

    def expression(self, node: FNode, scope: Scope) -> str:
        if _is_atom(node) and self._has_indices and (cases := self.cases([node], scope)).declarations:
            return cases.exists(self.expression(node, cases.scope))

        def write(part: FNode) -> str:
            return self.expression(part, scope)

        match node.node_type:
            case OperatorKind.FLUENT_EXP:
                return scope.get(node) or self._fluent(node, scope)
            case OperatorKind.PARAM_EXP | OperatorKind.VARIABLE_EXP:
                if (written := scope.get(node.parameter() if node.is_parameter_exp() else node.variable())) is None:
                    raise Unsupported(f"{node} is used where no action or quantifier declares it")
                return self._meaning(written)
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
                return equivalent(*map(write, node.args))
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

    def _same_argument(self, kind: Type, left: FNode, left_scope: Scope, right: FNode, right_scope: Scope) -> str:
        if kind.is_bool_type():
            return equivalent(self.expression(left, left_scope), self.expression(right, right_scope))
        return self._equal(left, left_scope, right, right_scope)

    def _effect_cases(self, effect: Effect, scope: Scope) -> Cases:
        """With the effect's own variables and condition."""
        declarations, inner = self.declare(effect.forall, scope)
        cases = self.cases([effect.fluent] if effect.fluent.type.is_bool_type() else [effect.fluent, effect.value], inner)
        return Cases(f"{declarations} {cases.declarations}".strip(), all_of([cases.condition, self.expression(effect.condition, inner)]), cases.scope)

    def effect(self, effect: Effect, scope: Scope) -> str:
        declarations, condition, inner = self._effect_cases(effect, scope)
        target, value = self._fluent(effect.fluent, inner), self.expression(effect.value, inner)
        if effect.fluent.type.is_bool_type():
            changes = [conditional(all_of([condition, value]), target), conditional(all_of([condition, negated(value)]), negated(target))]
            if effect.fluent.fluent().name in self.partial:
                changes.append(conditional(condition, self._fluent(effect.fluent, inner, "known")))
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
            (first_declarations, first_condition, first), (second_declarations, second_condition, second) = self._effect_cases(one, scope), self._effect_cases(other, scope)
            clash = [first_condition, second_condition, *(self._same_argument(left.type, left, first, right, second) for left, right in pairs)]
            if one is other or (may_agree and one.is_assignment() and other.is_assignment()):
                clash.append(negated(self._equal(one.value, first, other.value, second)))
            yield quantified("exists", f"{first_declarations} {second_declarations}".strip(), all_of(clash))

    def has_values(self, node: FNode, scope: Scope) -> str:
        """The condition that all that the formula mentions has a value. A comparison without one fails, and so does its negation."""
        if node.is_exists() or node.is_forall():
            declarations, inner = self.declare(node.variables(), scope)
            return quantified("forall", declarations, self.has_values(node.arg(0), inner))
        if node.is_constant():
            return TRUE
        if is_numeric(node.type):
            text = self.expression(node, (cases := self.cases([node], scope)).scope)
            return cases.exists(any_of([form("<", text, "0"), form(">=", text, "0")]))
        parts = [self.has_values(part, scope) for part in (operands_of(node) if node.is_and() or node.is_or() else node.args)]
        if node.is_fluent_exp():
            cases, is_partial = self.cases([node], scope), node.fluent().name in self.partial
            if node.type.is_bool_type():
                parts.append(cases.exists(self._fluent(node, cases.scope, "known") if is_partial else TRUE))
            else:
                parts.append(cases.exists(negated(form("=", self._fluent(node, cases.scope), "undefined")) if is_partial else TRUE))
        return all_of(parts)
