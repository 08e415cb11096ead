"""The C# binding, under Mono."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from common import ROOT, SKUA, ProgramTest

CHECKS = """
using System;
using System.IO;
using Skua;

static class Checks {
    static void Main(string[] files) {
        var task = new PlanningTask(File.ReadAllText(files[0]), File.ReadAllText(files[1]));
        Result result = task.Solve(new SolveOptions { Aim = Aim.First, Threads = 1, TimeLimitS = 100 });
        Console.WriteLine($"{result.Status} {result.Steps[0].Action} {task.Validate(result.Text).Metric == result.Metric}");
        Console.WriteLine(task.Solve(new SolveOptions { Horizon = 5, Threads = 1 }).Status != Outcome.Solved);
        Console.WriteLine(task.Validate("0: (pour)").Reason.Contains("(boiled)"));
        try { new Domain("(define (domain d)\\n  (:predicats))"); } catch (SkuaException error) { Console.WriteLine($"{error.Line}:{error.Column}"); }

        var world = new World(new Domain(@"(define (domain d) (:constants pot) (:functions (most) (level ?x))
          (:action pour :parameters (?x) :control (?litres - number) :precondition (and (>= ?litres 0) (<= ?litres (most)))
           :effect (increase (level ?x) ?litres)))"));
        bool fails = true;
        world.Bind("my pot", "pot");
        world.Assign("level", 0, "my pot");
        world.Define("most", none => fails ? throw new InvalidOperationException("the game's own") : (double?)5);
        world.GoalText("(= (level pot) 2.5)");
        GC.Collect();
        try { world.Plan(); } catch (InvalidOperationException error) { Console.WriteLine(error.Message); }
        fails = false;
        Step step = world.PlanInBackground().Get().Steps[0];
        Console.WriteLine($"{step.Arguments[0]} {Math.Round(step.Controls[0] * 10)}");
        world.Dispose();
        try { world.ClearGoals(); } catch (ObjectDisposedException) { Console.WriteLine("disposed"); }
    }
}
"""


@unittest.skipUnless(shutil.which("mcs") and shutil.which("mono"), "needs Mono")
class CSharpTest(ProgramTest):
    def printed_by(self, source, *arguments):
        program = self.folder / "program.exe"
        subprocess.run(["mcs", "-warnaserror", f"-out:{program}", *(ROOT / "csharp").glob("*.cs"), source], check=True)
        environment = {**os.environ, "LD_LIBRARY_PATH": str(Path(SKUA).parent), "LC_ALL": "C.UTF-8"}
        return subprocess.run(["mono", program, *arguments], env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()

    def test_the_example(self):
        self.assertEqual(self.printed_by(ROOT / "csharp/example/Guard.cs"), ["walk to café", "walk to tower", "Solved, walking 9"])

    def test_tasks_errors_and_callbacks(self):
        printed = self.printed_by(self.write("Checks.cs", CHECKS), ROOT / "domains/kettle/domain.pddl", ROOT / "domains/kettle/problem.pddl")
        self.assertEqual(printed, ["Solved (fill) True", "True", "True", "2:4", "the game's own", "my pot 25", "disposed"])
