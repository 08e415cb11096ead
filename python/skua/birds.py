"""Angry Birds in skua's simulator: levels, a game to step through, and agents, your own too."""

from skua._native.birds import AGENTS, CHANNELS, Game, Level, Outcome, Scene, SceneObject, Shot, find_levels, play

__all__ = ["AGENTS", "CHANNELS", "Game", "Level", "Outcome", "Scene", "SceneObject", "Shot", "find_levels", "play"]
