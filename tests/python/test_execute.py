import pytest
import skua

DOMAIN = """(define (domain press) (:requirements :durative-actions :fluents :conditional-effects)
  (:predicates (hot) (crisp) (pressed)) (:functions (hands) (wear))
  (:durative-action press :parameters () :duration (= ?duration 4) :condition (at start (>= (hands) 1))
    :effect (and (at start (decrease (hands) 1)) (at end (increase (hands) 1)) (at end (pressed))
                 (at end (increase (wear) ?duration)) (when (at start (hot)) (at end (crisp))))))"""
PROBLEM = "(define (problem p) (:domain press) (:init (hot) (= (hands) 1) (= (wear) 0)) (:goal (and (pressed) (crisp))))"


@pytest.fixture
def executive():
    executive = skua.Executive(skua.Task.from_text(DOMAIN, PROBLEM))
    executive.started(*executive.due().start)
    return executive


def test_an_end_has_its_true_duration_and_remembers_its_start(executive):
    executive.observe(facts={"(hot)": False}, time=1)
    assert not executive.due(5).start
    executive.ended("(press)", 6)
    executive.due()
    assert (executive.status, executive.facts, executive.values) == ("done", ["(crisp)", "(pressed)"], {"(hands)": 1, "(wear)": 6})
    assert [step.duration for step in executive.done] == [6]
    assert executive.durations["press"][1] >= 1.5


def test_a_failure_gives_back_what_was_borrowed(executive):
    executive.failed("(press)", 2)
    assert executive.values == {"(hands)": 1, "(wear)": 0}
    assert [str(step) for step in executive.due(2.5).start] == ["(press)"]


def test_a_bad_report_changes_nothing(executive):
    with pytest.raises(skua.Error, match="waer"):
        executive.tell(skua.Report(3, ended=["(press)"], values={"(waer)": 1}))
    assert (executive.time, len(executive.running)) == (0, 1)


def test_a_new_object_gets_the_defaults_that_its_report_leaves_open():
    task = skua.Task.from_text(
        """(define (domain post) (:types parcel) (:predicates (sent ?p - parcel)) (:functions (weight ?p - parcel))
             (:action send :parameters (?p - parcel) :precondition (<= (weight ?p) 5) :effect (sent ?p)))""",
        "(define (problem p) (:domain post) (:objects old - parcel) (:goal (forall (?p - parcel) (sent ?p))))", defaults={"weight": 2})
    executive = skua.Executive(task)
    executive.observe(values={"(weight old)": 3})
    executive.tell(skua.Report(objects={"plain": "parcel", "heavy": "parcel"}, values={"(weight heavy)": 4}))
    due = executive.due()
    assert executive.values == {"(weight old)": 3, "(weight plain)": 2, "(weight heavy)": 4}
    assert {step.arguments[0] for step in [*due.start, *executive.plan.steps]} == {"old", "plain", "heavy"}
