"""PRC's time beside spectral clustering's, and TILO's beside the paper's table."""

from statistics import geometric_mean

import networkx as nx
from sklearn.metrics import adjusted_rand_score

import explorer as ex
from explorer.core.clustering.graph import int_graph
from explorer.core.clustering.tilo.fiedler import fiedler_vector
from tests.benchmarks import thin_data as data
from tests.benchmarks.harness import cpu_time, header, row

#: Seconds in Table 1 of Heisterkamp & Johnson (2013), on their own, older computer.
PAPER_SECONDS = {1000: 1.2, 2500: 9.8}


def prc(net):
    return ex.PinchRatioClustering(data.n_classes(net)).fit_predict(net)


def against_spectral():
    header("graph", "PRC", "spectral", "ratio", "PRC's ARI", "spectral's ARI")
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
        row(name, *times, f"{ratio:.2f}", *scores)
    mean = geometric_mean(ratios)
    row("**geometric mean**", "", "", f"{mean:.2f}", "", "")


def against_the_paper():
    header("nodes", "the paper's time", "random start", "its shifts", "default start", "its shifts")
    for n, seconds in PAPER_SECONDS.items():
        net, cells = ex.datasets.even_odd(n), []
        for init in "random", "auto":
            time, run = cpu_time(lambda net=net, init=init: ex.tilo(net, init), 3)
            cells += [f"{time:.2f} s", f"{run.n_shifts:,}"]
        row(f"{n:,}", f"{seconds} s", *cells)


def hard_inputs():
    header("input", "time")
    tangle = nx.barabasi_albert_graph(18_000, 10, seed=0)
    nx.add_path(tangle, [0, *range(18_000, 20_000)])
    g, tree = int_graph(tangle), ex.Network.from_graph(nx.random_labeled_tree(20_000, seed=0))
    crumbs = ex.Network.from_graph(nx.disjoint_union_all([nx.path_graph(4)] * 5_000))
    for name, work in {
        "the spectral start, on a tangle of 18,000 with a tail of 2,000": lambda: fiedler_vector(g),
        "10 clusters of a random tree of 20,000": lambda: ex.PinchRatioClustering(10).fit(tree),
        "10 clusters of 5,000 paths of four": lambda: ex.PinchRatioClustering(10).fit(crumbs),
    }.items():
        row(name, f"{cpu_time(work, 3)[0]:.2f} s")


if __name__ == "__main__":
    against_spectral()
    against_the_paper()
    hard_inputs()
