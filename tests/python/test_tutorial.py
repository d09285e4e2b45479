"""The tutorial and the example have assertions of their own."""

import os
import subprocess
import sys
from pathlib import Path


def checkout(tmp_path):
    # run.sh copies the tests to a folder beside its snapshot of the checkout, which has no work tree.
    if not Path("repository").is_dir():
        return Path(__file__).parents[2]
    subprocess.run(["git", "clone", "--quiet", "repository", tmp_path], check=True)
    return tmp_path


def test_example_of_coupled_systems(tmp_path):
    subprocess.run([sys.executable, checkout(tmp_path) / "examples/coupled_systems.py"], check=True)


def test_finite_element_tutorial(tmp_path):
    root = checkout(tmp_path)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = [sys.executable, root / "tests/docs/run_tutorial.py", root / "docs/tutorials/finite-elements.md"]
    subprocess.run(command, env={**os.environ, "PATH": path}, check=True)
