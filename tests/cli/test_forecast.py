#!/usr/bin/env python3
"""Forecast from a shell, and read its tables and charts as other programs would."""

import csv
import io
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

NORN = Path(sys.argv[1]).resolve()
WORLD = {
    "variables": {"gold": 0},
    "events": [
        {"name": "Find", "effects": {"gold": "+= 1d2"}},
        {"name": "Retire", "preconditions": {"gold": ">= 2"}, "effects": {"<END>": True}},
        {"name": "Beg", "trigger": "player", "effects": {"gold": "+= 2"}},
    ],
}
AWKWARD = {
    "=1+1": "'=1+1", "+7": "'+7", "-x": "'-x", "@SUM(A1)": "'@SUM(A1)", " =2": "' =2",
    "007": "'007", "TRUE": "'TRUE", "March 3": "'March 3", "a;=b": "a;'=b",
    'say "hi", twice': 'say "hi", twice', "<b>&amp;</b> #": "'<b>&amp;</b> #", "Київ 東京": "Київ 東京",
    "two\nlines\x01": "two\nlines\x01",
}


class Forecasting(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="my gäme ")
        self.addCleanup(scratch.cleanup)
        self.path = Path(scratch.name) / "world.json"
        self.write(WORLD)

    def write(self, ruleset: dict[str, Any]) -> None:
        self.path.write_text(json.dumps(ruleset), encoding="utf-8")

    def norn(self, *arguments: str, status: int = 0,
             command: str = "forecast") -> subprocess.CompletedProcess[str]:
        result = subprocess.run([str(NORN), command, str(self.path), *arguments], check=False,
                                capture_output=True, encoding="utf-8",
                                env=os.environ | {"LC_ALL": "C"})
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def forecast(self, *arguments: str) -> Any:
        return json.loads(self.norn("--json", "--seed=1", "--runs=200", *arguments).stdout)

    def chances(self, *arguments: str) -> list[float]:
        events = self.forecast("--exact", *arguments)["events"]
        return [round(event["probability"], 9) for event in events]

    def test_the_last_steps_are_the_length(self) -> None:
        self.assertEqual(self.chances("--steps=2"), [1, 0.25, 0])
        self.assertEqual(self.chances("--do=Beg", "--steps=1"), [0.5, 0.5, 0])
        self.assertEqual(self.chances("--steps=2", "--player=random"), [0.5, 0.5, 1])
        result = self.forecast("--steps=1", "--steps=0")
        self.assertEqual((result["runs"], result["steps_taken"], result["exact"]), (200, 0, False))
        self.assertEqual(self.forecast()["steps"], 20)

    def test_threads_change_no_byte(self) -> None:
        options = ["--seed=7", "--runs=3000", "--json", "--impacts", "--follow=gold(g)"]
        printed = {self.norn(*options, f"--threads={count}").stdout for count in (1, 2, 7)}
        self.assertEqual(len(printed), 1)

    def test_an_example_is_a_seed(self) -> None:
        seed = self.forecast("--steps=2")["endings"][0]["example_seed"]
        played = self.norn(f"--seed={seed}", "--steps=2", command="run").stdout
        self.assertEqual(played.split(), ["Find", "Retire"])

    def test_text_for_people(self) -> None:
        printed = self.norn("--exact", "--runs=9", "--steps=2", "--follow=gold(g)", "--coverage")
        self.assertRegex(printed.stdout, r"^Exact, over all histories of up to 2 steps\n")
        self.assertRegex(printed.stdout, r"\nRetire +25% +0\.25 +2\.0")
        self.assertRegex(printed.stdout, r"\nStep 1 +100% +1\.50 +1 +1 +2\n")
        self.assertIn("world.json:1: event: Beg\n", printed.stdout)

    def test_impacts_are_said_to_be_sampled(self) -> None:
        options = ["--exact", "--runs=9", "--steps=2", "--impacts"]
        self.assertIn("The impacts are sampled, from 9 histories", self.norn(*options).stdout)
        self.assertEqual(json.loads(self.norn(*options, "--json").stdout)["impact_runs"], 9)

    def test_too_many_states_are_said(self) -> None:
        result = self.norn("--exact", "--max-states=5", "--runs=9", "--json")
        self.assertIn("There are too many states: over 5 by step", result.stderr)
        self.assertFalse(json.loads(result.stdout)["exact"])

    def test_mistakes(self) -> None:
        for options in (["--runs=0"], ["--threads=0"], ["--player=clever"], ["--svg=unused"],
                        ["--csv=events", "--json"]):
            self.assertEqual(self.norn(*options, status=2).stdout, "")
        self.assertEqual(self.norn("--follow=gold(", status=1).stdout, "")
        self.assertIn("zero", self.norn("--follow=gold(g) & x = 1 / g", status=1).stderr)
        self.write({"variables": {"n": 0},
                    "events": [{"name": "A", "effects": {"n": "= 1/(1d2-1)"}}]})
        self.assertIn("world.json:1: ", self.norn("--runs=9", status=1).stderr)

    def test_names_stay_text(self) -> None:
        self.write({"events": [{"name": name} for name in AWKWARD]})
        table = self.norn("--csv=events", "--runs=50").stdout
        self.assertEqual(table[0], "\ufeff")
        rows = list(csv.DictReader(io.StringIO(table[1:])))
        self.assertEqual([row["name"] for row in rows], list(AWKWARD.values()))
        self.assertTrue(all(0 < float(row["probability"]) <= 1 for row in rows))
        for sheet in "events", "impacts":
            chart = ElementTree.fromstring(self.norn(f"--svg={sheet}", "--runs=50").stdout)
            texts = {element.text for element in chart.iter("{http://www.w3.org/2000/svg}text")}
            self.assertEqual(set(AWKWARD) - texts, {"two\nlines\x01"})
            self.assertIn("two lines ", texts)

    def test_every_table_and_chart_is_whole(self) -> None:
        options = ["--runs=50", "--follow=gold(g) & g > 1", "--follow=gold(1)"]
        for sheet in "events", "endings", "quests", "trends", "impacts", "unused":
            rows = list(csv.reader(io.StringIO(self.norn(f"--csv={sheet}", *options).stdout)))
            self.assertEqual(len({len(row) for row in rows}), 1)
            self.assertEqual(len(rows) > 1, sheet != "quests")
            if sheet != "unused":
                chart = self.norn(f"--svg={sheet}", *options).stdout
                self.assertNotRegex(chart, "nan|inf")
                self.assertTrue(ElementTree.fromstring(chart).tag.endswith("svg"))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
