"""Projects in three languages: `KIND TOWNS FOLDER` writes one.

A town has 25 events, two or three rules, 500 facts and a quest. In `towns` an event keeps to its
own town, which has tags and a variable of its own. In `realm` all share their relations and one
treasury, and many events are cast from the whole population.
"""

import json
import random
import sys
from pathlib import Path

Event = dict[str, object]
KINDS = ["towns", "realm"]
PEOPLE = 120
PLACES = ["gate", "ford", "bridge", "square", "hall", "vault"]
ROADS = [("gate", "ford"), ("gate", "bridge"), ("ford", "square"), ("bridge", "hall"),
         ("hall", "square"), ("square", "vault")]
CRAFTS = ["Smith", "Baker", "Guard", "Priest", "Weaver"]

SHARED_RULES = """
wounded(p) :- hp(p, n) & n < 4.
sick_bay(town, Count(p)) :- wounded(p) & lives(p, town).
grieving(p) :- friend(p, q) & wounded(q).
can_enter(place) :- ~locked(place) & site(place).
can_enter(place) :- has(key) & opens(key, place).
"""

ACTIONS = """version 1 0
project world
type Place
type Key
rel At(Place)
rel Road(Place, Place)
rel Unsafe(Place)
rel CanEnter(Place)
rel Lies(Key, Place)
rel Has(Key)
action Walk:
    a : Place
    b : Place
    pre At(a)
        Road(a, b)
        ~Unsafe(b)
    rem At(a)
    add At(b)
action Enter:
    a : Place
    b : Place
    pre At(a)
        Road(a, b)
        ~Unsafe(b)
        CanEnter(b)
    rem At(a)
    add At(b)
action Take:
    key : Key
    place : Place
    pre At(place)
        Lies(key, place)
    rem Lies(key, place)
    add Has(key)
"""


def write_facts(town: int, rng: random.Random) -> list[str]:
    lines = [f"locked(Vault{town}). opens(Key{town}, Vault{town}). at(Gate{town}).",
             f"lies(Key{town}, Hall{town}). sky(Town{town}, Fair)."]
    lines += [f"site({place.title()}{town})." for place in PLACES]
    lines += [f"road({a.title()}{town}, {b.title()}{town})."
              for road in ROADS for a, b in (road, road[::-1])]
    for person in range(town * PEOPLE, (town + 1) * PEOPLE):
        friend = town * PEOPLE + rng.randrange(PEOPLE)
        lines.append(f"lives(P{person}, Town{town}). hp(P{person}, {rng.randint(1, 10)}). "
                     f"craft(P{person}, {rng.choice(CRAFTS)}). friend(P{person}, P{friend}).")
    return lines


def write_rules(town: int, is_local: bool) -> list[str]:
    storm = f"weather_{town}(Storm)" if is_local else f"sky(Town{town}, Storm)"
    rules = [f"unsafe(Ford{town}) :- {storm}.",
             f"unsafe(Bridge{town}) :- {storm} & sick_bay(Town{town}, n) & n > {30 + town % 20}.",
             f"unrest(Town{town}) :- quest_status(Errand{town}, Unreachable)."]
    return rules[:2 + town % 2]


def write_quest(town: int) -> list[str]:
    """Every other one needs a rule that its own actions affect."""
    places = [f"{place}_{town}" for place in PLACES]
    return [*(f"object {place} : Place" for place in places), f"object key_{town} : Key",
            f"main_quest Errand{town}:", "    options:", "        reopens", "    goal:",
            f"        At(vault_{town})", "    actions:", f"        {['Walk', 'Enter'][town % 2]}",
            "        Take", "    objects:", *(f"        {name}" for name in places),
            f"        key_{town}"]


def make_weather(town: int, is_local: bool, before: str, after: str) -> Event:
    if is_local:
        return {"preconditions": {f"weather {town}": before},
                "effects": {f"weather {town}": after}}
    return {"when": f"sky(Town{town}, {before.title()})",
            "do": [f"-sky(Town{town}, ?)", f"+sky(Town{town}, {after.title()})"]}


def make_event(town: int, is_local: bool, rng: random.Random) -> Event:
    local = f"lives(p, Town{town}) & "
    anyone = local if is_local else ""
    purse = f"grain {town}" if is_local else "gold"
    kinds: list[Event] = [
        {"when": f"{local}craft(p, {rng.choice(CRAFTS)}) & hp(p, n) & n > {rng.randint(2, 5)}",
         "roll": {"hurt": "1d2"}, "do": ["-hp(p, ?)", "+hp(p, n - hurt)"]},
        {"when": f"{anyone}wounded(p) & hp(p, n)", "do": ["-hp(p, ?)", "+hp(p, n + 2)"]},
        {"when": f"{anyone}grieving(p)", "effects": {purse: "+= 1d4"},
         "outcomes": [{"name": "Vow", "when": "craft(p, Guard)", "do": ["+sworn(p)"]},
                      {"name": "Peace", "do": ["-sworn(p)"]}]},
        {"preconditions": {purse: f">= {5 * rng.randint(1, 4)}"}, "effects": {purse: "-= 2d4"},
         "modifiers": [{"when": f"unrest(Town{town})", "weight": 1.5}]},
        {"preconditions": {f"market {town}": "!"}, "effects": {f"market {town}": "open"}},
        {"preconditions": {f"market {town}": "open"}, "effects": {f"market {town}": ""},
         "modifiers": [{"when": f"unsafe(Ford{town})", "weight": 1}]},
    ]
    return rng.choice(kinds)


def write(kind: str, towns: int, folder: Path) -> None:
    rng, is_local = random.Random(1), kind == "towns"
    events: list[Event] = []
    rules, quests = [SHARED_RULES], [ACTIONS]
    for town in range(towns):
        own = [make_weather(town, is_local, "fair", "storm"),
               make_weather(town, is_local, "storm", "fair"),
               *(make_event(town, is_local, rng) for _ in range(23))]
        events += [{"name": f"Town {town} event {i}", **event} for i, event in enumerate(own)]
        rules += write_facts(town, rng) + write_rules(town, is_local)
        quests += write_quest(town)
    folder.mkdir(exist_ok=True)
    (folder / "events.json").write_text(json.dumps({
        "starting_state": {f"weather {town}": "fair" for town in range(towns * is_local)},
        "variables": {f"grain {town}": 10 for town in range(towns)} if is_local else {"gold": 100},
        "events": events}, indent=1))
    (folder / "rules.ent").write_text("\n".join(rules) + "\n")
    (folder / "quests.quest").write_text("\n".join(quests) + "\n")


if __name__ == "__main__":
    write(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
