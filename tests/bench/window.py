#!/usr/bin/env python3
"""Time the real window under Xvfb with the cairo renderer, and print Markdown tables."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import window_workloads
from figures import ROOT, SHARED, measure, print_table

Figures = dict[str, float]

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


def make_project(name: str, scratch: Path) -> Path:
    """In the scratch folder, since the window may write beside a project."""
    folder = scratch / name
    if folder.exists():
        return folder
    shape, _, size = name.partition(" ")
    if name == "Old News":
        shutil.copytree(ROOT / "data/examples/old-news", folder)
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


def write_worst(figures: Figures, names: list[str]) -> str:
    """By the clock, and in brackets the main thread's processor time."""
    if not names:
        return ""
    twins = [name.removesuffix("_ms") + "_cpu_ms" for name in names]
    text = f"{max(figures[name] for name in names):,.0f}"
    return text + f" ({max(figures[twin] for twin in twins):,.0f})" if twins[0] in figures else text


def time_row(build: Path, table: Table, name: str, project: Path) -> list[str]:
    figures = measure(ROOT / "build-aux/headless", build / "tests/bench/window/bench-window",
                      project, *table.scenes)
    times = [key for key in figures if key.endswith("_ms") and not key.endswith("_cpu_ms")]
    stalls = [key for key in times if "_stall" in key and key != "start_stall_ms"]
    return [name,
            *(write_worst(figures, [key for key in times if key.startswith(start)])
              for start in table.columns.values()),
            write_worst(figures, stalls), f"{figures['megabytes']:,.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=lambda path: Path(path).resolve(),
                        default=ROOT / "build-test")
    parser.add_argument("--table", action="append", choices=TABLES, help="only this one")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        for table in (TABLES[key] for key in args.table or TABLES):
            print_table([f"{table.title}, ms", *table.columns, "Worst stall", "MB"],
                        [time_row(args.build, table, name, make_project(name, Path(scratch)))
                         for name in table.projects
                         if SHARED.is_dir() or not name.startswith("events.py")])


if __name__ == "__main__":
    main()
