"""Any schedule that obeys the orderings of a plan is valid."""

import os
import pickle
import random

import numpy as np
import pytest
from conftest import bundled

import skua

EFFORT = int(os.environ.get("SKUA_TEST_EFFORT", "1"))
FACTS, FLUENTS = [f"(p{i})" for i in range(7)], [f"(x{i})" for i in range(4)]


def distances(plan, orderings):
    """The most that each time may exceed another by. The plan's end follows the steps, and time 0 is last."""
    each = [*orderings.steps, orderings.end]
    durations = [step.duration or 0 for step in plan] + [0]
    most = np.full((len(each) + 1,) * 2, np.inf)
    np.fill_diagonal(most, 0)

    def limit(first, second, low, high):
        most[second, first] = min(most[second, first], -low)
        most[first, second] = min(most[first, second], np.inf if high is None else high)

    for place, ordering in enumerate(each):
        limit(-1, place, ordering.earliest, ordering.latest)
        for waits, own in ((ordering.waits_for, 0), (ordering.end_waits_for, durations[place])):
            for wait in waits:
                offset = (wait.time if wait.step is None else durations[wait.step] * (wait.point == "end")) - own
                limit(-1 if wait.step is None else wait.step, place, offset + wait.gap, None if wait.most_gap is None else offset + wait.most_gap)
    for middle in range(len(most)):
        most = np.round(np.minimum(most, most[:, [middle]] + most[[middle]]), 9)
    return most


def random_schedule(plan, most, chooser):
    """Each time goes to a limit, to between its limits, or onto a happening that is already placed."""
    low, high, times = -most[:, -1], most[-1].copy(), {}
    taken = [0]
    for place in chooser.sample(range(len(plan) + 1), len(plan) + 1):
        duration = 0 if place == len(plan) else plan.steps[place].duration or 0
        last = min(high[place], low[place] + chooser.choice([0.002, 1, 20]))
        wish = chooser.choice([low[place], last, chooser.uniform(low[place], last), chooser.choice(taken) - chooser.choice([0, duration])])
        times[place] = time = round(float(max(low[place], min(wish, high[place]))), 9)
        taken += [time, time + duration]
        low, high = np.maximum(low, time - most[:, place]), np.minimum(high, time + most[place])
    steps = [skua.Step(times[i], step.action, step.arguments, step.duration, step.controls) for i, step in enumerate(plan)]
    return skua.Plan(steps, times[len(plan)])


def check_orderings(task, plan, trials, **options):
    """Returns the share of the steps that may move against the first."""
    orderings = skua.orderings(task, plan, **options)
    most = distances(plan, orderings)
    written = np.array([*(step.time for step in plan), plan.end_time, 0])
    assert (written[None] - written[:, None] <= most + 1e-8).all()
    assert [each.earliest for each in orderings.steps] == pytest.approx(-most[:-2, -1], abs=1e-8)
    assert [np.inf if each.latest is None else each.latest for each in orderings.steps] == pytest.approx(most[-1, :-2], abs=1e-8)
    chooser = random.Random(0)
    for _ in range(trials):
        schedule = random_schedule(plan, most, chooser)
        verdict = skua.validate(task, schedule)
        assert verdict, f"{verdict}\n{task.domain_text}{task.problem_text}{plan}\n{schedule}"
    return np.mean((most + most.T)[0, 1:-2] > 1e-6)


class RandomModel:
    def __init__(self, seed, kind):
        self.chooser = random.Random(seed)
        self.has_numbers, self.flows, self.has_rules = kind != "temporal", kind in ("continuous", "hybrid"), kind == "hybrid"
        pick = self.chooser.choice
        operators = [f"(:action a{i} :precondition {self.condition()} :effect {self.effect()})" for i in range(3)]
        operators += [self.durative(i) for i in range(5)]
        operators += ["(:process tick :precondition (and) :effect (increase (clock) (* #t 2)))"] * self.flows
        for i in range(pick([1, 2]) * self.has_rules):
            fact, fluent = pick(FACTS), pick(FLUENTS)
            operators += [f"(:process r{i} :precondition (and {pick(FACTS)} {self.condition()}) :effect {self.flow()})",
                          f"(:event e{i} :precondition (and {fact} (>= {fluent} {pick([4, 9])})) :effect (and (not {fact}) {pick(['', pick(FLUENTS).join(['(assign ', ' 0)'])])}))"]
        self.domain = f"(define (domain d) (:predicates {' '.join(FACTS)} (either)) (:functions (clock) {' '.join(FLUENTS)}) (:derived (either) (or (p0) (p1))) {' '.join(operators)})"
        timed = [f"(at {time} {self.literal()})" for time in self.chooser.sample(range(1, 30), pick([0, 1, 3]))]
        self.init = " ".join(["(= (clock) 1)", *self.chooser.sample(FACTS, 4), *(f"(= {fluent} {pick(range(4))})" for fluent in FLUENTS), *timed])
        one, other = self.atom(), self.atom()
        self.constraint = pick(["(and)"] * 8 + [f"(always (or {one} {other}))", f"(within 8 {one})", f"(at-most-once {one})", f"(hold-during 2 6 {one})",
                                                f"(hold-after 9 {one})", f"(sometime-before {one} {other})", f"(always-within 4 {one} {other})"])

    def literal(self):
        return self.chooser.choice(["{}", "(not {})"]).format(self.chooser.choice(FACTS))

    def atom(self):
        pick = self.chooser.choice
        if self.flows and self.chooser.random() < 0.1:
            return pick(["(<= (clock) 25)", "(> (* 3 (clock)) 15)", "(not (>= (- 10 (/ (clock) 2)) 7))", "(> 30 (+ (clock) 1))", "(< (clock) (* 9 (x0)))"])
        if self.has_numbers and self.chooser.random() < 0.5:
            return f"({pick(['<=', '>='])} {pick([pick(FLUENTS)] * 3 + ['(- (x0) (x1))'])} {pick([0.3, 2.3, 5.3])})"
        return pick([self.literal()] * 6 + ["(either)"])

    def condition(self):
        return self.chooser.choice(["(and)", "(and)", self.atom(), self.atom(), f"(or {self.atom()} {self.atom()})"])

    def effect(self):
        pick = self.chooser.choice
        update = f"({pick(['increase', 'increase', 'decrease', 'assign'])} {pick(FLUENTS)} {pick([1, 2, 3, pick(FLUENTS)])})"
        plain = update if self.has_numbers and self.chooser.random() < 0.5 else self.literal()
        return pick([plain] * 4 + ["(and)", f"(when {self.atom()} {plain})"])

    def flow(self):
        pick = self.chooser.choice
        return f"({pick(['increase', 'increase', 'decrease'])} {pick(FLUENTS)} (* #t {pick([1, 0.5, f'(* 0.1 {pick(FLUENTS)})'])}))"

    def durative(self, number):
        pick = self.chooser.choice
        more = pick(["", "", self.flow() * self.flows, self.flow() * self.flows, f"(when ({pick(['at start', 'over all'])} {self.atom()}) (at end {self.literal()}))"])
        return f"""(:durative-action d{number} :duration (= ?duration {pick([0, 1, 2, 2, 3, 5])})
          :condition (and (at start {self.condition()}) (over all {self.condition()}) (at end {pick([self.condition(), '(and)'])}))
          :effect (and (at start {self.effect()}) (at end {self.effect()}) {more}))"""

    def task(self, goal):
        return skua.Task.from_text(self.domain, f"(define (problem p) (:domain d) (:init {self.init}) (:goal (and {goal})) (:constraints {self.constraint}))")

    def walk(self):
        """A plan of random steps, and a task whose goal is some of what then holds."""
        state = skua.Simulator(self.task(""))
        for _ in range(12):
            trial = state.copy()
            try:
                trial.wait(self.chooser.choice([0, 0, 0.001, 1, 1, 2.5]))
                trial.apply(self.chooser.choice(trial.applicable() or ["(a0)"]))
                trial.copy().wait(5)
            except skua.Error:
                continue
            state = trial
        state.wait(self.chooser.choice([0, 1, 5]) if not state.running else 5)
        parts = [fact if state.holds(fact) else f"(not {fact})" for fact in FACTS]
        parts += [f"(< (abs (- {fluent} {state.value(fluent):.3f})) 0.25)" for fluent in FLUENTS]
        return self.task(" ".join(self.chooser.sample(parts, 3))), state.plan


@pytest.mark.parametrize("kind", ["temporal", "numeric", "continuous", "hybrid"])
def test_schedules_that_obey_the_orderings_of_random_plans_are_valid(kind):
    freedoms = []
    for seed in range(30 * EFFORT):
        try:
            task, plan = RandomModel(seed, kind).walk()
        except skua.Error:
            continue
        if len(plan) > 2 and skua.validate(task, plan):
            freedoms.append(check_orderings(task, plan, 12))
    assert len(freedoms) > 12 * EFFORT
    assert np.mean(freedoms) > 0.5  # Holding every step to its time would be right, but of no use.


@pytest.mark.parametrize("name", ["kettle", "lift", "lock", "ferries", "water-tower"])
@pytest.mark.parametrize("widen", [False, True])
def test_schedules_that_obey_the_orderings_of_the_bundled_tasks_are_valid(name, widen):
    task = bundled(name)
    check_orderings(task, skua.solve(task, first=True, threads=1).plan, 20, widen=widen)


def test_the_kettle_keeps_its_lag_until_trials_widen_it(kettle):
    plan = skua.solve(kettle, first=True).plan
    lag = plan.steps[2].time - plan.steps[1].time
    exact, wide = skua.orderings(kettle, plan), skua.orderings(kettle, plan, widen=True)
    assert (exact.proved, wide.proved, exact.steps[0].latest) == (True, False, None)
    assert [(wait.step, wait.gap, wait.most_gap) for wait in exact.steps[2].waits_for] == [(1, pytest.approx(lag), pytest.approx(lag))]
    assert 0.05 < wide.steps[2].waits_for[0].most_gap - wide.steps[2].waits_for[0].gap < 0.84  # The water is right for 0.834.
    assert pickle.loads(pickle.dumps(wide)).steps[2].waits_for[0].most_gap == wide.steps[2].waits_for[0].most_gap


def test_a_plan_may_not_go_on_until_a_rate_has_no_bound():
    task = skua.Task.from_text("""(define (domain d) (:predicates (sent)) (:functions (x)) (:process grow :effect (increase (x) (* #t (* (x) (x)))))
      (:action send :precondition (> (x) 1.5) :effect (sent))) (define (problem p) (:domain d) (:init (= (x) 1)) (:goal (sent)))""")
    assert skua.orderings(task, "0.5: (send)").end.latest == 0.5


def test_a_step_that_reads_a_timed_value_stays_between_its_changes():
    task = skua.Task.from_text("""(define (domain d) (:predicates (sold)) (:functions (price)) (:action sell :precondition (> (price) 5) :effect (sold)))
      (define (problem p) (:domain d) (:init (= (price) 1) (at 2 (= (price) 9)) (at 7 (= (price) 3))) (:goal (sold)))""")
    [sale] = skua.orderings(task, "3: (sell)").steps
    assert (sale.earliest, sale.latest, [(wait.point, wait.time) for wait in sale.waits_for]) == (2.001, 6.999, [("timed", 2)])


def test_a_comparison_with_a_clock_is_a_window():
    task = skua.Task.from_text("""(define (domain d) (:predicates (done)) (:functions (clock) (due)) (:process tick :effect (increase (clock) (* #t 2)))
      (:durative-action work :duration (= ?duration 3) :condition (and (at start (> (clock) 5)) (at end (<= (clock) (due)))) :effect (at end (done))))
      (define (problem p) (:domain d) (:init (= (clock) 1) (= (due) 21)) (:goal (done)))""")
    [work] = skua.orderings(task, "4: (work) [3]").steps
    assert (work.earliest, work.latest) == (2.001, 7)
    with pytest.raises(skua.Error, match="invalid at 11"):
        skua.orderings(task, "8: (work) [3]")


def test_steps_are_numbered_as_the_caller_lists_them(kettle):
    plan = skua.solve(kettle, first=True).plan
    orderings = skua.orderings(kettle, skua.Plan(plan.steps[::-1], plan.end_time))
    assert [[wait.step for wait in each.waits_for] for each in orderings.steps] == [[1], [2], []]


def test_an_invalid_plan_has_no_orderings(kettle):
    with pytest.raises(skua.Error, match="invalid at 1"):
        skua.orderings(kettle, "0: (fill)\n1: (pour)")


def test_ranges_of_durations_are_keywords():
    lock = bundled("lock")
    slow = {"*": (1, 1.2)}
    assert skua.jitter(lock, skua.solve(lock, first=True).plan, durations=slow).share < 0.1
    assert skua.jitter(lock, skua.solve(lock, first=True, durations=slow).plan, durations=slow, seed=1).share == 1
    with pytest.raises(skua.Error, match="neither a Solver"):
        skua.Solver(lock, durations=slow)


def test_the_values_of_a_simulator_are_read_only(kettle):
    state = skua.Simulator(kettle)
    with pytest.raises(TypeError, match=r"Executive\.observe"):
        state.values["(temperature)"] = 50
    with pytest.raises(TypeError, match="read-only"):
        state.values.update({"(temperature)": 50})
    for copy in (state.values.copy(), pickle.loads(pickle.dumps(state.values))):
        assert copy == state.values
        copy["(temperature)"] = 50
