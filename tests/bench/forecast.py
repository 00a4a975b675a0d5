#!/usr/bin/env python3
"""Time `norn forecast`, whole and with its memory, and print Markdown tables."""

import argparse
import json
import random
import statistics
import tempfile
from pathlib import Path

import workloads
from figures import (ROOT, SHARED, SHOWCASE, Figures, make_parser, measure, print_table, run,
                     target_over, target_under)


def run_once(*command: object) -> Figures:
    cost = run(*command)
    result = json.loads(cost.output)
    return {"steps": result["steps_taken"], "states": result["states"],
            "wall": 1000 * cost.clock_seconds, "cpu": 1000 * cost.seconds,
            "megabytes": cost.megabytes}


def check_targets(one: Figures, two: Figures, fewer: Figures) -> None:
    target_under("A million histories of `planet.json`", two["wall"], 1000, "ms")
    target_over("Two threads, beside one", one["wall"] / two["wall"], 1.8)
    target_under("Their memory, beside 100,000", two["megabytes"] / fewer["megabytes"], 1.1,
                 "times")


def gather_cases(scratch: Path) -> dict[str, list[object]]:
    large = scratch / "villages.json"
    large.write_text(json.dumps(workloads.villages(5000, random.Random(1))))
    planet = SHARED / "corpus/mainsequence/planet.json"
    cases: dict[str, list[object]] = {}
    if planet.exists():
        cases = {
            "planet.json, a million, one thread": [planet, "--runs=1000000", "--threads=1"],
            "planet.json, a million, two threads": [planet, "--runs=1000000"],
            "planet.json, 100,000": [planet, "--runs=100000"],
            "planet.json, exact": [planet, "--exact"],
        }
    else:
        print("Skipped: planet.json in ../shared, which is absent.\n")
    game = [SHOWCASE, "--runs=100", "--steps=200"]
    return cases | {
        "5,000 events, 10,000": [large],
        "Old News, 100 of 200 steps": game,
        "the same, random player": [*game, "--player=random"],
        "the same, a clause and coverage": [*game, "--player=random", "--coverage",
                                            "--follow=fuel(Tern, n)"],
    }


def latency_row(args: argparse.Namespace, path: Path, steps: int) -> list[str]:
    runs = [measure(args.build / "tests/bench/bench-forecast", path, steps)
            for _ in range(args.rounds)]
    return [f"{path.name}, {steps} steps", *(f"{statistics.median(each[key] for each in runs):.0f}"
                                             for key in ("first_ms", "cancel_ms"))]


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="the median is reported")
    args = parser.parse_args()

    command = [args.build / "src/cli/norn", "forecast", "--json", "--seed=1", "--threads=2"]
    with tempfile.TemporaryDirectory() as scratch:
        cases = gather_cases(Path(scratch))
        # In turns, so that a slow spell of the machine falls on all alike.
        runs = [{name: run_once(*command, *options) for name, options in cases.items()}
                for _ in range(args.rounds)]
    columns = {"steps": "Steps", "states": "States", "wall": "ms", "cpu": "CPU ms",
               "megabytes": "MB"}
    medians = [{key: statistics.median(turn[name][key] for turn in runs) for key in columns}
               for name in cases]
    print_table(["Histories", *columns.values()],
                [[name, *(f"{value:,.0f}" for value in figures.values())]
                 for name, figures in zip(cases, medians)])
    if SHARED.is_dir():
        check_targets(*medians[:3])
    print_table(["In the main loop", "First figures, ms", "Cancelling, ms"],
                [latency_row(args, ROOT / "rulesets/saltmarsh.json", 20),
                 latency_row(args, SHOWCASE, 200)])


if __name__ == "__main__":
    main()
