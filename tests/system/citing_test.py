"""A batch's table must not be wrong without saying so."""

import json
import os
import shlex
import shutil
import subprocess
import time

from common import DEMO, ROOT, SKUA, ProgramTest, rows


class CitingTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "domains/kettle", self.folder / "kettle")
        self.out = self.folder / "out"

    def suite(self, options="", name="suite.tsv"):
        (self.folder / name).write_text(f"domain\tproblem\toptions\nkettle/domain.pddl\tkettle/problem.pddl\t{options}\n")
        return self.folder / name

    def test_every_plan_of_a_peer_is_validated(self):
        plan = shlex.quote(str(SKUA)) + ' plan "$0" "$1"'
        scripts = {
            "denies": "echo No solution found", "refuses": "echo Problem unsolvable; exit 11", "boasts": "echo Solution found; echo '0: (fill)'",
            "chats": f"echo 'Parsing (slowly); 3: done'; {plan}; echo 'Time: 3 s'", "writes": f'echo "0: (fill)" >"$2.1"; {plan} -o "$2.2" >/dev/null',
            "lingers": f'{plan} -o "$2"; sleep 100', "terminated": "kill -TERM $$", "fails": "exit 3",
            "logs": f'{plan} -o "$2"; echo searched >"$2.log"', "remarks": f"{plan}; echo '(total time 0.1 s)'",
            "credits": "echo '(c) 2020 Planner (v1)'; echo No solution found", "aborts": "echo no plan written; exit 134",
        }
        peers = [f"--peer={name}=sh -c {shlex.quote(script)} {{domain}} {{problem}} {{plan}}" for name, script in scripts.items()]
        self.skua("batch", "plan", self.suite(), "--timeout", 5, *peers, "-o", self.out)
        found = {row["agent"]: row for row in rows(self.out)}
        self.assertEqual({name: found[name]["status"] for name in scripts},
                         {"denies": "unsolved", "refuses": "unsolved", "boasts": "invalid", "chats": "solved", "writes": "solved", "lingers": "solved", "terminated": "error", "fails": "error",
                          "logs": "solved", "remarks": "solved", "credits": "unsolved", "aborts": "error"})
        self.assertIn("tea-made", found["boasts"]["reason"])
        self.assertAlmostEqual(found["writes"]["metric"], found["skua"]["metric"], 2)

    def test_a_peer_is_judged_under_the_options_of_the_task(self):
        peer = "--peer=euler=" + shlex.quote(str(SKUA)) + " plan {domain} {problem} --discrete --first"
        for name, options, status in (("a", "--discrete", "solved"), ("b", "", "invalid")):
            self.skua("batch", "plan", self.suite(options), "--first", peer, "-o", self.folder / name)
            self.assertEqual([row["status"] for row in rows(self.folder / name) if row["agent"] == "euler"], [status])

    def test_a_report_keeps_runs_with_other_options(self):
        for name, options in (("a", "--delta 1"), ("b", "--delta 2")):
            self.skua("batch", "plan", self.suite(options, f"{name}.tsv"), "-o", self.folder / name)
        report = self.skua("report", self.folder / "a", self.folder / "b", self.folder / "a").stdout
        self.assertIn("2 runs on 2 problems", report)
        self.assertIn("repeats of a run: 1 row", report)
        self.assertIn("[--delta 2]", (self.folder / "a/results.csv").read_text())

    def test_what_has_changed_is_run_again_and_the_old_row_is_kept_aside(self):
        self.skua("batch", "plan", self.suite(), "-o", self.out)
        problem = self.folder / "kettle/problem.pddl"
        problem.write_text(problem.read_text().replace("0.9", "1.8"))
        for options in ("", "--first"):
            self.assertIn("have changed: kettle/problem.pddl", self.skua("batch", "plan", self.suite(options), "-o", self.out).stderr)
        old = [json.loads(line) for line in (self.out / "superseded.jsonl").read_text().splitlines()]
        self.assertEqual((len(old), [row["options"] for row in rows(self.out)]), (2, ["--first"]))
        self.assertLess(old[1]["metric"], old[0]["metric"] - 10)

        levels = shutil.copytree(DEMO, self.folder / "levels")
        batch = ("batch", "birds", levels, "--agent", "naive", "-o", self.folder / "birds")
        self.skua(*batch)
        shutil.copy(levels / "watchtower.xml", levels / "sky-island.xml")
        os.utime(levels / "watchtower.xml")
        self.assertIn("Resuming: 2 of 3", self.skua(*batch).stderr)

    def test_an_edited_peer_is_run_again_and_kept_apart_from_its_old_self(self):
        script = self.folder / "peer.sh"
        batch = ("batch", "plan", self.suite(), "--first", f"--peer=mine=sh {shlex.quote(str(script))}", "-o", self.out)
        for text in ("echo No solution found", "echo '0: (fill)'"):
            script.write_text(text)
            self.skua(*batch)
            shutil.copytree(self.out, self.folder / f"copy{len(text)}")
        self.assertEqual([row["status"] for row in rows(self.out) if row["agent"] == "mine"], ["invalid"])
        report = self.skua("report", *self.folder.glob("copy*")).stdout
        self.assertIn("3 runs on 1 problem", report)
        self.assertIn("mine [contents", report)

    def test_a_level_under_two_paths_is_one_level(self):
        levels = shutil.copytree(DEMO, self.folder / "levels")
        for agent, path in (("naive", DEMO), ("random", levels)):
            self.skua("batch", "birds", path, "--agent", agent, "-o", self.folder / agent)
        self.assertIn("6 runs on 3 levels", self.skua("report", self.folder / "naive", self.folder / "random").stdout)

    def test_repeated_lists_add_up(self):
        level = DEMO / "watchtower.xml"
        self.skua("batch", "birds", level, "--agent", "naive", "--agent", "random", "--perturb", "gravity=1.2", "--perturb", "launch=0.9", "-o", self.out)
        self.assertEqual(sorted(row["agent"] for row in rows(self.out)), ["naive", "random"])
        self.assertEqual(json.loads((self.out / "batch.json").read_text())["settings"]["flags"], ["--perturb", "gravity=1.2,launch=0.9"])
        game = self.skua("birds", "play", level, "--rehearsals", 0, "--perturb", "gravity=1.2", "--perturb", "launch=1.1", "--json")
        self.assertAlmostEqual(json.loads(game.stdout)["beliefs"]["gravity"], 1.2, 2)

    def test_rows_of_version_1_resume_and_the_mix_is_named(self):
        batch = ("batch", "birds", DEMO, "--agent", "naive", "-o", self.out)
        self.skua(*batch)
        old = [{key: value for key, value in row.items() if key not in ("input", "skua", "commit", "won_unplayed")} for row in rows(self.out)[:2]]
        (self.out / "results.jsonl").write_text("".join(json.dumps(row) + "\n" for row in old))
        result = self.skua(*batch)
        for words in ("Resuming: 2 of 3", "2 rows with no digest", "different builds"):
            self.assertIn(words, result.stderr)
        self.assertEqual(rows(self.out)[:2], old)
        self.assertIn("different builds", (self.out / "report.html").read_text())

    def test_failures_of_the_machine_are_retried_and_the_rest_when_asked(self):
        marker = self.folder / "mended"
        peers = [f"--peer={name}=sh -c 'test -e \"$0\" || {fault}' {shlex.quote(str(marker))}" for name, fault in (("killed", "kill -TERM $$"), ("broken", "exit 3"))]
        batch = ("batch", "plan", self.suite(), *peers, "-o", self.out)
        for flags, failed in (((), ["broken", "killed"]), ((), ["broken"]), (("--retry-failed",), [])):
            self.skua(*batch, *flags)
            self.assertEqual((len(rows(self.out)), sorted(row["agent"] for row in rows(self.out) if "error" in row)), (3, failed))
            marker.touch()

    def test_a_batch_outlives_its_program(self):
        program = shutil.copy(SKUA, self.folder / "skua")
        batch = subprocess.Popen([program, "batch", "birds", DEMO, "--agent", "naive", "--seeds", "8", "--jobs", "1", "-o", self.out], stdout=subprocess.DEVNULL)
        while not (self.out / "results.jsonl").exists() and batch.poll() is None:
            time.sleep(0.002)
        os.remove(program)
        self.assertEqual(batch.wait(120), 0)
        self.assertEqual([row.get("error") for row in rows(self.out)], [None] * 24)

    def test_a_crash_of_clingo_is_not_taken_for_no_plan(self):
        clingo = self.folder / "clingo"
        clingo.write_text('#!/bin/sh\n[ "$1" = --version ] || kill -SEGV $$\n')
        clingo.chmod(0o755)
        result = self.skua("example", "arena", "--headless", "--planner", "asp", status=2, env=os.environ | {"PATH": f"{self.folder}:{os.environ['PATH']}"})
        self.assertIn("clingo failed: crashed", result.stderr)
