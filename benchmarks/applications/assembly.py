"""What the families share: the form of a system, and assembly with scikit-fem."""

# mypy: disable-error-code="import-not-found, import-untyped"
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy.sparse as sp
import skfem
from meshes import Floats, Indices
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components
from skfem.helpers import dot, grad

Integrand = Callable[[Any, Any, Any], Any]
Sparse = Any  # SciPy's sparse types change with each operation

CELLS_AT_ONCE = 100_000


@dataclass
class System:
    matrix: Sparse
    symmetric: bool = True
    rhs: Floats | None = None
    coords: Floats | None = None
    nullspace: Floats | None = None
    gradient: Sparse | None = None
    vertices: Floats | None = None
    curl: Sparse | None = None
    subspace: Sparse | None = None


def assemble(
    integrand: Integrand, mesh: skfem.Mesh, trial: skfem.Element, order: int, test: skfem.Element | None = None
) -> Sparse:
    """Integrates a bilinear form exactly to the given order, a run of cells at a time to bound the memory."""
    form, parts = skfem.BilinearForm(integrand), []
    spaces = [(element, skfem.Dofs(mesh, element)) for element in (trial, test) if element is not None]
    rule = (np.full((3, 1), 0.25), np.array([1 / 6])) if order <= 1 else None
    for start in range(0, mesh.nelements, CELLS_AT_ONCE):
        cells = np.arange(start, min(start + CELLS_AT_ONCE, mesh.nelements))
        mapping = skfem.MappingAffine(mesh, tind=cells)
        bases = [
            skfem.CellBasis(mesh, element, mapping, order, cells, quadrature=rule, dofs=dofs, disable_doflocs=True)
            for element, dofs in spaces
        ]
        parts.append(form.assemble(*bases).tocoo())
    values, rows, columns = (np.concatenate([getattr(p, name) for p in parts]) for name in ("data", "row", "col"))
    return sp.csr_matrix((values, (rows, columns)), shape=parts[0].shape)


def laplace(u: Any, v: Any, _: Any) -> Any:
    return dot(grad(u), grad(v))


def lagrange(mesh: skfem.MeshTet, degree: int) -> tuple[skfem.Element, Floats]:
    """The nodal element of degree 1 or 2, and its nodes' positions."""
    if degree == 1:
        return skfem.ElementTetP1(), mesh.p.T
    return skfem.ElementTetP2(), np.vstack([mesh.p.T, mesh.p.T[mesh.edges].mean(axis=0)])


def unclamped(nodes: Floats) -> NDArray[np.bool_]:
    return np.asarray(nodes[:, 0] > nodes[:, 0].min() + 1e-9)


def restrict(matrix: Sparse, free: NDArray[np.bool_]) -> Sparse:
    return sp.csr_matrix(matrix)[free][:, free]


def stiffness_part(i: int, j: int) -> Integrand:
    return lambda u, v, _: v.grad[i] * u.grad[j]


def divergence_part(i: int) -> Integrand:
    return lambda u, q, _: -u.grad[i] * q


def interleave(blocks: list[list[Sparse]]) -> Sparse:
    order = np.arange(3 * blocks[0][0].shape[0]).reshape(3, -1).T.ravel()
    return sp.csr_matrix(sp.bmat(blocks))[order][:, order]


def singular_laplacian(tails: Indices, heads: Indices, weights: Floats) -> System:
    """The Laplacian of a graph's largest component, with a consistent right-hand side."""
    count = int(max(tails.max(), heads.max())) + 1
    links: Sparse = sp.csr_matrix((weights, (tails, heads)), shape=(count, count))
    labels = connected_components(links, directed=False)[1]
    links = restrict(links + links.T, labels == np.bincount(labels).argmax())
    matrix = sp.csr_matrix(sp.diags(np.asarray(links.sum(axis=1)).ravel()) - links)
    rhs = np.random.default_rng(0).uniform(-1, 1, (matrix.shape[0], 1))
    return System(matrix, rhs=rhs - rhs.mean(), nullspace=np.ones_like(rhs))
