#!/usr/bin/env python3
"""Trains a Stable-Baselines3 agent on one Phy-Q template in skua's simulator, and tests it on tasks that it has not seen.

    python train_birds.py tasks/1_01_01_*.xml
"""

import argparse
from collections.abc import Callable
from typing import Any

import gymnasium
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import VecNormalize

import skua.gym  # noqa: F401  # Registers the environment.

ROWS = 12


def make(levels: list[str]) -> gymnasium.Env[Any, Any]:
    return gymnasium.make("skua/AngryBirds-v0", levels=levels, action="shot", observe="noisy", max_objects=ROWS)


def pass_rate(levels: list[str], choose: Callable[[Any], Any], attempts: int = 400) -> float:
    env, wins = make(levels), 0
    for attempt in range(attempts):
        observation, info = env.reset(seed=attempt)
        is_over = False
        while not is_over:
            observation, _, is_over, _, info = env.step(choose(observation))
        wins += info["won"]
    return wins / attempts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="+", help="level files; the last third is kept for the test")
    parser.add_argument("--shots", type=int, default=20_000)
    arguments = parser.parse_args()
    split = len(arguments.tasks) * 2 // 3
    train, test = arguments.tasks[:split], arguments.tasks[split:]

    env = VecNormalize(make_vec_env(lambda: make(train), n_envs=8, seed=0), norm_reward=False)
    agent = PPO("MlpPolicy", env, n_steps=64, batch_size=128, learning_rate=1e-3, seed=0, device="cpu").learn(arguments.shots)

    shots = make(test).action_space
    shots.seed(0)
    print(f"Random shots pass {pass_rate(test, lambda _: shots.sample()):.0%} of the unseen tasks")
    print(f"The agent passes {pass_rate(test, lambda seen: agent.predict(env.normalize_obs(seen), deterministic=True)[0]):.0%}")


if __name__ == "__main__":
    main()
