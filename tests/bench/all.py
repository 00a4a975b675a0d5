#!/usr/bin/env python3
"""Run the benchmarks one after another, and print their tables as Markdown."""

import argparse
import subprocess
import sys
from pathlib import Path

from events import ROOT

PEERS = {
    "mainsequence": "a checkout of dmasad/MainSequence",
    "souffle": "the souffle program",
    "clingo": "the clingo program",
    "mozok": "the folder in which LibMozok was built",
    "downward": "a built checkout of Fast Downward",
}
# Each script, with the peers that it is measured beside.
BENCHMARKS: dict[str, list[str]] = {
    "events": ["mainsequence"],
    "rules": ["souffle", "clingo"],
    "quests": ["mozok", "downward"],
    "world": [],
    "storylines": [],
    "story": [],
    "window": [],
    "forecast": [],
    "audit": [],
    "shipping": [],
    "frames": [],
    "kit": [],
    "limits": [],
}


def run(name: str, args: argparse.Namespace) -> bool:
    command = [sys.executable, Path(__file__).with_name(f"{name}.py"), "--build", args.build]
    for peer in BENCHMARKS[name]:
        if getattr(args, peer):
            command += [f"--{peer}", getattr(args, peer)]
    print(f"## {name}\n", flush=True)
    return subprocess.run(command).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--build", type=lambda path: Path(path).resolve(),
                        default=ROOT / "build-test")
    for peer, meaning in PEERS.items():
        parser.add_argument(f"--{peer}", metavar="PATH", help=meaning)
    args = parser.parse_args()
    if unknown := set(args.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark named {min(unknown)}")

    failed = [name for name in args.names or BENCHMARKS if not run(name, args)]
    if failed:
        print("Failed:", ", ".join(failed), file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
