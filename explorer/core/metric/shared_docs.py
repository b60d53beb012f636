"""The part of their docstrings that SPML and CTML have in common."""

import inspect
from typing import TypeVar

_PARAMETERS = """\
lam : float, default=1e-05
    λ, the strength of regularisation: the loss includes λ/2 times the sum of M's squared
    entries. A large λ keeps M small, which guards against overfitting, but too large a λ stops
    it from fitting at all. PEGASOS needs it above 0.
margin : float, default=1.0
    How much farther a triplet's far node must be before the triplet costs nothing.
scale : {'auto', 'standard', 'unit', 'whiten', None}, default='auto'
    How the features are prepared. 'auto' makes each column count alike, whatever its units, and
    encodes a table's categories and blanks. 'standard' only divides each feature by its standard
    deviation, and 'whiten' removes their correlations too. 'unit' keeps their units. All four then
    make the mean squared distance between nodes 1. None leaves the features raw.
solver : {'auto', 'pegasos', 'adagrad', 'lbfgs'}, default='auto'
    The optimiser. 'pegasos' takes gradient steps on random triplets, and 'adagrad' gives each
    entry of M a step size of its own. 'lbfgs' squares the loss of each triplet and learns a
    factor T of M = TᵀT. With a `rank`, it suits hundreds of features or more. 'auto' is
    'pegasos' for up to 64 features or a diagonal M. Otherwise, or if you give a `rank`, it is at
    most 100 steps of 'lbfgs', at a rank of 64 unless you give one.
n_iter : int, default=100000
    The number of steps. L-BFGS stops when it has converged, and by 1,000.
batch_size : int, default=10
    How many triplets each step draws. L-BFGS ignores it.
diagonal : bool, default=False
    Whether to learn only a weight for each feature. 'whiten' then only standardises them.
psd : {'final', 'always', 'never'}, default='final'
    When to remove M's negative eigenvalues: at the end, at every step, or never. That makes M
    positive semidefinite (PSD), so that no distance is negative. L-BFGS never makes any.
random_state : int, numpy generator or None, default=0
    Fixes the random choices. None draws a new seed each time.
rank : int or None, default=None
    The most dimensions that the metric may use. It needs solver='lbfgs' or 'auto'. None sets no
    limit, or leaves it to 'auto'."""
_KEYWORDS = """\
weighting : {'auto', 'tfidf', None}, default='auto'
    'tfidf' suits counts, such as of words. A count c becomes 1 + ln c, columns that few training
    nodes have count for more, and each row is scaled to length 1. 'auto' does that if there are
    20 or more columns besides any categories, no negative value, and at least two thirds zeros.
warm_start : bool, default=False
    Whether `fit` goes on from the fitted M, as after a change to the graph. Nodes and links may
    differ. The columns, the weighting, `solver`, `diagonal` and `rank` must stay the same.
verbose : bool or callable, default=False
    True shows a progress bar. A function is often called with the number of steps taken, and may
    raise to cancel."""
_ATTRIBUTES = """\
metric_ : ndarray of shape (d, d), or (d,) if diagonal
    M, in the units of the given features, after any weighting. For a table with categories or
    blanks, it is about the columns that the table was encoded into.
encoded_names_ : list of str
    A name for each row of M.
history_ : dict of ndarray
    The columns step, loss, footrule, ctap, soft_ctap and link_auc, on the training nodes, at
    steps that are evenly spaced on a log scale. Step 0 is untrained, or where a warm start began.
n_iter_ : int
    The number of steps that the last fit took.
solver_ : str
    The solver that was used, which tells what 'auto' chose.
weighting_ : 'tfidf' or None
    The weighting that was used.
n_features_in_ : int
    The number of features, d.
feature_names_in_ : ndarray of str
    The features' names, if they had any and all were text."""
_Class = TypeVar("_Class", bound=type)


def with_shared_docs(learner: _Class) -> _Class:
    """Fill in what SPML and CTML have in common, so that each has a whole page."""
    page = inspect.cleandoc(learner.__doc__ or "")
    learner.__doc__ = page.format(
        parameters=_PARAMETERS, keywords=_KEYWORDS, attributes=_ATTRIBUTES
    )
    return learner
