"""The actions, events and processes of a problem as PDDL text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from unified_planning.model import Action, DurativeAction, Effect, FNode

from skua.up.formulas import FALSE, TRUE, Scope, Writer, all_of, conditional, form, negated, number, quantified
from skua.up.parameters import Signature


class Clause(NamedTuple):
    """What one happening needs and does."""

    condition: str = TRUE
    effect: str = TRUE

    def joined(self, *others: "Clause") -> "Clause":
        return Clause(all_of(each.condition for each in (self, *others)), all_of(each.effect for each in (self, *others)))


class Head:
    """The parameters of an action, and facts and numbers that belong to one step of it."""

    def __init__(self, writer: Writer, action: Action, signature: Signature) -> None:
        self._writer, self._action, self._signature = writer, action, signature
        self._declarations, listed = writer.declare(list(signature.listed), {}, signature.listed)
        self._arguments = list(listed.values())
        controls = {each: f"?{writer.names.fresh(each.name)}" for each in signature.controls}
        self.control_names = [name[1:] for name in controls.values()]
        self.scope: Scope = {**listed, **controls}
        self.parameters = f":parameters ({self._declarations})"
        self.timing = writer.cases([action.duration.lower, action.duration.upper] if isinstance(action, DurativeAction) else [], self.scope)
        """An argument in the duration that depends on the state is one more parameter of the first operator."""
        self.hidden = [key[1] for key in self.timing.scope if isinstance(key, tuple)]
        self.with_controls = f":parameters ({self._declarations} {self.timing.declarations})" + (f" :control ({' '.join(controls.values())} - number)" if controls else "")
        bounds = [form(word, name, number(bound)) for each, name in controls.items() for word, bound in ((">=", each.type.lower_bound), ("<=", each.type.upper_bound)) if bound is not None]
        self.bounds = all_of([*bounds, self.timing.condition])

    def fact(self, role: str) -> str:
        return self._declare(self._writer.predicates, role)

    def function(self, role: str) -> str:
        return self._declare(self._writer.functions, role)

    def _declare(self, section: list[str], role: str) -> str:
        name = self._writer.names.fresh(f"{self._action.name} {role}")
        section.append(form(name, self._declarations))
        return form(name, *self._arguments)

    def remember_controls(self) -> tuple[str, Scope]:
        """The effect that stores them, and the scope of the operators that come after it."""
        stored = {each: self.function(each.name) for each in self._signature.controls}
        return all_of(form("assign", name, self.scope[each]) for each, name in stored.items()), {**self.scope, **stored}


@dataclass
class OperatorWriter:
    writer: Writer
    may_agree: bool
    """Whether one happening may assign one value to one fluent twice."""
    needs_values: bool
    """Whether all that a condition mentions must have a value."""
    shared_conditions: list[str] = field(default_factory=list)
    """What each happening of each action needs."""
    shared_effects: list[str] = field(default_factory=list)

    def condition(self, conditions: Sequence[FNode], scope: Scope) -> str:
        parts = [self.writer.expression(condition, scope) for condition in conditions]
        return all_of(parts + [self.writer.has_values(condition, scope) for condition in conditions if self.needs_values])

    def natural(self, word: str, operator: Any) -> str:
        """An event or a process."""
        parameters, scope = self.writer.declare(operator.parameters, {})
        effect = all_of(self.writer.effect(effect, scope) for effect in operator.effects)
        return instantaneous(word, self.writer.names.fresh(operator.name), f":parameters ({parameters})", Clause(self.condition(operator.preconditions, scope), effect))

    def happening(self, conditions: Sequence[FNode], effects: Sequence[Effect], scope: Scope) -> Clause:
        needs = [self.condition(conditions, scope), *map(negated, self.writer.conflicts(effects, scope, self.may_agree)), *self.shared_conditions]
        needs += self._effects_have_values(effects, scope) if self.needs_values else []
        return Clause(all_of(needs), all_of([*(self.writer.effect(effect, scope) for effect in effects), *self.shared_effects]))

    def _effects_have_values(self, effects: Sequence[Effect], scope: Scope) -> Iterator[str]:
        for effect in effects:
            declarations, inner = self.writer.declare(effect.forall, scope)
            needs = [self.writer.has_values(effect.condition, inner)]
            if effect.fluent.type.is_bool_type():
                needs.append(self.writer.has_values(effect.value, inner))
            elif (cases := self.writer.cases([effect.value], inner)).declarations:
                needs.append(cases.exists(TRUE))
            yield quantified("forall", declarations, all_of(needs))

    def payment(self, cost: FNode | None, scope: Scope) -> Clause:
        if cost is None:
            return Clause()
        cases = self.writer.cases([cost], scope)
        effect = conditional(cases.condition, form("increase", "(total-cost)", self.writer.expression(cost, cases.scope)))
        return Clause(cases.exists(TRUE) if cases.declarations else TRUE, quantified("forall", cases.declarations, effect))

    def undefined(self, fluent: Any) -> str:
        """skua starts a fluent at 0 if it is increased and never assigned. An action that assigns it, but never applies, keeps it undefined."""
        parameters, scope = self.writer.declare(fluent.signature, {})
        target = form(self.writer.names.of("fluent", fluent.name), *scope.values())
        return instantaneous(":action", self.writer.names.fresh(f"define-{fluent.name}"), f":parameters ({parameters})", Clause(FALSE, form("assign", target, "0")))


def instantaneous(word: str, name: str, parameters: str, clause: Clause) -> str:
    return form(word, name, parameters, ":precondition", clause.condition, ":effect", clause.effect)


def durative(name: str, parameters: str, duration: str, start: Clause, invariant: str, end: Clause, rates: Sequence[str] = ()) -> str:
    conditions = all_of([form("at start", start.condition), form("over all", invariant), form("at end", end.condition)])
    effects = all_of([form("at start", start.effect), form("at end", end.effect), *rates])
    return form(":durative-action", name, parameters, ":duration", duration, ":condition", conditions, ":effect", effects)
