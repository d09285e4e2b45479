"""Small systems, and the residual by which every answer is judged."""

import numpy as np
import scipy.sparse as sp

# With these, a chain needs as many iterations as it has rows.
SLOW = {"preconditioner": "none", "krylov": "cg", "max_iterations": 10**6, "fallback": False}


def chain(n, neumann=False):
    diagonal = np.full(n, 2.0)
    if neumann:
        diagonal[[0, -1]] = 1
    return sp.diags_array([-np.ones(n - 1), diagonal, -np.ones(n - 1)], offsets=[-1, 0, 1], format="csr")


def laplacian(n, neumann=False):
    """Five points on an n by n grid."""
    return sp.csr_array(sp.kronsum(chain(n, neumann), chain(n, neumann)))


def convection(n):
    upwind = sp.diags_array([-np.ones(n - 1), np.ones(n)], offsets=[-1, 0])
    return sp.csr_array(laplacian(n) + sp.kronsum(upwind, 2 * upwind))


def truss(length, height):
    """A braced cantilever of springs, with its nodes' coordinates."""
    nodes = np.array([(i, j) for i in range(length) for j in range(height)], dtype=float)
    number = np.arange(len(nodes)).reshape(length, height)
    springs = [
        (number[:-1, :], number[1:, :]),
        (number[:, :-1], number[:, 1:]),
        (number[:-1, :-1], number[1:, 1:]),
        (number[:-1, 1:], number[1:, :-1]),
    ]
    start, end = (np.concatenate([ends.ravel() for ends in side]) for side in zip(*springs))
    direction = nodes[end] - nodes[start]
    stretch = sp.coo_array(
        (
            np.hstack([-direction, direction]).ravel(),
            (np.arange(len(start)).repeat(4), np.stack([2 * start, 2 * start + 1, 2 * end, 2 * end + 1], 1).ravel()),
        )
    )
    free = slice(2 * height, None)
    return sp.csr_array(stretch.T @ stretch)[free, free], nodes[height:]


def random(*shape):
    return np.random.default_rng(shape).standard_normal(shape)


def residual(A, x, b):
    """Relative, and of the worst column."""
    return np.max(np.linalg.norm(b - A @ x, axis=0) / np.linalg.norm(b, axis=0))


class Foreign:
    """An array of some other library, which offers DLPack and a shape."""

    def __init__(self, array):
        self.array = array
        self.shape = array.shape

    def __dlpack__(self, **keywords):
        return self.array.__dlpack__(**keywords)

    def __dlpack_device__(self):
        return self.array.__dlpack_device__()
