"""Measures how Cairn scales over MPI ranks on the host, and prints tables in Markdown.

times       strong and weak scaling beside hypre; fails unless Cairn is faster in every row
iterations  iterations of fixed problems on each number of ranks
counts      memory and messages with a fixed box of grid points a rank; ranks may outnumber cores

The hypre driver is run as `DRIVER KIND:N SETTINGS...`, with REPEATS in its environment. It solves that built-in
problem, dealt in equal slices, once for each list of settings (as CoarsenType=8,RelaxType=18 for BoomerAMG's setters),
and prints a line with `total_ms T` and `iterations N` for each. The fastest counts.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Report = dict[str, Any]

# hypre's defaults, and PMIS with extended+i and l1-Jacobi.
HYPRE_SETTINGS = ["", "CoarsenType=8,InterpType=6,PMaxElmts=4,RelaxType=18,KeepTranspose=1"]


@dataclass
class Launcher:
    mpiexec: list[str]
    cairn: Path

    def run(self, ranks: int, *command: object, **variables: object) -> subprocess.CompletedProcess[str]:
        settings = [f"{name}={value}" for name, value in {"OMP_NUM_THREADS": 1, **variables}.items()]
        words = [*self.mpiexec, "-n", str(ranks), "env", *settings, *map(str, command)]
        result = subprocess.run(words, capture_output=True, text=True, check=False)
        if result.returncode != 0:
            sys.exit(f"{shlex.join(words)} failed:\n{result.stdout}{result.stderr}")
        return result

    def bench(self, ranks: int, problems: list[str], repeat: int) -> list[Report]:
        result = self.run(ranks, self.cairn, "bench", *problems, "--repeat", repeat, "--backend", "host", "--json")
        return list(json.loads(result.stdout))

    def counted_solve(self, ranks: int, problem: str, counter: Path, *flags: str) -> Report:
        command = [self.cairn, "solve", problem, "--backend", "host", "--json", *flags]
        result = self.run(ranks, *command, LD_PRELOAD=counter.absolute())
        counts = {name: int(value) for name, value in re.findall(r"^(mpi_\w+) (\d+)$", result.stderr, re.MULTILINE)}
        return {**json.loads(result.stdout), **counts}


def print_row(cells: Iterable[object]) -> None:
    print("|", " | ".join(f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells), "|", flush=True)


def print_head(*names: object) -> None:
    print()
    print_row(names)
    print("|" + "---|" * len(names))


def time_hypre(launcher: Launcher, driver: Path, ranks: int, problem: str, repeat: int) -> tuple[float, int]:
    output = launcher.run(ranks, driver.absolute(), problem, *HYPRE_SETTINGS, REPEATS=repeat).stdout
    runs = re.findall(r"total_ms (\S+) .*iterations (\d+)", output)
    if len(runs) != len(HYPRE_SETTINGS):
        sys.exit(f"{driver} did not print total_ms and iterations for each list of settings:\n{output}")
    return min((float(time), int(iterations)) for time, iterations in runs)


def grown(problem: str, ranks: int) -> str:
    kind, side = problem.split(":")
    return f"{kind}:{round(int(side) * ranks ** (1 / 2 if kind == 'aniso' else 1 / 3))}"


def times(launcher: Launcher, arguments: argparse.Namespace) -> None:
    series = [("strong", problem) for problem in arguments.strong] + [("weak", problem) for problem in arguments.weak]
    print_head(
        "Scaling", "Problem", "Ranks", "Setup", "Solve", "Total", "Iterations", "hypre", "Iterations", "Speed-up"
    )
    slower = []
    for scaling, first_problem in series:
        for ranks in arguments.ranks:
            problem = grown(first_problem, ranks) if scaling == "weak" else first_problem
            (report,) = launcher.bench(ranks, [problem], arguments.repeat)
            setup, solve = report["setup_ms"], report["solve_ms"]
            hypre, hypre_iterations = time_hypre(launcher, arguments.hypre, ranks, problem, arguments.repeat)
            ours = [round(setup), round(solve), round(setup + solve), report["iterations"]]
            theirs = [round(hypre), hypre_iterations]
            print_row([scaling, f"`{problem}`", ranks, *ours, *theirs, f"{hypre / (setup + solve):.2f}"])
            if hypre <= setup + solve:
                slower.append(f"{problem} on {ranks} ranks")
    if slower:
        sys.exit("Cairn is not faster for " + ", ".join(slower))


def iterations(launcher: Launcher, arguments: argparse.Namespace) -> None:
    print_head("Ranks", *(f"`{problem}`" for problem in arguments.problems))
    for ranks in arguments.ranks:
        print_row([ranks, *(report["iterations"] for report in launcher.bench(ranks, arguments.problems, 1))])


def counts(launcher: Launcher, arguments: argparse.Namespace) -> None:
    counter = arguments.counter or launcher.cairn.parents[1] / "lib/libcairn_mpi_counter.so"
    if not counter.exists():
        sys.exit(f"{counter} does not exist; build it, or pass --counter")
    kind, box = arguments.box.split(":")
    cycle = ["Neighbours", "Messages a cycle", "kB a cycle"]
    print_head(
        "Ranks", "Levels", "Iterations", "Peak MB", "Resident MB", *cycle, "Messages in all", "Collectives in all"
    )
    for across in range(1, arguments.across + 1):
        report = launcher.counted_solve(across**3, f"{kind}:{across * int(box)}:{box}", counter)
        levels = report["levels"]
        solve = [report["ranks"], len(levels), report["iterations"]]
        memory = [f"{report['peak_bytes'] / 1e6:.1f}", report["mpi_resident_kb"] // 1000]
        traffic = [max(level["neighbours"] for level in levels), report["messages"], report["message_bytes"] // 1000]
        print_row([*solve, *memory, *traffic, report["mpi_messages"], report["mpi_collectives"]])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--cairn", type=Path, default=Path("build/host/bin/cairn"), help="the command")
    parser.add_argument("--mpiexec", default=os.environ.get("CAIRN_MPIEXEC", "mpiexec"), help="with its flags")
    tables = parser.add_subparsers(required=True)

    table = tables.add_parser("times")
    table.add_argument("hypre", type=Path, help="the driver")
    table.add_argument("--strong", nargs="*", default=["reservoir:80"], metavar="PROBLEM")
    table.add_argument("--weak", nargs="*", default=["lap7:64"], metavar="PROBLEM", help="at the size for one rank")
    table.add_argument("--ranks", nargs="+", type=int, default=[1, 2, 4, 8, 16])
    table.add_argument("--repeat", type=int, default=3)
    table.set_defaults(measure=times)

    table = tables.add_parser("iterations")
    table.add_argument("problems", nargs="*", default=["reservoir:64", "tet:64", "convection:64"])
    table.add_argument("--ranks", nargs="+", type=int, default=[1, 2, 5, 8, 16])
    table.set_defaults(measure=iterations)

    table = tables.add_parser("counts")
    table.add_argument("box", nargs="?", default="lap7:32", help="the problem at the size for one rank")
    table.add_argument("--across", type=int, default=4, help="the most boxes along a side")
    table.add_argument("--counter", type=Path, help="libcairn_mpi_counter.so, if it is not in the command's build")
    table.set_defaults(measure=counts)

    arguments = parser.parse_args()
    arguments.measure(Launcher(shlex.split(arguments.mpiexec), arguments.cairn.absolute()), arguments)


if __name__ == "__main__":
    main()
