import json
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import skua
import skua.gym
from skua import birds, iceblox

WATCHTOWER = skua.LEVELS / "demo/watchtower.xml"
LIFT = (skua.DOMAINS / "lift/domain.pddl", skua.DOMAINS / "lift/problem.pddl")
ENVIRONMENTS = [
    ("skua/AngryBirds-v0", {}),
    ("skua/AngryBirds-v0", {"observation": "channels", "observe": "noisy", "reward": "num_pigs_normalised"}),
    ("skua/AngryBirds-v0", {"observation": "pixels", "action": "shot", "rules": "original", "perturb": {"gravity": 1.2}}),
    ("skua/Iceblox-v0", {"rules": "applet"}),
    ("skua/PDDL-v0", {"task": LIFT}),
    ("skua/PDDL-v0", {"task": (skua.DOMAINS / "lock/domain.pddl", skua.DOMAINS / "lock/problem.pddl")}),
]


@pytest.mark.parametrize(("name", "options"), ENVIRONMENTS)
def test_an_environment_passes_the_checker(name, options):
    check_env(gymnasium.make(name, **options).unwrapped)


@pytest.mark.parametrize(("name", "options"), ENVIRONMENTS)
def test_processes_play_as_one_does(name, options):
    def course(mode):
        envs = gymnasium.make_vec(name, 2, mode, **options)
        envs.action_space.seed(1)
        seen = [envs.reset(seed=1)[0], *(envs.step(envs.action_space.sample())[0] for _ in range(8))]
        envs.close()
        return np.array(seen)

    alone = course("sync")
    assert (alone != alone[0]).any()
    assert np.array_equal(alone, course("async"))


def test_the_birds_environment_is_the_simulator():
    env = gymnasium.make("skua/AngryBirds-v0", levels=WATCHTOWER, reward="score")
    env.reset(seed=0)
    _, reward, _, _, info = env.step(90 + 29)
    command = [sys.executable, "-m", "skua", "birds", "shoot", WATCHTOWER, "--shot", "29", "--json"]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (reward, info["pigs_left"]) == (printed["score"], printed["pigs_left"])
    assert reward > 0


def test_the_channels_have_each_object_where_it_is():
    scene = birds.Game(birds.Level.from_file(WATCHTOWER)).scene()
    channels, table = scene.channels(), scene.table(100)
    assert channels.shape == (12, 120, 160)
    pigs = table[table[:, 0] == 1 + birds.CHANNELS.index("pig")]
    assert len(pigs) == len(scene.pigs) > 0
    assert all(channels[birds.CHANNELS.index("pig"), int(120 - 160 * y), int(160 * x)] for _, x, y, _, _ in pigs)


def test_the_mask_has_what_is_applicable():
    env = gymnasium.make("skua/PDDL-v0", task=LIFT).unwrapped
    _, info = env.reset(seed=0)
    assert {action for action, allowed in zip(env.actions, info["action_mask"], strict=True) if allowed} == {"wait", "(pull-up)", "(pull-down)"}
    policy, is_over = skua.Policy.from_task(env.task), False
    while not is_over:
        _, reward, is_over, _, info = env.step(env.actions.index(policy.look_up(env.simulator.facts, env.simulator.values).choice))
    assert (reward, info["goal_reached"]) == (1, True)
    assert skua.validate(env.task, env.simulator.plan)


def test_the_penguin_walks():
    game = iceblox.Game(skua.LEVELS / "iceblox/1-open-coin.txt")
    places = set()
    for key in ("down", "down", "right", "right", "up", "left"):
        game.press(key)
        places.add(game.layers()[iceblox.LAYERS.index("penguin")].argmax())
    assert len(places) > 1
    with pytest.raises(skua.Error, match="jump"):
        game.press("jump")


class Lobber:
    def __init__(self):
        self.flights = []

    def decide(self, scene):
        return scene.shots_through(scene.pigs[0].centre)[-1]

    def review(self, _before, _shot, dots, _after):
        self.flights.append(dots)


def test_an_agent_in_python_plays_and_sees_its_flights():
    level, usual, heavy = birds.Level.from_file(WATCHTOWER), Lobber(), Lobber()
    outcome = birds.play(level, usual, replay=True)
    birds.play(level, heavy, perturb={"gravity": 1.5})
    assert outcome.score > 0
    assert len(usual.flights) == len(outcome.shots)
    assert heavy.flights[0][:, 1].max() < usual.flights[0][:, 1].max() - 1
    assert "Lobber" in outcome._repr_html_()
    assert "<svg" in level._repr_svg_()


@pytest.mark.parametrize("options", [{"rules": "mine"}, {"perturb": {"wind": 2}}, {"perturb": {"gravity": -1}}, {"observation": "sound"}, {"levels": []}], ids=str)
def test_bad_options_are_refused(options):
    with pytest.raises(skua.Error):
        gymnasium.make("skua/AngryBirds-v0", **options)
