"""Units, categories and blanks, from a table to a metric and its reasons."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import rankdata

import explorer as ex
from explorer.core.features.encoder import fit_encoder
from explorer.core.metric.problem import Problem
from tests.core.features.college import college, table
from tests.public_data import DATA, needs_data

NET, (LINKS, TABLE) = college(), table()
CAMPUS = ex.datasets.campus(n_nodes=60)


def encoded(net):
    encoder = fit_encoder(net, "auto", "auto")
    return pd.DataFrame(
        encoder.apply(encoder.rows_of(net)), columns=encoder.names(net.feature_names)
    )


@settings(max_examples=8)
@given(st.integers(0, 11), st.sampled_from([1e-6, 100, 1e9]), st.sampled_from([0, -5, 2005]))
def test_the_units_of_a_column_change_no_distance(column, factor, shift):
    X = CAMPUS.features.copy()
    X[:, column] = (X[:, column] + shift) * factor
    model = ex.SPML(solver="lbfgs", n_iter=5)
    expected = model.fit(CAMPUS).distances(CAMPUS)
    np.testing.assert_allclose(model.fit(X, CAMPUS).distances(X), expected, 1e-4, 1e-8)
    gap = X[0] - X[1]
    assert gap @ model.metric_ @ gap == pytest.approx(expected[0, 1], 1e-4)


def test_in_a_table_only_the_ranks_of_a_number_matter():
    other = TABLE.assign(year=np.where(TABLE.year, np.exp(TABLE.year - 2000.0), 0))
    again = ex.Network.from_graph(LINKS, other, categorical=["dorm"], missing=0)
    np.testing.assert_allclose(encoded(again), encoded(NET), atol=1e-9)


def test_a_number_is_shared_between_the_two_bins_nearest_to_its_rank():
    numbers = np.random.default_rng(0).lognormal(size=41)
    frame = pd.DataFrame({"x": numbers, "kind": pd.Categorical(np.arange(41) % 2)})
    bins = encoded(ex.Network.from_graph(np.zeros((41, 41)), frame)).iloc[:, :6]
    places = 5 * (rankdata(numbers) - 1) / 40
    np.testing.assert_allclose(bins, (1 - abs(places[:, None] - range(6))).clip(0), atol=1e-9)


def test_a_blank_is_no_category_and_gets_the_means():
    assert NET.feature_names == ["dorm=110", "dorm=7", "dorm=92", "dorm=93", "year", "coin"]
    assert NET.blanks.sum(axis=0).tolist() == [0] * 4 + [(TABLE.year == 0).sum()] * 2
    found = encoded(NET)
    for name in TABLE:
        block, is_blank = found.filter(like=name), TABLE[name] == 0
        assert np.allclose(block[is_blank], block[~is_blank].mean())


def test_every_way_to_declare_a_table_gives_the_same_features():
    typed = TABLE.replace(0, np.nan).astype({"dorm": "category"})
    graph = nx.from_numpy_array(LINKS)
    for name in TABLE:
        nx.set_node_attributes(graph, dict(TABLE[name][TABLE[name] > 0]), name)
    plain = ex.Network(LINKS, features=TABLE)
    for net in (
        ex.Network.from_graph(LINKS, typed),
        ex.Network.from_graph(graph, list(TABLE), categorical="dorm"),
        ex.Network.from_graph(plain, categorical=["dorm"], missing=dict.fromkeys(TABLE, 0)),
        ex.Network.from_graph(ex.Network.from_graph(plain, categorical=["dorm"]), missing=[0]),
    ):
        pd.testing.assert_frame_equal(encoded(net), encoded(NET))


@pytest.mark.parametrize(
    ("frame", "options", "cause"),
    [
        (TABLE, {"categorical": ["Dorm"]}, "names 'Dorm', which is no feature"),
        (TABLE, {"missing": {"age": 0}}, "missing names 'age'"),
        (TABLE.assign(year=0), {"missing": 0}, "'year' is all blank"),
        (TABLE.assign(town="Ash"), {"missing": 0}, r"categorical=\['town'\]"),
        (None, {"missing": 0}, "none were given"),
        (TABLE, {"categorical": True}, "must list columns"),
        (TABLE.assign(town="Ash"), {}, "categorical="),
        (TABLE.replace(0, np.nan), {}, "missing="),
    ],
)
def test_a_bad_declaration_is_named(frame, options, cause):
    with pytest.raises(ValueError, match=cause):
        ex.Network.from_graph(LINKS, frame, **options)


def test_a_networks_own_features_are_still_its_table():
    apart, whole = (ex.SPML(n_iter=50).fit(*given) for given in [(NET.features, NET), (NET,)])
    assert np.array_equal(apart.metric_, whole.metric_)


def test_a_code_for_every_column_spares_yes_and_no():
    frame = TABLE.assign(member=np.arange(160) % 2)
    net = ex.Network.from_graph(LINKS, frame, missing=0)
    assert net.features[:, -1].tolist() == frame.member.tolist()
    assert "No cell of 'year'" in ex.Network.from_graph(LINKS, frame, missing={"year": 9}).report


def test_a_loaded_table_keeps_its_codes_and_its_yes_and_no():
    frame = TABLE.assign(member=np.arange(160) % 2)
    edges = nx.to_pandas_edgelist(NET.to_networkx())
    options = {"nodes": frame.rename_axis("id").reset_index(), "label": False}
    net = ex.load(edges, categorical=["dorm"], missing=0, **options)
    order = list(map(int, net.names))
    assert net.features[:, -1].tolist() == frame.member[order].tolist()
    model = ex.SPML(n_iter=5).fit(net)
    np.testing.assert_allclose(model.distances(frame.iloc[order]), model.distances(net), atol=1e-9)
    assert "No cell under 'year'" in ex.load(edges, missing={"year": 9}, **options).report


@pytest.mark.parametrize("ending", ["graphml", "gexf"])
def test_a_blank_is_exported_as_no_value(ending, tmp_path):
    ex.save_graph(NET, tmp_path / f"college.{ending}", features=True)
    again = ex.load(tmp_path / f"college.{ending}")
    pd.testing.assert_frame_equal(encoded(again)[encoded(NET).columns], encoded(NET))


def test_many_categories_are_not_taken_for_counts():
    frame = pd.DataFrame({"major": pd.Categorical(np.arange(160) % 30)})
    assert ex.SPML(n_iter=5).fit(frame, LINKS).weighting_ is None


def test_hidden_nodes_have_no_part_in_the_encoding():
    changed = TABLE.copy()
    changed.loc[:29, "year"], changed.loc[:29, "dorm"] = 1066, 7
    other = ex.Network.from_graph(LINKS, changed, categorical=["dorm"], missing=0)
    one, two = (Problem(net, held_out=range(30), scale="auto") for net in (NET, other))
    assert one.encoder.blocks and np.array_equal(one.features, two.features)


def test_a_sparse_table_is_encoded_as_a_dense_one():
    sparse = NET._replace(features=sp.csr_array(NET.features), blanks=NET.blanks)
    pd.testing.assert_frame_equal(encoded(sparse), encoded(NET))


def test_a_model_takes_new_rows_as_they_are_written_and_survives_saving(tmp_path):
    model = ex.SPML(n_iter=500).fit(NET)
    assert model.metric_.shape == (len(model.encoded_names_),) * 2 == (11, 11)
    assert ex.tables(model, NET)["weights"].index.sort_values().tolist() == sorted(
        model.encoded_names_
    )
    ex.save_model(model, tmp_path / "model.json")
    written = TABLE.replace(0, np.nan)
    for each in model, ex.load_model(tmp_path / "model.json"):
        for rows in written, TABLE, NET.features, TABLE.to_dict("records"):
            np.testing.assert_allclose(each.distances(rows), model.distances(NET), atol=1e-9)
    with pytest.warns(UserWarning, match="met no dorm '555'"):
        new, blank = (model.transform(written[:1].assign(dorm=dorm)) for dorm in (555, None))
    assert np.array_equal(new, blank)
    fewer = ex.Network.from_graph(np.eye(5), TABLE[:5], categorical=["dorm"], missing=0)
    assert len(fewer.feature_names) < len(NET.feature_names)
    np.testing.assert_allclose(model.transform(fewer), model.transform(NET)[:5], atol=1e-9)
    start = model.history_["loss"][-1]
    assert model.set_params(warm_start=True).fit(NET).history_["loss"][0] == pytest.approx(start)


def test_the_year_comes_first_and_a_coin_with_its_blanks_adds_nothing():
    importance = ex.feature_importance(college(300), n_splits=4, n_iter=5_000, lam=1e-3)
    assert importance.index.tolist() == ["year", "dorm", "coin"]
    assert importance.low["dorm"] > 0 > importance.low["coin"]
    dots = ex.plot_importance(importance).axes[0].collections[-1]
    assert dots.get_offsets()[:, 0].tolist() == importance.auc_drop.tolist()
    assert dots.get_facecolors()[:, :3].min(axis=1).round().tolist() == [0, 0, 1]


@needs_data
@pytest.mark.parametrize(("name", "first"), [("reed", "year"), ("caltech", "dorm")])
def test_on_two_real_colleges(name, first):
    folder = DATA / "attributed" / name
    net = ex.load(folder / "edges.csv", nodes=folder / "nodes.csv")
    net = ex.Network.from_graph(net, categorical=["dorm", "major"], missing=0)
    assert ex.feature_importance(net, n_splits=2).index[0] == first


@pytest.mark.parametrize("scale", ["auto", "standard"])
def test_two_nodes_are_alike_only_in_what_both_have(scale):
    model = ex.LinkPredictor(scale=scale).fit(NET)
    reasons = model.explain(np.array(np.triu_indices(40, 1)).T)
    named = reasons.explode("alike_in").dropna(subset="alike_in")
    assert named.alike_in.str.startswith("dorm=").any()
    for pair in named.itertuples():
        name, _, value = pair.alike_in.partition("=")
        both = TABLE[name][[pair.source, pair.target]]
        assert (both == int(value)).all() if value else both.all()
    newcomer = {"dorm": 92, "year": 2007, "coin": None}
    if scale == "auto":
        assert {*model.suggest_for_new(newcomer).alike_in.sum()} == {"dorm=92", "year"}


def test_clusters_are_counted_against_any_column():
    labels = np.arange(160) % 3
    for name in TABLE:
        expected = pd.crosstab(labels, TABLE[name].astype(str).replace("0", "(missing)"))
        found = ex.crosstab(labels, NET, name)
        assert found[expected.columns].to_numpy().tolist() == expected.to_numpy().tolist()
    by_rank = ex.crosstab(labels, NET, pd.Series(np.arange(160.0), name="age"))
    assert by_rank.sum().to_dict() == {
        "0 to 39": 40,
        "40 to 79": 40,
        "80 to 119": 40,
        "120 to 159": 40,
    }
    assert ex.crosstab([0] * 34, nx.karate_club_graph(), "club").iloc[0].tolist() == [17, 17]
    with pytest.raises(ValueError, match="no column 'Year'"):
        ex.crosstab(labels, NET, "Year")


def test_the_graph_may_be_given_as_y():
    for model in ex.SPML(n_iter=5), ex.LearnThenCut(n_iter=2):
        expected = model.fit(CAMPUS.features, CAMPUS).transform(CAMPUS)
        assert np.array_equal(model.fit(CAMPUS.features, y=CAMPUS).transform(CAMPUS), expected)
