#!/usr/bin/env python3
"""Follow docs/shipping.md, as C and as C++: test_shipping.py NORN OBJECTS...

The OBJECTS stand in for the exported norn.c, which tests/kit compiles. The guide's first block of
C is a whole program, and guide.inc calls the functions of the others.
"""

import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
NORN, *OBJECTS = (str(Path(word).resolve()) for word in sys.argv[1:])
GUIDE = (ROOT / "docs/shipping.md").read_text(encoding="utf-8")
COMPILERS = (["cc", "-std=c11"], ["c++", "-x", "c++", "-std=c++11"])


def blocks(language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```$", GUIDE, re.MULTILINE | re.DOTALL)


class Shipping(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        (self.folder / "data").symlink_to(ROOT / "data")
        self.call(NORN, *shlex.split(blocks("sh")[0])[1:])

    def call(self, *words: str) -> str:
        return subprocess.check_output(words, cwd=self.folder, encoding="utf-8")

    def run_game(self, compiler: list[str], code: str) -> str:
        (self.folder / "game.c").write_text(code, encoding="utf-8")
        build = shlex.split(blocks("console")[0].splitlines()[0])[2:]
        self.assertTrue((self.folder / "norn/norn.c").exists())
        build.remove("norn/norn.c")
        self.call(*compiler, "-Wall", "-Wpedantic", "-Werror", *build, "-x", "none", *OBJECTS)
        return self.call("./game")

    def test_the_first_program_prints_what_is_shown(self) -> None:
        shown = blocks("console")[0].partition("$ ./game\n")[2].rstrip("…\n")
        self.assertTrue(shown)
        for compiler in COMPILERS:
            self.assertEqual(self.run_game(compiler, blocks("c")[0])[:len(shown)], shown)

    def test_the_other_functions_do_what_is_said(self) -> None:
        code = "\n".join(['#include <stdio.h>\n#include "norn-project.h"', *blocks("c")[1:],
                          (HERE / "guide.inc").read_text(encoding="utf-8")])
        for compiler in COMPILERS:
            self.assertRegex(self.run_game(compiler, code), r"(?s)^purse\(24\)\n"
                             r"Keep Tern alive: Sail for .*\nSail for Harrow: 2 years\n.*"
                             r"Play the sound for Cast off\npurse\(26\.5\)\n"
                             r"docked\(\) does not hold\n  \S")

    def test_it_names_only_what_norn_h_has(self) -> None:
        names = re.compile(r"\b(?:norn_|NORN_|Norn[A-Z])\w+")
        header = (self.folder / "norn/norn.h").read_text(encoding="utf-8")
        self.assertEqual(set(names.findall(GUIDE)) - set(names.findall(header)), set())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
