#!/usr/bin/env python3
"""An option that --help gives to some commands is refused by the others: test_usage.py NORN"""

import os
import re
import subprocess
import sys
import unittest

NORN = sys.argv[1]


def norn(*words: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([NORN, *words], check=False, capture_output=True, encoding="utf-8",
                          env=os.environ | {"LC_ALL": "C.UTF-8"})


class Usage(unittest.TestCase):
    def test_an_option_is_only_for_its_commands(self) -> None:
        text = norn("--help").stdout
        commands = re.findall(r"^  ([a-z]+) ([A-Z ]*[A-Z]) +[A-Z][a-z]", text, re.M)
        options = re.findall(r"(--[a-z-]+)(=\S+)? +For ([a-z ]+):", text)
        self.assertGreater(len(options), 20)
        for option, value, scope in options:
            for command, operands in commands:
                with self.subTest(command=command, option=option):
                    result = norn(command, *operands.split(), option + ("=1" if value else ""))
                    is_refused = f"does not take {option}" in result.stderr
                    self.assertEqual(is_refused, command not in scope.split(" and "))
                    self.assertEqual(result.returncode, 2)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
