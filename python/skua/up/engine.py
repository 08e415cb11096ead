"""The engine: one-shot and anytime planning, repair, replanning, simulation and validation, all in this process."""

import math
import queue
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import IO, Any

from unified_planning.engines import AnytimeGuarantee, Engine, LogLevel, LogMessage, OptimalityGuarantee, PlanGenerationResult, ValidationResult
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines.mixins import AnytimePlannerMixin, OneshotPlannerMixin, PlanRepairerMixin, PlanValidatorMixin, ReplannerMixin, SequentialSimulatorMixin
from unified_planning.exceptions import UPUsageError
from unified_planning.model import Action, FNode, Problem, ProblemKind, State
from unified_planning.model.problem_kind_versioning import LATEST_PROBLEM_KIND_VERSION
from unified_planning.model.scheduling import SchedulingProblem
from unified_planning.plans import Plan, PlanKind, Schedule

import skua
from skua.up import schedules, validation
from skua.up.model import Unsupported
from skua.up.parameters import check_sizes
from skua.up.pruning import without_needless_steps
from skua.up.simulator import Simulator
from skua.up.solving import Heuristic, Solver

FEATURES = """
    ACTION_BASED SCHEDULING SIMPLE_NUMERIC_PLANNING GENERAL_NUMERIC_PLANNING FLAT_TYPING HIERARCHICAL_TYPING
    CONTINUOUS_TIME DISCRETE_TIME TIMED_EFFECTS TIMED_GOALS DURATION_INEQUALITIES SELF_OVERLAPPING PROCESSES EVENTS
    INTERMEDIATE_CONDITIONS_AND_EFFECTS EXTERNAL_CONDITIONS_AND_EFFECTS
    BOOL_FLUENT_PARAMETERS BOUNDED_INT_FLUENT_PARAMETERS
    BOOL_ACTION_PARAMETERS BOUNDED_INT_ACTION_PARAMETERS UNBOUNDED_INT_ACTION_PARAMETERS REAL_ACTION_PARAMETERS
    STATIC_FLUENTS_IN_DURATIONS FLUENTS_IN_DURATIONS INT_TYPE_DURATIONS REAL_TYPE_DURATIONS
    BOUNDED_TYPES INT_FLUENTS REAL_FLUENTS OBJECT_FLUENTS UNDEFINED_INITIAL_NUMERIC UNDEFINED_INITIAL_SYMBOLIC
    NEGATIVE_CONDITIONS DISJUNCTIVE_CONDITIONS EQUALITIES EXISTENTIAL_CONDITIONS UNIVERSAL_CONDITIONS
    CONDITIONAL_EFFECTS FORALL_EFFECTS INCREASE_EFFECTS DECREASE_EFFECTS
    INCREASE_CONTINUOUS_EFFECTS DECREASE_CONTINUOUS_EFFECTS NON_LINEAR_CONTINUOUS_EFFECTS
    STATIC_FLUENTS_IN_BOOLEAN_ASSIGNMENTS STATIC_FLUENTS_IN_NUMERIC_ASSIGNMENTS STATIC_FLUENTS_IN_OBJECT_ASSIGNMENTS
    FLUENTS_IN_BOOLEAN_ASSIGNMENTS FLUENTS_IN_NUMERIC_ASSIGNMENTS FLUENTS_IN_OBJECT_ASSIGNMENTS
    ACTIONS_COST FINAL_VALUE MAKESPAN PLAN_LENGTH OVERSUBSCRIPTION TEMPORAL_OVERSUBSCRIPTION INT_NUMBERS_IN_OVERSUBSCRIPTION REAL_NUMBERS_IN_OVERSUBSCRIPTION
    STATIC_FLUENTS_IN_ACTIONS_COST FLUENTS_IN_ACTIONS_COST INT_NUMBERS_IN_ACTIONS_COST REAL_NUMBERS_IN_ACTIONS_COST
    TRAJECTORY_CONSTRAINTS STATE_INVARIANTS
""".split()
# A bound becomes a constraint, which a fluent without a value would break. And plans with continuous change keep skua's own times.
CLASHES = [("BOUNDED_TYPES", "UNDEFINED_INITIAL_NUMERIC"),
           *(("DISCRETE_TIME", other) for other in ("PROCESSES", "EVENTS", "INCREASE_CONTINUOUS_EFFECTS", "DECREASE_CONTINUOUS_EFFECTS"))]


def _unsupported_in(kind: ProblemKind) -> list[str]:
    clashes = [" together with ".join(pair) for pair in CLASHES if kind.features.issuperset(pair)]
    return clashes if kind <= SkuaEngine.supported_kind() else sorted(kind.features - set(FEATURES))


class SkuaEngine(Engine, OneshotPlannerMixin, AnytimePlannerMixin, PlanValidatorMixin, PlanRepairerMixin, ReplannerMixin, SequentialSimulatorMixin):
    """Its parameters are the keywords of `skua.solve`, such as `params={"optimal": True}`.

    unified-planning gives a name to one class, so this has every mode. As a replanner or a simulator it is given a `problem`, of which it keeps a copy.
    """

    def __init__(self, problem: Problem | None = None, error_on_failed_checks: bool = True, **options: Any) -> None:
        Engine.__init__(self)
        OneshotPlannerMixin.__init__(self)
        AnytimePlannerMixin.__init__(self)
        self._problem: Problem | None = None
        if problem is not None:
            ReplannerMixin.__init__(self, problem, error_on_failed_checks)
        self._options = options
        self._time_options = {key: value for key, value in options.items() if key in ("delta", "discrete", "epsilon")}
        self._last_plan: Plan | None = None
        self._has_fewer_goals = False

    @property
    def name(self) -> str:
        return "skua"

    @staticmethod
    def supported_kind() -> ProblemKind:
        return ProblemKind(FEATURES, version=LATEST_PROBLEM_KIND_VERSION)

    @staticmethod
    def supports(problem_kind: ProblemKind) -> bool:
        return not _unsupported_in(problem_kind)

    @staticmethod
    def satisfies(optimality_guarantee: OptimalityGuarantee) -> bool:
        return bool(optimality_guarantee == OptimalityGuarantee.SATISFICING)

    @staticmethod
    def ensures(anytime_guarantee: AnytimeGuarantee) -> bool:
        return bool(anytime_guarantee == AnytimeGuarantee.INCREASING_QUALITY)

    @staticmethod
    def supports_plan(plan_kind: PlanKind) -> bool:
        return plan_kind in (PlanKind.SEQUENTIAL_PLAN, PlanKind.TIME_TRIGGERED_PLAN, PlanKind.SCHEDULE)

    def _check_kind(self, problem: Problem) -> None:
        """unified-planning only warns of an unsupported problem if the engine was asked for by name."""
        if features := _unsupported_in(problem.kind):
            raise Unsupported(f"skua does not support {', '.join(features)}")
        check_sizes(problem)

    def _check_plan(self, problem: Problem, plan: Plan) -> None:
        if not self.supports_plan(plan.kind) or isinstance(problem, SchedulingProblem) != isinstance(plan, Schedule):
            raise UPUsageError(f"skua cannot take a {type(plan).__name__} for a {type(problem).__name__}")

    def _run(self, problem: Problem, timeout: float | None, heuristic: Heuristic | None = None, old: Plan | None = None,
             on_better: Callable[[PlanGenerationResult], None] | None = None, **options: Any) -> PlanGenerationResult:
        try:
            self._check_kind(problem)
            if heuristic and (isinstance(problem, SchedulingProblem) or any(fluent.type.is_user_type() for fluent in problem.fluents)):
                warnings.warn("skua ignores a heuristic for a scheduling problem, or one with object fluents", stacklevel=2)
                heuristic = None
            if old is not None:
                self._check_plan(problem, old)
            options = self._options | options | ({} if timeout is None else {"timeout": timeout})
            if isinstance(problem, SchedulingProblem):
                return schedules.ScheduleSolver(problem, options, on_better, old).solve()
            return Solver(problem, options, heuristic, on_better, old).solve()
        except Unsupported as error:
            return PlanGenerationResult(Status.UNSUPPORTED_PROBLEM, None, self.name, log_messages=[LogMessage(LogLevel.ERROR, str(error))])

    def _solve(self, problem: Problem, heuristic: Heuristic | None = None, timeout: float | None = None, output_stream: IO[str] | None = None) -> PlanGenerationResult:
        return self._solve_with_params(problem, heuristic, timeout, output_stream)

    def _solve_with_params(self, problem: Problem, heuristic: Heuristic | None = None, timeout: float | None = None,
                           output_stream: IO[str] | None = None, warm_start_plan: Plan | None = None, **options: Any) -> PlanGenerationResult:
        result = self._run(problem, timeout, heuristic, warm_start_plan, **options)
        if output_stream:
            print(result, file=output_stream)
        return result

    def _get_solutions(self, problem: Problem, timeout: float | None = None, output_stream: IO[str] | None = None) -> Iterator[PlanGenerationResult]:
        return self._get_solutions_with_params(problem, timeout, output_stream)

    def _get_solutions_with_params(self, problem: Problem, timeout: float | None = None, output_stream: IO[str] | None = None,
                                   warm_start_plan: Plan | None = None, **options: Any) -> Iterator[PlanGenerationResult]:
        results: queue.SimpleQueue[PlanGenerationResult | None] = queue.SimpleQueue()
        stop, taken = skua.Stop(), threading.Semaphore(0)

        # unified-planning's environment is not safe on two threads, so the search waits while the caller has a result.
        def hand_over(result: PlanGenerationResult) -> None:
            results.put(result)
            taken.acquire()

        with ThreadPoolExecutor(1) as pool:
            search = pool.submit(self._run, problem, timeout, None, warm_start_plan, hand_over, anytime=True, stop=stop, **options)
            search.add_done_callback(lambda _: results.put(None))
            try:
                while (result := results.get()) is not None:
                    if output_stream:
                        print(result, file=output_stream)
                    yield result
                    taken.release()
            finally:
                stop.request()
                taken.release(2**20)
        yield search.result()

    def _validate(self, problem: Problem, plan: Plan) -> ValidationResult:
        try:
            self._check_kind(problem)
            self._check_plan(problem, plan)
            if isinstance(problem, SchedulingProblem):
                return schedules.validate(problem, plan)
            return validation.validate(problem, plan, self._time_options)
        except Unsupported as error:
            return validation.unknown(str(error))

    def _repair(self, problem: Problem, plan: Plan) -> PlanGenerationResult:
        return self._keep(problem, plan) or self._run(problem, None, old=plan)

    def _keep(self, problem: Problem, plan: Plan) -> PlanGenerationResult | None:
        """A plan that holds stays as it is, unless the parameters ask for a better one."""
        if any(self._options.get(aim) for aim in ("optimal", "anytime", "gap", "slack")):
            return None
        try:
            verdict = self._validate(problem, plan)
        except UPUsageError:  # One of its actions has no cost.
            return None
        return PlanGenerationResult(Status.SOLVED_SATISFICING, plan, self.name) if verdict and not verdict.log_messages else None

    @property
    def _own_problem(self) -> Problem:
        if self._problem is None:
            raise UPUsageError("this engine was made without a problem; get it from Replanner or SequentialSimulator")
        return self._problem

    def _editable(self) -> Problem:
        if not isinstance(self._own_problem, Problem):
            raise UPUsageError(f"a {type(self._problem).__name__} has no goals or actions")
        self.__dict__.pop("_simulator", None)
        return self._own_problem

    def _complain(self, text: str) -> None:
        if not self.skip_checks:
            if self.error_on_failed_checks:
                raise UPUsageError(text)
            warnings.warn(text, stacklevel=4)

    def _resolve(self, timeout: float | None = None, output_stream: IO[str] | None = None) -> PlanGenerationResult:
        start, old = time.monotonic(), self._last_plan
        result = (old is not None and self._keep(self._own_problem, old)) or self._run(self._own_problem, timeout, old=old)
        if old is not None and result.plan is not None and self._has_fewer_goals:
            result.plan = without_needless_steps(self._own_problem, result.plan, self._time_options, math.inf if timeout is None else start + timeout)
        if result.plan is not None:
            self._last_plan, self._has_fewer_goals = result.plan, False
        if output_stream:
            print(result, file=output_stream)
        return result

    def _update_initial_value(self, fluent: Any, value: Any) -> None:
        self.__dict__.pop("_simulator", None)
        self._own_problem.set_initial_value(fluent, value)

    def _add_goal(self, goal: Any) -> None:
        self._editable().add_goal(goal)

    def _remove_goal(self, goal: Any) -> None:
        problem = self._editable()
        (removed,), goals = problem.environment.expression_manager.auto_promote(goal), list(problem.goals)
        if removed not in goals:
            self._complain(f"the problem has no goal {removed}")
            return
        problem.clear_goals()
        for each in goals:
            if each != removed:
                problem.add_goal(each)
        self._has_fewer_goals = True

    def _add_action(self, action: Action) -> None:
        self._editable().add_action(action)

    def _remove_action(self, name: str) -> None:
        problem = self._editable()
        if not problem.has_action(name):
            self._complain(f"the problem has no action {name}")
            return
        kept = [action for action in problem.actions if action.name != name]
        problem.clear_actions()
        problem.add_actions(kept)

    @cached_property
    def _simulator(self) -> Simulator:
        return Simulator(self._own_problem)

    def _get_initial_state(self) -> State:
        return self._simulator.initial_state()

    def _is_applicable(self, state: State, action: Action, parameters: tuple[FNode, ...]) -> bool:
        return self._simulator.changes(state, action, parameters) is not None

    def _apply(self, state: State, action: Action, parameters: tuple[FNode, ...]) -> State | None:
        return self._simulator.successor(state, action, parameters)

    def _get_applicable_actions(self, state: State) -> Iterator[tuple[Action, tuple[FNode, ...]]]:
        return self._simulator.applicable(state)

    def _is_goal(self, state: State) -> bool:
        return self._simulator.is_goal(state)
