"""The language server, as editors use it."""

import json
import os
import re
import shutil
import subprocess
import threading
import unittest

from common import ROOT, SKUA, ProgramTest
from lsp_client import Editor, edited, position

DOMAIN = """\
(define (domain depot)
  (:requirements :typing :fluents :time)
  (:types van truck - vehicle
          place)
  (:constants yard - place)
  (:predicates (at ?v - vehicle ?p - place) ; Where it is parked.
               (road ?from ?to - place)
               (charging ?v - van))
  (:functions (charge ?v - van) (rate))
  ; It takes no time.
  (:action drive
    :parameters (?v - van ?from ?to - place)
    :precondition (and (at ?v ?from) (road ?from ?to) (>= (charge ?v) 5))
    :effect (and (not (at ?v ?from)) (at ?v ?to) (decrease (charge ?v) 5)))
  (:durative-action tow
    :parameters (?t - truck ?p - place)
    :duration (= ?duration rate)
    :condition (at start (forall (?v - van) (not (at ?v ?p))))
    :effect (at end (at ?t ?p)))
  (:process fill
    :parameters (?v - van)
    :precondition (charging ?v)
    :effect (increase (charge ?v) (* #t (rate)))))
"""
PROBLEM = """\
(define (problem monday)
  (:domain depot)
  (:objects v1 - van t1 - truck shop - place)
  (:init (at v1 yard) (road yard shop) (road shop yard) (= (charge v1) 7) (= (rate) 1))
  (:goal (at v1 shop)))
"""
PLAN = "0: (drive v1 yard shop)\n"


def marked(text, place):
    """The text with a cursor where `place`, a part of it, has one."""
    assert place.replace("|", "") in text
    return text.replace(place.replace("|", ""), place, 1)


class EditorTest(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.folder / "problems").mkdir()
        for name, text in {"domain.pddl": DOMAIN, "problems/p1.pddl": PROBLEM, "problems/p1.plan": PLAN}.items():
            self.write(name, text)
        self.editor = self.connect()

    def connect(self, **options):
        editor = Editor(self.folder, **options)
        self.addCleanup(editor.close)
        # A server that never answers ends the test, and not the whole run.
        timer = threading.Timer(120, editor.process.kill)
        timer.start()
        self.addCleanup(timer.cancel)
        return editor


class DiagnosticsTest(EditorTest):
    def test_an_error_covers_its_word_however_the_file_was_saved(self):
        slip = DOMAIN.replace("(road ?from ?to) (>=", "(= ?v é𝒳) (raod ?from ?to) (>=").replace("yard -", "yard é𝒳 -")
        for number, text in enumerate((slip, slip.replace("\n", "\r\n"), "\ufeff" + slip, slip.replace("  ", "\t"))):
            self.editor.type(f"d{number}.pddl", text)
            found = self.editor.wait_for(f"d{number}.pddl", "undeclared predicate")
            self.assertEqual((found["text"], found["severity"]), ("raod", 1))

    def test_a_suggestion_is_a_quick_fix(self):
        self.editor.type("domain.pddl", text := DOMAIN.replace("(charging ?v)\n", "(chargin ?v)\n"))
        context = {"diagnostics": [self.editor.wait_for("domain.pddl", "did you mean")]}
        [fix] = self.editor.request("textDocument/codeAction", **self.editor.place("domain.pddl"), context=context)
        self.assertEqual(edited(text, fix["edit"]["changes"][self.editor.uri("domain.pddl")]), DOMAIN)

    def test_a_problem_finds_its_domain_by_name_anywhere_in_the_workspace(self):
        (self.folder / "far" / "away").mkdir(parents=True)
        (self.folder / "domain.pddl").rename(self.folder / "far" / "away" / "Model 1.pddl")
        self.write("problems/domain.pddl", "(define (domain other))")
        self.editor.type("problems/p1.pddl", PROBLEM.replace("(at v1 yard)", "(at shop yard)"))
        self.assertEqual(self.editor.wait_for("problems/p1.pddl", "'shop' has type place")["text"], "shop")

    def test_a_missing_or_broken_domain_is_named(self):
        self.editor.type("problems/p1.pddl", PROBLEM.replace("depot", "harbour"))
        self.assertEqual(self.editor.wait_for("problems/p1.pddl", "defines the domain 'harbour'")["text"], "harbour")
        self.editor.type("problems/p1.pddl", PROBLEM)
        self.editor.type("domain.pddl", DOMAIN.replace("?to - place)\n    :pre", "?to - plac)\n    :pre"))
        found = self.editor.wait_for("problems/p1.pddl", "domain.pddl has an error on line 12")
        self.assertEqual(found["relatedInformation"][0]["location"]["uri"], self.editor.uri("domain.pddl"))

    def test_what_needs_a_planner(self):
        self.editor.type("domain.pddl", DOMAIN)
        self.editor.type("problems/p1.pddl", PROBLEM.replace("(= (rate) 1)", "").replace("(road yard shop)", ""))
        self.assertEqual(self.editor.wait_for("domain.pddl", "'rate' is read but never set")["text"], "(rate)")
        found = self.editor.wait_for("domain.pddl", "'drive' can never fire")
        self.assertEqual(found["text"], "drive")
        self.assertRegex(found["message"], r"road.*p1\.pddl")
        self.editor.wait_for("problems/p1.pddl", "nothing can make the goal (at v1 shop) true")

    def test_a_plan_shows_the_step_that_fails_and_its_cause(self):
        self.editor.type("problems/p1.plan", "; Out and back.\n2: (DRIVE v1 shop yard)\n" + PLAN)
        found = self.editor.wait_for("problems/p1.plan", "fails at time 2")
        self.assertEqual(found["text"], "DRIVE v1 shop yard")
        self.assertRegex(found["message"], r"\(charge v1\) = 2\nCause: .*drive v1 yard shop")
        self.editor.type("problems/p1.plan", PLAN)
        self.assertEqual(self.editor.wait_for("problems/p1.plan", "valid for p1.pddl")["text"], "")
        self.editor.type("problems/p1.pddl", PROBLEM.replace("7", "4"))
        self.editor.wait_for("problems/p1.plan", "fails at time 0")

    def test_a_plan_with_several_likely_problems_asks_which(self):
        self.write("problems/p2.pddl", PROBLEM.replace("7", "4"))
        self.editor.type("problems/best.plan", PLAN)
        self.editor.wait_for("problems/best.plan", ";;!problem:")
        self.editor.type("problems/best.plan", ";;!problem: p2.pddl\n" + PLAN)
        self.editor.wait_for("problems/best.plan", "fails at time 0")

    def test_it_says_when_a_task_is_too_large_for_the_search_for_idle_operators(self):
        places = " ".join(f"p{i}" for i in range(40))
        self.editor.type("wide/d.pddl", """(define (domain wide) (:predicates (seen ?a ?b ?c ?d) (never))
            (:action look :parameters (?a ?b ?c ?d) :effect (seen ?a ?b ?c ?d))
            (:action idle :parameters () :precondition (never) :effect (not (never))))""")
        self.editor.type("wide/p.pddl", f"(define (problem p) (:domain wide) (:objects {places}) (:init) (:goal (seen p0 p1 p2 p3)))")
        found = self.editor.wait_for("wide/d.pddl", "p.pddl is too large to ground")
        self.assertEqual((found["text"], found["severity"]), ("wide", 3))

    def test_a_plan_is_checked_with_the_data_in_the_options(self):
        shutil.copytree(ROOT / "domains" / "laundry", laundry := self.folder / "laundry")
        plan = "0: (wash sheets small) [3.5]\n"
        self.editor.type("laundry/problem.plan", plan)
        self.editor.wait_for("laundry/problem.plan", "a table has no data")

        tables = [{"function": "price", "file": str(laundry / "prices.csv")}]
        data = [{"file": str(laundry / name)} for name in ("loads.csv", "machines.csv")]
        editor = self.connect(tables=tables, data=[*data, {"name": "hours", "file": str(laundry / "hours.csv")}], defaults={"due": 24})
        editor.type("laundry/problem.plan", plan)
        editor.wait_for("laundry/problem.plan", "fails at time 3.5")

        problem = (laundry / "problem.pddl").read_text()
        for options, message in (({"data": [{"file": "due.csv", "text": "load,due\nsheets,soon\n"}]}, "due.csv, line 2"),
                                 ({"defaults": {"dew": 24}}, "no function called 'dew'")):
            editor = self.connect(tables=tables, **options)
            editor.type("laundry/problem.pddl", problem)
            editor.wait_for("laundry/problem.pddl", message)

    def test_options_reach_the_reader(self):
        editor = self.connect(lenient=True)
        editor.type("domain.pddl", DOMAIN.replace("(charging ?v)\n", "(plugged ?v)\n"))
        self.assertEqual(editor.wait_for("domain.pddl", "undeclared predicate")["severity"], 2)


class WritingTest(EditorTest):
    def offers(self, name, text):
        return [item["label"] for item in self.editor.ask("completion", name, text)["items"]]

    def test_arguments_are_offered_by_type_in_a_half_typed_text(self):
        for typed, expected in {
            "(at |": ["?v"],
            "(at ?v |": ["?from", "?to", "yard"],
            "(at ?v ?t|": ["?from", "?to", "yard"],
            "(at ?v ?to |": [],
            "(exists (?w - truck) (at |": ["?v", "?w"],
            "(exists (?w - truck) (charging |": ["?v"],
            "(forall (?w - |": ["place", "truck", "van", "vehicle", "object"],
            "; (at |\n": [],
        }.items():
            with self.subTest(typed):
                self.assertEqual(self.offers("domain.pddl", DOMAIN.replace("(>= (charge ?v) 5))", typed)), expected)
        self.assertEqual(self.offers("problems/p1.pddl", PROBLEM.replace("(at v1 shop)", "(at | shop)")), ["t1", "v1"])
        self.assertEqual(self.offers("problems/p1.plan", "0: (drive v1 |"), ["shop", "yard"])
        self.assertEqual(self.offers("problems/p1.plan", "0: (|"), ["drive", "tow"])

    def test_heads_are_offered_by_their_place(self):
        for old, typed, wanted, unwanted in (
            ("(at ?v ?to)", "(|", {"at", "increase", "when"}, {"charge", "or", "?v"}),
            ("(at ?v ?to)", "(assign (|", {"charge", "rate"}, {"at", "+"}),
            ("(road ?from ?to) (>=", "(> (|) 1) (>=", {"charge", "sqrt"}, {"road", "and"}),
            ("(at end (at ?t ?p))", "(at | )", {"start", "end"}, {"?t"}),
            (":effect (increase", ":e| (increase", {":effect", ":precondition"}, {":duration", ":action"}),
            ("  (:process", "(:|\n(:process", {":action", ":event"}, {":goal", ":effect"}),
        ):
            with self.subTest(typed):
                offers = set(self.offers("domain.pddl", DOMAIN.replace(old, typed)))
                self.assertEqual((wanted - offers, unwanted & offers), (set(), set()))

    def test_hover_and_signatures(self):
        def hover(place, name="domain.pddl", text=DOMAIN):
            return self.editor.ask("hover", name, marked(text, place))["contents"]["value"]

        self.assertEqual(
            hover("(a|t v1 yard)", "problems/p1.pddl", PROBLEM),
            "predicate (at ?v - vehicle ?p - place)\n\nWhere it is parked.\n\nChanged by action drive, action tow.",
        )
        self.assertIn("Changed by action drive, process fill.", hover("(cha|rge ?v)"))
        self.assertIn("No operator changes it", hover("?duration ra|te"))
        self.assertIn("It takes no time.", hover("(dr|ive", "problems/p1.plan", PLAN))
        self.assertIn("continuously", hover(":pro|cess"))
        self.assertNotIn("predicate", hover("(a|t start"))
        shown = self.editor.ask("signatureHelp", "problems/p1.plan", "(drive v1 |")
        self.assertEqual(shown["signatures"][0]["parameters"][shown["activeParameter"]]["label"], "?from - place")

    def test_definition_references_and_symbols(self):
        found = self.editor.ask("definition", "problems/p1.plan", marked(PLAN, "ya|rd"))
        self.assertEqual((found["uri"], found["range"]["start"]["line"]), (self.editor.uri("domain.pddl"), 4))
        self.assertEqual(len(self.editor.ask("references", "domain.pddl", marked(DOMAIN, "ya|rd"))), 5)
        self.assertEqual(len(self.editor.ask("references", "domain.pddl", marked(DOMAIN, "(not (at ?|v ?p"))), 2)
        [domain] = self.editor.ask("documentSymbol", "domain.pddl", DOMAIN)
        self.assertEqual([each["name"] for each in domain["children"]][-3:], ["drive", "tow", "fill"])
        self.assertEqual([each["name"] for each in self.editor.request("workspace/symbol", query="char")], ["charging", "charge"])

    def test_any_name_can_be_renamed_and_the_plan_stays_valid(self):
        files = {"domain.pddl": DOMAIN, "problems/p1.pddl": PROBLEM, "problems/p1.plan": PLAN}
        places = [("domain.pddl", each) for each in ("dep|ot", "v|an", "vehi|cle", "ya|rd", "(a|t ?v", "(ra|te)", "dri|ve", "(at ?v ?fr|om")]
        for name, place in [*places, ("problems/p1.plan", "sh|op")]:
            with self.subTest(place):
                changes = self.editor.ask("rename", name, marked(files[name], place), newName="Other")["changes"]
                texts = [edited(text, changes.get(self.editor.uri(file), [])) for file, text in files.items()]
                self.assertIn("Other", texts[0] + texts[1])
                paths = [self.write(f"renamed-{number}.txt", text) for number, text in enumerate(texts)]
                self.skua("validate", *paths, "--strict")

    def test_a_rename_reaches_every_problem_but_no_plan_that_may_be_for_another(self):
        self.write("problems/hard.pddl", "; A long licence.\n" * 2000 + PROBLEM)
        self.write("problems/solution.plan", PLAN)
        self.write("run.plan", PLAN)
        changes = self.editor.ask("rename", "problems/p1.pddl", marked(PROBLEM, "ya|rd"), newName="base")["changes"]
        self.assertEqual(set(changes), set(map(self.editor.uri, ["domain.pddl", "problems/p1.pddl", "problems/p1.plan", "problems/hard.pddl"])))

    def test_a_rename_that_would_change_the_meaning_is_refused(self):
        for place, name, cause in (
            ("(ro|ad", "charge", "already has the function"),
            ("ya|rd", "shop", "p1.pddl already has the object"),
            ("(at ?v ?fr|om", "?to", "already a variable"),
            ("(ro|ad", "and", "a word of PDDL"),
            ("(ro|ad", "two words", "a name is"),
        ):
            self.editor.type("domain.pddl", marked(DOMAIN, place))
            answer = self.editor.response("textDocument/rename", **self.editor.place("domain.pddl"), newName=name)
            self.assertIn(cause, answer["error"]["message"])

    def formatted(self, text):
        return edited(text, self.editor.ask("formatting", "any.pddl", text, options={"tabSize": 2, "insertSpaces": True}))

    def test_formatting(self):
        self.assertEqual(self.formatted(re.sub(r"\n *", " \n", DOMAIN)), DOMAIN)
        self.assertEqual(self.formatted(" ".join(PROBLEM.replace("(:goal", "( :goal").split())), PROBLEM)
        self.assertEqual(self.formatted(DOMAIN[:-3]), DOMAIN[:-3])
        for path in sorted((ROOT / "domains").rglob("*.pddl")):
            with self.subTest(path.name):
                text = path.read_text().replace("|", "")
                once = self.formatted(text)
                self.assertEqual(re.findall(r";.*\S|[()]|[^\s();]+", once), re.findall(r";.*\S|[()]|[^\s();]+", text))
                self.assertEqual(self.formatted(once), once)


class ProtocolTest(EditorTest):
    def test_no_prefix_of_a_file_stops_the_server(self):
        """SKUA_TEST_EFFORT=100 tries every prefix of every bundled file."""
        effort = float(os.environ.get("SKUA_TEST_EFFORT", "1"))
        bundled = [path.read_text().replace("|", "") for path in sorted((ROOT / "domains").rglob("*.pddl"))]
        self.assertGreater(len(bundled), 10)
        cases = [("domain.pddl", DOMAIN, 3), ("problems/p1.pddl", PROBLEM, 1), ("problems/p1.plan", PLAN, 1)]
        for name, text, stride in [*cases, *(("any.pddl", text, 1 if effort >= 100 else len(text) // 8) for text in bundled)]:
            editor = self.connect()
            for end in range(0, len(text), stride):
                self.assertIn("items", editor.ask("completion", name, text[:end] + "|"))
                editor.request("textDocument/hover", **editor.place(name))
            editor.close()

    def test_bad_messages_get_errors_and_the_session_goes_on(self):
        self.editor.send_bytes(b"{not json")
        self.assertEqual(self.editor.receive()["error"]["code"], -32700)
        self.assertEqual(self.editor.response("no/such")["error"]["code"], -32601)
        self.assertEqual(self.editor.response("textDocument/hover", textDocument=3)["error"]["code"], -32602)
        self.editor.type("deep.pddl", "(" * 100_000)
        self.editor.wait_for("deep.pddl", "nested deeper")
        far = {**self.editor.place("deep.pddl"), "position": {"line": 9, "character": -1}}
        self.assertIsNone(self.editor.request("textDocument/hover", **far))
        self.editor.request("shutdown")
        self.editor.notify("exit")
        self.assertEqual(self.editor.process.wait(), 0)

    def test_input_that_is_not_the_protocol_is_refused(self):
        self.assertIn("Content-Length", self.skua("lsp", input="hello\n\n", status=2).stderr)


NEOVIM_SCRIPT = """
local client = (vim.lsp.start_client or vim.lsp.start)({cmd = {vim.env.SKUA, "lsp"}, root_dir = vim.fn.getcwd()})
vim.lsp.buf_attach_client(0, client)
vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end)
local found = vim.diagnostic.get(0)[1]
vim.api.nvim_buf_set_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {"road"})
vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end)
local place = {textDocument = {uri = vim.uri_from_bufnr(0)}, position = vim.json.decode(vim.env.PLACE), newName = "store"}
local answer = vim.lsp.buf_request_sync(0, "textDocument/rename", place, 60000)
vim.lsp.util.apply_workspace_edit(answer[client].result, "utf-16")
vim.cmd("wqall")
"""


@unittest.skipUnless(shutil.which("nvim"), "needs Neovim")
class NeovimTest(EditorTest):
    def test_it_marks_an_error_and_renames_across_files(self):
        problem = self.write("problems/p1.pddl", PROBLEM.replace("(road yard", "(raod yard"))
        place = position(PROBLEM, PROBLEM.index("shop"))
        self.write("script.lua", NEOVIM_SCRIPT)
        environment = {**os.environ, "SKUA": str(SKUA), "PLACE": json.dumps(place), "XDG_CACHE_HOME": "cache", "XDG_STATE_HOME": "state"}
        words = ["nvim", "--headless", "--clean", "-n", "problems/p1.pddl", "-c", "luafile script.lua", "-c", "cquit"]
        subprocess.run(words, cwd=self.folder, env=environment, capture_output=True, timeout=300, check=True)
        self.assertEqual(problem.read_text(), PROBLEM.replace("shop", "store"))
        self.assertEqual((self.folder / "problems/p1.plan").read_text(), PLAN.replace("shop", "store"))
