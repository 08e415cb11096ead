"""Steps through a problem without time, in exact arithmetic. It grounds nothing in advance, and its states are unified-planning's own."""

from collections.abc import Iterator, Sequence
from copy import copy
from fractions import Fraction
from itertools import product

from unified_planning.exceptions import UPProblemDefinitionError, UPUsageError
from unified_planning.model import Action, FNode, Parameter, Problem, State, UPState
from unified_planning.plans import ActionInstance

from skua.up import model
from skua.up.execution import Happening, Step, Transition
from skua.up.parameters import signature_of, values_of
from skua.up.state import Binding, ExactState, Key, NoValue, Value, constant_of, text_of, value_of
from skua.up.timing import Point


class StateView(ExactState):
    """Reads a state of unified-planning, under the values that have been written since."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self._fluents = {fluent.name: fluent for fluent in problem.fluents}
        self._nodes: dict[Key, FNode] = {}
        self._state: State = UPState(problem.explicit_initial_values, problem)
        self.values = {}

    def of(self, state: State) -> "StateView":
        view = copy(self)
        view._state, view.values, view.reads, view.near_ties = state, {}, set(), set()
        return view

    def node(self, key: Key) -> FNode:
        if (node := self._nodes.get(key)) is None:
            node = self._nodes[key] = self._fluents[key[0]](*(constant_of(self.problem, argument) for argument in key[1:]))
        return node

    def __getitem__(self, key: Key) -> Value:
        if key in self.values:
            return self.values[key]
        try:
            return value_of(self._state.get_value(self.node(key)))
        except UPUsageError as error:
            raise NoValue(f"{text_of(key)} has no value") from error

    def holds(self, conditions: Sequence[FNode], binding: Binding) -> bool:
        try:
            return all(self.value(condition, binding) for condition in conditions)
        except NoValue:
            return False


class Simulator:
    def __init__(self, problem: Problem) -> None:
        if not isinstance(problem, Problem) or model.is_temporal(problem):
            raise UPUsageError("a sequential simulator cannot wait, so it takes no problem with time; skua.Simulator does")
        if any(action.simulated_effect for action in problem.actions):
            raise UPUsageError("skua does not support SIMULATED_EFFECTS")
        self._problem, self._view = problem, StateView(problem)
        self._actions = {action.name: action for action in problem.actions}
        self._invariants = problem.state_invariants
        self._bounds = {fluent.name: fluent.type for fluent in problem.fluents if model.is_bounded(fluent.type)}
        self._joins: dict[str, tuple[list[Parameter], list[Sequence[Value]], list[list[FNode]]]] = {}

    def initial_state(self) -> State:
        problem = self._problem
        state = UPState(problem.explicit_initial_values, problem)
        view = self._view.of(state)
        bounded = (fluent for fluent in problem.fluents if fluent.name in self._bounds)
        keys = [(fluent.name, *values) for fluent in bounded for values in product(*(view.domain(each.type) for each in fluent.signature))]
        if not self._is_allowed(view, keys):
            raise UPProblemDefinitionError("the initial state breaks an invariant or a bound")
        return state

    def is_goal(self, state: State) -> bool:
        return self._view.of(state).holds(self._problem.goals, {})

    def successor(self, state: State, action: Action, parameters: Sequence[FNode]) -> State | None:
        if (changes := self.changes(state, action, parameters)) is None:
            return None
        if not isinstance(state, UPState):
            raise UPUsageError(f"the simulator needs a UPState, and was given a {type(state).__name__}")
        return state.make_child({self._view.node(key): constant_of(self._problem, value) for key, value in changes.items()})

    def changes(self, state: State, action: Action, parameters: Sequence[FNode]) -> dict[Key, Value] | None:
        """None if the step is not applicable."""
        if (known := self._actions.get(action.name)) is not action and known != action:
            raise UPUsageError(f"the problem has no such action as {action.name}")
        step, view = Step(Fraction(0), ActionInstance(action, parameters), None), self._view.of(state)
        if not view.holds(action.preconditions, step.binding()):
            return None
        transition = Transition(view, is_sequential=True)
        transition.change([Happening(step.start, step, Point(step.start, effects=action.effects))])
        return view.values if not transition.failure and self._is_allowed(view, list(view.values)) else None

    def _is_allowed(self, view: StateView, keys: Sequence[Key]) -> bool:
        try:
            return all(model.is_within(view[key], self._bounds[key[0]]) for key in keys if key[0] in self._bounds) and view.holds(self._invariants, {})
        except NoValue:
            return False

    def applicable(self, state: State) -> Iterator[tuple[Action, tuple[FNode, ...]]]:
        view = self._view.of(state)
        for action in self._problem.actions:
            for binding in self._matches(view, *self._join(action), {}):
                parameters = tuple(constant_of(self._problem, binding[each]) for each in action.parameters)
                if self.changes(state, action, parameters) is not None:
                    yield action, parameters

    def _join(self, action: Action) -> tuple[list[Parameter], list[Sequence[Value]], list[list[FNode]]]:
        """The parameters and their values; and for each number of parameters, the conditions that need just so many."""
        if action.name not in self._joins:
            signature, parameters = signature_of(action, samples_integers=False), list(action.parameters)
            kinds = {each: each.type if values_of(each.type) and each not in signature.listed else signature.listed.get(each) for each in parameters}
            if signature.is_sampled or None in kinds.values():
                raise UPUsageError(f"the steps of {action.name} cannot be listed, since a parameter has too many values; ask is_applicable about one")
            tests: list[list[FNode]] = [[] for _ in range(len(parameters) + 1)]
            for condition in (part for each in action.preconditions for part in (model.operands_of(each) if each.is_and() else [each])):
                tests[max((parameters.index(each) + 1 for each in model.parameters_in(condition)), default=0)].append(condition)
            self._joins[action.name] = parameters, [self._view.domain(kinds[each]) for each in parameters], tests
        return self._joins[action.name]

    def _matches(self, view: StateView, parameters: list[Parameter], domains: list[Sequence[Value]], tests: list[list[FNode]], binding: Binding) -> Iterator[Binding]:
        depth = len(binding)
        if not view.holds(tests[depth], binding):
            return
        if depth == len(parameters):
            yield binding
            return
        for value in domains[depth]:
            yield from self._matches(view, parameters, domains, tests, {**binding, parameters[depth]: value})
