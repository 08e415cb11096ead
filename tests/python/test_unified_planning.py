from fractions import Fraction

import pytest
from unified_planning import shortcuts as up
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines import SequentialPlanValidator, TimeTriggeredPlanValidator, ValidationResultStatus
from unified_planning.io import PDDLReader
from unified_planning.plans import ActionInstance, SequentialPlan
from unified_planning.test.examples import get_example_problems

import skua
from skua.up import SkuaEngine

EXAMPLES = {name: example for name, example in get_example_problems().items() if SkuaEngine.supports(example.problem.kind)}


def solve(problem, timeout=60, **params):
    with up.OneshotPlanner(name="skua", params=params) as planner:
        return planner.solve(problem, timeout=timeout)


def judges(problem, plan):
    return [judge for judge in (SequentialPlanValidator(), TimeTriggeredPlanValidator(), SkuaEngine()) if judge.supports(problem.kind) and judge.supports_plan(plan.kind)]


def is_accepted(problem, plan):
    return all(judge.validate(problem, plan) for judge in judges(problem, plan))


def test_three_thirds_make_one():
    x, add = up.Fluent("x", up.RealType()), up.InstantaneousAction("add")
    add.add_increase_effect(x, Fraction(1, 3))
    problem = up.Problem("thirds")
    problem.add_fluent(x, default_initial_value=0)
    problem.add_action(add)
    problem.add_goal(up.Equals(x, 1))
    plan = solve(problem).plan
    assert len(plan.actions) == 3
    assert is_accepted(problem, plan)


def test_all_examples_but_the_hierarchical_are_supported():
    assert all(name in EXAMPLES or example.problem.kind.has_hierarchical() for name, example in get_example_problems().items())


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_is_solved_and_its_plans_are_judged(name):
    example = EXAMPLES[name]
    result = solve(example.problem, first=True)
    assert (result.plan is not None) == example.solvable, result
    assert result.plan is None or is_accepted(example.problem, result.plan)
    for plans, status in ((example.valid_plans, ValidationResultStatus.VALID), (example.invalid_plans, ValidationResultStatus.INVALID)):
        for plan in plans:
            if len(judges(example.problem, plan)) > 1 or plan.kind.name == "SCHEDULE":
                assert SkuaEngine().validate(example.problem, plan).status == status


def counter(goal, upper=None):
    problem, count = up.Problem("count"), up.Fluent("count", up.IntType(None, upper))
    problem.add_fluent(count, default_initial_value=0)
    for name, amount in (("Add two", 2), ("add two", 6)):
        action = up.InstantaneousAction(name)
        action.add_increase_effect(count, amount)
        problem.add_action(action)
    problem.add_goal(goal(count))
    return problem


def test_names_come_back_and_a_proof_is_reported():
    problem = counter(lambda count: up.Equals(count, 8))
    problem.add_quality_metric(up.MinimizeSequentialPlanLength())
    result = solve(problem, optimal=True)
    assert result.status == Status.SOLVED_OPTIMALLY
    assert (float(result.metrics["bound"]), float(result.metrics["gap"])) == (2, 0)
    assert sorted(step.action.name for step in result.plan.actions) == ["Add two", "add two"]


def test_a_bound_holds_and_no_plan_is_proved():
    assert solve(counter(lambda count: up.GE(count, 8), upper=7)).plan is None
    assert solve(counter(lambda count: up.LE(count, -1))).status == Status.UNSOLVABLE_PROVEN


def test_a_search_without_end_times_out(endless):
    problem = PDDLReader().parse_problem_string(endless.domain_text, endless.problem_text)
    assert solve(problem, timeout=0.3).status == Status.TIMEOUT


def test_the_validator_keeps_to_the_bounds():
    problem = counter(lambda count: up.Equals(count, 2), upper=7)
    steps = [ActionInstance(problem.action(name)) for name in ("Add two", "add two")]
    with up.PlanValidator(name="skua") as validator:
        assert validator.validate(problem, SequentialPlan(steps[:1]))
        assert not validator.validate(problem, SequentialPlan(steps))


def test_thirds_of_a_second_stay_exact():
    problem, done = up.Problem("thirds"), up.Fluent("done", up.IntType())
    problem.add_fluent(done, default_initial_value=0)
    for place in range(6):
        action = up.DurativeAction(f"step{place}")
        action.set_fixed_duration(Fraction(10 + place, 3))
        action.add_condition(up.StartTiming(), up.Equals(done, place))
        action.add_increase_effect(up.EndTiming(), done, 1)
        problem.add_action(action)
    problem.add_goal(up.Equals(done, 6))
    plan = solve(problem).plan
    assert plan.timed_actions[0][2] == Fraction(10, 3)
    assert is_accepted(problem, plan)


def test_processes_and_events_are_planned_for(kettle):
    problem = PDDLReader().parse_problem_string(kettle.domain_text, kettle.problem_text)
    assert problem.kind.has_processes()
    assert problem.kind.has_events()
    plan = solve(problem).plan
    assert float(plan.timed_actions[-1][0]) == pytest.approx(skua.solve(kettle).metric, rel=0.01)


def test_anytime_plans_end_with_the_best_and_may_be_left():
    problem = counter(lambda count: up.GE(count, 24))
    problem.add_quality_metric(up.MinimizeActionCosts({problem.action("Add two"): 1, problem.action("add two"): 5}))
    with up.AnytimePlanner(name="skua") as planner:
        results = list(planner.get_solutions(problem, timeout=20))
        assert next(planner.get_solutions(problem)).status == Status.INTERMEDIATE
    assert all(is_accepted(problem, result.plan) for result in results)
    assert results[-1].status == Status.SOLVED_OPTIMALLY
    assert len(results[-1].plan.actions) == 12


def test_a_heuristic_sees_the_state():
    problem, seen = counter(lambda count: up.Equals(count, 10)), set()

    def distance(state):
        count = state.get_value(problem.fluent("count")()).constant_value()
        seen.add(count)
        return abs(10 - count)

    with up.OneshotPlanner(name="skua") as planner:
        assert is_accepted(problem, planner.solve(problem, heuristic=distance).plan)
    assert {0, 6} <= seen
