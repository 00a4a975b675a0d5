#!/usr/bin/env python3
"""Play Old News from a shell, and count the endings: captain.py NORN [N [TEMPER…]]

A captain reads only what the game shows a player: the legal moves, the late news and the quest log.
"""

import json
import random
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

GAME = Path(__file__).resolve().parents[2] / "data/examples/old-news"
ENDINGS = ["Morning", "Neighbours", "Lodgers", "Silence", "Wreckage", "Ashore"]
KNOWN = "heard_ask | heard_bid | distance | purse | cost | at | has | wanted | friend | crowded"
LAST_YEAR = 100


@dataclass
class Temper:
    """`eager` has the beginnings of the moves that are made whenever they can be, best first."""

    eager: list[str]
    reserve: int = 0  # marks to have in hand besides the mirror's price
    reads_news: bool = True
    minds_the_lamp: bool = True
    route: list[str] = field(default_factory=list)


DUTY = ["Relight", "Embark", "Salvage", "Sell", "Order", "Mend", "Attack(Close", "Disembark"]
TEMPERS = {
    "shrewd": Temper(DUTY),
    "careful": Temper([*DUTY, "Fit"], reserve=55),
    "generous": Temper(["Give", *DUTY, "Fit"], reserve=25),
    "aimless": Temper(DUTY, reads_news=False),
    "late": Temper(DUTY, minds_the_lamp=False),
    "late and generous": Temper(["Give", *DUTY], minds_the_lamp=False),
    "selfish": Temper(["Ashore", "Sell"]),
    "rash": Temper(["Attack(Afar"], route=["mercy", "vellum", "godmother"]),
    "idle": Temper([], route=["harrow"]),
}


def split_call(text: str) -> tuple[str, list[str]]:
    name, *fields = re.findall(r"[\w.]+", text.lower())
    return name, fields


class Captain:
    def __init__(self, norn: str, temper: Temper, seed: int) -> None:
        self.norn, self.temper = norn, temper
        self.options = ["--seed", str(seed)]
        self.random = random.Random(seed)
        self.route = list(temper.route)
        self.known: dict[str, list[list[str]]] = {}

    def ask(self, command: str, *words: str) -> Any:
        line = [self.norn, command, str(GAME), *words, "--json", *self.options, "--steps", "0"]
        return json.loads(subprocess.run(line, check=True, stdout=subprocess.PIPE).stdout)

    def make(self, move: str) -> None:
        self.options += ["--do", move]

    def listen(self) -> None:
        self.known = defaultdict(list)
        for name, fields in map(split_call, self.ask("query", KNOWN)["facts"]):
            self.known[name].append(fields)

    def number(self, relation: str, *keys: str) -> int:
        """The last field of the fact that has these others, or 0."""
        return next((int(last) for *rest, last in self.known[relation] if rest == list(keys)), 0)

    def profit(self, purchase: str, port: str) -> int:
        good, crates = split_call(purchase)[1]
        return int(crates) * (self.number("heard_bid", port, good)
                              - self.number("heard_ask", self.known["at"][0][0], good))

    def errand(self) -> str | None:
        """The next port of the quest log, once there is money for what the quest needs."""
        part = "bunks" if ["bunks"] in self.known["wanted"] else "mirror"
        is_short = self.number("purse") < self.number("cost", part) + self.temper.reserve
        is_heedless = part == "mirror" and not self.temper.minds_the_lamp
        if [part] not in self.known["has"] and (is_short or is_heedless):
            return None
        for quest in reversed(self.ask("plan")["quests"]):
            if quest["status"] == "reachable" and quest["plan"][0].startswith("Sail"):
                return split_call(quest["plan"][0])[1][1]
        return None

    def leave(self, moves: list[str], year: int) -> int:
        """Buys the best cargo for the best port, and sails. Returns the year of arrival."""
        here = self.known["at"][0][0]
        purchases = [move for move in moves if move.startswith("Buy")]
        ports = [split_call(move)[1][1] for move in moves
                 if move.startswith("Sail") and "godmother)" not in move]
        self.random.shuffle(ports)
        if self.temper.reads_news:
            ports.sort(key=lambda port: -max((self.profit(it, port) for it in purchases), default=0)
                       / self.number("distance", here, port))
        if self.known["crowded"] and self.known["friend"]:
            friend = self.known["friend"][0][0]
            self.route = [min(ports, key=lambda port: self.number("distance", port, friend))]
        port = self.route.pop(0) if self.route else self.errand() or ports[0]
        best = max(purchases, key=lambda it: self.profit(it, port), default=None)
        if best is not None and self.profit(best, port) > 0:
            self.make(best)
        self.make(f"Sail({here}, {port})")
        return year + self.number("distance", here, port)

    def choose(self, moves: list[str]) -> str | None:
        if not self.temper.minds_the_lamp:
            moves = [move for move in moves if not re.match(r"Order\((mirror|heart)", move)]
        if self.known["friend"] and self.known["at"][0] not in self.known["friend"]:
            moves = [move for move in moves if not move.startswith("Disembark")]
        if ["mirror"] not in self.known["has"] or ["heart"] in self.known["has"]:
            moves = [move for move in moves if not move.startswith(("Fit", "Order(heart"))]
        return next((move for start in self.temper.eager for move in moves
                     if move.startswith(start)), None)

    def play(self) -> tuple[str, int]:
        """Returns the ending and its year."""
        while not (menu := self.ask("moves"))["ended"] and menu["time"] < LAST_YEAR:
            moves = [entry["move"] for entry in menu["moves"]]
            self.listen()
            if move := self.choose(moves):
                self.make(move)
            elif self.temper.route and not self.route:
                self.options += ["--until", str(LAST_YEAR)]
            else:
                due = self.leave(moves, int(menu["time"]))
                self.options += ["--until", str(due)]
        endings = [event for event in self.ask("run")["events"] if event.rstrip("()") in ENDINGS]
        return endings[0].rstrip("()") if endings else "none", int(menu["time"])


def main() -> None:
    for name in sys.argv[3:] or TEMPERS:
        years = defaultdict(list)
        for seed in range(int(sys.argv[2]) if len(sys.argv) > 2 else 20):
            ending, year = Captain(sys.argv[1], TEMPERS[name], seed).play()
            years[ending].append(year)
        print(f"{name}:", ", ".join(f"{len(all)} {ending} (year {statistics.median(all):.0f})"
                                    for ending, all in sorted(years.items())), flush=True)


if __name__ == "__main__":
    main()
