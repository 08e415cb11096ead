import pytest

import skua

KETTLE = skua.DOMAINS / "kettle"


def test_files_texts_and_rows_give_one_answer(kettle):
    plan, log = KETTLE / "done.plan", KETTLE / "log.csv"
    cells = [line.split(",") for line in log.read_text().splitlines()[1:]]
    rows = [(float(time), "(temperature)", float(value or "nan")) for time, value in reversed(cells)]
    found = skua.fit(kettle, plan, log)
    assert found.explained and list(found.changed) == ["(heating-rate)"]
    assert found.changed["(heating-rate)"].value == pytest.approx(0.75, rel=0.01)
    assert found.sensors["(temperature)"].outliers == 1
    for others in ((str(plan), str(log)), (plan.read_text(), log.read_text()), (kettle.plan_from_file(plan), rows)):
        assert str(skua.fit(kettle, *others)) == str(found)


def test_the_mended_task_needs_no_mending(kettle):
    record = KETTLE / "done.plan", KETTLE / "log.csv"
    found = skua.fit(kettle, *record, free="heating-rate")
    again = skua.fit(found.task, *record)
    assert again.explained and not again.changed
    text = (KETTLE / "problem.pddl").read_text()
    assert found.mend(text) == text.replace("0.9", str(found.changed["(heating-rate)"].value))
    assert found.mend(text.replace("0.9", "(/ 9 10)")) == found.task.problem_text
    assert not skua.fit(kettle, *record, free=["room-temperature"]).explained


def test_mistakes_raise(kettle):
    with pytest.raises(skua.Error, match="temperature"):
        skua.fit(kettle, "0: (fill)", [(1, "(temprature)", 12)])
    with pytest.raises(skua.Error, match="missing.csv"):
        skua.fit(kettle, "0: (fill)", "missing.csv")


def test_a_missing_term_comes_as_a_task_and_as_text():
    cistern = skua.DOMAINS / "cistern"
    task = skua.Task.from_files(cistern / "domain.pddl", cistern / "problem.pddl")
    record = (cistern / "done.plan", cistern / "log.csv")
    found = skua.fit(task, *record)
    assert not found.explained and found.learnt.explained
    assert found.learnt.terms == ["d(level)/dt += -0.12 * sqrt((level))"]
    assert skua.fit(found.learnt.task, *record).explained
    assert found.learnt.processes in found.learnt_domain((cistern / "domain.pddl").read_text())
    assert skua.fit(task, *record, constants_only=True).learnt is None


def test_a_bird_learns_a_force_that_is_given_as_a_formula():
    level = skua.birds.Level.from_file(skua.LEVELS / "demo" / "sky-island.xml")
    assert "(:process learnt-1" in skua.birds.play(level, force={"ax": "-0.2*vx"}, rehearsals=0).learnt
    assert "learnt-" not in skua.birds.play(level, rehearsals=0).learnt
