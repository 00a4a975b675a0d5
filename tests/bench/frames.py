#!/usr/bin/env python3
"""Time a game's frames under a budget of NORN_MILLISECOND, as Markdown."""

import tempfile
from pathlib import Path

import quest_workloads
import ruled_workloads
import world_workloads
from figures import SHARED, SHOWCASE, make_parser, measure, print_table, target_under
from quests import fifteen, own_workload, shared_workload

STEPS = 2000


def frames_row(build: Path, name: str, path: Path, *init: str) -> list[str]:
    figures = measure(build / "tests/bench/bench-frames", path, STEPS, *init)
    return [name, f"{figures['frames']:,.0f}",
            *(f"{figures[key]:.2f}" if key in figures else ""
              for key in ("full_ms", "longest_ms", "longest_loading_ms")),
            f"{figures['late']:.0f}"]


def main() -> None:
    args = make_parser(__doc__).parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        rows = [frames_row(args.build, "Old News", SHOWCASE)]
        for kind in world_workloads.KINDS:
            world_workloads.write(kind, 200, scratch / kind)
            rows.append(frames_row(args.build, f"{kind} 200", scratch / kind))
        for kind, (_, size) in ruled_workloads.KINDS.items():
            ruled_workloads.write(kind, size, 1, scratch / kind)
            rows.append(frames_row(args.build, f"{kind} {size}", scratch / kind))
        searches = [own_workload(scratch, kind, large, 1)
                    for kind, (_, _, large) in quest_workloads.KINDS.items()]
        if SHARED.is_dir():
            searches += [shared_workload(scratch, family, size, 1) for family, size in (
                ("dungeon", 400), ("courier", 25), ("craft", 400))] + [fifteen("Hardest_1")]
        rows += [frames_row(args.build, search.name, search.path, f"{search.init}()")
                 for search in searches]
    print_table(["World", "Frames", "Median full frame, ms", "Longest", "Longest while loading",
                 "Over 2 ms"], rows)
    target_under("A game’s frame, on a budget of 1 ms",
                 max(float(cell) for row in rows for cell in row[3:5]), 2, "ms")


if __name__ == "__main__":
    main()
