#!/usr/bin/env python3
"""Print the totals of Meson test logs, counting each case of a TAP program."""

import json
import sys
from collections import Counter
from pathlib import Path


def count_program(result: str, output: str) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in output.splitlines():
        if line.startswith("ok "):
            counts["skipped" if "# SKIP" in line else "passed"] += 1
        elif line.startswith("not ok "):
            counts["failed"] += 1
    if result not in ("OK", "SKIP"):
        counts["failed"] = max(1, counts["failed"])
    elif not counts:
        counts["passed" if result == "OK" else "skipped"] = 1
    return counts


def count_log(log: Path) -> Counter[str]:
    """An empty log is of a run that did not start, as when its build failed."""
    counts: Counter[str] = Counter()
    for line in log.read_text(encoding="utf-8").splitlines():
        program = json.loads(line)
        counts += count_program(program["result"], program.get("stdout", ""))
    return counts or Counter(failed=1)


def main() -> int:
    totals = sum((count_log(Path(log)) for log in sys.argv[1:]), Counter[str]())
    skipped = f", {totals['skipped']} skipped" if totals["skipped"] else ""
    print(f"{totals['passed']} passed, {totals['failed']} failed{skipped}")
    return 1 if totals["failed"] or not totals["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
