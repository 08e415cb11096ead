"""Exact times for the activities of a scheduling problem, from the rough times of a plan that may lack some of its constraints."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple

import networkx
from unified_planning.model import Timepoint
from unified_planning.plans import ActionInstance

from skua.up.activities import Activities
from skua.up.constraints import Junction, Lag, Rule, Times, holds
from skua.up.execution import Happening
from skua.up.resources import START, Resources
from skua.up.scheduling import ZERO, Choice, Precedence, Scheduler
from skua.up.state import Binding, Key, NoValue


class Use(NamedTuple):
    """Of a resource, by an activity or an outage. Each of its ends is a happening and a delay."""

    start: tuple[Happening, Fraction]
    end: tuple[Happening, Fraction]
    amount: Fraction


@dataclass
class Timetable(Scheduler):
    """With `reorders`, the users of a resource need not keep their order. Wherever too many meet, one is put after another.

    Of the ways to mend a fault, it tries first those that the rough times are nearest to. With `by_clusters` it prefers above all
    one order of the groups that maximal lags tie together, since two groups that are interleaved may leave each other no room.
    """

    activities: Activities = field(kw_only=True)
    resources: Resources = field(kw_only=True)
    binding: Binding = field(kw_only=True)
    reorders: bool = field(kw_only=True)
    by_clusters: bool = field(kw_only=True)

    def _own_times(self) -> Iterator[Precedence]:
        yield from super()._own_times()
        owners = {self.activities.actions[each.name].name: each for each in self.activities.source.activities}
        self._points: dict[Timepoint | None, Happening] = {None: self._origin}
        for each in self.happenings:
            if each.step:
                activity = owners[each.step.instance.action.name]
                self._points |= {point: each for point, offset in ((activity.start, 0), (activity.end, each.step.duration)) if each.point.offset == offset}
        self._uses = self._list_uses() if self.reorders else {}
        self._places = self._order_clusters() if self.by_clusters else {}
        self._alternatives = Junction(True, [rule for rule in self.activities.rules if not isinstance(rule, Lag)])
        yield from (self._precedence(rule) for rule in self.activities.rules if isinstance(rule, Lag))

    def _list_uses(self) -> dict[Key, tuple[Fraction, list[Use]]]:
        """Each resource with its capacity."""
        state, uses, capacities = self.activities.initial, defaultdict(list), {}
        peaks = {state.key(resource, {}): peak for resource, peak in self.resources.peaks.items()}
        for activity in self.activities.source.activities:
            for timing, effect in self.activities.courses[activity.name].effects:
                if timing == START and effect.fluent.fluent().name in self.resources.names:
                    try:
                        key, amount = state.key(effect.fluent, self.binding), state.value(effect.value, self.binding)
                        capacities[key] = peaks.get(key, state[key]) - effect.fluent.type.lower_bound
                    except NoValue:  # The check of the schedule will say so.
                        continue
                    uses[key].append(Use((self._points[activity.start], ZERO), (self._points[activity.end], ZERO), amount))
        for outage in self.resources.outages:
            uses[state.key(outage.resource, {})].append(Use((self._origin, outage.start), (self._origin, outage.end), outage.amount))
        return {key: (capacity, uses[key]) for key, capacity in capacities.items()}

    def _order_clusters(self) -> dict[ActionInstance | None, int]:
        lags = [(self._points[rule.earlier].instance, self._points[rule.later].instance) for rule in self.activities.rules if isinstance(rule, Lag) and rule.earlier and rule.later]
        graph = networkx.DiGraph()
        graph.add_nodes_from(self._starts)
        graph.add_edges_from(lags)
        clusters = networkx.condensation(graph)
        members = dict(clusters.nodes(data="members"))
        order = networkx.lexicographical_topological_sort(clusters, key=lambda cluster: min(self._starts[each].time for each in members[cluster]))
        return {each: place for place, cluster in enumerate(order) for each in members[cluster]}

    def _keeps_order(self, key: Key) -> bool:
        return not self.reorders or key[0] not in self.resources.names or key[0] in self.resources.read

    def _precedence(self, lag: Lag) -> Precedence:
        return self._points[lag.earlier], self._points[lag.later], lag.least(self.problem.discrete_time, self.epsilon)

    def _open_choice(self, times: dict[Happening, Fraction]) -> Choice | None:
        at = {**times, self._origin: ZERO}
        lags = self._remedies(self._alternatives, lambda point: at[self._points[point]])
        if (options := self._overload(at) if lags is None else list(map(self._precedence, lags))) is None:
            return super()._open_choice(times)

        def rank(option: Precedence) -> tuple[bool, Fraction, Fraction]:
            earlier, later, gap = option
            is_backwards = self._places.get(earlier.instance, -1) > self._places.get(later.instance, len(self._places))
            return is_backwards, max(earlier.time + gap - later.time, ZERO), at[earlier] + gap - at[later]

        return [[option] for option in sorted(options, key=rank)]

    def _remedies(self, rule: Rule, times: Times) -> list[Lag] | None:
        """None if the rule holds. Otherwise some lags that fail, one of which it needs."""
        if not isinstance(rule, Junction):
            return None if holds(rule, times, self.activities.initial, self.binding) else [rule] if isinstance(rule, Lag) else []
        options = [lags for part in rule.parts if (lags := self._remedies(part, times)) is not None]
        if rule.needs_all:
            return min(options, key=len, default=None)
        return [lag for lags in options for lag in lags] if len(options) == len(rule.parts) else None

    def _overload(self, at: dict[Happening, Fraction]) -> list[Precedence] | None:
        """The ways to part two of the uses that first overload a resource."""
        first: tuple[Fraction, list[Use]] | None = None
        for capacity, uses in self._uses.values():
            running: list[tuple[Fraction, Use]] = []
            for start, use in sorted(((at[use.start[0]] + use.start[1], use) for use in uses), key=lambda timed: timed[0]):
                if first and start >= first[0]:
                    break
                running = [(end, each) for end, each in [*running, (at[use.end[0]] + use.end[1], use)] if end > start]
                if sum(each.amount for _, each in running) > capacity:
                    first = start, [each for _, each in running]
        if first is None:
            return None
        return [(one.end[0], other.start[0], one.end[1] - other.start[1]) for one, other in permutations(first[1], 2)]
