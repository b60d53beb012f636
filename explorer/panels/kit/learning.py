"""The settings that the panels which learn a metric share: λ, and how features are encoded."""

from ...core.features.encoder import LIBRARY, are_counts, fit_encoder, is_table
from ...core.features.weighting import MIN_COUNT_COLUMNS, fit_weighting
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


def scale_setting(**others: str | None) -> Choice:
    """`others` are further options, by their words."""
    options = {"auto": "each column alike", "standard": "standardised", "whiten": "whitened"}
    return Choice(
        "scale",
        "Features",
        "auto",
        options | {"unit": "in their own units"} | {v: words for words, v in others.items()},
        folded=True,
        doc="How the features are prepared, as in `SPML`. With 'auto' their units do not matter, "
        "and a table's categories and blanks are encoded.",
    )


def encoder_imports(net: Network) -> list[str]:
    return [LIBRARY] * is_table(net)


def usual_weighting(net: Network) -> str | None:
    return "tfidf" if are_counts(net) else None


def check_weighting(net: Network, values: Values) -> None:
    """Refuse TF-IDF for features that cannot be counts."""
    if net.features is not None:
        fit_weighting(net.features, values["weighting"])


def weighting_notes(net: Network, values: Values) -> list[str]:
    """What was done to counts or to a table, or what was not."""
    if values["weighting"]:
        return [fit_weighting(net.features, "tfidf").note + " More settings can change that."]
    if usual_weighting(net):
        return ["The features look like counts. TF-IDF, under More settings, often does better."]
    if values["scale"] == "auto" and is_table(net):
        return [fit_encoder(net, None, "auto").note]
    return []
