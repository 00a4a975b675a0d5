#!/usr/bin/env python3
"""Play the game of docs/languages.md from a shell."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

NORN = Path(sys.argv[1]).resolve()
MANUAL = (Path(__file__).resolve().parents[2] / "docs/languages.md").read_text(encoding="utf-8")


class Playing(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="my gäme ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "lang").mkdir()
        for name, text in re.findall(r"^`([\w/.]+)`:\n\n```\w+\n(.*?)```", MANUAL, re.M | re.S):
            (self.folder / name).write_text(text, encoding="utf-8")

    def norn(self, line: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run([str(NORN), *shlex.split(line)], cwd=self.folder, check=False,
                                capture_output=True, encoding="utf-8",
                                env=os.environ | {"LC_ALL": "C"})
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def test_the_manual_tells_true(self) -> None:
        sessions = re.findall(r"^\$ norn (.*)\n((?:[^$`].*\n)*)", MANUAL, re.M)
        self.assertGreater(len(sessions), 2)
        for line, printed in sessions:
            result = self.norn(line)
            self.assertEqual(result.stdout, printed)
            self.assertNotIn("warning", result.stderr)

    def test_a_history_names_its_storylines_and_can_be_typed_again(self) -> None:
        history = self.norn("run . --seed 1 --do 'sell(food, new kyiv)' --until 1").stdout
        play, auto, *draws = history.splitlines()
        self.assertEqual((play, auto), ("Sell(Food, NewKyiv)", "Rich"))
        self.assertEqual([draw.split()[1] for draw in draws], ["(NewKyiv)", "(Tau)"])
        orders = " ".join(f"--do '{step}'" for step in (play, *draws))
        self.assertEqual(self.norn(f"run . {orders}").stdout, history)

    def test_json_has_a_storyline_and_a_text_for_each_event(self) -> None:
        run = json.loads(self.norn("run . --json --narrate --do 'Sell(Food, Tau)' "
                                   "--do 'Famine(Tau)' --do 'hold(Salt)'").stdout)
        self.assertEqual(list(zip(run["events"], run["storylines_of_events"], run["story"])), [
            ("Sell(Food, Tau)", None, "You sold food at Tau Ceti for 5."),
            ("Rich", None, "You are rich."),
            ("Famine", "Tau", "Famine struck Tau Ceti."),
            ("hold(Salt)", None, "hold(Salt)")])
        self.assertEqual({each["name"]: each["state"] for each in run["storylines"]},
                         {"NewKyiv": {"people": ["3"]}, "Tau": {"people": ["2"]}})
        self.assertEqual(run["state"]["credits"], ["15"])

    def test_until_stops_as_the_clock_gets_there(self) -> None:
        for orders, time, events in (("--until 3", 3, 6), ("--until 0", 0, 0),
                                     ("--until 1.5 --until 1 --steps 1", 2, 5)):
            run = json.loads(self.norn(f"run . --json {orders}").stdout)
            self.assertEqual((run["time"], len(run["events"])), (time, events))
        self.assertIn("takes a number", self.norn("run . --until soon", 2).stderr)

    def test_each_listed_move_can_be_made(self) -> None:
        moves = json.loads(self.norn("moves . --json").stdout)["moves"]
        self.assertEqual(len(moves), 4)
        self.assertEqual(moves[0], {"move": "Sell(Food, NewKyiv)", "kind": "play",
                                    "name": "Sell food at New Kyiv for 5"})
        for move in moves:
            left = self.norn(f"moves . --do '{move['move']}'").stdout
            self.assertEqual(len(left.splitlines()), 2)
        sold_out = self.norn("moves . --do 'Sell(Food, Tau)' --do 'Sell(Ore, Tau)'")
        self.assertEqual(sold_out.stdout, "")
        self.assertIn("No play or action is legal now", sold_out.stderr)

    def test_a_refusal_says_why(self) -> None:
        for order, reason in (("Sell(Food)", "Sell(good, port) takes 2 arguments, not 1"),
                              ("Sell(Fod, Tau)", "Did you mean “Food”?"),
                              ("Sell(Tau, Tau)", "hold(Tau) does not hold"),
                              ("Famine", "2 storylines: “NewKyiv”, “Tau”"),
                              ("Famine(Vega)", "There is no storyline for “Vega”"),
                              ("Rich", "is an auto event")):
            self.assertIn(reason, self.norn(f"run . --do '{order}'", 1).stderr)

    def test_a_storyline_that_has_not_begun_says_what_it_needs(self) -> None:
        (self.folder / "stars.ent").write_text("star(Vega). colony(c) :- star(c) & settled(c). "
                                               "settled(Tau).")
        for told in (self.norn("why . 'Famine(Vega)'").stdout,
                     self.norn("run . --do 'Famine(Vega)'", 1).stderr):
            self.assertIn("Its storyline needs colony(Vega) to begin", told)
            self.assertIn("settled(Vega) does not hold", told)
        self.assertIn("no storyline for “Vgea”", self.norn("why . 'Famine(Vgea)'", 1).stderr)

    def test_a_binding_need_not_be_quoted(self) -> None:
        (self.folder / "roads.ent").write_text('road("Old Tom", -1/2).')
        (self.folder / "road.json").write_text('{"each": "road(a, b)", "events": [{"name": "Go"}]}')
        for binding in "old tom, -1/2", '"Old Tom", -0.5':
            self.assertEqual(self.norn(f"run . --do 'Go({binding})'").stdout,
                             'Go ("Old Tom", -0.5)\n')

    def test_auto_events_of_the_start_are_told(self) -> None:
        (self.folder / "land.json").write_text('{"each": "colony(c)", "events": '
                                               '[{"name":"A", "trigger":"auto", "text":"#c#!"}]}')
        self.assertEqual(self.norn("run . --narrate --steps 0").stdout, "New Kyiv!\nTau Ceti!\n")

    def test_dice_can_be_typed_and_the_clock_takes_only_numbers(self) -> None:
        (self.folder / "cheat.json").write_text(json.dumps({"events": [
            {"name": "Win", "trigger": "player", "params": ["n"], "effects": {"credits": "+= n"}},
            {"name": "Warp", "trigger": "player", "params": ["t"], "do": "+year(t)"}]}))
        self.assertEqual(self.norn("query . 'credits(n)' --do 'Win(3d1 - 2)'").stdout,
                         "credits(11)\n")
        self.assertIn("is no name, number or dice", self.norn("run . --do 'Win(1d6 x)'", 1).stderr)
        self.assertEqual(self.norn("query . 'year(t)' --do 'Warp(-1/2)'").stdout, "year(-0.5)\n")
        for order in "year(1d6)", "year(Tau)":
            self.assertIn("This sets the clock to", self.norn(f"run . --do '{order}'", 1).stderr)

    def test_do_rolls_a_storylines_variable_as_it_does_the_main_ones(self) -> None:
        (self.folder / "cheat.json").write_text(json.dumps({"events": [
            {"name": "Set", "trigger": "player", "params": ["n"], "do": "+people(Tau, n)"}]}))
        self.assertEqual(self.norn("query . 'people(Tau, n)' --do 'Set(7d1)'").stdout,
                         "people(Tau, 7)\n")
        self.assertIn("is a name, not a number", self.norn("run . --do 'Set(Ore)'", 1).stderr)

    def test_a_language_is_found_by_its_code(self) -> None:
        text = (self.folder / "lang/uk.json").read_text(encoding="utf-8").replace("\n", "\r\n")
        (self.folder / "lang/укр 2.json").write_bytes(text.encode("utf-8-sig"))
        told = self.norn("run . --seed 1 --narrate --lang uk").stdout
        self.assertIn("Новому Києві", told)
        self.assertEqual(self.norn("run . --seed 1 --narrate --lang 'укр 2'").stdout, told)
        for code in "fr", "../game":
            self.assertIn("It has: uk, укр 2.", self.norn(f"run . --lang {code}", 2).stderr)

    def test_a_language_is_checked_with_its_project(self) -> None:
        self.assertEqual(self.norn("check .").stderr, "")
        (self.folder / "lang/de.json").write_text('{"text": {"Famin": "Hunger."}}')
        problems = self.norn("check .").stderr
        self.assertIn("lang/de.json:1:11: warning: This text is stale", problems)
        self.assertIn("lang/de.json:1:1: warning: The language “de” lacks 4 texts", problems)
        self.assertEqual(self.norn("check lang/de.json").stderr, problems)

    def test_a_ruleset_in_a_folder_named_lang_runs_by_itself(self) -> None:
        (self.folder / "lang/a.json").write_text('{"names": {}, "events": [{"name": "Speak"}]}')
        self.assertEqual(self.norn("run lang/a.json --steps 1").stdout, "Speak\n")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
