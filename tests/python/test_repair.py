import pickle

import skua

DOMAIN = """(define (domain post) (:requirements :durative-actions :timed-initial-literals)
  (:predicates (at ?p) (road ?a ?b) (served ?p))
  (:durative-action walk :parameters (?a ?b) :duration (= ?duration 10)
    :condition (and (at start (at ?a)) (at start (road ?a ?b))) :effect (and (at start (not (at ?a))) (at end (at ?b))))
  (:durative-action serve :parameters (?p) :duration (= ?duration 2) :condition (over all (at ?p)) :effect (at end (served ?p))))"""
PROBLEM = """(define (problem round) (:domain post) (:objects a b c d)
  (:init (at a) (road a b) (road b c) (road b d) (road d c) {}) (:goal (and (served b) (served c))))"""
PLAN = "0: (walk a b) [10]\n10: (serve b) [2]\n12: (walk b c) [10]\n22: (serve c) [2]"


def task(more=""):
    return skua.Task.from_text(DOMAIN, PROBLEM.format(more))


def texts(steps):
    return [f"{step.action} {' '.join(step.arguments)}" for step in steps]


def test_a_result_has_its_changes_and_can_be_pickled():
    result = pickle.loads(pickle.dumps(skua.solve(task("(at 5 (not (road b c)))"), from_=PLAN)))
    assert (result.changes, result.repair.means) == (3, "repaired")
    assert (texts(result.repair.dropped), texts(result.repair.added)) == (["walk b c"], ["walk b d", "walk d c"])
    [shift] = result.repair.shifted
    assert (shift.before.time, round(shift.after.time)) == (22, 32)
    assert skua.solve(task()).changes is None


def test_a_plan_of_another_task_loses_the_steps_that_mean_nothing():
    wider = skua.Task.from_text(DOMAIN, PROBLEM.format("").replace("c d)", "c d e)", 1))
    text = PLAN + "\n24: (walk c e) [10]"
    for old in (text, wider.plan_from_text(text)):
        result = skua.solve(task(), from_=old)
        assert (result.changes, texts(result.repair.dropped)) == (1, ["walk c e"])
        assert "'e'" in result.warnings[0].text


def test_a_run_that_is_late_is_retimed_from_its_state():
    state = skua.Simulator(task())
    state.wait(5)
    state.apply("(walk a b)", 10)
    state.wait(7)
    for old in (PLAN, PLAN.split("\n", 1)[1]):
        result = skua.solve(state, from_=old)
        assert (result.changes, result.repair.means) == (0, "retimed")
        assert [round(step.time) for step in result.plan.steps] == [15, 17, 27]
        assert skua.validate(state, result.plan).valid


def test_how_a_repair_is_cut_up_makes_no_difference():
    closed = task("(at 5 (not (road b c)))")
    solver = skua.Solver(closed, from_=PLAN)
    calls = 1
    while not solver.advance(work=10_000):
        calls += 1
    assert calls > 5
    assert str(solver.result()) == str(skua.solve(closed, from_=PLAN))
