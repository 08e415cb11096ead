import json
import math
import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
import time
from xml.etree import ElementTree

import numpy as np
import pytest

import skua


def test_a_result_agrees_with_the_command(kettle):
    result = skua.solve(kettle, first=True)
    command = [sys.executable, "-m", "skua", "plan", "--first", "--json", *(skua.DOMAINS / "kettle" / name for name in ("domain.pddl", "problem.pddl"))]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert result.status == printed["status"] == "solved"
    assert result.metric == pytest.approx(printed["metric"])
    assert [step.time for step in result.plan.steps] == pytest.approx([step["time"] for step in printed["plan"]])
    assert kettle.plan_from_text(str(result)) == result.plan
    assert skua.validate(kettle, str(result.plan)).valid


def test_an_invalid_plan_has_a_cause(kettle):
    verdict = skua.validate(kettle, "0: (fill)\n1: (switch-on)\n200: (switch-on)")
    assert not verdict
    assert (verdict.time, verdict.failed_step, verdict.causes[0].name) == (200, 2, "(click-off)")


def test_a_mistake_has_its_place(tmp_path):
    domain = tmp_path / "dømain.pddl"
    domain.write_text("(define (domain d) (:predicates (p))\n  (:action a :effect (q)))")
    with pytest.raises(skua.Error) as raised:
        skua.Task.from_files(domain, skua.DOMAINS / "kettle/problem.pddl")
    for error in (raised.value, pickle.loads(pickle.dumps(raised.value))):
        assert (error.file, error.line) == (str(domain), 2)
        assert error.column > 20
        assert "'q'" in error.cause


def test_a_missing_file_is_named():
    with pytest.raises(skua.Error, match="nowhere"):
        skua.Task.from_files("nowhere.pddl", "nothing.pddl")


@pytest.mark.parametrize("options", [
    {"delta": 0}, {"delta": math.nan}, {"timeout": -1}, {"search": "best"}, {"heuristic": "mine"}, {"first": True, "optimal": True},
    {"slack": -1}, {"epsilon": -1}, {"plans": 0}, {"horizon": math.nan}, {"refinements": -1},
], ids=str)
def test_bad_options_are_refused(kettle, options):
    with pytest.raises(skua.Error):
        skua.solve(kettle, **options)


def test_each_plan_of_the_callback_is_better():
    task = skua.Task.from_files(skua.DOMAINS / "water-tower/domain.pddl", skua.DOMAINS / "water-tower/problem.pddl")
    seen, stop = [], skua.Stop()

    def keep(better):
        seen.append(better)
        if len(seen) == 2:
            stop.request()

    result = skua.solve(task, anytime=True, on_plan=keep, stop=stop, timeout=60)
    assert seen[0].metric > seen[1].metric >= result.metric
    assert all(skua.validate(task, better.plan).metric == pytest.approx(better.metric) for better in seen)


def test_a_heuristic_guides_and_prunes(lift):
    kept = []

    def distance(state):
        kept.append(state)
        return math.inf if state.value("(speed)") > 2 else abs(state.value("(height)") - 24) + abs(state.value("(speed)"))

    result = skua.solve(lift, heuristic=distance, first=True, timeout=60)
    assert result.trace().fluents["(speed)"].max() < 2.1
    with pytest.raises(skua.Error, match="lasts only"):
        kept[0].value("(speed)")


@pytest.mark.parametrize("keyword", ["heuristic", "on_plan"])
def test_what_a_callback_raises_reaches_the_caller(lift, keyword):
    with pytest.raises(ZeroDivisionError):
        skua.solve(lift, **{keyword: lambda _: 1 / 0})


def test_a_limit_is_a_status(endless):
    assert skua.solve(endless, timeout=0.1).status == "timeout"
    with pytest.raises(skua.LimitReached) as raised:
        skua.Policy.from_task(endless, memory=30)
    assert raised.value.status == "memory"


def test_another_thread_runs_during_a_search(endless):
    stop, has_begun = skua.Stop(), threading.Event()

    def stop_soon():
        has_begun.wait()
        time.sleep(0.01)
        stop.request()

    threading.Thread(target=stop_soon, daemon=True).start()
    assert skua.solve(endless, stop=stop, on_progress=lambda _: has_begun.set(), timeout=60).status == "interrupted"


@pytest.mark.parametrize("call", [skua.solve, skua.Policy.from_task])
def test_ctrl_c_stops_the_work(endless, call):
    """A call that overlooks the signal runs into its timeout, and the handler then finds that it is too late."""
    start = time.monotonic()

    def interrupt(*_):
        raise KeyboardInterrupt if time.monotonic() - start < 30 else AssertionError

    previous = signal.signal(signal.SIGALRM, interrupt)
    signal.setitimer(signal.ITIMER_REAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        call(endless, timeout=30)
    signal.signal(signal.SIGALRM, previous)


def covered_by_policy(task):
    return skua.Policy.from_task(task, threads=2).covered


def test_a_forked_process_can_use_threads(lift):
    covered = covered_by_policy(lift)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(covered_by_policy, [lift]).get(60) == covered


def test_a_trace_is_arrays_and_a_plot(kettle):
    trace = skua.solve(kettle, first=True).trace()
    temperature, boiled = trace.fluents["(temperature)"], trace.facts["(boiled)"]
    assert (temperature.dtype, boiled.dtype) == (np.float64, np.bool_)
    assert trace.times.shape == temperature.shape == boiled.shape
    assert temperature[boiled.argmax()] == pytest.approx(100, abs=0.01)
    assert ElementTree.fromstring(trace._repr_svg_()).tag.endswith("svg")


def test_a_plan_shows_its_text_as_text():
    plan = skua.Plan([skua.Step(0.5, "<b>", ["a&b"], 2)])
    assert ElementTree.fromstring(plan._repr_html_()).find(".//code").text == "(<b> a&b)"
    assert pickle.loads(pickle.dumps(plan)) == plan


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def test_results_and_verdicts_can_be_pickled(kettle, endless):
    solved = skua.solve(kettle, plans=2)
    for result in (solved, skua.solve(endless, timeout=0.3)):
        twin = pickled(result)
        assert (twin.status, str(twin), twin.statistics.expanded) == (result.status, str(result), result.statistics.expanded)
        assert [each.plan for each in twin.alternatives] == [each.plan for each in result.alternatives]
    assert pickled(solved).trace().to_csv() == solved.trace().to_csv()
    for plan in (solved.plan, "0: (fill)\n1: (pour)"):
        verdict = skua.validate(kettle, plan)
        assert (str(pickled(verdict)), pickled(verdict).failed_step) == (str(verdict), verdict.failed_step)


def test_a_policy_and_a_simulator_can_be_pickled(kettle, lift):
    policy = skua.Policy.from_task(lift)
    assert pickled(policy).run(lift).plan == policy.run(lift).plan
    state = skua.simulate(kettle, "0: (fill)\n1: (switch-on)", until=5).state
    state.wait(2.5)
    twin = pickled(state)
    assert (twin.plan, twin.facts, twin.values) == (state.plan, state.facts, pytest.approx(state.values))


def test_a_simulator_steps_and_a_copy_goes_its_own_way(kettle):
    state = skua.Simulator(kettle)
    assert state.applicable() == ["(fill)"]
    state.apply("(fill)")
    cold = state.copy()
    state.apply("(switch-on)")
    state.wait(10)
    assert state.value("(temperature)") == pytest.approx(470 - 458 * math.exp(-0.02), abs=0.01)
    assert (cold.time, cold.values["(temperature)"]) == (0, 12)
    with pytest.raises(skua.Error, match="boiled"):
        state.apply("(pour)")
    assert skua.simulate(kettle, state.plan, until=5).state.time == 5


def test_a_policy_survives_a_file(lift, tmp_path):
    skua.Policy.from_task(lift).save(tmp_path / "policy.json")
    policy = skua.Policy.from_file(tmp_path / "policy.json")
    assert policy.look_up([], {"(height)": 24, "(speed)": 0, "(pull)": 0}).choice == "(park)"
    assert policy.look_up([], {"height": 24, "Speed": 0, "pull": 0}).choice == "(park)"
    assert policy.look_up(["crashed"], {"height": 0, "speed": 0, "pull": 0}) is None
    assert policy.look_up([], {"(height)": 900, "(speed)": 0, "(pull)": 0}) is None
    assert skua.validate(lift, policy.run(lift).plan)


def test_a_world_is_built_in_code():
    builder = skua.DomainBuilder("roads").type("town").predicate("at", "?t - town").function("length", "?a ?b - town").function("driven")
    world = skua.World(builder.action("drive", "?a ?b - town", "(at ?a)", "(not (at ?a)) (at ?b) (increase (driven) (length ?a ?b))").build())
    world.add("a", ["town", "at"])
    world.add("b", ["town"])
    world.add("c", ["town"])
    world.assign("driven", [], 0)
    world.define("length", lambda towns: 10 if sorted(towns) == ["a", "c"] else 1)
    world.goal("at", ["c"])
    world.minimize("(driven)")
    assert [str(step) for step in world.plan(optimal=True).plan] == ["(drive a b)", "(drive b c)"]
    assert skua.solve(skua.Task.from_world(world), optimal=True).metric == 2
    with pytest.raises(skua.Error, match="nowhere"):
        world.set("at", ["nowhere"])
