"""PRC on large graphs. Where memory is measured, a new process builds the graph and fits it."""

from itertools import chain
from unittest.mock import patch

from sklearn.metrics import adjusted_rand_score

import explorer as ex
from explorer.core.clustering.prc import splitter as splitting
from tests.benchmarks import thin_data as data
from tests.benchmarks.harness import cpu_time, header, peak_memory, peak_of, row
from tests.benchmarks.thin_speed import prc


def measure(method, shape, n):
    """(CPU seconds, ARI, edges, MB held before the graph was built)."""
    method(ex.datasets.two_moons(500, noise=0.2))  # loads the libraries and the compiled kernels
    idle = peak_of()
    net = data.moons(n, 0.09, 0) if shape == "two moons" else data.blobs([n // 6] * 6, 0)
    seconds, labels = cpu_time(lambda: method(net))
    return seconds, adjusted_rand_score(net.labels, labels), net.n_edges, idle


def against_spectral():
    header("100,000 points", "method", "time", "ARI", "peak memory")
    for shape in "two moons", "six blobs":
        peak, (time, score, *_) = peak_memory(measure, prc, shape, 100_000)
        its_peak, (its_time, its_score, *_) = peak_memory(measure, data.spectral, shape, 100_000)
        row(shape, "PRC", f"{time:.2f} s", f"{score:.4f}", f"{peak:,.0f} MB")
        row(shape, "spectral", f"{its_time:.2f} s", f"{its_score:.4f}", f"{its_peak:,.0f} MB")


def growth():
    header("two moons", "edges", "time", "ARI", "peak memory", "above idle, for each edge")
    for n in 10**4, 10**5, 10**6:
        peak, (time, score, edges, idle) = peak_memory(measure, prc, "two moons", n)
        per_edge = (peak - idle) * 2**20 / edges
        memory = f"{peak:,.0f} MB", f"{per_edge:.0f} bytes"
        row(f"{n:,}", f"{edges:,}", f"{time:.2f} s", f"{score:.4f}", *memory)


def without_geometry():
    """Where every node has far-flung neighbours, no start is near the end, and shifts grow fast."""
    prc(ex.datasets.two_moons(500, noise=0.2))
    header("degree 16, mixing 0.2", "nodes", "time", "ARI")
    for name, make, sizes in (
        ("two planted blocks", lambda n: data.planted([n // 2] * 2, 16, 0.2, 0), (5, 10, 20, 100)),
        ("two power-law blocks", lambda n: data.power_law(n, 2, 16, 0.2, 0), (20, 100)),
        ("six power-law blocks", lambda n: data.power_law(n, 6, 16, 0.2, 0), (100,)),
    ):
        for net in (make(1000 * thousands) for thousands in sizes):
            time, labels = cpu_time(lambda net=net: prc(net))
            score = adjusted_rand_score(net.labels, labels)
            row(name, f"{net.n_nodes:,}", f"{time:.1f} s", f"{score:.3f}")


def cost_of_the_limit():
    """The default beside itself with no limit on shifting, on graphs just past the limit's size."""
    header("graph", "ARI", "with no limit", "`mend=False`", "with no limit")
    for name, net in {
        "2 blocks, degree 12, mixing 0.28": data.planted([3000] * 2, 12, 0.28, 100),
        "5 blocks, degree 16, mixing 0.45": data.planted([1200] * 5, 16, 0.45, 100),
        "blocks of 5,600 and 400, degree 14, mixing 0.25": data.planted([5600, 400], 14, 0.25, 100),
        "6 power-law blocks, degree 16, mixing 0.3": data.power_law(6000, 6, 16, 0.3, 100),
        "four 10-D clouds": data.blobs([2500, 2000, 1200, 300], 100, 10, 4.5),
    }.items():
        model = ex.PinchRatioClustering(data.n_classes(net), affinity="precomputed")
        scores = []
        for effort in splitting._MAX_EFFORT, None:
            with patch.object(splitting, "_MAX_EFFORT", effort):
                tree = model.fit(net).hierarchy_
            both = model.labels_, tree.labels(tree.chosen())
            scores.append([f"{adjusted_rand_score(net.labels, each):.3f}" for each in both])
        row(name, *chain(*zip(*scores, strict=True)))


if __name__ == "__main__":
    against_spectral()
    growth()
    without_geometry()
    cost_of_the_limit()
