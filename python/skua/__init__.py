"""A PDDL+ planner, and games to plan and learn in.

    task = skua.Task.from_files("domain.pddl", "problem.pddl")
    print(skua.solve(task, timeout=10))

`import skua.up` registers an engine with unified-planning, and `import skua.gym` environments with Gymnasium.
"""

from pathlib import Path

from skua import _native, _pickling, birds, iceblox  # noqa: F401  # _pickling registers Policy with pickle.
from skua._native import (
    Advice,
    Breakage,
    Changes,
    Closest,
    Domain,
    DomainBuilder,
    Due,
    Executive,
    Fit,
    Happening,
    Message,
    Notice,
    Ordering,
    Orderings,
    Parameter,
    Plan,
    Policy,
    PolicyRun,
    Report,
    Result,
    SavedProblem,
    SearchState,
    Shift,
    SimulatedWorld,
    Simulation,
    Simulator,
    Solution,
    Solver,
    Statistics,
    Step,
    Stop,
    Survival,
    Table,
    Task,
    Trace,
    Verdict,
    Wait,
    World,
    WorldResult,
    fit,
    jitter,
    orderings,
    parameters,
    simulate,
    solve,
    validate,
)
from skua.errors import Error, LimitReached

__version__: str = _native.version()
# After `pip install -e`, what was built is not beside this file.
_BUILT = Path(_native.__file__).parent

DOMAINS = _BUILT / "share" / "skua" / "domains"
"""The bundled PDDL+ tasks."""
LEVELS = _BUILT / "share" / "skua" / "levels"
"""The bundled levels."""

__all__ = [
    "Advice", "Breakage", "Changes", "Closest", "DOMAINS", "Domain", "DomainBuilder", "Due", "Error", "Executive",
    "Fit", "Happening", "LEVELS", "LimitReached", "Message", "Notice", "Ordering", "Orderings", "Parameter", "Plan",
    "Policy", "PolicyRun", "Report", "Result", "SavedProblem", "SearchState", "Shift", "SimulatedWorld", "Simulation",
    "Simulator", "Solution", "Solver", "Statistics", "Step", "Stop", "Survival", "Table", "Task", "Trace", "Verdict",
    "Wait", "World", "WorldResult", "birds", "fit", "iceblox", "jitter", "orderings", "parameters", "simulate", "solve",
    "validate",
]
