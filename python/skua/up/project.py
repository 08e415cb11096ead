"""The problem that skua searches for a schedule. Each activity is done once, and facts and further actions stand for the constraints.

Resources and precedences are conditions over all of an activity where they can be. Those need no epsilon, so one activity starts
just as another ends, and skua finds the job shop or the project in them.
"""

from collections import OrderedDict
from fractions import Fraction
from itertools import chain
from typing import Any

from unified_planning.model import DurativeAction, Fluent, FNode, GlobalStartTiming, InstantaneousAction, OpenTimeInterval, Parameter, Timepoint, TimepointKind

from skua.up.activities import Activities
from skua.up.constraints import Junction, Lag, Rule, leaves_of
from skua.up.model import is_number, parameters_in
from skua.up.resources import END, START, Outage, Resources

THROUGHOUT = OpenTimeInterval(START, END)


class Project:
    """`slack` is added to each upper bound on a time, for the epsilons that skua's plans gather on the way. Outages count up to the `horizon`."""

    def __init__(self, activities: Activities, resources: Resources, rules: list[Rule], tick: Fraction, epsilon: Fraction, slack: Fraction, horizon: Fraction | None) -> None:
        self._activities, self._source, self._tick, self._epsilon, self._slack = activities, activities.source, tick, epsilon, slack
        self._environment, self._make = self._source.environment, self._source.environment.expression_manager
        unbounded = self._environment.type_manager.RealType()
        fluents = [Fluent(each.name, unbounded, each.signature, self._environment) if each.name in resources.names else each for each in self._source.fluents]
        timed_effects = [(timing, effect) for timing, effect in activities.courses[None].effects if effect.fluent.fluent().name not in resources.names]
        self.problem = activities.new_problem(fluents, timed_effects)
        self.actions = {activity.name: activities.new_action(activity) for activity in self._source.activities}
        self.choices: dict[Parameter, InstantaneousAction] = {}
        """The actions that give a value to the variables that are not one activity's own affair."""
        self.outages: list[tuple[Outage, DurativeAction]] = []
        self._helpers: list[Any] = []
        self._values: dict[Parameter, FNode] = {}
        self._passed: dict[Timepoint, FNode] = {}
        for activity in self._source.activities:
            self._passed[activity.start], self._passed[activity.end] = self._once(self.actions[activity.name])
            self.problem.add_goal(self._passed[activity.end])
            for timing, effect in activities.courses[activity.name].effects:
                if effect.fluent.fluent().name in resources.names and timing == START:
                    self._limit(self.actions[activity.name], effect.fluent)
        for resource, peak in resources.peaks.items():
            self.problem.set_initial_value(resource, peak)
        for outage in resources.outages:
            if horizon is None or outage.start < horizon:
                self._add_outage(outage if horizon is None else outage._replace(end=min(outage.end, horizon)))
        self._add_rules(rules)
        self.problem.add_actions([*self.actions.values(), *self._helpers])
        for metric in self._source.quality_metrics:
            self.problem.add_quality_metric(metric)

    def _fact(self, name: str, value: bool = False) -> FNode:
        return self.problem.add_fluent(f"{name} ({len(self.problem.fluents)})", self._environment.type_manager.BoolType(), default_initial_value=value)()

    def _once(self, action: DurativeAction) -> tuple[FNode, FNode]:
        started, ended = self._fact(f"{action.name} has started"), self._fact(f"{action.name} has ended")
        action.add_condition(START, self._make.Not(started))
        action.add_effect(START, started, True)
        action.add_effect(END, ended, True)
        return started, ended

    def _helper(self, name: str, shortest: Fraction, longest: Fraction) -> tuple[DurativeAction, FNode, FNode]:
        self._helpers.append(action := DurativeAction(f"{name} ({len(self._helpers)})", _env=self._environment))
        action.set_closed_duration_interval(shortest, longest)
        return action, *self._once(action)

    def _limit(self, action: DurativeAction, resource: FNode) -> None:
        action.add_condition(THROUGHOUT, self._make.GE(resource, resource.type.lower_bound))

    def _window(self, opens: Fraction | None, closes: Fraction | None) -> FNode:
        """A fact that a happening can read at these times and between them."""
        is_open = opens is None or opens - self._epsilon <= 0
        fact = self._fact(f"the time is from {opens or 0} to {'the end' if closes is None else closes}", is_open and (closes is None or closes >= 0))
        if opens is not None and not is_open:
            self.problem.add_timed_effect(GlobalStartTiming(opens - self._epsilon), fact, True)
        if closes is not None and closes >= 0:
            self.problem.add_timed_effect(GlobalStartTiming(closes + self._epsilon), fact, False)
        return fact

    def _add_outage(self, outage: Outage) -> None:
        action, _, ended = self._helper(f"outage of {outage.resource}", outage.end - outage.start, outage.end - outage.start)
        action.add_condition(START, self._window(outage.start, outage.start))
        action.add_decrease_effect(START, outage.resource, outage.amount)
        action.add_increase_effect(END, outage.resource, outage.amount)
        self._limit(action, outage.resource)
        self.problem.add_goal(ended)
        self.outages.append((outage, action))

    def _need(self, point: Timepoint, fact: FNode, is_for_good: bool) -> None:
        """`is_for_good` says that the fact stays true once it is."""
        action = self.actions[point.container]
        lasts = is_number(action.duration.lower) and action.duration.lower.constant_value() > 0
        action.add_condition(END if point.kind == TimepointKind.END else THROUGHOUT if lasts and is_for_good else START, fact)

    def _add_rules(self, rules: list[Rule]) -> None:
        owners, rest = self._activities.variables, []
        for rule in rules:
            mentioned = set() if isinstance(rule, Lag | Junction) else {owner.name if (owner := owners[each]) else None for each in parameters_in(rule)}
            if len(mentioned) == 1 and (name := mentioned.pop()):
                self.actions[name].add_condition(START, rule)
            else:
                rest.append(rule)
        leaves = list(chain(*map(leaves_of, rest)))
        self._lags = {(leaf.earlier, leaf.later) for leaf in leaves if isinstance(leaf, Lag)}
        shared = [each for each, owner in owners.items() if owner is None] + parameters_in(*(leaf for leaf in leaves if not isinstance(leaf, Lag)))
        shared += [each for name, action in self.actions.items() for each in action.parameters if (owner := owners[each]) and owner.name != name]
        for variable in dict.fromkeys(shared):
            self._add_choice(variable)
        for rule in rest:
            self.problem.add_goal(self._goal(rule, is_hard=True))

    def _add_choice(self, variable: Parameter) -> None:
        kind, types = variable.type, self._environment.type_manager
        value = self.problem.add_fluent(f"value of {variable.name}", types.IntType() if kind.is_int_type() else types.RealType() if kind.is_real_type() else kind)()
        chosen, action = self._fact(f"{variable.name} is chosen"), InstantaneousAction(f"choose {variable.name}", OrderedDict({variable.name: kind}), self._environment)
        action.add_precondition(self._make.Not(chosen))
        action.add_effect(chosen, True)
        action.add_effect(value, variable)
        self._helpers.append(action)
        self.choices[variable], self._values[variable] = action, value
        self.problem.add_goal(chosen)
        for activity in self._source.activities:
            if variable in self.actions[activity.name].parameters:
                self._need(activity.start, self._make.And(chosen, (self._make.Iff if kind.is_bool_type() else self._make.Equals)(value, variable)), is_for_good=True)

    def _goal(self, rule: Rule, is_hard: bool) -> FNode:
        """A lag that must hold becomes a condition. One of several alternatives is noted where it is kept."""
        if isinstance(rule, Junction):
            return (self._make.And if rule.needs_all else self._make.Or)([self._goal(part, is_hard=False) for part in rule.parts])
        if not isinstance(rule, Lag):
            return rule.substitute({each: self._values[each] for each in parameters_in(rule)})
        point, ready, rest = self._enforce(rule)
        if is_hard:
            self._need(point, ready, is_for_good=rule.later is not None)
            return rest
        kept = self._fact(f"{rule.later or 0} is {rule.gap} after {rule.earlier or 0}")
        self.actions[point.container].add_effect(START if point.kind == TimepointKind.START else END, kept, True, ready)
        return self._make.And(kept, rest)

    def _enforce(self, lag: Lag) -> tuple[Timepoint, FNode, FNode]:
        """A point, the fact that must be true by then, and what else must be true in the end."""
        gap, name = lag.least(self._source.discrete_time, self._tick), f"lag from {lag.earlier} to {lag.later}"
        if lag.later is None:
            return lag.earlier, self._window(None, -gap + self._slack), self._make.TRUE()
        if lag.earlier is None:
            return lag.later, self._window(gap, None), self._make.TRUE()
        if gap > 0:
            wait, _, ended = self._helper(name, gap, gap)
            wait.add_condition(THROUGHOUT, self._passed[lag.earlier])
            return lag.later, ended, self._make.TRUE()
        if gap == 0 and (lag.is_precedence or (lag.later, lag.earlier) not in self._lags):
            return lag.later, self._passed[lag.earlier], self._make.TRUE()
        # The earlier point may come last, but both are within an action that cannot be longer than the lag allows.
        span, started, ended = self._helper(name, self._epsilon, -gap + 2 * self._epsilon + self._slack)
        span.add_condition(END, self._passed[lag.earlier])
        return lag.later, started, ended
