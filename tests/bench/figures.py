"""What the benchmarks share: their options, the running of programs, tables and targets."""

import argparse
import os
import resource
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
SHOWCASE = ROOT / "data/examples/old-news"
PEERS = {
    "mainsequence": "a checkout of dmasad/MainSequence",
    "souffle": "the souffle program",
    "clingo": "the clingo program",
    "mozok": "the folder in which LibMozok was built",
    "downward": "a built checkout of Fast Downward",
}
# Names the file in which all.py gathers the targets' rows.
TARGETS_VARIABLE = "NORN_TARGETS"

Figures = dict[str, float]


@dataclass
class Run:
    seconds: float  # of processor time
    clock_seconds: float
    megabytes: float  # at least as many as this process has
    status: int
    output: str


def resolve(path: str) -> Path:
    return Path(path).resolve()


def make_parser(description: str | None, *peers: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=resolve, default=ROOT / "build-test")
    for peer in peers:
        parser.add_argument(f"--{peer}", type=resolve, metavar="PATH", help=PEERS[peer])
    return parser


def measure(*command: object) -> Figures:
    """Run a benchmark program, which prints a name and a number on each line."""
    output = subprocess.check_output([str(word) for word in command], text=True)
    return {line.split()[0]: float(line.split()[1]) for line in output.splitlines()}


def attempt(*command: object, folder: Path | None = None, cap: int | None = None,
            feed: Path | None = None, is_read: bool = True) -> Run:
    """A whole process, which is ended after `cap` seconds of processor time."""
    start = time.perf_counter()
    with open(feed or os.devnull) as source, subprocess.Popen(
            [str(word) for word in command], cwd=folder, stdin=source,
            stdout=subprocess.PIPE if is_read else subprocess.DEVNULL,
            stderr=subprocess.DEVNULL) as process:
        if cap is not None:
            # From outside, since forking Python to set it would add to the child's time.
            resource.prlimit(process.pid, resource.RLIMIT_CPU, (cap, cap))
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    return Run(usage.ru_utime + usage.ru_stime, time.perf_counter() - start,
               usage.ru_maxrss / 1024, os.waitstatus_to_exitcode(status), output.decode())


def run(*command: object, folder: Path | None = None, is_read: bool = True) -> Run:
    """The same, for one that must succeed."""
    result = attempt(*command, folder=folder, is_read=is_read)
    if result.status != 0:
        raise subprocess.CalledProcessError(result.status, [str(word) for word in command])
    return result


def write_number(number: float) -> str:
    return f"{number:,.{0 if abs(number) >= 10 else 1 if abs(number) >= 1 else 2}f}"


def write_row(cells: list[str]) -> str:
    return "| " + " | ".join(cells) + " |"


def print_table(heading: list[str], rows: list[list[str]], text_columns: int = 1) -> None:
    rule = ["---"] * text_columns + ["---:"] * (len(heading) - text_columns)
    print(*map(write_row, [heading, rule, *rows]), "", sep="\n", flush=True)


def record_target(what: str, goal: str, measured: str, is_met: bool) -> None:
    with open(os.environ.get(TARGETS_VARIABLE, os.devnull), "a", encoding="utf-8") as file:
        print(what, goal, measured, "yes" if is_met else "**no**", sep="\t", file=file)


def target_under(what: str, value: float, bound: float, unit: str) -> None:
    record_target(what, f"under {bound:,g} {unit}", write_number(value), value < bound)


def target_over(what: str, value: float, bound: float, unit: str = "times") -> None:
    goal = "as fast" if bound == 1 else f"{bound:,g} {unit}"
    record_target(what, f"at least {goal}", write_number(value), value >= bound)
