import pytest

import skua


def bundled(name):
    return skua.Task.from_files(skua.DOMAINS / name / "domain.pddl", skua.DOMAINS / name / "problem.pddl")


@pytest.fixture
def kettle():
    return bundled("kettle")


@pytest.fixture
def lift():
    return bundled("lift")


@pytest.fixture
def endless():
    """The counters stay even, which no relaxation sees, so a search never ends."""
    return skua.Task.from_text(
        """(define (domain even) (:functions (x) (y))
             (:action up :effect (increase (x) 2)) (:action down :effect (decrease (x) 2))
             (:action left :effect (increase (y) 2)) (:action right :effect (decrease (y) 2)))""",
        "(define (problem odd) (:domain even) (:init (= (x) 0) (= (y) 0)) (:goal (= (* (x) (y)) 7)))",
    )
