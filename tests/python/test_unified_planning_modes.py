"""The plan repairer, the replanner and the sequential simulator."""

from collections import Counter
from fractions import Fraction

import pytest
from unified_planning import shortcuts as up
from unified_planning.engines import PlanGenerationResultStatus as Status
from unified_planning.engines import SequentialPlanValidator, TimeTriggeredPlanValidator
from unified_planning.exceptions import UPUsageError
from unified_planning.model.scheduling import SchedulingProblem
from unified_planning.plans import Schedule, SequentialPlan, TimeTriggeredPlan
from workshop import END, ROOM, START, Workshop

from skua.up import SkuaEngine

HALLS = ["north", "east", "south", "west"]


class Museum(Workshop):
    """Any of three guards can lock each hall, so there are many plans, and only one that starts from an old plan will be like it."""

    def __init__(self, is_temporal=False):
        super().__init__()
        guard = up.UserType("guard")
        self.guards, self.halls = [self.add_object(name, guard) for name in ("ada", "bo", "cy")], self.rooms(*HALLS, "attic")
        self.locked, self.has_key = self.fact("locked", room=ROOM), self.fact("has key", True, who=guard, room=ROOM)
        if is_temporal:
            self.add_action(lock := up.DurativeAction("lock", who=guard, room=ROOM))
            lock.set_fixed_duration(3)
            lock.add_condition(START, self.has_key(lock.who, lock.room))
            lock.add_effect(END - 1, self.locked(lock.room), True)
        else:
            lock = self.deed("lock", who=guard, room=ROOM)
            lock.add_precondition(self.has_key(lock.who, lock.room))
            lock.add_effect(self.locked(lock.room), True)
        for hall in self.halls[:4]:
            self.add_goal(self.locked(hall))
        steps = [lock(self.guards[1 + place % 2], hall) for place, hall in enumerate(self.halls[:4])]
        self.round = TimeTriggeredPlan([(Fraction(10 * place, 3), step, Fraction(3)) for place, step in enumerate(steps)]) if is_temporal else SequentialPlan(steps)

    def accepts(self, plan):
        return bool((SequentialPlanValidator if isinstance(plan, SequentialPlan) else TimeTriggeredPlanValidator)().validate(self, plan))


def changes(old, new):
    first, second = (Counter(map(str, plan.actions if isinstance(plan, SequentialPlan) else [step for _, step, _ in plan.timed_actions])) for plan in (old, new))
    return ((first - second) + (second - first)).total()


@pytest.mark.parametrize("is_temporal", [False, True])
def test_repair_changes_only_the_step_that_fails(is_temporal):
    museum = Museum(is_temporal)
    with up.PlanRepairer(name="skua") as repairer:
        assert repairer.repair(museum, museum.round).plan == museum.round
        museum.set_initial_value(museum.has_key(museum.guards[2], museum.halls[1]), False)
        plan = repairer.repair(museum, museum.round).plan
    assert museum.accepts(plan) and changes(museum.round, plan) == 2
    assert changes(museum.round, SkuaEngine().solve(museum).plan) > 2


def test_repair_drops_a_step_whose_object_is_gone_and_says_when_nothing_helps():
    museum = Museum()
    stranger = SequentialPlan([*museum.round.actions, museum.action("lock")(museum.guards[0], up.Object("cellar", ROOM))])
    assert changes(museum.round, SkuaEngine().repair(museum, stranger).plan) == 0
    for guard in museum.guards:
        museum.set_initial_value(museum.has_key(guard, museum.halls[0]), False)
    assert SkuaEngine().repair(museum, museum.round).status == Status.UNSOLVABLE_PROVEN


def test_a_warm_start_is_taken_up():
    museum = Museum()
    assert changes(museum.round, SkuaEngine(first=True).solve(museum, warm_start_plan=museum.round).plan) == 0


def test_a_schedule_is_repaired_and_keeps_its_order():
    problem = SchedulingProblem("press")
    press, jobs = problem.add_resource("press", 1), [problem.add_activity(f"job {place}", 3) for place in range(5)]
    for job in jobs:
        job.uses(press)
    order = [jobs[place] for place in (3, 0, 4, 1, 2)]
    old = Schedule(jobs, {point: 3 * place + lag for place, job in enumerate(order) for point, lag in ((job.start, 0), (job.end, 3))})
    jobs[4].set_fixed_duration(5)
    new = SkuaEngine().repair(problem, old).plan
    assert [new.get(job.start).constant_value() for job in order] == [0, 3, 6, 11, 14]


@pytest.mark.parametrize("is_temporal", [False, True])
def test_the_replanner_changes_little_at_each_turn(is_temporal):
    museum = Museum(is_temporal)
    before = str(museum)
    with up.Replanner(museum, name="skua") as replanner:
        plans = [replanner.resolve().plan]

        def turn():
            plans.append(replanner.resolve(timeout=20).plan)
            return changes(*plans[-2:])

        who, room = (plans[0].timed_actions[0][1] if is_temporal else plans[0].actions[0]).actual_parameters
        replanner.update_initial_value(museum.has_key(who, room), False)
        assert turn() == 2
        replanner.update_initial_value(museum.has_key(who, room), True)
        assert turn() == 0
        replanner.add_goal(museum.locked(museum.halls[4]))
        assert turn() == 1 and museum.accepts(plans[-1])
        replanner.remove_goal(museum.locked(museum.halls[0]))
        assert turn() == 1
    assert str(museum) == before


def test_the_replanner_gains_and_loses_actions():
    museum, seal = Museum(), up.InstantaneousAction("seal", room=ROOM)
    seal.add_effect(museum.locked(seal.room), True)
    with up.Replanner(museum) as replanner:
        assert replanner.name == "skua" and replanner.resolve().plan
        replanner.remove_action("lock")
        assert replanner.resolve().status == Status.UNSOLVABLE_PROVEN
        replanner.add_action(seal)
        assert [step.action.name for step in replanner.resolve().plan.actions] == ["seal"] * 4
        with pytest.raises(UPUsageError, match="no action lock"):
            replanner.remove_action("lock")
        with pytest.raises(UPUsageError, match="no goal"):
            replanner.remove_goal(museum.locked(museum.halls[4]))


def test_the_simulator_follows_a_plan_and_leaves_old_states_alone():
    museum = Museum()
    with up.SequentialSimulator(museum, name="skua") as simulator:
        states = [simulator.get_initial_state()]
        for step in museum.round.actions:
            states.append(simulator.apply(states[-1], step))
        assert [simulator.is_goal(state) for state in states] == [False] * 4 + [True]
        keyless = states[0].make_child({museum.has_key(museum.guards[1], museum.halls[0]): up.FALSE()})
        assert simulator.apply(keyless, museum.round.actions[0]) is None
        assert [len(list(simulator.get_applicable_actions(state))) for state in (states[0], keyless)] == [15, 14]


def test_the_simulator_names_what_it_cannot_do():
    with pytest.raises(UPUsageError, match="cannot wait"):
        up.SequentialSimulator(Museum(is_temporal=True), name="skua").get_initial_state()
    shop = Workshop()
    level, pour = shop.number("level", 0, up.RealType(0, 1)), shop.deed("pour", litres=up.RealType())
    pour.add_increase_effect(level, pour.litres)
    simulator = up.SequentialSimulator(shop, name="skua")
    state = simulator.apply(simulator.get_initial_state(), pour, [Fraction(2, 3)])
    assert state.get_value(level()).constant_value() == Fraction(2, 3) and not simulator.is_applicable(state, pour, [Fraction(1, 2)])
    with pytest.raises(UPUsageError, match="cannot be listed"):
        list(simulator.get_applicable_actions(state))
