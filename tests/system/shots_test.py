"""How the skua agent chooses its shots: the motions of its model, several birds, timing and memory."""

import json
import unittest

from common import ROOT, ProgramTest, comparable_rows, level_text, rows

SHIFTED = ROOT.parent / "shared/levels/phyq-shifted"
GROUND = -3.5


def slab(left, bottom, right, top):
    return f"<Platform x='{(left + right) / 2}' y='{(bottom + top) / 2}' scaleX='{(right - left) / 0.64}' scaleY='{(top - bottom) / 0.64}'/>"


def pig(x, floor=GROUND):
    return f"<Pig type='BasicSmall' x='{x}' y='{floor + 0.24}'/>"


def block(shape, material, x, y, rotation=0):
    return f"<Block type='{shape}' material='{material}' x='{x}' y='{y}' rotation='{rotation}'/>"


BUNKER = pig(2) + slab(1.3, GROUND, 1.6, -2.7) + slab(2.4, GROUND, 2.7, -2.7) + slab(1.3, -2.7, 2.7, -2.4)
# No bird gets under the roof but at the block, or past that.
TOPPLING = block("RectBig", "stone", 0, -2.54, 90) + pig(1.4) + slab(-1.5, -1.45, 3, -1.2) + slab(2.7, GROUND, 3, -1.45)
ROLLING = block("Circle", "wood", 0, -0.61) + slab(-0.3, GROUND, 2, -1) + slab(-0.3, -0.1, 3.5, 0.2) + slab(3.2, GROUND, 3.5, -0.1) + pig(2.7)
SLIDING = block("SquareHole", "ice", 0, -0.6) + slab(-0.4, GROUND, 0.7, -1) + slab(-0.4, -0.1, 2.1, 0.2) + slab(1.8, GROUND, 2.1, -0.1) + pig(1.25)


class ShotsTest(ProgramTest):
    def level(self, objects, birds=("Red",), name="level.xml"):
        return self.write(name, level_text(birds, objects))

    def play(self, level, *flags):
        return json.loads(self.skua("birds", "play", level, "--rules", "phyq", "--threads", 1, "--json", *flags).stdout)

    def validate(self, level, plan, *flags, agent="skua", status=0):
        """The events of the plan, in the task that `birds pddl` writes."""
        self.skua("birds", "pddl", level, "--rules", "phyq", "--agent", agent, *flags, "-o", self.folder / "task")
        files = (self.folder / "task/domain.pddl", self.folder / "task/problem.pddl", self.write("plan.txt", plan))
        self.skua("validate", *files, "--trace", self.folder / "trace.csv", status=status)
        return (self.folder / "trace.csv").read_text()

    def test_blocks_topple_roll_and_slide_in_plans_that_win(self):
        for objects, events in ((TOPPLING, ["(begin-toppling stone", "(strike stone"]), (ROLLING, ["(take-off wood", "(begin-rolling", "(leave-floor"]),
                                (SLIDING, ["(take-off ice", "(begin-sliding", "(leave-floor"])):
            with self.subTest(events[0]):
                level = self.level(objects)
                game = self.play(level, "--rehearsals", 0)
                self.assertTrue(game["won"])
                trace = self.validate(level, game["shots"][0]["plan"])
                for event in [*events, "(pig-dies"]:
                    self.assertIn(event, trace)

    def test_plans_of_either_agent_hold_in_the_written_task(self):
        level = self.level(pig(-2) + slab(3, 0, 5, 0.3) + pig(4, 0.3), ("Red", "Yellow"))
        plan = self.play(level, "--rehearsals", 0)["shots"][0]["plan"]
        self.assertEqual(plan.count("(release"), 2)
        self.assertEqual(self.validate(level, plan).count("(pig-dies"), 2)
        self.validate(level, self.play(level, "--agent", "hydra")["shots"][0]["plan"], agent="hydra")

    def test_coming_close_kills_no_pig(self):
        level = self.level(BUNKER + block("SquareSmall", "wood", 0.9, -3.3))
        shot = self.play(level, "--rehearsals", 0)["shots"][0]
        self.assertEqual((shot["stage"], shot["attempts"][0]["status"]), ("any-harm", "exhausted"))
        self.validate(level, shot["plan"], "--stage", "any-harm")
        self.validate(level, shot["plan"], status=1)
        self.assertIn("--agent skua", self.skua("birds", "pddl", level, "--stage", "any-harm", "-o", self.folder / "task", status=2).stderr)

    def test_a_shot_that_came_to_nothing_is_not_played_again(self):
        level = self.level(BUNKER + block("SquareHole", "stone", 0.9, -3.1), ("Red",) * 3)
        for rehearsals in (0, 6):
            shots = self.play(level, "--rehearsals", rehearsals, "--observe", "noisy")["shots"]
            self.assertEqual(len({(round(shot["angle"]), shot["power"]) for shot in shots}), 3, shots)

    def test_a_lost_game_is_remembered_unless_it_is_told_to_forget(self):
        level = self.level(BUNKER + block("SquareHole", "stone", 0.9, -3.1))
        first = self.play(level, "--rehearsals", 0)
        aim = [first["shots"][0][key] for key in ("angle", "power")]
        for flags, is_same in (([], False), (["--forget"], True)):
            shot = self.play(level, "--rehearsals", 0, "--recall", first["memory"], *flags)["shots"][0]
            self.assertEqual([shot["angle"], shot["power"]] == aim, is_same)
        broken = json.loads(first["memory"]) | {"shots": [{"birds": "many"}]}
        self.assertIn("not the memory", self.skua("birds", "play", level, "--recall", json.dumps(broken), status=2).stderr)

    def test_a_level_that_was_seen_before_is_kept_in_the_memory(self):
        level = self.level(ROLLING)
        flags = ("--rehearsals", 0, "--observe", "noisy")
        memory = self.play(level, *flags)["memory"]
        (scene,) = json.loads(memory)["scenes"]
        self.assertEqual(sorted(label for label, _ in scene), ["Platform"] * 3 + ["pig_basic_small", "wood_circle"])
        self.assertEqual(len(json.loads(self.play(level, *flags, "--recall", memory, "--seed", 1)["memory"])["scenes"]), 1)
        for others in (["--forget", *flags], ["--rehearsals", 0]):
            self.assertNotIn("scenes", json.loads(self.play(level, *others)["memory"]))
        broken = json.loads(memory) | {"scenes": [[["Platform", "wide"]]]}
        self.assertIn("not the memory", self.skua("birds", "play", level, "--recall", json.dumps(broken), status=2).stderr)

    def test_a_batch_remembers_by_layout_whatever_its_jobs_and_shards(self):
        (self.folder / "set").mkdir()
        for number in range(9):
            x = 0.2 * number
            objects = pig(x) + (slab(x - 1, GROUND, x - 0.6, -2.8) if number % 2 else block("RectFat", "wood", x + 1, -3.3))
            self.level(objects, name=f"set/{number}.xml")

        def batch(name, *flags):
            self.skua("batch", "birds", self.folder / "set", "--rules", "phyq", "--rehearsals", 0, "--replays", "none", "--no-report", "-o", self.folder / name, *flags)
            return self.folder / name

        alone = batch("alone", "--jobs", 1)
        self.assertEqual(comparable_rows(alone), comparable_rows(batch("first", "--jobs", 3, "--shard", "1/2"), batch("second", "--shard", "2/2")))
        # The first six teach all, and each later one teaches those of its layout.
        self.assertEqual([len(json.loads(row["memory"])["shots"]) for row in rows(alone)], [1, 2, 3, 4, 5, 6, 7, 7, 8])
        self.assertNotIn("shots", json.loads(rows(batch("blank", "--jobs", 1, "--forget"))[-1]["memory"]))

    @unittest.skipUnless(SHIFTED.is_dir(), "no ../shared")
    def test_a_timed_shot_wins_and_can_be_played_again(self):
        level = SHIFTED / "3_08_02_00001.xml"
        games = (self.play(level, "--rehearsals", 60, "--observe", "noisy", "--seed", seed) for seed in range(1, 9))
        game = next(game for game in games if game["won"] and "next_after" in game["shots"][0])
        first, second = game["shots"]
        self.assertIn("timed", second["reason"])
        again = self.skua("birds", "shoot", level, "--shot", f"{first['angle']},,{first['power']},{first['next_after']}", "--shot", f"{second['angle']},,{second['power']}", "--json")
        self.assertEqual(json.loads(again.stdout)["score"], game["score"])
