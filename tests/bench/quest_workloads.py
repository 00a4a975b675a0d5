"""Quest worlds of many kinds, after the classic planning domains: `KIND SIZE SEED` prints one."""

import itertools
import random
import re
import sys
from collections.abc import Callable, Sequence

Cell = tuple[int, int]
SIDES = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def square(side: int) -> list[Cell]:
    return list(itertools.product(range(side), range(side)))


class World:
    """An action is a line: its name, `parameter:Type`s, and then its statements.

    A statement is needed, unless it has a sign: + adds it, - uses it up, and ! only removes it.
    With ~ it must not hold.
    """

    def __init__(self, actions: str, parents: dict[str, str] | None = None) -> None:
        self.actions = [line.split() for line in re.split(r"\n(?=\S)", actions.strip())]
        self.parents = parents or {}
        self.objects: dict[str, list[str]] = {}
        self.start: list[str] = []
        self.goal: list[str] = []

    def make(self, kind: str, count: int) -> list[str]:
        self.objects[kind] = [f"{kind.lower()}_{i}" for i in range(count)]
        return self.objects[kind]

    def join(self, relation: str, places: Sequence[str], rng: random.Random) -> None:
        """Link the places both ways, by a random tree and half as many links again."""
        for i in range(1, len(places)):
            for other in rng.sample(places[:i], min(i, 1 + i % 2)):
                self.start += [f"{relation}({places[i]},{other})",
                               f"{relation}({other},{places[i]})"]

    def lay_grid(self, cells: Sequence[Cell]) -> dict[Cell, str]:
        names = dict(zip(cells, self.make("Cell", len(cells))))
        self.start += [f"Beside({names[x, y]},{names[x + dx, y + dy]})"
                       for x, y in cells for dx, dy in SIDES if (x + dx, y + dy) in names]
        return names

    def render(self) -> str:
        def block(head: str, lines: Sequence[str]) -> str:
            return f"    {head} " + ("\n        ".join(lines) or "# none")

        def section(head: str, lines: Sequence[str]) -> str:
            return f"    {head}:" + "".join(f"\n        {line}" for line in lines)

        statements = [word.lstrip("+-!~") for action in self.actions for word in action]
        arities = {text.split("(")[0]: len(re.findall(r"\w+", text)) - 1
                   for text in statements + self.start + self.goal if "(" in text}
        out = ["version 1 0", "project workload", "type Thing"]
        out += [f"type {kind} : {self.parents.get(kind, 'Thing')}"
                for kind in dict.fromkeys([*self.parents.values(), *self.objects])]
        out += [f"object {name} : {kind}" for kind, names in self.objects.items() for name in names]
        out += [f"rel {name}({', '.join(['Thing'] * arity)})" for name, arity in arities.items()]
        out += ["action Init:", block("pre", []), block("rem", []), block("add", self.start)]
        for name, *words in self.actions:
            out.append(f"action {name}:")
            out += ["    " + word.replace(":", " : ") for word in words if ":" in word]
            out += [block("pre", [w.lstrip("-") for w in words if "(" in w and w[0] not in "+!"]),
                    block("rem", [w[1:] for w in words if w[0] in "-!"]),
                    block("add", [w[1:] for w in words if w[0] == "+"])]
        out += ["main_quest Main:", section("preconditions", []), section("goal", self.goal),
                section("actions", [action[0] for action in self.actions]),
                section("objects", list(self.objects)), section("subquests", [])]
        return "\n".join(out) + "\n"


def pile_up(things: Sequence[str], count: int, rng: random.Random) -> list[list[str]]:
    piles: list[list[str]] = [[] for _ in range(count)]
    for thing in rng.sample(things, len(things)):
        rng.choice(piles).append(thing)
    return piles


def blocks(size: int, rng: random.Random) -> World:
    world = World("""
Lift b:Block h:Hand -Clear(b) -Down(b) -Empty(h) +Holds(h,b)
Lower b:Block h:Hand -Holds(h,b) +Clear(b) +Down(b) +Empty(h)
Stack a:Block b:Block h:Hand -Holds(h,a) -Clear(b) +On(a,b) +Clear(a) +Empty(h)
Unstack a:Block b:Block h:Hand -On(a,b) -Clear(a) -Empty(h) +Holds(h,a) +Clear(b)""")
    names = world.make("Block", size)
    world.start.append(f"Empty({world.make('Hand', 1)[0]})")
    for pile in filter(None, pile_up(names, 2 + size // 8, rng)):
        world.start += [f"Down({pile[0]})", f"Clear({pile[-1]})"]
        world.start += [f"On({a},{b})" for b, a in zip(pile, pile[1:])]
    for pile in pile_up(names, 1 + size // 10, rng):
        world.goal += [f"On({a},{b})" for b, a in zip(pile, pile[1:])]
    return world


def gripper(size: int, rng: random.Random) -> World:
    world = World("""
Go a:Room b:Room -Here(a) +Here(b)
Grab b:Ball r:Room h:Hand Here(r) -Lies(b,r) -Free(h) +Holds(h,b)
Release b:Ball r:Room h:Hand Here(r) -Holds(h,b) +Lies(b,r) +Free(h)""")
    first, second = world.make("Room", 2)
    world.start += [f"Here({first})", *(f"Free({hand})" for hand in world.make("Hand", 2))]
    for ball in world.make("Ball", size):
        world.start.append(f"Lies({ball},{first})")
        world.goal.append(f"Lies({ball},{second})")
    return world


def logistics(size: int, rng: random.Random) -> World:
    world = World("""
Load p:Parcel v:Vehicle l:Place At(v,l) -At(p,l) +In(p,v)
Unload p:Parcel v:Vehicle l:Place At(v,l) -In(p,v) +At(p,l)
Drive t:Truck a:Place b:Place c:City Within(a,c) Within(b,c) -At(t,a) +At(t,b)
Fly p:Plane a:Airport b:Airport -At(p,a) +At(p,b)""",
                  {"Truck": "Vehicle", "Plane": "Vehicle", "Airport": "Place", "Yard": "Place"})
    cities = world.make("City", 2 + size // 5)
    airports, yards = world.make("Airport", len(cities)), world.make("Yard", 3 * len(cities))
    for i, truck in enumerate(world.make("Truck", len(cities))):
        places = [airports[i], *yards[3 * i:3 * i + 3]]
        world.start += [f"Within({place},{cities[i]})" for place in places]
        world.start.append(f"At({truck},{rng.choice(places)})")
    world.start += [f"At({p},{rng.choice(airports)})" for p in world.make("Plane", 1 + size // 15)]
    for parcel in world.make("Parcel", size):
        origin, target = rng.sample(airports + yards, 2)
        world.start.append(f"At({parcel},{origin})")
        world.goal.append(f"At({parcel},{target})")
    return world


def tour(size: int, rng: random.Random) -> World:
    """Visit every cell of a square."""
    world = World("Step a:Cell b:Cell Beside(a,b) -Here(a) +Here(b) +Seen(b)")
    cells = list(world.lay_grid(square(size)).values())
    first = rng.choice(cells)
    world.start += [f"Here({first})", f"Seen({first})"]
    world.goal += [f"Seen({cell})" for cell in cells]
    return world


def sokoban(size: int, rng: random.Random) -> World:
    """SIZE crates, pulled away from their targets so that they can be pushed back."""
    world = World("""
Step a:Cell b:Cell Beside(a,b) -Here(a) -Free(b) +Here(b) +Free(a)
Push a:Cell b:Cell c:Cell Line(a,b,c) -Here(a) -Crate(b) -Free(c) +Free(a) +Here(b) +Crate(c)""")
    side = 6 + size // 2
    cells = [cell for cell in square(side) if rng.random() > 0.18]
    names = world.lay_grid(cells)
    world.start += [f"Line({names[x - dx, y - dy]},{names[x, y]},{names[x + dx, y + dy]})"
                    for x, y in cells for dx, dy in SIDES
                    if (x + dx, y + dy) in names and (x - dx, y - dy) in names]
    (x, y), *crates = rng.sample(cells, size + 1)
    world.goal += [f"Crate({names[cell]})" for cell in crates]
    for _ in range(400 * size):
        dx, dy = rng.choice(SIDES)
        if (x + dx, y + dy) in names and (x + dx, y + dy) not in crates:
            if (x - dx, y - dy) in crates:
                crates[crates.index((x - dx, y - dy))] = (x, y)
            x, y = x + dx, y + dy
    world.start += [f"{'Here' if cell == (x, y) else 'Crate' if cell in crates else 'Free'}({name})"
                    for cell, name in names.items()]
    return world


def lift(size: int, rng: random.Random) -> World:
    world = World("""
Ride a:Floor b:Floor -Here(a) +Here(b)
Board p:Rider f:Floor Here(f) -Waits(p,f) +Aboard(p)
Leave p:Rider f:Floor Here(f) Wants(p,f) -Aboard(p) +Served(p)""")
    floors = world.make("Floor", size)
    world.start.append(f"Here({floors[0]})")
    for rider in world.make("Rider", size):
        origin, target = rng.sample(floors, 2)
        world.start += [f"Waits({rider},{origin})", f"Wants({rider},{target})"]
        world.goal.append(f"Served({rider})")
    return world


def ferry(size: int, rng: random.Random) -> World:
    world = World("""
Sail f:Ferry a:Port b:Port -At(f,a) +At(f,b)
Board c:Cart f:Ferry p:Port At(f,p) -At(c,p) -Empty(f) +On(c,f)
Land c:Cart f:Ferry p:Port At(f,p) -On(c,f) +At(c,p) +Empty(f)""")
    ports, (boat,) = world.make("Port", 3 + size // 3), world.make("Ferry", 1)
    world.start += [f"At({boat},{ports[0]})", f"Empty({boat})"]
    for cart in world.make("Cart", size):
        origin, target = rng.sample(ports, 2)
        world.start.append(f"At({cart},{origin})")
        world.goal.append(f"At({cart},{target})")
    return world


def rovers(size: int, rng: random.Random) -> World:
    world = World("""
Drive r:Rover a:Spot b:Spot Track(a,b) -At(r,a) +At(r,b)
Dig r:Rover s:Spot At(r,s) Digs(r) -Soil(s) -Empty(r) +Full(r) +Knows(r,s)
Dump r:Rover -Full(r) +Empty(r)
Focus r:Rover s:Spot Films(r) At(r,s) Marker(s) +Focused(r)
Film r:Rover s:Spot v:View At(r,s) Shows(s,v) -Focused(r) +Knows(r,v)
Send r:Rover s:Spot news:Thing At(r,s) Mast(s) Knows(r,news) +Sent(news)""")
    spots = world.make("Spot", 2 * size)
    world.join("Track", spots, rng)
    for i, rover in enumerate(world.make("Rover", 2 + size // 6)):
        world.start += [f"At({rover},{rng.choice(spots)})", f"Empty({rover})"]
        world.start += [f"{skill}({rover})" for skill in (["Digs"], ["Films"],
                                                          ["Digs", "Films"])[i % 3]]
    soil = rng.sample(spots, size)
    for relation, chosen in (("Soil", soil), ("Marker", rng.sample(spots, 1 + size // 4)),
                             ("Mast", rng.sample(spots, 1 + size // 4))):
        world.start += [f"{relation}({spot})" for spot in chosen]
    views = world.make("View", size // 2)
    world.start += [f"Shows({spot},{view})" for view in views for spot in rng.sample(spots, 2)]
    world.goal += [f"Sent({news})" for news in soil[:2 * size // 3] + views]
    return world


def satellites(size: int, rng: random.Random) -> World:
    world = World("""
Turn s:Satellite a:Star b:Star -Faces(s,a) +Faces(s,b)
Start c:Camera s:Satellite Carries(s,c) -Idle(s) !Tuned(c) +Live(c)
Stop c:Camera s:Satellite Carries(s,c) -Live(c) +Idle(s)
Tune c:Camera s:Satellite t:Star Carries(s,c) Live(c) Guide(c,t) Faces(s,t) +Tuned(c)
Shoot c:Camera s:Satellite t:Star b:Band Carries(s,c) Live(c) Tuned(c) Senses(c,b) Faces(s,t)
    +Pictured(t,b)""")
    stars, bands = world.make("Star", size), world.make("Band", 4)
    crafts = world.make("Satellite", 2 + size // 12)
    for craft in crafts:
        world.start += [f"Faces({craft},{rng.choice(stars)})", f"Idle({craft})"]
    for i, camera in enumerate(world.make("Camera", 3 * len(crafts))):
        world.start += [f"Carries({crafts[i // 3]},{camera})", f"Senses({camera},{bands[i % 4]})",
                        f"Guide({camera},{rng.choice(stars)})"]
    world.goal += [f"Pictured({star},{rng.choice(bands)})" for star in stars]
    return world


def depots(size: int, rng: random.Random) -> World:
    world = World("""
Drive t:Truck a:Depot b:Depot -At(t,a) +At(t,b)
Raise h:Hoist c:Crate s:Surface d:Depot At(h,d) -Idle(h) -At(c,d) -On(c,s) -Clear(c)
    +Lifts(h,c) +Clear(s)
Lower h:Hoist c:Crate s:Surface d:Depot At(h,d) At(s,d) -Clear(s) -Lifts(h,c)
    +Idle(h) +At(c,d) +On(c,s) +Clear(c)
Load h:Hoist c:Crate t:Truck d:Depot At(h,d) At(t,d) -Lifts(h,c) +In(c,t) +Idle(h)
Unload h:Hoist c:Crate t:Truck d:Depot At(h,d) At(t,d) -In(c,t) -Idle(h) +Lifts(h,c)""",
                  {"Crate": "Surface", "Pallet": "Surface"})
    sites, crates = world.make("Depot", 3 + size // 8), world.make("Crate", size)
    pallets = world.make("Pallet", 2 * len(sites))
    for hoist, site in zip(world.make("Hoist", len(sites)), sites):
        world.start += [f"At({hoist},{site})", f"Idle({hoist})"]
    world.start += [f"At({truck},{rng.choice(sites)})" for truck in world.make("Truck", 2)]
    for i, pile in enumerate(pile_up(crates, len(pallets), rng)):
        pile = [pallets[i], *pile]
        world.start += [f"At({thing},{sites[i // 2]})" for thing in pile] + [f"Clear({pile[-1]})"]
        world.start += [f"On({a},{b})" for b, a in zip(pile, pile[1:])]
    for pallet, pile in zip(pallets, pile_up(crates, len(pallets), rng)):
        world.goal += [f"On({a},{b})" for b, a in zip([pallet, *pile], pile)]
    return world


def drivers(size: int, rng: random.Random) -> World:
    world = World("""
Load p:Parcel t:Truck l:Town At(t,l) -At(p,l) +In(p,t)
Unload p:Parcel t:Truck l:Town At(t,l) -In(p,t) +At(p,l)
Mount d:Driver t:Truck l:Town At(t,l) -At(d,l) -Empty(t) +In(d,t)
Alight d:Driver t:Truck l:Town At(t,l) -In(d,t) +At(d,l) +Empty(t)
Drive d:Driver t:Truck a:Town b:Town In(d,t) Road(a,b) -At(t,a) +At(t,b)
Walk d:Driver a:Town b:Town Path(a,b) -At(d,a) +At(d,b)""")
    towns = world.make("Town", size)
    world.join("Road", towns, rng)
    world.join("Path", rng.sample(towns, size), rng)
    trucks = world.make("Truck", 2 + size // 10)
    world.start += [f"Empty({truck})" for truck in trucks]
    for thing in trucks + world.make("Driver", len(trucks)) + world.make("Parcel", size):
        world.start.append(f"At({thing},{rng.choice(towns)})")
        world.goal.append(f"At({thing},{rng.choice(towns)})")
    return world


def airline(size: int, rng: random.Random) -> World:
    world = World("""
Board r:Rider p:Plane c:City At(p,c) -At(r,c) +In(r,p)
Leave r:Rider p:Plane c:City At(p,c) -In(r,p) +At(r,c)
Fly p:Plane a:City b:City m:Level n:Level Above(m,n) -At(p,a) -Fuel(p,m) +At(p,b) +Fuel(p,n)
Refuel p:Plane m:Level n:Level Above(m,n) -Fuel(p,n) +Fuel(p,m)""")
    cities, levels = world.make("City", 3 + size // 3), world.make("Level", 5)
    world.start += [f"Above({a},{b})" for b, a in zip(levels, levels[1:])]
    for plane in world.make("Plane", 2 + size // 12):
        world.start += [f"At({plane},{rng.choice(cities)})", f"Fuel({plane},{rng.choice(levels)})"]
    for rider in world.make("Rider", size):
        origin, target = rng.sample(cities, 2)
        world.start.append(f"At({rider},{origin})")
        world.goal.append(f"At({rider},{target})")
    return world


def hanoi(size: int, rng: random.Random) -> World:
    world = World("Shift d:Disk a:Thing b:Thing Fits(d,b) Clear(d) -On(d,a) -Clear(b) +On(d,b)"
                  " +Clear(a)")
    disks, pegs = world.make("Disk", size), world.make("Peg", 3)
    world.start += [f"Fits({a},{b})" for i, a in enumerate(disks) for b in disks[i + 1:] + pegs]
    world.start += [f"On({a},{b})" for a, b in zip(disks, disks[1:] + pegs)]
    world.start += [f"Clear({thing})" for thing in (disks[0], *pegs[1:])]
    world.goal += [f"On({a},{b})" for a, b in zip(disks, disks[1:] + pegs[2:])]
    return world


def tiles(size: int, rng: random.Random) -> World:
    world = World("Slide t:Tile a:Cell b:Cell Beside(a,b) -At(t,a) -Gap(b) +At(t,b) +Gap(a)")
    names = world.lay_grid(square(size))
    board = dict(zip(names, world.make("Tile", size * size - 1)))
    world.goal += [f"At({tile},{names[cell]})" for cell, tile in board.items()]
    x = y = size - 1
    for dx, dy in rng.choices(SIDES, k=5000):
        if (x + dx, y + dy) in board:
            board[x, y] = board.pop((x + dx, y + dy))
            x, y = x + dx, y + dy
    world.start += [f"Gap({names[x, y]})", *(f"At({t},{names[c]})" for c, t in board.items())]
    return world


def snacks(size: int, rng: random.Random) -> World:
    """There is just enough food, and some guests can eat only the plain kind."""
    world = World("""
Bake l:Loaf m:Meal -Fresh(l) -Unmade(m) +Ready(m)
BakePlain l:Loaf m:Meal Plain(l) -Fresh(l) -Unmade(m) +Ready(m) +Plain(m)
Carry m:Meal k:Kitchen Here(k) -Ready(m) +OnTray(m)
Go a:Room b:Room -Here(a) +Here(b)
Serve m:Meal g:Guest t:Table Here(t) Sits(g,t) Hardy(g) -OnTray(m) +Fed(g)
ServePlain m:Meal g:Guest t:Table Here(t) Sits(g,t) Plain(m) -OnTray(m) +Fed(g)""",
                  {"Kitchen": "Room", "Table": "Room"})
    tables = world.make("Table", 3)
    world.start.append(f"Here({world.make('Kitchen', 1)[0]})")
    world.start += [f"Unmade({meal})" for meal in world.make("Meal", size + 2)]
    for i, (guest, loaf) in enumerate(zip(rng.sample(world.make("Guest", size), size),
                                          rng.sample(world.make("Loaf", size), size))):
        world.start += [f"Sits({guest},{rng.choice(tables)})", f"Fresh({loaf})",
                        f"Plain({loaf})" if i % 3 == 0 else f"Hardy({guest})"]
        world.goal.append(f"Fed({guest})")
    return world


def vaults(size: int, rng: random.Random) -> World:
    """Gems are fetched through a maze of locked cells, with one hand for them and the keys."""
    world = World("""
Step a:Cell b:Cell Beside(a,b) Open(b) -Here(a) +Here(b)
Take i:Item c:Cell h:Hand Here(c) -Lies(i,c) -Empty(h) +Holds(h,i)
Put i:Item c:Cell h:Hand Here(c) -Holds(h,i) +Lies(i,c) +Empty(h)
Unlock a:Cell b:Cell k:Key h:Hand Here(a) Beside(a,b) Holds(h,k) -Locked(b,k) +Open(b)""",
                  {"Key": "Item", "Gem": "Item"})
    names = world.lay_grid(square(size))
    keys, cells = world.make("Key", 3), list(names.values())
    world.start += [f"Here({cells[0]})", f"Empty({world.make('Hand', 1)[0]})"]
    world.start += [f"Lies({key},{rng.choice(cells[:size])})" for key in keys]
    world.start += [f"Locked({name},{rng.choice(keys)})" if x > 0 and rng.random() < 0.4
                    else f"Open({name})" for (x, _), name in names.items()]
    for gem in world.make("Gem", size // 2):
        world.start.append(f"Lies({gem},{rng.choice(cells)})")
        world.goal.append(f"Lies({gem},{rng.choice(cells)})")
    return world


def workshop(size: int, rng: random.Random) -> World:
    """One pair of hands takes each piece to its own three benches, in order."""
    world = World("""
Go a:Bench b:Bench Aisle(a,b) -Here(a) +Here(b)
Lift p:Piece b:Bench Here(b) -On(p,b) -Idle() +Held(p)
Lay p:Piece b:Bench Here(b) -Held(p) +On(p,b) +Idle()
Work p:Piece b:Bench s:Stage t:Stage Here(b) On(p,b) Job(p,s,b,t) -In(p,s) +In(p,t)""")
    benches, stages = world.make("Bench", 12), world.make("Stage", 4)
    world.join("Aisle", benches, rng)
    world.start += [f"Here({benches[0]})", "Idle()"]
    for piece in world.make("Piece", size):
        world.start += [f"On({piece},{rng.choice(benches)})", f"In({piece},{stages[0]})"]
        world.start += [f"Job({piece},{before},{rng.choice(benches)},{after})"
                        for before, after in itertools.pairwise(stages)]
        world.goal.append(f"In({piece},{stages[-1]})")
    return world


def potions(size: int, rng: random.Random) -> World:
    """Two hands pour two herbs into one cauldron, and all must be washed between uses."""
    world = World("""
Grasp h:Hand v:Vessel -Shelved(v) -Free(h) +Holds(h,v)
Shelve h:Hand v:Vessel -Holds(h,v) +Shelved(v) +Free(h)
Fill f:Flask x:Herb h:Hand o:Hand Holds(h,f) Free(o) -Clean(f) +Has(f,x)
Begin f:Flask x:Herb c:Cauldron h:Hand Holds(h,f) -Has(f,x) -Clean(c) +Dirty(f) +Base(c,x)
Add f:Flask x:Herb y:Herb p:Potion c:Cauldron h:Hand Holds(h,f) Recipe(p,x,y) -Has(f,y)
 -Base(c,x) +Dirty(f) +Raw(c,p)
Stir c:Cauldron p:Potion h:Hand o:Hand Holds(h,c) Free(o) -Raw(c,p) +Ready(c,p)
Bottle c:Cauldron p:Potion f:Flask h:Hand Holds(h,c) -Ready(c,p) -Clean(f) +Has(f,p) +Dirty(c)
Wash v:Vessel h:Hand o:Hand Holds(h,v) Free(o) -Dirty(v) +Clean(v)""",
                  {"Flask": "Vessel", "Cauldron": "Vessel"})
    herbs, flasks = world.make("Herb", 5), world.make("Flask", size + 1)
    world.start += [f"Free({hand})" for hand in world.make("Hand", 2)]
    world.start += [f"{state}({vessel})" for vessel in flasks + world.make("Cauldron", 1)
                    for state in ("Shelved", "Clean")]
    for potion, flask in zip(world.make("Potion", size), flasks):
        world.start.append(f"Recipe({potion},{','.join(rng.sample(herbs, 2))})")
        world.goal.append(f"Has({flask},{potion})")
    return world


def stables(size: int, rng: random.Random) -> World:
    """Stalls hold two horses, one behind the other, and there is hardly room to spare."""
    world = World("""
Shift h:Horse a:Stall b:Stall Loose(h) -In(h,a) -Empty(b) +In(h,b) +Empty(a)
Join h:Horse a:Stall o:Horse Loose(h) Inner(o) -In(h,a) -Inner(h) -Loose(o) +Behind(h,o) +Empty(a)
Leave h:Horse o:Horse b:Stall Loose(h) -Behind(h,o) -Empty(b) +In(h,b) +Inner(h) +Loose(o)
Swap h:Horse o:Horse n:Horse Loose(h) Inner(n) -Behind(h,o) -Loose(n) +Behind(h,n) +Loose(o)""")
    stalls, horses = world.make("Stall", size), world.make("Horse", 2 * size - 2)
    for facts in (world.start, world.goal):
        order = rng.sample(horses, len(horses))
        for stall, inner, outer in zip(stalls, order[::2], order[1::2]):
            facts += [f"In({inner},{stall})", f"Behind({outer},{inner})"]
            facts += [f"Inner({inner})", f"Loose({outer})"] * (facts is world.start)
    world.start.append(f"Empty({stalls[-1]})")
    return world


def caravan(size: int, rng: random.Random) -> World:
    """Camels carry two bales each, and drink at wells. No two dry camps are neighbours."""
    world = World("""
Trek c:Camel a:Camp b:Camp m:Count n:Count Track(a,b) Less(n,m) -At(c,a) -Water(c,m) +At(c,b)
 +Water(c,n)
Drink c:Camel a:Camp m:Count n:Count At(c,a) Well(a) Less(m,n) -Water(c,m) +Water(c,n)
Load c:Camel x:Bale a:Camp m:Count n:Count At(c,a) Less(n,m) -At(x,a) -Room(c,m) +On(x,c) +Room(c,n)
Unload c:Camel x:Bale a:Camp m:Count n:Count At(c,a) Less(m,n) -On(x,c) -Room(c,m) +At(x,a)
 +Room(c,n)""")
    camps, counts = world.make("Camp", size), world.make("Count", 4)
    world.join("Track", camps, rng)
    world.start += [f"Less({a},{b})" for a, b in itertools.pairwise(counts)]
    dry: list[str] = []
    for camp in camps[1:]:
        dry += [camp] * all(f"Track({camp},{other})" not in world.start for other in dry)
    world.start += [f"Well({camp})" for camp in camps if camp not in dry]
    for camel in world.make("Camel", 3):
        world.start += [f"At({camel},{camps[0]})", f"Water({camel},{counts[3]})",
                        f"Room({camel},{counts[2]})"]
    for bale in world.make("Bale", size):
        world.start.append(f"At({bale},{rng.choice(camps)})")
        world.goal.append(f"At({bale},{rng.choice(camps)})")
    return world


def mosaic(size: int, rng: random.Random) -> World:
    """A floor is laid from a neighbouring cell, and nobody may step on what is laid."""
    world = World("""
Step a:Cell b:Cell Beside(a,b) -Here(a) -Bare(b) +Here(b) +Bare(a)
Lay a:Cell b:Cell c:Colour Here(a) Beside(a,b) Carries(c) -Bare(b) +Laid(b,c)
Change c:Colour d:Colour Other(c,d) -Carries(c) +Carries(d)""")
    first, *cells = world.lay_grid(square(size)).values()
    colours = world.make("Colour", 2)
    world.start += [f"Here({first})", f"Carries({colours[0]})",
                    *(f"Other({c},{d})" for c, d in itertools.permutations(colours)),
                    *(f"Bare({cell})" for cell in cells)]
    world.goal += [f"Laid({cell},{rng.choice(colours)})" for cell in cells[size - 1:]]
    return world


# Each kind, with a middling and a large size.
KINDS: dict[str, tuple[Callable[[int, random.Random], World], int, int]] = {
    kind.__name__: (kind, middling, large) for kind, middling, large in [
        (airline, 15, 36), (blocks, 15, 35), (depots, 8, 14), (drivers, 12, 24), (ferry, 20, 60),
        (gripper, 30, 120), (hanoi, 7, 10), (lift, 30, 100), (logistics, 20, 60), (rovers, 12, 36),
        (satellites, 20, 60), (snacks, 5, 8), (sokoban, 4, 7), (tiles, 4, 5), (tour, 12, 30),
        (vaults, 7, 12), (workshop, 6, 30), (potions, 4, 12), (stables, 6, 10), (caravan, 12, 36),
        (mosaic, 4, 5)]}


def render(kind: str, size: int, seed: int) -> str:
    return KINDS[kind][0](size, random.Random(seed)).render()


if __name__ == "__main__":
    print(render(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])), end="")
