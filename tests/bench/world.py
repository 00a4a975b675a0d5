#!/usr/bin/env python3
"""Time worlds in which events, rules and quests act on each other, as Markdown."""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import world_workloads
from figures import Figures, make_parser, measure, print_table, run, target_under


def time_world(build: Path, folder: Path) -> Figures:
    runs = [measure(build / "tests/bench/bench-world", folder) for _ in range(3)]
    command = run(build / "src/cli/norn", "run", folder, "--seed", 1, "--steps", 10000)
    return {"run_ms": 1000 * command.clock_seconds,
            **{key: statistics.median(each[key] for each in runs) for key in runs[0]}}


def list_cells(figures: Figures) -> list[str]:
    return [*(f"{figures[key]:,.1f}"
              for key in ("median_us", "mean_us", "slow_us", "seek_ms", "settle_ms")),
            *(f"{figures[key]:,.0f}" for key in ("start_ms", "megabytes", "run_ms"))]


def main() -> None:
    args = make_parser(__doc__).parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folders = {}
        for kind in world_workloads.KINDS:
            for towns in (20, 200, 2000):
                folder = folders[f"{kind} {towns}"] = Path(scratch) / f"{kind}-{towns}"
                # Apart, or its memory would count as that of each child.
                subprocess.run([sys.executable, world_workloads.__file__, kind, str(towns), folder],
                               check=True)
        worlds = {name: time_world(args.build, folder) for name, folder in folders.items()}
    print_table(["World", "Median step, µs", "Mean", "99th percentile", "Seek, ms", "With rules",
                 "Start, ms", "MB", "`run`, ms"],
                [[name, *list_cells(figures)] for name, figures in worlds.items()])
    steps = [(worlds[f"{kind} 200"]["median_us"], worlds[f"{kind} 2000"]["median_us"])
             for kind in world_workloads.KINDS]
    target_under("A step among 5,000 events and 100,000 facts", max(steps)[0], 50, "µs")
    target_under("Its growth in a world ten times larger",
                 max(large / usual for usual, large in steps), 2, "times")


if __name__ == "__main__":
    main()
