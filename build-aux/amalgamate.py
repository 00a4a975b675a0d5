#!/usr/bin/env python3
"""Joins the runtime's sources into one C file, which exports only what its header declares.

Each source is cut into its top-level declarations. A name that is private to a source gets that
source's path as a prefix, so it clashes neither with another's nor with the C library's. Whatever
the public functions do not lead to is left out, and the rest is made static.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

# Each match is a gap of spaces and comments, and then a token. The last one's token is empty.
TOKEN = re.compile(
    r"""((?:\s+|\\\n|/\*.*?\*/|//[^\n]*)*)"""
    r"""(\w+|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|->|.|$)""", re.DOTALL)
LINE_END = re.compile(r"(?:/\*(?:(?!\*/).)*\*/|//[^\n]*|\\\n|[ \t])*\n", re.DOTALL)
OPENERS, CLOSERS = frozenset("([{"), frozenset(")]}")
TAGGED = ("struct", "union", "enum")


@dataclass
class Declaration:
    """A directive, a declaration or a function. `gaps` has what precedes each token."""

    gaps: list[str]
    tokens: list[str]
    rest_of_line: str = ""
    names: set[str] = field(default_factory=set)
    uses: set[str] = field(default_factory=set)
    has_linkage: bool = False

    def included(self) -> str | None:
        is_ours = self.tokens[:2] == ["#", "include"] and self.tokens[2][0] == '"'
        return self.tokens[2][1:-1] if is_ours else None

    def is_definition(self) -> bool:
        return self.tokens[-1] == "}"


def ends_line(gap: str) -> bool:
    return "\n" in gap and LINE_END.match(gap) is not None


def find_end(gaps: list[str], tokens: list[str], start: int) -> int:
    """Where the declaration that begins at `start` ends."""
    if tokens[start] == "#":
        return next(i for i in range(start + 1, len(tokens)) if ends_line(gaps[i]) or not tokens[i])
    depth, is_function, has_value = 0, False, False
    for i in range(start, len(tokens)):
        token = tokens[i]
        if token in OPENERS:
            if depth == 0 and token == "{":
                is_function = tokens[i - 1] == ")" and not has_value
            depth += 1
        elif token in CLOSERS:
            depth -= 1
            if depth == 0 and is_function:
                return i + 1
        elif depth == 0:
            has_value |= token == "="
            if token == ";":
                return i + 1
    raise ValueError(f"the declaration that begins with {tokens[start]} has no end")


def split(text: str) -> Iterator[Declaration]:
    gaps, tokens = (list(column) for column in zip(*TOKEN.findall(text)))
    start = 0
    while tokens[start]:
        end = find_end(gaps, tokens, start)
        rest = LINE_END.match(gaps[end])
        declaration = Declaration(gaps[start:end], tokens[start:end], rest[0] if rest else "\n")
        gaps[end] = gaps[end][rest.end() if rest else 0:]
        find_names(declaration)
        yield declaration
        start = end


def opens_body(tokens: list[str], i: int) -> str | None:
    """If a token opens the body of a struct, a union or an enum, which of those."""
    if tokens[i] != "{":
        return None
    return next((word for word in tokens[max(i - 2, 0):i] if word in TAGGED), None)


def find_names(declaration: Declaration) -> None:
    """Finds the macro, tags, enumerators and declarators that it brings into its file's scope."""
    tokens, names = declaration.tokens, declaration.names
    if tokens[0] in ("#", "_Static_assert"):
        names.update(tokens[2:3] if tokens[1] == "define" else [])
        return
    within: list[str] = []
    declarator, is_found = None, False
    for i, token in enumerate(tokens):
        if token in OPENERS:
            body = opens_body(tokens, i)
            if token == "{" and not within and declaration.is_definition():
                break
            if body and tokens[i - 1] != body:
                names.add(tokens[i - 1])
            if not within and not is_found and token == "(" and tokens[i + 1] == "*":
                declarator = next(word for word in tokens[i + 2:] if word not in ("*", "const"))
                is_found = True
            within.append(body or token)
        elif token in CLOSERS:
            within.pop()
        elif within:
            if within[-1] == "enum" and tokens[i - 1] in ("{", ","):
                names.add(token)
        elif token == "=":
            is_found = True
        elif token == "," and declarator:
            names.add(declarator)
            is_found = False
        elif token.isidentifier() and not is_found:
            is_type = token in TAGGED or (i > 0 and tokens[i - 1] in TAGGED)
            declarator = None if is_type else token
    if declarator:
        names.add(declarator)
        declaration.has_linkage = tokens[0] not in ("static", "typedef")


def find_mentions(tokens: list[str]) -> Iterator[int]:
    """The words that may name something of file scope, which a struct's members do not."""
    within = [""]
    for i, token in enumerate(tokens):
        if token in OPENERS:
            within.append(opens_body(tokens, i) or token)
        elif token in CLOSERS:
            within = within[:-1] or [""]
        elif token.isidentifier() and tokens[i - 1] not in (".", "->"):
            if within[-1] in ("struct", "union") and tokens[i + 1] in (";", ",", "[", ":"):
                continue
            if within[-2:] == ["struct", "("] and tokens[i - 2:i] == ["(", "*"]:
                continue
            if tokens[i - 1] == "," and i >= 4 and tokens[i - 4] == "offsetof":
                continue
            yield i


class Amalgam:
    """The declarations of all files, each header's before its first use."""

    def __init__(self, root: Path, header: Path) -> None:
        self.root = root
        self.sections: list[tuple[str, list[Declaration]]] = []
        # Past its guards and attributes, the public header is plain C.
        text = re.sub(r"(?m)^NORN_(BEGIN|END)_DECLS$|NORN_PATTERN \(\d+\)", "",
                      header.read_text(encoding="utf-8"))
        public = list(split(text))
        self.exported = {name for each in public if each.has_linkage for name in each.names}
        self.visible = {header: {name for each in public for name in each.names}}

    def add(self, path: Path) -> set[str]:
        """Adds a file unless it is there, and gives the names that including it declares."""
        if path in self.visible:
            return self.visible[path]
        visible = self.visible[path] = set()
        title = path.relative_to(self.root).as_posix()
        declarations = list(split(path.read_text(encoding="utf-8")))
        for declaration in declarations:
            if included := declaration.included():
                visible |= self.add(self.root / included)

        own = {name for declaration in declarations for name in declaration.names}
        prefix = re.sub(r"\W", "_", title.partition("/")[2].removesuffix(".c"))
        renames = {name: f"{prefix}__{name}" for name in own - visible if path.suffix == ".c"}
        for declaration in declarations:
            tokens = declaration.tokens
            declaration.names = {renames.get(name, name) for name in declaration.names}
            if tokens[:2] != ["#", "include"]:
                for i in find_mentions(tokens):
                    tokens[i] = renames.get(tokens[i], tokens[i])
                    declaration.uses.add(tokens[i])
                    if tokens[i - 1] in TAGGED:  # a header may name what its source completes
                        visible.add(tokens[i])
        visible |= own
        self.sections.append((title, declarations))
        return visible

    def find_needed(self) -> set[str]:
        by_name = defaultdict(list)
        needed = set(self.exported)
        for _, declarations in self.sections:
            for declaration in declarations:
                for name in declaration.names:
                    by_name[name].append(declaration)
                if not declaration.names:
                    needed |= declaration.uses
        if undefined := self.exported - by_name.keys():
            raise ValueError("no source defines " + ", ".join(sorted(undefined)))
        pending = list(needed)
        while pending:
            for declaration in by_name[pending.pop()]:
                pending += declaration.uses - needed
                needed |= declaration.uses
        return needed

    def write_declaration(self, declaration: Declaration) -> str:
        gaps, tokens = declaration.gaps, list(declaration.tokens)
        if declaration.included() or tokens == ["#", "pragma", "once"]:
            return gaps[0] if gaps[0].strip() else ""
        if declaration.has_linkage and not declaration.names & self.exported:
            tokens[0] = "static" if tokens[0] == "extern" else "static " + tokens[0]
        return "".join(gap + token for gap, token in zip(gaps, tokens)) + declaration.rest_of_line

    def write(self) -> Iterator[str]:
        needed = self.find_needed()
        for title, declarations in self.sections:
            kept = [each for each in declarations if not each.names or each.names & needed]
            if any(each.names for each in kept):
                yield f"\n/* ======== {title} ======== */\n\n"
                yield from map(self.write_declaration, kept)
            else:
                yield from (self.write_declaration(each) for each in kept if "<" in each.tokens)


def escape_for_make(path: Path) -> str:
    return re.sub(r"([ #])", r"\\\1", path.as_posix()).replace("$", "$$")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, required=True, help="where #include looks")
    parser.add_argument("--header", type=Path, required=True, help="the public header")
    parser.add_argument("--prologue", type=Path, required=True, help="C that comes first")
    parser.add_argument("--license", type=Path, required=True)
    parser.add_argument("--release", required=True, help="the version, for the first line")
    parser.add_argument("--output", type=Path, required=True)
    parser.add_argument("--depfile", type=Path)
    parser.add_argument("sources", type=Path, nargs="+")
    options = parser.parse_args()

    amalgam = Amalgam(options.root.resolve(), options.header.resolve())
    notice = [f"The Norn runtime {options.release}, generated as one file of C11. Do not edit it.",
              "", *options.license.read_text(encoding="utf-8").splitlines()]
    try:
        for source in options.sources:
            amalgam.add(source.resolve())
        text = "".join(["/*", "\n *".join(f" {line}".rstrip() for line in notice), "\n */\n\n",
                        options.prologue.read_text(encoding="utf-8"),
                        f'\n#include "{options.header.name}"\n', *amalgam.write()])
    except ValueError as error:
        sys.exit(f"{parser.prog}: {error}")

    # An edit of what is left out then rebuilds nothing.
    if not options.output.exists() or options.output.read_bytes() != text.encode():
        options.output.write_bytes(text.encode())
    if options.depfile:
        inputs = " ".join(map(escape_for_make, amalgam.visible))
        options.depfile.write_text(f"{escape_for_make(options.output)}: {inputs}\n", "utf-8")


if __name__ == "__main__":
    main()
