"""One system, as NumPy, SciPy, MATLAB, AMGX and spreadsheets save it. It is not symmetric, so a transpose shows."""

import gzip
import io
import tarfile
import unittest
from pathlib import Path

from harness import BANNER, COMMAND, CommandTest, cairn, read_array

try:
    import numpy as np
    import scipy.io
    import scipy.sparse as sp
except ImportError as error:
    raise unittest.SkipTest(str(error)) from error

N = 6
A = sp.csr_matrix(sp.diags([-0.5, -2.0, 6.25, -1.0], [-3, -1, 0, 1], (N, N)))
B = np.array([1.5, -2.0, 0.25, 4.0, 0.0, 3.0])
X = np.linalg.solve(A.toarray(), B)
TRIPLETS = list(zip(A.tocoo().row, A.tocoo().col, A.tocoo().data, strict=True))


def triplets(line, base=1):
    return "".join(line.format(i=i + base, j=j + base, v=v, k=k) + "\n" for k, (i, j, v) in enumerate(TRIPLETS))


def column(line):
    return "".join(line.format(v=v, k=k) + "\n" for k, v in enumerate(B))


def needs_module(name):
    return unittest.skipUnless((Path(COMMAND).parents[1] / f"lib/libcairn_{name}.so").exists(), "it is not built")


class Files(CommandTest):
    ranks = 1

    def setUp(self):
        super().setUp()
        self.a = self.write("A.mtx", f"{BANNER}{N} {N} {A.nnz}\n" + triplets("{i} {j} {v}"))
        self.b = self.write_array("b.mtx", B.tolist())

    def saved(self, name, save, *arguments, **named):
        save(self.folder / name, *arguments, **named)
        return self.folder / name

    def check(self, *arguments):
        x = self.folder / "x.mtx"
        report = self.report("solve", *arguments, "--output", x, "--set", "tolerance=1e-13", ranks=self.ranks)
        np.testing.assert_allclose(read_array(x), X, rtol=1e-11)
        return report

    def refuses(self, cause, *arguments):
        with self.subTest(cause):
            self.assertIn(cause, self.report("solve", *arguments, status=2, ranks=self.ranks)["message"])


class OnRanks(Files):
    ranks = 3

    def test_the_first_rank_deals_what_it_read(self):
        self.check(self.write("A.txt", triplets("{i} {j} {v}")), "--rhs", self.saved("b.npy", np.save, B))
        self.refuses("line 2: the value 'x'", self.a, "--rhs", self.write("b.txt", "1\nx\n"))

    def test_each_column_is_a_right_hand_side(self):
        b, x = self.saved("b.npy", np.save, np.column_stack([B, -3 * B])), self.folder / "x.mtx"
        self.report("solve", self.a, "--rhs", b, "--output", x, ranks=self.ranks)
        np.testing.assert_allclose(read_array(x), [*X, *(-3 * X)], rtol=1e-6)


class NumPy(Files):
    def test_arrays_in_any_order_and_type(self):
        for dense in (A.toarray(), np.asfortranarray(A.toarray()), A.toarray().astype(">f4")):
            self.check(self.saved("A.npy", np.save, dense), "--rhs", self.b)
        for b in (B, B[None, :], B[:, None].astype(np.float32)):
            self.check(self.a, "--rhs", self.saved("b.npy", np.save, b))

    @needs_module("zip")
    def test_each_sparse_format(self):
        for matrix in (A, A.tocsc(), A.tocoo(), A.todia(), A.tobsr((2, 3)), A.astype(np.float32)):
            with self.subTest(matrix.format):
                self.check(self.saved("A.npz", sp.save_npz, matrix), "--rhs", self.b)

    @needs_module("zip")
    def test_named_arrays(self):
        self.check(self.saved("system.npz", np.savez, K=A.toarray(), b=B))
        vectors = self.saved("vectors.npz", np.savez_compressed, load=B, other=-B)
        self.check(self.a, "--rhs", f"{vectors}:load")
        self.refuses("more than one dense array: 'load', 'other'", self.a, "--rhs", vectors)
        self.refuses("would overwrite", self.a, "--rhs", f"{vectors}:load", "--output", vectors)
        self.refuses("save_npz", self.saved("pickled.npz", np.savez, A=A))
        self.refuses("CSR or CSC", self.saved("bare.npz", np.savez, data=A.data, indices=A.indices, indptr=A.indptr))
        self.refuses("is complex", self.saved("complex.npz", sp.save_npz, A * 1j))


@needs_module("matlab")
class Matlab(Files):
    def test_b_comes_with_a(self):
        for how in ({}, {"do_compression": True}):
            with self.subTest(how):
                self.check(self.saved("system.mat", scipy.io.savemat, {"K": A, "b": B, "h": 0.1}, **how))

    def test_suitesparse_problem(self):
        problem = {"name": "HB/none", "A": A, "Zeros": sp.eye(N), "b": sp.csc_matrix(B[:, None]), "aux": {"M": A.T}}
        self.check(self.saved("problem.mat", scipy.io.savemat, {"Problem": problem}))

    def test_two_matrices_need_a_choice(self):
        path = self.saved("two.mat", scipy.io.savemat, {"K": A, "M": A.T, "f": B})
        self.refuses("more than one square matrix: 'K', 'M'", path)
        self.refuses("its arrays are 'K', 'M', 'f'", f"{path}:A")
        self.check(f"{path}:K", "--rhs", path)

    def test_what_cannot_be_used(self):
        self.refuses("version 4", self.saved("old.mat", scipy.io.savemat, {"A": A}, format="4"))
        self.refuses("is complex", self.saved("complex.mat", scipy.io.savemat, {"A": A * 1j}))
        for how in ({}, {"do_compression": True}):
            path = self.saved("cut.mat", scipy.io.savemat, {"A": A, "b": B}, **how)
            path.write_bytes(path.read_bytes()[:-20])
            self.refuses("cut off", path)


class Text(Files):
    def test_triplets(self):
        for text in (
            triplets("   {i:.7e}   {j:.7e}  {v:.7e}") + f"{N} {N} 0\n",
            triplets("{i}\t{j}\t{v}", base=0),
            f"{N} {N} {A.nnz}\n" + triplets("{i} {j} {v}"),
            f"{N} {A.nnz}\n" + triplets("{i} {j} {v}", base=0),
            "\ufeffStiffness\r\n\r\nValue;Col;Row\r\n" + triplets('"{v}";{j};{i}\r') + ";;\r\n",
            ",row,col,data\n" + triplets("{k},{i},{j},{v}", base=0),
            "# col row value\n" + triplets("{j} {i} {v}"),
        ):
            with self.subTest(text):
                self.check(self.write("A.txt", text), "--rhs", self.b)

    def test_ambiguous_triplets(self):
        for cause, text in {
            "count from 0 or 1": "0 1 2.5\n1 1 2.5\n1 2 1\n2 1 1\n",
            "one triangle only": "1 1 2\n2 1 -1\n2 2 2\n3 3 1\n",
            "either an entry or its sizes": "2 2 3\n1 1 2\n2 1 -1\n1 2 -1\n",
            "three triplets or a dense matrix": "2 1 1\n1 2 1\n1 1 2\n",
            "has the index 1.5": "1.5 1 1\n",
            "line 1: the value '1x'": "1x 1 1\n2 2 1\n",
            "neither a header nor all numbers": "n/a,2,1.5\n1,1,1.5\n",
            "line 2: the value '#N/A'": "1,1,1.5\n#N/A,2,1.5\n",
            "the value '5%'": "1 1 5%\n",
            "line 2: a column has no value": "row,col,value\n2,2,\n1,1,1\n2,2,1\n",
            "cut off inside its last number": triplets("{i} {j} {v:.7e}")[:-6],
            "use a decimal point": "1;1;2,5\n",
            "only 2 entries": "1 1 1\n2000000000 2000000000 1\n",
        }.items():
            self.refuses(cause, self.write("A.txt", text))

    def test_vectors(self):
        for text in (column("{v}"), "load\n" + column("{v},"), "index,b\n" + column("{k},{v}"), ",".join(map(str, B))):
            with self.subTest(text):
                self.check(self.a, "--rhs", self.write("b.csv", text))
        self.refuses("decimal commas", self.a, "--rhs", self.write("b.csv", column("{v}").replace(".", ",")))
        self.refuses("counts the rows", self.a, "--rhs", self.write("b.csv", column("{k} {v}")))

    def test_a_missing_b_is_pointed_out(self):
        arguments = ["solve", self.a, "--output", self.folder / "x.mtx"]
        self.assertIn("pseudo-random", cairn(*arguments).stderr)
        self.assertNotIn("pseudo-random", cairn(*arguments, "--rhs", self.b).stderr)

    def test_axes_are_put_in_order(self):
        b, x = self.write("b.csv", "y,x\n" + column("0.0,{v}")), self.folder / "x.mtx"
        self.report("solve", self.a, "--rhs", b, "--output", x)
        np.testing.assert_allclose(read_array(x), [*X, *(0 * X)], rtol=1e-6)

    def test_coordinates_give_the_nodes(self):
        report = self.check(self.a, "--rhs", self.b, "--coordinates", self.write("xy.csv", "x,y\n0,0\n1,0\n2,1\n"))
        self.assertEqual(report["options"]["unknowns_per_node"], 2)

    def test_amgx_blocks_diagonal_and_vectors(self):
        apart = [f"{i} {j} {v}\n" for i, j, v in TRIPLETS if i // 2 != j // 2]
        diagonal = [" ".join(map(str, A[k : k + 2, k : k + 2].toarray().flat)) + "\n" for k in range(0, N, 2)]
        head = f"{BANNER}%%NVAMG 2 2 base0 diagonal rhs solution\n{N} {N} {len(apart)}\n" + "".join(apart + diagonal)
        for length in ("", f"{N}\n"):
            vectors = "".join(length + "".join(f"{value}\n" for value in vector) for vector in (B, X))
            report = self.check(self.write("system.mtx", head + vectors))
            self.assertEqual((report["options"]["unknowns_per_node"], report["iterations"]), (2, 0))
        self.refuses("the header promises 24", self.write("system.mtx", head + column("{v}")))

    def test_unsupported_formats_are_named(self):
        with tarfile.open(self.folder / "A.tar.gz", "w:gz") as archive:
            archive.add(self.a, "A/A.mtx")
        self.refuses("a tar archive", self.folder / "A.tar.gz")
        self.refuses("Harwell-Boeing", self.saved("A.rua", lambda path: scipy.io.hb_write(str(path), A.tocsc())))
        np.save(array := io.BytesIO(), A.toarray())
        self.refuses("gunzip", self.saved("A.npy.gz", Path.write_bytes, gzip.compress(array.getvalue())))
