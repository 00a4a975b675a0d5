#!/usr/bin/env python3
"""--save and --from, from a shell: test_saves.py NORN"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

NORN = Path(sys.argv[1]).resolve()
OLD_NEWS = str(Path(__file__).resolve().parents[2] / "data/examples/old-news")
SLOT = "мій slot.nornsave"
FARM = """{"events": [
  {"name": "Sow", "unique": true, "effects": {"field": "green"}},
  {"name": "Reap", "preconditions": {"field": "green"}, "effects": {"barn": "+corn"}}]}
"""


class Saves(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.events = self.folder / "farm/events.json"
        self.events.parent.mkdir()
        self.events.write_text(FARM)
        self.norn("run", "farm", "--steps", "2", "--save", SLOT)

    def norn(self, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run([NORN, *arguments], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_a_story_goes_on_as_if_unbroken(self) -> None:
        tell = ["run", OLD_NEWS, "--narrate", "--steps"]
        whole = self.norn(*tell, "120", "--seed", "3").stdout
        first = self.norn(*tell, "45", "--seed", "3", "--save", SLOT).stdout
        second = self.norn(*tell, "30", "--from", SLOT, "--save", SLOT)
        third = self.norn(*tell, "45", "--from", SLOT).stdout
        self.assertEqual(first + second.stdout + third, whole)
        self.assertEqual(second.stderr, "")
        self.assertNotEqual(self.norn(*tell, "45", "--from", SLOT, "--seed", "4").stdout, third)

    def test_other_commands_start_there(self) -> None:
        facts = self.norn("query", "farm", "barn(?)", "--from", SLOT).stdout
        self.assertEqual(facts, "barn(Corn)\n")
        self.assertIn("before the save", self.norn("why", "farm", "Sow", "--from", SLOT).stdout)
        forecast = json.loads(self.norn("forecast", "farm", "--from", SLOT, "--json").stdout)
        odds = {event["name"]: event["probability"] for event in forecast["events"]}
        self.assertEqual(odds, {"Sow": 0, "Reap": 1})

    def test_a_rename_is_followed_and_a_loss_reported(self) -> None:
        self.norn("rename", "farm", "Sow", "Plant")
        self.events.write_text(self.events.read_text().replace("barn", "silo"))
        result = self.norn("run", "farm", "--from", SLOT, "--steps", "9")
        self.assertEqual(result.stdout, "Reap\n" * 9)
        self.assertIn("The tag “barn” is gone, so its labels were dropped.", result.stderr)
        self.assertNotIn("Sow", result.stderr)

    def test_bad_files_are_refused(self) -> None:
        save = (self.folder / SLOT).read_bytes()
        for reason, content in {
            "cut short": save[:-1],
            "damaged": save[:-1] + b"\xff",
            "not": FARM.encode(),
        }.items():
            (self.folder / "bad").write_bytes(content)
            result = self.norn("run", "farm", "--from", "bad", status=1)
            self.assertRegex(result.stderr, f"“bad” cannot be opened as a saved game.*{reason}")
            self.assertEqual(result.stdout, "")
        self.norn("run", "farm", "--from", "missing", status=2)
        self.norn("run", "farm", "--from", "farm", status=2)

    def test_wrong_usage_writes_nothing(self) -> None:
        self.norn("plan", "farm", "--save", "new", status=2)
        self.norn("run", "farm", "--from", SLOT, "--init", "Init", "--save", "new", status=2)
        self.norn("run", "farm", "--from", SLOT, "--pin", "Test", "--save", "new", status=2)
        self.norn("run", "farm", "--do", "Reap", "--save", "new", status=1)
        self.assertFalse((self.folder / "new").exists())
        self.norn("run", "farm", "--save", "farm/events.json", status=1)
        self.assertEqual(self.events.read_text(), FARM)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
