"""The settings that the panels which learn a metric share: λ, and the weighting of counts."""

from ...core.metric.weighting import MIN_COUNT_COLUMNS, fit_weighting, looks_like_counts
from ...network import Network
from .settings import Choice, Real, Values


def lam_setting(default: float, stops: tuple[float, ...]) -> Real:
    doc = (
        "λ, the strength of regularisation: a penalty on large entries of M. A large λ guards "
        "against overfitting, but too large a λ stops M from fitting at all."
    )
    hint = "The strength of regularisation"
    return Real("lam", "λ", default, stops[0], 1.0, 0.25, True, stops=stops, hint=hint, doc=doc)


WEIGHTING = Choice(
    "weighting",
    "Weighting",
    None,
    {None: "none", "tfidf": "TF-IDF"},
    folded=True,
    hint="TF-IDF suits counts, such as of words",
    doc="'tfidf' suits counts, such as of words: rare columns count for more, and each node's row "
    f"is scaled to length 1. It starts as 'tfidf' for {MIN_COUNT_COLUMNS} or more features that "
    "are never negative and at least two thirds zeros.",
)


def usual_weighting(net: Network) -> str | None:
    return "tfidf" if net.features is not None and looks_like_counts(net.features) else None


def check_weighting(net: Network, values: Values) -> None:
    """Refuse TF-IDF for features that cannot be counts."""
    if net.features is not None:
        fit_weighting(net.features, values["weighting"])


def weighting_notes(net: Network, values: Values) -> list[str]:
    """What was done to counts, or what was not."""
    if values["weighting"]:
        return [fit_weighting(net.features, "tfidf").note + " More settings can change that."]
    if usual_weighting(net):
        return ["The features look like counts. TF-IDF, under More settings, often does better."]
    return []
