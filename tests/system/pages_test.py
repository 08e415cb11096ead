"""Drives the replay and the report in headless Chromium."""

import html
import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path
from urllib.parse import unquote, urlparse

from common import DEMO, ProgramTest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
AWKWARD_NAME = "<img src=x onerror=alert(1)> <!--<script> {{tables}} & 'é'.xml"
WATCH = "<script>const errors = []; onerror = (message) => errors.push(message);</script>"
DRIVE = """<script>(async () => {
  const one = (query) => document.querySelector(query), all = (query) => [...document.querySelectorAll(query)];
  const sleep = (ms) => new Promise((done) => setTimeout(done, ms)), seen = { errors };
  try { %s } catch (error) { errors.push(String(error)); }
  document.body.append(Object.assign(document.createElement("output"), { textContent: JSON.stringify(seen) }));
})();</script>"""


@unittest.skipUnless(CHROMIUM, "Chromium is not installed")
class PagesTest(ProgramTest):
    def drive(self, page, script):
        """Runs the script after the page's own, and returns what it put in `seen`."""
        text = page.read_text()
        self.assertNotRegex(text.replace("http://www.w3.org/2000/svg", ""), r"https?://")
        driven = page.with_name("driven.html")
        driven.write_text(text.replace("<title>", WATCH + "<title>", 1) + DRIVE % script)
        flags = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
                 "--disable-sync", f"--user-data-dir={self.folder / 'profile'}", "--virtual-time-budget=120000", "--dump-dom"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")
        dom = subprocess.run([CHROMIUM, *flags, driven.as_uri()], capture_output=True, text=True, timeout=240, check=True).stdout
        seen = json.loads(html.unescape(re.search(r"<output>(.*)</output>", dom, re.DOTALL)[1]))
        self.assertEqual(seen.pop("errors"), [])
        return seen

    def test_the_replay_plays_pauses_and_scrubs(self):
        shutil.copy(DEMO / "watchtower.xml", self.folder / AWKWARD_NAME)
        game = json.loads(self.skua("birds", "play", self.folder / AWKWARD_NAME, "--replay", self.folder / "game.html", "--json").stdout)
        seen = self.drive(self.folder / "game.html", """
            const scrub = one("#scrub"), frame = () => Number(scrub.value);
            const visible = () => all("#things > g:first-child > g").filter((node) => node.style.display !== "none").length;
            Object.assign(seen, { title: one("h1").textContent, images: all("img").length, before: visible(),
                                  stages: all(".stage").map((node) => node.textContent), plan: one("pre").textContent,
                                  reason: one(".reason").textContent, chosen: one("tr.chosen").textContent, others: all(".candidate").length,
                                  wrapped: all("td, th").filter((cell) => cell.offsetHeight > 30).length });
            one("#play").click();
            await sleep(500);
            one("#play").click();
            seen.played = frame();
            await sleep(500);
            seen.paused = frame();
            const flown = one(".flown").points, predicted = [...one(".predicted").points], last = flown[flown.length - 1];
            const after = predicted.findIndex((point) => point.x > last.x), [a, b] = [predicted[after - 1], predicted[after]];
            seen.miss = Math.abs(a.y + (b.y - a.y) * (last.x - a.x) / (b.x - a.x) - last.y);
            scrub.value = scrub.max;
            scrub.dispatchEvent(new Event("input"));
            Object.assign(seen, { status: one("#status").textContent, after: visible() });
            scrub.value = 0;
            scrub.dispatchEvent(new Event("input"));
            seen.again = visible();""")
        self.assertEqual((seen["title"], seen["images"]), (AWKWARD_NAME, 0))
        self.assertEqual(seen["stages"], [shot["stage"] for shot in game["shots"]])
        self.assertIn("(release", seen["plan"])
        self.assertEqual(seen["reason"], game["shots"][0]["reason"])
        self.assertIn(f"{game['shots'][0]['angle']:.1f}°", seen["chosen"])
        self.assertGreater(seen["others"], 0)
        self.assertEqual(seen["wrapped"], 0)
        self.assertGreater(seen["played"], 5)
        self.assertEqual(seen["paused"], seen["played"])
        self.assertLess(seen["miss"], 0.1)
        self.assertIn(f"score {game['score']:,}", seen["status"])
        self.assertLess(seen["after"], seen["before"])
        self.assertEqual(seen["again"], seen["before"])

    def test_the_iceblox_replay_goes_by_keys_to_plans_and_lost_lives(self):
        level = self.write(AWKWARD_NAME, "P.F\n##C\n")
        game = json.loads(self.skua("iceblox", "play", level, "--headless", "--rules", "applet", "--replay", self.folder / "game.html", "--json").stdout)
        seen = self.drive(self.folder / "game.html", """
            const press = (key, shiftKey = false) => {
              document.body.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
              return Number(one("#scrub").value);
            };
            Object.assign(seen, { title: one("h1").textContent, images: all("img").length, plans: all("#plans .card").length, plan: one("pre").textContent,
                                  reasons: all(".reason").map((node) => node.textContent), arrows: [press("ArrowRight", true), press("ArrowLeft"), press("Home")] });
            Object.assign(seen, { caught: press("l"), doing: one("#doing").textContent, rings: all(".killer").length });
            Object.assign(seen, { end: press("End"), status: one("#status").textContent, penguin: one("#penguin").getAttribute("transform") });
            press("P", true);
            seen.step = one("#plans .card:last-child [aria-current]").textContent;
            press("Home");
            press(" ");
            await sleep(500);
            seen.played = press(" ");""")
        self.assertEqual((seen["title"], seen["images"]), (f"{AWKWARD_NAME}, seed 0", 0))
        self.assertEqual(seen["plans"], game["plans"])
        self.assertIn("(extract c2 r0 c2 r1)", seen["plan"])
        self.assertEqual(seen["reasons"], [loss["reason"] for loss in game["losses"]])
        self.assertEqual(seen["arrows"], [10, 9, 0])
        self.assertEqual((seen["caught"], seen["doing"], seen["rings"]), (game["losses"][0]["tick"], "Caught: no way out", 1))
        self.assertEqual((seen["end"], seen["penguin"]), (game["ticks"], "translate(60 0)"))
        self.assertIn(f"score {game['score']:,}", seen["status"])
        self.assertIn("(2, ", seen["step"])
        self.assertGreater(seen["played"], 5)

    def test_the_report_sorts_filters_and_links(self):
        levels = self.levels(8)
        shutil.copy(DEMO / "watchtower.xml", levels / AWKWARD_NAME)
        self.skua("batch", "birds", levels, "--agent", "hydra,random", "-o", self.folder / "out")
        self.skua("report", self.folder / "out", "-o", self.folder / "page.html")
        seen = self.drive(self.folder / "page.html", """
            const column = (place) => all("#subjects tbody tr").map((row) => row.cells[place].textContent);
            const sort = () => { all("th button").find((button) => button.textContent === "Difficulty").click(); return column(2).map(parseFloat); };
            Object.assign(seen, { rising: sort(), falling: sort(), pictures: all("#subjects svg").length, images: all("img").length,
                                  links: all("#subjects a").map((link) => link.href), titles: all("h2").map((node) => node.textContent) });
            one("#filter").value = "onerror";
            one("#filter").dispatchEvent(new Event("input"));
            seen.filtered = column(0);""")
        self.assertEqual(seen["rising"], sorted(seen["falling"]))
        self.assertEqual(seen["falling"], seen["rising"][::-1])
        self.assertLess(seen["rising"][0], seen["rising"][-1])
        self.assertEqual((seen["pictures"], seen["images"], len(seen["links"])), (9, 0, 18))
        for link in seen["links"]:
            self.assertTrue(Path(unquote(urlparse(link).path)).is_file(), link)
        self.assertEqual(seen["filtered"], [str(levels / AWKWARD_NAME)])
        self.assertEqual(seen["titles"], ["Levels solved and mean score", "Paired comparisons", "Shots", "Where the shots came from", "Levels"])
