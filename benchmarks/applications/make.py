"""Writes one system of a family.

    python make.py NAME SIZE OUT [COEFFICIENT] [--petsc] [--mesher netgen]

SIZE is the wanted number of rows, which is met only roughly. COEFFICIENT is the last argument of a family in
coupled.py, such as a permeability. The first two files always come, the others where they apply:

    OUT.mtx            the matrix, without its Dirichlet unknowns
    OUT_rhs.mtx        a random right-hand side, in the range of the matrix
    OUT_coords.mtx     a row for each node, whose unknowns are interleaved
    OUT_nullspace.mtx  the null vector, or the rigid-body modes
    OUT_gradient.mtx   the discrete gradient of an edge-element system, with OUT_vertices.mtx
    OUT_curl.mtx       the discrete curl of a face-element system, with those two
    OUT_subspace.mtx   the embedding of continuous linear functions in a richer space

With --petsc, OUT.petsc holds a real matrix and then the right-hand side in PETSc's binary format, which is far quicker.

It needs numpy, scipy and scikit-fem. `--mesher netgen` also needs netgen-mesher, and meshes a drilled bracket.
"""

import argparse

import numpy as np
import scipy.sparse as sp
from assembly import Sparse, System
from coupled import COUPLED
from families import FAMILIES
from meshes import MESHERS, Floats
from scipy.io import mmwrite


def write_petsc(matrix: Sparse, rhs: Floats, path: str) -> None:
    matrix.sum_duplicates()
    head = [1211216, *matrix.shape, matrix.nnz]
    integers = [np.asarray(part, ">i4") for part in (head, np.diff(matrix.indptr), matrix.indices)]
    with open(path, "wb") as file:
        for part in (*integers, matrix.data.astype(">f8"), np.array([1211214, len(rhs)], ">i4"), rhs.astype(">f8")):
            part.tofile(file)


def write(system: System, prefix: str, petsc: bool) -> None:
    if system.rhs is None:
        system.rhs = np.random.default_rng(0).uniform(-1, 1, (system.matrix.shape[0], 1))
    if petsc and not np.iscomplexobj(system.matrix):
        write_petsc(sp.csr_matrix(system.matrix), system.rhs, f"{prefix}.petsc")
    else:
        mmwrite(f"{prefix}.mtx", system.matrix, symmetry="symmetric" if system.symmetric else "general")
        mmwrite(f"{prefix}_rhs.mtx", system.rhs)
    for name in ("coords", "nullspace", "gradient", "vertices", "curl", "subspace"):
        if (data := getattr(system, name)) is not None:
            mmwrite(f"{prefix}_{name}.mtx", data, symmetry="general")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("name", choices=FAMILIES | COUPLED)
    parser.add_argument("size", type=int)
    parser.add_argument("prefix")
    parser.add_argument("coefficient", type=float, nargs="?")
    parser.add_argument("--petsc", action="store_true")
    parser.add_argument("--mesher", choices=MESHERS, default="delaunay")
    arguments = parser.parse_args()
    if arguments.coefficient is not None and arguments.name not in COUPLED:
        parser.error(f"{arguments.name} takes no coefficient")
    coefficients = [] if arguments.coefficient is None else [arguments.coefficient]
    system = (FAMILIES | COUPLED)[arguments.name](arguments.size, MESHERS[arguments.mesher], *coefficients)
    write(system, arguments.prefix, arguments.petsc)
    print(f"{arguments.prefix}: {system.matrix.shape[0]} rows, {system.matrix.nnz} entries")


if __name__ == "__main__":
    main()
