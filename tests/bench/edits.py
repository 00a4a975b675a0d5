#!/usr/bin/env python3
"""Time keystrokes and visual edits until the window shows them, as Markdown."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import workloads
from events import ROOT, SHARED, measure, print_table


def write_rulesets(scratch: Path) -> list[Path]:
    for shape, size in [("villages", 200), ("villages", 2000), ("extremes", 2000),
                        ("villages", 10000)]:
        ruleset = workloads.SHAPES[shape](size, random.Random(1))
        (scratch / f"{shape} {size}.json").write_text(json.dumps(ruleset, indent=2))
    if SHARED.is_dir():
        generator = [sys.executable, str(SHARED / "workloads/events.py"), "2000"]
        (scratch / "events.py 2000.json").write_bytes(subprocess.check_output(generator))
    return sorted(scratch.iterdir(), key=lambda path: (int(path.stem.split()[1]), path))


def time_row(build: Path, path: Path) -> list[str]:
    figures = measure(ROOT / "build-aux/headless", build / "tests/bench/bench-edits", path)
    return [path.stem,
            *(f"{figures[key + '_ms']:,.0f}" for key in ("mistake", "name", "weight", "link"))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build-test")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        print_table(["An edit, ms", "Mistake", "Name", "Weight", "Link"],
                    [time_row(args.build, path) for path in write_rulesets(Path(scratch))])


if __name__ == "__main__":
    main()
