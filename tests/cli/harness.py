"""Runs the cairn command as a user does.

CAIRN_COMMAND    the command (default: build/bin/cairn)
CAIRN_MPIEXEC    the launcher with its flags; without it, the tests on three ranks are skipped
CAIRN_TEST_DATA  the public data (default: ../shared/data)
"""

import json
import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).absolute().parents[2]
COMMAND = os.environ.get("CAIRN_COMMAND", str(ROOT / "build/bin/cairn"))
MPIEXEC = shlex.split(os.environ.get("CAIRN_MPIEXEC", ""))
DATA = Path(os.environ.get("CAIRN_TEST_DATA", ROOT.parent / "shared/data"))

BANNER = "%%MatrixMarket matrix coordinate real general\n"


def cairn(*arguments, ranks=1):
    if ranks > 1 and not MPIEXEC:
        raise unittest.SkipTest("CAIRN_MPIEXEC is not set")
    launcher = [*MPIEXEC, "-n", str(ranks)] if ranks > 1 else []
    environment = {name: value for name, value in os.environ.items() if name != "SPE10_DIR"}
    command = [*launcher, COMMAND, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=environment, timeout=300, check=False)


def number_lines(path):
    return [line.split() for line in path.read_text().splitlines() if line.strip() and not line.startswith("%")]


def read_array(path):
    return [float(value) for (value,) in number_lines(path)[1:]]


def multiply(matrix_path, x):
    symmetric = "symmetric" in matrix_path.read_text().splitlines()[0]
    y = [0.0] * len(x)
    for row, column, value in number_lines(matrix_path)[1:]:
        i, j = int(row) - 1, int(column) - 1
        y[i] += float(value) * x[j]
        if symmetric and i != j:
            y[j] += float(value) * x[i]
    return y


class CommandTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return self.folder / name

    def write_array(self, name, values):
        lines = ["%%MatrixMarket matrix array real general", f"{len(values)} 1", *map(repr, values)]
        return self.write(name, "\n".join(lines))

    def write_tridiagonal(self, n):
        entries = [f"{i} {i} 2" for i in range(1, n + 1)] + [f"{i + 1} {i} -1" for i in range(1, n)]
        return self.write(
            "t.mtx", BANNER.replace("general", "symmetric") + f"{n} {n} {2 * n - 1}\n" + "\n".join(entries)
        )

    def report(self, *arguments, status=0, ranks=1):
        result = cairn(*arguments, "--json", ranks=ranks)
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return json.loads(result.stdout)
