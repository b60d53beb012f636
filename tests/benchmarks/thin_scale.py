"""PRC on large neighbour graphs. Each fit runs in a new process, which also builds its graph."""

from sklearn.metrics import adjusted_rand_score

import explorer as ex
from tests.benchmarks import thin_data as data
from tests.benchmarks.harness import cpu_time, header, peak_memory, peak_of, row, verdict
from tests.benchmarks.thin_speed import prc


def measure(method, shape, n):
    """(CPU seconds, ARI, edges, MB held before the graph was built)."""
    method(ex.datasets.two_moons(500, noise=0.2))  # loads the libraries and the compiled kernels
    idle = peak_of()
    net = data.moons(n, 0.09, 0) if shape == "two moons" else data.blobs([n // 6] * 6, 0)
    seconds, labels = cpu_time(lambda: method(net))
    return seconds, adjusted_rand_score(net.labels, labels), net.n_edges, idle


def against_spectral():
    header("100,000 points", "method", "time", "ARI", "peak memory", "verdict")
    for shape in "two moons", "six blobs":
        peak, (time, score, *_) = peak_memory(measure, prc, shape, 100_000)
        its_peak, (its_time, its_score, *_) = peak_memory(measure, data.spectral, shape, 100_000)
        checks = {"time": time < its_time, "ARI": score >= its_score, "under 1 GB": peak < 1024}
        verdicts = ", ".join(f"{name}: {verdict(met)}" for name, met in checks.items())
        row(shape, "PRC", f"{time:.2f} s", f"{score:.4f}", f"{peak:,.0f} MB", verdicts)
        row(shape, "spectral", f"{its_time:.2f} s", f"{its_score:.4f}", f"{its_peak:,.0f} MB", "")


def growth():
    header("two moons", "edges", "time", "ARI", "peak memory", "above idle, for each edge")
    per_edge = []
    for n in 10**4, 10**5, 10**6:
        peak, (time, score, edges, idle) = peak_memory(measure, prc, "two moons", n)
        per_edge.append((peak - idle) * 2**20 / edges)
        memory = f"{peak:,.0f} MB", f"{per_edge[-1]:.0f} bytes"
        row(f"{n:,}", f"{edges:,}", f"{time:.2f} s", f"{score:.4f}", *memory)
    linear = per_edge[-1] <= 1.25 * per_edge[-2]
    print(f"\nMemory is linear (bytes for each edge rise by under 25% at 10⁶): {verdict(linear)}")


def without_geometry():
    """Where every node has far-flung neighbours, no start is near the end, and shifts grow fast."""
    header("two planted blocks, degree 16, mixing 0.2", "time", "ARI")
    for n in 2500, 5000, 10_000, 20_000:
        net = data.planted([n // 2] * 2, 16, 0.2, 0)
        time, labels = cpu_time(lambda net=net: prc(net), 2 if n == 2500 else 1)
        row(f"{n:,} nodes", f"{time:.2f} s", f"{adjusted_rand_score(net.labels, labels):.3f}")


if __name__ == "__main__":
    against_spectral()
    growth()
    without_geometry()
