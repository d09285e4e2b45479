"""Draws the suite's times beside hypre's: plot.py BENCH.json PEERS.tsv CARD OUT.svg.

BENCH.json is the output of `cairn bench --json`. PEERS.tsv has the columns card, problem, kind, setup_ms and solve_ms,
and its rows of the kind "tuned" are drawn.
"""

import argparse
import csv
import json
from pathlib import Path

import matplotlib.pyplot as plt

Times = dict[str, tuple[float, float]]


def read_bench(path: Path) -> Times:
    return {run["problem"]: (run["setup_ms"], run["solve_ms"]) for run in json.loads(path.read_text())}


def read_peer(path: Path, card: str) -> Times:
    with path.open(newline="") as file:
        return {
            row["problem"]: (float(row["setup_ms"]), float(row["solve_ms"]))
            for row in csv.DictReader(file, delimiter="\t")
            if row["card"] == card and row["kind"] == "tuned"
        }


def draw(cairn: Times, hypre: Times, card: str, output: Path) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "cairn"})
    problems = [problem for problem in cairn if problem in hypre]
    figure, axes = plt.subplots(figsize=(8, 5), layout="constrained")
    sides = (("Cairn, defaults", cairn, -0.2, "#1f5fa8", "#8db8e6"), ("hypre, tuned", hypre, 0.2, "#666", "#ccc"))
    for name, times, offset, setup_colour, solve_colour in sides:
        places = [place + offset for place in range(len(problems))]
        setups, solves = zip(*(times[problem] for problem in problems), strict=True)
        axes.barh(places, setups, 0.38, color=setup_colour, label=f"{name}: setup")
        bars = axes.barh(places, solves, 0.38, left=setups, color=solve_colour, label=f"{name}: solve")
        axes.bar_label(bars, fmt="%.3g", padding=3, fontsize=8)
    axes.set_yticks(range(len(problems)), problems)
    axes.invert_yaxis()
    axes.set_xlabel(f"milliseconds on an {card}")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, loc="lower right")
    figure.savefig(output, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path)
    parser.add_argument("peers", type=Path)
    parser.add_argument("card")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    draw(read_bench(arguments.bench), read_peer(arguments.peers, arguments.card), arguments.card, arguments.output)


if __name__ == "__main__":
    main()
