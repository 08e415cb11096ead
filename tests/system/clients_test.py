"""Other people's agents and models, and the field's two benchmarks."""

import json
import shlex
import sys

from common import DEMO, ROOT, SKUA, ProgramTest, level_text, rows

CLIENT = shlex.join([sys.executable, str(ROOT / "python/examples/client.py")]) + " {port}"
PIG = "<Platform x='2' y='-2.5' scaleX='3'/><Pig type='BasicSmall' x='2' y='-1.95'/>"
WIND = "<Novelty type='NovelAirTurbulence' x='-3' y='2' scaleX='7' scaleY='16'/>"


class ClientsTest(ProgramTest):
    def level(self, name, objects=PIG, birds=("Red", "Red")):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(level_text(birds, objects))
        return path

    def report(self, *arguments):
        return json.loads(self.skua(*arguments, "-o", self.folder / "out", "--json").stdout)

    def test_clients_play_beside_our_agents_and_a_bad_one_fails_its_row(self):
        clients = {"lob/ber": CLIENT, "crashes": "sh -c 'kill -SEGV $$'", "stalls": "sleep 100", "quits": "true"}
        self.report("batch", "birds", self.level("pig.xml"), "--agent", "hydra", "--stall-timeout", 5, *(f"--client={name}={line}" for name, line in clients.items()))
        found = {row["agent"]: row for row in rows(self.folder / "out")}
        self.assertEqual({name: row["won"] for name, row in found.items()}, {"hydra": True, "lob/ber": True, "crashes": False, "stalls": False, "quits": False})
        self.assertGreater(found["lob/ber"]["shots"][0]["angle"], 60)
        self.assertIn("Played by a client", (self.folder / "out" / found["lob/ber"]["replay"]).read_text())
        for name, cause in (("crashes", "crashed"), ("stalls", "no shot for 5 s"), ("quits", "ended before")):
            self.assertIn(cause, found[name]["error"])

    def test_a_memory_of_version_1_is_recalled(self):
        stored = (ROOT / "tests/system/format-1/memory.json").read_text()
        won_unplayed = self.level("empty.xml", "<Pig type='BasicSmall' x='2' y='9'/>")
        game = json.loads(self.skua("birds", "play", won_unplayed, "--recall", stored, "--json").stdout)
        self.assertRegex(json.loads(game["memory"])["forces"]["processes"], r"(?s)a-dark-haze.*increase \(vx\) \(\* #t \(\* 3.00002 ")
        self.assertEqual(json.loads(self.skua("birds", "play", won_unplayed, "--recall", game["memory"], "--json").stdout)["memory"], game["memory"])
        self.assertAlmostEqual(game["beliefs"]["gravity"], 1.2, 2)

    def edited(self, name, *changes):
        text = (ROOT / "domains/birds" / name).read_text()
        for old, new in changes:
            self.assertIn(old, text)
            text = text.replace(old, new)
        (self.folder / "mine.pddl").write_text(text)
        return self.folder / "mine.pddl"

    def test_an_edited_domain_is_what_the_agent_plans_with(self):
        for name, gravity in (("domain.pddl", "(* #t (gravity ?b))"), ("detailed.pddl", "(* #t (gravity))")):
            with self.subTest(name):
                mine = self.edited(name, (gravity, gravity.replace("#t", "#t (+ 1.3 (extra))")), ("(:functions", "(:functions (extra)"))
                game = json.loads(self.skua("birds", "play", self.level("pig.xml", birds=["Red"]), "--domain", mine, "--perturb", "gravity=1.3", "--rehearsals", 0, "--json").stdout)
                self.assertEqual((game["won"], game["shots"][0]["stage"], "beliefs" in game), (True, "single-shot", name == "detailed.pddl"))

    def test_an_edited_domain_of_version_0_2_0_is_still_played(self):
        old = ROOT / "tests/system/format-1/detailed.pddl"
        mine = self.edited(old, ("(* #t (gravity))", "(* #t (+ 1.3 (extra)) (gravity))"), ("(:functions", "(:functions (extra)"))
        level = self.level("pig.xml", birds=["Red", "Red"])
        game = json.loads(self.skua("birds", "play", level, "--domain", mine, "--perturb", "gravity=1.3", "--rehearsals", 0, "--json").stdout)
        self.assertEqual((game["won"], [shot["stage"] for shot in game["shots"]], "beliefs" in game), (True, ["single-shot"], True))
        game = json.loads(self.skua("birds", "play", DEMO / "watchtower.xml", "--domain", old, "--rehearsals", 4, "--json").stdout)
        self.assertEqual(game["shots"][0]["attempts"][0]["status"], "solved")
        self.assertIn("'far-edge'", self.skua("birds", "play", level, "--domain", self.edited(old, ("far-edge", "edge")), status=2).stderr)

    def test_a_domain_that_breaks_the_contract_gets_the_cause(self):
        for old, new, cause in (("far-edge", "edge", "function 'far-edge'"), ("(:action release", "(:action go", "action 'release'"),
                                ("(* #t (aim-rate))", "(* #t 2)", "(angle) must rise"), ("platform", "ledge", "type 'platform'")):
            for name in ("domain.pddl", "detailed.pddl"):
                with self.subTest(name=name, cause=cause):
                    message = self.skua("birds", "play", DEMO / "watchtower.xml", "--domain", self.edited(name, (old, new)), status=2).stderr
                    self.assertRegex(message, r"mine.pddl:\d+:\d+: error: ")
                    self.assertIn(cause, message)

    def test_a_domain_that_has_no_plan_is_named(self):
        mine = self.edited("detailed.pddl", ("(* #t (gravity))", "(* #t (/ (gravity) (extra)))"), ("(:functions", "(:functions (extra)"))
        self.assertIn("no stage found a plan with", self.skua("birds", "play", self.level("pig.xml"), "--domain", mine, "--rehearsals", 0).stderr)

    def test_templates_with_one_file_name_are_paired_by_their_folders(self):
        for name in ("0/near", "0/far", "2/far"):
            self.level(f"set/novelty_level_{name}/1.xml")
        self.report("batch", "novelty", self.folder / "set", "--agent", "naive", "--tasks", 1)
        self.assertTrue(rows(self.folder / "out")[0]["normal"].endswith("novelty_level_0/far/1.xml"))
        self.level("set/novelty_level_2/other/1.xml")
        self.assertIn("more than one normal template", self.skua("batch", "novelty", self.folder / "set", "-o", self.folder / "more", status=2).stderr)

    def test_a_level_that_falls_down_is_no_win(self):
        fallen = self.level("falls.xml", "<Pig type='BasicSmall' x='2' y='0'/>")
        self.assertEqual([json.loads(self.skua("birds", "shoot", each, "--json").stdout)["stands"] for each in (fallen, self.level("pig.xml"))], [False, True])
        self.level("hard.xml", "<Platform x='15' y='3'/><Pig type='BasicSmall' x='15' y='3.54'/>")
        tables = self.report("batch", "birds", self.folder, "--agent", "hydra")["tables"]
        self.assertEqual(tables["Won with no shot"][1:], [[str(fallen)]])
        row = tables["Levels solved and mean score"][1]
        self.assertEqual((row[1], row[2], row[6][:5]), ("1", "2", "0 to "))
        self.assertEqual(sum(row["won_unplayed"] for row in rows(self.folder / "out")), 1)

    def test_the_phyq_table_has_the_published_scores(self):
        self.level("1_01_01_00001.xml")
        table = self.report("batch", "birds", self.folder, "--agent", "skua", "--rules", "phyq")["tables"]["Phy-Q: passing rates in % by scenario"]
        self.assertEqual(table[1][:3], ["Single force", "100.0", "100.0"])
        self.assertEqual(table[-2][:4], ["Mean", "-", "-", "82.9"])
        self.assertEqual([cell if cell == "-" else round(float(cell)) for cell in table[-1][2:]], ["-", 100, -2, 7, 12, 14])

    def test_trials_measure_detection_for_agents_and_clients(self):
        self.level("set/novelty_level_0/a.xml")
        self.level("set/novelty_level_3/a.xml", PIG + WIND)
        self.report("batch", "novelty", self.folder / "set", "--agent", "skua,hydra", "--client", f"quiet={CLIENT}", "--trials", 2, "--tasks", 3, "--rehearsals", 4)
        measures = json.loads((self.folder / "out/novelty.json").read_text())
        self.assertEqual({name: (each["detected"], each["false_alarms"], each["delay"]) for name, each in measures.items()},
                         {"skua": (1, 0, 1), "hydra": (0, 0, None), "quiet": (0, 0, None)})
        self.assertEqual((measures["skua"]["pass_rate_normal"], measures["skua"]["curve"][1:]), (1, [1, 1]))
        self.assertFalse([row["error"] for row in rows(self.folder / "out") if "error" in row])

    def test_a_perturbation_is_noticed_over_the_protocol(self):
        client = shlex.join([str(SKUA), "birds", "connect", "--dialect", "hydra", "--rehearsals", "2", "--port"]) + " {port}"
        self.report("batch", "novelty", self.level("pig.xml"), "--perturb", "gravity=1.25", "--tasks", 2, "--dialect", "hydra", "--client", f"ours={client}")
        trial = rows(self.folder / "out")[0]
        self.assertEqual((trial["detected"], trial["delay"]), (True, 1))
        self.assertIn("Gravity is now taken as 1.2", " ".join(task.get("mismatch", "") for task in trial["tasks"]))
