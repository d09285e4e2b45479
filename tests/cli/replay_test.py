"""Sets of IJ files, and folders from cairn_solver_dump."""

import ctypes
import math
from ctypes import byref, c_double, c_int, c_int64, c_void_p
from pathlib import Path

from harness import COMMAND, DATA, CommandTest, cairn, read_array

# A dump as version 0.1.0 wrote it on two ranks. Every later version must replay it.
FORMAT_1 = {
    "settings.txt": "format=1\nversion=0.1.0\nleft_out=the wells\nkrylov=gmres\ntolerance=1e-12\n",
    "A.00000": "0 1 0 1\n0 0 2\n0 1 -1\n1 0 -1\n1 1 2\n1 2 -1\n",
    "A.00001": "2 2 2 2\n2 1 -1\n2 2 2\n",
    "b.mtx": "%%MatrixMarket matrix array real general\n3 1\n1\n1\n1\n",
}


def array(kind, values):
    return (kind * len(values))(*values)


class Program:
    """A simulation code with a singular system: a ring of springs."""

    rows = 600

    def __init__(self, settings):
        self.library = ctypes.CDLL(str(Path(COMMAND).parents[1] / "lib/libcairn.so"))
        self.context = self.create("context_create", b"host")
        n = self.rows
        springs = [(i, (i + 2) % n, 1.5 + math.sin(i)) for i in range(n)]
        entries = [entry for i, j, k in springs for entry in ((i, i, k), (j, j, k), (i, j, -k), (j, i, -k))]
        rows, columns, values = zip(*entries)
        arrays = array(c_int64, rows), array(c_int64, columns), array(c_double, values)
        self.matrix = self.create("matrix_create_coo", self.context, *map(c_int64, (n, n, len(rows))), *arrays, 0, 0)
        self.b = self.vector([math.cos(2 * math.pi * i / n) for i in range(n)])
        self.x = self.vector([math.sin(i * i) for i in range(n)])
        self.solver = self.create("solver_create", self.context)
        for name, value in settings.items():
            self.call("solver_set_option", self.solver, name.encode(), value.encode())
        self.modes = array(c_void_p, [self.vector([(i + k) % 2 for i in range(n)]) for k in range(2)])
        self.call("solver_set_null_space", self.solver, 2, self.modes)

    def call(self, name, *arguments):
        assert getattr(self.library, f"cairn_{name}")(*arguments) == 0, name

    def create(self, name, *arguments):
        handle = c_void_p()
        self.call(name, *arguments, byref(handle))
        return handle

    def vector(self, values):
        vector = self.create("vector_create", self.context, c_int64(len(values)))
        self.call("vector_set_values", vector, array(c_double, values), 0)
        return vector

    def dump_and_solve(self, folder):
        self.call("solver_dump", self.solver, self.matrix, self.b, self.x, bytes(folder))
        self.call("solver_setup", self.solver, self.matrix)
        self.call("solver_solve", self.solver, self.b, self.x)
        x = (c_double * self.rows)()
        self.call("vector_get_values", self.x, x, 0)
        return list(x)


class Replay(CommandTest):
    def solution(self, *arguments, ranks=1):
        self.report("solve", *arguments, "--backend", "host", "--output", self.folder / "out.mtx", ranks=ranks)
        return read_array(self.folder / "out.mtx")

    def check_same_bits(self, program):
        expected = program.dump_and_solve(self.folder / "dump")
        self.assertEqual(self.solution(self.folder / "dump"), expected)

    def test_options_first_guess_null_space_and_components(self):
        program = Program({"smoother": "chebyshev", "tolerance": "1e-6"})
        components = array(c_int, [i % 2 for i in range(program.rows)])
        program.call("solver_set_components", program.solver, c_int64(program.rows), components, 0)
        self.check_same_bits(program)

    def test_near_null_space(self):
        program = Program({"unknowns_per_node": "2"})
        program.call("solver_set_near_null_space", program.solver, 2, program.modes)
        self.check_same_bits(program)

    def test_coordinates(self):
        program = Program({"unknowns_per_node": "2", "tolerance": "1e-4"})
        places = [value for node in range(program.rows // 2) for value in (math.cos(node), math.sin(node))]
        program.call("solver_set_coordinates", program.solver, 2, c_int64(len(places) // 2), array(c_double, places), 0)
        self.check_same_bits(program)

    def write_dump(self, **changed):
        for name, text in FORMAT_1.items():
            self.write(name, changed.get(name.split(".")[0], text))

    def test_format_1_replays_on_any_number_of_ranks(self):
        self.write_dump()
        for ranks in (1, 2, 3):
            self.assertLess(math.dist(self.solution(self.folder, ranks=ranks), [1.5, 2, 1.5]), 1e-10)
        self.assertIn("the dump lacks the wells", cairn("solve", self.folder).stderr)

    def test_the_command_line_goes_before_the_dump(self):
        self.write_dump(settings="\ufeff# edited\r\nformat = 1\r\n\r\nkrylov = gmres\r\nrestart=7 # was 30\r\n")
        options = self.report("solve", self.folder, "--set", "krylov=cg")["options"]
        self.assertEqual((options["krylov"], options["restart"]), ("cg", 7))
        x = self.solution(self.folder, "--rhs", self.write_array("other.mtx", [1, 0, 1]))
        self.assertLess(math.dist(x, [1, 1, 1]), 1e-7)

    def test_broken_dumps_and_overwriting_are_refused(self):
        for cause, settings in {
            "line 1: the format is '2'": "format=2\n",
            "line 2: expected NAME=VALUE": "format=1\ntolerance 1e-3\n",
            "without a line 'format=1'": "tolerance=1e-3\n",
        }.items():
            self.write_dump(settings=settings)
            self.assertIn(cause, self.report("solve", self.folder, status=2)["message"])
        self.write_dump()
        for name in FORMAT_1:
            refusal = self.report("solve", self.folder, "--output", self.folder / name, status=2)
            self.assertIn("would overwrite the input", refusal["message"])

    def test_public_ij_system(self):
        beam = DATA / "ij/beam_hex_dof459_np2"
        if not beam.exists():
            self.skipTest(f"{beam} is absent")
        lines = [line.split() for part in sorted(beam.glob("A.IJ.*")) for line in part.read_text().splitlines()[1:]]
        b = [
            float(line.split()[1]) for part in sorted(beam.glob("b.IJ.*")) for line in part.read_text().splitlines()[1:]
        ]
        for ranks in (1, 3):
            x, y = self.solution(beam / "A.IJ", "--rhs", beam / "b.IJ", ranks=ranks), [0.0] * len(b)
            for row, column, value in lines:
                y[int(row)] += float(value) * x[int(column)]
            self.assertLessEqual(math.dist(y, b), 1e-8 * math.hypot(*b))
