#!/usr/bin/env python3
"""Time many colonies of one 40-event ruleset, and the listing of a player's moves, as Markdown."""

import json
import random
import statistics
import tempfile
from pathlib import Path
from typing import Any

import workloads
from figures import SHOWCASE, Figures, make_parser, measure, print_table, run, target_under

EVENTS = 40
YEARS = 500
SHOWCASE_YEARS = 20  # the game is over long before 500
GOODS = ["ore", "grain", "salt", "cloth", "tools"]


def colony_ruleset(kind: str) -> dict[str, Any]:
    """With `tags` alone; or `counters`, where a quarter of the events test or change a variable."""
    ruleset: dict[str, Any] = {"each": "colony(c)", **workloads.villages(EVENTS, random.Random(1))}
    if kind == "counters":
        ruleset["variables"] = {"people": 10}
        for index, event in enumerate(ruleset["events"][::4]):
            event["effects"]["people"] = "-= 1d4" if index % 2 else "+= 1d4"
            if index % 2:
                event["preconditions"]["people"] = f"> {4 + index}"
    return ruleset


def write_project(folder: Path, kind: str, colonies: int) -> None:
    """The player can sail to any colony, and buy each good at one."""
    folder.mkdir()
    main = {
        "clock": "year",
        "variables": {"year": 0, "credits": 100},
        "starting_state": {"good": GOODS, "docked": "C 0"},
        "events": [
            {"name": "Sail", "trigger": "player", "params": ["to"],
             "when": "colony(to) & ~docked(to)", "do": ["-docked(?)", "+docked(to)"]},
            {"name": "Buy", "trigger": "player", "params": ["item"],
             "when": "good(item) & credits(n) & n > 0", "effects": {"credits": "-= 1"}},
        ],
    }
    (folder / "main.json").write_text(json.dumps(main))
    (folder / "colony.json").write_text(json.dumps(colony_ruleset(kind)))
    (folder / "map.ent").write_text("".join(f"colony(C{index}).\n" for index in range(colonies)))


def run_once(build: Path, folder: Path) -> Figures:
    years = SHOWCASE_YEARS if folder == SHOWCASE else YEARS
    # Reading its long story would make this process, and so each later child, seem large.
    command = run(build / "src/cli/norn", "run", folder, "--seed=1", "--until", years,
                  is_read=False)
    return measure(build / "tests/bench/bench-storylines", folder, years) | {
        "command_ms": 1000 * command.seconds, "command_megabytes": command.megabytes}


def check_targets(usual: Figures, large: Figures) -> None:
    target_under("500 years of 1,000 colonies", usual["run_ms"], 1000, "ms")
    target_under("Ten times the colonies, in time or memory",
                 max(large[key] / usual[key] for key in ("run_ms", "megabytes")), 12, "times")
    target_under("Listing the legal moves among 1,000 colonies", usual["list_us"], 1000, "µs")


def past_row(build: Path, period: int) -> list[str]:
    """1,000 colonies with ten prices each, of which 100 hear the news."""
    figures = measure(build / "tests/bench/bench-past", 1000, 10, YEARS, period, 100)
    return [f"every {period} years" if period else "never",
            f"{10_000 * YEARS // period if period else 0:,}",
            *(f"{figures[key]:,.0f}" for key in ("second_tenth_us", "last_tenth_us", "megabytes"))]


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="the median is reported")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        folders = {}
        for kind, colonies in ("tags", 100), ("tags", 1000), ("tags", 10000), ("counters", 1000):
            folder = folders[f"{colonies:,} colonies, {kind}"] = Path(scratch) / f"{kind}{colonies}"
            write_project(folder, kind, colonies)
        folders[f"Old News, {SHOWCASE_YEARS} years"] = SHOWCASE
        # In turns, so that a slow spell of the machine falls on all alike.
        runs = [{name: run_once(args.build, folder) for name, folder in folders.items()}
                for _ in range(args.rounds)]
    columns = {"steps": "Steps", "run_ms": "C API, CPU ms", "megabytes": "MB",
               "command_ms": "`norn run`, CPU ms", "command_megabytes": "MB",
               "seek_ms": "Seek, ms", "moves": "Legal moves", "list_us": "Listing, µs"}
    medians = {name: {key: statistics.median(turn[name][key] for turn in runs) for key in columns}
               for name in folders}
    print_table([f"{YEARS} years", *columns.values()],
                [[name, *(f"{value:,.{int(key == 'seek_ms')}f}" for key, value in figures.items())]
                 for name, figures in medians.items()])
    check_targets(medians["1,000 colonies, tags"], medians["10,000 colonies, tags"])
    print_table(["Prices change", "Changes", "Early year, µs", "Late year, µs", "MB"],
                [past_row(args.build, period) for period in (0, 100, 10)])


if __name__ == "__main__":
    main()
