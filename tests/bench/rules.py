#!/usr/bin/env python3
"""Time rules beside compiled Souffle and clingo, and through the C API, as Markdown."""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import rule_workloads
from figures import (SHARED, Run, attempt, make_parser, measure, print_table, run, target_over,
                     target_under)


@dataclass
class Workload:
    name: str
    folder: Path
    count: int | None = None


@dataclass
class Comparison:
    seconds: dict[str, float]
    megabytes: float  # beyond the source text
    souffle_megabytes: float | None

    def ratio(self) -> float:
        """How many times faster Norn is than the fastest peer."""
        peers = [time for name, time in self.seconds.items() if name != "Norn"]
        return min(peers, default=self.seconds["Norn"]) / self.seconds["Norn"]

    def cells(self) -> list[str]:
        return [*(f"{self.seconds[name]:.2f}" if name in self.seconds else ""
                  for name in ("Norn", "Soufflé", "clingo")),
                f"{self.ratio():.1f}", f"{self.megabytes:.0f}",
                f"{self.souffle_megabytes:.0f}" if self.souffle_megabytes else ""]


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


def list_commands(args: argparse.Namespace, folder: Path) -> dict[str, list[object]]:
    commands: dict[str, list[object]] = {
        "Norn": [args.build / "src/cli/norn", "query", "rules.ent", "result", "--count"]}
    if args.souffle:
        if not (folder / "compiled").exists():
            run(args.souffle, "-j1", "-o", "compiled", "rules.dl", folder=folder)
        commands["Soufflé"] = [folder / "compiled", "-j1"]
    if args.clingo and (folder / "rules.lp").exists():
        commands["clingo"] = [args.clingo, "-V0", "rules.lp"]
    return commands


def compare(args: argparse.Namespace, workload: Workload) -> Comparison:
    commands = list_commands(args, workload.folder)
    runs: dict[str, list[Run]] = {name: [] for name in commands}
    # Taking turns lets all meet the same load on the machine. clingo is too far behind to repeat.
    for turn in range(args.rounds):
        for name, command in commands.items():
            if turn == 0 or name != "clingo":
                runs[name].append(attempt(*command, folder=workload.folder))
    counts = {int(re.findall(r"\d+", each.output)[-1]) for own in runs.values() for each in own}
    assert len((counts | {workload.count}) - {None}) == 1, f"{workload.name}: {counts} differ"

    source = (workload.folder / "rules.ent").stat().st_size / 2**20
    return Comparison(
        {name: statistics.median(each.seconds for each in runs[name]) for name in runs},
        runs["Norn"][0].megabytes - source,
        runs["Soufflé"][0].megabytes if "Soufflé" in runs else None)


def check_targets(families: list[Comparison]) -> None:
    ratios = [family.ratio() for family in families]
    target_over("Rules, beside the fastest peer on each family", min(ratios), 2)
    target_over("The same, overall", statistics.geometric_mean(ratios), 4)
    target_over("The same, as an aim", statistics.geometric_mean(ratios), 8)
    target_under("Their memory, beside Soufflé’s",
                 max(each.megabytes / (each.souffle_megabytes or 1) for each in families), 3,
                 "times")


def change_row(args: argparse.Namespace, name: str, path: Path, *subjects: str) -> list[str]:
    figures = measure(args.build / "tests/bench/bench-rules", path, *subjects)
    if name.startswith("party"):
        target_under("A change of gear among a million facts", figures["median_us"], 100, "µs")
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
    parser = make_parser(__doc__, "souffle", "clingo")
    parser.add_argument("--rounds", type=int, default=3, help="the median is reported")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        found = gather_workloads(Path(scratch))
        results = [compare(args, workload) for workload in found]
        print_table(["Seconds", "Norn", "Soufflé", "clingo", "Ratio", "Norn, MB",
                     "Soufflé, MB"], [[workload.name, *result.cells()]
                                      for workload, result in zip(found, results)])
        if args.souffle and SHARED.is_dir():
            check_targets([result for result, workload in zip(results, found) if workload.count])
        print_table(["A change", "Facts", "Start, ms", "First, µs", "Median", "Worst", "Why"],
                    change_rows(args, Path(scratch)))


if __name__ == "__main__":
    main()
