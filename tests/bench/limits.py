#!/usr/bin/env python3
"""Go past each limit under a memory cap, and time the refusal, as Markdown.

It fails unless each refusal has a place, names its limit and comes in time.
"""

import json
import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from figures import make_parser, print_table, target_over

MEGABYTE = 1 << 20
DEEP = 100_000


class Case(NamedTuple):
    name: str
    file: str
    write: Callable[[], str]
    words: str
    seconds: int = 2
    megabytes: int = 512


def ruleset(*events: dict[str, object], **more: object) -> str:
    return json.dumps({"events": events, **more})


def told(grammar: dict[str, str]) -> str:
    return ruleset({"name": "Tell", "text": "#s0#"}, grammar=grammar)


def doubling_grammar(last: str) -> str:
    return told({f"s{i}": f"#s{i + 1}#" * 2 for i in range(60)} | {"s60": last})


def doubling_lists(levels: int, distinct: bool) -> str:
    """Each list uses the one before twice, with one more bit if they are to be `distinct`."""
    width = 30
    names = [f"p{i}" for i in range(width)]
    head = "".join(f"    {name} : T\n" for name in names)
    text = f"type T\nobject a : T\nobject b : T\nrel L0({', '.join(['T'] * width)})\n"
    for level in range(1, levels + 1):
        text += f"rlist L{level}:\n{head}"
        for bit in "ab":
            fields = [*names[1:], bit] if distinct else names
            text += f"    L{level - 1}({', '.join(fields)})\n"
    return text + f"action Init:\n    add L{levels}({', '.join(['a'] * width)})\n"


def numbers(count: int) -> str:
    return "".join(f"n({i}).\n" for i in range(count))


CASES = [
    Case("A source of 257 MB", "a.ent", lambda: " " * (257 * MEGABYTE), "256 MB", 60, 128),
    Case("The same, in Markdown", "a.md", lambda: "```entish\n" + " " * (257 * MEGABYTE),
         "256 MB", 60, 128),
    Case("The same, in JSON", "a.json", lambda: ruleset() + " " * (257 * MEGABYTE),
         "256 MB", 60, 128),
    Case("Nested JSON", "a.json", lambda: '{"events": ' + "[" * DEEP, "256"),
    Case("Nested clauses", "a.ent", lambda: f"a :- {'(' * DEEP}b{')' * DEEP}.", "256"),
    Case("Nested negations", "a.ent", lambda: f"a :- {'~' * DEEP}b.", "256"),
    Case("Nested signs", "a.ent", lambda: f"a({'- ' * DEEP}1).", "256"),
    Case("Nested functions", "a.ent", lambda: f"a({'Floor(' * DEEP}1{')' * DEEP}).", "256"),
    Case("A nested clause in JSON", "a.json",
         lambda: ruleset({"name": "A", "when": f"{'(' * DEEP}b{')' * DEEP}"}), "256"),
    Case("Nested pushes", "a.json", lambda: told({"s0": "[a:" * DEEP + "]" * DEEP}), "256"),
    Case("A chain of symbols", "a.json",
         lambda: told({f"s{i}": f"#s{i + 1}#" for i in range(DEEP)} | {f"s{DEEP}": "x"}), "256"),
    Case("A chain of types", "a.quest",
         lambda: "type T0\n" + "".join(f"type T{i + 1} : T{i}\n" for i in range(DEEP)), "256"),
    Case("Dice in one throw", "a.ent", lambda: "a(10001d6).", "10,?000"),
    Case("Dice in a sum", "a.ent", lambda: "a(6000d6 + 6000d8).", "10,?000"),
    Case("Dice past any integer", "a.ent", lambda: f"a({'9' * 40}d6).", "10,?000"),
    Case("Dice in an effect", "a.json",
         lambda: ruleset({"name": "A", "effects": {"v": "+= 10001d6"}}, variables={"v": 0}),
         "10,?000"),
    Case("Dice that a rule adds up", "a.ent", lambda: "a(1d6).\na(x + 1d6) :- a(x).", "10,?000"),
    Case("A die without sides", "a.ent", lambda: "a(1d0).", "side"),
    Case("Odds of many dice", "a.ent", lambda: "a(p) :- p = Pr(10000d1000 > 5).", "odds|outcomes"),
    Case("Text that doubles", "a.json", lambda: doubling_grammar("words"), "1 MB"),
    Case("Silence that doubles", "a.json", lambda: doubling_grammar(""), "millions"),
    Case("Text that replace() multiplies", "a.json",
         lambda: told({"s0": "#s1" + ".replace(a,aaaaaaaa)" * 40 + "#", "s1": "a"}), "1 MB"),
    Case("An rlist that doubles", "a.quest", lambda: doubling_lists(40, True), "million", 60, 2048),
    Case("An rlist that repeats itself", "a.quest", lambda: doubling_lists(40, False), "million",
         60, 2048),
    Case("Endless auto events", "a.json",
         lambda: ruleset({"name": "A", "trigger": "auto", "when": "v(x)", "effects": {"v": "+= 1"}},
                         {"name": "B"}, variables={"v": 0}), "10,?000"),
    Case("Facts of a product", "a.ent", lambda: numbers(1000) + "a(x, y, z) :- n(x) & n(y) & n(z).",
         "100.?000.?000|100 million", 60, 4096),
    Case("Facts that multiply each round", "a.ent",
         lambda: numbers(10) + "a(1).\na(10 * x + y) :- a(x) & n(y).",
         "100.?000.?000|100 million|never settles", 60, 2048),
    Case("Facts of many small products", "a.ent",
         lambda: numbers(2000) + "".join(f"a{i}(x, y) :- n(x) & n(y).\n" for i in range(30)),
         "100.?000.?000|100 million", 60, 2048),
    Case("Facts without end", "a.ent", lambda: "n(0).\nn(x + 1) :- n(x).", "never settles"),
]


def try_case(norn: Path, case: Case) -> list[str]:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (case.megabytes * MEGABYTE,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (case.seconds * 2,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / case.file).write_text(case.write(), encoding="utf-8")
        with subprocess.Popen([norn, "run", ".", "--seed", "1", "--narrate"], cwd=scratch,
                              env={"LC_ALL": "C"}, preexec_fn=cap, encoding="utf-8",
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            assert process.stderr is not None
            said = process.stderr.read()
            _, status, usage = os.wait4(process.pid, 0)
    seconds = usage.ru_utime + usage.ru_stime
    is_refused = (os.waitstatus_to_exitcode(status) == 1
                  and re.search(rf"{case.file}:\d+.*({case.words})", said) is not None)
    if not is_refused:
        print(f"{case.name}: {said[:400]}", file=sys.stderr)
    return [case.name, f"{seconds:.2f}", str(case.seconds), f"{case.megabytes:,}",
            "no" if not is_refused else "late" if seconds > case.seconds else "yes"]


def main() -> None:
    parser = make_parser(__doc__)
    parser.add_argument("--only", default="", help="a regular expression for the cases' names")
    args = parser.parse_args()

    norn = args.build / "src/cli/norn"
    rows = [try_case(norn, case) for case in CASES if re.search(args.only, case.name)]
    print_table(["Past a limit", "CPU, s", "Allowed, s", "Cap, MB", "Refused"], rows)
    target_over("Located and timely refusals past a limit", sum(row[-1] == "yes" for row in rows),
                len(rows), "cases")
    sys.exit(any(row[-1] != "yes" for row in rows))


if __name__ == "__main__":
    main()
