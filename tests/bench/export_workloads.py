"""Seeded random projects that other systems can hold, written with Norn's conveniences."""

import json
import random
from pathlib import Path

TAGS = ["sky", "sea", "väg"]
LABELS = ["red", "calm", "grå", "森林"]


def make_event(rng: random.Random, name: str) -> dict[str, object]:
    def phrase(signs: list[str], bare: list[str]) -> str:
        if rng.random() < 0.3:
            return rng.choice(bare)
        labels = rng.sample(LABELS, rng.randint(1, 2))
        return ";".join(rng.choice(signs) + label for label in labels)

    effects = {"<END>": ""} if rng.random() < 0.1 else {}
    effects |= {tag: phrase(["", "+ ", "-"], [""]) for tag in rng.sample(TAGS, 2)}
    event: dict[str, object] = {
        "name": name, "effects": effects, "weight": round(rng.uniform(-2, 2), 1),
        "influences": {rng.choice(TAGS): {phrase(["", "!"], ["*", "!"]): rng.choice([-1.5, 0.7])}}}
    if rng.random() < 0.7:
        event["preconditions"] = {rng.choice(TAGS): phrase(["", "! "], ["*", "!"])}
    if rng.random() < 0.3:
        event["unique"] = rng.random() < 0.7
    return event


def write_events(rng: random.Random, folder: Path) -> None:
    for part in "ab":
        ruleset = {"stability": rng.choice([0.5, 1, 2]), "repeating_events": rng.random() < 0.7,
                   "starting_state": {rng.choice(TAGS): rng.choice(LABELS)},
                   "events": [make_event(rng, f"Händelse {part}{i}") for i in range(4)]}
        (folder / f"{part}.json").write_text(
            "// A comment.\n" + json.dumps(ruleset, ensure_ascii=False), encoding="utf-8")


def write_rules(rng: random.Random, folder: Path) -> None:
    """Each relation has a name and a number, and is derived from those before it."""
    names = ["aa", "bb", "cc", "dd", "ee", "ff", "gg"]
    things = ["Ann", "Troll1", "Київ", '"salt road"']
    lines = [f"{name}({rng.choice(things)}, {rng.randint(-3, 9)})."
             for name in names[:2] for _ in range(6)]
    for i, name in enumerate(names[2:], 2):
        first, second, third = (rng.choice(names[:i]) for _ in range(3))
        value = rng.choice(["someN", "-someN", "Ceil(someN / 2)", "someN - m * 2 - 1",
                            "Floor((someN + m) / 4)", "Sum(someN)", "1 + Sum(m)"])
        parts = [f"{first}(х, someN)", *rng.sample(["someN > 0", "m + 1 + 1 != someN",
                                                    "(m < 2 | m > 4)"], rng.randint(0, 2)),
                 f"({second}(х, m) | {third}(х, m))" if "Sum" not in value and rng.random() < 0.5
                 else f"{second}(х, m)"]
        rng.shuffle(parts)
        lines.append(f"{name}(х, {value}) :- {' & '.join(parts)}.")
    rng.shuffle(lines)
    (folder / "a.ent").write_text("\n".join(lines[:8]), encoding="utf-8")
    (folder / "b.md").write_text("\n".join(["```entish", *lines[8:], "```"]), encoding="utf-8")


def write_quests(rng: random.Random, folder: Path) -> None:
    """Everything is used before it is declared, and names differ only in case."""
    places = ["ab", "aB", "not", "object1", "and"]
    roads = [f"Road({a}, {b})" for a in places for b in places if a != b and rng.random() < 0.35]
    goals = "".join(f"  goal:\n    Has(key)\n    At({place})\n" for place in rng.sample(places, 2))
    (folder / "a.quest").write_text(
        f"version 1 0\nproject a\nmain_quest Main:\n  preconditions:\n{goals}"
        "  actions:\n    moves, Take\n  objects:\n    Place, key\n  subquests:\n"
        "action Walk {moves}:\n  ab : Place\n  куди : Place\n"
        "  pre At(ab)\n    Road(ab, куди)\n  rem At(ab)\n  add At(куди)\n"
        "action Take:\n  k : Key\n  p : Place\n"
        "  pre At(p)\n    Lies(k, p)\n  rem Lies(k, p)\n  add Has(k)\n"
        f"action Init:\n  pre\n  rem\n  add At(ab)\n    Lies(key, {rng.choice(places)})\n"
        + "".join(f"    {road}\n" for road in roads), encoding="utf-8")
    (folder / "b.quest").write_text(
        "version 1 0\nproject b\nagroup moves\nrel At(Place)\nrel Road(Place, Place)\n"
        "rel Lies(Key, Place)\nrel Has(Key)\nobject key : Key\n"
        + "".join(f"object {place} : Town\n" for place in places)
        + "type Town : Place\ntype Place\ntype Key\n", encoding="utf-8")
