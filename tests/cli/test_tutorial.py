#!/usr/bin/env python3
"""Follow docs/tutorial.md in an empty folder, and check what it says: test_tutorial.py NORN

A fenced block is the whole text of the last file that the paragraph above it names. A `console`
block has commands and what they print. Each section starts from what the earlier ones made.
"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^### \d+\. (.*?)\n(.*?)(?=^##|\Z)", TUTORIAL, re.M | re.S))
BLOCK = re.compile(r"((?:^.+\n)+)\n```(\w*)\n((?s:.*?))^```$", re.M)
FILE_NAME = re.compile(r"`(\w+\.(?:json|ent|quest))`")
CHANGE = re.compile(r"[Cc]hange `([^`]+)` (?:back )?to `([^`]+)`")


def read_folder(folder: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in folder.iterdir()}


class Tutorial(unittest.TestCase):
    program: Path
    maxDiff = None

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.section = ""

    def norn(self, *words: object, notes: int = subprocess.STDOUT) -> str:
        result = subprocess.run([str(word) for word in (self.program, *words)], cwd=self.folder,
                                stdout=subprocess.PIPE, stderr=notes, encoding="utf-8")
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout

    def ask(self, command: str, *words: object) -> Any:
        return json.loads(self.norn(command, ".", "--json", *words, notes=subprocess.DEVNULL))

    def events(self, steps: int) -> Any:
        return self.ask("run", "--steps", steps)["events"]

    def quest(self, steps: int) -> Any:
        return self.ask("plan", "--steps", steps)["quests"][0]

    def first_step_with(self, fact: str) -> int:
        return next(n for n in range(20) if self.ask("query", fact, "--steps", n)["count"] > 0)

    def says(self, words: str) -> None:
        self.assertIn(words, " ".join(self.section.split()))

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_bytes(text.encode())

    def assert_no_problems(self) -> None:
        self.assertEqual(self.ask("check")["diagnostics"], [])

    def follow_through(self, last_title: str) -> None:
        for title, self.section in SECTIONS.items():
            for paragraph, language, text in BLOCK.findall(self.section):
                if language == "console":
                    continue
                self.write(FILE_NAME.findall(paragraph)[-1], text)
                # Settings alone get the warning that the tutorial tells of.
                if title == last_title and list(read_folder(self.folder)) != ["norn.json"]:
                    self.assert_no_problems()
            if title == last_title:
                return
            for old, new in CHANGE.findall(self.section):
                self.change(old, new)
        self.fail(f"There is no section “{last_title}”")

    def change(self, old: str, new: str) -> None:
        name = FILE_NAME.findall(self.section)[0]
        text = (self.folder / name).read_text(encoding="utf-8")
        self.assertEqual(text.count(old), 1)
        self.write(name, text.replace(old, new))
        self.assert_no_problems()

    def test_the_forms_get_what_the_window_test_gives_them(self) -> None:
        by_forms = TUTORIAL.partition("## By forms")[2].partition("## By text")[0]
        followed = (ROOT / "tests/app/newcomer/test-newcomer.c").read_text(encoding="utf-8")
        typed = re.findall(r"`([^`]+)`", by_forms)
        self.assertTrue(typed)
        for words in typed:
            self.assertIn(f'"{words}"', followed)

    def test_the_settings(self) -> None:
        self.follow_through("A project")
        settings = json.loads((self.folder / "norn.json").read_bytes())
        self.says(f"**{settings['name']}** and **Seed {settings['seed']}**")
        warning, = self.ask("check")["diagnostics"]
        self.assertEqual(warning["severity"], "warning")
        self.assertIn("has no rulesets, rules or quests", warning["message"])

    def test_the_events(self) -> None:
        self.follow_through("Events")
        self.says(f"gives Rain {self.ask('why', 'Rain')['probability']:.0%}")
        self.says(f"reads {', '.join(self.events(4))}.")
        self.says(f"`water` at {self.ask('run', '--steps', 4)['state']['water'][0]}.")

    def test_the_rule(self) -> None:
        self.follow_through("A rule")
        self.assertEqual([claim["holds"] for claim in self.ask("check")["claims"]], [True])
        self.says(f"step {self.first_step_with('unsafe(Causeway)')}, where the causeway now floods")
        reason = self.ask("why", "unsafe(Ferry)", "--steps", 4)
        self.says(f"ends with *{reason['children'][-1]['children'][-1]['text']}*")

    def test_the_quest(self) -> None:
        self.follow_through("A quest")
        for steps in 0, 2:
            plan = self.quest(steps)["plan"]
            crossing = plan[-1].removeprefix("Push(").split(",")[0]
            self.says(f"plan has {len(plan)} steps, by the {crossing}.")
        self.assertIn("Push(ferry, island)", plan)

    def test_the_failure(self) -> None:
        self.follow_through("What went wrong")
        self.says(f"Deliver is {self.quest(4)['status']},")
        cause = self.ask("why", "Deliver", "--steps", 4)["children"][0]
        self.says(f"Go to “{cause['event']}” at Step {cause['step']}")
        self.assertIn("By the rule unsafe(Ferry)", json.dumps(cause))

    def test_the_woken_event(self) -> None:
        self.follow_through("An event that the failure wakes")
        history = self.ask("run")
        self.assertEqual(history["events"][:3], ["Rain", "Rain", "Storm"])
        self.assertTrue(history["ended"])
        self.says(f"Step 4 is now a {history['events'][3]}.")
        self.says(f"ends at step {len(history['events'])}, with {history['events'][-1]}.")

    def test_the_prose(self) -> None:
        self.follow_through("An event that the failure wakes")
        wordless = self.events(20)
        self.follow_through("Prose")
        self.assertEqual(self.events(20), wordless)
        second = self.norn("run", ".", "--narrate").splitlines()[1]
        self.says(f"click *{second.split('.')[0]}.* The playhead moves to step 2,")

    def test_the_edit(self) -> None:
        self.follow_through("What if")
        edit, undoing = CHANGE.findall(self.section)
        flood = self.first_step_with("unsafe(Causeway)")
        self.change(*edit)
        events = self.events(13)
        self.says(f"Differs from step {flood}")
        self.assertGreater(self.first_step_with("unsafe(Causeway)"), events.index("Calm"))
        self.says(f"step 4 is a {events[3]}, and nobody plays until step "
                  f"{events.index('Concert') + 1}.")

        self.change(*undoing)
        moves = [word for move in self.quest(0)["plan"] for word in ("--do", move)]
        history = self.ask("run", *moves, "--steps", 1)
        self.assertTrue(history["ended"])
        self.says(f"that branch ends with {history['events'][-1]}.")

    def test_the_commands(self) -> None:
        self.follow_through("The command line")
        (_, _, console), = BLOCK.findall(self.section)
        commands = console.split("$ norn ")[1:]
        self.assertTrue(commands)
        for command in commands:
            words, _, printed = command.partition("\n")
            self.assertEqual(self.norn(*shlex.split(words)), printed)

    def test_it_ends_as_the_sample(self) -> None:
        self.follow_through(list(SECTIONS)[-1])
        self.assertEqual(read_folder(self.folder), read_folder(ROOT / "data/examples/piano"))

    def test_its_links_and_pictures_exist(self) -> None:
        for target in re.findall(r"\]\(([^)#]+)", TUTORIAL):
            self.assertTrue((ROOT / "docs" / target).exists(), target)


if __name__ == "__main__":
    Tutorial.program = Path(sys.argv.pop(1)).resolve()
    unittest.main()
