#!/usr/bin/python3
"""Every control has a name, and Tab gets to it and away again: test_access.py NORN-EDITOR"""

import re
import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from reader import Part, Reader, wait_for, xdotool

EXAMPLES = Path(__file__).resolve().parents[3] / "data/examples"
CONTROLS = {"push button", "toggle button", "check box", "radio button", "combo box", "entry",
            "text", "slider", "spin button", "page tab", "list item", "table", "link", "menu item",
            "check menu item", "radio menu item", "frame", "dialog"}
# GTK falls back on a widget's type, and repeats a label that has a mnemonic.
NO_NAME = re.compile(r"^\s*$|\b(Gtk|Adw|Norn)[A-Z]|^_")
MAX_STOPS = 150


def lacks_name(part: Part) -> bool:
    half = len(part.name) // 2
    is_doubled = part.name[:half + 1].replace("_", "").strip() == part.name[half + 1:].strip()
    return bool(NO_NAME.search(part.name)) or (is_doubled and "_" in part.name)


class Access(unittest.TestCase):
    program: Path

    def start(self, *paths: Path) -> None:
        self.reader = Reader(self.program, *paths)
        self.addCleanup(self.reader.close)

    def open_folder(self, example: str | None = None) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        if example is not None:
            shutil.copytree(EXAMPLES / example, scratch.name, dirs_exist_ok=True)
        self.start(Path(scratch.name))

    def open_piano(self) -> None:
        self.open_folder("piano")
        self.reader.find("list item", "Concert")

    def assert_named(self, root: Part) -> None:
        controls = [part for part in root.walk() if part.role in CONTROLS]
        self.assertTrue(controls, root)
        with self.subTest(root.name):
            self.assertEqual([str(part) for part in controls if lacks_name(part)], [])

    def tab_to(self, name: str, key: str = "Tab") -> list[str]:
        """Returns the names on the way. The source takes a plain Tab as text."""
        passed: list[str] = []
        stop = self.reader.focused(lambda part: part.has("focused"), "anything")
        while not passed or not passed[-1].startswith(name):
            self.assertLess(len(passed), MAX_STOPS, f"{key} does not get to {name}: {passed}")
            is_source = stop.role == "text" and stop.name.endswith((".json", ".ent", ".quest"))
            stop = self.reader.press(f"ctrl+{key}" if is_source else key)
            if lacks_name(stop):
                self.fail(f"{key} stops at {stop}")
            passed.append(stop.name)
        return passed

    def assert_no_trap(self, first: str, last: str, *between: str) -> None:
        """Shift+Tab goes from `last` to `first`, and Tab back again, by way of the others."""
        self.tab_to(last)
        for passed in self.tab_to(first, "shift+Tab"), self.tab_to(last):
            for name in between:
                self.assertTrue(any(each.startswith(name) for each in passed), (name, passed))

    def check_popover(self, key: str) -> None:
        self.reader.press(key)
        self.assert_named(self.reader.popover())
        self.reader.press("Escape")

    def check_dialog(self, key: str, title: str) -> None:
        xdotool("key", key)
        dialog = wait_for(title, lambda: next(
            (part for part in self.reader.application.children() if title in part.name), None))
        self.assert_named(dialog)
        self.reader.activate(dialog)
        xdotool("key", "Escape")
        wait_for("it to close", lambda: len(self.reader.application.children()) == 1)
        self.reader.activate(self.reader.window)

    def test_the_start_page(self) -> None:
        self.start()
        self.assert_named(self.reader.window)
        self.reader.press("Tab")
        self.assert_no_trap("New Project…", "About Norn", "Old News")

    def test_the_graphs_and_the_inspector(self) -> None:
        self.open_piano()
        xdotool("key", "F7", "F7", "F7")
        for page, inspector, *stops in (
            ("Show the Events", "Show the World", "Event Network", "Filter"),
            ("Show the Quests", "Ask Why", "Any Move"),
            ("Show the Rules", "Watch a Clause", "Edit Facts"),
            ("Show the Proof", "Preview the Text at the Cursor"),
            ("Show the Forecast", "Show the World"),
            ("Edit Facts as a Table", "Edit as a Form"),
        ):
            self.reader.command(inspector)
            self.reader.command(page)
            self.assert_no_trap("Proof", "Timeline", *stops)
        self.assert_named(self.reader.window)

    def test_the_whole_round(self) -> None:
        self.open_piano()
        self.assert_no_trap("Main Menu", "Main Menu", "Filter the Outline", "crossings.ent",
                            "Problems", "Event Network", "Timeline")

    def test_the_forms(self) -> None:
        self.open_piano()
        pane = self.reader.find("panel", "Edit")
        for kind, thing, adder in (("Events", "Concert", "Add Precondition"),
                                   ("Rules", "unsafe(way)", "Add"), ("Quests", "Deliver", "Add")):
            self.reader.command(f"Add or Edit {kind}")
            link = self.reader.find("push button", thing, pane)
            self.assert_named(pane)
            link.node.do_action(0)
            self.reader.find("push button", "Show the Whole File", pane)
            self.assert_named(pane)
            self.reader.command("Edit as a Form")
            self.tab_to(adder)
            self.check_popover("Return")
            self.assert_no_trap("Source", "Timeline")

    def test_an_empty_folder(self) -> None:
        self.open_folder()
        self.reader.focused(lambda part: part.name == "A First Event", "the first step")
        self.assert_no_trap("A First Event", "Timeline", "Add Rules")

    def test_the_canvas_tells_of_its_node(self) -> None:
        self.open_piano()
        self.reader.command("Storm")
        self.reader.command("Show the Events")
        self.reader.focused(lambda part: part.name == "Event Network: Storm", "the storm")
        xdotool("key", "Down")
        self.reader.focused(lambda part: bool(re.match("Event Network: (?!Storm)", part.name)),
                            "its neighbour")

        self.reader.command("Storm")
        self.reader.command("Show the Events")
        self.check_popover("Insert")
        self.reader.press("l")
        self.assert_named(self.reader.popover())
        xdotool("key", "Return")
        self.reader.focused(lambda part: part.name == "Enables", "the kind of link")
        self.assert_named(self.reader.popover())

    def test_the_popovers_and_dialogs(self) -> None:
        self.open_piano()
        for key in "F10", "ctrl+shift+p", "ctrl+e", "ctrl+m":
            self.check_popover(key)
        for key, title in (("ctrl+comma", "Preferences"), ("ctrl+question", "Keyboard Shortcuts"),
                           ("ctrl+shift+n", "New File")):
            self.check_dialog(key, title)
        self.reader.command("afloat")
        self.check_dialog("F2", "Rename")

    def test_the_game(self) -> None:
        self.open_folder("old-news")
        wait_for("the Play page", lambda: self.reader.find("page tab", "Play").has("selected"))
        self.assert_no_trap("Main Menu", "Timeline")
        self.reader.command("Show the Events")
        self.assert_named(self.reader.window)


if __name__ == "__main__":
    Access.program = Path(sys.argv.pop(1)).resolve()
    unittest.main()
