"""One call of the planner: skua searches the translated task, and each plan is checked under unified-planning's rules before it is kept."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from unified_planning.engines import LogLevel, LogMessage, PlanGenerationResult
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.exceptions import UPUsageError
from unified_planning.model import FNode, Problem, State
from unified_planning.plans import Plan, SequentialPlan, TimeTriggeredPlan

import skua
from skua.up import model, plans, validation
from skua.up.execution import Execution, Step
from skua.up.scheduling import Scheduler
from skua.up.translation import Caution, Translation
from skua.up.validation import FINEST_EPSILON, USUAL_EPSILON

# How far a control value may be moved to a simpler one. Each is tried until the plan holds exactly.
CONTROL_TOLERANCES = [Fraction(1, 10**9), Fraction(2, 10**6), Fraction(1, 10**3), Fraction(0)]
LIMITS = {"timeout": Status.TIMEOUT, "memory": Status.MEMOUT}

Heuristic = Callable[[State], float | None]


class HeuristicState(State):
    """A state of the search, as a heuristic of unified-planning reads it."""

    def __init__(self, translation: Translation, state: skua.SearchState) -> None:
        self._translation = translation
        self._state = state

    def get_value(self, fluent: FNode) -> FNode:
        make, name = fluent.environment.expression_manager, self._translation.writer.expression(fluent, {})
        if fluent.type.is_bool_type():
            return make.Bool(self._state.holds(name))
        if math.isnan(value := self._state.value(name)):
            raise UPUsageError(f"{fluent} has no value")
        return make.Int(round(value)) if fluent.type.is_int_type() else make.Real(plans.simplest_fraction(value))


class Refused(Exception):
    """A plan of skua's is none under unified-planning's rules."""

    def __init__(self, text: str, near_ties: frozenset[FNode] = frozenset()) -> None:
        super().__init__(text)
        self.near_ties = near_ties


class Found(NamedTuple):
    source: skua.Result
    plan: Plan
    cost: Fraction | float
    """Lower is better."""


class Solver:
    """The options are the keywords of `skua.solve`. `on_better` gets each plan that is better than all before it.

    With an `old` plan, skua starts from that: it improves a valid one, and repairs any other.
    """

    def __init__(self, problem: Problem, options: dict[str, Any], heuristic: Heuristic | None = None,
                 on_better: Callable[[PlanGenerationResult], None] | None = None, old: Plan | None = None) -> None:
        self._problem, self._options, self._heuristic, self._on_better = problem, dict(options), heuristic, on_better
        self._old = old
        self._start = time.monotonic()
        self._timeout: float | None = self._options.pop("timeout", None)
        self._on_plan = self._options.pop("on_plan", None)
        wanted = self._options.pop("epsilon", None)
        self._may_refine = wanted is None and not problem.epsilon and model.is_temporal(problem)
        self._epsilon = max(problem.epsilon, FINEST_EPSILON) if problem.epsilon else USUAL_EPSILON if wanted is None else Fraction(str(wanted))
        if problem.discrete_time and model.is_temporal(problem):
            self._epsilon, self._may_refine = Fraction(math.ceil(self._epsilon)), False
        if not model.is_continuous(problem):
            self._options.pop("discrete", None)  # There is nothing to integrate, and it would drop epsilon.
        self._warnings: dict[str, None] = {}
        self._best: Found | None = None

    def solve(self) -> PlanGenerationResult:
        caution = Caution()
        while True:
            translation = self._translate(caution)
            try:
                result = self._search(translation, self._options)
            except Refused as refusal:
                if (stricter := self._stricter(translation, refusal)) is None:
                    return self._result(Status.UNSOLVABLE_INCOMPLETELY, f"skua's plan fails under the rules of unified-planning: {refusal}")
                caution = stricter
                continue
            if self._best or result.status not in ("unsolvable", "exhausted") or not self._may_refine:
                return self._conclude(translation, result)
            self._epsilon, self._may_refine = FINEST_EPSILON, False

    def _translate(self, caution: Caution) -> Translation:
        return Translation(self._problem, caution, self._problem.self_overlapping, self._epsilon)

    def _stricter(self, translation: Translation, refusal: Refused) -> Caution | None:
        caution = translation.caution
        if not refusal.near_ties <= caution.near_ties:
            return replace(caution, near_ties=caution.near_ties | refusal.near_ties)
        if translation.actions.has_chains and not caution.is_tight:
            return replace(caution, is_tight=True)
        if any(each.type.is_int_type() for each in translation.controls):
            return replace(caution, samples_integers=True)
        return None if caution.is_strict else replace(caution, is_strict=True)

    def _old_steps(self, translation: Translation, old: Plan) -> list[Step]:
        return plans.steps_of(old)

    def _search(self, translation: Translation, options: dict[str, Any]) -> skua.Result:
        """Raises Refused as soon as it is clear that the task is too free. A check takes time, so plans that nobody waits for are checked last."""
        unchecked: list[skua.Result] = []

        def on_plan(result: skua.Result) -> None:
            if self._on_plan:
                self._on_plan(result)
            if self._best and not self._on_better:
                unchecked.append(result)
            else:
                self._offer(translation, result)

        options = options | {"epsilon": float(translation.epsilon), "on_plan": on_plan}
        if self._old is not None:
            options["from_"] = plans.to_skua(translation, self._old_steps(translation, self._old), getattr(self._old, "end_time", None))
        if self._timeout is not None:
            options["timeout"] = max(0.0, self._timeout - (time.monotonic() - self._start))
        if heuristic := self._heuristic:
            options["heuristic"] = lambda state: math.inf if (estimate := heuristic(HeuristicState(translation, state))) is None else estimate
        self._warn(translation, [*translation.warnings, *(message.text for message in translation.task.warnings)])
        with translation.plain_errors():
            result = skua.solve(translation.task, **options)
        self._warn(translation, [message.text for message in result.warnings])
        for candidate in reversed([*unchecked, result] if result else unchecked):
            if self._offer(translation, candidate):
                break
        return result

    def _warn(self, translation: Translation, texts: list[str]) -> None:
        self._warnings |= dict.fromkeys(map(translation.writer.names.restore, texts))

    def _offer(self, translation: Translation, result: skua.Result) -> bool:
        """Keeps the plan if it is the best so far, and says whether it is valid."""
        if self._best and self._best.source.plan == result.plan:
            return True
        try:
            found = self._check(translation, result)
        except Refused:
            if not self._best:
                raise
            return False
        # Of two plans that unified-planning ranks alike, skua's later one ends sooner or is shorter.
        if not self._best or found.cost <= self._best.cost:
            is_better, self._best = not self._best or found.cost < self._best.cost, found
            if is_better and self._on_better:
                self._on_better(self._with_bound(self._result(Status.INTERMEDIATE), translation, result))
        return True

    def _check(self, translation: Translation, result: skua.Result) -> Found:
        refusals = []
        for tolerance in CONTROL_TOLERANCES[:None if translation.controls else 1]:
            try:
                return self._check_steps(translation, result, plans.from_skua(translation, result.plan, tolerance))
            except Refused as refusal:
                refusals.append(refusal)
        raise refusals[0]

    def _check_steps(self, translation: Translation, result: skua.Result, steps: list[Step]) -> Found:
        problem = self._problem
        value: Fraction | float | None = result.metric
        end_time = result.plan.end_time
        if translation.is_continuous:
            if result.goal_undone_at is not None:
                raise Refused(f"the timed effect at {result.goal_undone_at} undoes the goal")
            if plans.close_instants(problem, steps):
                raise Refused("two of its instants are closer than the problem's epsilon")
        elif translation.is_temporal:
            steps = self._schedule(translation, steps)
        if translation.is_temporal:
            plan = TimeTriggeredPlan([(step.start, step.instance, step.duration) for step in steps], problem.environment)
        else:
            plan = SequentialPlan([step.instance for step in steps], problem.environment)
        if not translation.is_continuous:
            execution = validation.execute(problem, plan)
            if execution.failure:
                raise Refused(execution.failure.text, frozenset(execution.state.near_ties))
            value = execution.metric_value(problem.quality_metrics[0]) if problem.quality_metrics else None
            end_time = float(execution.end_time) if translation.is_temporal else end_time
        # unified-planning's plans cannot end in a wait, so the end goes with the plan for skua's own validation.
        plan.end_time = end_time
        if not problem.quality_metrics:
            return Found(result, plan, max((step.end for step in steps), default=0))
        return Found(result, plan, math.inf if value is None else -value if result.maximised else value)

    def _schedule(self, translation: Translation, rough: list[Step], makers: Sequence[Callable[..., Scheduler]] = (Scheduler,)) -> list[Step]:
        rehearsal = Execution(self._problem, rough, is_sequential=False)
        settings = self._problem, rehearsal.happenings, self._epsilon, translation.epsilon, translation.caution.is_strict, bool(self._options.get("slack"))
        # A step that skua has left where the old plan had it stays there, if it can.
        old_starts = defaultdict(list)
        for step in self._old_steps(translation, self._old) if self._old is not None else []:
            old_starts[step.key()].append(step.start)
        kept = {step.instance: start for step in rough for start in old_starts[step.key()] if abs(start - step.start) < self._epsilon / 2}
        for make, starts in product(makers, [kept, {}] if kept else [{}]):
            scheduler: Scheduler = make(*settings, starts)
            if (steps := scheduler.schedule()) is not None:
                return steps
        raise Refused("no exact times keep its happenings far enough apart", frozenset(rehearsal.state.near_ties))

    def _can_prove(self, translation: Translation) -> bool:
        """With time, unified-planning has plans that PDDL has not: those in which happenings interfere at one instant."""
        is_whole = translation.caution == Caution() and not translation.warnings and not translation.controls
        return not translation.is_temporal and is_whole and model.compares_exactly(self._problem)

    def _with_bound(self, answer: PlanGenerationResult, translation: Translation, result: skua.Result) -> PlanGenerationResult:
        if self._best and self._best.source.metric == result.metric and self._problem.quality_metrics and self._can_prove(translation):
            answer.metrics |= {name: str(value) for name, value in (("bound", result.bound), ("gap", result.gap)) if value is not None}
        return answer

    def _conclude(self, translation: Translation, result: skua.Result) -> PlanGenerationResult:
        if self._best:
            is_best = result.optimal and bool(self._problem.quality_metrics) and self._best.source.metric == result.metric
            status = Status.SOLVED_OPTIMALLY if is_best and self._can_prove(translation) else Status.SOLVED_SATISFICING
            return self._with_bound(self._result(status, last=result), translation, result)
        text = translation.writer.names.restore(str(result))
        if result.status != "unsolvable":
            return self._result(LIMITS.get(result.status, Status.UNSOLVABLE_INCOMPLETELY), text)
        if self._can_prove(translation):
            return self._result(Status.UNSOLVABLE_PROVEN, text)
        return self._result(Status.UNSOLVABLE_INCOMPLETELY, f"{text.rstrip()}\nThat holds for the problem as PDDL, which may lack some of its plans.")

    def _result(self, status: Status, text: str = "", last: skua.Result | None = None) -> PlanGenerationResult:
        messages = [LogMessage(LogLevel.WARNING, warning) for warning in self._warnings] + ([LogMessage(LogLevel.INFO, text)] if text else [])
        if not self._best:
            return PlanGenerationResult(status, None, "skua", log_messages=messages)
        statistics = (last or self._best.source).statistics
        metrics = {"engine_internal_time": str(statistics.search_seconds), "expanded": str(statistics.expanded), "end_time": str(self._best.plan.end_time)}
        return PlanGenerationResult(status, self._best.plan, "skua", metrics, messages)
