"""CuPy's own matrices and arrays, where it is installed and has a card."""

import cairn
import numpy as np
import pytest
from problems import Foreign, convection, laplacian, random, residual, truss

cupy = pytest.importorskip("cupy")
sparse = pytest.importorskip("cupyx.scipy.sparse")
linalg = pytest.importorskip("cupyx.scipy.sparse.linalg")
pytestmark = pytest.mark.skipif(not cupy.is_available(), reason="no GPU")

A = convection(48)
b = random(A.shape[0])


def on_gpu(matrix):
    return sparse.csr_matrix(tuple(map(cupy.asarray, (matrix.data, matrix.indices, matrix.indptr))), matrix.shape)


@pytest.mark.parametrize("form", ["csr", "csc", "coo"])
def test_every_format_is_solved_on_the_gpu(form):
    x = cairn.solve(on_gpu(A).asformat(form), cupy.asarray(b)).x
    assert isinstance(x, cupy.ndarray)
    assert residual(A, x.get(), b) <= 1e-8


def test_host_and_gpu_arrays_mix():
    assert residual(A, cairn.solve(A, cupy.asarray(b)).x.get(), b) <= 1e-8
    assert residual(A, cairn.solve(on_gpu(A), b).x, b) <= 1e-8


def test_a_foreign_array_is_written_in_place():
    out = cupy.zeros(len(b))
    cairn.solve(on_gpu(A), Foreign(cupy.asarray(b)), out=Foreign(out))
    assert residual(A, out.get(), b) <= 1e-8


def test_several_columns_that_another_stream_is_still_filling():
    many = random(A.shape[0], 3)
    with cupy.cuda.Stream(non_blocking=True):
        given = cupy.asarray(many, order="F")
        for _ in range(200):
            given = -given
        x = cairn.solve(on_gpu(A), given).x.get()
    assert residual(A, x, many) <= 1e-8


def test_coordinates_on_the_gpu():
    stiffness, nodes = truss(60, 8)
    load = random(stiffness.shape[0])
    M = cairn.AMG(on_gpu(stiffness), coordinates=cupy.asarray(nodes), unknowns_per_node=2)
    assert M.options["coarsening"] == "aggregation"
    assert residual(stiffness, M.solve(cupy.asarray(load)).x.get(), load) <= 1e-8


def test_a_cycle_preconditions_the_cg_of_cupy_and_follows_new_values():
    poisson = laplacian(48)
    M = cairn.AMG(on_gpu(poisson))
    cycle = linalg.LinearOperator(poisson.shape, matvec=M.apply, dtype=np.float64)
    x, failure = linalg.cg(on_gpu(poisson), cupy.asarray(b), M=cycle, maxiter=20)
    assert failure == 0
    assert residual(poisson, x.get(), b) <= 1e-5
    M.refresh(on_gpu(2 * poisson))
    assert residual(2 * poisson, M.solve(cupy.asarray(b)).x.get(), b) <= 1e-8
