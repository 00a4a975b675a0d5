#!/usr/bin/env python3
"""Run the benchmarks one after another. Print their tables, and last the targets, as Markdown."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from figures import PEERS, TARGETS_VARIABLE, make_parser, print_table

# Each script, with the peers that it is measured beside.
BENCHMARKS: dict[str, list[str]] = {
    "features": ["mainsequence", "souffle", "downward"],
    "events": ["mainsequence"],
    "rules": ["souffle", "clingo"],
    "quests": ["mozok", "downward"],
    "world": [],
    "storylines": [],
    "story": [],
    "forecast": [],
    "audit": [],
    "window": [],
    "shipping": [],
    "frames": [],
    "kit": [],
    "limits": [],
}


def run(name: str, args: argparse.Namespace, targets: str) -> bool:
    command = [sys.executable, Path(__file__).with_name(f"{name}.py"), "--build", args.build]
    for peer in BENCHMARKS[name]:
        if getattr(args, peer):
            command += [f"--{peer}", getattr(args, peer)]
    print(f"## {name}\n", flush=True)
    return subprocess.run(command, env=os.environ | {TARGETS_VARIABLE: targets}).returncode == 0


def main() -> int:
    parser = make_parser(__doc__, *PEERS)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    args = parser.parse_args()
    if unknown := set(args.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark named {min(unknown)}")

    with tempfile.NamedTemporaryFile("w+", encoding="utf-8") as targets:
        failed = [name for name in args.names or BENCHMARKS if not run(name, args, targets.name)]
        print("## targets\n")
        print_table(["Target", "Goal", "Measured", "Met"],
                    [line.split("\t") for line in targets.read().splitlines()])
    if failed:
        print("Failed:", ", ".join(failed), file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
