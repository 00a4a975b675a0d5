#!/usr/bin/env python3
"""Fuzzes Norn's readers with libFuzzer, under the address and undefined-behaviour sanitizers.

An input that fails is left in BUILD/findings. Once it is mended, keep it in cases/READER, which the
tests replay.
"""

import argparse
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
SAMPLES = ["data/examples", "quests", "rulesets", "docs/tutorial", "tests"]
BUNDLED = ["tests/fuzz/hosts/script", "tests/fuzz/hosts/story", "data/examples/piano"]


@dataclass(frozen=True)
class Reader:
    target: str
    project: str = ""  # whose `file` the input replaces
    file: str = ""
    samples: str = ""  # a pattern for more first inputs
    fence: str = ""  # the language of the manual's examples that are first inputs too
    longest: int = 3000  # in bytes: the time that an input takes grows with its length


READERS = {
    "events": Reader("sources", "data/examples/piano", "village.json", "*.json", "json"),
    "rules": Reader("sources", "data/examples/piano", "crossings.ent", "*.ent", "entish"),
    "markdown": Reader("sources", "rulesets/lamplighters.md", "lamplighters.md"),
    "quests": Reader("sources", "quests/lighthouse.quest", "lighthouse.quest", "*.quest"),
    "scripts": Reader("sources", "tests/fuzz/hosts/script", "main.qsf", "*.qsf"),
    "grammars": Reader("sources", "tests/fuzz/hosts/story", "words.json", "words.json", "json"),
    "manifests": Reader("sources", "data/examples/piano", "norn.json", "norn.json"),
    "histories": Reader(
        "sources", "tests/histories/format-1", "the-flood.history.json", "*.history.json"
    ),
    "dice": Reader("dice"),
    "bundles": Reader("bundle", samples="*.bundle", longest=10000),
    "saves": Reader("save", samples="*.nornsave", longest=10000),
}


def first_inputs(name: str, build: Path) -> list[bytes]:
    reader = READERS[name]
    paths = list((HERE / "cases" / name).glob("*"))
    if reader.file:
        project = ROOT / reader.project
        paths += project.rglob(reader.file) if project.is_dir() else [project]
    if reader.samples:
        paths += (path for folder in SAMPLES for path in (ROOT / folder).rglob(reader.samples))
    inputs = [path.read_bytes() for path in paths]
    if reader.fence:
        fenced = re.compile(rb"^```%s\n(.*?)^```" % reader.fence.encode(), re.M | re.S)
        for page in (ROOT / "docs").glob("*.md"):
            inputs += fenced.findall(page.read_bytes())
    if reader.target == "bundle":
        export = [str(build / "src/cli/norn"), "export", "--to", "bundle", "-o", "-"]
        inputs += (subprocess.check_output([*export, path], cwd=ROOT) for path in BUNDLED)
    return inputs


def write_dictionary(path: Path) -> None:
    """The manual sets every keyword as code."""
    words = {
        word
        for page in (ROOT / "docs").glob("*.md")
        for word in re.findall(r"`([ !#-\[\]-_a-~]{2,24})`", page.read_text())
    }
    path.write_text("".join(f'"{word}"\n' for word in sorted(words)))


def run(name: str, build: Path, options: list[str]) -> bool:
    reader = READERS[name]
    corpus = build / "corpus" / name
    corpus.mkdir(parents=True, exist_ok=True)
    for number, content in enumerate(first_inputs(name, build)):
        (corpus / f"first-{number}").write_bytes(content)
    environment = os.environ | {
        "G_DEBUG": "fatal-warnings",
        "G_SLICE": "always-malloc",
        "NORN_FUZZ_PROJECT": str(ROOT / reader.project),
        "NORN_FUZZ_FILE": reader.file,
    }
    target = build / "tests/fuzz" / f"fuzz-{reader.target}"
    return subprocess.run([target, *options, corpus], env=environment).returncode == 0


def prepare(build: Path) -> None:
    if not (build / "build.ninja").exists():
        flags = "-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all"
        # Tracing would follow each comparison that the sanitizers add, and slow every input.
        compiling = f"{flags} -fno-sanitize-coverage=trace-cmp -g1"
        options = ["-Dlibfuzzer=true", "-Doptimization=1", "-Ddebug=false"]
        subprocess.run(
            ["meson", "setup", str(build), str(ROOT), *options],
            env=os.environ | {"CC": "clang", "CFLAGS": compiling, "LDFLAGS": flags},
            check=True,
        )
    targets = {f"tests/fuzz/fuzz-{reader.target}" for reader in READERS.values()}
    subprocess.run(["ninja", "-C", build, "src/cli/norn", *targets], check=True)
    (build / "findings").mkdir(exist_ok=True)
    write_dictionary(build / "words.dict")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", metavar="READER", help=", ".join(READERS))
    parser.add_argument("--seconds", type=int, default=600, help="for each reader")
    parser.add_argument("--build", type=Path, default=ROOT / "build-fuzz")
    parser.add_argument(
        "--replay", action="store_true", help="only run the first inputs, in an ordinary build"
    )
    arguments = parser.parse_args()
    build = arguments.build.resolve()
    if not arguments.replay:
        prepare(build)

    failed = []
    for name in arguments.readers or READERS:
        options = [
            f"-max_total_time={arguments.seconds}",
            f"-artifact_prefix={build}/findings/{name}-",
            f"-dict={build}/words.dict",
            f"-max_len={READERS[name].longest}",
            "-entropic_scale_per_exec_time=1",  # quick inputs are mutated more often
            "-print_final_stats=1",
            "-timeout=120",  # work that is refused within seconds takes ten times as long here
        ]
        if not run(name, build, [] if arguments.replay else options):
            failed.append(name)
    print("Failed:", ", ".join(failed) or "none")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
