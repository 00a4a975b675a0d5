#!/usr/bin/env python3
"""Time rules beside Souffle and clingo, and through the C API, as Markdown."""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import rule_workloads
from events import ROOT, SHARED, measure, print_table


@dataclass
class Workload:
    name: str
    folder: Path
    count: int | None = None


@dataclass
class Cost:
    seconds: float
    megabytes: float
    count: int


def generate(folder: Path, family: str, size: str, seed: str) -> None:
    folder.mkdir()
    command = [sys.executable, str(SHARED / "workloads/rules.py"), family, size, "--seed", seed]
    for syntax in ("ent", "lp", "dl"):
        more = ["--facts", str(folder)] if syntax == "dl" else []
        with (folder / f"rules.{syntax}").open("w") as file:
            subprocess.run([*command, "--format", syntax, *more], stdout=file, check=True)


def gather_workloads(scratch: Path) -> list[Workload]:
    found = []
    if SHARED.is_dir():
        rows = [line.split() for line in (SHARED / "workloads/rules.tsv").open()][1:]
        for family, size, seed, count in {row[0]: row for row in rows}.values():
            generate(scratch / family, family, size, seed)
            found.append(Workload(f"{family} {size}", scratch / family, int(count)))
    else:
        print("Skipped: the workloads in ../shared, which is absent.\n")
    for name in rule_workloads.SHAPES:
        (scratch / name).mkdir()
        subprocess.run([sys.executable, rule_workloads.__file__, name, scratch / name], check=True)
        found.append(Workload(name, scratch / name))
    return found


def run(command: list[object], folder: Path) -> Cost:
    """Processor time and peak memory of a whole process, and the last number that it prints."""
    process = subprocess.Popen([str(word) for word in command], cwd=folder, text=True,
                               stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    assert process.stdout is not None
    output = process.stdout.read()
    usage = os.wait4(process.pid, 0)[2]
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024,
                int(re.findall(r"\d+", output)[-1]))


def list_commands(args: argparse.Namespace, folder: Path) -> dict[str, list[object]]:
    commands: dict[str, list[object]] = {
        "Norn": [args.build / "src/cli/norn", "query", "rules.ent", "result", "--count"]}
    if args.souffle:
        subprocess.run([args.souffle, "-j1", "-o", "compiled", "rules.dl"], cwd=folder, check=True,
                       stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        commands["Soufflé"] = [args.souffle, "-j1", "rules.dl"]
        commands["compiled"] = [folder / "compiled", "-j1"]
    if args.clingo and (folder / "rules.lp").exists():
        commands["clingo"] = [args.clingo, "-V0", "rules.lp"]
    return commands


def compare(args: argparse.Namespace, workload: Workload) -> tuple[list[str], float]:
    """A row of the table, and how many times faster Norn is than the fastest peer."""
    commands = list_commands(args, workload.folder)
    runs: dict[str, list[Cost]] = {name: [] for name in commands}
    # Taking turns lets all meet the same load on the machine. clingo is too far behind to repeat.
    for turn in range(args.rounds):
        for name, command in commands.items():
            if turn == 0 or name != "clingo":
                runs[name].append(run(command, workload.folder))
    counts = {cost.count for costs in runs.values() for cost in costs} | {workload.count}
    assert len(counts - {None}) == 1, f"{workload.name}: the counts differ: {counts}"

    seconds = {name: statistics.median(cost.seconds for cost in runs[name]) for name in runs}
    ours = seconds["Norn"]
    ratio = min((time for name, time in seconds.items() if name != "Norn"), default=ours) / ours
    source = (workload.folder / "rules.ent").stat().st_size / 2**20
    theirs = [runs[name][0].megabytes for name in ("Soufflé", "compiled") if name in runs]
    return [workload.name,
            *(f"{seconds[name]:.2f}" if name in seconds else ""
              for name in ("Norn", "Soufflé", "compiled", "clingo")),
            f"{ratio:.1f}", f"{runs['Norn'][0].megabytes - source:.0f}",
            f"{min(theirs):.0f}" if theirs else ""], ratio


def change_row(args: argparse.Namespace, name: str, path: Path, *subjects: str) -> list[str]:
    figures = measure(args.build / "tests/bench/bench-rules", path, *subjects)
    return [name, *(f"{figures[key]:,.0f}" for key in ("facts", "start_ms")),
            *(f"{figures[key]:,.1f}" for key in ("first_us", "median_us", "worst_us", "why_us"))]


def change_rows(args: argparse.Namespace, scratch: Path) -> list[list[str]]:
    rows = [change_row(args, "mutual", scratch / "mutual/rules.ent", "road(Elsewhere, N{})",
                       "? odd(N{}, N1)"),
            change_row(args, "aggregates", scratch / "aggregates/rules.ent",
                       "sale(-1, Port{}, Good1, 900)", "? trade(Port{})")]
    if SHARED.is_dir():
        generate(scratch / "million", "party", "100000", "1")
        rows.insert(0, change_row(args, "party 100000", scratch / "million/rules.ent",
                                  "wearing(Hero{}, Gear7)", "? load(Hero{})"))
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=lambda path: Path(path).resolve(),
                        default=ROOT / "build-test")
    parser.add_argument("--souffle", help="the path of the souffle program")
    parser.add_argument("--clingo", help="the path of the clingo program")
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        found = gather_workloads(Path(scratch))
        results = [compare(args, workload) for workload in found]
        print_table(["Seconds", "Norn", "Soufflé", "compiled", "clingo", "Ratio", "Norn, MB",
                     "Soufflé, MB"], [row for row, _ in results])
        shared = [ratio for (_, ratio), workload in zip(results, found) if workload.count]
        if shared:
            print(f"Geometric mean of the first four: {statistics.geometric_mean(shared):.1f}\n")
        print_table(["A change", "Facts", "Start, ms", "First, µs", "Median", "Worst", "Why"],
                    change_rows(args, Path(scratch)))


if __name__ == "__main__":
    main()
