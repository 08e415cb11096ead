"""The engine: one-shot and anytime planning, and plan validation, all in this process."""

import math
import queue
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from unified_planning.engines import (
    AnytimeGuarantee,
    Engine,
    FailedValidationReason,
    LogLevel,
    LogMessage,
    OptimalityGuarantee,
    PlanGenerationResult,
    ValidationResult,
    ValidationResultStatus,
)
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines.compilers.usertype_fluents_remover import UsertypeFluentsRemover
from unified_planning.engines.mixins import AnytimePlannerMixin, OneshotPlannerMixin, PlanValidatorMixin
from unified_planning.exceptions import UPException
from unified_planning.model import FNode, Problem, ProblemKind, State
from unified_planning.model.problem_kind_versioning import LATEST_PROBLEM_KIND_VERSION
from unified_planning.plans import Plan, PlanKind

import skua
from skua.up.translation import Translation, simplest_fraction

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

STATUSES = {
    "unsolvable": Status.UNSOLVABLE_PROVEN,
    "exhausted": Status.UNSOLVABLE_INCOMPLETELY,
    "interrupted": Status.UNSOLVABLE_INCOMPLETELY,
    "timeout": Status.TIMEOUT,
    "memory": Status.MEMOUT,
}

Heuristic = Callable[[State], float | None]


class HeuristicState(State):
    """A state of the search, as a heuristic of unified-planning reads it."""

    def __init__(self, translation: Translation, state: skua.SearchState) -> None:
        self._translation = translation
        self._state = state

    def get_value(self, fluent: FNode) -> FNode:
        make, name = fluent.environment.expression_manager, self._translation.write(fluent)
        if fluent.type.is_bool_type():
            return make.Bool(self._state.holds(name))
        value = self._state.value(name)
        return make.Int(round(value)) if fluent.type.is_int_type() else make.Real(simplest_fraction(value))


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
        if problem_kind.has_object_fluents() and not UsertypeFluentsRemover.supports(problem_kind):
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

    def _options_for(self, problem: Problem) -> dict[str, Any]:
        return self._options | ({} if problem.epsilon is None else {"epsilon": float(problem.epsilon)})

    def _without_plan(self, status: Status, message: str) -> PlanGenerationResult:
        return PlanGenerationResult(status, None, self.name, log_messages=[LogMessage(LogLevel.INFO, message)])

    def _result_of(self, translation: Translation, result: skua.Result, is_final: bool = True) -> PlanGenerationResult:
        # unified-planning lets actions interfere at one instant, which a proof under PDDL's rules leaves out.
        if result.status == "unsolvable" and translation.is_temporal:
            return self._without_plan(Status.UNSOLVABLE_INCOMPLETELY, str(result))
        if not result:
            return self._without_plan(STATUSES[result.status], str(result))
        if result.goal_undone_at is not None:
            return self._without_plan(Status.UNSOLVABLE_INCOMPLETELY, f"the timed effect at {result.goal_undone_at} undoes the goal of the only plan found")
        problem, plan = translation.original, translation.to_unified(result.plan)
        # skua keeps apart only what interferes, but a problem's own epsilon is between any two instants.
        if problem.epsilon is not None and translation.is_temporal and (plan.extract_epsilon(problem) or math.inf) < problem.epsilon:
            return self._without_plan(Status.UNSOLVABLE_INCOMPLETELY, "two instants of the plan found are closer than the problem's epsilon")
        status = Status.SOLVED_OPTIMALLY if result.optimal and problem.quality_metrics and not translation.is_temporal else Status.SOLVED_SATISFICING
        metrics = {"engine_internal_time": str(result.statistics.search_seconds), "expanded": str(result.statistics.expanded), "end_time": str(result.plan.end_time)}
        return PlanGenerationResult(status if is_final else Status.INTERMEDIATE, plan, self.name, metrics)

    def _run(self, problem: Problem, timeout: float | None, heuristic: Heuristic | None = None,
             on_result: Callable[[PlanGenerationResult], None] | None = None, **options: Any) -> PlanGenerationResult:
        start = time.monotonic()
        options = self._options_for(problem) | options
        try:
            translation = Translation(problem)
        except (UPException, NotImplementedError, skua.Error) as error:
            return self._without_plan(Status.UNSUPPORTED_PROBLEM, str(error))
        if timeout is not None:
            options["timeout"] = max(0.0, timeout - (time.monotonic() - start))
        if heuristic and translation.compiled:
            warnings.warn("skua ignores a heuristic for a problem with object fluents", stacklevel=2)
        elif heuristic:
            options["heuristic"] = lambda state: math.inf if (estimate := heuristic(HeuristicState(translation, state))) is None else estimate
        if on_result:
            options["on_plan"] = lambda better: on_result(self._result_of(translation, better, is_final=False))
        try:
            return self._result_of(translation, skua.solve(translation.task, **options))
        except skua.Error as error:
            if error.line == 0:
                raise
            return self._without_plan(Status.UNSUPPORTED_PROBLEM, str(error))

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
            if result.plan is not None:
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
        translation = Translation(problem)
        # Without an epsilon of its own, unified-planning lets happenings be as close as they like.
        options: dict[str, Any] = {"epsilon": 1e-6} | {key: value for key, value in self._options_for(problem).items() if key in ("delta", "discrete", "epsilon")}
        verdict = skua.validate(translation.task, translation.from_unified(plan), **options)
        if verdict:
            values = {metric: simplest_fraction(verdict.metric) for metric in problem.quality_metrics if verdict.metric is not None}
            return ValidationResult(ValidationResultStatus.VALID, self.name, [], values or None)
        messages = [LogMessage(LogLevel.INFO, str(verdict))]
        # PDDL forbids interference at one instant and unified-planning allows it, so skua cannot judge such a plan.
        if verdict.model_error or verdict.reason.startswith("two actions interfere"):
            return ValidationResult(ValidationResultStatus.UNKNOWN, self.name, messages)
        if verdict.failed_step is None:
            return ValidationResult(ValidationResultStatus.INVALID, self.name, messages, reason=FailedValidationReason.UNSATISFIED_GOALS)
        failed = translation.timed_instances(plan)[verdict.failed_step][1]
        return ValidationResult(ValidationResultStatus.INVALID, self.name, messages, reason=FailedValidationReason.INAPPLICABLE_ACTION, inapplicable_action=failed)
