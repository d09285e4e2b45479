import cairn
import numpy as np
import pytest
import scipy.sparse as sp
from problems import laplacian, random
from scipy.sparse.linalg import spsolve

A = laplacian(16)
n = A.shape[0]


def test_a_parts_options_are_a_mapping_or_dotted_and_read_back():
    cpr = {"preconditioner": "cpr", "unknowns_per_node": 2, "max_coarse_rows": 8}
    nested = cairn.AMG(A, pressure={"sweeps": 3}, **cpr)
    dotted = cairn.AMG(A, **{"pressure.sweeps": 3}, **cpr)
    assert nested.options["pressure.sweeps"] == "3"
    assert np.array_equal(nested @ random(n), dotted @ random(n))
    assert not np.array_equal(nested @ random(n), cairn.AMG(A, **cpr) @ random(n))
    with pytest.raises(ValueError, match="the nearest name is 'pressure'"):
        cairn.AMG(A, presure={"sweeps": 3})


def test_inputs_are_matrices_and_arrays():
    pairs = sp.kron(sp.identity(n // 2), np.ones((2, 1)))
    assert cairn.AMG(A, inputs={"subspace": pairs}).options["preconditioner"] == "subspace"
    split = cairn.AMG(A, preconditioner="split", inputs={"components": np.arange(n) % 3})
    assert "field2.preconditioner" in split.options
    with pytest.raises(ValueError, match="'subspace' has 128 rows"):
        cairn.AMG(A, inputs={"subspace": pairs.T})


def test_complex_systems_take_and_give_complex_arrays():
    matrix = (A + 1j * sp.diags(np.linspace(0, 2, n))).tocsc()
    b = random(n, 2) * (1 + 2j)
    M = cairn.AMG(matrix, tolerance=1e-12)
    assert M.options["preconditioner"] == "complex"
    assert np.allclose(M.solve(b).x, spsolve(matrix, b), rtol=0, atol=1e-9)
    out = np.zeros(n, complex)
    M.refresh(2 * matrix)
    assert M.solve(b[:, 0].real, out=out).x is out
    assert np.allclose(out, spsolve(2 * matrix, b[:, 0].real), rtol=0, atol=1e-9)
    with pytest.raises(TypeError, match="in every refresh"):
        M.refresh(A)
    with pytest.raises(TypeError, match="b must hold real numbers"):
        cairn.solve(A, b)
