"""Runs on two ranks or more. The last test ends MPI."""

import signal

import cairn
import numpy as np
import pytest
from mpi4py import MPI
from problems import SLOW, chain, convection, laplacian, random, residual

comm = MPI.COMM_WORLD
last_rank = comm.size - 1
is_last = comm.rank == last_rank
A = convection(24)
n = A.shape[0]
b = random(n)


def share(rows):
    return slice(rows * comm.rank**2 // comm.size**2, rows * (comm.rank + 1) ** 2 // comm.size**2)


def whole(part):
    return np.concatenate(comm.allgather(part))


mine = share(n)


@pytest.mark.parametrize("rows", [mine, slice(0, n if is_last else 0)], ids=["uneven", "all_on_one"])
@pytest.mark.parametrize("side", [b, random(n, 3)], ids=["one", "three"])
def test_each_rank_gives_its_rows_and_gets_its_part(rows, side):
    solution = cairn.solve(A[rows], side[rows], comm=comm, tolerance=1e-6)
    assert solution.residual <= 1e-6
    assert solution.residual == pytest.approx(residual(A, whole(solution.x), side), rel=1e-6)


def test_each_part_of_a_split_communicator_solves_its_own_system():
    own, matrix = comm.Split(comm.rank), laplacian(10 + comm.rank)
    side = random(matrix.shape[0])
    M = cairn.AMG(matrix, comm=own)
    assert residual(matrix, M.solve(side).x, side) <= 1e-8
    own.Free()
    with pytest.raises(ValueError, match="freed"):
        M.solve(side)


def test_a_hierarchy_applies_and_follows_a_pattern_that_changes_on_one_rank():
    M = cairn.AMG(A[mine], comm=comm)
    assert M.levels[0] == cairn.Level(rows=n, nonzeros=A.nnz)
    assert residual(A, whole(M @ b[mine]), b) < 0.5
    changed = A.tolil()
    changed[-1, 0] = -0.5
    for matrix in (2 * A, changed.tocsr()):
        M.refresh(matrix[mine])
        assert residual(matrix, whole(M.solve(b[mine]).x), b) <= 1e-8


def test_a_null_space_spans_the_ranks():
    singular, side, ones = laplacian(24, neumann=True), b - b.mean(), np.ones(n)[mine]
    x = whole(cairn.solve(singular[mine], side[mine], ones, null_space=ones, comm=comm).x)
    assert residual(singular, x, side) <= 1e-8
    assert abs(x.mean()) < 1e-12


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"A": None}, TypeError, f"on rank {last_rank}: A must be a sparse matrix"),
        ({"A": A[mine, mine]}, ValueError, f"on rank {last_rank}: A is not square"),
        ({"A": A[mine] * np.nan}, ValueError, "finite"),
        ({"b": b}, ValueError, f"on rank {last_rank}: b must have the shape"),
        ({"b": b[mine] * 1j}, TypeError, f"on rank {last_rank}: b must hold real numbers"),
        ({"b": random(n, 2)[mine]}, ValueError, "right-hand sides"),
        ({"tolerance": 1e-3}, ValueError, "the ranks differ in their options"),
        ({"null_space": b[mine]}, ValueError, "the ranks differ .* has .'null_space'"),
        ({"backend": "abacus"}, ValueError, "abacus"),
    ],
)
def test_bad_input_on_one_rank_raises_the_same_on_all(arguments, error, message):
    with pytest.raises(error, match=message) as caught:
        cairn.solve(**{"A": A[mine], "b": b[mine], "comm": comm, **(arguments if is_last else {})})
    assert len(set(comm.allgather(str(caught.value)))) == 1


def test_ranks_must_apply_the_cycle_to_as_many_columns():
    with pytest.raises(ValueError, match="the ranks differ in the columns of r"):
        cairn.AMG(A[mine], comm=comm).apply(random(n, 1 + comm.rank)[mine])


def test_a_signal_on_one_rank_stops_all():
    matrix, rows = chain(100_000), share(100_000)
    M = cairn.AMG(matrix[rows], comm=comm, **SLOW)
    side = random(100_000)[rows]
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    comm.Barrier()
    signal.setitimer(signal.ITIMER_REAL, 1 if is_last else 0)
    with pytest.raises(KeyboardInterrupt):
        M.solve(side)


def test_a_hierarchy_may_outlive_mpi():
    M = cairn.AMG(A[mine], comm=comm)
    MPI.Finalize()
    with pytest.raises(RuntimeError, match="MPI is not running"):
        M.solve(b[mine])
    with pytest.raises(RuntimeError, match="MPI is not running"):
        cairn.AMG(A[mine], comm=comm)
    del M
