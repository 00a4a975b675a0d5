#!/usr/bin/env python3
"""Audit a project and search it from a shell: test_searches.py NORN"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

NORN = Path(sys.argv[1]).resolve()
FILES = {
    "tower.quest": """version 1 0
project tower
type Place
object yard : Place
object top : Place
object pit : Place
rel At(Place)
rel Way(Place, Place)
rel Ladder()
action Init:
    add At(yard), Way(yard, top), Way(yard, pit), Ladder()
action Go:
    from : Place
    to : Place
    pre At(from), Way(from, to), Ladder()
    rem At(from)
    add At(to)
main_quest Climb:
    goal: At(top)
    actions: Go
    objects: Place
""",
    "yard.json": """{"events": [
  {"name": "Light a fire", "trigger": "player", "effects": {"fire": "lit"}},
  {"name": "Burn", "trigger": "player", "preconditions": {"fire": "lit"}, "do": "-ladder"}]}
""",
}


class Searches(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="my gäme ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        for name, text in FILES.items():
            (self.folder / name).write_text(text, encoding="utf-8")

    def norn(self, status: int, command: str, *words: str) -> str:
        result = subprocess.run([str(NORN), command, ".", *words], cwd=self.folder, check=False,
                                capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stdout

    def ask(self, status: int, command: str, *words: str) -> Any:
        return json.loads(self.norn(status, command, "--json", *words))

    def intend(self, *moves: str) -> None:
        (self.folder / "norn.json").write_text(json.dumps({"intended": {"Climb": moves}}), "utf-8")

    def test_dead_ends_fail_the_audit(self) -> None:
        audit = self.ask(1, "audit")
        self.assertTrue(audit["complete"])
        self.assertEqual([(it["quest"], it["actions"], it["lost"]) for it in audit["dead_ends"]],
                         [("Climb", ["Go(yard, pit)"], ["At(yard)"]),
                          ("Climb", ["Light a fire", "Burn"], ["Ladder()"])])
        self.assertEqual(self.norn(1, "audit"),
                         "Climb: At(yard) is lost\n  ✗ Go(yard, pit)\n"
                         "Climb: Ladder() is lost\n  ✗ Burn\n      after Light a fire\n"
                         "2 dead ends.\n")

    def test_the_audit_starts_after_the_steps(self) -> None:
        self.assertEqual(self.ask(0, "audit", "--do", "Go(yard, top)")["dead_ends"], [])
        self.assertEqual(self.ask(0, "audit", "--do", "Go(yard, pit)")["lost_already"], ["Climb"])

    def test_an_intended_dead_end_passes_and_follows_renames(self) -> None:
        self.intend("Go(yard, top)", "Burn")
        self.assertEqual(len(self.ask(1, "audit")["intended"]), 1)
        self.intend("Go(?, pit)", "Burn")
        for old, new in ("Climb", "Ascend"), ("pit", "well"), ("Go", "Step"), ("Burn", "Feed it"):
            self.norn(0, "rename", old, new)
        manifest = json.loads((self.folder / "norn.json").read_text("utf-8"))
        self.assertEqual(manifest["intended"], {"Ascend": ["Step(?, well)", "Feed it"]})
        audit = self.ask(0, "audit")
        self.assertEqual((len(audit["dead_ends"]), len(audit["intended"])), (0, 2))

    def test_reach(self) -> None:
        self.assertEqual(self.norn(0, "reach", "Burn"),
                         "1. Light a fire\n2. Burn\nReached in 2 steps, the fewest.\n")
        way = self.ask(0, "reach", "Climb")
        self.assertEqual((way["status"], way["steps"][0]["step"]), ("reachable", "Go(yard, top)"))
        self.assertEqual(self.ask(1, "reach", "at(Top) & at(Pit)")["status"], "unreachable")
        self.assertEqual(self.norn(1, "reach", "Bern"), "")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
