#!/usr/bin/env python3
"""Measure the one-file runtime's size and speed under several flags, as Markdown.

A size is that of a stripped shared library, so it counts code, data, unwind tables and symbols. It
has all of norn.h, or all but the explanations, which a linker drops unless the game asks why.
"""

import dataclasses
import json
import random
import re
import shlex
import tempfile
from pathlib import Path

import quest_workloads
import rule_workloads
import workloads
from figures import ROOT, SHOWCASE, make_parser, measure, print_table, run, target_under

# As in src/runtime/kit/meson.build, for `minsize`.
SMALLEST = ("gcc -Oz -fno-asynchronous-unwind-tables -finline-limit=260"
            " -fno-semantic-interposition -fno-plt")
COMPILERS = ["gcc -O3", "gcc -O2", "gcc -Os", SMALLEST]
WASM = "clang --target=wasm32-wasi -Oz"
ROUNDS = 3


def write_workloads(folder: Path) -> dict[str, tuple[Path, int]]:
    """Each has a project, and the steps to take once it has settled and planned."""
    (folder / "events.json").write_text(json.dumps(workloads.villages(1000, random.Random(1))))
    (folder / "main.quest").write_text(quest_workloads.render("logistics", 40, 1))
    dataclasses.replace(rule_workloads.SHAPES["mutual"], size=1000).write(folder)
    return {
        "1,000 events, 500,000 steps": (folder / "events.json", 500_000),
        "Recursive rules on 1,000 places": (folder / "rules.ent", 0),
        "A plan for 40 parcels": (folder / "main.quest", 0),
        "Old News, 5,000 steps": (SHOWCASE, 5000),
    }


def time_program(program: Path, bundles: list[tuple[Path, int]]) -> list[str]:
    return [f"{min(measure(program, *bundle)['ms'] for _ in range(ROUNDS)):,.0f} ms"
            for bundle in bundles]


def link(compiler: list[str], kit: Path, functions: list[str]) -> int:
    """Makes a library of just these and what they need, and gives its size."""
    library, script = kit / "runtime", kit / "exports"
    if is_wasm(compiler):
        flags = ["-mexec-model=reactor", *(f"-Wl,--export={name}" for name in functions)]
    else:
        script.write_text("{ global: " + "; ".join(functions) + "; local: *; };")
        flags = ["-shared", f"-Wl,--version-script={script}",
                 "-Wl,-z,noseparate-code,-z,pack-relative-relocs"]
    run(*compiler, "-s", "-Wl,--gc-sections", *flags, kit / "norn.o", "-o", library)
    return library.stat().st_size


def is_wasm(compiler: list[str]) -> bool:
    return any("wasm" in word for word in compiler)


def measure_compiler(command: str, kit: Path, bundles: list[tuple[Path, int]]) -> list[str]:
    compiler, program = shlex.split(command), kit / "bench-kit"
    functions = sorted(set(re.findall(r"\b(norn_\w+) \(", (kit / "norn.h").read_text("utf-8"))))
    run(*compiler, "-std=c11", "-ffunction-sections", "-fdata-sections",
        *([] if is_wasm(compiler) else ["-fPIC"]), "-c", kit / "norn.c", "-o", kit / "norn.o")
    sizes = [link(compiler, kit, functions),
             link(compiler, kit, [name for name in functions if "_why" not in name])]
    row = [f"`{command}`", *(f"{size:,}" for size in sizes)]
    if command == SMALLEST:
        target_under("The stripped runtime", sizes[0] / 1000, 400, "KB")
    if is_wasm(compiler):
        return row + ["" for _ in bundles]
    run(*compiler, "-I", kit, ROOT / "tests/bench/bench-kit.c", kit / "norn.o", "-o", program)
    return row + time_program(program, bundles)


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--cc", action="append", metavar="COMMAND",
                        help="a compiler with its flags, in place of the usual ones; repeatable")
    args = parser.parse_args()
    norn = args.build / "src/cli/norn"

    with tempfile.TemporaryDirectory() as scratch:
        kit = Path(scratch) / "kit"
        projects = write_workloads(Path(scratch))
        run(norn, "export", SHOWCASE, "--to", "c", "-o", kit)
        bundles = []
        for number, (project, steps) in enumerate(projects.values()):
            bundles.append((kit / f"{number}.bundle", steps))
            run(norn, "export", project, "--to", "bundle", "-o", bundles[-1][0])
        rows = [measure_compiler(each, kit, bundles) for each in args.cc or [*COMPILERS, WASM]]
    print_table(["Compiler", "All of `norn.h`, bytes", "Without explanations", *projects], rows)


if __name__ == "__main__":
    main()
