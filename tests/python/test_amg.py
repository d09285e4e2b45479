import cairn
import numpy as np
import pytest
import scipy.io
import scipy.sparse as sp
from problems import convection, laplacian, random, residual
from scipy.sparse.linalg import LinearOperator, bicg, bicgstab, cg, gmres

A = laplacian(48)
n = A.shape[0]
b = random(n)


@pytest.mark.parametrize(("method", "matrix"), [(cg, A), (gmres, convection(48)), (bicgstab, convection(48))])
def test_scipys_solvers_reach_a_tight_true_residual_in_few_steps(method, matrix):
    steps = []
    counting = {"callback_type": "pr_norm"} if method is gmres else {}
    x, info = method(matrix, b, M=cairn.AMG(matrix), rtol=1e-12, callback=steps.append, **counting)
    assert info == 0
    assert residual(matrix, x, b) <= 1e-12
    assert len(steps) <= 30


def test_the_default_cycle_is_linear_and_symmetric_to_double_precision():
    def nonlinearity(M):
        return np.linalg.norm(M @ (u + 3 * v) - M @ u - 3 * (M @ v)) / np.linalg.norm(M @ u)

    u, v = random(n, 2).T
    M = cairn.AMG(A)
    assert M.options["precision"] == "mixed"
    assert nonlinearity(M) < 1e-13
    assert u @ (M @ v) == pytest.approx(v @ (M @ u), rel=1e-11)


def test_the_transpose_serves_bicg():
    matrix = convection(48)
    M = cairn.AMG(matrix)
    u, v = np.random.default_rng(0).standard_normal((2, matrix.shape[0]))
    assert v @ (M @ u) == pytest.approx(u @ (M.T @ v), rel=1e-11)
    x, info = bicg(matrix, u, M=M, rtol=1e-10, maxiter=40)
    assert info == 0
    assert np.linalg.norm(u - matrix @ x) < 1e-9 * np.linalg.norm(u)


def test_it_is_a_linear_operator_on_vectors_and_matrices():
    M, columns = cairn.AMG(A), random(n, 3)
    assert isinstance(M, LinearOperator)
    assert (M.shape, M.dtype) == (A.shape, np.float64)
    np.testing.assert_array_equal(M @ columns, np.stack([M @ column for column in columns.T], 1))
    np.testing.assert_array_equal(M.matvec(b[:, None]), M.apply(b)[:, None])
    with pytest.raises(TypeError, match="real numbers"):
        M @ (b * 1j)


def test_levels_and_options_show_what_the_setup_chose():
    M = cairn.AMG(A, max_coarse_rows=20, smoother="chebyshev", fallback=False, backend="host")
    rows = [level.rows for level in M.levels]
    assert M.levels[0] == cairn.Level(rows=n, nonzeros=A.nnz)
    assert rows == sorted(set(rows), reverse=True)
    assert rows[-1] <= 20 < rows[-2]
    assert {"smoother": "chebyshev", "fallback": "off", "krylov": "cg"}.items() <= M.options.items()
    assert M.backend == "host"


def test_the_matrix_is_copied():
    matrix = A.copy()
    M = cairn.AMG(matrix)
    matrix.data[:] = np.nan
    assert residual(A, M.solve(b).x, b) <= 1e-8


def test_new_values_in_the_same_pattern_keep_the_hierarchy():
    M = cairn.AMG(A, refresh="finest")
    levels = M.levels
    changed = A.copy()
    changed.data[abs(changed.indices - np.arange(n).repeat(np.diff(A.indptr))) == 1] *= 0.1
    M.refresh(changed)
    assert residual(changed, M.solve(b).x, b) <= 1e-8
    assert M.levels == levels != cairn.AMG(changed).levels


def test_another_pattern_gets_a_whole_setup():
    M, wider = cairn.AMG(A), A + A @ A
    M.refresh(wider)
    assert M.levels == cairn.AMG(wider).levels
    M.refresh(2 * wider)
    assert residual(2 * wider, M.solve(b).x, b) <= 1e-8


def test_a_refresh_notices_indices_that_were_sorted_in_place():
    matrix = sp.csr_array(convection(48) @ sp.eye_array(n, format="csr"))
    assert not matrix.has_sorted_indices
    M = cairn.AMG(matrix)
    matrix.sort_indices()
    M.refresh(matrix)
    assert residual(matrix, M.solve(b).x, b) <= 1e-8


def test_the_object_outlives_its_errors():
    M = cairn.AMG(A)
    with pytest.raises(ValueError, match=r"shape \(16, 16\), but had"):
        M.refresh(laplacian(4))
    with pytest.raises(ValueError, match="finite"):
        M.refresh(A * np.nan)
    assert residual(A, M.solve(b).x, b) <= 1e-8
    with pytest.raises(ValueError, match="diagonal"):
        M.refresh(A - 4 * sp.eye_array(n))
    M.refresh(3 * A)
    assert residual(3 * A, M.solve(b).x, b) <= 1e-8


def test_a_dump_holds_the_system(tmp_path):
    M, folder = cairn.AMG(A, smoother="chebyshev"), tmp_path / "system"
    M.dump(folder, b, 2 * b)
    np.testing.assert_array_equal(scipy.io.mmread(folder / "b.mtx")[:, 0], b)
    np.testing.assert_array_equal(scipy.io.mmread(folder / "x.mtx")[:, 0], 2 * b)
    rows, columns, values = np.loadtxt(folder / "A.00000", skiprows=1, unpack=True)
    assert (sp.csr_array((values, (rows.astype(int), columns.astype(int)))) != A).nnz == 0
    assert "smoother=chebyshev" in (folder / "settings.txt").read_text()
    with pytest.raises(OSError, match="system"):
        M.dump(folder)
    with pytest.raises(ValueError, match="one right-hand side"):
        M.dump(tmp_path / "other", random(n, 2))
