"""The program as a person meets it: help, colour and the locale."""

import os
import pty
import re
import shlex
import shutil
import subprocess

from common import DEMO, ROOT, ProgramTest, command

# These wait for a person or for another program.
INTERACTIVE = ("lsp", "birds serve", "birds connect")
WINDOWED = ("iceblox play", "example")


class TerminalTest(ProgramTest):
    def commands(self, words=()):
        yield words
        for word in self.skua("--complete", *words, "").stdout.split():
            yield from self.commands((*words, word))

    def test_every_command_has_an_example_that_runs(self):
        for name in ("domains", "levels"):
            (self.folder / name).symlink_to(ROOT / name)
        examples = {words: re.search(r"Example:\n  skua (.*)", self.skua(*words, "--help").stdout)[1] for words in self.commands()}
        self.assertGreater(len(examples), 20)
        for words, example in examples.items():
            self.assertEqual(tuple(example.split()[:len(words)]), words)
        for example in dict.fromkeys(examples.values()):
            with self.subTest(example):
                flags = ["--help"] if example.startswith(INTERACTIVE) else ["--headless"] if example.startswith(WINDOWED) else []
                self.skua(*shlex.split(example), *flags, cwd=self.folder)

    def test_the_version_is_the_project_s(self):
        version = re.search(r"project\(skua VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[1]
        self.assertEqual(self.skua("--version").stdout, f"skua {version}\n")

    def error_on_a_terminal(self, **environment):
        screen, terminal = pty.openpty()
        subprocess.run(command("check", self.folder / "missing"), stderr=terminal, env={"TERM": "xterm"} | environment, check=False)
        os.close(terminal)
        with open(screen, "rb", buffering=0) as shown:
            return shown.read(4096).decode()

    def test_colour_is_only_for_a_terminal_that_wants_it(self):
        self.assertIn("\033[1;31merror:", self.error_on_a_terminal())
        for text in (self.error_on_a_terminal(NO_COLOR="1"), self.error_on_a_terminal(TERM="dumb"), self.skua("check", self.folder / "missing", status=2).stderr):
            self.assertIn(": error: ", text)
            self.assertNotIn("\033", text)

    def test_a_comma_decimal_locale_changes_nothing(self):
        made = shutil.which("localedef") and subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", self.folder / "de_DE.UTF-8"], capture_output=True, check=False).returncode == 0
        if not made:
            self.skipTest("there is no German locale to build")
        german = os.environ | {"LOCPATH": str(self.folder), "LC_ALL": "de_DE.UTF-8"}
        self.assertEqual(subprocess.check_output(["locale", "decimal_point"], env=german), b",\n")
        for words in (["plan", ROOT / "domains/lander/domain.pddl", ROOT / "domains/lander/problem.pddl", "--delta", "0.5", "--trace", "/dev/stdout"],
                      ["birds", "shoot", DEMO / "watchtower.xml", "--shot", "20.5,1.5", "--replay", "/dev/stdout"]):
            outputs = [re.sub(r'"seconds":[^,]*', "", self.skua(*words, env=env).stdout) for env in (german, None)]
            self.assertEqual(*outputs)
