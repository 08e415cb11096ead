"""skua against unified-planning's own validators and simulator, on random problems. SKUA_TEST_EFFORT multiplies the seeds."""

import os
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, pairwise, product

import pytest
from random_problems import Maker
from unified_planning import shortcuts as up
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines import SequentialPlanValidator, TimeTriggeredPlanValidator, UPSequentialSimulator
from unified_planning.exceptions import UPInvalidActionError, UPProblemDefinitionError
from unified_planning.model.walkers import StateEvaluator
from unified_planning.plans import SequentialPlan, TimeTriggeredPlan

from skua.up import SkuaEngine

EFFORT = int(os.environ.get("SKUA_TEST_EFFORT", "1"))
SEEDS_PER_BATCH = 60
BATCHES = [range(first, first + SEEDS_PER_BATCH) for first in range(0, 2 * EFFORT * SEEDS_PER_BATCH, SEEDS_PER_BATCH)]
MOST_STATES = 60

pytestmark = pytest.mark.parametrize("seeds", BATCHES, ids=lambda seeds: str(seeds.start))


def ground_fluents(problem):
    return [fluent(*objects) for fluent in problem.fluents for objects in product(*(problem.objects(each.type) for each in fluent.signature))]


def reference(problem, plan):
    """The verdict of unified-planning's validator, or None if the plan is invalid."""
    validator = SequentialPlanValidator() if isinstance(plan, SequentialPlan) else TimeTriggeredPlanValidator()
    validator.skip_checks = True
    try:
        verdict = validator.validate(problem, plan)
    except UPProblemDefinitionError:  # The initial state breaks an invariant.
        return None
    return verdict if verdict and (isinstance(plan, SequentialPlan) or keeps_the_rest(problem, plan, verdict.trace)) else None


def keeps_the_rest(problem, plan, trace):
    """What the validator of timed plans leaves out: bounds, invariants in the last state, and the first state of an open interval."""
    def holds(condition, state):
        return StateEvaluator(problem).evaluate(condition, state).is_true()

    bounded = [fluent for fluent in ground_fluents(problem) if getattr(fluent.type, "lower_bound", None) is not None]
    invariants = [up.And(up.LE(fluent.type.lower_bound, fluent), up.LE(fluent, fluent.type.upper_bound)) for fluent in bounded]
    invariants += problem.state_invariants
    if not all(holds(invariant, state) for invariant in invariants for state in trace.values()):
        return False
    return all(holds(condition.substitute(dict(zip(each.action.parameters, each.actual_parameters, strict=True))), trace[max(time for time in trace if time <= start)])
               for start, each, duration in plan.timed_actions if duration
               for interval, conditions in each.action.conditions.items() if interval.lower != interval.upper for condition in conditions)


def sums_under_forall(problem):
    """Of such increases, the validator of timed plans counts only the last."""
    groups = [*problem.timed_effects.values(), *(action.effects for action in problem.instantaneous_actions)]
    groups += [effects for action in problem.durative_actions for effects in action.effects.values()]
    return any(not set(map(up.VariableExp, effect.forall)) <= set(effect.fluent.args) for effects in groups for effect in effects)


def problems(seeds, is_temporal):
    for seed in seeds:
        maker = Maker(seed, is_temporal)
        if maker.problem.kind.has_continuous_time() == is_temporal:
            yield seed, maker, maker.problem


def add_goals(maker, plans):
    """They describe the end of the valid plan that changes most, which is returned. Now and then they are random, and there is no such plan."""
    problem, fluents, ends = maker.problem, ground_fluents(maker.problem), []
    for plan in plans if maker.chance(0.75) else []:
        if verdict := reference(problem, plan):
            last = verdict.trace[-1 if isinstance(plan, SequentialPlan) else max(verdict.trace)]
            ends.append(([(fluent, last.get_value(fluent)) for fluent in fluents if last.get_value(fluent) != problem.initial_value(fluent)], plan))
    changes, witness = max(ends, key=lambda end: len(end[0]), default=([], None))
    for fluent, value in changes:
        problem.add_goal((up.Iff if value.is_bool_constant() else up.Equals)(fluent, value))
    if not changes:
        problem.add_goal(up.And(maker.condition([]), maker.condition([])))
    return witness if changes else None


def plans_by_brute_force(maker):
    """A shortest plan to each of the first goal states."""
    simulator, fluents, instances = UPSequentialSimulator(maker.problem), ground_fluents(maker.problem), maker.instances()
    try:
        paths = [(simulator.get_initial_state(), [])]
    except UPProblemDefinitionError:
        return
    seen = set()
    for state, path in paths:
        if len(seen) < MOST_STATES and (values := tuple(map(state.get_value, fluents))) not in seen:
            seen.add(values)
            if simulator.is_goal(state):
                yield SequentialPlan(path)
            for each in instances:
                with suppress(UPInvalidActionError):
                    if (after := simulator.apply(state, each)) is not None:
                        paths.append((after, [*path, each]))


def test_sequential_plans_and_proofs_are_right(seeds):
    statuses = Counter()
    for seed, maker, problem in problems(seeds, is_temporal=False):
        witness = add_goals(maker, [maker.plan() for _ in range(5)])
        result = SkuaEngine(optimal=True, threads=1).solve(problem, timeout=0.2)
        statuses[result.status] += 1
        assert result.status != Status.UNSUPPORTED_PROBLEM, (seed, result.log_messages)
        if result.plan is None:
            assert result.status == Status.TIMEOUT or (witness or next(plans_by_brute_force(maker), None)) is None, (seed, result.log_messages)
            continue
        assert (verdict := reference(problem, result.plan)), seed
        if result.status == Status.SOLVED_OPTIMALLY:
            ((metric, best),) = verdict.metric_evaluations.items()
            sign = -1 if metric.is_oversubscription() or metric.is_maximize_expression_on_final_state() else 1
            for _, rival in zip(range(6), plans_by_brute_force(maker), strict=False):
                assert sign * best <= sign * reference(problem, rival).metric_evaluations[metric], seed
    assert statuses[Status.SOLVED_OPTIMALLY] > 5 and statuses[Status.UNSOLVABLE_PROVEN] > 5


def instants_of(problem, plan):
    ends = [start + duration for start, _, duration in plan.timed_actions if duration]
    return sorted([*{0, *(timing.delay for timing in problem.timed_effects)}, *(start for start, _, _ in plan.timed_actions), *ends])


def overlaps_itself(plan):
    steps = sorted(plan.timed_actions, key=lambda step: step[0])
    return any(one.is_semantically_equivalent(other) and later < start + (duration or 0) for (start, one, duration), (later, other, _) in combinations(steps, 2))


def spread_plans(maker):
    """Random plans with room around each happening. skua need not find one in which happenings coincide."""
    for _ in range(12):
        steps = maker.plan().timed_actions
        plan = TimeTriggeredPlan([(start + Fraction(maker.random.randint(1, 150), 37), each, duration) for start, each, duration in steps])
        gaps = [later - earlier for earlier, later in pairwise(instants_of(maker.problem, plan))]
        if min(gaps) >= (maker.problem.epsilon or Fraction(1, 100)) and not overlaps_itself(plan):
            yield plan


def test_temporal_plans_are_right(seeds):
    solved = 0
    for seed, maker, problem in problems(seeds, is_temporal=True):
        witness = add_goals(maker, spread_plans(maker))
        result = SkuaEngine(threads=1, first=seed % 2 == 0).solve(problem, timeout=0.3)
        if result.plan is None:
            assert result.status in (Status.UNSOLVABLE_INCOMPLETELY, Status.TIMEOUT), (seed, result.log_messages)
            assert result.status == Status.TIMEOUT or witness is None or sums_under_forall(problem), (seed, result.log_messages)
            continue
        solved += 1
        assert reference(problem, result.plan), seed
        assert all(earlier == later or later - earlier >= (problem.epsilon or 0) for earlier, later in pairwise(instants_of(problem, result.plan))), seed
        assert problem.self_overlapping or not overlaps_itself(result.plan), seed
    assert solved > 10


@pytest.mark.parametrize("is_temporal", [False, True])
def test_the_validators_agree(seeds, is_temporal):
    verdicts = Counter()
    for seed, maker, problem in problems(seeds, is_temporal):
        if is_temporal and sums_under_forall(problem):
            continue
        if seed % 2:
            problem.add_goal(maker.condition([]))
        for _ in range(6):
            plan = maker.plan()
            ours, theirs = SkuaEngine().validate(problem, plan), reference(problem, plan)
            verdicts[ours.status.name] += 1
            assert ours.status.name == ("VALID" if theirs else "INVALID"), (seed, str(plan), ours.log_messages)
            if theirs and theirs.metric_evaluations:
                assert ours.metric_evaluations == theirs.metric_evaluations, (seed, str(plan))
    assert verdicts["VALID"] > 20 and verdicts["INVALID"] > 20
