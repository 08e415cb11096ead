"""skua against unified-planning's own validators and simulator, on random problems. SKUA_TEST_EFFORT multiplies the seeds."""

import os
import warnings
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, pairwise

import pytest
from random_problems import Maker, RichMaker
from unified_planning import shortcuts as up
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines import SequentialPlanValidator, TimeTriggeredPlanValidator, UPSequentialSimulator
from unified_planning.exceptions import UPInvalidActionError, UPProblemDefinitionError, UPTypeError
from unified_planning.model.fluent import get_all_fluent_exp
from unified_planning.model.walkers import StateEvaluator
from unified_planning.plans import SequentialPlan, TimeTriggeredPlan

from skua.up import SkuaEngine

EFFORT = int(os.environ.get("SKUA_TEST_EFFORT", "1"))
SEEDS_PER_BATCH = 60
BATCHES = [range(first, first + SEEDS_PER_BATCH) for first in range(0, 2 * EFFORT * SEEDS_PER_BATCH, SEEDS_PER_BATCH)]
MOST_STATES = 60
CASES = [(Maker, seeds) for seeds in BATCHES] + [(RichMaker, seeds) for seeds in BATCHES[::2]]

with_each_maker = pytest.mark.parametrize(("make", "seeds"), CASES, ids=[f"{make.__name__}-{seeds.start}" for make, seeds in CASES])


def ground_fluents(problem):
    return [each for fluent in problem.fluents for each in get_all_fluent_exp(problem, fluent)]


def reference(problem, plan):
    """The verdict of unified-planning's validator, or None if the plan is invalid."""
    validator = SequentialPlanValidator() if isinstance(plan, SequentialPlan) else TimeTriggeredPlanValidator()
    validator.skip_checks = True
    try:
        verdict = validator.validate(problem, plan)
    except (UPProblemDefinitionError, UPTypeError):  # The initial state breaks an invariant, or an argument has left its bounds.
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
    firsts = [(interval.lower.delay, goal) for interval, goals in problem.timed_goals.items() if interval.lower != interval.upper for goal in goals]
    firsts += [(time_of(interval.lower, start, duration), condition.substitute(dict(zip(each.action.parameters, each.actual_parameters, strict=True))))
               for start, each, duration in plan.timed_actions if duration is not None for interval, conditions in each.action.conditions.items()
               if time_of(interval.lower, start, duration) != time_of(interval.upper, start, duration) for condition in conditions]
    return all(holds(condition, trace[max(time for time in trace if time <= first)]) for first, condition in firsts)


def time_of(timing, start, duration):
    return start + timing.delay + (duration if timing.is_from_end() else 0)


def sums_under_forall(problem):
    """Of such increases, the validator of timed plans counts only the last."""
    groups = [*problem.timed_effects.values(), *(action.effects for action in problem.instantaneous_actions)]
    groups += [effects for action in problem.durative_actions for effects in action.effects.values()]
    return any(not set(map(up.VariableExp, effect.forall)) <= set(effect.fluent.args) for effects in groups for effect in effects)


def problems(make, seeds, is_temporal):
    for seed in seeds:
        maker = make(seed, is_temporal)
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


def their_simulator(problem):
    """It warns of parameters that it cannot list, but takes any values for them."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return UPSequentialSimulator(problem, error_on_failed_checks=False)


def plans_by_brute_force(maker):
    """A shortest plan to each of the first goal states."""
    simulator, fluents, instances = their_simulator(maker.problem), ground_fluents(maker.problem), maker.instances()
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


@with_each_maker
def test_sequential_plans_and_proofs_are_right(make, seeds):
    statuses = Counter()
    for seed, maker, problem in problems(make, seeds, is_temporal=False):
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
    fixed = {0, *(timing.delay for timing in problem.timed_effects), *(timing.delay for each in problem.timed_goals for timing in (each.lower, each.upper))}
    instants = list(fixed)
    for start, each, duration in plan.timed_actions:
        timings = [] if duration is None else [*each.action.effects, *(timing for span in each.action.conditions for timing in (span.lower, span.upper))]
        instants += {start, start + (duration or 0), *(time_of(timing, start, duration) for timing in timings)}
    return sorted(instants)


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


@with_each_maker
def test_temporal_plans_are_right(make, seeds):
    solved = 0
    for seed, maker, problem in problems(make, seeds, is_temporal=True):
        witness = add_goals(maker, spread_plans(maker))
        result = SkuaEngine(threads=1, first=seed % 2 == 0).solve(problem, timeout=0.3)
        if result.plan is None:
            assert result.status in (Status.UNSOLVABLE_INCOMPLETELY, Status.TIMEOUT), (seed, result.log_messages)
            assert result.status == Status.TIMEOUT or witness is None or sums_under_forall(problem), (seed, result.log_messages)
            continue
        solved += 1
        assert reference(problem, result.plan), seed
        fixed = instants_of(problem, TimeTriggeredPlan([]))
        pairs = [(earlier, later) for earlier, later in pairwise(instants_of(problem, result.plan)) if earlier not in fixed or later not in fixed]
        assert all(earlier == later or later - earlier >= (problem.epsilon or 0) for earlier, later in pairs), seed
        assert problem.self_overlapping or not overlaps_itself(result.plan), seed
    assert solved > 10


@with_each_maker
@pytest.mark.parametrize("is_temporal", [False, True])
def test_the_validators_agree(make, seeds, is_temporal):
    verdicts = Counter()
    for seed, maker, problem in problems(make, seeds, is_temporal):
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
    assert verdicts["VALID"] > 10 and verdicts["INVALID"] > 20


@pytest.mark.parametrize("seeds", BATCHES[::2], ids=lambda seeds: str(seeds.start))
@pytest.mark.parametrize("is_temporal", [False, True])
def test_any_plan_is_repaired(seeds, is_temporal):
    outcomes = Counter()
    for seed, maker, problem in problems(RichMaker, seeds[::2], is_temporal):
        if add_goals(maker, spread_plans(maker) if is_temporal else [maker.plan() for _ in range(5)]) is None or (is_temporal and sums_under_forall(problem)):
            continue
        result = SkuaEngine(threads=1, first=True, timeout=1).repair(problem, maker.plan())
        outcomes[result.status] += 1
        assert result.status == Status.TIMEOUT or (result.plan is not None and reference(problem, result.plan)), (seed, result.log_messages)
    assert outcomes[Status.SOLVED_SATISFICING] > 1


@with_each_maker
def test_the_simulators_agree(make, seeds):
    outcomes = Counter()
    for seed, maker, problem in problems(make, seeds[::4], is_temporal=False):
        problem.add_goal(maker.condition([]))
        ours, theirs, instances = SkuaEngine(problem), their_simulator(problem), maker.instances()
        try:
            state = theirs.get_initial_state()
        except UPProblemDefinitionError:
            with pytest.raises(UPProblemDefinitionError):
                ours.get_initial_state()
            continue
        assert ours.get_initial_state() == state, seed
        for _ in range(3):
            successors = {}
            for each in instances:
                after = None
                with suppress(UPInvalidActionError):
                    after = theirs.apply(state, each)
                assert ours.apply(state, each) == after and ours.is_applicable(state, each) == (after is not None), (seed, each)
                outcomes[after is None] += 1
                successors |= {} if after is None else {(each.action.name, each.actual_parameters): after}
            if not problem.kind.has_real_action_parameters() and not problem.kind.has_unbounded_int_action_parameters():
                assert [(action.name, parameters) for action, parameters in ours.get_applicable_actions(state)] == list(successors), seed
            assert ours.is_goal(state) == theirs.is_goal(state), seed
            state = maker.pick(list(successors.values()) or [state])
    assert outcomes[True] > 20 and outcomes[False] > 20
