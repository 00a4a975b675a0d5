#!/usr/bin/env python3
"""A bundle as PATH: test_bundle.py NORN"""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

NORN = Path(sys.argv[1]).resolve()
FERRY = Path(__file__).resolve().parent.parent / "bundle/format-1"


class Bundle(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="norn bundle ")
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name) / "ferry"
        self.bundle = Path(scratch.name) / "Prom żółty.BUNDLE"
        shutil.copytree(FERRY, self.home)
        self.norn("export", ".", "--to", "bundle", "-o", self.bundle)

    def norn(self, *arguments: str | Path, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            [NORN, *arguments], cwd=self.home, capture_output=True, encoding="utf-8"
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_commands_print_what_they_do_for_the_sources(self) -> None:
        for command, *rest in [
            ["run"],
            ["run", "--narrate", "--steps", "60"],
            ["run", "--narrate", "--lang", "pl", "--seed", "3"],
            ["run", "--json", "--do", "Pay(2)", "--do", "Row(quay, ford)", "--steps", "9"],
            ["moves", "--steps", "8"],
            ["query", "reaches(Quay, ?)"],
            ["query", "Was(2, gold(?))", "--steps", "12"],
            ["why", "reaches(Quay, Mill)"],
            ["why", "Storm", "--json"],
            ["why", "Deliver"],
            ["plan", "--init", "Launch(mill)"],
            ["forecast", "--runs", "20", "--json"],
            ["reach", "Jettison"],
        ]:
            with self.subTest(command=[command, *rest]):
                expected = self.norn(command, ".", *rest).stdout.replace("./", "")
                self.assertNotEqual(expected, "")
                self.assertEqual(self.norn(command, self.bundle, *rest).stdout, expected)

    def test_commands_that_need_sources_say_so(self) -> None:
        for command, *rest in [
            ["check"],
            ["simulate"],
            ["audit"],
            ["rename", "Storm", "Gale"],
            ["export", "--to", "dot", "-o", "-"],
        ]:
            result = self.norn(command, self.bundle, *rest, status=2)
            self.assertIn(f"“{command}” needs the sources", result.stderr)

    def test_a_bad_file_is_refused_with_its_reason(self) -> None:
        whole = self.bundle.read_bytes()
        for content, reason in [
            (whole[:-1], "is cut short"),
            (whole[:-1] + b"!", "is damaged"),
            (b'{"events": []}', "is of another kind"),
        ]:
            self.bundle.write_bytes(content)
            result = self.norn("run", self.bundle, status=1)
            self.assertIn(f"{self.bundle}” cannot be opened. The file {reason}", result.stderr)
        self.assertIn("gone.bundle", self.norn("run", "gone.bundle", status=2).stderr)

    def test_errors_leave_the_old_bundle_whole(self) -> None:
        whole = self.bundle.read_bytes()
        (self.home / "false.ent").write_text("ergo town(Rome).\n")
        self.norn("export", ".", "--to", "bundle", "-o", self.bundle, status=1)
        self.assertEqual(self.bundle.read_bytes(), whole)

    def test_any_way_to_name_the_project_gives_the_same_bytes(self) -> None:
        whole = self.bundle.read_bytes()
        for path in [str(self.home), "../ferry/", "norn.json", "lang/pl.json"]:
            self.norn("export", path, "--to", "bundle", "-o", self.bundle, "--seed", "4")
            self.assertEqual(self.bundle.read_bytes(), whole, path)

    def test_a_warning_keeps_its_line(self) -> None:
        (self.home / "soft.ent").write_text("set(strict, false).\n\nergo town(Rome).\n")
        self.norn("export", ".", "--to", "bundle", "-o", self.bundle)
        self.assertIn("soft.ent:3:1: warning: This claim", self.norn("run", self.bundle).stderr)

    def test_a_folder_may_have_the_suffix(self) -> None:
        shutil.copytree(FERRY, self.home.parent / "a.bundle")
        self.norn("check", "../a.bundle")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
