"""The window as a screen reader meets it: read through AT-SPI, and worked by real keys."""

import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import gi  # type: ignore

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # type: ignore  # noqa: E402

PATIENCE = 60
REST = 0.4
T = TypeVar("T")


class Part(NamedTuple):
    node: Any
    role: str
    name: str

    def has(self, state: str) -> bool:
        return any(each.value_nick == state for each in self.node.get_state_set().get_states())

    def parent(self) -> "Part":
        return read(self.node.get_parent())

    def lineage(self) -> Iterator["Part"]:
        """Itself, and all that it lies in, up to its window."""
        yield self
        if self.node.get_parent() is not None and self.parent().role != "application":
            yield from self.parent().lineage()

    def children(self) -> list["Part"]:
        nodes = (self.node.get_child_at_index(i) for i in range(self.node.get_child_count()))
        return [read(node) for node in nodes if node is not None]

    def walk(self) -> Iterator["Part"]:
        """Itself and all within it, but for what goes meanwhile."""
        yield self
        try:
            children = self.children() if self.role != "scroll bar" else []
        except GLib.Error:
            return
        for child in children:
            yield from child.walk()

    def __str__(self) -> str:
        return f"{self.role} “{self.name}” in " + " < ".join(
            [part.name for part in list(self.lineage())[1:] if part.name][:4])


def read(node: Any) -> Part:
    return Part(node, node.get_role_name(), node.get_name() or "")


def list_applications() -> list[Part]:
    return read(Atspi.get_desktop(0)).children()


def wait_for(what: str, find: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if found := find():
                return found
        except GLib.Error:
            pass
        time.sleep(0.005)
    raise AssertionError(f"Waited in vain for {what}")


def xdotool(*words: str) -> None:
    subprocess.run(["xdotool", *words], check=True)


class Reader:
    """Runs the program, and follows its focus."""

    def __init__(self, program: Path, *paths: Path | str) -> None:
        self.focus: Any = None
        Atspi.set_timeout(PATIENCE * 1000, PATIENCE * 1000)
        self.listener = Atspi.EventListener.new(self.on_focused)
        self.listener.register("object:state-changed:focused")
        self.process = subprocess.Popen([program, *paths])
        self.application = wait_for("the program", self.find_application)
        self.application.node.set_cache_mask(Atspi.Cache.NONE)
        self.window = wait_for("its window", self.application.children)[0]
        self.activate(self.window)

    def close(self) -> None:
        self.listener.deregister("object:state-changed:focused")
        self.process.kill()
        self.process.wait()

    def on_focused(self, event: Any) -> None:
        if event.detail1:
            self.focus = event.source

    def find_application(self) -> Part | None:
        return next((part for part in list_applications()
                     if part.node.get_process_id() == self.process.pid), None)

    def activate(self, window: Part) -> None:
        """There is no window manager to do it."""
        xdotool("search", "--sync", "--onlyvisible", "--all", "--pid", str(self.process.pid),
                "--name", f"^{window.node.get_name()}$", "windowfocus")

    def popover(self) -> Part:
        """The one that has the focus."""
        return wait_for("a popover", lambda: next(
            (part for part in read(self.focus).lineage() if "PopoverContent" in part.name), None))

    def focused(self, is_wanted: Callable[[Part], bool], what: str) -> Part:
        def find() -> Part | None:
            # The first focus may come before the program is on the bus.
            self.focus = self.focus or next(
                (part.node for part in self.window.walk() if part.has("focused")), None)
            part = read(self.focus) if self.focus is not None else None
            return part if part is not None and is_wanted(part) else None

        try:
            return wait_for(f"the focus on {what}", find)
        except AssertionError as error:
            raise AssertionError(f"{error}. It is on {self.focus and read(self.focus)}") from None

    def let_focus_rest(self) -> None:
        """A command gives the focus back, and may move it again a frame later."""
        place, since = self.focus, time.monotonic()

        def has_rested() -> bool:
            nonlocal place, since
            if self.focus != place:
                place, since = self.focus, time.monotonic()
            return time.monotonic() - since > REST

        wait_for("the focus to rest", has_rested)

    def press(self, key: str) -> Part:
        """Presses a key that moves the focus, and returns where to."""
        old = self.focus
        xdotool("key", key)
        return self.focused(lambda part: part.node != old and part.has("focused"),
                            f"another part after {key}")

    def find(self, role: str, name: str, within: Part | None = None) -> Part:
        return wait_for(f"{role} “{name}”", lambda: next(
            (part for part in (within or self.window).walk()
             if part.role == role and part.name.removeprefix("Open: ").startswith(name)), None))

    def command(self, words: str) -> None:
        """By way of the palette."""
        self.press("ctrl+shift+p")
        self.focused(lambda part: part.name == "Find a Command or Name", "the palette")
        xdotool("type", words)
        self.find("list item", words, self.popover())
        xdotool("key", "Return")
        self.focused(lambda part: part.name != "Find a Command or Name", "the window")
        self.let_focus_rest()
