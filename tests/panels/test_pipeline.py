import json

import networkx as nx
import pytest
import scipy.sparse as sp
from sklearn.metrics import adjusted_rand_score as ari

import explorer as ex
from explorer.panels.pipeline import compute as pipeline_work
from tests.panels.own_network import awkward_network, network_of_counts


@pytest.mark.filterwarnings("ignore:Found 2 clusters")
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"lam": 0.1, "k": 4, "seed": 2, "rank": 2, "n_neighbors": 8, "unit_rows": True},
        {"example": "campus", "method": "CTML", "scale": "whiten"},
        {"example": "campus", "use_links": True, "procedure": "classic"},
    ],
    ids=str,
)
def test_the_script_gives_all_three_clusterings_on_screen(settings):
    panel, script = ex.PipelinePanel(**settings), {}
    exec(panel.code(), script)
    found = panel.tables()
    assert found["clusters"]["cluster"].tolist() == script["labels"].tolist()
    for way, name in ("features", "features"), ("links", "links"):
        assert found["clusters"][f"by_{way}"].tolist() == script[name].labels_.tolist()
    ratios = found["ratios"].loc["learned", "pinch_ratio"]
    assert ratios.tolist() == script["model"].pinch_ratios_.tolist()


def test_learning_wins_on_the_guilds_until_lambda_holds_it_back():
    panel = ex.PipelinePanel(scale="unit")
    found = panel.tables()
    scores, table = found["scores"]["ari"], found["clusters"]
    assert scores["learned"] == ari(table["label"], table["cluster"])
    assert scores["learned"] > max(scores["links"], scores["features"]) + 0.2
    assert set(found["weights"].index[:2]) == {"strength", "dexterity"}
    panel.set(lam=1.0)
    held_back = panel.tables()["scores"]["ari"]["learned"]
    assert held_back < scores["learned"] - 0.2
    panel._work.answer("scores")
    curve = dict(panel._stage.take("curve"))
    assert (len(curve), curve[1e-6], curve[1.0]) == (8, scores["learned"], held_back)


def test_a_new_k_does_not_learn_again(monkeypatch):
    panel = ex.PipelinePanel(awkward_network(), pictures=["learned"])
    panel.wait()
    monkeypatch.setattr(pipeline_work, "train_in_chunks", None)
    panel.set(k=1)
    assert set(panel.tables()["clusters"]["cluster"]) == {0}


def test_the_downloaded_model_is_the_one_on_screen(tmp_path):
    net = awkward_network()
    panel = ex.PipelinePanel(net, lam=1e-3)
    (tmp_path / "model.json").write_bytes(panel._files()["model.json"]())
    table = panel.tables()["clusters"]
    assert table.index.tolist() == net.names
    assert ex.load_model(tmp_path / "model.json").predict(net).tolist() == table["cluster"].tolist()


def test_a_network_with_no_features_is_told_so_and_the_examples_still_work():
    panel = ex.PipelinePanel(nx.karate_club_graph())
    with pytest.raises(ValueError, match="no features"):
        panel.wait()
    panel.set(example="campus")
    assert list(panel.tables()["scores"].columns) == ["n_clusters", "ari_with_links"]


def test_many_sparse_counts_start_at_unit_length_and_the_examples_do_not():
    words = sp.random_array((20, 100), density=0.1, rng=0)
    panel = ex.PipelinePanel(ex.Network.from_graph(nx.barbell_graph(10, 0), words))
    assert panel.settings["unit_rows"]
    panel.set(example="guilds")
    assert not panel.settings["unit_rows"]
    panel.close()


@pytest.mark.parametrize("dense", [False, True])
def test_counts_are_weighted_for_all_the_ways_and_the_panel_says_so(dense, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel, script = ex.PipelinePanel(network_of_counts(dense), pictures=["learned"]), {}
    found = panel.tables()["clusters"]
    assert panel.weighting == "tfidf" and "TF-IDF" in panel._stage.take("nodes")["notes"][0]
    panel.save("pipeline.json")
    exec(panel.code(), script)
    assert found["cluster"].tolist() == script["labels"].tolist()
    assert found["by_features"].tolist() == script["features"].labels_.tolist()
    panel.set(example="guilds")
    with pytest.raises(ValueError, match="is for counts"):
        panel.set(weighting="tfidf")
    panel.close()


def test_a_file_from_before_the_weighting_opens_as_it_was(tmp_path):
    net, path = network_of_counts(), tmp_path / "work.json"
    ex.PipelinePanel(net, k=4, scale="unit", pictures=["links"]).save(path)
    document = json.loads(path.read_text("utf-8"))
    for name in "weighting", "use_links", "procedure":
        del document["settings"][name]
    path.write_text(json.dumps(document | {"version": 1}))
    then = ex.LearnThenCut(4, procedure="classic", scale="unit", weighting=None).fit(net)
    assert ex.restore(path).tables()["clusters"]["cluster"].tolist() == then.labels_.tolist()
