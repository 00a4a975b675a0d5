"""Reads the plainer .quest files, to check plans for them without Norn."""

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
        self.arities: dict[str, int] = {}
        self.blocks: dict[tuple[str, str], Block] = {}
        self.read(text)
        self.start = self.spell_out(self.blocks["action", init].parts["add"])
        parts = self.blocks["main_quest", quest].parts
        self.goal = parts["goal"]
        self.actions = {name: self.blocks["action", name] for name, in parts["actions"]}

    def read(self, text: str) -> None:
        block, part = Block(), ""
        for line in text.splitlines():
            line = line.split("#")[0]
            words = re.findall(r"\w+", line)
            if not words:
                continue
            if words[0] in ("type", "object"):
                self.kinds[words[1]] = {words[1]}.union(*(self.kinds[w] for w in words[2:]))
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
