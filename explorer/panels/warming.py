"""Runs every kernel once, so that numba's cache and matplotlib's are full before a class."""

import explorer as ex

from .registry import panel_names


def warm() -> None:
    for name in panel_names():
        print(f"Warming {name}", flush=True)
        getattr(ex, name)().figure()
    net = ex.datasets.campus()
    for solver in ("pegasos", "adagrad", "lbfgs"):
        for diagonal in (False, True):
            for method in (ex.SPML, ex.CTML):
                method(solver=solver, diagonal=diagonal, n_iter=20).fit(net.features, net)
    ex.PinchRatioClustering(3).fit(ex.datasets.two_moons(n=600).features)
    ex.tilo(net, init="random", refine=True)
    ex.is_pinch_cluster(net, [0, 1])
