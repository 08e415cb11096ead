"""The engine: one-shot and anytime planning, and plan validation, all in this process."""

import queue
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from unified_planning.engines import AnytimeGuarantee, Engine, LogLevel, LogMessage, OptimalityGuarantee, PlanGenerationResult, ValidationResult
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines.mixins import AnytimePlannerMixin, OneshotPlannerMixin, PlanValidatorMixin
from unified_planning.model import Problem, ProblemKind
from unified_planning.model.problem_kind_versioning import LATEST_PROBLEM_KIND_VERSION
from unified_planning.plans import Plan, PlanKind

import skua
from skua.up import validation
from skua.up.model import Unsupported
from skua.up.solving import Heuristic, Solver

FEATURES = """
    ACTION_BASED SIMPLE_NUMERIC_PLANNING GENERAL_NUMERIC_PLANNING FLAT_TYPING HIERARCHICAL_TYPING
    CONTINUOUS_TIME TIMED_EFFECTS DURATION_INEQUALITIES SELF_OVERLAPPING PROCESSES EVENTS
    STATIC_FLUENTS_IN_DURATIONS FLUENTS_IN_DURATIONS INT_TYPE_DURATIONS REAL_TYPE_DURATIONS
    BOUNDED_TYPES INT_FLUENTS REAL_FLUENTS OBJECT_FLUENTS UNDEFINED_INITIAL_NUMERIC
    NEGATIVE_CONDITIONS DISJUNCTIVE_CONDITIONS EQUALITIES EXISTENTIAL_CONDITIONS UNIVERSAL_CONDITIONS
    CONDITIONAL_EFFECTS FORALL_EFFECTS INCREASE_EFFECTS DECREASE_EFFECTS
    INCREASE_CONTINUOUS_EFFECTS DECREASE_CONTINUOUS_EFFECTS NON_LINEAR_CONTINUOUS_EFFECTS
    STATIC_FLUENTS_IN_BOOLEAN_ASSIGNMENTS STATIC_FLUENTS_IN_NUMERIC_ASSIGNMENTS STATIC_FLUENTS_IN_OBJECT_ASSIGNMENTS
    FLUENTS_IN_BOOLEAN_ASSIGNMENTS FLUENTS_IN_NUMERIC_ASSIGNMENTS FLUENTS_IN_OBJECT_ASSIGNMENTS
    ACTIONS_COST FINAL_VALUE MAKESPAN PLAN_LENGTH OVERSUBSCRIPTION INT_NUMBERS_IN_OVERSUBSCRIPTION REAL_NUMBERS_IN_OVERSUBSCRIPTION
    STATIC_FLUENTS_IN_ACTIONS_COST FLUENTS_IN_ACTIONS_COST INT_NUMBERS_IN_ACTIONS_COST REAL_NUMBERS_IN_ACTIONS_COST
    TRAJECTORY_CONSTRAINTS STATE_INVARIANTS
""".split()


class SkuaEngine(Engine, OneshotPlannerMixin, AnytimePlannerMixin, PlanValidatorMixin):
    """Its parameters are the keywords of `skua.solve`, such as `params={"optimal": True}`."""

    def __init__(self, **options: Any) -> None:
        Engine.__init__(self)
        OneshotPlannerMixin.__init__(self)
        AnytimePlannerMixin.__init__(self)
        self._options = options

    @property
    def name(self) -> str:
        return "skua"

    @staticmethod
    def supported_kind() -> ProblemKind:
        return ProblemKind(FEATURES, version=LATEST_PROBLEM_KIND_VERSION)

    @staticmethod
    def supports(problem_kind: ProblemKind) -> bool:
        # A bound becomes a constraint, which a fluent without a value would break.
        if problem_kind.has_bounded_types() and problem_kind.has_undefined_initial_numeric():
            return False
        return bool(problem_kind <= SkuaEngine.supported_kind())

    @staticmethod
    def satisfies(optimality_guarantee: OptimalityGuarantee) -> bool:
        return bool(optimality_guarantee == OptimalityGuarantee.SATISFICING)

    @staticmethod
    def ensures(anytime_guarantee: AnytimeGuarantee) -> bool:
        return bool(anytime_guarantee == AnytimeGuarantee.INCREASING_QUALITY)

    @staticmethod
    def supports_plan(plan_kind: PlanKind) -> bool:
        return plan_kind in (PlanKind.SEQUENTIAL_PLAN, PlanKind.TIME_TRIGGERED_PLAN)

    def _check_kind(self, problem: Problem) -> None:
        """unified-planning only warns of an unsupported problem if the engine was asked for by name."""
        if not self.supports(kind := problem.kind):
            features = sorted(kind.features - set(FEATURES)) or ["BOUNDED_TYPES together with UNDEFINED_INITIAL_NUMERIC"]
            raise Unsupported(f"skua does not support {', '.join(features)}")

    def _run(self, problem: Problem, timeout: float | None, heuristic: Heuristic | None = None,
             on_better: Callable[[PlanGenerationResult], None] | None = None, **options: Any) -> PlanGenerationResult:
        try:
            self._check_kind(problem)
            if heuristic and any(fluent.type.is_user_type() for fluent in problem.fluents):
                warnings.warn("skua ignores a heuristic for a problem with object fluents", stacklevel=2)
                heuristic = None
            return Solver(problem, self._options | options | ({} if timeout is None else {"timeout": timeout}), heuristic, on_better).solve()
        except Unsupported as error:
            return PlanGenerationResult(Status.UNSUPPORTED_PROBLEM, None, self.name, log_messages=[LogMessage(LogLevel.ERROR, str(error))])

    def _solve(self, problem: Problem, heuristic: Heuristic | None = None, timeout: float | None = None, output_stream: IO[str] | None = None) -> PlanGenerationResult:
        return self._solve_with_params(problem, heuristic, timeout, output_stream)

    def _solve_with_params(self, problem: Problem, heuristic: Heuristic | None = None, timeout: float | None = None,
                           output_stream: IO[str] | None = None, warm_start_plan: Plan | None = None, **options: Any) -> PlanGenerationResult:
        if warm_start_plan is not None:
            warnings.warn("skua ignores a warm start", stacklevel=2)
        result = self._run(problem, timeout, heuristic, **options)
        if output_stream:
            print(result, file=output_stream)
        return result

    def _get_solutions(self, problem: Problem, timeout: float | None = None, output_stream: IO[str] | None = None) -> Iterator[PlanGenerationResult]:
        return self._get_solutions_with_params(problem, timeout, output_stream)

    def _get_solutions_with_params(self, problem: Problem, timeout: float | None = None, output_stream: IO[str] | None = None,
                                   warm_start_plan: Plan | None = None, **options: Any) -> Iterator[PlanGenerationResult]:
        if warm_start_plan is not None:
            warnings.warn("skua ignores a warm start", stacklevel=2)
        results: queue.SimpleQueue[PlanGenerationResult | None] = queue.SimpleQueue()
        stop, taken = skua.Stop(), threading.Semaphore(0)

        # unified-planning's environment is not safe on two threads, so the search waits while the caller has a result.
        def hand_over(result: PlanGenerationResult) -> None:
            results.put(result)
            taken.acquire()

        with ThreadPoolExecutor(1) as pool:
            search = pool.submit(self._run, problem, timeout, None, hand_over, anytime=True, stop=stop, **options)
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
            return validation.validate(problem, plan, {key: value for key, value in self._options.items() if key in ("delta", "discrete", "epsilon")})
        except Unsupported as error:
            return validation.unknown(str(error))
