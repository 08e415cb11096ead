"""PDDL as people write and save it: slips, guesses, one file for a whole task, and Markdown."""

import json

from common import ProgramTest

DOMAIN = """(define (domain d) (:types jar lid) (:predicates (sealed ?j - jar) (ready) (stuck)) (:functions (heat) (weight ?j - jar))
(:action prepare :precondition (not (stuck)) :effect (ready))
{})"""
PROBLEM = "(define (problem p) (:domain d) (:objects jam - jar cap - lid)\n{})"
SOLVABLE = PROBLEM.format("(:init) (:goal (ready))")


class ReadingTest(ProgramTest):
    def task(self, domain="", problem="(:goal (ready))"):
        return self.write("domain", DOMAIN.format(domain)), self.write("problem", PROBLEM.format(problem))


class ProofsTest(ReadingTest):
    def claims(self, domain, problem, *flags):
        """The status where there is no plan, and whether the only plan is called optimal."""
        none = self.run_skua("plan", *self.task(domain, problem + " (:goal (stuck))"), "--json", *flags)
        best = self.run_skua("plan", *self.task(domain, problem + " (:goal (ready))"), "--json", "--optimal", *flags)
        result = json.loads(best.stdout)
        self.assertEqual([step["action"] for step in result["plan"]], ["(prepare)"])
        self.assertIn("warning", none.stderr)
        return json.loads(none.stdout)["status"], result["optimal"], result["optimal_at_step"]

    def test_no_proof_rests_on_a_guess(self):
        for domain, problem, *flags in [
            ("(:types object - thing)", ""),
            ("(:types pot pan - pan)", ""),
            ("(:types pot - jar - lid)", ""),
            ("(:action idle :effect)", ""),
            ("(:action a :precondition (< (heat) 0) :effect (decrease (heat) 1))", ""),
            ("(:action a :parameters (?l - lid) :precondition (sealed ?l))", ""),
            ("", "(:objects fig plum jar)"),
            ("", "(:objects jam - lid)"),
            ("", "(:init (polished jam))"),
            ("", "(:init (= (volume jam) 2))"),
            ("", "(:init (= (heat) 1) (= (heat) 2))"),
            ("", "(:init (sealed jam) (not (sealed jam)))"),
            ("", "(:metric minimize (is-violated absent))"),
            ("(:action prepare :effect (stuck))", "", "--lenient"),
            ("(:action a :precondition (stock) :effect (stuck))", "", "--lenient"),
            ("", "(:init (stuck jam))", "--lenient"),
        ]:
            with self.subTest(domain + problem):
                self.assertEqual(self.claims(domain, problem, *flags), ("exhausted", False, False))

    def test_a_slip_with_one_reading_keeps_the_proofs(self):
        for domain, problem in [
            ("(:requirements :stirps)", ""),
            ("(:predicates (ready))", ""),
            ("(:action a :effect (increase (heat) 1))", "(:metric minimize (heat))"),
            ("", "(:objects jam - jar)"),
            ("", "(:domain other)"),
            ("", "(:init (= (total-cost) 0))"),
            ("", "(:metric minimize #t)"),
        ]:
            with self.subTest(domain + problem):
                self.assertEqual(self.claims(domain, problem), ("unsolvable", True, True))


class TypesTest(ReadingTest):
    def members(self, types, objects, wanted):
        """The objects for which an action with a parameter of that type is applicable."""
        domain = self.write("domain", f"(define (domain d) (:types {types}) (:predicates (seen ?x)) (:action see :parameters (?x {wanted}) :effect (seen ?x)))")
        problem = self.write("problem", f"(define (problem p) (:domain d) (:objects {objects}) (:goal (and)))")
        applicable = json.loads(self.skua("simulate", domain, problem, "--json").stdout)["applicable"]
        return "".join(sorted(step[len("(see "):-1] for step in applicable))

    def test_object_with_a_parent_is_an_ordinary_type(self):
        objects = "b - bench o - object r - room p - place u"
        for types in ("object room - place bench - object", "bench place - object object room - place", "object room - place) (:types bench"):
            with self.subTest(types):
                self.assertEqual(self.members(types, objects, "- place"), "bopru")
                self.assertEqual(self.members(types, objects, "- object"), "bou")
                self.assertEqual(self.members(types, objects, "- room"), "r")
                self.assertEqual(self.members(types, objects, ""), "bopru")

    def test_a_cycle_of_types_is_the_only_error(self):
        for types in ("a - b b - a", "a - b b - c c - a", "a - b) (:types b - (either jar a)"):
            messages = self.skua("check", *self.task(f"(:types {types})"), status=2).stderr
            self.assertIn("each a kind of the other", messages)
            self.assertEqual(messages.count("error:"), 1)

    def test_an_undeclared_type_is_reported_once(self):
        names = " ".join(f"j{number}" for number in range(30))
        files = self.task(problem=f"(:objects {names} - jra more - jra) (:init (sealed j1) (sealed j2)) (:goal (ready))")
        messages = json.loads(self.skua("check", *files, "--json", status=2).stdout)["messages"]
        self.assertEqual([each["message"] for each in messages], ["undeclared type 'jra'; did you mean 'jar'?"])


class MessagesTest(ReadingTest):
    def test_a_slip_is_named(self):
        action = "(:action a :parameters (?j - jar) {})".format
        durative = "(:durative-action a :duration {} :condition {} :effect {})".format
        for domain, problem, cause in [
            (action(":precondition ((weight ?j) >= 80)"), "", "write (>= (weight ?j) 80)"),
            (action(":precondition (weight ?j != 80)"), "", "write (not (= (weight ?j) 80))"),
            (action(":precondition (and (weight ?j) >= 80)"), "", "write (>= A B)"),
            (action(":precondition ((ready) or (stuck))"), "", "write (or (ready) (stuck))"),
            (action(":precondition (> ((heat) + 1) 2)"), "", "write (+ (heat) 1)"),
            (action(":effect ((heat) += 1)"), "", "write (increase (heat) 1)"),
            (action(":effect (sealed ?j - jar)"), "", "a type belongs only in a list of variables"),
            ("(:process p :effect (increase (heat) (#t * 2)))", "", "write (* #t 2)"),
            (durative("(?duration = 2)", "()", "()"), "", "write (= ?duration 2)"),
            (durative("(= ?duration 2)", "()", "(at end (increase (heat) (?duration * 2)))"), "", "write (* ?duration 2)"),
            (durative("(= ?duration 2)", "()", "(at start (and (ready) (increase (heat) #t)))"), "", "cannot stand under 'at start'"),
            ("", "(:init ((heat) = 3))", "write (= (heat) 3)"),
            ("", "(:metric minimize (total-time + (heat)))", "write (+ total-time (heat))"),
            ("", "(:metric minimize (total-time (heat)))", "'total-time' takes 0 arguments"),
            ("(:requirements :typing (:action a :effect (stuck)))", "", "expected a requirement"),
            ("(:predicates (same ?a ?b)) (:derived (same ?a ?a) (and))", "", "'?a' is declared twice"),
        ]:
            with self.subTest(domain + problem):
                self.assertIn(cause, self.skua("check", *self.task(domain, problem), status=2).stderr)

    def test_an_unknown_command_is_named_at_every_level(self):
        for words, cause in [
            (["pln", "d", "p"], "unknown command 'pln'; did you mean 'plan'?"),
            (["val"], "unknown command 'val'; did you mean 'validate'?"),
            (["solve", "plan"], "unknown command 'solve'"),
            (["birds", "ply", "level.xml"], "unknown command 'ply'; did you mean 'play'?"),
            (["batch", "tasks"], "The commands of 'skua batch' are birds, novelty, iceblox, plan."),
            (["plan", "d", "p", "one", "two", "three"], "does not take these arguments: one two three"),
            (["plan", "d", "p", "--timout", "5"], "--timout 5; did you mean '--timeout'?"),
        ]:
            with self.subTest(words):
                self.assertIn(cause, self.skua(*words, status=2).stderr)


class OneFileTest(ReadingTest):
    def test_every_command_takes_one_file_once_or_twice(self):
        domain = DOMAIN.format("")
        page = f"# A task\n\nHere’s the domain, “as asked” (1):\n\n```pddl\n{domain}\n```\n\nRun:\n```sh\nskua plan (it\n```\n- The problem:\n  ~~~\n{SOLVABLE}\n  ~~~\nThat’s all :)\n"
        plan = self.write("plan", "(prepare)")
        for text in (f"{domain}\n{SOLVABLE}", f"; (define (domain old))\n{SOLVABLE.upper()}{domain}", page, f"```lisp\n{domain}\n{SOLVABLE}```"):
            both = self.write("both", text)
            for files in ([both], [both, both]):
                with self.subTest(text, files=len(files)):
                    self.assertTrue(self.skua("plan", *files, "--strict").stdout.endswith("\n(prepare)\n"))
                    self.assertEqual(self.skua("validate", *files, plan).stdout, "Plan valid\n")
                    self.assertEqual(self.skua("validate", *files, plan, plan).stdout.count("Plan valid"), 2)
                    self.assertTrue(json.loads(self.skua("simulate", *files, plan, "--json").stdout)["goal_reached"])
                    self.assertEqual(json.loads(self.skua("policy", *files, "-o", self.folder / "policy.json", "--json").stdout)["covered"], 2)
                    self.assertEqual(self.skua("check", *files).stdout, "OK\n")
        self.assertIn("(prepare)", self.skua("plan", "/dev/stdin", input=page).stdout)

    def test_a_problem_that_is_named_wins_over_the_one_beside_the_domain(self):
        both = self.write("both", DOMAIN.format("") + SOLVABLE)
        other = self.write("other", PROBLEM.format("(:goal (stuck))"))
        self.skua("plan", both, other, status=1)
        self.skua("validate", both, other, self.write("plan", "(prepare)"), status=1)

    def test_messages_give_the_lines_of_the_users_file(self):
        page = self.write("page.md", f"Prose\n```\n{DOMAIN.format('')}\n```\nMore\n```\n{PROBLEM.format('(:goal (redy))')}\n```\n")
        self.assertIn("page.md:10:9: error: undeclared predicate 'redy'", self.skua("check", page, status=2).stderr)

    def test_what_is_missing_or_left_over_is_named(self):
        domain, problem = self.task()
        self.assertIn("holds only a domain", self.skua("plan", domain, status=2).stderr)
        self.assertIn("PLAN is required", self.skua("validate", domain, problem, status=2).stderr)
        self.assertIn("two:3:1: error: a second problem", self.skua("plan", domain, self.write("two", f"{SOLVABLE}\n{SOLVABLE}"), status=2).stderr)
        page = self.write("page.md", f"```\n{DOMAIN.format('')}\n```\nNow add this:\n```\n(:action jam :effect (stuck))\n```\n")
        result = self.skua("plan", page, self.write("other", PROBLEM.format("(:goal (stuck))")), status=3)
        self.assertIn("page.md:8:1: warning: this block is outside the definition", result.stderr)
