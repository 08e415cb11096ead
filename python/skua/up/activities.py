"""A scheduling problem as a problem with actions, one for each activity, and rules for their times and parameters."""

from collections import OrderedDict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import Any

from unified_planning.model import DurativeAction, Effect, EffectKind, Fluent, FNode, Parameter, Problem, TimeInterval, Timepoint, TimepointKind, TimePointInterval, Timing
from unified_planning.model.scheduling import Activity, SchedulingProblem
from unified_planning.plans import ActionInstance

from skua.up.constraints import RuleReader, conjuncts_of
from skua.up.execution import Step
from skua.up.model import Unsupported, parameters_in
from skua.up.state import Binding, ExactState, constant_of


@dataclass
class Course:
    """The conditions and effects at the times of one activity, or at fixed times."""

    conditions: list[tuple[TimeInterval, FNode]] = field(default_factory=list)
    effects: list[tuple[Timing, Effect]] = field(default_factory=list)

    def expressions(self) -> list[FNode]:
        return [*(condition for _, condition in self.conditions), *chain(*((effect.fluent, effect.value, effect.condition) for _, effect in self.effects))]


class DerivedProblem(Problem):
    """As in a scheduling problem, a type, an object and a fluent may share a name."""

    def has_name(self, name: str) -> bool:
        return False


def add_effect(owner: DurativeAction | Problem, timing: Timing, effect: Effect) -> None:
    assign = owner.add_timed_effect if isinstance(owner, Problem) else owner.add_effect
    add = assign if effect.is_assignment() else owner.add_increase_effect if effect.is_increase() else owner.add_decrease_effect
    add(timing, effect.fluent, effect.value, effect.condition, effect.forall)


def _relative(timing: Timing) -> Timing:
    return Timing(timing.delay, Timepoint(timing.timepoint.kind))


class Activities:
    """With `reads_late`, a condition sees the effects of its own instant."""

    def __init__(self, source: SchedulingProblem, reads_late: bool = False) -> None:
        self.source, self._make = source, source.environment.expression_manager
        self.variables: dict[Parameter, Activity | None] = dict.fromkeys(source.base_variables) | {each: owner for owner in source.activities for each in owner.parameters}
        self.courses: dict[str | None, Course] = {name: Course() for name in (None, *(each.name for each in source.activities))}
        """By the name of the activity."""
        self._counters: list[Fluent] = []
        self._invariants: list[FNode] = []
        for timing, effect, owner in source.all_effects():
            self._course(timing, owner).effects.append((_relative(timing), effect))
        for interval, condition, owner in source.all_conditions():
            self._add_condition(interval, condition, owner, reads_late)
        if unknown := parameters_in(*self.courses[None].expressions(), *self._invariants):
            raise Unsupported(f"the variable {unknown[0].name} is in a condition or effect whose times are not those of one activity")
        if any(timing.is_from_end() for timing, _ in self.courses[None].effects):
            raise Unsupported("an effect is at the end of the whole schedule")
        self.problem = self.new_problem(source.fluents, self.courses[None].effects)
        self.problem.epsilon, self.problem.discrete_time = source.epsilon, source.discrete_time
        for metric in source.quality_metrics:
            self.problem.add_quality_metric(metric)
        self.actions = {activity.name: self.new_action(activity) for activity in source.activities}
        self.problem.add_actions(self.actions.values())
        self.initial = ExactState(self.problem)
        reader = RuleReader(self.initial, [activity.end for activity in source.activities])
        self.constraints = [(constraint, reader.read(constraint)) for constraint, _ in source.all_constraints()]
        self.rules = [each for _, rule in self.constraints for each in conjuncts_of(rule)]
        for variable in parameters_in(*(constraint for constraint, _ in self.constraints), *chain(*(course.expressions() for course in self.courses.values()))):
            if variable not in self.variables:
                raise Unsupported(f"{variable.name} is no variable of the problem")

    def _course(self, timing: Timing, owner: Activity | None) -> Course:
        if timing.is_global():
            return self.courses[None]
        if (name := timing.timepoint.container or (owner.name if owner else "")) not in self.courses:
            raise Unsupported(f"{timing} is no time of an activity")
        return self.courses[name]

    def _add_condition(self, interval: TimeInterval, condition: FNode, owner: Activity | None, reads_late: bool) -> None:
        first, last, lower, upper = self._course(interval.lower, owner), self._course(interval.upper, owner), _relative(interval.lower), _relative(interval.upper)
        if reads_late and not (lower.is_global() and lower.is_from_end()):
            late = lower + (self.source.epsilon or Fraction(1, 10**6)) / 2
            first.conditions.append((TimePointInterval(late), condition))
            if interval.lower == interval.upper:
                return
        is_open = interval.is_left_open() or reads_late
        if first is last:
            first.conditions.append((TimeInterval(lower, upper, is_open, interval.is_right_open()), condition))
            return
        # Between the times of two activities, a counter says that the condition is in force.
        counter = Fluent(f"condition {len(self._counters)} is in force", self.source.environment.type_manager.IntType(), environment=self.source.environment)
        self._counters.append(counter)
        self._invariants.append(self._make.Or(self._make.LE(counter, 0), condition))
        first.conditions += [] if is_open else [(TimePointInterval(lower), condition)]
        for course, timing, kind in (first, lower, EffectKind.INCREASE), (last, upper, EffectKind.DECREASE):
            if timing.timepoint.kind != TimepointKind.GLOBAL_END:
                course.effects.append((timing, Effect(counter(), self._make.Int(1), self._make.TRUE(), kind)))

    def new_problem(self, fluents: Iterable[Fluent], timed_effects: Iterable[tuple[Timing, Effect]]) -> Problem:
        """It has no actions or metrics yet. The fluents stand for the problem's own, of the same names."""
        source, problem = self.source, DerivedProblem(self.source.name, self.source.environment)
        problem.add_objects(source.all_objects)
        defaults = {fluent.name: value for fluent, value in source.fluents_defaults.items()}
        for fluent in fluents:
            problem.add_fluent(fluent, default_initial_value=defaults.get(fluent.name))
        for counter in self._counters:
            problem.add_fluent(counter, default_initial_value=0)
        for fluent, value in source.explicit_initial_values.items():
            problem.set_initial_value(fluent, value)
        for invariant in self._invariants:
            problem.add_state_invariant(invariant)
        for interval, condition in self.courses[None].conditions:
            problem.add_timed_goal(interval, condition)
        for timing, effect in timed_effects:
            add_effect(problem, timing, effect)
        return problem

    def new_action(self, activity: Activity) -> DurativeAction:
        """Its parameters are its own variables, and any others that it mentions."""
        course, limits = self.courses[activity.name], activity.duration
        variables = [*activity.parameters, *parameters_in(limits.lower, limits.upper, *course.expressions())]
        action = DurativeAction(f"activity {activity.name}", OrderedDict((each.name, each.type) for each in variables), self.source.environment)
        action.set_duration_constraint(limits)
        for interval, condition in course.conditions:
            action.add_condition(interval, condition)
        for timing, effect in course.effects:
            add_effect(action, timing, effect)
        return action

    def instance(self, action: Any, binding: Binding) -> ActionInstance:
        return ActionInstance(action, [constant_of(self.problem, binding[each]) for each in action.parameters])

    def steps(self, times: dict[Timepoint, Fraction], binding: Binding) -> list[Step]:
        return [Step(times[each.start], self.instance(self.actions[each.name], binding), times[each.end] - times[each.start]) for each in self.source.activities]
