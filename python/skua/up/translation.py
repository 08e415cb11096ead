"""A problem of unified-planning as a task of skua's, and plans in both directions."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction

from unified_planning.engines import CompilationKind
from unified_planning.engines.compilers.usertype_fluents_remover import UsertypeFluentsRemover
from unified_planning.io.pddl_writer import ConverterToPDDLString, PDDLWriter
from unified_planning.model import DurativeAction, FNode, Problem
from unified_planning.model.walkers import Simplifier
from unified_planning.plans import ActionInstance, Plan, SequentialPlan, TimeTriggeredPlan

import skua

# skua's times have nine decimal places, and a long chain of steps adds up their errors.
TIME_TOLERANCE = Fraction(1, 10**7)
_PRECISION_LOCK = threading.Lock()


def simplest_fraction(value: float) -> Fraction:
    """Gives 10/3 back for 3.333333333, since unified-planning compares times exactly."""
    exact = Fraction(repr(value))
    candidates = (exact.limit_denominator(10**digits) for digits in range(7))
    return exact if exact.denominator <= 10**6 else next((near for near in candidates if abs(near - exact) < TIME_TOLERANCE / 10), exact)


@contextmanager
def whole_precision() -> Iterator[None]:
    """unified-planning writes numbers to ten digits, with which three thirds fall short of 1. It has no argument for more."""
    with _PRECISION_LOCK, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The PDDL printer cannot exactly represent")
        usual, ConverterToPDDLString.DECIMAL_PRECISION = ConverterToPDDLString.DECIMAL_PRECISION, 20
        try:
            yield
        finally:
            ConverterToPDDLString.DECIMAL_PRECISION = usual


class Translation:
    """unified-planning's writer does most of it. This adds what that leaves out: bounds, soft goals and object fluents."""

    def __init__(self, problem: Problem) -> None:
        self.original = problem
        self.compiled = None
        if problem.kind.has_object_fluents():
            self.compiled = UsertypeFluentsRemover().compile(problem, CompilationKind.USERTYPE_FLUENTS_REMOVING)
        self.problem = self.compiled.problem if self.compiled else problem
        plain = self.problem.clone()
        plain.clear_trajectory_constraints()
        soft_goals = [goal for metric in plain.quality_metrics if metric.is_oversubscription() for goal in metric.goals.items()]
        if any(metric.is_oversubscription() for metric in plain.quality_metrics):
            plain.clear_quality_metrics()
        self.writer = PDDLWriter(plain, needs_requirements=False, rewrite_bool_assignments=True)
        self.converter = ConverterToPDDLString(problem.environment, self.writer._get_mangled_name)
        with whole_precision():
            domain, text = self.writer.get_domain(), self.writer.get_problem()
            text = text.rstrip().removesuffix(")") + self._last_sections(soft_goals) + ")"
        self.task = skua.Task.from_text(domain, text)
        self.is_temporal = self.task.has_time or problem.kind.has_continuous_time()

    def write(self, expression: FNode) -> str:
        return str(self.converter.convert(expression))

    def _bounds(self) -> Iterator[FNode]:
        make, static = self.problem.environment.expression_manager, self.problem.get_static_fluents()
        for fluent in self.problem.initial_values:
            if fluent.fluent() not in static and not fluent.type.is_bool_type():
                if fluent.type.lower_bound is not None:
                    yield make.LE(fluent.type.lower_bound, fluent)
                if fluent.type.upper_bound is not None:
                    yield make.LE(fluent, fluent.type.upper_bound)

    def _last_sections(self, soft_goals: list[tuple[FNode, int | Fraction]]) -> str:
        def write_goal(goal: FNode) -> str:
            simple = goal.simplify()
            return "(and)" if simple.is_true() else "(or)" if simple.is_false() else self.write(simple)

        make = self.problem.environment.expression_manager
        demands = [self.write(constraint) for constraint in self.problem.trajectory_constraints if not constraint.simplify().is_true()]
        demands += [f"(always {write_goal(bound)})" for bound in self._bounds()]
        demands += [f"(preference goal{i} (at end {write_goal(goal)}))" for i, (goal, _) in enumerate(soft_goals)]
        gains = [f"(* {self.write(make.Real(Fraction(gain)))} (- 1 (is-violated goal{i})))" for i, (_, gain) in enumerate(soft_goals)]
        return (f" (:constraints (and {' '.join(demands)}))\n" if demands else "") + (f" (:metric maximize (+ 0 {' '.join(gains)}))\n" if gains else "")

    def _instance_of(self, step: skua.Step) -> ActionInstance:
        action = self.problem.action(self.writer.get_item_named(step.action).name)
        return ActionInstance(action, [self.writer.get_item_named(name) for name in step.arguments])

    def _duration_of(self, instance: ActionInstance, duration: float) -> Fraction:
        """A duration on one of its bounds takes the exact value of that, where constants decide it."""
        arguments = dict(zip(instance.action.parameters, instance.actual_parameters, strict=True))
        simplifier = Simplifier(self.problem.environment, self.problem)
        for bound in (instance.action.duration.lower, instance.action.duration.upper):
            value = simplifier.simplify(bound.substitute(arguments))
            if value.is_constant() and abs(value.constant_value() - Fraction(duration)) < TIME_TOLERANCE:
                return Fraction(value.constant_value())
        return simplest_fraction(duration)

    def to_unified(self, plan: skua.Plan) -> Plan:
        instances = [self._instance_of(step) for step in plan]
        if self.is_temporal:
            timed = []
            instants = [Fraction(timing.delay) for timing in self.problem.timed_effects]
            for step, instance in zip(plan, instances, strict=True):
                # What coincides in skua's plan must coincide exactly.
                start = next((known for known in instants if abs(known - step.time) < TIME_TOLERANCE), simplest_fraction(step.time))
                duration = self._duration_of(instance, step.duration or 0) if isinstance(instance.action, DurativeAction) else None
                instants = [known for known in instants if known >= start] + [start + (duration or 0)]
                timed.append((start, instance, duration))
            unified = TimeTriggeredPlan(timed, self.problem.environment)
        else:
            unified = SequentialPlan(instances, self.problem.environment)
        if self.compiled:
            unified = unified.replace_action_instances(self.compiled.map_back_action_instance)
        # unified-planning's plans cannot end in a wait, so the end goes with the plan for skua's own validation.
        unified.end_time = plan.end_time
        return unified

    def timed_instances(self, plan: Plan) -> list[tuple[Fraction, ActionInstance, Fraction | None]]:
        if isinstance(plan, TimeTriggeredPlan):
            return sorted(plan.timed_actions, key=lambda step: step[0])
        return [(Fraction(place), instance, None) for place, instance in enumerate(plan.actions, start=1)]

    def from_unified(self, plan: Plan) -> skua.Plan:
        """As in unified-planning, the goal is tested only after the last timed effect."""
        steps = []
        for start, instance, duration in self.timed_instances(plan):
            action = self.writer._get_mangled_name(self.writer.problem.action(instance.action.name))
            arguments = [self.writer._get_mangled_name(argument.object()) for argument in instance.actual_parameters]
            steps.append(skua.Step(float(start), action, arguments, None if duration is None else float(duration)))
        ends = [step.time + (step.duration or 0) for step in steps] + [getattr(plan, "end_time", None) or 0]
        if not self.problem.processes:
            ends += [float(timing.delay) for timing in self.problem.timed_effects]
        return skua.Plan(steps, max(ends) if self.task.has_time else None)
