"""Small random scheduling problems, against a checker that shares no code with the engine. SKUA_TEST_EFFORT multiplies the seeds."""

import operator
import os
import random
from collections import Counter

import pytest
from unified_planning import shortcuts as up
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.model.scheduling import SchedulingProblem
from unified_planning.plans import Schedule

from skua.up import SkuaEngine

SEEDS = range(50 * int(os.environ.get("SKUA_TEST_EFFORT", "1")))
RELATIONS = [(up.LE, operator.le), (up.LE, operator.le), (up.LT, operator.lt), (up.GE, operator.ge), (up.Equals, operator.eq)]


class Shop:
    """Each rule is made twice: for the problem, and as a test of an assignment. A rule is kept only if the witness passes it."""

    def __init__(self, seed):
        self.random = pick = random.Random(seed)
        self.problem = problem = SchedulingProblem("random")
        self.tests, self.durations = [], {}
        self.activities = [self.add_activity(f"a{place}") for place in range(pick.randint(2, 5))]
        self.witness = self.assignment()
        for place in range(pick.randint(1, 2)):
            self.add_resource(f"r{place}")
        for _ in range(pick.randint(1, 12)):
            rule, test = self.rule(1)
            if test(self.witness):
                problem.add_constraint(rule)
                self.tests.append(test)
        if pick.random() < 0.6:
            problem.add_quality_metric(up.MinimizeMakespan())

    def add_activity(self, name):
        activity, shortest = self.problem.add_activity(name), self.random.randint(1, 4)
        longest = shortest + self.random.choice([0, 0, 2])
        activity.set_duration_bounds(shortest, longest)
        self.durations[name] = range(shortest, longest + 1)
        self.tests.append(lambda at: at[activity.start] >= 0 and at[activity.end] - at[activity.start] in self.durations[name])
        activity.add_parameter("bay", up.IntType(0, 1))
        return activity

    def assignment(self):
        at = {}
        for each in self.activities:
            at[each.start] = self.random.randint(0, 8)
            at[each.end] = at[each.start] + self.random.choice(self.durations[each.name])
            at[each.get_parameter("bay")] = self.random.randint(0, 1)
        return at

    def add_resource(self, name):
        """One for all, or one in each bay, with just the capacity that the witness needs."""
        has_bays, users = self.random.random() < 0.3, [(each, self.random.randint(1, 2)) for each in self.activities if self.random.random() < 0.7]
        begin = self.random.randint(0, 9)
        outage = range(begin, begin + self.random.choice([0, 0, 2, 5]))

        def peak(at):
            return max(sum(amount for each, amount in users if at[each.start] <= time < at[each.end] and (not has_bays or at[each.get_parameter("bay")] == bay))
                       + (time in outage and bay == 0) for time in range(max(20, *at.values())) for bay in range(2))

        capacity = max(1, peak(self.witness))
        resource = self.problem.add_fluent(name, up.IntType(0, capacity), default_initial_value=capacity, **({"bay": up.IntType(0, 1)} if has_bays else {}))
        for each, amount in users:
            each.uses(resource(each.get_parameter("bay")) if has_bays else resource, amount)
        if outage:
            self.problem.add_decrease_effect(outage.start, resource(0) if has_bays else resource, 1)
            self.problem.add_increase_effect(outage.stop, resource(0) if has_bays else resource, 1)
        self.tests.append(lambda at: peak(at) <= capacity)

    def rule(self, depth):
        kind, (one, other) = self.random.random(), self.random.sample(self.activities, 2)
        if depth and kind < 0.25:
            (left, is_left), (right, is_right) = self.rule(0), self.rule(0)
            return self.random.choice([(up.Or(left, right), lambda at: is_left(at) or is_right(at)), (up.Implies(left, right), lambda at: not is_left(at) or is_right(at))])
        first, second = (self.random.choice([each.start, each.end]) for each in (one, other))
        (make, compare), gap, date = self.random.choice(RELATIONS), self.random.choice([0, 0, 1, 3]), self.random.randint(0, 10)
        if kind < 0.35:
            first, second = one.get_parameter("bay"), other.get_parameter("bay")
            return make(first, second), lambda at: compare(at[first], at[second])
        if kind < 0.55:
            return make(first, date), lambda at: compare(at[first], date)
        return make(first + gap, second), lambda at: compare(at[first] + gap, at[second])

    def accepts(self, at):
        return all(test(at) for test in self.tests)


@pytest.mark.parametrize("seeds", [SEEDS[0::2], SEEDS[1::2]], ids=["even", "odd"])
def test_schedules_are_found_and_right(seeds):
    statuses = Counter()
    for seed in seeds:
        shop = Shop(seed)
        result = SkuaEngine(threads=1, first=seed % 2 == 0).solve(shop.problem, timeout=1)
        statuses[result.status] += 1
        assert result.status in (Status.SOLVED_SATISFICING, Status.UNSOLVABLE_INCOMPLETELY, Status.TIMEOUT), (seed, result.log_messages)
        assert result.plan is None or shop.accepts({variable: value.constant_value() for variable, value in result.plan.assignment.items()}), seed
    assert statuses[Status.SOLVED_SATISFICING] >= 0.9 * len(seeds), statuses


def test_the_validator_agrees():
    verdicts = Counter()
    for seed in SEEDS:
        shop = Shop(seed)
        for _ in range(3):
            changed, other = shop.random.choice(shop.activities), shop.assignment()
            at = shop.witness | {variable: other[variable] for variable in (changed.start, changed.end, *changed.parameters)}
            verdict = SkuaEngine().validate(shop.problem, Schedule(shop.activities, at))
            verdicts[verdict.status.name] += 1
            assert verdict.status.name == ("VALID" if shop.accepts(at) else "INVALID"), (seed, verdict.log_messages)
    assert verdicts["VALID"] > 20 and verdicts["INVALID"] > 20
