"""Gymnasium environments. Importing this registers skua/AngryBirds-v0, skua/Iceblox-v0 and skua/PDDL-v0."""

import gymnasium

from skua.gym.birds import AngryBirdsEnv
from skua.gym.iceblox import IcebloxEnv
from skua.gym.pddl import PddlEnv

__all__ = ["AngryBirdsEnv", "IcebloxEnv", "PddlEnv"]

gymnasium.register("skua/AngryBirds-v0", "skua.gym:AngryBirdsEnv")
gymnasium.register("skua/Iceblox-v0", "skua.gym:IcebloxEnv", max_episode_steps=2000)
gymnasium.register("skua/PDDL-v0", "skua.gym:PddlEnv", max_episode_steps=1000)
