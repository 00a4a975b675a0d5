#!/usr/bin/env python3
"""Time events through the C API and the command line, and print Markdown tables."""

import argparse
import importlib
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import workloads
from figures import ROOT, SHARED, make_parser, measure, print_table, run, target_over, target_under

LENGTH = 20


@dataclass
class Workload:
    name: str
    path: Path
    no_repeat: bool = False
    ends: bool = False


def gather_workloads(scratch: Path) -> list[Workload]:
    found = [Workload("saltmarsh.json", ROOT / "rulesets/saltmarsh.json")]
    if SHARED.is_dir():
        corpus, generated = SHARED / "corpus/mainsequence", scratch / "shared.json"
        generator = [sys.executable, str(SHARED / "workloads/events.py"), "10000"]
        generated.write_bytes(subprocess.check_output(generator))
        found += [
            Workload("planet.json", corpus / "planet.json"),
            Workload("bank_heist.json", corpus / "bank_heist.json", no_repeat=True, ends=True),
            Workload("events.py 10000", generated),
        ]
    else:
        print("Skipped: the workloads in ../shared, which is absent.\n")
    for shape, size in [("villages", 1000), ("villages", 100000), ("extremes", 10000),
                        ("crossroads", 10000)]:
        path = scratch / f"{shape}-{size}.json"
        path.write_text(json.dumps(workloads.SHAPES[shape](size, random.Random(1)), indent=2))
        found.append(Workload(f"{shape} {size}", path))
    return found


def peer_speed(folder: Path, workload: Workload, seconds: float) -> float | None:
    """Steps a second, or None if MainSequence cannot run the file."""
    sys.path.insert(0, str(folder))
    text = workload.path.read_text()
    ruleset = json.loads("\n".join(line for line in text.splitlines() if "//" not in line))
    for tag, labels in ruleset.get("starting_state", {}).items():
        ruleset["starting_state"][tag] = [labels] if isinstance(labels, str) else labels
    model = importlib.import_module("mainsequence").EventModel(ruleset, not workload.no_repeat)
    steps, start = 0, time.process_time()
    try:
        while time.process_time() - start < seconds:
            model.run(LENGTH, verbose=False)
            steps += len(model.state_history) - 1
    except OverflowError:
        return None
    return steps / (time.process_time() - start)


def compare(args: argparse.Namespace, workload: Workload) -> tuple[float, float | None]:
    """Norn's steps a second, and MainSequence's."""
    ours, theirs = [], []
    # Taking turns lets both meet the same load on the machine.
    for _ in range(args.rounds):
        ours.append(measure(args.build / "tests/bench/bench-engine", "steps", workload.path, LENGTH,
                            int(workload.no_repeat), args.seconds)["steps_per_second"])
        if args.mainsequence and (speed := peer_speed(args.mainsequence, workload, args.seconds)):
            theirs.append(speed)
    return statistics.median(ours), statistics.median(theirs) if theirs else None


def print_steps(args: argparse.Namespace, found: list[Workload]) -> None:
    rows, ratios = [], {}
    for workload in found:
        norn, peer = compare(args, workload)
        if peer is None:
            rows.append([workload.name, f"{norn:,.0f}", "overflows" * bool(args.mainsequence), ""])
        else:
            ratios[workload.name] = norn / peer
            rows.append([workload.name, f"{norn:,.0f}", f"{peer:,.0f}", f"{norn / peer:,.0f}"])
    print_table(["Steps a second", "Norn", "MainSequence", "Ratio"], rows)
    if "planet.json" in ratios:
        least = min(ratios["planet.json"], ratios["bank_heist.json"])
        target_over("Steps, beside MainSequence on its own rulesets", least, 300)
        target_over("The same, as an aim", least, 1000)
        target_over("Steps, beside it on 10,000 events", ratios["events.py 10000"], 10000)


def command_milliseconds(args: argparse.Namespace, *words: object) -> str:
    times = [run(args.build / "src/cli/norn", *words).clock_seconds for _ in range(args.rounds)]
    return f"{statistics.median(times) * 1000:,.0f}"


def print_histories(args: argparse.Namespace, endless: list[Workload]) -> None:
    runs = [measure(args.build / "tests/bench/bench-engine", "history", workload.path)
            for workload in endless]
    print_table(["100,000 steps", "MB", "Worst seek", "Why", "Replay", "`check`", "`run`"], [
        [workload.name,
         *(f"{figures[key]:,.1f}" for key in ("megabytes", "worst_seek_ms", "why_ms")),
         f"{figures['replay_ms']:,.0f}",
         command_milliseconds(args, "check", workload.path),
         command_milliseconds(args, "run", workload.path, "--seed=1", "--steps=100000")]
        for workload, figures in zip(endless, runs)])
    target_under("A history of 100,000 steps", max(each["megabytes"] for each in runs), 20, "MB")
    target_under("A seek in it", max(each["worst_seek_ms"] for each in runs), 16, "ms")


def main() -> None:
    parser = make_parser(__doc__, "mainsequence")
    parser.add_argument("--seconds", type=float, default=1, help="of each timing")
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        found = gather_workloads(Path(scratch))
        print_steps(args, found)
        print_histories(args, [workload for workload in found if not workload.ends])


if __name__ == "__main__":
    main()
