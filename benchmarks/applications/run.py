"""Makes the application suite and times Cairn on it, beside tuned hypre.

    python run.py CAIRN FOLDER [NAME...] [--scale 0.1] [--hypre CAIRN_HYPRE_BENCH] [-- FLAGS OF CAIRN SOLVE]

Systems that FOLDER lacks are made first, which takes up to a minute each and 6 GB in all. hypre's times are those of
../hypre/applications.tsv, from an H100, unless --hypre names the driver, which then runs that table's settings here.
"""

import argparse
import csv
import json
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
SIZES = {
    "poisson": 3_000_000,
    "poisson_p2": 2_000_000,
    "hierarchical_p2": 1_500_000,
    "jumps": 2_000_000,
    "boundary_layer": 4_000_000,
    "stretched_hex": 2_000_000,
    "sipg": 2_000_000,
    "supg": 1_000_000,
    "elasticity": 1_500_000,
    "rubber": 800_000,
    "plate": 300_000,
    "power_law": 500_000,
}


def made(folder: Path, name: str, size: int) -> Path:
    system = folder / f"{name}_{size}.petsc"
    if not system.exists():
        subprocess.run(
            [sys.executable, HERE / "make.py", name, str(size), system.with_suffix(""), "--petsc"],
            check=True,
            stdout=sys.stderr,
        )
    return system


def output_of(command: list[str | Path]) -> Any:
    return json.loads(subprocess.run(command, check=False, stdout=subprocess.PIPE).stdout)


def time_cairn(cairn: str, system: Path, flags: list[str]) -> Any:
    coordinates = system.with_name(f"{system.stem}_coords.mtx")
    hints = ["--coordinates", str(coordinates)] if coordinates.exists() else []
    return output_of([cairn, "solve", system, *hints, "--repeat", "3", "--json", *flags])


def tuned_hypre() -> dict[str, dict[str, str]]:
    with (HERE.parent / "hypre" / "applications.tsv").open(newline="") as file:
        return {row["problem"]: row for row in csv.DictReader(file, delimiter="\t") if row["kind"] == "tuned"}


def hypre_ms(tuned: dict[str, str] | None, system: Path, driver: str | None) -> float | None:
    if tuned is None:
        return None
    if driver is None:
        return float(tuned["total_ms"]) if system.stem == f"{tuned['problem']}_{tuned['size']}" else None
    result = output_of([driver, system, tuned["settings"]])
    return float(result["setup_ms"] + result["solve_ms"]) if result["converged"] else None


def main() -> int:
    own, flags = sys.argv[1:], []
    if "--" in own:
        own, flags = own[: own.index("--")], own[own.index("--") + 1 :]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cairn")
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--scale", type=float, default=1, help="a factor on every size")
    parser.add_argument("--hypre")
    arguments = parser.parse_args(own)
    if unknown := set(arguments.names) - set(SIZES):
        parser.error(f"the suite has no {', '.join(sorted(unknown))}; it has {', '.join(SIZES)}")
    arguments.folder.mkdir(parents=True, exist_ok=True)

    tuned, speed_ups, failures = tuned_hypre(), [], 0
    print("| Problem | Rows | Setup | Solve | Iterations | hypre, tuned | Speed-up |\n" + "|---" * 7 + "|")
    for name in arguments.names or SIZES:
        system = made(arguments.folder, name, round(SIZES[name] * arguments.scale))
        run = time_cairn(arguments.cairn, system, flags)
        if run["status"] != "success":
            failures += 1
            print(f"| {name} | {run['message']} |")
            continue
        beside = " | "
        if (peer := hypre_ms(tuned.get(name), system, arguments.hypre)) is not None:
            speed_ups.append(peer / (run["setup_ms"] + run["solve_ms"]))
            beside = f"{peer:.0f} | {speed_ups[-1]:.1f}"
        times = f"{run['setup_ms']:.1f} | {run['solve_ms']:.1f}"
        print(f"| {name} | {run['rows']:,} | {times} | {run['iterations']} | {beside} |", flush=True)
    if speed_ups:
        print(f"| Geometric mean of {len(speed_ups)} | | | | | | {statistics.geometric_mean(speed_ups):.2f} |")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
