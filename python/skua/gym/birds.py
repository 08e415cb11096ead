"""Angry Birds, a shot at a step."""

from collections.abc import Sequence
from os import PathLike
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import skua
from skua import birds
from skua.gym.common import Env, Info, Transition, chosen

LevelSource = str | PathLike[str] | birds.Level
LATEST_TAP_S = 4.0
# A blue bird splits in three, and its parts may be in view.
SPARE_ROWS = 2
SETTLED_LEVELS_KEPT = 256


class AngryBirdsEnv(Env):
    """An episode is one attempt at a level in skua's simulator, drawn from `levels` or given as `options={"level": place}`.

    levels: level files, folders of them, or Level objects. By default, the bundled demo levels.
    observation: "objects" (Scene.table, with `max_objects` rows), "channels" (Phy-Q's, 12 x 120 x 160) or "pixels" (120 x 160 x 3).
    action: "angle" is Phy-Q's, where a in 0..179 shoots at a - 90 degrees. "shot" is three numbers from -1 to 1: the angle from
        -90 to 90, the power from 0 to 1, and the tap from 0 to 4 s, or none if the number is not positive.
    reward: Phy-Q's "passing", "score", "num_pigs" or "num_pigs_normalised".
    rules, perturb, force, observe: as the flags of `skua birds play`, such as `perturb={"gravity": 1.2}` or `force={"ax": "-0.1*vx"}`.
    set, mend: likewise, such as `set={"fan": 25}` or `mend=["repeated-pay"]`.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 1}
    # An environment that 0.2.0 has pickled lacks these.
    _force: dict[str, str] = {}
    _set: dict[str, float] = {}
    _mend: list[str] = []

    def __init__(self, levels: LevelSource | Sequence[LevelSource] = skua.LEVELS / "demo", *, observation: str = "objects", action: str = "angle",
                 reward: str = "passing", rules: str | None = None, perturb: dict[str, float] | None = None, observe: str = "exact",
                 force: dict[str, str] | None = None, max_objects: int | None = None, render_mode: str | None = None,
                 set: dict[str, float] | None = None, mend: Sequence[str] = ()) -> None:
        super().__init__(render_mode)
        chosen("observation", observation, ["objects", "channels", "pixels"])
        chosen("action", action, ["angle", "shot"])
        chosen("reward", reward, ["passing", "score", "num_pigs", "num_pigs_normalised"])
        self.levels: list[birds.Level] = []
        for source in [levels] if isinstance(levels, str | PathLike | birds.Level) else levels:
            self.levels += [source] if isinstance(source, birds.Level) else map(birds.Level.from_file, birds.find_levels(source))
        if not self.levels:
            raise skua.Error("there are no levels")
        self._observation, self._reward, self._observe = observation, reward, observe
        self._rows = max_objects or max(level.object_count for level in self.levels) + SPARE_ROWS
        self._rules, self._perturb = rules, dict(perturb or {})
        self._force, self._set, self._mend = dict(force or {}), dict(set or {}), list(mend)
        self._settled_games: dict[int, birds.Game] = {}
        self._place = 0
        self._start = self.game = self._settled(0)

        self.action_space = spaces.Discrete(180) if action == "angle" else spaces.Box(-1, 1, (3,), np.float32)
        shape = self._look(0).shape
        if observation == "objects":
            self.observation_space = spaces.Box(-1, np.tile(np.array([len(birds.CHANNELS), 2, 2, 2, 2], np.float32), (self._rows, 1)), shape, np.float32)
        else:
            self.observation_space = spaces.MultiBinary(shape) if observation == "channels" else spaces.Box(0, 255, shape, np.uint8)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_settled_games": {}}

    def _settled(self, place: int) -> birds.Game:
        if place not in self._settled_games:
            if len(self._settled_games) == SETTLED_LEVELS_KEPT:
                self._settled_games.popitem()
            self._settled_games[place] = birds.Game(self.levels[place], rules=self._rules, perturb=self._perturb, force=self._force,
                                                    set=self._set, mend=self._mend)
        return self._settled_games[place]

    def _look(self, seed: int) -> NDArray[Any]:
        scene = self.game.scene(self._observe, seed)
        if self._observation == "objects":
            return scene.table(self._rows)
        return scene.channels().view(np.int8) if self._observation == "channels" else scene.pixels(160)

    def _info(self) -> Info:
        game = self.game
        return {"level": self._place, "won": game.won, "score": game.score, "pigs_left": game.pigs_left, "birds_left": game.birds_left}

    def shot_of(self, action: Any) -> birds.Shot:
        if isinstance(self.action_space, spaces.Discrete):
            return birds.Shot(self.check_action(action) - 90)
        angle, power, tap = map(float, np.clip(action, -1, 1))
        return birds.Shot(90 * angle, LATEST_TAP_S * tap if tap > 0 else None, (power + 1) / 2)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[NDArray[Any], Info]:
        super().reset(seed=seed)
        place = int((options or {}).get("level", self.np_random.integers(len(self.levels))))
        if not 0 <= place < len(self.levels):
            raise skua.Error(f"there is no level {place}: they are numbered from 0 to {len(self.levels) - 1}")
        self._place = place
        self._start = self._settled(self._place)
        self.game = self._start.copy()
        return self._look(self.draw_seed()), self._info()

    def step(self, action: Any) -> Transition:
        game, start = self.game, self._start
        score, pigs = game.score, game.pigs_left
        # A level may fall down by itself, and is then over before the first shot.
        if not game.over:
            game.shoot(self.shot_of(action))
        killed = pigs - game.pigs_left
        rewards = {"passing": game.won, "score": game.score - score, "num_pigs": killed,
                   "num_pigs_normalised": 1 if game.won else killed / start.pigs_left - 1 / max(start.birds_left, 1)}
        return self._look(self.draw_seed()), float(rewards[self._reward]), game.over, False, self._info()

    def render(self) -> Any:
        return self.game.scene().pixels() if self.render_mode else None
