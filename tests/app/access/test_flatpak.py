#!/usr/bin/python3
"""The installed Flatpak, in its sandbox and with the real portals. flatpak/try runs this."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from reader import PATIENCE, Part, Reader, list_applications, wait_for, xdotool

APP = "dev.norn.Norn"
EXPORTS = Path(os.environ["FLATPAK_USER_DIR"]) / "exports/share"
EXAMPLES = Path(__file__).resolve().parents[3] / "data/examples"
OLD_NEWS = "/app/share/norn/examples/old-news"
# The portal names files by the session's runtime folder, and the sandbox has them in
# /run/user/UID. On a desktop those are one path. Here, a link makes them so.
LAUNCH = 'ln -sfT "$XDG_RUNTIME_DIR" "$0" && XDG_RUNTIME_DIR=$0 exec norn-editor "$@"'


def run(command: str, *words: str | Path, folder: Path | None = None) -> str:
    """In the sandbox, which also sees `folder`, as with the manual's alias."""
    grants = [f"--filesystem={folder}"] if folder else []
    return subprocess.check_output(["flatpak", "run", f"--command={command}", *grants, APP, *words],
                                   cwd=folder, encoding="utf-8")


def find_application(name: str) -> Part | None:
    return next((part for part in list_applications() if part.name == name), None)


def focus_window(title: str) -> None:
    subprocess.run(["xdotool", "search", "--sync", "--onlyvisible", "--name", f"^{title}$",
                    "windowfocus", "--sync"], check=True, timeout=PATIENCE)


class SandboxReader(Reader):
    """The sandbox numbers its own processes, so the program is known by its names."""

    def __init__(self, launch: str, *paths: Path) -> None:
        """The paths are handed over as by a file manager."""
        super().__init__(Path("flatpak"), "run", "--die-with-parent", "--file-forwarding",
                         "--env=G_DEBUG=fatal-criticals", "--command=sh", APP, "-c", launch,
                         os.environ["XDG_RUNTIME_DIR"], "@@", *paths, "@@")

    def close(self) -> None:
        super().close()
        wait_for("the program's end", lambda: self.find_application() is None)

    def find_application(self) -> Part | None:
        return find_application("norn-editor")

    def activate(self, window: Part) -> None:
        focus_window(window.name)

    def go_to_window(self, title: str) -> None:
        self.window = wait_for(title, lambda: next(
            (part for part in self.application.children() if part.name == title), None))
        self.activate(self.window)
        self.focus = None

    def push(self, name: str, within: Part | None = None) -> None:
        self.find("push button", name, within).node.do_action(0)

    def open_row(self, name: str) -> None:
        """On the start page."""
        self.focused(lambda part: True, "anything")
        while self.press("Tab").name != name:
            pass
        xdotool("key", "Return")

    def choose(self, title: str, path: Path) -> None:
        """In the portal's own file chooser."""
        focus_window(title)
        self.let_focus_rest()
        xdotool("key", "alt+Home", "sleep", "1", "key", "ctrl+l")
        entry = self.focused(lambda part: part.role == "text", "the chooser's entry")
        entry.node.set_text_contents(str(path))
        xdotool("sleep", "1", "key", "Return")

    def export(self, format_title: str, path: Path) -> None:
        self.push("Export")
        self.go_to_window("Export")
        row = self.focused(lambda part: part.role == "list item", "a format")
        while row.name != format_title:
            row = self.press("Down")
        xdotool("key", "space", "alt+e")
        self.choose("Export to a File", path)


class InHome(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="My Gämes ", dir=Path.home())
        self.addCleanup(scratch.cleanup)
        self.addCleanup(shutil.rmtree, Path.home() / ".var/app" / APP, ignore_errors=True)
        self.folder = Path(scratch.name)


class Sandbox(InHome):
    def test_the_desktop_is_told_of_it(self) -> None:
        for path in (f"applications/{APP}.desktop", f"metainfo/{APP}.*.xml",
                     f"icons/hicolor/scalable/apps/{APP}.svg", f"mime/packages/{APP}.mime.xml",
                     f"icons/hicolor/symbolic/apps/{APP}-symbolic.svg"):
            self.assertTrue(list(EXPORTS.glob(path)), path)
        self.assertIn(f"--file-forwarding {APP} @@ %F @@",
                      (EXPORTS / f"applications/{APP}.desktop").read_text(encoding="utf-8"))

    def test_its_only_interface_is_loopback(self) -> None:
        lines = run("cat", "/proc/net/dev").splitlines()[2:]
        self.assertEqual([line.split(":")[0].strip() for line in lines], ["lo"])
        self.assertNotEqual(run("readlink", "/proc/self/ns/net").strip(),
                            os.readlink("/proc/self/ns/net"))

    def test_it_sees_no_file_that_it_was_not_given(self) -> None:
        diary = self.folder / "diary.txt"
        diary.touch()
        look = ("-c", 'for path; do if [ -e "$path" ]; then echo "$path"; fi; done', "sh",
                diary, EXAMPLES)
        self.assertEqual(run("sh", *look), "")
        self.assertEqual(run("sh", *look, folder=self.folder), f"{diary}\n")

    def test_the_command_plays_a_bundle_as_its_sources(self) -> None:
        game = ("--seed", "7", "--steps", "30", "--narrate")
        run("norn", "export", OLD_NEWS, "--to", "bundle", "-o", "a.bundle", folder=self.folder)
        story = run("norn", "run", self.folder / "a.bundle", *game, folder=self.folder)
        self.assertIn("Tern is too far from its sun", story)
        self.assertEqual(story, run("norn", "run", OLD_NEWS, *game))

    def test_graphviz_lays_out_a_picture(self) -> None:
        self.assertIn("</svg>", run("norn", "export", OLD_NEWS, "--to", "svg", "-o", "-"))


class Window(InHome):
    def start(self, *paths: Path, launch: str = LAUNCH) -> SandboxReader:
        reader = SandboxReader(launch, *paths)
        self.addCleanup(reader.close)
        return reader

    def copy_piano(self) -> Path:
        return Path(shutil.copytree(EXAMPLES / "piano", self.folder / "piano"))

    def assert_saves(self, reader: SandboxReader, rules: Path) -> None:
        """`rules` is the file on show."""
        old, files = rules.read_text(encoding="utf-8"), sorted(rules.parent.iterdir())
        reader.find("text", rules.name)
        xdotool("key", "ctrl+1")
        reader.focused(lambda part: part.name == rules.name, "the source")
        xdotool("key", "ctrl+Home", "type", "// Mine")
        xdotool("key", "Return", "ctrl+s")
        wait_for("the save", lambda: rules.read_text(encoding="utf-8") == "// Mine\n" + old)
        self.assertEqual(sorted(rules.parent.iterdir()), files)

    def test_old_news_is_opened_played_and_exported(self) -> None:
        reader, bundle = self.start(), self.folder / "Old News.bundle"
        reader.open_row("Old News")
        reader.go_to_window("Old News")
        reader.push("Sail for Harrow")
        wait_for("the voyage", lambda: reader.find("push button", "Take Back").has("sensitive"))
        xdotool("key", "shift+F6")
        reader.find("list item", "In port at Harrow")

        reader.export("Bundle", bundle)
        wait_for("the bundle", bundle.exists)
        self.assertEqual(list(self.folder.iterdir()), [bundle])
        run("norn", "export", OLD_NEWS, "--to", "bundle", "-o", "a.bundle", folder=self.folder)
        self.assertEqual(bundle.read_bytes(), (self.folder / "a.bundle").read_bytes())

    def test_it_carries_the_manual(self) -> None:
        reader = self.start()
        reader.push("Help")
        reader.go_to_window("Norn Help")
        reader.find("list item", "Installing")

    def test_a_file_is_edited_and_saved(self) -> None:
        rules = next(self.copy_piano().glob("*.ent"))
        self.assert_saves(self.start(rules), rules)

    def test_a_manifest_leads_to_its_folder_which_is_edited_and_saved(self) -> None:
        project = self.copy_piano()
        rules = next(project.glob("*.ent"))
        reader = self.start(project / "norn.json")
        reader.go_to_window("Open the Project’s Folder")
        reader.push("Open Folder")
        reader.choose("Open a Project Folder", project)
        reader.go_to_window("A Piano for Gull Island")
        reader.command(rules.name)
        self.assert_saves(reader, rules)

    def test_a_recent_file_opens_again_and_shows_changes_from_outside(self) -> None:
        rules = self.folder / "gold.ent"
        rules.write_text("gold(Ada, 3).", encoding="utf-8")
        reader = self.start(rules)
        reader.find("list item", "gold(Ada, 3)")
        xdotool("key", "ctrl+q")
        reader.process.wait(PATIENCE)
        reader.close()

        reader = self.start()
        reader.open_row(rules.name)
        reader.go_to_window(rules.name)
        reader.find("list item", "gold(Ada, 3)")
        xdotool("key", "F1")
        reader.go_to_window("Norn Help")
        rules.write_text("gold(Ada, 40).", encoding="utf-8")
        reader.go_to_window(rules.name)
        reader.find("list item", "gold(Ada, 40)")

    def test_an_export_does_not_replace_a_source(self) -> None:
        rules, text = self.folder / "gold.ent", "// Mine\ngold(Ada, 3).\n"
        rules.write_text(text, encoding="utf-8")
        reader = self.start()
        reader.push("Open Folder")
        reader.choose("Open a Project Folder", self.folder)
        reader.go_to_window(self.folder.name)
        reader.export("Entish", rules)
        reader.push("Replace", find_application("xdg-desktop-portal-gtk"))
        reader.find("label", "Nothing Was Exported")
        self.assertEqual(rules.read_text(encoding="utf-8"), text)

    def test_an_export_out_of_sight_is_not_called_done(self) -> None:
        reader = self.start(launch=f"exec norn-editor {OLD_NEWS}")
        reader.export("Bundle", self.folder / "lost.bundle")
        reader.find("label", "Norn cannot see that folder")


if __name__ == "__main__":
    unittest.main()
