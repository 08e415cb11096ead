"""Small random problems of unified-planning, without goals, and random plans for them."""

import random
from contextlib import suppress
from fractions import Fraction
from itertools import product

from unified_planning import shortcuts as up
from unified_planning.exceptions import UPConflictingEffectsException, UPTypeError
from unified_planning.plans import ActionInstance, SequentialPlan, TimeTriggeredPlan

# Words of PDDL, names that a translation might add, and names that differ only in ways that PDDL does not see.
NAMES = ["and", "at", "start", "end", "object", "number", "total-cost", "total-time", "instant", "undefined", "sin", "when",
         "increase", "always", "a b", "a-b", "A-b", "a_b", "1", "?x", "é", "(", "duration", "x_1", "not", "#t", ";", "preference", "over"]
DURATIONS = [1, 1, 2, 2, 3, Fraction(1, 3), Fraction(21, 20), Fraction(7, 3)]


class Maker:
    def __init__(self, seed, is_temporal):
        self.random = random.Random(f"{seed} {is_temporal}")
        self.is_temporal = is_temporal
        self.names = iter(self.random.sample(NAMES, len(NAMES)))
        self.problem = problem = up.Problem("random")
        self.thing = up.UserType("either")
        self.special = up.UserType("Object", self.thing)
        problem.add_objects([up.Object(next(self.names), kind) for kind in (self.thing, self.special, self.special)[:self.random.randint(2, 3)]])
        self.facts = [self.add_fluent(up.BoolType(), [False, False, True]) for _ in range(3)]
        kinds = [up.IntType(0, 3), up.RealType(-1, 2)] + [up.RealType()] * 2 * self.chance(0.5)
        self.numbers = [self.add_fluent(self.pick(kinds), [0, 1, 2]) for _ in range(self.random.randint(0, 2))]
        self.pointers = [self.add_fluent(kind, list(problem.objects(kind))) for kind in (self.thing, self.special) if self.chance(0.25)]
        for _ in range(self.random.randint(3, 5)):
            problem.add_action(self.durative() if is_temporal and self.chance(0.8) else self.instantaneous())
        if is_temporal:
            self.add_time()
        if self.chance(0.3) and not (invariant := up.Or(self.condition([]), self.condition([]))).simplify().is_constant():
            problem.add_state_invariant(invariant)
        self.add_metric()

    def chance(self, share):
        return self.random.random() < share

    def pick(self, choices):
        return self.random.choice(choices)

    def add_fluent(self, kind, values):
        fluent = up.Fluent(next(self.names), kind, **({"of": self.thing} if self.chance(0.4) else {}))
        self.problem.add_fluent(fluent, default_initial_value=self.pick(values))
        if self.chance(0.5):
            self.problem.set_initial_value(self.use(fluent, [], nests=False), self.pick(values))
        return fluent

    def term(self, scope, nests=True):
        if nests and self.pointers and self.chance(0.3):
            return self.use(self.pick(self.pointers), scope, self.chance(0.3))
        return self.pick(scope if scope and self.chance(0.7) else self.problem.all_objects)

    def use(self, fluent, scope, nests=True):
        return fluent(*(self.term(scope, nests) for _ in fluent.signature))

    def number(self, scope):
        if not self.numbers or self.chance(0.5):
            return self.pick([0, 1, 1, 2, 3, Fraction(1, 2), Fraction(1, 3)])
        fluent = self.use(self.pick(self.numbers), scope)
        return self.pick([up.Plus, up.Minus, up.Times])(fluent, self.number(scope)) if self.chance(0.3) else fluent

    def variable(self):
        return up.Variable(self.pick(["v", "V", "at"]), self.pick([self.thing, self.special]))

    def condition(self, scope, depth=2):
        kind = self.random.random() * (1 if depth else 0.68)
        if kind < 0.2 and self.numbers:
            return self.pick([up.LE, up.LT, up.GE, up.GT, up.Equals])(self.use(self.pick(self.numbers), scope), self.number(scope))
        if 0.2 <= kind < 0.28:
            return up.Equals(self.term(scope), self.term(scope))
        if 0.28 <= kind < 0.3:
            return self.pick([up.TRUE(), up.LE(1, 2), up.GT(1, 2)])
        if kind < 0.68:
            return self.use(self.pick(self.facts), scope)
        if kind < 0.8:
            return up.Not(self.condition(scope, depth - 1))
        if kind < 0.93:
            return self.pick([up.And, up.Or, up.Or, up.Implies, up.Iff])(self.condition(scope, depth - 1), self.condition(scope, depth - 1))
        variable = self.variable()
        body = self.condition([*scope, variable], depth - 1)
        # unified-planning's simplifier may fail on an equality under an existential quantifier.
        return up.Forall(body, variable) if self.chance(0.5) else up.Not(up.Forall(up.Not(body), variable)) if body.is_and() else up.Exists(body, variable)

    def add_effect(self, assign, increase, decrease, scope, *timing):
        forall = [self.variable()] if self.chance(0.15) else []
        scope = scope + forall
        fluent = self.pick(self.facts + self.numbers + self.pointers)
        condition = self.condition(scope, 1) if self.chance(0.2) else True
        if fluent in self.facts:
            add, value = assign, self.condition(scope, 1) if self.chance(0.2) else self.chance(0.6)
        elif fluent in self.numbers:
            add, value = self.pick([assign, increase, increase, decrease]), self.number(scope)
        else:
            add, value = assign, self.term(scope)
        with suppress(UPConflictingEffectsException, UPTypeError):
            add(*timing, self.use(fluent, scope, nests=False), value, condition, forall)

    def parameters(self):
        return {name: self.pick([self.thing, self.special]) for name in ["duration", "v"][:self.pick([0, 0, 1, 1, 2])]}

    def instantaneous(self):
        action = up.InstantaneousAction(next(self.names), **self.parameters())
        if self.chance(0.6):
            action.add_precondition(self.condition(action.parameters))
        for _ in range(self.random.randint(1, 3)):
            self.add_effect(action.add_effect, action.add_increase_effect, action.add_decrease_effect, action.parameters)
        return action

    def durative(self):
        action = up.DurativeAction(next(self.names), **self.parameters())
        start, end = up.StartTiming(), up.EndTiming()
        shortest = self.number(action.parameters) if self.chance(0.25) else self.pick(DURATIONS)
        if self.chance(0.7):
            action.set_fixed_duration(shortest)
        else:
            self.pick([action.set_closed_duration_interval, action.set_open_duration_interval, action.set_left_open_duration_interval,
                       action.set_right_open_duration_interval])(shortest, shortest + self.pick(DURATIONS))
        spans = [span(start, end) for span in (up.ClosedTimeInterval, up.OpenTimeInterval, up.LeftOpenTimeInterval, up.RightOpenTimeInterval)]
        more_times, more_spans = self.inner_times(action)
        for _ in range(self.pick([0, 1, 1, 2])):
            action.add_condition(self.pick([start, start, end, *spans, *more_times, *more_spans]), self.condition(action.parameters))
        for _ in range(self.random.randint(1, 4)):
            self.add_effect(action.add_effect, action.add_increase_effect, action.add_decrease_effect, action.parameters, self.pick([start, end, *more_times]))
        return action

    def inner_times(self, action):
        return [], []

    def add_time(self):
        problem = self.problem
        problem.self_overlapping = self.chance(0.2)
        problem.epsilon = self.pick([None, None, Fraction(1, 10), Fraction(1, 4)])
        for _ in range(self.pick([0, 0, 1, 2, 3])):
            timing = up.GlobalStartTiming(self.pick([0, 1, 2, 3, Fraction(10, 3), 9]))
            self.add_effect(problem.add_timed_effect, problem.add_increase_effect, problem.add_decrease_effect, [], timing)

    def add_metric(self):
        problem = self.problem
        costs = {action: self.pick([0, 1, 2, Fraction(1, 3), *(self.use(number, action.parameters) for number in self.numbers if number.type.lower_bound == 0)])
                 for action in problem.actions[1:]}
        metrics = [None, up.MinimizeActionCosts(costs, default=1), up.MinimizeMakespan() if list(problem.durative_actions) else up.MinimizeSequentialPlanLength(),
                   up.Oversubscription({self.condition([]): self.pick([1, -1, Fraction(5, 2)]) for _ in range(2)})]
        metrics += [self.pick([up.MinimizeExpressionOnFinalState, up.MaximizeExpressionOnFinalState])(self.use(number, [])) for number in self.numbers[:1]]
        if (metric := self.pick(metrics)) is not None:
            problem.add_quality_metric(metric)

    def values(self, kind):
        return self.problem.objects(kind)

    def instances(self):
        return [ActionInstance(action, objects) for action in self.problem.actions
                for objects in product(*(self.values(parameter.type) for parameter in action.parameters))]

    def plan(self):
        instances = [ActionInstance(each.action, each.actual_parameters) for each in self.random.choices(self.instances(), k=self.random.randint(1, 4))]
        if not self.is_temporal:
            return SequentialPlan(instances)
        return TimeTriggeredPlan([(Fraction(self.random.randint(0, 6), self.pick([1, 1, 3])), each, self.duration(each.action)) for each in instances])

    def duration(self, action):
        if isinstance(action, up.InstantaneousAction):
            return None
        bounds = [Fraction(bound.constant_value()) for bound in (action.duration.lower, action.duration.upper) if bound.is_constant()]
        return self.pick([*bounds, sum(bounds) / 2]) if len(bounds) == 2 and self.chance(0.95) else Fraction(self.pick([0, 1, 2]))


class RichMaker(Maker):
    """Also numbers and truth values as parameters and arguments, times inside and around actions, and timed goals."""

    INDEX = up.IntType(0, 3)

    def __init__(self, seed, is_temporal):
        super().__init__(f"rich {seed}", is_temporal)

    def add_fluent(self, kind, values):
        fluent = up.Fluent(next(self.names), kind, **({"of": self.pick([self.thing, self.INDEX, up.BoolType()])} if self.chance(0.5) else {}))
        self.problem.add_fluent(fluent, default_initial_value=self.pick(values))
        if self.chance(0.5):
            self.problem.set_initial_value(self.use(fluent, [], nests=False), self.pick(values))
        return fluent

    def term(self, scope, nests=True):
        return super().term([each for each in scope if each.type.is_user_type()], nests)

    def argument(self, kind, scope, nests):
        if kind.is_user_type():
            return self.term(scope, nests)
        choices = [each for each in scope if each.type == kind or (kind == self.INDEX and each.type == up.IntType(1, 2))]
        choices += [fluent() for fluent in self.problem.fluents if nests and fluent.type == kind and not fluent.signature]
        if not choices or self.chance(0.3):
            return self.pick(self.values(kind))
        chosen = self.pick(choices)
        # The validator of timed plans loses an effect on a fluent whose argument must be worked out.
        return chosen if self.chance(0.6) or (self.is_temporal and not nests) else up.Not(chosen) if kind.is_bool_type() else up.Minus(3, chosen)

    def use(self, fluent, scope, nests=True):
        return fluent(*(self.argument(each.type, scope, nests) for each in fluent.signature))

    def number(self, scope):
        numbers = [each for each in scope if each.type.is_int_type() or each.type.is_real_type()]
        return up.ParameterExp(self.pick(numbers)) if numbers and self.chance(0.5) else super().number(scope)

    def condition(self, scope, depth=2):
        truths = [each for each in scope if each.type.is_bool_type()]
        return up.ParameterExp(self.pick(truths)) if truths and self.chance(0.2) else super().condition(scope, depth)

    def parameters(self):
        kinds = [self.thing, self.INDEX, self.INDEX, up.IntType(1, 2), up.BoolType(), up.BoolType(), self.pick([up.RealType(0, 2), up.IntType(0)])]
        return {name: self.pick(kinds) for name in ["duration", "v"][:self.pick([0, 1, 1, 2])]}

    def values(self, kind):
        if kind.is_user_type():
            return list(self.problem.objects(kind))
        return [False, True] if kind.is_bool_type() else range(kind.lower_bound, (kind.upper_bound or 2) + 1) if kind.is_int_type() else [0, 1, 2]

    def span(self, lower, upper):
        return up.TimeInterval(lower, upper, self.chance(0.3), self.chance(0.3))

    def inner_times(self, action):
        if not action.duration.lower.is_constant() or self.chance(0.3):
            return [], []
        start, end = up.StartTiming(), up.EndTiming()
        early, late = start + self.pick([Fraction(1, 2), 1]), end - self.pick([Fraction(1, 2), 1]) if self.chance(0.9) else end + 1
        return [early, late][:2 if action.duration.lower.constant_value() >= 1 else 1], [self.span(start, early), self.span(early, end)]

    def add_time(self):
        super().add_time()
        for _ in range(self.pick([0, 1, 1, 2])):
            lower = up.GlobalStartTiming(self.pick([0, 2, Fraction(7, 2), 6]))
            interval = self.pick([lower, self.span(lower, lower + 2), self.span(lower, up.GlobalEndTiming())])
            self.problem.add_timed_goal(interval, self.condition([], 1))
