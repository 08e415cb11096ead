"""Short ways to write, solve and judge a problem of unified-planning."""

from fractions import Fraction

from unified_planning import shortcuts as up
from unified_planning.engines import LogLevel, SequentialPlanValidator, TimeTriggeredPlanValidator
from unified_planning.plans import SequentialPlan, TimeTriggeredPlan

from skua.up import SkuaEngine

START, END = up.StartTiming(), up.EndTiming()
ROOM = up.UserType("room")


class Workshop(up.Problem):
    """A problem that adds what it makes."""

    def __init__(self):
        super().__init__("workshop")

    def fact(self, name, value=False, **parameters):
        return self.add_fluent(name, up.BoolType(), default_initial_value=value, **parameters)

    def number(self, name, value=0, kind=None, **parameters):
        return self.add_fluent(name, kind or up.RealType(), default_initial_value=value, **parameters)

    def rooms(self, *names):
        return [self.add_object(name, ROOM) for name in names]

    def deed(self, name, **parameters):
        self.add_action(action := up.InstantaneousAction(name, **parameters))
        return action

    def job(self, name, duration, **parameters):
        """A durative action that the goal needs."""
        self.add_action(action := up.DurativeAction(name, **parameters))
        action.set_fixed_duration(duration)
        action.add_effect(END, done := self.fact(f"{name} done"), True)
        self.add_goal(done)
        return action


def solve(problem, **params):
    return SkuaEngine(threads=1, **params).solve(problem, timeout=20)


def accepted_plan(problem, **params):
    result = solve(problem, **params)
    assert result.plan is not None, result.log_messages
    theirs = SequentialPlanValidator() if isinstance(result.plan, SequentialPlan) else TimeTriggeredPlanValidator()
    theirs.skip_checks = True
    assert theirs.validate(problem, result.plan)
    ours = SkuaEngine().validate(problem, result.plan)
    assert ours and not ours.log_messages
    return result.plan


def names_in(plan):
    return [each.action.name for each in plan.actions] if isinstance(plan, SequentialPlan) else [each.action.name for _, each, _ in plan.timed_actions]


def judge(problem, *steps):
    """The steps are actions, or triples of start, action and duration."""
    if isinstance(steps[0], tuple):
        return SkuaEngine().validate(problem, TimeTriggeredPlan([(Fraction(start), action(), duration and Fraction(duration)) for start, action, duration in steps]))
    return SkuaEngine().validate(problem, SequentialPlan([action() for action in steps]))


def warnings_in(result):
    return " ".join(message.message for message in result.log_messages if message.level == LogLevel.WARNING)
