import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cairn
import numpy as np
import pytest
from problems import SLOW, chain, laplacian, random, residual


def test_threads_that_share_a_hierarchy_get_their_own_answers():
    A = laplacian(48)
    M, sides = cairn.AMG(A), list(random(24, A.shape[0]))

    def work(b):
        solution = M.solve(b)
        return np.hstack([solution.x, solution.residual, M @ b])

    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(list(pool.map(work, sides)), list(map(work, sides)))


def test_another_thread_sees_out_change_during_a_solve_and_stops_it_with_ctrl_c():
    def interrupt_once_x_moves():
        deadline = time.monotonic() + 60
        while not x.any() and time.monotonic() < deadline:
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    A, b, x = chain(100_000), random(100_000), np.zeros(100_000)
    M = cairn.AMG(A, backend="host", **SLOW)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    with ThreadPoolExecutor(1) as pool, pytest.raises(KeyboardInterrupt):
        pool.submit(interrupt_once_x_moves)
        M.solve(b, out=x)
    assert x.any()
    assert residual(A, x, b) > 1e-3  # far from the end
    assert M.solve(0 * b).residual == 0


DAEMONS = """
import threading, time
import cairn
from problems import SLOW, chain, random

def keep_solving(rows):
    M, b = cairn.AMG(chain(rows), **SLOW), random(rows)
    while True:
        M.solve(b)

class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.5)

for rows in (1000, 100_000):  # one call ends during the exit, and one goes on
    threading.Thread(target=keep_solving, args=[rows], daemon=True).start()
cairn.slow_exit = SlowExit()
time.sleep(0.5)
"""


def test_python_exits_cleanly_while_daemon_threads_solve():
    run = subprocess.run([sys.executable, "-c", DAEMONS], cwd=Path(__file__).parent, capture_output=True, timeout=120)
    assert (run.returncode, run.stderr) == (0, b"")


def run_python(script, **variables):
    environment = {name: value for name, value in os.environ.items() if name != "OMP_NUM_THREADS"} | variables
    command = [sys.executable, "-c", "import os, cairn, numpy as np\nfrom problems import laplacian\n" + script]
    return subprocess.run(command, env=environment, cwd=Path(__file__).parent, timeout=120, check=False).returncode


def test_a_forked_child_solves_after_its_parent_has_run_threads():
    script = """
solve = lambda: cairn.solve(laplacian(200), np.ones(40000), backend="host").iterations
iterations = solve()
if os.fork() == 0:
    os._exit(solve() != iterations)
exit(os.wait()[1] != 0)
"""
    assert run_python(script, OMP_NUM_THREADS="2") == 0


def test_ranks_on_one_machine_share_its_cores_unless_told_otherwise():
    script = """
threads = lambda: len(os.listdir("/proc/self/task"))
before = threads()
cairn.solve(laplacian(200), np.ones(40000), backend="host")
exit(10 + threads() - before)
"""
    crowded = {"OMPI_COMM_WORLD_LOCAL_SIZE": str(os.cpu_count())}
    assert run_python(script, **crowded) == 10
    assert run_python(script, OMP_NUM_THREADS="3", **crowded) == 12
