"""A problem of unified-planning as a task of skua's."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, product

from unified_planning.model import Action, FNode, Parameter, PlanQualityMetric, Problem

import skua
from skua.up import model
from skua.up.execution import Execution
from skua.up.formulas import FALSE, TRUE, Scope, Writer, all_of, decimal, form, is_numeric, negated, number, quantified
from skua.up.layouts import UNFINISHED, LayoutWriter
from skua.up.operators import Clause, OperatorWriter, instantaneous
from skua.up.parameters import signature_of
from skua.up.state import ExactState, Key, NoValue, Value, constant_of


@dataclass(frozen=True)
class Caution:
    """What the task leaves out, because a plan of a freer task has failed under unified-planning's rules. Nothing is proved about such a task."""

    near_ties: frozenset[FNode] = frozenset()
    """The comparisons that exact numbers decided otherwise than skua's tolerance."""
    is_tight: bool = False
    """No chain waits at its joints."""
    samples_integers: bool = False
    """No whole number is a control parameter."""
    is_strict: bool = False
    """Happenings never share an instant, none assigns a fluent twice, and conditions mention only what has a value."""


class Translation:
    """For a problem without time and with no caution, the task has every plan that the problem has, unless it has a warning.

    The names that it adds, such as `total-cost`, do not end in a number, so they are none of the problem's.
    """

    def __init__(self, problem: Problem, caution: Caution, may_overlap: bool, epsilon: Fraction) -> None:
        self.problem, self.caution, self.epsilon = problem, caution, epsilon
        self.is_temporal, self.is_continuous = model.is_temporal(problem), model.is_continuous(problem)
        self.initial = ExactState(problem)
        self.writer = Writer(self.initial, caution.near_ties, caution.is_strict)
        self.warnings: list[str] = []
        """What the task lacks of the problem."""
        self._operators = OperatorWriter(self.writer, not (self.is_temporal or caution.is_strict), caution.is_strict)
        self.actions = LayoutWriter(self._operators, self.initial, epsilon, self.is_continuous, may_overlap, caution.is_tight)
        self.controls: list[Parameter] = []
        self._predicates, self._functions, self._init = self.writer.predicates, self.writer.functions, self.writer.init
        self._schemas: list[str] = []
        self._init += list(self._initial_state())
        self._goals = [self._operators.condition(problem.goals, {})]
        self._constraints = [self._constraint(constraint, {}) for constraint in model.constraints_of(problem)]
        if caution.is_strict and self.is_temporal:
            self._keep_happenings_apart()
        self._add_timed_effects()
        self._constraints += [self._timed_goal(each) for each in model.timed_goals_of(problem) if not each.is_soft]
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
                for objects in product(*(self.initial.domain(parameter.type) for parameter in fluent.signature)):
                    values.setdefault((fluent.name, *objects), default)
        yield from (self._literal(key, value) for key, value in values.items() if value is not False)
        yield from (self.writer.ground(key, "known") for key, value in values.items() if key[0] in self.writer.partial and isinstance(value, bool))

    def _constraint(self, constraint: FNode, scope: Scope) -> str:
        if constraint.is_and() or constraint.is_forall():
            declarations, inner = self.writer.declare(constraint.variables() if constraint.is_forall() else [], scope)
            return quantified("forall", declarations, all_of(self._constraint(part, inner) for part in constraint.args))
        if constraint.is_bool_constant() or constraint.is_always():
            return form("always", self._operators.condition(constraint.args or [constraint], scope))
        return self.writer.expression(constraint, scope)

    def _timed_goal(self, timed: model.TimedGoal) -> str:
        """A closed interval sees the state before its first instant, so it begins a little sooner here."""
        interval, condition = timed.interval, self._operators.condition([timed.goal], {})
        if interval.lower.is_from_end():
            return form("at end", condition)
        lower, upper = Fraction(interval.lower.delay), Fraction(interval.upper.delay)
        lead = min([self.epsilon / (1000 if self.is_continuous else 1), *(lower - time for time in model.fixed_times_of(self.problem) if time < lower)])
        begin = lower if interval.is_left_open() else max(lower - lead, Fraction(0))
        if interval.upper.is_from_end():
            return form("hold-after", decimal(begin), condition)
        if upper == lower == begin:
            return form("at end", TRUE if interval.is_left_open() or self._holds_at_first(timed.goal) else FALSE)
        return form("hold-during", decimal(begin), decimal(upper if upper >= lower else lower + lead), condition)

    def _holds_at_first(self, condition: FNode) -> bool:
        try:
            return bool(self.initial.value(condition, {}))
        except NoValue:
            return False

    def _keep_happenings_apart(self) -> None:
        """Happenings that all assign one fluent all interfere."""
        self._functions.append("(instant)")
        self._operators.shared_effects.append("(assign (instant) 0)")
        self._init += ["(= (instant) 0)", *(form("at", decimal(time), "(= (instant) 0)") for time in model.timed_effects_of(self.problem))]

    def _add_timed_effects(self) -> None:
        """Those whose outcome no plan can change become literals. The others become events, which a literal sets off."""
        foreseen = {happening.time: happening.outcome for happening in Execution(self.problem, [], False).happenings if not happening.goal} if self.problem.timed_effects else {}
        unforeseen = model.targets_of(chain(*map(model.effects_of, model.operators_of(self.problem))))
        for time, effects in model.timed_effects_of(self.problem).items():
            read = model.fluents_in(*chain(*((effect.condition, effect.value) for effect in effects)))
            read |= model.targets_of(effect for effect in effects if not effect.is_assignment())
            if unforeseen.isdisjoint(read):
                self._init += [form("at", decimal(time), self._literal(key, value)) for key, value in foreseen[time].items()]
                known = [key for key, value in foreseen[time].items() if key[0] in self.writer.partial and isinstance(value, bool)]
                self._init += [form("at", decimal(time), self.writer.ground(key, "known")) for key in known]
                continue
            unforeseen |= model.targets_of(effects)
            name = self.writer.names.fresh(f"timed effect at {time}")
            due = form(self.writer.names.fresh(f"timed effect at {time} is due"))
            self._predicates.append(due)
            self._init.append(form("at", decimal(time), due))
            self._schemas.append(instantaneous(":event", name, ":parameters ()", Clause(due, all_of([negated(due), *(self.writer.effect(effect, {}) for effect in effects)]))))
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
                continue
            signature = signature_of(action, self.caution.samples_integers)
            self.controls += signature.controls
            if signature.is_sampled:
                self.warnings.append(f"skua tries only some of the whole numbers that the action {action.name} may take")
            self._schemas += self.actions.write(action, signature, self._cost(metric, action))
        if self.actions.has_chains:
            self._functions.append(UNFINISHED)
            self._init.append(form("=", UNFINISHED, "0"))
            self._goals.append(form("<=", UNFINISHED, "0"))
        self._schemas += [self._operators.natural(":event", event) for event in self.problem.events]
        self._schemas += [self._operators.natural(":process", process) for process in self.problem.processes]
        numbers = [fluent for fluent in self.problem.fluents if is_numeric(fluent.type) and fluent.name in self.initial.changing]
        self._schemas += [self._operators.undefined(fluent) for fluent in numbers if self.initial.is_partial(fluent)]

    def _cost(self, metric: PlanQualityMetric | None, action: Action) -> FNode | None:
        if metric is not None and metric.is_minimize_sequential_plan_length():
            return self.problem.environment.expression_manager.Int(1)
        return metric.get_action_cost(action) if metric is not None and metric.is_minimize_action_costs() else None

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
        if metric.is_temporal_oversubscription():
            gains = [self._if_kept(self._timed_goal(model.TimedGoal(interval, goal, True)), number(gain)) for (interval, goal), gain in metric.goals.items()]
            return form(":metric maximize", form("+", "0", *gains))
        scope = {node: self._final_value(node) for node in model.nodes_in(metric.expression) if node.is_fluent_exp() and is_numeric(node.type)}
        return form(":metric", "minimize" if metric.is_minimize_expression_on_final_state() else "maximize", self.writer.expression(metric.expression, scope))

    def _if_at_end(self, condition: str, amount: str) -> str:
        return self._if_kept(form("at end", condition), amount)

    def _if_kept(self, constraint: str, amount: str) -> str:
        """The amount if the plan keeps the constraint, and otherwise 0."""
        name = self.writer.names.fresh("soft-goal")
        self._constraints.append(form("preference", name, constraint))
        return form("*", amount, f"(- 1 (is-violated {name}))")

    def _final_value(self, fluent: FNode) -> str:
        """A metric cannot have a fluent as an argument, so this sums over the values that each may have."""
        pairs = zip(fluent.args, fluent.fluent().signature, strict=True)
        looked_up = list(dict.fromkeys((argument, each.type) for argument, each in pairs if model.fluents_in(argument)))
        if not looked_up:
            return self.writer.expression(fluent, {})
        cases, make = [], self.problem.environment.expression_manager
        choices = [self.initial.domain(argument.type if kind.is_user_type() else kind) for argument, kind in looked_up]
        for values in product(*choices):
            chosen = {pair: constant_of(self.problem, value) for pair, value in zip(looked_up, values, strict=True)}
            condition = make.And((make.Iff if kind.is_bool_type() else make.Equals)(argument, value) for (argument, kind), value in chosen.items())
            term = fluent.fluent()(*(chosen.get((argument, each.type), argument) for argument, each in zip(fluent.args, fluent.fluent().signature, strict=True)))
            cases.append(self._if_at_end(self.writer.expression(condition, {}), self.writer.expression(term, {})))
        return form("+", "0", *cases)

    def _texts(self) -> tuple[str, str]:
        writer, object_functions = self.writer, self.writer.object_functions
        for fluent in self.problem.fluents:
            parameters = writer.declare(fluent.signature, {})[0]
            signature = form(writer.names.of("fluent", fluent.name), parameters)
            if fluent.type.is_bool_type() and fluent.name in writer.partial:
                self._predicates.append(form(writer.names.of("known", fluent.name), parameters))
            if fluent.type.is_user_type():
                object_functions.append(f"{signature} - {writer.type(fluent.type)}")
            else:
                (self._predicates if fluent.type.is_bool_type() else self._functions).append(signature)
        constants: list[str] = []
        objects: list[str] = []
        for each in self.problem.all_objects:
            (constants if each.name in writer.constants else objects).append(f"{writer.names.of('object', each.name)} - {writer.type(each.type)}")
        constants += [f"{writer.object(kind, value)} - {name}" for kind, name in writer.types.items() if not kind.is_user_type() for value in self.initial.domain(kind)]
        types = [f"{name} - {writer.types[kind.father] if kind.is_user_type() and kind.father else 'object'}" for kind, name in writer.types.items()]
        domain = [form(":types", *types), form(":constants", *constants), form(":predicates", *self._predicates), form(":functions", *object_functions, *self._functions), *self._schemas]
        problem = [form(":objects", *objects), form(":init", "\n".join(self._init)), form(":goal", all_of(self._goals))]
        problem += [form(":constraints", all_of(self._constraints))] if self._constraints else []
        return "\n".join(["(define (domain unified)", *domain, ")"]), "\n".join(["(define (problem unified) (:domain unified)", *problem, self._metric, ")"])
