#!/usr/bin/env python3
"""The header of a `c` export, with names that C would choke on: test_names.py NORN"""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

NORN = Path(sys.argv[1]).resolve()
ROOT = Path(__file__).resolve().parents[2]
COMPILERS = ["gcc -std=c11", "clang -std=c11", "g++ -x c++ -std=c++11",
             "clang -x c++ -std=c++20"]
AWKWARD = ['Say "no" \\', "a */ b /* c", "what??/", "??)", "3rd", "-", "🎲", "🎯", "int", "a b",
           "a-b", "A_B", "Żółć", "Zolc", "Київ", "КИЇВ", "東京", "قلعة", "x\u202ey", "ख़ज़ाना",
           "q\u0301", "\u0301", "①", "ﬁre", "한국", "%s%n", "\\u0041", "w" * 300]
QUESTS = """version 1 0
project game
type Place
object yard : Place
rel IsAt(Place)
action Go:
    to : Place
    add IsAt(to)
""" + "".join(f"""main_quest {name}:
    goal: IsAt(yard)
    actions: Go
    objects: Place
""" for name in ["First", "AndThen"])


def ruleset(names: list[str]) -> str:
    return json.dumps({"events": [{"name": name} for name in names]})


class Names(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="norn kit ")
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name)
        self.kit = self.home / "kit"

    def export(self, project: Path) -> str:
        done = subprocess.run([NORN, "export", project, "--to", "c", "-o", self.kit],
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return (self.kit / "norn-project.h").read_text(encoding="utf-8")

    def export_text(self, events: str, name: str = "Game") -> str:
        project = self.home / "project"
        project.mkdir(exist_ok=True)
        (project / "norn.json").write_text(json.dumps({"format": 1, "name": name}))
        (project / "events.json").write_text(events)
        return self.export(project)

    def print_in_c(self, statements: str, compilers: list[str] = COMPILERS) -> bytes:
        """What they print, which must be the same under each compiler."""
        (self.kit / "main.c").write_text(
            '#include "norn-project.h"\n#include "norn-project.h"\n#include <stdio.h>\n'
            f"int main (void) {{ {statements} return 0; }}\n", encoding="utf-8")
        outputs = set()
        for compiler in compilers:
            subprocess.run([*compiler.split(), "-Wall", "-Wextra", "-Wpedantic", "-Werror",
                            "main.c", "norn-project.c", "-o", "main"], cwd=self.kit, check=True)
            outputs.add(subprocess.check_output(self.kit / "main"))
        self.assertEqual(len(outputs), 1)
        return outputs.pop()

    def test_the_array_is_the_bundle(self) -> None:
        showcase = ROOT / "data/examples/old-news"
        self.export(showcase)
        self.assertEqual(sorted(path.name for path in self.kit.iterdir()),
                         ["norn-project.c", "norn-project.h", "norn.c", "norn.h"])
        self.assertEqual(
            self.print_in_c("fwrite (old_news_bundle, 1, old_news_bundle_size, stdout);"),
            subprocess.check_output([NORN, "export", showcase, "--to", "bundle", "-o", "-"]))

    def print_macros(self, macros: list[str], compilers: list[str] = COMPILERS) -> list[str]:
        printed = self.print_in_c("".join(f"puts ({each});" for each in macros), compilers)
        return printed.decode().splitlines()

    def test_each_name_has_its_own_identifier_and_keeps_its_bytes(self) -> None:
        macros = re.findall(r"(?m)^#define (GAME_EVENT_\S+)", self.export_text(ruleset(AWKWARD)))
        self.assertEqual(self.print_macros(macros), AWKWARD)

    def test_names_are_spelt_as_a_programmer_would(self) -> None:
        names = {"HARVEST_FAILS": "Harvest fails", "NEW_KYIV": "NewKyiv", "ZOLC": "Żółć",
                 "KINGS_ROAD": "King’s road", "КИЇВ": "Київ"}
        self.export_text(ruleset(list(names.values())))
        self.assertEqual(self.print_macros([f"GAME_EVENT_{each}" for each in names], COMPILERS[:2]),
                         list(names.values()))

    def test_facts_are_named_as_the_rules_write_them(self) -> None:
        project = self.home / "game"
        project.mkdir()
        (project / "a.ent").write_text('near(Ash, "Old Oak", 3).\nwet(Mud) :- sky(Rain).\n')
        (project / "a.json").write_text(json.dumps(
            {"starting_state": {"sky": "rain", "age": "12"}, "events": [{"name": "Wait"}]}))
        (project / "a.quest").write_text(QUESTS)
        found = re.findall(r'(?m)^#define GAME_(?:RELATION|NAME|ACTION)_\S+ "(.*)"',
                           self.export(project))
        self.assertLessEqual({"near", "wet", "sky", "age", "is_at", "Ash", "Old Oak", "Mud",
                              "Rain", "Yard", "Go"}, set(found))
        self.assertFalse({"rain", "12", "IsAt", "yard"} & set(found))
        self.assertEqual(self.print_in_c(
            'printf ("%d %d %d", GAME_QUEST_FIRST, GAME_QUEST_AND_THEN, GAME_N_QUESTS);'), b"0 1 2")

    def test_no_edit_hands_an_identifier_to_another_name(self) -> None:
        meanings: dict[str, str] = {}
        for names in [["a b"], ["a b", "a-b"], ["a-b", "a b"], ["🎲"], ["🎯", "🎲"]]:
            found = re.findall(r"(GAME_EVENT_\S+) (.*)", self.export_text(ruleset(names)))
            self.assertEqual(len(found), len(names))
            for identifier, text in found:
                self.assertEqual(meanings.setdefault(identifier, text), text)

    def test_any_name_of_a_project_gives_a_prefix(self) -> None:
        for name, stem in [("1066 */ ??/", "project_1066"), ("東京", "project"),
                           ("Norn", "project_norn"), ("Łódź – nights", "lodz_nights")]:
            self.export_text(ruleset([]), name)
            self.assertEqual(self.print_in_c(f'printf ("%d", {stem}_bundle_size > 0);',
                                             COMPILERS[:1]), b"1")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
