import copy
import json
import pickle
import subprocess
import sys
from pathlib import Path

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


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))], ids=["copy", "pickle"])
@pytest.mark.parametrize(("name", "options"), ENVIRONMENTS)
def test_a_duplicate_goes_on_as_the_original_does(name, options, duplicate):
    def course(env, steps):
        seen = []
        for _ in range(steps):
            observation, reward, is_over, _, _ = env.step(env.action_space.sample())
            seen.append((observation.tolist(), reward, env.reset()[0].tolist() if is_over else None))
        return seen

    original = gymnasium.make(name, **options)
    original.reset(seed=3)
    original.action_space.seed(3)
    steps = 2 if "Birds" in name else 40
    course(original, steps - 1)
    twin = duplicate(original)
    assert course(twin, steps) == course(original, steps)


CLIFF = """(define (domain cliff) (:predicates (standing)) (:functions (walked))
             (:action jump :precondition (standing) :effect (not (standing)))
             (:action walk :precondition (standing) :effect (increase (walked) 1)) {})"""
FALLING = "(:process fall :precondition (not (standing)) :effect (decrease (walked) (* #t 5))) (:constraints (always (>= (walked) 0)))"


@pytest.mark.parametrize("reward", ["goal", "steps"])
@pytest.mark.parametrize("physics", ["", FALLING], ids=["stuck", "falling"])
def test_a_dead_end_pays_less_than_the_longest_way_to_the_goal(reward, physics):
    task = skua.Task.from_text(CLIFF.format(physics), "(define (problem far) (:domain cliff) (:init (standing) (= (walked) 0)) (:goal (>= (walked) 1100)))")

    def episode(first, then):
        env = gymnasium.make("skua/PDDL-v0", task=task, reward=reward, max_episode_steps=1101)
        env.reset()
        steps = [env.step(env.unwrapped.actions.index(first))]
        while not any(steps[-1][2:4]):
            assert steps[-1][4]["action_mask"].any()
            steps.append(env.step(env.unwrapped.actions.index(then)))
        return sum(step[1] for step in steps), steps[-1][2], steps[-1][4]["dead_end"]

    lost, won = episode("(jump)", "wait"), episode("(walk)", "(walk)")
    assert lost[0] < won[0]
    assert (lost[1:], won[1:]) == ((reward == "goal", True), (True, False))


@pytest.mark.parametrize("reward", ["passing", "score", "num_pigs", "num_pigs_normalised"])
def test_throwing_the_birds_away_pays_less_than_winning(reward):
    def episode(shots):
        env = gymnasium.make("skua/AngryBirds-v0", levels=WATCHTOWER, action="shot", reward=reward)
        env.reset(seed=0)
        steps = [env.step(np.array([shot.angle / 90, 2 * shot.power - 1, (shot.tap or 0) / 4])) for shot in shots]
        assert steps[-1][2]
        return sum(step[1] for step in steps), steps[-1][4]["won"]

    level = birds.Level.from_file(WATCHTOWER)
    lost, won = episode([birds.Shot(-80)] * birds.Game(level).birds_left), episode(birds.play(level, threads=1).shots)
    assert lost[0] < won[0]
    assert (lost[1], won[1]) == (False, True)


def test_a_death_cannot_be_made_to_pay():
    with pytest.raises(skua.Error, match="death_penalty"):
        gymnasium.make("skua/Iceblox-v0", death_penalty=-100)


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


def test_iceblox_games_have_replays_and_causes(tmp_path):
    outcome = iceblox.play(seed=3, replay=True)
    assert (outcome.won, outcome.coins, len(outcome.losses)) == (True, 5, outcome.lives_lost)
    assert "(extract " in outcome.replay
    assert "<iframe" in outcome._repr_html_()
    assert iceblox.play(seed=3).replay is None

    level = tmp_path / "hall.txt"
    level.write_text("." * 30 + "P" + "." * 8 + "F\n" + "#" * 39 + "C\n")
    for key, cause in (("none", "lingered"), ("right", "walked in")):
        game = iceblox.Game(level, rules="applet")
        while not game.lives_lost:
            game.press(key)
        (loss,) = game.losses
        assert (loss.cause, loss.cell[1]) == (cause, 0)
        assert loss.reason in game.replay()


def test_a_game_that_the_last_release_pickled_still_opens():
    game = pickle.loads((Path(__file__).parents[1] / "system/format-1/game.pickle").read_bytes())
    assert (game.birds_left, game.pigs_left, game.over) == (1, 1, False)


def test_settings_and_quirks_reach_the_game():
    level = birds.Level.from_text("""<Level width="2"><Birds><Bird type="BirdRed"/><Bird type="BirdRed"/></Birds><Slingshot x="-8" y="-2.5"/><GameObjects>
        <Pig type="BasicSmall" x="9" y="-3.28"/><Novelty type="NonNovelAirTurbulence" x="0" y="0" scaleX="40" scaleY="40"/></GameObjects></Level>""")
    usual, still = Lobber(), Lobber()
    birds.play(level, usual)
    birds.play(level, still, set={"updraught": 0})
    assert still.flights[0][:, 1].max() < usual.flights[0][:, 1].max() - 1

    def score(game, angle):
        game = pickle.loads(pickle.dumps(game))
        game.shoot(birds.Shot(angle))
        return game.score

    assert any(score(birds.Game(level), angle) != score(birds.Game(level, set={"updraught": 0}), angle) for angle in range(5, 40, 3))
    for options in ({"set": {"fun": 1}}, {"mend": ["fun"]}):
        with pytest.raises(skua.Error, match="fun"):
            birds.Game(level, **options)


def test_a_keyword_that_the_agent_ignores_is_named():
    with pytest.warns(UserWarning, match="the naive agent ignores rehearsals"):
        birds.play(birds.Level.from_file(WATCHTOWER), "naive", rehearsals=4)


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
