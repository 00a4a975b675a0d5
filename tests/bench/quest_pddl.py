"""Reads the plainer .quest files, to write them as PDDL and to check plans for them."""

import re
from dataclasses import dataclass, field

Atom = tuple[str, ...]


@dataclass
class Block:
    """An action, a list or a quest."""

    parameters: dict[str, list[str]] = field(default_factory=dict)
    parts: dict[str, list[Atom]] = field(default_factory=dict)


class Problem:
    """The first goal of a quest, after an init action. Lists must have no parameters."""

    def __init__(self, text: str, init: str, quest: str) -> None:
        self.kinds: dict[str, set[str]] = {}
        self.objects: list[str] = []
        self.arities: dict[str, int] = {}
        self.blocks: dict[tuple[str, str], Block] = {}
        self.read(text)
        self.start = self.spell_out(self.blocks["action", init].parts["add"])
        parts = self.blocks["main_quest", quest].parts
        self.goal = parts["goal"]
        self.actions = {name: self.blocks["action", name] for name, in parts["actions"]}
        listed = {name for name, in parts["objects"]}
        self.objects = [name for name in self.objects if self.kinds[name] & listed]

    def read(self, text: str) -> None:
        block, part = Block(), ""
        for line in text.splitlines():
            line = line.split("#")[0]
            words = re.findall(r"\w+", line)
            if not words:
                continue
            if words[0] in ("type", "object"):
                self.kinds[words[1]] = {words[1]}.union(*(self.kinds[w] for w in words[2:]))
                self.objects += words[1:2] if words[0] == "object" else []
            elif words[0] == "rel":
                self.arities[words[1]] = len(words) - 2
            elif words[0] in ("action", "rlist", "quest", "main_quest"):
                block, part = self.blocks.setdefault((words[0], words[-1]), Block()), ""
            elif words[0] in ("pre", "rem", "add") or line.rstrip().endswith(":"):
                part = words[0]
                block.parts[part] = [tuple(words[1:])] if words[1:] else []
            elif ":" in line:
                block.parameters[words[0]] = words[1:]
            else:
                block.parts.setdefault(part, []).append(tuple(words))

    def spell_out(self, atoms: list[Atom]) -> list[Atom]:
        return [fact for atom in atoms
                for fact in ([atom] if atom[0] in self.arities
                             else self.spell_out(self.blocks["rlist", atom[0]].parts[""]))]

    def is_solved_by(self, plan: list[str]) -> bool:
        state = set(self.start)
        for name, *objects in (re.findall(r"\w+", step) for step in plan):
            action = self.actions[name]
            binding = dict(zip(action.parameters, objects))
            pre, rem, add = ({(atom[0], *(binding[word] for word in atom[1:]))
                              for atom in action.parts[part]} for part in ("pre", "rem", "add"))
            if not (pre <= state and len(set(objects)) == len(objects) and all(
                    set(kinds) <= self.kinds[binding[p]]
                    for p, kinds in action.parameters.items())):
                return False
            state -= rem
            state |= add
        return set(self.goal) <= state

    def write_domain(self) -> str:
        kinds = {kind for name in self.objects for kind in self.kinds[name] - {name}}
        predicates = [write((name, *(f"x{i}" for i in range(arity))), "?")
                      for name, arity in self.arities.items()]
        predicates += [f"(is-{kind} ?x)" for kind in sorted(kinds)]
        out = ["(define (domain quest) (:requirements :strips :equality :negative-preconditions)",
               f"(:predicates {' '.join(predicates)})"]
        for name, action in self.actions.items():
            names = list(action.parameters)
            pre = [write(atom, "?") for atom in action.parts["pre"]]
            pre += [f"(is-{kind} ?{p})" for p in names for kind in action.parameters[p]]
            pre += [f"(not (= ?{a} ?{b}))" for i, a in enumerate(names) for b in names[:i]]
            effects = [f"(not {write(atom, '?')})" for atom in action.parts["rem"]]
            effects += [write(atom, "?") for atom in action.parts["add"]]
            out.append(f"(:action {name} :parameters ({' '.join('?' + p for p in names)})\n"
                       f" :precondition (and {' '.join(pre)})\n :effect (and {' '.join(effects)}))")
        return "\n".join(out) + ")\n"

    def write_problem(self) -> str:
        facts = [write(atom) for atom in self.start if set(atom[1:]) <= set(self.objects)]
        facts += [f"(is-{kind} {name})" for name in self.objects
                  for kind in sorted(self.kinds[name] - {name})]
        return (f"(define (problem quest) (:domain quest) (:objects {' '.join(self.objects)})\n"
                f"(:init {' '.join(facts)})\n(:goal (and {' '.join(map(write, self.goal))})))\n")


def write(atom: Atom, mark: str = "") -> str:
    return "(" + " ".join([atom[0], *(mark + word for word in atom[1:])]) + ")"
