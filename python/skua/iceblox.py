"""The game Iceblox, a key at a time."""

from skua._native.iceblox import KEYS, LAYERS, Game

__all__ = ["KEYS", "LAYERS", "Game"]
