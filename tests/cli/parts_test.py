"""Options of parts, named inputs, complex files, and the self-test."""

import re
from ctypes import c_double, c_int64, c_void_p

from harness import BANNER, DATA, CommandTest, cairn, number_lines, read_array
from replay_test import Program, array


class Parts(CommandTest):
    def write_matrix(self, name, rows, columns, entries, field="real"):
        lines = [" ".join(map(str, (i + 1, j + 1, *values))) for i, j, *values in entries]
        return self.write(name, BANNER.replace("real", field) + f"{rows} {columns} {len(lines)}\n" + "\n".join(lines))

    def test_json_shows_options_under_their_names(self):
        sherman5 = DATA / "matrices/sherman5.mtx"
        settings = ["preconditioner=cpr", "unknowns_per_node=3", "pressure.smoother=gauss_seidel", "pressure.sweeps=3"]
        problem = sherman5 if sherman5.exists() else "lap7:12"
        options = self.report("solve", problem, *(word for text in settings for word in ("--set", text)))["options"]
        self.assertEqual((options["pressure.smoother"], options["pressure.sweeps"]), ("gauss_seidel", 3))

    def test_inputs_come_from_files_on_any_number_of_ranks(self):
        # The edges of a path: every field on them is a gradient.
        matrix = self.write_tridiagonal(30)
        gradient = self.write_matrix("g.mtx", 30, 31, [(i, i + k, 2 * k - 1) for i in range(30) for k in (0, 1)])
        vertices = self.write("x.txt", "x y\n" + "".join(f"{i} {i * i}\n" for i in range(31)))
        for ranks in (1, 3):
            report = self.report("solve", matrix, "--gradient", gradient, "--vertices", vertices, ranks=ranks)
            self.assertEqual(report["options"]["preconditioner"], "auxiliary_space")
            self.assertLessEqual(report["iterations"], 2)
            report = self.report("solve", matrix, "--input", f"subspace={gradient}", ranks=ranks)
            self.assertEqual(report["options"]["preconditioner"], "subspace")
        for cause, arguments in {
            "the nearest name is 'subspace'": ["--input", f"subspac={gradient}"],
            "expected NAME=FILE": ["--input", gradient],
            "would overwrite the input": ["--subspace", gradient, "--output", gradient],
        }.items():
            self.assertIn(cause, self.report("solve", matrix, *arguments, status=2)["message"])

    def test_a_dump_holds_inputs_and_options_of_parts(self):
        program = Program({"coarse.smoother": "chebyshev", "tolerance": "1e-6"})
        n = program.rows
        arrays = (
            array(c_int64, range(n)),
            array(c_int64, [i // 4 * 2 + i % 2 for i in range(n)]),
            array(c_double, [1] * n),
        )
        pairs = program.create("matrix_create_coo", program.context, *map(c_int64, (n, n // 2, n)), *arrays, 0, 0)
        program.call("solver_set_input_matrix", program.solver, b"subspace", pairs)
        constant = array(c_void_p, [program.vector([1] * (n // 2))])
        program.call("solver_set_input_vectors", program.solver, b"coarse.near_null_space", 1, constant)
        expected = program.dump_and_solve(self.folder / "dump")
        for ranks in (1, 2):
            arguments = "--backend", "host", "--output", self.folder / "x.mtx"
            options = self.report("solve", self.folder / "dump", *arguments, ranks=ranks)["options"]
            self.assertEqual((options["coarse.smoother"], options["coarse.coarsening"]), ("chebyshev", "aggregation"))
            self.assertTrue(ranks > 1 or read_array(self.folder / "x.mtx") == expected)

    def test_complex_files_give_a_complex_x(self):
        n = 21
        entries = [(i, i, 2, i / n) for i in range(n)] + [(i + 1, i, -1, 0) for i in range(n - 1)]
        matrix = self.write_matrix(
            "a.mtx", n, n, entries + [(j, i, a, b) for i, j, a, b in entries if i > j], "complex"
        )
        complex_b = self.write("b.mtx", f"%%MatrixMarket matrix array complex general\n{n} 1\n" + "1 -2\n" * n)
        for ranks, rhs, b in ((1, complex_b, 1 - 2j), (3, complex_b, 1 - 2j), (3, self.write("b.txt", "1\n" * n), 1)):
            report = self.report("solve", matrix, "--rhs", rhs, "--output", self.folder / "x.mtx", ranks=ranks)
            self.assertEqual(report["options"]["preconditioner"], "complex")
            x = [0, *(complex(float(re), float(im)) for re, im in number_lines(self.folder / "x.mtx")[1:]), 0]
            self.assertLess(max(abs(complex(2, i / n) * x[i + 1] - x[i] - x[i + 2] - b) for i in range(n)), 1e-7)
        refusal = self.report("solve", self.write_tridiagonal(n), "--rhs", complex_b, status=2)
        self.assertIn("complex values, but the system is real", refusal["message"])

    def test_memory_limit_refuses_before_the_memory_is_spent(self):
        vast = self.write("b.mtx", BANNER + "1000000 1024 0\n")
        refusal = self.report("solve", "lap7:100", "--rhs", vast, "--set", "memory_limit=4e8", status=3)
        self.assertIn("8192000000 bytes", refusal["message"])

    def test_memory_limit_refuses_a_factorisation_before_it_is_made(self):
        refusal = self.report("solve", "lap7:50", "--set", "preconditioner=ldlt", "--set", "memory_limit=1e8", status=3)
        asked, in_use = (int(number) for number in re.findall(r"(\d+) (?:bytes were|in use)", refusal["message"]))
        self.assertGreater(asked, 1e8)
        self.assertLess(in_use, 2e7)

    def test_the_self_test_names_each_rank_and_passes(self):
        for ranks in (1, 3):
            result = cairn("info", "--check", ranks=ranks)
            self.assertEqual(result.returncode, 0, result.stdout)
            self.assertRegex(result.stdout, rf"(?s)\n{ranks - 1} .*lap7:64.*elasticity:12.*All checks passed")
