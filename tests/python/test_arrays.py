import tracemalloc

import cairn
import numpy as np
import pytest
from problems import Foreign, laplacian, random, residual

A = laplacian(64)
n = A.shape[0]
b = random(n)


@pytest.fixture(params=["in_place", "staged"])
def M(request):
    """Staged is how a GPU back end takes host arrays."""
    M = cairn.AMG(A)
    M._system.core.stages_host_arrays |= request.param == "staged"
    return M


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def unaligned(array):
    return np.frombuffer(bytearray(b" " + array.tobytes()), offset=1)


@pytest.mark.parametrize(
    "side",
    [list(b), read_only(b), unaligned(b), b.repeat(2)[::2], b[::-1].copy()[::-1], b.astype(">f8"), Foreign(b)],
    ids=["list", "read_only", "unaligned", "strided", "reversed", "big_endian", "foreign"],
)
def test_a_vector_of_any_layout(M, side):
    np.testing.assert_array_equal(M.solve(side).x, M.solve(b).x)


@pytest.mark.parametrize("shape", [(n,), (n, 3)])
def test_out_takes_the_result_whatever_it_held(M, shape):
    side, out = np.asfortranarray(random(*shape)), Foreign(np.full(shape, np.nan, order="F"))
    assert M.solve(Foreign(side), out=out).x is out
    assert residual(A, out.array, side) <= 1e-8
    assert M.solve(side, out, out=out).iterations == 0
    assert M.solve(side, out.array).iterations == 0
    assert M.apply(Foreign(side), out=out) is out
    np.testing.assert_array_equal(out.array, cairn.AMG(A) @ side)


def test_numpy_copies_no_dlpack_vector():
    def bytes_allocated(side):
        tracemalloc.start()
        M.solve(Foreign(side), out=out)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    M, out = cairn.AMG(A), Foreign(np.empty(n))
    assert bytes_allocated(b) < b.nbytes / 4
    assert bytes_allocated(b.astype(np.float32)) >= b.nbytes


@pytest.mark.parametrize(
    "out", [[0.0] * n, np.zeros(n, np.float32), np.zeros(2 * n)[::2], read_only(b), Foreign(read_only(b)), unaligned(b)]
)
def test_an_out_that_would_need_a_copy_is_refused(out):
    with pytest.raises(TypeError, match="out must be a writable array of float64"):
        cairn.solve(A, b, out=out)


def test_an_out_of_another_shape_is_refused():
    with pytest.raises(ValueError, match=r"out has the shape \(4097,\), but b has \(4096,\)"):
        cairn.solve(A, b, out=np.zeros(n + 1))


def test_an_out_that_overlaps_an_input_is_refused_before_it_is_written(M):
    room = random(n + 1)
    with pytest.raises(ValueError, match="out overlaps b"):
        M.solve(room[1:], out=room[:-1])
    with pytest.raises(ValueError, match="out overlaps x0"):
        M.solve(b, room[1:], out=room[:-1])
    np.testing.assert_array_equal(room, random(n + 1))
