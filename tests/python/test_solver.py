import pytest

import skua

BRIEFLY = {"improvement": 0.05}


def water_tower():
    return skua.Task.from_files(skua.DOMAINS / "water-tower/domain.pddl", skua.DOMAINS / "water-tower/problem.pddl")


def test_a_solver_in_steps_ends_as_solve_does():
    task, seen = water_tower(), []
    solver = skua.Solver(task, seed=1, set=BRIEFLY, on_plan=lambda better: seen.append((better.metric, solver.best.metric)))
    assert solver.best is None and solver.bound is None
    calls = 1
    while not solver.advance(work=100_000):
        calls += 1
    assert calls > 10
    assert solver.result().plan == skua.solve(task, seed=1, set=BRIEFLY).plan
    assert seen[-1] == (solver.best.metric, solver.best.metric)


def test_a_plan_to_start_from_is_never_made_worse():
    task = water_tower()
    good = skua.solve(task, set=BRIEFLY)
    assert skua.solve(task, first=True, from_=good.plan).metric == good.metric
    solver = skua.Solver(task, first=True)
    with pytest.raises(skua.Error, match="invalid"):
        solver.offer("")
    solver.offer(str(good))
    assert solver.advance() and solver.best.metric == good.metric


def test_a_solver_refuses_to_be_advanced_from_its_own_callback():
    solver = skua.Solver(water_tower(), first=True, on_plan=lambda _: solver.advance())
    with pytest.raises(skua.Error, match="at work"):
        solver.advance(10**9)
    del solver


def test_parameters_are_listed_and_checked():
    assert {each.name: each.default for each in skua.parameters()}["improvement"] == 1
    with pytest.raises(skua.Error, match="no parameter"):
        skua.solve(water_tower(), set={"zeal": 1})
