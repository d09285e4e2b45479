"""Mocks that claim to be on a GPU, and hold host memory. They show the Python side's part, and nothing of a real card."""

import sys
from types import SimpleNamespace

import cairn
import numpy as np
import pytest
from problems import Foreign, convection, random, residual

A = convection(16)
b = random(A.shape[0])
CUDA, ROCM = 2, 10


class GpuArray(Foreign):
    def __init__(self, array, place=(CUDA, 1)):
        super().__init__(array)
        self.place = place

    def __dlpack_device__(self):
        return self.place

    def __dlpack__(self, *, stream):
        assert stream == {CUDA: 1, ROCM: 0}[self.place[0]], "not the default stream"
        return self.array.__dlpack__()

    def __array__(self, *args, **keywords):
        raise AssertionError("a GPU's array was taken for the host's")


class Device:
    depth = 0

    def __enter__(self):
        Device.depth += 1

    def __exit__(self, *exception):
        Device.depth -= 1


def on_device(work):
    def checked(*args, **keywords):
        assert Device.depth > 0, "the array's device is not current"
        result = work(*(item.array if isinstance(item, CupyArray) else item for item in args), **keywords)
        return CupyArray(result) if isinstance(result, np.ndarray) else result

    return checked


class CupyArray(GpuArray):
    device = Device()
    dtype = property(lambda self: self.array.dtype)
    astype = on_device(np.ndarray.astype)
    copy = on_device(np.ndarray.copy)
    __getitem__ = on_device(np.ndarray.__getitem__)

    def __len__(self):
        return len(self.array)


class CupyMatrix:
    def __init__(self, matrix):
        self.shape = matrix.shape
        self.data, self.indices, self.indptr = map(CupyArray, (matrix.data, matrix.indices, matrix.indptr))

    def tocsr(self):
        return self


@pytest.fixture(autouse=True)
def cupy(monkeypatch):
    module = SimpleNamespace(ndarray=CupyArray, empty=on_device(np.empty), array_equal=on_device(np.array_equal))
    monkeypatch.setitem(sys.modules, "cupy", module)


@pytest.fixture
def requested(monkeypatch):
    """The back ends that were asked for; the host stands in for each."""
    backends, Solver = [], cairn._core.Solver
    monkeypatch.setattr(cairn._core, "Solver", lambda backend, comm: backends.append(backend) or Solver("host", comm))
    return backends


@pytest.mark.parametrize("matrix", [CupyMatrix(A.astype(np.float32)), A])
@pytest.mark.parametrize("side", [b, random(A.shape[0], 3)])
def test_cupy_input_picks_its_device_and_gives_a_cupy_result(requested, matrix, side):
    x = cairn.solve(matrix, CupyArray(side)).x
    assert requested == ["cuda:1"]
    assert isinstance(x, CupyArray)
    assert residual(A, x.array, side) <= 1e-8


def test_a_cupy_hierarchy_applies_and_refreshes(requested):
    M = cairn.AMG(CupyMatrix(A))
    np.testing.assert_array_equal(M.matvec(CupyArray(b)).array, M @ b)
    M.refresh(CupyMatrix(2 * A))
    assert residual(2 * A, M.solve(b).x, b) <= 1e-8
    M.refresh(3 * A)
    assert residual(3 * A, M.solve(b).x, b) <= 1e-8


@pytest.mark.parametrize(("kind", "backend"), [(CUDA, "cuda:0"), (ROCM, "hip:0")])
def test_another_librarys_gpu_arrays_are_used_as_they_are(requested, kind, backend):
    side, out = GpuArray(b, (kind, 0)), GpuArray(np.empty_like(b), (kind, 0))
    assert cairn.solve(A, side, out=out).x is out
    assert requested == [backend]
    assert residual(A, out.array, b) <= 1e-8
    with pytest.raises(TypeError, match="pass out="):
        cairn.solve(A, side)
    with pytest.raises(TypeError, match="must be float64"):
        cairn.solve(A, GpuArray(b.astype(np.float32), (kind, 0)), out=out)


def test_a_tensors_device_is_made_current_for_its_export(requested, monkeypatch):
    class Tensor(GpuArray):
        is_cuda, device = True, "cuda:1"

        def __dlpack__(self, *, stream):
            assert Device.depth > 0, "PyTorch exports only from the current device"
            return super().__dlpack__(stream=stream)

    scopes = {"cuda:1": Device()}
    monkeypatch.setitem(sys.modules, "torch", SimpleNamespace(Tensor=Tensor, cuda=SimpleNamespace(device=scopes.get)))
    out = Tensor(np.empty_like(b))
    cairn.solve(A, Tensor(b), out=out)
    assert requested == ["cuda:1"]
    assert residual(A, out.array, b) <= 1e-8


def test_an_array_that_the_back_end_cannot_reach_is_refused(requested):
    with pytest.raises(ValueError, match="A is on cuda:1, but the back end is host"):
        cairn.AMG(CupyMatrix(A), backend="host")
    M = cairn.AMG(CupyMatrix(A))
    with pytest.raises(ValueError, match="b is on cuda:0, but the back end is cuda:1"):
        M.solve(CupyArray(b, (CUDA, 0)))
    with pytest.raises(ValueError, match="out is on hip:1"):
        M.apply(b, out=GpuArray(b.copy(), (ROCM, 1)))
    with pytest.raises(TypeError, match="device type 8"):
        M.solve(GpuArray(b, (8, 0)))


def test_a_device_that_is_not_there_is_an_error():
    with pytest.raises(RuntimeError, match="cuda"):
        cairn.solve(A, CupyArray(b, (CUDA, 999)))
