#!/usr/bin/env python3
"""Time narration, in sentences a second, as Markdown."""

import json
import tempfile
from pathlib import Path

from figures import make_parser, measure, print_table, run, target_over

STEPS = 500_000
EVENTS = 40
SKIES = ["clear", "grey", "stormy", "red"]
GOODS = ["IronOre", "Salt", "Cloth", "SmokedEels", "Amber", "Timber", "Wine"]

PLAIN: dict[str, object] = {
    "line": ["#opening.capitalize#, #ship.a# #verb.ed# under #sky.a# sky with #crew#.",
             "#[vessel:#ship#]tale#", "Two #ship.s# #verb.ed# #opening#, and #crew# cheered."],
    "tale": "#vessel.a.capitalize# #verb.ed# #opening#, and #crew# watched the #vessel#.",
}

WORDS: dict[str, object] = {
    "opening": ["at dawn", "before the bell", "in the #size# hours", "by night"],
    "ship": ["#size# #hull#", "#hull#"],
    "size": ["old", "small", "heavy", "unusual", "honest"],
    "hull": ["cog", "galley", "ferry", "ketch", "ark"],
    "verb": ["tie up", "sail", "sink", "drop anchor", "hurry home"],
    "crew": ["the #size# #hand.s#", "#hand.a#"],
    "hand": ["oarsman", "thief", "pilot", "child"],
}

CONDITIONS: dict[str, object] = {
    "line": ["#ship.a.capitalize# from #place# #verb.ed# #weather# with #wares.list#.",
             "#opening.capitalize#, #place# paid #fee# #coins# for #wares# #weather#."],
    "weather": [{"when": "sky(Stormy)", "text": "in a gale"},
                {"when": "sky(Grey)", "text": "in the rain"}, "under #sky.a# sky"],
    "wares": {"when": "sells(place, good)", "text": "#good#"},
    "coins": [{"when": "fee = 1", "text": "coin"}, "coins"],
}


def write(folder: Path, ports: int) -> Path:
    """With ports, each event is cast and rolls, and each sentence meets two to four conditions."""
    cast = {"when": "port(place)", "roll": {"fee": "1d4"}} if ports else {}
    events = [{"name": f"Event {i}", "effects": {"sky": SKIES[i % len(SKIES)]}, "text": "#line#",
               **cast} for i in range(EVENTS)]
    folder.mkdir()
    (folder / "events.json").write_text(json.dumps(
        {"events": events, "grammar": {**WORDS, **(CONDITIONS if ports else PLAIN)}}))
    if ports:
        (folder / "ports.ent").write_text("".join(
            f"port(NewHaven{port}).\n"
            + "".join(f"sells(NewHaven{port}, {GOODS[(port + 2 * i) % len(GOODS)]}).\n"
                      for i in range(3))
            for port in range(ports)))
    return folder


def time_telling(build: Path, folder: Path) -> dict[str, float]:
    story = run(build / "src/cli/norn", "run", folder, "--narrate", "--seed", 1, "--steps", STEPS)
    return measure(build / "tests/bench/bench-story", folder) | {
        "command": story.output.count("\n") / story.clock_seconds}


def main() -> None:
    args = make_parser(__doc__).parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        projects = {"no conditions": 0, "conditions, 40 facts": 10,
                    "conditions, 100,000 facts": 25_000}
        runs = {name: time_telling(args.build, write(Path(scratch) / str(ports), ports))
                for name, ports in projects.items()}
    print_table(["Grammar", "Bytes a sentence", "Telling", "With its steps", "Past steps",
                 "`run --narrate`"],
                [[name, f"{figures['bytes']:.0f}",
                  *(f"{round(figures[key], -3):,.0f}"
                    for key in ("telling", "playing", "retelling", "command"))]
                 for name, figures in runs.items()])
    target_over("Narration", round(min(each["telling"] for each in runs.values()), -3), 200_000,
                "sentences a second")


if __name__ == "__main__":
    main()
