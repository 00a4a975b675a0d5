#!/usr/bin/env python3
"""Time the loading of bundles, and the saving and restoring of Old News, as Markdown."""

import argparse
import json
import random
import subprocess
import tempfile
from pathlib import Path

import workloads
import world_workloads
from figures import ROOT, measure, print_table

SHOWCASE = ROOT / "data/examples/old-news"


def print_bundles(build: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        villages = workloads.villages(10_000, random.Random(1))
        (scratch / "villages.json").write_text(json.dumps(villages))
        world_workloads.write("towns", 200, scratch / "towns")
        (scratch / "old-news").symlink_to(SHOWCASE)
        subprocess.run([build / "tests/bench/bench-bundle", "villages.json", "towns", "old-news"],
                       cwd=scratch, check=True)
    print(flush=True)


def saves_row(build: Path, steps: int) -> list[str]:
    figures = measure(build / "tests/bench/bench-saves", SHOWCASE, steps)
    return [f"{figures['steps']:,.0f}", f"{figures['bytes'] / 1000:.1f}",
            *(f"{figures[f'{key}_us'] / 1000:.2f}"
              for key in ("save", "restore", "catch_up", "new_game"))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=lambda path: Path(path).resolve(),
                        default=ROOT / "build-test")
    build = parser.parse_args().build

    print_bundles(build)
    print_table(["Steps played", "kB", "Save, ms", "Restore", "Catching up", "A new game's"],
                [saves_row(build, steps) for steps in (100, 1000)])


if __name__ == "__main__":
    main()
