from contextlib import closing

import networkx as nx
import numpy as np
import pytest

import explorer as ex
from tests.exercises.helpers import assert_right, assert_says, assert_wrong


@pytest.mark.parametrize(
    ("name", "settings", "words"),
    [
        ("strangers", {"start": 0, "target": 33}, None),
        ("strangers", {"start": 32, "target": 0}, None),
        ("strangers", {"start": 32, "target": 33}, "are linked"),
        ("strangers", {"start": 11, "target": 33}, "more than half"),
        ("strangers", {"start": 0, "target": 1, "edits": [[0, 1]]}, "changed the club's links"),
        ("strangers", {"example": "bottle"}, "karate club"),
        ("slower", {"start": 0, "target": 33, "edits": [[14, 15]]}, None),
        ("slower", {"start": 0, "target": 33, "edits": [[0, 33]]}, "useful short cut"),
        ("slower", {"start": 0, "target": 33, "edits": [[0, 31]]}, "You removed"),
        ("slower", {"start": 0, "target": 33, "edits": [[4, 16], [14, 15]]}, "Undo all but one"),
    ],
)
def test_the_panels(name, settings, words):
    with closing(ex.WalkPanel(**settings)) as panel:
        assert_wrong(1, name, panel, words) if words else assert_right(1, name, panel)


def visits(A, start, target, rng, turn_back=True):
    nodes = [start]
    while nodes[-1] != target:
        chances = A[nodes[-1]].copy()
        if not turn_back and len(nodes) > 1 and chances.sum() > 1:
            chances[nodes[-2]] = 0
        nodes.append(rng.choice(len(A), p=chances / chances.sum()))
    return len(nodes)


def test_the_walker():
    def shortest(A, start, target, rng):
        return nx.shortest_path_length(nx.Graph(A), start, target)

    assert_right(1, "walker", lambda *given: visits(*given) - 1)
    assert_wrong(1, "walker", visits, "not the nodes visited")
    assert_wrong(1, "walker", shortest, "same number of steps")
    assert_wrong(1, "walker", lambda *given: visits(*given, False) - 1, "that it came from")


def test_the_commute_time():
    def resistance(A, i, j):
        return nx.resistance_distance(nx.Graph(A), i, j)

    assert_right(1, "commute_time", lambda A, i, j: A.sum() * resistance(A, i, j))
    assert_wrong(1, "commute_time", resistance, "That is the resistance")
    assert_wrong(1, "commute_time", lambda A, *ends: A.sum() / 2 * resistance(A, *ends), "half")
    assert_wrong(1, "commute_time", lambda A, i, j: ex.hitting_times(A)[i, j], "the way back")


def test_the_numbers_in_the_prose():
    club = ex.datasets.karate()
    A, H, C = club.adjacency.toarray(), ex.hitting_times(club), ex.commute_times(club)
    assert_says(
        1,
        f"its {club.n_nodes} members",
        f"the {club.n_edges} **links**",
        f"of the {club.n_edges} pairs",
        f"has {A[0].sum():.0f} friends",
        f"It takes {H[0, 11]:.0f} steps",
        f"{A.sum():.0f} in the club",
        f"took {C[0, 11]:.0f} steps",
        f"short of $\\alpha = {ex.katz_limit(club):.3f}$",
        f"which is {np.linalg.eigvalsh(A)[-1]:.2f} here",
    )
    assert np.flatnonzero(A[11]).tolist() == [0] and not A[0, 33]
    assert 3.8 < C[0, 11] / C[0, 33] < 4
    assert A[2] @ A[33] == 6
    with closing(ex.WalkPanel(start=0, target=33)) as panel:
        assert_says(1, f"We send {len(panel.tables()['trips']):,} walkers")


def test_the_claims_in_the_prose():
    club = ex.datasets.karate()
    A = club.adjacency.toarray()
    ohms = ex.commute_times(club) / A.sum()
    assert (ohms * A < 1 + 1e-9).all() and (ohms * (A @ A) < 2 + 1e-9).all()
    low, high = (ex.katz_scores(club, share * ex.katz_limit(club))[16] for share in (0.05, 0.999))
    assert set(np.argsort(-low)[:2]) == set(np.flatnonzero(A[16])) and high.argmax() == 33
