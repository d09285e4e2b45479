"""Solving, benchmarking, errors and output."""

import math
import os
import unittest

from harness import BANNER, DATA, ROOT, CommandTest, cairn, multiply, number_lines, read_array

KEYS = {"problem", "status", "rows", "nonzeros", "backend", "ranks", "iterations", "residual"}
KEYS |= {"setup_ms", "solve_ms", "peak_bytes", "levels", "options"}


class SolveOnHost(CommandTest):
    backend = "host"
    ranks = 1

    def solve(self, *arguments, status=0):
        return self.report("solve", *arguments, "--backend", self.backend, status=status, ranks=self.ranks)

    def check_public_matrix(self, name):
        matrix = DATA / "matrices" / f"{name}.mtx"
        if not matrix.exists():
            self.skipTest(f"{matrix} is absent")
        b = [math.sin(i * i) for i in range(int(number_lines(matrix)[0][0]))]
        report = self.solve(matrix, "--rhs", self.write_array("b.mtx", b), "--output", self.folder / "x.mtx")
        residual = math.dist(multiply(matrix, read_array(self.folder / "x.mtx")), b) / math.hypot(*b)
        self.assertLessEqual(residual, 1e-8)
        self.assertAlmostEqual(report["residual"], residual, delta=1e-10)

    def test_ani4(self):
        self.check_public_matrix("ani4")

    def test_1138_bus(self):
        self.check_public_matrix("1138_bus")

    def test_recirc_flow(self):
        self.check_public_matrix("recirc_flow")

    def test_convection(self):
        report = self.solve("convection:40")
        self.assertLessEqual(KEYS, report.keys())
        self.assertEqual((report["status"], report["backend"], report["ranks"]), ("success", self.backend, self.ranks))
        self.assertEqual((report["rows"], report["nonzeros"]), (40**3, 7 * 40**3 - 6 * 40**2))
        self.assertEqual(report["levels"][0]["rows"], 40**3)
        self.assertGreaterEqual(len(report["levels"]), 3)
        self.assertLessEqual(report["residual"], 1e-8)
        self.assertEqual(report["options"]["krylov"], "gmres")
        self.assertGreater(report["peak_bytes"], 12 * report["nonzeros"] / self.ranks)

    def test_known_solution(self):
        for n in (2, 200):
            b, x = self.write_array("b.mtx", [1] * n), self.folder / "x.mtx"
            self.solve(self.write_tridiagonal(n), "--rhs", b, "--output", x, "--set", "tolerance=1e-10")
            expected = [i * (n + 1 - i) / 2 for i in range(1, n + 1)]
            self.assertLess(math.dist(read_array(x), expected), 1e-9 * math.hypot(*expected))

    def test_not_converged(self):
        report = self.solve("lap7:12", "--set", "max_iterations=1", status=1)
        self.assertLessEqual(KEYS | {"message"}, report.keys())
        self.assertEqual((report["status"], report["iterations"]), ("not_converged", 1))

    def test_bench_checks_each_answer(self):
        problems = ["tet:10", "elasticity:5", str(self.write_tridiagonal(300))]
        reports = self.report("bench", *problems, "--backend", self.backend, "--repeat", 2, ranks=self.ranks)
        self.assertEqual([report["problem"] for report in reports], problems)
        self.assertEqual([report["options"]["unknowns_per_node"] for report in reports], [1, 3, 1])
        for report in reports:
            self.assertLessEqual(KEYS | {"cold_ms"}, report.keys())
            self.assertAlmostEqual(report["checked_residual"], report["residual"], delta=1e-11)


class SolveOnHostRanks(SolveOnHost):
    ranks = 3


class SolveOnGpu(SolveOnHost):
    @classmethod
    def setUpClass(cls):
        present = [name for name in ("cuda", "hip") if cairn("info", "--backend", name).returncode == 0]
        if not present:
            raise unittest.SkipTest("there is no GPU")
        cls.backend = present[0]


class SolveOnGpuRanks(SolveOnGpu):
    ranks = 3


class Errors(CommandTest):
    def bad_inputs(self):
        matrix = self.write_tridiagonal(6)
        return {
            "the kinds are lap7, lap27": ["lap9:4"],
            "a whole number from 1 up": ["lap7:0"],
            "use a smaller size or more ranks": ["lap7:100000"],
            "needs SPE10_DIR": ["spe10:1"],
            "the nearest name is 'tolerance'": ["lap7:4", "--set", "tolerence=1"],
            "absent.mtx: No such file": [self.folder / "absent.mtx"],
            "line 4: the value '1,5'": [self.write("comma.mtx", BANNER + "3 3 2\n1 1 1\n3 3 1,5\n")],
            "which is not square": [self.write("wide.mtx", BANNER + "2 3 1\n1 1 1\n")],
            "with only 1 entries": [self.write("vast.mtx", BANNER + "2000000000 2000000000 1\n1 1 1\n")],
            "diagonal": [
                self.write("hollow.mtx", BANNER + "3 3 4\n1 1 1\n2 2 1\n2 3 1\n3 2 1\n"),
                "--set",
                "preconditioner=amg",
            ],
            "a vector of 6 is needed": [matrix, "--rhs", self.write_array("b.mtx", [1] * 5)],
            "cannot write": [matrix, "--output", self.folder / "absent/x.mtx"],
            "would overwrite the input": [matrix, "--output", matrix],
        }

    def test_bad_input_is_one_line_that_names_the_cause(self):
        for cause, arguments in self.bad_inputs().items():
            with self.subTest(cause):
                result = cairn("solve", *arguments, "--backend", "host")
                self.assertEqual((result.returncode, result.stdout, result.stderr.count("\n")), (2, "", 1))
                self.assertIn(cause, result.stderr)

    def test_bad_input_is_the_same_on_three_ranks(self):
        for cause, arguments in self.bad_inputs().items():
            with self.subTest(cause):
                one, three = (self.report("solve", *arguments, "--backend", "host", status=2, ranks=n) for n in (1, 3))
                self.assertEqual(one.keys(), {"status", "message"})
                self.assertEqual(one, three)

    def test_bad_usage(self):
        for line in (
            "",
            "resolve",
            "solve",
            "solve lap7",
            "solve lap7:4 lap7:5",
            "solve lap7:4 --set tolerance",
            "solve lap7:4 --repeat 0",
            "solve lap7:4 --backend abacus",
            "bench lap7:4 lap7:x",
            "bench lap7:4 --variant sweeps=-1",
        ):
            with self.subTest(line):
                self.assertEqual(self.report(*line.split(), status=2)["status"], "invalid_input")

    def test_absent_device(self):
        self.assertEqual(self.report("solve", "lap7:4", "--backend", "cuda:99", status=3)["status"], "device_error")

    def test_any_file_name_stays_text(self):
        name = 'a:"b\\\n\té'
        self.write_tridiagonal(3).rename(self.folder / name)
        self.assertEqual(self.report("solve", self.folder / name)["problem"], str(self.folder / name))
        self.assertIn("x\ufffd.mtx", self.report("solve", os.fsdecode(b"x\xff.mtx"), status=2)["message"])


class Output(CommandTest):
    def text(self, *arguments):
        result = cairn(*arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_solve_shows_levels_choices_and_times(self):
        text = self.text("solve", "--set", "tolerance=1e-6", "lap7:12")
        self.assertRegex(text, r"level +rows +nonzeros.*\n +0 +1,728 +11,232")
        self.assertRegex(text, r"Settings: tolerance=1e-0?6\nSetup chose:.* krylov=cg")
        self.assertRegex(text, r"Converged in \d+ iterations.*\nSetup [\d.]+ ms \+ solve [\d.]+ ms")

    def test_repeating_changes_neither_the_answer_nor_the_peak(self):
        once, repeated = self.report("solve", "lap7:12"), self.report("solve", "lap7:12", "--repeat", 2)
        self.assertIn("cold_ms", repeated)
        for key in ("residual", "iterations", "peak_bytes"):
            self.assertEqual(once[key], repeated[key])

    def test_bench_runs_each_variant_and_goes_on_after_a_failure(self):
        variants = ["--variant", "max_iterations=1", "--variant", "tolerance=1e-3,smoother=jacobi"]
        reports = self.report("bench", *variants, "lap7:10", "spe10:1", "aniso:30", "--set", "restart=7", status=1)
        statuses = [report["status"] for report in reports]
        self.assertEqual(statuses, ["not_converged", "success", "file_error", "not_converged", "success"])
        self.assertEqual(reports[1]["variant"], variants[3])
        self.assertLessEqual(
            {"tolerance": 1e-3, "smoother": "jacobi", "restart": 7}.items(), reports[1]["options"].items()
        )

    def test_bench_shows_phases(self):
        text = self.text("bench", "lap7:12", "--phases", "--repeat", 1)
        self.assertRegex(text, r"a copy moves \d+ GB/s")
        self.assertRegex(text, r"\nlap7:12 +1,728 ")
        self.assertRegex(text, r"ms by level +0 +1 .*total +GB/s +of copy\n\w")

    def test_options_page_is_current(self):
        page = (ROOT / "docs/options.md").read_text()
        self.assertEqual(self.text("options", "--markdown"), page, "run: cairn options --markdown > docs/options.md")

    def test_options_lists_all_that_solve_reports(self):
        listed = {line.split("=")[0] for line in self.text("options").splitlines() if not line.startswith(" ")}
        self.assertEqual(listed, self.report("solve", "lap7:2")["options"].keys())

    def test_info_and_help(self):
        self.assertRegex(self.text("info"), rf"version +{self.text('--version')}built back ends +host")
        self.assertIn("elasticity", self.text("solve", "--help"))

    def test_only_one_rank_prints(self):
        self.assertRegex(cairn("info", "--backend", "host", ranks=3).stdout, r"\Aversion.*\n(.*\n){3}ranks +3\n\Z")
