"""A problem of unified-planning as a task of skua's."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, product

from unified_planning.model import Action, Fluent, FNode, PlanQualityMetric, Problem

import skua
from skua.up import model
from skua.up.execution import Execution
from skua.up.formulas import Scope, Writer, all_of, decimal, form, negated, number, quantified
from skua.up.operators import OperatorWriter, instantaneous
from skua.up.state import ExactState, Key, Value


@dataclass(frozen=True)
class Caution:
    """What the task leaves out, because a plan of a freer task has failed under unified-planning's rules. Nothing is proved about such a task."""

    near_ties: frozenset[FNode] = frozenset()
    """The comparisons that exact numbers decided otherwise than skua's tolerance."""
    is_strict: bool = False
    """Happenings never share an instant, none assigns a fluent twice, and conditions mention only what has a value."""


class Translation:
    """For a problem without time and with no caution, the task has every plan that the problem has.

    The names that it adds, such as `total-cost`, do not end in a number, so they are none of the problem's.
    """

    def __init__(self, problem: Problem, caution: Caution, may_overlap: bool) -> None:
        self.problem, self.caution = problem, caution
        self.is_temporal, self.is_continuous = model.is_temporal(problem), model.is_continuous(problem)
        self.initial = ExactState(problem)
        self.writer = Writer(caution.near_ties)
        self.warnings: list[str] = []
        """What the task lacks of the problem."""
        self._operators = OperatorWriter(self.writer, self.is_continuous, may_overlap, not (self.is_temporal or caution.is_strict), caution.is_strict)
        self._predicates: list[str] = []
        self._functions: list[str] = []
        self._schemas: list[str] = []
        self._init = list(self._initial_state())
        self._goals = [self._operators.condition(problem.goals, {})]
        self._constraints = [self._constraint(constraint, {}) for constraint in model.constraints_of(problem)]
        if caution.is_strict and self.is_temporal:
            self._keep_happenings_apart()
        self._add_timed_effects()
        self._add_operators()
        self._metric = self._write_metric()
        with self.plain_errors():
            self.task = skua.Task.from_text(*self._texts())

    @contextmanager
    def plain_errors(self) -> Iterator[None]:
        """A place in the task's text means nothing to the caller, so an error there is told in the problem's own names."""
        try:
            yield
        except skua.Error as error:
            if error.line == 0:
                raise
            raise model.Unsupported(self.writer.names.restore(error.cause)) from error

    def _literal(self, key: Key, value: Value) -> str:
        fluent = self.writer.ground(key)
        if isinstance(value, bool):
            return fluent if value else negated(fluent)
        return form("=", fluent, self.writer.names.of("object", value) if isinstance(value, str) else number(value))

    def _initial_state(self) -> Iterator[str]:
        values = dict(self.initial.values)
        for fluent in self.problem.fluents:
            default = self.initial.defaults.get(fluent.name)
            if default is not None and default is not False:
                for objects in product(*(self.initial.objects(parameter.type) for parameter in fluent.signature)):
                    values.setdefault((fluent.name, *objects), default)
        return (self._literal(key, value) for key, value in values.items() if value is not False)

    def _constraint(self, constraint: FNode, scope: Scope) -> str:
        if constraint.is_and() or constraint.is_forall():
            declarations, inner = self.writer.declare(constraint.variables() if constraint.is_forall() else [], scope)
            return quantified("forall", declarations, all_of(self._constraint(part, inner) for part in constraint.args))
        if constraint.is_bool_constant() or constraint.is_always():
            return form("always", self._operators.condition(constraint.args or [constraint], scope))
        return self.writer.expression(constraint, scope)

    def _keep_happenings_apart(self) -> None:
        """Happenings that all assign one fluent all interfere."""
        self._functions.append("(instant)")
        self._operators.shared_effects.append("(assign (instant) 0)")
        self._init += ["(= (instant) 0)", *(form("at", decimal(time), "(= (instant) 0)") for time in model.timed_effects_of(self.problem))]

    def _add_timed_effects(self) -> None:
        """Those whose outcome no plan can change become literals. The others become events, which a literal sets off."""
        foreseen = {happening.time: happening.outcome for happening in Execution(self.problem, [], False).happenings} if self.problem.timed_effects else {}
        unforeseen = model.targets_of(chain(*map(model.effects_of, model.operators_of(self.problem))))
        for time, effects in model.timed_effects_of(self.problem).items():
            read = model.fluents_in(*chain(*((effect.condition, effect.value) for effect in effects)))
            read |= model.targets_of(effect for effect in effects if not effect.is_assignment())
            if unforeseen.isdisjoint(read):
                self._init += [form("at", decimal(time), self._literal(key, value)) for key, value in foreseen[time].items()]
                continue
            unforeseen |= model.targets_of(effects)
            name = self.writer.names.fresh(f"timed effect at {time}")
            due = form(self.writer.names.fresh(f"timed effect at {time} is due"))
            self._predicates.append(due)
            self._init.append(form("at", decimal(time), due))
            self._schemas.append(instantaneous(":event", name, "", due, all_of([negated(due), *(self.writer.effect(effect, {}) for effect in effects)])))
            # The event comes after the actions of its instant, so there must be none.
            self._operators.shared_conditions.append(negated(due))
        if (last := model.last_deciding_time(self.problem)) is not None:
            self._predicates.append("(timed-effects-are-over)")
            self._init.append(form("at", decimal(last), "(timed-effects-are-over)"))
            self._goals.append("(timed-effects-are-over)")

    def _add_operators(self) -> None:
        metric = self.problem.quality_metrics[0] if self.problem.quality_metrics else None
        for action in self.problem.actions:
            if model.lacks_cost(self.problem, action):
                self.warnings.append(f"the action {action.name} has no cost and the metric has no default, so no plan uses it")
            else:
                self._schemas += self._operators.action(action, self._cost(metric, action))
        self._schemas += [self._operators.natural(":event", event) for event in self.problem.events]
        self._schemas += [self._operators.natural(":process", process) for process in self.problem.processes]
        self._schemas += [self._operators.undefined(fluent) for fluent in self.problem.fluents if fluent.name in self.initial.changing and self._is_partial(fluent)]
        self._predicates += self._operators.locks

    def _cost(self, metric: PlanQualityMetric | None, action: Action) -> FNode | None:
        if metric is not None and metric.is_minimize_sequential_plan_length():
            return self.problem.environment.expression_manager.Int(1)
        return metric.get_action_cost(action) if metric is not None and metric.is_minimize_action_costs() else None

    def _is_partial(self, fluent: Fluent) -> bool:
        size = math.prod(len(self.initial.objects(parameter.type)) for parameter in fluent.signature)
        return fluent.name not in self.initial.defaults and sum(key[0] == fluent.name for key in self.initial.values) < size

    def _write_metric(self) -> str:
        if not self.problem.quality_metrics:
            return ""
        metric, *others = self.problem.quality_metrics
        if others:
            self.warnings.append("the problem has several metrics, and skua improves only the first")
        if metric.is_minimize_makespan():
            return "(:metric minimize (total-time))"
        if metric.is_minimize_action_costs() or metric.is_minimize_sequential_plan_length():
            self._functions.append("(total-cost)")
            self._init.append("(= (total-cost) 0)")
            return "(:metric minimize (total-cost))"
        if metric.is_oversubscription():
            gains = [self._if_at_end(self.writer.expression(goal, {}), number(gain)) for goal, gain in metric.goals.items()]
            return form(":metric maximize", form("+", "0", *gains))
        scope = {node: self._final_value(node) for node in model.nodes_in(metric.expression) if node.is_fluent_exp() and not node.type.is_user_type()}
        return form(":metric", "minimize" if metric.is_minimize_expression_on_final_state() else "maximize", self.writer.expression(metric.expression, scope))

    def _if_at_end(self, condition: str, amount: str) -> str:
        """The amount if the condition holds in the last state, and otherwise 0."""
        name = self.writer.names.fresh("soft-goal")
        self._constraints.append(form("preference", name, form("at end", condition)))
        return form("*", amount, f"(- 1 (is-violated {name}))")

    def _final_value(self, fluent: FNode) -> str:
        """A metric cannot have an object fluent as an argument, so this sums over the objects that each may be."""
        looked_up = list(dict.fromkeys(argument for argument in fluent.args if argument.is_fluent_exp()))
        if not looked_up:
            return self.writer.expression(fluent, {})
        cases = []
        for objects in product(*(self.initial.objects(argument.type) for argument in looked_up)):
            scope = {argument: self.writer.names.of("object", name) for argument, name in zip(looked_up, objects, strict=True)}
            condition = all_of(form("=", self.writer.expression(argument, {}), name) for argument, name in scope.items())
            cases.append(self._if_at_end(condition, self.writer.expression(fluent, scope)))
        return form("+", "0", *cases)

    def _texts(self) -> tuple[str, str]:
        writer, object_functions = self.writer, []
        for fluent in self.problem.fluents:
            signature = form(writer.names.of("fluent", fluent.name), writer.declare(fluent.signature, {})[0])
            if fluent.type.is_user_type():
                object_functions.append(f"{signature} - {writer.type(fluent.type)}")
            else:
                (self._predicates if fluent.type.is_bool_type() else self._functions).append(signature)
        constants: list[str] = []
        objects: list[str] = []
        for each in self.problem.all_objects:
            (constants if each.name in writer.constants else objects).append(f"{writer.names.of('object', each.name)} - {writer.type(each.type)}")
        types = [f"{name} - {writer.types[kind.father] if kind.father else 'object'}" for kind, name in writer.types.items()]
        domain = [form(":types", *types), form(":constants", *constants), form(":predicates", *self._predicates), form(":functions", *object_functions, *self._functions), *self._schemas]
        problem = [form(":objects", *objects), form(":init", "\n".join(self._init)), form(":goal", all_of(self._goals))]
        problem += [form(":constraints", all_of(self._constraints))] if self._constraints else []
        return "\n".join(["(define (domain unified)", *domain, ")"]), "\n".join(["(define (problem unified) (:domain unified)", *problem, self._metric, ")"])
