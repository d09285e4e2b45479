"""The lines that the README and docs/python.md show."""
# ruff: noqa: E402

import numpy as np
import scipy.sparse.linalg

line = scipy.sparse.diags_array([-1.0, 2.0, -1.0], offsets=[-1, 0, 1], shape=(100, 100))
A = scipy.sparse.kronsum(line, line)
b = np.ones(A.shape[0])

import cairn

solution = cairn.solve(A, b, tolerance=1e-10)
print(solution.x, solution.iterations, solution.residual)

x, info = scipy.sparse.linalg.cg(A, b, M=cairn.AMG(A))
