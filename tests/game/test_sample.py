#!/usr/bin/env python3
"""Play the showcase through samples/play.c: test_sample.py NORN PLAY"""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

NORN, PLAY = (Path(word).resolve() for word in sys.argv[1:3])
GAME = Path(__file__).resolve().parents[2] / "data/examples/old-news"
VOYAGE = "Sail(tern, harrow)"


class Sample(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.norn("export", GAME, "--to", "bundle", "-o", "game.bundle")

    def norn(self, *words: str | Path) -> str:
        return subprocess.check_output([NORN, *words], cwd=self.folder, encoding="utf-8")

    def play(self, *lines: str, seed: int = 1, language: str = "") -> list[str]:
        """What it prints before the first line, and after each."""
        output = subprocess.run(
            [str(PLAY), "game.bundle", str(seed), *filter(None, [language])], cwd=self.folder,
            input="".join(f"{line}\n" for line in lines), encoding="utf-8", check=True, timeout=60,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout
        return re.split(r"^> ", output.replace("\n> > ", "\n> \n> "), flags=re.MULTILINE)

    def test_it_tells_the_story_of_the_sources(self) -> None:
        for language in ("", "pl"):
            options = ["--lang", language] if language else []
            story = json.loads(self.norn("run", GAME, "--seed", "1", "--do", VOYAGE, "--narrate",
                                         "--json", *options))["story"]
            told = " ".join("".join(self.play(VOYAGE, language=language)).split())
            self.assertGreater(len(story), 1)
            for passage in story:
                self.assertIn(" ".join(passage.split()), told)

    def test_a_number_makes_its_move_and_the_voyage_passes(self) -> None:
        number = re.findall(r"(\d+) Sail for Harrow", self.play()[0])[0]
        self.assertIn("In port at Harrow.", self.play(number)[1])
        self.assertEqual(self.play(number), self.play(VOYAGE))

    def test_a_loaded_game_goes_on_as_the_unbroken_one(self) -> None:
        later = ["1", "", "2", "", "1", "facts price"]
        unbroken = self.play(VOYAGE, "save my game", *later)
        self.assertIn("Saved to my game.", unbroken[2])
        self.assertEqual(self.play("load my game", *later, seed=2)[2:], unbroken[3:])

    def test_a_bad_save_leaves_the_game_in_hand(self) -> None:
        self.play("save")
        (self.folder / "cut").write_bytes((self.folder / "game.nornsave").read_bytes()[:-1])
        replies = self.play(VOYAGE, "load cut", "load absent", "load game.bundle", "load .",
                            "save absent/game", "facts here")
        for reply, name in zip(replies[2:7], ("cut", "absent", "game.bundle", ".", "absent/game")):
            self.assertRegex(reply, rf"^{re.escape(name)}: \w")
        self.assertEqual(replies[7], "here(Harrow)\n")

    def test_waiting_leads_to_an_ending(self) -> None:
        self.assertRegex("".join(self.play(*[""] * 120)), "(?s)last broadcast.*The end")

    def test_mistakes_are_answered(self) -> None:
        replies = self.play("999", "Sail(kiln, tern)", "facts glod", "why docked", "quit", "1")
        self.assertIn("There is no move 999", replies[1])
        self.assertIn("not possible now", replies[2])
        self.assertIn("not valid", replies[3])
        self.assertRegex(replies[4], r"^\+ docked")
        self.assertEqual(replies[5:], [""])

    def test_a_file_that_is_no_bundle_is_refused(self) -> None:
        result = subprocess.run([PLAY, GAME / "norn.json"], capture_output=True, encoding="utf-8")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("norn.json: ", result.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
