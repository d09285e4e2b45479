"""Systems that AMG alone does not suit, assembled with scikit-fem. Each function returns Cairn's solution."""

# mypy: disable-error-code="import-not-found, import-untyped"
from typing import Any

import cairn
import numpy as np
import scipy.sparse as sp
import skfem
from skfem.helpers import curl, div, dot, grad

MESH = skfem.MeshTet().refined(3)


def form(integrand: Any, trial: skfem.Element, test: skfem.Element | None = None) -> Any:
    bases = [skfem.Basis(MESH, element, intorder=2) for element in (trial, test or trial)]
    return skfem.BilinearForm(lambda u, v, _: integrand(u, v)).assemble(*bases)


def incidence(signs: list[Any], columns: list[Any]) -> Any:
    rows = np.arange(len(columns[0]))
    values = np.concatenate([np.broadcast_to(sign, rows.shape) for sign in signs])
    return sp.csr_matrix((values, (np.tile(rows, len(columns)), np.concatenate(columns))))


def load(matrix: Any) -> Any:
    return np.random.default_rng(0).standard_normal(matrix.shape[0])


EDGE_INPUTS = {"gradient": incidence([-1.0, 1.0], list(MESH.edges)), "vertices": MESH.p.T}
CURL_CURL = form(lambda u, v: dot(curl(u), curl(v)), skfem.ElementTetN0())
EDGE_MASS = form(dot, skfem.ElementTetN0())


def maxwell() -> cairn.Solution:
    a = CURL_CURL + EDGE_MASS
    return cairn.solve(a, load(a), inputs=EDGE_INPUTS)


def eddy_currents() -> cairn.Solution:
    a = CURL_CURL + 50j * EDGE_MASS
    return cairn.solve(a, load(a), inputs=EDGE_INPUTS)


def h_div() -> cairn.Solution:
    # A face's unknown is the flux out of its first cell, and an edge runs from its lower vertex to its higher.
    i, j, k = MESH.facets
    normals = np.cross(MESH.p[:, j] - MESH.p[:, i], MESH.p[:, k] - MESH.p[:, i], axis=0)
    centres = MESH.p[:, MESH.t[:, MESH.f2t[0]]].mean(axis=1)
    outwards = np.sign(dot(normals, MESH.p[:, i] - centres))
    edge: Any = sp.csr_array((np.arange(MESH.edges.shape[1]), tuple(MESH.edges)))
    discrete_curl = incidence([outwards, outwards, -outwards], [edge[i, j], edge[j, k], edge[i, k]])
    a = form(lambda u, v: div(u) * div(v) + dot(u, v), skfem.ElementTetRT0())
    return cairn.solve(a, load(a), inputs={"curl": discrete_curl, **EDGE_INPUTS})


def quadratic_elements() -> cairn.Solution:
    a = form(lambda u, v: dot(grad(u), grad(v)) + u * v, skfem.ElementTetP2())
    linear = sp.vstack([sp.identity(MESH.nvertices), incidence([0.5, 0.5], list(MESH.edges))])
    return cairn.solve(a, load(a), inputs={"subspace": linear})


def mixed_darcy() -> cairn.Solution:
    divergence = form(lambda u, q: div(u) * q, skfem.ElementTetRT0(), skfem.ElementTetP0())
    a = sp.bmat([[form(dot, skfem.ElementTetRT0()), divergence.T], [divergence, None]])
    return cairn.solve(a, load(a), field1={"cycle": "w"})


if __name__ == "__main__":
    for example in (maxwell, eddy_currents, h_div, quadratic_elements, mixed_darcy):
        solution = example()
        print(f"{example.__name__}: {len(solution.x)} unknowns, {solution.iterations} iterations")
        assert solution.iterations <= 30
