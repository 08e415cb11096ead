#!/usr/bin/env python3
"""Trains a Stable-Baselines3 agent on copies of one Phy-Q template in skua's simulator, and tests it on copies that it has not seen."""

import argparse
from collections.abc import Callable
from typing import Any

import gymnasium
from gymnasium.wrappers import TransformAction, TransformObservation
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

import skua.gym  # noqa: F401  # Registers the environment.
from skua.birds import Level

PIG_ROW = 1


def make(template: Level, seeds: range) -> gymnasium.Env[Any, Any]:
    tasks = [template.shifted(seed, x=(-5, 3), y=(0, 3)) for seed in seeds]
    env = gymnasium.make("skua/AngryBirds-v0", levels=tasks, action="shot", observe="noisy")
    # The agent sees where the pig is, and chooses the angle of a full pull, from -15 to 75 degrees.
    env = TransformObservation(env, lambda table: 10 * table[PIG_ROW, 1:3] - 4, gymnasium.spaces.Box(-20, 20, (2,)))
    return TransformAction(env, lambda aim: [(30 + 45 * aim[0]) / 90, 1, 0], gymnasium.spaces.Box(-1, 1, (1,), seed=0))


def pass_rate(env: gymnasium.Env[Any, Any], choose: Callable[[Any], Any], attempts: int = 400) -> float:
    wins = 0
    for attempt in range(attempts):
        observation, info = env.reset(seed=attempt)
        is_over = False
        while not is_over:
            observation, _, is_over, _, info = env.step(choose(observation))
        wins += info["won"]
    return wins / attempts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("template", type=Level.from_file)
    parser.add_argument("--shots", type=int, default=12_000)
    arguments = parser.parse_args()
    train = make_vec_env(lambda: make(arguments.template, range(200)), seed=0)
    agent = PPO("MlpPolicy", train, n_steps=256, learning_rate=1e-3, policy_kwargs={"log_std_init": -1}, seed=0, device="cpu").learn(arguments.shots)

    test = make(arguments.template, range(200, 300))
    print(f"Random shots pass {pass_rate(test, lambda _: test.action_space.sample()):.0%} of the unseen tasks")
    print(f"The agent passes {pass_rate(test, lambda seen: agent.predict(seen, deterministic=True)[0]):.0%}")


if __name__ == "__main__":
    main()
