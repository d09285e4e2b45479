"""`cairn run`, LD_PRELOAD and relinking: run_test.py BUILD_FOLDER MPIEXEC HYPRE_HEADERS."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

BUILD, MPIEXEC, HEADERS = Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3])
CAIRN, PROGRAM, RELINKED = (BUILD / "bin" / name for name in ("cairn", "run_program", "run_program_relinked"))
ONCE = "--gtest_filter=Program.SolvesOnce"


class Run(unittest.TestCase):
    def start(self, *command, ranks=1, status=0, **variables):
        launcher = [MPIEXEC, "-n", str(ranks)] if ranks > 1 else []
        done = subprocess.run(
            [*launcher, *map(str, command)], env=os.environ | variables, capture_output=True, text=True, check=False
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def report(self, done):
        lines = re.findall(r"^cairn: took over (\d+) of (\d+) BoomerAMG setups(?:: (.*))?$", done.stderr, re.MULTILINE)
        self.assertEqual(len(lines), 1, done.stderr)
        return int(lines[0][0]), int(lines[0][1]), lines[0][2]

    def iterations(self, *settings):
        done = self.start(CAIRN, "run", *(f"--set={setting}" for setting in settings), PROGRAM, ONCE)
        self.assertEqual(self.report(done), (1, 1, ""))
        return int(re.search(r"(\d+) iterations", done.stdout)[1])

    def expect_all_taken(self, done):
        taken, setups, reason = self.report(done)
        self.assertEqual((taken, reason), (setups, ""))
        self.assertGreater(setups, 15)

    def expect_none_taken(self, done, cause):
        taken, _, reason = self.report(done)
        self.assertEqual(taken, 0)
        self.assertIn(cause, reason)

    def test_the_program_holds_for_hypre_itself(self):
        self.assertNotIn("cairn", self.start(PROGRAM, ranks=3).stderr)

    def test_takes_over_every_setup(self):
        for ranks in (1, 3):
            self.expect_all_taken(self.start(CAIRN, "run", PROGRAM, "--gtest_filter=Taken*", ranks=ranks))

    def test_takes_a_whole_ams_where_it_is_one_cycle(self):
        for test, setups in (("AWholeAms", 1), ("WithinAnAmsOfTwoCycles", 2)):
            done = self.start(CAIRN, "run", PROGRAM, f"--gtest_filter=*.{test}", ranks=3)
            self.assertEqual(self.report(done), (setups, setups, ""))

    def test_leaves_to_hypre_what_it_cannot_do(self):
        for test, cause in (("AmgDd", "AMG-DD reads"), ("VectorsOfSeveralComponents", "several components")):
            self.expect_none_taken(self.start(CAIRN, "run", PROGRAM, f"--gtest_filter=Left.{test}", ranks=3), cause)
        self.expect_none_taken(self.start(CAIRN, "run", "--set", "memory_limit=1000", PROGRAM, ONCE), "memory_limit")

    def test_a_solve_that_fails_goes_to_hypre(self):
        weak = ("--set", "krylov=none", "--set", "fallback=off", "--set", "max_levels=1")
        self.expect_none_taken(self.start(CAIRN, "run", *weak, PROGRAM, ONCE), "above the tolerance")

    def test_settings(self):
        own = self.iterations()
        self.assertLess(self.iterations("sweeps=4"), own)
        self.assertLess(self.iterations("hypre_settings=follow"), own)  # Gauss-Seidel, by hypre's default
        self.assertEqual(self.iterations("hypre_settings=follow", "max_coarse_rows=2000", "preconditioner=ldlt"), 1)

    def test_refuses_bad_arguments_before_the_program_starts(self):
        for arguments, cause in (
            (("--set", "smother=ilu", "echo"), "smoother"),
            (("--set", "tolerance=0.1", "echo"), "the program's own"),
            (("--set", "hypre_settings=yes", "echo"), "'ignore' or 'follow'"),
            (("--set", "sweeps", "echo"), "NAME=VALUE"),
            (("--json", "echo"), "not '--json'"),
            ((), "expected a program"),
            (("./no such program",), "cannot run ./no such program"),
        ):
            done = self.start(CAIRN, "run", *arguments, status=2)
            self.assertIn(cause, done.stderr)
            self.assertEqual(done.stdout, "")

    def test_passes_on_the_arguments_and_the_exit_status(self):
        echo = "import sys; print(sys.argv[1:]); sys.exit(7)"
        done = self.start(CAIRN, "run", sys.executable, "-c", echo, "--set", "a b", "--help", status=7)
        self.assertEqual(done.stdout, "['--set', 'a b', '--help']\n")
        self.assertEqual(self.report(done)[:2], (0, 0))
        self.expect_none_taken(done, "no call that could be seen")

    def test_one_line_comes_from_a_script_or_from_within_mpiexec(self):
        script = "import subprocess, sys; subprocess.run(sys.argv[1:], check=True)"
        for launcher in ((sys.executable, "-c", script), (MPIEXEC, "-n", 2)):
            self.assertEqual(self.report(self.start(CAIRN, "run", *launcher, PROGRAM, ONCE)), (1, 1, ""))

    def test_preloading(self):
        front = str(BUILD / "lib" / "libcairn_run.so")
        self.assertEqual(self.report(self.start(PROGRAM, ONCE, LD_PRELOAD=front, CAIRN_OPTIONS="sweeps=2")), (1, 1, ""))
        self.expect_none_taken(self.start(PROGRAM, ONCE, LD_PRELOAD=front, CAIRN_OPTIONS="sweeps=0"), "sweeps")

    def test_another_hypre_or_mpi_that_python_has_loaded(self):
        config = (HEADERS / "HYPRE_config.h").read_text()
        release = re.search(r"define HYPRE_RELEASE_NUMBER +(\d+)", config)[1]
        is_plain = not re.search(r"^#define HYPRE_(BIGINT|USING_GPU)\b", config, re.MULTILINE)
        call = f"import ctypes; exit(ctypes.CDLL({str(BUILD / 'lib' / 'libmock_hypre.so')!r}).HYPRE_BoomerAMGSetup())"
        for claimed, cause in (("21101", "has hypre 2.11.1, but"), (release, "MPI is" if is_plain else "has hypre")):
            done = self.start(CAIRN, "run", sys.executable, "-c", call, RELEASE=claimed)
            self.assertEqual(done.stdout, "the mock's own setup\n")
            self.expect_none_taken(done, cause)

    @unittest.skipUnless(RELINKED.exists(), "there is no static hypre")
    def test_relinking(self):
        self.expect_all_taken(self.start(RELINKED, "--gtest_filter=Taken*", ranks=3))
        self.expect_none_taken(self.start(RELINKED, "--gtest_filter=Left.AmgDd"), "AMG-DD reads")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[4:])
