import itertools
import threading

import networkx as nx
import numpy as np
import pytest
import scipy.linalg
from hypothesis import given, settings

import explorer as ex
from explorer.core.clustering.graph import int_graph
from explorer.core.clustering.tilo import fiedler, profile, starts
from explorer.core.clustering.tilo.descent import Search
from tests.core.clustering import oracles

MOONS = ex.datasets.two_moons()


def test_the_worked_example_shift_by_shift():
    net = ex.datasets.worked_example()
    trace = ex.tilo(net, range(6), trace=True).trace
    assert list(zip(trace.source, trace.target, strict=True)) == [(4, 2), (1, 2), (2, 3), (0, 1)]
    orders = [trace.order_at(step) for step in range(5)]
    assert ["".join(map(str, o)) for o in orders] == [
        "012345",
        "014235",
        "041235",
        "042135",
        "402135",
    ]
    assert [ex.widths(net, order).tolist() for order in orders] == [
        [3, 4, 5, 4, 2],
        [3, 4, 4, 3, 2],
        [3, 3, 4, 3, 2],
        [3, 3, 2, 3, 2],
        [2, 3, 2, 3, 2],
    ]


def assert_literal(A, start):
    run = ex.tilo(A, start, trace=True)
    t = run.trace
    made = list(zip(t.source, t.target, t.gain, map(tuple, t.peak), strict=True))
    assert (run.order.tolist(), made) == oracles.tilo(A, start)
    assert run.widths.tolist() == oracles.widths(A, run.order.tolist())
    assert run.n_shifts == len(made) and not t.refining.any()


@settings(max_examples=150)
@given(oracles.ordered_graphs())
def test_the_kernel_makes_the_literal_shifts(case):
    assert_literal(*case)


@pytest.mark.parametrize("seed", range(2))
def test_the_kernel_is_literal_among_many_peaks(seed):
    assert_literal(
        oracles.dense(nx.watts_strogatz_graph(28, 4, 0.1, seed)),
        [*range(0, 28, 2), *range(1, 28, 2)],
    )


@pytest.mark.parametrize(("density", "heaviest"), [(0.02, 3), (0.3, 1), (0.9, 255), (0.9, 256)])
def test_bounds_and_kept_slopes_choose_the_same_shifts(density, heaviest):
    """`shifts` always works out every slope. A descent changes method as it goes."""
    rng = np.random.default_rng(0)
    A = np.triu(rng.integers(1, heaviest + 1, (70, 70)) * (rng.random((70, 70)) < density), 1)
    g, order = int_graph(A + A.T), np.arange(70)
    trace = ex.tilo(g, order, trace=True).trace
    assert trace.n_shifts > 50
    for made in zip(trace.source, trace.target, trace.gain, strict=True):
        best = ex.shifts(g, order)[0]
        assert made == (best.source, best.target, best.gain)
        order = profile.moved(order, best.source, best.target)
    assert ex.shifts(g, order) == []


@given(oracles.ordered_graphs(14))
def test_refining_only_thins_and_leaves_no_shift_on_any_flank(case):
    A, start = case
    run = ex.tilo(A, start, refine=True, trace=True)
    path = [oracles.thinness(A, run.trace.order_at(s).tolist()) for s in range(run.n_shifts + 1)]
    assert all(after < before for before, after in itertools.pairwise(path))
    assert not profile.is_thinner(ex.tilo(A, start).widths, run.widths)
    order, b = run.order.tolist(), run.widths.tolist()
    assert b == oracles.widths(A, order)
    for peak in oracles.extremes(b)[0]:
        a, d = oracles.flanks(b, peak)
        assert all(m[2] <= 0 for i in range(a, d) for m in oracles.moves(A, order, a, i, i, d))


def test_refining_finds_shifts_that_the_tops_do_not_have():
    plain = ex.tilo(MOONS, "random")
    refined = ex.tilo(MOONS, plain.order, refine=True, trace=True)
    assert refined.trace.refining[0] and profile.is_thinner(refined.widths, plain.widths)


@pytest.mark.parametrize("init", [*starts.STARTS, "labels"])
@given(case=oracles.ordered_graphs(40))
def test_every_start_ends_strongly_irreducible(init, case):
    A, order = case
    run = ex.tilo(A, {"labels": np.array(order) % 3} if init == "labels" else init)
    assert run.widths.tolist() == ex.widths(A, run.order).tolist()
    assert ex.shifts(A, run.order) == []


@given(oracles.ordered_graphs(40))
def test_a_sweep_ends_strongly_irreducible(case):
    A, order = case
    assert ex.shifts(A, Search(sweep=True).descend(int_graph(A), np.array(order)).order) == []


def test_renumbering_a_large_graph_changes_no_shift():
    net = ex.datasets.two_moons(31_000)
    traced, renumbered = ex.tilo(net, "multilevel", trace=1), ex.tilo(net, "multilevel")
    assert traced.n_shifts == renumbered.n_shifts > 0
    assert np.array_equal(traced.order, renumbered.order)


@pytest.mark.parametrize("init", starts.STARTS)
@pytest.mark.parametrize("scale", [1e-13, 1e13])
def test_scaling_the_weights_changes_nothing(init, scale):
    A = ex.datasets.les_miserables().adjacency
    run, scaled = ex.tilo(A, init), ex.tilo(A * scale, init)
    assert np.array_equal(run.order, scaled.order)
    assert scaled.widths == pytest.approx(run.widths * scale, rel=1e-12, abs=0)


@pytest.mark.parametrize("n", [60, 400])
def test_the_fiedler_vector_solves_the_generalised_problem(n):
    net = ex.datasets.two_moons(n, noise=0.2).largest_component()
    A, g = net.adjacency.toarray(), int_graph(net)
    D = np.diag(A.sum(axis=1))
    expected = scipy.linalg.eigh(D - A, D)[1][:, 1]
    assert abs(np.corrcoef(fiedler.fiedler_vector(g), expected)[0, 1]) > 0.99999
    noisy = expected + np.random.default_rng(0).normal(scale=expected.std(), size=len(A))
    assert abs(np.corrcoef(fiedler.smoothed(g, noisy), expected)[0, 1]) > 0.999


def test_a_spectral_start_straightens_a_path_too_long_for_plain_iteration():
    shuffled = ex.Network.from_graph(nx.path_graph(4000)).subgraph(
        np.random.default_rng(0).permutation(4000)
    )
    run = ex.tilo(shuffled, "spectral")
    assert (run.n_shifts, run.widths.max()) == (0, 1)


def test_a_start_from_labels_keeps_each_class_together_and_in_line():
    net = ex.datasets.bottle()
    along = net.labels[ex.tilo(net, {"labels": net.labels}, trace=True).trace.start]
    assert (along[1:] != along[:-1]).sum() == 2
    assert {along[0], along[-1]} == {"base", "cap"}


def test_the_default_start_does_not_fold_what_a_random_one_does():
    net = ex.datasets.two_moons(1000)
    assert ex.tilo(net).widths.max() < ex.tilo(net, "random").widths.max() / 2


def test_restarts_thin_the_order_whatever_the_threads():
    one, many = ex.tilo(MOONS, "random"), ex.tilo(MOONS, "random", n_init=8)
    assert profile.is_thinner(many.widths, one.widths)
    threads = set()
    parallel = ex.tilo(
        MOONS, "random", n_init=8, n_jobs=2, progress=lambda _: threads.add(threading.get_ident())
    )
    assert np.array_equal(parallel.order, many.order)
    assert threading.get_ident() not in threads


def test_a_seed_fixes_the_result():
    first, again, other = (ex.tilo(MOONS, "random", seed).order.tolist() for seed in (5, 5, 6))
    assert first == again != other
    for make in np.random.default_rng, np.random.RandomState:
        assert np.array_equal(*(ex.tilo(MOONS, "random", make(1)).order for _ in range(2)))


@pytest.mark.parametrize("refine", [False, True])
def test_a_thinned_trace_still_gives_every_order(refine):
    net = ex.datasets.two_moons(300)
    full = ex.tilo(net, "random", refine=refine, trace=10**6)
    thin = ex.tilo(net, "random", refine=refine, trace=50).trace
    assert np.array_equal(full.order, ex.tilo(net, "random", refine=refine).order)
    assert thin.thinned and not full.trace.thinned and "thinned" in repr(thin)
    assert len(thin.source) == 50 and 128 <= len(thin.steps) <= 256
    order, snapshots = thin.start.tolist(), dict(zip(thin.steps, thin.snapshots, strict=True))
    for step, move in enumerate(zip(full.trace.source, full.trace.target, strict=True), start=1):
        order.insert(move[1], order.pop(move[0]))
        if step in snapshots:
            assert snapshots[step].tolist() == order
        if step in (7, 50, 51, 3001, full.n_shifts - 1):
            assert thin.order_at(step).tolist() == order
    assert thin.steps[-1] == full.n_shifts and order == full.order.tolist()
    with pytest.raises(ValueError, match="step must be from 0"):
        thin.order_at(full.n_shifts + 1)


@pytest.mark.parametrize("n_jobs", [None, 2])
def test_progress_comes_in_mid_run_and_can_cancel(n_jobs):
    net, seen = ex.datasets.even_odd(600), []

    def cancel(shifts):
        seen.append(shifts)
        raise InterruptedError

    with pytest.raises(InterruptedError):
        ex.tilo(net, "random", n_init=2, n_jobs=n_jobs, progress=cancel)
    assert 0 < seen[0] < ex.tilo(net, "random").n_shifts / 2


@pytest.mark.filterwarnings("ignore:IProgress")
def test_the_progress_line_counts_shifts(capsys):
    ex.tilo(ex.datasets.worked_example(), range(6), progress=True)
    assert "4.00 shifts" in capsys.readouterr().err


@pytest.mark.parametrize(
    "setting",
    [
        {"init": "best"},
        {"init": {"classes": []}},
        {"n_init": 0},
        {"n_jobs": 0},
        {"random_state": -1},
        {"random_state": "x"},
        {"trace": -1},
        {"progress": "yes"},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(ValueError, match=next(iter(setting))):
        ex.tilo(MOONS, **setting)


def test_labels_given_as_an_order_get_the_cure():
    with pytest.raises(ValueError, match="To start from labels"):
        ex.tilo(MOONS, MOONS.labels)


@pytest.mark.parametrize("graph", [nx.cycle_graph(7), nx.complete_graph(5), nx.star_graph(6)])
def test_rounding_does_not_choose_between_tied_fiedler_vectors(graph):
    from explorer.core.clustering.graph import int_graph
    from explorer.core.clustering.tilo.fiedler import dense_fiedler

    g = int_graph(graph)
    noise = 1 + 1e-15 * np.random.default_rng(0).normal(size=(5, g.n))
    first, *others = (dense_fiedler(g, g.degrees() * each) * g.degrees() ** 0.5 for each in noise)
    assert np.ptp(first) > 0.1 and np.allclose(others, first)
