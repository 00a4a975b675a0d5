#!/usr/bin/env python3
"""Time the loading of bundles, and the saving and restoring of Old News, as Markdown."""

import json
import random
import tempfile
from pathlib import Path

import workloads
import world_workloads
from figures import SHOWCASE, make_parser, measure, print_table, run, target_under


def print_bundles(build: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        villages = workloads.villages(10_000, random.Random(1))
        (scratch / "villages.json").write_text(json.dumps(villages))
        world_workloads.write("towns", 200, scratch / "towns")
        (scratch / "old-news").symlink_to(SHOWCASE)
        table = run(build / "tests/bench/bench-bundle", "villages.json", "towns", "old-news",
                    folder=scratch).output
    print(table, flush=True)
    target_under("Loading a bundle of 10,000 plain events",
                 max(float(row.split("|")[-2]) for row in table.splitlines() if "| 10000 |" in row),
                 5, "ms")


def saves_row(build: Path, steps: int) -> list[str]:
    figures = measure(build / "tests/bench/bench-saves", SHOWCASE, steps)
    return [f"{figures['steps']:,.0f}", f"{figures['bytes'] / 1000:.1f}",
            *(f"{figures[f'{key}_us'] / 1000:.2f}"
              for key in ("save", "restore", "catch_up", "new_game"))]


def main() -> None:
    build = make_parser(__doc__).parse_args().build

    print_bundles(build)
    saves = [saves_row(build, steps) for steps in (100, 1000)]
    print_table(["Steps played", "kB", "Save, ms", "Restore", "Catching up", "A new game's"], saves)
    target_under("Saving or restoring Old News",
                 max(float(cell) for row in saves for cell in row[2:4]), 1, "ms")


if __name__ == "__main__":
    main()
