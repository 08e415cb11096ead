#!/usr/bin/env python3
"""Usage: benchmarks/large_tasks.py FOLDER [SEED]

Writes tasks that are hard to ground, two of each kind, with a suite.tsv for benchmarks/peers.py.
"""

import itertools
import random
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

Task = tuple[str, str]


def names(prefix: str, count: int) -> list[str]:
    return [f"{prefix}{number}" for number in range(count)]


def facts(predicate: str, rows: Iterable[Iterable[object]]) -> str:
    return " ".join(f"({predicate} {' '.join(map(str, row))})" for row in rows)


def problem(objects: dict[str, list[str]], init: str, goal: str, metric: str = "") -> str:
    declared = " ".join(f"{' '.join(members)} - {kind}" for kind, members in objects.items())
    return f"(:objects {declared})\n(:init {init})\n(:goal (and {goal})) {metric}"


def both_ways(pairs: Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    return sorted({pair for one, other in pairs for pair in ((one, other), (other, one))})


def roads(places: list[str], shortcuts: int, chance: random.Random) -> list[tuple[str, str]]:
    near = ((place, places[(number + chance.randint(2, 40)) % len(places)]) for number, place in enumerate(places) for _ in range(shortcuts))
    return both_ways([*itertools.pairwise(places), *near])


def reactions(size: int, chance: random.Random) -> Task:
    """Rings of carbon whose groups are exchanged. Each reaction matches a whole ring with its hydrogens."""
    def reaction(name: str, leaving: str, entering: str) -> str:
        carbons, hydrogens = names("?c", 6), names("?h", 7)
        bonds = [*zip(carbons, [*carbons[1:], carbons[0]], strict=True), *zip([*carbons[2:], *carbons[3:]], hydrogens, strict=True), ("?c0", "?x"), ("?y", "?z")]
        unequal = " ".join(f"(not (= {one} {other}))" for group in (carbons, hydrogens) for one, other in itertools.combinations(group, 2))
        return (f"(:action {name} :parameters ({' '.join(carbons)} - carbon {' '.join(hydrogens)} - hydrogen ?x - {leaving} ?y - {entering} ?z - metal)"
                f" :precondition (and {facts('bond', bonds)} {unequal}) :effect (and {facts('bond', both_ways([('?c0', '?y'), ('?x', '?z')]))}"
                f" {' '.join(f'(not (bond {one} {other}))' for one, other in both_ways([('?c0', '?x'), ('?y', '?z')]))}))")

    groups = ["hydrogen", "chlorine", "oxygen", "nitrogen"]
    domain = (f"(:types carbon metal {' '.join(groups)} - atom) (:predicates (bond ?a ?b - atom))"
              + "".join(reaction(f"to-{new}", old, new) for old, new in itertools.pairwise(groups)))
    rings = [names(f"c{ring}-", 6) for ring in range(2 * size)]
    objects = {"carbon": [each for ring in rings for each in ring]} | {group: names(group, 2 * size) for group in groups[1:]}
    objects["hydrogen"] = [f"h{side}-{carbon}" for carbon in objects["carbon"] for side in "ab"]
    reagents = [each for group in groups[1:] for each in objects[group]]
    objects["metal"] = [f"m-{each}" for each in reagents]
    bonds = [*(pair for ring in rings for pair in itertools.pairwise([*ring, ring[0]])), *((each, each[3:]) for each in objects["hydrogen"]),
             *((each, f"m-{each}") for each in reagents)]
    goal = facts("bond", zip((chance.choice(ring) for ring in rings[:size + 1]), objects["nitrogen"], strict=False))
    return domain, problem(objects, facts("bond", both_ways(bonds)), goal)


def genome(size: int, chance: random.Random) -> Task:
    """A ring of genes is put in order by cutting a stretch out and setting it in elsewhere, at a cost."""
    domain = """(:types gene) (:predicates (next ?a ?b - gene) (idle) (cutting ?a - gene) (reach ?a - gene) (loose ?a ?b - gene) (out ?a - gene))
      (:functions (total-cost))
      (:action begin :parameters (?a - gene) :precondition (idle) :effect (and (not (idle)) (cutting ?a) (reach ?a) (out ?a)))
      (:action widen :parameters (?a ?b - gene) :precondition (and (reach ?a) (next ?a ?b) (not (out ?b))) :effect (and (not (reach ?a)) (reach ?b) (out ?b)))
      (:action move :parameters (?before ?first ?last ?after ?left ?right - gene)
        :precondition (and (cutting ?first) (reach ?last) (next ?before ?first) (next ?last ?after) (next ?left ?right) (not (out ?left)) (not (out ?right)))
        :effect (and (not (next ?before ?first)) (not (next ?last ?after)) (not (next ?left ?right)) (next ?before ?after) (next ?left ?first) (next ?last ?right)
                     (not (cutting ?first)) (not (reach ?last)) (idle) (forall (?g - gene) (not (out ?g))) (increase (total-cost) 2)))"""
    genes = names("g", 20 * size)
    mixed = chance.sample(genes, len(genes))
    return domain, problem({"gene": genes}, f"(idle) (= (total-cost) 0) {facts('next', itertools.pairwise([*mixed, mixed[0]]))}",
                           facts("next", itertools.pairwise([*genes, genes[0]])), "(:metric minimize (total-cost))")


def lunches(size: int, chance: random.Random) -> Task:
    """Each box takes a loaf and four fillings. There are only enough plain ones for the guests who need them."""
    fillings = names("?f", 4)

    def packing(name: str, is_plain: bool) -> str:
        unequal = " ".join(f"(not (= {one} {other}))" for one, other in itertools.combinations(fillings, 2))
        plain = facts("plain", zip(["?l", *fillings], strict=True)) if is_plain else ""
        return (f"(:action {name} :parameters (?b - box ?l - loaf {' '.join(fillings)} - filling) :precondition (and (empty ?b) {plain} {unequal}"
                f" {facts('stocked', zip(['?l', *fillings], strict=True))}) :effect (and (not (empty ?b)) (packed ?b) {'(safe ?b)' if is_plain else ''}"
                f" {' '.join(f'(not (stocked {each}))' for each in ['?l', *fillings])}))")

    domain = f"""(:types box guest cart place food - object loaf filling - food) (:constants kitchen - place)
      (:predicates (empty ?b - box) (packed ?b - box) (safe ?b - box) (stocked ?f - food) (plain ?f - food) (on ?b - box ?c - cart) (at ?c - cart ?p - place)
                   (sits ?g - guest ?p - place) (allergic ?g - guest) (fed ?g - guest)) {packing('pack', False)} {packing('pack-plain', True)}
      (:action load :parameters (?b - box ?c - cart) :precondition (and (packed ?b) (at ?c kitchen)) :effect (and (not (packed ?b)) (on ?b ?c)))
      (:action push :parameters (?c - cart ?a ?b - place) :precondition (at ?c ?a) :effect (and (not (at ?c ?a)) (at ?c ?b)))
      (:action feed :parameters (?g - guest ?b - box ?c - cart ?p - place)
        :precondition (and (on ?b ?c) (at ?c ?p) (sits ?g ?p) (imply (allergic ?g) (safe ?b))) :effect (and (not (on ?b ?c)) (fed ?g)))"""
    count = 8 * size
    objects = {"box": names("b", count), "guest": names("g", count), "cart": names("c", 2), "place": names("t", 3), "loaf": names("l", count), "filling": names("f", 4 * count)}
    plain = chance.sample(objects["loaf"], count // 2) + chance.sample(objects["filling"], 2 * count)
    init = [facts("empty", zip(objects["box"], strict=True)), facts("stocked", zip(objects["loaf"] + objects["filling"], strict=True)), facts("plain", zip(plain, strict=True)),
            facts("allergic", zip(chance.sample(objects["guest"], count // 2), strict=True)), facts("at", ((cart, "kitchen") for cart in objects["cart"])),
            facts("sits", ((guest, chance.choice(objects["place"])) for guest in objects["guest"]))]
    return domain, problem(objects, " ".join(init), facts("fed", zip(objects["guest"], strict=True)))


def survey(size: int, chance: random.Random) -> Task:
    """Two crawlers on a large map take samples, and send them from wherever a mast is in sight."""
    domain = """(:types crawler place) (:predicates (at ?c - crawler ?p - place) (path ?a ?b - place) (sees ?a ?b - place) (mast ?p - place) (ore ?p - place)
                   (full ?c - crawler) (knows ?c - crawler ?p - place) (sent ?p - place))
      (:action crawl :parameters (?c - crawler ?a ?b - place) :precondition (and (at ?c ?a) (path ?a ?b)) :effect (and (not (at ?c ?a)) (at ?c ?b)))
      (:action dig :parameters (?c - crawler ?p - place) :precondition (and (at ?c ?p) (ore ?p) (not (full ?c))) :effect (and (full ?c) (knows ?c ?p) (not (ore ?p))))
      (:action dump :parameters (?c - crawler) :precondition (full ?c) :effect (not (full ?c)))
      (:action send :parameters (?c - crawler ?p ?a ?b - place) :precondition (and (at ?c ?a) (sees ?a ?b) (mast ?b) (knows ?c ?p)) :effect (sent ?p))"""
    places = names("p", 1500 * size)
    ore, mast = chance.sample(places, len(places) // 2), chance.choice(places)
    init = [facts("path", roads(places, 2, chance)), facts("ore", zip(ore, strict=True)), f"(mast {mast}) (at c0 p0) (at c1 p1)",
            facts("sees", ((place, mast) for place in chance.sample(places, 100)))]
    return domain, problem({"crawler": names("c", 2), "place": places}, " ".join(init), facts("sent", zip(ore[:4 * size], strict=True)))


def lattice(size: int, chance: random.Random) -> Task:
    """Far corners of a lattice of five dimensions are to be visited."""
    here = names("?x", 5)
    moves = ((axis, " ".join([*here[:axis], "?to", *here[axis + 1:]])) for axis in range(5))
    domain = f"(:types line) (:predicates (at {' '.join(here)} - line) (seen {' '.join(here)} - line) (beside ?a ?b - line))" + "".join(
        f"(:action move{axis} :parameters ({' '.join(here)} ?to - line) :precondition (and (at {' '.join(here)}) (beside ?x{axis} ?to))"
        f" :effect (and (not (at {' '.join(here)})) (at {there}) (seen {there})))" for axis, there in moves)
    lines = names("n", 25 * size)
    return domain, problem({"line": lines}, f"(at n0 n0 n0 n0 n0) {facts('beside', both_ways(itertools.pairwise(lines)))}",
                           facts("seen", (chance.choices(lines, k=5) for _ in range(3))))


def tankers(size: int, chance: random.Random) -> Task:
    """Tankers fly between any two fields, use fuel by distance, and bring water by the load. Actions take time."""
    domain = """(:types tanker field) (:predicates (at ?t - tanker ?f - field) (well ?f - field) (idle ?t - tanker))
      (:functions (east ?f - field) (fuel ?t - tanker) (water ?t - tanker) (wet ?f - field))
      (:durative-action fly :parameters (?t - tanker ?a ?b - field) :duration (= ?duration (+ 1 (abs (- (east ?a) (east ?b)))))
        :condition (and (at start (at ?t ?a)) (at start (>= (fuel ?t) 10))) :effect (and (at start (not (at ?t ?a))) (at end (at ?t ?b)) (at end (decrease (fuel ?t) 10))))
      (:durative-action refuel :parameters (?t - tanker ?f - field) :duration (= ?duration 5) :condition (over all (at ?t ?f)) :effect (at end (assign (fuel ?t) 30)))
      (:durative-action fill :parameters (?t - tanker ?f - field) :duration (= ?duration 2)
        :condition (and (over all (at ?t ?f)) (at start (well ?f)) (at start (idle ?t)) (at start (< (water ?t) 3)))
        :effect (and (at start (not (idle ?t))) (at end (idle ?t)) (at end (increase (water ?t) 1))))
      (:durative-action pour :parameters (?t - tanker ?f - field) :duration (= ?duration 2) :condition (and (over all (at ?t ?f)) (at start (>= (water ?t) 1)))
        :effect (and (at start (decrease (water ?t) 1)) (at end (increase (wet ?f) 1))))"""
    fields, fleet = names("f", 300 * size), names("t", 6)
    init = [*(f"(= (east {field}) {chance.randint(0, 50)}) (= (wet {field}) 0)" for field in fields), facts("well", zip(fields[:5], strict=True)),
            *(f"(at {tanker} {chance.choice(fields)}) (idle {tanker}) (= (fuel {tanker}) 20) (= (water {tanker}) 0)" for tanker in fleet)]
    goal = " ".join(f"(>= (wet {field}) {chance.randint(1, 5)})" for field in chance.sample(fields, 8 * size))
    return domain, problem({"tanker": fleet, "field": fields}, " ".join(init), goal, "(:metric minimize (total-time))")


KINDS: list[Callable[[int, random.Random], Task]] = [reactions, genome, lunches, survey, lattice, tankers]


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    folder, chance = Path(sys.argv[1]), random.Random(sys.argv[2] if len(sys.argv) == 3 else "0")
    folder.mkdir(parents=True, exist_ok=True)
    rows = ["domain\tproblem\toptions"]
    for kind, size in itertools.product(KINDS, (1, 3)):
        name = kind.__name__
        domain, body = kind(size, chance)
        (folder / f"{name}.pddl").write_text(f"(define (domain {name}) (:requirements :adl :fluents{' :durative-actions' * (':duration' in domain)})\n{domain})\n")
        (folder / f"{name}-{size}.pddl").write_text(f"(define (problem {name}-{size}) (:domain {name})\n{body})\n")
        rows.append(f"{name}.pddl\t{name}-{size}.pddl\t")
    (folder / "suite.tsv").write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main()
