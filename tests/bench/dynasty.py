"""A project that uses every feature: `EVENTS FOLDER` writes one.

Ten events make a house, with a family tree of 25 people, and five houses a quest. The events read
tags by Zipf's law, so a few tags are in a great many events. They are in files of 500.
"""

import json
import random
import sys
from pathlib import Path

import workloads

Event = dict[str, object]
PEOPLE = 25
EVENTS_A_FILE = 500

RULES = """
ancestor(a, b) :- parent(a, b).
ancestor(a, c) :- ancestor(a, b) & parent(b, c).
overlord(a, b) :- liege(a, b).
overlord(a, c) :- overlord(a, b) & liege(b, c).
heir(p, h) :- head(q, h) & parent(q, p) & ~exiled(p).
strength(h, Sum(n)) :- member(p, h) & skill(p, n) & ~exiled(p).
shamed(p) :- ancestor(a, p) & exiled(a).
threat(a, b) :- borders(a, b) & strength(a, x) & strength(b, y) & x > y + 40.
besieged(b) :- threat(a, b) & ~overlord(a, b).
"""

QUESTS = """version 1 0
project dynasty
type House
type Letter
rel Borders(House, House)
rel Besieged(House)
rel Carried(Letter, House)
rel Sealed(Letter)
rel Scribe(House)
action Ride:
    letter : Letter
    a : House
    b : House
    pre Carried(letter, a)
        Borders(a, b)
        ~Besieged(b)
    rem Carried(letter, a)
    add Carried(letter, b)
action Seal:
    letter : Letter
    here : House
    pre Carried(letter, here)
        Scribe(here)
        ~Sealed(letter)
    add Sealed(letter)
"""

COURT: Event = {
    "variables": {"favour": 50},
    "events": [
        {"name": "Pardon", "trigger": "player", "params": ["p"], "when": "exiled(p)",
         "do": ["-exiled(p)"], "effects": {"favour": "-= 1"}, "text": "#p# is pardoned."},
        {"name": "Hold court", "trigger": "player", "effects": {"favour": "+= 1d4"}},
        {"name": "Disgrace", "trigger": "auto", "when": "favour(n) & n < 0",
         "effects": {"favour": "= 10"}}],
    "grammar": {"news": ["#when.capitalize#, #who.a# #deed.ed#.", "Two #who.s# #deed.ed# #when#."],
                "when": ["at dawn", "by night", "after the feast"],
                "who": ["envoy", "knight", "abbess"], "deed": ["arrive", "marry", "quarrel"]},
}


def write_house(house: int, houses: int, rng: random.Random) -> list[str]:
    first, name = house * PEOPLE, f"Keep{house}"
    lines = [f"head(P{first}, {name})."]
    lines += [f"liege(Keep{(house - 1) // 4}, {name})."] * (house > 0)
    lines += [f"scribe({name})."] * (house % 5 == 2)
    for other in {(house + 1) % houses, (house + 2) % houses, rng.randrange(houses)} - {house}:
        lines.append(f"borders({name}, Keep{other}). borders(Keep{other}, {name}).")
    for person in range(first, first + PEOPLE):
        lines.append(f"member(P{person}, {name}). skill(P{person}, {rng.randint(1, 10)}).")
        lines += [f"parent(P{rng.randrange(first, person + (person == first))}, P{person})."
                  ] * (person > first)
    return lines


def make_house_events(house: int) -> list[Event]:
    kin = f"member(p, Keep{house})"
    return [
        {"when": f"{kin} & ~exiled(p) & ~head(p, ?)", "do": ["+exiled(p)"], "weight": -1,
         "text": "#p# is sent away."},
        {"when": f"{kin} & exiled(p)", "do": ["-exiled(p)"], "weight": 1,
         "modifiers": [{"when": f"besieged(Keep{house})", "weight": 2}], "text": "#p# returns."},
        {"when": f"heir(p, Keep{house}) & skill(p, n)", "roll": {"luck": "1d10"},
         "outcomes": [{"name": "Tutored", "do": ["-skill(p, ?)", "+skill(p, luck)"]},
                      {"name": "Mocked", "when": "n < 5"}], "text": "#p# studies. #news#"}]


def write_quest(number: int) -> list[str]:
    keeps = [f"keep_{5 * number + i}" for i in range(5)]
    return [f"object letter_{number} : Letter", f"main_quest Embassy{number}:", "    options:",
            "        reopens", "    goal:", f"        Carried(letter_{number}, {keeps[-1]})",
            f"        Sealed(letter_{number})", "    actions:", "        Ride", "        Seal",
            "    objects:", *(f"        {name}" for name in [*keeps, f"letter_{number}"])]


def write(size: int, folder: Path) -> None:
    rng, houses = random.Random(1), size // 10
    web = workloads.web(size - 3 * houses, rng)
    events: list[Event] = [{**event, "text": "#news#"} for event in web["events"]]
    rules, quests = [RULES], [QUESTS, *(f"object keep_{i} : House" for i in range(houses))]
    for house in range(houses):
        events += [{"name": f"Keep {house} affair {i}", **event}
                   for i, event in enumerate(make_house_events(house))]
        rules += write_house(house, houses, rng)
    for number in range(houses // 5):
        rules.append(f"carried(Letter{number}, Keep{5 * number}).")
        quests += write_quest(number)
    rng.shuffle(events)

    (folder / "annals").mkdir(parents=True)
    for start in range(0, len(events), EVENTS_A_FILE):
        (folder / f"annals/{start // EVENTS_A_FILE}.json").write_text(
            json.dumps({"events": events[start:start + EVENTS_A_FILE]}, indent=2))
    (folder / "court.json").write_text(
        json.dumps({"starting_state": web["starting_state"], **COURT}, indent=2))
    (folder / "houses.ent").write_text("\n".join(rules) + "\n")
    (folder / "embassies.quest").write_text("\n".join(quests) + "\n")


if __name__ == "__main__":
    write(int(sys.argv[1]), Path(sys.argv[2]))
