"""Generated rulesets of several shapes, none of which ever ends or stalls."""

import random
from collections.abc import Callable
from itertools import accumulate
from typing import Any

Ruleset = dict[str, Any]
MOODS = ["glad", "grim", "idle"]


def villages(size: int, rng: random.Random, spread: float = 1) -> Ruleset:
    """Eight events a village, which read their own village and the next."""
    count = max(2, size // 8)
    events = []
    for index in range(size):
        here, beside = f"village {index // 8 % count}", f"village {(index // 8 + 1) % count}"
        events.append({
            "name": f"event {index}",
            "preconditions": {here: MOODS[index % 3]},
            "effects": {here: MOODS[(index + 1 + index % 2) % 3]},
            "weight": round(rng.uniform(-2, 2) * spread, 2),
            "influences": {beside: {rng.choice(MOODS): round(rng.uniform(-1, 1), 2)}},
        })
    start = {f"village {index}": rng.choice(MOODS) for index in range(count)}
    return {"starting_state": start, "events": events}


def extremes(size: int, rng: random.Random) -> Ruleset:
    """Villages whose weights reach 1000 either way."""
    return villages(size, rng, spread=500)


def crossroads(size: int, rng: random.Random) -> Ruleset:
    """Every event reads and writes one tag, so each step touches most of them."""
    events = [{
        "name": f"event {index}",
        "preconditions": {"mood": MOODS[index % 3]},
        "effects": {"mood": rng.choice(MOODS)},
    } for index in range(size)]
    return {"starting_state": {"mood": MOODS[0]}, "events": events}


def web(size: int, rng: random.Random) -> Ruleset:
    """Events read tags by Zipf's law, and write them evenly: a few tags sway a great many."""
    tags = [f"omen {index}" for index in range(max(2, size // 6))]
    ranks = list(accumulate(1 / rank for rank in range(1, len(tags) + 1)))
    events = []
    for index in range(size):
        own, turn = tags[index // 3 % len(tags)], index % 3
        needed, *swaying = rng.choices(tags, cum_weights=ranks, k=3)
        conditions = {needed: "!" + rng.choice(MOODS)} if index >= 3 * len(tags) else {}
        events.append({
            "name": f"event {index}",
            "preconditions": conditions | {own: MOODS[turn]},
            "effects": {own: MOODS[(turn + 1) % 3]},
            "influences": {tag: {rng.choice(MOODS): round(rng.uniform(-1, 1), 2)}
                           for tag in swaying},
        })
    return {"starting_state": {tag: rng.choice(MOODS) for tag in tags}, "events": events}


SHAPES: dict[str, Callable[[int, random.Random], Ruleset]] = {
    "villages": villages,
    "extremes": extremes,
    "crossroads": crossroads,
    "web": web,
}
