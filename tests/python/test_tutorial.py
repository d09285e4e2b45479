"""The tutorial's own assertions compare its answers with beam theory."""

import os
import subprocess
import sys
from pathlib import Path


def test_finite_element_tutorial(tmp_path):
    # run.sh copies the tests to a folder beside its snapshot of the checkout, which has no work tree.
    root = Path(__file__).parents[2]
    if Path("repository").is_dir():
        root = tmp_path
        subprocess.run(["git", "clone", "--quiet", "repository", root], check=True)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [sys.executable, root / "tests/docs/run_tutorial.py", root / "docs/tutorials/finite-elements.md"]
    subprocess.run(command, env={**os.environ, "PATH": path}, check=True)
