#!/usr/bin/env python3
"""Fills in a man page or a completion script from a program's --help.

Usage: from_help.py PROGRAM TEMPLATE VERSION
"""
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

COMMAND = re.compile(r"^  ([a-z]+) ([A-Z ]*[A-Z]) +([A-Z][a-z].*)$", re.M)
OPTION = re.compile(r"^  (?:(-.), )?(--[a-z-]+)(?:=(\S+))? +(.*)$", re.M)
# "For run and query: ..." is for those commands, and a last ": a, b or c" lists the values.
SCOPE = re.compile(r"For ([a-z, ]+):")
CHOICES = re.compile(r": (\w+(?:(?:,| or) \w+)+)$")
PATH_VALUES = {"FILE", "OUT", "SAVE", "FILE:LINE"}


class Command(NamedTuple):
    name: str
    operands: str
    purpose: str


class Option(NamedTuple):
    short: str
    name: str
    value: str
    purpose: str

    def spellings(self) -> list[str]:
        return [name for name in (self.short, self.name) if name]

    def listed(self, pattern: re.Pattern[str]) -> list[str]:
        match = pattern.search(self.purpose)
        return re.split(", | or | and ", match[1]) if match else []

    def choices(self) -> str:
        return " ".join(self.listed(CHOICES))

    def commands(self) -> list[str]:
        """Those that take it, or none if all do."""
        return self.listed(SCOPE)


def roff(text: str) -> str:
    text = text.replace("\\", r"\e").replace("-", r"\-")
    text = re.sub(r"(?<!\w)'|'(?!\w)", r"\\(aq", text)
    return re.sub(r"[^ -~]", lambda match: rf"\[u{ord(match[0]):04X}]", text)


def man_entry(name: str, operands: str, purpose: str) -> str:
    return f".TP\n\\fB{roff(name)}\\fR \\fI{roff(operands)}\\fR\n{roff(purpose)}."


def bash_value(option: Option) -> str:
    action = "return 0" if option.value in PATH_VALUES else f"words='{option.choices()}'"
    return f"{'|'.join(option.spellings())}) {action} ;;"


def zsh_option(option: Option, spelling: str) -> str:
    purpose = re.sub(r"([][\\])", r"\\\1", option.purpose)
    action = f"({option.choices()})" if option.choices() else " "
    if not option.value:
        return shlex.quote(f"{spelling}[{purpose}]")
    return shlex.quote(
        f"*{spelling}{'=' if spelling == option.name else ''}[{purpose}]"
        f":{option.value.replace(':', ' ')}:{'_files' if option.value in PATH_VALUES else action}"
    )


def fish_option(option: Option) -> list[str]:
    words = ["-l", option.name[2:], "-d", option.purpose]
    if option.short:
        words += ["-s", option.short[1:]]
    if option.commands():
        words += ["-n", " ".join(["__fish_seen_subcommand_from", *option.commands()])]
    if option.value:
        words += ["-r"] if option.value in PATH_VALUES else ["-x", "-a", option.choices()]
    return words


def make_parts(commands: list[Command], options: list[Option]) -> dict[str, str]:
    def own(command: str | None) -> list[Option]:
        return [o for o in options if (command in o.commands() if command else not o.commands())]

    def names(command: str | None) -> str:
        return " ".join(option.name for option in own(command))

    def zsh_options(command: str | None) -> str:
        return "".join(f"\n    {zsh_option(o, s)}" for o in own(command) for s in o.spellings())

    valued = [option for option in options if option.value]
    fish = [["-n", "__fish_use_subcommand", "-f", "-a", c.name, "-d", c.purpose] for c in commands]
    fish += map(fish_option, options)
    return {
        "MAN_COMMANDS": "\n".join(man_entry(*command) for command in commands),
        "MAN_OPTIONS": "\n".join(
            man_entry(", ".join(o.spellings()), o.value, o.purpose) for o in options
        ),
        "COMMANDS": " ".join(command.name for command in commands),
        "OPTIONS": names(None),
        "BASH_VALUED": "|".join(name for option in valued for name in option.spellings()),
        "BASH_VALUES": "\n    ".join(map(bash_value, valued)),
        "BASH_COMMAND_OPTIONS": "\n    ".join(
            f"{c.name}) options+=' {names(c.name)}' ;;" for c in commands if names(c.name)
        ),
        "ZSH_COMMANDS": "\n  ".join(shlex.quote(f"{c.name}:{c.purpose}") for c in commands),
        "ZSH_OPTIONS": zsh_options(None),
        "ZSH_COMMAND_OPTIONS": "\n  ".join(
            f"{c.name}) specs+=({zsh_options(c.name)}) ;;" for c in commands if own(c.name)
        ),
        "FISH": "\n".join(shlex.join(["complete", "-c", "norn", *words]) for words in fish),
    }


def main(program: str, template: str, version: str) -> None:
    text = subprocess.check_output(
        [os.path.abspath(program), "--help"],
        env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": "C"},
        encoding="utf-8",
    )
    parts = make_parts(
        [Command(*found) for found in COMMAND.findall(text)],
        [Option(*found) for found in OPTION.findall(text) if not found[1].startswith("--help-")],
    )
    parts["VERSION"] = version
    filled = re.sub(r"@([A-Z_]+)@", lambda match: parts[match[1]], Path(template).read_text())
    sys.stdout.buffer.write(filled.encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
