"""PRC's time beside spectral clustering's, and TILO's beside the paper's table."""

from statistics import geometric_mean

from sklearn.metrics import adjusted_rand_score

import explorer as ex
from tests.benchmarks import thin_data as data
from tests.benchmarks.harness import cpu_time, header, row, verdict

#: Seconds in Table 1 of Heisterkamp & Johnson (2013), on their own, older computer.
PAPER_SECONDS = {1000: 1.2, 2500: 9.8}


def prc(net):
    model = ex.PinchRatioClustering(data.n_classes(net), affinity="precomputed")
    return model.fit_predict(net.adjacency)


def against_spectral():
    header("graph", "PRC", "spectral", "ratio", "PRC's ARI", "spectral's ARI", "ratio < 1")
    graphs = {
        "digits": ex.datasets.digits(),
        "two moons, 20,000 points": data.moons(20_000, 0.09, 0),
        "EvenOdd, 2,500 nodes": ex.datasets.even_odd(2500),
    }
    ratios = []
    for name, net in graphs.items():
        ours, theirs = (cpu_time(lambda f=f, net=net: f(net), 5) for f in (prc, data.spectral))
        ratios.append(ratio := ours[0] / theirs[0])
        scores = [f"{adjusted_rand_score(net.labels, run[1]):.3f}" for run in (ours, theirs)]
        times = f"{ours[0]:.3f} s", f"{theirs[0]:.3f} s"
        row(name, *times, f"{ratio:.2f}", *scores, verdict(ratio < 1))
    mean = geometric_mean(ratios)
    row("**geometric mean**", "", "", f"{mean:.2f}", "", "", f"≤ 0.5: {verdict(mean <= 0.5)}")


def against_the_paper():
    header("nodes", "the paper's time", "random start", "its shifts", "default start", "its shifts")
    for n, seconds in PAPER_SECONDS.items():
        net, cells = ex.datasets.even_odd(n), []
        for init in "random", "auto":
            time, run = cpu_time(lambda net=net, init=init: ex.tilo(net, init), 3)
            cells += [f"{time:.2f} s", f"{run.n_shifts:,}"]
        row(f"{n:,}", f"{seconds} s", *cells)


if __name__ == "__main__":
    against_spectral()
    against_the_paper()
