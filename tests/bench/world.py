#!/usr/bin/env python3
"""Time worlds in which events, rules and quests act on each other, as Markdown."""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import world_workloads
from events import ROOT, measure, print_table


def time_command(*command: object) -> str:
    start = time.perf_counter()
    subprocess.run([str(word) for word in command], check=True, capture_output=True)
    return f"{1000 * (time.perf_counter() - start):,.0f}"


def world_row(build: Path, name: str, folder: Path) -> list[str]:
    runs = [measure(build / "tests/bench/bench-world", folder) for _ in range(3)]
    figures = {key: statistics.median(run[key] for run in runs) for key in runs[0]}
    return [name, *(f"{figures[key]:,.1f}" for key in ("median_us", "mean_us", "slow_us")),
            *(f"{figures[key]:,.1f}" for key in ("seek_ms", "settle_ms")),
            *(f"{figures[key]:,.0f}" for key in ("start_ms", "megabytes")),
            time_command(build / "src/cli/norn", "run", folder, "--seed", 1, "--steps", 10000)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=lambda path: Path(path).resolve(),
                        default=ROOT / "build-test")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folders = {}
        for kind in world_workloads.KINDS:
            for towns in (20, 200, 2000):
                folder = folders[f"{kind} {towns}"] = Path(scratch) / f"{kind}-{towns}"
                # Apart, or its memory would count as that of each child.
                subprocess.run([sys.executable, world_workloads.__file__, kind, str(towns), folder],
                               check=True)
        print_table(["World", "Median step, µs", "Mean", "99th percentile", "Seek, ms",
                     "With rules", "Start, ms", "MB", "`run`, ms"],
                    [world_row(args.build, name, folder) for name, folder in folders.items()])


if __name__ == "__main__":
    main()
