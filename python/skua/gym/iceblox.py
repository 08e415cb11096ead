"""Iceblox, a key at a step."""

from os import PathLike
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import skua
from skua import iceblox
from skua.gym.common import Env, Info, Transition

CELL_PX = 24
FLOOR = (33, 64, 99)
# The colour of each layer, and the pixels that it leaves free at each edge of a cell. Later ones cover earlier ones.
LOOKS = {"rock": ((125, 121, 132), 1), "ice": ((181, 228, 247), 1), "sliding": ((181, 228, 247), 1), "coin": ((255, 201, 51), 6),
         "cracks": ((45, 108, 150), 10), "penguin": ((12, 17, 28), 3), "faced": ((255, 255, 255), 11), "flame": ((232, 64, 28), 4)}


class IcebloxEnv(Env):
    """An episode is one level: the file `level`, or else a random one. `rules` is "paper" or "applet", and later stages are harder.

    An action is a place in skua.iceblox.KEYS, and the game then runs until the penguin can act again. The observation has a grid for
    each of skua.iceblox.LAYERS. The reward is the gain in score, less `death_penalty` for each life lost.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}

    def __init__(self, level: str | PathLike[str] | None = None, *, rules: str = "paper", stage: int = 1, death_penalty: float = 0,
                 render_mode: str | None = None) -> None:
        super().__init__(render_mode)
        if not death_penalty >= 0:
            raise skua.Error(f"death_penalty is taken from the reward, so it must be 0 or more, not {death_penalty}")
        self._level, self._rules, self._stage, self._death_penalty = level, rules, stage, death_penalty
        self.game = iceblox.Game(level, rules=rules, stage=stage)
        self.action_space = spaces.Discrete(len(iceblox.KEYS))
        self.observation_space = spaces.Box(0, 255, self.game.layers().shape, np.uint8)

    def _info(self) -> Info:
        game = self.game
        return {"won": game.won, "score": game.score, "coins": game.coins, "lives_lost": game.lives_lost, "ticks": game.ticks}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[NDArray[Any], Info]:
        super().reset(seed=seed)
        self.game = iceblox.Game(self._level, rules=self._rules, stage=self._stage, seed=self.draw_seed())
        return self.game.layers(), self._info()

    def step(self, action: Any) -> Transition:
        game = self.game
        score, lives_lost = game.score, game.lives_lost
        if not game.over:
            game.press(iceblox.KEYS[self.check_action(action)])
        return game.layers(), float(game.score - score - self._death_penalty * (game.lives_lost - lives_lost)), game.over, False, self._info()

    def render(self) -> Any:
        if not self.render_mode:
            return None
        layers = dict(zip(iceblox.LAYERS, self.game.layers(), strict=True))
        picture = np.full((*np.multiply(layers["rock"].shape, CELL_PX), 3), FLOOR, np.uint8)
        for name, (colour, margin) in LOOKS.items():
            patch = np.pad(np.ones((CELL_PX - 2 * margin,) * 2, np.uint8), margin)
            picture[np.kron(layers[name], patch) > 0] = colour
        return picture
