"""Projects for the window: `window_workloads.py SHAPE SIZE FOLDER`."""

import json
import random
import sys
from pathlib import Path

import workloads
import world_workloads

FOLK = ["smith", "widow", "abbot", "smuggler", "reeve", "midwife", "bard", "ferryman", "heir"]
DEEDS = ["betrays", "courts", "robs", "forgives", "sues", "shelters", "outbids", "curses"]
PLACES = ["harbour", "mill", "abbey", "fen", "market", "keep", "quarry", "ford"]
STATES = ["calm", "tense", "rich", "ruined", "feared"]


def intrigue(size: int, rng: random.Random) -> workloads.Ruleset:
    """Nothing is local: a few tags are in most events, most are in a few, and names are long."""
    tags = [f"{rng.choice(PLACES)} {index}" for index in range(max(2, size // 4))]
    fame = [1 / (rank + 1) for rank in range(len(tags))]
    picks = iter(rng.choices(tags, fame, k=5 * size))
    events = [{
        "name": f"The {rng.choice(FOLK)} {rng.choice(DEEDS)} the {rng.choice(FOLK)} {index}",
        "preconditions": {next(picks): rng.choice(["", "!", "!"]) + rng.choice(STATES)
                          for _ in range(index % 3)},
        "effects": {next(picks): rng.choice(STATES) for _ in range(1 + index % 2)},
        "weight": rng.randrange(-4, 5) / 2,
        "influences": {next(picks): {rng.choice(STATES): 1} for _ in range(index % 2)},
    } for index in range(size)]
    return {"starting_state": {tag: rng.choice(STATES) for tag in tags}, "events": events}


def sales(size: int, rng: random.Random) -> str:
    """That many facts in one file, and a rule that reads them all."""
    ports = max(2, size // 100)
    return "".join(f"sale({index}, Port{rng.randrange(ports)}, Good{rng.randrange(200)}, "
                   f"{rng.randint(1, 500)}).\n" for index in range(size)
                   ) + "trade(port, good) :- sale(?, port, good, price) & price > 490.\n"


def write(shape: str, size: int, folder: Path) -> None:
    folder.mkdir()
    if shape in world_workloads.KINDS:
        world_workloads.write(shape, size, folder)
    elif shape == "sales":
        (folder / "sales.ent").write_text(sales(size, random.Random(1)))
    else:
        ruleset = (workloads.SHAPES | {"intrigue": intrigue})[shape](size, random.Random(1))
        (folder / "events.json").write_text(json.dumps(ruleset, indent=2))


if __name__ == "__main__":
    write(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
