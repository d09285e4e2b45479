"""PETSc's binary format, and the files that describe a system."""

import math
import struct

from harness import CommandTest, read_array

N = 12
B = [float(i % 5) for i in range(N)]


def pack(integers, values, width="i"):
    return struct.pack(f">{len(integers)}{width}{len(values)}d", *integers, *values)


def matrix(rows, width="i"):
    entries = [entry for row in rows for entry in row]
    head = [1211216, len(rows), len(rows), len(entries), *map(len, rows)]
    return pack(head + [column for column, _ in entries], [value for _, value in entries], width)


def vector(values, width="i"):
    return pack([1211214, len(values)], values, width)


def chain(diagonal=3.0, lower=-2.0):
    return [[(j, v) for j, v in ((i - 1, lower), (i, diagonal), (i + 1, -1.0)) if 0 <= j < N] for i in range(N)]


class Petsc(CommandTest):
    ranks = 1

    def save(self, name, data):
        (self.folder / name).write_bytes(data)
        return self.folder / name

    def solve(self, *arguments, status=0):
        output = ["--output", self.folder / "x.mtx"]
        return self.report("solve", *arguments, *output, "--backend", "host", status=status, ranks=self.ranks)

    def check(self, rows, b):
        x = read_array(self.folder / "x.mtx")
        self.assertLess(math.dist([sum(v * x[j] for j, v in row) for row in rows], b), 1e-8 * math.hypot(*b))
        return x

    def test_b_follows_a(self):
        for width in "iq":
            path = self.save("system", matrix(chain(), width) + vector(B, width) + vector([9.0] * N, width))
            self.solve(path)
            self.check(chain(), B)
        self.assertLess(self.report("bench", path, ranks=self.ranks)[0]["checked_residual"], 1e-8)

    def test_a_given_b_goes_first(self):
        self.solve(self.save("system", matrix(chain()) + vector(B)), "--rhs", self.save("b", vector(B[::-1])))
        self.check(chain(), B[::-1])

    def test_one_of_two_systems_is_chosen_by_its_place(self):
        path = self.save("two", matrix(chain()) + vector(B) + matrix(chain(5.0)) + vector(B[::-1]))
        self.assertIn(f"as in {path}:1 or :3", self.solve(path, status=2)["message"])
        self.solve(f"{path}:3")
        self.check(chain(5.0), B[::-1])

    def test_block_size_comes_from_the_info_file_or_the_coordinates(self):
        path = self.save("system", matrix(chain(lower=-1.0)))
        self.write("system.info", "-matload_block_size 3\n")
        self.assertEqual(self.solve(path)["options"]["unknowns_per_node"], 3)
        coordinates = self.save("xy", vector([0.0, 1, 2, 0, 1, 2]) + vector([0.0, 0, 0, 1, 1, 1]))
        self.assertEqual(self.solve(path, "--coordinates", coordinates)["options"]["unknowns_per_node"], 2)

    def test_damage_is_refused(self):
        whole = matrix(chain()) + vector(B)
        for cause, data in {
            "cut off": whole[:-3],
            "not real doubles": matrix(chain()) + bytes(8 * (3 * N - 2)),
            "no sparse matrix": vector(B),
            "a vector of 12 is needed": matrix(chain()) + vector(B[1:]),
            "not finite in row 2": matrix(chain()) + vector([0, math.nan, *B[2:]]),
            "its header says": whole[:16] + struct.pack(">i", 1) + whole[20:],
        }.items():
            with self.subTest(cause):
                self.assertIn(cause, self.solve(self.save("bad", data), status=2)["message"])

    def test_true_null_space_stays_out_of_x(self):
        rows = [[(i, 2.0), ((i - 1) % N, -1.0), ((i + 1) % N, -1.0)] for i in range(N)]
        b = [value - sum(B) / N for value in B]
        path = self.save("ring", matrix(rows) + vector(b))
        self.solve(path, "--true-nullspace", self.write_array("ones.mtx", [1] * N))
        self.assertAlmostEqual(sum(self.check(rows, b)), 0, places=10)
        self.solve(path, "--true-nullspace", self.write_array("wrong.mtx", B), status=2)

    def test_components_reach_the_solver(self):
        path = self.save("system", matrix(chain()) + vector(B))
        self.solve(path, "--components", self.write_array("kinds.mtx", [0] * 6 + [1] * 6))
        self.check(chain(), B)
        refused = self.solve(path, "--components", self.write_array("kinds.mtx", [64] * N), status=2)
        self.assertIn("63", refused["message"])


class PetscOnRanks(Petsc):
    ranks = 3
