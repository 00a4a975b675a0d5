#!/usr/bin/env python3
"""Check each catalogue, and use the command in Polish: test_translations.py NORN

A message that is not translated yet is no failure.
"""

import gettext
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

NORN = Path(sys.argv[1]).resolve()
ROOT = Path(__file__).resolve().parents[2]
CATALOGUES = sorted((ROOT / "po").glob("*.po"))
FILES = {
    "sky.json": """{"events": [{"name": "Rain", "weight": 0.5, "effects": {"sky": "wet"}},
                               {"name": "Sun", "preconditions": {"sky": "!"}}]}""",
    "typo.ent": "rich(Ada) :- gold(Ada, n) & n >",
}


def load(path: Path) -> tuple[gettext.GNUTranslations, dict[str, str]]:
    """The catalogue, and its messages that have no plural."""
    command = ["msgfmt", "--check", "-o", "-", str(path)]
    made = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    catalogue = gettext.GNUTranslations(io.BytesIO(made))
    messages = vars(catalogue)["_catalog"]
    return catalogue, {key.split("\4")[-1]: text for key, text in messages.items()
                       if key and isinstance(key, str)}


def list_labels(menu: ElementTree.Element) -> list[str]:
    """Those that are on show together."""
    labels = []
    for entry in menu:
        if entry.tag == "section":
            labels += list_labels(entry)
        else:
            labels += [label.text or "" for label in entry.findall("attribute[@name='label']")]
    return labels


class Catalogues(unittest.TestCase):
    def test_each_is_listed(self) -> None:
        listed = re.sub("#.*", "", (ROOT / "po/LINGUAS").read_text(encoding="utf-8")).split()
        self.assertEqual(sorted(listed), [path.stem for path in CATALOGUES])

    def test_places_markup_and_options_are_kept(self) -> None:
        marks = re.compile(r"\{\d\}|</?\w+>|--[a-z]+")
        for path in CATALOGUES:
            for english, text in load(path)[1].items():
                self.assertEqual(set(marks.findall(text)), set(marks.findall(english)), text)

    def test_no_menu_has_a_key_twice(self) -> None:
        menus = [menu for path in (ROOT / "ui").rglob("*.ui")
                 for menu in ElementTree.parse(path).iter() if menu.tag in ("menu", "submenu")]
        self.assertTrue(menus)
        for path in CATALOGUES:
            messages = load(path)[1]
            for menu in menus:
                labels = [messages.get(label, "") for label in list_labels(menu)]
                keys = re.findall("_(.)", " ".join(labels).lower())
                self.assertEqual(len(keys), len(set(keys)), labels)

    def test_polish_has_three_plurals(self) -> None:
        polish = load(ROOT / "po/pl.po")[0]
        words = [polish.ngettext("%u step", "%u steps", n)[3:] for n in (1, 2, 5, 12, 22, 0)]
        self.assertEqual(words, ["krok", "kroki", "kroków", "kroków", "kroki", "kroków"])


class Polish(unittest.TestCase):
    folder: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name)
        subprocess.run(["localedef", "-i", "pl_PL", "-f", "UTF-8", cls.folder / "pl_PL.UTF-8"],
                       check=True)
        for name, text in FILES.items():
            (cls.folder / name).write_text(text, encoding="utf-8")

    def norn(self, *arguments: str, locale: str = "pl_PL.UTF-8") -> str:
        """What it prints: notes too, unless it prints JSON."""
        notes = subprocess.DEVNULL if "--json" in arguments else subprocess.STDOUT
        return subprocess.run(
            [NORN, *arguments], cwd=self.folder, encoding="utf-8", check=False,
            env={**os.environ, "LOCPATH": str(self.folder), "LC_ALL": locale},
            stdout=subprocess.PIPE, stderr=notes).stdout

    def test_help_problems_and_reasons_are_in_polish(self) -> None:
        self.assertIn("Wypisuje wersję", self.norn("--help"))
        self.assertIn("błąd: Oczekiwano faktu, nazwy lub liczby", self.norn("check", "typo.ent"))
        self.assertIn("„Rain” może wystąpić jako następne", self.norn("why", "sky.json", "Rain"))

    def test_columns_line_up(self) -> None:
        commands = re.findall(r"^  [a-z]+ [ŚK][A-ZŚĆŻ ]+ (?=[A-Z][a-z])", self.norn("--help"), re.M)
        self.assertGreater(len(commands), 10)
        self.assertEqual(len({len(usage) for usage in commands}), 1, commands)
        heading, first = self.norn("odds", "2d6").splitlines()[1:3]
        self.assertEqual(len(heading), first.rindex("%") + 1)

    def test_data_is_the_same_in_any_language(self) -> None:
        for arguments in (["run", "--seed", "3", "--json"],
                          ["forecast", "--exact", "--csv", "events"],
                          ["export", "--to", "mainsequence", "-o", "-"]):
            polish = self.norn(*arguments, "sky.json")
            self.assertIn("Rain", polish)
            self.assertEqual(polish, self.norn(*arguments, "sky.json", locale="C"))
        problem = json.loads(self.norn("check", "typo.ent", "--json"))["diagnostics"][0]
        self.assertEqual(problem["severity"], "error")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
