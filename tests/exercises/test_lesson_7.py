import numpy as np
import pytest

import explorer as ex
from explorer.core.clustering.tilo.profile import valleys
from tests.exercises.helpers import assert_right, assert_says, assert_wrong, cells
from tests.exercises.lesson_code import run_cells

pytestmark = pytest.mark.filterwarnings("ignore:Found . cluster", "ignore:Graph is not fully")


@pytest.fixture(scope="module")
def space():
    return run_cells(7, "def contest", "def clouds")


def test_one_cut_at_the_neck_is_wanted():
    made = run_cells(7, "cutting = ")
    cutting, model = made["cutting"], ex.PinchRatioClustering(2, affinity="precomputed")
    neck, *waist = sorted(
        valleys(model.fit(made["bottle"]).hierarchy_.splits[0].widths), key=lambda v: v.pinch_ratio
    )
    cutting.set(cuts=[[0, waist[0].level]])
    assert_wrong(7, "lowest", cutting, "Another is lower")
    cutting.set(k=3)
    assert_wrong(7, "lowest", cutting, "only one")
    cutting.close()
    cap = min(neck.left_height, neck.right_height)
    assert_says(7, f"neck has width {neck.width:g}, and its cap swells to {cap:g}")
    assert_says(7, f"{neck.width:g}/{cap:g} = {neck.pinch_ratio:.2f}")


def test_the_wider_valley_can_have_the_lower_ratio():
    narrow, wide = valleys(np.array([3, 2, 20, 6, 20.0]))
    assert narrow.pinch_ratio == pytest.approx(2 / 3)
    assert_says(7, "3, 2, 20, 6, 20", f"6/20 = {wide.pinch_ratio:g}", "scores 2/3")


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda w, i: w[i] / max(w), "higher side"),
        (lambda w, i: w[i] / min(w[i - 1], w[i + 1]), "nearest peaks"),
        (lambda w, i: min(max(w[:i]), max(w[i:])) / w[i], "upside down"),
        (lambda w, i: 2 * w[i] / (max(w[:i]) + max(w[i:])), "averaged"),
        (lambda w, i: w[i] / max(w[:i]), "higher side"),
        (lambda w, i: min(w[1:-1]) / min(max(w[:i]), max(w[i:])), "narrowest valley"),
        (lambda w, i: w[i] / min(max(w[:i]), max(w[i + 2 :])), "should be"),
        (lambda w, i: min(w) / min(max(w[:i]), max(w[i:])), "should be"),
    ],
)
def test_wrong_ratios_are_explained(answer, words):
    assert_wrong(7, "pinch_ratio", answer, words)


def test_normalised_cut_halves_the_long_worm_and_not_the_short_one():
    (cell,) = (cell for cell in cells(7, "code") if "length = 36" in cell)
    for length, width in (36, 4), (14, 2):
        made = run_cells(7)
        exec(cell.replace("36", str(length)).partition("with lesson")[0], made)
        for criterion, wanted in ("auto", 2), ("normalized_cut", width):
            model = ex.PinchRatioClustering(affinity="precomputed", criterion=criterion)
            assert model.fit(made["worm_net"]).hierarchy_.splits[0].valley.width == wanted
    assert_says(7, "`length = 14`", "twice as many edges")


def test_prc_wins_the_classics_and_the_papers_procedure_does_not(space):
    for net in ex.datasets.karate(), ex.datasets.iris(), ex.datasets.digits():
        ours, theirs = space["contest"](net)
        assert ours > theirs
    assert space["contest"](net, procedure="paper")[0] < theirs - 0.2
    assert_says(7, "PRC wins all three")


def test_the_timing_cell_runs_once_it_has_a_size(capsys):
    (cell,) = (cell for cell in cells(7, "code") if "perf_counter" in cell)
    exec(cell.replace("in []", "in [200]"), run_cells(7))
    assert capsys.readouterr().out.count("200 points") == 2


def test_a_finer_mesh_keeps_its_ratio_and_halves_its_normalised_cut():
    cuts = run_cells(7, "def contest", "mesh = ")["cuts"]
    assert (np.diff([cut.pinch_ratio for cut in cuts]) > 0).all()
    assert 0.47 < cuts[-1].pinch_ratio < 0.5
    assert np.exp(np.diff(np.log([c.normalized_cut for c in cuts]))) == pytest.approx(0.5, abs=0.07)
    assert_says(7, "settles near 1/2", "roughly halves")


def test_chance_makes_deep_valleys_only_in_few_dimensions(space):
    def ratios(gap, dimensions):
        nets = (space["clouds"](gap, seed, dimensions) for seed in range(10))
        return [min(space["prc"](net, 2).pinch_ratios_, default=1) for net in nets]

    assert np.mean(ratios(0, 2)) == pytest.approx(0.5, abs=0.08)
    assert min(ratios(0, 10)) > 0.85
    assert np.mean(ratios(0, 2)) < np.mean(ratios(3, 10)) < np.mean(ratios(0, 10))
    assert_says(7, "scores about 0.5", "over 0.85")


def test_prc_loses_where_the_lesson_says(space):
    def lead(nets, **settings):
        ours, theirs = np.mean([space["contest"](net, **settings) for net in nets], axis=0)
        return theirs - ours

    assert lead([space["clouds"](2, seed) for seed in range(10)]) > 0.05
    trios = run_cells(7, "trios = ")["trios"]
    assert lead(trios, mend=False) > 0.1 and lead(trios) <= 0
    assert_says(7, "The cuts alone lose to spectral clustering, and refinement closes the gap.")
    assert lead(trios[:1], mend=False) > 0.2


def test_the_small_cluster_of_digits_is_all_ones():
    made = run_cells(7, "def contest", "classics = ", "images = ")
    labels = made["model"].labels_
    small = labels == np.bincount(labels).argmin()
    digit = made["digits"].labels[made["chosen"]]
    assert made["model"].pinch_ratios_[0] == 0
    net = ex.Network.from_points(made["images"], labels=labels)
    assert made["contest"](net)[1] == 1  # spectral clustering makes the same cut
    assert set(digit[small]) == {1} and set(digit[~small]) == {1, 8}


def test_making_prc_lose_takes_a_real_loss():
    assert_wrong(7, "make_prc_lose", ex.datasets.karate(), "has to lead by 0.2")
    assert_wrong(7, "make_prc_lose", ex.datasets.les_miserables(), "has labels")
    assert_wrong(7, "make_prc_lose", ex.datasets.two_moons(2001), "Keep to 2,000")
    assert_wrong(7, "make_prc_lose", ex.datasets.planted_partition([9]), "2 to 20 classes")
    assert_says(7, "at least 0.2 above", "at most 2,000 nodes")


def test_valleys_fail_the_pinch_check_only_with_ties(capsys):
    (cell,) = (cell for cell in cells(7, "code") if "shake" in cell)
    exec(cell.replace("range(100)", "range(20)"), run_cells(7, "def contest"))
    tied, shaken = capsys.readouterr().out.splitlines()
    assert ": 0 of" in shaken and ": 0 of" not in tied


def test_the_band_slips_only_through_a_tie():
    assert_right(7, "slip", [3, 2, 5])
    assert_wrong(7, "slip", [3], "still 2")
    assert_wrong(7, "slip", [2, 3], "from 2 to 3")
    assert_wrong(7, "slip", [0], "from 2 to 3")
    assert_wrong(7, "slip", [3, 4], "does not mix")
    made = run_cells(7, "stuck = ")
    (valley,) = valleys(ex.widths(made["tied"], made["stuck"]))
    assert made["stuck"][: valley.level + 1] == [3, 2, 5]
    assert_says(7, f"a valley of width {valley.width:g}", "holds the nodes 3, 2 and 5")
