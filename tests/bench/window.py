#!/usr/bin/env python3
"""Time the real window under Xvfb with the cairo renderer, and print Markdown tables."""

import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import window_workloads
from figures import (ROOT, SHARED, SHOWCASE, Figures, make_parser, measure, print_table,
                     target_under)

FRAME = 16.7
LARGE = ["villages 10000", "events.py 10000", "extremes 10000", "crossroads 10000",
         "intrigue 10000"]
EVENTS = ["saltmarsh.json", "villages 1000", "intrigue 1000", *LARGE]
WORLDS = ["Old News", "towns 20", "towns 200"]
FACTS = ["sales 10000", "sales 100000", "sales 1000000"]


@dataclass
class Table:
    title: str
    projects: list[str]
    scenes: list[str]
    # A column shows the worst of the figures whose names start with its key.
    columns: dict[str, str]


TABLES = {
    "opening": Table("Opening", EVENTS + WORLDS + FACTS, ["typing"], {
        "First frame": "first_frame", "Editable": "open_ms", "Graph": "graph",
        "A keystroke": "typing_ms"}),
    "graph": Table("The graph", EVENTS + WORLDS, ["graph"], {"Pan": "pan", "Zoom": "zoom"}),
    "history": Table("A history", EVENTS + WORLDS, ["history", "forecast"], {
        "Scrub": "scrub_ms", "Forecast": "forecast_ms"}),
    "edits": Table("An edit", ["villages 200", "villages 2000", "events.py 2000", "villages 10000",
                               "intrigue 10000"], ["edits"], {
        "Mistake": "mistake", "Name": "name", "Weight": "weight", "Link": "link"}),
    "facts": Table("Facts", FACTS, ["facts", "statements"], {
        "Listing": "listing", "Wheel": "facts_wheel", "Slider": "facts_slider", "Filter": "filter",
        "Step": "step_ms", "Scrub": "scrub_ms"}),
    "table": Table("The table of facts", FACTS, ["table"], {
        "Wheel": "table_wheel", "Slider": "table_slider", "Cell": "cell", "Paste": "paste",
        "Undo": "undo", "Column": "column"}),
    "views": Table("Every view", ["Old News", "intrigue 10000", "towns 200", "sales 1000000"],
                   ["views"], {}),
}
TARGETS = [
    ("the first frame", EVENTS + WORLDS + FACTS, ["first_frame"], 500),
    ("10,000 events are editable", LARGE, ["open_ms"], 1000),
    ("a frame of panning or zooming 10,000 events", LARGE, ["pan", "zoom"], FRAME),
    ("a frame of scrubbing 100,000 steps", EVENTS + WORLDS, ["scrub_ms"], FRAME),
    ("a frame of scrolling a million facts", FACTS,
     ["facts_wheel", "facts_slider", "table_wheel", "table_slider"], FRAME),
    ("an edit among 2,000 events", ["villages 2000", "events.py 2000"],
     ["mistake_ms", "name_ms", "weight_ms", "link_ms"], 50),
    ("the longest stall", EVENTS + WORLDS + FACTS[:-1], ["stall"], 50),
    ("the longest stall with a million facts in a tab", FACTS[-1:], ["stall"], 50),
]


def make_project(name: str, scratch: Path) -> Path:
    """In the scratch folder, since the window may write beside a project."""
    folder = scratch / name
    if folder.exists():
        return folder
    shape, _, size = name.partition(" ")
    if name == "Old News":
        shutil.copytree(SHOWCASE, folder)
    elif name == "saltmarsh.json":
        shutil.copy(ROOT / "rulesets" / name, folder)
    elif shape == "events.py":
        folder.mkdir()
        (folder / "events.json").write_bytes(
            subprocess.check_output([sys.executable, SHARED / "workloads/events.py", size]))
    else:
        # Apart, or its memory would count as that of each child.
        subprocess.run([sys.executable, window_workloads.__file__, shape, size, folder], check=True)
    return folder


def name_times(figures: Figures, start: str) -> list[str]:
    """The times by the clock whose names start so, or for "stall" all the stalls."""
    names = [name for name in figures if name.endswith("_ms") and not name.endswith("_cpu_ms")]
    if start == "stall":
        # There is no main loop before the first frame.
        return [name for name in names if "_stall" in name and name != "start_stall_ms"]
    return [name for name in names if name.startswith(start)]


def write_worst(figures: Figures, start: str) -> str:
    """By the clock, and in brackets the main thread's processor time."""
    names = name_times(figures, start)
    if not names:
        return ""
    twins = [name.removesuffix("_ms") + "_cpu_ms" for name in names]
    text = f"{max(figures[name] for name in names):,.0f}"
    return text + f" ({max(figures[twin] for twin in twins):,.0f})" if twins[0] in figures else text


def print_results(table: Table, results: dict[str, Figures]) -> None:
    columns = table.columns | {"Worst stall": "stall"}
    print_table([f"{table.title}, ms", *columns, "MB"],
                [[name, *(write_worst(figures, start) for start in columns.values()),
                  f"{figures['megabytes']:,.0f}"] for name, figures in results.items()])


def record_targets(runs: list[tuple[str, Figures]]) -> None:
    for what, projects, starts, bound in TARGETS:
        times = [figures[name] for project, figures in runs if project in projects
                 for start in starts for name in name_times(figures, start)]
        if times:
            target_under(f"Window: {what}", max(times), bound, "ms")
    if sizes := [figures["megabytes"] for project, figures in runs if project == "Old News"]:
        target_under("Window: memory with Old News", max(sizes), 200, "MB")


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--table", action="append", choices=TABLES, help="only this one")
    args = parser.parse_args()

    runs: list[tuple[str, Figures]] = []
    with tempfile.TemporaryDirectory() as scratch:
        for table in (TABLES[key] for key in args.table or TABLES):
            results = {name: measure(ROOT / "build-aux/headless",
                                     args.build / "tests/bench/window/bench-window",
                                     make_project(name, Path(scratch)), *table.scenes)
                       for name in table.projects
                       if SHARED.is_dir() or not name.startswith("events.py")}
            print_results(table, results)
            runs += results.items()
    record_targets(runs)


if __name__ == "__main__":
    main()
