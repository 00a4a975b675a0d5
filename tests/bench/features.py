#!/usr/bin/env python3
"""Time each feature through each interface, at three sizes, and print one Markdown table.

Its workloads are of shapes that the other benchmarks do not use.
"""

import argparse
import json
import random
import shlex
import statistics
import sys
import tempfile
from pathlib import Path

import dynasty
import events
import quests
import rule_workloads
import rules
import workloads
from figures import (ROOT, Figures, attempt, make_parser, measure, print_table, run,
                     write_number)

EVENTS = [100, 1000, 10000]
PEOPLE = [2000, 20000, 200000]
PIECES = [2, 6, 60]
PLAYED = "--seed 1 --steps 1000"

COMMANDS = {
    "Check": "check .",
    "10,000 steps": "run . --seed 1 --steps 10000",
    "The same, told": "run . --seed 1 --steps 10000 --narrate",
    "1,000 steps and the moves": f"moves . {PLAYED}",
    "1,000 steps and a query": f"query . 'shamed(?)' {PLAYED}",
    "1,000 steps and why": f"why . 'strength(Keep1, ?)' {PLAYED}",
    "1,000 steps and a save": f"run . {PLAYED} --save ../game.nornsave",
    "Going on from it": "run . --from ../game.nornsave",
    "Plans": "plan .",
    "A simulation": "simulate .",
    "A forecast": "forecast . --seed 1",
    "The same, with a random player": "forecast . --seed 1 --player random",
    "An audit": "audit . --seed 1",
    "A way to a fact": "reach . 'besieged(Keep1)' --seed 1",
    "A rename": "rename . 'omen 0' comet --dry-run",
    "Export to C": "export . --to c -o ../c",
    "Export to PDDL": "export . --to pddl -o ../pddl",
    "Export to SVG": "export . --to svg -o ../svg",
}
CALLS = {
    "Loading the bundle": "load", "Starting a world": "start", "A step": "step",
    "Its news": "news", "Telling it": "tell", "Stating a fact": "state", "A query": "query",
    "The same, 100 steps ago": "past", "All legal moves": "moves", "A quest’s plan": "quest",
    "Why a fact holds": "why", "A copy of the world": "copy", "Saving": "save",
    "Restoring and catching up": "restore",
}
SCENES = {
    "First frame": "first_frame", "Open and editable": "open_ms", "A keystroke": "typing_ms",
    "Panning the graph": "pan", "Zooming it": "zoom", "Scrubbing 100,000 steps": "scrub_ms",
    "A forecast’s first figures": "forecast_ms",
}


def time_command(args: argparse.Namespace, line: str, project: Path) -> float:
    runs = [attempt(args.build / "src/cli/norn", *shlex.split(line), folder=project)]
    while len(runs) < args.rounds and runs[0].seconds < 1:
        runs.append(attempt(args.build / "src/cli/norn", *shlex.split(line), folder=project))
    # A timeline that fails is an answer too.
    assert runs[0].status == 0 or line.startswith("simulate"), f"norn {line} failed"
    return 1000 * statistics.median(each.seconds for each in runs)


def worst(figures: Figures, start: str) -> float:
    return max(value for key, value in figures.items()
               if key.startswith(start) and key.endswith("_ms") and not key.endswith("_cpu_ms"))


def time_dynasties(args: argparse.Namespace, scratch: Path) -> list[list[str]]:
    projects = [scratch / f"{size}/dynasty" for size in EVENTS]
    for size, project in zip(EVENTS, projects):
        run(sys.executable, dynasty.__file__, size, project)
    rows = [[name, "command, ms", *(write_number(time_command(args, line, project))
                                    for project in projects)] for name, line in COMMANDS.items()]
    games = [measure(args.build / "tests/bench/bench-game", project) for project in projects]
    rows += [[name, "C API, µs", *(write_number(game[key]) for game in games)]
             for name, key in CALLS.items()]
    windows = [measure(ROOT / "build-aux/headless", args.build / "tests/bench/window/bench-window",
                       project, "typing", "graph", "history", "forecast") for project in projects]
    rows += [[name, "window, ms", *(write_number(worst(window, key)) for window in windows)]
             for name, key in SCENES.items()]
    return rows


def list_rivals(name: str, through: str, peer: str,
                times: list[tuple[float, float | None]]) -> list[list[str]]:
    rows = [[name, through, *(write_number(ours) for ours, _ in times)],
            [f"The same, by {peer}", "times as long",
             *(write_number(theirs / ours) if theirs else "" for ours, theirs in times)]]
    return rows[:1 + any(theirs for _, theirs in times)]


def time_events(args: argparse.Namespace, size: int, scratch: Path) -> tuple[float, float | None]:
    path = scratch / "web.json"
    path.write_text(json.dumps(workloads.web(size, random.Random(1))))
    ours, theirs = events.compare(args, events.Workload("web", path))
    return 1e6 / ours, theirs and 1e6 / theirs


def time_rules(args: argparse.Namespace, size: int, scratch: Path) -> tuple[float, float | None]:
    folder = scratch / "succession"
    folder.mkdir(exist_ok=True)
    run(sys.executable, rule_workloads.__file__, folder.name, folder, size)
    result = rules.compare(args, rules.Workload(folder.name, folder))
    ours = 1000 * result.seconds["Norn"]
    return ours, args.souffle and ours * result.ratio()


def time_quests(args: argparse.Namespace, size: int, scratch: Path) -> tuple[float, float | None]:
    workload = quests.own_workload(scratch, "workshop", size, 1)
    return (1000 * quests.ask_norn(args, workload).seconds,
            args.downward and 1000 * quests.ask_downward(args, workload, scratch).seconds)


def main() -> None:
    parser = make_parser(__doc__, "mainsequence", "souffle", "downward")
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    parser.set_defaults(seconds=0.5, cap=30, clingo=None)
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        print_table(["Feature", "Through", "Small", "Usual", "Ten times"], [
            *list_rivals("A step of plain events", "C API, µs", "MainSequence",
                         [time_events(args, size, scratch) for size in EVENTS]),
            *list_rivals("Plain rules", "command, ms", "Soufflé",
                         [time_rules(args, size, scratch) for size in PEOPLE]),
            *list_rivals("A plain quest", "command, ms", "Fast Downward",
                         [time_quests(args, size, scratch) for size in PIECES]),
            *time_dynasties(args, scratch)], text_columns=2)


if __name__ == "__main__":
    main()
