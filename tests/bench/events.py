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

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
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


def measure(*command: object) -> dict[str, float]:
    """Run a benchmark program, which prints a name and a number on each line."""
    output = subprocess.check_output([str(word) for word in command], text=True)
    return {line.split()[0]: float(line.split()[1]) for line in output.splitlines()}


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


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    for row in [heading, ["---"] + ["---:"] * (len(heading) - 1), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def steps_row(args: argparse.Namespace, workload: Workload) -> list[str]:
    ours, theirs = [], []
    # Taking turns lets both meet the same load on the machine.
    for _ in range(args.rounds):
        ours.append(measure(args.build / "tests/bench/bench-engine", "steps", workload.path, LENGTH,
                            int(workload.no_repeat), args.seconds)["steps_per_second"])
        if args.mainsequence and (speed := peer_speed(args.mainsequence, workload, args.seconds)):
            theirs.append(speed)
    norn = statistics.median(ours)
    if not theirs:
        return [workload.name, f"{norn:,.0f}", "overflows" if args.mainsequence else "", ""]
    peer = statistics.median(theirs)
    return [workload.name, f"{norn:,.0f}", f"{peer:,.0f}", f"{norn / peer:,.0f}"]


def command_milliseconds(args: argparse.Namespace, *words: object) -> str:
    times = []
    for _ in range(args.rounds):
        start = time.perf_counter()
        subprocess.run([str(word) for word in (args.build / "src/cli/norn", *words)], check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        times.append(time.perf_counter() - start)
    return f"{statistics.median(times) * 1000:,.0f}"


def history_row(args: argparse.Namespace, workload: Workload) -> list[str]:
    figures = measure(args.build / "tests/bench/bench-engine", "history", workload.path)
    return [workload.name,
            *(f"{figures[key]:,.1f}" for key in ("megabytes", "worst_seek_ms", "why_ms")),
            f"{figures['replay_ms']:,.0f}",
            command_milliseconds(args, "check", workload.path),
            command_milliseconds(args, "run", workload.path, "--seed=1", "--steps=100000")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build-test")
    parser.add_argument("--mainsequence", type=Path, help="a checkout of dmasad/MainSequence")
    parser.add_argument("--seconds", type=float, default=1, help="of each timing")
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        found = gather_workloads(Path(scratch))
        endless = [workload for workload in found if not workload.ends]
        print_table(["Steps a second", "Norn", "MainSequence", "Ratio"],
                    [steps_row(args, workload) for workload in found])
        print_table(["100,000 steps", "MB", "Worst seek", "Why", "Replay", "`check`", "`run`"],
                    [history_row(args, workload) for workload in endless])


if __name__ == "__main__":
    main()
