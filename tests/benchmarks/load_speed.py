"""ex.load against pandas.read_csv on clean edge lists: python -m tests.benchmarks.load_speed"""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

import explorer as ex
from tests.benchmarks.harness import cpu_time, header, peak_memory, peak_of, row, verdict

KINDS = ["numbers", "numbers, weights", "names", "names, weights"]


def write_edges(path, n_edges, kind):
    """Random pairs, in random order, among a tenth as many nodes."""
    rng = np.random.default_rng(0)
    ends = rng.integers(n_edges // 10, size=(n_edges, 2))
    if kind.startswith("names"):
        ends = np.array([f"user {node}" for node in range(n_edges // 10)], dtype=object)[ends]
    frame = pd.DataFrame(ends, columns=["source", "target"])
    if kind.endswith("weights"):
        frame["weight"] = rng.uniform(0.1, 10, n_edges).round(4)
    frame.to_csv(path, index=False)


def memory_of_load(path):
    """MB that the load adds to the peak, once the libraries are imported."""
    ex.load(pd.DataFrame({"source": [1], "target": [2]}))
    before = peak_of()
    ex.load(path)
    return peak_of() - before


def times(path, repeat):
    """The least time of each reader. They take turns, so that a busy spell slows both."""
    turns = [
        (cpu_time(lambda: pd.read_csv(path))[0], cpu_time(lambda: ex.load(path))[0])
        for _ in range(repeat)
    ]
    return np.min(turns, axis=0)


def main():
    header("columns", "edges", "read_csv", "ex.load", "ratio", "≤ 3×", "memory")
    with tempfile.TemporaryDirectory() as folder:
        for kind in KINDS:
            for n_edges, repeat in [(10**5, 15), (10**6, 5)]:
                write_edges(path := Path(folder) / "edges.csv", n_edges, kind)
                theirs, ours = times(path, repeat)
                row(
                    kind,
                    f"{n_edges:,}",
                    f"{1000 * theirs:.0f} ms",
                    f"{1000 * ours:.0f} ms",
                    f"{ours / theirs:.1f}×",
                    verdict(ours <= 3 * theirs),
                    f"{peak_memory(memory_of_load, path)[1]:.0f} MB",
                )


if __name__ == "__main__":
    main()
