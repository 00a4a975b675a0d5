#!/usr/bin/env python3
"""The generator of the one-file runtime, on small sources whose names clash in each way."""

import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADER = "#ifndef API_H\n#define API_H\nint api_first (void);\nint api_second (void);\n#endif\n"
MAIN = """#include "api.h"
#include <stdio.h>
int main (void) { return printf ("%d %d", api_first (), api_second ()) < 0; }
"""
# Each source has these, with a number of its own for @.
CLASHES = """#include "lib/api.h"
#include <stddef.h>
#define LIMIT @ /* it's a comment
  of two lines */
#define TWICE(x) \\
  (2 * (x))
typedef enum { LOW = @, HIGH } Level;
typedef int (*Getter) (void);
typedef struct Box { int size, remove; Level levels[HIGH]; Getter get; int (*put) (void); } Box;
static const int table[] = { LIMIT, HIGH }, spare = @;
static const struct { const char *text; } words[] = { { "size } /* ;" } };
static int size (void);
static int remove (void) { return '}' - '}' + spare; }
static int get (void) { return size () + remove (); }
static int put (void) { return words[0].text[4] == ' ' && offsetof (Box, size) == 0; }
static int size (void) { return TWICE (table[0]); }
int
api_NAME (void)
{
  Box box = { .size = LOW, .remove = 0, .get = get, .put = put }, *at = &box;

  return at->get () * at->put () + at->size + at->remove + table[1];
}
"""


class Amalgamation(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="my sources ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name) / "lib"
        self.folder.mkdir()

    def run_here(self, *command: str | Path) -> str:
        return subprocess.run(command, cwd=self.folder, check=True, text=True,
                              stdout=subprocess.PIPE).stdout

    def join(self, files: dict[str, str]) -> None:
        for name, text in {"api.h": HEADER, "main.c": MAIN, "first.h": "#include <stdio.h>\n",
                           **files}.items():
            (self.folder / name).write_text(text)
        self.run_here(ROOT / "build-aux/amalgamate.py", "--root", "..", "--header", "api.h",
                      "--prologue", "first.h", "--license", ROOT / "LICENSE", "--release", "1",
                      "--output", "all.c", "--depfile", "all.d",
                      *(name for name in files if name.endswith(".c")))

    def play(self) -> str:
        self.run_here("cc", "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-c", "all.c")
        self.run_here("cc", "all.o", "main.c", "-o", "main")
        return self.run_here("./main")

    def test_each_source_keeps_its_private_names(self) -> None:
        self.join({f"{name}.c": CLASHES.replace("@", number).replace("NAME", name)
                   for name, number in [("first", "1"), ("second", "10")]})
        self.assertEqual(self.play(), "6 51")

    def test_only_what_the_header_needs_is_kept_and_only_that_header_is_exported(self) -> None:
        self.join({
            "shared.h": "#pragma once\nstruct Hidden;\nint shared (struct Hidden *hidden);\n"
                        "int for_editors (void);\nextern const int seven;\n"
                        "#define SHARED() shared (0)\n",
            "shared.c": '#include "lib/shared.h"\nstruct Hidden { int x; };\nconst int seven = 7;\n'
                        "int shared (struct Hidden *hidden) { return hidden ? hidden->x : seven; }"
                        "\nstatic int help (void) { return 1; }\n"
                        "int for_editors (void) { return help (); }\n",
            "api.c": '#include "lib/api.h"\n#include "lib/shared.h"\n'
                     "int api_first (void) { return SHARED (); }\n"
                     "int api_second (void) { return 2; }\n",
        })
        self.assertEqual(self.play(), "7 2")
        self.assertEqual(self.run_here("nm", "-gj", "--defined-only", "all.o").split(),
                         ["api_first", "api_second"])
        self.assertNotIn("for_editors", (self.folder / "all.c").read_text())
        self.assertIn(str(self.folder.resolve() / "shared.h").replace(" ", "\\ "),
                      (self.folder / "all.d").read_text())

    def test_a_public_function_must_be_defined(self) -> None:
        with self.assertRaises(subprocess.CalledProcessError):
            self.join({"api.c": '#include "lib/api.h"\nint api_first (void) { return 1; }\n'})
        self.assertFalse((self.folder / "all.c").exists())


if __name__ == "__main__":
    unittest.main()
