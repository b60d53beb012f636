from itertools import pairwise

import networkx as nx
import numpy as np
import pytest

import explorer as ex
from explorer.core.paths.growth import degree_term, grown_commute
from explorer.core.paths.walks import round_trips

CLUB = ex.Network.from_graph(nx.karate_club_graph())


def test_each_leg_settles_on_its_hitting_time():
    trips, H = round_trips(CLUB, 0, 25, n_trips=5000), ex.hitting_times(CLUB)
    back = trips.ends - trips.turns
    for steps, exact in ((trips.lengths - back, H[0, 25]), (back, H[25, 0])):
        assert abs(steps.mean() - exact) < 4 * steps.std() / np.sqrt(5000)
    assert trips.running_mean[-1] == trips.lengths.mean()


def test_a_trip_follows_edges_and_turns_at_its_first_arrival():
    trips = round_trips(CLUB, 3, 30, n_trips=20)
    assert CLUB.adjacency[trips.path[:-1], trips.path[1:]].all()
    stops = [0, *np.column_stack([trips.turns, trips.ends]).ravel()]
    assert len(stops) == 41
    for leg, (leaves, arrives) in enumerate(pairwise(stops)):
        goal = 3 if leg % 2 else 30
        assert trips.path[arrives] == goal
        assert goal not in trips.path[leaves:arrives]


def test_a_seed_fixes_the_walk():
    first, again, other = (round_trips(CLUB, 0, 9, 50, random_state=s).path for s in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_a_walk_that_would_take_for_ever_stops():
    trips = round_trips([[0, 1, 0], [1, 0, 1e-30], [0, 1e-30, 0]], 0, 2, max_steps=500)
    assert (len(trips.path), len(trips.ends), len(trips.running_mean)) == (501, 0, 0)


def test_a_pair_with_no_trip_is_refused():
    with pytest.raises(ValueError, match="No path joins 0 to 1"):
        round_trips(np.zeros((2, 2)), 0, 1)
    with pytest.raises(ValueError, match="repeated"):
        round_trips(CLUB, 4, 4)
    with pytest.raises(ValueError, match="n_trips must be"):
        round_trips(CLUB, 4, 5, n_trips=2.5)


@pytest.mark.parametrize("copies", [1, 2, 5])
def test_growth_is_the_commute_time_of_the_graph_of_copies(copies):
    A = CLUB.adjacency.toarray()
    grown = np.kron(np.ones((copies, copies)), A)
    expected = ex.commute_times(grown)[:34, :34]
    assert np.allclose(grown_commute(ex.commute_times(A), degree_term(A), copies), expected)
    assert np.allclose(copies * degree_term(A), degree_term(grown)[:34, :34])


def test_the_degree_term_works_by_component():
    terms = degree_term(nx.disjoint_union(nx.path_graph(3), nx.empty_graph(1)))
    assert terms[0].tolist() == [0, 6, 8, np.inf]
