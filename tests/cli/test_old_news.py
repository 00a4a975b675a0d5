#!/usr/bin/env python3
"""Play the showcase to each of its endings, in both its languages: test_old_news.py NORN"""

import sys
import unittest

from captain import ENDINGS, GAME, TEMPERS, Captain

NORN = sys.argv[1]
SEEDS = range(12)
# Each ending, with a captain who is likely to meet it.
FATES = {"Morning": "careful", "Neighbours": "late and generous", "Lodgers": "late",
         "Silence": "idle", "Wreckage": "rash", "Ashore": "selfish"}


class OldNews(unittest.TestCase):
    def test_check_is_silent(self) -> None:
        report = Captain(NORN, TEMPERS["idle"], 0).ask("check")
        self.assertEqual(report["diagnostics"], [])
        self.assertTrue(report["claims"] and all(claim["holds"] for claim in report["claims"]))

    def test_each_ending_is_reached(self) -> None:
        self.assertEqual(list(FATES), ENDINGS)
        self.assertEqual((GAME / "endings.json").read_text("utf-8").count('"<END>"'), len(ENDINGS))
        for ending, temper in FATES.items():
            with self.subTest(ending):
                captains = (Captain(NORN, TEMPERS[temper], seed) for seed in SEEDS)
                captain = next((it for it in captains if it.play()[0] == ending), None)
                assert captain is not None, "no seed leads there"
                english = captain.ask("run", "--narrate")["story"]
                polish = captain.ask("run", "--narrate", "--lang", "pl")["story"]
                self.assertEqual([bool(text) for text in english], [bool(text) for text in polish])
                self.assertEqual(set(english) & set(polish) - {""}, set())
                self.assertNotRegex(" ".join(polish), r"\b(the|and|of|you)\b|…")

    def test_a_sale_changes_a_colony(self) -> None:
        def count_dykes(*sale: str) -> int:
            captain = Captain(NORN, TEMPERS["idle"], 1)
            captain.options += ["--do", "Sail(tern, harrow)", "--until", "3",
                                "--do", "~cargo(Tools, ?)", "--do", "cargo(Tools, 3)",
                                *sale, "--until", "20"]
            return int(captain.ask("query", "works(Harrow, Dykes)")["count"])

        self.assertEqual((count_dykes(), count_dykes("--do", "Sell(Tools)")), (0, 1))

    def test_news_is_late_by_distance(self) -> None:
        def read(year: int, relation: str) -> list[str]:
            captain = Captain(NORN, TEMPERS["idle"], 1)
            captain.options += ["--until", str(year)]
            return [fact.partition("(")[2] for fact in captain.ask("query", relation)["facts"]]

        # A year's events occur before the tick that ends it, and Kiln is five years from home.
        for year in 10, 20:
            self.assertEqual(read(year, "heard(Kiln, ?)"), read(year - 4, "news(Kiln, ?)"))

    def test_the_last_year_of_fuel_is_the_same_at_home_and_away(self) -> None:
        captain = Captain(NORN, TEMPERS["idle"], 1)
        captain.options += ["--until", "50"]
        at_home = captain.ask("query", "heard_last_fuel(?) & lamp_lost")["facts"]
        captain.options += ["--do", "Sail(tern, harrow)", "--until", "52"]
        self.assertEqual(len(at_home), 2)
        self.assertEqual(captain.ask("query", "heard_last_fuel(?) & lamp_lost")["facts"], at_home)

    def test_a_colony_does_not_wait_for_the_storyline_of_home(self) -> None:
        captain = Captain(NORN, TEMPERS["idle"], 1)
        self.assertNotIn("to begin", str(captain.ask("why", "trouble(Kiln, Flood)")))
        self.assertIn("colony(Vega) to begin", str(captain.ask("why", "trouble(Vega, Flood)")))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
