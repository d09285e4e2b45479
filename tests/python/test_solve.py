import pickle

import cairn
import numpy as np
import pytest
import scipy.sparse as sp
from problems import convection, laplacian, random, residual, truss
from scipy.sparse.linalg import spsolve

A = convection(16)
n = A.shape[0]
b = random(n)


@pytest.mark.parametrize("container", ["array", "matrix"])
@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "bsr", "dia", "lil", "dok"])
def test_every_format_gives_the_direct_solution(layout, container):
    solution = cairn.solve(getattr(sp, f"{layout}_{container}")(A), b, tolerance=1e-12)
    np.testing.assert_allclose(solution.x, spsolve(A, b), rtol=0, atol=1e-9)


@pytest.mark.parametrize("index", [np.int32, np.int64])
@pytest.mark.parametrize("value", [np.int8, np.float32, np.longdouble])
def test_any_index_width_and_real_type(index, value):
    matrix = A.astype(value)
    matrix.indptr, matrix.indices = matrix.indptr.astype(index), matrix.indices.astype(index)
    side = np.arange(n).astype(value)
    assert residual(A, cairn.solve(matrix, side).x, side.astype(float)) <= 1e-8


def test_unsorted_duplicates_add_up_and_the_callers_arrays_stay_as_they_were():
    rows = [slice(*ends) for ends in zip(A.indptr, A.indptr[1:])]
    order = np.concatenate([np.tile(np.arange(A.nnz)[row][::-1], 2) for row in rows])
    halves = sp.csr_array((A.data[order] / 2, A.indices[order], 2 * A.indptr), shape=A.shape)
    side, guess = b.copy(), np.ones(n)
    arrays = [halves.data, halves.indices, halves.indptr, side, guess]
    before = [array.copy() for array in arrays]
    assert residual(A, cairn.solve(halves, side, guess).x, b) <= 1e-8
    assert all(map(np.array_equal, arrays, before))
    assert halves.nnz == 2 * A.nnz


def test_the_figures_are_true_and_follow_the_tolerance():
    loose, tight = (cairn.solve(A, b, tolerance=tolerance) for tolerance in (1e-3, 1e-9))
    assert 0 < loose.iterations < tight.iterations
    assert tight.residual <= 1e-9 < loose.residual <= 1e-3
    assert loose.residual == pytest.approx(residual(A, loose.x, b), rel=1e-9)


def test_an_exact_guess_takes_no_iteration():
    exact = spsolve(A, b)
    solution = cairn.solve(A, b, x0=exact)
    assert solution.iterations == 0
    np.testing.assert_array_equal(solution.x, exact)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize("count", [1, 3, 12])
def test_several_right_hand_sides(order, count):
    sides = np.array(random(n, count), order=order)
    x = cairn.solve(A, sides).x
    assert x.shape == (n, count)
    assert residual(A, x, sides) <= 1e-8
    assert cairn.solve(A, sides, x).iterations == 0


def test_a_failure_carries_the_last_iterate_even_through_pickle():
    with pytest.raises(cairn.NotConverged, match="2 iterations") as caught:
        cairn.solve(A, b, max_iterations=2, fallback=False)
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) == str(caught.value)
    assert error.solution.iterations == 2
    assert 1e-8 < error.solution.residual < 0.5
    assert error.solution.residual == pytest.approx(residual(A, error.solution.x, b), rel=1e-9)


def test_coordinates_and_rigid_body_modes_save_iterations():
    stiffness, nodes = truss(120, 6)
    load = random(stiffness.shape[0])
    one, zero = np.ones(len(nodes)), np.zeros(len(nodes))
    motions = [(one, zero), (zero, one), (-nodes[:, 1], nodes[:, 0])]
    modes = np.stack([np.stack(motion, 1).ravel() for motion in motions], 1)
    options = {"unknowns_per_node": 2, "coarsening": "aggregation", "tolerance": 1e-6}
    plain = cairn.solve(stiffness, load, **options)
    for hint in ({"coordinates": nodes}, {"coordinates": np.asfortranarray(nodes)}, {"near_null_space": modes}):
        solution = cairn.solve(stiffness, load, **options, **hint)
        assert residual(stiffness, solution.x, load) <= 1e-6
        assert solution.iterations < 0.7 * plain.iterations


def test_the_solution_is_orthogonal_to_a_null_space():
    singular, side = laplacian(16, neumann=True), b - b.mean()
    x = cairn.solve(singular, side, np.ones(n), null_space=np.ones(n)).x
    assert residual(singular, x, side) <= 1e-8
    assert abs(x.mean()) < 1e-12


def altered(name, change):
    matrix = A.copy()
    setattr(matrix, name, change(getattr(matrix, name)))
    return matrix


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"A": A.toarray()}, TypeError, "A must be a sparse matrix"),
        ({"inputs": {"subspace": A * 1j}}, TypeError, "subspace must hold real numbers"),
        ({"A": A[:, :-1]}, ValueError, "not square: it has 256 rows in all, and 255 columns"),
        ({"A": sp.coo_array(b)}, ValueError, "two dimensions"),
        ({"A": sp.csr_array((0, 0))}, ValueError, "no rows"),
        ({"A": altered("data", lambda data: data[:-1])}, ValueError, "indptr does not fit"),
        ({"A": altered("indptr", lambda offsets: offsets[:-1])}, ValueError, "indptr does not fit"),
        ({"A": altered("indices", lambda columns: columns + 1)}, ValueError, "is 256, out of range"),
        ({"A": altered("indptr", lambda offsets: np.where(offsets == 3, 10**9, offsets))}, ValueError, "offsets"),
        ({"A": A * np.nan}, ValueError, "row 0"),
        ({"b": None}, TypeError, "b must be an array"),
        ({"b": b * 1j}, TypeError, "b must hold real numbers"),
        ({"b": "ones"}, TypeError, "b must hold real numbers"),
        ({"b": b * np.inf}, ValueError, "finite"),
        ({"b": 1.0}, ValueError, r"b must have the shape \(256,\) or \(256, k\), not \(\)"),
        ({"b": b[None, :]}, ValueError, r"not \(1, 256\)"),
        ({"b": b[:, None, None]}, ValueError, r"not \(256, 1, 1\)"),
        ({"x0": random(n, 2)}, ValueError, r"x0 has the shape \(256, 2\), but b has \(256,\)"),
        ({"coordinates": b}, ValueError, r"shape \(nodes, dimensions\)"),
        ({"coordinates": np.zeros((0, 2))}, ValueError, r"shape \(nodes, dimensions\)"),
        ({"coordinates": random(n, 4)}, ValueError, "dimensions, not 4"),
        ({"coordinates": random(n - 1, 2)}, ValueError, "coordinates for 255 rows"),
        ({"near_null_space": b[1:]}, ValueError, "near_null_space must have the shape"),
        ({"null_space": b * 1j}, TypeError, "null_space must hold real numbers"),
        ({"tol": 1e-3}, ValueError, "'tol'"),
        ({"tolerance": -1}, ValueError, "tolerance"),
        ({"backend": "abacus"}, ValueError, "abacus"),
        ({"backend": None}, TypeError, "backend must be a string"),
        ({"comm": 0}, TypeError, "comm must be an intracommunicator"),
    ],
)
def test_bad_input_is_named(arguments, error, message):
    with pytest.raises(error, match=message):
        cairn.solve(**{"A": A, "b": b, **arguments})
