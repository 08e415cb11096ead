import csv
import json
import os
import random
import resource
import shutil
import signal
import sys
import time
import unittest

from common import DEMO, ROOT, ProgramTest, comparable_rows, rows, without_times


def lines_in(folder):
    path = folder / "results.jsonl"
    return path.read_bytes().count(b"\n") if path.exists() else 0


class BatchTest(ProgramTest):
    def batch(self, name, *more, levels=DEMO, agents="naive,random"):
        return ("batch", "birds", levels, "--agent", agents, "--seeds", 2, "-o", self.folder / name, *more)

    def wait_for_rows(self, process, folder, count):
        while lines_in(folder) < count and process.poll() is None:
            time.sleep(0.002)

    def test_a_row_is_the_single_command(self):
        self.skua(*self.batch("out", "--observe", "noisy", "--seed", 5))
        found = rows(self.folder / "out")
        self.assertEqual(len(found), 12)
        row = next(row for row in found if row["seed"] == 6)
        single = json.loads(self.skua("birds", "play", row["level"], "--agent", row["agent"], "--seed", 6, "--observe", "noisy", "--json").stdout)
        self.assertEqual(without_times(row | single), without_times(row))
        self.assertTrue((self.folder / "out" / row["replay"]).exists())

    def test_what_the_agent_learns_reaches_later_levels_in_any_shard(self):
        flags = ("batch", "birds", self.levels(5), "--rehearsals", 1, "--perturb", "gravity=1.2", "--replays", "none")
        self.skua(*flags, "-o", self.folder / "whole")
        for shard in (1, 2):
            self.skua(*flags, "--shard", f"{shard}/2", "-o", self.folder / "parts")
        self.assertEqual(comparable_rows(self.folder / "parts"), comparable_rows(self.folder / "whole"))
        found = rows(self.folder / "whole")
        self.assertEqual(sum("Gravity" in shot.get("mismatch", "") for row in found for shot in row["shots"]), 1)
        for row in found:
            self.assertAlmostEqual(row["beliefs"]["gravity"], 1.2, 2)

    def test_iceblox_levels_are_the_single_command_by_seed(self):
        report = self.skua("batch", "iceblox", "--levels", 4, "--rules", "applet", "--seed", 7, "-o", self.folder / "out").stdout
        self.assertIn("Cleared with no life lost", report)
        row = next(row for row in rows(self.folder / "out") if row["level"] == "seed 9")
        single = json.loads(self.skua("iceblox", "play", "--headless", "--rules", "applet", "--seed", 9, "--json").stdout)
        self.assertEqual(without_times(row | single), without_times(row))

    def test_iceblox_keeps_replays_and_counts_lost_lives(self):
        for replays, count in (("all", 2), ("lost", 0), ("none", 0)):
            folder = self.folder / replays
            self.skua("batch", "iceblox", "--levels", 2, "--rules", "applet", "--replays", replays, "-o", folder)
            linked = [folder / row["replay"] for row in rows(folder) if "replay" in row]
            self.assertEqual((len(linked), sorted(linked)), (count, sorted(folder.glob("replays/*"))))
        new, old = rows(folder)
        new |= {"lives_lost": 1, "losses": [{"cause": "dead end"}]}
        old["lives_lost"] = 2
        del old["losses"]
        (folder / "results.jsonl").write_text("".join(json.dumps(row) + "\n" for row in (new, old)))
        self.assertRegex(self.skua("report", folder).stdout, r"dead end +1\n +not recorded +2\n")

    def test_the_report_says_where_shots_came_from(self):
        folder = self.folder / "old"
        shutil.copytree(ROOT / "tests/system/format-1", folder)
        self.assertRegex(self.skua("report", folder).stdout, r"planned: single-shot +1 \(33%\)\n +planned: no-blocks +1 \(33%\)\n +default +1 ")
        row = rows(folder)[0]
        row["shots"] = [row["shots"][0] | {"origin": origin} for origin in ("planned", "variation", "variation", "blind")]
        (folder / "results.jsonl").write_text(json.dumps(row) + "\n")
        self.assertRegex(self.skua("report", folder).stdout, r"planned: single-shot +1 \(25%\)\n +variation +2 \(50%\)\n +blind +1 ")

    def test_flags_that_a_player_ignores_are_named(self):
        level = DEMO / "watchtower.xml"
        lobber = ("--client", f"{sys.executable} {ROOT / 'python/examples/client.py'} {{port}}")
        for words, warnings in [
                (("birds", "play", level, "--agent", "hydra", "--believe", "gravity=1.1", "--threads", 1), ["the hydra agent ignores --believe"]),
                (("birds", "play", level, "--agent", "sampler", "--rehearsals", 0, "--mode=dev"), ["the sampler agent ignores --mode"]),
                (("birds", "play", level, "--agent", "naive", "--looks", 2, "--observe", "noisy"), []),
                (("birds", "trial", level, "--agent", "random", "--perturb", "gravity=1.2", "--tasks", 1, "--stage-timeout", 5, "--rehearsals", 1),
                 ["the random agent ignores --stage-timeout, --rehearsals"]),
                ((*self.batch("out", levels=level, agents="sampler,naive"), "--rehearsals", 0), ["the naive agent ignores --rehearsals"]),
                (("birds", "play", level, *lobber, "--observe=exact"), ["a client ignores --observe exact"]),
                (("birds", "play", level, *lobber, "--observe", "noisy"), []),
                (("batch", "birds", level, "--client", f"lobber={lobber[1]}", "--observe=exact", "-o", self.folder / "client"), ["a client ignores --observe exact"]),
                (("iceblox", "play", "--headless", "--speed", 2), ["--headless never waits, so it ignores --speed"])]:
            with self.subTest(words=words):
                self.assertEqual([line.removeprefix("warning: ") for line in self.skua(*words).stderr.splitlines() if "ignores" in line], warnings)

    def test_kills_jobs_and_shards_change_no_row(self):
        levels = self.levels(30)
        self.skua(*self.batch("whole", "--jobs", 1, levels=levels))
        expected = comparable_rows(self.folder / "whole")
        self.assertEqual(len(expected), 120)

        chance = random.Random(1)
        for kill in range(20):
            process = self.start(*self.batch("killed", levels=levels))
            self.wait_for_rows(process, self.folder / "killed", lines_in(self.folder / "killed") + chance.randrange(3))
            time.sleep(chance.uniform(0, 0.01))
            process.send_signal(signal.SIGINT if kill % 4 == 3 else signal.SIGKILL)
            process.wait()
        self.assertLess(lines_in(self.folder / "killed"), 120)
        self.skua(*self.batch("killed", levels=levels))
        self.assertEqual(comparable_rows(self.folder / "killed"), expected)

        for process in [self.start(*self.batch("shared", "--shard", f"{shard}/3", levels=levels)) for shard in (1, 2, 3)]:
            self.assertEqual(process.wait(), 0)
        self.assertEqual(comparable_rows(self.folder / "shared"), expected)

        parts = [self.folder / f"part{shard}" for shard in range(3)]
        for shard, part in enumerate(parts):
            self.skua(*self.batch(part.name, "--shard", f"{shard}/3", levels=levels))
        self.assertEqual(comparable_rows(*parts), expected)
        merged = json.loads(self.skua("report", *parts, parts[0], "-o", self.folder / "all.html", "--json").stdout)
        whole = json.loads(self.skua("report", self.folder / "whole", "--json").stdout)
        self.assertEqual(merged["tables"]["Levels solved and mean score"], whole["tables"]["Levels solved and mean score"])

    def test_a_torn_line_is_mended_and_nothing_is_repeated(self):
        self.skua(*self.batch("out"))
        path = self.folder / "out" / "results.jsonl"
        whole, expected = path.read_bytes(), comparable_rows(self.folder / "out")
        for cut in (1, 40):
            path.write_bytes(whole[:-cut])
            self.assertIn(f"Resuming: {12 if cut == 1 else 11} of 12", self.skua(*self.batch("out")).stderr)
            self.assertTrue(path.read_bytes().startswith(whole[:whole.rindex(b"\n", 0, -1)]))
            self.assertEqual(comparable_rows(self.folder / "out"), expected)
        path.write_bytes(whole.replace(b"\n", b"\nrubbish\n", 1))
        self.assertIn("results.jsonl:2:1: error: this line is damaged", self.skua(*self.batch("out"), status=2).stderr)

    def test_results_saved_as_utf16_or_named_by_their_file_are_refused_with_the_cause(self):
        self.skua(*self.batch("out"))
        path = self.folder / "out" / "results.jsonl"
        self.assertIn("name the folder", self.skua("report", path, status=2).stderr)
        saved = path.read_text().encode("utf-16")
        path.write_bytes(saved)
        for words in (self.batch("out"), ["report", path.parent]):
            self.assertIn("saved as UTF-16", self.skua(*words, status=2).stderr)
        self.assertEqual(path.read_bytes(), saved)

    @unittest.skipIf("TSAN_OPTIONS" in os.environ, "ThreadSanitizer itself needs a large file")
    def test_a_full_disk_stops_the_batch_and_fails_no_run(self):
        for replays in ("none", "all"):
            arguments = self.batch(replays, "--replays", replays)
            result = self.skua(*arguments, status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000)))
            self.assertIn("cannot write", result.stderr)
            self.assertLess(len(rows(self.folder / replays)), 12)
            self.skua(*arguments)
            self.assertEqual([row.get("error") for row in rows(self.folder / replays)], [None] * 12)

    def test_a_bad_file_or_a_hang_is_one_failed_row(self):
        (self.folder / "bad.xml").write_text("<Level><Pig")
        os.mkfifo(self.folder / "hangs.xml")
        result = self.skua("batch", "birds", self.folder / "bad.xml", self.folder / "hangs.xml", DEMO / "watchtower.xml", "--agent", "naive",
                           "--run-timeout", 3, "--jobs", 1, "-o", self.folder / "out")
        self.assertIn("of which 2 failed", result.stdout)
        bad, hung, good = rows(self.folder / "out")
        self.assertRegex(bad["error"], r"bad.xml:1:\d+: error: ")
        self.assertIn("time limit", hung["error"])
        self.assertNotIn("error", good)

    def test_other_settings_and_a_second_writer_are_refused(self):
        self.skua(*self.batch("out"))
        for changed in (self.batch("out", "--observe", "pixels"), self.batch("out", "--seed", 1), self.batch("out", agents="naive"),
                        self.batch("out", levels=DEMO / "watchtower.xml")):
            self.assertIn("different settings", self.skua(*changed, status=2).stderr)

        os.mkfifo(self.folder / "hangs.xml")
        slow = ("batch", "birds", self.folder / "hangs.xml", "--agent", "naive", "-o", self.folder / "slow")
        first = self.start(*slow, "--shard", "0/2")
        while not (self.folder / "slow" / "results.jsonl").exists() and first.poll() is None:
            time.sleep(0.01)
        for shard in (("--shard", "0/2"), ("--shard", "2/2"), ("--shard", "0/3"), ()):
            self.assertIn("already writing", self.skua(*slow, *shard, status=2).stderr)
        self.skua(*slow, "--shard", "1/2")

    def test_names_stay_text_in_the_csv(self):
        name = '=cmd|"a,b".xml'
        shutil.copy(DEMO / "watchtower.xml", self.folder / name)
        self.skua("batch", "birds", name, "--agent", "naive", "-o", "out", cwd=self.folder)
        with open(self.folder / "out" / "results.csv", newline="") as file:
            self.assertEqual([row["level"] for row in csv.DictReader(file)], ["'" + name])

    def test_a_suite_runs_beside_peers(self):
        python = f"'{sys.executable}' -c"
        peers = (f"prints={python} 'import sys; open(sys.argv[1]); print(\"1: (go) [4]\")' {{problem}}",
                 f"crashes={python} 'import os; os.abort()'", "sleeps=sleep 30", "absent=no-such-planner")
        self.skua("batch", "plan", ROOT / "domains" / "suite.tsv", "--timeout", 2, *(f"--peer={peer}" for peer in peers), "-o", self.folder / "out")
        found = {row["agent"]: row for row in rows(self.folder / "out") if row["problem"] == "kettle/problem.pddl"}
        self.assertEqual({agent: row["status"] for agent, row in found.items()},
                         {"skua": "solved", "prints": "invalid", "crashes": "error", "sleeps": "timeout", "absent": "error"})
        self.assertIn("no action 'go'", found["prints"]["reason"])
        self.assertIn("crashed", found["crashes"]["error"])
        self.assertIn("skua: 5", (self.folder / "out" / "solved.svg").read_text())

    def test_stored_results_open(self):
        """Format 1, as it was first written. The time limit cuts the slow win short."""
        def main_table(*flags):
            report = self.skua("report", ROOT / "tests" / "system" / "format-1", "-o", self.folder / "old.html", "--json", *flags)
            return [(row[0], row[1], row[5], row[7]) for row in json.loads(report.stdout)["tables"]["Levels solved and mean score"][1:]]

        self.assertEqual(main_table(), [("hydra", "2", "25,000", "0"), ("naive", "0", "250", "1")])
        self.assertEqual(main_table("--time-limit", 60)[0], ("hydra", "1", "12,500", "0"))
