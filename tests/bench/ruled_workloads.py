"""Quest worlds whose conditions rules derive: `KIND SIZE SEED FOLDER` writes one."""

import random
import sys
from collections.abc import Callable
from pathlib import Path

from quest_workloads import World

Ruled = tuple[World, list[str]]

TAKE = "Take i:Item r:Room At(r) -Lies(i,r) +Has(i)"


def constant(name: str) -> str:
    return name.replace("_", "").capitalize()


def roam(actions: str, size: int, rng: random.Random) -> tuple[World, list[str]]:
    world = World(actions)
    rooms = world.make("Room", size)
    world.join("Road", rooms, rng)
    world.start.append(f"At({rooms[0]})")
    return world, rooms


def doors(size: int, rng: random.Random) -> Ruled:
    """Every room but the first few is sealed, and either of two earlier keys opens it."""
    world, rooms = roam(f"Walk a:Room b:Room -At(a) Passable(a,b) +At(b)\n{TAKE}", size, rng)
    keys = world.make("Item", size // 10)
    rules = ["passable(a, b) :- road(a, b) & ~shut(b).",
             "shut(room) :- seal(room, ?) & ~(seal(room, key) & has(key))."]
    for i, key in enumerate(keys):
        world.start.append(f"Lies({key},{rng.choice(rooms[10 * i:10 * i + 10])})")
        rules += [f"seal({constant(room)}, {constant(opener)})."
                  for room in rooms[10 * i + 10:10 * i + 20]
                  for opener in (key, rng.choice(keys[max(0, i - 1):i + 1]))]
    world.goal += [f"Has({keys[-1]})", f"At({rooms[-1]})"]
    return world, rules


def crowd(size: int, rng: random.Random) -> Ruled:
    """The same doors, among 100,000 facts of the same relations."""
    world, rules = doors(size, rng)
    rules += [f"road(Far{i}, Far{i + 1}). seal(Far{i}, Ring{i})." for i in range(50000)]
    return world, rules


def porter(size: int, rng: random.Random, rule: str = "Walk") -> Ruled:
    """Parcels go from three depots to anywhere, and too heavy a load cannot be walked with."""
    world, rooms = roam(f"""
Walk a:Room b:Room -At(a) Road(a,b) {'~Overloaded()' * (rule == 'Walk')} +At(b)
{TAKE} {'CanLift(i)' * (rule == 'Take')}
Drop i:Item r:Room At(r) -Has(i) +Lies(i,r)""", 2 * size, rng)
    rules = ["burden(Sum(w)) :- (has(item) | worn(item)) & weight(item, w).",
             "worn(Boots). weight(Boots, 0.5).", "overloaded :- burden(w) & w > 20.",
             "can_lift(item) :- burden(all) & weight(item, w) & all + w <= 20."]
    for parcel in world.make("Item", size):
        world.start.append(f"Lies({parcel},{rng.choice(rooms[:3])})")
        world.goal.append(f"Lies({parcel},{rng.choice(rooms[3:])})")
        rules.append(f"weight({constant(parcel)}, {rng.randrange(10, 90) / 10}).")
    return world, rules


def lifter(size: int, rng: random.Random) -> Ruled:
    """The same, but a parcel that is too much cannot be picked up."""
    return porter(size, rng, "Take")


def market(size: int, rng: random.Random, share: float = 0.6) -> Ruled:
    """Coins lie about, and the ship costs a share of them all."""
    world, rooms = roam(f"""
Walk a:Room b:Room -At(a) Road(a,b) +At(b)
{TAKE}
Buy r:Room At(r) Harbour(r) CanAfford() +Sailing()""", size, rng)
    coins = {coin: rng.randrange(1, 1000) for coin in world.make("Item", size // 8)}
    world.start += [f"Harbour({rooms[-1]})", *(f"Lies({c},{rng.choice(rooms)})" for c in coins)]
    world.goal.append("Sailing()")
    return world, [*(f"worth({constant(coin)}, {worth})." for coin, worth in coins.items()),
                   "wealth(Sum(n)) :- has(coin) & worth(coin, n).",
                   f"can_afford :- wealth(n) & n >= {int(share * sum(coins.values()))}."]


def pauper(size: int, rng: random.Random) -> Ruled:
    """The same, but there is no plan."""
    return market(size, rng, 1.01)


def bridges(size: int, rng: random.Random) -> Ruled:
    """Five islands must be linked to the first, by building bridges wherever the builder is."""
    world, rooms = roam("""
Walk a:Room b:Room -At(a) Road(a,b) +At(b)
Build a:Room b:Room At(a) Road(a,b) +Bridge(a,b)""", size, rng)
    world.goal += [f"Linked({room})" for room in rng.sample(rooms[1:], 5)]
    return world, [f"linked({constant(rooms[0])}).",
                   "linked(b) :- linked(a) & (bridge(a, b) | bridge(b, a))."]


def guards(size: int, rng: random.Random) -> Ruled:
    """The rules read where the hero is: guards see one who is next door and has no disguise."""
    world, rooms = roam(f"Walk a:Room b:Room -At(a) Road(a,b) ~Seen() +At(b)\n{TAKE}", size, rng)
    items = world.make("Item", 8)
    world.start += [f"Lies({item},{rng.choice(rooms[:size * (i + 1) // 8])})"
                    for i, item in enumerate(items)]
    world.goal += [f"Has({item})" for item in items[4:]]
    return world, [*(f"guard({constant(room)}, {constant(rng.choice(items[:4]))})."
                     for room in rng.sample(rooms[size // 2:], size // 4)),
                   "seen :- at(a) & road(a, b) & guard(b, disguise) & ~has(disguise)."]


KINDS: dict[str, tuple[Callable[[int, random.Random], Ruled], int]] = {
    "doors": (doors, 400), "crowd": (crowd, 400), "guards": (guards, 400),
    "bridges": (bridges, 200), "market": (market, 400), "pauper": (pauper, 400),
    "porter": (porter, 15), "lifter": (lifter, 15)}


def write(kind: str, size: int, seed: int, folder: Path) -> None:
    world, rules = KINDS[kind][0](size, random.Random(seed))
    folder.mkdir(exist_ok=True)
    (folder / "main.quest").write_text(world.render())
    (folder / "rules.ent").write_text("\n".join(rules) + "\n")


if __name__ == "__main__":
    write(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), Path(sys.argv[4]))
