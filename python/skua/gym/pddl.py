"""Any PDDL+ task, an action or a wait at a step."""

from os import PathLike
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

import skua
from skua.gym.common import Env, Info, Transition, chosen

LARGEST = float(np.finfo(np.float32).max) / 2


class PddlEnv(Env):
    """An episode runs from the initial state of `task`, a skua.Task or the paths of its two files, under the validator's rules.

    An action is a place in `actions`, whose first is to wait for `delta`. One that is not applicable changes nothing. The mask is in
    `info["action_mask"]` and `action_masks()`. Where a duration may be chosen, it is the shortest, but at least `delta` if that is allowed.
    An action with control parameters has a place for each of some values, as `Simulator.actions` lists them.

    The observation is named by `features`: the facts and fluents that can change (0 without a value), the time left to each durative action, and the time.
    With `reward="goal"` the reward is 1 at the goal and otherwise 0; with "steps", -1 for each step.

    It is a dead end, as `info["dead_end"]` says, when waiting breaks an invariant or a constraint, or nothing can be done in a task without time.
    That ends an episode under "goal". Under "steps" an early end would pay, so the agent stays there, and can only wait, until the episode is truncated.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}

    def __init__(self, task: skua.Task | tuple[str | PathLike[str], str | PathLike[str]], *, delta: float = 1, discrete: bool = False,
                 epsilon: float = 0.001, reward: str = "goal", render_mode: str | None = None) -> None:
        super().__init__(render_mode)
        chosen("reward", reward, ["goal", "steps"])
        if isinstance(task, str | PathLike):
            raise skua.Error("the task must be a skua.Task, or the paths of a domain and a problem")
        self.task = task if isinstance(task, skua.Task) else skua.Task.from_files(*task)
        self._delta, self._reward = delta, reward
        self._first = skua.Simulator(self.task, delta=delta, discrete=discrete, epsilon=epsilon)
        self.actions = ["wait", *self._first.actions]
        self._places = {action: place for place, action in enumerate(self.actions)}
        self._durative = [action for action in self.actions[1:] if self._first.is_durative(action)]
        self.features = [*self._first.variables, *(f"time left to {action}" for action in self._durative), "time"]
        self.action_space = spaces.Discrete(len(self.actions))
        self.observation_space = spaces.Box(-LARGEST, LARGEST, (len(self.features),), np.float32)
        self._go_to(self._first.copy())

    def _go_to(self, simulator: skua.Simulator, has_failed: bool = False) -> None:
        self.simulator = simulator
        applicable = [] if has_failed else simulator.applicable()
        self._is_dead_end = (has_failed or not (applicable or self.task.has_time)) and not simulator.goal_reached
        self._mask = np.zeros(len(self.actions), np.int8)
        self._mask[[self._places[action] for action in applicable]] = 1
        self._mask[0] = self.task.has_time or self._is_dead_end

    def action_masks(self) -> NDArray[np.bool_]:
        return self._mask.astype(np.bool_)

    def _look(self) -> NDArray[np.float32]:
        state = self.simulator
        left = {str(step): step.time + (step.duration or 0) - state.time for step in state.running}
        numbers = np.concatenate([state.numbers(), [left.get(action, 0) for action in self._durative], [state.time]])
        observation: NDArray[np.float32] = np.clip(np.nan_to_num(numbers), -LARGEST, LARGEST).astype(np.float32)
        return observation

    def _info(self, failure: str = "") -> Info:
        return {"action_mask": self._mask.copy(), "goal_reached": self.simulator.goal_reached, "dead_end": self._is_dead_end, "failure": failure}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[NDArray[Any], Info]:
        super().reset(seed=seed)
        self._go_to(self._first.copy())
        return self._look(), self._info()

    def _take(self, action: str) -> None:
        if action == "wait":
            self.simulator.wait(self._delta)
        elif action in self._durative:
            shortest, longest = self.simulator.duration_bounds(action)
            self.simulator.apply(action, min(max(shortest, self._delta), longest))
        else:
            self.simulator.apply(action)

    def step(self, action: Any) -> Transition:
        place, failure = self.check_action(action), ""
        if self._mask[place] and not self._is_dead_end:
            try:
                self._take(self.actions[place])
                self._go_to(self.simulator)
            except skua.Error as error:
                failure = str(error)
                self._go_to(self.simulator, has_failed=place == 0)
        is_goal = self.simulator.goal_reached
        is_over = is_goal or (self._is_dead_end and self._reward == "goal")
        return self._look(), float(is_goal) if self._reward == "goal" else -1.0, is_over, False, self._info(failure)

    def render(self) -> Any:
        if not self.render_mode:
            return None
        state = self.simulator
        return "\n".join([f"Time {state.time:g}", *state.facts, *(f"{fluent} = {value:g}" for fluent, value in state.values.items())]) + "\n"
