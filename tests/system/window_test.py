"""Plays in real windows under Xvfb, with real key presses."""

import json
import os
import shutil
import subprocess
import time
import unittest
from pathlib import Path

from common import SKUA, ProgramTest, command, level_text


@unittest.skipUnless(shutil.which("Xvfb") and shutil.which("xdotool") and Path(SKUA).with_name("libskua_window.so").exists(), "needs Xvfb, xdotool and SDL2")
class WindowTest(ProgramTest):
    def setUp(self):
        super().setUp()
        server = subprocess.Popen(["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1200x800x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        self.environment = os.environ | {"DISPLAY": ":" + server.stdout.readline().strip(), "SDL_AUDIODRIVER": "dummy"}

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *arguments], env=self.environment, check=True, capture_output=True, text=True, timeout=60).stdout

    def open(self, title, *arguments):
        game = subprocess.Popen(command(*arguments, "--json"), env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.addCleanup(game.kill)
        self.xdotool("search", "--sync", "--onlyvisible", "--name", title)
        time.sleep(1)  # SDL may replace its first window.
        self.xdotool("search", "--sync", "--onlyvisible", "--name", title, "windowfocus", "--sync")
        return game

    def expect(self, game, words):
        for line in game.stderr:
            if words in line:
                return
        self.fail(f"the game ended without saying '{words}'")

    def test_keys_play_and_hand_over_and_take_back(self):
        level = self.folder / "level.txt"
        level.write_text("PC#" + "." * 36 + "C\n" + "." * 40 + "\n" + "...C" + "." * 36 + "\n")
        game = self.open("Iceblox", "iceblox", "play", level, "--rules", "applet", "--replay", self.folder / "game.html")
        self.xdotool("key", "Right", "sleep", "1", "keydown", "space")
        self.expect(game, "You got a coin")
        self.xdotool("keyup", "space", "key", "p")
        self.expect(game, "The planner is playing")
        self.expect(game, "The plan got a coin")
        self.xdotool("key", "Up")
        self.expect(game, "You have control")
        self.xdotool("sleep", "1", "key", "Escape")
        outcome = json.loads(game.communicate(timeout=60)[0])
        self.assertEqual((outcome["coins"], outcome["won"], game.returncode), (2, False, 0))
        for activity in ("by hand", "following"):
            self.assertIn(f'"activity":"{activity}"', (self.folder / "game.html").read_text())

    def test_the_mouse_shoots_and_an_agent_is_watched(self):
        level = self.folder / "pig.xml"
        level.write_text(level_text(["Red"], "<Pig type='BasicSmall' x='-1.3' y='-3.28'/>"))
        game = self.open("Angry Birds", "birds", "play", level, "--window", "--agent", "human")
        self.xdotool("mousemove", "600", "400", "sleep", "0.3", "mousedown", "1", "sleep", "0.5", "mousemove", "400", "400", "sleep", "0.5", "mouseup", "1")
        outcome = json.loads(game.communicate(timeout=120)[0])
        self.assertEqual((outcome["won"], round(outcome["shots"][0]["angle"]), outcome["shots"][0]["power"]), (True, 0, 1))
        self.assertTrue(json.loads(self.skua("birds", "play", level, "--window", "--json", env=self.environment).stdout)["won"])

    def test_each_example_opens_and_closes(self):
        for name in ("shooter", "household", "arena"):
            game = self.open(name, "example", name)
            self.xdotool("key", "Escape")
            game.communicate(timeout=60)
            self.assertEqual(game.returncode, 0)

    def test_no_display_is_a_clear_error(self):
        bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
        self.assertIn("--headless", self.skua("iceblox", "play", status=2, env=bare).stderr)
