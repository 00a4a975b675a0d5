#!/usr/bin/env python3
"""Rename things from a shell."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

NORN = Path(sys.argv[1]).resolve()
FILES = {
    "a.json": '{"events": [{"name": "war", "effects": {"land": "war"}}]}\n',
    "b.ent": "grim :- land(War). // War\nfar(x) :- land(x).\nnear(x) :- land(x).\n",
}


class Renaming(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="my gäme ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        for name, text in FILES.items():
            (self.folder / name).write_text(text, encoding="utf-8")

    def rename(self, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run([str(NORN), "rename", *arguments], cwd=self.folder, check=False,
                                capture_output=True, encoding="utf-8",
                                env=os.environ | {"LC_ALL": "C"})
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def read(self) -> dict[str, str]:
        return {path.name: path.read_text(encoding="utf-8") for path in self.folder.iterdir()}

    def test_a_dry_run_shows_each_line(self) -> None:
        printed = self.rename(".", "War", "CivilWar", "--dry-run").stdout
        self.assertIn("./b.ent:1\n  - grim :- land(War). // War\n"
                      "  + grim :- land(CivilWar). // War\n", printed)
        self.assertEqual(self.read(), FILES)

    def test_a_name_of_two_things_needs_its_kind(self) -> None:
        self.assertIn("--kind event --at", self.rename(".", "war", "raid", status=1).stderr)
        self.assertEqual(self.read(), FILES)
        result = json.loads(self.rename(".", "war", "raid", "--kind", "label", "--json").stdout)
        self.assertEqual((result["applied"], result["mentions"]), (True, 2))
        self.assertIn('"name": "war", "effects": {"land": "raid"}', self.read()["a.json"])
        self.assertEqual(json.loads(self.read()["norn.json"])["renamed"], {"war": "raid"})

    def test_a_line_picks_a_variable(self) -> None:
        self.rename("b.ent", "x", "place", "--at", "b.ent:3")
        self.assertEqual(self.read(), FILES | {
            "b.ent": FILES["b.ent"].replace("near(x) :- land(x)", "near(place) :- land(place)")})

    def test_refusals_change_nothing(self) -> None:
        self.assertIn("already in use", self.rename(".", "far", "Near", status=1).stderr)
        self.assertIn("“land”?", self.rename(".", "lamd", "sea", status=1).stderr)
        self.rename(".", "far", "off", "--kind", "thing", status=2)
        self.assertEqual(self.read(), FILES)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
