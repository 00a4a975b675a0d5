#!/usr/bin/env python3
"""Check, pin and rename the histories of format-1/, whose files must stay as they are."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

NORN = Path(sys.argv[1]).resolve()
PIN = "histories/the-flood.history.json"
RENAMES = [("Raid", "Ambush"), ("Troll", "Giant"), ("Won", "Victory"), ("gold", "coin"),
           ("Tau", "Ceti"), ("Walk", "Ride"), ("mill", "old mill"), ("Errand", "Chore"),
           ("sword", "blade"), ("Fool", "Jester"), ("Orc", "Goblin"), ("barn", "store"),
           ("Mourn", "Weep"), ("Flood", "Deluge"), ("Tarot", "Cards"), ("Bribe", "Pay")]


class Checking(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="my gäme ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.restore()

    def restore(self) -> None:
        shutil.copytree(Path(__file__).parent / "format-1", self.folder, dirs_exist_ok=True)

    def norn(self, *arguments: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run([str(NORN), *arguments], cwd=self.folder, check=False,
                                capture_output=True, encoding="utf-8")
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def read(self, name: str = PIN) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def edit(self, name: str, old: str, new: str) -> None:
        self.assertIn(old, self.read(name))
        (self.folder / name).write_text(self.read(name).replace(old, new), encoding="utf-8")

    def fail_check(self) -> tuple[Any, Any]:
        """Give the flood's result and its first error."""
        report = json.loads(self.norn("check", ".", "--json", status=1).stdout)
        errors = [one for one in report["diagnostics"] if one["severity"] == "error"]
        self.assertEqual(errors[0]["file"], "./" + PIN)
        self.assertEqual([one["ok"] for one in report["histories"]], [True, False])
        return report["histories"][1], errors[0]

    def test_the_first_format_passes(self) -> None:
        self.assertEqual(self.norn("check", PIN).stdout,
                         "2 of 2 pinned histories pass\nNo problems\n")
        (self.folder / PIN).write_bytes(("\ufeff" + self.read().replace("\n", "\r\n")).encode())
        self.norn("check", ".")

    def test_odds_order_and_new_events_do_not_matter(self) -> None:
        rules = json.loads(self.read("main.json"))
        rules["events"][2]["outcomes"][0]["weight"] = -1000
        rules["events"][2]["outcomes"].reverse()
        rules["events"] += [{"name": "Calm", "weight": 1000},
                            {"name": "Gossip", "trigger": "auto", "when": "wound(who, ?)"}]
        rules["events"].reverse()
        (self.folder / "main.json").write_text(json.dumps(rules), encoding="utf-8")
        self.edit("rules.ent", "village(Tau).", "village(Tau). village(Zed). raider(Imp).")
        self.norn("check", ".")

    def test_each_kind_of_step_breaks_with_its_reason(self) -> None:
        for name, old, new, step, line, words in [
            ("main.json", "+= 1d6", "+= 1d6 + 6", 0, 7, "the dice for “gold” cannot give 2"),
            ("main.json", "2d6", "1d4", 1, 10, "the dice for “hurt” cannot give 6"),
            ("main.json", "; += 1d4", "", 1, 10, "“Raid” no longer rolls “gold”"),
            ("main.json", "Boast", "Brag", 1, 12, "the auto event “Boast” no longer follows"),
            ("errand.quest", "add At(home)", "add", 2, 14, "at(Home) does not hold"),
            ("rules.ent", "1d8", "1d10", 3, 15, "no longer rolls “sword(Ann, 1d8)”"),
            ("rules.ent", "card(Tarot, Fool).", "", 4, 16, "the card “Fool” is not in the deck"),
            ("rules.ent", "raider(Orc).", "", 5, 17, "“Bribe(Orc)” is blocked"),
            ("rules.ent", "village(Vega).", "", 7, 19, "the storyline “Vega”"),
            ("main.json", '"clock": "day",', "", 8, 20, "there is no clock"),
            ("rules.ent", "raider(Troll).", "", 9, 21, "cannot be cast with who = Troll"),
            ("rules.ent", "friend(Bob).", "", 9, 21, "cannot be cast with helper = Bob"),
            ("rules.ent", "friend(", "foe(", 9, 21, "cannot have the outcome “Lost”"),
            ("main.json", '"Storm"', '"Gale"', 14, 29, "there is no event “Storm”"),
            ("main.json", '1, "effects": {', '1, "effects": {"<END>": "", ', 15, 30, "has ended"),
            ("main.json", '"preconditions": {"weather": "', '"preconditions": {"weather": "!',
             15, 30, "“Flood” is blocked"),
        ]:
            with self.subTest(words):
                self.restore()
                self.edit(name, old, new)
                result, error = self.fail_check()
                self.assertIn(words, error["message"] + error["repair"])
                self.assertEqual((result["verdict"], result["step"], error["line"]),
                                 ("breaks", step, line))

    def test_an_expectation_is_missed(self) -> None:
        for name, old, new, line, words in [
            ("main.json", ', "effects": {"<END>": ""}', "", 33, "has not ended"),
            ("errand.quest", "add At(to)", "add", 34, "unreachable"),
            ("main.json", '"gold": 10', '"gold": 11', 35, "gold(26)"),
        ]:
            with self.subTest(words):
                self.restore()
                self.edit(name, old, new)
                result, error = self.fail_check()
                self.assertIn(words, error["repair"])
                self.assertEqual((result["verdict"], error["line"]), ("misses", line))

    def test_a_damaged_file_is_located_and_stops_nothing_else(self) -> None:
        for old, new, line, words in [
            ('"format": 1', '"format": 2', 2, "newer Norn"),
            ('"format": 1,', "", 1, "needs a format"),
            ('"steps"', '"stages"', 1, "needs the key “steps”"),
            ('"tick": true', "", 20, "exactly one of these keys"),
            ('"event": "Storm"', '"event": 5', 29, "Expected text"),
            ('"done"', '"won"', 34, "needs a “status”"),
            ('{"tick"', '<<<<<<< {"tick"', 20, ""),
        ]:
            with self.subTest(new):
                self.restore()
                self.edit(PIN, old, new)
                result, error = self.fail_check()
                self.assertIn(words, error["message"])
                self.assertEqual((result["verdict"], error["line"]), ("damaged", line))
                self.norn("run", ".")

    def test_a_rename_reaches_it_and_an_old_copy_follows(self) -> None:
        before = self.read()
        for old, new in RENAMES:
            self.norn("rename", ".", old, new)
            self.assertNotRegex(self.read(), rf"\b{old}\b")
        self.norn("check", ".")
        (self.folder / PIN).write_text(before, encoding="utf-8")
        self.norn("check", ".")

    def test_a_local_name_is_renamed_only_in_its_event(self) -> None:
        self.norn("rename", ".", "who", "foe", "--at", "main.json:9")
        self.norn("rename", ".", "hurt", "harm")
        self.assertIn('"cast": {"foe": "Troll", "helper": "Bob"}, "rolls": {"harm"', self.read())
        self.assertIn('"Mourn", "cast": {"who": "Troll"}', self.read())
        self.norn("check", ".")

    def test_pinning_overwrites_and_loses_nothing(self) -> None:
        pin = "histories/étape-1.history.json"
        storm = ["run", ".", "--do", "Storm"]
        self.norn(*storm, "--pin", "../Étape 1", "--expect", "weather(Calm)", status=1)
        self.assertFalse((self.folder / pin).exists())
        self.norn(*storm, "--pin", "../Étape 1", "--expect", "weather(Stormy)")
        before = self.read(pin)
        self.norn(*storm, "--do", "Raid", "--pin", "../Étape 1", status=1)
        self.norn("run", ".", "--do", "Raid", "--repin", "../Étape 1", status=1)
        self.assertEqual(self.read(pin), before)
        self.norn(*storm, "--do", "Flood", "--repin", "../Étape 1", "--expect", "ending")
        self.assertEqual(json.loads(self.read(pin))["expect"],
                         [{"holds": "weather(Stormy)"}, {"ending": "Flood"}])
        self.assertIn("3 of 3", self.norn("check", ".").stdout)
        self.norn("run", "main.json", "--pin", "Alone", status=2)
        self.norn("check", ".", "--pin", "Other", status=2)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
