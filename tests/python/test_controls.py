import pickle

import pytest

import skua

DOMAIN = """(define (domain tank) (:predicates (idle) (sealed)) (:functions (level))
  (:durative-action pump :control (?rate ?least - number) :duration (and (>= ?duration ?least) (<= ?duration 4))
    :condition (and (at start (idle)) (at start (<= (abs ?rate) 5)) (over all (>= ?least 1)))
    :effect (and (at start (not (idle))) (at end (idle)) (increase (level) (* #t ?rate))))
  (:action seal :precondition (and (idle) (>= (level) 10)) :effect (sealed)))"""


@pytest.fixture
def task():
    return skua.Task.from_text(DOMAIN, "(define (problem p) (:domain tank) (:init (idle) (= (level) 0)) (:goal (sealed)))")


def test_a_step_has_its_values_in_the_order_declared(task):
    step = task.plan_from_text("0: (pump 0.30000000000000004 2) [4]").steps[0]
    assert list(step.controls.items()) == [("rate", 0.1 + 0.2), ("least", 2)]
    assert str(step) == "(pump 0.30000000000000004 2)"
    assert pickle.loads(pickle.dumps(step)) == step
    assert pickle.loads(pickle.dumps(task)).domain_text == task.domain_text


def test_a_step_made_by_hand_names_its_values(task):
    def check(controls):
        return skua.validate(task, skua.Plan([skua.Step(0, "pump", [], 4, controls), skua.Step(5, "seal")]))

    assert check({"least": 1, "?rate": 2.5}) and not check({"least": 2.5, "rate": 1})
    for controls, message in [(None, r"value for \?rate"), ({"rate": 1, "least": float("inf")}, r"finite value for \?least"), ({"pace": 1}, "no control parameter 'pace'")]:
        with pytest.raises(skua.Error, match=message):
            check(controls)
    with pytest.raises(TypeError):
        check({"rate": "high"})


def test_the_simulator_takes_any_values_and_plans_on(task):
    state = skua.Simulator(task)
    assert len(state.applicable()) > 10 and set(state.applicable()) < set(state.actions)
    assert state.duration_bounds("(pump 3.14 2.7)") == (2.7, 4)
    assert "(<= (abs 6) 5)" in state.why_not("(pump 6 1)")
    with pytest.raises(skua.Error, match=r"a number for each of \?rate, \?least"):
        state.apply("(pump)", 4)
    state.apply("(pump 3.14 2.7)", 4)
    state.wait(1)
    assert state.value("(level)") == pytest.approx(3.14)
    assert state.running[0].controls == {"rate": 3.14, "least": 2.7}
    rest = skua.solve(pickle.loads(pickle.dumps(state)), search="bfs", timeout=20).plan
    assert [str(step) for step in rest] == ["(seal)"]
    state.follow(rest, rest.end_time)
    assert state.goal_reached and skua.jitter(task, state.plan, 0).share == 1


def test_a_heuristic_is_shown_the_values(task):
    seen = set()
    assert skua.solve(task, heuristic=lambda state: 10 - state.value("(level)"), prefers=lambda _, action: seen.add(action), first=True, timeout=20)
    assert "(pump 5 1)" in seen


def test_a_world_gives_values():
    world = skua.World(skua.Domain.from_text(DOMAIN))
    world.set("idle")
    world.assign("level", [], 0)
    world.wish("sealed")
    result = world.plan(timeout=20)
    assert result.worth == 1 and list(result.plan.steps[0].controls) == ["rate", "least"]


def test_a_builder_declares_controls():
    rules = skua.DomainBuilder("d").function("x").action("add", "?o :control ?by - number", "", "(increase (x) ?by)").build()
    world = skua.World(rules)
    world.add("a")
    for start in [0, 1.5]:
        world.assign("x", [], start)
        world.goal_text("(= (x) 4)")
        assert [step.controls for step in world.plan(search="bfs", timeout=20).plan] == [{"by": 4 - start}]


def test_the_environment_offers_samples(task):
    gym = pytest.importorskip("skua.gym")
    env = gym.PddlEnv(task)
    env.reset()
    env.step(env.actions.index("(pump 5 1)"))
    observation, *_ = env.step(0)
    assert observation[env.features.index("(level)")] == pytest.approx(5)
