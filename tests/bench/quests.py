#!/usr/bin/env python3
"""Time the planner beside Fast Downward and LibMozok, and through the C API, as Markdown."""

import argparse
import json
import math
import re
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import quest_workloads
import ruled_workloads
from figures import SHARED, attempt, make_parser, measure, print_table, target_over, target_under
from quest_checker import Problem

CORPUS = SHARED / "corpus/mozok"
MOZOK_OPTIONS = [["use_atree", "omega 4"], ["use_atree"], ["omega 4"],
                 ["use_atree", "heuristic HSP"]]
# It is quick, but its plans are many times as long, so it has a row of its own.
MOZOK_DEPTH_FIRST = [["use_atree", "strategy DFS"]]


@dataclass
class Workload:
    name: str
    path: Path
    init: str = "Init"
    quest: str = "Main"

    def read(self) -> Problem:
        return Problem(self.path.read_text(), self.init, self.quest)


@dataclass
class Answer:
    seconds: float
    steps: int | None  # None without a plan


def run_rounds(args: argparse.Namespace, command: list[object], folder: Path,
               feed: Path | None = None) -> tuple[float, str]:
    """Only what is quick is repeated."""
    runs = [attempt(*command, folder=folder, cap=args.cap, feed=feed)]
    while len(runs) < args.rounds and runs[0].seconds < 0.5:
        runs.append(attempt(*command, folder=folder, cap=args.cap, feed=feed))
    return statistics.median(each.seconds for each in runs), runs[0].output


def ask_norn(args: argparse.Namespace, workload: Workload) -> Answer:
    seconds, output = run_rounds(args, [args.build / "src/cli/norn", "plan", workload.path,
                                        "--json", "--init", workload.init], workload.path.parent)
    plans = [quest["plan"] for quest in json.loads(output or "{}").get("quests", [])
             if quest["status"] == "reachable"]
    assert not plans or workload.read().is_solved_by(plans[0]), f"{workload.name}: a wrong plan"
    return Answer(seconds, len(plans[0]) if plans else None)


def ask_downward(args: argparse.Namespace, workload: Workload, scratch: Path) -> Answer:
    """The driver translates, and tells what lama-first stands for. Only the search is timed."""
    subprocess.run([args.build / "src/cli/norn", "export", workload.path, "--init", workload.init,
                    "--to", "pddl", "-o", scratch / "pddl"], check=True, capture_output=True)
    task = scratch / "pddl" / workload.quest
    subprocess.run([sys.executable, args.downward / "fast-downward.py", "--translate",
                    task / "domain.pddl", task / "problem.pddl"],
                   cwd=scratch, check=True, capture_output=True)
    alias = subprocess.check_output(
        [sys.executable, "-c", "import json, driver.aliases as a; "
         "print(json.dumps(a.ALIASES['lama-first']))"], cwd=args.downward)
    options = ["".join(word.split()) for word in json.loads(alias)]
    seconds, output = run_rounds(args, [args.downward / "builds/release/bin/downward", *options],
                                 scratch, scratch / "output.sas")
    found = re.search(r"Plan length: (\d+)", output)
    return Answer(seconds, int(found[1]) if found else None)


def ask_mozok(args: argparse.Namespace, workload: Workload, scratch: Path,
              choices: list[list[str]]) -> Answer:
    """The quickest answer under any of these choices of options."""
    best = Answer(math.inf, None)
    for options in choices:
        lines = ["options:", "searchLimit 2000000", "spaceLimit 2000000", *options]
        text = re.sub(r"^ +options:.*?(?=^ +preconditions:)", "", workload.path.read_text(),
                      flags=re.MULTILINE | re.DOTALL)
        text = text.replace("    preconditions:",
                            "    " + "\n        ".join(lines) + "\n    preconditions:")
        (scratch / "puzzle.quest").write_text(text)
        result = attempt(args.mozok / "libmozok/tests/puzzles/puzzle_solver", "puzzle",
                         workload.init, folder=scratch, cap=math.ceil(min(args.cap, best.seconds)))
        steps = len(re.findall(r"^\s*\d+\. ", result.output, re.MULTILINE))
        if (steps or "UNREACHABLE" in result.output) and result.seconds < best.seconds:
            best = Answer(result.seconds, steps or None)
    return best if best.seconds < math.inf else Answer(args.cap, None)


def compare(title: str, peer: str, results: list[tuple[str, Answer, Answer]],
            cap: float) -> list[float]:
    """Prints a table, and gives its ratios."""
    def show(answer: Answer) -> list[str]:
        return [f"over {cap:.0f} s" if answer.seconds > 0.95 * cap
                else f"{1000 * answer.seconds:,.1f}", str(answer.steps or "")]

    ratios = [theirs.seconds / ours.seconds for _, ours, theirs in results]
    print_table([title.capitalize(), "Norn, ms", "Steps", f"{peer}, ms", "Steps", "Ratio"],
                [[name, *show(ours), *show(theirs), f"{ratio:.1f}"]
                 for (name, ours, theirs), ratio in zip(results, ratios)])
    lengths = [ours.steps / theirs.steps for _, ours, theirs in results
               if ours.steps and theirs.steps]
    print(f"Geometric mean {statistics.geometric_mean(ratios):.1f}, least {min(ratios):.1f}; plans "
          f"{statistics.geometric_mean(lengths or [1]):.2f} as long.\n", flush=True)
    return ratios


def shared_workload(scratch: Path, family: str, size: int, seed: int) -> Workload:
    path = scratch / f"{family}-{size}.quest"
    path.write_bytes(subprocess.check_output(
        [sys.executable, SHARED / "workloads/quests.py", family, str(size), "--seed", str(seed)]))
    return Workload(f"{family} {size}", path)


def own_workload(scratch: Path, kind: str, size: int, seed: int) -> Workload:
    path = scratch / f"{kind}-{size}.quest"
    path.write_text(quest_workloads.render(kind, size, seed))
    return Workload(f"{kind} {size}", path)


def fifteen(start: str) -> Workload:
    quest = "PlaceTheTiles_H_" + ("SIMPLE" if start == "Easy" else "HSP")
    return Workload(f"fifteen, {start.lower()}", CORPUS / "puzzles/game_of_fifteen.quest",
                    f"Init_{start}", quest)


def compare_with_downward(args: argparse.Namespace, title: str, workloads: list[Workload],
                          scratch: Path) -> None:
    results = [(workload.name, ask_norn(args, workload),
                ask_downward(args, workload, scratch) if args.downward else None)
               for workload in workloads]
    if args.downward:
        ratios = compare(title, "lama-first", [(name, a, b) for name, a, b in results if b],
                         args.cap)
        target_over(f"Plans of {title}, beside Fast Downward on each", min(ratios), 1)
        target_over("The same, overall, as an aim", statistics.geometric_mean(ratios), 5)
    else:
        print_table([title, "Norn, ms", "Steps"],
                    [[name, f"{1000 * a.seconds:,.1f}", str(a.steps)] for name, a, _ in results])


def compare_with_mozok(args: argparse.Namespace, scratch: Path) -> None:
    script = CORPUS / "tutorial/tutorial.qsf"
    ours, theirs = (Answer(run_rounds(args, command, script.parent)[0], None) for command in (
        [args.build / "src/cli/norn", "simulate", script], [args.mozok / "mozok_app/mozok",
                                                            script.name]))
    blocks = Workload("push_blocks, unreachable", CORPUS / "puzzles/push_blocks.quest",
                      "Init_Unreachable", "PuzzleTutorial")
    courier = shared_workload(scratch, "courier", 10, args.seed)
    rows = [(workload, MOZOK_OPTIONS)
            for workload in (blocks, fifteen("Easy"), fifteen("Medium"), courier)]
    rows.append((Workload("courier 10, depth first", courier.path), MOZOK_DEPTH_FIRST))
    results = [(script.name, ours, theirs)] + [
        (workload.name, ask_norn(args, workload), ask_mozok(args, workload, scratch, choices))
        for workload, choices in rows]
    ratios = compare("world", "LibMozok", results, args.cap)
    target_over("Plans, beside LibMozok where it needs 0.1 s",
                min(ratio for ratio, result in zip(ratios, results) if result[2].seconds > 0.1), 20)


def api_row(args: argparse.Namespace, workload: Workload) -> list[str]:
    figures = measure(args.build / "tests/bench/bench-quests", workload.path, workload.init)
    if workload.name == "dungeon 400":
        target_under("A move that follows a plan of 300 steps", figures["follow_us"], 50, "µs")
    if "bytes" in figures:
        target_under("A stored state of the fifteen puzzle", figures["bytes"], 100, "bytes")
    return [workload.name, *(f"{figures[key]:,.1f}" if key in figures else ""
                             for key in ("plan_ms", "follow_us", "stray_us", "slice_us")),
            *(f"{figures[key]:,.0f}" if key in figures else "" for key in ("states", "bytes"))]


def ruled_row(args: argparse.Namespace, scratch: Path, kind: str, size: int) -> list[str]:
    ruled_workloads.write(kind, size, args.seed, scratch / kind)
    figures = measure(args.build / "tests/bench/bench-quests", scratch / kind, "Init")
    return [f"{kind} {size}", f"{figures['steps']:.0f}",
            *(f"{figures[key]:,.1f}" if key in figures else ""
              for key in ("plan_ms", "follow_us", "stray_us", "slice_us"))]


def main() -> None:
    parser = make_parser(__doc__, "mozok", "downward")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=5, help="the median is reported")
    parser.add_argument("--cap", type=int, default=8, help="the seconds that a run may take")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        timed = [own_workload(scratch, "vaults", 7, args.seed)]
        if SHARED.is_dir():
            shared = [shared_workload(scratch, family, size, args.seed) for family, size in (
                ("dungeon", 100), ("dungeon", 400), ("courier", 10), ("courier", 25),
                ("craft", 100), ("craft", 400))]
            compare_with_downward(args, "three families", shared, scratch)
            timed += [Workload("save_princess", CORPUS / "quests/save_princess.quest"),
                      *shared[1::2], fifteen("Hard"), fifteen("Hardest_1")]
        else:
            print("Skipped: the workloads in ../shared, which is absent.\n")
        compare_with_downward(args, "other kinds", [
            own_workload(scratch, kind, size, args.seed)
            for kind, (_, *sizes) in quest_workloads.KINDS.items() for size in sizes], scratch)
        if args.mozok and SHARED.is_dir():
            compare_with_mozok(args, scratch)
        print_table(["C API", "Plan, ms", "Follow, µs", "Stray, µs", "Longest slice, µs", "States",
                     "Bytes a state"], [api_row(args, workload) for workload in timed])
        print_table(["Under rules", "Steps", "Plan, ms", "Follow, µs", "Stray, µs",
                     "Longest slice, µs"],
                    [ruled_row(args, scratch, kind, size)
                     for kind, (_, size) in ruled_workloads.KINDS.items()])


if __name__ == "__main__":
    main()
