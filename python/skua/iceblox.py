"""The game Iceblox, a key at a time or played by the planner."""

from skua._native.iceblox import KEYS, LAYERS, Game, Loss, Outcome, play

__all__ = ["KEYS", "LAYERS", "Game", "Loss", "Outcome", "play"]
