"""What the environments share."""

from collections.abc import Iterable
from typing import Any

import gymnasium
from numpy.typing import NDArray

import skua

Info = dict[str, Any]
Transition = tuple[NDArray[Any], float, bool, bool, Info]


def chosen(what: str, name: str | None, names: Iterable[str | None]) -> None:
    """Raises an error that lists the names, unless `name` is one of them."""
    if name not in names:
        raise skua.Error(f"{what} must be one of {', '.join(map(repr, names))}, not {name!r}")


class Env(gymnasium.Env[NDArray[Any], Any]):
    def __init__(self, render_mode: str | None) -> None:
        chosen("render_mode", render_mode, [None, *self.metadata["render_modes"]])
        self.render_mode = render_mode

    def draw_seed(self) -> int:
        return int(self.np_random.integers(2**63))

    def check_action(self, action: Any) -> int:
        """For a discrete space."""
        if not self.action_space.contains(int(action)):
            raise skua.Error(f"the action {action} is not in {self.action_space}")
        return int(action)
