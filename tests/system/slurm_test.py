"""Needs a Slurm cluster that may be used for tests. `.ci/with-slurm ./run test` starts one."""

import json
import os
import subprocess
import time
import unittest

from common import ProgramTest, comparable_rows, rows


@unittest.skipUnless(os.environ.get("SKUA_TEST_SLURM"), "SKUA_TEST_SLURM is not set")
class SlurmTest(ProgramTest):
    def wait_for(self, job):
        deadline = time.monotonic() + 240
        while subprocess.run(["squeue", "--noheader", "--jobs", job], capture_output=True, check=False).stdout:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.2)

    def test_an_array_gives_the_same_rows_and_resubmits_only_what_is_missing(self):
        batch = ("batch", "birds", self.levels(6), "--agent", "naive,hydra", "--observe", "pixels", "-o")
        self.skua(*batch, self.folder / "local")
        out = self.folder / "cluster"
        submit = (*batch, out, "--slurm", "--shards", 3, "--partition", "short", "--time", "7", "--mem", "300M", "--json")

        subprocess.run(["scontrol", "update", "PartitionName=short", "State=DOWN"], check=True)
        first = json.loads(self.skua(*submit).stdout)
        self.assertEqual(first["shards"], [0, 1, 2])
        shown = subprocess.check_output(["scontrol", "show", "job", first["array_job"]], text=True)
        for setting in ("Partition=short", "TimeLimit=00:07:00", "MinMemoryNode=300M"):
            self.assertIn(setting, shown)
        self.assertIn("still in the queue", self.skua(*submit, status=2).stderr)
        subprocess.run(["scancel", first["array_job"] + "_1"], check=True)
        subprocess.run(["scontrol", "update", "PartitionName=short", "State=UP"], check=True)
        self.wait_for(first["report_job"])
        self.assertIn("8 runs on", (out / "report.html").read_text())

        second = json.loads(self.skua(*submit).stdout)
        self.assertEqual((second["shards"], second["missing_runs"]), ([1], 4))
        self.wait_for(second["report_job"])
        self.assertEqual(comparable_rows(out), comparable_rows(self.folder / "local"))
        self.assertIn("12 runs on", (out / "report.html").read_text())
        self.assertIn("nothing was submitted", self.skua(*submit).stderr)

    def test_more_shards_than_an_array_holds_and_any_option_of_sbatch(self):
        submit = ("batch", "iceblox", "--levels", 1200, "-o", self.folder / "out", "--slurm", "--shards", 1200, "--account", "birds", "--sbatch=--hold --comment='a b'", "--json")
        jobs = json.loads(self.skua(*submit).stdout)
        self.addCleanup(subprocess.run, ["scancel", jobs["report_job"], *jobs["array_jobs"]], check=True)
        shown = [subprocess.check_output(["scontrol", "show", "job", job], text=True) for job in jobs["array_jobs"]]
        self.assertEqual(len(shown), 2)
        for text, indices in zip(shown, ("0-1000", "0-198")):
            for setting in (f"ArrayTaskId={indices} ", "Account=birds", "Comment=a b"):
                self.assertIn(setting, text)
        self.assertIn("shard.sh 1001", shown[1])
        self.assertIn("still in the queue", self.skua(*submit, status=2, env=os.environ | {"SQUEUE_STATES": "RUNNING", "SQUEUE_NAMES": "other"}).stderr)

    def test_odd_names_reach_the_shards(self):
        (self.levels(1) / "level-1.xml").rename(self.folder / "-a.xml")
        jobs = self.skua("batch", "birds", "--agent", "naive", "-o", "back\\slash", "--slurm", "--json", "--", "-a.xml", cwd=self.folder).stdout
        self.wait_for(json.loads(jobs)["report_job"])
        self.assertEqual([(row["level"], row.get("error")) for row in rows(self.folder / "back\\slash")], [("-a.xml", None)])
        self.assertIn("1 run on", (self.folder / "back\\slash" / "report.html").read_text())

    def test_a_refusal_by_slurm_is_passed_on(self):
        result = self.skua("batch", "birds", self.levels(1), "-o", self.folder / "out", "--slurm", "--partition", "absent", status=2)
        self.assertIn("partition", result.stderr)
