"""Tables, data from CSV, and functions from a callable."""

import pickle

import pytest

import skua

LAUNDRY = skua.DOMAINS / "laundry"
DOMAIN = """(define (domain d) (:types place) (:predicates (at ?p - place))
  (:functions (distance ?a ?b - place) (toll ?km - number) (cost))
  (:action go :parameters (?a ?b - place) :precondition (and (at ?a) (<= (toll (distance ?a ?b)) 50))
    :effect (and (not (at ?a)) (at ?b) (increase (cost) (toll (distance ?a ?b))))))"""
PROBLEM = """(define (problem p) (:domain d) (:objects a b c - place) (:init (at a) (= (cost) 0) (= (distance a c) 1))
  (:goal (at c)) (:metric minimize (cost)))"""
POINTS = [(0, 1), (2, 10)]


def gap(places):
    return abs(ord(places[0]) - ord(places[1])) or None


@pytest.mark.parametrize(("table", "cost"), [(POINTS, 2), (skua.Table(POINTS, linear=True), 10)])
def test_a_callable_gives_the_values_of_a_copy(table, cost):
    task = skua.Task.from_text(DOMAIN, PROBLEM, tables={"toll": table})
    computed = task.with_function("distance", gap)
    assert skua.solve(computed, optimal=True).metric == cost
    assert skua.solve(pickle.loads(pickle.dumps(computed)), optimal=True).metric == cost
    assert skua.Simulator(task).value("(distance a c)") == 1
    assert "(distance a a)" not in skua.Simulator(computed).values


def test_what_a_callable_does_wrong_is_raised():
    task = skua.Task.from_text(DOMAIN, PROBLEM, tables={"toll": POINTS})
    with pytest.raises(ZeroDivisionError):
        task.with_function("distance", lambda _: 1 / 0)
    with pytest.raises(skua.Error, match="must be a finite number"):
        task.with_function("distance", lambda _: float("inf"))
    with pytest.raises(skua.Error, match="did you mean 'distance'"):
        task.with_function("distnace", gap)
    with pytest.raises(skua.Error, match="the table 'toll' has no data"):
        skua.Task.from_text(DOMAIN, PROBLEM)


@pytest.mark.parametrize("mode", ["", ":linear"])
def test_a_task_with_data_is_pickled_and_planned_from_the_middle(mode):
    task = skua.Task.from_files(LAUNDRY / "domain.pddl", LAUNDRY / "problem.pddl", tables={"price": f"{LAUNDRY / 'prices.csv'}{mode}"},
                                data=[LAUNDRY / "loads.csv", LAUNDRY / "machines.csv", ("hours", LAUNDRY / "hours.csv")],
                                defaults={"due": 24})
    assert "(price (clock))" in task.domain_text
    with pytest.raises(skua.Error, match="decides when a table changes"):
        task.with_function("clock", lambda _: 5)
    state = skua.Simulator(pickle.loads(pickle.dumps(task)))
    state.wait(3)
    state.apply("(wash sheets large)")
    state.wait(1)
    assert state.value("(cost)") == pytest.approx(6 * (14 + 17 / 6 if mode else 14))
    assert not any("price" in name for name in [*state.values, *state.variables])
    result = skua.solve(state, first=True)
    assert skua.validate(state, result.plan).metric == pytest.approx(result.metric)
