"""Rule programs that derive `result`, in Entish and for Souffle: `SHAPE FOLDER [SIZE]`."""

import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

Facts = dict[str, set[tuple[str | int, ...]]]


@dataclass(frozen=True)
class Shape:
    size: int
    facts: Callable[[int, random.Random], Facts]
    entish: str
    souffle: str

    def write(self, folder: Path) -> None:
        """Write rules.ent, rules.dl and Souffle's fact files."""
        lines, inputs = [], []
        for name, unordered in self.facts(self.size, random.Random(1)).items():
            rows = sorted(unordered, key=str)
            random.Random(2).shuffle(rows)
            lines += [f"{name}({', '.join(map(str, row))}).\n" for row in rows]
            (folder / f"{name}.facts").write_text(
                "".join("\t".join(map(str, row)) + "\n" for row in rows))
            inputs.append(f".input {name}\n")
        (folder / "rules.ent").write_text("".join(lines) + self.entish)
        (folder / "rules.dl").write_text("".join(inputs) + self.souffle + ".printsize result\n")


def pairs(rng: random.Random, count: int, first: int, second: int) -> set[tuple[str | int, ...]]:
    return {(f"N{rng.randrange(first)}", f"N{rng.randrange(second)}") for _ in range(count)}


def roads(size: int, rng: random.Random) -> Facts:
    return {"road": pairs(rng, 2 * size, size, size)}


def pointers(size: int, rng: random.Random) -> Facts:
    return {name: pairs(rng, int(size * share), size, size)
            for name, share in [("takes", 0.5), ("copies", 0.7), ("reads", 0.2), ("writes", 0.2)]}


def sales(size: int, rng: random.Random) -> Facts:
    return {
        "sale": {(i, f"Port{rng.randrange(size // 20)}", f"Good{rng.randrange(200)}",
                  rng.randint(1, 500)) for i in range(size)},
        "realm": {(f"Port{i}", f"Realm{rng.randrange(100)}") for i in range(size // 20)},
    }


def layers(size: int, rng: random.Random) -> Facts:
    facts = {name: pairs(rng, 3 * size // 2, size, size) for name in "abcdef"}
    return facts | {"rare": {(f"N{i}",) for i in range(0, size, 2)}}


def routes(size: int, rng: random.Random) -> Facts:
    return {"leg": {(f"N{rng.randrange(size)}", f"N{rng.randrange(size)}", rng.randint(1, 9))
                    for _ in range(3 * size)}}


def houses(size: int, rng: random.Random) -> Facts:
    """Family trees of 200 people each."""
    return {
        "parent": {(f"P{rng.randrange(max(i - i % 200, i - 30), i)}", f"P{i}")
                   for i in range(size) if i % 200},
        "member": {(f"P{i}", f"House{i // 200}", rng.randint(1, 99)) for i in range(size)},
        "exiled": {(f"P{i}",) for i in range(size) if rng.random() < 0.03},
    }


SHAPES = {
    "mutual": Shape(
        1500, roads,
        """odd(a, b) :- road(a, b).
        odd(a, c) :- result(a, b) & road(b, c).
        result(a, c) :- odd(a, b) & road(b, c).
        """,
        """.decl road, odd, result(a: symbol, b: symbol)
        odd(a, b) :- road(a, b).
        odd(a, c) :- result(a, b), road(b, c).
        result(a, c) :- odd(a, b), road(b, c).
        """),
    "non-linear": Shape(
        450, roads,
        """result(a, b) :- road(a, b).
        result(a, c) :- result(a, b) & result(b, c).
        """,
        """.decl road, result(a: symbol, b: symbol)
        result(a, b) :- road(a, b).
        result(a, c) :- result(a, b), result(b, c).
        """),
    "points-to": Shape(
        1300, pointers,
        """result(p, o) :- takes(p, o).
        result(p, o) :- copies(p, q) & result(q, o).
        result(p, o) :- reads(p, q) & result(q, r) & result(r, o).
        result(r, o) :- writes(p, q) & result(p, r) & result(q, o).
        """,
        """.decl takes, copies, reads, writes, result(a: symbol, b: symbol)
        result(p, o) :- takes(p, o).
        result(p, o) :- copies(p, q), result(q, o).
        result(p, o) :- reads(p, q), result(q, r), result(r, o).
        result(r, o) :- writes(p, q), result(p, r), result(q, o).
        """),
    "aggregates": Shape(
        600000, sales,
        """trade(p, Sum(n), Count(i), Min(n), Max(n)) :- sale(i, p, ?, n).
        stock(p, g, Sum(n)) :- sale(?, p, g, n).
        wealth(r, Sum(t), Max(t)) :- realm(p, r) & trade(p, t).
        result(p, g) :- stock(p, g, n) & trade(p, t, c, l, h) & realm(p, r) & wealth(r, w, m)
          & n * c > t & n - l < h & t * 2 > m & w > 0.
        """,
        """.decl sale(i: number, p: symbol, g: symbol, n: number)
        .decl realm, result(a: symbol, b: symbol)
        .decl trade(p: symbol, t: number, c: number, l: number, h: number)
        .decl stock(p: symbol, g: symbol, n: number)
        .decl wealth(r: symbol, w: number, m: number)
        .decl offer(p: symbol, g: symbol)
        .decl port, ruled(p: symbol)
        offer(p, g) :- sale(_, p, g, _).
        port(p) :- offer(p, _).
        ruled(r) :- realm(p, r), port(p).
        trade(p, t, c, l, h) :- port(p), t = sum n : { sale(_, p, _, n) },
          c = count : { sale(_, p, _, _) }, l = min n : { sale(_, p, _, n) },
          h = max n : { sale(_, p, _, n) }.
        stock(p, g, t) :- offer(p, g), t = sum n : { sale(_, p, g, n) }.
        wealth(r, w, m) :- ruled(r), w = sum t : { realm(p, r), trade(p, t, _, _, _) },
          m = max t : { realm(p, r), trade(p, t, _, _, _) }.
        result(p, g) :- stock(p, g, n), trade(p, t, c, l, h), realm(p, r), wealth(r, w, m),
          n * c > t, n - l < h, t * 2 > m, w > 0.
        """),
    "long-join": Shape(
        100000, layers,
        """result(s, y) :- f(x, y) & a(s, t) & d(v, w) & rare(y) & b(t, u) & e(w, x) & c(u, v).
        """,
        """.decl a, b, c, d, e, f, result(a: symbol, b: symbol)
        .decl rare(a: symbol)
        result(s, y) :- a(s, t), b(t, u), c(u, v), d(v, w), e(w, x), f(x, y), rare(y).
        """),
    "arithmetic": Shape(
        4000, routes,
        """way(a, b, d) :- leg(a, b, d).
        way(a, c, d + e) :- way(a, b, d) & leg(b, c, e) & d + e <= 22.
        result(a, b, Min(d)) :- way(a, b, d).
        """,
        """.decl leg, way, result(a: symbol, b: symbol, d: number)
        way(a, b, d) :- leg(a, b, d).
        way(a, c, d + e) :- way(a, b, d), leg(b, c, e), d + e <= 22.
        result(a, b, m) :- way(a, b, _), m = min d : { way(a, b, d) }.
        """),
    "succession": Shape(
        100000, houses,
        """line(a, b) :- parent(a, b).
        line(a, c) :- line(a, b) & parent(b, c).
        shamed(p) :- line(a, p) & exiled(a).
        best(h, Max(n)) :- member(p, h, n) & ~shamed(p).
        result(a, p) :- line(a, p) & member(p, h, n) & best(h, m) & n * 2 > m & ~shamed(p).
        """,
        """.decl parent, line, result(a: symbol, b: symbol)
        .decl member(p: symbol, h: symbol, n: number)
        .decl exiled, shamed, house(p: symbol)
        .decl best(h: symbol, n: number)
        line(a, b) :- parent(a, b).
        line(a, c) :- line(a, b), parent(b, c).
        shamed(p) :- line(a, p), exiled(a).
        house(h) :- member(_, h, _).
        best(h, m) :- house(h), m = max n : { member(p, h, n), !shamed(p) }.
        result(a, p) :- line(a, p), member(p, h, n), best(h, m), n * 2 > m, !shamed(p).
        """),
}

# A process of its own, since a child's peak memory is at least its parent's.
if __name__ == "__main__":
    chosen = SHAPES[sys.argv[1]]
    replace(chosen, size=int(sys.argv[3]) if sys.argv[3:] else chosen.size).write(Path(sys.argv[2]))
