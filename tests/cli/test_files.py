#!/usr/bin/env python3
"""Projects as disks, editors, Git and strangers leave them."""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import unicodedata
import unittest
from collections.abc import Callable
from pathlib import Path

NORN = Path(sys.argv[1]).resolve()
PIANO = Path(__file__).resolve().parents[2] / "data/examples/piano"
OUTSIDE = "outside the folder"
STYLES: dict[str, Callable[[str], str]] = {
    "a byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: text.replace("    ", "\t"),
    "no final newline": str.rstrip,
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
}


class Project(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="my gäme ")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)
        self.folder, self.other = self.scratch / "game", self.scratch / "other"
        shutil.copytree(PIANO, self.folder)
        self.other.mkdir()

    def norn(self, *arguments: str, status: int = 0, room: int = resource.RLIM_INFINITY) -> str:
        result = subprocess.run(
            [str(NORN), *arguments], cwd=self.folder, check=False, encoding="utf-8", timeout=20,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, restore_signals=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)))
        self.assertEqual(result.returncode, status, result.stdout)
        return result.stdout

    def read(self) -> dict[Path, bytes]:
        return {path: path.read_bytes() for path in self.scratch.rglob("*") if path.is_file()}

    def assert_refused(self, words: str, *arguments: str,
                       room: int = resource.RLIM_INFINITY) -> None:
        before = self.read()
        self.assertIn(words, self.norn(*arguments, status=1, room=room))
        self.assertEqual(self.read(), before)

    def link_out(self, name: str) -> None:
        (self.folder / name).rename(self.other / name)
        (self.folder / name).symlink_to(self.other / name)


class AsSaved(Project):
    def play(self) -> str:
        return self.norn("check", ".") + self.norn("run", ".", "--steps", "30")

    def test_the_style_of_one_file_changes_nothing(self) -> None:
        for path in self.folder.iterdir():
            text = path.read_text(encoding="utf-8")
            path.write_text(text.replace("erry", "érry").replace("torm", "törm"), encoding="utf-8")
        self.norn("run", ".", "--pin", "all")
        usual = self.play()
        self.assertIn("Störm", usual)
        for path, plain in self.read().items():
            for name, restyle in STYLES.items():
                with self.subTest(file=path.name, style=name):
                    path.write_bytes(restyle(plain.decode()).encode())
                    self.assertEqual(self.play(), usual)
            path.write_bytes(plain)

    def test_extensions_may_be_in_upper_case(self) -> None:
        self.norn("run", ".", "--pin", "all")
        usual = self.play()
        for path in self.read():
            stem, extension = path.name.split(".", 1)
            path.rename(path.with_name(f"{stem}.{extension.upper()}"))
        self.assertEqual(self.play(), usual)
        self.norn("rename", ".", "Gust", "Squall")
        self.assertIn("Squall", (self.folder / "norn.JSON").read_text(encoding="utf-8"))

    def test_a_conflict_is_named_in_every_language(self) -> None:
        self.norn("run", ".", "--pin", "all")
        for path, plain in self.read().items():
            with self.subTest(file=path.name):
                path.write_bytes(plain.replace(b"\n", b"\n<<<<<<< HEAD\n=======\n>>>>>>> b\n", 1))
                self.assert_refused(f"{path.name}:2:1: error: A merge left", "check", ".")
            path.write_bytes(plain)


class Damaged(Project):
    def test_a_broken_link_is_reported(self) -> None:
        (self.folder / "norn.json").unlink()
        for name in ["a.ent", "a.json", "a.quest", "norn.json", "lang/pl.json",
                     "histories/a.history.json"]:
            with self.subTest(file=name):
                (self.folder / name).parent.mkdir(exist_ok=True)
                (self.folder / name).symlink_to(self.other / "gone")
                self.assert_refused(f"{name}:1:1: error: The file is a symbolic link", "check", ".")
            (self.folder / name).unlink()

    def test_a_folder_that_cannot_be_read_is_reported(self) -> None:
        for name in ["lang", "histories"]:
            (self.folder / name).symlink_to(name)
            self.assert_refused(f"{name}:1:1: error:", "check", ".")
            (self.folder / name).unlink()

    def test_a_pipe_is_not_read(self) -> None:
        os.mkfifo(self.other / "pipe.json")
        (self.folder / "norn.json").write_text('{"sources": ["../other/pipe.json"]}')
        self.assert_refused("a pipe or a device", "check", ".")

    def test_a_rename_without_room_changes_nothing(self) -> None:
        self.assert_refused("No file was changed", "rename", ".", "Unsafe", "Risky", room=400)

    def test_a_killed_rename_is_reported_until_it_is_finished(self) -> None:
        quest, new_text = self.folder / "piano.quest", self.folder / ".piano.quest.renamed"
        old = quest.read_bytes()
        self.norn("rename", ".", "Unsafe", "Risky")
        quest.rename(new_text)
        quest.write_bytes(old)
        self.assert_refused(new_text.name, "check", ".")
        self.assert_refused("piano.quest", "rename", ".", "Gust", "Squall")
        new_text.rename(quest)
        self.assertIn("No problems", self.norn("check", "."))

    def test_a_file_under_two_names_is_renamed_once(self) -> None:
        (self.folder / "twin.ent").symlink_to("crossings.ent")
        self.norn("rename", ".", "afloat", "boat")
        self.assertTrue((self.folder / "twin.ent").is_symlink())
        self.assertIn("boat(Ferry)", (self.folder / "twin.ent").read_text(encoding="utf-8"))


class FromAStranger(Project):
    def test_a_rename_follows_no_link_out(self) -> None:
        self.link_out("weather.json")
        self.assert_refused(OUTSIDE, "rename", ".", "Gust", "Squall")

    def test_a_rename_makes_no_manifest_outside(self) -> None:
        self.link_out("norn.json")
        self.assert_refused(OUTSIDE, "rename", ".", "Gust", "Squall")
        (self.other / "norn.json").unlink()
        self.assert_refused("norn.json", "rename", ".", "Gust", "Squall")

    def test_a_rename_follows_no_load_out(self) -> None:
        (self.other / "a.ent").write_text("afloat(Raft).")
        (self.folder / "b.ent").write_text('load("../other/a.ent").')
        self.assert_refused(OUTSIDE, "rename", ".", "afloat", "boat")
        self.assert_refused(OUTSIDE, "rename", "b.ent", "afloat", "boat")
        self.norn("rename", "..", "afloat", "boat")

    def test_the_path_that_is_given_may_be_a_link(self) -> None:
        (self.other / "door").symlink_to(self.folder)
        self.norn("rename", "../other/door", "Gust", "Squall")
        self.norn("run", "../other/door", "--pin", "all")
        self.link_out("crossings.ent")
        self.norn("rename", "crossings.ent", "afloat", "boat")

    def test_a_pin_follows_no_link_out(self) -> None:
        self.norn("run", ".", "--pin", "one")
        self.link_out("histories")
        self.assert_refused(OUTSIDE, "run", ".", "--pin", "two")
        self.assert_refused(OUTSIDE, "run", ".", "--repin", "one", "--steps", "1")

    def test_an_export_follows_no_link_out(self) -> None:
        export = ["export", "piano.quest", "--to", "pddl", "-o", "out"]
        self.norn(*export)
        file = next(path for path in (self.folder / "out").rglob("*") if path.is_file())
        file.unlink()
        file.symlink_to(self.other / "new")
        self.assert_refused(OUTSIDE, *export)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
