"""What `batch --slurm` asks of Slurm, seen through scripts that stand in for its commands."""

import json
import os

from common import ProgramTest

MOCKS = {
    "sbatch": 'echo "$*" >>"$MOCKS/log"; case "$*" in *--clusters*) echo "77;far";; *) echo 77;; esac',
    "scontrol": 'echo "MaxArraySize = 1001"',
    "squeue": 'case "$*" in *--clusters=far*) echo "CLUSTER: far"; cat "$MOCKS/queue";; *) echo "Invalid job id specified" >&2; exit 1;; esac',
}


class MockSlurmTest(ProgramTest):
    def setUp(self):
        super().setUp()
        for name, text in MOCKS.items():
            self.write(name, f"#!/bin/sh\n{text}\n").chmod(0o755)

    def submit(self, *flags, status=0):
        """The result, and the calls of sbatch."""
        log = self.write("log", "")
        result = self.skua("batch", "iceblox", "--levels", 4, "--shards", 4, "-o", self.folder / "out", "--slurm", "--json", *flags, status=status,
                           env=os.environ | {"PATH": f"{self.folder}:{os.environ['PATH']}", "MOCKS": str(self.folder)})
        return result, log.read_text().splitlines()

    def test_a_job_on_another_cluster_is_not_submitted_twice(self):
        _, (array, report) = self.submit("--sbatch=-M near,far")
        self.assertIn("--clusters=near,far ", array)
        self.assertIn("--clusters=far --dependency=afterany:77 ", report)
        self.write("queue", "77 queued\n")
        result, calls = self.submit(status=2)
        self.assertEqual(calls, [])
        self.assertIn("scancel --clusters=far 77", result.stderr)
        self.write("queue", "")
        self.assertEqual(len(self.submit()[1]), 2)

    def test_no_report_submits_no_job_for_one(self):
        result, (array,) = self.submit("--no-report")
        self.assertIn("shard.sh", array)
        self.assertIsNone(json.loads(result.stdout)["report_job"])

    def test_a_throttle_reaches_only_the_array_and_changes_no_index(self):
        for option in ("--array=0-1%2", "--array %2", "-a0-9%2"):
            _, (array, report) = self.submit(f"--sbatch={option} --nice")
            self.assertRegex(array, r"--array=0-3%2 --cpus-per-task=1 --nice \S")
            self.assertRegex(report, r"--open-mode=append --nice --dependency")
        self.assertIn("--shards", self.submit("--sbatch=--array=0-1", status=2)[0].stderr)
