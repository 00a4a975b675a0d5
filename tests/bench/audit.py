#!/usr/bin/env python3
"""Time audits and searches, in seconds of CPU, as Markdown."""

import json
from pathlib import Path
from typing import Any

from figures import ROOT, SHARED, SHOWCASE, attempt, make_parser, print_table, target_under

STORIES = SHARED / "corpus/mozok/quests"
AUDITS: list[tuple[Path, list[str]]] = [
    (STORIES / "cursed_cave.quest", []), (STORIES / "save_princess.quest", []),
    (STORIES / "make_sword.quest", ["--init", "NoSQ"]),
    (STORIES / "make_sword.quest", ["--init", "WithSQ"]), (STORIES / "make_sword.quest", []),
    (ROOT / "quests/wedding-cake", [])]
ENDINGS = ["Wreckage", "Ashore", "Silence", "Lodgers", "Morning", "Neighbours"]


def ask(norn: Path, *words: object) -> tuple[Any, str]:
    result = attempt(norn, *words, "--json", "--seed", 1)
    return json.loads(result.output), f"{result.seconds:.2f}"


def audit_row(norn: Path, path: Path, options: list[str]) -> list[str]:
    audit, seconds = ask(norn, "audit", path, *options)
    return [f"`{' '.join([path.name, *options])}`", f"{audit['states']:,}",
            str(len(audit["dead_ends"])), "yes" if audit["complete"] else "no", seconds]


def ending_row(norn: Path, ending: str) -> list[str]:
    way, seconds = ask(norn, "reach", SHOWCASE, ending)
    return [ending, str(len(way["steps"]) or "gave up"), seconds]


def main() -> None:
    norn = make_parser(__doc__).parse_args().build / "src/cli/norn"
    audits = [audit_row(norn, path, options) for path, options in AUDITS if path.exists()]
    print_table(["Audit", "States", "Dead ends", "Complete", "Seconds"], audits)
    target_under("An audit of a story quest", max(float(row[-1]) for row in audits), 2, "s")
    print_table(["Ending of Old News", "Steps", "Seconds"],
                [ending_row(norn, ending) for ending in ENDINGS])


if __name__ == "__main__":
    main()
