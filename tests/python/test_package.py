import importlib.metadata
import runpy
import subprocess
import sys
from pathlib import Path

import cairn
from problems import residual


def test_the_example_solves_its_system():
    names = runpy.run_path(str(Path(__file__).with_name("example.py")))
    assert residual(names["A"], names["solution"].x, names["b"]) <= 1e-10
    assert names["info"] == 0
    assert residual(names["A"], names["x"], names["b"]) <= 1e-5


def test_the_wheel_has_the_librarys_version_and_types_and_nothing_outside_the_package():
    assert importlib.metadata.version("cairn") == cairn.__version__
    files = {str(file) for file in importlib.metadata.files("cairn") if ".dist-info" not in str(file)}
    assert {"cairn/py.typed", "cairn/_core.pyi"} <= files
    assert all(file.startswith("cairn/") for file in files)
    assert sum("libcairn" in file for file in files) == 1


def test_the_library_in_use_is_the_one_beside_the_extension():
    mapped = {Path(line.split()[-1]) for line in Path("/proc/self/maps").read_text().splitlines() if "libcairn" in line}
    assert {library.parent for library in mapped} == {Path(cairn.__file__).resolve().parent}


def test_a_solve_imports_neither_cupy_nor_mpi4py(tmp_path):
    for name in ("cupy", "cupyx", "mpi4py"):
        (tmp_path / f"{name}.py").write_text(f"raise SystemExit('{name} was imported')")
    program = "import cairn, scipy.sparse; print(cairn.solve(4 * scipy.sparse.eye_array(1), [2]).x)"
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("[0.5]\n", "")
