"""The actions, events and processes of a problem as PDDL text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from unified_planning.model import Action, DurativeAction, Effect, FNode

from skua.up.formulas import FALSE, TRUE, Scope, Writer, all_of, form, negated, quantified
from skua.up.model import is_number, parts_of


@dataclass
class OperatorWriter:
    writer: Writer
    is_continuous: bool
    may_overlap: bool
    may_agree: bool
    """Whether one happening may assign one value to one fluent twice."""
    needs_values: bool
    """Whether all that a condition mentions must have a value."""
    shared_conditions: list[str] = field(default_factory=list)
    """What each happening of each action needs."""
    shared_effects: list[str] = field(default_factory=list)
    locks: list[str] = field(default_factory=list)
    """The declarations of the predicates that say that an action is running."""

    def condition(self, conditions: Sequence[FNode], scope: Scope) -> str:
        parts = [self.writer.expression(condition, scope) for condition in conditions]
        return all_of(parts + [self.writer.has_values(condition, scope) for condition in conditions if self.needs_values])

    def natural(self, word: str, operator: Any) -> str:
        """An event or a process."""
        parameters, scope = self.writer.declare(operator.parameters, {})
        effect = all_of(self.writer.effect(effect, scope) for effect in operator.effects)
        return instantaneous(word, self.writer.names.fresh(operator.name), parameters, self.condition(operator.preconditions, scope), effect)

    def action(self, action: Action, cost: FNode | None) -> Iterator[str]:
        parameters, scope = self.writer.declare(action.parameters, {})
        name = self.writer.names.of("action", action.name)
        payment = TRUE if cost is None else form("increase", "(total-cost)", self.writer.expression(cost, scope))
        if isinstance(action, DurativeAction):
            yield from self._durative(action, name, parameters, scope, payment)
        else:
            condition, effect = self._happening(action.preconditions, action.effects, scope)
            yield instantaneous(":action", name, parameters, condition, all_of([effect, payment]))

    def _happening(self, conditions: Sequence[FNode], effects: Sequence[Effect], scope: Scope) -> tuple[str, str]:
        needs = [self.condition(conditions, scope), *map(negated, self.writer.conflicts(effects, scope, self.may_agree)), *self.shared_conditions]
        for effect in effects if self.needs_values else []:
            declarations, inner = self.writer.declare(effect.forall, scope)
            read = [effect.condition, effect.value] if effect.fluent.type.is_bool_type() else [effect.condition]
            needs.append(quantified("forall", declarations, all_of(self.writer.has_values(part, inner) for part in read)))
        return all_of(needs), all_of([*(self.writer.effect(effect, scope) for effect in effects), *self.shared_effects])

    def _durative(self, action: DurativeAction, name: str, parameters: str, scope: Scope, payment: str) -> Iterator[str]:
        parts, limits = parts_of(action, self.is_continuous), action.duration
        lower, upper = self.writer.expression(limits.lower, scope), self.writer.expression(limits.upper, scope)
        above, below = ">" if limits.is_left_open() else ">=", "<" if limits.is_right_open() else "<="
        idle, lock = TRUE, TRUE
        if not self.may_overlap:
            predicate = self.writer.names.fresh(f"running-{action.name}")
            self.locks.append(form(predicate, parameters))
            lock = form(predicate, *(scope[parameter] for parameter in action.parameters))
            idle = negated(lock)
        is_fixed = (lower, above, below) == (upper, ">=", "<=")
        bounds = [form("=", "?duration", lower)] if is_fixed else [form(above, "?duration", lower), form(below, "?duration", upper)]
        lasts = TRUE
        # If the duration is 0, both ends read the state before it, where PDDL has one follow the other. That takes an action of its own.
        if may_take_no_time(action):
            condition, effect = self._happening(parts.at_start + parts.at_end, parts.start_effects + parts.end_effects, scope)
            condition = all_of([condition, idle, form(above, "0", lower), form(below, "0", upper)])
            yield instantaneous(":action", self.writer.names.of("instant", action.name), parameters, condition, all_of([effect, payment]))
            lasts = form(">", upper, "0")
            if not is_fixed:
                bounds.append("(> ?duration 0)")
        start_condition, start_effect = self._happening(parts.at_start, parts.start_effects, scope)
        end_condition, end_effect = self._happening(parts.at_end, parts.end_effects, scope)
        conditions = [form("at start", all_of([start_condition, idle, lasts])), form("over all", self.condition(parts.over_all, scope)), form("at end", end_condition)]
        effects = [form("at start", all_of([start_effect, lock, payment])), form("at end", all_of([end_effect, idle]))]
        effects += [self.writer.effect(rate, scope) for rate in parts.rates]
        yield form(":durative-action", name, f":parameters ({parameters})", ":duration", all_of(bounds), ":condition", all_of(conditions), ":effect", all_of(effects))

    def undefined(self, fluent: Any) -> str:
        """skua starts a fluent at 0 if it is increased and never assigned. An action that assigns it, but never applies, keeps it undefined."""
        parameters, scope = self.writer.declare(fluent.signature, {})
        target = form(self.writer.names.of("fluent", fluent.name), *scope.values())
        return instantaneous(":action", self.writer.names.fresh(f"define-{fluent.name}"), parameters, FALSE, form("assign", target, "0"))


def may_take_no_time(action: DurativeAction) -> bool:
    return not (is_number(action.duration.lower) and action.duration.lower.constant_value() > 0)


def instantaneous(word: str, name: str, parameters: str, condition: str, effect: str) -> str:
    return form(word, name, f":parameters ({parameters})", ":precondition", condition, ":effect", effect)
