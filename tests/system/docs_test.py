"""Runs the commands that the docs show after a prompt, and checks their links."""

import re
import shlex

from common import ROOT, ProgramTest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def without_numbers(text):
    return re.sub(r"\d[\d.,]*", "N", text).strip()


class DocsTest(ProgramTest):
    def test_the_commands_run_and_print_what_is_shown(self):
        for name in ("domains", "levels", "python"):
            (self.folder / name).symlink_to(ROOT / name)
        sessions = [text for page in PAGES for text in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL)]
        shown = [part.partition("\n") for session in sessions for part in re.split(r"^\$ ", session, flags=re.MULTILINE)[1:]]
        self.assertGreater(len(shown), 10)
        for line, _, output in shown:
            with self.subTest(line):
                typed = "".join(re.findall(r"^skua> (.*\n)", output, re.MULTILINE))
                printed = self.skua(*shlex.split(line)[1:], cwd=self.folder, input=typed, status=int("Plan invalid" in output)).stdout
                self.assertIn(without_numbers(output), without_numbers(printed))

    def test_the_links_lead_somewhere(self):
        for page in PAGES:
            for path, _, anchor in (link.partition("#") for link in re.findall(r"\]\((?!https:)([^)]+)\)", page.read_text())):
                with self.subTest(page=page.name, link=path, anchor=anchor):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings])
