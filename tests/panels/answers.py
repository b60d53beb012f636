"""PinchPanel's clusters, as the estimator gives them and as the view is told them."""

import warnings

import numpy as np

import explorer as ex


def estimator_labels(panel):
    shared = ("n_clusters", "threshold", "procedure", "recursive", "mend", "skip", "random_state")
    model = ex.PinchRatioClustering(
        affinity="precomputed", **{n: getattr(panel, n) for n in shared}
    )
    with warnings.catch_warnings(action="ignore"):
        return model.fit(panel.network).labels_.tolist()


def _array(sent):
    return np.frombuffer(sent["data"], sent["$array"])


def sent_labels(panel):
    """From each channel that answers for the panel's k and threshold, the labels that it holds."""
    found = []
    for channel in filter(None, map(panel._stage.take, ("asked", "by_k", "by_threshold"))):
        for answer in channel["answers"]:
            if [panel.k, panel.threshold] in answer["questions"]:
                own = answer["tree"] is not None
                tree = channel["trees"][answer["tree"]] if own else panel._stage.take("tree")
                usual, starts = panel._stage.take("tree")["blocks"], []
                for index, level in answer["cuts"]:
                    block = tree["blocks"][index]
                    starts += [
                        (usual[block["like"]] if "like" in block else block)["start"] + level
                    ]
                labels = np.searchsorted(sorted(starts), np.argsort(_array(tree["order"])))
                for moves in [step["moves"] for step in answer["steps"] if step["moves"]][-1:]:
                    labels[_array(moves["nodes"])] = labels[_array(moves["anchors"])]
                found.append(labels.tolist())
    return found
