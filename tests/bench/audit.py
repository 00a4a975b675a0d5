#!/usr/bin/env python3
"""Time audits and searches, in seconds of CPU, as Markdown."""

import argparse
import json
import resource
import subprocess
from pathlib import Path
from typing import Any

from events import ROOT, print_table

STORIES = ROOT.parent / "shared/corpus/mozok/quests"
AUDITS: list[tuple[Path, list[str]]] = [
    (STORIES / "cursed_cave.quest", []), (STORIES / "save_princess.quest", []),
    (STORIES / "make_sword.quest", ["--init", "NoSQ"]),
    (STORIES / "make_sword.quest", ["--init", "WithSQ"]), (STORIES / "make_sword.quest", []),
    (ROOT / "quests/wedding-cake", [])]
ENDINGS = ["Wreckage", "Ashore", "Silence", "Lodgers", "Morning", "Neighbours"]


def ask(norn: Path, *words: object) -> tuple[Any, str]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = subprocess.run([str(word) for word in (norn, *words, "--json", "--seed", 1)],
                            check=False, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return json.loads(result.stdout), f"{seconds:.2f}"


def audit_row(norn: Path, path: Path, options: list[str]) -> list[str]:
    audit, seconds = ask(norn, "audit", path, *options)
    return [f"`{' '.join([path.name, *options])}`", f"{audit['states']:,}",
            str(len(audit["dead_ends"])), "yes" if audit["complete"] else "no", seconds]


def ending_row(norn: Path, ending: str) -> list[str]:
    way, seconds = ask(norn, "reach", ROOT / "data/examples/old-news", ending)
    return [ending, str(len(way["steps"]) or "gave up"), seconds]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build-test")
    norn = parser.parse_args().build / "src/cli/norn"
    print_table(["Audit", "States", "Dead ends", "Complete", "Seconds"],
                [audit_row(norn, path, options) for path, options in AUDITS if path.exists()])
    print_table(["Ending of Old News", "Steps", "Seconds"],
                [ending_row(norn, ending) for ending in ENDINGS])


if __name__ == "__main__":
    main()
