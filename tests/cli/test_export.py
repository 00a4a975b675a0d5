#!/usr/bin/env python3
"""Export from a shell, safely, and as pictures: test_export.py NORN"""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

NORN = Path(sys.argv[1]).resolve()
SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = ['Say "no" \\', "<b>A &amp; B</b>", "\\N \\l {a|b}", "]; n0 -> n0 [", "Київ 東京 🎲"]
FILES = {
    "tower/tower.quest": """version 1 0
project tower
type Place
object yard : Place
object top : Place
rel At(Place)
action Init:
    add At(yard)
action Go:
    from : Place
    to : Place
    pre At(from)
    rem At(from)
    add At(to)
main_quest Climb:
    goal: At(top)
    actions: Go
    objects: Place
""",
    "tower/yard.json": """{"events": [
  {"name": "Light", "effects": {"fire": "lit"}},
  {"name": "Burn", "preconditions": {"fire": "lit"}, "effects": {"ash": "grey"}},
  {"name": "Shiver", "preconditions": {"fire": "!lit"}, "effects": {"mood": "low"}}]}
""",
    "tower/kin.ent": "parent(A, B).\nelder(x, y) :- parent(x, y).\n"
    "elder(x, z) :- parent(x, y) & elder(y, z).\n",
    "awkward.json": json.dumps({"events": [{"name": name} for name in AWKWARD]}),
    "broken.json": '{"events": [{"name": 1}]}',
    "false.ent": "a(B).\nergo a(C).\n",
    "empty.json": '{"events": []}',
    "old": "old",
}


class Export(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="norn export ")
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name)
        for name, text in FILES.items():
            (self.home / name).parent.mkdir(exist_ok=True)
            (self.home / name).write_text(text, encoding="utf-8")

    def export(
        self, *arguments: str, status: int = 0, path: str = os.environ["PATH"]
    ) -> subprocess.CompletedProcess[str]:
        result = subprocess.run(
            [NORN, "export", *arguments],
            cwd=self.home,
            env={**os.environ, "PATH": path},
            capture_output=True,
            encoding="utf-8",
        )
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def assert_untouched(self) -> None:
        files = [file for file in self.home.rglob("*") if file.is_file()]
        found = {str(file.relative_to(self.home)): file.read_text("utf-8") for file in files}
        self.assertEqual(found, FILES)

    def graphviz(self, project: str, form: str) -> str:
        dot = self.export(project, "--to", "dot", "-o", "-").stdout
        result = subprocess.run(["dot", form], input=dot, capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_dot_has_events_rules_quests_and_plans(self) -> None:
        graph = json.loads(self.graphviz("tower", "-Tdot_json"))
        names = [item["label"].split("\\n")[0] for item in graph["objects"]]
        arrows = {
            (names[edge["tail"]], edge.get("arrowhead", ""), names[edge["head"]])
            for edge in graph["edges"]
        }
        self.assertEqual(names[:4], ["Events", "Rules", "Quests", "The plan of Climb"])
        self.assertEqual(
            arrows,
            {
                ("Light", "", "Burn"),
                ("Light", "tee", "Shiver"),
                ("parent", "", "elder"),
                ("elder", "", "elder"),
                ("1. Go(yard, top)", "", "Goal"),
            },
        )

    def test_svg_has_them_too_and_is_the_same_each_time(self) -> None:
        result = self.export("tower", "--to", "svg", "-o", "new/folder/a.svg", "--json")
        report = json.loads(result.stdout)
        self.assertEqual((report["exported"], report["files"]), (True, ["new/folder/a.svg"]))
        svg = (self.home / "new/folder/a.svg").read_text("utf-8")
        texts = {text.text for text in ElementTree.fromstring(svg).iter(SVG + "text")}
        self.assertLessEqual({"Burn", "Blocks", "elder", "reachable", "At(top)"}, texts)
        self.assertEqual(self.export("tower", "--to", "svg", "-o", "-").stdout, svg)

    def test_plans_start_after_the_steps_taken(self) -> None:
        dot = self.export("tower", "--do", "Go(yard, top)", "--to", "dot", "-o", "-").stdout
        self.assertIn("Climb\\ndone", dot)
        self.assertNotIn("The plan of", dot)

    def test_names_stay_text(self) -> None:
        own = self.export("awkward.json", "--to", "svg", "-o", "-").stdout
        for svg in own, self.graphviz("awkward.json", "-Tsvg"):
            texts = {text.text for text in ElementTree.fromstring(svg).iter(SVG + "text")}
            self.assertLessEqual(set(AWKWARD), texts)

    def test_a_project_with_errors_is_not_exported(self) -> None:
        for project in "broken.json", "false.ent":
            result = self.export(project, "--to", "dot", "-o", "old", "--json", status=1)
            report = json.loads(result.stdout)
            self.assertFalse(report["exported"])
            self.assertEqual(report["diagnostics"][0]["file"], project)
        self.assert_untouched()

    def test_a_refusal_is_listed(self) -> None:
        result = self.export("empty.json", "--to", "svg", "-o", "old", "--json", status=1)
        refusals = json.loads(result.stdout)["refusals"]
        self.assertEqual([each["message"] for each in refusals], ["There is nothing to draw"])
        self.assertIn("There is nothing to draw", result.stderr)
        self.assert_untouched()

    def test_only_svg_needs_graphviz(self) -> None:
        result = self.export("tower", "--to", "svg", "-o", "old", status=1, path=str(self.home))
        self.assertIn("Install the graphviz package", result.stderr)
        self.export("tower", "--to", "dot", "-o", "-", path=str(self.home))
        self.assert_untouched()

    def test_wrong_usage_changes_nothing(self) -> None:
        self.assertIn("svg", self.export("tower", "--to", "png", "-o", "old", status=2).stderr)
        self.export("tower", "-o", "old", status=2)
        self.export("tower", "--to", "dot", status=2)
        self.export("tower", "--to", "dot", "-o", "-", "--json", status=2)
        self.export("missing", "--to", "dot", "-o", "old", status=2)
        self.export("tower", "--to", "dot", "-o", "tower/yard.json", status=2)
        self.assert_untouched()


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
