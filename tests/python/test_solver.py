import pickle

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
    solvers = [skua.Solver(water_tower(), first=True, on_plan=lambda _: solvers[0].advance())]
    with pytest.raises(skua.Error, match="at work"):
        solvers[0].advance(10**9)
    solvers.clear()  # The callback holds the solver in a cycle that the collector cannot see.


def test_the_gap_and_the_bound_come_with_the_plan():
    task = skua.Task.from_text(
        "(define (domain d) (:functions (x)) (:action up :precondition (< (x) 5) :effect (increase (x) 1)))",
        "(define (problem p) (:domain d) (:init (= (x) 0)) (:goal (> (x) 1)) (:metric maximize (- 10 (x))))",
    )
    result = pickle.loads(pickle.dumps(skua.solve(task, gap=0)))
    assert (result.metric, result.bound, result.gap) == (8, 8, 0)
    assert skua.Solver(task, gap=0.1).gap is None


def test_parameters_are_listed_and_checked():
    assert {each.name: each.default for each in skua.parameters()}["improvement"] == 1
    with pytest.raises(skua.Error, match="no parameter"):
        skua.solve(water_tower(), set={"zeal": 1})


def test_a_plan_from_a_state_has_the_rest_and_traces_the_whole_run():
    task = skua.Task.from_files(skua.DOMAINS / "lock/domain.pddl", skua.DOMAINS / "lock/problem.pddl")
    whole = skua.solve(task, first=True).plan
    longest = max(whole.steps, key=lambda step: step.duration or 0)
    state = skua.simulate(task, whole, until=longest.time + longest.duration / 2).state
    assert state.running
    rest = pickle.loads(pickle.dumps(skua.solve(state, first=True)))
    assert all(step.time >= state.time for step in rest.plan.steps)
    assert skua.validate(state, rest.plan).valid and not skua.validate(task, rest.plan).valid
    assert rest.trace().times[-1] == pytest.approx(rest.plan.end_time)


def test_a_copy_of_a_guessed_task_proves_no_more_than_the_task():
    task = skua.Task.from_text(
        "(define (domain d) (:functions (x)) (:action down :precondition (> (x) 0) :effect (decrease (x) 1)))",
        "(define (problem p) (:domain d) (:init) (:goal (> (x) 1)))",
    )
    assert skua.solve(task).status == skua.solve(pickle.loads(pickle.dumps(task))).status == "exhausted"


def test_copies_with_other_values_share_a_grounding(kettle):
    def end_for(rate):
        return skua.solve(kettle.with_values({"(heating-rate)": rate}), first=True).plan.end_time

    ends = [end_for(0.8)]
    groundings = kettle.groundings
    ends += [end_for(0.9), end_for(1.2)]
    assert ends[0] > ends[1] > ends[2]
    assert kettle.groundings == groundings > 0
    copy = pickle.loads(pickle.dumps(kettle.with_values({"(heating-rate)": 1.2})))
    assert skua.solve(copy, first=True).plan.end_time == ends[2]


def test_a_policy_begins_at_a_state(lift):
    whole = skua.Policy.from_task(lift)
    plan = whole.run(lift).plan
    state = skua.simulate(lift, plan, until=3).state
    rest = skua.Policy.from_state(state)
    assert 0 < rest.covered and rest.states <= whole.states
    for policy in (whole, rest):
        run = policy.run(state)
        assert run.ending == "goal" and run.plan.end_time == pytest.approx(plan.end_time, abs=0.01)
    with pytest.raises(skua.Error, match="continuous time"):
        whole.run(skua.Simulator(lift, discrete=True))
