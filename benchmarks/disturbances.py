"""Seeded changes to a problem, of the kinds that break a plan. They go by the shape of the PDDL, never by a name."""

import copy
import random
import re
from collections.abc import Callable
from typing import Any

Tree = list[Any]


def parse(text: str) -> Tree:
    stack: list[Tree] = [[]]
    for token in re.findall(r"[()]|[^\s()]+", re.sub(r";.*", "", text).lower()):
        if token == "(":
            stack.append([])
        else:
            stack[-2 if token == ")" else -1].append(stack.pop() if token == ")" else token)
    return list(stack[0][0])


def write(tree: Tree | str) -> str:
    return tree if isinstance(tree, str) else "(" + " ".join(map(write, tree)) + ")"


def section(tree: Tree, name: str) -> Tree:
    return next((part for part in tree if part[:1] == [name]), [name])


def is_atom(tree: Tree | str) -> bool:
    return isinstance(tree, list) and all(isinstance(word, str) for word in tree)


def words_in(tree: Tree | str) -> set[str]:
    return {tree} if isinstance(tree, str) else set().union(*map(words_in, tree))


class Disturber:
    """Each kind changes its own copy of the problem. It raises IndexError if the problem has nothing of the kind."""

    def __init__(self, domain: Tree, problem: Tree, steps: list[list[str]], chance: random.Random) -> None:
        self.problem, self.steps, self.chance = copy.deepcopy(problem), steps, chance
        self.init, self.goals = section(self.problem, ":init"), section(self.problem, ":goal")[1]
        self.changing = words_in([part[part.index(":effect") + 1] for part in domain if isinstance(part, list) and ":effect" in part])
        self.used = {word for step in steps for word in step[1:]}
        self.types: dict[str, str] = {}
        names = section(self.problem, ":objects")[1:]
        while "-" in names:
            dash = names.index("-")
            self.types |= dict.fromkeys(names[:dash], write(names[dash + 1]))
            names = names[dash + 2 :]

    def trade(self, atoms: Tree) -> None:
        one = self.chance.choice([atom for atom in atoms if len(atom) > 2 and atom[1] in self.used])
        kind = [self.types.get(word) for word in one[1:]]
        other = self.chance.choice([atom for atom in atoms if atom[0] == one[0] and atom[1] != one[1] and atom[-1] != one[-1] and [self.types.get(word) for word in atom[1:]] == kind])
        one[-1], other[-1] = other[-1], one[-1]

    def moved(self) -> None:
        """Two things are each where the other was thought to be."""
        self.trade([fact for fact in self.init if is_atom(fact) and fact[0] in self.changing])

    def redirected(self) -> None:
        """Two goals trade their last objects."""
        self.trade([goal for goal in self.goals if is_atom(goal)])

    def closed(self) -> None:
        """A fact that no action changes, about the objects of one step, is gone in both directions."""
        objects = set(self.chance.choice(self.steps)[1:])
        gone = self.chance.choice([fact for fact in self.init if is_atom(fact) and len(fact) > 2 and fact[0] not in self.changing and set(fact[1:]) <= objects])
        self.init[:] = [fact for fact in self.init if not (is_atom(fact) and fact[0] == gone[0] and set(fact[1:]) == set(gone[1:]))]

    def rescaled(self) -> None:
        """Every value of one function is 30% higher or lower."""
        values = [fact for fact in self.init[1:] if fact[0] == "=" and isinstance(fact[1], list) and float(fact[2]) != 0]
        function, factor = self.chance.choice(sorted({fact[1][0] for fact in values})), self.chance.choice([0.7, 1.3])
        for fact in values:
            if fact[1][0] == function:
                fact[2] = f"{float(fact[2]) * factor:.3f}"

    def mistimed(self) -> None:
        """The timed facts of one predicate come 30% sooner or later."""
        timed = [(fact, (fact[2][1] if fact[2][0] == "not" else fact[2])[0]) for fact in self.init[1:] if fact[0] == "at" and not is_atom(fact)]
        chosen, factor = self.chance.choice(timed)[1], self.chance.choice([0.7, 1.3])
        for fact, predicate in timed:
            if predicate == chosen:
                fact[1] = f"{float(fact[1]) * factor:.3f}"

    def without_a_goal(self) -> None:
        """The problem as it was before one more goal came."""
        del self.goals[self.chance.choice(range(1, len(self.goals)) if self.goals[0] == "and" and len(self.goals) > 2 else [])]


KINDS: dict[str, Callable[[Disturber], None]] = {
    "moved": Disturber.moved,
    "redirected": Disturber.redirected,
    "closed": Disturber.closed,
    "rescaled": Disturber.rescaled,
    "mistimed": Disturber.mistimed,
    "new goal": Disturber.without_a_goal,
}
