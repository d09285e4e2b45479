"""Programs depend on the names in tests/cli/public. A new one joins its list, and none may leave."""

import re
import subprocess
import unittest
from pathlib import Path

from harness import COMMAND, MPIEXEC, cairn

LISTS = Path(__file__).parent / "public"
LIBRARIES = Path(COMMAND).parents[1] / "lib"


def symbols(library):
    command = ["nm", "--dynamic", "--defined-only", "--format=just-symbols", library]
    return set(re.findall(r"^(?:cairn|AMGX|HYPRE)_\w+$", subprocess.check_output(command, text=True), re.MULTILINE))


def options():
    names = set()
    for name, values in re.findall(
        r"^\| `(\w+)` \| `.*?` \| (.*?) \|", cairn("options", "--markdown").stdout, re.MULTILINE
    ):
        is_choice = re.fullmatch(r"[a-z]\w*(, [a-z]\w*)* or [a-z]\w*", values)
        names |= {name, *(f"{name}={value}" for value in re.split(", | or ", values) if is_choice)}
    return names


def flags():
    pages = {name: cairn(name, "--help").stdout for name in ("solve", "bench", "options", "info")}
    return {f"{name} {flag}" for name, page in pages.items() for flag in re.findall(r"--[a-z-]+", page)}


class Compatibility(unittest.TestCase):
    def check(self, name, present, optional=frozenset()):
        listed = set((LISTS / f"{name}.txt").read_text().splitlines())
        self.assertEqual(listed - present - optional, set(), "these have gone")
        self.assertEqual(present - listed, set(), f"add these to {name}.txt")

    def test_options(self):
        self.check("options", options())

    def test_flags(self):
        self.check("flags", flags())

    def test_library(self):
        present = symbols(LIBRARIES / "libcairn.so")
        mpi = {"cairn_context_create_mpi", "cairn_context_create_mpi_fortran"}
        self.check("libcairn", present, optional=set() if MPIEXEC else mpi)

    def test_plugins(self):
        for name in ("libcairn_amgx_api", "libcairn_hypre", "libcairn_hypre_api"):
            with self.subTest(name):
                if not (LIBRARIES / f"{name}.so").exists():
                    self.skipTest("it is not built")
                self.check(name, symbols(LIBRARIES / f"{name}.so"))
